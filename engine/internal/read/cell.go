package read

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"groundlab/engine/text"
)

// storedCell is a cell as a sheet's XML has it.
type storedCell struct {
	Address string    `xml:"r,attr"`
	Type    string    `xml:"t,attr"`
	Style   uint      `xml:"s,attr"`
	Value   string    `xml:"v"`
	Formula *struct{} `xml:"f"`
	Inline  richText  `xml:"is"`
}

// richText is a text, whole or in runs of one font. Its phonetic guide is left out.
type richText struct {
	Whole string   `xml:"t"`
	Runs  []string `xml:"r>t"`
}

func (t richText) String() string { return unescape(t.Whole + strings.Join(t.Runs, "")) }

var (
	escapedRune = regexp.MustCompile(`_x[0-9A-Fa-f]{4}_`)
	// formatText is what a number format shows as it stands: quoted or escaped
	// text, padding, and a colour, condition or currency in brackets.
	formatText = regexp.MustCompile(`"[^"]*"|[\\_*].|\[[^\]]*\]`)
)

// unescape undoes Excel's spelling of the characters that XML cannot hold. A
// carriage return goes, as it does from CSV.
func unescape(s string) string {
	if !strings.Contains(s, "_x") {
		return s
	}
	return escapedRune.ReplaceAllStringFunc(s, func(escaped string) string {
		code, _ := strconv.ParseUint(escaped[2:6], 16, 16)
		return strings.Trim(string(rune(code)), "\r")
	})
}

// isDateFormat knows a built-in format by its id (ECMA-376, 18.8.30), and any
// other by the letters in its code.
func isDateFormat(id int, code string) bool {
	if code == "" {
		return 14 <= id && id <= 22 || 27 <= id && id <= 36 || 45 <= id && id <= 47 || 50 <= id && id <= 58
	}
	return strings.ContainsAny(formatText.ReplaceAllString(code, ""), "ymdhsYMDHS")
}

// spell gives a cell as text: a number in its shortest spelling, and a date or time
// in ISO 8601, however Excel shows them.
func (w *Workbook) spell(c storedCell) (string, error) {
	switch {
	case c.Type == "inlineStr":
		return c.Inline.String() + unescape(c.Value), nil
	case c.Type == "str", c.Type == "e": // a formula's text, which may be empty, or its error
		return unescape(c.Value), nil
	case c.Value == "" && c.Formula != nil:
		return "", text.M("read.formula", "cell", Clip(c.Address))
	case c.Value == "":
		return "", nil
	case c.Type == "b":
		return strings.ToUpper(strconv.FormatBool(c.Value == "1" || c.Value == "true")), nil
	case c.Type == "d":
		return strings.TrimSuffix(strings.TrimSuffix(strings.TrimSuffix(c.Value, "Z"), ".000"), "T00:00:00"), nil
	case c.Type == "s":
		i, err := strconv.Atoi(strings.TrimSpace(c.Value))
		if err != nil || i < 0 || i >= len(w.shared) {
			return "", text.M("read.bad_cell", "cell", Clip(c.Address))
		}
		return w.shared[i], nil
	case c.Style > 0 && c.Style >= uint(len(w.isDate)):
		return "", text.M("read.bad_cell", "cell", Clip(c.Address))
	}
	days, err := strconv.ParseFloat(c.Value, 64)
	if err == nil && len(w.isDate) > 0 && w.isDate[c.Style] {
		return w.moment(days), nil
	}
	return shortest(c.Value), nil
}

// shortest respells 1.1000000000000001, as Excel stores it, as 1.1.
func shortest(number string) string {
	x, err := strconv.ParseFloat(number, 64)
	if err != nil || !strings.ContainsAny(number, ".eE") {
		return number
	}
	if size := math.Abs(x); size != 0 && size < 1e-7 || size >= 1e21 {
		return strconv.FormatFloat(x, 'g', -1, 64)
	}
	return strconv.FormatFloat(x, 'f', -1, 64)
}

// moment spells Excel's count of days, to the millisecond that Excel keeps.
func (w *Workbook) moment(days float64) string {
	const (
		clock      = "15:04:05.999"
		dayInMilli = 24 * 60 * 60 * 1000
		year10000  = 2_958_466
	)
	epoch := time.Date(1899, 12, 30, 0, 0, 0, 0, time.UTC)
	switch {
	case !(math.Abs(days) < year10000):
		return strconv.FormatFloat(days, 'g', -1, 64)
	case w.from1904:
		epoch = time.Date(1904, 1, 1, 0, 0, 0, 0, time.UTC)
	case 0 < days && days < 60: // Excel counts a 29 February 1900
		epoch = epoch.AddDate(0, 0, 1)
	}
	milli := int64(math.Round(days * dayInMilli))
	t := time.UnixMilli(epoch.UnixMilli() + milli).UTC()
	switch {
	case 0 <= days && days < 1:
		return t.Format(clock)
	case milli%dayInMilli == 0:
		return t.Format(time.DateOnly)
	}
	return t.Format(time.DateOnly + "T" + clock)
}
