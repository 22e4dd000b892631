package diagram

import (
	"slices"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"groundlab/engine/agent"
	"groundlab/engine/lab/audit"
	"groundlab/site/internal/kit"
)

func auditPage() kit.Page {
	return kit.Define(kit.Page{Experiment: "audit", Opens: "careless=true", Knobs: []string{"careless", "guard"}, Real: true}, auditView)
}

// followed are the facts whose way from a tool to the report is drawn.
var followed = []string{"study.rows", "ae.not_in_dm", "ae.start_after_end"}

func auditView(c *kit.Ctx, r *audit.Audit) kit.View {
	run := r.Audit.Run
	var slips []agent.Violation
	if len(run.Drafts) > 0 {
		slips = run.Drafts[0].Violations
	}
	var calls, facts, stated, guarded []row
	var steps []int
	for _, fact := range run.Facts {
		if !slices.Contains(followed, fact.Key) {
			continue
		}
		if !slices.Contains(steps, fact.Step) {
			steps = append(steps, fact.Step)
			calls = append(calls, row{g.Text(c.T("diagram.tools." + fact.Key)), kit.Plain, []int{0}})
		}
		name, value := c.T("diagram.facts."+fact.Key), fact.Value.Number
		written := value
		for _, slip := range slips {
			if slip.Ref.Fact == fact.ID {
				written = slip.Ref.Value.Number
			}
		}
		number := func(x float64) g.Node {
			return g.Group{small(name), h.Strong(g.Text(c.Num(x, "") + " [" + fact.Label() + "]"))}
		}
		own := []int{len(facts)}
		facts = append(facts, row{number(value), kit.Plain, []int{slices.Index(steps, fact.Step)}})
		stated = append(stated, row{number(written), kit.Plain, own})
		guarded = append(guarded, row{guardSays(c, written, value), verdict(written == value), own})
	}
	for _, slip := range slips {
		fact, _ := run.Fact(slip.Ref.Fact)
		if !slices.Contains(followed, fact.Key) {
			written, why := unfounded(c, slip.Ref.Value)
			guarded = append(guarded, row{refused(c, why), kit.Bad, []int{len(stated)}})
			stated = append(stated, row{written, kit.Plain, nil})
		}
	}
	whole := "diagram.audit.clean"
	if len(slips) > 0 && c.Knobs.Bool("guard") {
		whole = "diagram.audit.caught"
	} else if len(slips) > 0 {
		whole = "diagram.audit.unguarded"
	}
	guard := "diagram.guard.says"
	if !c.Knobs.Bool("guard") {
		guard = "diagram.guard.says_off"
	}
	return draw(c, c.P(whole, "slips", len(slips), "facts", len(run.Facts)), nil,
		stage{"agent", []string{"chat"}, c.P("diagram.agent.says"), []row{{h.Strong(g.Text(c.T("diagram.agent.text"))), kit.Info, nil}}},
		stage{"tools", []string{"audit"}, c.P("diagram.tools.says", "n", len(run.Steps), "shown", len(calls)), calls},
		stage{"facts", []string{"memory"}, c.P("diagram.facts.says", "n", len(run.Facts)), facts},
		stage{"draft", []string{"rules"}, c.P("diagram.draft.says"), stated},
		stage{"guard", []string{"audit"}, c.P(guard), guarded})
}

// unfounded words a number or a citation that comes from none of the facts drawn.
func unfounded(c *kit.Ctx, v agent.Value) (written g.Node, why string) {
	if v.Kind == agent.Number {
		return g.Group{small(c.T("diagram.draft.sum")), h.Strong(g.Text(c.Num(v.Number, "")))}, c.T("diagram.guard.no_fact")
	}
	return g.Group{small(c.T("diagram.draft.rule")), h.Strong(g.Text(v.String()))}, c.T("diagram.guard.no_rule")
}

func guardSays(c *kit.Ctx, written, value float64) g.Node {
	if written == value {
		return h.Strong(g.Text("✓ " + c.T("diagram.guard.backed")))
	}
	return refused(c, c.T("diagram.guard.differs", "value", value))
}

func refused(c *kit.Ctx, why string) g.Node {
	if !c.Knobs.Bool("guard") {
		return g.Group{small(c.T("diagram.guard.off")), h.Strong(g.Text("✗ " + c.T("diagram.guard.published")))}
	}
	return g.Group{small(why), h.Strong(g.Text("✗ " + c.T("diagram.guard.back")))}
}
