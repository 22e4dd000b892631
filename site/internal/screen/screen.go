// Package screen lays out whole screens: the home page, an experiment's page and
// a slide, and the header and footer around them.
package screen

import (
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"groundlab/site/internal/kit"
	"groundlab/site/internal/link"
	"groundlab/site/internal/pages"
	"groundlab/site/internal/panel"
	"groundlab/site/internal/track"
)

// Screen is what a link shows.
type Screen struct {
	Title string
	// Lab is the header's current entry: a track's id, "data", "lessons", or "".
	Lab  string
	Main g.Node
	// State is "ready", "busy" or "error".
	State string
	// Link is the link as the page would write it.
	Link link.Link
	// Panel is the experiment on show, if there is one.
	Panel *panel.Panel
}

// Drawing draws a screen whose runs have been declared. It runs nothing.
type Drawing func() Screen

// NotFound is the screen of a link that leads nowhere.
func NotFound(c *kit.Ctx) Drawing {
	return func() Screen {
		title := c.T("site.not_found")
		return Screen{Title: title, State: "error", Link: c.Link, Main: g.Group{
			kit.Div("intro", h.H1(g.Text(title)), h.P(h.Class("lead"), h.Role("alert"), c.P("site.not_found.lead", "path", kit.Clip(c.Link.Path, 60)))),
			trackCards(c),
		}}
	}
}

// Page puts the header and footer around a screen. A slide has neither.
func Page(c *kit.Ctx, s Screen, sources panel.Sources) g.Node {
	content, bar := s.Main, g.Node(nil)
	if t, at, inDeck := track.InDeck(c.Link); inDeck {
		bar = deckBar(c, t, at)
	}
	if c.Embed && strings.HasPrefix(c.Link.Path, "lesson/") {
		content = kit.Div("slide lesson-slide", h.ID("slide"), content)
	}
	main := h.Main(h.ID("main"), h.TabIndex("-1"), h.Class("lab-"+s.Lab), content)
	if c.Embed {
		return g.Group{main, bar, workNotices(c, sources), working(c)}
	}
	return g.Group{header(c, s.Lab, hasWork(sources)), workNotices(c, sources), main, footer(c), working(c)}
}

func header(c *kit.Ctx, current string, hasWork bool) g.Node {
	entry := func(id, words, path string) g.Node {
		return h.A(h.Class("lab-"+id), href(c, link.Link{Path: path}), g.If(id == current, h.Aria("current", "true")), g.Text(c.T(words)))
	}
	toWork := h.A(h.Href(c.Link.To(pages.YourWork).String()), g.Text(c.T("work.title")))
	theme := func(name string) g.Node {
		return h.Button(h.Type("button"), h.Class("icon to-"+name), kit.Set("theme", name), h.Aria("label", c.T("site.theme."+name)))
	}
	return h.Header(h.Class("top"),
		kit.Quiet(c.T("site.skip"), h.ID("skip"), g.Attr("data-action", "skip")),
		h.A(h.Class("brand"), h.Href(c.Link.To("").String()), g.Text("groundlab")),
		h.Nav(h.Class("labs"), h.Aria("label", c.T("site.labs")),
			g.Map(track.All, func(t track.Track) g.Node { return entry(t.ID, "track."+t.ID+".nav", track.Path+t.ID) }),
			entry(pages.YourData, "lab.data", pages.YourData)),
		kit.Div("switches", kit.Part("to-work", "to-work", g.If(hasWork, toWork)), entry("lessons", "lab.lessons", "lessons"),
			languageSwitch(c), theme("dark"), theme("light")))
}

func languageSwitch(c *kit.Ctx) g.Node {
	other := map[bool]string{true: "zh", false: "en"}[c.Lang == "en"]
	return kit.Quiet(c.T("site.other_language"), h.ID("language"), h.Lang(other), kit.Set("lang", other))
}

func footer(c *kit.Ctx) g.Node {
	return h.Footer(h.Class("bottom"), h.Span(g.Text(c.T("site.footer"))),
		h.A(h.Href(c.Link.To(pages.YourWork).String()), g.Text(c.T("work.open_or_save"))),
		kit.Quiet(c.T("site.offline"), h.ID("offline"), g.Attr("data-action", "offline")))
}

// working is the progress bar. The style sheet shows it once work has taken 200 ms.
func working(c *kit.Ctx) g.Node {
	return kit.Div("working", h.Span(g.Text(c.T("site.computing"))), h.Progress(h.ID("progress"), h.Aria("label", c.T("site.computing"))),
		kit.Button(c.T("site.cancel"), h.ID("cancel"), g.Attr("data-action", "cancel")))
}
