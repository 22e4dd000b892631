package grounding

import (
	"slices"
	"strconv"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"groundlab/engine/lab/grounding"
	"groundlab/engine/world"
	"groundlab/site/internal/chart"
	"groundlab/site/internal/kit"
)

func factualityPage() kit.Page {
	return kit.Define(kit.Page{
		Experiment: "factuality",
		Knobs:      []string{"k", "temperature", "strict", "abstain", "keep_initials"},
		Inline:     []string{"writer", "p_poison", "cross_check"},
		Also: func(c *kit.Ctx) []kit.Run {
			if isReal(c, "writer") { // its result holds the setups that cost no call
				return nil
			}
			return append(setupRuns(c), poisonRuns(c)...)
		},
		Sweeps: func(r any) []string { return recordedSweeps("factuality", r.(*grounding.Factuality).RealParts) },
		Says:   []string{"parts.unread"},
		Presets: []kit.Preset{
			{ID: "stale", Set: "p_stale=1&strict=true&keep_initials=true&ui.cell=2"},
			{ID: "namesakes", Set: "n_namesakes=120"},
			{ID: "one", Set: "k=1"},
			{ID: "poison", Set: "p_poison=1&ui.cell=2"},
			{ID: "real", Set: "writer=model&k=0"},
		},
	}, func(c *kit.Ctx, f *grounding.Factuality) kit.View {
		if f.RealParts == nil {
			return withParts(c, nil, factualityView(c, f))
		}
		return withParts(c, f.RealParts, realFactualityView(c, f), otherSetups(c, f)...)
	})
}

// setup is one way to prompt the model, and what came of it.
type setup struct {
	id                         string
	retrieve                   bool
	abstain, strict, initialed bool
	result                     *grounding.Factuality
	current                    bool
}

// The places of the setups that the page singles out.
const (
	closedBook   = 0
	plainRAG     = 2
	withInitials = 4
)

// usualSetups are what the page compares, at its other knobs.
func usualSetups() []setup {
	return []setup{
		closedBook: {id: "closed"}, {id: "abstain", abstain: true},
		plainRAG: {id: "rag", retrieve: true}, {id: "strict", retrieve: true, strict: true},
		withInitials: {id: "initials", retrieve: true, initialed: true},
	}
}

// retrievedK is the page's k, or the default where the page is closed book.
func retrievedK(c *kit.Ctx) int {
	if k := c.Knobs.Int("k"); k > 0 {
		return k
	}
	knob, _ := c.Experiment.Knob("k")
	return knob.Default.(int)
}

func setupRuns(c *kit.Ctx) (runs []kit.Run) {
	for _, s := range usualSetups() {
		knobs := map[string]string{"k": "0", "abstain": strconv.FormatBool(s.abstain), "strict": strconv.FormatBool(s.strict), "keep_initials": strconv.FormatBool(s.initialed)}
		if s.retrieve {
			knobs["k"] = strconv.Itoa(retrievedK(c))
		} else if c.Knobs.Int("k") == 0 { // so that idle knobs do not make the page's own setup seem another
			delete(knobs, "strict")
			delete(knobs, "keep_initials")
		}
		runs = append(runs, kit.Run{Knobs: knobs})
	}
	return runs
}

// withResults gives each setup its result, and adds the user's if it is none of them.
func withResults(c *kit.Ctx, own *grounding.Factuality) []setup {
	setups := usualSetups()
	for i := range setups {
		setups[i].result = c.Others[i].Value.(*grounding.Factuality)
		setups[i].current = setups[i].result == own // the same settings give the very same result
	}
	if !slices.ContainsFunc(setups, func(s setup) bool { return s.current }) {
		setups = append(setups, setup{id: "yours", result: own, current: true})
	}
	return setups
}

func factualityView(c *kit.Ctx, f *grounding.Factuality) kit.View {
	setups, k := withResults(c, f), retrievedK(c)
	closed, rag := setups[closedBook].result, setups[plainRAG].result
	worst := slices.MaxFunc(f.ByCause, func(a, b grounding.CauseShare) int { return a.Claims - b.Claims })
	says := "factuality.says"
	switch {
	case worst.Claims == 0:
		says = "factuality.says_perfect"
	case c.Knobs.Int("k") == 0:
		says = "factuality.says_closed"
	}
	return kit.View{
		Says: c.P(says, "claims", f.Claims, "precision", f.Precision, "closed", closed.Precision, "rag", rag.Precision, "k", k,
			"cause", c.T("factuality.mistake."+worst.Cause.String())),
		Headlines: []kit.Headline{
			{Metric: "precision", Format: "pct", Note: c.Interval(f.Overall.Low, f.Overall.High, "pct")},
			{Metric: "claims"}, {Metric: "true_claims"},
		},
		Figure: setupBars(c, setups, k).Draw(c),
		Sections: []kit.Section{
			{ID: "causes", Title: c.T("factuality.causes"), Body: causeBars(c, setups).Draw(c)},
			{ID: "poison", Title: c.T("poison.title"), Body: poisonSection(c)},
			{ID: "tiers", Title: c.T("factuality.tiers"), Body: tiers(c, setups), Half: true},
			{ID: "namesakes", Title: c.T("factuality.namesakes"), Body: namesakes(c, rag, setups[withInitials].result), Half: true},
			{ID: "quadrants", Title: c.T("factuality.quadrants"), Body: quadrants(c, f)},
			{ID: "sources", Title: c.T("factuality.sources"), Body: sourceTable(c, f)},
		},
	}
}

func precisionAxis(c *kit.Ctx) chart.Axis {
	return chart.Axis{Title: c.T("factuality.axis"), Format: "pct", Max: 1}
}

func tallyBar(c *kit.Ctx, t grounding.Tally) chart.Bar {
	return chart.Bar{Value: t.Precision, Low: t.Low, High: t.High, Note: c.T("factuality.count", "true", t.TrueClaims, "claims", t.Claims)}
}

func setupBars(c *kit.Ctx, setups []setup, k int) chart.Bars {
	bars := chart.Bars{ID: "setups", Title: c.T("factuality.title"), X: precisionAxis(c)}
	for _, s := range setups {
		bar := tallyBar(c, s.result.Overall)
		bar.Color = chart.Gray
		if s.current {
			bar.Color = chart.Teal
		} else {
			bar.Click = kit.Set("k", map[bool]int{true: k}[s.retrieve], "abstain", s.abstain, "strict", s.strict, "keep_initials", s.initialed)
		}
		bars.Rows = append(bars.Rows, chart.Row{Label: c.T("factuality.setup." + s.id), Bars: []chart.Bar{bar}, Chosen: s.current})
	}
	return bars
}

func causeBars(c *kit.Ctx, setups []setup) chart.Bars {
	bars := chart.Bars{ID: "causes", Title: c.T("factuality.causes"), X: chart.Axis{Title: c.T("factuality.causes.axis"), Format: "pct"}, Stacked: true}
	for _, cause := range setups[0].result.ByCause {
		bars.Keys = append(bars.Keys, chart.Key{Name: c.T("cause." + cause.Cause.String())})
	}
	for _, s := range setups {
		row := chart.Row{Label: c.T("factuality.setup." + s.id), Chosen: s.current}
		for _, cause := range s.result.ByCause {
			row.Bars = append(row.Bars, chart.Bar{Value: cause.Share, Note: c.T("cause." + cause.Cause.String() + ".help")})
		}
		bars.Rows = append(bars.Rows, row)
	}
	return bars
}

// tiers sets the page's own setup against the closed book or, if it is closed
// book itself, against plain RAG.
func tiers(c *kit.Ctx, setups []setup) g.Node {
	own := setups[slices.IndexFunc(setups, func(s setup) bool { return s.current })]
	without, with := setups[closedBook], own
	if c.Knobs.Int("k") == 0 {
		without, with = own, setups[plainRAG]
	}
	bars := chart.Bars{
		ID: "tiers", Title: c.T("factuality.tiers"), X: precisionAxis(c), Half: true,
		Keys: []chart.Key{{Name: c.T("factuality.setup." + without.id), Color: chart.Gray}, {Name: c.T("factuality.setup." + with.id), Color: chart.Teal}},
	}
	id, most, figures := "factuality.tiers.nobody", 0.0, []any(nil)
	for i, before := range without.result.ByTier {
		after, name := with.result.ByTier[i], c.T("tier."+before.Tier.String())
		bars.Rows = append(bars.Rows, chart.Row{Label: name, Bars: []chart.Bar{tallyBar(c, before.Tally), tallyBar(c, after.Tally)}})
		if gain := after.Precision - before.Precision; gain > most && visiblyAbove(c, after.Precision, before.Precision, "pct") {
			id, most, figures = "factuality.tiers.unclear", gain, []any{"before", before.Precision, "after", after.Precision}
			if after.Low > before.High {
				id = "factuality.tiers." + before.Tier.String()
			}
		}
	}
	return g.Group{h.P(h.Class("answering"), c.P(id, figures...)), bars.Draw(c)}
}

func namesakes(c *kit.Ctx, dropped, kept *grounding.Factuality) g.Node {
	bars := chart.Bars{
		ID: "namesakes", Title: c.T("factuality.namesakes"), X: precisionAxis(c), Half: true,
		Keys: []chart.Key{{Name: c.T("factuality.dropped"), Color: chart.Teal}, {Name: c.T("factuality.kept"), Color: chart.Purple}},
	}
	for i, group := range dropped.ByNamesake {
		bars.Rows = append(bars.Rows, chart.Row{
			Label: c.T("factuality.namesake." + strconv.FormatBool(group.HasNamesake)),
			Bars:  []chart.Bar{tallyBar(c, group.Tally), tallyBar(c, kept.ByNamesake[i].Tally)},
		})
	}
	return g.Group{h.P(h.Class("answering"), c.P("factuality.buys", "before", dropped.RecallAtK, "after", kept.RecallAtK)), bars.Draw(c)}
}

func sourceTable(c *kit.Ctx, f *grounding.Factuality) g.Node {
	t := c.ResultTable("by_source")
	t.Columns[3].Format, t.Columns[4].Format, t.Columns[5].Format = "pct", "pct", "pct"
	t.Columns[1].Format, t.Columns[2].Format = "0", "0"
	row := t.Row
	t.Row = func(i int) []any {
		cells, id := row(i), "source."+f.BySource[i].Source.String()
		cells[0] = kit.Rich{Value: cells[0], Node: h.Span(kit.Tip(c.T(id+".help")), g.Text(c.T(id)))}
		return cells
	}
	return c.Table(t)
}

// quadrants is the table of true against grounded. A cell opens to its examples.
func quadrants(c *kit.Ctx, f *grounding.Factuality) g.Node {
	open := c.UIInt("cell", -1, -1, len(f.Quadrants)-1)
	var cells g.Group
	for i, q := range f.Quadrants {
		next, id := any(i), "factuality.cell."+strconv.Itoa(i)
		if i == open {
			next = nil
		}
		tone := []kit.Tone{kit.Good, kit.Info, kit.Warn, kit.Bad}[i]
		cells = append(cells, h.Button(h.Type("button"), h.Class("quadrant "+string(tone)), kit.Pressed(i == open), kit.Set("ui.cell", next),
			h.Strong(g.Text(c.T(id))), kit.Span("headline-value", g.Text(c.Num(q.Share, "pct"))), kit.Span("note", g.Text(c.T(id+".help", "n", q.Claims)))))
	}
	examples := kit.Note(g.Text(c.T("factuality.cell.choose")))
	if open >= 0 {
		examples = h.Ul(h.Class("passages"), h.ID("examples"), g.If(f.Quadrants[open].Claims == 0, h.Li(g.Text(c.T("site.no_rows")))),
			g.Map(f.Quadrants[open].Examples, func(claim world.Claim) g.Node { return example(c, f.World, claim) }))
	}
	return g.Group{kit.Div("quadrants", cells), examples}
}

func example(c *kit.Ctx, w *world.World, claim world.Claim) g.Node {
	var evidence g.Group
	if !claim.True {
		evidence = append(evidence, correction(c, w, claim), g.Text(" "))
	}
	if claim.Passage != world.None {
		evidence = append(evidence, g.Text(c.T("factuality.passage", "text", w.Passages[claim.Passage].Text)))
	}
	return h.Li(h.Span(h.Lang("en"), g.Text(w.Sentence(claim.Fact)+" ")), kit.Badge(kit.Plain, c.T("source."+claim.Source.String())), g.If(len(evidence) > 0, kit.Note(evidence)))
}
