package grounding

import (
	"slices"
	"strings"

	g "maragu.dev/gomponents"

	"groundlab/engine/lab/grounding"
	"groundlab/site/internal/kit"
)

func retrievePage() kit.Page {
	return kit.Define(kit.Page{
		Experiment: "retrieve",
		Knobs:      []string{"corpus", "method", "keep_initials", "k", "k1"},
		Inline:     []string{"query"},
		FileKnobs:  []string{"corpus", "query", "split", "ui.hit", "ui.hits-page"},
		HalfTyped:  []string{"retrieve.overlap"},
		Real:       true,
		Presets: []kit.Preset{
			{ID: "initials", Set: "corpus=world&keep_initials=true"},
			{ID: "synonyms", Set: "example=beir&query=camping overnight"},
			{ID: "meaning", Set: "example=beir&query=is the boat stopped by bad weather&method=hybrid"},
			{ID: "repeats", Set: "example=beir&query=ferry&k1=3"},
		},
	}, retrieveView)
}

// ranking is a search result that is being drawn.
type ranking struct {
	*kit.Ctx
	*grounding.RetrieveResult
	method string
	// colors numbers, from 1, the terms that add most to the hits' scores.
	colors map[string]int
}

const (
	coloredTerms = 6
	wordsShown   = 60
)

func retrieveView(c *kit.Ctx, r *grounding.RetrieveResult) kit.View {
	v := ranking{Ctx: c, RetrieveResult: r, method: c.Knobs.Text("method")}
	if v.method != "dense" {
		v.colors = colorTerms(r)
	}
	view := kit.View{
		Says:   v.says(),
		Figure: g.Group{kit.Div("query-box", c.Knob("query", nil)), v.words(), v.hits(), v.cure(), g.If(!c.Embed, v.suggestions())},
	}
	if r.MethodGap != nil {
		view.Sections = append(view.Sections, v.gap())
	}
	if len(r.Hits) > 0 && len(r.Words) > 0 {
		hit, title := r.Hits[v.chosen()-1], "retrieve.shares"
		if v.method != "bm25" {
			title += "_by_words"
		}
		view.Sections = append(view.Sections, kit.Section{ID: "shares", Title: c.T(title, "rank", hit.Rank, "score", wordScore(hit)), Body: v.shares(hit)})
	}
	if s := r.RankingScores; s != nil {
		view.Headlines = []kit.Headline{
			{Metric: "recall_at_k", Format: "pct", Note: c.T("retrieve.over_queries", "n", s.QueryCount)},
			{Metric: "ndcg_at_10", Format: "3", Note: c.Interval(s.NDCGLow, s.NDCGHigh, "3")},
			{Metric: "map", Format: "3", Note: c.Interval(s.MAPLow, s.MAPHigh, "3")},
		}
		view.Sections = append(view.Sections, kit.Section{ID: "queries", Title: c.T("retrieve.queries"), Body: g.Group{v.spread(), v.queries()}})
	}
	return view
}

func (v ranking) chosen() int { return v.UIInt("hit", 1, 1, len(v.Hits)) }

func setQuery(query string) g.Node {
	return kit.Set("query", query, "ui.hit", nil, "ui.hits-page", nil, "ui.shares-page", nil)
}

func (v ranking) says() g.Node {
	own := map[int]bool{} // several chunks may come from one document
	namesakes, planted, confused := 0, 0, false
	for _, hit := range v.Hits {
		switch hit.Verdict {
		case grounding.HitRelevant, grounding.HitStale:
			own[hit.Document] = true
		case grounding.HitNamesake: // one that only fills the places left over does no harm
			namesakes, confused = namesakes+1, confused || len(own) < v.Relevant
		case grounding.HitPlanted:
			planted++
		}
	}
	id, best, share := "retrieve.says", "", 0.0
	switch {
	case len(v.Hits) == 0:
		id += "_none"
	case v.TopScore == 0:
		id += "_nothing"
	case planted > 0:
		id += "_planted"
	case v.method != "bm25" && wordScore(v.Hits[0]) == 0 && v.Hits[0].Verdict == grounding.HitRelevant:
		id += "_cured"
	case confused && v.method == "bm25" && !v.Knobs.Bool("keep_initials"):
		id += "_namesake"
	case v.Person != "":
		id += "_person"
	case v.Relevant == 1:
		id += []string{"_missed", "_found"}[len(own)]
	case v.Relevant > 0:
		id += "_judged"
	case v.method != "bm25":
		id += "_" + v.method
	default:
		best, share = v.heaviestWord()
	}
	return v.P(id, "k", len(v.Hits), "own", len(own), "namesakes", namesakes, "planted", planted, "person", v.Person, "namesake", v.Namesake,
		"relevant", v.Relevant, "documents", v.Documents, "word", kit.Clip(best, 40), "share", share, "rank", v.firstRelevant())
}

func (v ranking) firstRelevant() int {
	return 1 + slices.IndexFunc(v.Hits, func(hit grounding.RetrievedHit) bool { return hit.Verdict == grounding.HitRelevant })
}

// heaviestWord gives the word to which the best hit owes the most of its score.
func (v ranking) heaviestWord() (word string, share float64) {
	totals := map[string]float64{}
	for _, s := range v.Hits[0].Shares {
		totals[s.Term] += s.Score / v.TopScore
		if totals[s.Term] > share {
			word, share = s.Word, totals[s.Term]
		}
	}
	return word, share
}

// cure offers embeddings where words have missed what a test query was after.
func (v ranking) cure() g.Node {
	missed := v.Relevant > 0 && len(v.Hits) > 0 && (v.TopScore == 0 || v.firstRelevant() == 0)
	if v.InWorld || v.method != "bm25" || !missed {
		return nil
	}
	return kit.Row(kit.Primary(v.T("retrieve.cure"), g.Attr("id", "by-meaning"), kit.Set("method", "dense", "ui.hit", nil)))
}

func (v ranking) suggestions() g.Node {
	label := "retrieve.suggestions"
	if !v.InWorld {
		label = "retrieve.test_queries"
	}
	return g.If(len(v.Suggestions) > 0, kit.Div("row note suggestions", g.Text(v.T(label)), g.Map(v.Suggestions, func(query string) g.Node {
		return kit.Quiet(kit.Clip(query, 36), setQuery(query))
	})))
}

func (v ranking) columns(names string) (columns []kit.Column) {
	for _, column := range strings.Fields(names) {
		name, format, _ := strings.Cut(column, ":")
		columns = append(columns, kit.Column{Title: v.Term("column", name), Format: format})
	}
	return columns
}

func oneLine(words string) string { return strings.Join(strings.Fields(words), " ") }
