package grounding

import (
	"maps"
	"math"
	"slices"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"groundlab/engine/lab"
	"groundlab/engine/lab/grounding"
	"groundlab/engine/world"
	"groundlab/site/internal/chart"
	"groundlab/site/internal/kit"
	"groundlab/site/internal/link"
)

func conditionBars(c *kit.Ctx, a *grounding.Ask) g.Node {
	bars := chart.Bars{
		ID: "conditions", Title: c.T("ask.conditions"), X: chart.Axis{Title: c.T("ask.conditions.axis"), Format: "pct0", Max: 1}, Stacked: true,
		Keys: []chart.Key{{Name: c.T("ask.kind.right"), Color: chart.Green}, {Name: c.T("ask.kind.abstained"), Color: chart.Gray}, {Name: c.T("ask.kind.wrong"), Color: chart.Red}},
	}
	for _, condition := range a.Conditions {
		label := c.T("ask.condition." + condition.Trap)
		if condition.K == 0 {
			label = c.T("ask.condition.closed")
		}
		if condition.Strict {
			label = c.T("ask.condition.strict", "condition", label)
		}
		var people any // the default follows the trap
		if c.Link.Has("people") {
			people = condition.People
		}
		open := kit.Set("trap", condition.Trap, "k", condition.K, "strict", condition.Strict, "people", people, "samples", nil, "ui.question", nil)
		row := chart.Row{Label: label, Chosen: condition.Trap == c.Knobs.Text("trap") && condition.K == c.Knobs.Int("k") && condition.Strict == c.Knobs.Bool("strict")}
		read := condition.Right + condition.Abstained + condition.Wrong
		for _, count := range []int{condition.Right, condition.Abstained, condition.Wrong} {
			row.Bars = append(row.Bars, chart.Bar{Value: float64(count) / float64(max(read, 1)), Note: c.T("ask.of", "count", count, "of", read), Click: open})
		}
		bars.Rows = append(bars.Rows, row)
	}
	return g.Group{bars.Draw(c), kit.Note(g.Text(c.T("ask.conditions.note")))}
}

// askFit shows the real outcomes beside the simulated ones, then the chances.
func askFit(c *kit.Ctx, a *grounding.Ask) g.Node {
	if a.Unreadable == a.Questions {
		return kit.Note(g.Text(c.T("ask.fit.none")))
	}
	bars := chart.Bars{
		ID: "fit", Title: c.T("ask.fit"), X: chart.Axis{Title: c.T("ask.conditions.axis"), Format: "pct0", Max: 1},
		Keys: []chart.Key{{Name: c.T("ask.fit.real"), Color: chart.Teal}, {Name: c.T("ask.fit.fitted"), Color: chart.Purple}, {Name: c.T("ask.fit.default"), Color: chart.Gray}},
	}
	var gaps []string
	for _, o := range a.Outcomes {
		const visible = 0.005
		name := c.T("ask.kind." + o.Outcome)
		if max(o.Real, o.Fitted, o.Default) >= visible {
			bars.Rows = append(bars.Rows, chart.Row{Label: name, Chosen: o.Disagrees, Bars: []chart.Bar{{Value: o.Real, Low: o.Low, High: o.High}, {Value: o.Fitted}, {Value: o.Default}}})
		}
		if o.Disagrees {
			gaps = append(gaps, c.T("ask.fit.gap", "outcome", name, "real", o.Real, "simulated", o.Fitted))
		}
	}
	verdict := "ask.fit.agrees"
	if len(gaps) > 0 {
		verdict = "ask.fit.disagrees"
	}
	var fitted []any
	for _, knob := range slices.Sorted(maps.Keys(a.Fitted)) {
		fitted = append(fitted, knob, a.Fitted[knob])
	}
	return g.Group{
		h.P(c.P(verdict, "simulated", a.Simulated, "real", a.Accuracy, "outcomes", gaps), g.If(c.Knobs.Text("trap") == "injection", g.Text(" "+c.T("ask.fit.no_injection")))),
		bars.Draw(c), chanceTable(c, a),
		kit.Row(h.A(h.ID("open-fitted"), h.Class("button primary"), h.Href(c.Href("factuality", fitted...)), g.Text(c.T("ask.fit.open")))),
	}
}

func chanceTable(c *kit.Ctx, a *grounding.Ask) g.Node {
	factuality, _ := lab.Find("factuality")
	return c.Table(kit.Table{
		ID: "chances", Title: c.Term("table", "fit"), Len: len(a.Fit),
		Columns: []kit.Column{
			{Title: c.Term("column", "knob")}, {Title: c.Term("column", "default"), Format: "2"}, {Title: c.Term("column", "estimate"), Format: "2"},
			{Title: c.T("ask.fit.interval")}, {Title: c.T("ask.fit.evidence")},
		},
		Row: func(i int) []any {
			e := a.Fit[i]
			name, _ := factuality.Term("knob", e.Knob)
			if e.Questions == 0 {
				return []any{name, e.Default, nil, nil, c.T("ask.fit.untested")}
			}
			return []any{name, e.Default, e.Estimate, c.T("ask.fit.range", "low", e.Low, "high", e.High), c.T("ask.of", "count", e.Count, "of", e.Questions)}
		},
	})
}

func askDetectors(c *kit.Ctx, a *grounding.Ask) g.Node {
	if !(a.Accuracy > 0 && a.Wrong > 0) {
		return kit.Note(g.Text(c.T("ask.detectors.one_sided")))
	}
	bars := chart.Bars{
		ID: "detectors", Title: c.T("ask.detectors"), X: chart.Axis{Title: c.T("ask.detectors.axis"), Format: "2", Max: 1},
		Rules: []chart.Rule{{At: 0.5, Label: c.T("ask.detectors.chance")}},
	}
	for _, d := range a.Detectors {
		if !math.IsNaN(d.AUROC) {
			bar := chart.Bar{Value: d.AUROC, Low: d.Low, High: d.High, Color: chart.Teal, Note: c.T("ask.detectors.count", "wrong", d.Wrong, "right", d.Right)}
			bars.Rows = append(bars.Rows, chart.Row{Label: c.T("ask.detector." + d.Detector), Bars: []chart.Bar{bar}})
		}
	}
	var parts g.Group
	if len(bars.Rows) > 0 {
		parts = append(parts, bars.Draw(c), kit.Note(g.Text(c.T("ask.detectors.note"))))
	}
	if math.IsNaN(a.AUROCProbability) {
		parts = append(parts, kit.Note(g.Text(c.T("ask.detectors.no_tokens"))))
	}
	if len(a.Samples) == 0 {
		parts = append(parts, offerSamples(c, a))
	}
	if most := grounding.SampledPeople * int(world.Relations); c.Result.Model.BuiltIn && a.Questions < most && c.CanMove("people") {
		more := h.A(h.ID("most-sampled"), h.Href(c.Link.To("ask").Merge(link.Parse("?"+mostSampled())).String()), kit.Reveal("detectors"),
			g.Text(c.T("ask.detectors.more", "questions", most, "recording", grounding.SampledRecording)))
		parts = append(parts, kit.Note(g.Text(c.T("ask.detectors.few", "questions", a.Questions)+" "), more))
	}
	return parts
}

func offerSamples(c *kit.Ctx, a *grounding.Ask) g.Node {
	needs := c.T("ask.detectors.needs_samples")
	if !a.CanSample {
		return kit.Note(g.Text(needs + " " + c.T("ask.detectors.unsampled")))
	}
	return kit.Row(kit.Span("note", g.Text(needs)),
		kit.Button(c.T("ask.detectors.sample", "samples", grounding.UsualSamples), h.ID("sample"), kit.Set("samples", grounding.UsualSamples), kit.Reveal("detectors")))
}
