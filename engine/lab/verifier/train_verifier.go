package verifier

import (
	"slices"

	"groundlab/engine/lab/internal/experiment"
	"groundlab/engine/prm"
	"groundlab/engine/solver"
	"groundlab/engine/verify"
)

// TrainVerifier is the result of train-verifier: a small network that has learnt from
// labelled solutions to score steps, and then picks among samples of new problems.
type TrainVerifier struct {
	Accuracy float64 `metric:"accuracy"`
	Score    float64 `metric:"score"`
	Single   float64 `metric:"single"`
	Pass     float64 `metric:"pass"`
	BestN    int     `metric:"best_n"`
	LabelCost
	// Mislabelled is the share of the labels that differ from the truth about their own step or solution.
	Mislabelled float64 `metric:"mislabelled"`
	Epoch       float64 `metric:"epoch"`
	Blindness
	Probe

	Curve []GapPoint `table:"curve"`
	// Chosen is the curve's point at the knob n.
	Chosen GapPoint
	// Examples are the first few solutions that it learns from.
	Examples []LabelledSolution
}

// leastSamples is how far the curve always goes, so that it shows its fall.
const leastSamples = 64

func trainVerifierExperiment() experiment.Experiment {
	e := experiment.Experiment{ID: "train-verifier", Lab: labID, Knobs: schoolKnobs(
		countKnob("n", 8, leastSamples, maxSamples).In(experiment.Writer), experiment.Text("probe", "47 + 38 = 75", 100).In(experiment.Shown), problemsKnob(500),
	)}
	e.Cost = func(k experiment.Knobs) float64 {
		return 0.03 + schoolSeconds(k, k.Int("solutions")) + 5e-7*work(k, "problems", "steps")*float64(max(leastSamples, k.Int("n")))
	}
	check := func(k experiment.Knobs) error {
		if _, _, _, err := solver.ParseStep(k.Text("probe")); err != nil {
			return err
		}
		return experiment.Limit("problems × n × steps", work(k, "problems", "n", "steps"), 2e7)
	}
	return experiment.Define(e, check, trainVerifier)
}

func trainVerifier(in *experiment.Input) (*TrainVerifier, error) {
	plan, n := syllabusOf(in.Knobs), in.Int("n")
	s, err := loadSchool(in, plan)
	if err != nil {
		return nil, err
	}
	read := in.Int("epochs") * plan.solutions * in.Int("trained") / 100
	network, err := s.verifier(in, read)
	if err != nil {
		return nil, err
	}
	r := &TrainVerifier{
		LabelCost: LabelCost(s.cost), Mislabelled: float64(s.mislabelled) / float64(s.cost.Labels), Epoch: float64(read) / float64(plan.solutions),
		Probe: probe(network, s.examples, in.Text("probe")), Examples: labelledSolutions(plan),
	}
	if r.Blindness, err = blindness(in, network, plan.seed); err != nil {
		return nil, err
	}
	if r.Curve, err = bestOfCurve(in, network, examKey{plan.source, in.Int("problems"), max(leastSamples, n)}, n); err != nil {
		return nil, err
	}
	r.Chosen = r.Curve[slices.IndexFunc(r.Curve, func(at GapPoint) bool { return at.N == n })]
	r.Accuracy, r.Score, r.Pass = r.Chosen.Accuracy, r.Chosen.Score, r.Chosen.Pass
	r.Single, r.BestN = r.Curve[0].Accuracy, Peak(r.Curve).N
	return r, nil
}

type examKey struct {
	source
	problems, samples int
}

// question is a test problem's samples. Most are copies of a few solutions, which are scored once.
type question struct {
	solutions [][]solver.Seen
	samples   []int // places in solutions
	right     []bool
}

func loadExam(in *experiment.Input, key examKey) ([]question, error) {
	return experiment.Cached(in, key, nil, func() ([]question, int64, error) {
		t, exam := key.toy(), make([]question, key.problems)
		var values, written []int // written holds the different solutions, end to end
		for i := range exam {
			if err := in.Progress(i, len(exam)); err != nil {
				return nil, 0, err
			}
			p, q := t.problem(i), question{samples: make([]int, key.samples), right: make([]bool, key.samples)}
			written = written[:0]
			for k := range key.samples {
				values = t.sample(values[:0], p, i, k)
				at := 0
				for at < len(q.solutions) && !slices.Equal(written[at*t.steps:][:t.steps], values) {
					at++
				}
				if at == len(q.solutions) {
					written, q.solutions = append(written, values...), append(q.solutions, p.See(values))
				}
				q.samples[k], q.right[k] = at, values[t.steps-1] == p.Answer()
			}
			exam[i] = q
		}
		return exam, int64(key.problems * key.samples * (20 + 2*key.steps)), nil
	})
}

func bestOfCurve(in *experiment.Input, network *prm.Network, key examKey, n int) ([]GapPoint, error) {
	exam, err := loadExam(in, key)
	if err != nil {
		return nil, err
	}
	tally, samples := newGapTally(including(doublings(key.samples), n)), &pool{}
	var scores []verify.Score
	for i, q := range exam {
		if err := in.Progress(i, len(exam)); err != nil {
			return nil, err
		}
		scores, samples.prm = scores[:0], samples.prm[:0]
		for _, steps := range q.solutions {
			scores = append(scores, verify.ScoreOf(network.ScoreSolution(steps)))
		}
		for _, at := range q.samples {
			samples.prm = append(samples.prm, scores[at])
		}
		tally.add(samples, samples.prm, q.right)
	}
	return tally.points(), nil
}
