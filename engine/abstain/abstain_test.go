package abstain

import (
	"slices"
	"testing"

	"groundlab/engine/rng"
	"groundlab/engine/stats"
)

func TestCutsCountFromEitherEnd(t *testing.T) {
	curve := stats.NewCurve([]float64{1, 2, 2, 3}, []bool{false, false, true, true})
	if got := Cuts(curve, true); !slices.Equal(got, []Cut{{1, 1, 0}, {2, 3, 1}, {3, 4, 2}}) {
		t.Errorf("from below: %v", got)
	}
	if got := Cuts(curve, false); !slices.Equal(got, []Cut{{3, 1, 0}, {2, 3, 1}, {1, 4, 2}}) {
		t.Errorf("from above: %v", got)
	}
}

// Scores are uniform, and an item errs with chance floor + slope × score. So the
// true risk of answering up to t is floor + slope × t ÷ 2.
func TestThresholdKeepsItsConfidence(t *testing.T) {
	const runs, risk = 500, 0.1
	for _, c := range []struct {
		n                            int
		floor, slope, leastThreshold float64
	}{{1000, 0, 0.3, 0.35}, {200, 0, 0.3, 0}, {1000, 0.101, 0, 0}, {1000, 0.08, 0.05, 0}} {
		r := rng.Keyed("abstain")
		broken, thresholds := 0, 0.0
		for range runs {
			scores, wrong := make([]float64, c.n), make([]bool, c.n)
			for i := range scores {
				scores[i] = r.Float64()
				wrong[i] = r.Float64() < c.floor+c.slope*scores[i]
			}
			cut, found := Safest(Cuts(stats.NewCurve(scores, wrong), true), risk, 0.95)
			thresholds += cut.Threshold
			if found && c.floor+c.slope*cut.Threshold/2 > risk {
				broken++
			}
		}
		t.Logf("%+v: %d of %d broke the limit; mean threshold %.2f", c, broken, runs, thresholds/runs)
		if broken > runs/20 || thresholds/runs < c.leastThreshold {
			t.Errorf("%+v: %d broke the limit, at a mean threshold of %.2f", c, broken, thresholds/runs)
		}
	}
}
