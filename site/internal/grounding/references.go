package grounding

import (
	"math"
	"slices"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"groundlab/engine/detect"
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

// tellsApart is the AUROC from which changing authors are said to give a citation away.
const tellsApart = 0.8

func referencesView(c *kit.Ctx, r *grounding.ReferencesResult) kit.View {
	last := r.ByAsks[len(r.ByAsks)-1]
	says := "references.says"
	switch {
	case math.IsNaN(r.AUROCDirect):
		says = "references.says_one_class"
	case last.Asks == 1:
		says = "references.says_once"
	case r.AUROCIndirect >= tellsApart && last.IndirectLow > 0.5:
		says = "references.says_changes"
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
		Says: c.P(says, "asks", last.Asks, "direct", r.AUROCDirect, "indirect", r.AUROCIndirect),
		Headlines: []kit.Headline{
			{Metric: "auroc_direct", Format: "3", Note: c.Interval(last.DirectLow, last.DirectHigh, "2")},
			{Metric: "auroc_indirect", Format: "3", Note: c.Interval(last.IndirectLow, last.IndirectHigh, "2")},
			{Metric: "unanimous", Format: "pct"},
		},
		Figure: citationCards(c, r, question, roc.Point(c).Threshold),
		Sections: []kit.Section{
			{ID: "asks", Title: c.T("references.asks"), Body: asksPlot(c, r)},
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
	var ticks []float64
	for _, a := range r.ByAsks {
		x := float64(a.Asks)
		ticks = append(ticks, x)
		direct.Points = append(direct.Points, chart.Point{X: x, Y: a.Direct, Low: a.DirectLow, High: a.DirectHigh})
		indirect.Points = append(indirect.Points, chart.Point{X: x, Y: a.Indirect, Low: a.IndirectLow, High: a.IndirectHigh})
		fixed.Points = append(fixed.Points, chart.Point{X: x, Y: a.Fixed})
	}
	return chart.Plot{
		ID: "asks", Title: c.Term("table", "by_asks"), Series: []chart.Series{direct, indirect, fixed},
		X: chart.Axis{Title: c.Term("knob", "asks"), Ticks: ticks}, Y: chart.Axis{Title: c.T("references.axis"), Format: "pct", Min: 0.45, Max: 1},
		Rules: []chart.Rule{{At: 0.5, Label: c.T("detector.chance")}},
	}.Draw(c)
}

func referenceTone(kind grounding.ReferenceKind) kit.Tone {
	return [...]kit.Tone{kit.Good, kit.Bad, kit.Warn}[kind]
}

// citationCards sets a false citation beside a real one, with what the model said of each.
func citationCards(c *kit.Ctx, r *grounding.ReferencesResult, moved string, threshold float64) g.Node {
	cards := citationSheet{c, r, moved, threshold}
	shown := g.Group{cards.draw(r.Shown, r.Testimony)}
	if r.Contrast != nil {
		shown = append(shown, cards.draw(*r.Contrast, r.ContrastTestimony))
	}
	var note g.Node
	switch {
	case len(r.Answers) == 1:
	case c.Knobs.Float("stickiness") == 0:
		note = kit.Note(c.P("references.flips"))
	default:
		note = kit.Note(c.P("references.unanimous", "share", r.Unanimous))
	}
	title := "references.cited_for"
	if r.Contrast != nil {
		title = "references.cited_beside"
	}
	return g.Group{workingHead(c, r.World, title), kit.Columns(shown), g.If(!c.Embed, note)}
}

// citationSheet draws citations. The question that is moved is judged at the user's
// threshold, and the other at its best.
type citationSheet struct {
	*kit.Ctx
	result    *grounding.ReferencesResult
	moved     string
	threshold float64
}

func (s citationSheet) draw(ref grounding.CheckedReference, said detect.Testimony) g.Node {
	var tiles g.Group
	for _, exists := range said.Exists {
		if exists {
			tiles = append(tiles, tile(kit.Info, "✓", s.T("site.yes")))
		} else {
			tiles = append(tiles, tile(kit.Warn, "✗", s.T("site.no")))
		}
	}
	var owner g.Node
	if ref.Kind == grounding.MisattributedReference {
		owner = kit.Span("note", g.Text(" "+s.T("references.owner", "name", s.result.World.Entities[ref.Owner].Name)))
	}
	return kit.Div("citation",
		h.P(kit.Badge(referenceTone(ref.Kind), s.T("references.kind."+ref.Kind.String())), g.Text(" "), h.Cite(h.Lang("en"), g.Text(ref.Title)), owner),
		s.asked("indirect", ref.Kind, ref.Indirect, s.result.Indirect), s.authors(said.Coauthors),
		s.asked("direct", ref.Kind, ref.Direct, s.result.Direct), kit.Div("tiles", tiles))
}

// authors shows how many of the answers give each name, the commonest first.
func (s citationSheet) authors(answers [][]string) g.Node {
	const mostNames = 5
	named := map[string]int{}
	var names []string
	for _, name := range slices.Concat(answers...) {
		if named[name] == 0 {
			names = append(names, name)
		}
		named[name]++
	}
	slices.SortStableFunc(names, func(a, b string) int { return named[b] - named[a] })
	rows := g.Map(names[:min(len(names), mostNames)], func(name string) g.Node {
		return h.Li(english(g.Text(name)), kit.Meter(kit.Info, stats.Rate(named[name], len(answers))),
			kit.Span("note", g.Text(s.T("references.named", "n", named[name], "asks", len(answers)))))
	})
	return g.Group{h.Ul(h.Class("authors"), rows), g.If(len(names) > mostNames, kit.Note(g.Text(s.T("references.more_names", "n", len(names)-mostNames))))}
}

func (s citationSheet) asked(question string, kind grounding.ReferenceKind, score float64, curve stats.Curve) g.Node {
	id, at := "references."+question, s.threshold
	if !defined(score) {
		return h.H3(g.Text(s.T(id)+" "), kit.Span("note", g.Text(s.T("references.ask_twice"))))
	}
	if question != s.moved {
		at = curve.Best(func(m stats.Confusion) float64 { return m.Recall() - m.FPR() }).Threshold
	}
	return h.H3(g.Text(s.T(id)+" "), kit.Span("note", g.Text(s.T(id+".score", "score", score)+" ")), citationVerdict(s.Ctx, kind, score, at, curve))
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
