// Package fmath has elementary functions that give the same bits on every
// machine. Those of package math differ in the last bit between amd64, arm64
// and wasm, which is enough to change a sampled value and so a shared link.
//
// Only operations that IEEE 754 rounds exactly are used, and every product that
// feeds a sum is wrapped in float64(), which forbids a fused multiply-add. Each
// function reduces its argument to a short interval and sums a Taylor series
// there. Results are within two units in the last place unless stated.
package fmath

import "math"

// ln 2 in two parts. The first has 32 bits, so its product with any exponent of
// a float64 is exact.
const (
	ln2Hi = 0xb17217f7p-32
	ln2Lo = math.Ln2 - ln2Hi
)

// mad returns a·b + c, rounded twice on every machine.
func mad(a, b, c float64) float64 { return float64(a*b) + c }

// Exp returns e to the power x.
func Exp(x float64) float64 {
	switch {
	case x != x:
		return x
	case x > 710:
		return math.Inf(1)
	case x < -746:
		return 0
	}
	// e^x = 2^k · e^r, with |r| ≤ ½ ln 2.
	k := math.Floor(mad(x, math.Log2E, 0.5))
	r := mad(-k, ln2Lo, mad(-k, ln2Hi, x))
	z := r * r
	even := mad(mad(mad(mad(mad(1.0/479001600, z, 1.0/3628800), z, 1.0/40320), z, 1.0/720), z, 1.0/24), z, 1.0/2)
	odd := mad(mad(mad(mad(mad(1.0/6227020800, z, 1.0/39916800), z, 1.0/362880), z, 1.0/5040), z, 1.0/120), z, 1.0/6)
	y := 1 + mad(mad(odd, r, even), z, r)
	if k < -1000 || k > 1000 { // 2^k may not be a float64 itself
		return math.Ldexp(y, int(k))
	}
	return float64(y * math.Float64frombits(uint64(int64(k)+1023)<<52))
}

// Log returns the natural logarithm of x.
func Log(x float64) float64 {
	switch {
	case x != x || x > math.MaxFloat64:
		return x
	case x < 0:
		return math.NaN()
	case x == 0:
		return math.Inf(-1)
	}
	// x = 2^k · (1+f), with 1+f between √½ and √2.
	k := 0.0
	if x < 0x1p-1022 {
		x, k = x*0x1p54, -54
	}
	bits := math.Float64bits(x)
	exponent := int64(bits-math.Float64bits(math.Sqrt2/2)) >> 52
	f := math.Float64frombits(bits-uint64(exponent)<<52) - 1
	k += float64(exponent)
	// ln(1+f) = 2s + 2s³/3 + 2s⁵/5 + …, with s = f/(2+f); and 2s = f − s·f.
	s := f / (2 + f)
	z := s * s
	tail := mad(mad(mad(mad(2.0/21, z, 2.0/19), z, 2.0/17), z, 2.0/15), z, 2.0/13)
	tail = mad(mad(mad(mad(mad(tail, z, 2.0/11), z, 2.0/9), z, 2.0/7), z, 2.0/5), z, 2.0/3)
	return mad(k, ln2Hi, f+mad(s, mad(tail, z, -f), float64(k*ln2Lo)))
}

// Log10 returns the decimal logarithm of x. It is exact from 1e-22 to 1e22 at
// each power of ten.
func Log10(x float64) float64 {
	y := Log(x) / math.Ln10
	if n := math.Round(y); math.Abs(n) <= 22 && Pow(10, n) == x {
		return n
	}
	return y
}

// Pow returns x to the power y. Whole powers up to 64 are multiplied out, so
// Pow(10, 10) is exact; the error of others grows with |y · ln x|, to about
// 1e-13 of the result at worst.
func Pow(x, y float64) float64 {
	whole := y == math.Trunc(y)
	switch {
	case y == 0 || x == 1:
		return 1
	case whole && math.Abs(y) <= 64:
		power := 1.0
		for n := int(math.Abs(y)); n > 0; n, x = n/2, x*x {
			if n%2 == 1 {
				power *= x
			}
		}
		if y < 0 {
			return 1 / power
		}
		return float64(power)
	case y == 0.5:
		return math.Sqrt(x)
	case x < 0 && whole:
		if math.Abs(math.Mod(y, 2)) == 1 {
			return -Pow(-x, y)
		}
		return Pow(-x, y)
	}
	return Exp(float64(y * Log(x)))
}

// Sincos returns the sine and cosine of x radians, to within 3e-16 for |x| up
// to a million. Beyond that the error grows in step with x.
func Sincos(x float64) (sin, cos float64) {
	const (
		quarterHi = 0xc90fdaa2p-31 // the first 32 bits of π/2
		quarterLo = math.Pi/2 - quarterHi
	)
	if !(math.Abs(x) <= 1e6) {
		x = math.Mod(x, 2*math.Pi)
		if x != x {
			return x, x
		}
	}
	// x = k · π/2 + r, with |r| ≤ π/4.
	k := math.Floor(mad(x, 2/math.Pi, 0.5))
	r := mad(-k, quarterLo, mad(-k, quarterHi, x))
	z := -r * r
	s := mad(mad(mad(1.0/355687428096000, z, 1.0/1307674368000), z, 1.0/6227020800), z, 1.0/39916800)
	s = mad(mad(mad(mad(s, z, 1.0/362880), z, 1.0/5040), z, 1.0/120), z, 1.0/6)
	s = mad(s*z, r, r)
	c := mad(mad(mad(1.0/20922789888000, z, 1.0/87178291200), z, 1.0/479001600), z, 1.0/3628800)
	c = mad(mad(mad(mad(mad(c, z, 1.0/40320), z, 1.0/720), z, 1.0/24), z, 1.0/2), z, 1)
	switch int64(k) & 3 {
	case 0:
		return s, c
	case 1:
		return c, -s
	case 2:
		return -s, -c
	}
	return -c, s
}
