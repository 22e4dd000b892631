package audit

import (
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"groundlab/engine/dataset"
	"groundlab/engine/lab/audit"
	"groundlab/site/internal/kit"
)

func datasetPage() kit.Page {
	return kit.Define(kit.Page{
		Experiment: "dataset", Real: true,
		Knobs:     []string{"name", "sort", "encoding"},
		Inline:    []string{"filter"},
		FileKnobs: []string{"name", "filter", "sort", "offset"},
		HalfTyped: []string{"dataset.filter_", "dataset.sort_", "dataset.no_column"}, WordsRefusal: true,
		Presets: []kit.Preset{
			{ID: "partial", Set: "name=AE&filter=AESTDTC not like ____-__-__%25"},
			{ID: "zeros", Set: "name=EX&filter=EXDOSE %3D 0"},
			{ID: "early", Set: "name=AE&filter=AESTDY < 1&sort=AESTDY"},
		},
	}, datasetView)
}

func datasetView(c *kit.Ctx, r *audit.DatasetResult) kit.View {
	var tabs, menu []kit.Option
	for _, d := range r.Datasets {
		tabs = append(tabs, kit.Option{Value: d.Name, Label: d.Name})
		menu = append(menu, kit.Option{Value: d.Name, Label: strings.TrimSuffix(d.Name+" · "+d.Label, " · ")})
	}
	if c.Knobs.Text("name") == "" { // the empty name is the dataset that the page opens on
		for i := range menu {
			if menu[i].Value == r.Data.Name {
				menu[i].Value = ""
			}
		}
	}
	const mostTabs = 16 // past which the menu is easier
	view := kit.View{
		Says:      datasetSays(c, r),
		Headlines: []kit.Headline{{Metric: "rows"}, {Metric: "columns"}, {Metric: "matched"}},
		Figure: kit.Div("viewer", kit.Div("query-box", c.Knob("filter", nil), g.If(c.Refusal != "", kit.Callout(kit.Bad, h.Role("alert"), g.Text(c.Refusal)))),
			g.If(len(tabs) > 1 && len(tabs) <= mostTabs, kit.Tabs("name", c.Term("knob", "name"), r.Data.Name, tabs, "offset", "filter", "sort")),
			viewerPage(c, r)),
		Choices: map[string][]kit.Option{"name": menu},
	}
	if len(r.Data.Columns) > 0 {
		chosen := r.Data.Column(c.UI("variable"))
		if chosen == nil {
			chosen = firstCategory(r.Data)
		}
		view.Sections = []kit.Section{
			{ID: "variables", Title: c.Term("table", "variables"), Body: variableList(c, r, chosen), Half: true},
			{ID: "values", Title: c.T("dataset.values", "variable", chosen.Name), Body: valueCounts(c, r, chosen), Half: true},
		}
	}
	view.Sections = append(view.Sections, kit.Section{ID: "datasets", Title: c.Term("table", "datasets"), Body: datasetList(c, r)})
	return view
}

func datasetSays(c *kit.Ctx, r *audit.DatasetResult) g.Node {
	id, name, subjects := "dataset.says", r.Data.Name, 0
	if strings.TrimSpace(c.Knobs.Text("filter")) != "" {
		id = "dataset.says_filtered"
	}
	if r.Data.Label != "" {
		name = c.T("dataset.labelled", "name", name, "label", r.Data.Label)
	}
	if column := r.Data.Column("USUBJID"); column != nil {
		for _, n := range countValues(column, r.Selected)[dataset.Missing+1:] {
			subjects += min(n, 1)
		}
	}
	if subjects > 0 {
		id += "_subjects"
	}
	return c.P(id, "name", name, "rows", r.Rows, "columns", r.Columns, "matched", r.Matched, "subjects", subjects)
}

// countValues counts each of a column's values, by code, in those rows.
func countValues(column *dataset.Column, rows []int) []int {
	counts := make([]int, len(column.Values()))
	for _, row := range rows {
		counts[column.Code(row)]++
	}
	return counts
}

func viewerPage(c *kit.Ctx, r *audit.DatasetResult) g.Node {
	size := max(1, min(c.Knobs.Int("limit"), mostGridRows))
	from, to := r.Offset, r.Offset+min(r.Page.Len, size)
	grid := rowGrid{id: "rows", data: r.Data, columns: r.Data.Columns, rows: r.Selected[from:to]}
	grid.heading = func(column *dataset.Column) g.Node { return sortButton(r, column) }
	// A variable that the filter names should not need scrolling to.
	named := strings.FieldsFunc(strings.ToUpper(c.Knobs.Text("filter")), func(r rune) bool {
		return strings.ContainsRune(` =<>!^~?()&|"'＝＜＞！（）＆｜≤≥≠《》`, r)
	})
	for _, name := range named {
		if r.Data.Column(name) != nil {
			grid.marked = append(grid.marked, name)
		}
	}
	if len(grid.marked) > 0 {
		grid.columns = markedFirst(r.Data, grid.marked)
	}
	last := max(0, r.Matched-1) / size * size
	step := func(sign, id, label string, target int) g.Node {
		return kit.Button(sign, h.ID("rows-"+id), h.Aria("label", c.T(label)), kit.Set("offset", target), g.If(target == from, h.Aria("disabled", "true")))
	}
	next := from + size
	if next >= r.Matched {
		next = from
	}
	words := c.T("site.no_rows")
	if to > from {
		words = c.T("site.page", "from", from+1, "to", to, "n", r.Matched)
	}
	return kit.Div("table", grid.draw(c), kit.Div("table-foot",
		kit.Div("pager", step("«", "first", "dataset.first", 0), step("‹", "previous", "site.previous", max(0, from-size)),
			h.Span(g.Text(words)), step("›", "next", "site.next", next), step("»", "last", "dataset.last", last)),
		c.CSV(strings.ToLower(r.Data.Name), audit.RowsTable(r.Data, r.Selected))))
}

// sortButton goes from ascending to descending, and then to the file's order.
func sortButton(r *audit.DatasetResult, column *dataset.Column) g.Node {
	next, label := quoteName(column.Name), column.Name
	var state g.Node
	switch {
	case len(r.Order) == 0 || r.Order[0].Column != column:
	case r.Order[0].Descending:
		next, label, state = "", label+" ↓", h.Aria("sort", "descending")
	default:
		next, label, state = "-"+next, label+" ↑", h.Aria("sort", "ascending")
	}
	return g.Group{state, kit.Quiet(label, kit.Set("sort", next, "offset", nil))}
}

// quoteName quotes a name that is not SAS's, as a CSV file's may not be.
func quoteName(name string) string {
	if strings.Trim(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_") == "" && name != "NOT" && name != "WHERE" {
		return name
	}
	return quoteValue(name)
}

func quoteValue(value string) string { return `"` + strings.ReplaceAll(value, `"`, `""`) + `"` }

func datasetList(c *kit.Ctx, r *audit.DatasetResult) g.Node {
	t := c.ResultTable("datasets")
	if r.Invented {
		t.Columns = t.Columns[:4] // it has no files
	}
	t.PageSize, t.Chosen = 15, func(i int) bool { return r.Datasets[i].Name == r.Data.Name }
	t.Row = func(i int) []any {
		d := r.Datasets[i]
		open := kit.Quiet(d.Name, kit.Set("name", d.Name, "offset", nil, "filter", nil, "sort", nil), kit.Reveal("figure"))
		hash := kit.Rich{Value: d.SHA256, Node: h.Code(kit.Tip(d.SHA256), g.Text(kit.Clip(d.SHA256, 8)))}
		return []any{kit.Rich{Value: d.Name, Node: open}, d.Label, d.Rows, d.Columns, d.Format.String(), d.File, hash}[:len(t.Columns)]
	}
	return g.Group{c.Table(t), h.P(h.A(h.Href(c.Href("audit")), g.Text(c.T("dataset.audit"))))}
}
