package words

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// longestCitation bounds a mark's bytes, and ten times it a link's.
const longestCitation = 60

// afterCitations drops the citation marks at the start of text, which a chatbot puts
// after the stop of the sentence that they belong to.
func afterCitations(text string) string {
	for {
		marks := strings.TrimLeft(text, " ")
		n := citationLength(marks)
		if n == 0 && marks == text && strings.HasPrefix(text, "[") { // such as [citation needed]
			n = enclosed(text, "]", longestCitation)
		}
		if n == 0 && strings.HasPrefix(marks, "(") {
			n = sourceLength(marks)
		}
		if n == 0 {
			return text
		}
		text = marks[n:]
	}
}

// citationLength measures the mark at the start of text, such as [1], [2, 3], [^4],
// [doc5], [6](https://…), 【7†source】, ⁸ or <sup>9</sup>. It is 0 if there is none.
func citationLength(text string) (n int) {
	for _, pair := range [...][2]string{{"[[", "]]"}, {"[", "]"}, {"【", "】"}, {"［", "］"}, {"<sup>", "</sup>"}} {
		if strings.HasPrefix(text, pair[0]) {
			n = enclosed(text, pair[1], longestCitation)
			break
		}
	}
	if !strings.ContainsFunc(text[:n], unicode.IsDigit) {
		return len(text) - len(strings.TrimLeft(text, "⁰¹²³⁴⁵⁶⁷⁸⁹"))
	}
	if strings.HasPrefix(text[n:], "(") {
		n += enclosed(text[n:], ")", 10*longestCitation)
	}
	return n
}

// sourceLength measures (Passage 2) or (Okafen, 2020), but not the (2) of a list,
// nor a whole sentence in brackets.
func sourceLength(text string) int {
	n := enclosed(text, ")", longestCitation)
	if n == 0 || !strings.ContainsFunc(text[:n], unicode.IsLetter) || !unicode.IsDigit(rune(text[n-2])) {
		return 0
	}
	return n
}

// enclosed measures text up to and with end, if that is near and on the same line.
func enclosed(text, end string, most int) int {
	inner, _, closed := strings.Cut(text[:min(len(text), most)], end)
	if !closed || strings.Contains(inner, "\n") {
		return 0
	}
	return len(inner) + len(end)
}

// Uncited blanks out the bracketed citation marks of a text, so that they are not
// scored as its words. Every other byte keeps its place.
func Uncited(text string) string {
	const openers = "[【［"
	if !strings.ContainsAny(text, openers) {
		return text
	}
	var out strings.Builder
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		piece := text[:size]
		if strings.ContainsRune(openers, r) {
			if n := citationLength(text); n > 0 {
				piece = strings.Repeat(" ", n)
			}
		}
		out.WriteString(piece)
		text = text[len(piece):]
	}
	return out.String()
}
