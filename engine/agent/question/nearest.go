package question

import (
	"cmp"
	"slices"
	"strings"

	"groundlab/engine/dataset"
	"groundlab/engine/text"
)

// mostValues leaves out the variables that are ids or free text.
const mostValues = 500

// Nearest gives a few questions that can be asked, about what a sentence mentions. They
// are only offered, so a wrong guess costs nothing.
func Nearest(study *dataset.Study, sentence string, last *Query, lang text.Lang) (questions []string) {
	const most = 4
	typed := strings.ToLower(plain(sentence))
	mentions := func(names ...string) bool {
		return slices.ContainsFunc(names, func(name string) bool {
			before, after, found := strings.Cut(typed, strings.ToLower(name))
			return found && len(name) > 1 && !runsOn(before, name) && !runsOn(name, strings.TrimPrefix(after, "s"))
		})
	}
	var tested, named []Query
	for _, d := range study.Datasets {
		if mentions(namesOf(d.Name, d.Label)...) {
			named = append(named, Query{Ask: "subjects", Rows: Rows{Dataset: d.Name}}, Query{Ask: "rows", Rows: Rows{Dataset: d.Name}})
		}
		for _, c := range d.Columns {
			if mentions(namesOf(c.Name, c.Label)...) {
				named = append(named, Query{Ask: "mean", Of: c.Name, Rows: Rows{Dataset: d.Name}}, Query{Ask: "subjects", Rows: Rows{Dataset: d.Name}, By: c.Name})
			}
			if len(c.Values()) > mostValues || isQuantity(c) || c.Name == "DOMAIN" || c.Name == "RDOMAIN" {
				continue
			}
			for _, value := range slices.DeleteFunc(valuesOf(c), func(value string) bool { return !mentions(value) }) {
				tested = append(tested, Query{Ask: "subjects", Rows: Rows{d.Name, []Test{{c.Name, "is", []string{value}}}}})
			}
		}
	}
	// SDTM's datasets have the shorter names, and a longer value is the surer mention.
	slices.SortStableFunc(named, func(a, b Query) int { return cmp.Compare(len(a.Dataset), len(b.Dataset)) })
	slices.SortStableFunc(tested, func(a, b Query) int {
		return cmp.Or(cmp.Compare(len(a.Dataset), len(b.Dataset)), cmp.Compare(len(b.Where[0].Values[0]), len(a.Where[0].Values[0])))
	})
	candidates := slices.Concat(tested[:min(len(tested), 1)], followUps(last, tested), tested[:min(len(tested), 2)], named,
		[]Query{{Ask: "subjects", Rows: Rows{Dataset: "DM"}, By: "ARM"}, {Ask: "findings"}, {Ask: "datasets"}})
	for _, q := range candidates {
		offer := q.Sentence(lang)
		if readings, _ := Read(study, offer, nil, lang); len(readings) == 1 && !slices.Contains(questions, offer) {
			questions = append(questions, offer)
		}
		if len(questions) == most {
			break
		}
	}
	return questions
}

// followUps narrows the last query by the first test that it can take.
func followUps(last *Query, tested []Query) []Query {
	i := slices.IndexFunc(tested, func(t Query) bool {
		return last != nil && last.OnRows() && (t.Dataset == last.Dataset || t.Dataset == "DM")
	})
	if i < 0 {
		return nil
	}
	q := last.clone()
	if tested[i].Dataset == q.Dataset {
		q.Where = append(q.Where, tested[i].Where...)
	} else {
		q.Among = append(q.Among, Among{Rows: tested[i].Rows})
	}
	return []Query{q}
}
