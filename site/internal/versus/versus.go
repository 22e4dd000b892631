// Package versus words and draws the answer to "does B beat A?", in the same way
// on every page that asks.
package versus

import (
	"math"
	"strconv"

	g "maragu.dev/gomponents"

	"groundlab/engine/stats"
	"groundlab/site/internal/chart"
	"groundlab/site/internal/kit"
)

// Verdict is a paired comparison with the words that a page gives it.
type Verdict struct {
	stats.Paired
	// NameA and NameB name the systems, and Items what they were tried on, in the
	// plural: "problems".
	NameA, NameB, Items string
	// Shares says that results run from 0 to 1, so that a gap reads in points.
	Shares bool
	// LowerWins says that the results are costs or errors.
	LowerWins bool
}

// Says is the verdict in one sentence.
func (v Verdict) Says(c *kit.Ctx) g.Node {
	ahead, behind, d := v.NameB, v.NameA, v.Difference
	if (d.Value < 0) != v.LowerWins {
		ahead, behind = behind, ahead
	}
	if d.Value < 0 {
		d = stats.Interval{Value: -d.Value, Low: -d.High, High: -d.Low}
	}
	id := "versus.undecided"
	switch {
	case v.N < 2 || math.IsNaN(v.P):
		id = "versus.too_few"
	case v.Decided() && math.IsNaN(d.Low):
		id = "versus.beats_always"
	case v.Decided():
		id = "versus.beats"
	case v.Needed == 0:
		id = "versus.level"
	}
	return c.P(id, "ahead", ahead, "behind", behind, "gap", v.gap(c, d.Value), "low", v.number(c, d.Low), "high", v.number(c, d.High),
		"n", v.N, "items", v.Items, "needed", roughly(v.Needed))
}

// Outcome is how B fared against A, as the end of a message's id.
type Outcome string

// The outcomes. Two shares that read the same are Level, whatever the test says.
const (
	Ahead  Outcome = "ahead"
	Behind Outcome = "behind"
	Luck   Outcome = "luck"
	Level  Outcome = "level"
)

// Outcome is for a page that words the verdict itself, and gives the two shares in per cent.
func (v Verdict) Outcome(c *kit.Ctx) Outcome {
	switch {
	case c.Num(v.A, "pct") == c.Num(v.B, "pct"):
		return Level
	case !v.Decided():
		return Luck
	case v.B > v.A:
		return Ahead
	}
	return Behind
}

// Evidence is small print: the wins, the losses and the test.
func (v Verdict) Evidence(c *kit.Ctx) g.Node {
	if v.N < 2 || math.IsNaN(v.P) {
		return nil
	}
	wins, losses, won, lost := v.Wins, v.Losses, v.Won, v.Lost
	if v.LowerWins {
		wins, losses, won, lost = losses, wins, lost, won
	}
	id := "versus.evidence"
	if v.Test != stats.McNemar && wins > 0 && losses > 0 { // many small wins may weigh less than a few large losses
		id = "versus.evidence_sized"
	}
	return kit.Note(c.P(id, "b", v.NameB, "wins", wins, "losses", losses, "ties", v.N-wins-losses, "n", v.N, "items", v.Items,
		"won", v.margin(c, won/float64(wins)), "lost", v.margin(c, lost/float64(losses)),
		"test", c.T("versus.test."+string(v.Test)), "p", PValue(v.P)))
}

// Figure draws the gap and its interval around zero. id is unique on the page.
func (v Verdict) Figure(c *kit.Ctx, id string, half bool) g.Node {
	d := v.Difference
	row := chart.Range{Label: v.NameB + " − " + v.NameA, Value: d.Value, Low: d.Low, High: d.High, Color: chart.Gray, Words: v.number(c, d.Value)}
	if d.Low < d.High {
		row.Words = c.T("versus.range", "gap", row.Words, "low", v.number(c, d.Low), "high", v.number(c, d.High))
	}
	if v.Decided() {
		row.Color = chart.Blue
	}
	reach := 1.15 * math.Abs(d.Value)
	if d.Low < d.High {
		reach = 1.15 * max(-d.Low, d.High)
	}
	if !(reach > 0) {
		reach = 0.1
	}
	axis := chart.Axis{Title: c.T("versus.axis"), Min: -reach, Max: reach}
	if v.Shares {
		axis.Title, axis.Format = c.T("versus.axis_points"), "pct"
	}
	left, right := c.T("versus.better", "name", v.NameA), c.T("versus.better", "name", v.NameB)
	if v.LowerWins {
		left, right = right, left
	}
	return chart.Ranges{ID: id, Title: c.T("versus.title"), X: axis, Rows: []chart.Range{row}, Rules: []chart.Rule{{}}, Left: left, Right: right, Half: half}.Draw(c)
}

// Card is the sentence, the figure and the evidence, for a section of a page.
func (v Verdict) Card(c *kit.Ctx, id string, half bool) g.Node {
	return g.Group{g.El("p", v.Says(c)), v.Figure(c, id, half), v.Evidence(c)}
}

// PValue spells "p = 0.003", and never rounds a value below 0.05 up to it.
func PValue(p float64) string {
	if p < 0.001 {
		return "p < 0.001"
	}
	if p < 0.05 {
		p = min(p, 0.049)
	}
	return "p = " + strconv.FormatFloat(p, 'f', 3, 64)
}

func (v Verdict) gap(c *kit.Ctx, x float64) string {
	if v.Shares {
		return c.T("versus.points", "n", v.number(c, x))
	}
	return v.number(c, x)
}

func (v Verdict) margin(c *kit.Ctx, x float64) string {
	if x < 1e-6 {
		return c.T("versus.negligible")
	}
	return v.gap(c, x)
}

// number keeps enough digits that an end just clear of zero does not read as zero.
func (v Verdict) number(c *kit.Ctx, x float64) string {
	places := 3
	if v.Shares {
		x, places = 100*x, 1
	} else if math.Abs(v.Difference.Value) >= 10 {
		places = 1
	}
	for x != 0 && places < 6 && math.Abs(x) < 0.5*math.Pow10(-places) {
		places++
	}
	return c.Num(x, strconv.Itoa(places))
}

// roughly rounds n up to two significant digits.
func roughly(n int) int {
	unit := 1
	for n/unit >= 100 {
		unit *= 10
	}
	return (n + unit - 1) / unit * unit
}
