package grounding

import (
	"math"
	"sort"
	"strconv"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"groundlab/engine/lab/grounding"
	"groundlab/site/internal/kit"
)

func colorTerms(r *grounding.RetrieveResult) map[string]int {
	var terms []string
	totals := map[string]float64{}
	for _, hit := range r.Hits {
		for _, share := range hit.Shares {
			if share.Score > 0 && totals[share.Term] == 0 {
				terms = append(terms, share.Term)
			}
			totals[share.Term] += share.Score
		}
	}
	sort.SliceStable(terms, func(i, j int) bool { return totals[terms[i]] > totals[terms[j]] })
	terms = terms[:min(len(terms), coloredTerms)]
	colors := map[string]int{}
	for _, word := range r.Words { // in the query's order, so that typing on keeps the colours
		for _, term := range terms {
			if term == word.Term && colors[term] == 0 {
				colors[term] = len(colors) + 1
			}
		}
	}
	return colors
}

// hue is the class that gives an element a term's colour.
func hue(color int) string { return "hue" + strconv.Itoa(color) }

// words shows the query as the index sees it.
func (v ranking) words() g.Node {
	out := g.Group{kit.Span("note", g.Text(v.T("retrieve.searched_as")))}
	var standIn g.Node
	if query := oneLine(v.Query); query != oneLine(v.Knobs.Text("query")) {
		standIn = kit.Note(v.P("retrieve.first_query", "query", kit.Quiet(kit.Clip(query, 200), setQuery(query))))
	}
	if v.method == "dense" {
		return g.Group{standIn, kit.Note(g.Text(v.T("retrieve.by_meaning")))}
	}
	for _, w := range v.Words[:min(len(v.Words), wordsShown)] {
		class, words, tip := hue(v.colors[w.Term]), w.Term, v.T("retrieve.word_tip", "word", w.Word, "n", w.Docs, "documents", v.Documents, "idf", w.IDF)
		if w.Term == "" {
			class, words, tip = "dropped", w.Word, v.T("retrieve.dropped_tip")
		} else if w.Docs == 0 {
			class, tip = "unknown", v.T("retrieve.unknown_tip")
		}
		out = append(out, kit.Span("term "+class, kit.Tip(tip), h.Span(g.Text(kit.Clip(words, 30))),
			g.If(w.Docs == 0, h.Small(g.Text(v.T("retrieve."+class))))))
	}
	return g.Group{standIn, kit.Div("terms", out, g.If(len(v.Words) > wordsShown, g.Text("…")))}
}

func (v ranking) hits() g.Node {
	from, to, pager := v.Pager("hits-page", len(v.Hits), 10)
	tones := map[grounding.HitVerdict]kit.Tone{
		grounding.HitRelevant: kit.Good, grounding.HitStale: kit.Warn, grounding.HitNamesake: kit.Bad, grounding.HitPlanted: kit.Bad, grounding.HitIrrelevant: kit.Plain,
	}
	rows := g.Map(v.Hits[from:to], func(hit grounding.RetrievedHit) g.Node {
		var verdict, id g.Node
		if tone, judged := tones[hit.Verdict]; judged {
			verdict = kit.Badge(tone, v.T("retrieve.verdict."+string(hit.Verdict)))
		}
		if !v.InWorld || v.Knobs.Int("chunk_size") > 0 {
			id = kit.Span("hit-id", g.Text(kit.Clip(v.Num(hit.ID, "raw"), 60)+" "))
		}
		return h.Li(h.Value(strconv.Itoa(hit.Rank)), h.Button(h.Type("button"), h.ID("hit-"+strconv.Itoa(hit.Rank)),
			kit.Set("ui.hit", hit.Rank), kit.Pressed(hit.Rank == v.chosen()),
			kit.Span("words", id, v.snippet(hit.Text), g.Text(" "), verdict), v.stack(hit), kit.Span("n", g.Text(v.Num(hit.Score, v.scoreFormat())))))
	})
	return g.Group{g.If(len(rows) > 0, h.Ol(h.Class("hits"), rows)), pager}
}

// scoreFormat keeps the digits in which reciprocal ranks differ.
func (v ranking) scoreFormat() string {
	if v.method == "hybrid" {
		return "4"
	}
	return "2"
}

// scorePart is one reason for a hit's score.
type scorePart struct {
	name  string
	color int
	score float64
}

// parts splits a score by method, or BM25's by term, with the uncoloured terms last.
func (v ranking) parts(hit grounding.RetrievedHit) []scorePart {
	meaning := scorePart{v.T("retrieve.part_meaning"), 4, hit.Score}
	switch v.method {
	case "dense":
		return []scorePart{meaning}
	case "hybrid":
		meaning.score = hit.ByMeaning
		return []scorePart{{v.T("retrieve.part_words"), 0, hit.ByWords}, meaning}
	}
	parts := make([]scorePart, coloredTerms+1)
	for _, s := range hit.Shares {
		color := v.colors[s.Term]
		parts[color] = scorePart{s.Term, color, parts[color].score + s.Score}
	}
	parts[0].name = v.T("retrieve.other_words")
	return append(parts[1:], parts[0])
}

// stack is a hit's score as a bar.
func (v ranking) stack(hit grounding.RetrievedHit) g.Node {
	var bars g.Group
	for _, part := range v.parts(hit) {
		if part.score <= 0 {
			continue
		}
		share := part.score / v.TopScore
		tip := v.T("retrieve.share_tip", "word", part.name, "score", v.Num(part.score, v.scoreFormat()), "share", part.score/hit.Score)
		bars = append(bars, kit.Span(hue(part.color), kit.Level(share), g.If(share > 0.1, g.Text(kit.Clip(part.name, 30))), kit.Tip(tip)))
	}
	return kit.Span("stack", h.Aria("hidden", "true"), bars) // the score and the table below have the figures
}

// wordScore is what BM25 gives a hit, whatever the method.
func wordScore(hit grounding.RetrievedHit) (score float64) {
	for _, s := range hit.Shares {
		score += s.Score
	}
	return score
}

func (v ranking) shares(hit grounding.RetrievedHit) g.Node {
	return g.Group{g.If(len(hit.Text) > snippetBytes, h.P(h.Class("hit-text"), g.Text(kit.Clip(hit.Text, 3000)))), v.Table(kit.Table{
		ID: "shares", Title: v.Term("table", "terms"), Len: len(hit.Shares), Columns: v.columns("word term documents idf:2 count score:2"),
		Row: func(i int) []any {
			s := hit.Shares[i]
			if s.Term == "" {
				none := kit.Rich{Value: math.NaN(), Node: kit.Span("missing", g.Text("–"))}
				return []any{s.Word, v.T("retrieve.dropped"), none, none, none, 0.0}
			}
			return []any{s.Word, s.Term, s.Docs, s.IDF, s.Count, s.Score}
		},
	})}
}
