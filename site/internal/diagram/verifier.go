package diagram

import (
	"slices"
	"strconv"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"groundlab/engine/lab/verifier"
	"groundlab/site/internal/kit"
)

func verifierPage() kit.Page {
	return kit.Define(kit.Page{Experiment: "solve", Knobs: []string{"generator", "checker", "temperature"}}, verifierView)
}

func verifierView(c *kit.Ctx, r *verifier.Solve) kit.View {
	const mostSamples = 8
	sum := strconv.Itoa(r.Problem.Start)
	for _, step := range r.Problem.Steps {
		sum += " →\u00a0" + step.String()
	}
	shown, steps := r.Candidates[:min(len(r.Candidates), mostSamples)], len(r.Problem.Steps)
	var samples, scores []row
	for i, candidate := range shown {
		var working, marks g.Group
		for _, step := range r.Steps[i*steps : (i+1)*steps] {
			working = append(working, h.Span(g.Text(strconv.Itoa(step.Value))))
			marks = append(marks, kit.Span("flow-step", kit.Level(step.Score), kit.Tip(c.Num(step.Score, "2"))))
		}
		samples = append(samples, row{kit.Div("flow-working", working), kit.Plain, []int{0}})
		scores = append(scores, row{kit.Div("flow-working", marks, h.Span(g.Text(c.Num(candidate.PRM, "2")))), kit.Plain, []int{i}})
	}

	pick := func(rule verifier.Rule) verifier.Pick {
		return r.Picks[slices.IndexFunc(r.Picks, func(p verifier.Pick) bool { return p.Rule == rule })]
	}
	vote, best := pick(verifier.Majority), pick(verifier.PRM)
	var voters, chosen []int
	for i, candidate := range shown {
		if candidate.Answer == vote.Answer {
			voters = append(voters, i)
		}
		if candidate.Sample == best.Sample {
			chosen = append(chosen, i)
		}
	}
	picked := func(id string, p verifier.Pick, from []int) row {
		sign := map[bool]string{true: " ✓", false: " ✗"}[p.Correct]
		return row{g.Group{small(c.T(id)), kit.Span("flow-answer", g.Text(strconv.Itoa(p.Answer)+sign))}, verdict(p.Correct), from}
	}
	outcome := []any{"vote", strconv.Itoa(vote.Answer), "best", strconv.Itoa(best.Answer), "answer", strconv.Itoa(r.Answer), "n", len(r.Candidates)}
	scored := "diagram.scores.says"
	if c.Knobs.Text("aggregate") == "last" {
		scored = "diagram.scores.says_last"
	}
	return draw(c, c.P("diagram.verifier", outcome...),
		kit.Button(c.T("solve.another"), h.ID("another"), kit.Set("seed", c.Knobs.Int("seed")+1)),
		stage{"problem", []string{"solve"}, c.P("diagram.problem.says", "n", steps), []row{{h.Strong(g.Text(sum + " =\u00a0?")), kit.Info, nil}}},
		stage{"samples", []string{"best-of-n", "tree-search"}, c.P("diagram.samples.says", "n", len(r.Candidates), "right", r.CorrectSamples), samples},
		stage{"scores", []string{"train-verifier"}, c.P(scored), scores},
		stage{"pick", []string{"reinforce"}, c.P("diagram.pick.says", outcome...), []row{picked("diagram.pick.vote", vote, voters), picked("diagram.pick.best", best, chosen)}})
}
