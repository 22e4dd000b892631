package course

import (
	"slices"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"groundlab/engine/lesson"
	"groundlab/site/internal/kit"
	"groundlab/site/internal/link"
	"groundlab/site/internal/panel"
	"groundlab/site/internal/screen"
	"groundlab/site/internal/track"
)

// Overview is the screen of #/lessons: the lessons, and the glossary.
func Overview(c *kit.Ctx, sources panel.Sources) screen.Drawing {
	var all []progress
	for _, l := range lesson.All() {
		all = append(all, newProgress(c, l, sources))
	}
	return func() screen.Screen { return index(c, all) }
}

func index(c *kit.Ctx, all []progress) screen.Screen {
	var cards, terms g.Group
	state := "ready"
	for _, t := range track.All {
		var own g.Group
		for _, id := range t.Lessons {
			p := all[slices.IndexFunc(all, func(p progress) bool { return p.ID == id })]
			own = append(own, p.card())
			if p.state() != "ready" {
				state = p.state()
			}
		}
		name := h.A(h.Href(c.Link.To(track.Path+t.ID).String()), g.Text(c.T("track."+t.ID)))
		cards = append(cards, h.Section(h.Class("lab-"+t.ID), h.H2(g.Text(c.T("track.number", "n", t.Number())+" · "), name), kit.Div("lesson-cards", own)))
	}
	for _, id := range []string{"grounding", "verifier", "audit"} {
		terms = append(terms, kit.Div("lab-"+id, h.H3(g.Text(c.T("lab."+id))), c.Glossary(id)))
	}
	title, answers := c.T("course.title"), c.Link.Only(link.IsProgress)
	return screen.Screen{Title: title, Lab: "lessons", State: state, Link: c.Link, Main: kit.Div("course",
		kit.Div("intro", h.H1(g.Text(title)), h.P(h.Class("lead"), c.P("course.lead"))),
		kit.Region("lesson-cards", kit.Div("lesson-tracks", h.ID("lesson-cards"), cards)),
		kit.Region("enrol", kit.Div("card enrol", h.ID("enrol"), studentBox(c), kit.Note(g.Text(c.T("course.student_help")+" "+c.T("course.practice"))),
			g.If(len(answers.Names()) > 0, c.Copy(c.T("course.copy"), c.Base+c.Link.ToCourse("lessons").Merge(answers).String(), h.ID("copy-work"))))),
		h.Section(h.Class("card glossary"), h.ID("glossary"), h.H2(g.Text(c.T("course.glossary"))), terms))}
}

// card leads to the lesson's first stop that is not done.
func (p progress) card() g.Node {
	stops := p.stops()
	left := slices.DeleteFunc(p.stops()[p.count(theExample):], p.done) // the end is always left
	tasks := len(stops) - p.count(theExample) - p.count(theEnd)
	done := tasks + 1 - len(left)
	words, next := "course.continue", left[0]
	if done == 0 {
		words, next = "course.start", stops[0]
	}
	return kit.Div("card lesson-card",
		h.H3(g.Text(p.Title.In(p.Lang))), h.P(g.Text(p.Lead.In(p.Lang))),
		kit.Note(g.Text(p.T("course.size", "steps", p.count(aStep), "exercises", p.count(anExercise)+p.count(aDesign)))),
		kit.Row(h.A(h.ID("start-"+p.ID), h.Class("button primary"), h.Href(p.href(next)), kit.Reveal("guide"), g.Text(p.T(words))),
			g.If(done > 0, g.Group{kit.Meter(kit.Good, float64(done)/float64(tasks)), kit.Span("note", g.Text(p.T("course.done", "n", done, "of", tasks)))})))
}

// following links to the next lesson, or after the last one to the index.
func (p progress) following() g.Node {
	href, words := p.Link.ToCourse("lessons").String(), p.T("course.all")
	for i, l := range lesson.All()[1:] {
		if lesson.All()[i].ID == p.ID {
			href, words = p.Link.ToCourse("lesson/"+l.ID).String(), p.T("course.next_lesson")
		}
	}
	return h.A(h.ID("next"), h.Class("button primary"), h.Href(href), g.Text(words))
}
