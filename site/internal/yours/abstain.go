package yours

import (
	"math"
	"slices"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"groundlab/engine/lab/yours"
	"groundlab/site/internal/chart"
	"groundlab/site/internal/curves"
	"groundlab/site/internal/kit"
)

func abstainSays(c *kit.Ctx, r *yours.EvaluateResult) g.Node {
	id := "evaluate.abstain_above"
	switch {
	case r.Unsettled:
		return c.P("evaluate.abstain_which", "label", kit.Clip(r.Label, 40))
	case math.IsNaN(r.Threshold):
		id = "evaluate.abstain_none"
	case r.Coverage == 1:
		id = "evaluate.abstain_all"
	case r.LowIsSafe:
		id = "evaluate.abstain_below"
	}
	return c.P(id, "score", kit.Clip(r.Score, 40), "threshold", curves.SpellScore(r.Threshold), "coverage", r.Coverage, "rows", r.Rows,
		"risk", typedPercent(c, "max_risk"), "confidence", typedPercent(c, "confidence"))
}

// typedPercent words a knob with the digits that it has, so 0.999 is not 100%.
func typedPercent(c *kit.Ctx, knob string) g.Node {
	return kit.Span("n", g.Text(c.Num(math.Round(1e4*c.Knobs.Float(knob))/100, "")+"%"))
}

// abstainFigure is the risk–coverage curve, with its knobs.
func abstainFigure(c *kit.Ctx, r *yours.EvaluateResult) g.Node {
	if r.Unsettled {
		others := slices.DeleteFunc(slices.Clone(r.LabelValues), func(label string) bool { return slices.Contains(r.PositiveValues, label) })
		choice := func(errors string, labels []string) g.Node {
			return g.If(len(labels) > 0, kit.Button(kit.Clip(c.T("evaluate.is_error", "labels", labels), 60), h.ID("errors-"+errors), kit.Set("errors", errors)))
		}
		return kit.Row(choice("positives", r.PositiveValues), choice("negatives", others))
	}
	line := chart.Series{Name: c.T("evaluate.risk_line")}
	for _, cut := range r.Cuts {
		point := chart.Point{X: cut.Coverage, Y: cut.Risk, Low: cut.RiskLow, High: cut.RiskHigh, Chosen: cut.Threshold == r.Threshold}
		point.Tip = c.T("evaluate.cut", "threshold", curves.SpellScore(cut.Threshold), "answered", cut.Answered, "errors", cut.Errors, "risk", cut.Risk)
		line.Points = append(line.Points, point)
	}
	plot := chart.Plot{
		ID: "risk", Title: c.T("table.evaluate.risk_coverage"), Series: []chart.Series{line},
		X:     chart.Axis{Title: c.T("evaluate.coverage_axis"), Format: "pct", Max: 1},
		Y:     chart.Axis{Title: c.T("evaluate.risk_axis"), Format: "pct", Max: 0.01},
		Rules: []chart.Rule{{At: c.Knobs.Float("max_risk"), Label: c.T("evaluate.limit"), Color: chart.Red}},
	}
	if r.Coverage > 0 {
		plot.Rules = append(plot.Rules, chart.Rule{At: r.Coverage, Vertical: true, Label: c.T("evaluate.safe"), Color: chart.Green})
	}
	if c.Embed {
		return plot.Draw(c)
	}
	errors := "evaluate.errors_negative"
	if r.PositivesAreErrors {
		errors = "evaluate.errors_positive"
	}
	note := g.Group{c.P(errors, "label", kit.Clip(r.Label, 40), "positive", r.PositiveValues)}
	further := func(cut yours.CoverageCut) bool {
		return cut.Coverage > r.Coverage && cut.Risk <= c.Knobs.Float("max_risk")
	}
	if r.Coverage > 0 && slices.ContainsFunc(r.Cuts, further) {
		note = append(note, g.Text(" "), c.P("evaluate.stops_short"))
	}
	return g.Group{
		plot.Draw(c),
		kit.Div("inline-knobs", c.Knob("max_risk", nil), c.Knob("confidence", nil), c.Knob("errors", nil)),
		kit.Note(note),
	}
}
