package yours

import (
	"math"
	"slices"

	"groundlab/engine/abstain"
	"groundlab/engine/internal/read"
	"groundlab/engine/lab/internal/experiment"
	"groundlab/engine/records"
	"groundlab/engine/stats"
	"groundlab/engine/text"
)

// SafeAnswering says when to answer, so that errors stay below a chosen rate.
type SafeAnswering struct {
	// Threshold is the riskiest score that is answered. It is NaN if no threshold
	// can be vouched for, and Coverage is then 0. All are NaN if Unsettled.
	Threshold float64 `metric:"abstain_threshold"`
	Coverage  float64 `metric:"abstain_coverage"`
	Risk      float64 `metric:"abstain_risk"`

	Cuts []CoverageCut `table:"risk_coverage"`

	// Unsettled says that nothing tells which class is the error.
	Unsettled bool
	// PositivesAreErrors is false where the positive label marks a right answer.
	// LowIsSafe says that the scores at or below a threshold are answered.
	PositivesAreErrors, LowIsSafe bool
}

// CoverageCut is one point of the risk–coverage curve.
type CoverageCut struct {
	Threshold float64 `json:"threshold"`
	Answered  int     `json:"answered"`
	Errors    int     `json:"errors"`
	Coverage  float64 `json:"coverage"`
	Risk      float64 `json:"risk"`
	RiskLow   float64 `json:"risk_low"`
	RiskHigh  float64 `json:"risk_high"`
}

func abstentionKnobs() []experiment.Knob {
	return experiment.Scoring.Of(
		experiment.With(experiment.Float("max_risk", 0.1, 0.0001, 0.99, 0.01), experiment.Explore(0.01, 0.5, 0.01)),
		experiment.With(experiment.Float("confidence", 0.95, 0.5, 0.9999, 0.01), experiment.Explore(0.5, 0.99, 0.01)),
		experiment.Choice("errors", "auto", "auto", "positives", "negatives"),
	)
}

func (r *EvaluateResult) abstain(in *experiment.Input) {
	a := SafeAnswering{Threshold: math.NaN(), Risk: math.NaN(), PositivesAreErrors: in.Text("errors") == "positives"}
	if in.Text("errors") == "auto" {
		sense := r.senseOfPositives()
		if sense == records.Unknown && in.Own {
			r.SafeAnswering = SafeAnswering{Threshold: math.NaN(), Coverage: math.NaN(), Risk: math.NaN(), Unsettled: true}
			in.Warn(text.M("evaluate.which_errors", "field", read.Clip(r.Label), "positive", r.PositiveValues))
			return
		}
		a.PositivesAreErrors = sense != records.Good // as in the example
	}
	a.LowIsSafe = a.PositivesAreErrors == (r.Sign > 0)
	cuts := abstain.Cuts(r.Curve, a.PositivesAreErrors)
	for _, cut := range cuts {
		risk := stats.Wilson(cut.Errors, cut.Answered)
		a.Cuts = append(a.Cuts, CoverageCut{r.Sign * cut.Threshold, cut.Answered, cut.Errors, stats.Rate(cut.Answered, r.Rows), risk.Value, risk.Low, risk.High})
	}
	safest, found := abstain.Safest(cuts, in.Float("max_risk"), in.Float("confidence"))
	if found {
		a.Threshold, a.Coverage, a.Risk = r.Sign*safest.Threshold, stats.Rate(safest.Answered, r.Rows), safest.Risk()
	}
	r.SafeAnswering = a
}

// senseOfPositives is Good or Bad if the labels' words say so, or their field's name.
func (r *EvaluateResult) senseOfPositives() records.Sense {
	var said []records.Sense
	for _, label := range r.LabelValues {
		sense := records.SenseIn(r.Label, label)
		if !slices.Contains(r.PositiveValues, label) {
			sense = sense.Opposite()
		}
		said = append(said, sense)
	}
	switch good, bad := slices.Contains(said, records.Good), slices.Contains(said, records.Bad); {
	case good == bad:
		return records.Unknown
	case good:
		return records.Good
	}
	return records.Bad
}
