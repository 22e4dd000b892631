package screen

import (
	"slices"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"groundlab/site/internal/kit"
	"groundlab/site/internal/link"
	"groundlab/site/internal/pages"
	"groundlab/site/internal/panel"
	"groundlab/site/internal/workspace"
)

// YourData lists the workspace, and the pages that read a user's files.
func YourData(c *kit.Ctx, w *workspace.Workspace) Drawing {
	return func() Screen {
		heading := pages.Headings()[len(pages.Labs())]
		readers := map[string]g.Group{}
		var cards g.Group
		for _, page := range readingPages() {
			id, inUse := page.Experiment, w.InUse(page.Experiment)
			for _, name := range w.All()[:min(len(w.All()), mostListed)] {
				if w.Serves(id, name) {
					opens := g.If(!slices.Contains(inUse, name), kit.Use(id, []string{name}, false))
					readers[name] = append(readers[name], h.A(h.Class("chip"), h.Href(c.Link.To(id).String()), opens, g.Text(c.T(id+".nav"))))
				}
			}
			cards = append(cards, pageCard(c, page, c.Link.To(id)))
		}
		opens := func(name string) g.Node {
			return kit.Row(readers[name], g.If(readers[name] == nil, kit.Span("note", g.Text(c.T("data.unread")))))
		}
		title := c.T("data.title")
		return Screen{Title: title, Lab: heading.ID, State: "ready", Link: c.Link, Main: g.Group{
			siblings(c, heading),
			kit.Div("intro", h.H1(g.Text(title)), h.P(h.Class("lead"), c.P("data.lead"))),
			kit.Part("workspace", "card workspace", kit.Div("drop-zone", h.P(g.Text(c.T("site.files.private"))), kit.Row(pickers(c))),
				panel.Displaced(c, w.Displaced(""), true), fileList(c, "files-given", w.All(), opens)),
			kit.Div("lab-cards", cards),
		}}
	}
}

// readingPages lists the pages that read files, those that exist for it first.
func readingPages() []kit.Page {
	var yours, labs []kit.Page
	for _, page := range pages.All() {
		_, reads := panel.Reader(link.Link{Path: page.Experiment})
		if pages.HeadingOf(page.Experiment).ID == pages.YourData {
			yours = append(yours, page)
		} else if reads {
			labs = append(labs, page)
		}
	}
	return append(yours, labs...)
}
