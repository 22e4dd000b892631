package stats

import (
	"math"
	"slices"
	"sort"

	"groundlab/engine/fmath"
)

// Point is what comes of flagging every score at or above a threshold.
type Point struct {
	Threshold float64
	Confusion
}

// Curve holds every threshold that gives another result, from the highest score
// down. Recall against FPR is the ROC curve; precision against recall is the PR
// curve. Equal scores are flagged together, so their order never matters.
type Curve struct {
	Points               []Point
	Positives, Negatives int
}

// NewCurve ranks scores, where higher means more likely positive. A score of NaN
// is left out. The slices must be equally long.
func NewCurve(scores []float64, positive []bool) Curve {
	var yes, no []float64
	for i, score := range scores {
		switch {
		case math.IsNaN(score):
		case positive[i]:
			yes = append(yes, score)
		default:
			no = append(no, score)
		}
	}
	slices.Sort(yes)
	slices.Sort(no)
	c := Curve{Positives: len(yes), Negatives: len(no)}
	top := func(sorted []float64) float64 {
		if len(sorted) == 0 {
			return math.Inf(-1)
		}
		return sorted[len(sorted)-1]
	}
	for len(yes)+len(no) > 0 { // what is left of each class is not yet flagged
		threshold := max(top(yes), top(no))
		for len(yes) > 0 && top(yes) == threshold {
			yes = yes[:len(yes)-1]
		}
		for len(no) > 0 && top(no) == threshold {
			no = no[:len(no)-1]
		}
		c.Points = append(c.Points, Point{threshold, Confusion{c.Positives - len(yes), c.Negatives - len(no), len(yes), len(no)}})
	}
	return c
}

// At flags every score at or above any threshold.
func (c Curve) At(threshold float64) Point {
	n := sort.Search(len(c.Points), func(i int) bool { return c.Points[i].Threshold < threshold })
	if n == 0 {
		return Point{threshold, Confusion{FN: c.Positives, TN: c.Negatives}}
	}
	return Point{threshold, c.Points[n-1].Confusion}
}

// Best returns the point, highest threshold first, that maximises a measure such
// as [Confusion.F1]. Its threshold is NaN if the measure is nowhere defined.
func (c Curve) Best(measure func(Confusion) float64) Point {
	best, most := Point{Threshold: math.NaN()}, math.Inf(-1)
	for _, p := range c.Points {
		m := measure(p.Confusion)
		if m > most {
			best, most = p, m
		}
	}
	return best
}

// Thin keeps at most n points (n ≥ 2), at even steps in the number flagged, for
// a chart or a table.
func (c Curve) Thin(n int) []Point {
	if len(c.Points) <= n {
		return c.Points
	}
	kept, last := make([]Point, 0, n), -1
	for _, p := range c.Points {
		if step := (p.TP + p.FP) * (n - 1) / (c.Positives + c.Negatives); step > last {
			kept, last = append(kept, p), step
		}
	}
	return kept
}

// BaseRate is the share of positives: the precision of flagging at random.
func (c Curve) BaseRate() float64 { return Rate(c.Positives, c.Positives+c.Negatives) }

// separable reports whether there are two classes to tell apart.
func (c Curve) separable() bool { return c.Positives > 0 && c.Negatives > 0 }

// AUROC is the area under the ROC curve: the chance that a random positive
// outscores a random negative, with a tie as half.
func (c Curve) AUROC() float64 {
	halves, before := 0, Point{}
	for _, p := range c.Points {
		halves += (p.FP - before.FP) * (p.TP + before.TP)
		before = p
	}
	return Rate(halves, 2*c.Positives*c.Negatives)
}

// AUROCInterval takes AUROC's variance from DeLong, DeLong and Clarke-Pearson
// (1988), which treats the items as independent. The interval is laid out in
// log odds, so it stays within 0 to 1.
//
// That variance is too small where few items are ranked wrongly. There the interval
// is Wilson's for as many trials as the smaller class has items, which is the largest
// variance that any scores can have. Below five such items there is none.
func (c Curve) AUROCInterval() Interval {
	const few = 5
	a, fewer := c.AUROC(), float64(min(c.Positives, c.Negatives))
	switch {
	case fewer < few:
		return undefined(a)
	case fewer*min(a, 1-a) < few:
		return wilson(a, fewer)
	}
	m, n := float64(c.Positives), float64(c.Negatives)
	var ofPositives, ofNegatives float64
	var before Point
	for _, p := range c.Points {
		// The share of the other class that an item with this score is rightly ordered against.
		positive, negative := float64(p.TN+c.Negatives-before.FP)/(2*n)-a, float64(p.TP+before.TP)/(2*m)-a
		ofPositives += float64(float64(p.TP-before.TP) * positive * positive)
		ofNegatives += float64(float64(p.FP-before.FP) * negative * negative)
		before = p
	}
	se := math.Sqrt(ofPositives/(m*(m-1)) + ofNegatives/(n*(n-1)))
	if se == 0 { // every score is the same
		return wilson(a, fewer)
	}
	odds, spread := a/(1-a), fmath.Exp(z*se/(a*(1-a)))
	return Interval{a, odds / (odds + spread), odds / (odds + 1/spread)}
}

// AUCPR is the area under the PR curve by trapezoids, from recall 0 and
// precision 1, as SelfCheckGPT reports it. A straight line across a run of tied
// scores flatters a detector; compare [Curve.AveragePrecision].
func (c Curve) AUCPR() float64 {
	return c.underPR(func(before, now float64) float64 { return (before + now) / 2 })
}

// AveragePrecision weighs the precision at each threshold by the recall that it adds.
func (c Curve) AveragePrecision() float64 {
	return c.underPR(func(_, now float64) float64 { return now })
}

func (c Curve) underPR(height func(before, now float64) float64) float64 {
	if !c.separable() {
		return math.NaN()
	}
	area, found, precision := 0.0, 0, 1.0
	for _, p := range c.Points {
		area += float64(float64(p.TP-found) * height(precision, p.Precision()))
		found, precision = p.TP, p.Precision()
	}
	return area / float64(c.Positives)
}
