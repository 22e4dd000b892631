package screen

import (
	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"groundlab/site/internal/kit"
	"groundlab/site/internal/track"
)

// Deck is the first or the last slide of a track's deck. Those between are other pages; see [deckBar].
func Deck(c *kit.Ctx, id string) Drawing {
	t, found := track.Find(id)
	if !found {
		return NotFound(c)
	}
	deck := t.Deck()
	of, at, placed := track.InDeck(c.Link)
	if !placed || of.ID != id {
		c.Link, c.Embed, at = c.Link.Merge(deck[0].Link), true, 0
	}
	return func() Screen {
		title, body := c.T("track."+id), g.Group{h.P(h.Class("lead"), c.P("track."+id+".lead")), agenda(c, t, nil)}
		if at > 0 {
			title, body = c.T("deck.homework"), g.Group{h.P(h.Class("lead"), c.P("deck.homework.lead")), lessonEntries(c, t)}
		}
		return Screen{Title: title, Lab: id, State: "ready", Link: c.Link, Main: kit.Div("slide cover", h.ID("slide"),
			h.P(h.Class("eyebrow"), g.Text("groundlab · "+c.T("track.number", "n", t.Number()))), h.H1(g.Text(title)), body)}
	}
}

// deckBar stands under a slide of a deck: where the lecture is, and the ways on. The shim gives a clicker's keys to its links.
func deckBar(c *kit.Ctx, t track.Track, at int) g.Node {
	deck := t.Deck()
	turn := func(rel, sign string, to int) g.Node {
		if to < 0 || to >= len(deck) {
			return kit.Span("deck-turn", h.Aria("hidden", "true"))
		}
		return h.A(h.Class("deck-turn"), h.Rel(rel), href(c, deck[to].Link), h.Aria("label", c.T("deck."+rel)), g.Text(sign))
	}
	point := g.Text(c.T("deck.keys"))
	if part := deck[at].Part; part >= 0 {
		point = g.Group{h.Strong(g.Text(c.T("plan." + t.Plan[part].ID + ".topic"))), g.Text(" · " + minutes(c, t, part))}
	}
	return h.Nav(h.ID("deck-bar"), h.Class("lab-"+t.ID), h.Aria("label", c.T("deck.slides")), kit.Level(float64(at)/float64(len(deck)-1)),
		h.A(h.ID("leave-deck"), href(c, t.Route()[0]), g.Text(c.T("deck.leave"))), kit.Span("deck-point", point),
		languageSwitch(c), kit.Quiet(c.T("deck.full_screen"), h.ID("full-screen"), g.Attr("data-action", "full-screen")),
		turn("prev", "‹", at-1), h.Span(h.ID("deck-place"), g.Text(c.T("deck.place", "n", at+1, "of", len(deck)))), turn("next", "›", at+1))
}
