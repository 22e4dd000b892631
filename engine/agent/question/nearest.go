package question

import (
	"cmp"
	"slices"
	"strings"

	"groundlab/engine/dataset"
	"groundlab/engine/text"
)

// mention is a variable that a sentence names, or one of its values.
type mention struct{ dataset, variable, value string }

// Nearest gives a few questions that can be asked, about what a sentence mentions. They
// are only offered, so a wrong guess costs nothing.
func Nearest(study *dataset.Study, sentence string, last *Query, lang text.Lang) (questions []string) {
	const most = 4
	typed := strings.ToLower(plain(sentence))
	says := func(names ...string) bool {
		return slices.ContainsFunc(names, func(name string) bool {
			before, after, found := strings.Cut(" "+typed, strings.ToLower(name))
			return found && len(name) > 1 && !runsOn(before, name) && !runsOn(name, strings.TrimPrefix(after, "s"))
		})
	}
	named, variables, values := mentions(study, says)
	q := Query{Ask: map[bool]string{false: "subjects", true: "rows"}[says(wordsFor("rows=")...) && !says("subject", "patient", "people", "人", "受试者")]}
	q.Dataset = cmp.Or(append(named, "DM")...)
	if i := slices.IndexFunc(values, func(m mention) bool { return m.dataset != "DM" }); i >= 0 && named == nil {
		q.Dataset = values[i].dataset
	}
	fresh := q.narrowed(values, false)
	candidates := []Query{fresh}
	if says(wordsFor("not=")...) {
		candidates = []Query{q.narrowed(values, true)}
		if fresh.Dataset != "DM" {
			candidates = slices.Insert(candidates, 0, Query{Ask: "subjects", Rows: Rows{Dataset: "DM"}, Among: []Among{{true, fresh.Rows}}})
		}
	}
	for _, m := range variables {
		grouped, summary := fresh, fresh
		grouped.By, summary.Ask, summary.Of = m.variable, map[bool]string{false: "mean", true: "median"}[says(wordsFor("median=")...)], m.variable
		if says(wordsFor(summary.Ask + "=")...) {
			candidates = slices.Insert(candidates, 0, summary)
		} else if !isQuantity(study.Dataset(m.dataset).Column(m.variable)) {
			candidates = append(candidates, grouped)
		}
	}
	if last != nil && last.OnRows() && values != nil {
		candidates = append(candidates, last.narrowed(values, false))
	}
	for _, q := range append(candidates, Query{Ask: "subjects", Rows: Rows{Dataset: "DM"}, By: "ARM"}, Query{Ask: "findings"}, Query{Ask: "datasets"}) {
		offer := q.Sentence(lang)
		if readings, _ := Read(study, offer, nil, lang); len(readings) == 1 && !slices.Contains(questions, offer) && len(questions) < most {
			questions = append(questions, offer)
		}
	}
	return questions
}

// mentions finds the study's names and values in a sentence. Of the variables that share
// a value, it keeps the likeliest.
func mentions(study *dataset.Study, says func(...string) bool) (datasets []string, variables, values []mention) {
	const mostValues = 500 // more are ids or free text
	rank := func(name string) int { return slices.Index([]string{"DM", "AE", "SV", "DS", name}, name) + len(name) }
	for _, d := range slices.SortedStableFunc(slices.Values(study.Datasets), func(a, b *dataset.Dataset) int { return rank(a.Name) - rank(b.Name) }) {
		if says(append(namesOf(d.Name, d.Label), wordsFor(d.Name+"=")...)...) {
			datasets = append(datasets, d.Name)
		}
		for _, c := range d.Columns {
			if says(append(namesOf(c.Name, c.Label), wordsFor(c.Name+"=")...)...) {
				variables = append(variables, mention{d.Name, c.Name, ""})
			}
			if len(c.Values()) > mostValues || isQuantity(c) || strings.HasSuffix(c.Name, "TERM") && d.Column(d.Name+"DECOD") != nil {
				continue
			}
			for _, value := range valuesOf(c) {
				taken := slices.ContainsFunc(values, func(m mention) bool {
					return m.variable == c.Name && m.dataset != d.Name || strings.Contains(strings.ToUpper(m.value), strings.ToUpper(value)) && len(value) > 1
				})
				if !taken && (len(value) > 2 && says(value) || says(wordsFor(c.Name+"="+strings.ToUpper(value))...)) {
					values = append(values, mention{d.Name, c.Name, value})
				}
			}
		}
	}
	return datasets, variables, values
}

// narrowed adds a test of each value that is in the query's dataset or in DM.
func (q Query) narrowed(values []mention, negated bool) Query {
	so := Reading{Query: q.clone()}
	for _, m := range values {
		if so.holder = m.dataset; m.dataset == q.Dataset || m.dataset == "DM" {
			rows := so.home()
			rows.Where = slices.DeleteFunc(rows.Where, func(t Test) bool { return t.Variable == m.variable })
			rows.Where = append(rows.Where, Test{m.variable, map[bool]string{false: "is", true: "is not"}[negated], []string{m.value}})
		}
	}
	return so.Query
}
