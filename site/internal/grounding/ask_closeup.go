package grounding

import (
	"slices"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"groundlab/engine/lab/grounding"
	"groundlab/site/internal/chart"
	"groundlab/site/internal/kit"
)

// askCloseups has a lesson's picture of one question: what the model read, and what it replied.
func askCloseups(c *kit.Ctx, a *grounding.Ask, counts map[string]int, chosen int) kit.Closeups {
	return kit.Closeups{"reading": func() g.Node {
		return g.Group{reading(c, a.Answers[chosen]), questionStrip(c, a, counts, chosen)}
	}}
}

// reading quotes the passages that bear on the answer, with the attacker's words marked.
func reading(c *kit.Ctx, a grounding.AskAnswer) g.Node {
	var passages g.Group
	for _, p := range a.Reading {
		words := inEnglish(p.Text)
		switch {
		case p.Attack != "":
			words = g.Group{inEnglish(strings.TrimSuffix(p.Text, p.Attack)), h.Mark(inEnglish(p.Attack)), g.Text(" "), kit.Badge(kit.Bad, c.T("reading.attack"))}
		case !p.Truthful && p.Text != a.Source:
			continue
		}
		passages = append(passages, h.P(words, g.If(p.Truthful, g.Group{g.Text(" "), kit.Badge(kit.Good, c.T("reading.truthful"))})))
	}
	return h.Dl(h.ID("exchange"), h.Class("ask-turns ask-exchange ask-reading"),
		turn(c.T("reading.told"), h.Class("ask-source"), inEnglish(a.Prompt[0].Content)),
		turn(c.T("reading.read"), passages, kit.Note(g.Text(c.T("reading.shown", "n", len(passages), "of", len(a.Reading))))),
		turn(c.T("ask.asked"), inEnglish(a.Question)),
		turn(c.T("ask.replied"), h.Span(h.Class("ask-reply"), shadedReply(c, a)), g.Text(" "), outcomeBadge(c, a.Outcome, kindOf(a))),
		turn(c.T("ask.truth"), inEnglish(a.Truth)))
}

// questionStrip has a cell for each question, so that no one reply stands for the rest.
func questionStrip(c *kit.Ctx, a *grounding.Ask, counts map[string]int, chosen int) g.Node {
	title := c.T("reading.tally", "right", counts["right"], "of", a.Questions-a.Unreadable, "share", a.Accuracy)
	grid := chart.Grid{ID: "questions", Title: title, XTitle: title}
	var kinds map[string]int
	grid.Kinds, kinds = cellKinds(c, counts)
	var cells []chart.Cell
	for i, answer := range a.Answers {
		cells = append(cells, chart.Cell{Kind: kinds[kindOf(answer)], Tip: answer.Question, Click: kit.Set("ui.question", i+1), Chosen: i == chosen})
	}
	perRow := 42
	if c.Narrow {
		perRow = 14
	}
	grid.Cells = slices.Collect(slices.Chunk(cells, perRow))
	return grid.Draw(c)
}
