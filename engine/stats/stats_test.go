package stats

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"groundlab/engine/rng"
)

func near(t *testing.T, name string, got, want, within float64) {
	t.Helper()
	if !(math.Abs(got-want) <= within) && !(math.IsNaN(got) && math.IsNaN(want)) {
		t.Errorf("%s = %v, want %v", name, got, want)
	}
}

func ExampleCurve() {
	c := NewCurve([]float64{0.1, 0.4, 0.35, 0.8}, []bool{false, false, true, true})
	fmt.Printf("%.3f %.3f %.3f %+v\n", c.AUROC(), c.AUCPR(), c.AveragePrecision(), c.At(0.4).Confusion)
	// Output: 0.750 0.792 0.833 {TP:1 FP:1 FN:1 TN:1}
}

func TestIntervalsMatchKnownValues(t *testing.T) {
	near(t, "Wilson low", Wilson(81, 263).Low, 0.2553, 5e-5)
	near(t, "Wilson high", Wilson(81, 263).High, 0.3662, 5e-5)
	near(t, "Wilson at 0", Wilson(0, 20).High, 0.1611, 5e-5)
	near(t, "Wilson of nothing", Wilson(0, 0).Low, math.NaN(), 0)
	near(t, "mean high", MeanInterval([]float64{1, 2, 3}).High, 2+4.30265/math.Sqrt(3), 1e-5)
	near(t, "mean of one", MeanInterval([]float64{1}).Low, math.NaN(), 0)
	for freedom, want := range map[int]float64{5: 2.5706, 10: 2.2281, 30: 2.0423} {
		near(t, "t", student(freedom), want, 5e-4)
	}
}

func TestClusteredIntervalCoversWhereWilsonDoesNot(t *testing.T) {
	const trials, clusters, size = 1000, 40, 30
	var clustered, naive int
	for trial := range int64(trials) {
		r := rng.Keyed("clusters", trial)
		k, n, sum := make([]int, clusters), make([]int, clusters), 0
		for i := range k {
			p := r.Float64()
			for n[i] = 0; n[i] < size; n[i]++ {
				if r.Float64() < p {
					k[i]++
				}
			}
			sum += k[i]
		}
		if i := RatioInterval(k, n); i.Low < 0.5 && 0.5 < i.High {
			clustered++
		}
		if i := Wilson(sum, clusters*size); i.Low < 0.5 && 0.5 < i.High {
			naive++
		}
	}
	near(t, "clustered coverage", Rate(clustered, trials), 0.95, 0.02)
	near(t, "naive coverage", Rate(naive, trials), 0.45, 0.1)
}

func TestAUROCAndItsVarianceMatchCountingPairs(t *testing.T) {
	for seed := range int64(50) {
		r := rng.Keyed("pairs", seed)
		var scores, yes, no []float64
		var labels []bool
		for i := range 60 + r.IntN(30) {
			score := float64(r.IntN(6) + i%2)
			scores, labels = append(scores, score), append(labels, i%2 == 1)
			if i%2 == 1 {
				yes = append(yes, score)
			} else {
				no = append(no, score)
			}
		}
		rows, columns := make([]float64, len(yes)), make([]float64, len(no))
		for i, y := range yes {
			for j, n := range no {
				win := min(max(y-n, -1), 1)/2 + 0.5
				rows[i] += win / float64(len(no))
				columns[j] += win / float64(len(yes))
			}
		}
		se := func(xs []float64) float64 { i := MeanInterval(xs); return (i.High - i.Value) / student(len(xs)-1) }
		a, got := Mean(rows), NewCurve(scores, labels).AUROCInterval()
		near(t, "AUROC", got.Value, a, 1e-12)
		near(t, "log odds of high", math.Log(got.High/(1-got.High)), math.Log(a/(1-a))+z*math.Hypot(se(rows), se(columns))/(a*(1-a)), 1e-9)
	}
}

func TestTiesPullTheTwoPRAreasApart(t *testing.T) {
	c := NewCurve([]float64{1, 1, 1, 1}, []bool{true, false, false, false})
	near(t, "AUROC", c.AUROC(), 0.5, 0)
	near(t, "AUCPR", c.AUCPR(), 0.625, 0)
	near(t, "average precision", c.AveragePrecision(), 0.25, 0)
}

func TestOneClassIsUndefined(t *testing.T) {
	for _, c := range []Curve{{}, NewCurve([]float64{1, 2, math.NaN()}, []bool{true, true, false})} {
		for _, x := range []float64{c.AUROC(), c.AUROCInterval().Low, c.AUCPR(), c.AveragePrecision(), c.At(9).Precision(), c.ECE(10)} {
			near(t, "figure", x, math.NaN(), 0)
		}
	}
}

func TestCalibration(t *testing.T) {
	c := NewCurve([]float64{0, 0.3, 0.3, 0.7, 1}, []bool{false, true, false, true, true})
	if bins := c.Bins(10, 0, 1); bins[0].Count != 1 || bins[3].Count != 2 || bins[7].Count != 1 || bins[9].Count != 1 {
		t.Errorf("a score on an edge belongs to the bin above: %+v", bins)
	}
	near(t, "ECE", c.ECE(10), (0.4+0.3)/5, 1e-12)
	near(t, "Brier", c.Brier(), (0.49+0.09+0.09)/5, 1e-12)
	near(t, "best threshold", c.Best(Confusion.F1).Threshold, 0.3, 0)
	if thin := c.Thin(2); len(thin) != 2 || thin[0] != c.Points[0] || thin[1] != c.Points[3] {
		t.Errorf("Thin should keep both ends: %v", thin)
	}
}

func TestRankingFigures(t *testing.T) {
	r := Ranking{{Rank: 3, Gain: 2}, {Rank: 0, Gain: 1}, {Rank: 1, Gain: 1}, {Rank: 20, Gain: 1}}
	near(t, "average precision", r.AveragePrecision(), (1+2.0/3+3.0/20)/4, 1e-12)
	near(t, "recall", r.Recall(3), 0.5, 0)
	near(t, "nDCG", r.NDCG(3), (1+2/math.Log2(4))/(2+1/math.Log2(3)+1/math.Log2(4)), 1e-12)
	near(t, "nDCG of nothing", Ranking{}.NDCG(10), math.NaN(), 0)
}

func TestAnIntervalDoesNotCollapseWhereFewValuesAgree(t *testing.T) {
	if i := ShareInterval([]float64{0.2, 0.2, 0.2, 0.2}); math.Abs(i.Low-0.102) > 0.001 || math.Abs(i.High-0.592) > 0.001 {
		t.Errorf("four shares of 0.2 give %v", i)
	}
	if got, want := ShareInterval([]float64{1, 1, 1}), Wilson(3, 3); math.Abs(got.Low-want.Low) > 1e-12 || got.High != 1 {
		t.Errorf("three shares of 1 give %v, want %v", got, want)
	}
	spread := slices.Repeat([]float64{0.1, 0.9}, 50)
	if got, want := ShareInterval(spread), MeanInterval(spread); got != want {
		t.Errorf("many shares give %v, want %v", got, want)
	}
	if i := NewCurve(make([]float64, 40), slices.Repeat([]bool{true, false}, 20)).AUROCInterval(); !(i.Low < 0.5 && 0.5 < i.High) {
		t.Errorf("one score for all gives %v", i)
	}
}

func TestNeverFailingIsNoWinOverAChanceOf99InAHundred(t *testing.T) {
	chances, shares := slices.Repeat([]float64{0.985, 0.995}, 50), slices.Repeat([]float64{1}, 100)
	if once, often := CompareWithChances(chances, shares, 1), CompareWithChances(chances, shares, 20); once.Decided() || !often.Decided() {
		t.Errorf("100 tries give p = %v, and 2,000 give %v", once.P, often.P)
	}
}
