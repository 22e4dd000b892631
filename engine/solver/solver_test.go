package solver

import (
	"math"
	"reflect"
	"strings"
	"testing"

	"groundlab/engine/rng"
	"groundlab/engine/text"
)

func problem(seed, steps int) Problem { return NewProblem(rng.Keyed("test", int64(seed)), steps) }

func anyModel(r *rng.Stream) *Model {
	return New(Config{
		Size: math.Pow(10, 8+4*r.Float64()), Temperature: []float64{0, 0.3, 0.7, 1, 2}[r.IntN(5)],
		Family: []string{"", "checker"}[r.IntN(2)], Shared: r.Float64(),
	})
}

func TestBugMishandlesTheUnits(t *testing.T) {
	for _, c := range []struct {
		x    int
		step Step
		want int
	}{
		{47, Step{Add, 38}, 75}, {41, Step{Add, 38}, 79},
		{52, Step{Subtract, 38}, 26}, {59, Step{Subtract, 38}, 21},
		{47, Step{Multiply, 3}, 121}, {42, Step{Multiply, 3}, 126},
		{-3, Step{Add, 15}, 2}, {-3, Step{Multiply, 4}, -32}, {-8, Step{Subtract, 15}, -17}, // −3 is −10 + 7
	} {
		if got := c.step.Bug(c.x); got != c.want {
			t.Errorf("%d %v by the bug = %d, want %d", c.x, c.step, got, c.want)
		}
	}
}

func TestDrawnProblemsStayInRangeAndReadBack(t *testing.T) {
	for seed := range 500 {
		p := problem(seed, MaxSteps)
		for _, v := range p.Solution() {
			if v < 10 || v > 999 {
				t.Fatalf("%v passes through %d", p, v)
			}
		}
		if back, err := Parse(p.String()); err != nil || !reflect.DeepEqual(back, p) {
			t.Fatalf("%v reads back as %v, %v", p, back, err)
		}
		if short := problem(seed, 5); !strings.HasPrefix(p.String(), short.String()) {
			t.Fatalf("%v does not begin with %v", p, short)
		}
	}
}

func TestStepProbSumsToOne(t *testing.T) {
	r := rng.Keyed("sums")
	for seed := range 500 {
		m, p, i, x := anyModel(r), problem(seed, MaxSteps), r.IntN(MaxSteps), r.IntN(3000)-1000
		total, right := 0.0, p.Steps[i].Apply(x)
		for written := right - 200; written <= right+200; written++ {
			total += m.StepProb(p, i, x, written)
		}
		listed := 0.0
		for _, o := range m.Outcomes(nil, p, i, x) {
			listed += o.Chance
			if o.Chance != m.StepProb(p, i, x, o.Value) {
				t.Fatalf("%d %v: Outcomes and StepProb differ on %d", x, p.Steps[i], o.Value)
			}
		}
		if math.Abs(total-1) > 1e-12 || math.Abs(listed-1) > 1e-12 {
			t.Fatalf("%d %v: step scores sum to %v, outcomes to %v", x, p.Steps[i], total, listed)
		}
	}
}

func TestLogitsFollowSizeDifficultyAndPosition(t *testing.T) {
	p := Problem{47, []Step{{Add, 11}, {Add, 11}, {Multiply, 3}}}
	c := New(Config{Size: 1e10, Temperature: 0.5}).chances(p.Steps[2], 2, 69)
	if got, want := math.Log(c[Correct]/c[Careless]), ((1.3+1-0.6)-(-0.3+0.1))/0.5; math.Abs(got-want) > 1e-12 {
		t.Errorf("log odds of correct to careless = %v, want %v", got, want)
	}
}

func TestSharedBlindSpotsAreTheCorrelation(t *testing.T) {
	generator := New(Config{Size: 1e10})
	for _, rho := range []float64{0, 0.6, 1} {
		checker := New(Config{Size: 1e10, Family: "checker", Shared: rho})
		const n = 20000
		product, square := 0.0, 0.0
		for x := range n {
			z := checker.blindness(Step{Add, 38}, x)
			product, square = product+z*generator.blindness(Step{Add, 38}, x), square+z*z
		}
		if math.Abs(product/n-rho) > 0.04 || math.Abs(square/n-1) > 0.04 {
			t.Errorf("shared = %v: correlation %.3f, variance %.3f", rho, product/n, square/n)
		}
	}
}

func TestRememberingChangesNoResult(t *testing.T) {
	config := Config{Size: 1e10, Temperature: 1}
	used, r := New(config), rng.Keyed("memory")
	for seed := range 3000 {
		p, i, x := problem(seed%7, 5), r.IntN(5), r.IntN(5)*1024
		if got := *used.chances(p.Steps[i], i, x); seed%20 == 0 && got != *New(config).chances(p.Steps[i], i, x) {
			t.Fatalf("a used model differs from a new one at %d %v", x, p.Steps[i])
		}
	}
}

// Values works backwards and Answers forwards, so each checks the other, and
// the samples check both.
func TestSampledAccuracyConvergesOnTheExact(t *testing.T) {
	r := rng.Keyed("converge")
	for seed := range 60 {
		m, p := anyModel(r), problem(seed, 1+seed%7)
		exact, d := m.Values(p).After(nil), m.Answers(p, nil, 1e-9)
		total, mode := d.Dropped, Outcome{}
		for _, a := range d.Answers {
			total += a.Chance
			if a.Chance > mode.Chance {
				mode = a
			}
		}
		if gap := exact - d.Of(p.Answer()); gap < -1e-12 || gap > d.Dropped+1e-12 || math.Abs(total-1) > 1e-9 {
			t.Fatalf("%v: backwards %v, forwards %v, dropped %v, total %v", p, exact, d.Of(p.Answer()), d.Dropped, total)
		}
		const n = 20000
		counts := map[int]float64{}
		for range n {
			counts[m.Finish(p, nil, r)]++
		}
		for _, a := range []Outcome{{p.Answer(), exact}, mode} {
			if got := counts[a.Value] / n; math.Abs(got-a.Chance) > 4.5*math.Sqrt(a.Chance*(1-a.Chance)/n)+1e-4 {
				t.Errorf("%v: %d was sampled at %v, and its chance is %v", p, a.Value, got, a.Chance)
			}
		}
	}
}

func TestLongProblemReportsItsDroppedMass(t *testing.T) {
	d := New(Config{Size: 1e8, Temperature: 2}).Answers(problem(1, 20), nil, 1e-9)
	total := d.Dropped
	for _, a := range d.Answers {
		total += a.Chance
	}
	if d.Dropped == 0 || math.Abs(total-1) > 1e-9 || len(d.Answers) > 8*maxStates {
		t.Errorf("%d answers, dropped %v, total %v", len(d.Answers), d.Dropped, total)
	}
}

func TestCancellingErrorsStayOffTrack(t *testing.T) {
	p, values := Problem{10, []Step{{Add, 20}, {Add, 20}, {Add, 20}, {Add, 20}}}, []int{30, 51, 71, 90}
	if p.FirstError(values) != 1 || !p.OnTrack(values, 0) || p.OnTrack(values, 3) || !p.LocallyRight(values, 2) || p.FirstError(p.Solution()) != -1 {
		t.Errorf("%v is mislabelled", values)
	}
}

func TestParseReadsWhatPeopleType(t *testing.T) {
	for _, typed := range []string{
		"47, +38, ×3, −29", "((47 + 38) * 3) - 29 = ?", "(47+38)x3-29", "47 -> +38 -> *3 -> -29", "47\r\n+38\r\n*3\r\n-29\r\n",
		"Start with 47, add 38, then multiply by 3 and subtract 29.", "47 add 38 multiply by 3 minus 29", "从４７开始，加上38，再乘以3，减29。",
	} {
		if p, err := Parse(typed); err != nil || p.String() != "47, +38, ×3, −29" {
			t.Errorf("Parse(%q) = %v, %v", typed, p, err)
		}
	}
	if p, err := Parse("-5 * 3"); err != nil || p.Answer() != -15 {
		t.Errorf("a negative start gives %v, %v", p, err)
	}
}

func TestParseNamesWhatIsWrong(t *testing.T) {
	for typed, id := range map[string]string{
		"47 + 38 * 3": "precedence", "47 / 2": "word", "47 * (2 + 3)": "word", "47 + -3": "word", "4.5 + 1": "number",
		"1,000 + 5": "no_operation", "47 +": "no_operand", "47": "steps", "1" + strings.Repeat("+1", 31): "steps",
		"5 * 1": "multiplier", "5" + strings.Repeat("*99", 9): "multiplier", "1 + 99999999999999999999": "number",
	} {
		if _, err := Parse(typed); err == nil || text.Of(err).ID != "problem."+id || strings.Contains(err.Error(), "⟦") {
			t.Errorf("Parse(%q) gives %v, want problem.%s", typed, err, id)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("(47 + 38) × 3, 减去 29")
	f.Fuzz(func(t *testing.T, typed string) {
		if p, err := Parse(typed); err == nil {
			if back, err := Parse(p.String()); err != nil || !reflect.DeepEqual(back, p) {
				t.Errorf("%q reads as %v, which reads back as %v, %v", typed, p, back, err)
			}
		}
	})
}
