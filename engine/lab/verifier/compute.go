package verifier

import (
	"cmp"
	"slices"

	"groundlab/engine/lab/internal/experiment"
	"groundlab/engine/solver"
	"groundlab/engine/stats"
	"groundlab/engine/verify"
)

// Compute is the result of compute: a bigger model, or more samples and a checker?
type Compute struct {
	// Accuracy and Cost are those of the plan that the knobs describe.
	Accuracy float64 `metric:"accuracy"`
	Cost     float64 `metric:"cost"`
	// Bigger is the accuracy of one sample from a model of BiggerSize, which costs the same.
	Bigger     float64 `metric:"bigger"`
	BiggerSize float64 `metric:"bigger_size"`
	// Frontier is the best accuracy of the plans that cost no more.
	Frontier float64 `metric:"frontier"`
	// Verdict sets the plan against the bigger model.
	Verdict

	// Plans are in order of cost.
	Plans []Plan `table:"plans"`
}

// Plan is a way to spend compute on a problem.
type Plan struct {
	Generator float64 `json:"generator"`
	N         int     `json:"n"`
	Rule      Rule    `json:"rule"`
	// Cost is parameters × steps, summed over the steps written and checked.
	Cost float64 `json:"cost"`
	Estimate
	// Frontier says that no plan does as well for less.
	Frontier bool `json:"frontier"`
}

// The plans beside the user's own have these generators, and up to so many samples.
const comparedSamples = 32

func comparedSizes() []float64 { return []float64{1e9, 1e10, 1e11} }

func computeExperiment() experiment.Experiment {
	knobs := toyKnobs(
		problemsKnob(200), countKnob("n", 4, 64, maxSamples).In(experiment.Writer),
		experiment.Choice("rule", string(PRMWeighted), string(Majority), string(PRM), string(PRMWeighted)).In(experiment.Checker),
	)
	for i, k := range knobs { // a checker ten times the generator's size would be nearly all of the cost
		switch k.Name {
		case "checker":
			knobs[i].Default = 1e10
		case "shared_blind_spots":
			knobs[i].Default = 0.0
		}
	}
	cost := func(k experiment.Knobs) float64 {
		steps := work(k, "steps")
		return work(k, "problems") * steps * (6e-5*steps + 2e-6*float64(max(k.Int("n"), comparedSamples))*(1+steps/10))
	}
	return experiment.Define(experiment.Experiment{ID: "compute", Lab: labID, Knobs: knobs, Cost: cost}, nil, compute)
}

// sampler is the plans that sample one generator several times.
type sampler struct {
	toy
	size   float64
	curves *curves
}

// oneTries is the plans of one sample from a model, whose chances are known exactly.
type oneTries struct {
	in      *experiment.Input
	toy     toy
	chances map[float64]rate // by the model's size
}

// A run goes through the problems for the samplers, the single tries, and the frontier's rivals.
const stages = 3

func compute(in *experiment.Input) (*Compute, error) {
	t, problems, n, rule := newToy(in.Knobs), in.Int("problems"), in.Int("n"), Rule(in.Text("rule"))
	size, temperature, most := in.Float("generator"), in.Float("temperature"), max(n, comparedSamples)
	cost := func(generator float64, samples int, rule Rule) float64 {
		if rule == PRM || rule == PRMWeighted {
			generator += in.Float("checker")
		}
		return generator * float64(samples*t.steps)
	}
	result := &Compute{Cost: cost(size, n, rule)}
	result.BiggerSize = result.Cost / float64(t.steps)

	checked := rule
	if rule == Majority {
		checked = PRMWeighted
	}
	var samplers []sampler
	for _, s := range including(comparedSizes(), size) {
		own := t
		own.generator = sibling(s, temperature)
		samplers = append(samplers, sampler{own, s, curvesAt(including(doublings(most), n), Majority, checked)})
	}
	for i := range problems {
		if err := in.Progress(i, stages*problems); err != nil {
			return nil, err
		}
		p := t.problem(i)
		for _, s := range samplers {
			s.try(p, i, most)
		}
	}

	var planned rate
	for _, s := range samplers {
		for k, at := range s.curves.points() {
			if s.size == size && at.N == n && at.Rule == rule {
				planned = s.curves.rates[k]
			}
			if at.N > 1 { // there is no picking from one sample
				result.Plans = append(result.Plans, Plan{Generator: s.size, N: at.N, Rule: at.Rule, Cost: cost(s.size, at.N, at.Rule), Estimate: at.Estimate})
			}
		}
	}
	one := oneTries{in, t, map[float64]rate{}}
	sizes := including([]float64{1e9, 3e9, 1e10, 3e10, 1e11, 3e11, 1e12, 3e12}, result.BiggerSize)
	if n == 1 {
		sizes = including(sizes, size)
	}
	if err := one.add(result, sizes, 1); err != nil {
		return nil, err
	}
	bigger := one.chances[result.BiggerSize]
	result.Verdict = verdictFrom(stats.CompareWithChances(bigger, planned, most/n))
	if n == 1 { // whatever the rule, that is one try, whose chance is known
		planned = one.chances[size]
		result.Verdict = verdictOf(bigger, planned)
		result.Plans = append(result.Plans, Plan{Generator: size, N: 1, Rule: rule, Cost: result.Cost, Estimate: planned.estimate()})
	}
	markFrontier(result.Plans, result.Cost)
	if err := one.add(result, rivalSizes(result.Plans, t.steps), 2); err != nil {
		return nil, err
	}
	result.Accuracy, result.Bigger, result.Frontier = planned.mean(), bigger.mean(), markFrontier(result.Plans, result.Cost)
	return result, nil
}

// add gives the result a plan of one try for each size that has none yet.
func (o oneTries) add(result *Compute, sizes []float64, stage int) error {
	for k, size := range sizes {
		if o.chances[size] != nil {
			continue
		}
		model, problems := sibling(size, o.in.Float("temperature")), o.in.Int("problems")
		var chances rate
		for i := range problems {
			if err := o.in.Progress(stage*problems+(k*problems+i)/len(sizes), stages*problems); err != nil {
				return err
			}
			chances.add(model.Values(o.toy.problem(i)).After(nil))
		}
		o.chances[size] = chances
		result.Plans = append(result.Plans, Plan{Generator: size, N: 1, Rule: Single, Cost: size * float64(o.toy.steps), Estimate: chances.estimate()})
	}
	return nil
}

// rivalSizes gives, for each sampled plan on the frontier, the model whose one try costs
// the same. It leaves out those that must lose, as the plan beats a larger one still.
func rivalSizes(plans []Plan, steps int) (sizes []float64) {
	for _, plan := range plans {
		beaten := func(one Plan) bool {
			return one.Rule == Single && one.Cost >= plan.Cost && one.Accuracy < plan.Accuracy
		}
		if plan.Frontier && plan.Rule != Single && !slices.ContainsFunc(plans, beaten) {
			sizes = append(sizes, plan.Cost/float64(steps))
		}
	}
	return sizes
}

// try samples a problem, and notes how each rule does with each count of samples.
func (s sampler) try(p solver.Problem, problem, n int) {
	var samples pool
	var values []int
	var scores []float64
	right := make([]bool, n)
	for k := range n {
		values = s.sample(values[:0], p, problem, k)
		scores = stepScores(scores[:0], s.checker, p, values)
		answer := values[len(values)-1]
		samples.add(answer, verify.ScoreOf(1), s.aggregate.Of(scores), verify.Score{})
		right[k] = answer == p.Answer()
	}
	s.curves.add(&samples, right)
}

// markFrontier sorts plans by cost and marks those that beat every cheaper one. It
// returns the best accuracy within a budget.
func markFrontier(plans []Plan, budget float64) (within float64) {
	slices.SortStableFunc(plans, func(a, b Plan) int {
		return cmp.Or(cmp.Compare(a.Cost, b.Cost), cmp.Compare(b.Accuracy, a.Accuracy), cmp.Compare(a.N, b.N))
	})
	best := -1.0
	for i, plan := range plans {
		plans[i].Frontier = plan.Accuracy > best
		best = max(best, plan.Accuracy)
		if plan.Cost <= budget {
			within = best
		}
	}
	return within
}
