package records

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"groundlab/engine/internal/read"
	"groundlab/engine/text"
)

// Record is one record of a file. It keeps the first error of reading its parts, so
// that they can be read one after another.
type Record struct {
	*Reading
	// Row counts the file's records from 1.
	Row int
	raw
	places map[string][]string
	err    error
}

// Tally is what came of reading a file.
type Tally struct {
	Used, Skipped int
	Warnings      []text.Message
}

// Add adds another file's tally.
func (t *Tally) Add(other Tally) {
	t.Used, t.Skipped, t.Warnings = t.Used+other.Used, t.Skipped+other.Skipped, append(t.Warnings, other.Warnings...)
}

// Each visits the records that the where knob keeps. One that is damaged, or for
// which visit returns a [text.Message], is skipped and counted. Any other error, such
// as one from [Stop], ends the reading. So does a file with no record to use.
func (r *Reading) Each(progress func(done, total int) error, visit func(*Record) error) (t Tally, err error) {
	const explained = 5
	var causes []text.Message
	number := 0
	record := &Record{}
	t.Warnings, err = r.each(func(one raw) error {
		number++
		if number > r.Records-r.summaries {
			one.damage = text.M("records.summary")
		}
		for _, places := range r.places {
			err := one.damage
			if err == nil && !r.keeps(one.members) {
				break
			}
			if err == nil {
				*record = Record{Reading: r, Row: number, raw: one, places: places}
				err = visit(record)
			}
			cause, skips := err.(text.Message)
			switch {
			case err == nil:
				t.Used++
			case !skips:
				return err
			case t.Skipped < explained:
				causes = append(causes, r.at(one, number, cause))
				fallthrough
			default:
				t.Skipped++
			}
		}
		return progress(number, r.Records)
	})
	switch {
	case err != nil:
		return t, err
	case t.Used+t.Skipped == 0:
		return t, text.M("records.none_kept", "file", r.Name(), "knob", "where", "where", r.Where.String())
	case t.Used == 0:
		return t, text.M("records.none_usable", "count", t.Skipped, "cause", causes[0])
	case t.Skipped > 0:
		t.Warnings = append(t.Warnings, text.M("records.skipped", "file", r.Name(), "count", t.Skipped, "of", t.Used+t.Skipped, "causes", inTurn(causes)))
	}
	return t, nil
}

func inTurn(sentences []text.Message) text.Message {
	if len(sentences) == 1 {
		return sentences[0]
	}
	return text.M("records.and", "first", sentences[0], "rest", inTurn(sentences[1:]))
}

// Stop makes an error that ends the reading at this record, where skipping it would
// hide a fault of the whole file.
func (r *Record) Stop(cause error) error { return fmt.Errorf("%w", r.at(r.raw, r.Row, cause)) }

// Fail notes an error, unless there is one already.
func (r *Record) Fail(err error) { r.err = cmp.Or(r.err, err) }

// Err is the first error of reading its parts.
func (r *Record) Err() error { return r.err }

// At gives the value at a path. A + joins several values into one.
func (r *Record) At(path string) (Value, bool) {
	if constant, quoted := strings.CutPrefix(path, "'"); quoted && r.byPath[path] == nil {
		return Value{Text: strings.TrimSuffix(constant, "'")}, true
	}
	v, found := find(r.members, path)
	if first, rest, joined := strings.Cut(path, "+"); !found && joined {
		a, _ := find(r.members, first)
		b, _ := r.At(rest)
		return Value{Text: a.Text + " " + b.Text}, true
	}
	return v, found
}

// Has reports whether the record has a place for a part, be it empty.
func (r *Record) Has(part string) bool {
	return slices.ContainsFunc(r.places[part], func(path string) bool { _, found := r.At(path); return found })
}

// Value gives a part. Where several fields could hold it, they must agree.
func (r *Record) Value(part string) (v Value) {
	for _, path := range r.places[part] {
		other, _ := r.At(path)
		switch {
		case v.Empty():
			v = other
		case !other.Empty() && !r.part(part).AnyOf && !Same(v.Text, other.Text):
			r.Fail(r.AskFor(part, text.M("records.fields_differ"), r.places[part]))
		}
	}
	if recode := r.recode[part]; recode != nil {
		return recode(v)
	}
	return v
}

// Require notes an error for the first of the parts that is empty.
func (r *Record) Require(parts ...string) {
	for _, part := range parts {
		if r.Value(part).Empty() {
			r.Lacks(part)
		}
	}
}

// Lacks notes that a part is missing.
func (r *Record) Lacks(part string) {
	r.Fail(text.M("records.lacks", "part", r.Title(part), "field", read.Clip(r.Path(part))))
}

// Text gives a part as one text. A list's texts each take a line.
func (r *Record) Text(part string) string {
	v := r.Value(part)
	texts, err := v.texts()
	if err != nil { // then it is wanted as it is spelled
		texts = []string{v.Text}
	}
	return strings.Clone(strings.TrimSpace(strings.Join(texts, "\n")))
}

// Texts gives a part as a list of texts, of which a text alone is one.
func (r *Record) Texts(part string) []string {
	v := r.Value(part)
	if v.Empty() {
		return nil
	}
	texts, err := v.texts()
	r.failIn(part, err)
	detach(texts)
	return texts
}

// Apart is Texts for a part whose numbered columns are a text each, and not pieces of one.
func (r *Record) Apart(part string) (texts []string) {
	path := r.Path(part)
	if _, typed := r.Typed.Get(part); typed || r.byPath[path] != nil || !strings.Contains(path, "+") {
		return r.Texts(part)
	}
	for column := range strings.SplitSeq(path, "+") {
		v, _ := r.At(column)
		texts = append(texts, strings.Clone(v.Text))
	}
	return texts
}

// detach copies texts into one string, or they would hold on to their line, or the whole file.
func detach(texts []string) {
	if len(texts) == 1 { // which Join would not copy
		texts[0] = strings.Clone(texts[0])
		return
	}
	rest := strings.Join(texts, "")
	for i, text := range texts {
		texts[i], rest = rest[:len(text)], rest[len(text):]
	}
}

// Lists reports whether a part is a list of texts, and not one text.
func (r *Record) Lists(part string) bool {
	v := r.Value(part)
	if !v.Nested && !holdsTexts(v.Text) {
		return false
	}
	_, isList := r.Items(part)
	return isList
}

// Items gives the items of a part, and reports whether it is a list.
func (r *Record) Items(part string) (items []Value, isList bool) {
	items, isList, err := r.Value(part).Items()
	r.failIn(part, err)
	return items, isList
}

func (r *Record) failIn(part string, err error) {
	if err != nil {
		r.Fail(text.M("records.in_field", "field", read.Clip(r.Path(part)), "part", part, "cause", err))
	}
}

// Number reads a part as a number or a [Grade]. It is NaN if it is missing.
func (r *Record) Number(part string) float64 { return r.NumberOf(part, r.Value(part)) }

// NumberOf is Number for one of a part's items.
func (r *Record) NumberOf(part string, v Value) float64 {
	x, err := number(r.table, r.Path(part), v.Text)
	if err == nil {
		return x
	}
	if grade, isGrade := Grade(v.Text); isGrade {
		return grade
	}
	if isAmbiguous(err) {
		err = r.Stop(err)
	}
	r.Fail(err)
	return x
}

// DecimalCommas reports whether the record's table writes 2,5 for two and a half.
func (r *Record) DecimalCommas() bool { return r.table.DecimalCommas() }

// number also reads infinity, which a logarithm often is.
func number(table *read.Table, field, cell string) (float64, error) {
	cell = strings.TrimSpace(cell)
	word := strings.TrimLeft(cell, "+-−")
	switch {
	case !strings.EqualFold(word, "inf") && !strings.EqualFold(word, "infinity") && word != "∞":
		return table.ReadNumber(field, cell)
	case word == cell || cell[0] == '+':
		return math.Inf(1), nil
	}
	return math.Inf(-1), nil
}

func isAmbiguous(err error) bool { return text.Of(err).ID == "read.ambiguous_number" }
