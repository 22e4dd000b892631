package stats

import (
	"math"
)

const (
	// alpha is how often chance alone may be taken for a difference.
	alpha = 0.05
	// zPower is the normal quantile that gives a test 80% power.
	zPower = 0.8416212335729143
)

// Paired compares two systems, A and B, on the same items. Its interval holds
// zero exactly when P is at least 0.05, so the two never disagree.
type Paired struct {
	// A and B are each system's mean.
	A, B float64
	// Difference is B − A.
	Difference Interval
	// P is the chance of a gap this large, either way, between equal systems.
	P float64
	// Wins and Losses count the items, of N, on which B does better and worse.
	N, Wins, Losses int
	// Won and Lost sum the sizes of the wins and of the losses.
	Won, Lost float64
	// Test is the one that gave P.
	Test Test
	// Needed is how many items in all would show a gap of this size four times in
	// five. It is 0 if there is no gap.
	Needed int
}

// Test names a test of the difference between two systems.
type Test string

// The tests.
const (
	McNemar Test = "mcnemar_exact"
	Student Test = "paired_t"
	Sign    Test = "sign_exact"
	DeLong  Test = "delong"
)

// fewestForT is how many differing items the t test needs to decide. Below that, even gaps that
// all fall on one side are no rarer than 1 in 20, and only their shape would decide.
const fewestForT = 6

// Decided reports whether the gap is more than chance would give.
func (p Paired) Decided() bool { return p.P < alpha }

// Compare pairs a[i] with b[i], where more is better. A pair with a NaN is left
// out. The slices must be equally long, and the items independent.
//
// Results of 0 and 1 get McNemar's exact test and Tango's score interval. Graded
// results get the paired t test and its interval. They get the exact sign test, and no
// interval, where all differ by the same amount or the t test would decide on too few.
func Compare(a, b []float64) Paired { return compare(a, b, 0) }

// CompareWithChances is [Compare] where A's chance on each item is known exactly, and
// B's is the share of so many tries that succeeded. If B hardly ever failed, or hardly
// ever succeeded, its shares hide their luck, so the test allows for as much as A would have.
func CompareWithChances(chances, shares []float64, tries int) Paired {
	const few = 10
	all, luck := float64(len(shares)*tries), 0.0
	if mean := Mean(shares); min(mean, 1-mean)*all < few {
		for _, p := range chances {
			luck += float64(p * (1 - p))
		}
	}
	return compare(chances, shares, luck/all)
}

func compare(a, b []float64, leastVariance float64) Paired {
	p := Paired{Test: McNemar, P: math.NaN()}
	var gaps []float64
	for i := range a {
		gap := b[i] - a[i]
		switch {
		case math.IsNaN(gap):
			continue
		case gap > 0:
			p.Wins++
			p.Won += gap
		case gap < 0:
			p.Losses++
			p.Lost -= gap
		}
		gaps = append(gaps, gap)
		p.A += a[i]
		p.B += b[i]
		if a[i] != 0 && a[i] != 1 || b[i] != 0 && b[i] != 1 {
			p.Test = Student
		}
	}
	p.N = len(gaps)
	p.A /= float64(p.N)
	p.B /= float64(p.N)
	switch {
	case p.N == 0:
		p.Difference = undefined(math.NaN())
		return p
	case p.Test == McNemar:
		p.mcNemar()
	default:
		p.tTest(gaps, leastVariance)
	}
	p.agree()
	return p
}

// agree lets the test have the last word on whether the interval holds zero.
func (p *Paired) agree() {
	if p.Decided() {
		return
	}
	p.Difference.Low = min(p.Difference.Low, 0)
	p.Difference.High = max(p.Difference.High, 0)
	if p.Needed > 0 {
		p.Needed = max(p.Needed, p.N+1)
	}
}

// coins looks only at the items on which the systems differ. Between equal
// systems, each of those is the toss of a coin.
func (p *Paired) coins() float64 {
	return min(1, 2*AtMost(min(p.Wins, p.Losses), p.Wins+p.Losses, 0.5))
}

func (p *Paired) mcNemar() {
	differing := p.Wins + p.Losses
	p.P = p.coins()

	gap := Rate(p.Wins-p.Losses, p.N)
	p.Difference = Interval{gap, edge(gap, -1, p.plausible), edge(gap, 1, p.plausible)}

	// Connor's sample size, and 2 ÷ gap more because the exact test is cautious.
	share := Rate(differing, p.N)
	root := (float64(z*math.Sqrt(share)) + float64(zPower*math.Sqrt(share-float64(gap*gap)))) / gap
	p.Needed = items(float64(root*root) + 2/math.Abs(gap))
}

// plausible is Tango's score test of one value of the true gap.
func (p *Paired) plausible(gap float64) bool {
	n, wins, losses := float64(p.N), float64(p.Wins), float64(p.Losses)
	spread := float64(gap * (1 - gap))
	// The likeliest chance of a loss, given that gap, is the root of a quadratic.
	b := float64((n+n-wins+losses)*gap) - wins - losses
	loss := (math.Sqrt(max(0, float64(b*b)+float64(8*n*losses*spread))) - b) / (4 * n)
	excess := wins - losses - float64(n*gap)
	return excess*excess <= z*z*n*(loss+loss+spread)
}

func (p *Paired) tTest(gaps []float64, leastVariance float64) {
	gap, n, differing := Mean(gaps), float64(p.N), p.Wins+p.Losses
	variance := max(covariance(gaps, gaps), leastVariance)
	se := math.Sqrt(variance / n)
	p.Difference, p.P = undefined(gap), math.NaN()
	if se > 1e-9*math.Abs(gap) {
		p.Difference, p.P = studentInterval(gap, se, n-1), beyond(gap/se, n-1)
	}
	if math.IsNaN(p.P) || p.Decided() && differing < fewestForT {
		p.Test, p.Difference, p.P = Sign, undefined(gap), p.coins()
	}
	if gap != 0 && p.N > 1 {
		p.Needed = items(max((z+zPower)*(z+zPower)*variance/(gap*gap)+2, fewestForT*n/float64(differing)))
	}
}

// studentInterval holds the values that the t test would not reject.
func studentInterval(value, se, freedom float64) Interval {
	half := float64(se * edge(0, 13, func(t float64) bool { return beyond(t, freedom) >= alpha }))
	return Interval{value, value - half, value + half}
}

// items rounds a sample size up. One past a billion is as good as none.
func items(n float64) int {
	if n < 1e9 {
		return int(math.Ceil(n))
	}
	return 0
}

// covariance is that of a sample, and so divides by one less than its size.
func covariance(xs, ys []float64) float64 {
	meanX, meanY, sum := Mean(xs), Mean(ys), 0.0
	for i := range xs {
		sum += float64((xs[i] - meanX) * (ys[i] - meanY))
	}
	return sum / float64(len(xs)-1)
}
