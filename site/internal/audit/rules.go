package audit

import (
	"slices"
	"strings"
	"unicode/utf8"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"groundlab/engine/lab/audit"
	"groundlab/engine/search"
	"groundlab/engine/text"
	"groundlab/site/internal/chart"
	"groundlab/site/internal/kit"
)

func rulesPage() kit.Page {
	const (
		unanswerable        = "plan=en&scorer=rarity&query=How is causality of an adverse event assessed?"
		unanswerableChinese = "plan=zh&scorer=rarity&query=不良事件的因果关系如何评估"
	)
	return kit.Define(kit.Page{
		Experiment: "rules",
		Knobs:      []string{"min_score", "scorer", "plan", "top_k"},
		Inline:     []string{"query"},
		Presets: []kit.Preset{
			{ID: "low", Set: unanswerable + "&min_score=0.25", Chinese: unanswerableChinese + "&min_score=0.25"},
			{ID: "calibrated", Set: unanswerable + "&min_score=0.65", Chinese: unanswerableChinese + "&min_score=0.6"},
			{ID: "synonym", Set: "plan=en&query=A subject's weight is 700 kg, should I delete it?", Chinese: "plan=zh&query=有个受试者体重 700 公斤，要删除吗"},
		},
		FileKnobs: []string{"plan", "min_score"}, Inherits: []string{"scorer", "min_score"}, Real: true,
	}, rulesView)
}

func rulesView(c *kit.Ctx, r *audit.Rules) kit.View {
	v := kit.View{Says: rulesSays(c, r), Passes: threshold(c, c.Knobs.Float("min_score")), BuiltIn: builtInPlan(c)}
	figure := g.Group{kit.Div("rule-query", c.Knob("query", nil)), chinesePlanOffer(c)}
	if len(r.Hits) > 0 {
		chosen := c.UIInt("hit", 1, 1, len(r.Hits)) - 1
		hit := r.Hits[chosen]
		figure = append(figure, hitBars(c, r.Hits, chosen).Draw(c))
		v.Sections = append(v.Sections, kit.Section{
			ID: "why", Title: c.T("rules.why", "citation", hit.Hit.Citation(), "score", hit.Score), Body: whyItScored(c, r, chosen),
		})
	}
	v.Figure = append(figure, auditOffer(c, c.Knobs.Float("min_score")))
	v.Sections = append(v.Sections, kit.Section{ID: "plan", Title: c.T("rules.chunks", "n", len(r.Plan)), Body: planContents(c, r.Plan)})
	return v
}

func rulesSays(c *kit.Ctx, r *audit.Rules) g.Node {
	if len(r.Hits) == 0 {
		return c.P("rules.says.nothing")
	}
	best, id := r.Hits[0], "rules.says.refused"
	if r.Found {
		id = "rules.says.cited"
	}
	says := c.P(id, "citation", best.Hit.Citation(), "score", best.Score, "threshold", c.Knobs.Float("min_score"))
	if lacks := heaviestMissing(best.Hit.Tokens); len(lacks) > 0 {
		return g.Group{says, g.If(c.Lang == text.English, g.Text(" ")), c.P("rules.says.lacks", "words", lacks)}
	}
	return says
}

// heaviestMissing quotes the two weightiest tokens that a hit lacks. Chinese
// tokens overlap, so it passes over those that share a character with the first.
func heaviestMissing(tokens []search.QueryToken) (quoted []string) {
	taken := ""
	for range 2 {
		var best search.QueryToken
		for _, t := range tokens {
			repeats := t.Text == taken || t.Text[0] >= utf8.RuneSelf && strings.ContainsAny(taken, t.Text)
			if !t.Matched && !repeats && (t.Weight > best.Weight || t.Weight == best.Weight && len(t.Text) > len(best.Text)) {
				best = t
			}
		}
		taken = best.Text
		if taken == "" {
			break
		}
		quoted = append(quoted, "“"+kit.Clip(taken, 24)+"”")
	}
	return quoted
}

// planContents lists the chunks, each opening on its text.
func planContents(c *kit.Ctx, chunks []search.Chunk) g.Node {
	from, to, pager := c.Pager("plan-page", len(chunks), 36)
	var list g.Group
	for i := from; i < to; i++ {
		label := chunkName(chunks[i])
		if chunks[i].Parts > 1 {
			label += " (" + c.Num(chunks[i].Part, "") + "/" + c.Num(chunks[i].Parts, "") + ")"
		}
		list = append(list, kit.Details("chunk-"+c.Num(i+1, "raw"), label, h.P(emphasised(chunks[i].Body, g.Text))))
	}
	return g.Group{kit.Div("rule-contents", list), pager}
}

// emphasised shows Markdown as text, except that paired ** make it bold.
func emphasised(markdown string, draw func(string) g.Node) g.Node {
	stretches := strings.Split(markdown, "**")
	if len(stretches)%2 == 0 {
		return draw(markdown)
	}
	var out g.Group
	for i, stretch := range stretches {
		if i%2 == 1 {
			out = append(out, h.Strong(draw(stretch)))
		} else {
			out = append(out, draw(stretch))
		}
	}
	return out
}

// chinesePlanOffer leads a reader of Chinese to the plan that they can query. A
// link's result may not depend on its language, so it cannot be the default.
func chinesePlanOffer(c *kit.Ctx) g.Node {
	if c.Lang != text.Chinese || c.Knobs.Text("plan") != string(text.English) || c.Embed || c.Own {
		return nil
	}
	return kit.Note(g.Text(c.T("rules.english_plan")), kit.Quiet(c.T("rules.use_chinese"), kit.Set("plan", "zh", "query", nil, "min_score", nil, "ui.at", nil)))
}

func builtInPlan(c *kit.Ctx) []string {
	if c.Knobs.Text("plan") == ownPlan {
		return nil
	}
	return []string{c.T("audit.built_in.plan")}
}

// auditOffer leads on from the user's plan to the audit that cites it.
func auditOffer(c *kit.Ctx, minScore float64) g.Node {
	if !c.Own || c.Embed || c.Knobs.Text("plan") != ownPlan {
		return nil
	}
	return kit.Note(h.A(h.Href(c.Href("audit", "plan", ownPlan, "scorer", c.Knobs.Text("scorer"), "min_score", minScore, "ui.cite", "all")),
		g.Text(c.T("rules.to_audit", "threshold", minScore))))
}

// chunkName is a chunk's heading, with its number or else its document.
func chunkName(chunk search.Chunk) string {
	switch {
	case chunk.Section == "":
		return chunk.Citation()
	case !strings.Contains(chunk.Heading, chunk.Section):
		return chunk.Section + " › " + chunk.Heading
	}
	return chunk.Heading
}

// chunkLabel names a chunk in few enough characters to stand beside its bar.
func chunkLabel(chunk search.Chunk) string {
	label := chunkName(chunk)
	if len(label) > len([]rune(label))*2 { // mostly Chinese, which is twice as wide
		return kit.Clip(label, 28)
	}
	return kit.Clip(label, 50)
}

func hitBars(c *kit.Ctx, hits []audit.RuleRow, chosen int) chart.Bars {
	minScore := c.Knobs.Float("min_score")
	bars := chart.Bars{
		ID: "hits", Title: c.Term("table", "hits"), Stacked: true,
		X:     chart.Axis{Title: c.Term("column", "score"), Format: "3", Max: 1.3},
		Keys:  []chart.Key{{Name: c.Term("column", "share"), Color: chart.Blue}, {Name: c.Term("column", "heading_bonus"), Color: chart.Teal}},
		Rules: []chart.Rule{{At: minScore, Label: c.T("rules.threshold", "at", minScore), Color: chart.Red}},
	}
	if slices.ContainsFunc(hits, func(hit audit.RuleRow) bool { return hit.NumberBonus > 0 }) {
		bars.Keys = append(bars.Keys, chart.Key{Name: c.Term("column", "number_bonus"), Color: chart.Purple})
	}
	for i, hit := range hits {
		row := chart.Row{Label: "✗ " + chunkLabel(hit.Hit.Chunk), Chosen: i == chosen}
		if hit.Accepted {
			row.Label = "✓ " + chunkLabel(hit.Hit.Chunk)
		}
		for _, part := range []float64{hit.Share, hit.HeadingBonus, hit.NumberBonus}[:len(bars.Keys)] {
			row.Bars = append(row.Bars, chart.Bar{Value: part, Note: hit.Hit.Citation(), Click: g.Group{kit.Set("ui.hit", i+1), kit.Reveal("section-why")}})
		}
		bars.Rows = append(bars.Rows, row)
	}
	return bars
}

// whyItScored shows a hit's sum, the tokens behind it, and where its text has them.
func whyItScored(c *kit.Ctx, r *audit.Rules, chosen int) g.Node {
	hit := r.Hits[chosen]
	var tabs []kit.Option
	for i, other := range r.Hits {
		label := kit.Clip(other.Heading, 16)
		if other.Section != "" {
			label = "§" + other.Section
		} else if label == "" {
			label = kit.Clip(other.Document, 16)
		}
		tabs = append(tabs, kit.Option{Value: c.Num(i+1, ""), Label: label})
	}
	marked := func(words string) g.Node {
		var out g.Group
		for stretch, matched := range r.Scorer.Highlight(c.Knobs.Text("query"), words) {
			if matched {
				out = append(out, h.Mark(g.Text(stretch)))
			} else {
				out = append(out, g.Text(stretch))
			}
		}
		return out
	}
	return kit.Div("rule-why",
		kit.Tabs("ui.hit", c.Term("table", "hits"), tabs[chosen].Value, tabs),
		h.P(c.P("rules.sum", "share", hit.Share, "heading", hit.HeadingBonus, "number", hit.NumberBonus, "score", hit.Score), g.Text(" "),
			kit.Verdict(hit.Accepted, c.T("rules.accepted"), c.T("rules.below"))),
		tokenChips(c, hit.Hit.Tokens),
		kit.Note(g.Text(c.T("rules.tokens."+r.Scorer.String()))),
		h.BlockQuote(h.Strong(marked(hit.Heading)), h.P(emphasised(hit.Hit.Body, marked)),
			h.Footer(h.Class("note"), g.Text(c.T("rules.source", "document", hit.Document, "line", hit.Hit.Line, "part", hit.Hit.Part, "parts", hit.Hit.Parts)))),
	)
}

func tokenChips(c *kit.Ctx, tokens []search.QueryToken) g.Node {
	const most = 60
	return h.Ul(h.Class("rule-tokens"), g.Map(tokens[:min(len(tokens), most)], func(t search.QueryToken) g.Node {
		tone, sign, where := kit.Plain, "✗", "rules.token.absent"
		if t.InHeading {
			tone, sign, where = kit.Good, "✓✓", "rules.token.heading"
		} else if t.Matched {
			tone, sign, where = kit.Good, "✓", "rules.token.body"
		}
		return h.Li(h.Class(string(tone)), kit.Level(t.Weight), kit.Tip(c.T(where)+"\n"+c.T("rules.token.chunks", "n", t.Chunks)),
			g.Text(sign+" "), h.Strong(g.Text(kit.Clip(t.Text, 24))), kit.Span("n", g.Text(" "+c.Num(t.Weight, "pct0"))))
	}), g.If(len(tokens) > most, h.Li(h.Class(string(kit.Plain)), g.Text("…"))))
}
