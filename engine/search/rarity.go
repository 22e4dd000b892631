package search

import (
	"strings"

	"groundlab/engine/fmath"
	"groundlab/engine/internal/words"
)

// A plan is written in statements, so the words that make a question are rare in
// it, and would weigh most although they say nothing of the subject.
const (
	fillerWords = "a about an and any are as at be been but by can could did do does doesn don for from get go" +
		" had has have how i if in into is isn it its many may me much must my need needed needs not of on or our" +
		" s shall should so some t than that the their there these they this to us was wasn we were what when" +
		" where which who why will with would you your"
	fillerCharacters = "的了吗呢吧是么怎什哪谁何如我你们这那和与或在里就都还也该要能可以应把被请几些个"
)

// rarityTokens returns the [Tokenizer]'s terms without the fillers. It keeps
// short words, since DM and 0 matter in a plan, and a number such as 4.1 whole.
func rarityTokens(s string) []ruleToken {
	var tokens []ruleToken
	for s != "" {
		var before, number string
		before, number, s = cutDottedNumber(s)
		for _, t := range (Tokenizer{KeepInitials: true}).Tokens(before) {
			if !isFiller(t.Word) {
				tokens = append(tokens, ruleToken{t.Term, t.Word})
			}
		}
		if number != "" {
			tokens = append(tokens, ruleToken{number, number})
		}
	}
	return tokens
}

func isFiller(word string) bool {
	if word[0] < 0x80 {
		return words.Among(word, fillerWords)
	}
	return strings.ContainsAny(word, fillerCharacters)
}

// cutDottedNumber cuts s around its first number that has a dot inside.
func cutDottedNumber(s string) (before, number, after string) {
	const digits = "0123456789"
	isDigit := func(c byte) bool { return '0' <= c && c <= '9' }
	for i := 1; i+1 < len(s); i++ {
		if s[i] == '.' && isDigit(s[i-1]) && isDigit(s[i+1]) {
			before, after = strings.TrimRight(s[:i], digits), strings.TrimLeft(s[i:], digits+".")
			return before, strings.TrimRight(s[len(before):len(s)-len(after)], "."), after
		}
	}
	return s, "", ""
}

// rarityWeight is the inverse document frequency of a token that df of n chunks
// hold. A token that no chunk holds weighs most, so a question about something
// that the documents never mention scores low everywhere.
func rarityWeight(df, n int) float64 {
	return fmath.Log(1 + (float64(n-df)+0.5)/(float64(df)+0.5))
}

// rarityScore lets each token count by its weight, in the heading as well:
//
//	(matched weight + 0.3 × weight in the heading) / the query's weight
func rarityScore(m ruleMatch) (share, heading float64) {
	return m.matched / m.total, headingBonus * m.inHeading / m.total
}
