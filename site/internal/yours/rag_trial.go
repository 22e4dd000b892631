package yours

import (
	"math"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"groundlab/site/internal/chart"
	"groundlab/site/internal/kit"
)

// offerTrial stands before a model is let loose on the log.
func offerTrial(c *kit.Ctx) g.Node {
	asksChat := c.Knobs.Text("checker") == "model"
	if c.Knobs.Text("checker") == "words" || c.Knobs.Text("answer") != "" && !asksChat {
		return nil
	}
	return g.Group{g.If(asksChat && !c.Knobs.Bool("trial"), trialOffer(c)), promptNote(c),
		g.If(c.Knobs.Text("answer") == "", kit.Row(sampleOffer(c, "check-rag.sample_only", 30)))}
}

func promptNote(c *kit.Ctx) g.Node {
	return g.If(c.Knobs.Text("checker") == "model", kit.Note(g.Text(c.T("check-rag.prompt_note"))))
}

func trialOffer(c *kit.Ctx) g.Node {
	return g.Group{h.P(g.Text(c.T("check-rag.offer"))),
		kit.Row(kit.Button(c.T("check-rag.test_first"), h.ID("test-judge"), kit.Set("checker", nil, "threshold", nil, "trial", true)))}
}

// sampleOffer cuts the number of calls down.
func sampleOffer(c *kit.Ctx, id string, few int) g.Node {
	return g.If(c.Knobs.Int("sample") == 0, kit.Quiet(c.T(id, "n", few), kit.Set("sample", few, "marks", nil, "ui.answer", nil)))
}

func (v ragLog) trialSays() g.Node {
	t, id := v.r.JudgeTrial, "check-rag.trial"
	switch {
	case math.IsNaN(t.Caught + t.FalseAlarms):
		id += "_unread"
	case t.Caught-t.FalseAlarms < 0.5:
		id += "_poor"
	}
	return v.P(id, "model", kit.Clip(t.Model, 60), "caught", t.Caught, "alarms", t.FalseAlarms)
}

// model offers the trial, or shows how it went.
func (v ragLog) model() g.Node {
	t := v.r.JudgeTrial
	if t == nil {
		return trialOffer(v.Ctx)
	}
	bars := chart.Bars{
		ID: "trial", Title: v.T("table.check-rag.trial"), X: chart.Axis{Title: v.T("check-rag.trial_axis"), Format: "pct", Max: 1},
		Keys: []chart.Key{{Name: kit.Clip(t.Model, 40)}, {Name: v.T("choice.data.checker.words"), Color: chart.Gray}},
	}
	for _, k := range t.Kinds {
		bars.Rows = append(bars.Rows, chart.Row{Label: v.T("check-rag.kind." + k.Kind), Bars: []chart.Bar{{Value: k.Flagged, Low: k.Low, High: k.High}, {Value: k.ByWords}}})
	}
	if v.Knobs.Text("checker") == "model" {
		return g.Group{h.P(v.trialSays()), bars.Draw(v.Ctx)}
	}
	return g.Group{bars.Draw(v.Ctx), g.If(!v.Embed, g.Group{kit.Note(g.Text(v.T("check-rag.trial_easy"))), kit.Row(
		kit.Button(v.T("check-rag.use_model"), h.ID("use-judge"), kit.Set("checker", "model", "threshold", nil)),
		kit.Quiet(v.T("check-rag.back"), kit.Set("trial", nil)))})}
}
