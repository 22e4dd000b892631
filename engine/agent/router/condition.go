package router

import (
	"math"
	"slices"
	"strings"

	"groundlab/engine/dataset"
	"groundlab/engine/sdtm"
	"groundlab/engine/text"
)

// condition is one test of a dataset's rows.
type condition struct {
	variable, operator string
	values             []string
	negated            bool
}

// String writes the condition in the language of [dataset.Dataset.Filter].
func (c condition) String() string {
	if c.negated {
		c.negated = false
		if c.operator == "missing" {
			return c.variable + " is not missing"
		}
		return "not (" + c.String() + ")"
	}
	switch {
	case c.operator == "missing":
		return c.variable + " is missing"
	case c.operator == "partial":
		return c.variable + " is not missing and " + c.variable + ` not like "____-__-__%"`
	case c.operator == "is" && len(c.values) == 1:
		return c.variable + " = " + quoted(c.values[0])
	case c.operator == "is":
		var all []string
		for _, value := range c.values {
			all = append(all, quoted(value))
		}
		return c.variable + " in (" + strings.Join(all, ", ") + ")"
	}
	return c.variable + " " + c.operator + " " + strings.Join(c.values, " and ")
}

// asStated reads "not resolved" as the value NOT RESOLVED, where the data have one.
// An event that was fatal, or whose outcome is unknown, is neither.
func (c condition) asStated(table sheet) condition {
	if !c.negated || c.operator != "is" || len(c.values) != 1 {
		return c
	}
	opposite := "NOT " + strings.ReplaceAll(c.values[0], "/", "/NOT ")
	if values := spellings(table.Column(c.variable), []string{opposite}); values != nil {
		c.values, c.negated = values, false
	}
	return c
}

func quoted(value string) string { return `"` + strings.ReplaceAll(value, `"`, `""`) + `"` }

// columnsOf lists the columns of a table that a term's variable may mean.
func columnsOf(t term, table sheet) (columns []*dataset.Column) {
	for name := range strings.SplitSeq(t.variable, "/") {
		if column := table.Column(prefixed(name, table)); column != nil {
			columns = append(columns, column)
		}
	}
	return columns
}

func columnOf(t term, table sheet) *dataset.Column {
	if columns := columnsOf(t, table); len(columns) > 0 {
		return columns[0]
	}
	return nil
}

// isQuantity tells a measurement from a code, such as a site's, and from a date.
func isQuantity(c *dataset.Column) bool {
	if strings.HasSuffix(c.Name, "ID") || strings.HasSuffix(c.Name, "DTC") || c.Kind != dataset.Number && c.Kind != dataset.Text {
		return false
	}
	return len(c.Values()) > 1 && !slices.ContainsFunc(c.Numbers()[1:], math.IsNaN)
}

// conditionOf puts a term to a table. Where the table has no such value, a count
// of 0 could mean only that it spells the value otherwise, so that is an error.
func conditionOf(t term, table sheet) (condition, error) {
	if t.places != nil {
		return valueCondition(t, table), nil
	}
	columns := columnsOf(t, table)
	if len(columns) == 0 {
		name, _, _ := strings.Cut(t.variable, "/")
		return condition{}, text.M("sdtm.gap.variable", "dataset", table.Name, "variables", prefixed(name, table))
	}
	c := condition{variable: columns[0].Name, operator: t.operator, values: t.values}
	switch {
	case t.concept == "quantity" && (!isQuantity(columns[0]) || c.variable == "AGE" && !inYears(table)):
		return c, cannot(t)
	case t.operator == "partial" && !strings.HasSuffix(c.variable, "DTC"):
		return c, cannot(t)
	case t.concept == "quantity", t.operator != "=":
		return c, nil
	}
	c.operator = "is"
	for _, column := range columns {
		if values := spellings(column, t.values); len(values) > 0 {
			return condition{variable: column.Name, operator: "is", values: values}, nil
		}
	}
	terms, present := sdtm.Codelist(table.Dataset, c.variable), columns[0].Values()[1:]
	standardOnly := !slices.ContainsFunc(present, func(value string) bool { return !slices.Contains(terms, value) })
	if t.concept == "id" || slices.Contains(terms, t.values[0]) && standardOnly && (len(present) > 0 || strings.HasSuffix(c.variable, "FL")) {
		c.values = t.values[:1]
		return c, nil
	}
	return c, text.M("chat.refuse.value", "words", t.typed, "dataset", table.Name, "variable", c.variable)
}

// valueCondition takes the first variable of the table that has the value, with
// all its spellings there.
func valueCondition(t term, table sheet) condition {
	c := condition{operator: "is"}
	for _, p := range t.places {
		if p.dataset == table.Name && (c.variable == "" || c.variable == p.variable) {
			c.variable, c.values = p.variable, append(c.values, p.value)
		}
	}
	return c
}

// spellings lists the column's values that are one of those wanted. A wanted
// value that starts with ~ must be a word of just one value.
func spellings(column *dataset.Column, wanted []string) (values []string) {
	part, loose := strings.CutPrefix(wanted[0], "~")
	for _, value := range column.Values()[1:] {
		upper := strings.ToUpper(strings.TrimSpace(value))
		same := func(w string) bool {
			return strings.ToUpper(strings.TrimSpace(w)) == upper || w == "Y" && upper == "YES"
		}
		repeated := slices.ContainsFunc(values, func(v string) bool { return strings.EqualFold(v, value) })
		if !repeated && (slices.ContainsFunc(wanted, same) || loose && wordOf(part, upper)) {
			values = append(values, value)
		}
	}
	if loose && len(values) > 1 {
		return nil
	}
	return values
}

func wordOf(part, value string) bool {
	return slices.ContainsFunc(split(value), func(w word) bool { return w.typed == part })
}

func inYears(table sheet) bool {
	unit := table.Column("AGEU")
	return unit == nil || !slices.ContainsFunc(unit.Values()[1:], func(u string) bool { return !strings.HasPrefix(strings.ToUpper(u), "YEAR") })
}

// leftEarly is the conditions on DS for a subject who began and did not complete.
func leftEarly(ds sheet) ([]condition, error) {
	if lacks := ds.lacks("DSCAT", "DSDECOD"); len(lacks) > 0 {
		return nil, text.M("sdtm.gap.variable", "dataset", ds.Name, "variables", lacks)
	}
	event, err := conditionOf(term{typed: "DISPOSITION EVENT", variable: "DSCAT", operator: "=", values: []string{"DISPOSITION EVENT"}}, ds)
	stayed := condition{variable: "DSDECOD", operator: "is", negated: true}
	for _, value := range ds.Column("DSDECOD").Values() {
		if upper := strings.ToUpper(value); strings.Contains(upper, "COMPLETE") || strings.Contains(upper, "SCREEN") {
			stayed.values = append(stayed.values, value)
		}
	}
	if stayed.values == nil {
		stayed.values = []string{"COMPLETED"}
	}
	return []condition{event, stayed}, err
}

// cannot refuses a question for the sake of words that would change its answer.
func cannot(words ...term) error {
	var typed []string
	for _, t := range words {
		typed = append(typed, t.typed)
	}
	return text.M("chat.refuse.words", "words", strings.Join(slices.Compact(typed), " … "))
}
