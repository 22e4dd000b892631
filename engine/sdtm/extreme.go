package sdtm

import (
	"math"
	"slices"

	"groundlab/engine/sdtm/internal/standard"
	"groundlab/engine/text"
)

func (c *Checker) extremes(r *Result, t table) {
	var probes []probe
	for _, m := range t.Measures() {
		probes = append(probes, c.probeExtremes(t, m))
	}
	if len(probes) > 0 {
		r.add(scanAll(ExtremeValues, t, probes))
	}
}

// probeExtremes finds values that are impossible, or far from their peers.
func (c *Checker) probeExtremes(t table, m standard.Measure) probe {
	column, inYears := t.Column(m.Variable), is(t, "AGEU", "YEARS", "")
	groups, n := c.group([]table{t}, m.By...)
	measured := func(x float64) bool { return !math.IsNaN(x) && !(m.Dose && x == 0) }
	peers := make([][]float64, n)
	for row, g := range groups {
		if x := column.Number(row); measured(x) {
			peers[g] = append(peers[g], x)
		}
	}
	fences := make([]fence, n)
	for g, values := range peers {
		fences[g] = fenceOf(values)
	}
	hasUnit := t.Has("AGEU")
	impossible := func(row int) bool {
		x, age := column.Number(row), m.Variable == "AGE"
		return x < 0 && (age || m.Dose) || age && x > standard.OldestAge && (!hasUnit || inYears(row))
	}
	return probe{append([]string{m.Variable}, m.By...), func(row int) verdict {
		x, f := column.Number(row), fences[groups[row]]
		return when(measured(x) && (x < f.low || x > f.high || impossible(row)))
	}, func(row int) text.Message {
		cells, f := quote(t, append([]string{m.Variable}, m.By...)...)(row), fences[groups[row]]
		if impossible(row) {
			return text.M("sdtm.why.impossible", "cells", cells)
		}
		return text.M("sdtm.why.extreme", "cells", cells, "median", f.median)
	}}
}

type fence struct{ low, median, high float64 }

// fenceOf gives Tukey's outer fences, three interquartile ranges beyond the
// quartiles. Unlike a mean and a deviation, they are not moved by the outlier.
func fenceOf(values []float64) fence {
	none := fence{low: math.Inf(-1), high: math.Inf(1)}
	if len(values) < standard.FewestPeers {
		return none
	}
	slices.Sort(values)
	q1, median, q3 := quartile(values, 1), quartile(values, 2), quartile(values, 3)
	spread := q3 - q1
	if spread == 0 { // most are the same, as doses are: go by their size
		spread = math.Abs(median)
	}
	if spread == 0 {
		return none
	}
	reach := float64(standard.FenceWidth * spread)
	return fence{q1 - reach, median, q3 + reach}
}

// quartile follows SAS's default definition (QNTLDEF=5): the value at which the
// empirical distribution passes k/4, or the mean of two if it rests there.
func quartile(sorted []float64, k int) float64 {
	below := len(sorted) * k / 4
	if len(sorted)*k%4 == 0 {
		return (sorted[below-1] + sorted[below]) / 2
	}
	return sorted[below]
}
