package grounding

import (
	"math"
	"slices"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"groundlab/engine/lab"
	"groundlab/engine/lab/grounding"
	"groundlab/site/internal/chart"
	"groundlab/site/internal/kit"
)

// This file holds what the pages with a real writer or judge share: the switch, and
// the comparison with the simulation.

// partKnobs are drawn by the switch.
var partKnobs = []string{"writer", "judge", "classifier"}

const comparedID = "real-or-simulated"

func isReal(c *kit.Ctx, part string) bool { return c.Knobs.Value(part) == grounding.Real }

// byJudge chooses a page's main knobs. With a real judge, the simulated one's error rates
// move only the comparison, and so are folded.
func byJudge(simulated []string, real ...string) func(*kit.Ctx) []string {
	return func(c *kit.Ctx) []string {
		if isReal(c, "judge") {
			return real
		}
		return simulated
	}
}

// withParts puts the switch above a view's figure and, if a part is real, says where
// the simulation disagrees. drawn are the further comparisons that the figure holds.
func withParts(c *kit.Ctx, parts *grounding.RealParts, v kit.View, drawn ...grounding.Comparison) kit.View {
	if parts == nil {
		v.Figure = g.Group{partSwitch(c, nil), v.Figure}
		return v
	}
	if c.Embed { // a slide has room only for the run's size
		v.Figure = g.Group{partSwitch(c, kit.Span("note", g.Text(c.T("parts.size", "people", parts.People)))), v.Figure}
	} else {
		verdict := h.P(h.Class("parts-verdict"), h.ID("parts-verdict"), disagreement(c, parts.People, slices.Concat(parts.Compared, drawn)), unreadCount(c, parts.Writing))
		v.Figure = g.Group{partSwitch(c, nil), verdict, v.Figure}
	}
	sections := []kit.Section{{ID: comparedID, Title: c.T("parts.compared"), Body: comparedBars(c, parts)}}
	if parts.Writing != nil {
		sections = append(sections, kit.Section{ID: "written", Title: c.T("parts.written"), Body: writtenList(c, parts.Writing)})
	}
	v.Sections = append(sections, v.Sections...)
	return v
}

// partSwitch stands on the experiment's own page, and in a slide or a lesson that asks for it.
func partSwitch(c *kit.Ctx, note g.Node) g.Node {
	var groups g.Group
	for _, name := range partKnobs {
		knob, has := c.Experiment.Knob(name)
		wanted := c.Link.Path == c.Experiment.ID && !c.Embed || c.Movable != nil && c.CanMove(name) || slices.Contains(strings.Split(c.Link.Get("show"), ","), name)
		idle := name == "classifier" && (c.Result.Classifier == nil || !c.Result.Classifier.BuiltIn)
		if has && wanted && !idle {
			groups = append(groups, partTabs(c, knob))
		}
	}
	return g.If(groups != nil || note != nil, kit.Div("part-switches", h.ID("parts"), groups, note))
}

func partTabs(c *kit.Ctx, knob lab.Knob) g.Node {
	var tabs g.Group
	for _, value := range knob.Choices {
		var click g.Node
		if value != c.Knobs.Text(knob.Name) {
			click = kit.Set(append(kit.Clearing(leftBehind(c, knob, value)), knob.Name, value)...)
		}
		tabs = append(tabs, kit.Button(c.Term("choice", knob.Name+"."+value), h.ID(knob.Name+"-"+value), kit.Pressed(click == nil), click))
	}
	name := c.Term("knob", knob.Name)
	return kit.Div("part-switch", h.Role("group"), h.Aria("label", name), h.Span(kit.Tip(c.Term("knob", knob.Name+".help")), g.Text(name)), tabs)
}

// leftBehind lists the knobs that go back to their defaults when a part is switched.
// A built-in recording holds few other settings, so a switch to one leaves them all.
func leftBehind(c *kit.Ctx, knob lab.Knob, value string) (names []string) {
	other := map[string]string{"writer": "judge", "judge": "writer"}[knob.Name]
	own := func(a *lab.Answerer) bool { return a != nil && !a.BuiltIn }
	if other == "" || value == grounding.Simulated && !isReal(c, other) || own(c.Result.Model) || own(c.Result.Classifier) {
		return knob.Resets
	}
	for _, name := range c.Knobs.Names() {
		samePerson := name == "entity" && isReal(c, other)
		if c.Link.Has(name) && !slices.Contains(partKnobs, name) && !samePerson && name != "hypothesis" && name != "premise" {
			names = append(names, name)
		}
	}
	return names
}

// recordedSweeps offers every sweep of a simulation, and of real parts only those that need no new call.
func recordedSweeps(experiment string, parts *grounding.RealParts, free ...string) (knobs []string) {
	if parts != nil {
		return free
	}
	e, _ := lab.Find(experiment)
	for _, k := range e.Knobs {
		knobs = append(knobs, k.Name)
	}
	return knobs
}

func measureName(c *kit.Ctx, row grounding.Comparison) string {
	if setup := "factuality.setup." + row.Measure; c.Has(setup) {
		return c.T(setup)
	}
	return c.T("parts.measure." + row.Measure)
}

func measureFormat(row grounding.Comparison) string {
	if strings.HasPrefix(row.Measure, "auroc") {
		return "2"
	}
	return "pct0"
}

// disagreement gives the size of the run, and the widest gap that is beyond chance.
func disagreement(c *kit.Ctx, people int, rows []grounding.Comparison) g.Node {
	apart := slices.DeleteFunc(slices.Clone(rows), func(row grounding.Comparison) bool { return !row.Disagrees })
	if len(apart) == 0 {
		return c.P("parts.says_agrees", "people", people)
	}
	gap := func(row grounding.Comparison) float64 { return math.Abs(row.Real - row.Simulated) }
	widest := apart[0]
	for _, row := range apart {
		if gap(row) > gap(widest) {
			widest = row
		}
	}
	return c.P("parts.says_disagrees", "people", people, "count", len(apart), "of", len(rows), "measure", measureName(c, widest),
		"real", c.Num(widest.Real, measureFormat(widest)), "simulated", c.Num(widest.Simulated, measureFormat(widest)))
}

func unreadCount(c *kit.Ctx, w *grounding.Writing) g.Node {
	if w == nil || len(w.Unread) == 0 {
		return nil
	}
	return kit.Span("note", g.Text(" "+c.T("parts.not_graded", "unread", w.UnreadSentences, "sentences", w.Sentences, "details", w.UnreadDetails)))
}

func comparedKeys(c *kit.Ctx) []chart.Key {
	return []chart.Key{{Name: c.Term("column", "real"), Color: chart.Teal}, {Name: c.Term("column", "simulated"), Color: chart.Gray}}
}

// comparedRow marks a disagreement with a sign, as bold type may be in use for the chosen row.
func comparedRow(label string, row grounding.Comparison) chart.Row {
	if row.Disagrees {
		label += " ≠"
	}
	return chart.Row{Label: label, Bars: []chart.Bar{{Value: row.Real, Low: row.Low, High: row.High}, {Value: row.Simulated, Low: row.SimulatedLow, High: row.SimulatedHigh}}}
}

func comparedBars(c *kit.Ctx, parts *grounding.RealParts) g.Node {
	if len(parts.Compared) == 0 {
		return kit.Note(g.Text(c.T("detector.silent")))
	}
	bars := chart.Bars{ID: "compared", Title: c.T("parts.compared"), Keys: comparedKeys(c), X: chart.Axis{Title: c.T("parts.axis"), Format: "pct0", Max: 1}}
	for _, row := range parts.Compared {
		if measureFormat(row) != "pct0" {
			bars.X.Format = measureFormat(row)
		}
		drawn := comparedRow(measureName(c, row), row)
		drawn.Chosen = row.Disagrees
		bars.Rows = append(bars.Rows, drawn)
	}
	return g.Group{bars.Draw(c), kit.Note(c.P("parts.compared.note", "people", parts.People))}
}
