// Package rng has the engine's two sources of randomness.
//
// [Random] is CPython's random.Random, draw for draw, so that the fact world
// can be checked against a Python program. Everything else uses [Keyed]: one
// small stream for each decision, so that changing one setting leaves the other
// decisions as they were.
package rng

import (
	"math"
	"math/bits"

	"groundlab/engine/fmath"
)

// Random is CPython's random.Random. Seed it before use.
type Random struct {
	twister
	spare    float64 // Gauss makes its values in pairs
	hasSpare bool
}

// New returns random.Random(seed). As in Python, the sign is ignored.
func New(seed int64) *Random {
	r := new(Random)
	r.Seed(seed)
	return r
}

// Float64 is random(): uniform on [0, 1), from 53 bits.
func (r *Random) Float64() float64 {
	high, low := r.nextTwo()
	return float64(float64(int64(high>>5)<<26|int64(low>>6)) * 0x1p-53)
}

// IntN is randrange(n), and the index that choice() takes from n items. It
// panics unless 0 < n < 2³¹.
func (r *Random) IntN(n int) int {
	if n <= 0 || n > math.MaxInt32 {
		panic("rng: IntN needs 0 < n < 2³¹")
	}
	spareBits := bits.LeadingZeros32(uint32(n))
	for {
		x := int(r.next() >> spareBits)
		if x < n {
			return x
		}
	}
}

// Between is randint(low, high): both ends are included.
func (r *Random) Between(low, high int) int { return low + r.IntN(high-low+1) }

// Shuffle is shuffle() on n items.
func (r *Random) Shuffle(n int, swap func(i, j int)) {
	for i := n - 1; i > 0; i-- {
		swap(i, r.IntN(i+1))
	}
}

// Sample is sample(range(n), k). It panics unless 0 ≤ k ≤ n.
func (r *Random) Sample(n, k int) []int {
	if k > n {
		panic("rng: Sample needs k ≤ n")
	}
	// CPython picks whichever of a list and a set would take less of its memory,
	// and the two draw differently.
	setSize := 21
	if k > 5 {
		table := 4
		for table < 3*k {
			table *= 4
		}
		setSize += table
	}
	picks := make([]int, k)
	if n <= setSize {
		pool := make([]int, n)
		for i := range pool {
			pool[i] = i
		}
		for i := range picks {
			j := r.IntN(n - i)
			picks[i], pool[j] = pool[j], pool[n-i-1]
		}
		return picks
	}
	taken := map[int]bool{}
	for i := range picks {
		j := r.IntN(n)
		for taken[j] {
			j = r.IntN(n)
		}
		picks[i], taken[j] = j, true
	}
	return picks
}

// Weighted is choices(range(n), weights)[0]. Some weight must be above 0.
func (r *Random) Weighted(weights []float64) int {
	totals := make([]float64, 0, 16)
	sum := 0.0
	for _, w := range weights {
		sum += w
		totals = append(totals, sum)
	}
	return r.Cumulative(totals)
}

// Cumulative is choices(range(n), cum_weights=totals)[0]: [Random.Weighted] for
// a caller that keeps the running totals of its weights.
func (r *Random) Cumulative(totals []float64) int {
	low, high := 0, len(totals)-1
	x := r.Float64() * totals[high]
	for low < high {
		if mid := (low + high) / 2; x < totals[mid] {
			high = mid
		} else {
			low = mid + 1
		}
	}
	return low
}

// Gauss is gauss(mean, sd), by the Box–Muller transform.
func (r *Random) Gauss(mean, sd float64) float64 {
	z := r.spare
	if !r.hasSpare {
		z, r.spare = boxMuller(r.Float64(), r.Float64())
	}
	r.hasSpare = !r.hasSpare
	return mean + float64(z*sd)
}

// boxMuller turns two uniform values into two independent standard normals.
func boxMuller(u, v float64) (float64, float64) {
	sin, cos := fmath.Sincos(float64(u * (2 * math.Pi)))
	radius := math.Sqrt(-2 * fmath.Log(1-v))
	return float64(cos * radius), float64(sin * radius)
}
