package verifier

import (
	"cmp"
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"groundlab/engine/lab/verifier"
	"groundlab/engine/logs"
	"groundlab/site/internal/kit"
)

// The most of a solution that is drawn. The samples table holds every score.
const (
	mostSteps      = 60
	mostCharacters = 4000
	formulaRoom    = 2500
)

func problemView(c *kit.Ctx, r *verifier.RankSamples, index int) g.Node {
	p, picks := r.Ranked[index], picksOf(r, index)
	pickedBy := map[int][]verifier.Rule{}
	for _, pick := range picks {
		pickedBy[pick.Sample] = append(pickedBy[pick.Sample], pick.Rule)
	}
	// The picked samples lead, so that they are on the first page.
	var order, rest []int
	for i := range p.Samples {
		if pickedBy[i+1] != nil {
			order = append(order, i)
		} else {
			rest = append(rest, i)
		}
	}
	order = append(order, rest...)
	open := c.UIInt("sample", order[0]+1, 1, len(p.Samples)) - 1
	from, to, pager := c.Pager("samples-page", len(order), 8)
	t, previews := &typesetter{room: formulaRoom}, &typesetter{room: formulaRoom / 4, inline: true}
	head := problemHead(c, t, p, index, len(r.Ranked))
	var rows []gridRow
	for _, i := range order[from:to] {
		s, number := p.Samples[i], strconv.Itoa(i+1)
		row := gridRow{
			name:     kit.Button(number, h.ID("sample-"+number), h.Aria("label", c.T("rank-samples.read", "sample", i+1)), kit.Pressed(i == open), kit.Set("ui.sample", i+1)),
			facts:    g.Group{fact("answer", c.Term("column", "answer"), answerNode(c, t, s))},
			pickedBy: pickedBy[i+1], chosen: i == open,
		}
		steps, aligned := s.Steps()
		scores := s.Scores[:min(len(s.Scores), mostSteps)]
		if len(scores) <= 1 { // the score stands on the right, so there is room for the working
			scores, row.cells = nil, g.Group{kit.Span("sample-start", kit.Set("ui.sample", i+1), previews.prose(preview(steps)))}
		}
		for k, score := range scores {
			tip := c.T("rank-samples.tip", "step", k+1, "score", score)
			if aligned {
				tip += "\n" + kit.Clip(steps[k], 160)
			}
			row.cells = append(row.cells, stepCell("", score, kit.Tip(tip), kit.Set("ui.sample", i+1), g.Text(stepScoreWords(score))))
		}
		row.cells = append(row.cells, g.If(len(s.Scores) > mostSteps, g.Text("…")))
		if len(s.Scores) > 0 {
			row.facts = append(row.facts, fact("", c.Term("column", "score"), g.Text(scoreWords(p.Scores[i].Log10())), g.If(s.Flaw == logs.Unjudged, g.Text("?"))))
		}
		rows = append(rows, row)
	}
	return g.Group{
		head, grid(c, "real", rows), pager,
		g.If(!c.Embed, solutionText(c, t, p.Samples[open], open+1)),
	}
}

func problemHead(c *kit.Ctx, t *typesetter, p verifier.RankedProblem, index, problems int) g.Node {
	step := func(sign, label string, to int) g.Node {
		return kit.Button(sign, h.ID("ui-problem-"+label), h.Aria("label", c.T("rank-samples."+label)), chooseProblem((to+problems)%problems, nil))
	}
	return kit.Div("question",
		kit.Div("pager", step("‹", "previous", index-1), h.Span(g.Text(c.T("rank-samples.number", "number", index+1, "problems", problems))), step("›", "next", index+1),
			g.If(p.Answer != "", h.Span(c.P("rank-samples.right_answer", "answer", t.answer(p.Answer))))),
		h.P(t.prose(kit.Clip(cmp.Or(p.Text, p.ID), mostCharacters))))
}

func chooseProblem(index int, sample any) g.Node {
	return kit.Set("ui.problem", index+1, "ui.sample", sample, "ui.samples-page", nil)
}

func solutionText(c *kit.Ctx, t *typesetter, s logs.Sample, number int) g.Node {
	steps, aligned := s.Steps()
	var items g.Group
	for k, step := range steps[:min(len(steps), mostSteps)] {
		var score g.Node
		if aligned && len(steps) > 1 {
			score = stepCell("", s.Scores[k], g.Text(stepScoreWords(s.Scores[k])))
		}
		items = append(items, h.Li(score, h.P(t.prose(kit.Clip(step, mostCharacters)))))
	}
	return kit.Div("solution", h.H3(g.Text(c.T("rank-samples.solution", "sample", number))),
		g.If(!aligned && len(s.Scores) > 1, kit.Note(c.P("rank-samples.unaligned", "steps", len(steps), "scores", len(s.Scores)))),
		h.Ol(items), g.If(s.Judgement != "" || s.Flaw == logs.Unjudged, kit.Note(c.P("rank-samples.judgement", "reply", kit.Clip(s.Judgement, 200)))),
		g.If(len(steps) > mostSteps, kit.Note(c.P("rank-samples.more_steps", "n", len(steps)-mostSteps))))
}

// preview is the start of a solution, on one line.
func preview(steps []string) string {
	return strings.ReplaceAll(kit.Clip(strings.TrimSpace(strings.Join(steps, "\n")), 120), "\n", " ; ")
}

func answerNode(c *kit.Ctx, t *typesetter, s logs.Sample) g.Node {
	words := t.answer(s.Answer)
	if s.Answer == "" {
		words = g.Text(c.T("rank-samples." + string(s.Flaw)))
	}
	if s.Correct == nil {
		return words
	}
	return marked(c, words, *s.Correct)
}
