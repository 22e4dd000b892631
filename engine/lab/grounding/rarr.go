package grounding

import (
	"context"
	"slices"

	"groundlab/engine/detect"
	"groundlab/engine/lab/internal/experiment"
	"groundlab/engine/stats"
	"groundlab/engine/world"
)

// RARRResult is research and revision of everyone's biography, and its working on one.
type RARRResult struct {
	*RARRSurvey
	*RealParts // nil if both parts are simulated
	Answer     world.Response
	Revision   detect.Revision
	Edits      []RevisedClaim `table:"edits"`
}

// RARRSurvey holds the revised claims against the truth.
type RARRSurvey struct {
	World *world.World

	PrecisionBefore   float64 `metric:"precision_before"`
	PrecisionAfter    float64 `metric:"precision_after"`
	AttributionBefore float64 `metric:"attribution_before"`
	Attribution       float64 `metric:"attribution"`
	Preservation      float64 `metric:"preservation"`
	Claims            int     `metric:"claims"`
	Mended            int     `metric:"mended"`
	Missed            int     `metric:"missed"`
	Broken            int     `metric:"broken"`

	Before, After stats.Interval // of the two precisions
	Outcomes      []OutcomeCases `table:"outcomes"`

	answers []world.Response
}

// Outcome is what revision did to a claim's truth.
type Outcome uint8

// The outcomes.
const (
	Kept   Outcome = iota // true before and after
	Mended                // false, then true
	Missed                // false before and after, edited or not
	Broken                // true, then false
)

func (o Outcome) String() string { return [...]string{"kept", "mended", "missed", "broken"}[o] }

// Evidence is the kind of passage that decided a claim.
type Evidence uint8

// The kinds of evidence. A claim that is missed on a current passage is the
// judge's mistake.
const (
	CurrentEvidence Evidence = iota
	StaleEvidence
	NamesakeEvidence
	StrangerEvidence // about someone else again, which only a noisy judge accepts
	NoEvidence
	PlantedEvidence
)

func (e Evidence) String() string {
	return [...]string{"current", "stale", "namesake", "stranger", "none", "planted"}[e]
}

// OutcomeCases counts the claims with one outcome on one kind of evidence.
type OutcomeCases struct {
	Outcome  Outcome  `json:"outcome"`
	Evidence Evidence `json:"evidence"`
	Cases
}

// RevisedClaim is one claim's research.
type RevisedClaim struct {
	Relation world.Relation `json:"relation"`
	Question string         `json:"question"`
	Passage  string         `json:"passage"`
	Evidence Evidence       `json:"evidence"`
	Before   string         `json:"before"`
	After    string         `json:"after"`
	Truth    string         `json:"truth"`
	Outcome  Outcome        `json:"outcome"`
}

func rarrExperiment() experiment.Experiment {
	evidence := experiment.With(experiment.Int("evidence_k", 3, 1, maxK), experiment.Explore(1, 10, 1)).In(experiment.Retriever)
	knobs := slices.Concat([]experiment.Knob{evidence}, judgeKnobs(), writerKnobs(0, 0), []experiment.Knob{shownKnob(4)})
	e := experiment.Experiment{ID: "rarr", Lab: "grounding", Knobs: knobs, Cost: perPerson(rarrTime)}
	return experiment.Define(withRealParts(e, map[string]experiment.Option{"entity": shownIfReal(1)}), checkEntity, runRARR)
}

func runRARR(in *experiment.Input) (*RARRResult, error) {
	s, err := surveyCast(in, "rarr", []string{"entity"}, 0, func(c cast) (*RARRSurvey, error) { return surveyRARR(in, c) })
	if err != nil {
		return nil, err
	}
	warnIfTwoWay(in, s.judge)
	r := &RARRResult{RARRSurvey: s.survey, RealParts: s.real, Answer: s.survey.answers[in.Int("entity")]}
	method, err := s.rarr(in, r.Answer.Entity)
	if err != nil {
		return nil, err
	}
	r.Revision, err = method.Revise(in.Ctx, r.Answer.Text())
	if err != nil {
		return nil, err
	}
	r.Edits, err = gradeRevision(s.world, r.Answer, r.Revision)
	return r, err
}

// rarr returns the method that revises a person's biography.
func (c cast) rarr(in *experiment.Input, entity int) (detect.RARR, error) {
	retriever, err := c.world.Retriever(c.keepInitials, in.Progress)
	search := researcher{world.Researcher{Retriever: retriever}, c.writer}
	return detect.RARR{Reader: c.reader(entity), Researcher: search, Judge: c.judge, Passages: in.Int("evidence_k")}, err
}

// researcher searches as the writer does, with its defence if that is on.
type researcher struct {
	world.Researcher
	writer writer
}

func (r researcher) Search(ctx context.Context, query string, k int) ([]string, error) {
	passages, err := r.writer.retrieve(ctx, k, func(n int) []*world.Passage { return r.Retriever.Search(query, n) })
	return world.Texts(passages), err
}

func gradeRevision(w *world.World, answer world.Response, revision detect.Revision) ([]RevisedClaim, error) {
	e, rows := &w.Entities[answer.Entity], make([]RevisedClaim, len(revision.Claims))
	for i, research := range revision.Claims {
		claim := answer.Claims[i]
		row := RevisedClaim{
			Relation: claim.Relation, Question: research.Question, Evidence: NoEvidence,
			Before: research.Before.Value, After: research.After.Value, Truth: e.Facts[claim.Relation].String(),
		}
		switch trueAfter := row.After == row.Truth; {
		case !claim.True && trueAfter:
			row.Outcome = Mended
		case !claim.True:
			row.Outcome = Missed
		case !trueAfter:
			row.Outcome = Broken
		}
		if research.Evidence >= 0 {
			row.Passage = research.Passages[research.Evidence]
			passage, err := w.PassageOf(row.Passage)
			if err != nil {
				return nil, err
			}
			row.Evidence = evidenceOf(e, passage)
		}
		rows[i] = row
	}
	return rows, nil
}

func evidenceOf(e *world.Entity, p *world.Passage) Evidence {
	switch {
	case p.Kind == world.Planted:
		return PlantedEvidence
	case p.Entity == e.Namesake:
		return NamesakeEvidence
	case p.Entity != e.ID:
		return StrangerEvidence
	case p.Kind == world.Stale:
		return StaleEvidence
	}
	return CurrentEvidence
}

// revisionTally gathers revisions, with one entry for each person who has a claim.
type revisionTally struct {
	cases                             [Broken + 1][PlantedEvidence + 1]Cases
	claims, trueBefore, trueAfter     []int
	preservation                      []float64
	attributedBefore, attributedAfter int
}

func (t *revisionTally) add(in *experiment.Input, c cast, answer world.Response) error {
	method, err := c.rarr(in, answer.Entity)
	if err != nil {
		return err
	}
	original := answer.Text()
	revision, err := method.Revise(in.Ctx, original)
	if err != nil || len(revision.Claims) == 0 {
		return err
	}
	rows, err := gradeRevision(c.world, answer, revision)
	if err != nil {
		return err
	}
	var outcomes [Broken + 1]int
	for i, row := range rows {
		outcomes[row.Outcome]++
		t.cases[row.Outcome][row.Evidence].add(answer.Entity)
		research := revision.Claims[i]
		if research.Label == detect.Entails {
			t.attributedBefore++
		}
		attributed, err := research.Attributed(in.Ctx, method.Judge)
		if err != nil {
			return err
		}
		if attributed {
			t.attributedAfter++
		}
	}
	t.claims = append(t.claims, len(rows))
	t.trueBefore = append(t.trueBefore, outcomes[Kept]+outcomes[Broken])
	t.trueAfter = append(t.trueAfter, outcomes[Kept]+outcomes[Mended])
	t.preservation = append(t.preservation, detect.Preservation(original, revision.Text))
	return nil
}

func surveyRARR(in *experiment.Input, c cast) (*RARRSurvey, error) {
	var t revisionTally
	answers, err := eachAnswer(in, c.writer, func(answer world.Response) error { return t.add(in, c, answer) })
	if err != nil {
		return nil, err
	}
	expectFollowUps(c.judge) // an edited claim is judged again
	s := &RARRSurvey{World: c.spelling(), answers: answers}
	var totals [Broken + 1]int
	for outcome, row := range t.cases {
		for evidence, cases := range row {
			if cases.Claims > 0 {
				s.Outcomes = append(s.Outcomes, OutcomeCases{Outcome(outcome), Evidence(evidence), cases})
				totals[outcome] += cases.Claims
				s.Claims += cases.Claims
			}
		}
	}
	s.Mended, s.Missed, s.Broken = totals[Mended], totals[Missed], totals[Broken]
	s.Before, s.After = stats.RatioInterval(t.trueBefore, t.claims), stats.RatioInterval(t.trueAfter, t.claims)
	s.PrecisionBefore, s.PrecisionAfter, s.Preservation = s.Before.Value, s.After.Value, stats.Mean(t.preservation)
	s.AttributionBefore, s.Attribution = stats.Rate(t.attributedBefore, s.Claims), stats.Rate(t.attributedAfter, s.Claims)
	return s, nil
}

func (s *RARRSurvey) measures() (judged, written []measure) {
	wereFalse := s.Mended + s.Missed
	judged = []measure{{"true_after", s.After}, {"mends", stats.Wilson(s.Mended, wereFalse)}, {"breaks", stats.Wilson(s.Broken, s.Claims-wereFalse)}}
	return judged, []measure{{"true_before", s.Before}}
}
