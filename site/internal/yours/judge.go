package yours

import (
	"math"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"groundlab/engine/input"
	"groundlab/engine/lab/yours"
	"groundlab/engine/stats"
	"groundlab/site/internal/chart"
	"groundlab/site/internal/kit"
	"groundlab/site/internal/versus"
)

// simulatedJudgeKnobs mean nothing for a user's table, so the view draws them
// only beside the simulation.
var simulatedJudgeKnobs = []string{"position_bias", "length_bias", "self_bias", "labelled"}

// gapWarnings are said by a page's own sentence.
var gapWarnings = []string{"corrected.gap_flagged", "corrected.gap_rest"}

func judgePage() kit.Page {
	return kit.Define(kit.Page{
		Experiment: "judge",
		Knobs:      []string{"positive"},
		Inline:     simulatedJudgeKnobs,
		Says:       gapWarnings,
		FileKnobs:  []string{"positive"},
		Takes:      kit.OneFile,
		Presets: []kit.Preset{
			{ID: "fair", Set: "position_bias=0&length_bias=0&self_bias=0"},
			{ID: "own", Set: "position_bias=0&length_bias=0&self_bias=0.6"},
			{ID: "wordy", Set: "position_bias=0&length_bias=1.5&self_bias=0"},
			{ID: "few", Set: "labelled=20"},
		},
	}, judgeView)
}

func judgeView(c *kit.Ctx, r *yours.JudgeResult) kit.View {
	positive := kit.Clip(r.Positive, 30)
	rates := rateRanges(c, r.CorrectedRate, c.T("judge.alone"), c.T("judge.axis", "positive", positive))
	view := kit.View{
		Says:     judgeSays(c, r),
		Choices:  map[string][]kit.Option{"positive": sheetOptions(c, "positive", r.Positive, r.Verdicts)},
		Template: func() []input.File { return []input.File{r.Table} },
	}
	var knobs g.Node
	if !math.IsNaN(r.TrueRate) {
		rates.Rules = []chart.Rule{{At: r.TrueRate, Label: c.T("judge.truth"), Color: chart.Green}}
		knobs = kit.Div("inline-knobs", g.Map(simulatedJudgeKnobs, func(name string) g.Node { return c.Knob(name, nil) }))
	} else {
		view.Template = nil
	}
	view.Figure = g.Group{rates.Draw(c), g.If(!c.Embed, knobs)}
	view.Headlines = []kit.Headline{{Metric: "rate_judge", Format: "pct"}}
	if r.Labelled > 0 {
		if r.Labelled >= fewestLabels {
			view.Headlines = append(view.Headlines, rateHeadline(c, r.CorrectedRate)...)
		}
		view.Headlines = append(view.Headlines, kit.Headline{Metric: "agreement", Format: "pct", Note: c.T("judge.by_chance", "chance", r.Chance)})
		view.Sections = append(view.Sections, kit.Section{ID: "agreement", Title: c.T("judge.agreement"), Body: judgeAgreement(c, r)})
	}
	view.Sections = append(view.Sections,
		kit.Section{ID: "position", Title: c.T("judge.position"), Body: positionBias(c, r), Half: true},
		kit.Section{ID: "length", Title: c.T("judge.length"), Body: lengthBias(c, r), Half: true})
	return view
}

// fewestLabels is how many it takes to pass a verdict on a judge. With fewer, the
// interval rests on a label or two of each kind, and one slip would overturn it.
const fewestLabels = 10

func judgeSays(c *kit.Ctx, r *yours.JudgeResult) g.Node {
	id := "judge.says"
	switch {
	case r.Labelled == 0:
		id += "_unchecked"
	case r.Labelled >= fewestLabels && r.AgreementHigh < max(r.Chance, 0.5):
		id += "_disagrees"
	case r.Gap != "":
		id += "_gap_" + r.Gap
	case r.Labelled < fewestLabels:
		id += "_few"
	case r.AgreementLow <= r.Chance && r.Labelled >= 30 && r.Kappa < 0.2:
		id += "_guessing"
	case r.RateJudge < r.RateLow || r.RateHigh < r.RateJudge:
		id += "_off"
	case !(r.AgreementLow > r.Chance):
		id += "_unproven"
	}
	return c.P(id, "positive", kit.Clip(r.Positive, 30), "judge", r.RateJudge, "labelled", r.Labelled, "rate", r.Rate, "low", r.RateLow, "high", r.RateHigh, "agreement", r.Agreement, "fewest", fewestLabels)
}

// rateHeadline gives the corrected rate, if there is one.
func rateHeadline(c *kit.Ctx, r yours.CorrectedRate) []kit.Headline {
	if math.IsNaN(r.Rate) {
		return nil
	}
	return []kit.Headline{{Metric: "rate", Format: "pct", Note: c.Interval(r.RateLow, r.RateHigh, "pct")}}
}

// rateRanges sets a judge's rate and the labels' beside the two together.
func rateRanges(c *kit.Ctx, r yours.CorrectedRate, judge, axis string) chart.Ranges {
	row := func(label string, i stats.Interval, color chart.Color) chart.Range {
		return chart.Range{Label: label, Value: i.Value, Low: i.Low, High: i.High, Color: color}
	}
	ranges := chart.Ranges{ID: "rates", Title: axis, X: chart.Axis{Title: axis, Format: "pct"}, Rows: []chart.Range{row(judge, r.ByJudge, chart.Orange)}}
	if r.Labelled > 0 {
		both := row(c.T("judge.both"), stats.Interval{Value: r.Rate, Low: r.RateLow, High: r.RateHigh}, chart.Blue)
		if r.Gap != "" {
			both.Words = c.T("judge.anywhere", "low", r.RateLow, "high", r.RateHigh)
		}
		ranges.Rows = append(ranges.Rows, row(c.T("judge.labels", "n", r.Labelled), r.ByLabels, chart.Gray), both)
	}
	return ranges
}

func judgeAgreement(c *kit.Ctx, r *yours.JudgeResult) g.Node {
	var heads, rows g.Group
	for i, human := range r.Verdicts {
		heads = append(heads, h.Th(h.Scope("col"), g.Text(c.T("judge.judge_says", "verdict", kit.Clip(human, 20)))))
		var cells g.Group
		for j, cell := range r.Confusion[i*len(r.Verdicts):][:len(r.Verdicts)] {
			tone := kit.Bad
			if i == j {
				tone = kit.Good
			}
			cells = append(cells, h.Td(h.Class("n shade "+string(tone)), kit.Level(2*stats.Rate(cell.Count, r.Labelled)), g.Text(c.Num(cell.Count, ""))))
		}
		rows = append(rows, h.Tr(h.Th(h.Scope("row"), g.Text(c.T("judge.people_say", "verdict", kit.Clip(human, 20)))), cells))
	}
	id := "judge.kappa"
	if math.IsNaN(r.Kappa) {
		id = "judge.no_kappa"
	}
	return kit.Columns(h.P(c.P(id, "agreement", r.Agreement, "n", r.Labelled, "chance", r.Chance, "kappa", r.Kappa)),
		kit.Scroll(c.T("table.judge.confusion"), h.Table(h.Class("verdicts"), h.THead(h.Tr(h.Td(), heads)), h.TBody(rows))))
}

func positionBias(c *kit.Ctx, r *yours.JudgeResult) g.Node {
	if math.IsNaN(r.FirstShare) {
		return kit.Note(c.P("judge.needs_swapped"))
	}
	p := r.Position
	row := func(id string, share float64, color chart.Color) chart.Row {
		return chart.Row{Label: c.T(id), Bars: []chart.Bar{{Value: share, Color: color}}}
	}
	bars := chart.Bars{ID: "position", Title: c.T("judge.position"), Half: true, X: chart.Axis{Title: c.T("judge.of_pairs"), Format: "pct", Max: 1}, Rows: []chart.Row{
		row("judge.same", r.OrderAgreement, chart.Green), row("judge.first", p.B, chart.Orange), row("judge.second", p.A, chart.Purple),
	}}
	return g.Group{h.P(c.P("judge.position"+leaning(p), "first", r.FirstShare, "p", versus.PValue(p.P))), bars.Draw(c)}
}

func lengthBias(c *kit.Ctx, r *yours.JudgeResult) g.Node {
	p := r.Length
	switch {
	case math.IsNaN(r.LongerShare):
		return kit.Note(c.P("judge.needs_lengths"))
	case p.N == 0:
		return h.P(c.P("judge.length_unchecked", "longer", r.LongerShare))
	}
	bars := chart.Bars{ID: "length", Title: c.T("judge.length"), Half: true, X: chart.Axis{Title: c.T("judge.longer_axis"), Format: "pct", Max: 1}, Rows: []chart.Row{
		{Label: c.T("column.judge.human"), Bars: []chart.Bar{{Value: p.A, Color: chart.Gray}}},
		{Label: c.T("column.judge.verdict"), Bars: []chart.Bar{{Value: p.B, Color: chart.Orange}}},
	}}
	return g.Group{h.P(c.P("judge.length"+leaning(p), "judge", p.B, "people", p.A, "p", versus.PValue(p.P))), bars.Draw(c)}
}

// leaning ends the id of a message by which way a bias is shown to run.
func leaning(p stats.Paired) string {
	switch {
	case !p.Decided():
		return "_unshown"
	case p.Difference.Value > 0:
		return "_for"
	}
	return "_against"
}
