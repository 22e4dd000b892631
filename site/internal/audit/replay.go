package audit

import (
	"cmp"
	"maps"
	"slices"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"groundlab/engine/agent"
	"groundlab/engine/lab"
	"groundlab/engine/lab/audit"
	"groundlab/engine/text"
	"groundlab/site/internal/chart"
	"groundlab/site/internal/kit"
)

func replayPage() kit.Page {
	return kit.Define(kit.Page{
		Experiment: "replay", FileKnobs: []string{"trace"}, Real: true,
		Presets: []kit.Preset{
			{ID: "unchanged", Set: "example=unchanged"},
			{ID: "regraded", Set: "example=regraded"},
			{ID: "lost", Set: "example=lost"},
		},
	}, replayView)
}

func replayView(c *kit.Ctx, r *audit.Replay) kit.View {
	v := kit.View{
		Says:      g.Text(c.Say(r.Verdict())),
		Headlines: []kit.Headline{{Metric: "changed_inputs"}, {Metric: "changed_facts"}, {Metric: "calls"}},
		Figure: g.Group{factGrid(c, r).Draw(c), kit.Div("replay",
			h.Div(h.H2(g.Text(c.T("replay.figure.inputs"))), inputList(c, r), sinceAudit(c)),
			h.Div(h.H2(g.Text(c.T("replay.figure.facts"))), firstDifferences(c, r)),
		)},
	}
	if r.Invented {
		v.BuiltIn = []string{c.T("audit.built_in.study")}
	}
	if len(r.Corrections) > 0 {
		v.Headlines[2].Metric = "corrected_facts"
		v.Sections = append(v.Sections, kit.Section{ID: "corrections", Title: c.Term("table", "corrections"),
			Body: g.Group{kit.Note(c.P("replay.corrections.note")), c.Table(c.ResultTable("corrections"))}})
	}
	if len(r.Differences) > 0 {
		v.Sections = append(v.Sections, kit.Section{ID: "differences", Title: c.Term("table", "differences"), Body: c.Table(withStates(c, "differences", 2))})
	}
	if len(r.Inputs) > 0 {
		v.Sections = append(v.Sections, kit.Section{ID: "inputs", Title: c.Term("table", "inputs"), Body: c.Table(withStates(c, "inputs", 1))})
	}
	v.Sections = append(v.Sections, kit.Section{ID: "recorded", Title: c.T("replay.recorded", "file", r.File), Body: recordedTrace(c, r)})
	return v
}

// sinceAudit says what was done to a built-in example, which a slide would not show.
func sinceAudit(c *kit.Ctx) g.Node {
	example := cmp.Or(c.Result.Example, c.Experiment.Examples[0].Name)
	return g.If(!c.Own, kit.Note(g.Text(c.T("replay.since", "example", c.Term("example", example)))))
}

func stateBadge(c *kit.Ctx, state agent.State) g.Node {
	label := c.T("replay.state." + state.String())
	return kit.Verdict(!state.Differs(), label, label)
}

// withStates is a table of the result whose states, and the causes after any, are drawn as badges.
func withStates(c *kit.Ctx, name string, column int) kit.Table {
	t := c.ResultTable(name)
	row := t.Row
	t.Row = func(i int) []any {
		cells := row(i)
		cells[column] = kit.Rich{Value: cells[column], Node: stateBadge(c, agent.State(cells[column].(string)))}
		if name == "differences" {
			cells[column+1] = kit.Rich{Value: cells[column+1], Node: causeBadge(c, audit.Cause(cells[column+1].(string)))}
		}
		return cells
	}
	return t
}

func causeBadge(c *kit.Ctx, cause audit.Cause) g.Node {
	tone := map[audit.Cause]kit.Tone{audit.OtherInputs: kit.Plain, audit.Corrected: kit.Warn, audit.Unexplained: kit.Bad}[cause]
	return kit.Badge(tone, c.T("replay.cause."+cause.String()))
}

// gravity ranks a fact, by its label: 0 if it is the same, then corrected, then any other.
type gravity map[string]int

const corrected = 1

func gravityOf(r *audit.Replay) gravity {
	ranks := gravity{}
	for _, d := range r.Differences {
		ranks[d.Fact] = corrected
		if d.Cause != audit.Corrected {
			ranks[d.Fact]++
		}
	}
	return ranks
}

func (ranks gravity) worstFirst(a, b agent.Replayed) int { return ranks[b.Label()] - ranks[a.Label()] }

// inputList shows the files that differ first, each with the start of its hash.
func inputList(c *kit.Ctx, r *audit.Replay) g.Node {
	const most, digits = 4, 6
	if len(r.Inputs) == 0 {
		return kit.Note(g.Text(c.T("replay.no_inputs")))
	}
	differs := func(in audit.InputRow) bool { return in.State.Differs() }
	same := func(in audit.InputRow) bool { return !differs(in) }
	inputs := slices.Concat(slices.DeleteFunc(slices.Clone(r.Inputs), same), slices.DeleteFunc(slices.Clone(r.Inputs), differs))
	short := func(hash *string) string {
		if hash == nil {
			return "–"
		}
		return (*hash)[:digits]
	}
	return g.Group{
		h.Ul(h.Class("hashes"), g.Map(inputs[:min(most, len(inputs))], func(in audit.InputRow) g.Node {
			hashes := short(in.Recorded)
			if differs(in) {
				hashes += " → " + short(in.Now)
			}
			return h.Li(h.Span(g.Text(kit.Clip(in.File, 60))), h.Code(g.Text(hashes)), stateBadge(c, in.State))
		})),
		g.If(len(inputs) > most, kit.Note(g.Text(c.T("replay.more", "n", len(inputs)-most)))),
	}
}

// factGrid has a square for each fact, or for each few in a long trace.
func factGrid(c *kit.Ctx, r *audit.Replay) chart.Grid {
	const most, perRow = 400, 42
	each := max(1, (len(r.Replayed)+most-1)/most)
	states := []agent.State{agent.Same, agent.Changed, agent.Missing}
	grid := chart.Grid{ID: "facts", Title: c.T("replay.figure.facts"), XTitle: c.T("replay.squares", "each", each), Kinds: []chart.CellKind{
		{Name: c.T("replay.state.same"), Color: chart.Green, Pale: true},
		{Name: c.T("replay.state.changed"), Color: chart.Red, Struck: true},
		{Name: c.T("replay.state.missing"), Color: chart.Gray, Struck: true},
	}}
	if r.CorrectedFacts > 0 {
		grid.Kinds = append(grid.Kinds, chart.CellKind{Name: c.T("replay.cause.corrected"), Color: chart.Orange})
	}
	var cells []chart.Cell
	ranks := gravityOf(r)
	for facts := range slices.Chunk(r.Replayed, each) {
		shown := slices.MinFunc(facts, ranks.worstFirst)
		kind := slices.Index(states, shown.State)
		if ranks[shown.Label()] == corrected {
			kind = len(states)
		}
		cells = append(cells, chart.Cell{Kind: kind, Tip: kit.Clip(shown.Label()+" "+shown.Key+" "+change(c, shown), 160)})
	}
	width := perRow
	if c.Narrow {
		width /= 2
	}
	grid.Cells = slices.Collect(slices.Chunk(cells, width))
	return grid
}

func change(c *kit.Ctx, f agent.Replayed) string {
	was := c.Say(f.Value.Message())
	switch f.State {
	case agent.Changed:
		return was + " → " + c.Say(f.Now.Message())
	case agent.Missing:
		return was + " → " + c.Say(text.M("replay.state.missing"))
	}
	return "= " + was
}

func firstDifferences(c *kit.Ctx, r *audit.Replay) g.Node {
	const most = 4
	var items g.Group
	ranks := gravityOf(r)
	for _, f := range slices.SortedStableFunc(slices.Values(r.Replayed), ranks.worstFirst)[:min(most, r.ChangedFacts)] {
		var badge g.Node
		if ranks[f.Label()] == corrected {
			badge = causeBadge(c, audit.Corrected)
		} else if r.ChangedInputs == 0 {
			badge = causeBadge(c, audit.Unexplained)
		}
		items = append(items, h.Li(kit.Span("note", g.Text(f.Label())), h.Code(g.Text(kit.Clip(f.Key, 60))), h.Strong(g.Text(kit.Clip(change(c, f), 80))), badge))
	}
	if len(items) == 0 {
		return h.P(kit.Verdict(true, c.T("replay.all_same", "n", r.FactCount), ""))
	}
	return g.Group{
		h.Ul(h.Class("step-facts"), items),
		g.If(r.ChangedFacts > most, kit.Note(g.Text(c.T("replay.more", "n", r.ChangedFacts-most)))),
	}
}

// recordedTrace shows the file itself, and leads to an audit with its settings.
func recordedTrace(c *kit.Ctx, r *audit.Replay) g.Node {
	var settings []any
	e, _ := lab.Find("audit")
	for _, name := range slices.Sorted(maps.Keys(r.Trace.Settings)) {
		if _, known := e.Knob(name); known {
			settings = append(settings, name, r.Trace.Settings[name])
		}
	}
	return g.Group{
		kit.Note(c.P("replay.recorded.note")),
		listing(r.File, string(r.Trace.JSONL())),
		g.If(c.Own, h.P(h.A(c.Go("audit", settings...), g.Text(c.T("replay.audit_again"))))),
	}
}
