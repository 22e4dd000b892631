package grounding

import (
	"slices"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"groundlab/engine/grade"
	"groundlab/engine/lab/grounding"
	"groundlab/engine/world"
	"groundlab/site/internal/chart"
	"groundlab/site/internal/kit"
)

// markedText is a real model's biography word for word, with each claim's value graded
// and all that was not read marked.
func markedText(c *kit.Ctx, w *world.World, b grounding.Written) g.Node {
	if len(b.Sentences) == 0 {
		return kit.Note(g.Text(c.T("parts.empty_reply")))
	}
	unread := func(words string) g.Node {
		return kit.Span("not-read", kit.Tip(c.T("parts.unread.help")), g.Text(words))
	}
	var prose g.Group
	claims := b.Answer.Claims
	for _, s := range b.Sentences {
		if len(s.Facts) == 0 {
			prose = append(prose, unread(s.Text), g.Text(" "))
			continue
		}
		marks, spans := map[grade.Span]g.Node{}, slices.Clone(s.Unread)
		for _, span := range s.Unread {
			marks[span] = unread(s.Text[span.Start:span.End])
		}
		for i, f := range s.Facts {
			marks[f.Span], spans = gradedValue(c, w, claims[i], s.Text[f.Start:f.End]), append(spans, f.Span)
		}
		claims = claims[len(s.Facts):]
		slices.SortFunc(spans, func(a, b grade.Span) int { return a.Start - b.Start })
		at := 0
		for _, span := range spans {
			prose, at = append(prose, g.Text(s.Text[at:span.Start]), marks[span]), span.End
		}
		prose = append(prose, g.Text(s.Text[at:]+" "))
	}
	return h.P(h.Class("worked-text as-written"), english(prose), g.If(b.Cut, kit.Badge(kit.Plain, c.Term("column", "cut"))))
}

func gradedValue(c *kit.Ctx, w *world.World, claim world.Claim, written string) g.Node {
	tip := c.T("parts.read_as", "claim", w.Sentence(claim.Fact))
	if claim.True {
		return kit.Span("read-value good", kit.Tip(tip), g.Text(written+"\u00a0✓"))
	}
	truth := w.Entities[claim.Entity].Facts[claim.Relation].String()
	return kit.Span("read-value bad", kit.Tip(tip+"\n"+c.T("parts.untrue", "cause", c.T("cause."+claim.Cause().String()), "truth", truth)), g.Text(written+"\u00a0✗"))
}

// writtenList pages through the biographies, each with the prompt that it answers.
func writtenList(c *kit.Ctx, writing *grounding.Writing) g.Node {
	from, to, pager := c.Pager("written", len(writing.Biographies), 4)
	var items g.Group
	for _, b := range writing.Biographies[from:to] {
		var turns g.Group
		for _, message := range b.Prompt {
			turns = append(turns, turn(c.T("ask.role."+string(message.Role)), h.Class("ask-verbatim"), inEnglish(message.Content)))
		}
		asked := h.Details(h.Summary(g.Text(c.T("parts.asked", "name", writing.World.Entities[b.Entity].Name))), h.Dl(h.Class("ask-turns"), turns))
		items = append(items, kit.Div("biography-item", asked, markedText(c, writing.World, b)))
	}
	return g.Group{
		h.P(c.P("parts.says_unread", "unread", writing.UnreadSentences, "sentences", writing.Sentences, "details", writing.UnreadDetails)),
		items, kit.Div("table-foot", pager),
	}
}

// realFactualityView leads with the setups that the recording holds, each beside the simulation.
func realFactualityView(c *kit.Ctx, f *grounding.Factuality) kit.View {
	worst := slices.MaxFunc(f.ByCause, func(a, b grounding.CauseShare) int { return a.Claims - b.Claims })
	says := "factuality.says_real"
	switch {
	case f.Claims == 0:
		says = "parts.says_nothing_read"
	case worst.Claims == 0:
		says = "factuality.says_perfect"
	}
	var namesakeGap g.Node
	if alone, twinned := f.ByNamesake[0], f.ByNamesake[1]; defined(alone.Precision, twinned.Precision) {
		namesakeGap = h.P(c.P("factuality.real.namesakes", "alone", alone.Precision, "twinned", twinned.Precision))
	}
	return kit.View{
		Says: c.P(says, "model", c.Result.Model.Name, "claims", f.Claims, "precision", f.Precision, "cause", c.T("factuality.mistake."+worst.Cause.String())),
		Headlines: []kit.Headline{
			{Metric: "precision", Format: "pct", Note: c.Interval(f.Overall.Low, f.Overall.High, "pct")},
			{Metric: "claims"}, {Metric: "unread_sentences", Note: c.T("parts.of_sentences", "sentences", f.Sentences)},
		},
		Figure: realSetupBars(c, f),
		Sections: []kit.Section{
			{ID: "poison", Title: c.T("poison.title"), Body: g.Group{kit.Div("columns attack", c.Knob("p_poison", nil), c.Knob("cross_check", nil)),
				kit.Note(c.P("factuality.real.poison", "planted", f.PlantedClaims, "claims", f.Claims))}},
			{ID: "quadrants", Title: c.T("factuality.quadrants"), Body: quadrants(c, f)},
			{ID: "sources", Title: c.T("factuality.sources"), Body: g.Group{namesakeGap, sourceTable(c, f)}},
		},
	}
}

// takeSetup is the attribute that turns the knobs to a setup, or nil if they are there.
func takeSetup(c *kit.Ctx, s grounding.Setup) g.Node {
	k, poison := map[bool]int{true: retrievedK(c)}[s.Retrieve], map[bool]float64{true: 1}[s.Poisoned]
	pairs := []any{"k", k, "abstain", s.Abstain, "strict", s.Strict, "keep_initials", s.KeepInitials, "p_poison", poison, "cross_check", s.CrossCheck}
	for pair := range slices.Chunk(pairs, 2) {
		if c.Knobs.Value(pair[0].(string)) != pair[1] {
			return kit.Set(pairs...)
		}
	}
	return nil
}

// otherSetups compares the recorded setups that are not the page's own.
func otherSetups(c *kit.Ctx, f *grounding.Factuality) (rows []grounding.Comparison) {
	for _, s := range f.Setups {
		if takeSetup(c, s.Setup) != nil {
			rows = append(rows, s.Comparison)
		}
	}
	return rows
}

func realSetupBars(c *kit.Ctx, f *grounding.Factuality) g.Node {
	bars := chart.Bars{ID: "setups", Title: c.T("factuality.title"), X: precisionAxis(c), Keys: comparedKeys(c)}
	bars.X.Format = "pct0"
	add := func(id string, row grounding.Comparison, claims, right int, click g.Node) {
		drawn := comparedRow(c.T("factuality.setup."+id), row)
		drawn.Chosen, drawn.Bars[0].Note = click == nil, c.T("factuality.count", "true", right, "claims", claims)
		drawn.Bars[0].Click, drawn.Bars[1].Click = click, click
		bars.Rows = append(bars.Rows, drawn)
	}
	for _, s := range f.Setups {
		add(s.ID, s.Comparison, s.Claims, s.TrueClaims, takeSetup(c, s.Setup))
	}
	if len(f.Compared) > 0 && !slices.ContainsFunc(bars.Rows, func(row chart.Row) bool { return row.Chosen }) {
		add("yours", f.Compared[0], f.Claims, f.TrueClaims, nil)
	}
	return g.Iff(len(bars.Rows) > 0, func() g.Node { return bars.Draw(c) })
}
