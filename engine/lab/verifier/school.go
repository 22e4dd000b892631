package verifier

import (
	"groundlab/engine/lab/internal/experiment"
	"groundlab/engine/prm"
	"groundlab/engine/solver"
)

const maxSolutions = 200_000

// schoolKnobs returns an experiment's own knobs, then those that say how its verifier is trained.
func schoolKnobs(own ...experiment.Knob) []experiment.Knob {
	return append(own, experiment.Training.Of(
		experiment.Choice("labels", string(prm.Steps), string(prm.Outcome), string(prm.Rollouts), string(prm.Steps)),
		experiment.With(experiment.Int("solutions", 5000, 1, maxSolutions), experiment.Explore(100, 50_000, 1), experiment.LogScale),
		countKnob("rollouts", 4, 32, maxSamples),
		experiment.Bool("past_error", false),
		experiment.With(experiment.Int("epochs", 10, 1, 1000), experiment.Explore(1, 30, 1)),
		experiment.Int("trained", 100, 0, 100),
		experiment.Seed("seed", 0).In(experiment.Questions),
		experiment.With(experiment.Int("steps", 5, 1, solver.MaxSteps), experiment.Explore(1, 20, 1)).In(experiment.Questions),
		sizeKnob("generator", 1e10).In(experiment.Writer),
		temperatureKnob("temperature").In(experiment.Writer),
	)...)
}

// source is the solver, and the problems that it is set. It is a key of the cache.
type source struct {
	seed              int64
	steps             int
	size, temperature float64
}

func sourceOf(k experiment.Knobs) source {
	return source{int64(k.Int("seed")), k.Int("steps"), k.Float("generator"), k.Float("temperature")}
}

// toy has a generator alone. Its problems are the test: those of best-of-n, which nothing trains on.
func (s source) toy() toy {
	return toy{seed: s.seed, steps: s.steps, generator: sibling(s.size, s.temperature)}
}

// practice returns a problem to train on. Each use has problems of its own.
func (t toy) practice(use string, index int) solver.Problem {
	r := t.stream(use, index, 0)
	return solver.NewProblem(&r, t.steps)
}

// syllabus says which labelled solutions a verifier learns from. It is a key of the cache.
type syllabus struct {
	source
	labels              prm.Labels
	solutions, rollouts int
	pastError           bool
}

func syllabusOf(k experiment.Knobs) syllabus {
	return syllabus{sourceOf(k), prm.Labels(k.Text("labels")), k.Int("solutions"), k.Int("rollouts"), k.Bool("past_error")}
}

func (s syllabus) labeller(t toy) prm.Labeller {
	return prm.Labeller{Labels: s.labels, Completer: t.generator, Rollouts: s.rollouts, PastError: s.pastError}
}

// homework returns one of the solver's solutions that the verifier learns from.
func (t toy) homework(index int) (solver.Problem, []int) {
	p, r := t.practice("verifier's problem", index), t.stream("verifier's solution", index, 0)
	return p, t.generator.Complete(p, make([]int, 0, t.steps), &r)
}

// school is labelled solutions, and a verifier's training on them. It is cached, so
// that a run goes on from where an earlier one stopped.
type school struct {
	examples []prm.Example
	cost     prm.Cost
	training *prm.Training
	// mislabelled counts the labels that differ from whether their own step, or whole solution, is right.
	mislabelled int
}

func loadSchool(in *experiment.Input, s syllabus) (*school, error) {
	return experiment.Cached(in, s, nil, func() (*school, int64, error) {
		t, made := s.toy(), &school{examples: make([]prm.Example, s.solutions)}
		for i := range made.examples {
			if i%64 == 0 {
				if err := in.Progress(i, s.solutions); err != nil {
					return nil, 0, err
				}
			}
			p, values := t.homework(i)
			r := t.stream("rollout", i, 0)
			made.examples[i] = s.labeller(t).Label(p, values, &r, &made.cost)
			made.mislabelled += mislabelled(made.examples[i], p, values)
		}
		made.training = prm.NewTraining(made.examples, s.seed)
		return made, int64(8*prm.Weights + s.solutions*(64+5*s.steps)), nil
	})
}

func mislabelled(e prm.Example, p solver.Problem, values []int) (n int) {
	for i, good := range e.Good {
		right := p.LocallyRight(values, i)
		if e.Whole {
			right = p.FirstError(values) < 0
		}
		if good != right {
			n++
		}
	}
	return n
}

// verifier returns the network after it has read so many solutions, counting each
// pass anew. The next call may change it.
func (s *school) verifier(in *experiment.Input, read int) (*prm.Network, error) {
	return s.training.At(read, func(step int) error { return in.Progress(step, read) })
}

// schoolSeconds estimates the time to label so many solutions, and to learn from them.
func schoolSeconds(k experiment.Knobs, solutions int) float64 {
	perStep := 1e-6 + 2.5e-7*work(k, "epochs")
	if prm.Labels(k.Text("labels")) == prm.Rollouts {
		perStep += 1e-7 * work(k, "rollouts", "steps")
	}
	return float64(solutions) * work(k, "steps") * perStep
}

// LabelCost is what a verifier's labels took to make.
type LabelCost struct {
	Labels  int `metric:"labels_used"`
	Judged  int `metric:"steps_judged"`
	Written int `metric:"rollout_steps"`
}
