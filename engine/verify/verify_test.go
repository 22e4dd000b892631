package verify

import (
	"context"
	"errors"
	"math"
	"math/big"
	"math/bits"
	"slices"
	"testing"

	"groundlab/engine/rng"
	"groundlab/engine/solver"
)

func problem(seed, steps int) solver.Problem {
	return solver.NewProblem(rng.Keyed("test", int64(seed)), steps)
}

func model(size, temperature float64) *solver.Model {
	return solver.New(solver.Config{Size: size, Temperature: temperature})
}

func scoresOf(values ...float64) (scores []Score) {
	for _, v := range values {
		scores = append(scores, ScoreOf(v))
	}
	return scores
}

func TestAggregations(t *testing.T) {
	for how, want := range map[Aggregation]float64{Product: 0.09375, Min: 0.25, Last: 0.75} {
		if got := how.Of([]float64{0.5, 0.25, 0.75}).Float(); got != want {
			t.Errorf("%s = %v, want %v", how, got, want)
		}
	}
}

func TestProductsOfManySmallScoresDoNotTie(t *testing.T) {
	low := slices.Repeat([]float64{1e-9}, 500)
	high := append(slices.Clone(low[1:]), 1.5e-9)
	scores := []Score{Product.Of([]float64{0}), Product.Of(low), Product.Of(high), Product.Of(low)}
	if best, weighted := Best(scores), Weighted([]string{"a", "b", "c", "b"}, scores); best != 2 || weighted != 1 {
		t.Errorf("best = %d, weighted = %d; want 2 and 1", best, weighted)
	}
	if got := scores[1].Log10(); math.Abs(got+4500) > 1e-9 {
		t.Errorf("log10 = %v, want −4500", got)
	}
}

func TestScoreAgreesWithBigFloats(t *testing.T) {
	r := rng.Keyed("scores")
	exact := func(s Score) *big.Float { return new(big.Float).SetMantExp(big.NewFloat(s.fraction), -500*s.depth) }
	for range 3000 {
		x, y := math.Ldexp(r.Float64(), -r.IntN(1080)), math.Ldexp(r.Float64(), -r.IntN(1080))
		a, b := ScoreOf(x).Times(ScoreOf(y)), ScoreOf(y).Times(ScoreOf(math.Ldexp(r.Float64(), -r.IntN(1080))))
		switch {
		case exact(a).Cmp(new(big.Float).Mul(big.NewFloat(x), big.NewFloat(y))) != 0:
			t.Fatalf("%v · %v = %v", x, y, a)
		case exact(a.Plus(b)).Cmp(new(big.Float).Add(exact(a), exact(b))) != 0:
			t.Fatalf("%v + %v = %v", a, b, a.Plus(b))
		case a.Less(b) != (exact(a).Cmp(exact(b)) < 0), ScoreOf(x).Float() != x:
			t.Fatalf("%v and %v are out of order, or %v does not come back", a, b, x)
		}
	}
}

func TestTiesGoToTheEarliest(t *testing.T) {
	answers := []int{7, 8, 9, 9, 8}
	if b, w, m := Best(scoresOf(0, 1, 1)), Weighted(answers, scoresOf(0.5, 0.25, 0.5, 0.25, 0.5)), Majority(answers); b != 1 || w != 4 || m != 1 {
		t.Errorf("best %d, weighted %d, majority %d; want 1, the better sample of 8, and 1", b, w, m)
	}
	if Best(nil) != -1 || Majority([]int{}) != -1 {
		t.Error("something was picked from nothing")
	}
}

func TestPassAtKIsTheShareOfSubsets(t *testing.T) {
	const n = 8
	for c := 0; c <= n; c++ {
		var subsets, hits [n + 1]float64
		for subset := range uint(1 << n) {
			k := bits.OnesCount(subset)
			subsets[k]++
			if subset&(1<<c-1) != 0 {
				hits[k]++
			}
		}
		for k := 1; k <= n; k++ {
			if got := PassAtK(n, c, k); math.Abs(got-hits[k]/subsets[k]) > 1e-12 {
				t.Errorf("PassAtK(%d, %d, %d) = %v, want %v", n, c, k, got, hits[k]/subsets[k])
			}
		}
	}
}

func TestF1IsTheHarmonicMeanOfBothAccuracies(t *testing.T) {
	var e ErrorFinding
	for _, c := range [][2]int{{0, 0}, {1, 0}, {-1, 2}, {3, 2}, {-1, -1}, {0, -1}} {
		e.Add(c[0], c[1])
	}
	if math.Abs(e.F1().Value-1.0/3) > 1e-15 || (ErrorFinding{2, 0, 2, 2}).F1().Value != 0 || !math.IsNaN(ErrorFinding{2, 0, 0, 0}.F1().Value) {
		t.Errorf("%+v has F1 %v, want 1/3", e, e.F1().Value)
	}
}

func TestRightStepOnAWrongInputScoresHigh(t *testing.T) {
	prm := Toy{Model: model(1e11, CheckTemperature)}
	const n = 500
	slip, after := 0.0, 0.0
	for seed := range n {
		p := problem(seed, 2)
		wrong := p.Solution()[0] + 1
		scores, _ := ScoreSteps(t.Context(), nil, prm, p, []int{wrong, p.Steps[1].Apply(wrong)})
		slip, after = slip+scores[0]/n, after+scores[1]/n
	}
	if slip > 0.02 || after < 0.85 {
		t.Errorf("a slip scores %.3f on average, and the right step after it %.3f", slip, after)
	}
}

func TestRolloutsConvergeOnTheExactValue(t *testing.T) {
	weak, completer := model(1e9, 1), Toy{model(1e10, 0.7), rng.Keyed("rollouts")}
	for seed := range 30 {
		p := problem(seed, 6)
		values, exact := weak.Complete(p, nil, completer.Random), completer.Model.Values(p)
		for i := range values {
			const n = 5000
			soft, hard := completer.Rollouts(p, values[:i+1], n)
			want := exact.After(values[:i+1])
			if math.Abs(soft-want) > 4.5*math.Sqrt(want*(1-want)/n)+2.0/n || hard != (soft > 0) || hard && want == 0 {
				t.Errorf("%v after %v: rollouts give %v, and the value is %v", p, values[:i+1], soft, want)
			}
		}
	}
}

// Two steps have few enough solutions for 5,000 samples to stand in for the limit.
func TestSelectionConvergesOnItsLimit(t *testing.T) {
	generator, checker, resolver := model(1e9, 1), model(3e9, CheckTemperature), model(1e9, 1)
	r, got, want := rng.Keyed("limits"), [5]float64{}, [5]float64{}
	const problems = 60
	for seed := range problems {
		p := problem(seed, 2)
		var answers []int
		var prm, orm []Score
		for range 5000 {
			values := generator.Complete(p, nil, r)
			steps, _ := ScoreSteps(t.Context(), nil, Toy{Model: checker}, p, values)
			answers, prm = append(answers, values[1]), append(prm, Product.Of(steps))
			orm = append(orm, ScoreOf(Toy{resolver, r}.OutcomeScore(p, values[1], 2)))
		}
		right := func(pick int) float64 {
			if answers[pick] == p.Answer() {
				return 1
			}
			return 0
		}
		picked := [5]float64{right(Majority(answers)), right(Best(prm)), right(Weighted(answers, prm)), right(Weighted(answers, orm))}
		for from := 0; from < len(orm); from += 250 { // this limit is a chance, so it takes many picks
			picked[4] += right(from+Best(orm[from:from+250])) / 20
		}
		l := Limit{p, generator}
		for k, b := range []Bounds{l.Majority(), l.BestProcess(checker), l.WeightedProcess(checker), l.WeightedOutcome(resolver), l.BestOutcome(resolver, 2)} {
			if b.Low > b.High || b.High-b.Low > closeEnough {
				t.Fatalf("%v: limit %d is %v", p, k, b)
			}
			got[k], want[k] = got[k]+picked[k]/problems, want[k]+b.Low/problems
		}
	}
	for k := range got {
		if math.Abs(got[k]-want[k]) > 0.035 || want[k] > 0.97 {
			t.Errorf("rule %d: sampled %.3f, limit %.3f", k, got[k], want[k])
		}
	}
}

// script writes 1, 2, 3, … and scores each step by a table.
type script struct {
	scores  []float64
	written *int
	finalAt int // this step ends its solution early
}

func (s script) NextStep(context.Context, string, []int) (int, bool, error) {
	*s.written++
	return *s.written, *s.written == s.finalAt, nil
}

func (s script) ScoreStep(_ context.Context, _ string, steps []int) (float64, error) {
	if step := steps[len(steps)-1]; step <= len(s.scores) {
		return s.scores[step-1], nil
	}
	return 0, errors.New("over budget")
}

func TestSearchesContinueThePrefixesThatTheyShould(t *testing.T) {
	type method func(Search[string, int], context.Context, string) (Tree[int], error)
	for name, c := range map[string]struct {
		run             method
		budget, finalAt int
		want            [][]int
	}{
		"best-of-N":           {Search[string, int].BestOfN, 4, 0, [][]int{{1, 5}, {2, 6}, {3, 7}, {4, 8}}},
		"beam":                {Search[string, int].Beam, 4, 0, [][]int{{4, 5}, {4, 6}, {2, 7}, {2, 8}}},
		"DVTS":                {Search[string, int].DVTS, 4, 0, [][]int{{2, 3}, {2, 4}, {5, 7}, {5, 8}}},
		"uneven beam":         {Search[string, int].Beam, 3, 0, [][]int{{2, 4}, {2, 5}, {3, 6}}},
		"uneven DVTS":         {Search[string, int].DVTS, 3, 0, [][]int{{2, 3}, {2, 4}, {5, 6}}},
		"one that ends early": {Search[string, int].Beam, 4, 4, [][]int{{4}, {2, 5}, {2, 6}, {3, 7}}},
	} {
		s := script{[]float64{0.1, 0.5, 0.5, 0.9, 0.7, 0.7, 0.2, 0.3}, new(int), c.finalAt}
		tree, err := c.run(Search[string, int]{s, s, Product, c.budget, 2, 2}, t.Context(), "")
		nodes, scores := tree.Solutions()
		var got [][]int
		for _, node := range nodes {
			got = append(got, tree.Path(nil, node))
		}
		if err != nil || !slices.EqualFunc(got, c.want, slices.Equal) {
			t.Fatalf("%s wrote %v, %v; want %v", name, got, err, c.want)
		}
		if last := got[len(got)-1]; scores[len(got)-1].Float() != s.scores[last[0]-1]*s.scores[last[1]-1] {
			t.Errorf("%s scores %v at %v", name, last, scores[len(got)-1].Float())
		}
	}
}

func TestSearchReturnsTheModelsError(t *testing.T) {
	s := script{written: new(int)}
	if _, err := (Search[string, int]{s, s, Min, 4, 2, 3}).DVTS(t.Context(), ""); err == nil || *s.written != 1 {
		t.Errorf("error %v after %d steps", err, *s.written)
	}
}

func TestF1OfNothingRightStillHasAnInterval(t *testing.T) {
	if f1 := (ErrorFinding{Flawed: 2, Sound: 2}).F1(); f1.Value != 0 || f1.High < 0.5 {
		t.Errorf("got %v", f1)
	}
}
