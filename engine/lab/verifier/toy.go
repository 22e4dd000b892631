package verifier

import (
	"context"

	"groundlab/engine/lab/internal/experiment"
	"groundlab/engine/logs"
	"groundlab/engine/rng"
	"groundlab/engine/solver"
	"groundlab/engine/verify"
)

const (
	labID       = "verifier"
	maxProblems = logs.MaxProblems
	maxSamples  = logs.MaxSamples
)

func sizeKnob(name string, value float64) experiment.Knob {
	return experiment.With(experiment.Float(name, value, 1e6, 1e15, 0), experiment.Explore(1e8, 1e12, 0), experiment.LogScale)
}

func temperatureKnob(name string) experiment.Knob {
	return experiment.With(experiment.Float(name, 0.7, 0, 5, 0.05), experiment.Explore(0, 2, 0.05))
}

// countKnob declares a count that is explored by doubling.
func countKnob(name string, value, explore, most int) experiment.Knob {
	return experiment.With(experiment.Int(name, value, 1, most), experiment.Explore(1, float64(explore), 1), experiment.LogScale)
}

func problemsKnob(value int) experiment.Knob {
	return experiment.With(experiment.Int("problems", value, 1, maxProblems), experiment.Explore(50, 2000, 50)).In(experiment.Questions)
}

func resolvesKnob() experiment.Knob {
	return experiment.With(experiment.Int("resolves", 4, 1, 64), experiment.Explore(1, 16, 1)).In(experiment.Checker)
}

func aggregateKnob() experiment.Knob {
	return experiment.Choice("aggregate", string(verify.Product), string(verify.Product), string(verify.Min), string(verify.Last)).In(experiment.Checker)
}

// toyKnobs returns an experiment's own knobs, then those of the toy solver.
func toyKnobs(own ...experiment.Knob) []experiment.Knob {
	return append(own,
		experiment.Seed("seed", 0).In(experiment.Questions),
		experiment.Int("steps", 5, 1, solver.MaxSteps).In(experiment.Questions),
		sizeKnob("generator", 1e10).In(experiment.Writer),
		temperatureKnob("temperature").In(experiment.Writer),
		sizeKnob("checker", 1e11).In(experiment.Checker),
		experiment.With(experiment.Rate("shared_blind_spots", 1), experiment.Explore(0, 1, 0.05)).In(experiment.Checker),
		aggregateKnob(),
	)
}

// work is the product of whole-number knobs.
func work(k experiment.Knobs, names ...string) float64 {
	product := 1.0
	for _, name := range names {
		product *= float64(k.Int(name))
	}
	return product
}

// toy is the models that the shared knobs describe.
type toy struct {
	seed      int64
	steps     int
	aggregate verify.Aggregation
	// The checker and the resolver are one model at two temperatures.
	generator, checker, resolver *solver.Model
}

func newToy(k experiment.Knobs) toy {
	checkerAt := func(temperature float64) *solver.Model {
		return solver.New(solver.Config{Size: k.Float("checker"), Temperature: temperature, Family: "checker", Shared: k.Float("shared_blind_spots")})
	}
	return toy{
		seed: int64(k.Int("seed")), steps: k.Int("steps"), aggregate: verify.Aggregation(k.Text("aggregate")),
		generator: sibling(k.Float("generator"), k.Float("temperature")),
		checker:   checkerAt(verify.CheckTemperature), resolver: checkerAt(verify.ResolveTemperature),
	}
}

// sibling makes a model with the generator's blind spots.
func sibling(size, temperature float64) *solver.Model {
	return solver.New(solver.Config{Size: size, Temperature: temperature})
}

// stream returns the randomness of one decision about one sample, so that more
// samples or another checker leave the earlier samples as they were.
func (t toy) stream(decision string, problem, sample int) rng.Stream {
	return *rng.Keyed(decision, t.seed, int64(problem), int64(sample))
}

func (t toy) problem(index int) solver.Problem {
	r := t.stream("problem", index, 0)
	return solver.NewProblem(&r, t.steps)
}

// sample appends one of the generator's solutions to values.
func (t toy) sample(values []int, p solver.Problem, problem, sample int) []int {
	r := t.stream("sample", problem, sample)
	return t.generator.Complete(p, values, &r)
}

func (t toy) outcomeScore(p solver.Problem, problem, sample, answer, resolves int) float64 {
	r := t.stream("resolve", problem, sample)
	return verify.Toy{Model: t.resolver, Random: &r}.OutcomeScore(p, answer, resolves)
}

// stepScores appends a model's score for each step of a solution to scores.
func stepScores(scores []float64, judge *solver.Model, p solver.Problem, values []int) []float64 {
	scores, _ = verify.ScoreSteps(context.Background(), scores, verify.Toy{Model: judge}, p, values) // a toy neither waits nor fails
	return scores
}

// doublings returns 1, 2, 4, … up to and including n.
func doublings(n int) (counts []int) {
	for k := 1; k < n; k *= 2 {
		counts = append(counts, k)
	}
	return append(counts, n)
}
