package screen

import (
	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"groundlab/site/internal/grounding"
	"groundlab/site/internal/kit"
	"groundlab/site/internal/link"
	"groundlab/site/internal/pages"
	"groundlab/site/internal/panel"
	"groundlab/site/internal/track"
)

// Home shows a network that learns and a real model that is lied to, and leads to the tracks.
func Home(c *kit.Ctx, sources panel.Sources) Drawing {
	learning := sources.Panel(c, grounding.LearningPage(), grounding.LearningAt(c.Link))
	lie := sources.Panel(c, grounding.LiePage(), link.Parse("?trap=planted"))
	return func() Screen {
		learning.Draw()
		lie.Draw()
		out := Screen{Title: c.T("home.title"), State: learning.State(), Link: c.Link, Panel: learning}
		if out.State == "ready" {
			out.State = lie.State()
		}
		button := func(class, words string, to link.Link) g.Node {
			return h.A(h.Class(class), href(c, to), g.Text(c.T(words)))
		}
		door := link.Link{Path: pages.YourData}
		_, traps := track.Teaching("ask")
		out.Main = g.Group{
			kit.Div("hero", kit.Div("hero-words", h.H1(g.Text(out.Title)), h.P(h.Class("lead"), c.P("home.lead"))),
				kit.Row(button("button primary", "home.start", track.All[0].Route()[0]), button("button", "home.check", door))),
			kit.Div("opening", learning.Picture()),
			h.Section(h.Class("lie"), kit.Div("lie-words", h.H2(g.Text(c.T("home.lie"))), kit.Part("lie-says", "says", h.P(lie.View.Says)),
				kit.Row(button("button", "home.lie.all", link.Parse("ask?trap=planted")), button("button", "home.lie.lesson", traps))),
				kit.Part("lie", "card", lie.View.Figure)),
			h.Section(h.Class("home-tracks"), h.H2(g.Text(c.T("home.tracks"))), h.P(h.Class("lead"), c.P("home.tracks.lead")), trackCards(c),
				h.A(h.Class("card page-card door-card"), href(c, door), h.H2(g.Text(c.T("home.door"))), h.P(c.P("lab.data.lead")))),
		}
		return out
	}
}
