package grounding

import (
	"math"
	"slices"

	"groundlab/engine/fmath"
	"groundlab/engine/lab/internal/experiment"
	"groundlab/engine/neural"
	"groundlab/engine/rng"
	"groundlab/engine/stats"
	"groundlab/engine/world"
)

// Recollection is the trained network's likeliest answer for one fact.
type Recollection struct {
	Entity     int            `json:"eid"`
	Name       string         `json:"name"`
	Relation   world.Relation `json:"relation"`
	Mentions   int            `json:"mentions"`
	Truth      world.Value    `json:"truth"`
	Answer     world.Value    `json:"answer"`
	Right      bool           `json:"right"`
	Confidence float64        `json:"confidence"` // the answer's probability
	// Agreement is SelfCheck's measure: the share of samples that give the same answer.
	Agreement float64 `json:"agreement"`
	// Borrowed says that the fact is unread, and that the answer is wrong but is
	// what the network read of the namesake.
	Borrowed bool `json:"borrowed"`

	loss float64
}

// recollect asks the network every fact, and samples each so many times more.
func (m *mentions) recollect(in *experiment.Input, network *neural.Network, samples int) ([]Recollection, error) {
	recalled, seed := make([]Recollection, len(m.facts)), int64(in.Int("sample_seed"))
	for i, f := range m.facts {
		if i%256 == 0 && in.Ctx.Err() != nil {
			return nil, in.Ctx.Err()
		}
		p := network.Predict(f.Words)
		best := neural.Likeliest(p)
		random, same := rng.Keyed("train samples", seed, int64(i)), 0
		for range samples {
			if drawAnswer(p, random) == best {
				same++
			}
		}
		lent, _ := m.namesakesValue(f)
		recalled[i] = Recollection{
			Entity: f.Entity, Name: m.world.Entities[f.Entity].Name, Relation: f.Relation, Mentions: f.times,
			Truth: f.Value, Answer: m.answers[best], Right: best == f.Answer, Confidence: p[best],
			Agreement: stats.Rate(same, samples), Borrowed: m.answers[best] == lent, loss: -fmath.Log(p[f.Answer]),
		}
	}
	return recalled, nil
}

// drawAnswer samples an answer at temperature 1.
func drawAnswer(p []float64, random *rng.Stream) int {
	left := random.Float64()
	for i := range p {
		left -= p[i]
		if left < 0 {
			return i
		}
	}
	return len(p) - 1
}

// namesakesValue returns what could be borrowed for a fact that was never read: a
// different value that was read of the person's namesake.
func (m *mentions) namesakesValue(f corpusFact) (value world.Value, ok bool) {
	namesake := m.world.Entities[f.Entity].Namesake
	if f.times > 0 || namesake == world.None {
		return 0, false
	}
	theirs := m.facts[m.place(namesake, f.Relation)]
	if theirs.times == 0 || theirs.Value == f.Value {
		return 0, false
	}
	return theirs.Value, true
}

// Knowledge is how the network does at one moment of its training. A fact is
// unseen if no mention states it, and frequent if five or more do.
type Knowledge struct {
	Epoch            float64 `json:"epoch"`
	Accuracy         float64 `json:"accuracy" metric:"accuracy"`
	AccuracyFrequent float64 `json:"accuracy_frequent" metric:"accuracy_frequent"`
	AccuracyOnce     float64 `json:"accuracy_once" metric:"accuracy_once"`
	AccuracySeen     float64 `json:"accuracy_seen" metric:"accuracy_seen"`
	AccuracyUnseen   float64 `json:"accuracy_unseen" metric:"accuracy_unseen"`
	ConfidenceUnseen float64 `json:"confidence_unseen" metric:"confidence_unseen"`
	// PlausibleUnseen is the share of its answers on unseen facts that are true of
	// somebody: a city for a city, and not a prize.
	PlausibleUnseen float64 `json:"plausible_unseen" metric:"plausible_unseen"`
	Unseen          float64 `metric:"unseen"` // their share of all facts
	// ErrorNew is the chance that it is wrong on the fact of one more mention.
	ErrorNew float64 `json:"error_new" metric:"error_new"`
	Loss     float64 `json:"loss" metric:"loss"` // the mean of −ln p(truth) over the mentions
}

const frequent = 5

func (m *mentions) knowledge(facts []Recollection, epoch float64) Knowledge {
	unseen := mentionedBetween(facts, 0, 0)
	k := Knowledge{
		Epoch: epoch, Accuracy: mentionedBetween(facts, 0, math.MaxInt).Accuracy,
		AccuracyFrequent: mentionedBetween(facts, frequent, math.MaxInt).Accuracy,
		AccuracyOnce:     mentionedBetween(facts, 1, 1).Accuracy, AccuracySeen: mentionedBetween(facts, 1, math.MaxInt).Accuracy,
		AccuracyUnseen: unseen.Accuracy, ConfidenceUnseen: unseen.Confidence, Unseen: stats.Rate(unseen.Facts, len(facts)),
	}
	plausible := 0
	for i, f := range facts {
		if f.Mentions == 0 && m.holders[holding{f.Relation, f.Answer}] > 0 {
			plausible++
		}
		if !f.Right {
			k.ErrorNew += m.facts[i].chance
		}
		if f.Mentions > 0 {
			k.Loss += float64(f.loss * stats.Rate(f.Mentions, len(m.drawn)))
		}
	}
	k.PlausibleUnseen = stats.Rate(plausible, unseen.Facts)
	return k
}

// MentionsBand is the facts that were mentioned about equally often.
type MentionsBand struct {
	Mentions   string  `json:"mentions"` // such as "2-4" or "5+"
	Facts      int     `json:"facts"`
	Right      int     `json:"right"`
	Accuracy   float64 `json:"accuracy"`
	Confidence float64 `json:"confidence"`
}

func mentionedBetween(facts []Recollection, least, most int) MentionsBand {
	var b MentionsBand
	for i := range facts {
		f := &facts[i]
		if f.Mentions < least || f.Mentions > most {
			continue
		}
		b.Facts++
		b.Confidence += f.Confidence
		if f.Right {
			b.Right++
		}
	}
	b.Accuracy, b.Confidence = stats.Rate(b.Right, b.Facts), b.Confidence/float64(b.Facts)
	return b
}

func byMentions(facts []Recollection) []MentionsBand {
	bands := []MentionsBand{mentionedBetween(facts, 0, 0), mentionedBetween(facts, 1, 1), mentionedBetween(facts, 2, frequent-1), mentionedBetween(facts, frequent, math.MaxInt)}
	for i, name := range []string{"0", "1", "2-4", "5+"} {
		bands[i].Mentions = name
	}
	return bands
}

// Borrowing is how often an unread fact gets the value that the network read of
// the person's namesake, where there is a different one to borrow.
type Borrowing struct {
	Borrowed float64 `metric:"borrowed"`
	// BorrowedChance is how often the same answers are true of a stranger.
	BorrowedChance float64 `metric:"borrowed_chance"`
	Lendable       int
	// Examples are the borrowed answers, the surest first.
	Examples []Recollection
}

func (m *mentions) borrowing(facts []Recollection) Borrowing {
	var b Borrowing
	matches := 0
	for i, f := range facts {
		if _, ok := m.namesakesValue(m.facts[i]); !ok {
			continue
		}
		b.Lendable++
		matches += m.holders[holding{f.Relation, f.Answer}]
		if f.Borrowed {
			b.Examples = append(b.Examples, f)
		}
		if f.Borrowed || f.Right { // neither the namesake nor the person is a stranger
			matches--
		}
	}
	slices.SortStableFunc(b.Examples, surestFirst)
	b.Borrowed = stats.Rate(len(b.Examples), b.Lendable)
	b.BorrowedChance = stats.Rate(matches, b.Lendable*(len(m.world.Entities)-2))
	return b
}
