package verifier

import (
	"math"
	"slices"

	"groundlab/engine/fmath"
	"groundlab/engine/lab/internal/experiment"
	"groundlab/engine/solver"
	"groundlab/engine/stats"
	"groundlab/engine/verify"
)

// StepLabels is the result of step-labels: how far step labels made by rollouts
// can be trusted, who finds the first error, and what length does to a score.
type StepLabels struct {
	SoftError         float64 `metric:"soft_error"`
	HardAccuracy      float64 `metric:"hard_accuracy"`
	ExactHardAccuracy float64 `metric:"exact_hard_accuracy"`
	FalseAlarms       float64 `metric:"false_alarms"`
	Misses            float64 `metric:"misses"`
	F1                float64 `metric:"f1"`
	Crossover         float64 `metric:"crossover"`

	FirstError  []FinderRow `table:"first_error"`
	ByRollouts  []LabelRow  `table:"by_rollouts"`
	ByCompleter []LabelRow  `table:"by_completer"`
	ByLength    []LengthRow `table:"by_length"`
	// Example is the labels of the first solution that has an error.
	Example []LabelledStep `table:"example"`
}

// LabelRow measures the labels that one completer makes with so many rollouts.
type LabelRow struct {
	Completer float64 `json:"completer"`
	Rollouts  int     `json:"rollouts"`
	// SoftError is the mean distance of the soft label from the exact value.
	SoftError     float64 `json:"soft_error"`
	SoftErrorLow  float64 `json:"soft_error_low"`
	SoftErrorHigh float64 `json:"soft_error_high"`
	// Estimate is the share of hard labels that agree with "on track", and Exact
	// is what it comes to on average.
	Estimate
	Exact float64 `json:"exact"`
	// FalseAlarms is the share of steps on track that are labelled bad, and
	// Misses the share of those off track that are labelled good.
	FalseAlarms float64 `json:"false_alarms"`
	Misses      float64 `json:"misses"`
}

// LabelledStep is one step with each kind of label.
type LabelledStep struct {
	Step      int         `json:"step"`
	Input     int         `json:"input"`
	Operation solver.Step `json:"operation"`
	Value     int         `json:"value"`
	OnTrack   bool        `json:"on_track"`
	Worth     float64     `json:"exact_value"`
	Soft      float64     `json:"soft"`
	Hard      bool        `json:"hard"`
}

func stepLabelsExperiment() experiment.Experiment {
	e := experiment.Experiment{ID: "step-labels", Lab: labID, Knobs: toyKnobs(
		problemsKnob(200), sizeKnob("completer", 1e10).In(experiment.Labels), countKnob("rollouts", 8, 256, maxSamples).In(experiment.Labels),
		temperatureKnob("completer_temperature").In(experiment.Labels), experiment.Rate("threshold", 0.5).In(experiment.Checker), resolvesKnob(),
	)}
	e.Cost = func(k experiment.Knobs) float64 {
		// The exact values, and the curve up to 64 rollouts, cost as much as 125 more.
		return work(k, "problems") * (1.5e-4 + 2e-7*(work(k, "rollouts")+125)*work(k, "steps", "steps"))
	}
	return experiment.Define(e, nil, stepLabels)
}

func stepLabels(in *experiment.Input) (*StepLabels, error) {
	t, problems, rollouts, size := newToy(in.Knobs), in.Int("problems"), in.Int("rollouts"), in.Float("completer")
	var labellers []*labeller
	var chosen *labeller
	for _, s := range including([]float64{1e8, 1e9, 1e10, 1e11, 1e12}, size) {
		counts := []int{rollouts}
		if s == size {
			counts = including(doublings(64), rollouts)
		}
		l := &labeller{t, sibling(s, in.Float("completer_temperature")), s, counts, make([]labelTally, len(counts))}
		labellers = append(labellers, l)
		if s == size {
			chosen = l
		}
	}
	finders, byLength, result := newFinders(in.Knobs, t), &lengthTally{}, &StepLabels{}
	for i := range problems {
		if err := in.Progress(i, problems); err != nil {
			return nil, err
		}
		p := t.problem(i)
		values := t.sample(nil, p, i, 0)
		for _, l := range labellers {
			steps := l.label(p, i, values, rollouts)
			if l == chosen {
				finders.add(p, i, values, steps)
				if result.Example == nil || result.Example[len(values)-1].OnTrack && !steps[len(values)-1].OnTrack {
					result.Example = steps
				}
			}
		}
		byLength.add(t, i)
	}

	for _, l := range labellers {
		result.ByCompleter = append(result.ByCompleter, l.row(slices.Index(l.counts, rollouts)))
	}
	for k := range chosen.counts {
		result.ByRollouts = append(result.ByRollouts, chosen.row(k))
	}
	row := result.ByRollouts[slices.Index(chosen.counts, rollouts)]
	result.SoftError, result.HardAccuracy, result.ExactHardAccuracy = row.SoftError, row.Accuracy, row.Exact
	result.FalseAlarms, result.Misses = row.FalseAlarms, row.Misses
	result.FirstError, result.ByLength, result.Crossover = finders.rows(), byLength.rows(), byLength.crossover(t.aggregate)
	result.F1 = result.FirstError[0].F1
	return result, nil
}

// including puts x into a sorted list, unless it is there.
func including[T int | float64](list []T, x T) []T {
	if at, found := slices.BinarySearch(list, x); !found {
		return slices.Insert(list, at, x)
	}
	return list
}

// labeller measures one completer's labels at several counts of rollouts.
type labeller struct {
	toy
	completer *solver.Model
	size      float64
	counts    []int // ascending
	tallies   []labelTally
}

type labelTally struct {
	softError, agreed, expected rate
	bad                         stats.Confusion // a step off track is the positive
}

// label tallies a solution's labels, and returns those made with so many rollouts.
func (l *labeller) label(p solver.Problem, problem int, values []int, rollouts int) []LabelledStep {
	exact, steps := l.completer.Values(p), make([]LabelledStep, len(values))
	sums := make([]struct{ softError, agreed, expected float64 }, len(l.counts))
	for i := range values {
		prefix, r := values[:i+1], l.stream("rollout", problem, i)
		step := LabelledStep{
			Step: i + 1, Input: p.Input(values, i), Operation: p.Steps[i], Value: values[i],
			OnTrack: p.OnTrack(values, i), Worth: exact.After(prefix),
		}
		hits, done := 0.0, 0
		for k, n := range l.counts { // a larger count adds to the rollouts of the smaller
			more, _ := verify.Toy{Model: l.completer, Random: &r}.Rollouts(p, prefix, n-done)
			hits, done = hits+math.Round(more*float64(n-done)), n
			soft, hard := hits/float64(n), hits > 0
			agree := fmath.Pow(1-step.Worth, float64(n)) // the chance that no rollout is right
			if step.OnTrack {
				agree = 1 - agree
			}
			sums[k].softError += math.Abs(soft - step.Worth)
			sums[k].agreed += oneIf(hard == step.OnTrack)
			sums[k].expected += agree
			l.tallies[k].bad.Add(!hard, !step.OnTrack)
			if n == rollouts {
				step.Soft, step.Hard = soft, hard
			}
		}
		steps[i] = step
	}
	for k, sum := range sums {
		n, tally := float64(len(values)), &l.tallies[k]
		tally.softError.add(sum.softError / n)
		tally.agreed.add(sum.agreed / n)
		tally.expected.add(sum.expected / n)
	}
	return steps
}

func (l *labeller) row(k int) LabelRow {
	t := l.tallies[k]
	soft := estimateOf(stats.MeanInterval(t.softError))
	return LabelRow{l.size, l.counts[k], soft.Accuracy, soft.Low, soft.High, t.agreed.estimate(), t.expected.mean(), t.bad.FPR(), stats.Rate(t.bad.FN, t.bad.FN+t.bad.TP)}
}
