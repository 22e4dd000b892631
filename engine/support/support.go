// Package support checks an answer against its contexts by their words alone, in
// English and Chinese. A sentence's score is
//
//	missing ÷ (missing + found + 3)
//
// counting its words that the contexts lack and hold. A missing name counts
// twice, a missing number three times, and a Chinese character as half a word.
// If the sentence copies one of the contexts' but changes a number, its unit, a name
// or a negation, its score moves halfway to 1.
package support

import (
	"slices"

	"groundlab/engine/internal/words"
)

const (
	// smoothing keeps one stray word in a short sentence from scoring high.
	smoothing = 3
	// copied is the share of a sentence's other words that its evidence must hold
	// before a difference between them counts as a conflict. A value that the
	// contexts give elsewhere may be rightly merged in, so that takes nearlyAll.
	copied, nearlyAll = 0.6, 0.85
)

// Conflict is how a sentence departs from the evidence that it copies.
type Conflict string

// The conflicts.
const (
	ChangedNumber   Conflict = "number"
	ChangedName     Conflict = "name"
	ChangedNegation Conflict = "negation"
)

// Span is a stretch of a text, in bytes.
type Span struct{ Start, End int }

// Finding is what the words say about one sentence.
type Finding struct {
	// Score runs from 0 to 1, and higher is more suspect.
	Score    float64
	Conflict Conflict // or ""
	// Evidence is the sentence of the contexts that shares the most, or "".
	Evidence string
	// Suspect marks the sentence's absent and conflicting words, and Disputed the
	// evidence's words that they conflict with.
	Suspect, Disputed []Span
}

// Contexts is the text that an answer should rest on.
type Contexts struct {
	sentences []sentence
	// holding lists, for each key, the sentences that have it.
	holding  map[string][]int32
	question vocabulary
}

type sentence struct {
	text  string
	words []word
}

// New indexes contexts. The question's words are no evidence, but an answer that
// repeats them has not made them up.
func New(question string, contexts []string) *Contexts {
	c := &Contexts{holding: make(map[string][]int32, 128), question: vocabularyOf(scan(question))}
	for _, context := range contexts {
		for _, text := range words.Sentences(context) {
			words := scan(text)
			for _, w := range words {
				c.note(w.key)
				c.note(w.withNext)
			}
			c.sentences = append(c.sentences, sentence{text, words})
		}
	}
	return c
}

// note lists the sentence that is being added under key, once.
func (c *Contexts) note(key string) {
	if key == "" {
		return
	}
	holders, this := c.holding[key], int32(len(c.sentences))
	if len(holders) == 0 || holders[len(holders)-1] != this {
		c.holding[key] = append(holders, this)
	}
}

func (c *Contexts) has(key string) bool { return len(c.holding[key]) > 0 }

func (c *Contexts) lacks(w word) bool { return !w.in(c.has) && !w.in(c.question.has) }

// Check scores one sentence of an answer. alone says that it is the whole answer.
func (c *Contexts) Check(text string, alone bool) Finding {
	words := scan(text)
	counted := distinct(words)
	var f Finding
	missing, found := 0.0, 0.0
	for _, w := range counted {
		if c.lacks(w) {
			missing += w.weight()
		} else {
			found += min(w.weight(), 1)
		}
	}
	f.Score = missing / (missing + found + smoothing)
	if alone && len(words) <= 2 && missing > 0 { // a bare "Paris" has no stray words
		f.Score = missing / (missing + found)
	}

	evidence, clash := c.evidence(words, counted)
	f.Evidence, f.Conflict, f.Disputed = evidence.text, clash.kind, spans(clash.theirs)
	if f.Conflict != "" {
		f.Score = (1 + f.Score) / 2
	}
	f.Suspect = spans(slices.DeleteFunc(words, func(w word) bool {
		return !(w.weight() > 0 && c.lacks(w)) && !slices.Contains(clash.ours, w)
	}))
	return f
}

// evidence finds the sentence that shares the most of the counted words. Among a
// few that tie, one that agrees with them wins.
func (c *Contexts) evidence(words, counted []word) (best sentence, found clash) {
	const ties = 8
	shared, most := make([]float64, len(c.sentences)), 0.0
	for _, w := range counted {
		vote := min(w.weight(), 1)
		if w.kind == number { // or a wrong number would choose the sentence that it came from
			vote = 0.5
		}
		for _, i := range c.holding[w.key] {
			shared[i] += vote
			most = max(most, shared[i])
		}
	}
	tried := 0
	for i, s := range c.sentences {
		if most == 0 || shared[i] < most || tried == ties {
			continue
		}
		this := c.compare(words, s.words)
		if this.kind == "" {
			return s, this
		}
		if tried == 0 {
			best, found = s, this
		}
		tried++
	}
	return best, found
}

// spans joins words that touch, as Chinese characters do.
func spans(words []word) (marks []Span) {
	for _, w := range words {
		if last := len(marks) - 1; last >= 0 && marks[last].End == w.Start {
			marks[last].End = w.End
		} else {
			marks = append(marks, w.Span)
		}
	}
	return marks
}
