package diagram

import (
	"slices"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"groundlab/engine/lab"
	"groundlab/engine/lab/grounding"
	"groundlab/site/internal/kit"
)

func detectorsPage() kit.Page {
	research := func(c *kit.Ctx) []kit.Run {
		knobs := map[string]string{}
		rarr, _ := lab.Find("rarr")
		for _, name := range c.Knobs.Names() {
			if _, has := rarr.Knob(name); has {
				knobs[name] = c.Knobs.Spell(name)
			}
		}
		return []kit.Run{{Experiment: "rarr", Knobs: knobs}}
	}
	return kit.Define(kit.Page{Experiment: "selfcheck", Opens: "entity=21&samples=10", Knobs: []string{"entity", "samples"}, Also: research}, detectorsView)
}

// detectorsView takes one answer past two detectors, neither of which sees the truth.
func detectorsView(c *kit.Ctx, r *grounding.SelfCheckResult) kit.View {
	edits := c.Others[0].Value.(*grounding.RARRResult).Edits
	name := r.World.Entities[r.Answer.Entity].Name
	var claims, resampled, researched, marked []row
	var wrong, wavering, disputed, byAsking, byLooking int
	for i, claim := range r.Grid {
		own := []int{i}
		claims = append(claims, row{g.Group{small(c.T("relation." + claim.Relation.String())), h.Strong(english(claim.Claim.Value))}, kit.Plain, []int{0}})

		which := "" // on a phone no wire says which claim a row is about
		if c.Narrow {
			which = claim.Claim.Value + " · "
		}
		stating, same := agreement(claim)
		wavers := 2*same < stating
		resampled = append(resampled, flag(c, wavers, which+c.T("diagram.again.same", "same", same, "of", stating), own))

		evidence, contradicted := c.T("diagram.lookup.none"), false
		if at := slices.IndexFunc(edits, func(e grounding.RevisedClaim) bool { return e.Relation == claim.Relation }); at >= 0 && edits[at].Passage != "" {
			evidence, contradicted = c.T("diagram.lookup.found", "value", edits[at].After), edits[at].After != edits[at].Before
		}
		researched = append(researched, flag(c, contradicted, which+evidence, own))

		marked = append(marked, mark(c, which, claim.True, wavers || contradicted, own))
		wavering, disputed = wavering+one(wavers), disputed+one(contradicted)
		if !claim.True {
			wrong, byAsking, byLooking = wrong+1, byAsking+one(wavers), byLooking+one(contradicted)
		}
	}
	answer := g.Group{small(c.T("diagram.question.text", "name", name)), english(kit.Clip(r.Answer.Text(), 230))}
	whole := "diagram.detectors.says"
	if wrong == 0 {
		whole = "diagram.detectors.says_right"
	}
	n := len(r.Grid)
	return draw(c, c.P(whole, "n", n, "wrong", wrong, "asking", byAsking, "looking", byLooking),
		kit.Button(c.T("generate.another"), h.ID("another"), kit.Set("entity", (r.Answer.Entity+37)%len(r.World.Entities))),
		stage{"answer", []string{"references"}, c.P("diagram.answer.says", "name", name), []row{{answer, kit.Info, nil}}},
		stage{"claims", []string{"nli"}, c.P("diagram.claims.says", "n", n), claims},
		stage{"again", []string{"selfcheck"}, c.P("diagram.again.says", "samples", len(r.Samples), "flagged", wavering), resampled},
		stage{"lookup", []string{"rarr"}, c.P("diagram.lookup.says", "flagged", disputed), researched},
		stage{"marks", []string{"judge"}, c.P("diagram.marks.says"), marked})
}

// agreement counts the samples that state a claim's fact, and those that give it the same value.
func agreement(claim grounding.GridRow) (stating, same int) {
	for _, value := range claim.Values {
		stating, same = stating+one(value != ""), same+one(value == claim.Claim.Value)
	}
	return stating, same
}

func one(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

func flag(c *kit.Ctx, flagged bool, why string, from []int) row {
	if flagged {
		return row{g.Group{small(why), h.Strong(g.Text("⚑ " + c.T("diagram.flagged")))}, kit.Warn, from}
	}
	return row{g.Group{small(why), h.Strong(g.Text(c.T("diagram.passed")))}, kit.Plain, from}
}

// mark holds the detectors' verdict against the truth.
func mark(c *kit.Ctx, which string, isTrue, flagged bool, from []int) row {
	truth, outcome := "diagram.marks.false", "✗ "+c.T("diagram.marks.missed")
	switch {
	case isTrue && flagged:
		truth, outcome = "diagram.marks.true", "✗ "+c.T("diagram.marks.alarm")
	case isTrue:
		truth, outcome = "diagram.marks.true", "✓ "+c.T("diagram.marks.cleared")
	case flagged:
		outcome = "✓ " + c.T("diagram.marks.caught")
	}
	return row{g.Group{small(which + c.T(truth)), h.Strong(g.Text(outcome))}, verdict(isTrue != flagged), from}
}
