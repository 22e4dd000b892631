// Package words cuts English and Chinese text into sentences, tokens, stems and numerals.
package words

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

var unixLines = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// The words that decide whether a full stop ends a sentence, with blanks around each.
const (
	// A capital or a number often follows an abbreviation. One that closes a name may
	// close the sentence too, as may a single letter, if an opener follows.
	abbreviations = " mr mrs ms dr prof rev hon st mt ft gen col lt capt maj sgt gov sen rep no vol fig pp vs cf ca approx" +
		" jan feb aug sept sep oct nov dec "
	closers = " jr sr al inc ltd co corp "
	openers = " The It Its He She They His Her Their This That These Those There We You In On At After Before During When While" +
		" However But Today Later Then Since Although "
	// The letter after one of these is no initial, as in World War I.
	lettered = " war vitamin hepatitis plan type phase part grade stage appendix figure table option "
)

func among(words, word string) bool { return word != "" && strings.Contains(words, " "+word+" ") }

// Sentences cuts English or Chinese text into sentences. Paragraphs, headings and
// list items end a sentence too; a line that is merely wrapped does not.
// Citation marks stay with the stop before them.
func Sentences(text string) (sentences []string) {
	text = unixLines.Replace(text)
	start, lineStart, judged := 0, 0, 0
	cut := func(end int) {
		if s := strings.TrimSpace(text[start:end]); s != "" {
			sentences = append(sentences, s)
		}
		start = end
	}
	for i, r := range text {
		switch {
		case r == '\n':
			if line := text[lineStart:i]; blank(line) || standsAlone(line) || standsAlone(text[i+1:]) {
				cut(i)
			}
			lineStart = i + 1
		case i >= judged && strings.ContainsRune(".!?。！？", r):
			rest := strings.TrimLeft(text[i:], `.!?。！？"')]*”’」』）》`)
			before := text[max(start, lineStart):i]
			uncited := afterCitations(rest)
			ends := r >= utf8.RuneSelf || endsSentence(before, r, rest)
			if uncited != rest && (ends || endsAtCitation(rest, uncited)) {
				ends, rest = true, strings.TrimLeft(uncited, ".。")
			}
			if ends {
				cut(len(text) - len(rest))
			}
			judged = len(text) - len(rest)
		}
	}
	cut(len(text))
	return sentences
}

// standsAlone reports whether text starts as a heading or a list item does.
func standsAlone(text string) bool {
	text = strings.TrimLeft(text, " \t")
	if rest := strings.TrimLeft(text, "0123456789"); rest != text {
		return len(text)-len(rest) <= 2 && (strings.HasPrefix(rest, ". ") || strings.HasPrefix(rest, ") ") || strings.HasPrefix(rest, "、"))
	}
	return slices.ContainsFunc([]string{"#", "- ", "* ", "•"}, func(mark string) bool { return strings.HasPrefix(text, mark) })
}

// endsAtCitation judges a stop that citation marks follow at once, as in "1902.[1] It".
func endsAtCitation(marksAndAfter, after string) bool {
	next, _ := utf8.DecodeRuneInString(strings.TrimLeftFunc(after, unicode.IsSpace))
	return marksAndAfter[0] != ' ' && (unicode.IsUpper(next) || unicode.IsDigit(next) || unicode.Is(unicode.Han, next) || strings.ContainsRune(`"“*`, next))
}

// endsSentence judges an ASCII stop by the text on either side of it.
func endsSentence(before string, stop rune, after string) bool {
	following := strings.TrimLeftFunc(after, unicode.IsSpace)
	next, _ := utf8.DecodeRuneInString(following)
	if last, _ := utf8.DecodeLastRuneInString(before); unicode.Is(unicode.Han, last) {
		return true
	}
	if len(following) == len(after) || unicode.IsLower(next) {
		return false
	}
	if stop != '.' {
		return true
	}
	stem, word := cutLastWord(before)
	_, earlier := cutLastWord(strings.TrimSuffix(stem, " "))
	opener := following[:len(following)-len(strings.TrimLeftFunc(following, unicode.IsLetter))]
	initial := utf8.RuneCountInString(word) == 1 && !strings.HasSuffix(stem, "'") && !strings.HasSuffix(stem, "’") && strings.TrimRight(stem, "0123456789") == stem
	switch {
	case len(before) <= 2 && strings.Trim(before, "0123456789") == "": // a list item's number
		return false
	case initial && among(lettered, strings.ToLower(earlier)):
		return true
	case initial && (stem == "" || unicode.IsLower([]rune(word)[0])): // a list item's letter, or e.g.
		return false
	case initial, among(closers, strings.ToLower(word)):
		return among(openers, opener)
	}
	return !among(abbreviations, strings.ToLower(word))
}

func cutLastWord(text string) (before, word string) {
	before = strings.TrimRightFunc(text, unicode.IsLetter)
	return before, text[len(before):]
}

func blank(s string) bool { return strings.TrimSpace(s) == "" }
