package verifier

import (
	"slices"

	g "maragu.dev/gomponents"

	"groundlab/engine/lab/verifier"
	"groundlab/site/internal/chart"
	"groundlab/site/internal/kit"
	"groundlab/site/internal/versus"
)

func computePage() kit.Page {
	return kit.Define(kit.Page{
		Experiment: "compute",
		Knobs:      []string{"generator", "n", "rule", "checker", "steps"},
		Presets: []kit.Preset{
			{ID: "many", Set: "n=32"},
			{ID: "dear", Set: "checker=1e12"},
			{ID: "blind", Set: "shared_blind_spots=1"},
			{ID: "long", Set: "steps=15"},
			{ID: "cool", Set: "temperature=0.2"},
		},
	}, computeView)
}

func computeView(c *kit.Ctx, r *verifier.Compute) kit.View {
	own := verifier.Plan{Generator: c.Knobs.Float("generator"), N: c.Knobs.Int("n"), Rule: verifier.Rule(c.Knobs.Text("rule"))}
	winner := "tie"
	switch {
	case own.N == 1 && own.Rule == verifier.Majority:
		winner = "same"
	case c.Num(r.Accuracy, "pct") == c.Num(r.Bigger, "pct"):
		winner = "level"
	case r.Paired.Decided() && r.Difference > 0:
		winner = "samples"
	case r.Paired.Decided():
		winner = "bigger"
	}
	v := kit.View{
		Says:   c.P("compute.says."+winner, "plan", planName(c, own), "accuracy", r.Accuracy, "size", r.BiggerSize, "bigger", r.Bigger),
		Figure: g.Group{computePlot(c, r, own).Draw(c), g.If(!c.Embed, kit.Note(c.P("compute.key")))},
		Headlines: []kit.Headline{
			{Metric: "accuracy", Format: "pct"}, {Metric: "bigger", Format: "pct"}, {Metric: "cost", Format: "size", Note: c.T("compute.unit")},
		},
		Sections: []kit.Section{{ID: "frontier", Title: c.T("compute.frontier_title"), Body: frontierTable(c, r)}},
	}
	if winner == "same" { // there is no bigger model
		v.Headlines = slices.Delete(v.Headlines, 1, 2)
	}
	if winner != "same" && winner != "level" {
		v.Sections = append(v.Sections, kit.Section{ID: "verdict", Title: c.T("verifier.luck"), Body: computeVerdict(c, r)})
	}
	return v
}

// computeVerdict counts no wins and losses: one right answer would win against any chance short of 100%.
func computeVerdict(c *kit.Ctx, r *verifier.Compute) g.Node {
	verdict := versus.Verdict{Paired: r.Paired, NameA: c.T("compute.bigger"), NameB: c.T("compute.yours"), Items: c.T("verifier.problems"), Shares: true}
	card := g.Group{g.El("p", verdict.Says(c)), verdict.Figure(c, "gap", false)}
	if r.Paired.N < 2 {
		return card
	}
	return append(card, kit.Note(c.P("compute.evidence", "test", c.T("versus.test."+string(r.Paired.Test)), "p", versus.PValue(r.PValue))))
}

func planName(c *kit.Ctx, p verifier.Plan) string {
	return c.T("compute.plan."+string(p.Rule), "n", p.N, "size", p.Generator, "checker", c.Knobs.Float("checker"))
}

func computePlot(c *kit.Ctx, r *verifier.Compute, own verifier.Plan) chart.Plot {
	const frontier, others, single, voted, checked = 0, 1, 2, 3, 4
	series := []chart.Series{
		frontier: {Name: c.T("compute.series.frontier"), Kind: chart.Steps, Color: chart.Green, Dashed: true},
		others:   {Name: c.T("compute.series.others"), Kind: chart.Dots, Color: chart.Gray},
		single:   {Name: c.T("compute.series.single"), Color: chart.Purple},
		voted:    {Name: c.T("compute.series.voted", "size", own.Generator), Color: chart.Orange},
		checked:  {Name: c.T("compute.series.checked", "size", own.Generator), Color: chart.Blue},
	}
	for _, p := range r.Plans {
		at := chart.Point{
			X: p.Cost, Y: p.Accuracy, Chosen: p.Generator == own.Generator && p.N == own.N && p.Rule == own.Rule,
			Tip: c.T("compute.tip", "plan", planName(c, p), "accuracy", p.Accuracy, "interval", c.Interval(p.Low, p.High, "pct"), "cost", p.Cost),
		}
		if p.Rule != verifier.Single {
			at.Click = kit.Set("generator", p.Generator, "n", p.N, "rule", string(p.Rule))
		}
		if p.Frontier {
			series[frontier].Points = append(series[frontier].Points, chart.Point{X: at.X, Y: at.Y, Tip: at.Tip, Click: at.Click})
		}
		kind := checked
		switch {
		case p.Rule == verifier.Single:
			kind = single
		case p.Generator != own.Generator:
			kind = others
		case p.Rule == verifier.Majority:
			kind = voted
		}
		series[kind].Points = append(series[kind].Points, at)
	}
	return chart.Plot{
		ID: "frontier", Title: c.Term("table", "plans"), Series: series,
		X: chart.Axis{Title: c.T("compute.axis"), Format: "size", Log: true}, Y: accuracyAxis(c.T("curve.accuracy")),
		Rules: []chart.Rule{{At: r.Cost, Vertical: true}},
	}
}

func frontierTable(c *kit.Ctx, r *verifier.Compute) g.Node {
	var best []verifier.Plan
	for _, p := range r.Plans {
		if p.Frontier {
			best = append(best, p)
		}
	}
	return c.Table(kit.Table{
		ID: "frontier", Title: c.T("compute.frontier_title"), Len: len(best), PageSize: 20,
		Columns: []kit.Column{{Title: c.Term("column", "cost"), Format: "size"}, {Title: c.T("compute.best_plan")}, {Title: c.Term("column", "accuracy"), Format: "pct"}},
		Row:     func(i int) []any { return []any{best[i].Cost, planName(c, best[i]), best[i].Accuracy} },
	})
}
