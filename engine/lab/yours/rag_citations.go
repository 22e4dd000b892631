package yours

import (
	"slices"

	"groundlab/engine/check"
	"groundlab/engine/internal/words"
	"groundlab/engine/lab/internal/experiment"
	"groundlab/engine/logs"
	"groundlab/engine/records"
	"groundlab/engine/stats"
	"groundlab/engine/text"
)

// numbering is how a log's citations name its passages.
type numbering string

const (
	fromOne    numbering = "from_1"
	fromZero   numbering = "from_0"
	unnumbered numbering = "off"
)

func citationsKnob() experiment.Knob {
	return experiment.Choice("citations", "auto", "auto", string(fromOne), string(fromZero), string(unnumbered))
}

// findNumbering sees whether a log counts its passages from 0 or 1. Where most of its
// citations point past their lists, they number something else, and it asks.
func findNumbering(in *experiment.Input, file string, log *logs.Answers) (numbering, error) {
	const enough = 10
	if chosen := in.Text("citations"); chosen != "auto" {
		return numbering(chosen), nil
	}
	citing, zero, past := 0, 0, 0
	for _, a := range log.All {
		places := words.Cited(a.Case.Answer)
		if places == nil || a.OneText || len(a.Contexts) > 0 && words.Numbered(a.Contexts[0]) != nil {
			continue
		}
		citing++
		if slices.Contains(places, 0) {
			zero++
		}
		if slices.Max(places) > max(len(a.Contexts), len(a.Listed)) {
			past++
		}
	}
	switch {
	case citing >= enough && 2*past > citing:
		return "", records.Ask(text.M("citations.past", "file", file, "past", past, "citing", citing), "citations", []string{string(unnumbered), string(fromOne)})
	case 4*zero > citing && citing > 1:
		in.Warn(text.M("citations.from_zero", "file", file, "zero", zero, "citing", citing))
		return fromZero, nil
	}
	return fromOne, nil
}

// cite adds a case's citations to those that are to be scored.
func (n numbering) cite(all *check.Citations, c *check.Case) []check.Cited {
	switch n {
	case fromZero:
		return all.Add(c, 0)
	case fromOne:
		return all.Add(c, 1)
	}
	return nil
}

// Citing says how well answers cite. Its shares are NaN if none does.
type Citing struct {
	Citations int `metric:"citations"`
	// CitationPrecision is the share of citations that point at support, and CitationRecall
	// the share of claiming sentences whose citations support them.
	CitationPrecision float64 `metric:"citation_precision"`
	CitationRecall    float64 `metric:"citation_recall"`

	// Miscited are the citations that point at none.
	Miscited []Miscitation `table:"miscited"`
}

// Miscitation is a citation that points at no support.
type Miscitation struct {
	ID       string `json:"id"`
	Answer   int    `json:"answer"`
	Sentence int    `json:"sentence"`
	Cites    int    `json:"cites"`
	Exists   bool   `json:"exists"`
	Text     string `json:"text"`
}

func newCiting(in *experiment.Input, answers []*RAGAnswer) (c Citing) {
	threshold := in.Float("threshold")
	if in.Text("checker") == check.ByColumn.Name { // a column has no score for a citation, so the words' stand
		threshold = check.Words.Threshold
	}
	claims, held := 0, 0
	for _, a := range answers {
		if a.Unscored == nil {
			claims += a.claims
		}
		holding := 0
		for i, cited := range a.Cited {
			if a.Unscored != nil || !cited.Scored() {
				continue
			}
			if cited.Holds(threshold) {
				holding++
			}
			for _, mark := range cited.Marks {
				c.Citations++
				if !cited.Earns(mark, threshold) {
					c.Miscited = append(c.Miscited, Miscitation{a.ID, a.Number, i + 1, mark.Place, !mark.Missing, a.Sentences[i]})
				}
			}
		}
		held += min(holding, a.claims)
	}
	if c.Citations == 0 {
		claims = 0
	}
	c.CitationPrecision, c.CitationRecall = stats.Rate(c.Citations-len(c.Miscited), c.Citations), stats.Rate(held, claims)
	return c
}
