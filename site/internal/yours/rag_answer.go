package yours

import (
	"math"
	"strconv"
	"unicode/utf8"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"groundlab/engine/lab/yours"
	"groundlab/engine/report"
	"groundlab/site/internal/kit"
)

// The most that is drawn of one answer at a time.
const (
	ragSentencesPerPage = 6
	ragLongestText      = 1200
	// A label is of the whole case, so these are as large as a case may be in practice.
	ragMostContexts, ragLongestContext = 500, 200_000
)

// answer sets each sentence of the answer on show beside its best evidence.
func (v ragLog) answer() g.Node {
	a := v.listed[v.at]
	c := *v.Ctx
	if c.UI("lines") == "" { // open on the page of the worst sentence
		c.Link = c.Link.With("ui.lines", strconv.Itoa(a.Worst/ragSentencesPerPage+1))
	}
	from, to, pager := c.Pager("lines", len(a.Sentences), ragSentencesPerPage)
	return kit.Div("rag-answer", h.ID("rag-answer"), v.picker(), v.heading(a), v.sentences(a, from, to), pager,
		kit.Note(g.Text(v.T("check-rag.key_"+v.Knobs.Text("checker")))))
}

func (v ragLog) picker() g.Node {
	n := len(v.listed)
	var steps, filter g.Node
	if n > 1 {
		step := func(sign, label string, to int) g.Node {
			return kit.Button(sign, h.ID("answer-"+label), h.Aria("label", v.T("site."+label)), v.show((to+n)%n))
		}
		steps = g.Group{step("‹", "previous", v.at-1), step("›", "next", v.at+1), h.Span(v.P("check-rag.which", "number", v.at+1, "n", n, "id", kit.Clip(v.listed[v.at].ID, 40)))}
	}
	if n < v.r.AnswerCount {
		filter = kit.Quiet(v.T("check-rag.show_all"), kit.Set("ui.blame", nil, "ui.answer", nil, "ui.lines", nil))
	}
	return kit.Div("pager", steps, filter, saveReport(v.Ctx, "rag-report", func() report.Report { return v.r.Report(v.Lang, v.Result.Warnings) }))
}

func (v ragLog) heading(a *yours.RAGAnswer) g.Node {
	var diagnosis g.Node
	if a.Diagnosis != "" {
		tone := map[string]kit.Tone{"right": kit.Good, "from_memory": kit.Info, "generation_error": kit.Bad, "retrieval_miss": kit.Warn}[a.Diagnosis]
		diagnosis = kit.Badge(tone, v.T("check-rag.blame."+a.Diagnosis))
	}
	return g.Group{
		g.If(a.Question != "", h.P(h.Class("rag-question"), g.Text(kit.Clip(a.Question, 400)))),
		g.If(v.r.Checking.Column != nil && !a.Refused, kit.Note(g.Text(v.T("check-rag.whole_score")+" "), v.score(a.Score))),
		g.If(a.Reference != "", kit.Note(g.Text(v.T("check-rag.reference", "reference", kit.Clip(a.Reference, 300))+" "), diagnosis)),
	}
}

func (v ragLog) sentences(a *yours.RAGAnswer, from, to int) g.Node {
	words, evidence := a.Shade(from, to)
	rows := g.Group{kit.Div("rag-pair heads", h.Span(g.Text(v.T("check-rag.answer_says"))), h.Span(g.Text(v.T("check-rag.contexts_say"))))}
	for i, s := range a.Scores[from:to] {
		source := shadedPieces(evidence[i])
		switch {
		case a.Refused:
			source = h.I(g.Text(v.T("check-rag.claims_nothing")))
		case s.Unscored != nil:
			source = h.I(g.Text(v.T("check-rag.is_unscored", "reason", *s.Unscored)))
		case s.Evidence == "":
			source = h.I(g.Text(v.T("check-rag.no_evidence")))
		}
		var conflict g.Node
		if s.Conflict != "" {
			conflict = kit.Badge(kit.Bad, v.T("check-rag.conflict."+s.Conflict))
		}
		class := "rag-pair"
		if s.Value >= v.threshold {
			class += " flagged"
		}
		rows = append(rows, kit.Div(class, h.P(h.Class("said"), shadedPieces(words[i]), g.Text(" "), conflict), h.P(h.Class("rag-source"), source), v.score(s.Value)))
	}
	return h.Div(rows)
}

func (v ragLog) score(x float64) g.Node { return ragScore(v.Ctx, x, x >= v.threshold) }

func ragScore(v *kit.Ctx, x float64, flagged bool) g.Node {
	switch {
	case math.IsNaN(x):
		return kit.Span("rag-score", g.Text("–"))
	case flagged:
		return kit.Span("rag-score n flagged", h.Span(h.Role("img"), h.Aria("label", v.T("column.check-rag.flagged")), g.Text("⚑ ")), g.Text(v.Num(x, "2")))
	}
	return kit.Span("rag-score n", g.Text(v.Num(x, "2")))
}

// shadedPieces marks every second piece, and stops where the text gets too long.
func shadedPieces(pieces []string) g.Node {
	var out g.Group
	room := ragLongestText
	for i, piece := range pieces {
		node := g.Text(kit.Clip(piece, room))
		if i%2 == 1 {
			node = h.Mark(node)
		}
		out = append(out, node)
		room -= utf8.RuneCountInString(piece)
		if room < 0 {
			break
		}
	}
	return out
}

func ragContexts(c *kit.Ctx, a *yours.RAGAnswer) g.Node {
	if len(a.Contexts) == 0 {
		return kit.Note(g.Text(c.T("check-rag.no_contexts")))
	}
	all := a.Contexts
	if a.Listed != nil { // an empty one has a number too
		all = a.Listed
	}
	shown := all[:min(len(all), ragMostContexts)]
	return h.Ol(h.Class("rag-contexts"), h.TabIndex("0"), g.Map(shown, func(context string) g.Node { return h.Li(g.Text(kit.Clip(context, ragLongestContext))) }),
		g.If(len(shown) < len(all), h.Li(g.Text("…"))))
}
