// Package abstain finds how many items a system may answer, the safest first,
// while the errors among them stay below a chosen rate.
package abstain

import "groundlab/engine/stats"

// Cut is what comes of answering the items whose score is Threshold or safer.
type Cut struct {
	Threshold        float64
	Answered, Errors int
}

// Risk is the share of errors among the answered items.
func (c Cut) Risk() float64 { return stats.Rate(c.Errors, c.Answered) }

// levels is how many cuts are tried, at even steps in the share answered.
const levels = 50

// Cuts gives the risk–coverage curve, from the fewest answers to all. Where the
// positives are the errors the low scores are safe, and otherwise the high ones.
// Which cuts it keeps depends on the scores alone, as [Safest] requires.
func Cuts(curve stats.Curve, positivesAreErrors bool) []Cut {
	all := curve.Positives + curve.Negatives
	var cuts []Cut
	reached := 0
	for i, p := range curve.Points {
		cut := Cut{p.Threshold, p.TP + p.FP, p.FP}
		if positivesAreErrors {
			cut = fromBelow(curve, len(curve.Points)-1-i)
		}
		if level := cut.Answered * levels / all; level > reached {
			cuts, reached = append(cuts, cut), level
		}
	}
	return cuts
}

// fromBelow answers all that the point before the i'th leaves unflagged.
func fromBelow(curve stats.Curve, i int) Cut {
	left := stats.Confusion{FN: curve.Positives, TN: curve.Negatives}
	if i > 0 {
		left = curve.Points[i-1].Confusion
	}
	return Cut{curve.Points[i].Threshold, left.FN + left.TN, left.FN}
}

// Safest returns the widest cut whose risk on new items is at most risk, with the
// given confidence. It reports false if these items vouch for none.
//
// Each cut gets an exact binomial test. Trying many would find a lucky one, so
// they share the chance of being wrong, and a cut that passes hands its share on
// to the next.
func Safest(cuts []Cut, risk, confidence float64) (widest Cut, found bool) {
	share := (1 - confidence) / float64(len(cuts))
	allowed := 0.0
	for _, cut := range cuts {
		allowed += share
		if stats.AtMost(cut.Errors, cut.Answered, risk) <= allowed {
			widest, found = cut, true
		} else {
			allowed = 0
		}
	}
	return widest, found
}
