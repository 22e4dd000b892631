package screen

import (
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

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
		given := givenFiles(c, w, names[:min(len(names), mostListed)])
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

// givenFiles lists first the files that can be compared with each other, and then each alone.
func givenFiles(c *kit.Ctx, w *workspace.Workspace, names []string) (list g.Group) {
	seen := map[string]workspace.Description{}
	var logs []string
	alike := map[string][]string{} // by their fields
	for _, name := range names {
		d := w.Describe(name)
		seen[name] = d
		if d.Is("rag") && d.Files == 1 {
			logs = append(logs, name)
		} else if layout := strings.Join(d.Fields, "\n"); layout != "" && (d.Is("results") || d.Kinds == nil) {
			alike[layout] = append(alike[layout], name)
		}
	}
	together := func(kind, question string, names []string) {
		if len(names) > 1 {
			list = append(list, h.Li(kit.Div("given-head", kit.Span("file-name", g.Text(c.Num(names, ""))), kit.Span("given-kind", g.Text(c.T(kind)))),
				kit.Row(asking(c, "button primary", question, names...))))
		}
	}
	together("data.together.logs", "ship", logs)
	for _, layout := range slices.Sorted(maps.Keys(alike)) {
		together("data.together.results", "compare", alike[layout])
	}
	for _, name := range names {
		d := seen[name]
		if len(logs) > 1 && slices.Contains(logs, name) {
			d.Asks = slices.DeleteFunc(d.Asks, func(id string) bool { return id == "ship" })
		}
		list = append(list, givenFile(c, name, d))
	}
	return list
}

// asking is a button that opens an experiment's page on some files.
func asking(c *kit.Ctx, class, experiment string, names ...string) g.Node {
	return h.A(h.Class(class), href(c, link.Link{Path: experiment}), kit.Use(experiment, names, false), g.Text(c.T(experiment+".title")))
}

func givenFile(c *kit.Ctx, name string, seen workspace.Description) g.Node {
	var kinds []string
	for _, k := range seen.Kinds {
		kinds = append(kinds, c.T("data.kind."+k.ID))
	}
	questions, hint := seen.Asks, ""
	others := slices.DeleteFunc(accepting(seen.Ext), func(id string) bool { return seen.Fields == nil || slices.Contains(questions, id) })
	switch {
	case len(kinds) == 0 && len(seen.Fields) > 0:
		kinds, questions, others, hint = []string{c.T("data.unknown_fields")}, accepting(seen.Ext), nil, c.T("data.unknown_fields.help")
	case len(kinds) == 0:
		kinds, hint = []string{c.T("data.unknown")}, c.T("data.unknown.help")
	case slices.Contains(questions, "ship") && seen.Files < 2:
		hint = c.T("data.second_log")
	}
	var buttons g.Group
	for i, id := range questions {
		class := "button"
		if i == 0 && len(seen.Kinds) > 0 {
			class += " primary"
		}
		buttons = append(buttons, asking(c, class, id, name))
	}
	return h.Li(
		kit.Div("given-head", kit.Span("file-name", g.Text(name)), kit.Span("given-kind", g.Text(strings.Join(kinds, " + "))),
			kit.Quiet("×", g.Attr("data-remove", name), h.Aria("label", c.T("site.files.remove", "file", name)))),
		fieldsNote(c, seen.Fields), g.If(buttons != nil, kit.Row(buttons)), g.If(hint != "", kit.Note(g.Text(hint))),
		g.If(len(others) > 0, h.Details(h.Summary(g.Text(c.T("data.something_else"))),
			kit.Row(g.Map(others, func(id string) g.Node { return asking(c, "button", id, name) })))))
}

func fieldsNote(c *kit.Ctx, fields []string) g.Node {
	const most = 12
	if strings.ContainsRune(strings.Join(fields, ""), utf8.RuneError) {
		return kit.Note(g.Text(c.T("data.encoding")))
	}
	names := g.Map(fields[:min(len(fields), most)], func(field string) g.Node { return g.Group{h.Code(g.Text(kit.Clip(field, 30))), g.Text(" ")} })
	return g.If(len(fields) > 0, kit.Note(g.Text(c.T("data.fields")+" "), names, g.If(len(fields) > most, g.Text("…"))))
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
