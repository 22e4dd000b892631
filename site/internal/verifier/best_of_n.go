package verifier

import (
	"cmp"
	"math"
	"slices"

	g "maragu.dev/gomponents"

	"groundlab/engine/lab/verifier"
	"groundlab/engine/stats"
	"groundlab/site/internal/chart"
	"groundlab/site/internal/kit"
	"groundlab/site/internal/versus"
)

func bestOfNPage() kit.Page {
	const enough = "problems=1000&" // to tell apart rules that are a few points from each other
	return kit.Define(kit.Page{
		Experiment: "best-of-n",
		Knobs:      []string{"n", "checker", "shared_blind_spots", "generator", "temperature"},
		Presets: []kit.Preset{
			{ID: "vote", Set: enough + "ui.rules=pass,majority"},
			{ID: "self", Set: enough + "checker=1e10&ui.rules=pass,majority,prm"},
			{ID: "peer", Set: enough + "checker=1e10&shared_blind_spots=0&ui.rules=pass,majority,prm_weighted"},
			{ID: "outcome", Set: enough + "resolves=1&ui.rules=prm,orm&ui.x=cost"},
			{ID: "weak", Set: enough + "checker=1e9&ui.rules=pass,majority,prm"},
		},
	}, bestOfNView)
}

func bestOfNView(c *kit.Ctx, r *verifier.BestOfN) kit.View {
	shown, byCost := shownRules(c, rules), c.UIChoice("x", "n", "cost") == "cost"
	points := make([]verifier.CurvePoint, len(r.Curve))
	for i, at := range r.Curve {
		points[i] = at.CurvePoint
	}
	plot := curvePlot(c, points, shown)
	if byCost {
		againstCost(c, &plot, r, shown)
	} else {
		addExact(c, &plot, r, shown)
	}
	says, verdict := bestOfNSays(c, r, shown, byCost)
	v := kit.View{
		Says:   says,
		Figure: g.Group{plot.Draw(c), g.If(!c.Embed, curveControls(c, shown, byCost))},
		Sections: []kit.Section{
			{ID: "limits", Title: c.T("best-of-n.limits_title"), Body: limitsTable(c, r)},
		},
	}
	if verdict != nil {
		v.Sections = slices.Insert(v.Sections, 0, kit.Section{ID: "verdict", Title: c.T("verifier.luck"), Body: verdict.Card(c, "gap", false)})
	}
	for _, rule := range shown[:min(len(shown), 3)] {
		v.Headlines = append(v.Headlines, accuracyHeadline(c, string(rule), last(points, rule).Estimate))
	}
	return v
}

func curveControls(c *kit.Ctx, shown []verifier.Rule, byCost bool) g.Node {
	var exact g.Node
	if shown[0] == verifier.Pass && !byCost {
		exact = lineSwitch(c, "exact", c.T("best-of-n.exact"))
	}
	return kit.Div("row spread", ruleSwitches(c, rules, shown, exact),
		kit.Tabs("ui.x", c.T("best-of-n.against"), c.UIChoice("x", "n", "cost"), []kit.Option{
			{Value: "n", Label: c.T("best-of-n.by_n")}, {Value: "cost", Label: c.T("best-of-n.by_cost")},
		}))
}

func curveOf(r *verifier.BestOfN, rule verifier.Rule) []verifier.CostedPoint {
	return slices.DeleteFunc(slices.Clone(r.Curve), func(at verifier.CostedPoint) bool { return at.Rule != rule })
}

func limitOf(r *verifier.BestOfN, rule verifier.Rule) verifier.RuleLimit {
	return r.Limits[slices.IndexFunc(r.Limits, func(l verifier.RuleLimit) bool { return l.Rule == rule })]
}

// addExact sets each rule's limit at a last tick, ∞, and with ui.exact draws the exact pass@N.
func addExact(c *kit.Ctx, p *chart.Plot, r *verifier.BestOfN, shown []verifier.Rule) {
	p.X.Title = c.T("best-of-n.n")
	for i, rule := range shown {
		p.Series[i].Points = append(p.Series[i].Points, chart.Point{X: math.Inf(1), Y: limitOf(r, rule).Limit})
	}
	if shown[0] == verifier.Pass && c.UIBool("exact") {
		exact := chart.Series{Name: c.T("best-of-n.exact_pass"), Color: chart.Brown, Dashed: true}
		for _, at := range curveOf(r, verifier.Pass) {
			exact.Points = append(exact.Points, chart.Point{X: float64(at.N), Y: at.Exact})
		}
		p.Series = append(p.Series, exact)
	}
}

func againstCost(c *kit.Ctx, p *chart.Plot, r *verifier.BestOfN, shown []verifier.Rule) {
	p.X = chart.Axis{Title: c.T("best-of-n.cost"), Log: true}
	for i, rule := range shown {
		for k, at := range curveOf(r, rule) {
			p.Series[i].Points[k].X = float64(at.Cost)
			p.Series[i].Points[k].Tip = c.T("best-of-n.tip", "rule", ruleName(c, rule), "n", at.N, "cost", at.Cost,
				"accuracy", at.Accuracy, "interval", c.Interval(at.Low, at.High, "pct"))
		}
	}
}

// bestOfNSays sets the best shown rule against the worst, or against one sample if it
// is alone. A rule that more samples make worse comes first.
func bestOfNSays(c *kit.Ctx, r *verifier.BestOfN, shown []verifier.Rule, byCost bool) (g.Node, *versus.Verdict) {
	n := c.Knobs.Int("n")
	var ends []verifier.CostedPoint
	var falls g.Node
	for _, rule := range shown {
		if rule == verifier.Pass {
			continue
		}
		curve := curveOf(r, rule)
		end := curve[len(curve)-1]
		peak := slices.MaxFunc(curve, func(a, b verifier.CostedPoint) int { return cmp.Compare(a.Accuracy, b.Accuracy) })
		if end.High < peak.Accuracy && falls == nil {
			id := "best-of-n.says_falls"
			if rule == verifier.Majority {
				id = "best-of-n.says_vote_falls"
			}
			falls = c.P(id, "peak", peak.Accuracy, "at", peak.N, "end", end.Accuracy, "n", n)
		}
		ends = append(ends, end)
	}
	switch {
	case r.Pass == r.Single:
		return c.P("best-of-n.says_flat", "single", r.Single), nil
	case len(ends) == 0:
		return c.P("best-of-n.says_pass", "n", n, "single", r.Single, "pass", r.Pass), nil
	}
	slices.SortStableFunc(ends, func(a, b verifier.CostedPoint) int { return cmp.Compare(b.Accuracy, a.Accuracy) })
	best, rival := ends[0], verifier.Single
	worst := ends[len(ends)-1]
	if len(ends) > 1 {
		rival = worst.Rule
	}
	verdict := &versus.Verdict{
		Paired: stats.Compare(r.Outcomes[rival], r.Outcomes[best.Rule]),
		NameA:  plainName(c, rival), NameB: plainName(c, best.Rule), Items: c.T("verifier.problems"), Shares: true,
	}
	id := "best-of-n.says"
	switch {
	case falls != nil:
		return falls, verdict
	case len(ends) == 1:
		id += "_one"
	case byCost:
		id += "_cost"
	case verdict.Outcome(c) == versus.Level:
		id += "_level"
	case verdict.Outcome(c) == versus.Luck:
		id += "_luck"
	}
	return c.P(id, "n", n, "single", r.Single, "best", c.T("best-of-n.way."+string(best.Rule)), "high", best.Accuracy, "best_cost", best.Cost,
		"worst", c.T("best-of-n.way."+string(worst.Rule)), "low", worst.Accuracy, "worst_cost", worst.Cost), verdict
}

// plainName words a rule for a reader who knows no abbreviation.
func plainName(c *kit.Ctx, rule verifier.Rule) string {
	return c.T("best-of-n.plain."+string(rule), "n", c.Knobs.Int("n"))
}

func limitsTable(c *kit.Ctx, r *verifier.BestOfN) g.Node {
	note := c.P("best-of-n.limits_note")
	if slices.ContainsFunc(r.Limits, func(l verifier.RuleLimit) bool { return math.IsNaN(l.Limit) }) {
		note = g.Group{note, g.Text(" "), c.P("best-of-n.limits_missing")}
	}
	return g.Group{c.Table(kit.Table{
		ID: "ends", Title: c.T("best-of-n.limits_title"), Len: len(rules),
		Columns: []kit.Column{
			{Title: c.Term("column", "rule")}, {Title: c.T("best-of-n.at_n", "n", c.Knobs.Int("n")), Format: "pct"},
			{Title: c.Term("column", "low"), Format: "pct"}, {Title: c.Term("column", "high"), Format: "pct"},
			{Title: c.Term("column", "cost")}, {Title: c.T("best-of-n.limit"), Format: "pct"},
		},
		Row: func(i int) []any {
			curve := curveOf(r, rules[i])
			end, limit := curve[len(curve)-1], any(nil)
			if l := limitOf(r, rules[i]); !math.IsNaN(l.Limit) {
				limit = l.Limit
			}
			return []any{ruleName(c, end.Rule), end.Accuracy, end.Low, end.High, end.Cost, limit}
		},
	}), kit.Note(note)}
}
