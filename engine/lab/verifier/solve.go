package verifier

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"groundlab/engine/internal/read"
	"groundlab/engine/lab/internal/experiment"
	"groundlab/engine/solver"
	"groundlab/engine/text"
	"groundlab/engine/verify"
)

// Solve is the result of solve: one problem's samples, step by step.
type Solve struct {
	Problem solver.Problem

	Answer         int     `metric:"answer"`
	CorrectSamples int     `metric:"correct_samples"`
	ExactSingle    float64 `metric:"exact_single"`
	DroppedMass    float64 `metric:"dropped_mass"`

	Candidates []Candidate `table:"candidates"`
	// Steps holds each candidate's steps in turn.
	Steps   []SolvedStep   `table:"steps"`
	Picks   []Pick         `table:"picks"`
	Answers []AnswerChance `table:"answers"`
}

// Candidate is one sampled solution. Samples and steps count from 1.
type Candidate struct {
	Sample   int     `json:"sample"`
	Answer   int     `json:"answer"`
	Correct  bool    `json:"correct"`
	PRM      float64 `json:"prm"`
	Log10PRM float64 `json:"log10_score"`
	ORM      float64 `json:"orm"`
	// FirstError is nil if every step is right.
	FirstError *int   `json:"first_error"`
	PickedBy   []Rule `json:"picked_by"`
}

// SolvedStep is one step of a candidate.
type SolvedStep struct {
	Sample    int         `json:"sample"`
	Step      int         `json:"step"`
	Input     int         `json:"input"`
	Operation solver.Step `json:"operation"`
	Value     int         `json:"value"`
	Score     float64     `json:"score"`
	// Procedure is a [solver.Procedure]'s name, [Edited] or [Stale].
	Procedure    string `json:"procedure"`
	LocallyRight bool   `json:"locally_right"`
	OnTrack      bool   `json:"on_track"`
	// Worth is the exact chance that the generator gets from here to the answer.
	Worth float64 `json:"exact_value"`
}

// The procedures that are not the generator's.
const (
	// Edited is that of a step whose value the user wrote.
	Edited = "edited"
	// Stale is that of a step which was worked out from the value that an edit replaced.
	Stale = "stale"
)

// Pick is the sample that a rule chooses.
type Pick struct {
	Rule    Rule `json:"rule"`
	Sample  int  `json:"sample"`
	Answer  int  `json:"answer"`
	Correct bool `json:"correct"`
}

// AnswerChance sets an answer's exact chance beside its share of the samples.
type AnswerChance struct {
	Answer  int     `json:"answer"`
	Correct bool    `json:"correct"`
	Exact   float64 `json:"exact"`
	Share   float64 `json:"share"`
}

func solveExperiment() experiment.Experiment {
	knobs := toyKnobs(
		experiment.With(experiment.Text("problem", "", 1000), experiment.Resets("edits")).In(experiment.Questions),
		countKnob("n", 6, 64, maxSamples).In(experiment.Writer), resolvesKnob(),
		experiment.Text("edits", "", 2000).In(experiment.Writer), experiment.Bool("resume", false).In(experiment.Writer).Needs(experiment.On("edits")),
	)
	for i, k := range knobs {
		if k.Name == "seed" || k.Name == "steps" { // they make another problem
			knobs[i] = experiment.With(k, experiment.Resets("edits"))
		}
	}
	return experiment.Define(experiment.Experiment{ID: "solve", Lab: labID, Knobs: knobs}, nil, solve)
}

func solve(in *experiment.Input) (*Solve, error) {
	t, n := newToy(in.Knobs), in.Int("n")
	p := t.problem(0)
	if typed := in.Text("problem"); strings.TrimSpace(typed) != "" {
		var err error
		p, err = solver.Parse(typed)
		if err != nil {
			return nil, err
		}
	}
	edits, err := readEdits(in, n, len(p.Steps))
	if err != nil {
		return nil, err
	}
	worth := t.generator.Values(p)
	result := &Solve{Problem: p, Answer: p.Answer(), ExactSingle: worth.After(nil)}
	var samples pool
	for s := range n {
		if err := in.Progress(s, n); err != nil {
			return nil, err
		}
		values, procedures := t.editedSample(p, s, edits, in.Bool("resume"))
		scores, answer := stepScores(nil, t.checker, p, values), values[len(values)-1]
		for i, step := range p.Steps {
			result.Steps = append(result.Steps, SolvedStep{
				s + 1, i + 1, p.Input(values, i), step, values[i], scores[i],
				procedures[i], p.LocallyRight(values, i), p.OnTrack(values, i), worth.After(values[:i+1]),
			})
		}
		prm, orm := t.aggregate.Of(scores), t.outcomeScore(p, 0, s, answer, in.Int("resolves"))
		samples.add(answer, verify.ScoreOf(1), prm, verify.ScoreOf(orm))
		c := Candidate{Sample: s + 1, Answer: answer, Correct: answer == result.Answer, PRM: prm.Float(), Log10PRM: prm.Log10(), ORM: orm}
		if first := p.FirstError(values); first >= 0 {
			c.FirstError = new(first + 1)
		}
		result.Candidates = append(result.Candidates, c)
		if c.Correct {
			result.CorrectSamples++
		}
	}
	for _, rule := range []Rule{Majority, ORM, ORMWeighted, PRM, PRMWeighted} {
		c := &result.Candidates[samples.pick(rule, 0, n)]
		c.PickedBy = append(c.PickedBy, rule)
		result.Picks = append(result.Picks, Pick{rule, c.Sample, c.Answer, c.Correct})
	}
	d := t.generator.Answers(p, nil, 1e-9)
	result.Answers, result.DroppedMass = likeliestAnswers(d, result.Answer, samples.answers), d.Dropped
	return result, nil
}

// cell is a sample and a step, from 0.
type cell struct{ sample, step int }

// readEdits reads "2.3:145, 1.1:80": sample 2 has 145 at step 3, and so on.
func readEdits(in *experiment.Input, samples, steps int) (map[cell]int, error) {
	edits := map[cell]int{}
	for _, edit := range strings.FieldsFunc(in.Text("edits"), func(r rune) bool { return strings.ContainsRune(",;，；", r) }) {
		place, typed, _ := strings.Cut(strings.NewReplacer(" ", "", "=", ":", "：", ":", "−", "-").Replace(edit), ":")
		if place == "" && typed == "" {
			continue
		}
		row, column, _ := strings.Cut(place, ".")
		sample, err1 := strconv.Atoi(row)
		step, err2 := strconv.Atoi(column)
		value, err3 := strconv.Atoi(typed)
		switch {
		case cmp.Or(err1, err2, err3) != nil || value > solver.MaxNumber || value < -solver.MaxNumber:
			return nil, text.M("solve.bad_edit", "edit", read.Clip(strings.TrimSpace(edit)), "limit", solver.MaxNumber)
		case sample < 1 || sample > samples || step < 1 || step > steps:
			in.Warn(text.M("solve.stray_edit", "sample", sample, "step", step, "samples", samples, "steps", steps))
		default:
			edits[cell{sample - 1, step - 1}] = value
		}
	}
	return edits, nil
}

// editedSample writes a sample and puts the user's values into it. If resume is
// set the generator goes on from them, and otherwise from its own.
func (t toy) editedSample(p solver.Problem, sample int, edits map[cell]int, resume bool) (values []int, procedures []string) {
	r, x := t.stream("sample", 0, sample), p.Start
	for i := range p.Steps {
		input := x
		value, how := t.generator.Write(p, i, input, &r)
		procedure := how.String()
		if input != p.Input(values, i) {
			procedure = Stale
		}
		x = value
		if edit, ok := edits[cell{sample, i}]; ok && edit != x {
			value, procedure = edit, Edited
			if resume {
				x = edit
			}
		}
		values, procedures = append(values, value), append(procedures, procedure)
	}
	return values, procedures
}

// likeliestAnswers lists the ten likeliest answers, and the right one wherever it ranks.
func likeliestAnswers(d solver.Distribution, truth int, sampled []int) (rows []AnswerChance) {
	row := func(answer int) AnswerChance {
		var share rate
		for _, s := range sampled {
			share.count(s == answer)
		}
		return AnswerChance{answer, answer == truth, d.Of(answer), share.mean()}
	}
	// Only the few that could rank are sorted: a long problem has 100,000 answers.
	var top []solver.Outcome
	for _, a := range d.Answers {
		k := len(top)
		for k > 0 && top[k-1].Chance < a.Chance {
			k--
		}
		if k < 10 {
			top = slices.Insert(top[:min(len(top), 9)], k, a)
		}
	}
	for _, a := range top {
		rows = append(rows, row(a.Value))
	}
	if !slices.ContainsFunc(rows, func(a AnswerChance) bool { return a.Correct }) {
		rows = append(rows, row(truth))
	}
	return rows
}
