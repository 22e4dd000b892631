package dataset

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"groundlab/engine/text"
)

// A filter needs no quotes around a word, so nearly any slip would parse. These
// checks refuse what would otherwise give other rows than were meant.

// checkSought refuses a bare word that is more likely a part of an expression.
func (p *filterParser) checkSought(sought token, holds func(value string) bool) {
	found := func(c *Column) bool { return slices.ContainsFunc(c.values, holds) }
	variable, meant := p.data.Column(sought.text), p.data.nearestName(sought.text)
	switch {
	case variable != nil:
		p.fail(text.M("dataset.filter_variable", "column", variable.Name))
	case meant != "" && !slices.ContainsFunc(p.data.Columns, found):
		p.fail(text.M("dataset.filter_mistyped", "value", sought.text, "variable", meant))
	case isExpression(sought.text, func(name string) bool { return p.data.Column(name) != nil }):
		p.refuseUnlessFound(sought)
	}
}

// isExpression reports whether a bare word looks like more than a word: it has a sign
// that no filter knows, as AGE≈65 does, or joins on a known name, as AGE大于65 does.
func isExpression(word string, known func(name string) bool) bool {
	names := strings.FieldsFunc(word, func(r rune) bool { return !isName(string(r)) })
	return hasStrangeSign(word) || !isName(word) && slices.ContainsFunc(names, known)
}

func hasStrangeSign(word string) bool {
	return strings.ContainsFunc(word, func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Mark, unicode.Digit) && !strings.ContainsRune("-_.:+%'/", r)
	})
}

func (p *filterParser) refuseUnlessFound(t token) {
	if !p.data.mentions(t.text) {
		p.fail(text.M("dataset.filter_unreadable", "found", t.typed))
	}
}

// mentions reports whether a cell or a variable's name has that text in it, in any letter case.
func (d *Dataset) mentions(part string) bool {
	part = strings.ToUpper(part)
	has := func(s string) bool { return strings.Contains(strings.ToUpper(s), part) }
	return slices.ContainsFunc(d.Columns, func(c *Column) bool { return has(c.Name) || slices.ContainsFunc(c.values, has) })
}

// checkValue judges the right side of a comparison, whose cell is v.
func (p *filterParser) checkValue(c *Column, operator string, right token, v cell) error {
	equality := slices.Equal(orders(operator), []int{0})
	refuse := func(id string) error { return text.M(id, "column", c.Name, "value", right.text) }
	stranger := right.kind == word && !c.holds(right.text)
	if meant := p.data.nearestName(right.text); stranger && meant != "" {
		return text.M("dataset.filter_mistyped", "value", right.text, "variable", meant)
	}
	switch {
	case v.text == "", c.Kind == Number && math.IsNaN(v.number):
		return refuse("dataset.filter_not_number")
	case c.Kind == Number, equality && c.holds(right.text):
	case c.Kind != Text:
		// A part of a date is a span of time, which has a plain "before" and "from".
		opensSpan := c.Kind != Time && isISO(v.text) && slices.Contains([]string{"<", "lt", ">=", "ge"}, operator)
		if math.IsNaN(v.number) && !opensSpan {
			return refuse("dataset.filter_not_date")
		}
	case c.isDTC():
		if !isISO(v.text) && (stranger || !equality) {
			return refuse("dataset.filter_not_date")
		}
	case !stranger || !math.IsNaN(v.number) || isISO(v.text):
	case !equality, operator == "ne" && len(right.text) > len("NA") && isName(right.text):
		return refuse("dataset.filter_unknown")
	case isExpression(right.text, c.holds):
		return text.M("dataset.filter_unreadable", "found", right.typed)
	}
	return nil
}

// isISO reports whether s is an ISO 8601 date and time, or the start of one.
func isISO(s string) bool {
	const least = "0001-01-01T00:00:00"
	if len(s) < len(least) {
		if len(s) < len("0001") || !strings.Contains("-T:", least[len(s):len(s)+1]) {
			return false
		}
		s += least[len(s):]
	}
	return !math.IsNaN(parseMoment(DateTime, strings.ToUpper(s)))
}

func isName(s string) bool {
	return strings.Trim(strings.ToUpper(s), "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_") == ""
}

// nearestName gives a variable whose name is a slip or two away from word, or "".
func (d *Dataset) nearestName(word string) (name string) {
	const longestName = 32
	if len(word) > longestName || !isName(word) {
		return ""
	}
	most := min(len(word)/4, 2)
	if len(word) == 7 { // as are most of CDISC's names
		most = 2
	}
	for _, c := range d.Columns {
		if slips := editDistance(strings.ToUpper(word), c.Name[:min(len(c.Name), longestName)]); slips <= most {
			name, most = c.Name, slips-1
		}
	}
	return name
}

// editDistance counts the letters to add, drop, change or swap to make b of a.
func editDistance(a, b string) int {
	cost := make([][]int, len(a)+1)
	for i := range cost {
		cost[i] = make([]int, len(b)+1)
		for j := range cost[i] {
			switch {
			case i == 0 || j == 0:
				cost[i][j] = i + j
			case a[i-1] == b[j-1]:
				cost[i][j] = cost[i-1][j-1]
			case i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1]:
				cost[i][j] = 1 + min(cost[i-2][j-2], cost[i-1][j], cost[i][j-1])
			default:
				cost[i][j] = 1 + min(cost[i-1][j-1], cost[i-1][j], cost[i][j-1])
			}
		}
	}
	return cost[len(a)][len(b)]
}
