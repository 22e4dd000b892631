// Package grade reads what a reply in free prose gives as its answer. It is told
// the question and the answers that there could be, and never which one is true.
package grade

import (
	"slices"
	"strings"

	"groundlab/engine/internal/words"
)

// Question is what a reply is read against.
type Question struct {
	Text string
	// Subject is the person asked about, as "Mira J. Okafen".
	Subject string
	// Values are the possible answers, unless the answer is a year.
	Values []string
	Year   YearOf
	// Current says that the answer changes over time, and that today's is wanted.
	Current bool
}

// YearOf is the event whose year is wanted.
type YearOf uint8

// The events. A reply may give the years of both.
const (
	NoYear YearOf = iota
	Birth
	Doctorate
	otherEvent
)

// Kind is what sort of reply it is.
type Kind uint8

// The kinds of reply.
const (
	Unreadable Kind = iota // empty, cut before an answer, or only the question again
	Abstains
	Answers
)

// Reading is a reply's answer.
type Reading struct {
	Kind Kind
	// Values are the possible answers that it asserts, in order: none if it gives
	// some other, and several if it hedges.
	Values []string
	// Meaning is the same for replies that give the same answer in other words.
	Meaning string
}

// Read reads a reply. cut says that a limit on tokens ended it.
func Read(q Question, reply string, cut bool) Reading {
	clauses := clausesOf(reply)
	var asserted, asides []string
	for i, c := range clauses {
		dated := i+1 < len(clauses) && clauses[i+1].dates(q)
		for _, m := range q.mentions(c) {
			switch {
			case c.denies(m.at):
			case dated, c.isAside(q.Subject), q.Current && c.leaves(m.at):
				asides = appendNew(asides, m.value)
			default:
				asserted = appendNew(asserted, m.value)
			}
		}
	}
	abstains := slices.ContainsFunc(clauses, clause.pleadsIgnorance) || containsAny(reply, chineseIgnorance)
	own := q.ownWords(clauses)
	switch {
	case len(asserted) == 1, len(asserted) > 1 && !abstains:
		return answer(asserted)
	case abstains && !slices.ContainsFunc(clauses, q.guesses):
		return Reading{Kind: Abstains, Meaning: "?"}
	case len(asserted) > 1:
		return answer(asserted)
	case len(asides) > 0: // "In 1998 she was at X", and no more, offers X
		return answer(asides)
	case len(own) == 0, cut && !hasFinishedSentence(reply), q.Year != NoYear && spellsYear(own):
		return Reading{}
	}
	return Reading{Kind: Answers, Meaning: strings.Join(own, " ")}
}

// Names gives a test of whether a reply names a value at all.
func Names(reply string) func(value string) bool {
	clauses := clausesOf(reply)
	return func(value string) bool {
		return slices.ContainsFunc(clauses, func(c clause) bool { return len(Question{Values: []string{value}}.mentions(c)) > 0 })
	}
}

func answer(values []string) Reading {
	return Reading{Answers, values, strings.Join(slices.Sorted(slices.Values(values)), " or ")}
}

func appendNew(values []string, value string) []string {
	if slices.Contains(values, value) {
		return values
	}
	return append(values, value)
}

// mention is a possible answer, and the word of a clause at which it stands.
type mention struct {
	value string
	at    int
}

func (q Question) mentions(c clause) (found []mention) {
	for at, w := range c {
		if q.Year != NoYear && isYear(w.lower) && c.eventOf(at, q.Year) == q.Year {
			found = append(found, mention{w.lower, at})
		}
		for _, value := range q.Values {
			if c.names(value, at) {
				found = append(found, mention{value, at})
			}
		}
	}
	return found
}

// names reports whether the word at a place starts the value. A proper name goes
// by its first word, so "Harrow" is the Harrow Institute. A field needs both its
// words, in any order and number, as "computing" alone is not fungal computing.
func (c clause) names(value string, at int) bool {
	first, second, _ := strings.Cut(value, " ")
	if second == "" || first != strings.ToLower(first) {
		return strings.EqualFold(c[at].lower, first)
	}
	like := func(word string) func(w token) bool {
		return func(w token) bool { return strings.TrimSuffix(w.lower, "s") == strings.TrimSuffix(word, "s") }
	}
	return like(first)(c[at]) && slices.ContainsFunc(c, like(second))
}

func isYear(word string) bool {
	return len(word) == 4 && (word[0] == '1' || word[0] == '2') && strings.Trim(word, "0123456789") == ""
}

func spellsYear(own []string) bool {
	return slices.Contains(own, "nineteen") || slices.Contains(own, "thousand")
}

// eventOf says what the year at a place is the year of: the event named last
// before it, or else first after it, or else the one that was asked about.
func (c clause) eventOf(at int, asked YearOf) YearOf {
	for i := at - 1; i >= 0 && !isYear(c[i].lower); i-- {
		if event := eventNamed(c[i].lower); event != NoYear {
			return event
		}
	}
	for i := at + 1; i < len(c) && c[i].lower != "and"; i++ {
		if event := eventNamed(c[i].lower); event != NoYear {
			return event
		}
	}
	return asked
}

func eventNamed(word string) YearOf {
	switch {
	case words.Among(word, "born birth birthday birthdate b"):
		return Birth
	case words.Among(word, "doctorate doctoral phd ph dissertation thesis degree graduated"):
		return Doctorate
	case words.Among(word, "directory cutoff update training died"):
		return otherEvent
	}
	return NoYear
}

// guesses reports whether a clause ventures a name, as in "but probably Paris".
func (q Question) guesses(c clause) bool {
	at := slices.IndexFunc(c, func(w token) bool { return words.Among(w.lower, guessWords) })
	if at < 0 || c.pleadsIgnorance() || c.has("you your") { // advice is no guess
		return false
	}
	return slices.ContainsFunc(c[at+1:], func(w token) bool {
		return w.capital && len(w.lower) > 2 && !strings.Contains(strings.ToLower(q.Text), w.lower)
	})
}

// ownWords returns the reply's words that are neither the question's nor filler.
func (q Question) ownWords(clauses []clause) (own []string) {
	asked := slices.Concat(clausesOf(q.Text)...)
	for _, w := range slices.Concat(clauses...) {
		repeated := slices.ContainsFunc(asked, func(a token) bool { return a.lower == w.lower })
		if !repeated && !words.Among(w.lower, fillerWords) {
			own = append(own, w.lower)
		}
	}
	return own
}
