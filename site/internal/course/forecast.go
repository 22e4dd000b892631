package course

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"groundlab/engine/lab"
	"groundlab/site/internal/chart"
	"groundlab/site/internal/kit"
)

// forecast draws one gauge: what it was, the student's guess, and in the end the truth.
// It is a bar with a handle, or a curve to draw. Unseen sliders hold the guess, for the
// keyboard, and the shim sets them from a pointer that moves over the part marked data-draw.
func (v stepView) forecast(q guess, place int) g.Node {
	was, now := q.was, math.NaN()
	if v.unmoved != nil {
		was = q.Read(v.unmoved)
	}
	if v.choice >= 0 && v.panel.Current() && v.panel.Result != v.unmoved {
		now = q.Read(v.panel.Result)
	}
	// A guess is about the step's own case, and says nothing of another that the student has turned to.
	guessed := q.made() && v.unmoved == v.before
	figures := g.Group{kit.Span("was", g.Text(v.Num(was, q.Format)))}
	switch {
	case !math.IsNaN(now):
		figures = append(figures, g.Text(" → "), kit.Span("now", g.Text(v.Num(now, q.Format))))
	case guessed:
		figures = append(figures, g.Text(" → "), kit.Span("guessed", g.Text(v.Num(q.end(), q.Format))))
	}
	remark := h.P(h.Class("note miss"), g.Text(v.remark(q)))
	direction, picture := "x", g.Group{v.track(q, was, now, guessed), v.ends(q, remark)}
	if v.Sketched() {
		direction, picture = "y", g.Group{v.sketch(q, place).Draw(v.Ctx), remark}
	}
	return kit.Div("gauge", kit.Div("gauge-head", kit.Span("headline-name", g.Text(q.Label.In(v.Lang))), kit.Span("headline-value", figures)),
		kit.Div("forecast", g.If(v.open, g.Group{h.Data("draw", direction), v.sliders(q, place)}), picture))
}

func (v stepView) sliders(q guess, place int) (sliders g.Group) {
	spelt := func(x float64) string { return strconv.FormatFloat(x, 'g', 10, 64) }
	for i, x := range q.line()[1:] {
		label := v.T("course.guess_of", "figure", q.Label.In(v.Lang))
		if v.Sketched() {
			label = v.T("course.guess_at", "figure", q.Label.In(v.Lang), "knob", v.panel.Term("knob", v.Step.Knob), "value", v.stopNames()[i+1])
		}
		sliders = append(sliders, h.Input(h.Type("range"), h.Class("unseen"), h.ID(fmt.Sprintf("guess-%d-%d", place+1, i+1)),
			h.Min(spelt(q.low)), h.Max(spelt(q.high)), h.Step(spelt(q.step)), h.Value(spelt(x)), kit.Bind(q.params[i], spelt(x)),
			h.Aria("label", label), h.Aria("valuetext", v.Num(x, q.Format))))
	}
	return sliders
}

// track is a bar up to the figure, with a mark where it was and a handle where it is guessed to go.
func (v stepView) track(q guess, was, now float64, guessed bool) g.Node {
	at := func(class string, x float64) g.Node {
		return kit.Span(class, kit.Level((x-q.low)/(q.high-q.low)))
	}
	bar := at("bar", was)
	if !math.IsNaN(now) {
		bar = at("bar true", now)
	}
	return kit.Div("guess-track", h.Data("area", ""), h.Aria("hidden", "true"), bar, at("start", was), g.If(guessed || v.open, at("handle", q.end())))
}

// ends names the two ends of a track, with a remark between them.
func (v stepView) ends(q guess, remark g.Node) g.Node {
	format := q.Format
	if format == "pct" {
		format = "pct0"
	}
	end := func(x float64) g.Node { return h.Span(h.Aria("hidden", "true"), g.Text(v.Num(x, format))) }
	return kit.Div("ends", end(q.low), remark, end(q.high))
}

func (v stepView) sketch(q guess, place int) chart.Sketch {
	s := chart.Sketch{
		ID: "forecast-" + strconv.Itoa(place+1), Title: q.Label.In(v.Lang), Half: len(v.Gauges) > 1, Low: !v.curveAlone(), Open: v.open,
		X: chart.Axis{Title: v.panel.Term("knob", v.Step.Knob), Names: v.stopNames()}, Y: chart.Axis{Format: q.Format, Min: q.low, Max: q.high},
		Known: []float64{q.was}, KnownName: v.T("course.truth"), Guess: q.line(), GuessName: v.T("course.yours"),
	}
	for _, r := range v.curve {
		s.Known = append(s.Known, q.Read(r))
	}
	if !q.made() && v.open {
		s.Invite = v.T("course.draw")
	} else if !q.made() {
		s.Guess, s.GuessName = slices.Repeat([]float64{math.NaN()}, len(s.Guess)), ""
	}
	return s
}

// stopNames words the knob's values, from its start to its end.
func (v stepView) stopNames() (names []string) {
	for _, value := range slices.Concat([]string{v.before.Knobs.Spell(v.Step.Knob)}, v.Along, []string{v.To}) {
		names = append(names, dealt(v.panel, v.Step.Knob, value))
	}
	return names
}

// remark invites a guess, and in the end says how far off it was.
func (v stepView) remark(q guess) string {
	switch {
	case v.open && v.Sketched():
		return ""
	case v.open && !q.made():
		return v.T("course.drag")
	case v.open:
		return v.T("course.dragged")
	case !q.made() || v.after == nil || v.panel.Result != v.after:
		return ""
	}
	return v.miss(q, v.after)
}

// miss compares the guess with the truth as both are shown, so that the three figures add up.
func (v stepView) miss(q guess, after *lab.Result) string {
	scale, decimals, unit := 1.0, 0, ""
	switch q.Format {
	case "pct0":
		scale, unit = 100, "_points"
	case "pct", "points":
		scale, decimals, unit = 100, 1, "_points"
	default:
		decimals, _ = strconv.Atoi(q.Format) // a count has none
	}
	shown := func(x float64) float64 {
		rounded, _ := strconv.ParseFloat(strings.ReplaceAll(v.Num(math.Abs(scale*x), strconv.Itoa(decimals)), ",", ""), 64)
		return math.Copysign(rounded, x)
	}
	gap, id := shown(q.end())-shown(q.Read(after)), "course.guess_exact"
	if gap > 0 {
		id = "course.guess_high" + unit
	} else if gap < 0 {
		id = "course.guess_low" + unit
	}
	return v.T(id, "guess", v.Num(q.end(), q.Format), "gap", v.Num(math.Abs(gap), strconv.Itoa(decimals)), "n", math.Abs(gap))
}
