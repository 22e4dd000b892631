package yours

import (
	"math"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"groundlab/engine/lab/yours"
	"groundlab/engine/stats"
	"groundlab/site/internal/chart"
	"groundlab/site/internal/kit"
	"groundlab/site/internal/versus"
)

func comparePage() kit.Page {
	return kit.Define(kit.Page{
		Experiment: "compare",
		Knobs:      []string{"a", "b", "higher_is_better"},
		FileKnobs:  []string{"a", "b", "score", "item", "higher_is_better", "ui.disagreements-page"},
		Real:       true,
		Presets: []kit.Preset{
			{ID: "close", Set: "example=systems&a=baseline&b=new_prompt"},
			{ID: "seconds", Set: "example=systems&a=baseline_seconds&b=reranker_seconds&higher_is_better=false"},
		},
	}, compareView)
}

func compareView(c *kit.Ctx, r *yours.CompareResult) kit.View {
	a, b := distinctParts(r.Method[0].A, r.Method[0].B)
	v := versus.Verdict{
		Paired: r.Paired, NameA: a, NameB: b, Items: c.T("compare.items"),
		Shares: r.Paired.Test == stats.McNemar, LowerWins: !c.Knobs.Bool("higher_is_better"),
	}
	format := "3"
	if v.Shares {
		format = "pct"
	}
	return kit.View{
		Says:   v.Says(c),
		Figure: g.Group{v.Figure(c, "gap", false), v.Evidence(c)},
		Headlines: []kit.Headline{
			{Metric: "mean_a", Format: format, Note: v.NameA},
			{Metric: "mean_b", Format: format, Note: v.NameB},
			{Metric: "difference", Format: format, Note: c.Interval(r.DifferenceLow, r.DifferenceHigh, format)},
		},
		Sections: []kit.Section{
			{ID: "pairing", Title: c.T("compare.pairing"), Body: pairing(c, r, v, format)},
			{ID: "disagreements", Title: c.T("table.compare.disagreements"), Body: disagreementTable(c, v)},
		},
		Choices: map[string][]kit.Option{"a": sheetOptions(c, "a", r.Method[0].A, r.Names), "b": sheetOptions(c, "b", r.Method[0].B, r.Names)},
	}
}

// distinctParts names two files by the first folder or name in which their paths differ.
func distinctParts(a, b string) (string, string) {
	x, y := strings.Split(a, "/"), strings.Split(b, "/")
	for i := range min(len(x), len(y)) {
		if x[i] != y[i] {
			a, b = x[i], y[i]
			break
		}
	}
	return kit.Clip(a, 40), kit.Clip(b, 40)
}

// pairing sets each system's own interval beside the items that decide the matter.
func pairing(c *kit.Ctx, r *yours.CompareResult, v versus.Verdict, format string) g.Node {
	alone := chart.Ranges{ID: "alone", Title: c.T("compare.alone"), Half: true, X: chart.Axis{Title: c.T("compare.alone"), Format: format}, Rows: []chart.Range{
		{Label: v.NameA, Value: r.MeanA, Low: r.AloneA.Low, High: r.AloneA.High, Color: chart.Orange},
		{Label: v.NameB, Value: r.MeanB, Low: r.AloneB.Low, High: r.AloneB.High, Color: chart.Blue},
	}}
	row := func(label string, n int, color chart.Color) chart.Row {
		return chart.Row{Label: label, Bars: []chart.Bar{{Value: float64(n), Color: color}}}
	}
	items := chart.Bars{ID: "items", Title: c.T("compare.by_item"), Half: true, X: chart.Axis{Title: c.T("compare.by_item"), Whole: true}, Rows: []chart.Row{
		row(c.T("compare.wins", "name", kit.Clip(v.NameA, 16)), r.Losses, chart.Orange),
		row(c.T("compare.wins", "name", kit.Clip(v.NameB, 16)), r.Wins, chart.Blue),
		row(c.T("metric.compare.ties"), r.Ties, chart.Gray),
	}}
	id, unpaired := "compare.pairs", math.Hypot(r.AloneA.High-r.AloneA.Low, r.AloneB.High-r.AloneB.Low)
	switch {
	case !(r.DifferenceHigh-r.DifferenceLow < unpaired):
		id = "compare.unpaired"
	case r.Paired.Decided() && max(r.AloneA.Low, r.AloneB.Low) < min(r.AloneA.High, r.AloneB.High):
		id = "compare.overlap"
	}
	return g.Group{h.P(c.P(id, "n", r.Wins+r.Losses)), kit.Columns(alone.Draw(c), items.Draw(c))}
}

func disagreementTable(c *kit.Ctx, v versus.Verdict) g.Node {
	t := c.ResultTable("disagreements")
	t.Columns[2].Title, t.Columns[3].Title = v.NameA, v.NameB
	return c.Table(t)
}
