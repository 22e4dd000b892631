package track

import (
	"strconv"
	"strings"

	"groundlab/site/internal/link"
)

// Part is a stretch of a lecture, which makes one point: the message plan.ID.
type Part struct {
	ID      string
	Minutes int
	// Slides are links after their #/: a figure to show, a lesson's step or the challenge.
	Slides []string
}

var groundingPlan = []Part{
	{"guessing", 21, []string{"train?trained=0", "lesson/learning?step=1", "lesson/learning?step=3", "lesson/learning?step=5"}},
	{"retrieval", 25, []string{"lab/grounding?show=k", "retrieve", "lesson/grounding?step=3", "lesson/grounding?step=5", "lesson/grounding?step=6"}},
	{"traps", 26, []string{"ask?show=k", "lesson/traps?step=1", "lesson/traps?step=2", "lesson/traps?step=3", "lesson/traps?step=6"}},
	{"retriever", 18, []string{"challenge?task=retriever"}},
}

var detectorsPlan = []Part{
	{"entailment", 16, []string{"lab/detectors", "lesson/detectors?step=1", "lesson/detectors?step=2"}},
	{"consistency", 16, []string{"selfcheck?show=samples", "lesson/detectors?step=3", "lesson/detectors?step=4"}},
	{"research", 22, []string{"rarr?show=evidence_k", "lesson/detectors?step=6", "lesson/detectors?step=7", "lesson/detectors?step=8"}},
	{"judging", 18, []string{"judge", "lesson/verdict?step=4", "lesson/verdict?step=5"}},
	{"detector", 18, []string{"challenge?task=detector"}},
}

var verifierPlan = []Part{
	{"picking", 20, []string{"lab/verifier", "solve?show=checker", "lesson/verifier?step=1", "lesson/verifier?step=2"}},
	{"checkers", 20, []string{"lesson/verifier?step=6", "lesson/verifier?step=7", "lesson/verifier?step=10"}},
	{"hacking", 32, []string{"train-verifier?trained=0", "lesson/hacking?step=1", "lesson/hacking?step=2", "lesson/hacking?step=5", "lesson/hacking?step=6"}},
	{"selector", 18, []string{"challenge?task=selector"}},
}

var auditPlan = []Part{
	{"tools", 20, []string{"lab/audit", "lesson/audit?step=1", "lesson/audit?step=14", "chat"}},
	{"guarding", 21, []string{"lesson/audit?step=4", "lesson/audit?step=15", "lesson/audit?step=16"}},
	{"rules", 14, []string{"lesson/audit?step=5", "lesson/audit?step=7"}},
	{"memory", 17, []string{"memory", "lesson/audit?step=8", "lesson/audit?step=9"}},
	{"guard", 18, []string{"challenge?task=guard"}},
}

// DeckParam is the view state that makes any page a slide of a deck, as in "audit.3".
const DeckParam = "ui.deck"

// Slide is one page of a track's deck.
type Slide struct {
	// Link shows it, with the deck's bar under it.
	Link link.Link
	// Part is an index into the plan, or −1 on the first and last slides.
	Part int
}

// Deck lists the slides: the title, the plan's in order, and the homework.
func (t Track) Deck() []Slide {
	var deck []Slide
	add := func(address string, part int) {
		place := t.ID + "." + strconv.Itoa(len(deck)+1)
		deck = append(deck, Slide{link.Parse(address).With("embed", "1").With(DeckParam, place), part})
	}
	add(DeckPath+t.ID, -1)
	for i, part := range t.Plan {
		for _, address := range part.Slides {
			add(address, i)
		}
	}
	add(DeckPath+t.ID, -1)
	return deck
}

// InDeck reads which slide of which deck a link is, from 0. A link to any other page is in none.
func InDeck(l link.Link) (t Track, slide int, found bool) {
	id, number, _ := strings.Cut(l.Get(DeckParam), ".")
	t, found = Find(id)
	n, _ := strconv.Atoi(number)
	if !found || !l.Embeds() {
		return t, 0, false
	}
	deck := t.Deck()
	return t, n - 1, n >= 1 && n <= len(deck) && deck[n-1].Link.Path == l.Path
}

// Starts gives the minute at which a part of the plan begins, or with the number of parts, at which the lecture ends.
func (t Track) Starts(part int) (minute int) {
	for _, earlier := range t.Plan[:part] {
		minute += earlier.Minutes
	}
	return minute
}
