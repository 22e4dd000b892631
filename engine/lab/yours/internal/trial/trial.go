// Package trial makes claims whose truth is known, on which to test a checker.
package trial

import (
	"slices"

	"groundlab/engine/world"
)

// Kind is how a trial's claim stands to its contexts. Only Stated is supported.
type Kind string

// The kinds.
const (
	Stated   Kind = "stated"
	Changed  Kind = "changed"  // the contexts give the person another value
	Absent   Kind = "absent"   // it is true, but the contexts do not say so
	Namesake Kind = "namesake" // the contexts say it of someone with another initial
)

// Kinds lists the kinds in the order in which they are shown.
func Kinds() []Kind { return []Kind{Stated, Changed, Absent, Namesake} }

// Case is one claim of a trial.
type Case struct {
	Kind     Kind
	Contexts []string
	Claim    string
}

// trialPeople each give five cases, two of them supported.
const trialPeople = 12

// Cases makes claims about the invented world's people, whom no model has read about.
func Cases(w *world.World) (cases []Case) {
	people := slices.DeleteFunc(slices.Clone(w.Entities), func(e world.Entity) bool { return e.Namesake < e.ID })
	for i, person := range people[:min(trialPeople, len(people))] {
		own := passagesOf(w, person.ID)
		at := func(n int) *world.Passage { return own[(i+n)%len(own)] }
		contexts := world.Texts([]*world.Passage{at(0), at(1), at(2)})
		add := func(kind Kind, name string, fact world.Fact) {
			cases = append(cases, Case{kind, contexts, name + " " + fact.Clause() + "."})
		}
		add(Stated, person.Name, at(0).Facts[0])
		add(Stated, person.Name, at(2).Facts[0])
		add(Changed, person.Name, changed(w, at(1).Facts[0]))
		add(Absent, person.Name, at(3).Facts[0])
		add(Namesake, w.Entities[person.Namesake].Name, at(1).Facts[0])
	}
	return cases
}

func passagesOf(w *world.World, person int) (own []*world.Passage) {
	for i, p := range w.Passages {
		if p.Entity == person && p.Kind == world.Bio {
			own = append(own, &w.Passages[i])
		}
	}
	return own
}

// changed gives a fact the value of the next person who has another.
func changed(w *world.World, fact world.Fact) world.Fact {
	for _, other := range w.Entities[fact.Entity:] {
		if other.Facts[fact.Relation] != fact.Value {
			fact.Value = other.Facts[fact.Relation]
			break
		}
	}
	return fact
}
