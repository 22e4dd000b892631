package audit

import (
	"math"
	"slices"
	"sort"
	"strings"
	"unicode"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"groundlab/engine/dataset"
	"groundlab/engine/lab/audit"
	"groundlab/site/internal/kit"
)

// firstCategory picks a variable whose counts are worth a look.
func firstCategory(d *dataset.Dataset) *dataset.Column {
	for _, column := range d.Columns {
		if distinct := len(column.Values()) - 1; distinct > 1 && distinct <= 20 && column.Kind == dataset.Text && column.MissingCells() == 0 && !strings.HasSuffix(column.Name, "ID") {
			return column
		}
	}
	return d.Columns[0]
}

func variableList(c *kit.Ctx, r *audit.DatasetResult, chosen *dataset.Column) g.Node {
	return c.Table(kit.Table{
		ID: "variables", Title: c.Term("table", "variables"), Len: len(r.Variables),
		Columns: []kit.Column{{Title: c.Term("column", "name")}, {Title: c.Term("column", "type")}, {Title: c.Term("column", "missing")}, {Title: c.Term("column", "distinct")}},
		Chosen:  func(i int) bool { return r.Variables[i].Name == chosen.Name },
		Row: func(i int) []any {
			v := r.Variables[i]
			choose := kit.Quiet(v.Name, g.If(v.Label != "", kit.Tip(v.Label)), kit.Set("ui.variable", v.Name, "ui.values-page", nil), kit.Reveal("section-values"))
			return []any{kit.Rich{Value: v.Name, Node: choose}, c.T("dataset.kind." + v.Kind.String()), v.Missing, v.Distinct}
		},
	})
}

// valueCounts is PROC FREQ over the matched rows. A value narrows the filter.
func valueCounts(c *kit.Ctx, r *audit.DatasetResult, column *dataset.Column) g.Node {
	counts := countValues(column, r.Selected)
	var codes []int
	for code, n := range counts {
		if n > 0 {
			codes = append(codes, code)
		}
	}
	sort.Slice(codes, func(i, j int) bool {
		a, b := codes[i], codes[j]
		return counts[a] > counts[b] || counts[a] == counts[b] && a < b
	})
	return c.Table(kit.Table{
		ID: "values", Title: column.Name, Len: len(codes),
		Columns: []kit.Column{{Title: c.T("dataset.value")}, {Title: c.Term("column", "rows")}, {Title: c.T("dataset.share"), Format: "pct"}},
		Row: func(i int) []any {
			code := codes[i]
			value, share := column.Values()[code], float64(counts[code])/float64(r.Matched)
			test, words := " = "+quoteValue(value), valueText(c, kit.Clip(value, 28))
			switch {
			case code == dataset.Missing:
				test, words = " is missing", g.Text(c.T("dataset.missing"))
			case column.Kind != dataset.Text && math.IsNaN(column.Numbers()[code]), len(value) > 200:
				test = " contains " + quoteValue(strings.TrimSuffix(kit.Clip(value, 200), "…"))
			}
			filter := h.Button(h.Type("button"), h.Class("quiet"), kit.Set("filter", narrowed(c.Knobs.Text("filter"), quoteName(column.Name)+test), "offset", nil), kit.Reveal("figure"), words)
			return []any{kit.Rich{Value: value, Node: filter}, counts[code],
				kit.Rich{Value: share, Node: g.Group{g.Text(c.Num(share, "pct") + " "), kit.Meter(kit.Info, share)}}}
		},
	})
}

// narrowed joins a condition to a filter, unless that already ends with it.
func narrowed(filter, condition string) string {
	filter = strings.TrimSpace(strings.TrimRight(filter, "; "))
	words := strings.FieldsFunc(strings.ToLower(filter), func(r rune) bool { return !unicode.IsLetter(r) && r != '_' })
	if len(words) > 1 && words[0] == "where" && strings.EqualFold(filter[:len("where")], "where") {
		filter = strings.TrimSpace(filter[len("where"):])
	}
	switch {
	case filter == "":
		return condition
	case slices.Contains(words, "or") || strings.Contains(filter, "|"):
		filter = "(" + filter + ")"
	case strings.HasSuffix(filter, " and "+condition) || filter == condition:
		return filter
	}
	return filter + " and " + condition
}
