package router

import (
	"slices"

	"groundlab/engine/text"
)

var (
	asks       = []string{"howmany", "list", "any"}
	groups     = []string{"screened", "randomised", "enrolled", "safety", "efficacy", "itt", "death", "completed", "discontinued", "left"}
	severities = []string{"high", "medium", "low", "information"}
	// slots are what a short follow-up may change.
	slots = slices.Concat([]string{"dataset", "where", "id", "variable", "by", "subject", "rows", "case", "non", "or", "number"}, groups, severities, statistics)
)

// follow completes a question that leans on the one before, whose terms are
// earlier. Where it could be completed in two ways, that is an error.
func follow(q, earlier terms) (terms, error) {
	marked := q.has("also") || q.at(0, "and")
	q = q.without("also")
	if q.at(0, "and") {
		q = q[1:]
	}
	q = q.withHead()
	rest := q.without(asks...)
	short := len(rest.without(slots...)) == 0 && len(rest) > 0
	// In "subjects who withdrew their consent" the pronoun has its noun at hand.
	pronoun := q.index("those")
	switch {
	case pronoun >= 0 && (q[:pronoun].has("start", "end", "id") || q[:pronoun].has("subject", "dataset") && q[pronoun].typed == "their"):
		return q.without("those"), nil
	case pronoun >= 0:
		return narrowed(q, earlier)
	case short && !q.has(asks...) && (marked || q[0].linked || q.at(0, "by")),
		q.has("howmany") && len(rest) > 0 && len(rest.without("subject", "rows")) == 0 && marked:
		return changed(rest, earlier)
	case marked && !q.has(asks...) && !q.has("why", "plan") && len(earlier) > 0: // another topic, of the same things
		kept := earlier.only("dataset", "where", "id", "plan", "why", "howmany")
		if q.has("dataset") || earlier.has("plan", "why") {
			kept = kept.without("dataset")
		}
		return slices.Concat(kept, q.withoutHead()), nil
	case q.has("howmany") && len(rest) > 0 && len(rest.without("where", "not", "non", "or")) == 0 && earlier.head().is("dataset", "rows") &&
		!slices.ContainsFunc(rest, func(t term) bool { return t.places != nil || t.isCondition() && t.domain != "AE" }) && earlier.has("where", "id", "emergent"):
		return narrowed(q, earlier) // "How many were severe?"
	}
	return q, nil
}

// narrowed reads "How many of those …": the earlier question, with more conditions.
func narrowed(q, earlier terms) (terms, error) {
	added := q.without("those")
	aboutEvents := func(t term) bool {
		return t.isCondition() && t.domain != "DM" && t.domain != "ADSL" && t.domain != "DS" && t.variable != "ARM"
	}
	switch {
	case len(earlier) == 0:
		return nil, text.M("chat.refuse.nothing_before")
	case earlier.has("by", "top") || earlier.has(statistics...):
		earlier = earlier.without("by", "top", "variable").without(statistics...)
	}
	// Those who had a headache may have had other events too.
	if !earlier.head().is("dataset", "rows") && (slices.ContainsFunc(earlier, aboutEvents) || earlier.has("emergent")) &&
		(slices.ContainsFunc(added, aboutEvents) || added.has("dataset")) {
		return nil, text.M("chat.refuse.in_full")
	}
	earlier = earlier.without(asks...)
	if added.head().is("dataset", "rows", "subject", "variable") {
		earlier = earlier.withoutHead()
	} else {
		added = added.withoutHead()
	}
	for _, noun := range earlier.only("dataset") {
		added = slices.DeleteFunc(added, func(t term) bool { return t.is("dataset") && t.domain == noun.domain && !t.head })
		if added.head().domain == noun.domain && added.head().is("dataset") {
			earlier = slices.DeleteFunc(earlier, func(t term) bool { return t.is("dataset") && t.domain == noun.domain })
		}
	}
	return slices.Concat(earlier, added), nil
}

// changed reads "And in EX?": the earlier question, with each new term in place of
// the one of its kind.
func changed(news, earlier terms) (terms, error) {
	whole := news.has("dataset", "subject") && news.has("where") && !news[0].linked && !earlier.has("plan", "why")
	switch {
	case whole && !earlier.has("where", "id"), len(news) == 1 && news.has(groups...) && !news[0].linked && earlier.head().is("dataset", "rows"):
		return news, nil
	case len(earlier) == 0:
		return nil, text.M("chat.refuse.nothing_before")
	}
	q := slices.Clone(earlier)
	for i, t := range news.withoutHead() {
		if t.is("number") { // "And 702?" after a site
			kinds := slices.DeleteFunc(q.only("where"), func(c term) bool { return c.variable != "SITEID" && c.concept != "quantity" })
			if len(kinds) != 1 || len(kinds[0].values) != 1 {
				return nil, cannot(t)
			}
			kinds[0].typed, kinds[0].values = t.typed, t.values
			t = kinds[0]
		}
		old := slices.IndexFunc(q, t.replaces)
		repeated := slices.ContainsFunc(news[:i], t.replaces)
		switch {
		case t.is("non", "or"), repeated:
			return nil, text.M("chat.refuse.in_full")
		case t.is("subject", "rows", "case") && len(news) > 1:
			q = append(q, t)
		case t.is("subject", "rows", "case"):
			t.head = true
			q = append(q.withoutHead(), t)
		case old >= 0 && (q.at(old-1, "or") || q.at(old+1, "or") || q.at(old-1, "non")):
			return nil, text.M("chat.refuse.in_full")
		case t.is("dataset") && !t.exact && old >= 0 && q[old].domain == t.domain:
		case old >= 0:
			t.head = q[old].head
			q[old] = t
		case t.isCondition() && slices.ContainsFunc(earlier, t.competes) && !t.linked:
			return nil, text.M("chat.refuse.in_full")
		case t.is("dataset"):
			q = withDataset(q, t)
		default:
			q = append(q, t)
		}
	}
	return q, nil
}

// withDataset adds a dataset to a question that had none, or only DM. After "How
// many subjects?", "And adverse events?" may mean rows or subjects, so it gets both.
func withDataset(q terms, t term) terms {
	if dm := q.index("dataset"); dm >= 0 && !q.has("not") {
		t.head = q[dm].head
		q = slices.Delete(q, dm, dm+1)
	}
	for i := range q {
		if q[i].head && q[i].is("subject") && !t.linked && !t.exact {
			q[i].concept = "case"
		}
	}
	return append(q, t)
}

// replaces reports whether t is of the same kind as old.
func (t term) replaces(old term) bool {
	for _, kind := range [][]string{groups[:6], groups[6:], severities, statistics, {"id"}, {"by"}} {
		if t.is(kind...) {
			return old.is(kind...)
		}
	}
	switch {
	case t.is("dataset"):
		return old.is("dataset") && (old.domain != "DM" || t.domain == "DM")
	case t.is("variable"):
		return old.is("variable")
	}
	return t.isCondition() && old.isCondition() && t.variable[:min(5, len(t.variable))] == old.variable[:min(5, len(old.variable))] ||
		t.isCondition() && old.isCondition() && t.isTreatment() && old.isTreatment() && t.ofSubject() == old.ofSubject()
}

// competes reports whether "And t?" could stand either beside old or in its place.
func (t term) competes(old term) bool { return old.isCondition() && t.ofSubject() == old.ofSubject() }

func (t term) ofSubject() bool {
	return t.domain == "DM" || t.domain == "ADSL" || t.places != nil && t.places[0].dataset == "DM"
}
