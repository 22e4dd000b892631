package grounding

import (
	g "maragu.dev/gomponents"

	"groundlab/site/internal/chart"
	"groundlab/site/internal/kit"
	"groundlab/site/internal/versus"
)

// gap answers whether the method beats its baseline, and sets all three side by side.
func (v ranking) gap() kit.Section {
	name := func(method string) string { return v.T("retrieve.method." + method) }
	verdict := versus.Verdict{Paired: v.Paired, NameA: name(v.Knobs.Text("baseline")), NameB: name(v.method), Items: v.T("retrieve.items")}
	methods := v.Table(kit.Table{
		ID: "methods", Title: v.Term("table", "methods"), Len: len(v.Methods), Columns: v.columns("method ndcg_at_10:3 map:3 recall_at_k:pct"),
		Chosen: func(i int) bool { return v.Methods[i].Method == v.method },
		Row: func(i int) []any {
			m := v.Methods[i]
			return []any{kit.Rich{Value: m.Method, Node: kit.Quiet(name(m.Method), kit.Set("method", m.Method, "ui.hit", nil))}, m.NDCG, m.MAP, m.RecallAtK}
		},
	})
	title := v.T("retrieve.gap", "method", verdict.NameB, "baseline", verdict.NameA)
	return kit.Section{ID: "gap", Title: title, Body: g.Group{verdict.Card(v.Ctx, "gap", false), methods}}
}

// spread shows what the mean hides: some queries are easy and some hopeless.
func (v ranking) spread() g.Node {
	const bins = 10
	counts := chart.Series{Kind: chart.Columns, Points: make([]chart.Point, bins)}
	for _, q := range v.Queries {
		counts.Points[min(int(q.AveragePrecision*bins), bins-1)].Y++
	}
	for i := range counts.Points {
		counts.Points[i].X = (float64(i) + 0.5) / bins
	}
	return chart.Plot{
		ID: "queries", Title: v.T("retrieve.queries"), Series: []chart.Series{counts},
		X: chart.Axis{Title: v.T("retrieve.precision_axis"), Max: 1}, Y: chart.Axis{Title: v.T("retrieve.queries_axis"), Whole: true},
		Rules: []chart.Rule{{At: v.MAP, Vertical: true, Label: "MAP " + v.Num(v.MAP, "3")}},
	}.Draw(v.Ctx)
}

func (v ranking) queries() g.Node {
	columns := v.columns("id query relevant average_precision:3 ndcg_at_10:3")
	if v.MethodGap != nil {
		columns = append(columns, kit.Column{Title: v.T("retrieve.baseline_gain", "method", v.T("retrieve.method."+v.Knobs.Text("baseline"))), Format: "3"})
	}
	return v.Table(kit.Table{
		ID: "queries", Title: v.T("retrieve.queries"), Len: len(v.Queries), Columns: columns,
		Chosen: func(i int) bool { return oneLine(v.Queries[i].Text) == oneLine(v.Query) },
		Row: func(i int) []any {
			q := v.Queries[i]
			run := kit.Span("long", kit.Quiet(kit.Clip(q.Text, 200), setQuery(oneLine(q.Text)), kit.Reveal("says")))
			cells := []any{q.ID, kit.Rich{Value: q.Text, Node: run}, q.Relevant, q.AveragePrecision, q.NDCG}
			if v.MethodGap != nil {
				cells = append(cells, v.Baseline[i].NDCG)
			}
			return cells
		},
	})
}
