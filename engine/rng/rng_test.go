package rng

import (
	"encoding/json"
	"math"
	"os"
	"strconv"
	"strings"
	"testing"
)

// flatten lists the numbers in a JSON value.
func flatten(v any) (numbers []float64) {
	list, ok := v.([]any)
	if !ok {
		return []float64{v.(float64)}
	}
	for _, item := range list {
		numbers = append(numbers, flatten(item)...)
	}
	return numbers
}

func floats(ints ...int) (out []float64) {
	for _, n := range ints {
		out = append(out, float64(n))
	}
	return out
}

var calls = map[string]func(*Random) []float64{
	"random()": func(r *Random) []float64 { return []float64{r.Float64()} },
	"random() number 1000": func(r *Random) []float64 {
		for range 999 {
			r.Float64()
		}
		return []float64{r.Float64()}
	},
	"randint(1935,1985)":        func(r *Random) []float64 { return floats(r.Between(1935, 1985)) },
	"choice(range(8))":          func(r *Random) []float64 { return floats(r.IntN(8)) },
	"choice(range(1))+random()": func(r *Random) []float64 { return []float64{float64(r.IntN(1)) + r.Float64()} },
	"shuffle(range(7))": func(r *Random) []float64 {
		items := floats(0, 1, 2, 3, 4, 5, 6)
		r.Shuffle(7, func(i, j int) { items[i], items[j] = items[j], items[i] })
		return items
	},
	"sample(range(21),2)":          func(r *Random) []float64 { return floats(r.Sample(21, 2)...) },
	"sample(range(22),2)":          func(r *Random) []float64 { return floats(r.Sample(22, 2)...) },
	"sample(range(120),30)":        func(r *Random) []float64 { return floats(r.Sample(120, 30)...) },
	"sample(range(1200),30)":       func(r *Random) []float64 { return floats(r.Sample(1200, 30)...) },
	"choices(range(3),[1,0.35,1])": func(r *Random) []float64 { return floats(r.Weighted([]float64{1, 0.35, 1})) },
	"gauss(0,1),random()":          func(r *Random) []float64 { return []float64{r.Gauss(0, 1), r.Float64()} },
}

func TestMatchesCPython(t *testing.T) {
	data, err := os.ReadFile("testdata/rng.json")
	var cases []map[string]any
	if err != nil || json.Unmarshal(data, &cases) != nil || len(cases) == 0 {
		t.Fatal("cannot read the vectors", err)
	}
	for _, c := range cases {
		seed := c["seed"].(string)
		for name, values := range c {
			if strings.HasPrefix(name, "seed") {
				continue
			}
			r := newString(seed)
			if c["seed_is_text"] == false {
				n, _ := strconv.ParseInt(seed, 10, 64)
				r = New(n)
			}
			for want := flatten(values); len(want) > 0; {
				for _, got := range calls[name](r) {
					if got != want[0] && !(name[0] == 'g' && math.Abs(got-want[0]) < 1e-14) {
						t.Fatalf("seed %q, %s: got %v, want %v", seed, name, got, want[0])
					}
					want = want[1:]
				}
			}
		}
	}
}

func TestSeedLongerThanTheStateMatchesCPython(t *testing.T) {
	if got := newString(strings.Repeat("long", 1000)).Float64(); got != 0.740812491826726 {
		t.Errorf("got %v", got)
	}
}

func TestReseedingForgetsTheSpareGaussian(t *testing.T) {
	r := New(1)
	first := r.Gauss(0, 1)
	r.Seed(1)
	if again := r.Gauss(0, 1); again != first {
		t.Errorf("got %v, then %v", first, again)
	}
}

func TestNeighbouringKeysGiveIndependentStreams(t *testing.T) {
	const n = 40_000
	var uniform, normal, square, product, die float64
	for i := range int64(n) {
		z := Keyed("a", i, 1).Norm()
		normal += z / n
		square += z * z / n
		product += z * Keyed("a", 1, i).Norm() / n
		uniform += Keyed("b", i).Float64() / n
		die += float64(Keyed("c", i).IntN(6)) / n
	}
	for i, c := range [][2]float64{{uniform, 0.5}, {normal, 0}, {square, 1}, {product, 0}, {die, 2.5}} {
		if math.Abs(c[0]-c[1]) > 0.025 {
			t.Errorf("moment %d is %v, want %v", i, c[0], c[1])
		}
	}
}

func TestKeyedAllocatesNothing(t *testing.T) {
	if n := testing.AllocsPerRun(10, func() { Keyed("a", 1, Key("b")).Norm() }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func BenchmarkSeedString(b *testing.B) {
	var r Random
	for b.Loop() {
		r.SeedString("fab|3|award")
	}
}

func newString(seed string) *Random {
	r := new(Random)
	r.SeedString(seed)
	return r
}
