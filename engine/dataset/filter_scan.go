package dataset

import (
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"groundlab/engine/text"
)

// maxFilterTokens also bounds the nesting of a filter.
const maxFilterTokens = 500

type tokenKind int

const (
	word tokenKind = iota
	quoted
	symbol
)

type token struct {
	kind tokenKind
	text string
	// typed is a word as it was typed, before its wide characters were made plain.
	typed string
}

// is reports whether t is one of these keywords or symbols, and not in quotes.
func (t token) is(words ...string) bool {
	return t.kind != quoted && slices.Contains(words, strings.ToLower(t.text))
}

// plain gives what a character of a Chinese keyboard or a word processor stands for.
func plain(r rune) string {
	const wide, narrow = "、。《》〈〉﹤﹥﹦−–", ",.<><><>=--"
	switch at := slices.Index([]rune(wide), r); {
	case at >= 0:
		return narrow[at : at+1]
	case '！' <= r && r <= '～':
		return string(r - '！' + '!')
	case strings.ContainsRune("≤≦⩽", r):
		return "<="
	case strings.ContainsRune("≥≧⩾", r):
		return ">="
	case r == '≠':
		return "!="
	}
	return string(r)
}

// scanWhile reads the characters at the start of s that belong, in their plain forms.
func scanWhile(s string, belongs func(plain string) bool) (read, rest string) {
	var b strings.Builder
	for i, r := range s {
		if unicode.IsSpace(r) || !belongs(plain(r)) {
			return b.String(), s[i:]
		}
		b.WriteString(plain(r))
	}
	return b.String(), ""
}

// scanFilter splits a filter into tokens. Outside quotes, each character is [plain].
func scanFilter(s string) ([]token, error) {
	const brackets, signs = "(),", "=!<>^~?&|"
	var tokens []token
	s = strings.TrimRight(strings.TrimSpace(s), ";；。 ")
	for ; s != ""; s = strings.TrimSpace(s) {
		if len(tokens) == maxFilterTokens {
			return nil, text.M("dataset.filter_too_long", "limit", maxFilterTokens)
		}
		first, size := utf8.DecodeRuneInString(s)
		t, rest := token{kind: symbol}, ""
		switch {
		case strings.ContainsRune(openingQuotes, first):
			var err error
			t, rest, err = scanQuoted(s)
			if err != nil {
				return nil, err
			}
		case strings.ContainsAny(plain(first), brackets):
			t.text, rest = plain(first), s[size:]
		case strings.ContainsAny(plain(first), signs):
			t.text, rest = scanWhile(s, func(c string) bool { return strings.ContainsAny(c, signs+":") })
		default:
			t.text, rest = scanWhile(s, func(c string) bool { return !strings.ContainsAny(c, brackets+signs) })
			t.kind, t.typed = word, s[:len(s)-len(rest)]
		}
		tokens, s = append(tokens, t), rest
	}
	if len(tokens) > 1 && tokens[0].is("where") {
		tokens = tokens[1:]
	}
	return tokens, nil
}

const openingQuotes, closingQuotes = `"'“‘＂＇「『`, `"'”’＂＇」』`

// scanQuoted reads the quoted text at the start of s, or SAS's date, '02JAN2014'd.
func scanQuoted(s string) (t token, rest string, err error) {
	first, size := utf8.DecodeRuneInString(s)
	end := string([]rune(closingQuotes)[slices.Index([]rune(openingQuotes), first)])
	t.kind, rest = quoted, s[size:]
	for doubled := true; doubled; { // a quote inside quotes is written twice
		part, after, closed := strings.Cut(rest, end)
		if !closed {
			return t, "", text.M("dataset.filter_expected", "word", end)
		}
		t.text += part
		rest, doubled = strings.CutPrefix(after, end)
		if doubled {
			t.text += end
		}
	}
	after := strings.TrimLeftFunc(rest, unicode.IsLetter)
	date := isoMoment(Date, t.text)
	switch suffix := strings.ToLower(rest[:len(rest)-len(after)]); {
	case suffix == "", suffix == "and", suffix == "or":
		return t, rest, nil
	case suffix == "d" && !math.IsNaN(parseMoment(Date, date)):
		return token{kind: quoted, text: date}, after, nil
	}
	return t, "", text.M("dataset.filter_literal", "found", s[:len(s)-len(after)])
}
