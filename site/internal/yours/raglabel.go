package yours

import (
	"io"
	"math"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"groundlab/engine/logs"
	"groundlab/site/internal/chart"
	"groundlab/site/internal/kit"
)

// labelling offers the next answer of the random order, with nothing of the
// checker's opinion, beside the rate that the labels correct.
func (v ragLog) labelling() g.Node {
	rates := rateRanges(v.Ctx, v.r.CorrectedRate, v.T("check-rag.checker_alone"), v.T("check-rag.rate_axis"))
	rates.Half, rates.X.Max = true, 0.5
	var narrowing, back g.Node
	if len(v.r.Narrowing) > 1 && v.r.Gap == "" && !v.Embed {
		narrowing = v.narrowing()
	}
	if v.UI("lead") == "label" && !v.Embed {
		back = h.P(kit.Quiet(v.T("check-rag.back"), kit.Set("ui.lead", nil)))
	}
	return kit.Columns(kit.Div("rag-label", v.labelCard(), back), h.Div(rates.Draw(v.Ctx), narrowing, v.labelTable()))
}

func (v ragLog) labelCard() g.Node {
	a := v.r.Next
	label := func(key logs.Key, verdict string) g.Node { return kit.Set("labels+", string(key)+":"+verdict) }
	var undo g.Node
	if n := len(v.r.Given); n > 0 {
		undo = kit.Quiet(v.T("check-rag.undo"), h.ID("mark-undo"), label(v.r.Given[n-1].Key, ""))
	}
	if a == nil {
		return g.Group{h.P(g.Text(v.T("check-rag.all_labelled"))), kit.Row(undo)}
	}
	// The buttons stand above the texts, so that they stay put from one answer to the next.
	return g.Group{
		h.P(g.Text(v.T("check-rag.ask_label"))),
		kit.Row(kit.Button("✓ "+v.T("check-rag.supported"), h.ID("mark-supported"), label(a.Key, "0")),
			kit.Button("✗ "+v.T("check-rag.unsupported"), h.ID("mark-unsupported"), label(a.Key, "1")), undo),
		g.If(a.Question != "", h.P(h.Class("rag-question"), g.Text(kit.Clip(a.Question, 2000)))),
		h.BlockQuote(g.Text(kit.Clip(a.Case.Answer, 20_000))),
		kit.Note(g.Text(v.T("check-rag.contexts_say"))), ragContexts(v.Ctx, a),
	}
}

// labelTable lets a colleague label in a spreadsheet.
func (v ragLog) labelTable() g.Node {
	table, _ := v.Result.Table("to_label")
	if table.Len == 0 || v.Embed || v.Link.Path != v.Experiment.ID {
		return nil
	}
	save := v.Download("labels.csv", v.T("check-rag.save_labels"), func(w io.Writer) error { return kit.WriteCSV(w, table, v.Lang) })
	return g.Group{kit.Row(save, kit.Picker("label-file", v.T("check-rag.open_labels"))), kit.Note(v.P("check-rag.labels_help")),
		g.If(v.r.Elsewhere > 0, kit.Note(h.ID("labels-elsewhere"), g.Text(v.T("check-rag.labels_elsewhere", "n", v.r.Elsewhere))))}
}

func (v ragLog) narrowing() g.Node {
	line := chart.Series{}
	for _, step := range v.r.Narrowing {
		if !math.IsNaN(step.Value) {
			line.Points = append(line.Points, chart.Point{X: float64(step.Labels), Y: step.Value, Low: step.Low, High: step.High})
		}
	}
	return chart.Plot{
		ID: "narrowing", Title: v.T("check-rag.narrowing"), Half: true, Series: []chart.Series{line},
		X: chart.Axis{Title: v.T("metric.check-rag.labelled"), Whole: true}, Y: chart.Axis{Title: v.T("check-rag.narrowing"), Format: "pct", Max: 0.5},
	}.Draw(v.Ctx)
}
