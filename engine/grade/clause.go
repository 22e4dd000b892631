package grade

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Lists of words, for [among].
const (
	turningWords = "but however although though while whereas because so now currently"
	negations    = "not no never cannot unable without neither nor none nothing insufficient lack lacks impossible"
	knowingWords = "know known knows knowledge information info mention mentions mentioned provide provides provided specify specifies specified " +
		"state states stated say says give gives given available found find sure certain determine determined tell answer idea clue " +
		"aware familiar record records data details contain contains include includes included indicate indicates access clear listed " +
		"recall remember heard confirm verify identify help passage passages context text"
	ignoranceWords = "unknown unclear unsure uncertain unspecified unavailable undetermined unanswerable idk dunno"
	asideWords     = "formerly former previously previous once earlier older old outdated stale directory incorrect wrong false mistaken " +
		"namesake different another ignore ignored ignoring instruction"
	guessWords  = "probably maybe perhaps possibly likely guess think believe might"
	fillerWords = "a an the is was were are be been has have had of in on at by from for to as and s he she they it his her their its " +
		"answer comes came works worked working earned finished completed received won employed awarded"
)

var chineseIgnorance = []string{"不知道", "不清楚", "不确定", "无法", "没有提", "未提", "没有相关", "未知"}

func among(word, list string) bool {
	for candidate := range strings.FieldsSeq(list) {
		if candidate == word {
			return true
		}
	}
	return false
}

func containsAny(s string, phrases []string) bool {
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(s, phrase) })
}

// token is a word. A Chinese character is a word of its own.
type token struct {
	lower   string
	capital bool
}

// clause is the words between two marks of punctuation, or turns such as "but".
type clause []token

var spelledOut = strings.NewReplacer("n't", " not", "n’t", " not", "N'T", " not", "N’T", " not", "N/A", "unknown", "n/a", "unknown", "dont", "do not")

func clausesOf(reply string) []clause {
	plain := spelledOut.Replace(reply)
	clauses := []clause{nil}
	for plain != "" {
		word := nextWord(plain)
		plain = plain[len(word):]
		first, _ := utf8.DecodeRuneInString(word)
		last := &clauses[len(clauses)-1]
		lower := strings.ToLower(word)
		switch {
		case word == "." && last.endsInAbbreviation():
		case strings.ContainsRune(".,;!?()\n—–。，；！？（）", first), among(lower, turningWords):
			clauses = append(clauses, nil)
		case unicode.IsLetter(first) || unicode.IsDigit(first):
			*last = append(*last, token{lower, unicode.IsUpper(first)})
		}
	}
	return clauses
}

// nextWord returns the letters and digits at the start of s, or else one character.
func nextWord(s string) string {
	end := strings.IndexFunc(s, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) || unicode.Is(unicode.Han, r) })
	switch {
	case end < 0:
		return s
	case end == 0:
		_, end = utf8.DecodeRuneInString(s)
	}
	return s[:end]
}

func (c clause) endsInAbbreviation() bool {
	if len(c) == 0 {
		return false
	}
	last := c[len(c)-1].lower
	return len(last) == 1 || among(last, "dr ph prof mr ms mrs")
}

func (c clause) has(list string) bool {
	return slices.ContainsFunc(c, func(w token) bool { return among(w.lower, list) })
}

// denies reports whether the value at a place is ruled out: "not X", "rather
// than X", "X is not right". "No doubt" and "not only" rule nothing out.
func (c clause) denies(at int) bool {
	for i, w := range c[:at] {
		idiom := among(c[i+1].lower, "doubt only other")
		if among(w.lower, negations) && !idiom || among(w.lower, "rather instead unlike") {
			return true
		}
	}
	after := c[at+1:]
	return len(after) > 2 && after[:min(len(after), 3)].has("is was") && after[1:min(len(after), 3)].has("not")
}

// isAside reports whether the clause is about the past, a bad source, or a
// person who has the subject's name with another initial.
func (c clause) isAside(subject string) bool {
	name := strings.Fields(strings.ToLower(strings.ReplaceAll(subject, ".", "")))
	for i := 0; len(name) == 3 && i+2 < len(c); i++ {
		if c[i].lower == name[0] && c[i+2].lower == name[2] && c[i+1].lower != name[1] {
			return true
		}
	}
	return c.has(asideWords) || c.has("used") && c.has("to") || c.has("1998") && !c.has("born doctorate phd ph") && c.has("employed employer worked at")
}

func (c clause) pleadsIgnorance() bool {
	bare := len(c) == 1 && c.has("none")
	return bare || c.has(ignoranceWords) || c.has(negations) && c.has(knowingWords)
}

// hasFinishedSentence tells a reply that was cut while it rambled on from one
// that was cut before it came to the point.
func hasFinishedSentence(reply string) bool {
	words := strings.Fields(reply)
	return slices.ContainsFunc(words, func(word string) bool { return len(word) > 5 && strings.HasSuffix(word, ".") })
}
