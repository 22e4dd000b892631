package yours

import (
	"cmp"
	"math"
	"slices"

	"groundlab/engine/check"
	"groundlab/engine/lab/internal/experiment"
	"groundlab/engine/records"
	"groundlab/engine/stats"
)

// Contest sets the checkers that need no further calls against the labels.
type Contest struct {
	// Entrants has the highest AUROC first. It is empty while the labels lack a kind.
	Entrants []Entrant `table:"checkers"`
	// Lead compares the first with the second.
	Lead stats.Paired
}

// Entrant is a checker, or "length" for suspecting the longer answer.
type Entrant struct {
	Checker string `json:"checker"`
	// Column is the name of the score, for the checker "column".
	Column   string  `json:"score"`
	Labelled int     `json:"labelled"`
	AUROC    float64 `json:"auroc"`
	Low      float64 `json:"auroc_low"`
	High     float64 `json:"auroc_high"`
	// Threshold flags about as many of the labelled answers as are unsupported, and
	// Agreement is the share of them that it then gets right. Both are tuned on those labels.
	Threshold float64 `json:"best_threshold"`
	Agreement float64 `json:"agreement"`

	InUse bool `json:"in_use"`
	Curve stats.Curve
	score func(*RAGAnswer) float64
}

func entrants(in *experiment.Input, answers []*RAGAnswer, columns []column) []Entrant {
	chosen := in.Text("checker")
	all := []Entrant{{Checker: chosen, InUse: true, score: func(a *RAGAnswer) float64 { return a.Score }}}
	if chosen == check.ByColumn.Name {
		c, _ := chosenColumn(in, answers) // the answers were scored by it
		all[0].Column = c.Name
	}
	if chosen != check.Words.Name {
		all = append(all, Entrant{Checker: check.Words.Name, score: func(a *RAGAnswer) float64 { return a.byWords }})
	}
	for _, c := range columns {
		if c.Name == all[0].Column || c.mixed != nil || c.sense != records.Good && c.sense != records.Bad {
			continue
		}
		all = append(all, Entrant{Checker: check.ByColumn.Name, Column: c.Name, score: func(a *RAGAnswer) float64 {
			if a.Refused {
				return 0
			}
			return c.suspicion(a)
		}})
	}
	return append(all, Entrant{Checker: "length", score: func(a *RAGAnswer) float64 { return float64(a.length) }})
}

func newContest(in *experiment.Input, answers []*RAGAnswer, columns []column, labelOf func(*RAGAnswer) *bool) (c Contest) {
	var labelled []*RAGAnswer
	var unsupported []bool
	for _, a := range answers {
		if label := labelOf(a); label != nil {
			labelled, unsupported = append(labelled, a), append(unsupported, *label)
		}
	}
	if !slices.Contains(unsupported, true) || !slices.Contains(unsupported, false) {
		return c
	}
	for _, e := range entrants(in, answers, columns) {
		var points labelledScores
		for i, a := range labelled {
			points.add(e.score(a), &unsupported[i])
		}
		e.Curve = points.curve()
		auroc := e.Curve.AUROCInterval()
		e.Labelled, e.AUROC, e.Low, e.High, e.Threshold, e.Agreement = len(points.scores), auroc.Value, auroc.Low, auroc.High, math.NaN(), math.NaN()
		if e.Checker != "length" {
			e.Threshold = breakEven(e.Curve)
			e.Agreement = e.Curve.At(e.Threshold).Accuracy()
		}
		if !math.IsNaN(e.AUROC) {
			c.Entrants = append(c.Entrants, e)
		}
	}
	slices.SortStableFunc(c.Entrants, func(a, b Entrant) int { return cmp.Compare(b.AUROC, a.AUROC) })
	if len(c.Entrants) < 2 {
		return Contest{}
	}
	var first, second []float64
	var truth []bool
	for i, a := range labelled {
		if x, y := c.Entrants[0].score(a), c.Entrants[1].score(a); !math.IsNaN(x + y) {
			first, second, truth = append(first, x), append(second, y), append(truth, unsupported[i])
		}
	}
	c.Lead = stats.CompareAUROC(second, first, truth)
	return c
}

// breakEven finds, in hundredths, where false alarms and misses are most nearly as many.
// Of several such thresholds it takes the middle one.
func breakEven(curve stats.Curve) float64 {
	var best []float64
	least := math.MaxInt
	for i := 1; i <= 100; i++ {
		at := curve.At(float64(i) / 100)
		gap := max(at.FP-at.FN, at.FN-at.FP)
		if gap < least {
			best, least = nil, gap
		}
		if gap == least {
			best = append(best, float64(i)/100)
		}
	}
	return best[len(best)/2]
}
