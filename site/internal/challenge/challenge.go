// Package challenge shows the experiment in which students write a method themselves:
// the editor, the scores, and the cases that the code got wrong.
package challenge

import (
	"errors"
	"slices"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"groundlab/engine/lab/challenge"
	"groundlab/engine/script"
	"groundlab/engine/task"
	"groundlab/engine/text"
	"groundlab/site/internal/kit"
	"groundlab/site/internal/link"
)

// Page is the page of every task.
func Page() kit.Page {
	page := kit.Page{
		Experiment: challenge.ID, Knobs: []string{"task", "seed", "worlds"},
		Typed: []string{kit.CodeKnob}, Hidden: []string{kit.CodeKnob}, Takes: kit.OneFile, Says: []string{"challenge.file_wins"},
		Code: TaskOf, Desk: desk, Stopped: stopped,
	}
	for _, name := range task.Names() {
		page.Presets = append(page.Presets, kit.Preset{ID: name, Set: "task=" + name})
	}
	return kit.Define(page, view)
}

// TaskOf reads a link's task as the knob does.
func TaskOf(l link.Link) string {
	if name := strings.ToLower(strings.TrimSpace(l.Get("task"))); slices.Contains(task.Names(), name) {
		return name
	}
	return task.Names()[0]
}

func view(c *kit.Ctx, r *challenge.Result) kit.View {
	headline := func(metric, method string) kit.Headline {
		return kit.Headline{Metric: metric, Format: "3", Note: c.Interval(r.Method(method).Low, r.Method(method).High, "2")}
	}
	view := kit.View{
		Says:      says(c, r),
		Headlines: []kit.Headline{headline("score", challenge.Yours), headline("baseline", challenge.Starter), headline("reference", task.Reference)},
		Figure:    picture(c, r),
		Sections: []kit.Section{
			{ID: "cases", Title: c.T("challenge.cases", "n", r.WrongCount, "of", r.CaseCount), Body: cases(c, r)},
			{ID: "kinds", Title: c.T("challenge.kinds"), Body: kinds(c, r)},
		},
	}
	switch {
	case own(c, r) == challenge.Starter: // no code of the user's has a score yet
		view.Headlines = view.Headlines[1:]
	case isUnrun(c, r.Task) && !c.Own:
		view.Headlines[0].Note = c.T("challenge.last_run")
	}
	if c.CodeParam() == kit.CodeKnob { // a lesson takes only code
		view.Sections = append(view.Sections, kit.Section{ID: "notebook", Title: c.T("challenge.notebook"), Body: notebook(c, r)})
	}
	return view
}

func says(c *kit.Ctx, r *challenge.Result) g.Node {
	id := "level"
	switch {
	case r.Unchanged:
		id = "starter"
	case r.Decided && r.Difference > 0:
		id = "ahead"
	case r.Decided:
		id = "behind"
	}
	return c.P("challenge.says."+id, "measure", c.T("challenge.measure."+r.Task.Name), "score", r.Score, "reference", r.Reference)
}

// stopped shows the case on which the code failed. The desk has the message, under its line.
func stopped(c *kit.Ctx, err error) (kit.View, bool) {
	if !isOfCode(err) {
		return kit.View{}, false
	}
	failure, onCase := errors.AsType[task.Failure](err)
	if !onCase {
		return kit.View{Says: c.P("challenge.unread")}, true
	}
	return kit.View{Says: c.P("challenge.stopped"), Figure: kit.Div("case stopped",
		printed(c, c.T("challenge.printed_before"), failure.Printed), inputs(c, task.Named(c.Knobs.Text("task")), failure.Call))}, true
}

func isOfCode(err error) bool {
	return err != nil && (strings.HasPrefix(text.Of(err).ID, "script.") || text.Of(err).ID == "challenge.other_task")
}

func printed(c *kit.Ctx, title, output string) g.Node {
	return g.If(output != "", kit.Div("printed", h.H3(g.Text(title)), kit.Scroll(c.T("column.challenge.printed"), h.Pre(g.Text(output))),
		g.If(strings.Contains(output, script.Cut), kit.Note(g.Text(c.T("challenge.printed_cut"))))))
}
