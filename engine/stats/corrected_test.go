package stats

import (
	"math"
	"testing"

	"groundlab/engine/rng"
)

func TestCorrectedRateKeepsItsCoverage(t *testing.T) {
	const runs = 1000
	for _, c := range []struct {
		rate, recall, fpr float64
		all, labels       int
	}{
		{0.3, 0.9, 0.1, 1000, 100},
		{0.3, 0.6, 0.3, 500, 20},
		{0.05, 0.8, 0.2, 1000, 50},
		{0.5, 0.3, 0.6, 300, 60}, // worse than a coin
		{0.2, 1, 0, 200, 10},
		{0.6, 0.95, 0.4, 100, 90},
	} {
		r := rng.Keyed("corrected")
		covered, width, widthAlone := 0, 0.0, 0.0
		for range runs {
			var labelled Confusion
			flagged := 0
			for i := range c.all {
				positive, u := r.Float64() < c.rate, r.Float64()
				flag := positive && u < c.recall || !positive && u < c.fpr
				if flag {
					flagged++
				}
				if i < c.labels {
					labelled.Add(flag, positive)
				}
			}
			got, alone := Corrected(flagged, c.all, labelled), Wilson(labelled.TP+labelled.FN, c.labels)
			if got.Low <= c.rate && c.rate <= got.High {
				covered++
			}
			width += got.High - got.Low
			widthAlone += alone.High - alone.Low
		}
		t.Logf("%+v: covered %d, width %.2f of the labels' alone", c, covered, width/widthAlone)
		if covered < 935 { // 95%, less two standard errors of this simulation
			t.Errorf("%+v: %d of %d intervals cover", c, covered, runs)
		}
		if c.recall == 0.9 && width > 0.8*widthAlone {
			t.Errorf("a good judge leaves %.2f of the width", width/widthAlone)
		}
	}
}

func TestCompareAUROCSeldomPartsEqualDetectors(t *testing.T) {
	r := rng.Keyed("equal detectors")
	decided := 0
	for range 1000 {
		a, b, positive := make([]float64, 80), make([]float64, 80), make([]bool, 80)
		for i := range a {
			shared := r.Norm()
			if i%4 == 0 {
				shared, positive[i] = shared+1, true
			}
			a[i], b[i] = math.Round(shared+r.Norm()), math.Round(shared+r.Norm())
		}
		p := CompareAUROC(a, b, positive)
		if p.Decided() != (p.Difference.Low > 0 || p.Difference.High < 0) {
			t.Fatalf("%+v", p)
		}
		if p.Decided() {
			decided++
		}
	}
	if decided < 30 || decided > 70 {
		t.Errorf("%d of 1000 were decided", decided)
	}
}

func TestTheJudgesWordIsNotTakenForItemsWithNoLabel(t *testing.T) {
	got := Corrected(300, 1000, Confusion{TN: 20})
	if !math.IsNaN(got.Value) || got.Low != 0 || got.High < 0.3 {
		t.Errorf("got %+v", got)
	}
	if none := Corrected(0, 1000, Confusion{FN: 2, TN: 18}); none.Value != 0.1 {
		t.Errorf("with nothing flagged, got %+v", none)
	}
}

// The hardest scores for an interval are those of a detector that either sees an error
// plainly or not at all.
func TestAUROCIntervalCoversOrIsAbsent(t *testing.T) {
	const runs, negatives = 1000, 100
	r := rng.Keyed("auroc coverage")
	for _, positives := range []int{3, 5, 10, 30, 60} {
		for _, seen := range []float64{0.2, 0.7, 0.95} {
			truth, given, covered := 0.5+seen/2, 0, 0
			for range runs {
				scores, positive := make([]float64, positives+negatives), make([]bool, positives+negatives)
				for i := range scores {
					scores[i], positive[i] = r.Float64(), i < positives
					if positive[i] && r.Float64() < seen {
						scores[i]++
					}
				}
				got := NewCurve(scores, positive).AUROCInterval()
				if !math.IsNaN(got.Low) {
					given++
				}
				if got.Low <= truth && truth <= got.High {
					covered++
				}
			}
			if (given == 0) != (positives < 5) || 1000*covered < 935*given {
				t.Errorf("%d positives, AUROC %v: %d of %d intervals cover", positives, truth, covered, given)
			}
		}
	}
}

func TestFourRowsGiveNoPValue(t *testing.T) {
	p := CompareAUROC([]float64{1, 2, 3, 4}, []float64{4, 3, 2, 1}, []bool{true, true, false, false})
	if !math.IsNaN(p.P) || !math.IsNaN(p.Difference.Low) || p.Decided() {
		t.Errorf("got %+v", p)
	}
}
