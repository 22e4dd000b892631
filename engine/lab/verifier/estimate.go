package verifier

import (
	"math"
	"slices"

	"groundlab/engine/stats"
)

// Estimate is an accuracy with its 95% interval.
type Estimate struct {
	Accuracy float64 `json:"accuracy"`
	Low      float64 `json:"low"`
	High     float64 `json:"high"`
}

func estimateOf(i stats.Interval) Estimate { return Estimate{i.Value, max(0, i.Low), min(1, i.High)} }

// rate holds one share, from 0 to 1, for each problem. Problems are independent
// of each other; the samples and steps of one are not.
type rate []float64

func (r *rate) add(share float64) { *r = append(*r, share) }

func (r *rate) count(hit bool) { r.add(oneIf(hit)) }

func oneIf(hit bool) float64 {
	if hit {
		return 1
	}
	return 0
}

func (r rate) mean() float64 { return stats.Mean(r) }

func (r rate) estimate() Estimate {
	if slices.ContainsFunc(r, func(share float64) bool { return share != 0 && share != 1 }) {
		return estimateOf(stats.ShareInterval(r))
	}
	hits := 0
	for _, share := range r {
		hits += int(share)
	}
	return estimateOf(stats.Wilson(hits, len(r)))
}

// total counts the hits, and is NaN if nothing was counted.
func (r rate) total() float64 { return math.Round(r.mean() * float64(len(r))) }

// Verdict says whether one way of picking beats another on the same problems. Its
// figures are NaN where there is nothing to compare.
type Verdict struct {
	Difference     float64 `metric:"difference"`
	DifferenceLow  float64 `metric:"difference_low"`
	DifferenceHigh float64 `metric:"difference_high"`
	PValue         float64 `metric:"p_value"`
	Paired         stats.Paired
}

func verdictOf(baseline, challenger rate) Verdict {
	if len(baseline) == 0 || len(challenger) == 0 {
		return Verdict{Difference: math.NaN(), DifferenceLow: math.NaN(), DifferenceHigh: math.NaN(), PValue: math.NaN()}
	}
	return verdictFrom(stats.Compare(baseline, challenger))
}

func verdictFrom(p stats.Paired) Verdict {
	return Verdict{p.Difference.Value, p.Difference.Low, p.Difference.High, p.P, p}
}
