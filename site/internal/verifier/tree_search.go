package verifier

import (
	"math"
	"slices"
	"strconv"

	g "maragu.dev/gomponents"

	"groundlab/engine/lab"
	"groundlab/engine/lab/verifier"
	"groundlab/site/internal/chart"
	"groundlab/site/internal/kit"
	"groundlab/site/internal/versus"
)

func treeSearchPage() kit.Page {
	return kit.Define(kit.Page{
		Experiment: "tree-search",
		Knobs:      []string{"budget", "width", "steps", "checker", "generator"},
		Opens:      "steps=6&generator=1e9",
		Also:       longerProblems,
		Presets: []kit.Preset{
			{ID: "long", Set: "steps=12&budget=4&width=2"},
			{ID: "weak", Set: "checker=1e9&budget=32"},
			{ID: "last", Set: "aggregate=last"},
		},
	}, treeSearchView)
}

// longerProblems runs the search once more, on problems twice as long, if no knob has been
// moved: the default problems are too easy to tell the methods apart.
func longerProblems(c *kit.Ctx) []kit.Run {
	moved := func(k lab.Knob) bool { return k.Name != "drawn" && c.Knobs.Value(k.Name) != k.Default }
	if slices.ContainsFunc(c.Experiment.Knobs, moved) {
		return nil
	}
	return []kit.Run{{Knobs: map[string]string{"steps": strconv.Itoa(2 * c.Knobs.Int("steps")), "drawn": "0"}}}
}

func methodName(c *kit.Ctx, m verifier.Method) string { return c.Term("metric", string(m)) }

// treeSearchView shows the tree with the accuracies below, or with ui.view=accuracy
// the other way round. With ui.view=tree the sentence too is about the tree.
func treeSearchView(c *kit.Ctx, r *verifier.TreeSearch) kit.View {
	verdict := versus.Verdict{
		Paired: r.Paired, NameA: c.T("tree-search.at_the_end"), NameB: c.T("tree-search.as_you_go"), Items: c.T("verifier.problems"), Shares: true,
	}
	accuracy := kit.Columns(difficultyPlot(c, r).Draw(c), budgetPlot(c, r).Draw(c))
	treeSays, tree := treeView(c, r)
	v := kit.View{Says: treeSearchSays(c, verdict), Figure: g.Group{tree, g.If(!c.Embed, kit.Note(treeSays, g.Text(" "), c.P("tree-search.tree_note")))}}
	other := kit.Section{ID: "accuracy", Title: c.Term("table", "by_difficulty"), Body: g.Group{g.El("p", widestGap(c, r)), accuracy}}
	switch c.UI("view") {
	case "accuracy":
		other = kit.Section{ID: "tree", Title: c.T("tree-search.tree"), Body: v.Figure}
		v.Figure = accuracy
	case "tree":
		v.Says, v.Figure = treeSays, g.Group{tree, g.If(!c.Embed, kit.Note(c.P("tree-search.tree_note")))}
	default:
		if !c.Embed || len(c.Others) > 0 { // a slide has room for the bars only above the default, small trees
			v.Figure = g.Group{solvedBars(c).Draw(c), v.Figure}
		}
	}
	v.Sections = []kit.Section{other, {ID: "verdict", Title: c.T("verifier.luck"), Body: verdict.Card(c, "gap", false)}}
	for _, row := range r.ByBudget {
		if row.Budget == c.Knobs.Int("budget") {
			v.Headlines = append(v.Headlines, accuracyHeadline(c, string(row.Method), row.Estimate))
		}
	}
	return v
}

func treeSearchSays(c *kit.Ctx, verdict versus.Verdict) g.Node {
	if len(c.Others) > 0 && verdict.Outcome(c) == versus.Luck {
		longer := versus.Verdict{Paired: c.Others[0].Value.(*verifier.TreeSearch).Paired}
		if longer.Outcome(c) == versus.Ahead {
			return c.P("tree-search.says.longer", "long", c.Others[0].Knobs.Int("steps"), "beam", longer.B, "sampling", longer.A, "steps", c.Knobs.Int("steps"))
		}
	}
	return c.P("tree-search.says."+string(verdict.Outcome(c)), "beam", verdict.B, "sampling", verdict.A)
}

// solvedBars sets checking at the end beside checking as you go, for each length of problem that was run.
func solvedBars(c *kit.Ctx) chart.Bars {
	bars := chart.Bars{
		ID: "solved", Title: c.T("tree-search.title"), X: chart.Axis{Title: c.T("curve.accuracy"), Format: "pct", Max: 1},
		Keys: []chart.Key{{Name: c.T("tree-search.at_the_end"), Color: chart.Gray}, {Name: c.T("tree-search.as_you_go"), Color: chart.Blue}},
	}
	for _, run := range append([]*lab.Result{c.Result}, c.Others...) {
		r, steps := run.Value.(*verifier.TreeSearch), run.Knobs.Int("steps")
		click := g.If(run != c.Result, kit.Set("steps", steps, "drawn", nil))
		bars.Rows = append(bars.Rows, chart.Row{
			Label: c.T("tree-search.steps", "n", steps), Bars: []chart.Bar{{Value: r.BestOfN, Click: click}, {Value: r.Beam, Click: click}},
		})
	}
	return bars
}

// widestGap names the difficulty at which beam search differs most from sampling.
func widestGap(c *kit.Ctx, r *verifier.TreeSearch) g.Node {
	var sampling, beam verifier.DifficultyRow
	widest := 0.0
	for level := range slices.Chunk(r.ByDifficulty, len(verifier.Methods())) {
		if gap := math.Abs(level[1].Accuracy - level[0].Accuracy); gap > widest {
			sampling, beam, widest = level[0], level[1], gap
		}
	}
	id := "tree-search.says"
	if widest == 0 {
		id += "_same"
	}
	return c.P(id, "budget", c.Knobs.Int("budget"), "beam", r.Beam, "sampling", r.BestOfN,
		"level", beam.Level, "level_beam", beam.Accuracy, "level_sampling", sampling.Accuracy)
}

func methodSeries(c *kit.Ctx, kind chart.Kind) (series []chart.Series) {
	for i, m := range verifier.Methods() {
		series = append(series, chart.Series{Name: c.T("tree-search.method." + string(m)), Kind: kind, Color: []chart.Color{chart.Gray, chart.Blue, chart.Orange}[i]})
	}
	return series
}

func difficultyPlot(c *kit.Ctx, r *verifier.TreeSearch) chart.Plot {
	p := chart.Plot{
		ID: "difficulty", Title: c.Term("table", "by_difficulty"), Half: true, Series: methodSeries(c, chart.Columns),
		X: chart.Axis{Title: c.T("tree-search.difficulty")}, Y: accuracyAxis(c.T("curve.accuracy")),
	}
	for _, row := range r.ByDifficulty {
		m := slices.Index(verifier.Methods(), row.Method)
		p.Series[m].Points = append(p.Series[m].Points, point(float64(row.Level), row.Estimate))
		if m == 0 {
			p.X.Ticks = append(p.X.Ticks, float64(row.Level))
			p.X.Names = append(p.X.Names, c.T("tree-search.level", "level", row.Level, "single", row.ExactSingle))
		}
	}
	return p
}

func budgetPlot(c *kit.Ctx, r *verifier.TreeSearch) chart.Plot {
	p := chart.Plot{
		ID: "budget", Title: c.Term("table", "by_budget"), Half: true, Series: methodSeries(c, chart.Line),
		X: chart.Axis{Title: c.Term("knob", "budget"), Log: true}, Y: accuracyAxis(c.T("curve.accuracy")),
	}
	for _, row := range r.ByBudget {
		m := slices.Index(verifier.Methods(), row.Method)
		p.Series[m].Points = append(p.Series[m].Points, point(float64(row.Budget), row.Estimate))
		if m == 0 {
			p.X.Ticks = append(p.X.Ticks, float64(row.Budget))
		}
	}
	return p
}

// treeView draws what one method did with the drawn problem.
func treeView(c *kit.Ctx, r *verifier.TreeSearch) (says, figure g.Node) {
	method := verifier.Method(c.UIChoice("method", string(verifier.Beam), string(verifier.Sampling), string(verifier.DVTS)))
	tree := chart.Tree{
		ID: "tree", Title: c.T("tree-search.tree"), Root: strconv.Itoa(r.Drawn.Start),
		Keys: [3]string{c.T("tree-search.key.on_track"), c.T("tree-search.key.off_track"), c.T("tree-search.key.picked")},
	}
	for _, step := range r.Drawn.Steps {
		tree.Levels = append(tree.Levels, step.String())
	}
	answers := map[verifier.Method]int{}
	written, wasted := 0, 0
	for _, n := range r.Nodes {
		if n.Picked {
			answers[n.Method] = n.Value
		}
		if n.Method != method {
			continue
		}
		written += n.Copies
		if !n.OnTrack {
			wasted += n.Copies
		}
		tree.Nodes = append(tree.Nodes, chart.Node{
			Parent: n.Parent - 1, Label: strconv.Itoa(n.Value), Note: stepScoreWords(n.Score), Weight: n.Copies, Good: n.OnTrack, Chosen: n.Picked,
			Tip: c.T("tree-search.tip", "step", n.Step, "value", strconv.Itoa(n.Value), "copies", n.Copies, "step_score", stepScoreWords(n.StepScore), "score", stepScoreWords(n.Score)),
		})
	}
	var tabs []kit.Option
	for _, m := range verifier.Methods() {
		sign := "✗ "
		if answers[m] == r.Drawn.Answer() {
			sign = "✓ "
		}
		tabs = append(tabs, kit.Option{Value: string(m), Label: sign + c.T("tree-search.way."+string(m))})
	}
	says = c.P("tree-search.says_tree", "number", r.DrawnNumber, "method", methodName(c, method), "wasted", wasted, "written", written,
		"answer", strconv.Itoa(answers[method]), "right", strconv.Itoa(r.Drawn.Answer()))
	next := kit.Button(c.T("tree-search.next"), g.Attr("id", "next-tree"), kit.Set("drawn", r.DrawnNumber%c.Knobs.Int("problems")+1))
	return says, g.Group{
		kit.Div("row spread", kit.Tabs("ui.method", c.Term("column", "method"), string(method), tabs), g.If(!c.Embed, next)),
		tree.Draw(c),
	}
}
