package audit

import (
	"math"
	"slices"
	"strings"

	"groundlab/engine/input"
	"groundlab/engine/lab/internal/experiment"
	"groundlab/engine/sdtm/qcplan"
	"groundlab/engine/search"
	"groundlab/engine/text"
)

// maxComparisons bounds questions × chunks.
const maxComparisons = 100_000_000

// Calibrate is a threshold chosen on some questions, and tried on the others.
type Calibrate struct {
	Threshold        float64 `metric:"threshold"`
	Recall           float64 `metric:"recall"`
	FalseHits        int     `metric:"false_hits"`
	WrongSections    int     `metric:"wrong_sections"`
	Margin           float64 `metric:"margin"`
	Gap              float64 `metric:"gap"`
	Separable        bool    `metric:"separable"` // the threshold accepts every answerable question, and no other
	HeldOutRecall    float64 `metric:"held_out_recall"`
	HeldOutFalseHits float64 `metric:"held_out_false_hits"` // NaN without such questions

	Thresholds []ThresholdRow `table:"thresholds"`
	Scorers    []ScorerRow    `table:"scorers"`
	Questions  []QuestionRow  `table:"questions"`

	// Chosen is the row of Scorers that the metrics come from.
	Chosen ScorerRow
}

// ThresholdRow is how the calibration questions fare at one threshold.
type ThresholdRow struct {
	Threshold     float64 `json:"threshold"`
	Recall        float64 `json:"recall"`
	FalseHits     int     `json:"false_hits"`
	Found         int     `json:"found"`
	Missed        int     `json:"missed"`
	WrongSections int     `json:"wrong_sections"`
}

// ScorerRow is how a scorer does at its own calibrated threshold.
type ScorerRow struct {
	Scorer           search.Scorer `json:"scorer"`
	Threshold        float64       `json:"threshold"`
	Recall           float64       `json:"recall"`
	HeldOutRecall    float64       `json:"held_out_recall"`
	HeldOutFalseHits float64       `json:"held_out_false_hits"`

	Calibration    search.Calibration
	Tally, HeldOut search.Tally
}

// QuestionRow is a question, its best hit, and its outcome at the chosen threshold.
type QuestionRow struct {
	Query      string         `json:"query"`
	Answerable bool           `json:"answerable"`
	HeldOut    bool           `json:"held_out"`
	Section    string         `json:"section"`
	TopSection string         `json:"top_section"`
	Score      float64        `json:"score"`
	Outcome    search.Outcome `json:"outcome"`

	Trial search.Trial
}

func calibrateExperiment() experiment.Experiment {
	return experiment.Define(experiment.Experiment{
		ID: "calibrate", Lab: "audit",
		Knobs: append(experiment.Plan.Of(
			scorerKnob(), planKnob(isDocument),
			experiment.With(experiment.Float("grid", 0.05, 0.001, 0.5, 0.01), experiment.Explore(0.01, 0.25, 0.01)),
		), experiment.Needing(experiment.OwnFiles, experiment.RecordKnobs()...)...),
		Accepts:    append(planExtensions(), questionExtensions()...),
		Recognises: func(f input.File) bool { return isQCPlan(f) || isQuestions(f) },
		Examples: []experiment.Example{{Name: qcplan.Doc, Files: func() []input.File {
			return append(qcplan.Documents(text.English), qcplan.Questions(text.English))
		}}},
	}, nil, runCalibrate)
}

// trialSet holds the questions and, for each scorer, their trials in the same order.
type trialSet struct {
	questions []labelledQuestion
	trials    [2][]search.Trial
}

type trialsKey struct{ plan, read string }

func runCalibrate(in *experiment.Input) (*Calibrate, error) {
	plan, err := loadPlan(in)
	if err != nil {
		return nil, err
	}
	set, err := experiment.Cached(in, trialsKey{in.Text("plan"), in.ReadKey(questionForm)}, in.Files, func() (trialSet, int64, error) {
		set, err := tryQuestions(in, plan)
		return set, int64(len(set.questions)) << 10, err
	})
	if err != nil {
		return nil, err
	}
	scorer, step := scorerOf(in.Knobs), in.Float("grid")
	scorers := []ScorerRow{set.calibrate(search.Overlap, step), set.calibrate(search.Rarity, step)}
	chosen := scorers[scorer]
	result := &Calibrate{
		Threshold: chosen.Threshold, Recall: chosen.Recall,
		FalseHits: chosen.Tally[search.FalseHit], WrongSections: chosen.Tally[search.WrongSection],
		Margin: chosen.Calibration.Margin(), Gap: chosen.Calibration.Gap(), Separable: chosen.Tally[search.Missed] == 0,
		HeldOutRecall: chosen.HeldOutRecall, HeldOutFalseHits: chosen.HeldOutFalseHits,
		Thresholds: sweepThresholds(set.part(scorer, false), step), Scorers: scorers, Chosen: chosen,
	}
	for i, t := range set.trials[scorer] {
		result.Questions = append(result.Questions,
			QuestionRow{t.Query, t.Answerable, set.questions[i].heldOut, t.Section, t.Top.Section, t.Top.Score, t.Outcome(chosen.Threshold), t})
	}
	if c := chosen.Calibration; result.Gap <= 0 {
		in.Warn(text.M("calibrate.inseparable", "weakest", c.Weakest, "strongest", c.Strongest, "threshold", c.Threshold, "missed", chosen.Tally[search.Missed]))
	} else if !result.Separable {
		in.Warn(text.M("calibrate.coarse_grid", "weakest", c.Weakest, "strongest", c.Strongest))
	}
	return result, nil
}

func tryQuestions(in *experiment.Input, plan loadedPlan) (set trialSet, err error) {
	set.questions, err = loadQuestions(in, plan)
	if err != nil {
		return set, err
	}
	for _, answerable := range []bool{true, false} {
		if !slices.ContainsFunc(set.questions, func(q labelledQuestion) bool { return q.Answerable == answerable && !q.heldOut }) {
			return set, text.M("calibrate.one_kind")
		}
	}
	if n, chunks := len(set.questions), len(plan.Base.Chunks()); n*chunks > maxComparisons {
		return set, text.M("calibrate.too_much", "questions", n, "chunks", chunks, "limit", maxComparisons)
	}
	var queries strings.Builder
	for i, q := range set.questions {
		if err := in.Progress(i, len(set.questions)); err != nil {
			return set, err
		}
		for scorer := range set.trials {
			t := plan.Base.Try(q.Question, search.Scorer(scorer))
			t.Top.Tokens = nil // they would be most of the set's size, and rules shows them
			set.trials[scorer] = append(set.trials[scorer], t)
		}
		queries.WriteString(q.Query + "\n")
	}
	warnOfLanguage(in, plan, queries.String())
	return set, nil
}

// part gives a scorer's trials of the held-out questions, or of the others.
func (s trialSet) part(scorer search.Scorer, heldOut bool) (trials []search.Trial) {
	for i, t := range s.trials[scorer] {
		if s.questions[i].heldOut == heldOut {
			trials = append(trials, t)
		}
	}
	return trials
}

func (s trialSet) calibrate(scorer search.Scorer, step float64) ScorerRow {
	trials := s.part(scorer, false)
	c := search.Calibrate(trials, step)
	tally, heldOut := search.TallyAt(trials, c.Threshold), search.TallyAt(s.part(scorer, true), c.Threshold)
	falseHits := math.NaN()
	if heldOut.Unanswerable() > 0 {
		falseHits = float64(heldOut[search.FalseHit])
	}
	return ScorerRow{scorer, c.Threshold, tally.Recall(), heldOut.Recall(), falseHits, c, tally, heldOut}
}

// sweepThresholds goes up the grid until nothing is accepted.
func sweepThresholds(trials []search.Trial, step float64) (rows []ThresholdRow) {
	highest := 0.0
	for _, t := range trials {
		highest = max(highest, t.Top.Score)
	}
	for _, threshold := range search.Grid(step, highest) {
		t := search.TallyAt(trials, threshold)
		rows = append(rows, ThresholdRow{threshold, t.Recall(), t[search.FalseHit], t[search.Found], t[search.Missed], t[search.WrongSection]})
	}
	return rows
}
