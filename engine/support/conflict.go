package support

import "slices"

// clash is a conflict, with the words on each side that make it.
type clash struct {
	kind         Conflict
	ours, theirs []word
}

// compare looks for a conflict between a sentence and its evidence.
func (c *Contexts) compare(ours, theirs []word) clash {
	for _, of := range []kind{number, month, measure} {
		if found := c.changedValue(of, ours, theirs); found.ours != nil {
			return clash{ChangedNumber, found.ours, found.theirs}
		}
	}
	if found := c.changedNegation(ours, theirs); found.kind != "" {
		return found
	}
	if found := c.changedValue(name, ours, theirs); found.ours != nil {
		return clash{ChangedName, found.ours, found.theirs}
	}
	return clash{}
}

// changedValue finds a number, a unit or a name that stands where the evidence has another.
func (c *Contexts) changedValue(of kind, ours, theirs []word) clash {
	isOfKind := func(w word) bool { return w.kind == of }
	if !slices.ContainsFunc(ours, isOfKind) || !slices.ContainsFunc(theirs, isOfKind) {
		return clash{}
	}
	inOurs, inTheirs := vocabularyOf(ours), vocabularyOf(theirs)
	added := func(w word) bool { return w.kind == of && !w.in(inTheirs.has) }
	dropped := func(w word) bool { return w.kind == of && !w.in(inOurs.has) }
	found := clash{ours: only(ours, added), theirs: only(theirs, dropped)}
	if found.ours == nil || found.theirs == nil {
		return clash{}
	}
	same := c.copies(only(ours, func(w word) bool { return !added(w) }), inTheirs)
	invented := slices.ContainsFunc(found.ours, c.lacks)
	besideDropped := vocabularyOf(beside(theirs, dropped))
	inItsPlace := slices.ContainsFunc(beside(ours, added), func(w word) bool { return besideDropped.has(w.key) })
	switch {
	case invented && same >= copied && (inItsPlace || of == number || of == month): // headings have capitals too
		return found
	case inItsPlace && same >= nearlyAll:
		return found
	}
	return clash{}
}

// copies is the share of the words that the evidence holds. A name from the
// question is left out, as the evidence may say "she".
func (c *Contexts) copies(words []word, evidence vocabulary) float64 {
	return share(only(words, func(w word) bool { return w.kind != name || !c.question.has(w.key) || evidence.has(w.key) }), evidence.has)
}

// beside returns the words next to those that pass a test.
func beside(words []word, passes func(word) bool) (near []word) {
	for i, w := range words {
		if i > 0 && passes(words[i-1]) || i+1 < len(words) && passes(words[i+1]) {
			near = append(near, w)
		}
	}
	return near
}

// changedNegation finds a word that one side denies and the other affirms.
func (c *Contexts) changedNegation(ours, theirs []word) clash {
	negates := func(w word) bool { return w.kind == negator }
	found := clash{ChangedNegation, only(ours, negates), only(theirs, negates)}
	denying, affirming := theirs, ours
	if len(found.ours) > len(found.theirs) {
		denying, affirming = ours, theirs
	}
	if len(found.ours) == len(found.theirs) {
		return clash{}
	}
	inTheirs := vocabularyOf(theirs)
	same := c.copies(ours, inTheirs)
	if !(same >= copied) {
		return clash{}
	}
	// "Closed on Mondays" does not affirm what "not open on Mondays" denies. So a
	// sentence with words of its own conflicts only on the word next to the "not", as
	// does a bare "Sundays".
	reach := int8(negationReach)
	if same < 1 || len(ours) <= bare {
		reach = 1
	}
	denied := vocabularyOf(only(denying, func(w word) bool { return 0 < w.denied && w.denied <= reach }))
	affirmedToo := vocabularyOf(only(denying, func(w word) bool { return w.denied == 0 }))
	deniedToo := vocabularyOf(only(affirming, func(w word) bool { return w.denied > 0 }))
	flipped := func(w word) bool {
		return denied.has(w.key) && !affirmedToo.has(w.key) && !deniedToo.has(w.key) && inTheirs.has(w.key)
	}
	if !slices.ContainsFunc(ours, flipped) {
		return clash{}
	}
	found.ours = only(ours, func(w word) bool { return negates(w) || flipped(w) })
	return found
}

// only returns the words that pass a test, or nil.
func only(words []word, passes func(word) bool) (kept []word) {
	for _, w := range words {
		if passes(w) {
			kept = append(kept, w)
		}
	}
	return kept
}

// share is the part of the words' weight that has finds, or NaN if they have none.
func share(words []word, has func(key) bool) float64 {
	found, all := 0.0, 0.0
	for _, w := range words {
		all += w.weight()
		if w.in(has) {
			found += w.weight()
		}
	}
	return found / all
}
