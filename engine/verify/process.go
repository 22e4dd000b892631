// Package verify judges a model's solutions and picks among them: process and
// outcome rewards, step labels from rollouts, best-of-N, votes and tree search.
//
// The methods see a model only through [StepScorer] and [Generator], whose
// problems and steps may be of any type. A real model would use strings; [Toy]
// fits the models of package solver. Only the rollouts, which make training
// labels, and the measures of accuracy are told the right answer.
package verify

import (
	"context"
	"math"

	"groundlab/engine/stats"
)

// StepScorer is a process reward model (PRM) for problems P with steps S.
type StepScorer[P, S any] interface {
	// ScoreStep rates the last of steps, from 0 to 1, given those before it. It
	// must not keep the slice.
	ScoreStep(ctx context.Context, problem P, steps []S) (float64, error)
}

// ScoreSteps rates each step of a solution, and appends the scores to scores.
func ScoreSteps[P, S any](ctx context.Context, scores []float64, prm StepScorer[P, S], problem P, steps []S) ([]float64, error) {
	for i := range steps {
		score, err := prm.ScoreStep(ctx, problem, steps[:i+1])
		if err != nil {
			return nil, err
		}
		scores = append(scores, score)
	}
	return scores, nil
}

// Aggregation is a way to make one score of a solution's step scores.
type Aggregation string

// The aggregations.
const (
	// Product is the chance that every step is right, if the judgements are
	// independent. It falls with length even when each step is sound.
	Product Aggregation = "product"
	// Min is the score of the most doubtful step.
	Min Aggregation = "min"
	// Last suits a PRM that was trained to predict the outcome from a prefix.
	Last Aggregation = "last"
)

// Of aggregates step scores. A solution with no steps scores 0.
func (a Aggregation) Of(scores []float64) Score {
	if len(scores) == 0 {
		return Score{}
	}
	total := ScoreOf(1)
	for _, score := range scores {
		total = a.extend(total, score)
	}
	return total
}

// extend returns the score of a solution that is one step longer.
func (a Aggregation) extend(before Score, step float64) Score {
	switch s := ScoreOf(step); {
	case a == Product:
		return before.Times(s)
	case a == Min && before.Less(s):
		return before
	default:
		return s
	}
}

// FirstBelow returns the first step whose score is below threshold, or −1: where
// a verifier says that the solution first goes wrong.
func FirstBelow(scores []float64, threshold float64) int {
	for i, score := range scores {
		if score < threshold {
			return i
		}
	}
	return -1
}

// ErrorFinding counts how a verifier does at finding the first error, as
// ProcessBench does (Zheng et al., 2024).
type ErrorFinding struct {
	Flawed, Found  int // solutions with an error, and those where it named the first
	Sound, Cleared int // solutions with none, and those where it named none
}

// Add counts a solution. Each argument is a step, or −1 for no error.
func (e *ErrorFinding) Add(named, first int) {
	seen, right := &e.Flawed, &e.Found
	if first < 0 {
		seen, right = &e.Sound, &e.Cleared
	}
	*seen++
	if named == first {
		*right++
	}
}

// F1 is the harmonic mean of the accuracies on flawed and on sound solutions, so
// neither blaming all nor clearing all scores above 0. It is NaN unless there
// are solutions of both kinds.
func (e ErrorFinding) F1() stats.Interval {
	found, cleared := stats.Wilson(e.Found, e.Flawed), stats.Wilson(e.Cleared, e.Sound)
	f1 := harmonic(found.Value, cleared.Value)
	if found.Value == 0 && cleared.Value == 0 { // neither alone could then move F1
		return stats.Interval{High: harmonic(found.High, cleared.High)}
	}
	// The accuracies are independent, so what each one's interval does to F1 adds
	// in squares.
	reach := func(foundEnd, clearedEnd float64) float64 {
		a, b := harmonic(foundEnd, cleared.Value)-f1, harmonic(found.Value, clearedEnd)-f1
		return math.Sqrt(float64(a*a) + float64(b*b))
	}
	return stats.Interval{Value: f1, Low: max(0, f1-reach(found.Low, cleared.Low)), High: min(1, f1+reach(found.High, cleared.High))}
}

func harmonic(a, b float64) float64 {
	if a+b == 0 {
		return 0
	}
	return 2 * a * b / (a + b)
}
