package search

import (
	"strings"

	"groundlab/engine/internal/words"
)

// What a hit earns on top of its share of the query.
const (
	headingBonus = 0.3 // the query's tokens are in the heading
	numberBonus  = 0.2 // the query names the section's number
)

// overlapTokens returns the lower-cased matches of [a-z_][a-z0-9_]{2,}, and the
// bigrams of the text's CJK characters. Those are taken in sequence, whatever
// stands between them, so "空值 能不能" holds the bigram "值能".
func overlapTokens(s string) []ruleToken {
	var tokens []ruleToken
	s = strings.ToLower(s)
	for word := range strings.FieldsFuncSeq(s, func(r rune) bool { return !isWordChar(r) }) {
		word = strings.TrimLeft(word, "0123456789")
		if len(word) >= 3 {
			tokens = append(tokens, ruleToken{word, word})
		}
	}
	var previous rune
	for _, r := range s {
		if !words.IsHan(r) {
			continue
		}
		if previous != 0 {
			bigram := string([]rune{previous, r})
			tokens = append(tokens, ruleToken{bigram, bigram})
		}
		previous = r
	}
	return tokens
}

func isWordChar(r rune) bool { return r == '_' || 'a' <= r && r <= 'z' || '0' <= r && r <= '9' }

// overlapScore counts every token alike:
//
//	matched tokens / query tokens + 0.3 if any of them is in the heading
func overlapScore(m ruleMatch) (share, heading float64) {
	if m.inHeading > 0 {
		heading = headingBonus
	}
	return m.matched / m.total, heading
}
