package yours

import (
	"math"
	"slices"

	"groundlab/engine/check"
	"groundlab/engine/lab/internal/experiment"
	"groundlab/engine/lab/yours/internal/trial"
	"groundlab/engine/stats"
	"groundlab/engine/support"
	"groundlab/engine/text"
	"groundlab/engine/world"
)

// JudgeTrial is how a model does as a checker on the invented world, where the
// truth is known. Its rates leave out the replies that could not be read.
type JudgeTrial struct {
	Caught      float64 `metric:"trial_caught"`
	FalseAlarms float64 `metric:"trial_false_alarms"`
	TrialAUROC  float64 `metric:"trial_auroc"`

	Kinds []TrialKind `table:"trial"`
	Model string
}

// TrialKind is how often one kind of claim was flagged, by the model and by words.
type TrialKind struct {
	Kind    string  `json:"kind"`
	Claims  int     `json:"claims"`
	Flagged float64 `json:"flagged"`
	Low     float64 `json:"low"`
	High    float64 `json:"high"`
	ByWords float64 `json:"by_words"`
}

func tryJudge(in *experiment.Input) (*JudgeTrial, error) {
	cases, err := experiment.Cached(in, trialKey{}, nil, func() ([]trial.Case, int64, error) {
		w, err := world.New(world.DefaultParams(), nil)
		if err != nil {
			return nil, 0, err
		}
		return trial.Cases(w), 1 << 16, nil
	})
	if err != nil {
		return nil, err
	}
	claims, unsupported := make([]*check.Case, len(cases)), make([]bool, len(cases))
	for i, c := range cases {
		claims[i], unsupported[i] = &check.Case{Contexts: c.Contexts, Answer: c.Claim, Sentences: []string{c.Claim}}, c.Kind != trial.Stated
	}
	scores, err := check.ByModel.Score(in, claims)
	if err != nil {
		return nil, err
	}
	var doubts []float64
	var reasons []*text.Message
	for _, s := range slices.Concat(scores...) {
		doubts = append(doubts, s.Value)
		if s.Unscored != nil {
			reasons = append(reasons, s.Unscored)
		}
	}
	warnOfUnscored(in, "check-rag.unscored_claims", reasons)
	threshold := check.ByModel.Threshold
	if in.Text("checker") == check.ByModel.Name {
		threshold = in.Float("threshold")
	}
	curve := stats.NewCurve(doubts, unsupported)
	t := &JudgeTrial{Caught: curve.At(threshold).Recall(), FalseAlarms: curve.At(threshold).FPR(), TrialAUROC: curve.AUROC(), Model: in.ModelInfo().Name}
	for _, kind := range trial.Kinds() {
		t.Kinds = append(t.Kinds, trialKind(kind, cases, doubts, threshold))
	}
	return t, nil
}

type trialKey struct{}

func trialKind(kind trial.Kind, cases []trial.Case, doubts []float64, threshold float64) TrialKind {
	claims, byModel, byWords := 0, 0, 0
	for i, c := range cases {
		if c.Kind != kind || math.IsNaN(doubts[i]) {
			continue
		}
		claims++
		if doubts[i] >= threshold {
			byModel++
		}
		if support.New("", c.Contexts).Check(c.Claim, false).Score >= check.Words.Threshold {
			byWords++
		}
	}
	flagged := stats.Wilson(byModel, claims)
	return TrialKind{string(kind), claims, flagged.Value, flagged.Low, flagged.High, stats.Rate(byWords, claims)}
}
