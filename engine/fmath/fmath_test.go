package fmath

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestAgreesWithPackageMath(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	check := func(name string, x, got, want, tolerance float64) {
		if !(math.Abs(got-want) <= tolerance) {
			t.Fatalf("%s(%v) = %v, want %v", name, x, got, want)
		}
	}
	for range 100_000 {
		x := (r.Float64() - 0.5) * math.Pow(1400, r.Float64())
		check("Exp", x, Exp(x), math.Exp(x), 7e-16*math.Exp(x))
		check("Sin", x, sin(x), math.Sin(x), 4e-16)
		check("Cos", x, cos(x), math.Cos(x), 4e-16)
		p := math.Exp(x)
		check("Log", p, Log(p), math.Log(p), 5e-16*math.Abs(x))
		check("Log10", p, Log10(p), math.Log10(p), 1e-15*max(1, math.Abs(x)))
		y := 2*r.Float64() - 1
		check("Pow", p, Pow(p, y), math.Pow(p, y), 3e-13*math.Pow(p, y))
	}
}

func TestSpecialValuesAreExact(t *testing.T) {
	inf, nan := math.Inf(1), math.NaN()
	for i, c := range [][2]float64{
		{Exp(0), 1}, {Exp(-inf), 0}, {Exp(inf), inf}, {Exp(709.9), inf}, {Exp(nan), nan}, {Exp(-745), 5e-324},
		{Log(1), 0}, {Log(0), -inf}, {Log(-1), nan}, {Log(inf), inf}, {Log(2), math.Ln2}, {Log(5e-324), -1074 * math.Ln2},
		{Log10(1000), 3}, {Log10(1e15), 15}, {Log10(0.001), -3}, {Log10(0), -inf},
		{Pow(10, 10), 1e10}, {Pow(0, 0), 1}, {Pow(0, 1.5), 0}, {Pow(0, -1), inf}, {Pow(-2, 3), -8},
		{Pow(-1, 101), -1}, {Pow(-2, 0.3), nan}, {Pow(9, 0.5), 3}, {Pow(0.5, inf), 0}, {Pow(2, nan), nan},
		{sin(0), 0}, {cos(0), 1}, {sin(inf), nan}, {cos(nan), nan},
	} {
		if c[0] != c[1] && !(math.IsNaN(c[0]) && math.IsNaN(c[1])) {
			t.Errorf("case %d: got %v, want %v", i, c[0], c[1])
		}
	}
}

func TestBitsAreTheSameOnEveryMachine(t *testing.T) {
	var sum uint64
	for i := range 20_000 {
		x := float64(i+1) / 97
		for _, y := range []float64{Exp(-x), Log(x), Log10(x), Pow(x, 0.37), sin(x), cos(x)} {
			sum = sum*1099511628211 + math.Float64bits(y)
		}
	}
	if want := uint64(0x13f6496c8a8e10e7); sum != want {
		t.Errorf("checksum %#x, want %#x", sum, want)
	}
}

func sin(x float64) float64 { s, _ := Sincos(x); return s }
func cos(x float64) float64 { _, c := Sincos(x); return c }
