package logs

import (
	"slices"
	"strings"

	"groundlab/engine/check"
	"groundlab/engine/text"
)

// One makes a log of a single answer, which has no labels.
func One(c check.Case, reference string) (*Answers, error) {
	c.Answer = withoutThinking(strings.TrimSpace(c.Answer))
	a := &Answer{Case: c, Number: 1, ID: "1", Reference: strings.TrimSpace(reference)}
	if c.Answer == "" {
		return nil, text.M("answers.paste_answer")
	}
	return &Answers{All: []*Answer{a}}, a.complete()
}

// Pieces cuts pasted text at lines of dashes, or else at empty lines. Where there are
// neither, byLine makes each line a piece.
func Pieces(pasted string, byLine bool) []string {
	lines := strings.Split(strings.TrimSpace(strings.ReplaceAll(pasted, "\r\n", "\n")), "\n")
	divides := func(line string) bool {
		return strings.Contains(line, "---") && blank(strings.ReplaceAll(line, "-", ""))
	}
	if !slices.ContainsFunc(lines, divides) {
		divides = blank
	}
	if byLine && !slices.ContainsFunc(lines, divides) {
		return lines
	}
	var pieces []string
	for len(lines) > 0 {
		end := slices.IndexFunc(lines, divides)
		if end < 0 {
			end = len(lines)
		}
		pieces = append(pieces, strings.TrimSpace(strings.Join(lines[:end], "\n")))
		lines = lines[min(end+1, len(lines)):]
	}
	return slices.DeleteFunc(pieces, blank)
}
