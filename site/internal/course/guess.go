package course

import (
	"math"
	"slices"
	"strconv"

	"groundlab/engine/lab"
	"groundlab/engine/lesson"
)

// guess is where a student thinks that one of a step's gauges will go.
type guess struct {
	lesson.Gauge
	// was is its value before the move, and the next three are its axis.
	was, low, high, step float64
	// params keep the guess at each of the step's values along the way, and last at its end.
	params []string
	// placed has what they hold, and NaN where the student has put nothing.
	placed []float64
}

// guessParams names where the guesses at a gauge of the open step are kept.
func (t *tour) guessParams(step lesson.Step, gauge lesson.Gauge) (params []string) {
	end := t.param() + ".g" + t.name(t.stop) + "." + gauge.Path
	for _, value := range step.Along {
		params = append(params, end+"."+value)
	}
	return append(params, end)
}

// guesses reads the student's guesses at the open step. There are none without its first result.
func (t *tour) guesses(step lesson.Step, before *lab.Result) (all []guess) {
	if before == nil {
		return nil
	}
	for _, gauge := range step.Gauges {
		q := guess{Gauge: gauge, was: gauge.Read(before), params: t.guessParams(step, gauge)}
		q.low, q.high, q.step = gauge.Axis(before)
		for _, param := range q.params {
			x, err := strconv.ParseFloat(t.Link.Get(param), 64)
			if err != nil {
				x = math.NaN()
			}
			q.placed = append(q.placed, max(q.low, min(x, q.high))) // NaN stays NaN
		}
		all = append(all, q)
	}
	return all
}

func (q guess) made() bool {
	return slices.ContainsFunc(q.placed, func(x float64) bool { return !math.IsNaN(x) })
}

// line is the guess as it is drawn, from the value before the move. It runs straight
// from one placed point to the next, and level after the last.
func (q guess) line() []float64 {
	line, last := append([]float64{q.was}, q.placed...), 0
	for i := 1; i < len(line); i++ {
		if math.IsNaN(line[i]) {
			line[i] = line[last]
			continue
		}
		for j := last + 1; j < i; j++ {
			line[j] += (line[i] - line[last]) * float64(j-last) / float64(i-last)
		}
		last = i
	}
	return line
}

// end is the guess at the value after the move.
func (q guess) end() float64 { return q.line()[len(q.placed)] }

// implied gives the choice that the guesses amount to, or −1.
func implied(step lesson.Step, before *lab.Result, guesses []guess) int {
	ends := map[string]float64{}
	for _, q := range guesses {
		if q.made() {
			ends[q.Path] = q.end()
		}
	}
	return step.Implies(before, ends)
}
