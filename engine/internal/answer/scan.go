package answer

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"groundlab/internal/tex"
)

// token is a word or a sign of a solution's prose, or a formula with its own delimiters.
type token struct {
	role   role
	text   string
	spaced bool // a blank stands before it
}

type role uint8

const (
	word     role = iota
	operand       // 12, x, \frac{1}{2}, $a + b$
	suffix        // continues an operand even after a blank: %, \pi, million
	operator      // needs something on its right
	opening
	closing
	comma
	stop     // ends a sentence
	newline  // ends one too, but is no sign that the text is complete
	unclosed // a formula that the text ends in
)

func (t token) is(vocabulary string) bool { return among(vocabulary, t.text) }

func (t token) ends() bool { return t.role == stop || t.role == newline }

// scan cuts a solution into tokens.
func scan(solution string) (tokens []token) {
	spaced := false
	for piece := range tex.Pieces(withoutStars(withoutAnnotations(solution))) {
		if piece.Formula == "" && !piece.Open {
			tokens, spaced = scanProse(tokens, piece.Source)
			continue
		}
		formula := strings.TrimSpace(piece.Formula)
		bare := strings.TrimRight(formula, ".,")
		switch {
		case piece.Open:
			tokens = append(tokens, token{unclosed, formula, spaced})
		case bare != "":
			tokens = append(tokens, token{operand, bare, spaced})
		}
		if !piece.Open && (piece.Display || strings.HasSuffix(formula, ".")) {
			tokens = append(tokens, token{role: stop, text: "."})
		}
		spaced = false
	}
	settle(tokens)
	return tokens
}

// withoutAnnotations drops GSM8K's notes to a calculator, such as <<9*2=18>>.
func withoutAnnotations(s string) string {
	var kept strings.Builder
	for {
		before, rest, _ := strings.Cut(s, "<<")
		note, after, closed := strings.Cut(rest, ">>")
		if !closed || strings.Contains(note, "\n") {
			return kept.String() + s
		}
		kept.WriteString(before)
		s = after
	}
}

func scanProse(tokens []token, s string) (_ []token, spaced bool) {
	for s != "" {
		r, size := utf8.DecodeRuneInString(s)
		switch {
		case strings.HasPrefix(s, `\$`):
			size = 2
		case strings.ContainsRune("$£€¥`\"“”", r):
		case r != '\n' && unicode.IsSpace(r):
			spaced = true
		default:
			role, length := nextToken(s)
			tokens, size, spaced = append(tokens, token{role, s[:length], spaced}), length, false
		}
		s = s[size:]
	}
	return tokens, spaced
}

// nextToken gives the role and the length of the token that s starts with.
func nextToken(s string) (role, int) {
	r, size := utf8.DecodeRuneInString(s)
	run := func(belongs func(rune) bool) int { return len(s) - len(strings.TrimLeftFunc(s, belongs)) }
	for _, fixed := range []string{"####", "<answer>", "</answer>", "答案", "a.m.", "p.m."} {
		if strings.HasPrefix(s, fixed) {
			return word, len(fixed)
		}
	}
	switch {
	case isDigit(r) || r == '.' && len(s) > 1 && isDigit(rune(s[1])):
		return operand, numberLength(s)
	case r == '\\' || r == '{':
		return command(s)
	case isLetter(r):
		return wordRole(s[:run(isLetter)]), run(isLetter)
	case r == '\n':
		return newline, size
	}
	for i, characters := range [...]string{
		operand: "∞", suffix: "%°π²³½⅓⅔¼¾万亿", operator: "+-−–*×·÷/^_=≈<>≤≥±√∪", opening: "([（", closing: ")]）", comma: ",，、", stop: ".!?;。！？；",
	} {
		if strings.ContainsRune(characters, r) {
			return role(i), size
		}
	}
	return word, size
}

// numberLength measures digits with the marks that stand between digits.
func numberLength(s string) (n int) {
	for {
		rest := s[n:]
		for _, mark := range []string{".", ":", ",", "{,}", `,\!`, `\,`} {
			rest = strings.TrimPrefix(rest, mark)
			if len(rest) < len(s)-n {
				break
			}
		}
		after := strings.TrimLeftFunc(rest, isDigit)
		if len(after) == len(rest) {
			return n
		}
		n = len(s) - len(after)
	}
}

// command measures a command or a group, with the groups that follow it.
func command(s string) (role, int) {
	rest, name := s, ""
	if s[0] == '\\' {
		rest = strings.TrimLeftFunc(s[1:], isLetter)
		if len(rest) == len(s)-1 && rest != "" {
			_, size := utf8.DecodeRuneInString(rest)
			rest = rest[size:]
		}
		name = s[1 : len(s)-len(rest)]
	}
	for strings.HasPrefix(rest, "{") {
		_, after, closed := tex.Braced(rest)
		if !closed {
			return unclosed, len(s)
		}
		rest = after
	}
	length := len(s) - len(rest)
	switch {
	case name == "(" || name == "[":
		return unclosed, length
	case among(" ) ] boxed fbox \\ ", name): // what is left of a box's formula, or a blank box
		return word, length
	case name == "{":
		return opening, length
	case name == "}":
		return closing, length
	case among(" times cdot div pm le leq ge geq approx cup in ", name), length == len(name)+1 && among(" sqrt frac dfrac ", name):
		return operator, length
	}
	return suffix, length
}

func wordRole(letters string) role {
	switch {
	case len(letters) == 1:
		return operand
	case tex.IsName(letters) && letters != "sec", among(" squared cubed factorial ", letters), scale(letters) != "":
		return suffix
	case among(" plus minus times over negative divided multiplied root power ", letters):
		return operator
	}
	return word
}

// settle decides the roles that depend on a token's neighbours.
func settle(tokens []token) {
	at := func(i int) token {
		if i < 0 || i >= len(tokens) {
			return token{role: newline}
		}
		return tokens[i]
	}
	for i, t := range tokens {
		before, after := at(i-1), at(i+1)
		wordy := t.role == operator && isLetter(rune(t.text[0]))
		switch {
		case t.is(" of by ") && before.role == operator:
			tokens[i].role = operator
		case t.text == "x" && t.spaced && after.spaced && before.role == operand && after.role == operand:
			tokens[i] = token{operator, "×", true}
		case wordy && after.role != operand && after.role != suffix && !after.is(" of by "), // 3 times a day
			wordy && after.is(" a "),
			t.is(" - / _ ") && (!t.spaced && before.role == word && isLetter(rune(before.text[0])) || !after.spaced && after.role == word && !t.spaced), // 10-year, $5/hour
			t.is(" - – * + > ") && after.spaced && (before.role == newline || before.role == word && t.is(" - – ")),                                     // a bullet or a dash
			t.is(" a i ") && after.spaced && (after.role == word || before.is(" times ")),
			t.role == operand && len(t.text) == 1 && before.is(" ' ’ "):
			tokens[i].role = word
		}
	}
}
