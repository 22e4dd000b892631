package verifier

import (
	"math"

	"groundlab/engine/fmath"
	"groundlab/engine/lab/internal/experiment"
	"groundlab/engine/solver"
	"groundlab/engine/verify"
)

// BestOfN is the result of best-of-n: what more samples buy under each rule.
type BestOfN struct {
	Pass        float64 `metric:"pass"`
	Majority    float64 `metric:"majority"`
	ORM         float64 `metric:"orm"`
	ORMWeighted float64 `metric:"orm_weighted"`
	PRM         float64 `metric:"prm"`
	PRMWeighted float64 `metric:"prm_weighted"`
	Single      float64 `metric:"single"`
	ExactSingle float64 `metric:"exact_single"`
	ExactPass   float64 `metric:"exact_pass"`
	// Verdict sets the best PRM score against the majority.
	Verdict

	Curve  []CostedPoint `table:"curve"`
	Limits []RuleLimit   `table:"limits"`

	// Outcomes says how each rule did on each problem, and with [Single] one sample.
	Outcomes map[Rule][]float64
}

// CostedPoint is a point of a toy's curve.
type CostedPoint struct {
	CurvePoint
	// Exact is the expected accuracy on these problems. It is NaN but for
	// [Pass], and for one sample.
	Exact float64 `json:"exact"`
	// Cost counts the steps written, checked and re-solved for one problem.
	Cost int `json:"cost"`
}

// RuleLimit is a rule's accuracy on these problems with endless samples. It is
// NaN where it is not known to within half a point.
type RuleLimit struct {
	Rule  Rule    `json:"rule"`
	Limit float64 `json:"limit"`
	// Error is the most by which Limit may be off, for the solutions too
	// unlikely to follow.
	Error float64 `json:"error"`
}

func bestOfNExperiment() experiment.Experiment {
	e := experiment.Experiment{ID: "best-of-n", Lab: labID, Knobs: toyKnobs(
		problemsKnob(200), countKnob("n", 64, maxSamples, maxSamples).In(experiment.Writer), resolvesKnob(),
	)}
	e.Cost = func(k experiment.Knobs) float64 {
		steps := work(k, "steps")
		limits, sampling := 2.5e-6*steps*steps*steps, 1e-7*work(k, "n", "steps")*float64(k.Int("resolves")+2)*(1+steps/15)
		return work(k, "problems") * (limits + sampling)
	}
	return experiment.Define(e, nil, bestOfN)
}

func bestOfN(in *experiment.Input) (*BestOfN, error) {
	t, problems, n, resolves := newToy(in.Knobs), in.Int("problems"), in.Int("n"), in.Int("resolves")
	c := newCurves(n, Pass, Majority, ORM, ORMWeighted, PRM, PRMWeighted)
	exactPass, limits := make([]rate, len(c.counts)), make([]limitSum, len(c.rules))
	var (
		samples pool
		values  []int
		scores  []float64
		right   = make([]bool, n)
	)
	for i := range problems {
		if err := in.Progress(i, problems); err != nil {
			return nil, err
		}
		p := t.problem(i)
		truth := p.Answer()
		samples.empty()
		for s := range n {
			values = t.sample(values[:0], p, i, s)
			scores = stepScores(scores[:0], t.checker, p, values)
			answer := values[len(values)-1]
			samples.add(answer, verify.ScoreOf(1), t.aggregate.Of(scores), verify.ScoreOf(t.outcomeScore(p, i, s, answer, resolves)))
			right[s] = answer == truth
		}
		c.add(&samples, right)

		chance := t.generator.Values(p).After(nil)
		for k, count := range c.counts {
			exactPass[k].add(1 - fmath.Pow(1-chance, float64(count)))
		}
		for k, rule := range c.rules {
			if !limits[k].hopeless() {
				limits[k].add(t.limit(rule, p, chance, resolves))
			}
		}
	}

	result := &BestOfN{
		Pass: c.final(Pass), Majority: c.final(Majority), ORM: c.final(ORM), ORMWeighted: c.final(ORMWeighted),
		PRM: c.final(PRM), PRMWeighted: c.final(PRMWeighted),
		Single: c.single(), ExactSingle: exactPass[0].mean(), ExactPass: exactPass[len(exactPass)-1].mean(),
		Verdict: verdictOf(c.outcomes(Majority), c.outcomes(PRM)), Outcomes: map[Rule][]float64{Single: c.rates[0]},
	}
	for i, point := range c.points() {
		exact := math.NaN()
		if point.Rule == Pass || point.N == 1 {
			exact = exactPass[i%len(c.counts)].mean()
		}
		result.Curve = append(result.Curve, CostedPoint{point, exact, point.N * t.steps * passes(point.Rule, resolves)})
	}
	for k, rule := range c.rules {
		result.Limits = append(result.Limits, limits[k].of(rule, problems))
		result.Outcomes[rule] = c.outcomes(rule)
	}
	return result, nil
}

// passes is how often a rule goes through a sample's steps, the writing included.
func passes(rule Rule, resolves int) int {
	switch rule {
	case ORM, ORMWeighted:
		return 1 + resolves
	case PRM, PRMWeighted:
		return 2
	}
	return 1
}

// limit bounds a rule's accuracy on one problem with endless samples. chance is
// that of one sample.
func (t toy) limit(rule Rule, p solver.Problem, chance float64, resolves int) verify.Bounds {
	switch l := (verify.Limit{Problem: p, Generator: t.generator}); {
	case chance == 0:
		return verify.Bounds{}
	case rule == Pass, chance == 1, rule == Majority && chance > 0.5:
		return verify.Bounds{Low: 1, High: 1}
	case rule == Majority:
		return l.Majority()
	case rule == ORM:
		return l.BestOutcome(t.resolver, resolves)
	case rule == ORMWeighted:
		return l.WeightedOutcome(t.resolver)
	case t.aggregate != verify.Product:
		return verify.Bounds{High: 1}
	case rule == PRM:
		return l.BestProcess(t.checker)
	default:
		return l.WeightedProcess(t.checker)
	}
}

// limitSum adds up a limit's bounds over the problems.
type limitSum struct {
	low, high float64
	problems  int
}

// limitGap is the farthest apart that a reported limit's bounds may be.
const limitGap = 0.01

func (s *limitSum) add(b verify.Bounds) {
	*s = limitSum{s.low + b.Low, s.high + b.High, s.problems + 1}
}

// hopeless says that the bounds are so far apart already that it is not worth
// going on. The problems that leave them apart are the slowest.
func (s limitSum) hopeless() bool { return s.high-s.low > 2+float64(2*limitGap*float64(s.problems)) }

func (s limitSum) of(rule Rule, problems int) RuleLimit {
	n := float64(problems)
	if s.problems < problems || s.high-s.low > limitGap*n {
		return RuleLimit{rule, math.NaN(), math.NaN()}
	}
	return RuleLimit{rule, (s.low + s.high) / (2 * n), (s.high - s.low) / (2 * n)}
}
