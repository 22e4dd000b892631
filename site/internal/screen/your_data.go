package screen

import (
	"slices"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"groundlab/engine/lab"
	"groundlab/site/internal/kit"
	"groundlab/site/internal/link"
	"groundlab/site/internal/pages"
	"groundlab/site/internal/panel"
	"groundlab/site/internal/workspace"
)

// YourData is the one door for the user's files. It says what each is, and what can be asked of it.
func YourData(c *kit.Ctx, w *workspace.Workspace) Drawing {
	return func() Screen {
		names := w.All()
		given := g.Map(names[:min(len(names), mostListed)], func(name string) g.Node { return givenFile(c, w, name) })
		title := c.T("data.title")
		return Screen{Title: title, Lab: pages.YourData, State: "ready", Link: c.Link, Main: kit.Div("door",
			kit.Div("intro", h.H1(g.Text(title)), h.P(h.Class("lead"), c.P("data.lead"))),
			kit.Part("workspace", "card workspace", kit.Div("drop-zone", h.P(g.Text(c.T("site.files.private"))), kit.Row(pickers(c))),
				panel.Displaced(c, w.Displaced(""), true),
				g.If(len(names) > 0, h.Ul(h.Class("given-files"), h.ID("files-given"), given, g.If(len(names) > mostListed, h.Li(g.Text("…")))))),
			h.Section(h.Class("card"), h.H2(g.Text(c.T("data.kinds"))), kit.Note(g.Text(c.T("data.kinds.help"))), kindList(c)))}
	}
}

// kindList sets each kind of file beside its questions, which open on their examples.
func kindList(c *kit.Ctx) g.Node {
	return h.Dl(h.Class("kinds"), g.Map(workspace.Kinds, func(k workspace.Kind) g.Node {
		return g.If(k.Asks != nil, h.Div(h.Dt(h.Strong(g.Text(c.T("data.kind."+k.ID))), kit.Span("note", g.Text(c.T("data.kind."+k.ID+".help")))),
			h.Dd(g.Map(k.Asks, func(id string) g.Node { return h.A(href(c, link.Link{Path: id}), g.Text(c.T(id+".title"))) }))))
	}))
}

func givenFile(c *kit.Ctx, w *workspace.Workspace, name string) g.Node {
	const mostFields = 12
	seen := w.Describe(name)
	var kinds []string
	for _, k := range seen.Kinds {
		kinds = append(kinds, c.T("data.kind."+k.ID))
	}
	questions, hint := seen.Asks, ""
	switch {
	case len(kinds) == 0 && len(seen.Fields) > 0:
		kinds, questions, hint = []string{c.T("data.unknown_fields")}, accepting(seen.Ext), c.T("data.unknown_fields.help")
	case len(kinds) == 0:
		kinds, hint = []string{c.T("data.unknown")}, c.T("data.unknown.help")
	case slices.Contains(questions, "ship") && len(w.InUse("ship")) < 2 && seen.Files < 2:
		hint = c.T("data.second_log")
	}
	var fields g.Group
	for _, field := range seen.Fields[:min(len(seen.Fields), mostFields)] {
		fields = append(fields, h.Code(g.Text(kit.Clip(field, 30))), g.Text(" "))
	}
	var buttons g.Group
	for i, id := range questions {
		class := "button"
		if i == 0 && len(seen.Kinds) > 0 {
			class += " primary"
		}
		opens := g.If(!slices.Contains(w.InUse(id), name), kit.Use(id, []string{name}, false))
		buttons = append(buttons, h.A(h.Class(class), href(c, link.Link{Path: id}), opens, g.Text(c.T(id+".title"))))
	}
	return h.Li(
		kit.Div("given-head", kit.Span("file-name", g.Text(name)), kit.Span("given-kind", g.Text(strings.Join(kinds, " + "))),
			kit.Quiet("×", g.Attr("data-remove", name), h.Aria("label", c.T("site.files.remove", "file", name)))),
		g.If(fields != nil, kit.Note(g.Text(c.T("data.fields")+" "), fields, g.If(len(seen.Fields) > mostFields, g.Text("…")))),
		g.If(buttons != nil, kit.Row(buttons)), g.If(hint != "", kit.Note(g.Text(hint))))
}

// accepting lists the questions whose pages read a format, and can be told where each part lies.
func accepting(ext string) (questions []string) {
	for _, page := range pages.All() {
		if e, _ := lab.Find(page.Experiment); pages.IsQuestion(e.ID) && slices.Contains(e.Accepts, ext) {
			questions = append(questions, e.ID)
		}
	}
	return questions
}
