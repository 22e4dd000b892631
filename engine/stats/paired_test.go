package stats

import (
	"math"
	"testing"

	"groundlab/engine/rng"
)

func outcomes(n, wins, losses int) (a, b []float64) {
	a, b = make([]float64, n), make([]float64, n)
	for i := range wins {
		b[i] = 1
	}
	for i := range losses {
		a[wins+i] = 1
	}
	return a, b
}

func TestCompareGivesKnownValues(t *testing.T) {
	within := func(name string, got, want, tolerance float64) {
		t.Helper()
		if !(math.Abs(got-want) <= tolerance) {
			t.Errorf("%s is %v, want %v", name, got, want)
		}
	}
	within("p of 9 to 1", Compare(outcomes(50, 9, 1)).P, 22.0/1024, 1e-12)
	within("p of a draw", Compare(outcomes(50, 4, 4)).P, 1, 0)
	p := Compare(outcomes(1319, 209, 152))
	within("p of 209 to 152", p.P, 0.00315, 5e-6)
	within("its low end", p.Difference.Low, 0.0151, 2e-4)
	within("its high end", p.Difference.High, 0.0714, 2e-4)

	// Student's sleep data: t = 4.0621 on 9 degrees of freedom.
	p = Compare([]float64{0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0, 2}, []float64{1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4})
	within("the low end of t", p.Difference.Low, 0.7001142, 1e-6)
	within("the tail of t", beyond(4.062128, 9), 0.002832890, 1e-8)
	within("p of the t test", p.P, 0.002832890, 1e-7)
	few := Compare([]float64{0, 0, 0, 0, 0}, []float64{0.1, 0.3, 0.2, 0.5, 0.4})
	if p.Test != Student || few.Test != Sign || math.Abs(few.P-1.0/16) > 1e-12 || !math.IsNaN(few.Difference.Low) {
		t.Errorf("ten gaps get %s, and five %+v", p.Test, few)
	}
}

func TestIntervalAndTestAgree(t *testing.T) {
	check := func(p Paired) {
		t.Helper()
		if d := p.Difference; p.Test != Sign && p.Decided() != (d.Low > 0 || d.High < 0) || d.Low > d.Value || d.Value > d.High {
			t.Fatalf("%+v", p)
		}
	}
	for wins := range 40 {
		for losses := range 40 {
			check(Compare(outcomes(wins+losses+1, wins, losses)))
			check(Compare(outcomes(500, wins, losses)))
		}
	}
	r := rng.Keyed("graded")
	for range 500 {
		a, b := outcomes(2+r.IntN(20), 0, 0)
		for i := range b {
			b[i] = math.Round(r.Norm()+0.5) / 4
		}
		check(Compare(a, b))
	}
}

func TestNeededItemsSettleItAndTheIntervalCovers(t *testing.T) {
	needed := Compare(outcomes(100, 15, 8)).Needed
	r := rng.Keyed("power")
	decided, covered := 0, 0
	for range 1000 {
		wins, losses := 0, 0
		for range needed {
			if u := r.Float64(); u < 0.15 {
				wins++
			} else if u < 0.23 {
				losses++
			}
		}
		p := Compare(outcomes(needed, wins, losses))
		if p.Decided() {
			decided++
		}
		if p.Difference.Low <= 0.07 && 0.07 <= p.Difference.High {
			covered++
		}
	}
	if decided < 760 || decided > 860 || covered < 930 {
		t.Errorf("of 1000 runs of %d items, %d were decided and %d covered", needed, decided, covered)
	}
}
