package audit

import (
	"math"
	"sort"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"groundlab/engine/lab/audit"
	"groundlab/engine/search"
	"groundlab/engine/stats"
	"groundlab/site/internal/chart"
	"groundlab/site/internal/kit"
)

func calibratePage() kit.Page {
	return kit.Define(kit.Page{
		Experiment: "calibrate",
		Knobs:      []string{"scorer", "plan", "grid"},
		Presets: []kit.Preset{
			{ID: "guess", Set: "ui.at=0.25", Chinese: "plan=zh&ui.at=0.25"},
			{ID: "overlap", Set: "scorer=overlap", Chinese: "plan=zh&scorer=overlap"},
			{ID: "held_out", Set: "ui.part=held_out", Chinese: "plan=zh&ui.part=held_out"},
		},
		FileKnobs: []string{"plan"}, Real: true, Says: []string{"calibrate.inseparable"},
	}, calibrateView)
}

// trialView is the questions that the page shows, at the threshold being tried.
type trialView struct {
	*kit.Ctx
	*audit.Calibrate
	at      float64
	part    string // "calibration" or "held_out"
	trials  []search.Trial
	tally   search.Tally
	highest float64 // the end of the score axis
}

func calibrateView(c *kit.Ctx, r *audit.Calibrate) kit.View {
	v := trialView{Ctx: c, Calibrate: r, part: "calibration", highest: r.Threshold}
	var parts g.Node
	if r.Chosen.HeldOut != (search.Tally{}) {
		v.part = c.UIChoice("part", "calibration", "held_out")
		parts = kit.Tabs("ui.part", c.Term("table", "questions"), v.part, []kit.Option{
			{Value: "calibration", Label: c.T("calibrate.part.calibration")}, {Value: "held_out", Label: c.T("calibrate.part.held_out")},
		}, "ui.mistakes-page")
	}
	for _, q := range r.Questions {
		v.highest = max(v.highest, q.Score)
		if q.HeldOut == (v.part == "held_out") {
			v.trials = append(v.trials, q.Trial)
		}
	}
	v.at = c.UIFloat("at", r.Threshold, 0, 2)
	v.tally = search.TallyAt(v.trials, v.at)

	slider := kit.Slider("at", c.T("calibrate.try_threshold"), c.Num(v.at, "2"), v.at, 0, math.Ceil(v.highest*10)/10, 0.01)
	back := g.If(v.at != r.Threshold, kit.Quiet(c.T("calibrate.back", "threshold", r.Threshold), kit.Set("ui.at", nil)))
	return kit.View{
		Says: v.says(), Headlines: v.headlines(), Passes: threshold(c, r.Threshold), BuiltIn: builtInPlan(c),
		Figure: g.Group{v.strip().Draw(c), kit.Row(parts, slider, back), chinesePlanOffer(c), auditOffer(c, r.Threshold)},
		Sections: []kit.Section{
			{ID: "trade", Title: c.T("calibrate.trade"), Half: true, Body: v.tradeOff().Draw(c)},
			{ID: "which", Title: c.T("calibrate.which"), Half: true, Body: v.scorers()},
			{ID: "errors", Title: c.T("calibrate.mistakes", "at", v.at), Body: v.mistakes()},
		},
	}
}

func (v trialView) says() g.Node {
	id := "calibrate.says.lowest"
	switch {
	case v.at != v.Threshold:
		id = "calibrate.says.tried"
	case v.part == "held_out":
		id = "calibrate.says.held_out"
	case v.Separable:
		id = "calibrate.says.separable"
	case v.Gap <= 0:
		id = "calibrate.says.inseparable"
	}
	return v.P(id, "at", v.at, "margin", v.Margin, "found", v.tally[search.Found], "answerable", v.tally.Answerable(),
		"false", v.tally[search.FalseHit], "unanswerable", v.tally.Unanswerable())
}

func recallOf(t search.Tally) stats.Interval { return stats.Wilson(t[search.Found], t.Answerable()) }

func falseHitsOf(t search.Tally) stats.Interval {
	return stats.Wilson(t[search.FalseHit], t.Unanswerable())
}

func (v trialView) headlines() []kit.Headline {
	interval := func(i stats.Interval) string { return v.Interval(i.Low, i.High, "pct0") }
	out := []kit.Headline{
		{Metric: "threshold"},
		{Metric: "recall", Format: "pct0", Note: interval(recallOf(v.Chosen.Tally))},
	}
	if held := v.Chosen.HeldOut; held.Unanswerable() > 0 {
		return append(out, kit.Headline{Metric: "held_out_false_hits", Note: v.T("calibrate.of", "n", held.Unanswerable(), "high", falseHitsOf(held).High)})
	}
	return append(out, kit.Headline{Metric: "false_hits"})
}

func (v trialView) outcome(o search.Outcome) string { return v.T("calibrate.outcome." + o.String()) }

func (v trialView) thresholdRule() []chart.Rule {
	return []chart.Rule{{At: v.at, Vertical: true, Label: v.T("rules.threshold", "at", v.at)}}
}

// strip draws each question as a dot at its best score, the answerable ones above.
func (v trialView) strip() chart.Plot {
	const mostDots = 300
	p := chart.Plot{
		ID: "scores", Title: v.T("calibrate.strip"), Rules: v.thresholdRule(),
		X: chart.Axis{Title: v.T("calibrate.best_score"), Format: "3", Max: v.highest},
		Y: chart.Axis{Title: v.T("calibrate.answered"), Min: -0.5, Max: 1.65, Ticks: []float64{0, 1}, Names: []string{v.T("site.no"), v.T("site.yes")}},
	}
	for o, color := range []chart.Color{chart.Green, chart.Orange, chart.Purple, chart.Red, chart.Gray} {
		name := v.T("calibrate.legend", "outcome", v.outcome(search.Outcome(o)), "n", v.tally[o])
		p.Series = append(p.Series, chart.Series{Name: name, Kind: chart.Dots, Color: color})
	}
	sorted := append([]search.Trial(nil), v.trials...)
	sort.SliceStable(sorted, func(i, j int) bool { return sorted[i].Top.Score < sorted[j].Top.Score })
	stride := (len(sorted) + mostDots - 1) / mostDots
	if stride > 1 {
		p.X.Title = v.T("calibrate.best_score_sampled", "stride", stride)
	}
	var placed [2]float64
	for i := 0; i < len(sorted); i += stride {
		t, row := sorted[i], 0
		if t.Answerable {
			row = 1
		}
		// Steps of the golden ratio keep neighbours in score apart in height.
		placed[row]++
		_, offset := math.Modf(placed[row] * math.Phi)
		o := t.Outcome(v.at)
		p.Series[o].Points = append(p.Series[o].Points, chart.Point{
			X: t.Top.Score, Y: float64(row) + 0.7*(offset-0.5),
			Tip: kit.Clip(t.Query, 120) + "\n" + v.outcome(o) + " · " + v.Num(t.Top.Score, "3") + "\n" + t.Top.Citation(),
		})
	}
	return p
}

func (v trialView) tradeOff() chart.Plot {
	recall := chart.Series{Name: v.Term("column", "recall"), Color: chart.Green}
	falseHits := chart.Series{Name: v.T("calibrate.false_rate"), Color: chart.Red}
	for _, at := range search.Grid(max(v.Knobs.Float("grid"), 0.02), v.highest) {
		tally := search.TallyAt(v.trials, at)
		point := func(i stats.Interval) chart.Point {
			return chart.Point{X: at, Y: i.Value, Low: i.Low, High: i.High, Click: kit.Set("ui.at", at)}
		}
		recall.Points, falseHits.Points = append(recall.Points, point(recallOf(tally))), append(falseHits.Points, point(falseHitsOf(tally)))
	}
	return chart.Plot{
		ID: "thresholds", Title: v.T("calibrate.trade"), Half: true, Rules: v.thresholdRule(), Series: []chart.Series{recall, falseHits},
		X: chart.Axis{Title: v.Term("column", "threshold"), Format: "2", Max: v.highest},
		Y: chart.Axis{Title: v.T("calibrate.share"), Format: "pct", Max: 1},
	}
}

// scorers compares them on the held-out questions too, where there are any.
func (v trialView) scorers() g.Node {
	bars := chart.Bars{
		ID: "scorers", Title: v.T("calibrate.which"), Half: true,
		X:    chart.Axis{Title: v.Term("column", "recall"), Format: "pct", Max: 1},
		Keys: []chart.Key{{Name: v.T("calibrate.part.calibration"), Color: chart.Blue}},
	}
	if v.Chosen.HeldOut.Answerable() > 0 {
		bars.Keys = append(bars.Keys, chart.Key{Name: v.T("calibrate.part.held_out"), Color: chart.Green})
	}
	for _, s := range v.Scorers {
		row := chart.Row{Label: v.T("calibrate.scorer_at", "scorer", s.Scorer.String(), "at", s.Threshold), Chosen: s.Scorer == v.Chosen.Scorer}
		for _, tally := range []search.Tally{s.Tally, s.HeldOut}[:len(bars.Keys)] {
			i := recallOf(tally)
			row.Bars = append(row.Bars, chart.Bar{
				Value: i.Value, Low: i.Low, High: i.High, Click: kit.Set("scorer", s.Scorer.String(), "ui.at", nil),
				Note: v.T("calibrate.legend", "outcome", v.outcome(search.FalseHit), "n", tally[search.FalseHit]),
			})
		}
		bars.Rows = append(bars.Rows, row)
	}
	return g.Group{bars.Draw(v.Ctx), kit.Note(g.Text(v.T("calibrate.which.note")))}
}

// mistakes lists what goes wrong, the worst kind first. Each question leads to
// the page that explains its score.
func (v trialView) mistakes() g.Node {
	var wrong []search.Trial
	for _, kind := range []search.Outcome{search.FalseHit, search.WrongSection, search.Missed} {
		for _, t := range v.trials {
			if t.Outcome(v.at) == kind {
				wrong = append(wrong, t)
			}
		}
	}
	if len(wrong) == 0 {
		return kit.Note(g.Text(v.T("calibrate.no_mistakes")))
	}
	table := kit.Table{ID: "mistakes", Title: v.T("calibrate.mistakes", "at", v.at), Len: len(wrong), Row: func(i int) []any {
		t := wrong[i]
		o, tone := t.Outcome(v.at), kit.Bad
		if o == search.Missed {
			tone = kit.Warn
		}
		return []any{
			kit.Rich{Value: t.Query, Node: h.A(h.Class("long"), v.Go("rules", "query", t.Query, "min_score", v.at), g.Text(kit.Clip(t.Query, 200)))},
			kit.Rich{Value: v.outcome(o), Node: kit.Badge(tone, v.outcome(o))}, t.Section, t.Top.Citation(), t.Top.Score,
		}
	}}
	for _, column := range []string{"query", "outcome", "section", "top_section", "score"} {
		table.Columns = append(table.Columns, kit.Column{Title: v.Term("column", column), Format: "3"})
	}
	return v.Table(table)
}
