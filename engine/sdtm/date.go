package sdtm

import (
	"math"
	"strings"
	"time"
)

// Dates says how a partial date, such as 2021-03, takes part in a comparison.
type Dates int

const (
	// Strict compares complete dates only.
	Strict Dates = iota
	// Interval reads a partial date as the range of days that it could be,
	// and decides when the whole range falls on one side.
	Interval
)

// String gives the mode's id.
func (d Dates) String() string { return [...]string{"strict", "interval"}[d] }

// verdict is the answer to a question that the data may be unable to settle.
type verdict uint8

const (
	no verdict = iota
	yes
	undecided
)

// before decides whether a falls on an earlier day than b or, where both have a
// time, at an earlier time.
func (d Dates) before(a, b date) verdict {
	switch {
	case d == Strict && !(a.complete() && b.complete()):
		return undecided
	case a.clock.comparable(b.clock):
		return when(a.second(a.clock.last) < b.second(b.clock.first))
	case a.latest < b.earliest:
		return yes
	case a.earliest >= b.latest:
		return no
	}
	return undecided
}

// differ decides whether a and b fall on different days, or at different times.
func (d Dates) differ(a, b date) verdict {
	return either(d.before(a, b), d.before(b, a))
}

// date is the range of days that a value could mean, counted from 1970-01-01.
// Of a missing or malformed value nothing is known, so its range is endless.
type date struct {
	earliest, latest   int32
	present, malformed bool
	clock              clock // only of a complete date
}

const (
	distantPast   = math.MinInt32
	distantFuture = math.MaxInt32
	unknown       = -1 // a component that is left out, or written as a hyphen
)

var (
	noDate  = date{earliest: distantPast, latest: distantFuture}
	badDate = date{earliest: distantPast, latest: distantFuture, present: true, malformed: true}
)

func (d date) complete() bool { return d.earliest == d.latest }

// incomplete reports whether the date is missing or partial, but not malformed.
func (d date) incomplete() bool { return !d.complete() && !d.malformed }

// earlier gives the range of whichever of two dates comes first.
func earlier(a, b date) date {
	if !a.present {
		return b
	} else if !b.present {
		return a
	}
	return date{earliest: min(a.earliest, b.earliest), latest: min(a.latest, b.latest), present: true, clock: earlierClock(a, b)}
}

// later gives the range of whichever of two dates comes last.
func later(a, b date) date {
	if !a.present {
		return b
	} else if !b.present {
		return a
	}
	return date{earliest: max(a.earliest, b.earliest), latest: max(a.latest, b.latest), present: true, clock: laterClock(a, b)}
}

// parseDate reads the part of ISO 8601 that SDTM uses: the extended format,
// cut short on the right or with a hyphen for each unknown component
// (2021---15), or a range of uncertainty (2021-03-01/2021-03-09).
func parseDate(s string) date {
	s = strings.TrimSpace(s) // stray blanks are a finding of their own
	if s == "" {
		return noDate
	}
	from, to, isRange := strings.Cut(s, "/")
	if !isRange {
		return parsePoint(s)
	}
	a, b := parsePoint(from), parsePoint(to)
	switch {
	case !a.malformed && !b.malformed && a.earliest <= b.latest:
		return date{earliest: a.earliest, latest: b.latest, present: true}
	case !a.malformed && isDuration(to):
		return date{earliest: a.earliest, latest: distantFuture, present: true}
	case isDuration(from) && !b.malformed:
		return date{earliest: distantPast, latest: b.latest, present: true}
	}
	return badDate
}

func parsePoint(s string) date {
	day, written, hasClock := strings.Cut(s, "T")
	clock, isClock := parseClock(written)
	ymd, n, rest := components(day, '-', [3]int{4, 2, 2})
	if n == 0 || rest != "" || hasClock && (n < 3 || !isClock) || !hasClock && ymd[n-1] == unknown {
		return badDate
	}
	y, m, d := ymd[0], ymd[1], ymd[2]
	firstMonth, lastMonth := m, m
	if m == unknown {
		firstMonth, lastMonth = 1, 12
	}
	if m == 0 || m > 12 || d == 0 || d > 28 && d > daysIn(max(y, 0), lastMonth) { // year 0 is a leap year
		return badDate
	}
	if y == unknown {
		return date{earliest: distantPast, latest: distantFuture, present: true}
	}
	if m != unknown && d != unknown {
		day := dayNumber(y, m, d)
		return date{earliest: day, latest: day, present: true, clock: clock}
	}
	firstDay, lastDay := d, d
	if d == unknown {
		firstDay, lastDay = 1, daysIn(y, lastMonth)
	}
	return date{earliest: dayNumber(y, firstMonth, firstDay), latest: dayNumber(y, lastMonth, lastDay), present: true}
}

// components reads up to three numbers of fixed width, each of which may be a
// hyphen. It gives how many it read, and what follows them.
func components(s string, separator byte, widths [3]int) (values [3]int, n int, rest string) {
	values = [3]int{unknown, unknown, unknown}
	for n, width := range widths {
		field := s
		if n > 0 {
			if s == "" || s[0] != separator {
				return values, n, s
			}
			field = s[1:]
		}
		switch {
		case strings.HasPrefix(field, "-"):
			s = field[1:]
		case leadingDigits(field) >= width:
			values[n] = 0
			for _, digit := range []byte(field[:width]) {
				values[n] = 10*values[n] + int(digit-'0')
			}
			s = field[width:]
		default:
			return values, n, s
		}
	}
	return values, len(widths), s
}

// isDuration reports whether s is an ISO 8601 duration, such as P2W or -PT15M.
func isDuration(s string) bool {
	s, ok := strings.CutPrefix(strings.TrimPrefix(s, "-"), "P")
	days, clock, hasClock := strings.Cut(s, "T")
	return ok && s != "" && hasUnits(days, "YMWD") && (!hasClock || clock != "" && hasUnits(clock, "HMS"))
}

// hasUnits reports whether s is numbers, each followed by one of units, in order.
func hasUnits(s, units string) bool {
	for s != "" {
		digits := leadingDigits(s)
		s = skipFraction(s[digits:])
		if digits == 0 || s == "" {
			return false
		}
		_, smaller, known := strings.Cut(units, s[:1])
		if !known {
			return false
		}
		s, units = s[1:], smaller
	}
	return true
}

func leadingDigits(s string) int {
	n := 0
	for n < len(s) && '0' <= s[n] && s[n] <= '9' {
		n++
	}
	return n
}

func skipFraction(s string) string {
	if len(s) > 1 && (s[0] == '.' || s[0] == ',') && leadingDigits(s[1:]) > 0 {
		return s[1+leadingDigits(s[1:]):]
	}
	return s
}

func daysIn(year, month int) int {
	return int(dayNumber(year, month+1, 1) - dayNumber(year, month, 1))
}

func dayNumber(year, month, day int) int32 {
	return int32(time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC).Unix() / secondsPerDay)
}

const secondsPerDay = 24 * 60 * 60

// String writes a complete date as YYYY-MM-DD, and another as its range.
func (d date) String() string {
	if d.complete() {
		return isoDay(d.earliest)
	}
	return isoDay(d.earliest) + "/" + isoDay(d.latest)
}

func isoDay(day int32) string {
	if day == distantPast || day == distantFuture {
		return "?"
	}
	midnight := time.Unix(int64(day)*secondsPerDay, 0).UTC().Format(time.RFC3339) // the one layout that Go writes quickly
	return strings.TrimSuffix(midnight, "T00:00:00Z")
}
