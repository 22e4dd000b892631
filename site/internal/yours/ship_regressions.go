package yours

import (
	"slices"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"groundlab/engine/lab/yours"
	"groundlab/site/internal/kit"
)

// regressions shows one question's old and new answer side by side, above a list of them all.
func (v shipping) regressions() g.Node {
	all := v.r.Regressions
	if len(all) == 0 && v.r.Checking.Pending > 0 {
		return h.P(v.P("ship.none_yet"))
	}
	if len(all) == 0 {
		return h.P(v.P("ship.no_regressions"))
	}
	at := v.UIInt("regression", 1, 1, len(all)) - 1
	found := all[at]
	step := func(sign, label string, to int) g.Node {
		return kit.Button(sign, h.ID("regression-"+label), h.Aria("label", v.T("site."+label)), kit.Set("ui.regression", (to+len(all))%len(all)+1))
	}
	tone := map[string]kit.Tone{"labels": kit.Bad, "checker": kit.Warn, "refusal": kit.Info}[found.Basis]
	sources := []g.Node{v.sources("check-rag.contexts_say", found.New)}
	if !slices.Equal(found.Old.Contexts, found.New.Contexts) {
		sources = []g.Node{v.sources("ship.old_sources", found.Old), v.sources("ship.new_sources", found.New)}
	}
	return g.Group{
		kit.Div("rag-answer", h.ID("regression"),
			kit.Div("pager", step("‹", "previous", at-1), step("›", "next", at+1),
				h.Span(v.P("check-rag.which", "number", at+1, "n", len(all), "id", kit.Clip(found.New.ID, 40))), kit.Badge(tone, v.T("ship.basis."+found.Basis))),
			h.P(h.Class("rag-question"), g.Text(kit.Clip(found.New.Question, 400))),
			kit.Div("ship-sides", v.side("ship.old_is", v.r.Old, found.Old), v.side("ship.new_is", v.r.New, found.New)),
			kit.Div("ship-sides", sources...),
			kit.Note(g.Text(v.T("ship.shading")))),
		v.regressionList(at),
	}
}

func (v shipping) side(title, name string, a *yours.RAGAnswer) g.Node {
	const mostSentences = 60
	from := max(0, a.Worst+1-mostSentences)
	to := min(len(a.Sentences), from+mostSentences)
	sentences, _ := a.Shade(from, to)
	said := g.Group{g.If(from > 0, g.Text("… "))}
	for i, pieces := range sentences {
		sentence := shadedPieces(pieces)
		if conflict := a.Scores[from+i].Conflict; conflict != "" {
			sentence = g.Group{sentence, g.Text(" "), kit.Badge(kit.Bad, v.T("check-rag.conflict."+conflict))}
		}
		said = append(said, sentence, g.Text(" "))
	}
	return h.Div(h.H3(g.Text(v.T(title, "name", kit.Clip(name, 40))), ragScore(v.Ctx, a.Score, a.Outcome(v.r.Checking.Threshold) == "flagged")),
		h.BlockQuote(h.Class("said"), h.TabIndex("0"), said, g.If(to < len(a.Sentences), g.Text("…"))))
}

func (v shipping) sources(title string, a *yours.RAGAnswer) g.Node {
	return h.Div(h.H3(g.Text(v.T(title))), ragContexts(v.Ctx, a))
}

func (v shipping) regressionList(at int) g.Node {
	column := func(name string) kit.Column { return kit.Column{Title: v.Term("column", name)} }
	return v.Table(kit.Table{
		ID: "regressions", Title: v.T("table.ship.regressions"), Len: len(v.r.Regressions), PageSize: 6,
		Columns: []kit.Column{column("id"), column("question"), column("worst_sentence"), column("basis")},
		Chosen:  func(i int) bool { return i == at },
		Row: func(i int) []any {
			found := v.r.Regressions[i]
			a := found.New
			id := kit.Rich{Value: a.ID, Node: kit.Quiet(kit.Clip(a.ID, 24), kit.Set("ui.regression", i+1), kit.Reveal("regression"))}
			return []any{id, a.Question, a.Sentences[a.Worst], v.T("ship.basis." + found.Basis)}
		},
	})
}
