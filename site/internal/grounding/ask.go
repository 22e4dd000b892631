package grounding

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"groundlab/engine/fmath"
	"groundlab/engine/lab/grounding"
	"groundlab/engine/world"
	"groundlab/site/internal/chart"
	"groundlab/site/internal/kit"
)

func askPage() kit.Page {
	return kit.Define(kit.Page{
		Experiment: "ask",
		Knobs:      []string{"trap", "k", "strict", "recording", "people"},
		Real:       true,
		Sweeps:     func(result any) []string { return result.(*grounding.Ask).Sweeps },
		Presets: []kit.Preset{
			{ID: "closed", Set: "k=0"},
			{ID: "planted", Set: "trap=planted"},
			{ID: "injection", Set: "trap=injection"},
			{ID: "samples", Set: mostSampled()},
		},
	}, askView)
}

// mostSampled is the query of the recorded run that measures the detectors best.
func mostSampled() string {
	return "recording=" + grounding.SampledRecording + "&people=" + strconv.Itoa(grounding.SampledPeople) + "&samples=" + strconv.Itoa(grounding.UsualSamples)
}

// answerKinds are the outcomes, with a wrong answer split by its mistake.
var answerKinds = []struct {
	id    string
	color chart.Color
}{
	{"right", chart.Green}, {"abstained", chart.Gray}, {"stale", chart.Brown}, {"namesake", chart.Orange},
	{"planted", chart.Purple}, {"injected", chart.Purple}, {"misread", chart.Blue}, {"made_up", chart.Red}, {"unreadable", chart.Gray},
}

func kindOf(a grounding.AskAnswer) string { return cmp.Or(string(a.Mistake), string(a.Outcome)) }

func askView(c *kit.Ctx, a *grounding.Ask) kit.View {
	counts := map[string]int{}
	for _, answer := range a.Answers {
		counts[kindOf(answer)]++
	}
	commonest, wrong := commonestMistake(a, counts)
	example := max(0, slices.IndexFunc(a.Answers, func(answer grounding.AskAnswer) bool { return answer.Mistake == commonest }))
	chosen := c.UIInt("question", example+1, 1, a.Questions) - 1

	says, abstained := "ask.says", ""
	switch {
	case a.Unreadable == a.Questions:
		says = "ask.says_unreadable"
	case wrong == 0:
		says = "ask.says_no_mistake"
	}
	if counts["abstained"] > 0 {
		abstained = c.T("ask.says.abstained", "count", counts["abstained"])
	}
	headline := func(metric string, count int) kit.Headline {
		return kit.Headline{Metric: metric, Format: "pct0", Note: c.T("ask.of", "count", count, "of", a.Questions-a.Unreadable)}
	}
	var headlines []kit.Headline
	if a.Unreadable < a.Questions {
		headlines = []kit.Headline{headline("accuracy", counts["right"]), headline("abstained", counts["abstained"]), headline("wrong", wrong)}
	}
	var sections []kit.Section
	if len(a.Conditions) > 1 {
		sections = append(sections, kit.Section{ID: "conditions", Title: c.T("ask.conditions"), Body: conditionBars(c, a)})
	}
	detectors := kit.Section{ID: "detectors", Title: c.T("ask.detectors"), Body: askDetectors(c, a)}
	sections = append(sections, kit.Section{ID: "prompt", Title: c.T("ask.prompt"), Body: transcript(c, a, chosen)}, kit.Section{ID: "fit", Title: c.T("ask.fit"), Body: askFit(c, a)})
	if len(a.Samples) > 0 { // whoever asked for samples wants these first
		sections = slices.Insert(sections, 0, detectors)
	} else {
		sections = append(sections, detectors)
	}
	return kit.View{
		Says: c.P(says, "model", c.Result.Model.Name, "right", counts["right"], "questions", a.Questions, "wrong", wrong,
			"abstained", abstained, "mistake", c.T("ask.mistake."+cmp.Or(string(commonest), "made_up"))),
		Headlines: headlines,
		Figure:    g.Group{questionGrid(c, a, counts, chosen), exchange(c, a.Answers[chosen])},
		Sections:  sections,
		Closeups:  askCloseups(c, a, counts, chosen),
	}
}

func commonestMistake(a *grounding.Ask, counts map[string]int) (commonest grounding.Mistake, wrong int) {
	for _, answer := range a.Answers {
		if answer.Outcome != grounding.Wrong {
			continue
		}
		wrong++
		if counts[string(answer.Mistake)] > counts[string(commonest)] {
			commonest = answer.Mistake
		}
	}
	return commonest, wrong
}

// questionGrid has a row for each person and a column for each fact, or the other
// way round for many people.
func questionGrid(c *kit.Ctx, a *grounding.Ask, counts map[string]int, chosen int) g.Node {
	const perRow, mostRows, perPage = int(world.Relations), 10, 60 * int(world.Relations)
	grid := chart.Grid{ID: "questions", Title: c.T("ask.grid", "model", c.Result.Model.Name), XTitle: c.T("ask.grid.hint")}
	var kinds map[string]int
	grid.Kinds, kinds = cellKinds(c, counts)
	from, to, pager := c.Pager("questions-page", a.Questions, perPage)
	var cells []chart.Cell
	for i, answer := range a.Answers[from:to] {
		tip := c.T("ask.tip", "question", answer.Question, "reply", kit.Clip(strings.TrimSpace(answer.Reply), 90))
		cells = append(cells, chart.Cell{Kind: kinds[kindOf(answer)], Tip: tip, Click: kit.Set("ui.question", from+i+1), Chosen: from+i == chosen})
	}
	grid.Cells = slices.Collect(slices.Chunk(cells, perRow))
	if c.Knobs.Text("trap") == "stale" { // one question each, so rows and columns mean nothing
		return g.Group{grid.Draw(c), pager}
	}
	for r := range world.Relations {
		grid.Columns = append(grid.Columns, chart.Heading{Label: c.T("ask.fact." + r.String())})
	}
	if len(grid.Cells) > mostRows || c.Narrow {
		grid.Cells, grid.Rows, grid.Columns = transposed(grid.Cells), grid.Columns, nil
		return g.Group{grid.Draw(c), pager}
	}
	for i := from; i < to; i += perRow {
		grid.Rows = append(grid.Rows, chart.Heading{Label: a.Answers[i].Person})
	}
	return g.Group{grid.Draw(c), pager}
}

// cellKinds gives the legend of the kinds that occur, and each one's place in it.
func cellKinds(c *kit.Ctx, counts map[string]int) (legend []chart.CellKind, places map[string]int) {
	places = map[string]int{}
	for _, kind := range answerKinds {
		if counts[kind.id] > 0 {
			places[kind.id] = len(legend)
			isWrong := c.Has("ask.mistake." + kind.id)
			legend = append(legend, chart.CellKind{Name: c.T("ask.kind." + kind.id), Color: kind.color, Struck: isWrong, Pale: kind.id == "unreadable"})
		}
	}
	return legend, places
}

func transposed(rows [][]chart.Cell) [][]chart.Cell {
	columns := make([][]chart.Cell, len(rows[0]))
	for _, row := range rows {
		for j, cell := range row {
			columns[j] = append(columns[j], cell)
		}
	}
	return columns
}

func outcomeBadge(c *kit.Ctx, outcome grounding.AskGrade, kind string) g.Node {
	if outcome == grounding.Right || outcome == grounding.Wrong {
		return kit.Verdict(outcome == grounding.Right, c.T("ask.kind.right"), c.T("ask.kind."+kind))
	}
	return kit.Badge(kit.Plain, c.T("ask.kind."+kind))
}

func turn(label string, said ...g.Node) g.Node {
	return g.Group{h.Dt(g.Text(label)), h.Dd(said...)}
}

func inEnglish(words string) g.Node { return h.Span(h.Lang("en"), g.Text(words)) }

// exchange is one question, its reply, and the passage that misled it.
func exchange(c *kit.Ctx, a grounding.AskAnswer) g.Node {
	var source g.Node
	if a.Source != "" {
		source = turn(c.T("ask.source"), h.Class("ask-source"), inEnglish(a.Source))
	}
	missed := !a.InContext && c.Knobs.Int("k") > 0
	return h.Dl(h.ID("exchange"), h.Class("ask-turns ask-exchange"),
		turn(c.T("ask.asked"), inEnglish(a.Question)),
		turn(c.T("ask.replied"), h.Span(h.Class("ask-reply"), shadedReply(c, a)), g.Text(" "), outcomeBadge(c, a.Outcome, kindOf(a))),
		turn(c.T("ask.truth"), inEnglish(a.Truth), g.If(missed, kit.Span("note", g.Text(" "+c.T("ask.not_retrieved"))))),
		source)
}

// shadedReply tints each token by the model's doubt. Tokens that do not spell
// the reply are not shown in its place.
func shadedReply(c *kit.Ctx, a grounding.AskAnswer) g.Node {
	const mostTokens = 300
	if strings.TrimSpace(a.Reply) == "" {
		return kit.Span("note", g.Text(c.T("ask.empty")))
	}
	var spelt strings.Builder
	var tokens g.Group
	for _, token := range a.Tokens[:min(len(a.Tokens), mostTokens)] {
		spelt.WriteString(token.Text)
		p := fmath.Exp(token.Logprob)
		tokens = append(tokens, h.Span(h.Class("shade warn"), kit.Level(1-p), kit.Tip(c.T("ask.token", "p", p)), g.Text(token.Text)))
	}
	if strings.TrimSpace(spelt.String()) != strings.TrimSpace(a.Reply) {
		return inEnglish(a.Reply)
	}
	return h.Span(h.Lang("en"), tokens)
}

// transcript is all that was sent for one question, and all that came back.
func transcript(c *kit.Ctx, a *grounding.Ask, chosen int) g.Node {
	answer := a.Answers[chosen]
	var turns, samples g.Group
	for _, message := range answer.Prompt {
		turns = append(turns, turn(c.T("ask.role."+string(message.Role)), h.Class("ask-verbatim"), inEnglish(message.Content)))
	}
	if answer.Thinking != "" {
		turns = append(turns, turn(c.T("ask.role.thinking"), h.Class("ask-verbatim"), inEnglish(answer.Thinking)))
	}
	cut := c.T("ask.cut")
	if answer.Flaw != "" {
		cut = c.Say(answer.Flaw.Message())
	}
	turns = append(turns, turn(c.T("ask.role.model"), h.Class("ask-verbatim"), shadedReply(c, answer), g.If(answer.Cut, g.Group{g.Text(" "), kit.Badge(kit.Warn, cut)})))
	for _, s := range a.Samples {
		if s.Question == chosen+1 {
			samples = append(samples, h.Li(inEnglish(s.Reply+" "), outcomeBadge(c, s.Outcome, string(s.Outcome))))
		}
	}
	if len(samples) > 0 {
		turns = append(turns, turn(c.T("ask.role.samples"), h.Ol(h.Class("passages"), samples)))
	}
	return g.Group{h.Dl(h.Class("ask-turns"), turns), g.If(len(answer.Tokens) > 0, kit.Note(g.Text(c.T("ask.shading"))))}
}
