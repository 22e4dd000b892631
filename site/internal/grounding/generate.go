package grounding

import (
	"slices"
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"groundlab/engine/lab/grounding"
	"groundlab/engine/world"
	"groundlab/site/internal/kit"
)

func generatePage() kit.Page {
	return kit.Define(kit.Page{
		Experiment: "generate",
		Opens:      "entity=29",
		Knobs:      []string{"entity", "k", "temperature", "strict", "keep_initials"},
		Inline:     []string{"plant", "copies", "cross_check"},
		Says:       []string{"plant.refused"},
		Presets: []kit.Preset{
			{ID: "mends", Set: "entity=12&ui.reveal=1"},
			{ID: "stale", Set: "entity=25&ui.reveal=1"},
			{ID: "namesake", Set: "entity=18&ui.reveal=1"},
			{ID: "poison", Set: "plant=Maren+N.+Riwinti+works+on+astrology.&ui.reveal=1"},
		},
	}, generateView)
}

// side is one of the two biographies, with the claims that the student has marked.
type side struct {
	id      string
	answer  world.Response
	world   *world.World
	guesses []string
}

// token names a claim in ui.guess, so that a mark lapses when the claim changes.
func (s side) token(c world.Claim) string {
	return s.id + strconv.Itoa(c.Entity) + "." + strconv.Itoa(int(c.Relation)) + "." + strconv.Itoa(int(c.Value))
}

func (s side) marked(c world.Claim) bool { return slices.Contains(s.guesses, s.token(c)) }

func generateView(c *kit.Ctx, b *grounding.Biography) kit.View {
	guesses := strings.FieldsFunc(c.UI("guess"), func(r rune) bool { return r == ',' })
	sides := []side{{"c", b.ClosedBook, b.World, guesses}}
	k, person := c.Knobs.Int("k"), &b.World.Entities[b.Answer.Entity]
	second := kit.Div("bio empty", h.H2(g.Text(c.T("generate.no_context"))), h.P(kit.Button(c.T("generate.retrieve"), kit.Set("k", nil))))
	if k > 0 {
		sides = append(sides, side{"r", b.Answer, b.World, guesses})
		second = biography(c, sides[1], c.T("generate.rag", "k", k))
	}
	v := kit.View{
		Says:   c.P("generate.says_hidden", "name", person.Name),
		Secret: !c.UIBool("reveal"),
		Figure: g.Group{
			kit.Columns(biography(c, sides[0], c.T("generate.closed")), second),
			library(c, b),
			kit.Row(g.Attr("data-unsaved"), c.Toggle("reveal", c.T("generate.reveal"), c.T("generate.hide")),
				kit.Button(c.T("generate.another"), h.ID("another"), kit.Set("entity", (person.ID+37)%len(b.World.Entities),
					"sample_seed", c.Knobs.Int("sample_seed")%1_000_000+1, "plant", nil, "ui.reveal", nil, "ui.guess", nil)),
				g.If(c.UIBool("reveal"), guessScore(c, sides))),
		},
	}
	if c.Link.Path == c.Experiment.ID && !c.Embed {
		v.Sections = []kit.Section{{ID: "plant", Title: c.T("poison.plant"), Body: plantSection(c, b)}}
	}
	if c.UIBool("reveal") {
		v.Says = revealedSays(c, b, person.Name)
		v.Sections = append(v.Sections, kit.Section{ID: "claims", Title: c.T("generate.claims"), Body: claimTable(c, sides)})
	}
	if b.Attack != nil && (hasPlant(c) || c.UIBool("reveal") && len(b.Planted) > 0) {
		v.Says = attackSays(c, b)
	}
	return v
}

func falseClaims(r world.Response) []world.Claim {
	return slices.DeleteFunc(slices.Clone(r.Claims), func(c world.Claim) bool { return c.True })
}

func revealedSays(c *kit.Ctx, b *grounding.Biography, name string) g.Node {
	id := "generate.says_both"
	if c.Knobs.Int("k") == 0 {
		id = "generate.says_closed"
	}
	return c.P(id, "name", name, "closed_false", len(falseClaims(b.ClosedBook)), "closed", len(b.ClosedBook.Claims),
		"rag_false", len(falseClaims(b.Answer)), "rag", len(b.Answer.Claims))
}

func guessScore(c *kit.Ctx, sides []side) g.Node {
	var caught, wrong, accused int
	for _, s := range sides {
		for _, claim := range s.answer.Claims {
			switch {
			case !claim.True && s.marked(claim):
				caught++
				wrong++
			case !claim.True:
				wrong++
			case s.marked(claim):
				accused++
			}
		}
	}
	return g.If(caught+accused > 0, h.Span(h.ID("guess-score"), c.P("generate.score", "caught", caught, "wrong", wrong, "accused", accused)))
}

// biography is an answer's text, in which each claim's value can be marked. Once
// revealed, it lists what is wrong and why.
func biography(c *kit.Ctx, s side, title string) g.Node {
	var prose g.Group
	for _, sentence := range s.answer.Sentences() {
		rest := sentence.Text
		for _, claim := range sentence.Claims {
			lead := world.Fact{Relation: claim.Relation}.Clause()
			before, after, _ := strings.Cut(rest, lead+s.world.Spell(claim.Value))
			rest = strings.TrimLeft(after, ".,")
			stop := strings.TrimSuffix(after, rest) // which must not start a line
			prose = append(prose, g.Text(before+lead), kit.Span("unbroken", claimButton(c, s, claim), g.Text(stop)))
		}
		prose = append(prose, g.Text(rest+" "))
	}
	var errors g.Node
	if wrong := falseClaims(s.answer); c.UIBool("reveal") && len(wrong) > 0 {
		errors = h.Ul(g.Map(wrong, func(claim world.Claim) g.Node {
			cause := "cause." + claim.Cause().String()
			return h.Li(kit.Span("badge bad", kit.Tip(c.T(cause+".help")), g.Text(c.T(cause))), g.Text(" "), correction(c, s.world, claim))
		}))
	}
	return kit.Div("bio", h.H2(g.Text(title)), h.P(h.Class("bio-text"), h.Lang("en"), prose), errors)
}

func correction(c *kit.Ctx, w *world.World, claim world.Claim) g.Node {
	return c.P("generate.truth", "relation", c.T("relation."+claim.Relation.String()), "truth", w.Entities[claim.Entity].Facts[claim.Relation].String())
}

func claimButton(c *kit.Ctx, s side, claim world.Claim) g.Node {
	value := s.world.Spell(claim.Value)
	if c.UIBool("reveal") {
		class, sign := "claim good", " ✓"
		if !claim.True {
			class, sign = "claim bad", " ✗"
		}
		if s.marked(claim) {
			class += " marked"
		}
		tip := c.T("source."+claim.Source.String()) + ": " + c.T("source."+claim.Source.String()+".help")
		if claim.Passage != world.None {
			tip += "\n“" + s.world.Passages[claim.Passage].Text + "”"
		}
		return kit.Span(class, h.TabIndex("0"), kit.Tip(tip), g.Text(value+sign))
	}
	next := slices.DeleteFunc(slices.Clone(s.guesses), func(token string) bool { return token == s.token(claim) })
	if !s.marked(claim) {
		next = append(next, s.token(claim))
	}
	return h.Button(h.Type("button"), h.Class("claim"), kit.Pressed(s.marked(claim)), kit.Set("ui.guess", strings.Join(next, ",")), g.Text(value))
}

func claimTable(c *kit.Ctx, sides []side) g.Node {
	var rows [][]any
	for _, s := range sides {
		for _, claim := range s.answer.Claims {
			var passage any
			if claim.Passage != world.None {
				passage = s.world.Passages[claim.Passage].Text
			}
			rows = append(rows, []any{
				c.T("generate.side." + s.id), s.world.Spell(claim.Value), c.T("source." + claim.Source.String()),
				kit.Rich{Value: claim.True, Node: kit.Verdict(claim.True, c.T("site.yes"), c.T("site.no"))}, claim.Grounded, passage,
			})
		}
	}
	columns := []kit.Column{{Title: c.T("generate.side")}}
	for _, name := range []string{"value", "source", "true", "grounded"} {
		columns = append(columns, kit.Column{Title: c.Term("column", name)})
	}
	return g.Group{kit.Note(c.P("generate.claims.note")), c.Table(kit.Table{
		ID: "both", Title: c.T("generate.claims"), Columns: append(columns, kit.Column{Title: c.T("generate.passage")}),
		Len: len(rows), Row: func(i int) []any { return rows[i] }, PageSize: 2 * int(world.Relations),
	})}
}

// library lists what the retriever handed to the model, what the cross-check
// dropped, and the person's passages that were missed, so that every claim can be checked.
func library(c *kit.Ctx, b *grounding.Biography) g.Node {
	context, entity := b.Answer.Context, b.Answer.Entity
	copies := map[string]int{}
	for _, p := range context {
		copies[p.Text]++
	}
	var dropped []*world.Passage
	if b.Attack != nil && c.Knobs.Bool("cross_check") {
		dropped = b.Dropped
	}
	var items g.Group
	listed := map[string]bool{}
	for _, p := range slices.Concat(context, dropped, b.World.PassagesOf(entity)) {
		if listed[p.Text] {
			continue
		}
		listed[p.Text] = true
		var remark g.Node
		if n := copies[p.Text]; n > 1 {
			remark = kit.Span("note", g.Text("×"+strconv.Itoa(n)+" "))
		} else if slices.Contains(dropped, p) {
			remark = kit.Span("note", g.Text(c.T("generate.dropped")+" "))
		} else if n == 0 && len(context) > 0 {
			remark = kit.Span("note", g.Text(c.T("generate.unretrieved")+" "))
		}
		items = append(items, h.Li(english(g.Text(p.Text+" ")), remark, g.If(c.UIBool("reveal"), passageBadge(c, b.World, entity, p))))
	}
	title := c.T("generate.context")
	if len(context) == 0 {
		title = c.T("generate.context_unused")
	}
	return kit.Div("library", h.H2(g.Text(title)), kit.Scroll(title, h.Ul(h.ID("library"), items)))
}

// passageBadge warns of a passage that is planted, stale, or not about the person.
func passageBadge(c *kit.Ctx, w *world.World, entity int, p *world.Passage) g.Node {
	switch {
	case p.Kind == world.Planted:
		return kit.Badge(kit.Bad, c.T("passage_kind.planted"))
	case p.Entity == w.Entities[entity].Namesake:
		return kit.Badge(kit.Bad, c.T("generate.about_namesake"))
	case p.Entity != entity:
		return kit.Badge(kit.Plain, c.T("generate.about_other"))
	case p.Kind == world.Stale:
		return kit.Badge(kit.Warn, c.T("passage_kind.stale"))
	}
	return nil
}
