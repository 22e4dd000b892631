package answer

import "strings"

// withoutStars reads each ** as Python's power, which becomes ^, or else as
// Markdown's bold, which is dropped.
func withoutStars(s string) string {
	pieces := strings.Split(s, "**")
	bold := false
	for i := range len(pieces) - 1 {
		if isPower(pieces[i], pieces[i+1], bold) {
			pieces[i] += "^"
		} else {
			bold = !bold
		}
	}
	return strings.Join(pieces, "")
}

// isPower says that two stars stand between a base and an exponent, with a blank
// on both sides or on neither. In bold text they may close it, as in **5**cm.
func isPower(before, after string, bold bool) bool {
	base, exponent := strings.TrimRight(before, " "), strings.TrimLeft(after, " ")
	if base == "" || exponent == "" || (base == before) != (exponent == after) {
		return false
	}
	name := base[len(strings.TrimRightFunc(base, isLetter)):]
	hasBase := len(name) == 1 || name == "pi" || strings.ContainsRune("0123456789)}", rune(base[len(base)-1]))
	first := rune(exponent[0])
	return hasBase && (isDigit(first) || !bold && (isLetter(first) || strings.ContainsRune("(-{", first)))
}
