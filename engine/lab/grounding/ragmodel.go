package grounding

import (
	"math"
	"slices"

	"groundlab/engine/internal/read"
	"groundlab/engine/lab/grounding/internal/entail"
	"groundlab/engine/lab/internal/experiment"
	"groundlab/engine/model"
	"groundlab/engine/stats"
	"groundlab/engine/support"
	"groundlab/engine/text"
	"groundlab/engine/world"
)

// The limits on what one run asks of a model. Each call holds its answer's contexts.
const (
	maxJudgedSentences = 20_000
	maxPromptMegabytes = 200
)

// checkByModel returns copies of the answers, with the model's scores.
func checkByModel(in *experiment.Input, answers []*RAGAnswer) ([]*RAGAnswer, error) {
	var requests []model.Request
	size := 0
	for _, a := range answers {
		for _, s := range a.Sentences {
			request := entail.Request(a.Question, a.Contexts, s.Text)
			requests = append(requests, request)
			size += len(request.Messages[len(request.Messages)-1].Content)
			if len(requests) > maxJudgedSentences || size > maxPromptMegabytes<<20 {
				return nil, text.M("check-rag.too_many_calls", "limit", maxJudgedSentences, "megabytes", maxPromptMegabytes)
			}
		}
	}
	doubts, err := askDoubts(in, requests)
	if err != nil {
		return nil, err
	}
	judged := make([]*RAGAnswer, len(answers))
	for i, a := range answers {
		own := *a
		own.Sentences = slices.Clone(a.Sentences)
		for j := range own.Sentences {
			own.Sentences[j].Score, doubts = doubts[0], doubts[1:]
		}
		own.takeWorst()
		judged[i] = &own
	}
	return judged, nil
}

// askDoubts warns of the replies that say neither yes nor no.
func askDoubts(in *experiment.Input, requests []model.Request) ([]float64, error) {
	replies, err := in.Chat(requests)
	if err != nil {
		return nil, err
	}
	doubts := make([]float64, len(replies))
	var unread []string
	for i, reply := range replies {
		doubts[i] = entail.Doubt(reply)
		if math.IsNaN(doubts[i]) {
			unread = append(unread, reply.Text)
		}
	}
	if len(unread) > 0 {
		in.Warn(text.M("check-rag.unread", "count", len(unread), "of", len(replies), "reply", read.Clip(unread[0])))
	}
	return doubts, nil
}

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
	cases, err := experiment.Cached(in, trialKey{}, nil, func() ([]entail.Case, int64, error) {
		w, err := world.New(world.DefaultParams(), nil)
		if err != nil {
			return nil, 0, err
		}
		return entail.Trial(w), 1 << 16, nil
	})
	if err != nil {
		return nil, err
	}
	requests, unsupported := make([]model.Request, len(cases)), make([]bool, len(cases))
	for i, c := range cases {
		requests[i], unsupported[i] = entail.Request("", c.Contexts, c.Claim), c.Kind != entail.Stated
	}
	doubts, err := askDoubts(in, requests)
	if err != nil {
		return nil, err
	}
	threshold := modelThreshold
	if in.Text("checker") == "model" {
		threshold = in.Float("threshold")
	}
	curve := stats.NewCurve(doubts, unsupported)
	t := &JudgeTrial{Caught: curve.At(threshold).Recall(), FalseAlarms: curve.At(threshold).FPR(), TrialAUROC: curve.AUROC(), Model: in.ModelInfo().Name}
	for _, kind := range entail.Kinds() {
		t.Kinds = append(t.Kinds, trialKind(kind, cases, doubts, threshold))
	}
	return t, nil
}

type trialKey struct{}

func trialKind(kind entail.Kind, cases []entail.Case, doubts []float64, threshold float64) TrialKind {
	claims, byModel, byWords := 0, 0, 0
	for i, c := range cases {
		if c.Kind != kind || math.IsNaN(doubts[i]) {
			continue
		}
		claims++
		if doubts[i] >= threshold {
			byModel++
		}
		if support.New("", c.Contexts).Check(c.Claim, false).Score >= wordsThreshold {
			byWords++
		}
	}
	flagged := stats.Wilson(byModel, claims)
	return TrialKind{string(kind), claims, flagged.Value, flagged.Low, flagged.High, stats.Rate(byWords, claims)}
}
