package grounding

import (
	"slices"
	"strings"

	"groundlab/engine/detect"
	"groundlab/engine/lab/internal/experiment"
	"groundlab/engine/model"
	"groundlab/engine/stats"
	"groundlab/engine/text"
	"groundlab/engine/world"
)

// NLIResult is the entailment check on everyone, and its working on one answer.
type NLIResult struct {
	*NLISurvey
	*RealParts // nil if both parts are simulated
	Answer     world.Response
	Sentences  []detect.Sentence
	Units      []detect.Unit
	Pairs      []JudgedPair `table:"pairs"`

	// Typed is the user's own sentence against the passages, unless the judge
	// cannot read it and says why in Unreadable.
	Typed      []JudgedPair `table:"typed"`
	Unreadable text.Message
}

// NLISurvey scores the check against the oracles. An ungrounded claim is the
// positive. A claim takes the verdict of the unit that holds it, and a filler
// that is flagged is a false alarm.
type NLISurvey struct {
	World *world.World

	Precision float64 `metric:"precision"`
	Recall    float64 `metric:"recall"`
	F1        float64 `metric:"f1"`
	Agreement float64 `metric:"agreement"` // the share of verdicts that match the grounded oracle
	Claims    int     `metric:"claims"`
	// FalsePrecision and FalseRecall take a false claim as the positive instead.
	FalsePrecision float64 `metric:"precision_false"`
	FalseRecall    float64 `metric:"recall_false"`
	FActScore      float64 `metric:"factscore"`
	GroundedShare  float64 `metric:"grounded_share"`
	TrueShare      float64 `metric:"true_share"`

	Confusion         stats.Confusion
	FActScoreInterval stats.Interval
	Stages            []StageScore   `table:"stages"`
	Quadrants         []FlagQuadrant `table:"quadrants"`

	answers []world.Response
	figures []measure
}

// StageScore is the check with every stage on ("all"), or with one switched off.
type StageScore struct {
	Pipeline    string  `json:"pipeline"`
	Precision   float64 `json:"precision"`
	Recall      float64 `json:"recall"`
	F1          float64 `json:"f1"`
	FalseAlarms int     `json:"false_alarms"`
	Misses      int     `json:"misses"`
}

// FlagQuadrant counts the claims that are alike in truth, grounding and verdict.
type FlagQuadrant struct {
	True     bool `json:"true"`
	Grounded bool `json:"grounded"`
	Flagged  bool `json:"flagged"`
	Cases
}

// JudgedPair is the judge's verdict on one hypothesis and one passage.
type JudgedPair struct {
	Hypothesis    string       `json:"hypothesis"`
	Premise       string       `json:"premise"`
	Label         detect.Label `json:"label"`
	Entailment    float64      `json:"entailment"`
	Contradiction float64      `json:"contradiction"`
}

func nliExperiment() experiment.Experiment {
	knobs := slices.Concat(experiment.Checker.Of(
		experiment.Bool("drop_filler", true),
		experiment.Choice("unit", "claim", "claim", "sentence"),
		experiment.Bool("decontextualize", true),
		experiment.Rate("threshold", 0.5),
		experiment.With(experiment.Int("length_penalty", 0, 0, 100), experiment.Explore(0, 10, 1)),
	), judgeKnobs(), writerKnobs(5, 1), []experiment.Knob{
		shownKnob(81),
		experiment.Text("hypothesis", "", longestSentence).In(experiment.Shown),
		experiment.Text("premise", "", longestSentence).In(experiment.Shown),
	})
	e := experiment.Experiment{ID: "nli", Lab: "grounding", Knobs: knobs, Cost: perPerson(nliTime)}
	return experiment.Define(withRealParts(e, map[string]experiment.Option{"entity": shownIfReal(7)}), checkEntity, runNLI)
}

func entailment(k experiment.Knobs, reader detect.Reader, judge detect.Judge) detect.Entailment {
	return detect.Entailment{
		Reader: reader, Judge: judge, Threshold: k.Float("threshold"),
		KeepFiller: !k.Bool("drop_filler"), WholeSentences: k.Text("unit") == "sentence", KeepPronouns: !k.Bool("decontextualize"),
	}
}

func runNLI(in *experiment.Input) (*NLIResult, error) {
	s, err := surveyCast(in, "nli", []string{"entity", "hypothesis", "premise"}, 0, func(c cast) (*NLISurvey, error) { return surveyNLI(in, c) })
	if err != nil {
		return nil, err
	}
	entity := in.Int("entity")
	r := &NLIResult{NLISurvey: s.survey, RealParts: s.real, Answer: s.survey.answers[entity]}
	passages := world.Texts(r.Answer.Context)
	r.Sentences, r.Units, err = entailment(in.Knobs, s.reader(entity), s.judge).Check(in.Ctx, r.Answer.Text(), passages)
	if err != nil {
		return nil, err
	}
	r.Pairs = judgedPairs(r.Units, passages)

	if premise := asSentence(in.Text("premise")); premise != "" {
		passages = []string{premise}
	}
	hypothesis := asSentence(in.Text("hypothesis"))
	if realJudge(in.Knobs) {
		return r, r.classifyTyped(in, hypothesis, passages)
	}
	_, typed, err := entailment(in.Knobs, world.Reader{}, newJudge(in.Knobs)).Check(in.Ctx, hypothesis, passages)
	r.Typed = judgedPairs(typed, passages)
	if err != nil {
		r.Unreadable = text.Of(err)
		in.Warn(r.Unreadable)
	}
	return r, nil
}

// classifyTyped puts the user's sentence to a real judge as it stands. A built-in
// recording that lacks it is no reason to withhold the rest of the result.
func (r *NLIResult) classifyTyped(in *experiment.Input, hypothesis string, premises []string) error {
	if hypothesis == "" {
		return nil
	}
	var pairs []model.Pair
	for _, premise := range premises {
		pairs = append(pairs, model.Pair{Premise: premise, Hypothesis: hypothesis})
	}
	scores, err := in.Classify(pairs)
	switch {
	case err != nil && in.OwnClassifier():
		return err
	case err != nil:
		r.Unreadable = text.M("parts.typed_unrecorded")
	case slices.ContainsFunc(scores, func(s model.Entailment) bool { return s.Unscored != "" }):
		r.Unreadable = model.TooLong.Message()
	}
	if r.Unreadable.ID != "" {
		in.Warn(r.Unreadable)
		return nil
	}
	for i, s := range scores {
		v := detect.Verdict{Entailment: s.Entails, Contradiction: s.Contradicts}
		r.Typed = append(r.Typed, JudgedPair{hypothesis, premises[i], v.Label(), v.Entailment, v.Contradiction})
	}
	return nil
}

// longestSentence is the most characters of a typed sentence.
const longestSentence = 500

// asSentence tidies the blanks of typed text.
func asSentence(typed string) string { return strings.Join(strings.Fields(typed), " ") }

func judgedPairs(units []detect.Unit, passages []string) []JudgedPair {
	var pairs []JudgedPair
	for _, u := range units {
		for i, v := range u.Verdicts {
			pairs = append(pairs, JudgedPair{u.Text, passages[i], v.Label(), v.Entailment, v.Contradiction})
		}
	}
	return pairs
}

// pipeline is one setting of the check's stages, and how it has done so far.
type pipeline struct {
	name  string
	check detect.Entailment
	stats.Confusion
}

// tally counts the verdicts. A real writer's sentence with no claim is unread, and
// not filler, so nobody knows whether its verdict is right.
func (p *pipeline) tally(units []detect.Unit, answer world.Response, simulated bool) {
	for _, u := range units {
		if len(u.Claims) == 0 && simulated {
			p.Add(!u.Supported, false)
		}
		for _, i := range u.Claims {
			p.Add(!u.Supported, !answer.Claims[i].Grounded)
		}
	}
}

// ablations returns the check with every stage on, then with each one off.
func ablations(check detect.Entailment) []pipeline {
	check.KeepFiller, check.WholeSentences, check.KeepPronouns = false, false, false
	all := []pipeline{{name: "all", check: check}, {name: "keep_filler", check: check}, {name: "whole_sentences", check: check}, {name: "keep_pronouns", check: check}}
	all[1].check.KeepFiller, all[2].check.WholeSentences, all[3].check.KeepPronouns = true, true, true
	return all
}

func surveyNLI(in *experiment.Input, c cast) (s *NLISurvey, err error) {
	check, simulated := entailment(in.Knobs, nil, c.judge), c.real == nil
	s = &NLISurvey{World: c.spelling()}
	for cell := range 8 {
		s.Quadrants = append(s.Quadrants, FlagQuadrant{True: cell&4 == 0, Grounded: cell&2 == 0, Flagged: cell&1 != 0})
	}
	var pipelines []pipeline
	if simulated { // real sentences say more than their claims, so a flag on one may be right
		pipelines = ablations(check)
	}
	listed := len(pipelines)
	chosen := slices.IndexFunc(pipelines, func(p pipeline) bool { return p.check == check })
	if chosen < 0 {
		chosen, pipelines = listed, append(pipelines, pipeline{check: check})
	}
	var factScores []float64
	s.answers, err = eachAnswer(in, c.writer, func(answer world.Response) error {
		written, passages := answer.Text(), world.Texts(answer.Context)
		for i := range pipelines {
			pipelines[i].check.Reader = c.reader(answer.Entity)
			_, units, err := pipelines[i].check.Check(in.Ctx, written, passages)
			if err != nil {
				return err
			}
			pipelines[i].tally(units, answer, simulated)
			if i == chosen && len(units) > 0 {
				factScores = append(factScores, detect.FActScore(units, in.Int("length_penalty")))
				s.sort(units, answer)
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	for _, p := range pipelines[:listed] {
		s.Stages = append(s.Stages, StageScore{p.name, p.Precision(), p.Recall(), p.F1(), p.FP, p.FN})
	}
	s.summarise(pipelines[chosen].Confusion, factScores)
	if !anyReal(in.Knobs) {
		return s, nil
	}
	m := s.Confusion
	s.figures = []measure{{"catches", stats.Wilson(m.TP, m.TP+m.FN)}, {"alarms", stats.Wilson(m.FP, m.FP+m.TN)}}
	if !realJudge(in.Knobs) {
		return s, nil
	}
	for _, p := range pipelines[min(1, listed):listed] {
		s.figures = append(s.figures, measure{"alarms_" + p.name, stats.Wilson(p.FP, p.FP+p.TN)})
	}
	exam, err := examine(in.Ctx, c.world, c.judge)
	s.figures = append(s.figures, exam...)
	return s, err
}

func (s *NLISurvey) measures() (judged, written []measure) {
	return s.figures, []measure{{"true_claims", trueClaims(s.answers)}}
}

// sort puts an answer's claims into the quadrants.
func (s *NLISurvey) sort(units []detect.Unit, answer world.Response) {
	for _, u := range units {
		for _, i := range u.Claims {
			s.Quadrant(answer.Claims[i].True, answer.Claims[i].Grounded, !u.Supported).add(answer.Entity)
		}
	}
}

// Quadrant returns the claims with that truth, grounding and verdict.
func (s *NLISurvey) Quadrant(isTrue, grounded, flagged bool) *Cases {
	i := slices.IndexFunc(s.Quadrants, func(q FlagQuadrant) bool { return q.True == isTrue && q.Grounded == grounded && q.Flagged == flagged })
	return &s.Quadrants[i].Cases
}

func (s *NLISurvey) summarise(c stats.Confusion, factScores []float64) {
	s.Confusion, s.Precision, s.Recall, s.F1, s.Agreement = c, c.Precision(), c.Recall(), c.F1(), c.Accuracy()
	s.FActScoreInterval = stats.ShareInterval(factScores)
	s.FActScore = s.FActScoreInterval.Value
	var grounded, right, flagged, caught int
	for _, q := range s.Quadrants {
		s.Claims += q.Claims
		if q.Grounded {
			grounded += q.Claims
		}
		if q.True {
			right += q.Claims
		}
		if q.Flagged {
			flagged += q.Claims
			if !q.True {
				caught += q.Claims
			}
		}
	}
	s.GroundedShare, s.TrueShare = stats.Rate(grounded, s.Claims), stats.Rate(right, s.Claims)
	s.FalsePrecision, s.FalseRecall = stats.Rate(caught, flagged), stats.Rate(caught, s.Claims-right)
}
