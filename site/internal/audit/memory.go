package audit

import (
	"slices"
	"strconv"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"groundlab/engine/agent"
	"groundlab/engine/lab/audit"
	"groundlab/site/internal/chart"
	"groundlab/site/internal/kit"
)

func memoryPage() kit.Page {
	return kit.Define(kit.Page{
		Experiment: "memory", Says: []string{"memory.orphan"},
		Knobs: []string{"rounds", "window_keep", "summary_keep", "align", "budget"},
		Presets: []kit.Preset{
			{ID: "long", Set: "rounds=200"},
			{ID: "orphan", Set: "window_keep=4&align=false&ui.memory=window"},
			{ID: "small", Set: "rounds=60&budget=8000"},
		},
	}, memoryView)
}

func memoryView(c *kit.Ctx, m *audit.Memory) kit.View {
	return kit.View{
		Says: memorySays(c, m),
		Figure: g.Group{
			memoryStrips(c, m),
			kit.Columns(memoryCost(c, m).Draw(c), memoryFacts(c, m).Draw(c)),
		},
		Sections: []kit.Section{
			{ID: "strategies", Title: c.Term("table", "strategies"), Body: c.Table(strategyTable(c, m))},
			{ID: "budget", Title: c.Term("table", "budget"), Body: memoryBudget(c, m)},
			{ID: "recalled", Title: c.T("memory.recalled"), Body: recalled(c, m)},
			{ID: "facts", Title: c.Term("table", "facts"), Body: c.Table(c.ResultTable("facts"))},
		},
	}
}

func memorySays(c *kit.Ctx, m *audit.Memory) g.Node {
	id := "memory.says"
	switch {
	case m.Orphans > 0:
		id = "memory.says.orphan"
	case !m.Strategies[0].Fits:
		id = "memory.says.overflow"
	}
	return c.P(id, "rounds", c.Knobs.Int("rounds"), "budget", c.Knobs.Int("budget"), "full", m.FullTokens, "facts", m.FactCount,
		"keep", c.Knobs.Int("window_keep"), "window_facts", m.WindowFacts, "summary_facts", m.SummaryFacts, "share", m.Strategies[2].OfFull)
}

// fate is what a memory does with a message. It is also a class and a message id.
type fate string

const (
	whole    fate = "whole"
	digested fate = "digested"
	dropped  fate = "dropped"
	orphaned fate = "orphaned"
)

// fates says what became of each message after the system's. Every memory keeps
// an unbroken run of the latest ones.
func fates(conversation, recalled []agent.Message) []fate {
	old, kept := dropped, len(recalled)-1
	if kept > 0 && recalled[1].Role == agent.System {
		old, kept = digested, kept-1
	}
	cut := len(conversation) - 1 - kept
	all := slices.Concat(slices.Repeat([]fate{old}, cut), slices.Repeat([]fate{whole}, kept))
	for _, i := range agent.Orphans(recalled) {
		all[len(all)-len(recalled)+i] = orphaned
	}
	for i, m := range conversation[1 : 1+cut] {
		if m.Step == nil {
			all[i] = dropped // a question or a call holds no fact
		}
	}
	return all
}

// memoryStrips draws the conversation once for each memory, oldest message first.
func memoryStrips(c *kit.Ctx, m *audit.Memory) g.Node {
	const most = 90 // messages; older ones share a cell
	var rows, legend g.Group
	for i, s := range m.Strategies {
		all := fates(m.Conversation, m.Recalled[i])
		hidden := max(0, len(all)-most)
		var cells g.Group
		if hidden > 0 {
			cells = append(cells, kit.Span("earlier "+string(all[hidden-1]), g.Text("+"+c.Num(hidden, ""))))
		}
		for j, f := range all[hidden:] {
			cells = append(cells, kit.Span(string(f)+" "+m.Conversation[1+hidden+j].Role.String()))
		}
		summary := c.T("memory.strip", "tokens", s.Tokens, "kept", s.Facts, "facts", m.FactCount)
		rows = append(rows, h.Strong(g.Text(c.T("memory.name."+s.Strategy))), kit.Div("strip of-"+s.Strategy, h.Aria("hidden", "true"), cells),
			kit.Span("n note", h.Data("metric", s.Strategy+".tokens"), h.Data("value", strconv.Itoa(s.Tokens)), g.Text(summary)))
	}
	for _, f := range []fate{whole, digested, dropped, orphaned} {
		if f != orphaned || m.Orphans > 0 {
			legend = append(legend, h.Span(kit.Span("swatch "+string(f)), g.Text(c.T("memory.fate."+string(f)))))
		}
	}
	return kit.Div("memories", kit.Div("strips", rows), kit.Div("row note", h.Span(g.Text(c.T("memory.strip.order"))), legend))
}

// growthSeries draws one line for each memory, in the colour of its strip.
func growthSeries(c *kit.Ctx, m *audit.Memory, values func(audit.GrowthRow) [3]int) []chart.Series {
	series := []chart.Series{{Color: chart.Gray, Dashed: true}, {Color: chart.Orange}, {Color: chart.Blue}}
	for i := range series {
		series[i].Name = c.T("memory.name." + m.Strategies[i].Strategy)
		for _, row := range m.Growth {
			series[i].Points = append(series[i].Points, chart.Point{X: float64(row.Round), Y: float64(values(row)[i])})
		}
	}
	return series
}

func memoryCost(c *kit.Ctx, m *audit.Memory) chart.Plot {
	p := chart.Plot{
		ID: "memory-tokens", Title: c.T("memory.chart.tokens"), Half: true, Low: true,
		X: chart.Axis{Title: c.Term("column", "round"), Whole: true}, Y: chart.Axis{Title: c.T("memory.axis.tokens"), Max: 1, Whole: true},
		Series: growthSeries(c, m, func(r audit.GrowthRow) [3]int { return [3]int{r.Full, r.Window, r.Summary} }),
	}
	if budget := c.Knobs.Int("budget"); budget <= 2*m.FullTokens { // any higher, and it would flatten the lines
		p.Y.Max = float64(budget)
		p.Rules = []chart.Rule{{At: float64(budget), Label: c.Term("knob", "budget"), Color: chart.Red}}
	}
	return p
}

func memoryFacts(c *kit.Ctx, m *audit.Memory) chart.Plot {
	series := growthSeries(c, m, func(r audit.GrowthRow) [3]int { return [3]int{r.FullFacts, r.WindowFacts, r.SummaryFacts} })
	if !slices.ContainsFunc(m.Growth, func(r audit.GrowthRow) bool { return r.SummaryFacts != r.FullFacts }) {
		series[2].Name = c.T("memory.name.both") // one line would hide the other
		series[0] = chart.Series{}               // emptied, so that the others keep their markers
	}
	return chart.Plot{
		ID: "memory-facts", Title: c.T("memory.chart.facts"), Half: true, Low: true,
		X: chart.Axis{Title: c.Term("column", "round"), Whole: true}, Y: chart.Axis{Title: c.T("memory.axis.facts"), Max: 1, Whole: true},
		Series: series,
	}
}

func strategyTable(c *kit.Ctx, m *audit.Memory) kit.Table {
	t := c.ResultTable("strategies")
	row := t.Row
	t.Row = func(i int) []any { return append([]any{c.T("memory.name." + m.Strategies[i].Strategy)}, row(i)[1:]...) }
	t.Columns[2].Format, t.Columns[3].Format, t.Columns[4].Format = "0", "0", "pct"
	return t
}

func memoryBudget(c *kit.Ctx, m *audit.Memory) g.Node {
	bars := chart.Bars{
		ID: "memory-budget", Title: c.Term("table", "budget"), X: chart.Axis{Title: c.T("memory.axis.tokens")}, Stacked: true,
		Keys: []chart.Key{{Name: c.Term("column", "kept"), Color: chart.Blue}, {Name: c.T("memory.spare"), Color: chart.Gray}, {Name: c.T("memory.cut"), Color: chart.Red}},
	}
	for _, b := range m.Budget {
		bars.Rows = append(bars.Rows, chart.Row{Label: c.T("memory.use." + b.Use.String()), Chosen: b.Truncated, Bars: []chart.Bar{
			{Value: float64(b.Kept)}, {Value: float64(b.Cap - b.Kept)}, {Value: float64(b.Wanted - b.Kept)},
		}})
	}
	return g.Group{h.P(c.P("memory.budget", "caps", m.Caps, "budget", c.Knobs.Int("budget"), "n", m.Truncated, "uses", len(m.Budget))), bars.Draw(c)}
}

// recalled shows the very messages that the model would be sent.
func recalled(c *kit.Ctx, m *audit.Memory) g.Node {
	var options []kit.Option
	for _, s := range m.Strategies {
		options = append(options, kit.Option{Value: s.Strategy, Label: c.T("memory.name." + s.Strategy)})
	}
	chosen := c.UIChoice("memory", "summary", "window", "full")
	messages := m.Recalled[slices.IndexFunc(options, func(o kit.Option) bool { return o.Value == chosen })]
	orphans := agent.Orphans(messages)
	from, to, pager := c.Pager("message-page", len(messages), 8)
	var items g.Group
	for i := from; i < to; i++ {
		items = append(items, h.Li(
			h.Div(kit.Badge(kit.Plain, messages[i].Role.String()), kit.Note(g.Text(c.T("memory.tokens", "n", agent.Tokens(messages[i].Text()))))),
			h.Div(g.If(slices.Contains(orphans, i), kit.Callout(kit.Bad, g.Text("✗ "+c.T("memory.fate.orphaned")))),
				listing(c.T("memory.message", "n", i+1), messages[i].Text())),
		))
	}
	return g.Group{kit.Tabs("ui.memory", c.Term("column", "strategy"), chosen, options, "ui.message-page"), h.Ol(h.Class("messages"), items), pager}
}
