package support

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"groundlab/engine/internal/read"
)

// A number's key is its value, so 1,500,000 is 1.5 million, and 3 is three and 三.

func isDigit(r rune) bool { return '0' <= r && r <= '9' || '０' <= r && r <= '９' }

// figure reads a number in digits, unless it only numbers a list or cites a passage.
func (s *scanner) figure(start int) int {
	digits, end := digitsAt(s.text, start)
	before, after := s.text[:start], s.text[end:]
	numbersList := !s.started && (strings.HasPrefix(after, ".") || strings.HasPrefix(after, ")") || strings.HasPrefix(after, "、")) && after != "."
	cites := strings.HasSuffix(before, "[") || strings.HasSuffix(before, "[^") || strings.HasSuffix(before, "【")
	if len(digits) <= 2 && (numbersList || cites || s.pointing) {
		s.pointing = s.pointing || cites && !strings.HasPrefix(after, "]") && !strings.HasPrefix(after, "】")
		return end
	}
	for _, ordinal := range []string{"st", "nd", "rd", "th"} {
		if after[:lettersAt(after)] == ordinal {
			end += len(ordinal)
		}
	}
	value, ok := read.Typed(digits, false)
	if !ok || len(digits) > 15 { // a version, a date or a serial number
		return s.add(start, end, number, digits)
	}
	if suffix := after[:lettersAt(after)]; isMoney(before) && moneyScale(suffix) > 0 {
		value, end = value*moneyScale(suffix), end+len(suffix)
	}
	if strings.HasSuffix(before, "−") || strings.HasSuffix(before, " -") && !s.followsNumber(start) {
		value = -value
	}
	return s.scaled(start, end, value)
}

func isMoney(before string) bool {
	sign, _ := utf8.DecodeLastRuneInString(before)
	return unicode.Is(unicode.Sc, sign)
}

// moneyScale reads the end of $5M, and is 0 for other letters.
func moneyScale(suffix string) float64 {
	return map[string]float64{"k": 1e3, "m": 1e6, "b": 1e9, "bn": 1e9}[strings.ToLower(suffix)]
}

// followsNumber tells the dash of "20 -30" from a minus.
func (s *scanner) followsNumber(start int) bool {
	n := len(s.words)
	return n > 0 && s.words[n-1].kind == number && s.words[n-1].End == start-len(" -")
}

// digitsAt reads digits, and the points and commas between them.
func digitsAt(text string, start int) (digits string, end int) {
	var ascii []byte
	for end = start; end < len(text); {
		r, size := utf8.DecodeRuneInString(text[end:])
		next, _ := utf8.DecodeRuneInString(text[end+size:])
		if !isDigit(r) && !((r == '.' || r == ',') && isDigit(next)) {
			break
		}
		if r > '9' {
			r += '0' - '０'
		}
		ascii = append(ascii, byte(r))
		end += size
	}
	return string(ascii), end
}

// scaled takes in a number, with any word after it that multiplies it.
func (s *scanner) scaled(start, end int, value float64) int {
	after := strings.TrimPrefix(s.text[end:], " ")
	for _, scale := range []struct {
		word   string
		factor float64
	}{{"hundred", 100}, {"thousand", 1e3}, {"million", 1e6}, {"billion", 1e9}, {"trillion", 1e12}, {"万", 1e4}, {"亿", 1e8}, {"萬", 1e4}, {"億", 1e8}} {
		if strings.HasPrefix(after, scale.word) {
			value *= scale.factor
			end = len(s.text) - len(after) + len(scale.word)
		}
	}
	return s.unit(s.add(start, end, number, strconv.FormatFloat(value, 'g', 15, 64)))
}

// unit takes in the unit that follows a number, if one does, and returns its end.
func (s *scanner) unit(at int) int {
	rest := strings.TrimPrefix(strings.TrimPrefix(s.text[at:], " "), "-")
	start := len(s.text) - len(rest)
	for _, length := range []int{lettersAt(rest), len("分钟"), len("天")} {
		spelling := rest[:min(length, len(rest))]
		key, isUnit := unitsBySpelling()[strings.ToLower(spelling)]
		if isUnit && (length == lettersAt(rest) || lettersAt(rest) == 0) {
			return s.add(start, start+len(spelling), measure, key)
		}
	}
	return at
}

func (s *scanner) spelledNumber(start, end int, spelling string) int {
	value := numberWords()[spelling]
	if rest := s.text[end:]; value >= 20 && (strings.HasPrefix(rest, "-") || strings.HasPrefix(rest, " ")) {
		next := rest[1 : 1+lettersAt(rest[1:])]
		if n := numberWords()[next]; 0 < n && n < 10 {
			value, end = value+n, end+1+len(next)
		}
	}
	if spelling == "one" && !strings.HasPrefix(s.text[end:], " hundred") && !measures(s.text[end:]) {
		return s.add(start, end, filler, "")
	}
	return s.scaled(start, end, float64(value))
}

// measures tells the "one" of "one year" from that of "one of them".
func measures(rest string) bool {
	rest = strings.TrimLeft(rest, " -")
	return slices.ContainsFunc(units(), func(unit string) bool { return strings.HasPrefix(rest, unit) })
}

// chineseNumber reads a numeral such as 两百五十 or 二〇二四.
func (s *scanner) chineseNumber(start int) int {
	total, section, digits, end := 0.0, 0.0, 0.0, start
	for _, r := range s.text[start:] {
		n, ok := numberWords()[string(r)]
		if !ok || end-start > 60 {
			break
		}
		end += utf8.RuneLen(r)
		switch unit := float64(n); {
		case n < 10:
			digits = float64(10*digits) + unit
		case n < 10_000:
			section, digits = section+float64(max(digits, 1)*unit), 0
		default:
			total, section, digits = total+float64(max(section+digits, 1)*unit), 0, 0
		}
	}
	if s.text[start:end] == "一" && !measures(s.text[end:]) {
		return s.add(start, end, filler, "")
	}
	return s.scaled(start, end, total+section+digits)
}
