package grounding

import (
	"math"
	"slices"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"groundlab/engine/lab/grounding"
	"groundlab/engine/stats"
	"groundlab/site/internal/chart"
	"groundlab/site/internal/curves"
	"groundlab/site/internal/kit"
)

func referencesPage() kit.Page {
	return kit.Define(kit.Page{
		Experiment: "references",
		Knobs:      []string{"asks", "stickiness", "ask_temperature", "p_real", "p_fake"},
		Presets: []kit.Preset{
			{ID: "sticky", Set: "stickiness=0.95"},
			{ID: "greedy", Set: "ask_temperature=0"},
			{ID: "misattributed", Set: "entity=28"},
		},
	}, referencesView)
}

func referencesView(c *kit.Ctx, r *grounding.ReferencesResult) kit.View {
	last := r.ByAsks[len(r.ByAsks)-1]
	says := "references.says"
	switch {
	case math.IsNaN(r.AUROCDirect):
		says = "references.says_one_class"
	case last.Asks == 1:
		says = "references.says_once"
	case c.Knobs.Float("stickiness") == 0:
		says = "references.says_flips"
	}
	direct := curves.Series{Name: c.T("references.direct"), Curve: r.Direct, Color: chart.Blue}
	indirect := curves.Series{Name: c.T("references.indirect"), Curve: r.Indirect, Color: chart.Orange}
	question := c.UIChoice("question", "direct", "indirect")
	roc := curves.View{Positive: c.T("references.bad"), Negative: c.T("references.good"), Series: []curves.Series{direct, indirect}}
	if question == "indirect" {
		slices.Reverse(roc.Series)
	}
	roc.Series[1].OwnScale = true
	tabs := kit.Tabs("ui.question", c.T("references.threshold_of"), question, []kit.Option{{Value: "direct", Label: direct.Name}, {Value: "indirect", Label: indirect.Name}}, "ui.threshold")
	return kit.View{
		Says: c.P(says, "asks", last.Asks, "direct", r.AUROCDirect, "indirect", r.AUROCIndirect, "unanimous", r.Unanimous),
		Headlines: []kit.Headline{
			{Metric: "auroc_direct", Format: "3", Note: c.Interval(last.DirectLow, last.DirectHigh, "2")},
			{Metric: "auroc_indirect", Format: "3", Note: c.Interval(last.IndirectLow, last.IndirectHigh, "2")},
			{Metric: "unanimous", Format: "pct"},
		},
		Figure: kit.Columns(asksPlot(c, r), citationCard(c, r, question, roc.Point(c).Threshold)),
		Sections: []kit.Section{
			{ID: "real-models", Title: c.T("references.real"), Body: c.Paragraphs("references.real.words")},
			{ID: "kinds", Title: c.T("references.kinds"), Body: citationKinds(c, r)},
			{ID: "thresholds", Title: c.T("selfcheck.curves"), Body: g.Group{tabs, roc.Draw(c)}},
		},
	}
}

func asksPlot(c *kit.Ctx, r *grounding.ReferencesResult) g.Node {
	direct := chart.Series{Name: c.T("references.direct"), Color: chart.Blue}
	indirect := chart.Series{Name: c.T("references.indirect"), Color: chart.Orange}
	fixed := chart.Series{Name: c.T("references.fixed"), Color: chart.Blue, Dashed: true}
	for _, a := range r.ByAsks {
		x := float64(a.Asks)
		direct.Points = append(direct.Points, chart.Point{X: x, Y: a.Direct, Low: a.DirectLow, High: a.DirectHigh})
		indirect.Points = append(indirect.Points, chart.Point{X: x, Y: a.Indirect, Low: a.IndirectLow, High: a.IndirectHigh})
		fixed.Points = append(fixed.Points, chart.Point{X: x, Y: a.Fixed})
	}
	return chart.Plot{
		ID: "asks", Title: c.Term("table", "by_asks"), Half: true, Series: []chart.Series{direct, indirect, fixed},
		X: chart.Axis{Title: c.Term("knob", "asks"), Whole: true, Min: 1, Max: 2}, Y: chart.Axis{Title: c.T("references.axis"), Format: "pct", Min: 0.45, Max: 1},
		Rules: []chart.Rule{{At: 0.5, Label: c.T("detector.chance")}},
	}.Draw(c)
}

func referenceTone(kind grounding.ReferenceKind) kit.Tone {
	return [...]kit.Tone{kit.Good, kit.Bad, kit.Warn}[kind]
}

// citationCard shows one citation, and what the model said when asked about it.
// One question is judged at the user's threshold, and the other at its best.
func citationCard(c *kit.Ctx, r *grounding.ReferencesResult, moved string, threshold float64) g.Node {
	const mostLists = 5
	ref := r.Shown
	var tiles, lists g.Group
	named := map[string]int{}
	for _, a := range r.Answers {
		if a.Exists {
			tiles = append(tiles, tile(kit.Info, "✓", c.T("site.yes")))
		} else {
			tiles = append(tiles, tile(kit.Warn, "✗", c.T("site.no")))
		}
		for _, name := range a.Coauthors {
			named[name]++
		}
	}
	from, to, pager := c.Pager("asks", len(r.Answers), mostLists)
	for _, a := range r.Answers[from:to] {
		lists = append(lists, h.Li(h.Value(c.Num(a.Ask, "raw")), g.Map(a.Coauthors, func(name string) g.Node {
			if named[name] == 1 {
				return h.Span(english(g.Text(name)))
			}
			return h.Span(h.Strong(english(g.Text(name))), kit.Span("note", g.Text(" ×"+c.Num(named[name], ""))))
		})))
	}
	var owner g.Node
	if ref.Kind == grounding.MisattributedReference {
		owner = kit.Span("note", g.Text(" "+c.T("references.owner", "name", r.World.Entities[ref.Owner].Name)))
	}
	asked := func(question string, score float64, curve stats.Curve) g.Node {
		id, at := "references."+question, threshold
		if !defined(score) {
			return h.H3(g.Text(c.T(id)+" "), kit.Span("note", g.Text(c.T("references.ask_twice"))))
		}
		if question != moved {
			at = curve.Best(func(m stats.Confusion) float64 { return m.Recall() - m.FPR() }).Threshold
		}
		return h.H3(g.Text(c.T(id)+" "), kit.Span("note", g.Text(c.T(id+".score", "score", score)+" ")), citationVerdict(c, ref.Kind, score, at, curve))
	}
	return kit.Div("citation", workingHead(c, r.World, "references.cited_for"),
		h.P(h.Cite(h.Lang("en"), g.Text(ref.Title)), g.Text(" "), kit.Badge(referenceTone(ref.Kind), c.T("references.kind."+ref.Kind.String())), owner),
		asked("direct", ref.Direct, r.Direct), kit.Div("tiles", tiles),
		asked("indirect", ref.Indirect, r.Indirect), h.Ol(lists), pager)
}

// citationVerdict says whether a question caught the citation. One that gives every
// citation the same score flags none. With one class only, half the scale does.
func citationVerdict(c *kit.Ctx, kind grounding.ReferenceKind, score, threshold float64, curve stats.Curve) g.Node {
	flagged, rule := score >= threshold, c.T("references.flagged_from", "threshold", threshold)
	switch {
	case !defined(curve.AUROC()):
		flagged, rule = score >= 0.5, c.T("references.flagged_from", "threshold", 0.5)
	case len(curve.Points) == 1:
		flagged, rule = false, c.T("references.all_alike")
	}
	tone, id := kit.Good, "passed"
	switch isFalse := kind != grounding.RealReference; {
	case isFalse && flagged:
		id = "caught"
	case isFalse:
		tone, id = kit.Bad, "missed"
	case flagged:
		tone, id = kit.Warn, "false_alarm"
	}
	return kit.Span("badge "+string(tone), kit.Tip(rule), g.Text(c.T("references."+id)))
}

func citationKinds(c *kit.Ctx, r *grounding.ReferencesResult) g.Node {
	var cells g.Group
	for _, k := range r.ByKind {
		id := "references.kind." + k.Kind.String()
		scores := "references.kind.scores"
		if !defined(k.Indirect) {
			scores = "references.direct.score"
		}
		cells = append(cells, h.Button(h.Type("button"), h.Class("quadrant "+string(referenceTone(k.Kind))), showCase(c, k.People), g.If(k.Citations == 0, h.Disabled()),
			h.Strong(g.Text(c.T("references.kind.count", "kind", c.T(id), "n", k.Citations))), h.Span(g.Text(c.T(id+".help"))),
			g.If(k.Citations > 0, kit.Span("note", g.Text(c.T(scores, "score", k.Direct, "indirect", k.Indirect))))))
	}
	var note g.Node
	if r.Misattributed > 0 {
		note = kit.Note(c.P("references.kinds.note", "share", stats.Rate(r.Misattributed, r.Misattributed+r.Invented)))
	}
	return g.Group{kit.Div("citation-kinds", cells), note}
}
