package support

import (
	"strings"
	"unicode"
)

// CanCheck reports whether an answer is in a language that the checker knows.
func (c *Contexts) CanCheck(answer string) bool {
	return !strings.ContainsFunc(answer, func(r rune) bool { return unicode.IsLetter(r) && !unicode.In(r, unicode.Latin, unicode.Greek, unicode.Han) })
}
