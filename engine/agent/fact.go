package agent

import (
	"encoding/json"
	"math"
	"strconv"
	"strings"

	"groundlab/engine/text"
)

// Fact is one value that a tool returned. It keeps the call's arguments, not
// just the tool's name, because without them the call cannot be replayed.
type Fact struct {
	// ID counts from 1 through a run.
	ID    int    `json:"id"`
	Key   string `json:"key"`
	Value Value  `json:"value"`
	// About names the datasets that the value describes, where the key does not
	// start with the name of one, as dm.subjects does.
	About []string `json:"about,omitempty"`
	// Unit is needed only where the key does not end with it.
	Unit Unit `json:"-"`
	Call Call `json:"-"`
	Step int  `json:"-"`
}

// AllDatasets stands in [Fact.About] for a total, which belongs to no one dataset.
const AllDatasets = "*"

func (f Fact) about() []string {
	if len(f.About) > 0 {
		return f.About
	}
	if name, _, dotted := strings.Cut(f.Key, "."); dotted {
		return []string{strings.ToUpper(name)}
	}
	return nil
}

// Label is the name that an answer cites the fact by, such as F12.
func (f Fact) Label() string { return label(f.ID) }

func label(id int) string { return "F" + strconv.Itoa(id) }

// String writes the fact as a model reads it: [F12] dm.subjects = 306.
func (f Fact) String() string { return "[" + f.Label() + "] " + f.claim() }

func (f Fact) claim() string { return f.Key + " = " + f.Value.plain() }

// Ref returns a truthful reference to the fact.
func (f Fact) Ref() Ref { return Ref{Fact: f.ID, Value: f.Value} }

// Kind tells what sort of value a fact holds.
type Kind int

// The kinds of value.
const (
	// NotFound records that a search came back empty, which is a fact too.
	NotFound Kind = iota
	Number
	Text
	Citation
)

func (k Kind) String() string { return [...]string{"not found", "number", "text", "citation"}[k] }

// Value is what a fact holds. Values can be compared with ==.
type Value struct {
	Kind Kind
	// Number is finite.
	Number float64
	Text   string
	// Document and Section make a citation. Section is a number, such as 3.1,
	// or the heading of a section that has none.
	Document, Section string
}

// Count makes a value of a whole number.
func Count(n int) Value { return Value{Kind: Number, Number: float64(n)} }

// Quote makes a value of some text.
func Quote(s string) Value { return Value{Kind: Text, Text: s} }

// Cite makes a value of a place in a document.
func Cite(document, section string) Value {
	return Value{Kind: Citation, Document: document, Section: section}
}

// Message words the value for a reader.
func (v Value) Message() text.Message {
	switch {
	case v.Kind == NotFound:
		return text.M("agent.not_found")
	case v.Kind == Number && v.Number == math.Trunc(v.Number):
		return text.M("verbatim", "text", v.Number) // with commas
	}
	return text.M("verbatim", "text", v.plain())
}

func (v Value) String() string { return v.Message().Error() }

func (v Value) plain() string {
	switch v.Kind {
	case Number:
		return strconv.FormatFloat(v.Number, 'f', -1, 64)
	case Text:
		return v.Text
	case Citation:
		return v.Document + sectionMark(v.Section) + v.Section
	}
	return NotFound.String()
}

func sectionMark(section string) string {
	switch {
	case section == "":
		return ""
	case '0' <= section[0] && section[0] <= '9':
		return " §"
	}
	return " › "
}

// MarshalJSON gives a number, a string, {"document", "section"} or null.
func (v Value) MarshalJSON() ([]byte, error) {
	switch v.Kind {
	case Number:
		return json.Marshal(v.Number)
	case Text:
		return json.Marshal(v.Text)
	case Citation:
		return json.Marshal(map[string]string{"document": v.Document, "section": v.Section})
	}
	return []byte("null"), nil
}

// UnmarshalJSON reads what MarshalJSON writes.
func (v *Value) UnmarshalJSON(data []byte) error {
	var decoded any
	if err := json.Unmarshal(data, &decoded); err != nil {
		return err
	}
	switch x := decoded.(type) {
	case nil:
		*v = Value{}
		return nil
	case float64:
		*v = Value{Kind: Number, Number: x}
		return nil
	case string:
		*v = Quote(x)
		return nil
	case map[string]any:
		document, hasDocument := x["document"].(string)
		section, hasSection := x["section"].(string)
		if hasDocument && hasSection {
			*v = Cite(document, section)
			return nil
		}
	}
	return text.M("agent.trace.value")
}

// Ref is a number or a citation in a structured answer: the value as the model
// states it, and the fact that it claims for it (0 for none).
type Ref struct {
	Fact  int
	Value Value
}

// Label is the name of the fact that is claimed, such as F12.
func (r Ref) Label() string { return label(r.Fact) }

func (r Ref) String() string { return r.Value.String() }

// Span is a stretch of a worded statement.
type Span struct {
	Text string
	// Ref is set where the text is a number or a citation.
	Ref *Ref
}

// Spans words a statement, and the messages inside it, so that a page can link
// each number and citation to its fact. The text is not escaped.
func Spans(lang text.Lang, statement text.Message) []Span {
	catalog := text.Engine()
	var spans []Span
	for part := range catalog.Parts(lang, catalog.Template(lang, statement.ID), statement.Values) {
		switch v := part.Value.(type) {
		case Ref:
			spans = append(spans, Span{Text: v.Value.Message().In(lang), Ref: &v})
		case text.Message:
			spans = append(spans, Spans(lang, v)...)
		case []text.Message:
			for i, item := range v {
				if i > 0 {
					spans = append(spans, Span{Text: catalog.Value(lang, []string{"", ""}, "")}) // the list's comma
				}
				spans = append(spans, Spans(lang, item)...)
			}
		default:
			if part.Text != "" {
				spans = append(spans, Span{Text: part.Text})
			}
		}
	}
	return spans
}
