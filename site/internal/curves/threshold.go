package curves

import (
	"math"
	"sort"
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"groundlab/engine/stats"
	"groundlab/site/internal/kit"
)

// shown turns a curve's threshold into the user's score, or back.
func (v View) shown(threshold float64) float64 {
	if v.Negated {
		return 0 - threshold // not −0
	}
	return threshold
}

func (v View) param() string {
	if v.Knob != "" {
		return v.Knob
	}
	return "ui.threshold"
}

// asked is the threshold that the link gives, as it is spelled and on the
// curve's scale. That is NaN if it gives none, or no number.
func (v View) asked(c *kit.Ctx) (spelling string, threshold float64) {
	spelling = c.UI("threshold")
	if v.Knob != "" {
		spelling = c.Knobs.Spell(v.Knob)
	}
	x, err := strconv.ParseFloat(strings.NewReplacer(",", ".", "−", "-", " ", "").Replace(spelling), 64)
	if err != nil {
		return spelling, math.NaN()
	}
	return spelling, v.shown(x)
}

// Point is the first series at the threshold. Until the user moves it, or if it
// is left over from scores on another scale, it stands where recall most exceeds
// the false positive rate.
func (v View) Point(c *kit.Ctx) stats.Point {
	curve := v.Series[0].Curve
	_, threshold := v.asked(c)
	low, high := curve.Range()
	if v.Typed && !math.IsNaN(threshold) || v.round(low) <= threshold && threshold <= high {
		return curve.At(threshold)
	}
	best := curve.Best(func(m stats.Confusion) float64 { return m.Recall() - m.FPR() })
	if math.IsNaN(best.Threshold) && len(curve.Points) > 0 {
		return curve.Points[len(curve.Points)/2]
	}
	return best
}

// round shortens a threshold as far as it can with the same items flagged.
func (v View) round(threshold float64) float64 {
	curve := v.Series[0].Curve
	return roundDown(threshold, func(x float64) bool { return curve.At(x).Confusion == curve.At(threshold).Confusion })
}

// roundDown gives the shortest decimal, of four digits or more, that is at most x
// and serves as well.
func roundDown(x float64, serves func(float64) bool) float64 {
	round := func(y float64, digits int) float64 {
		y, _ = strconv.ParseFloat(strconv.FormatFloat(y, 'g', digits, 64), 64)
		return y
	}
	for digits := 4; digits < 17 && math.Abs(x) < math.MaxFloat64; digits++ {
		short := round(x, digits)
		if short > x {
			short = round(short-math.Pow10(int(math.Floor(math.Log10(math.Abs(x))))+1-digits), digits)
		}
		if short <= x && serves(short) {
			return short
		}
	}
	return x
}

// spell writes a threshold so that typing it gives the same counts.
func (v View) spell(threshold float64) string { return SpellScore(v.shown(v.round(threshold))) }

// SpellScore writes no +, which means a blank in a link.
func SpellScore(x float64) string {
	return strings.ReplaceAll(strconv.FormatFloat(x, 'g', -1, 64), "+", "")
}

func (v View) moveTo(threshold float64) g.Node { return kit.Set(v.param(), v.spell(threshold)) }

// Controls gives the slider and what the threshold does.
func (v View) Controls(c *kit.Ctx) g.Node {
	at := v.Point(c)
	return g.Group{v.slider(c, at.Threshold), v.counts(c, at)}
}

// slider stops at scores that occur, at even steps in the number flagged, so it
// is as easy to use where they bunch as where they are sparse.
func (v View) slider(c *kit.Ctx, threshold float64) g.Node {
	points := v.Series[0].Curve.Thin(curvePoints)
	stops, at := make([]string, len(points)), sort.Search(len(points)-1, func(i int) bool { return points[i+1].Threshold < threshold })
	for i, p := range points {
		stops[len(stops)-1-i] = v.spell(p.Threshold)
	}
	position, label, shown := strconv.Itoa(len(stops)-1-at), c.T("curves.flag_above"), v.spell(threshold)
	if v.Negated {
		label = c.T("curves.flag_below")
	}
	value := h.Strong(h.Class("n"), g.Text(shown))
	var unread g.Node
	if v.Typed {
		typed, asked := v.asked(c)
		if typed != "" && math.IsNaN(asked) {
			unread = kit.Note(g.Text(c.T("curves.not_number", "typed", kit.Clip(typed, 40), "threshold", shown)))
		}
		value = h.Input(h.Type("text"), h.ID("ui-threshold-box"), h.AutoComplete("off"), h.Value(shown), kit.Bind(v.param(), shown))
	}
	return kit.Div("threshold", kit.Field(label, value,
		h.Input(h.Type("range"), h.ID("ui-threshold"), h.Min("0"), h.Max(strconv.Itoa(len(stops)-1)), h.Step("1"), h.Value(position), h.Aria("label", label),
			kit.Bind(v.param(), position), g.Attr("data-stops", strings.Join(stops, ",")), h.Aria("valuetext", shown))), unread)
}

func (v View) counts(c *kit.Ctx, p stats.Point) g.Node {
	count := func(tone kit.Tone, share float64, id string, pairs ...any) g.Node {
		if math.IsNaN(share) { // there are none to count among
			return nil
		}
		return h.Li(kit.Meter(tone, share), h.Span(c.P(id, append(pairs, "share", share)...)))
	}
	return h.Ul(h.Class("threshold-counts"),
		count(kit.Good, p.Recall(), "curves.caught", "n", p.TP, "of", p.TP+p.FN, "class", v.Positive),
		count(kit.Bad, p.FPR(), "curves.alarms", "n", p.FP, "of", p.FP+p.TN, "class", v.Negative),
		count(kit.Info, p.Precision(), "curves.right", "n", p.TP, "of", p.TP+p.FP))
}
