package world

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"groundlab/engine/detect"
	"groundlab/engine/internal/words"
	"groundlab/engine/text"
)

// Reader is a simulated [detect.Reader]. It knows the world's sentence patterns
// and none of its facts, and refuses a sentence that fits no pattern. Letter case
// and a missing full stop do not matter.
type Reader struct{}

// Read cuts a text into sentences and claims. A pronoun stands for the last
// person named; with none before it, it stays as it is.
func (Reader) Read(_ context.Context, passage string) ([]detect.Sentence, error) {
	written := words.Sentences(passage)
	sentences := make([]detect.Sentence, len(written))
	named := ""
	for i := range written {
		s, ok := readSentence(written[i])
		if !ok {
			return nil, unreadable(written[i])
		}
		if s.Mention != "" && (named == "" || !isPronoun(s.Mention)) {
			named = s.Mention
		}
		for j := range s.Claims {
			s.Claims[j].Subject = named
		}
		sentences[i] = s
	}
	return sentences, nil
}

// readSentence reads a subject and its predicates, which "and" joins. The filler
// has neither.
func readSentence(written string) (s detect.Sentence, ok bool) {
	body := strings.TrimRight(written, ".!。 ")
	if strings.EqualFold(body, strings.TrimSuffix(filler, ".")) {
		return detect.Sentence{Text: written}, true
	}
	mention, predicates, ok := cutSubject(strings.TrimSuffix(body, staleNote))
	if !ok {
		return s, false
	}
	s = detect.Sentence{Text: written, Mention: mention}
	for predicate := range strings.SplitSeq(predicates, " and ") {
		claim, ok := readPredicate(strings.TrimSuffix(predicate, ","))
		if !ok {
			return s, false
		}
		s.Claims = append(s.Claims, claim)
	}
	return s, true
}

// cutSubject takes a pronoun or a name, "Mira Okafen" or "Mira J. Okafen", off
// the front of a sentence.
func cutSubject(s string) (subject, rest string, ok bool) {
	word, rest, ok := strings.Cut(s, " ")
	if !isPronoun(word) {
		word, rest, ok = strings.Cut(rest, " ")
		if isInitial(word) {
			word, rest, ok = strings.Cut(rest, " ")
		}
		ok = ok && word != "never" && word != "not" // neither is a last name
	}
	if !ok {
		return "", "", false
	}
	return s[:len(s)-len(rest)-1], rest, true
}

func isInitial(word string) bool { return len(strings.TrimSuffix(word, ".")) == 1 }

func isPronoun(s string) bool {
	return strings.EqualFold(s, pronoun) || strings.EqualFold(s, "he") || strings.EqualFold(s, "she")
}

// readPredicate finds the relation whose clause a predicate starts with. The
// rest is the value.
func readPredicate(predicate string) (claim detect.Claim, ok bool) {
	for r := range Relations {
		clause := relations[r].clause
		if len(predicate) > len(clause) && strings.EqualFold(predicate[:len(clause)], clause) {
			value := predicate[len(clause):]
			return detect.Claim{Predicate: predicate, Relation: r.String(), Value: value}, isValue(r, value)
		}
	}
	return claim, false
}

// relationOf returns the relation that a claim names, or [Relations] if none.
func relationOf(claim detect.Claim) Relation {
	for r := range Relations {
		if r.String() == claim.Relation {
			return r
		}
	}
	return Relations
}

// isValue accepts a year, a word of the world, or a name as short as those.
// Anything longer, as in "the Vey Award in 1990", says more than a pattern holds.
func isValue(r Relation, value string) bool {
	if r.IsYear() {
		return year(value) > 0
	}
	first, second, two := strings.Cut(value, " ")
	if first == "" || strings.Contains(second, " ") || strings.Contains(value, ",") || strings.HasSuffix(value, "?") {
		return false
	}
	// "New York" may be a city; "Tarsk too" is not one.
	return r != BornCity || !two || !isCity(first) && !isCity(second)
}

func isCity(word string) bool {
	return slices.ContainsFunc(vocabulary[:relations[BornCity].count], func(city string) bool { return strings.EqualFold(word, city) })
}

// year reads four digits, or returns 0.
func year(s string) int {
	if len(s) != 4 || s[0] < '0' || s[0] > '9' {
		return 0
	}
	y, _ := strconv.Atoi(s)
	return y
}

// unreadable refuses a sentence, with an example of each clause.
func unreadable(sentence string) error {
	var examples []string
	for r := range Relations {
		examples = append(examples, Fact{Relation: r, Value: relations[r].first}.Clause())
	}
	return text.M("reader.unreadable", "sentence", sentence, "patterns", examples)
}
