package agent

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"groundlab/engine/internal/words"
)

const joiners = ".,-_:/"

func startsWord(r rune) bool {
	return unicode.IsDigit(r) || r == '§' || r < utf8.RuneSelf && unicode.IsLetter(r)
}

// joinsOn reports whether what follows s would be part of its last word.
func joinsOn(s string) bool {
	last, _ := utf8.DecodeLastRuneInString(s)
	return startsWord(last) || strings.ContainsRune(joiners, last)
}

// wordStarting gives the word that s starts with, if any. Chinese has no spaces,
// so a word is a run of Latin letters, digits, and the marks that join them in a
// number or an id. A sign, a bare decimal point or a % changes a number, and so
// belongs to it.
func wordStarting(s string) string {
	body := strings.TrimPrefix(strings.TrimPrefix(s, "-"), ".")
	first, _ := utf8.DecodeRuneInString(body)
	if !startsWord(first) || len(body) < len(s) && !unicode.IsDigit(first) {
		return ""
	}
	rest := strings.TrimLeftFunc(body, func(r rune) bool { return startsWord(r) || strings.ContainsRune(joiners+"%", r) })
	return strings.TrimRight(s[:len(s)-len(rest)], joiners)
}

// nextWord cuts the first word from s.
func nextWord(s string) (word, rest string) {
	for at := range s {
		if word := wordStarting(s[at:]); word != "" {
			return word, s[at+len(word):]
		}
	}
	return "", ""
}

// wordAt reports whether word stands at that place, and is not part of a longer one.
func wordAt(s string, at int, word string) bool {
	if !strings.HasPrefix(s[at:], word) {
		return false
	}
	before, _ := utf8.DecodeLastRuneInString(s[:at])
	after, _ := utf8.DecodeRuneInString(s[at+len(word):])
	return !startsWord(before) && before != '_' && !startsWord(after) && after != '_'
}

// parseNumber reads a word that is all one number, with any sign.
func parseNumber(word string) (float64, bool) {
	digits, negative := strings.CutPrefix(word, "-")
	x, size := words.Figure(digits)
	if negative {
		x = -x
	}
	return x, size == len(digits) && !math.IsNaN(x)
}

func isCapitals(word string) bool {
	return len(word) > 1 && word == strings.ToUpper(word) && word != strings.ToLower(word)
}

// isDocument tells "SAP §4" and "qc-plan §4" from "see §4".
func isDocument(word string) bool {
	return isCapitals(word) || strings.ContainsAny(word, "-_") || strings.EqualFold(word, "protocol")
}

// cutLabels reads the [F12], [F1, F2] or (F3) that s starts with, and its size in bytes.
func cutLabels(s string) (ids []int, size int) {
	const longest = 80
	for _, brackets := range [][2]string{{"[", "]"}, {"(", ")"}, {"【", "】"}, {"（", "）"}} {
		if !strings.HasPrefix(s, brackets[0]) {
			continue
		}
		inside, _, closed := strings.Cut(s[len(brackets[0]):min(len(s), longest)], brackets[1])
		for _, word := range strings.FieldsFunc(inside, func(r rune) bool { return strings.ContainsRune(",，、 ", r) }) {
			id, err := strconv.Atoi(strings.TrimPrefix(word, "F"))
			if !closed || err != nil || word[0] != 'F' || id < 1 {
				return nil, 0
			}
			ids = append(ids, id)
			size = len(brackets[0] + inside + brackets[1])
		}
	}
	return ids, size
}

func startsWithLabel(s string) bool {
	_, size := cutLabels(strings.TrimLeft(s, " "))
	return size > 0
}

func withoutLabels(s string) string {
	for at := 0; at < len(s); at++ {
		if _, size := cutLabels(s[at:]); size > 0 {
			return strings.TrimRight(s[:at], " ") + withoutLabels(s[at+size:])
		}
	}
	return s
}

// withoutMarkup drops Markdown's emphasis and escapes, and the blanks around a line.
func withoutMarkup(s string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		if strings.ContainsRune("*`\\", r) {
			return -1
		}
		return r
	}, s))
}

var numbering = regexp.MustCompile(`^[# ]*[(（]?(\d{1,4})(\. |[)）、] ?| )`)

// listNumber gives the size of the "2. " or "2) " that numbers a line of a list. A bare
// "2 " is one only in its turn, and before a copied fact: "2 subjects died" is a claim.
func (r proseReader) listNumber(line string) int {
	found := numbering.FindStringSubmatch(line)
	if found == nil {
		return 0
	}
	n, _ := strconv.Atoi(found[1])
	rest := line[len(found[0]):]
	_, size := cutLabels(rest)
	inTurn, copies := n == 1 || n == *r.item+1, size > 0 && copiedFact.MatchString(rest[size:])
	marked := found[2] != " " && size == 0 && n > 0 && (inTurn || n < 100)
	if !marked && !(inTurn && copies) {
		return 0
	}
	*r.item = n
	return len(found[0])
}
