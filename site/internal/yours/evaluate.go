package yours

import (
	"math"
	"slices"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"groundlab/engine/lab/yours"
	"groundlab/engine/stats"
	"groundlab/site/internal/chart"
	"groundlab/site/internal/curves"
	"groundlab/site/internal/kit"
	"groundlab/site/internal/versus"
)

func evaluatePage() kit.Page {
	return kit.Define(kit.Page{
		Experiment: "evaluate",
		Knobs:      []string{"score", "label", "positive", "higher_is_positive", "against"},
		Inline:     []string{"max_risk", "confidence", "errors"},
		FileKnobs:  []string{"score", "label", "positive", "higher_is_positive", "against", "against_reversed", "errors", "ui.threshold"},
		Takes:      kit.OneFile, Real: true,
		Menus: evaluateMenus,
		Says:  []string{"evaluate.which_errors"},
		Presets: []kit.Preset{
			{ID: "abstain", Set: "example=detectors&max_risk=0.15&ui.lead=abstain"},
			{ID: "rival", Set: "example=detectors&against=cheaper"},
			{ID: "overconfident", Set: "example=detectors&score=overconfident"},
			{ID: "ties", Set: "example=detectors&score=verdict"},
			{ID: "backwards", Set: "example=detectors&score=support"},
		},
	}, evaluateView)
}

func evaluateView(c *kit.Ctx, r *yours.EvaluateResult) kit.View {
	v := curves.View{
		Series:   []curves.Series{{Name: kit.Clip(r.Score, 24), Curve: r.Curve}},
		Positive: c.T("evaluate.positives"), Negative: c.T("evaluate.negatives"), Negated: r.Sign < 0, Typed: true,
	}
	if r.Rival != nil {
		v.Series = append(v.Series, curves.Series{Name: kit.Clip(r.Against, 24), Curve: r.RivalCurve, OwnScale: true})
	}
	scores := kit.Section{ID: "scores", Title: c.T("curves.histogram"), Body: g.Group{v.Histogram(c, false), v.Controls(c)}}
	abstain := kit.Section{ID: "abstain", Title: c.T("evaluate.abstain"), Body: abstainFigure(c, r)}
	view := kit.View{
		Headlines: separationHeadlines(c, r.Separation),
		Sections:  []kit.Section{{ID: "curves", Title: c.T("evaluate.curves"), Body: v.Charts(c)}},
		Choices:   map[string][]kit.Option{"positive": sheetOptions(c, "positive", strings.Join(r.PositiveValues, ", "), r.LabelValues)},
	}
	explained := abstain
	explained.Body = g.Group{h.P(abstainSays(c, r)), abstain.Body}
	switch {
	case r.Rival != nil:
		view.Says, view.Figure = rivalry(c, r)
		view.Headlines = []kit.Headline{view.Headlines[0], {Metric: "auroc_against", Format: "3"}}
		view.Sections = append(view.Sections, scores, explained)
	case c.UI("lead") == "abstain":
		view.Says, view.Figure = abstainSays(c, r), abstain.Body
		view.Headlines = []kit.Headline{{Metric: "abstain_coverage", Format: "pct"}}
		view.Sections = append(view.Sections, scores)
	default:
		view.Says, view.Figure = evaluateSays(c, r, v.Point(c)), scores.Body
		view.Sections = append(view.Sections, explained)
	}
	if len(r.LabelValues) > 2 {
		view.Figure = g.Group{positiveLabels(c, r), view.Figure}
	}
	view.Sections = append(view.Sections,
		kit.Section{ID: "calibration", Title: c.T("evaluate.calibration"), Body: calibration(c, r)},
		kit.Section{ID: "thresholds", Title: c.T("evaluate.thresholds"), Body: v.Table(c)})
	return view
}

func evaluateMenus(c *kit.Ctx) map[string][]kit.Option {
	menus := map[string][]kit.Option{}
	for _, file := range c.Readings {
		for _, part := range file.Form.Parts {
			menus[part.Knob] = sheetOptions(c, part.Knob, file.Path(part.Name), file.Candidates(part))
		}
		menus["against"][0].Label = c.T("evaluate.no_rival")
	}
	return menus
}

// rivalry says which of two detectors ranks the better.
func rivalry(c *kit.Ctx, r *yours.EvaluateResult) (says, figure g.Node) {
	v := versus.Verdict{Paired: r.Paired, NameA: kit.Clip(r.Against, 40), NameB: kit.Clip(r.Score, 40), Items: c.T("evaluate.items"), Shares: true}
	if math.IsNaN(r.PValue) {
		return v.Says(c), nil
	}
	return v.Says(c), g.Group{v.Figure(c, "gap", false),
		kit.Note(c.P("evaluate.rival", "a", v.NameA, "b", v.NameB, "auroc_a", r.Paired.A, "auroc_b", r.Paired.B, "p", versus.PValue(r.PValue)))}
}

// positiveLabels lets several labels count as positive, which a menu cannot.
func positiveLabels(c *kit.Ctx, r *yours.EvaluateResult) g.Node {
	return kit.Row(kit.Span("note", g.Text(c.T("evaluate.counted"))), g.Map(r.LabelValues, func(label string) g.Node {
		on := slices.Contains(r.PositiveValues, label)
		next := slices.DeleteFunc(slices.Clone(r.PositiveValues), func(other string) bool { return other == label })
		if !on || len(next) == 0 { // the last one stays
			next = append(next, label)
		}
		return kit.Button(kit.Clip(label, 30), kit.Pressed(on), kit.Set("positive", strings.Join(next, ",")))
	}))
}

func separationHeadlines(c *kit.Ctx, s *yours.Separation) []kit.Headline {
	return []kit.Headline{
		{Metric: "auroc", Format: "3", Note: c.Interval(s.AUROCLow, s.AUROCHigh, "3")},
		{Metric: "average_precision", Format: "3", Note: c.T("curves.by_chance", "area", s.BaseRate)},
	}
}

// sheetOptions is a menu of names, under an entry that leaves the choice to the engine.
func sheetOptions(c *kit.Ctx, knob, taken string, names []string) []kit.Option {
	options := []kit.Option{{Label: c.T("evaluate.automatic")}}
	if c.Knobs.Text(knob) == "" && taken != "" {
		options[0].Label = c.T("evaluate.automatic_is", "name", kit.Clip(taken, 40))
	}
	for _, name := range names[:min(len(names), 200)] {
		options = append(options, kit.Option{Value: name, Label: kit.Clip(name, 40)})
	}
	return options
}

// evaluateSays gives what the threshold does, or else the first thing that is amiss.
func evaluateSays(c *kit.Ctx, r *yours.EvaluateResult, at stats.Point) g.Node {
	id := "evaluate.says"
	switch {
	case math.IsNaN(r.AUROC):
		id += "_one_class"
	case r.AUROCHigh < 0.5 || r.AUROC == 0:
		id += "_backwards"
	case r.AUROCLow < 0.5:
		id += "_chance"
	case r.AUCPR-r.AveragePrecision > 0.03:
		id += "_ties"
	case r.ECE > 0.1:
		id += "_miscalibrated"
	}
	turn := kit.Quiet(c.T("evaluate.turn"), kit.Set("higher_is_positive", r.Sign < 0, "ui.threshold", nil))
	return c.P(id, "score", kit.Clip(r.Score, 40), "label", kit.Clip(r.Label, 40), "auroc", r.AUROC, "rows", r.Rows,
		"recall", at.Recall(), "fpr", at.FPR(), "auc_pr", r.AUCPR, "ap", r.AveragePrecision, "ece", r.ECE, "turn", turn)
}

func calibration(c *kit.Ctx, r *yours.EvaluateResult) g.Node {
	probabilities := !math.IsNaN(r.ECE)
	observed := chart.Series{Name: c.T("evaluate.observed"), Kind: chart.Dots}
	for _, b := range r.Calibration {
		x := b.MeanScore
		if probabilities {
			x = b.Predicted
		}
		if math.IsInf(x, 0) || b.Count > 0 && math.IsNaN(x) {
			x = b.Low/2 + b.High/2
		}
		tip := c.T("evaluate.bin", "low", b.Low, "high", b.High, "positives", b.Positives, "count", b.Count, "share", b.Observed)
		observed.Points = append(observed.Points, chart.Point{X: x, Y: b.Observed, Low: b.ObservedLow, High: b.ObservedHigh, Tip: tip})
	}
	plot := chart.Plot{
		ID: "calibration", Title: c.T("evaluate.calibration"), Series: []chart.Series{observed},
		X: chart.Axis{Title: c.T("curves.score")}, Y: chart.Axis{Title: c.T("evaluate.observed_axis"), Format: "pct", Max: 1},
	}
	if !probabilities {
		return g.Group{plot.Draw(c), kit.Note(g.Text(c.T("evaluate.not_probabilities")))}
	}
	plot.X = chart.Axis{Title: c.T("evaluate.predicted_axis"), Format: "pct", Max: 1}
	plot.Series = append(plot.Series, chart.Series{Name: c.T("evaluate.calibrated"), Color: chart.Gray, Dashed: true, Points: []chart.Point{{}, {X: 1, Y: 1}}})
	return plot.Draw(c)
}
