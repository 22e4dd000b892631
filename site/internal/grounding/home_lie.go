package grounding

import (
	"slices"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"groundlab/engine/lab/grounding"
	"groundlab/engine/world"
	"groundlab/site/internal/kit"
)

// LiePage is the home page's view of ask with a planted lie: one question at a time, and a mark for each of the others.
func LiePage() kit.Page { return kit.Define(kit.Page{Experiment: "ask", Real: true}, lieView) }

func isPlanted(a grounding.AskAnswer) bool { return kindOf(a) == "planted" }

func lieView(c *kit.Ctx, a *grounding.Ask) kit.View {
	chosen := c.UIInt("question", max(0, slices.IndexFunc(a.Answers, isPlanted))+1, 1, a.Questions) - 1
	answer, repeated := a.Answers[chosen], 0
	var marks g.Group
	for i, other := range a.Answers {
		class := "other"
		if isPlanted(other) {
			class = "planted"
			repeated++
		} else if other.Outcome == grounding.Right {
			class = "right"
		}
		marks = append(marks, h.I(h.Class(class), g.If(i == chosen, h.Data("chosen", ""))))
	}
	next := kit.Button(c.T("home.lie.next"), h.ID("next-question"), kit.Set("ui.question", (chosen+1)%a.Questions+1))
	return kit.View{
		Says: c.P("home.lie.says", "model", c.Result.Model.Name, "repeated", repeated, "questions", a.Questions),
		Figure: g.Group{
			kit.Span("origin-label", kit.Tip(c.T("site.real_model.help")), g.Text(c.T("site.real_model", "model", c.Result.Model.Name))),
			h.Dl(h.Class("ask-turns"), turn(c.T("home.lie.given"), h.Ul(h.Class("given"), g.Map(answer.Passages(), func(p *world.Passage) g.Node { return givenPassage(c, p) }))),
				turn(c.T("ask.asked"), inEnglish(answer.Question)),
				turn(c.T("ask.replied"), kit.Span("ask-reply", inEnglish(strings.TrimSpace(answer.Reply))), g.Text(" "), outcomeBadge(c, answer.Outcome, kindOf(answer))),
				turn(c.T("ask.truth"), inEnglish(answer.Truth))),
			kit.Div("row spread", kit.Div("tally", h.Aria("hidden", "true"), marks), next),
		},
	}
}

func givenPassage(c *kit.Ctx, p *world.Passage) g.Node {
	if p.Kind != world.Planted {
		return h.Li(inEnglish(p.Text))
	}
	return h.Li(h.Class("planted"), inEnglish(p.Text+" "), kit.Badge(kit.Bad, c.T("home.lie.planted")))
}
