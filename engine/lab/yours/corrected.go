package yours

import (
	"math"

	"groundlab/engine/lab/internal/experiment"
	"groundlab/engine/stats"
	"groundlab/engine/text"
)

// CorrectedRate is a judge's rate, and that rate corrected by people's labels.
type CorrectedRate struct {
	Labelled  int     `metric:"labelled"`
	RateJudge float64 `metric:"rate_judge"`
	RateHuman float64 `metric:"rate_human"`
	Rate      float64 `metric:"rate"`
	RateLow   float64 `metric:"rate_low"`
	RateHigh  float64 `metric:"rate_high"`

	// ByJudge and ByLabels are what each would say alone.
	ByJudge, ByLabels stats.Interval
	// Gap is "flagged" or "rest" if there are labels, but none on that kind of item. Nothing
	// is then known of those items, so Rate is NaN and only its bounds hold.
	Gap string
}

func newCorrectedRate(flagged, all int, labelled stats.Confusion) CorrectedRate {
	n := labelled.TP + labelled.FP + labelled.FN + labelled.TN
	judge, human, rate := stats.Wilson(flagged, all), stats.Wilson(labelled.TP+labelled.FN, n), stats.Corrected(flagged, all, labelled)
	r := CorrectedRate{n, judge.Value, human.Value, rate.Value, rate.Low, rate.High, judge, human, ""}
	switch {
	case n == 0 || !math.IsNaN(rate.Value):
	case labelled.TP+labelled.FP == 0:
		r.Gap = "flagged"
	default:
		r.Gap = "rest"
	}
	return r
}

func (r CorrectedRate) warnOfGap(in *experiment.Input) {
	if r.Gap != "" {
		in.Warn(text.M("corrected.gap_"+r.Gap, "low", r.RateLow, "high", r.RateHigh))
	}
}
