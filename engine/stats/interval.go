// Package stats estimates rates with their intervals, and measures how well a
// score separates two classes. Every interval is a 95% interval, found by a
// formula and not by resampling. A figure that the data leave undefined is NaN.
package stats

import "math"

// z is the normal quantile that leaves 2.5% in each tail.
const z = 1.959963984540054

// Interval is an estimate with its 95% interval.
type Interval struct {
	Value, Low, High float64
}

func undefined(value float64) Interval { return Interval{value, math.NaN(), math.NaN()} }

// Rate is k ÷ n, or NaN if n is 0.
func Rate(k, n int) float64 {
	if n == 0 {
		return math.NaN()
	}
	return float64(k) / float64(n)
}

// Wilson estimates a rate from k successes in n independent trials (Wilson,
// 1927). Unlike p ± z·SE, it stays within 0 to 1 and has a width at either end.
func Wilson(k, n int) Interval { return wilson(Rate(k, n), float64(n)) }

func wilson(p, n float64) Interval {
	if math.IsNaN(p) {
		return undefined(p)
	}
	pull := z * z / n
	centre := (p + float64(pull/2)) / (1 + pull)
	half := z * math.Sqrt(p*(1-p)/n+pull/(4*n)) / (1 + pull)
	i := Interval{p, centre - half, centre + half}
	if p == 0 { // rounding would leave these a hair off
		i.Low = 0
	} else if p == 1 {
		i.High = 1
	}
	return i
}

// Mean is the average of xs, or NaN if there are none.
func Mean(xs []float64) float64 {
	sum := 0.0
	for _, x := range xs {
		sum += x
	}
	return sum / float64(len(xs))
}

// MeanInterval estimates the mean of independent values by Student's t. One
// value gives no interval.
func MeanInterval(xs []float64) Interval {
	mean, n := Mean(xs), len(xs)
	if n < 2 {
		return undefined(mean)
	}
	squares := 0.0
	for _, x := range xs {
		squares += float64((x - mean) * (x - mean))
	}
	half := float64(student(n-1) * math.Sqrt(squares/float64(n-1)/float64(n)))
	return Interval{mean, mean - half, mean + half}
}

// ShareInterval is [MeanInterval] for values from 0 to 1. A few values may agree by
// luck, so it is never narrower than Wilson's for as many successes in a row: that
// is the share of items that may be unlike any that were seen.
func ShareInterval(shares []float64) Interval {
	i, unseen := MeanInterval(shares), Wilson(0, len(shares)).High
	i.Low, i.High = max(0, i.Low), min(1, i.High)
	if i.High-i.Low < unseen {
		i.Low = min(i.Low, i.Value*(1-unseen))
		i.High = max(i.High, 1-float64((1-i.Value)*(1-unseen)))
	}
	return i
}

// RatioInterval estimates the pooled rate Σk ÷ Σn, where cluster i had k[i]
// successes in n[i] trials. Trials in a cluster, such as the claims about one
// person, tend to succeed together, so they are worth fewer independent ones.
// The spread between clusters says how many, and Wilson's interval is taken at
// that effective size, which is never more than the real one.
func RatioInterval(k, n []int) Interval {
	successes, trials, clusters := 0, 0, 0
	for i := range n {
		successes, trials, clusters = successes+k[i], trials+n[i], clusters+min(n[i], 1)
	}
	p := Rate(successes, trials)
	if clusters < 2 {
		return undefined(p)
	}
	if p == 0 || p == 1 { // no spread to learn from, so assume the worst
		return wilson(p, float64(clusters))
	}
	squares := 0.0
	for i := range n {
		residual := (float64(k[i]) - float64(p*float64(n[i]))) / float64(trials)
		squares += float64(residual * residual)
	}
	variance := squares * float64(clusters) / float64(clusters-1)
	few := z / student(clusters-1) // a spread that rests on few clusters is itself unsure
	return wilson(p, min(p*(1-p)/variance*few*few, float64(trials)))
}

// student is the t quantile that leaves 2.5% in each tail. From 5 degrees of
// freedom on, its expansion around z is good to 3 decimals.
func student(freedom int) float64 {
	if freedom < 5 {
		return [...]float64{12.7062047, 4.3026527, 3.1824463, 2.7764451}[freedom-1]
	}
	const (
		z2 = z * z
		g1 = z * (z2 + 1) / 4
		g2 = z * ((5*z2+16)*z2 + 3) / 96
		g3 = z * (((3*z2+19)*z2+17)*z2 - 15) / 384
		g4 = z * ((((79*z2+776)*z2+1482)*z2-1920)*z2 - 945) / 92160
	)
	v := float64(freedom)
	return z + (g1+(g2+(g3+g4/v)/v)/v)/v
}
