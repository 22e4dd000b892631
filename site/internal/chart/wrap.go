package chart

import (
	"strings"
	"unicode/utf8"

	g "maragu.dev/gomponents"
)

const (
	// mostLines keeps a label that a user's file gave from filling a chart.
	mostLines = 3
	wrapStep  = 16.0
)

// wrapped is a label, broken into lines.
type wrapped []string

// wrap breaks words into lines of a width: at blanks where there are any, and else
// between characters, as Chinese is. Only what overruns the last line is cut.
func wrap(words string, width float64) (lines wrapped) {
	for textWidth(words) > width && len(lines) < mostLines-1 {
		end := lineEnd(words, width)
		lines, words = append(lines, words[:end]), strings.TrimLeft(words[end:], " ")
	}
	if words == "" && len(lines) > 0 {
		return lines
	}
	return append(lines, fit(words, width))
}

// lineEnd is where the first line of words ends. It holds at least one character.
func lineEnd(words string, width float64) int {
	_, end := utf8.DecodeRuneInString(words)
	used, blank := 0.0, 0
	for at, r := range words {
		if r == ' ' {
			blank = at
		}
		if !strings.ContainsRune("，。：；、）”？", r) { // which start no line
			end = max(end, at)
		}
		used += textWidth(string(r))
		if used > width {
			break
		}
	}
	if blank > end/3 {
		return blank
	}
	return end
}

// extra is the height of the lines after the first.
func (w wrapped) extra() float64 { return wrapStep * float64(len(w)-1) }

func (w wrapped) width() (widest float64) {
	for _, line := range w {
		widest = max(widest, textWidth(line))
	}
	return widest
}

// draw puts the first line at y.
func (w wrapped) draw(x, y float64, anchor string) g.Node {
	var out g.Group
	for i, line := range w {
		out = append(out, label(x, y+wrapStep*float64(i), anchor, line))
	}
	return out
}
