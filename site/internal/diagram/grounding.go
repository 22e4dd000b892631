package diagram

import (
	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"groundlab/engine/lab/grounding"
	"groundlab/engine/world"
	"groundlab/site/internal/kit"
)

func groundingPage() kit.Page {
	return kit.Define(kit.Page{Experiment: "generate", Opens: "entity=25&k=4", Knobs: []string{"entity", "k", "strict"}}, groundingView)
}

func groundingView(c *kit.Ctx, b *grounding.Biography) kit.View {
	const mostPassages = 6
	name, context := b.World.Entities[b.Answer.Entity].Name, b.Answer.Context
	asked := c.T("diagram.question.text", "name", name)

	var passages []row
	for _, p := range context[:min(len(context), mostPassages)] {
		passages = append(passages, row{english(p.Text), kit.Plain, []int{0}})
	}
	if len(context) > mostPassages {
		passages = append(passages, row{g.Text(c.T("diagram.more", "n", len(context)-mostPassages)), kit.Plain, []int{0}})
	}
	if len(context) == 0 {
		passages = []row{{g.Text(c.T("diagram.retriever.none")), kit.Plain, []int{0}}}
	}
	prompt := g.Group{g.If(len(context) > 0, small(c.T("diagram.prompt.passages", "n", len(context)))),
		g.If(c.Knobs.Bool("strict"), small(c.T("diagram.prompt.strict"))), h.Strong(g.Text(asked))}

	var claims, verdicts []row
	var grounded, wrong, slipped int
	for i, claim := range b.Answer.Claims {
		claims = append(claims, row{g.Group{small(c.T("relation." + claim.Relation.String())), h.Strong(english(b.World.Spell(claim.Value)))}, kit.Plain, []int{0}})
		verdicts = append(verdicts, row{checked(c, claim), verdict(claim.True), []int{i}})
		if claim.Grounded {
			grounded++
		}
		if !claim.True {
			wrong++
		}
		if claim.Grounded && !claim.True {
			slipped++
		}
	}
	if len(claims) == 0 {
		claims = []row{{g.Text(c.T("diagram.model.silent")), kit.Plain, []int{0}}}
		verdicts = []row{{g.Text("–"), kit.Plain, []int{0}}}
	}
	whole := "diagram.grounding.caught"
	if wrong == 0 {
		whole = "diagram.grounding.right"
	} else if slipped > 0 {
		whole = "diagram.grounding.slipped"
	}
	retrieved, prompted := "diagram.retriever.says", "diagram.prompt.says"
	if len(context) == 0 {
		retrieved, prompted = "diagram.retriever.says_off", "diagram.prompt.says_bare"
	}
	n := len(b.Answer.Claims)
	return draw(c, c.P(whole, "name", name, "n", n, "wrong", wrong, "slipped", slipped),
		kit.Button(c.T("generate.another"), h.ID("another"), kit.Set("entity", (b.Answer.Entity+37)%len(b.World.Entities))),
		stage{"question", nil, c.P("diagram.question.says", "name", name), []row{{h.Strong(g.Text(asked)), kit.Info, nil}}},
		stage{"retriever", []string{"retrieve"}, c.P(retrieved, "n", len(context), "of", len(b.World.Passages)), passages},
		stage{"prompt", []string{"ask"}, c.P(prompted), []row{{prompt, kit.Info, every(len(passages))}}},
		stage{"model", []string{"train"}, c.P("diagram.model.says", "n", n), claims},
		stage{"checker", []string{"factuality"}, c.P("diagram.checker.says", "grounded", grounded, "n", n), verdicts})
}

// checked sets what a checker can see beside the truth, which it cannot.
func checked(c *kit.Ctx, claim world.Claim) g.Node {
	support, truth := "diagram.checker.unsupported", "✓ "+c.T("diagram.checker.true")
	if claim.Grounded {
		support = "diagram.checker.supported"
	}
	if !claim.True {
		truth = "✗ " + c.T("diagram.checker.false", "cause", c.T("cause."+claim.Cause().String()))
	}
	return g.Group{small(c.T(support)), h.Strong(g.Text(truth))}
}
