package dataset

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"groundlab/engine/text"
)

// orders gives each comparison the outcomes of [cmp.Compare] that satisfy it.
func orders(operator string) []int {
	switch operator {
	case "=", "==", "eq", "ne": // the caller negates ne
		return []int{0}
	case "<", "lt":
		return []int{-1}
	case "<=", "le":
		return []int{-1, 0}
	case ">", "gt":
		return []int{1}
	case ">=", "ge":
		return []int{0, 1}
	}
	return nil
}

// comparison is how two cells are held against each other.
type comparison struct {
	wanted       []int // outcomes of [cmp.Compare]
	numeric      bool
	exactCase    bool
	missingLeast bool
}

func (c comparison) isEquality() bool { return slices.Equal(c.wanted, []int{0}) }

func (c comparison) holds(a, b cell) bool {
	var order int
	switch {
	case a.text == "" || b.text == "":
		if !c.missingLeast && !c.isEquality() {
			return false
		}
		order = cmp.Compare(len(a.text), len(b.text))
	case c.numeric:
		if math.IsNaN(a.number) || math.IsNaN(b.number) {
			return false
		}
		order = cmp.Compare(a.number, b.number)
	case c.exactCase:
		order = strings.Compare(a.text, b.text)
	default:
		order = strings.Compare(strings.ToUpper(a.text), strings.ToUpper(b.text))
	}
	return slices.Contains(c.wanted, order)
}

func (c *Column) cell(code int) cell { return cell{text: c.values[code], number: c.numbers[code]} }

// holds reports whether some cell is that text, in any letter case.
func (c *Column) holds(value string) bool {
	return slices.ContainsFunc(c.values, func(v string) bool { return strings.EqualFold(v, value) })
}

// compare tests a column against the right side of a comparison.
func (p *filterParser) compare(c *Column, operator string, right token) test {
	how := comparison{wanted: orders(operator), missingLeast: p.asSAS, exactCase: p.asSAS && right.kind == quoted}
	// A bare word is a value, if the column has it, before it is a variable's name.
	if other := p.data.Column(right.text); other != nil && right.kind == word && !c.holds(right.text) {
		return p.compareColumns(c, other, how)
	}
	v := parseCell(c.Kind, right.text)
	if c.Kind != Text && c.Kind != Number {
		v = parseCell(c.Kind, isoMoment(c.Kind, right.text))
	}
	switch {
	case how.isEquality() && v.special != 0:
		return func(row int) bool { return c.Special(row) == right.text }
	case how.isEquality() && v.text == "":
		return func(row int) bool { return c.Code(row) == Missing && !(p.asSAS && c.Special(row) != "") }
	}
	if err := p.checkValue(c, operator, right, v); err != nil {
		p.fail(err)
	}
	// Text such as LBORRES is ordered as numbers, but "01" is not the subject "1",
	// and 2014 is a year to a date.
	how.numeric = !math.IsNaN(v.number) && (c.Kind != Text || !how.isEquality() && right.kind == word && !c.isDTC())
	return c.where(func(code int) bool { return how.holds(c.cell(code), v) })
}

func (c *Column) isDTC() bool { return c.Kind == Text && strings.HasSuffix(c.Name, "DTC") }

func (p *filterParser) compareColumns(a, b *Column, how comparison) test {
	if a.Kind >= Date && b.Kind >= Date && a.Kind != b.Kind {
		p.fail(text.M("dataset.filter_kinds", "column", a.Name, "other", b.Name))
	}
	how.numeric, how.exactCase = a.Kind == Number || b.Kind == Number, p.asSAS
	return func(row int) bool { return how.holds(a.cell(a.Code(row)), b.cell(b.Code(row))) }
}

// match reads a pattern, and tests a column's text against it.
func (p *filterParser) match(c *Column, fits func(value, pattern string) bool) test {
	pattern := p.value()
	if other := p.data.Column(pattern.text); other != nil && pattern.kind == word {
		p.fail(text.M("dataset.filter_pattern", "column", other.Name))
	}
	if pattern.kind == word && hasStrangeSign(pattern.text) {
		p.refuseUnlessFound(pattern)
	}
	fold := strings.ToUpper
	if p.asSAS && pattern.kind == quoted {
		fold = func(s string) string { return s }
	}
	wanted := fold(pattern.text)
	return c.where(func(code int) bool { return fits(fold(c.values[code]), wanted) })
}

// like matches SQL's pattern, in which % is any text and _ any one character.
// After a mismatch it need only go back to the latest %.
func like(value, pattern string) bool {
	v, p := []rune(value), []rune(pattern)
	i, j, backI, backJ := 0, 0, 0, -1
	for i < len(v) {
		switch {
		case j < len(p) && p[j] == '%':
			j++
			backI, backJ = i, j
		case j < len(p) && (p[j] == '_' || p[j] == v[i]):
			i, j = i+1, j+1
		case backJ >= 0:
			backI++
			i, j = backI, backJ
		default:
			return false
		}
	}
	return strings.Trim(string(p[j:]), "%") == ""
}
