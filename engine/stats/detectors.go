package stats

import "math"

// CompareAUROC compares two detectors that scored the same items, by the paired
// test of DeLong, DeLong and Clarke-Pearson (1988). No score may be NaN. It has
// no wins and losses, and P is NaN unless each class has 20 items: with fewer, the
// interval covers far less than it should.
func CompareAUROC(a, b []float64, positive []bool) Paired {
	first, second := NewCurve(a, positive), NewCurve(b, positive)
	p := Paired{A: first.AUROC(), B: second.AUROC(), N: len(positive), Test: DeLong, P: math.NaN()}
	gap := p.B - p.A
	p.Difference = undefined(gap)
	fewer := min(first.Positives, first.Negatives)
	if fewer < 20 {
		return p
	}
	gaps := map[bool][]float64{}
	for i, class := range positive {
		gaps[class] = append(gaps[class], second.placement(b[i], class)-first.placement(a[i], class))
	}
	variance := covariance(gaps[true], gaps[true])/float64(first.Positives) + covariance(gaps[false], gaps[false])/float64(first.Negatives)
	se := math.Sqrt(variance)
	freedom := float64(p.N - 2)
	if fewer < 100 { // the smaller class then decides how well the variance is known
		freedom = float64(fewer - 1)
	}
	switch {
	case gap == 0 && se == 0:
		p.P = 1
	case se > 0:
		p.Difference, p.P = studentInterval(gap, se, freedom), beyond(gap/se, freedom)
		p.Needed = items(float64(p.N) * (z + zPower) * (z + zPower) * variance / (gap * gap))
	}
	p.agree()
	return p
}

// placement is the share of the other class that an item with this score is
// rightly ordered against, with a tie as half.
func (c Curve) placement(score float64, positive bool) float64 {
	at, above := c.At(score).Confusion, Confusion{TN: c.Negatives}
	if !math.IsInf(score, 1) {
		above = c.At(math.Nextafter(score, math.Inf(1))).Confusion
	}
	if positive {
		return Rate(at.TN+above.TN, 2*c.Negatives)
	}
	return Rate(at.TP+above.TP, 2*c.Positives)
}
