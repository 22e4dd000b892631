package lesson

import (
	"errors"
	"maps"
	"math"
	"strconv"
	"strings"

	"groundlab/engine/lab"
)

// Gauge is a figure that the student guesses at, and then watches as the knob moves.
type Gauge struct {
	Label  Text
	Format string
	// Path names the figure in a result.
	Path string

	low, high float64 // of its axis, if the lesson gives them
}

// Read gives the gauge's value in a result, or NaN.
func (g Gauge) Read(r *lab.Result) float64 {
	x, _ := lookUp(r, g.Path)
	return x
}

// IsRate reports a gauge that is shown in per cent or in percentage points.
func (g Gauge) IsRate() bool { return strings.HasPrefix(g.Format, "pct") || g.Format == "points" }

// Axis gives the range of a guess, and its smallest step. It sees only the result
// before the move, so that it cannot give the answer away.
func (g Gauge) Axis(before *lab.Result) (low, high, step float64) {
	low, high = g.low, g.high
	if low == high && g.Format != "" {
		low, high = 0, 1
	} else if low == high {
		twice := max(10, 2*g.Read(before))
		unit := math.Pow10(int(math.Log10(twice)))
		low, high = 0, math.Ceil(twice/unit)*unit
	}
	step = math.Pow10(int(math.Floor(math.Log10((high - low) / 50))))
	if g.Format == "" {
		step = max(step, 1)
	}
	return low, high, step
}

func (g *Gauge) setAxis(ends string) error {
	low, high, _ := strings.Cut(ends, " ")
	var errLow, errHigh error
	g.low, errLow = strconv.ParseFloat(low, 64)
	g.high, errHigh = strconv.ParseFloat(high, 64)
	if errLow != nil || errHigh != nil || !(g.low < g.high) {
		return errors.New("write the axis' low end, then its high end")
	}
	return nil
}

// Sketched reports a step whose guess is drawn as a curve, in the place of a picture that would give it away.
func (s Step) Sketched() bool { return s.Figures[0] == "none" }

// At returns the knobs with the step's own at some value.
func (s Step) At(value string) map[string]string { return s.with(map[string]string{s.Knob: value}) }

// Implies gives the choice that holds if the gauges end at the guessed values, which
// are by path, and the others stay where they were. It gives −1 if the guesses do
// not settle that.
func (s Step) Implies(before *lab.Result, guessed map[string]float64) int {
	unguessed := map[string]float64{}
	if to, err := strconv.ParseFloat(s.To, 64); err == nil {
		unguessed[s.Knob] = to
	}
	for _, g := range s.Gauges {
		if _, given := guessed[g.Path]; !given {
			unguessed[g.Path] = g.Read(before)
		}
	}
	all := maps.Clone(unguessed)
	maps.Copy(all, guessed)
	implied, usesGuess := -1, false
	for i, choice := range s.Choices {
		_, withoutGuess := scope{before: before, names: s.names, supposed: unguessed}.holds(choice.rule)
		holds, err := scope{before: before, names: s.names, supposed: all}.holds(choice.rule)
		usesGuess = usesGuess || err == nil && withoutGuess != nil
		if holds && implied >= 0 {
			return -1
		} else if holds {
			implied = i
		}
	}
	if !usesGuess {
		return -1
	}
	return implied
}
