package logs

import (
	"slices"
	"strings"
	"unicode"

	"groundlab/engine/internal/read"
	"groundlab/engine/internal/words"
	"groundlab/engine/records"
	"groundlab/engine/text"
)

// doubts gathers the signs that a field with a usual name does not hold what it seems to.
type doubts struct {
	file *records.Reading
	// rivals are the fields that could hold the answer, where "answer" may be the right one.
	rivals []*rival
	// Of the records, so many were seen, and so many had an object with no text for an answer.
	seen, objects int
	// These say whether there is any context, and any that is more than an id.
	contexts, passages bool
}

// rival is how a spare field compares with the answers.
type rival struct {
	path            string
	prose           map[string]bool
	agrees, differs bool
}

// sampled is how many records a rival is judged by.
const sampled = 100

func newDoubts(file *records.Reading) *doubts {
	d := &doubts{file: file}
	_, typed := file.Typed.Get("answer")
	if typed || file.Tool != "" || !(read.Names{"answer", "回答"}).Has(file.Path("answer")) {
		return d
	}
	for _, f := range file.Fields {
		if !f.InList && !f.Numeric() && !file.Holds(f) && !namesItems(f) && !namesQuestions(f) {
			d.rivals = append(d.rivals, &rival{path: f.Path, prose: map[string]bool{}})
		}
	}
	return d
}

func (d *doubts) see(r *records.Record, a *Answer) {
	d.seen++
	for _, context := range a.Contexts {
		d.contexts, d.passages = true, d.passages || !isID(context)
	}
	if a.Answer == "" {
		if _, readable := r.Value("answer").Prose(); !readable {
			d.objects++
		}
	}
	if d.seen > sampled {
		return
	}
	for _, other := range d.rivals {
		v, _ := r.At(other.path)
		said, _ := v.Prose()
		if _, isList, _ := v.Items(); isList || blank(said) {
			continue
		}
		same := strings.EqualFold(said, a.Answer)
		other.agrees, other.differs = other.agrees || same, other.differs || !same
		if isProse(said) {
			other.prose[said] = true
		}
	}
}

// question asks about the first doubt that the records bear out.
func (d *doubts) question() error {
	file := d.file
	if 2*d.objects > d.seen {
		return file.AskFor("answer", text.M("answers.object", "field", read.Clip(file.Path("answer"))), file.Candidates(records.Part{}))
	}
	if _, typed := file.Typed.Get("contexts"); !typed && d.contexts && !d.passages {
		return file.AskFor("contexts", text.M("answers.ids", "field", read.Clip(file.Path("contexts"))), file.Candidates(records.Part{List: true}))
	}
	candidates := []string{file.Path("answer")}
	for _, other := range d.rivals {
		if other.differs && (other.agrees || len(other.prose) > min(d.seen, sampled)/2) {
			candidates = append(candidates, other.path)
		}
	}
	if len(candidates) > 1 {
		return file.AskFor("answer", text.M("answers.rivals", "field", read.Clip(candidates[0])), candidates)
	}
	return nil
}

// isID tells "doc_7", "12" and "faq.pdf" from a word or a passage.
func isID(context string) bool {
	inPassage := func(r rune) bool { return r == ' ' || r > unicode.MaxASCII }
	return !strings.ContainsFunc(context, inPassage) && strings.ContainsAny(strings.TrimSuffix(context, "."), "0123456789_/.")
}

// isProse reports whether a text has a few words, as a name, a path or a time has not.
func isProse(s string) bool {
	spaced := slices.DeleteFunc(strings.Fields(s), func(word string) bool { return words.Letters(word) == "" })
	return len(spaced) >= 3 || len(spaced) > 0 && strings.HasSuffix(s, ".") || strings.ContainsFunc(s, words.IsHan) && len(s) > len("五个字以上")
}
