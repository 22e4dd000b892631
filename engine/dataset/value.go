package dataset

import (
	"math"
	"strconv"
	"strings"
	"time"
)

const (
	secondsPerDay = 24 * 60 * 60
	sasEpoch      = -3653 * secondsPerDay // 1960-01-01 in Unix time
	isoTime       = "15:04:05.999999"
	isoDateTime   = "2006-01-02T" + isoTime
)

// parseCell reads the text of a cell of that kind. Text that is not of the kind
// is kept as it stands, with NaN for its number: nothing is lost or guessed.
func parseCell(kind Kind, s string) cell {
	s = strings.TrimRight(s, " ")
	if kind == Text {
		return cell{text: s, number: parseNumber(s)}
	}
	word := strings.TrimSpace(s)
	if v, ok := parseMissing(word); ok {
		return v
	}
	if kind != Number {
		if x := parseMoment(kind, word); !math.IsNaN(x) {
			return numberCell(kind, x) // so that 9:30 and 09:30:00 are one value
		}
		return cell{text: word, number: math.NaN()}
	}
	if x := parseNumber(word); !math.IsNaN(x) {
		return numberCell(Number, x)
	}
	return cell{text: s, number: math.NaN()}
}

// parseMissing knows the ways in which SAS writes a missing number.
func parseMissing(s string) (cell, bool) {
	if len(s) == 2 && s[0] == '.' && isSpecial(s[1]) {
		return cell{number: math.NaN(), special: s[1]}, true
	}
	return missing, s == "" || s == "."
}

func isSpecial(b byte) bool { return b == '_' || 'A' <= b && b <= 'Z' }

// parseNumber reads a finite decimal number, or gives NaN. It is stricter than
// strconv, which also takes "Inf", "1_000" and "0x1p4".
func parseNumber(s string) float64 {
	s = strings.TrimSpace(s)
	for i := range len(s) {
		switch c := s[i]; {
		case '0' <= c && c <= '9', c == '.', c == 'e', c == 'E':
		case (c == '-' || c == '+') && (i == 0 || s[i-1] == 'e' || s[i-1] == 'E'):
		default:
			return math.NaN()
		}
	}
	x, err := strconv.ParseFloat(s, 64)
	if err != nil {
		return math.NaN()
	}
	return x
}

// parseMoment gives SAS's number for a complete ISO 8601 date or time, or NaN.
func parseMoment(kind Kind, s string) float64 {
	switch kind {
	case Date:
		s += "T00:00"
	case Time:
		s = "1960-01-01T" + s
	}
	if strings.Count(s, ":") == 1 {
		s += ":00"
	}
	t, err := time.Parse(time.RFC3339, s+"Z") // the one layout that Go reads quickly
	if err != nil {
		return math.NaN()
	}
	seconds := float64(t.Unix()-sasEpoch) + float64(t.Nanosecond())/1e9
	if kind == Date {
		return seconds / secondsPerDay
	}
	return seconds
}

// numberCell spells a SAS number as its kind asks. A number that is no moment
// of the years 1 to 9999, or no time of day, stays a number.
func numberCell(kind Kind, x float64) cell {
	seconds, layout := x, isoDateTime
	switch kind {
	case Date:
		seconds, layout = math.Floor(x)*secondsPerDay, time.RFC3339
	case Time:
		layout = isoTime
	}
	const year1, year10000 = -715_509 * secondsPerDay, 2_936_550 * secondsPerDay
	if kind == Number || seconds < year1 || seconds >= year10000 || kind == Time && (x < 0 || x >= secondsPerDay) {
		return cell{text: formatNumber(x), number: x}
	}
	whole := math.Floor(seconds)
	micro := math.Round((seconds - whole) * 1e6)
	spelt := time.Unix(int64(whole)+sasEpoch, int64(micro)*1000).UTC().Format(layout)
	return cell{text: strings.TrimSuffix(spelt, "T00:00:00Z"), number: x}
}

func formatNumber(x float64) string {
	switch size := math.Abs(x); {
	case size == 0:
		return "0" // and never -0
	case size < 1e-7 || size >= 1e21:
		return strconv.FormatFloat(x, 'g', -1, 64)
	}
	return strconv.FormatFloat(x, 'f', -1, 64)
}

// isoMoment respells a date or time that can be read in only one way, such as
// SAS's 02JAN2014. It leaves other text alone, 01/02/2014 included.
func isoMoment(kind Kind, s string) string {
	if !math.IsNaN(parseMoment(kind, s)) {
		return s
	}
	days := []string{"2006-1-2", "2006/1/2", "2006.1.2", "2006年1月2日", "20060102", "2Jan2006", "2-Jan-2006", "2 Jan 2006", "2 January 2006", "Jan 2, 2006", "January 2, 2006"}
	clocks := []string{"", " 15:04", " 15:04:05", "T15:04:05", ":15:04", ":15:04:05"}
	if kind == Time {
		days, clocks = []string{""}, []string{"15:04", "15:04:05", "3:04 PM", "3:04:05 PM"}
	}
	for _, day := range days {
		for _, clock := range clocks {
			switch t, err := time.Parse(day+clock, s); {
			case err != nil:
			case kind == Time:
				return t.Format(isoTime)
			case kind == DateTime && clock != "":
				return t.Format(isoDateTime)
			case kind == Date && t.Format(isoTime) == "00:00:00":
				return t.Format(time.DateOnly)
			}
		}
	}
	return s
}
