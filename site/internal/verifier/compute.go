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
		Says:   c.P("compute.says."+winner, "plan", c.T("compute.way."+string(own.Rule), "n", own.N), "accuracy", r.Accuracy, "size", r.BiggerSize, "bigger", r.Bigger),
		Figure: g.Group{computePlot(c, r, own).Draw(c), g.If(!c.Embed, computeKey(c))},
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

func computeKey(c *kit.Ctx) g.Node {
	id := "compute.click"
	if c.UIBool("all") {
		id = "compute.key"
	}
	return kit.Div("row spread", kit.Note(c.P(id)), lineSwitch(c, "all", c.T("compute.all")))
}

// computePlot draws three ways to spend more than one try by the user's model. With ui.all
// it adds the other models' plans, and the frontier.
func computePlot(c *kit.Ctx, r *verifier.Compute, own verifier.Plan) chart.Plot {
	const single, voted, checked, others, frontier = 0, 1, 2, 3, 4
	series := []chart.Series{
		single:   {Name: c.T("compute.series.single"), Color: chart.Purple},
		voted:    {Name: c.T("compute.series.voted"), Color: chart.Orange},
		checked:  {Name: c.T("compute.series.checked"), Color: chart.Blue},
		others:   {Name: c.T("compute.series.others"), Kind: chart.Dots, Color: chart.Gray},
		frontier: {Name: c.T("compute.series.frontier"), Kind: chart.Steps, Color: chart.Green, Dashed: true},
	}
	for _, p := range r.Plans {
		at := planPoint(c, r, p, own)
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
	if !c.UIBool("all") {
		dearest := series[checked].Points[len(series[checked].Points)-1].X
		series[single].Points = spanning(series[single].Points, own.Generator*float64(c.Knobs.Int("steps")), dearest)
		series = series[:others]
	}
	return chart.Plot{
		ID: "frontier", Title: c.Term("table", "plans"), Series: series,
		X: chart.Axis{Title: c.T("compute.axis"), Format: "size", Log: true}, Y: accuracyAxis(c.T("curve.accuracy")),
		Rules: []chart.Rule{{At: r.Cost, Vertical: true}},
	}
}

// planPoint labels the two plans that the sentence compares.
func planPoint(c *kit.Ctx, r *verifier.Compute, p, own verifier.Plan) chart.Point {
	at := chart.Point{
		X: p.Cost, Y: p.Accuracy, Chosen: p.Generator == own.Generator && p.N == own.N && p.Rule == own.Rule,
		Tip: c.T("compute.tip", "plan", planName(c, p), "accuracy", p.Accuracy, "interval", c.Interval(p.Low, p.High, "pct"), "cost", p.Cost),
	}
	if p.Rule != verifier.Single {
		at.Click = kit.Set("generator", p.Generator, "n", p.N, "rule", string(p.Rule))
	}
	isRival := p.Rule == verifier.Single && p.Generator == r.BiggerSize && p.Generator != own.Generator
	if at.Chosen || isRival {
		at.Label = c.T("compute.point", "n", p.N, "size", p.Generator, "accuracy", p.Accuracy)
		if c.Narrow || c.UIBool("all") {
			at.Label = c.Num(p.Accuracy, "pct")
		}
		at.Under = isRival == (r.Bigger <= r.Accuracy)
	}
	return at
}

// spanning keeps the fewest points, of some in ascending order, that reach from one X to another.
func spanning(points []chart.Point, from, to float64) []chart.Point {
	for len(points) > 1 && points[1].X <= from {
		points = points[1:]
	}
	for len(points) > 1 && points[len(points)-2].X >= to {
		points = points[:len(points)-1]
	}
	return points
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
