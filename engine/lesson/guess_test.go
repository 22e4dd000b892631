package lesson

import (
	"testing"

	"groundlab/engine/lab"
)

// checkGuesses holds that the truth can be drawn, and that drawing it never makes a wrong prediction.
func checkGuesses(t *testing.T, s Step, before, after *lab.Result) {
	truth := map[string]float64{}
	for _, g := range s.Gauges {
		truth[g.Path] = g.Read(after)
		low, high, _ := g.Axis(before)
		for _, x := range []float64{g.Read(before), g.Read(after)} {
			if !(low <= x && x <= high) {
				t.Errorf("%s is %v, off its axis from %v to %v", g.Path, x, low, high)
			}
		}
	}
	implied := s.Implies(before, truth)
	if t.Log("the true figures imply choice", implied+1); implied >= 0 && implied != s.stated {
		t.Errorf("the true figures imply choice %d", implied+1)
	}
}

func TestAGuessChoosesOnlyWhatItSettles(t *testing.T) {
	l, _ := Find("detectors")
	s := l.Steps[2] // it watches auroc and answer_precision, and its choices are about auroc alone
	before := run(t, s.Experiment, s.Knobs)
	auroc, _ := before.Metric("auroc")
	for _, c := range []struct {
		guessed map[string]float64
		want    int
	}{
		{nil, -1},
		{map[string]float64{"answer_precision": 0.1}, -1},
		{map[string]float64{"auroc": auroc}, 1},
		{map[string]float64{"auroc": 0.5, "answer_precision": 0.1}, 2},
	} {
		if got := s.Implies(before, c.guessed); got != c.want {
			t.Errorf("%v implies choice %d, want %d", c.guessed, got, c.want)
		}
	}
}
