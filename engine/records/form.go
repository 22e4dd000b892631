// Package records reads people's logs and tables for every experiment. JSON, JSON
// Lines, CSV and workbooks give the same records.
//
// An experiment declares a [Form], the parts that it wants of a record. [Survey]
// learns a file's fields, [Sheet.Bind] finds each part among them, and
// [Reading.Each] gives the records. A damaged or incomplete record is skipped and
// counted. Where a guess could change the result, the error is a [Question].
package records

import (
	"slices"
	"strings"

	"groundlab/engine/internal/read"
	"groundlab/engine/text"
)

// Form is what an experiment wants of each record.
type Form struct {
	// Name is what a [Layout] knows it by.
	Name  string
	Parts []Part
	// Summed says that its records are figures, which rows of totals or means may follow.
	Summed bool
}

// Part is one thing that a record holds, such as its answer.
type Part struct {
	Name string
	// Usual lists the fields that usually hold it. Names between commas rank alike:
	// where two of those disagree, the user is asked. The first rank that a file has wins.
	Usual string
	// AnyOf says that each record takes the first of those fields that it fills.
	AnyOf bool
	// Needed says that a file is of no use without it.
	Needed bool
	// List says that one record has several.
	List bool
	// Numbered says that they may also stand in a column each: context 1, context 2.
	Numbered bool
	// One, if set, names numbered columns that hold an item each, as in sample 1. They serve if no usual name does.
	One string
	// Minor keeps a part that few files have off a page's menus.
	Minor bool
	// Knob names a knob of its own that says where it lies, beside the fields knob.
	Knob string
	// Fit, unless nil, rates how well a field would serve, from 0 for not at all and 1 for
	// only if asked. A needed part with no usual name takes the best field, if that has no equal.
	Fit func(*Field) int
}

// Options are the user's choices.
type Options struct {
	Encoding string
	// Fields says where parts lie: "answer=out.txt; contexts=trace.hits[].body". An
	// empty path leaves a part out, and some names, such as [RecordsSetting], are no parts.
	Fields string
	// Where keeps the records with some values: "filter=strict-match; split=dev|test".
	Where string
	// Knobs holds the values of the parts' own knobs.
	Knobs map[string]string
}

// Pair is a name with its path or value, in the fields or where knob.
type Pair struct{ Name, Value string }

// Pairs is the value of the fields or where knob.
type Pairs []Pair

// ParsePairs reads the named knob's value.
func ParsePairs(knob, typed string) (pairs Pairs, err error) {
	for piece := range strings.FieldsFuncSeq(typed, func(r rune) bool { return r == ';' || r == '；' || r == '\n' }) {
		name, value, found := strings.Cut(piece, "=")
		if found {
			pairs = pairs.With(strings.TrimSpace(name), strings.TrimSpace(value))
		} else if strings.TrimSpace(piece) != "" {
			err = text.M("records.bad_"+knob, "knob", knob, "text", read.Clip(strings.TrimSpace(piece)))
		}
	}
	return pairs, err
}

// Get returns the value of a name.
func (p Pairs) Get(name string) (value string, found bool) {
	i := slices.IndexFunc(p, func(pair Pair) bool { return strings.EqualFold(pair.Name, name) })
	if i < 0 {
		return "", false
	}
	return p[i].Value, true
}

// With returns the pairs with a new value for a name.
func (p Pairs) With(name, value string) Pairs {
	at := slices.IndexFunc(p, func(pair Pair) bool { return strings.EqualFold(pair.Name, name) })
	if at < 0 {
		at = len(p)
	}
	return slices.Insert(p.Without(name), at, Pair{name, value})
}

// Without returns the pairs but for a name's.
func (p Pairs) Without(name string) Pairs {
	return slices.DeleteFunc(slices.Clone(p), func(pair Pair) bool { return strings.EqualFold(pair.Name, name) })
}

// String spells the pairs as the knob takes them.
func (p Pairs) String() string {
	pieces := make([]string, len(p))
	for i, pair := range p {
		pieces[i] = pair.Name + "=" + pair.Value
	}
	return strings.Join(pieces, "; ")
}

// Question is the error of a file that can be read in several ways. Its message
// names the knob that settles it, and a page offers its choices as buttons.
type Question struct {
	text.Message
	// Why is the question alone, without the knob and its candidates.
	Why     text.Message
	Choices []Choice
}

// Unwrap gives the message.
func (q Question) Unwrap() error { return q.Message }

// Choice is an answer to a [Question]: a value for a knob.
type Choice struct {
	Label       text.Message
	Knob, Value string
}

// mostChoices is how many candidates a question lists.
const mostChoices = 30

// Ask makes a question whose choices are candidates for a knob's value.
func Ask(why text.Message, knob string, candidates []string) Question {
	return ask(why, knob, knob, candidates, func(candidate string) string { return candidate })
}

// ask words the choice as a setting, such as fields=answer, to which value gives the knob's value.
func ask(why text.Message, knob, setting string, candidates []string, value func(string) string) Question {
	if strings.Contains(strings.Join(candidates, ""), "\uFFFD") {
		why = text.M("records.garbled", "why", why)
	}
	q := Question{Why: why, Message: text.M("records.ask", "why", why, "setting", setting, "candidates", clipAll(candidates))}
	for _, candidate := range candidates[:min(len(candidates), mostChoices)] {
		q.Choices = append(q.Choices, Choice{text.M("verbatim", "text", read.Clip(candidate)), knob, value(candidate)})
	}
	return q
}

func clipAll(words []string) (clipped []string) {
	for _, word := range words[:min(len(words), mostChoices)] {
		clipped = append(clipped, read.Clip(word))
	}
	if len(words) > mostChoices {
		clipped = append(clipped, "…")
	}
	return clipped
}
