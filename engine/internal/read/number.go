package read

import (
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"groundlab/engine/text"
)

// decimalMarks records which marks a table's first rows use beyond doubt.
type decimalMarks struct {
	point, comma bool
	// commaLikely says that semicolons part the cells, as where 1.250 is over a thousand.
	commaLikely bool
}

func findDecimalMarks(found []row, separator rune) (marks decimalMarks) {
	for _, r := range found {
		for _, cell := range r.cells {
			cell = plainDigits(cell)
			if !strings.ContainsAny(cell, ".,") || !isNumber(cell) || grouped(cell, ",") || grouped(cell, ".") {
				continue
			}
			point, comma := strings.LastIndex(cell, "."), strings.LastIndex(cell, ",")
			marks.point = marks.point || point > comma
			marks.comma = marks.comma || comma > point
		}
	}
	// A spreadsheet that writes decimal commas never separates cells with them.
	marks.point = marks.point || separator == ','
	marks.commaLikely = marks.comma || separator == ';'
	return marks
}

// grouped reports whether s could be a whole number with mark between its thousands.
func grouped(s, mark string) bool {
	s = strings.TrimLeft(s, "+-")
	first, rest, found := strings.Cut(s, mark)
	if !found || len(first) == 0 || len(first) > 3 || first[0] == '0' || !allDigits(first) {
		return false
	}
	for group := range strings.SplitSeq(rest, mark) {
		if len(group) != 3 || !allDigits(group) {
			return false
		}
	}
	return true
}

func allDigits(s string) bool { return strings.Trim(s, "0123456789") == "" }

func isNumber(cell string) bool {
	_, ok := parseNumber(cell, decimalMarks{point: true})
	return ok
}

// ambiguous reports a cell such as 1,234 whose table doesn't settle its meaning.
func (m decimalMarks) ambiguous(cell string) bool {
	return m.point == m.comma && strings.Count(cell, ",") == 1 && grouped(cell, ",") ||
		m.commaLikely && !m.point && strings.Count(cell, ".") == 1 && grouped(cell, ".")
}

// plainDigits respells a number that was typed in full width or with a true minus,
// and closes up thousands that blanks set off.
func plainDigits(cell string) string {
	if !strings.ContainsFunc(cell, func(r rune) bool { return r == ' ' || r >= utf8.RuneSelf }) {
		return cell
	}
	cell = strings.Map(func(r rune) rune {
		switch {
		case r == '−':
			return '-'
		case unicode.IsSpace(r):
			return ' '
		case '！' <= r && r <= '～':
			return r - '！' + '!'
		}
		return r
	}, cell)
	if whole := cell[:strings.IndexAny(cell+".", ".,")]; grouped(whole, " ") {
		return strings.ReplaceAll(whole, " ", "") + cell[len(whole):]
	}
	return cell
}

func parseNumber(cell string, marks decimalMarks) (float64, bool) {
	cell, percent := strings.CutSuffix(plainDigits(cell), "%")
	cell = strings.TrimSpace(cell)
	if cell == "" || strings.Trim(cell, "0123456789+-.,eE") != "" || strings.Contains(cell, "_") {
		return 0, false // ParseFloat would also take Inf and hexadecimal
	}
	if comma := strings.LastIndex(cell, ","); comma >= 0 {
		whole, _, _ := strings.Cut(cell, ".")
		switch {
		case grouped(whole, ",") && (whole != cell || !marks.comma || strings.Count(cell, ",") > 1):
			cell = strings.ReplaceAll(whole, ",", "") + cell[len(whole):]
		case grouped(cell[:comma], "."):
			cell = strings.ReplaceAll(cell[:comma], ".", "") + "." + cell[comma+1:]
		default:
			cell = cell[:comma] + "." + cell[comma+1:]
		}
	}
	if percent {
		cell += "e-2" // exact, where dividing would round twice
	}
	x, err := strconv.ParseFloat(cell, 64)
	return x, err == nil
}

// Missing reports whether a cell is empty or spells "no value", as NA does.
func Missing(cell string) bool {
	if len(cell) > len("#N/A") {
		return false
	}
	switch strings.ToLower(cell) {
	case "", ".", "-", "na", "n/a", "#n/a", "nan", "null", "none":
		return true
	}
	return false
}

// Number reads a cell of the current row as [Table.ReadNumber] does.
func (t *Table) Number(column int) (float64, error) {
	x, err := t.ReadNumber(t.Header[column], t.Row[column])
	if err != nil {
		return x, OnLine(t.file, t.Line, err)
	}
	return x, nil
}

// ReadNumber reads a field's text as a finite number, or NaN if it is [Missing]. It
// takes 12.5, 12,5, 1.25e1, 1,250.5 and 85%. It takes 1,250 only where the table's
// other numbers show what the comma means. A nil table writes decimal points.
func (t *Table) ReadNumber(field, cell string) (float64, error) {
	cell = strings.TrimSpace(cell)
	if Missing(cell) {
		return math.NaN(), nil
	}
	marks := decimalMarks{point: true}
	if t != nil {
		marks = t.marks
	}
	if marks.point && !strings.ContainsFunc(cell, func(r rune) bool { return r != '.' && (r < '0' || r > '9') }) { // as most are
		if x, err := strconv.ParseFloat(cell, 64); err == nil {
			return x, nil
		}
	}
	id := "read.ambiguous_number"
	if !marks.ambiguous(strings.TrimRight(plainDigits(cell), "% ")) {
		if x, ok := parseNumber(cell, marks); ok {
			return x, nil
		}
		id = "read.not_number"
	}
	return math.NaN(), text.M(id, "column", Clip(field), "value", Clip(cell))
}

// DecimalCommas reports whether the table writes its decimals with a comma alone.
func (t *Table) DecimalCommas() bool { return t != nil && t.marks.comma && !t.marks.point }

// Typed reads a number that stands alone, with no table to show what its comma
// means. decimalComma says whether 1,250 is a little over one.
func Typed(s string, decimalComma bool) (float64, bool) {
	return parseNumber(s, decimalMarks{comma: decimalComma})
}
