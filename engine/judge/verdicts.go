// Package judge measures an LLM judge against people: how often they agree,
// and whether the order or the length of two answers sways it.
package judge

import (
	"math"

	"groundlab/engine/records"
	"groundlab/engine/stats"
)

// Verdict indexes [Sheet.Names].
type Verdict int8

// The verdicts that every sheet has. A and B name the two answers of a pair,
// wherever they were shown.
const (
	Blank Verdict = iota - 1
	A
	B
)

// Item is one thing that was judged. Only Judge is never Blank.
type Item struct {
	Judge, Human Verdict
	// Swapped is the judge's verdict when B was shown first.
	Swapped Verdict
	// Longer is the longer answer, or Blank if that is unknown or neither.
	Longer Verdict
}

// Sheet is a judge's verdicts, with people's on some of the same items.
type Sheet struct {
	Items []Item
	Names []string
	records.Tally

	bySpelling map[string]Verdict
	// turned says that people's yes is the judge's no.
	turned bool
}

// Counts gives how often people gave each verdict (the row) and the judge each
// (the column), over the labelled items.
func (s *Sheet) Counts() [][]int {
	counts := make([][]int, len(s.Names))
	for i := range counts {
		counts[i] = make([]int, len(s.Names))
	}
	for _, item := range s.Items {
		if item.Human != Blank {
			counts[item.Human][item.Judge]++
		}
	}
	return counts
}

// Agreement is how often the judge says what people do.
type Agreement struct {
	stats.Interval
	Labelled int
	// Chance is the agreement of two who guess, each with their own habits. Kappa
	// is Cohen's: how much of the way from there to 1 the judge gets.
	Chance, Kappa float64
}

// Agree measures the agreement in a table that Counts gave.
func Agree(counts [][]int) Agreement {
	agreed, n, byChance := 0, 0, 0
	for v := range counts {
		human, judge := 0, 0
		for other := range counts {
			human += counts[v][other]
			judge += counts[other][v]
		}
		agreed += counts[v][v]
		n += human
		byChance += human * judge
	}
	return Agreement{stats.Wilson(agreed, n), n, stats.Rate(byChance, n*n), stats.Rate(agreed*n-byChance, n*n-byChance)}
}

// Flagged counts the items to which the judge gave a verdict, and sets the
// labelled ones against people's.
func (s *Sheet) Flagged(positive Verdict) (flagged int, labelled stats.Confusion) {
	for _, item := range s.Items {
		if item.Judge == positive {
			flagged++
		}
		if item.Human != Blank {
			labelled.Add(item.Judge == positive, item.Human == positive)
		}
	}
	return flagged, labelled
}

// Order is what came of judging pairs in both orders.
type Order struct {
	Pairs, Same int
	// FirstShare is, of all the verdicts for A or B, the share for the answer shown first.
	FirstShare float64
	// Bias sets the pairs on which the judge chose the first place both times (its
	// wins) against those on which it chose the second.
	Bias stats.Paired
}

// Order measures position bias.
func (s *Sheet) Order() Order {
	var o Order
	var alwaysFirst, alwaysSecond []float64
	first, second := 0, 0
	for _, item := range s.Items {
		if item.Swapped == Blank {
			continue
		}
		o.Pairs++
		o.Same += count(item.Judge == item.Swapped)
		first += count(item.Judge == A) + count(item.Swapped == B)
		second += count(item.Judge == B) + count(item.Swapped == A)
		alwaysFirst = append(alwaysFirst, float64(count(item.Judge == A && item.Swapped == B)))
		alwaysSecond = append(alwaysSecond, float64(count(item.Judge == B && item.Swapped == A)))
	}
	o.FirstShare, o.Bias = stats.Rate(first, first+second), stats.Compare(alwaysSecond, alwaysFirst)
	return o
}

// Length gives how often the judge chose the longer answer. The longer may well
// be the better, so the bias sets that against people's choices on the same pairs.
func (s *Sheet) Length() (longer stats.Interval, bias stats.Paired) {
	var byPeople, byJudge []float64
	chosen, n := 0, 0
	for _, item := range s.Items {
		if item.Longer == Blank || item.Judge > B {
			continue
		}
		n++
		chosen += count(item.Judge == item.Longer)
		if item.Human == A || item.Human == B {
			byPeople = append(byPeople, float64(count(item.Human == item.Longer)))
			byJudge = append(byJudge, float64(count(item.Judge == item.Longer)))
		}
	}
	return stats.Wilson(chosen, n), stats.Compare(byPeople, byJudge)
}

func count(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

func longerOf(a, b float64) Verdict {
	switch {
	case math.IsNaN(a+b) || a == b:
		return Blank
	case a > b:
		return A
	}
	return B
}
