package screen

import (
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"groundlab/engine/lesson"
	"groundlab/site/internal/diagram"
	"groundlab/site/internal/kit"
	"groundlab/site/internal/link"
	"groundlab/site/internal/panel"
	"groundlab/site/internal/track"
)

// Track is a track's own page: its map, stops, lessons and plan. With embed=1 it is the map alone.
func Track(c *kit.Ctx, sources panel.Sources, id string) Drawing {
	t, found := track.Find(id)
	if !found {
		return NotFound(c)
	}
	page := diagram.Page(id)
	own := *c
	own.Link = c.Link.Merge(link.Parse("?" + page.Opens).Merge(c.Link))
	p := sources.Panel(&own, page, own.Link)
	return func() Screen {
		p.Draw()
		out := Screen{Title: c.T("track." + id), Lab: id, State: p.State(), Link: c.Link, Panel: p}
		if c.Embed {
			out.Main = slide(p, c.T("track."+id+".question"))
			return out
		}
		w := whereabouts{Track: t, onTrack: true}
		start := h.A(h.ID("start"), h.Class("button primary"), href(c, t.Route()[1]), g.Text(c.T("track.start")))
		out.Main = g.Group{
			trail(c, w),
			kit.Div("intro", h.H1(g.Text(out.Title)), kit.Row(start, present(c, t, "present")), h.P(h.Class("lead"), c.P("track."+id+".lead"))),
			kit.Div("overview", p.Picture(), kit.Part("main-knobs", "card slide-knobs", p.Controls(page.Knobs)), share(p, out.Title)),
			kit.Div("syllabus", stopsCard(c, t), lessonsCard(c, t), planCard(c, t)),
			onward(c, w),
		}
		return out
	}
}

func present(c *kit.Ctx, t track.Track, id string) g.Node {
	return h.A(h.ID(id), h.Class("button"), href(c, t.Deck()[0].Link), g.Text("▶ "+c.T("track.present")))
}

// entry is a numbered link in a list, with small print under it.
func entry(c *kit.Ctx, sign string, to link.Link, title string, note g.Node) g.Node {
	return h.Li(h.A(href(c, to), kit.Span("trail-sign", h.Aria("hidden", "true"), g.Text(sign)), h.Strong(g.Text(title)), g.If(note != nil, kit.Span("note", note))))
}

func stopsCard(c *kit.Ctx, t track.Track) g.Node {
	var stops g.Group
	for i, to := range t.Route()[1 : len(t.Stops)+1] {
		stops = append(stops, entry(c, strconv.Itoa(i+1), to, titleOf(c, to), c.P(to.Path+".lead")))
	}
	return h.Section(h.Class("card"), h.H2(g.Text(c.T("track.stops"))), h.Ol(h.Class("entries"), stops))
}

func lessonsCard(c *kit.Ctx, t track.Track) g.Node {
	return h.Section(h.Class("card"), h.H2(g.Text(c.T("track.lessons"))), lessonEntries(c, t))
}

// lessonEntries lists the track's lessons in order, and then its challenge.
func lessonEntries(c *kit.Ctx, t track.Track) g.Node {
	var entries g.Group
	for i, id := range t.Lessons {
		l, _ := lesson.Find(id)
		entries = append(entries, entry(c, string(rune('A'+i)), link.Link{Path: "lesson/" + id}, l.Title.In(c.Lang), g.Text(l.Lead.In(c.Lang))))
	}
	task := t.Route()[len(t.Stops)+1]
	return h.Ol(h.Class("entries"), entries, entry(c, "★", task, titleOf(c, task), c.P("challenge.lead")))
}

func planCard(c *kit.Ctx, t track.Track) g.Node {
	slides := make([]g.Group, len(t.Plan))
	for _, s := range t.Deck() {
		if s.Part >= 0 {
			slides[s.Part] = append(slides[s.Part], h.A(h.Class("chip"), href(c, s.Link), g.Text(slideTitle(c, s.Link))))
		}
	}
	return h.Section(h.Class("card plan-card"), h.ID("plan"),
		kit.Div("card-head", h.H2(g.Text(c.T("track.plan", "minutes", t.Starts(len(t.Plan))))), present(c, t, "present-plan")),
		kit.Note(g.Text(c.T("track.plan.help"))), agenda(c, t, slides))
}

// agenda lists the parts of the plan with their minutes, and with their slides unless those are nil.
func agenda(c *kit.Ctx, t track.Track, slides []g.Group) g.Node {
	var parts g.Group
	for i, part := range t.Plan {
		var chips g.Node
		if slides != nil {
			chips = kit.Row(slides[i])
		}
		parts = append(parts, h.Li(kit.Span("note", g.Text(minutes(c, t, i))), h.Strong(g.Text(c.T("plan."+part.ID))), chips))
	}
	return h.Ol(h.Class("agenda"), parts)
}

func minutes(c *kit.Ctx, t track.Track, part int) string {
	return c.T("track.minutes", "from", t.Starts(part), "to", t.Starts(part+1))
}

// slideTitle tells a question for the class from a figure to show.
func slideTitle(c *kit.Ctx, to link.Link) string {
	switch {
	case strings.HasPrefix(to.Path, track.Path):
		return c.T("track.map")
	case strings.HasPrefix(to.Path, "lesson/"):
		return c.T("track.predict", "step", titleOf(c, to))
	}
	return titleOf(c, to)
}

// trackCards leads to each track and each of its stops.
func trackCards(c *kit.Ctx) g.Node {
	return kit.Div("track-cards", g.Map(track.All, func(t track.Track) g.Node {
		var stops g.Group
		for i, to := range t.Route()[1 : len(t.Stops)+1] {
			stops = append(stops, h.Span(g.Text(c.T(to.Path+".nav"))), g.If(i+1 < len(t.Stops), g.Text(" → ")))
		}
		return h.A(h.Class("card page-card track-card lab-"+t.ID), href(c, t.Route()[0]),
			kit.Span("eyebrow", g.Text(c.T("track.number", "n", t.Number()))), h.H2(g.Text(c.T("track."+t.ID))),
			h.P(c.P("track."+t.ID+".lead")), kit.Note(stops))
	}))
}
