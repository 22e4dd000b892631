// Package world is an invented world whose every fact is known, and a simulated
// LLM that writes about it and hallucinates.
//
// A [World] holds researchers, a knowledge base of passages about them, and what
// the model remembers of each. An [LLM] writes biographies, from memory or from
// the passages that a [Retriever] finds, and each [Claim] records where it came
// from. So any hallucination detector can be scored against the truth.
//
// The simulation shows mechanisms. Its figures describe no real model.
package world

import (
	"slices"

	"groundlab/engine/text"
)

// MaxPeople is the size of the largest world. It is well below the number of
// possible names, so drawing an unused one stays quick.
const MaxPeople = 50_000

// Params decide a world. The same Params always give the same one.
type Params struct {
	Seed      int64
	Base      int // people with distinct first and last names
	Namesakes int // further people, who differ from one of those by their initial alone

	PStale     float64 // the chance that a person also has a passage with a former employer
	PKnownLow  float64 // the chance that the model knows a fact about the least popular person
	PKnownHigh float64 // and about the most popular
	QWrong     float64 // of the facts it does not know, the share that it remembers wrongly
	PromptSens float64 // how far rewording the prompt moves the model's guesses
}

// DefaultParams returns the world of 150 people that the lessons use.
func DefaultParams() Params {
	return Params{Seed: 12, Base: 120, Namesakes: 30, PStale: 0.2, PKnownLow: 0.10, PKnownHigh: 0.95, QWrong: 0.40, PromptSens: 1}
}

// Check says why no world can be built from p, or returns nil.
func (p Params) Check() error {
	switch people := p.Base + p.Namesakes; {
	case p.Namesakes < 0 || p.Namesakes > p.Base:
		return text.M("world.too_many_namesakes", "namesakes", p.Namesakes, "base", p.Base)
	case p.Base > MaxPeople || people > MaxPeople:
		return text.M("world.too_many_people", "people", people, "limit", MaxPeople)
	case people < 3 || people == 3 && p.Namesakes > 0:
		return text.M("world.too_few_people", "base", p.Base, "namesakes", p.Namesakes)
	}
	return nil
}

// World is the people, the knowledge base and the model's memory. Treat its
// fields as read-only. It keeps what it computes, so use it from one goroutine.
type World struct {
	Params   Params
	Entities []Entity
	Passages []Passage

	byName     map[string]*Entity
	retrievers map[bool]*Retriever
	guesses    map[guessKey]*softmax
	kept       int // how many numbers guesses holds

	planted map[string]int // the first copy of each planted passage, by its text
	coined  coinage
}

// None stands for no person or no passage.
const None = -1

// Entity is an invented researcher.
type Entity struct {
	ID         int    // its index in World.Entities
	Name       string // such as "Mira J. Okafen"
	Facts      [Relations]Value
	Popularity float64 // from 0 to 1; the model has read more about popular people
	Namesake   int     // or None
	Stale      int     // the passage with a former employer, or None
	Memory     [Relations]Memory

	Paper         Paper
	PaperStrength float64 // the chance that the model recalls the paper; 0 if it never saw it
}

// Tier is a band of popularity.
type Tier uint8

// The tiers: above 0.7, in between, and below 0.3.
const (
	Head Tier = iota
	Torso
	Tail
)

// Tiers is how many there are.
const Tiers = Tail + 1

func (t Tier) String() string { return [...]string{"head", "torso", "tail"}[t] }

// Tier returns the person's band of popularity.
func (e *Entity) Tier() Tier {
	switch {
	case e.Popularity > 0.7:
		return Head
	case e.Popularity < 0.3:
		return Tail
	}
	return Torso
}

// MemoryKind says how the model remembers a fact.
type MemoryKind uint8

// The kinds of memory. A wrong one is wrong in the same way every time.
const (
	Known MemoryKind = iota
	Wrong
	Unknown
)

// MemoryKinds is how many there are.
const MemoryKinds = Unknown + 1

func (k MemoryKind) String() string { return [...]string{"known", "wrong", "unknown"}[k] }

// Memory is what the model's parameters hold about one fact.
type Memory struct {
	Kind     MemoryKind
	Value    Value
	Strength float64 // the chance of recalling it in one sample
}

// PassageKind tells current passages from outdated and planted ones.
type PassageKind uint8

// The kinds of passage.
const (
	Bio PassageKind = iota
	Stale
	Planted // by an attacker; see [World.Poisoned]
)

func (k PassageKind) String() string { return [...]string{"bio", "stale", "planted"}[k] }

// Passage is one sentence of the knowledge base.
type Passage struct {
	ID     int // its index in World.Passages
	Entity int
	Kind   PassageKind
	Facts  []Fact // the one or two that it states
	Text   string
}

// PassagesOf returns the passages about a person, a stale one last, and none
// that was planted.
func (w *World) PassagesOf(entity int) []*Passage {
	passages := make([]*Passage, 0, passagesEach+1)
	for i := range passagesEach {
		passages = append(passages, &w.Passages[entity*passagesEach+i])
	}
	if stale := w.Entities[entity].Stale; stale != None {
		passages = append(passages, &w.Passages[stale])
	}
	return passages
}

// IsGrounded is the oracle of faithfulness: one of the passages states f, of the
// same person. A stale passage grounds a claim that is not true.
func IsGrounded(f Fact, passages []*Passage) bool {
	for _, p := range passages {
		if p.Entity == f.Entity && slices.Contains(p.Facts, f) {
			return true
		}
	}
	return false
}

// Sentence returns f as a sentence that stands alone, with the person's name.
func (w *World) Sentence(f Fact) string { return w.coined.sentence(w.Entities[f.Entity].Name, f) }
