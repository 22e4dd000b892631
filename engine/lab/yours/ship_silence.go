package yours

import (
	"slices"
	"strings"
	"unicode"

	"groundlab/engine/check"
)

// silences finds the answers of one version that do not answer. Word lists know only some
// ways to decline, so it also takes an answer that claims nothing, and a stock reply such as an
// error message: one text, but for its digits, that is given again and again and has nothing to do with the contexts.
func silences(answers []*RAGAnswer) map[*RAGAnswer]bool {
	const often = 5
	form := func(a *RAGAnswer) string {
		return strings.Join(strings.FieldsFunc(strings.ToLower(a.Case.Answer), unicode.IsDigit), "0")
	}
	unrelated := func(a *RAGAnswer) bool {
		return !a.bare && !slices.ContainsFunc(a.Scores, func(s check.Score) bool { return s.Evidence != "" })
	}
	uses := map[string]int{}
	for _, a := range answers {
		if !a.Skipped && unrelated(a) && strings.ContainsFunc(a.Case.Answer, unicode.IsLetter) {
			uses[form(a)]++
		}
	}
	silent := map[*RAGAnswer]bool{}
	for _, a := range answers {
		stock := unrelated(a) && uses[form(a)] >= often
		if !a.Skipped && (a.Refused || a.claims == 0 && !a.bare || stock || strings.HasPrefix(a.Case.Answer, "<think>")) {
			silent[a] = true
		}
	}
	return silent
}
