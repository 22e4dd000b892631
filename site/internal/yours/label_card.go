package yours

import (
	"io"
	"slices"
	"strconv"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"groundlab/engine/lab/yours"
	"groundlab/engine/logs"
	"groundlab/site/internal/chart"
	"groundlab/site/internal/kit"
)

// labelling reports that the user is labelling. The page then shows nothing that would
// tell them an answer's version or score.
func labelling(c *kit.Ctx) bool { return c.UI("lead") == "label" }

// labelCard offers the next answer of the random order, beside its sources. The buttons
// stand above the texts, so that they stay put from one answer to the next.
func labelCard(c *kit.Ctx, l yours.Labelling) g.Node {
	mark := func(key logs.Key, m logs.Mark) g.Node { return kit.Set("labels+", string(key)+":"+string(m)) }
	undo := g.Attr("aria-disabled", "true")
	for _, j := range slices.Backward(l.Given) {
		if j.Mark != "" {
			undo = mark(j.Key, "")
			break
		}
	}
	undo = keyButton("mark-undo", "", "z", c.T("label.undo"), undo)
	progress := kit.Span("label-progress", g.Text(c.T("label.progress", "done", l.Done, "skips", l.Skips, "left", l.Left)))
	a := l.Next
	if a == nil {
		return kit.Div("label-card", h.P(g.Text(c.T("label.all_done"))), kit.Div("label-bar", undo, progress))
	}
	return kit.Div("label-card", h.ID("label-card"),
		kit.Div("label-bar",
			keyButton("mark-supported", "good", "s", "✓ "+c.T("label.supported"), mark(a.Key, logs.Supported)),
			keyButton("mark-unsupported", "bad", "u", "✗ "+c.T("label.unsupported"), mark(a.Key, logs.Unsupported)),
			keyButton("mark-skip", "", "k", c.T("label.skip"), mark(a.Key, logs.Skipped)), undo,
			h.Input(h.Type("text"), h.ID("mark-note"), h.AutoComplete("off"), h.MaxLength(strconv.Itoa(logs.MaxNote)), h.Placeholder(c.T("label.note_key")),
				h.Aria("label", c.T("label.note")), kit.Key("n"), kit.Bind("labels+", l.Note), kit.Escaped(string(a.Key)+"::"))),
		// The id changes with the answer, so that the next one starts at its top.
		kit.Div("label-texts", h.ID("case-"+string(a.Key)), h.Aria("live", "polite"),
			h.Div(h.TabIndex("0"), h.H3(g.Text(c.T("label.ask"))),
				g.If(a.Question != "", h.P(h.Class("rag-question"), g.Text(kit.Clip(a.Question, 5000)))),
				h.BlockQuote(g.Text(kit.Clip(a.Case.Answer, ragLongestContext)))),
			h.Div(h.H3(g.Text(c.T("check-rag.contexts_say"))), ragContexts(c, a))),
		progress)
}

func keyButton(id, tone, key, label string, action g.Node) g.Node {
	return h.Button(h.Type("button"), h.ID(id), h.Class("button "+tone), kit.Key(key), action, g.Text(label+" "), h.Kbd(h.Aria("hidden", "true"), g.Text(key)))
}

// labelTable lets a colleague label in a spreadsheet.
func labelTable(c *kit.Ctx, l yours.Labelling) g.Node {
	table, _ := c.Result.Table("to_label")
	if table.Len == 0 || c.Embed || c.Link.Path != c.Experiment.ID {
		return nil
	}
	save := c.Download("labels.csv", c.T("check-rag.save_labels"), func(w io.Writer) error { return kit.WriteCSV(w, table, c.Lang) })
	return g.Group{kit.Row(save, kit.Picker("label-file", c.T("check-rag.open_labels"))), kit.Note(c.P("check-rag.labels_help")),
		g.If(l.Elsewhere > 0, kit.Note(h.ID("labels-elsewhere"), g.Text(c.T("check-rag.labels_elsewhere", "n", l.Elsewhere))))}
}

// startLabelling is the button that opens the card, and stopLabelling the one that closes it.
func startLabelling(c *kit.Ctx, l yours.Labelling, wanted bool) g.Node {
	if l.Next == nil && len(l.Given) == 0 || c.Embed {
		return nil
	}
	button := kit.Button
	if wanted {
		button = kit.Primary
	}
	return button(c.T("label.start"), h.ID("label-start"), kit.Set("ui.lead", "label"), kit.Reveal("label-card"))
}

func stopLabelling(c *kit.Ctx) g.Node {
	return g.If(!c.Embed, kit.Quiet(c.T("label.stop"), h.ID("label-stop"), kit.Set("ui.lead", nil)))
}

// narrowing draws an estimate and its interval as the labels came in.
func narrowing(c *kit.Ctx, steps []yours.AtLabels, x, y chart.Axis, rules ...chart.Rule) g.Node {
	line := chart.Series{}
	for _, step := range steps {
		line.Points = append(line.Points, chart.Point{X: float64(step.Labels), Y: step.Value, Low: step.Low, High: step.High})
	}
	if len(steps) < 2 || c.Embed {
		return nil
	}
	return chart.Plot{ID: "narrowing", Title: y.Title, Half: true, Series: []chart.Series{line}, X: x, Y: y, Rules: rules}.Draw(c)
}
