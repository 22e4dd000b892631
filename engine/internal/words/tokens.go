// Package words cuts English and Chinese text into sentences, tokens, stems and numerals.
package words

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
	"golang.org/x/text/unicode/norm"
)

// Class is what sort of token one is.
type Class uint8

// The classes. A Word is a run of letters and digits, and any other token is one character.
const (
	Blank     Class = iota // white space, or invisible
	Word                   // of a script that has spaces
	Character              // of Chinese, Japanese or Thai, which have none
	Sign                   // punctuation, or a symbol
)

// Token is a piece of a text, and the byte at which it starts.
type Token struct {
	Text  string
	Start int
	Class Class
}

// End is the byte after the token.
func (t Token) End() int { return t.Start + len(t.Text) }

// Tokens cuts all of a text into tokens, leaving out only plain spaces. Unicode's word
// boundaries would keep "Tarsk's", "max_tokens" and "end.Next" whole, and so hide
// the words in them from a search or a check.
func Tokens(text string) iter.Seq[Token] {
	return func(yield func(Token) bool) {
		for start, end := 0, 0; start < len(text); start = end {
			r, size := utf8.DecodeRuneInString(text[start:])
			class := ClassOf(r)
			for end = start + size; class == Word && end < len(text); end += size {
				var next rune
				next, size = utf8.DecodeRuneInString(text[end:])
				if !isAlphanumeric(next) && ClassOf(next) != Word {
					break
				}
			}
			if r != ' ' && !yield(Token{text[start:end], start, class}) {
				return
			}
		}
	}
}

func isAlphanumeric(r rune) bool { return 'a' <= r|0x20 && r|0x20 <= 'z' || '0' <= r && r <= '9' }

// ClassOf gives the class of the token that a character would start.
func ClassOf(r rune) Class {
	switch {
	case isAlphanumeric(r):
		return Word
	case r <= ' ':
		return Blank
	case r < utf8.RuneSelf:
		return Sign
	case r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai):
		return Character
	case unicode.In(r, unicode.L, unicode.Nd, unicode.M):
		return Word
	case unicode.IsPrint(r):
		return Sign
	}
	return Blank
}

// Letters gives the [Word] that text starts with, up to its first digit.
func Letters(text string) string {
	for i, r := range text {
		if ascii := 'a' <= r|0x20 && r|0x20 <= 'z'; !ascii && (r < utf8.RuneSelf || ClassOf(r) != Word || unicode.IsDigit(r)) {
			return text[:i]
		}
	}
	return text
}

// IsHan reports whether r is a Chinese character.
func IsHan(r rune) bool { return r >= 0x2E80 && unicode.Is(unicode.Han, r) }

// Fold makes one spelling of the ways to type a text: in either case, with accents
// or ligatures or without, at full or half width, with curly or straight quotes.
func Fold(text string) string {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return norm.NFC.String(strings.Map(foldRune, norm.NFKD.String(text)))
		}
	}
	return strings.ToLower(text)
}

func foldRune(r rune) rune {
	switch {
	case 0x300 <= r && r <= 0x36f: // the combining accents
		return -1
	case r == '‘' || r == '’':
		return '\''
	case r == '“' || r == '”':
		return '"'
	}
	return unicode.ToLower(r)
}

// Stem cuts the endings off a folded word by Porter's second algorithm, Snowball,
// so that "classes" is "class". It leaves alone what is no English word.
func Stem(word string) string {
	const longestWord = 45
	if len(word) > longestWord || strings.ContainsFunc(word, func(r rune) bool { return r < 'a' || r > 'z' }) {
		return word
	}
	env := snowballstem.NewEnv(word)
	english.Stem(env)
	return env.Current()
}

// Among reports whether a word is in a list of words that single spaces part.
func Among(word, list string) bool {
	for word != "" {
		before, after, found := strings.Cut(list, word)
		if !found {
			break
		}
		if (before == "" || before[len(before)-1] == ' ') && (after == "" || after[0] == ' ') {
			return true
		}
		_, list, _ = strings.Cut(after, " ")
	}
	return false
}
