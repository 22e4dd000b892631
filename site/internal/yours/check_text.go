package yours

import (
	"math"
	"slices"
	"strconv"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"groundlab/engine/lab/yours"
	"groundlab/site/internal/curves"
	"groundlab/site/internal/kit"
)

func checkTextPage() kit.Page {
	return kit.Define(kit.Page{
		Experiment: "check-text",
		Knobs:      []string{"question", "answer", "samples", "scorer", "max_samples"},
		FileKnobs:  []string{"positive", "ui.answer", "ui.sentence", "ui.lines", "ui.threshold"},
		Typed:      []string{"question", "answer", "samples"},
		Pasted:     []string{"question", "answer", "samples"},
		Takes:      kit.OneLog, Real: true,
		Presets: []kit.Preset{
			{ID: "real", Set: "question=Who was Sophie Germain?"},
			{ID: "shared", Set: "example=english&ui.answer=2&ui.sentence=2"},
			{ID: "reworded", Set: "example=english&ui.answer=3&ui.sentence=3"},
			{ID: "chinese", Set: "example=chinese"},
		},
	}, checkTextView)
}

// checkedText is the answer on show, and its sentence that is being explained.
type checkedText struct {
	*kit.Ctx
	result *yours.CheckTextResult
	answer yours.CheckedAnswer
	chosen yours.CheckedSentence
	// threshold is NaN where there are no labels to set one by.
	threshold float64
}

// The most that is drawn of one answer.
const (
	sentencesPerPage = 12
	tokensShown      = 120
)

func checkTextView(c *kit.Ctx, r *yours.CheckTextResult) kit.View {
	v := checkedText{Ctx: c, result: r, answer: r.Answers[c.UIInt("answer", 1, 1, len(r.Answers))-1], threshold: math.NaN()}
	v.chosen = v.answer.Sentences[c.UIInt("sentence", v.answer.Suspect, 1, len(v.answer.Sentences))-1]

	view := kit.View{Says: v.says(), Pasted: r.Pasted, Headlines: []kit.Headline{{Metric: "sentences"}}}
	if r.Separation != nil {
		labelled := curves.View{
			Series:   []curves.Series{{Name: c.T("check-text.series"), Curve: r.Curve}},
			Positive: c.T("check-text.positives"), Negative: c.T("check-text.negatives"),
		}
		v.threshold = labelled.Point(c).Threshold
		view.Headlines = append(view.Headlines, separationHeadlines(c, r.Separation)...)
		view.Sections = []kit.Section{{ID: "curves", Title: c.T("check-text.curves"), Body: labelled.Draw(c)}}
	}
	view.Figure = g.Group{v.prompt(), v.picker(), v.sentences(), g.If(!c.Embed, v.tokens())}
	view.Sections = append(view.Sections, kit.Section{ID: "samples", Title: c.T("check-text.samples"), Body: v.samples()})
	if len(r.Answers) > 1 {
		view.Sections = append(view.Sections, kit.Section{ID: "answers", Title: c.T("check-text.answers"), Body: v.answers()})
	}
	return view
}

// rarestCount is how often a sentence's rarest token was counted.
func rarestCount(s yours.CheckedSentence) int {
	least := math.MaxInt
	for _, token := range s.Tokens {
		least = min(least, token.Count)
	}
	return least
}

func (v checkedText) says() g.Node {
	s, id := v.chosen, "check-text.says"
	rare := rarestCount(s) <= 1
	switch {
	case len(s.Tokens) == 0:
		id += "_empty"
	case rare && s.Label != nil && !s.Inaccurate:
		id += "_false_alarm"
	case rare && s.Number == v.answer.Suspect && len(v.tied()) > 1:
		id += "_tied"
	case rare:
		id += "_rare"
	case s.Inaccurate:
		id += "_missed"
	}
	return v.P(id, "number", s.Number, "token", kit.Clip(s.Rarest, 40), "count", rarestCount(s), "samples", v.answer.SampleCount, "tied", len(v.tied()))
}

// tied gives the means of the sentences that share the top score.
func (v checkedText) tied() (means []float64) {
	for _, s := range v.answer.Sentences {
		if s.Score == v.answer.Sentences[v.answer.Suspect-1].Score {
			means = append(means, s.Mean)
		}
	}
	return means
}

// prompt is what a model was asked, to the letter.
func (v checkedText) prompt() g.Node {
	return g.If(v.result.Prompt != "", kit.Note(v.P("check-text.prompt", "prompt", kit.Clip(v.result.Prompt, 400))))
}

func (v checkedText) show(answer int) g.Node {
	return kit.Set("ui.answer", answer, "ui.sentence", nil, "ui.lines", nil, "ui.samples-page", nil)
}

// picker steps through a file's answers.
func (v checkedText) picker() g.Node {
	n, at := len(v.result.Answers), v.answer.Number
	if n == 1 {
		return nil
	}
	step := func(sign, label string, to int) g.Node {
		return kit.Button(sign, h.ID("answer-"+label), h.Aria("label", v.T("check-text."+label)), v.show((to+n-1)%n+1))
	}
	return kit.Div("pager answer-picker", step("‹", "previous", at-1), step("›", "next", at+1),
		h.Span(v.P("check-text.which", "number", at, "n", n, "id", kit.Clip(v.answer.ID, 40))))
}

// tokenLevel places a count between a token that every text has once, at 0, and
// a token that only the answer has, at 1.
func (v checkedText) tokenLevel(count int) float64 {
	return 1 - math.Log(float64(max(count, 1)))/math.Log(float64(v.answer.SampleCount+1))
}

// levels shades by the rarest token and, among the sentences that tie for the top,
// by the mean. A mean has no such scale, so it is shaded from the lowest to the highest.
func (v checkedText) levels() (level func(yours.CheckedSentence) float64, legend string) {
	if v.Knobs.Text("scorer") == "unigram-max" {
		const room = 0.6 // of the scale, for the ties
		tied, top := v.tied(), v.answer.Sentences[v.answer.Suspect-1]
		if len(tied) < 2 || slices.Min(tied) == top.Mean {
			return func(s yours.CheckedSentence) float64 { return v.tokenLevel(rarestCount(s)) }, "max"
		}
		least := slices.Min(tied)
		return func(s yours.CheckedSentence) float64 {
			share := 1 - room
			if s.Score == top.Score {
				share += room * (s.Mean - least) / (top.Mean - least)
			}
			return share * v.tokenLevel(rarestCount(s))
		}, "tied"
	}
	low, high := math.Inf(1), math.Inf(-1)
	for _, s := range v.result.Sentences {
		if !math.IsNaN(s.Score) {
			low, high = min(low, s.Score), max(high, s.Score)
		}
	}
	return func(s yours.CheckedSentence) float64 { return (s.Score - low) / (high - low) }, "mean"
}

func (v checkedText) sentences() g.Node {
	level, legend := v.levels()
	paged := *v.Ctx
	if v.UI("lines") == "" { // open on the page of the chosen sentence
		paged.Link = v.Link.With("ui.lines", strconv.Itoa((v.chosen.Number-1)/sentencesPerPage+1))
	}
	from, to, pager := paged.Pager("lines", len(v.answer.Sentences), sentencesPerPage)
	rows := g.Map(v.answer.Sentences[from:to], func(s yours.CheckedSentence) g.Node {
		var label g.Node
		if s.Label != nil {
			words := v.T("check-text.label." + *s.Label)
			label = kit.Verdict(!s.Inaccurate, words, words)
		}
		flag := kit.Span("flag", g.If(s.Score >= v.threshold, g.Group{h.Role("img"), h.Aria("label", v.T("check-text.flagged")), g.Text("⚑")}))
		return h.Li(h.Value(strconv.Itoa(s.Number)), h.Button(h.Type("button"), h.ID("sentence-"+strconv.Itoa(s.Number)),
			kit.Set("ui.sentence", s.Number), kit.Pressed(s.Number == v.chosen.Number),
			kit.Span("words", kit.Span("shade bad", kit.Level(level(s)), markRare(s))), label, flag, kit.Span("n", g.Text(v.Num(s.Score, "2")))))
	})
	return g.Group{h.Ol(h.Class("checked"), rows), pager, kit.Div("shade-key note",
		h.Span(g.Text(v.T("check-text.key_low_"+legend)), kit.Span("ramp bad"), g.Text(v.T("check-text.key_high_"+legend))),
		h.U(g.Text(v.T("check-text.key_rare"))), g.If(!math.IsNaN(v.threshold), h.Span(g.Text("⚑ "+v.T("check-text.flagged")))))}
}

// markRare underlines the tokens that occur nowhere else.
func markRare(s yours.CheckedSentence) g.Node {
	var out g.Group
	at := 0
	for _, token := range s.Tokens[:min(len(s.Tokens), tokensShown)] {
		if token.Count <= 1 {
			out, at = append(out, g.Text(s.Text[at:token.Start]), h.U(g.Text(kit.Clip(s.Text[token.Start:token.End], 80)))), token.End
		}
	}
	return append(out, g.Text(kit.Clip(s.Text[at:], 1000)))
}

// tokens shows the counts behind the chosen sentence's score.
func (v checkedText) tokens() g.Node {
	s := v.chosen
	var out g.Group
	for _, token := range s.Tokens[:min(len(s.Tokens), tokensShown)] {
		tip := v.T("check-text.token_tip", "count", max(token.Count, 1), "total", v.answer.Tokens, "surprise", token.Surprise)
		out = append(out, kit.Span("token shade bad", kit.Level(v.tokenLevel(token.Count)), kit.Tip(tip),
			g.Text(kit.Clip(s.Text[token.Start:token.End], 30)), h.Small(g.Text(v.Num(token.Count, "")))))
	}
	return kit.Div("token-counts", kit.Note(v.P("check-text.tokens", "number", s.Number, "total", v.answer.Tokens)),
		h.Div(out, g.If(len(s.Tokens) > tokensShown, g.Text("…"))))
}

func (v checkedText) samples() g.Node {
	from, to, pager := v.Pager("samples-page", len(v.answer.Samples), 5)
	return g.Group{h.Ol(h.Class("passages"), g.Attr("start", strconv.Itoa(from+1)),
		g.Map(v.answer.Samples[from:to], func(sample string) g.Node { return h.Li(g.Text(kit.Clip(sample, 2000))) })), pager}
}

func (v checkedText) answers() g.Node {
	all := v.result.Answers
	column := func(name, format string) kit.Column { return kit.Column{Title: v.Term("column", name), Format: format} }
	return v.Table(kit.Table{
		ID: "answers", Title: v.T("check-text.answers"), Len: len(all),
		Columns: []kit.Column{column("id", ""), {Title: v.T("check-text.mean_score"), Format: "2"}, {Title: v.T("check-text.wrong")}, column("text", "")},
		Chosen:  func(i int) bool { return all[i].Number == v.answer.Number },
		Row: func(i int) []any {
			a := all[i]
			var share any
			wrong, labelled := 0, 0
			for _, s := range a.Sentences {
				if s.Inaccurate {
					wrong++
				}
				if s.Label != nil {
					labelled++
				}
			}
			if labelled > 0 {
				share = v.T("check-text.wrong_of", "wrong", wrong, "labelled", labelled)
			}
			open := kit.Quiet(kit.Clip(a.ID, 30), v.show(a.Number), kit.Reveal("says"))
			return []any{kit.Rich{Value: a.ID, Node: open}, a.Score, share, kit.Rich{Value: a.Text, Node: kit.Span("long", g.Text(kit.Clip(a.Text, 80)))}}
		},
	})
}
