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

func checkRAGPage() kit.Page {
	return kit.Define(kit.Page{
		Experiment: "check-rag",
		Knobs:      []string{"checker", "question", "contexts", "answer", "reference"},
		FileKnobs:  []string{"marks", "positive", "score", "higher_is", "citations", "ui.answer", "ui.lines", "ui.worst-page", "ui.blame"},
		Typed:      []string{"question", "contexts", "answer", "reference", "prompt"},
		Pasted:     []string{"question", "contexts", "answer", "reference"},
		Labelled:   true, Hidden: []string{"labels", "marks", kit.CodeKnob}, Code: detectorCode, Takes: kit.OneLog,
		Says:        append([]string{"judgements.elsewhere"}, gapWarnings...),
		HalfTyped:   []string{"answers.paste"},
		Real:        true,
		BeforeCalls: offerTrial,
		Presets: []kit.Preset{
			{
				ID:      "pasted",
				Set:     "question=Who can take Velmorin?&contexts=Velmorin is not approved for children. Adults take 20 mg once a day, with food.&answer=Take it with food. Adults take 200 mg once a day. Velmorin is approved for children. It also cures insomnia and migraines.",
				Chinese: "question=谁可以服用维莫林？&contexts=维莫林不适用于儿童。成人每天服用 20 毫克，随餐服用。&answer=请随餐服用。成人每天服用 200 毫克。维莫林适用于儿童。它还能治愈失眠和偏头痛。",
			},
			{ID: "label", Set: "example=unlabelled&ui.lead=label"},
			{ID: "trial", Set: "example=english&trial=true"},
			{ID: "chinese", Set: "example=chinese"},
		},
	}, checkRAGView)
}

// ragLog is a checked log, and the answer on show.
type ragLog struct {
	*kit.Ctx
	r         *yours.CheckRAGResult
	threshold float64
	// listed are the answers that the filter lets through, and at indexes them.
	listed []*yours.RAGAnswer
	at     int
}

// diagnoses are in the order of their bars.
var diagnoses = []string{"right", "from_memory", "generation_error", "retrieval_miss"}

func checkRAGView(c *kit.Ctx, r *yours.CheckRAGResult) kit.View {
	v := ragLog{Ctx: c, r: r, threshold: c.Knobs.Float("threshold"), listed: r.Answers}
	if blamed := c.UI("blame"); blamed != "" && slices.ContainsFunc(r.Answers, func(a *yours.RAGAnswer) bool { return a.Diagnosis == blamed }) {
		v.listed = slices.DeleteFunc(slices.Clone(r.Answers), func(a *yours.RAGAnswer) bool { return a.Diagnosis != blamed })
	}
	v.at = c.UIInt("answer", 1, 1, len(v.listed)) - 1

	view := kit.View{Pasted: r.Pasted, Labels: r.Given.String(), Unmarked: r.Marked.String(), Headlines: v.headlines(), Choices: checkerChoices(c, r.Checking)}
	lead := "answer"
	switch {
	case r.JudgeTrial != nil && c.Knobs.Text("checker") == "words":
		lead, view.Says = "model", v.trialSays()
		view.Headlines = []kit.Headline{{Metric: "trial_caught", Format: "pct"}, {Metric: "trial_false_alarms", Format: "pct"}}
	case labelling(c) && r.AnswerCount > 1:
		view.Says, view.Figure = v.rateSays(true), g.Group{labelCard(c, r.Labelling), kit.Row(stopLabelling(c))}
		view.Sections = []kit.Section{{ID: "label", Title: v.T("check-rag.part.label"), Body: v.rate()}}
		return view
	case c.UI("lead") == "rate" && r.AnswerCount > 1:
		lead, view.Says = "label", v.rateSays(true)
	default:
		view.Says = v.says()
	}
	for _, part := range v.parts() {
		if part.ID == lead {
			view.Figure = part.Body
		} else {
			view.Sections = append(view.Sections, part)
		}
	}
	return view
}

// parts are the page's cards, one of which leads as its figure.
func (v ragLog) parts() []kit.Section {
	var parts []kit.Section
	add := func(id string, body g.Node) {
		parts = append(parts, kit.Section{ID: id, Title: v.T("check-rag.part." + id), Body: body})
	}
	add("answer", v.answer())
	if v.r.AnswerCount > 1 {
		add("worst", v.worst())
		add("label", v.rate())
	}
	if v.r.RAGBlame != nil && v.r.AnswerCount > 1 {
		add("blame", v.blame())
	}
	if v.r.Citations > 0 {
		add("citations", v.citations())
	}
	if v.r.RAGCurves != nil {
		add("curves", v.curves())
	}
	if v.r.AnswerCount > 1 {
		add("checkers", contest(v.Ctx, v.r.Contest, v.r.Checking))
	}
	add("contexts", ragContexts(v.Ctx, v.listed[v.at]))
	add("model", v.model())
	return parts
}

func (v ragLog) headlines() []kit.Headline {
	if v.r.AnswerCount == 1 {
		return nil
	}
	var others []string
	for _, metric := range []string{"refused", "unscored"} {
		if n, _ := v.Result.Metric(metric); n > 0 && (metric == "refused" || v.r.Checking.Pending == 0) {
			others = append(others, v.T("check-rag.n_"+metric, "n", n))
		}
	}
	lines := []kit.Headline{{Metric: "answers", Note: v.Num(others, "")}, {Metric: "flagged"}}
	return append(lines, rateHeadline(v.Ctx, v.r.CorrectedRate)...)
}

func (v ragLog) says() g.Node {
	if v.r.AnswerCount > 1 || v.r.Checking.Pending > 0 {
		return v.rateSays(false)
	}
	a := v.r.Answers[0]
	flagged := 0
	for _, s := range a.Scores {
		if s.Value >= v.threshold {
			flagged++
		}
	}
	switch {
	case a.Refused:
		return v.P("check-rag.says_refused")
	case a.Unscored != nil:
		return v.P("check-rag.says_unscored")
	case v.r.Checking.Column != nil:
		return v.P("check-rag.says_column", "score", a.Score)
	case flagged == 0:
		return v.P("check-rag.says_clean")
	}
	return v.P("check-rag.says_one", "flagged", flagged, "n", len(a.Sentences))
}

// rateSays gives the verdict on the whole log. here says that its labelling is in view.
func (v ragLog) rateSays(here bool) g.Node {
	r, id := v.r, "check-rag.says"
	var label g.Node = g.Text(v.T("check-rag.label_some"))
	if !here {
		label = kit.Quiet(v.T("check-rag.label_some"), kit.Set("ui.lead", "label"), kit.Reveal("label-card"))
	}
	switch {
	case r.Checking.Pending > 0:
		return v.P("check-rag.says_pending", "pending", r.Checking.Pending, "n", r.AnswerCount, "flagged", r.Flagged)
	case math.IsNaN(r.RateJudge):
		id += "_unscored"
	case r.Labelled == 0:
		id += "_unlabelled"
	case r.Gap != "":
		id += "_gap_" + r.Gap
	}
	return v.P(id, "flagged", r.Flagged, "n", r.AnswerCount-r.Unscored, "labelled", r.Labelled, "rate", r.Rate, "low", r.RateLow, "high", r.RateHigh, "label", label)
}

func (v ragLog) show(i int) g.Node { return kit.Set("ui.answer", i+1, "ui.lines", nil) }

func (v ragLog) worst() g.Node {
	column := func(name string) kit.Column { return kit.Column{Title: v.Term("column", name), Format: "2"} }
	return v.Table(kit.Table{
		ID: "worst", Title: v.T("table.check-rag.answers"), Len: len(v.listed), PageSize: 8,
		Columns: []kit.Column{column("id"), column("score"), column("question"), column("worst_sentence")},
		Chosen:  func(i int) bool { return i == v.at },
		Row: func(i int) []any {
			a := v.listed[i]
			id := kit.Rich{Value: a.ID, Node: kit.Quiet(kit.Clip(a.ID, 24), v.show(i), kit.Reveal("rag-answer"))}
			if math.IsNaN(a.Score) {
				return []any{id, nil, a.Question, nil}
			}
			return []any{id, kit.Rich{Value: a.Score, Node: v.score(a.Score)}, a.Question, a.Sentences[a.Worst]}
		},
	})
}

// rate sets the checker's rate beside the one that the labels correct.
func (v ragLog) rate() g.Node {
	rates := rateRanges(v.Ctx, v.r.CorrectedRate, v.T("check-rag.checker_alone"), v.T("check-rag.rate_axis"))
	rates.Half, rates.X.Max = true, 0.5
	var plot g.Node
	if v.r.Gap == "" {
		plot = narrowing(v.Ctx, v.r.Narrowing, chart.Axis{Title: v.T("metric.check-rag.labelled"), Whole: true}, chart.Axis{Title: v.T("check-rag.narrowing"), Format: "pct", Max: 0.5})
	}
	start := g.If(!labelling(v.Ctx), kit.Row(startLabelling(v.Ctx, v.r.Labelling, v.r.Labelled == 0)))
	return kit.Columns(h.Div(rates.Draw(v.Ctx), plot), h.Div(h.P(v.P("check-rag.labels")), start, labelTable(v.Ctx, v.r.Labelling)))
}

func (v ragLog) citations() g.Node {
	r := v.r
	return g.Group{h.P(v.P("check-rag.citations", "n", r.Citations, "precision", r.CitationPrecision, "recall", r.CitationRecall)),
		g.If(len(r.Miscited) > 0, v.Table(v.ResultTable("miscited")))}
}

// blame splits the answers by what their references say. A bar filters the list.
func (v ragLog) blame() g.Node {
	r := v.r
	counts := []int{r.Right, r.FromMemory, r.GenerationErrors, r.RetrievalMisses}
	colors := []chart.Color{chart.Green, chart.Teal, chart.Red, chart.Orange}
	bars := chart.Bars{ID: "blame", Title: v.T("check-rag.part.blame"), X: chart.Axis{Title: v.T("check-rag.blame_axis"), Whole: true}}
	for i, name := range diagnoses {
		click := g.Group{kit.Set("ui.blame", name, "ui.answer", nil, "ui.lines", nil, "ui.worst-page", nil), kit.Reveal("rag-answer")}
		bars.Rows = append(bars.Rows, chart.Row{Label: v.T("check-rag.blame." + name), Chosen: name == v.UI("blame"),
			Bars: []chart.Bar{{Value: float64(counts[i]), Color: colors[i], Note: v.T("check-rag.blame." + name + ".help"), Click: click}}})
	}
	return g.Group{h.P(v.P("check-rag.blame", "misses", r.RetrievalMisses, "errors", r.GenerationErrors)), bars.Draw(v.Ctx)}
}

func (v ragLog) curves() g.Node {
	r, checker := v.r, v.T("check-rag.checker_series")
	drawn := curves.View{
		Series:   []curves.Series{{Name: checker, Curve: r.OfAnswers}, {Name: v.T("check-rag.length"), Curve: r.OfLength, Baseline: true}},
		Positive: v.T("check-rag.bad_answers"), Negative: v.T("check-rag.good_answers"), Typed: true, Knob: "threshold",
	}
	var tabs g.Node
	if len(r.OfSentences.Points) > 0 {
		unit := v.UIChoice("unit", "answers", "sentences")
		tabs = kit.Tabs("ui.unit", v.T("check-rag.unit"), unit, []kit.Option{{Value: "answers", Label: v.T("check-rag.of_answers")}, {Value: "sentences", Label: v.T("check-rag.of_sentences")}})
		if unit == "sentences" {
			drawn.Series = []curves.Series{{Name: checker, Curve: r.OfSentences}}
			drawn.Positive, drawn.Negative = v.T("check-rag.bad_sentences"), v.T("check-rag.good_sentences")
		}
	}
	return g.Group{g.If(!math.IsNaN(r.AUROC), h.P(v.P("check-rag.curves", "auroc", r.AUROC, "length", r.AUROCLength))), tabs, drawn.Draw(v.Ctx)}
}
