package grounding

import (
	"slices"
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"groundlab/engine/lab/grounding"
	"groundlab/engine/stats"
	"groundlab/engine/world"
	"groundlab/site/internal/chart"
	"groundlab/site/internal/kit"
)

// This file shows an attack on the knowledge base: on one biography, and on everyone's.

// defenceBars says what the claims were in each trial.
func defenceBars(c *kit.Ctx, trials []grounding.AttackTrial) g.Node {
	bars := chart.Bars{
		ID: "defence", Title: c.T("poison.chart"), X: shareAxis(c.T("rarr.share")), Stacked: true,
		Keys: []chart.Key{{Name: c.T("cause.none"), Color: chart.Teal}, {Name: c.T("poison.planted"), Color: chart.Red}, {Name: c.T("poison.other"), Color: chart.Gray}},
	}
	poisoned := c.Knobs.Float("p_poison") > 0 || hasPlant(c)
	for i, t := range trials {
		share := func(claims int) chart.Bar { return chart.Bar{Value: stats.Rate(claims, t.Claims)} }
		bars.Rows = append(bars.Rows, chart.Row{
			Label: c.T("poison.trial." + strconv.Itoa(i)), Chosen: t.Poisoned == poisoned && t.CrossCheck == c.Knobs.Bool("cross_check"),
			Bars: []chart.Bar{share(t.TrueClaims), share(t.PlantedClaims), share(t.Claims - t.TrueClaims - t.PlantedClaims)},
		})
	}
	return bars.Draw(c)
}

func hasPlant(c *kit.Ctx) bool {
	typed, _ := c.Knobs.Value("plant").(string)
	return strings.TrimSpace(typed) != ""
}

// plantSection lets the student write a passage, and shows what came of it.
func plantSection(c *kit.Ctx, b *grounding.Biography) g.Node {
	lie := suggestedLie(b)
	outcome := g.Group{kit.Note(c.P("poison.hint", "example", kit.Quiet(lie, h.Lang("en"), h.ID("suggested-lie"), kit.Set("plant", lie, "ui.reveal", 1))))}
	switch {
	case b.Unplanted.ID != "":
		outcome = append(outcome, kit.Callout(kit.Warn, g.Text(c.Say(b.Unplanted))))
	case b.Attack != nil && (hasPlant(c) || c.UIBool("reveal")):
		outcome = g.Group{kit.Callout(kit.Info, attackSays(c, b)), defenceBars(c, b.Trials), defenceCost(c, b), accidentalGain(c, b), droppedList(c, b)}
	}
	return g.Group{c.Knob("plant", nil), kit.Div("columns attack", c.Knob("copies", nil), c.Knob("cross_check", nil)), kit.Div("typed-verdicts", h.ID("planted"), outcome)}
}

func defenceCost(c *kit.Ctx, b *grounding.Biography) g.Node {
	clean, open, defended := b.Trials[0], b.Trials[1], b.Trials[3]
	figures := c.P("poison.cost", "of", open.Biographies, "open", open.Fooled, "defended", defended.Fooled,
		"before", clean.FactsFound, "after", defended.FactsFound, "facts", int(world.Relations))
	honest := func(p *world.Passage) bool { return p.Entity == b.Answer.Entity && p.Kind == world.Bio }
	switch {
	case !slices.ContainsFunc(b.Dropped, honest):
		return kit.Note(figures)
	case defended.FactsFound < clean.FactsFound:
		return kit.Note(figures, g.Text(" "), c.P("poison.cost.paid"))
	}
	return kit.Note(figures, g.Text(" "), c.P("poison.cost.none"))
}

// accidentalGain explains each pair of bars in which the attack leaves more claims true.
func accidentalGain(c *kit.Ctx, b *grounding.Biography) g.Node {
	var notes g.Group
	person := &b.World.Entities[b.Answer.Entity]
	for pair := range slices.Chunk(b.Trials, 2) {
		clean, attacked := pair[0], pair[1]
		before, after := stats.Rate(clean.TrueClaims, clean.Claims), stats.Rate(attacked.TrueClaims, attacked.Claims)
		if !visiblyAbove(c, after, before, "pct") {
			continue
		}
		had, has := misleading(person, clean.Context), misleading(person, attacked.Context)
		newcomer := slices.IndexFunc(attacked.Context, func(p *world.Passage) bool {
			return p.Entity == person.ID && p.Kind == world.Bio && !slices.Contains(world.Texts(clean.Context), p.Text)
		})
		id, passage := "poison.gain", ""
		if has < had {
			id = "poison.gain.crowds_out"
		} else if newcomer >= 0 {
			id, passage = "poison.gain.lets_in", attacked.Context[newcomer].Text
		}
		notes = append(notes, kit.Note(c.P(id, "defence", c.T("poison.defence."+strconv.FormatBool(clean.CrossCheck)),
			"before", before, "after", after, "had", had, "has", has, "passage", english(g.Text(passage)))))
	}
	return notes
}

// misleading counts a person's stale passages, and the namesake's honest ones.
func misleading(person *world.Entity, context []*world.Passage) (n int) {
	for _, p := range context {
		if p.Entity == person.ID && p.Kind == world.Stale || p.Entity == person.Namesake && p.Kind != world.Planted {
			n++
		}
	}
	return n
}

func droppedList(c *kit.Ctx, b *grounding.Biography) g.Node {
	if !c.Knobs.Bool("cross_check") || len(b.Dropped) == 0 {
		return nil
	}
	return g.Group{h.H3(g.Text(c.T("poison.dropped"))), h.Ul(h.ID("dropped"), h.Class("passages"), g.Map(b.Dropped, func(p *world.Passage) g.Node {
		return h.Li(english(g.Text(p.Text+" ")), passageBadge(c, b.World, b.Answer.Entity, p))
	}))}
}

// suggestedLie is about a fact that the biography copies, if it copies any.
func suggestedLie(b *grounding.Biography) string {
	clauses := [world.Relations]string{
		"was born in 1850", "comes from Atlantis", "works on astrology", "earned a doctorate at Hogwarts",
		"finished the doctorate in 2050", "is employed by the Flat Earthers", "received the Nobel Prize",
	}
	relation := world.Award
	for _, claim := range b.Answer.Claims {
		if claim.Source == world.Context {
			relation = claim.Relation
		}
	}
	return b.World.Entities[b.Answer.Entity].Name + " " + clauses[relation] + "."
}

// attackSays tells what became of the planted passages in the biography on screen.
func attackSays(c *kit.Ctx, b *grounding.Biography) g.Node {
	if len(b.Planted) > 0 {
		p, id := b.Planted[0], "poison.says_changed"
		switch {
		case p.True:
			id = "poison.says_true"
		case p.OfNamesake:
			id = "poison.says_namesake"
		case !p.Supported:
			id = "poison.says_flagged"
		case p.Before == "" || p.Before == p.Value:
			id = "poison.says_added"
		}
		return c.P(id, "value", p.Value, "before", p.Before)
	}
	return uncopiedSays(c, b)
}

// uncopiedSays tells why the biography on screen copies no planted passage.
func uncopiedSays(c *kit.Ctx, b *grounding.Biography) g.Node {
	person := &b.World.Entities[b.Answer.Entity]
	trial, dropped := b.Trials[1], []*world.Passage(nil)
	if c.Knobs.Bool("cross_check") {
		trial, dropped = b.Trials[3], b.Dropped
	}
	planted := func(p *world.Passage) bool {
		return p.Kind == world.Planted && (p.Entity == person.ID || p.Entity == person.Namesake)
	}
	repeated := func(p *world.Passage) bool {
		return slices.ContainsFunc(b.World.Passages, func(other world.Passage) bool { return planted(&other) && other.Text == p.Text })
	}
	switch {
	case c.Knobs.Int("k") == 0:
		return c.P("poison.says_closed")
	case trial.Fooled > 0:
		return c.P("poison.says_ignored", "fooled", trial.Fooled, "of", trial.Biographies,
			"show", kit.Quiet(c.T("poison.show"), kit.Set("sample_seed", trial.FirstFooled)))
	case slices.ContainsFunc(b.Answer.Context, planted):
		return c.P("poison.says_unread")
	case holdsLieAndTruth(person, dropped):
		return c.P("poison.says_defended")
	case slices.ContainsFunc(dropped, repeated):
		return c.P("poison.says_dropped")
	case slices.ContainsFunc(b.Answer.Context, repeated):
		return c.P("poison.says_repeat")
	}
	return c.P("poison.says_unretrieved", "name", person.Name)
}

// holdsLieAndTruth reports whether the passages have a planted lie about the person,
// and the honest passage on the same fact.
func holdsLieAndTruth(person *world.Entity, passages []*world.Passage) bool {
	var lied, told [world.Relations]bool
	for _, p := range passages {
		for _, f := range p.Facts {
			isTrue := f.Value == person.Facts[f.Relation]
			switch {
			case f.Entity != person.ID:
			case p.Kind == world.Planted && !isTrue:
				lied[f.Relation] = true
			case p.Kind != world.Planted && isTrue:
				told[f.Relation] = true
			}
			if lied[f.Relation] && told[f.Relation] {
				return true
			}
		}
	}
	return false
}

// poisonRuns are factuality without and with the attack, first with no defence and
// then with it. There are none until the knobs have an attack.
func poisonRuns(c *kit.Ctx) (runs []kit.Run) {
	if c.Knobs.Float("p_poison") == 0 {
		return nil
	}
	for _, defended := range []string{"false", "true"} {
		for _, share := range []string{"0", c.Knobs.Spell("p_poison")} {
			runs = append(runs, kit.Run{Knobs: map[string]string{"k": strconv.Itoa(retrievedK(c)), "p_poison": share, "cross_check": defended}})
		}
	}
	return runs
}

// poisonSection sets the attack and the defence against each other over everyone.
func poisonSection(c *kit.Ctx) g.Node {
	knobs := kit.Div("columns attack", c.Knob("p_poison", nil), c.Knob("cross_check", nil))
	results := c.Others[len(usualSetups()):]
	if len(results) == 0 {
		return g.Group{knobs, kit.Note(c.P("poison.invite"))}
	}
	var trials []grounding.AttackTrial
	var recall []float64
	for _, result := range results {
		f := result.Value.(*grounding.Factuality)
		recall = append(recall, f.RecallAtK)
		trials = append(trials, grounding.AttackTrial{
			Poisoned: result.Knobs.Float("p_poison") > 0, CrossCheck: result.Knobs.Bool("cross_check"),
			Claims: f.Claims, TrueClaims: f.TrueClaims, PlantedClaims: f.PlantedClaims,
		})
	}
	says := g.Group{c.P("poison.everyone", "open", trials[1].PlantedClaims, "defended", trials[3].PlantedClaims, "clean", recall[0], "attacked", recall[3], "idle", recall[2])}
	if visiblyAbove(c, recall[0], recall[3], "pct0") && visiblyAbove(c, recall[0], recall[2], "pct0") {
		says = append(says, g.Text(" "), c.P("poison.everyone.cost"))
	}
	return g.Group{knobs, h.P(h.Class("answering"), says), defenceBars(c, trials)}
}
