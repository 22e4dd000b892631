package search

import (
	"iter"
	"slices"
	"unicode"

	"groundlab/engine/internal/words"
)

// Highlight cuts text into stretches, and says of each whether it holds one of
// the query's tokens. The stretches add up to the text.
func (s Scorer) Highlight(query, text string) iter.Seq2[string, bool] {
	wanted := map[string]bool{}
	for _, token := range s.tokens(query) {
		wanted[token.key] = true
	}
	matches := func(piece []rune) bool {
		return !unicode.IsSpace(piece[0]) && slices.ContainsFunc(s.tokens(string(piece)), func(t ruleToken) bool { return wanted[t.key] })
	}
	runes := []rune(text)
	marked := make([]bool, len(runes))
	for i, lastHan := 0, -1; i < len(runes); {
		end := i + 1
		for end < len(runes) && isSpelled(runes[i]) && isSpelled(runes[end]) {
			end++
		}
		for j, found := i, matches(runes[i:end]); j < end; j++ {
			marked[j] = found
		}
		if words.IsHan(runes[i]) {
			// Only overlap pairs two characters that something stands between.
			if lastHan >= 0 && (s == Overlap || lastHan == i-1) && wanted[string([]rune{runes[lastHan], runes[i]})] {
				marked[lastHan], marked[i] = true, true
			}
			lastHan = i
		}
		i = end
	}
	return func(yield func(string, bool) bool) {
		for from, to := 0, 1; from < len(runes); to++ {
			if to == len(runes) || marked[to] != marked[from] {
				if !yield(string(runes[from:to]), marked[from]) {
					return
				}
				from = to
			}
		}
	}
}

// isSpelled reports a character of a word that blanks set apart.
func isSpelled(r rune) bool {
	return r == '_' || words.ClassOf(r) == words.Word
}
