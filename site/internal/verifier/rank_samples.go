package verifier

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	g "maragu.dev/gomponents"

	"groundlab/engine/lab/verifier"
	"groundlab/engine/text"
	"groundlab/site/internal/kit"
	"groundlab/site/internal/versus"
)

// RankSamplesPage is listed under Your data.
func RankSamplesPage() kit.Page {
	return kit.Define(kit.Page{
		Experiment: "rank-samples",
		Knobs:      []string{"aggregate", "grader", "live", "problem"},
		Typed:      []string{"problem"}, Takes: kit.OneLog,
		Presets: []kit.Preset{
			{ID: "live", Set: "live=true"},
			{ID: "maths", Set: "example=maths&grader=value"},
			{ID: "last", Set: "aggregate=last"},
			{ID: "min", Set: "aggregate=min"},
			{ID: "ungraded", Set: "example=ungraded"},
		},
		Says: []string{"samples.logits"},
	}, rankSamplesView)
}

func rankSamplesView(c *kit.Ctx, r *verifier.RankSamples) kit.View {
	index := c.UIInt("problem", firstDisputed(r)+1, 1, len(r.Ranked)) - 1
	v := kit.View{
		Says:      rankSamplesSays(c, r),
		Headlines: []kit.Headline{{Metric: "problems"}, {Metric: "samples"}},
		Figure:    problemView(c, r, index),
		Pasted:    strings.TrimSpace(c.Knobs.Text("problem")) != "",
	}
	if r.Graded > 0 {
		v.Headlines = []kit.Headline{accuracyHeadline(c, "single", r.Curve[0].Estimate)}
		for _, rule := range r.Rules[:min(len(r.Rules), 2)] {
			v.Headlines = append(v.Headlines, accuracyHeadline(c, string(rule), last(r.Curve, rule).Estimate))
		}
		v.Sections = append(v.Sections, kit.Section{ID: "problem", Title: c.T("rank-samples.steps"), Body: v.Figure})
		offered := append([]verifier.Rule{verifier.Pass}, r.Rules...)
		shown := shownRules(c, offered)
		v.Figure = g.Group{curvePlot(c, r.Curve, shown).Draw(c), g.If(!c.Embed && len(offered) > 3, ruleSwitches(c, offered, shown))}
	}
	if len(r.Gap) > 1 {
		v.Sections = append(v.Sections, kit.Section{ID: "gap", Title: c.T("gap.yours"), Body: yourGap(c, r.Gap)})
	}
	if r.Paired.N > 1 {
		v.Sections = append(v.Sections, kit.Section{ID: "verdict", Title: c.T("verifier.luck"), Body: scoreAgainstVote(c, r).Card(c, "gap", false)})
	}
	if r.Disagreements.Len > 0 {
		v.Sections = append(v.Sections, kit.Section{ID: "disagreements", Title: c.Term("table", "disagreements"), Body: disagreementsTable(c, r)})
	}
	v.Sections = append(v.Sections, kit.Section{ID: "picks", Title: c.Term("table", "picks"), Body: picksTable(c, r, index)})
	v.Figure = g.Group{v.Figure, g.If(!c.Embed, smallPrint(c, r))}
	return v
}

// smallPrint says how the samples were read and graded.
func smallPrint(c *kit.Ctx, r *verifier.RankSamples) g.Node {
	var notes g.Group
	note := func(applies bool, id string, pairs ...any) {
		if applies {
			notes = append(notes, c.P(id, pairs...), g.Text(" "))
		}
	}
	note(r.Live, "rank-samples.judged")
	note(r.Disagreements.Len == 0 && !math.IsNaN(r.CorrectByValue) && !r.Live, "rank-samples.matching")
	if n := r.Disagreements.Len; n > 0 {
		link := kit.Quiet(c.T("rank-samples.differ_link", "n", n), kit.Set("ui.disagreements-page", 1), kit.Reveal("section-disagreements"))
		note(true, "rank-samples.differ", "file", r.CorrectByFile, "value", r.CorrectByValue, "link", link)
	}
	note(slices.ContainsFunc(c.Result.Warnings, func(w text.Message) bool { return w.ID == "samples.logits" }), "samples.logits")
	note(!math.IsNaN(r.Reproduced), "rank-samples.reproduced", "how", c.Knobs.Text("aggregate"), "share", r.Reproduced)
	return g.If(len(notes) > 0, kit.Note(notes))
}

func picksOf(r *verifier.RankSamples, problem int) []verifier.RankedPick {
	return r.Picks[problem*len(r.Rules) : (problem+1)*len(r.Rules)]
}

// disputed reports whether the rules pick different answers to a problem.
func disputed(r *verifier.RankSamples, problem int) bool {
	picks, samples := picksOf(r, problem), r.Ranked[problem].Samples
	return slices.ContainsFunc(picks, func(p verifier.RankedPick) bool { return samples[p.Sample-1].Group != samples[picks[0].Sample-1].Group })
}

func firstDisputed(r *verifier.RankSamples) int {
	for i := range r.Ranked {
		if disputed(r, i) {
			return i
		}
	}
	return 0
}

func scoreAgainstVote(c *kit.Ctx, r *verifier.RankSamples) versus.Verdict {
	scorer := "rank-samples.reward_model"
	if r.Live {
		scorer = "rank-samples.own_judgement"
	}
	return versus.Verdict{Paired: r.Paired, NameA: c.T("rank-samples.vote"), NameB: c.T(scorer), Items: c.T("verifier.problems"), Shares: true}
}

func rankSamplesSays(c *kit.Ctx, r *verifier.RankSamples) g.Node {
	scored := len(r.Rules) > 1
	switch {
	case r.Graded == 1:
		return c.P("rank-samples.says_one", "right", r.CorrectSamples, "n", last(r.Curve, verifier.Pass).N, "vote", c.T("rank-samples.vote_right."+strconv.FormatBool(r.Majority == 1)))
	case r.Graded > 0 && scored:
		verdict := scoreAgainstVote(c, r)
		return c.P("rank-samples.says."+string(verdict.Outcome(c)), "scorer", verdict.NameB, "problems", verdict.N, "scored", verdict.B, "vote", verdict.A)
	case r.Graded > 0:
		return c.P("rank-samples.says_unscored", "n", last(r.Curve, verifier.Pass).N, "problems", r.Graded, "single", r.Single, "majority", r.Majority)
	case !scored:
		return c.P("rank-samples.says_bare", "problems", r.Problems)
	}
	n := 0
	for i := range r.Ranked {
		if disputed(r, i) {
			n++
		}
	}
	id := "rank-samples.says_ungraded"
	if n == 0 {
		id = "rank-samples.says_agreed"
	}
	return c.P(id, "disputed", n, "problems", r.Problems)
}

// tableRoom is the bytes of formulas that a page of a table may typeset.
const tableRoom = 1500

func picksTable(c *kit.Ctx, r *verifier.RankSamples, chosen int) g.Node {
	columns := []kit.Column{{Title: c.Term("column", "problem")}, {Title: c.Term("column", "reference")}}
	for _, rule := range r.Rules {
		columns = append(columns, kit.Column{Title: ruleName(c, rule)})
	}
	t := &typesetter{room: tableRoom}
	return c.Table(kit.Table{
		ID: "by-problem", Title: c.Term("table", "picks"), Columns: columns, Len: len(r.Ranked),
		Chosen: func(i int) bool { return i == chosen },
		Row: func(i int) []any {
			p := r.Ranked[i]
			cells := []any{problemCell(p, i, nil), kit.Rich{Value: p.Answer, Node: t.answer(p.Answer)}}
			for _, pick := range picksOf(r, i) {
				cells = append(cells, kit.Rich{Value: pick.Answer, Node: answerNode(c, t, p.Samples[pick.Sample-1])})
			}
			return cells
		},
	})
}

// problemCell opens a problem, at a sample unless that is nil.
func problemCell(p verifier.RankedProblem, index int, sample any) kit.Rich {
	label := strconv.Itoa(index+1) + ". " + kit.Clip(cmp.Or(p.Text, p.ID), 32)
	return kit.Rich{Value: cmp.Or(p.ID, p.Text), Node: kit.Quiet(label, chooseProblem(index, sample), kit.Reveal("ui-problem-next"))}
}

func disagreementsTable(c *kit.Ctx, r *verifier.RankSamples) g.Node {
	t, source := &typesetter{room: tableRoom}, c.ResultTable("disagreements")
	table := source
	table.Columns = slices.Delete(slices.Clone(source.Columns), 1, 2) // the id, which the problem's cell saves
	table.Row = func(i int) []any {
		cells := source.Row(i)
		index, sample := cells[0].(int)-1, cells[2].(int)
		p := r.Ranked[index]
		given := p.Samples[sample-1]
		given.Correct = nil
		return []any{
			problemCell(p, index, sample), sample, kit.Rich{Value: p.Answer, Node: t.answer(p.Answer)},
			kit.Rich{Value: given.Answer, Node: answerNode(c, t, given)}, cells[5], cells[6],
		}
	}
	return c.Table(table)
}
