package records

import (
	"math"
	"slices"
	"strings"

	"groundlab/engine/internal/read"
)

// This file finds the rows of totals and means that end a table.

// A table may end in so many summaries, of at least so many records.
const mostSummaries, fewestSummed = 4, 5

// tail holds the last records back from a survey, since they may be summaries.
type tail []raw

// add takes in a record, and has the sheet see the one that it pushes out.
func (t *tail) add(s *Sheet, r raw) {
	var spare []Member
	if len(*t) == mostSummaries {
		s.see((*t)[0])
		spare, *t = (*t)[0].members[:0], slices.Delete(*t, 0, 1)
	}
	r.members = append(spare, r.members...)
	*t = append(*t, r)
}

// end has the sheet see the records above the summaries. After a first summary, any
// row that is unlike the records is one too, such as a standard deviation.
func (t tail) end(s *Sheet) {
	isRecord := func(r raw) bool {
		sums, unlike := s.summedBy(r)
		return !sums && !unlike
	}
	for i, r := range t {
		sums, unlike := s.summedBy(r)
		if s.form.Summed && s.Records >= fewestSummed && sums && unlike && !slices.ContainsFunc(t[i:], isRecord) {
			s.summaries, s.Records = len(t)-i, s.Records+len(t)-i
			return
		}
		s.see(r)
	}
}

// summedBy reports whether each number of a row is the sum or the mean of its field so
// far. As a record's may be so by chance, it also reports whether the row is unlike a
// record: by its name, by a number that its field could not hold, or by agreeing too closely.
func (s *Sheet) summedBy(r raw) (sums, unlike bool) {
	const tooManyDecimals = 4
	agreed, differs := 0, false
	for i, m := range r.members {
		f := s.byPath[m.Name]
		if f == nil {
			return false, false
		}
		x, err := number(r.table, m.Name, m.Text)
		if err != nil || math.IsNaN(x) {
			unlike = unlike || i == 0 && (m.Empty() || f.CountsRows() || read.Names{"total", "sum", "average", "avg", "mean", "overall", "平均", "平均值"}.Has(m.Text))
		} else if f.Numeric() && !f.CountsRows() && len(f.Values) != 1 {
			decimals := decimalsOf(m.Text)
			mean := f.sum / float64(f.Numbers+f.Grades)
			near := func(y float64) bool { return roundsTo(y, x, decimals) }
			sums, agreed = true, agreed+decimals
			differs = differs || !near(f.sum) && !near(mean) && !(f.largest <= 1 && near(100*mean))
			unlike = unlike || math.Abs(x) > f.largest || !f.fractions && x != math.Floor(x)
		}
	}
	sums = sums && !differs
	return sums, unlike || sums && agreed >= tooManyDecimals
}

// decimalsOf counts the decimal places of a number as it is written. 58.8% has three.
func decimalsOf(cell string) (n int) {
	digits := strings.TrimRight(cell, "% ")
	if at := strings.LastIndexAny(digits, ".,"); at >= 0 {
		n = len(digits) - at - 1
	}
	return n + 2*strings.Count(cell, "%")
}

// roundsTo reports whether y may be written as x. A whole number must be exact, as
// every mean of 0s and 1s rounds to one of them.
func roundsTo(y, x float64, decimals int) bool {
	slack := float64(1e-9 * math.Abs(y))
	if x != math.Floor(x) {
		slack += float64(0.5 * math.Pow10(-decimals))
	}
	return math.Abs(x-y) <= slack
}
