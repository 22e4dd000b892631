// Package question is the short set of forms in which a study can be asked about. A
// sentence either fits one and is then exactly one [Query], or it gets no answer.
// The same forms complete a sentence as it is typed.
package question

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"groundlab/engine/dataset"
	"groundlab/engine/text"
)

// Query is a question, in parts.
type Query struct {
	// Ask is what is wanted of the rows: "subjects", "rows", "which", "mean", "median", "min"
	// or "max". Or it is "findings", "unchecked", "check", "why", "plan", "subject" or "datasets".
	Ask string `json:"ask"`
	// Of is the variable to summarise, or the check, the subject or the words to look up.
	Of string `json:"of"`
	Rows
	// Among keeps the rows of the subjects who have, or lack, certain other rows.
	Among []Among `json:"among"`
	By    string  `json:"by"`
}

// Rows are those of a dataset that pass every test.
type Rows struct {
	Dataset string `json:"dataset"`
	Where   []Test `json:"where"`
}

// Among is the subjects who have one of some rows, or if Absent none.
type Among struct {
	Absent bool `json:"absent"`
	Rows
}

// Test is a condition on a variable.
type Test struct {
	Variable string `json:"variable"`
	// Is is one of [Operators].
	Is     string   `json:"is"`
	Values []string `json:"values"`
}

// Operators lists the tests. "is" takes any of its values, and a missing cell "is not" any.
func Operators() []string {
	return []string{"is", "is not", "missing", "not missing", ">=", "<=", ">", "<"}
}

// Statistics lists what can be asked of a quantity.
func Statistics() []string { return []string{"mean", "median", "min", "max"} }

// OnRows reports a query that counts, lists or summarises rows.
func (q Query) OnRows() bool {
	return slices.Contains(append(Statistics(), "subjects", "rows", "which"), q.Ask)
}

func (q Query) clone() Query {
	q.Where, q.Among = slices.Clone(q.Where), slices.Clone(q.Among)
	for i := range q.Among {
		q.Among[i].Where = slices.Clone(q.Among[i].Where)
	}
	return q
}

var testIDs = strings.NewReplacer(" ", "_", ">=", "at_least", "<=", "at_most", ">", "above", "<", "below")

// Sentence words the query in its one full form, which reads back as the same query.
func (q Query) Sentence(lang text.Lang) string {
	say := func(id string, pairs ...any) string {
		// edge lets a message start or end with a blank.
		return text.M("question."+id, append(pairs, "edge", "")...).In(lang)
	}
	tests := func(id string, where []Test) string {
		var all []string
		for _, t := range where {
			all = append(all, say("test."+testIDs.Replace(t.Is), "variable", t.Variable, "values", strings.Join(t.spelt(`"`), say("or"))))
		}
		if all == nil {
			return ""
		}
		return say(id, "tests", strings.Join(all, say("and")))
	}
	id, of, rest := cmp.Or(q.Ask, "again"), q.Of, tests("where", q.Where)
	switch {
	case slices.Contains(Statistics(), q.Ask):
		id = "statistic"
	case q.Ask == "check":
		of = text.M("sdtm." + q.Of + ".title").In(lang)
	}
	if !q.OnRows() && q.Dataset != "" {
		id += "_in"
	}
	for _, a := range q.Among {
		rest += say(map[bool]string{false: "present", true: "absent"}[a.Absent], "dataset", a.Dataset, "where", tests("having", a.Where))
	}
	if q.By != "" {
		rest += say("by", "variable", q.By)
	}
	return say("ask."+id, "dataset", q.Dataset, "of", of, "statistic", text.M("chat.statistic."+q.Ask), "rest", rest)
}

// spelt gives a test's values, those that are text in quotes. A quote within one is written as quote.
func (t Test) spelt(quote string) (values []string) {
	for _, value := range t.Values {
		if strings.HasPrefix(t.Is, "is") {
			value = `"` + strings.ReplaceAll(value, `"`, quote) + `"`
		}
		values = append(values, value)
	}
	return values
}

// Filter writes the tests in the language of [dataset.Dataset.Filter], in which a value's
// leading blanks count, and 3.0 as text is not 3.
func (r Rows) Filter(study *dataset.Study) string {
	var all []string
	for _, t := range r.Where {
		c := study.Dataset(r.Dataset).Column(t.Variable)
		quantity := isQuantity(c)
		for i, cell := range c.Values() {
			same := func(value string) bool {
				x, err := strconv.ParseFloat(value, 64)
				return strings.EqualFold(value, strings.TrimSpace(cell)) || quantity && err == nil && x == c.Numbers()[i]
			}
			listed := slices.ContainsFunc(t.Values, func(value string) bool { return strings.EqualFold(value, cell) })
			if strings.HasPrefix(t.Is, "is") && !listed && slices.ContainsFunc(t.Values, same) {
				t.Values = append(slices.Clone(t.Values), cell)
			}
		}
		values := t.spelt(`""`)
		test := t.Variable + " " + t.Is + " " + strings.Join(values, "")
		switch {
		case strings.HasSuffix(t.Is, "missing"):
			test = t.Variable + " is " + t.Is
		case len(values) > 1:
			test = t.Variable + " in (" + strings.Join(values, ", ") + ")"
		case strings.HasPrefix(t.Is, "is"):
			test = t.Variable + " = " + values[0]
		}
		if t.Is == "is not" {
			test = "not (" + test + ")"
		}
		all = append(all, test)
	}
	return strings.Join(all, " and ")
}
