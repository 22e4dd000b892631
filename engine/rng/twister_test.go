package rng

import (
	"strings"
	"testing"
)

// The values are CPython's random.Random("x" * n).random().
func TestSeedsAsLongAsTheStateMatchPython(t *testing.T) {
	for n, want := range map[int]float64{
		2424: 0.7448822940084145,
		2428: 0.8010230783352884,
		2432: 0.8918805677608014,
		2436: 0.6285143736082678,
		9000: 0.8901709556952196,
	} {
		if got := newString(strings.Repeat("x", n)).Float64(); got != want {
			t.Errorf("%d characters: %v, want %v", n, got, want)
		}
	}
}
