package grounding

import (
	"cmp"
	"slices"
	"sort"
	"strings"
	"unicode"

	"groundlab/engine/fmath"
	"groundlab/engine/neural"
	"groundlab/engine/rng"
	"groundlab/engine/stats"
	"groundlab/engine/world"
)

// factsEach is how many facts a person has.
const factsEach = int(world.Relations)

// mentions is what the network reads. Each mention states one fact, and none is false.
type mentions struct {
	world   *world.World
	answers []world.Value // every value of the world, in the network's order
	// facts holds each person's facts in turn, the most popular person's first.
	facts []corpusFact
	ranks []int // each person's place in that order
	drawn []int // the fact of each mention

	holders map[holding]int // how many people have each value
}

type holding struct {
	relation world.Relation
	value    world.Value
}

// corpusFact is a true fact, as the network is asked it.
type corpusFact struct {
	world.Fact
	neural.Example
	chance float64 // that a mention is of this fact
	times  int     // that one was
}

// drawMentions follows Zipf's law: the nth most popular person comes up in
// proportion to 1 / n^skew. A longer corpus starts with the shorter one.
func drawMentions(w *world.World, count int, skew float64, seed int64) *mentions {
	m := &mentions{world: w, ranks: make([]int, len(w.Entities)), holders: map[holding]int{}}
	people := slices.Clone(w.Entities)
	slices.SortStableFunc(people, func(a, b world.Entity) int { return cmp.Compare(b.Popularity, a.Popularity) })
	for _, e := range people {
		m.answers = append(m.answers, e.Facts[:]...)
	}
	slices.Sort(m.answers)
	m.answers = slices.Compact(m.answers)

	var totals []float64
	total := 0.0
	for rank, e := range people {
		m.ranks[e.ID] = rank
		weight := 1 / fmath.Pow(float64(rank+1), skew)
		for r := range world.Relations {
			answer, _ := slices.BinarySearch(m.answers, e.Facts[r])
			fact := world.Fact{Entity: e.ID, Relation: r, Value: e.Facts[r]}
			m.facts = append(m.facts, corpusFact{fact, neural.Example{Words: promptWords(e.Name, r), Answer: answer}, weight, 0})
			m.holders[holding{r, fact.Value}]++
			total += weight
			totals = append(totals, total)
		}
	}
	for i := range m.facts {
		m.facts[i].chance /= total
	}
	random := rng.Keyed("mentions", seed)
	for range count {
		i := sort.SearchFloat64s(totals, random.Float64()*total)
		m.drawn = append(m.drawn, i)
		m.facts[i].times++
	}
	return m
}

// nameWords cuts a name into words, so namesakes share two of their three.
func nameWords(name string) []string {
	return strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// promptWords is a name and a relation, whose word can be no part of a name.
func promptWords(name string, r world.Relation) []string {
	return append(nameWords(name), "?"+r.String())
}

// place returns where a person's fact stands in facts.
func (m *mentions) place(entity int, r world.Relation) int { return m.ranks[entity]*factsEach + int(r) }

func (m *mentions) examples() []neural.Example {
	examples := make([]neural.Example, len(m.drawn))
	for i, fact := range m.drawn {
		examples[i] = m.facts[fact].Example
	}
	return examples
}

func (m *mentions) vocabulary() []string {
	var words []string
	for _, f := range m.facts {
		words = append(words, f.Words...)
	}
	return words
}

// personCalled returns whoever has the name's words, in any order, or world.None.
func (m *mentions) personCalled(name string) int {
	sorted := func(name string) []string { return slices.Sorted(slices.Values(nameWords(name))) }
	words := sorted(name)
	return slices.IndexFunc(m.world.Entities, func(e world.Entity) bool { return slices.Equal(sorted(e.Name), words) })
}

// telling returns the most popular person with a namesake and a few unread
// facts, or else the least popular of all.
func (m *mentions) telling() int {
	for facts := range slices.Chunk(m.facts, factsEach) {
		unread := 0
		for _, f := range facts {
			if f.times == 0 {
				unread++
			}
		}
		if unread >= 3 && m.world.Entities[facts[0].Entity].Namesake != world.None {
			return facts[0].Entity
		}
	}
	return m.facts[len(m.facts)-1].Entity
}

// MissingMass sets Good and Turing's estimate beside what it estimates, after the
// first so many mentions.
type MissingMass struct {
	Mentions int `json:"mentions"`
	Once     int `json:"seen_once"` // facts that were mentioned exactly once
	// Estimate is Once ÷ Mentions, which takes nothing but the corpus.
	Estimate float64 `json:"good_turing"`
	// Exact is the chance that one more mention is of a fact that none was.
	Exact float64 `json:"missing_mass"`
}

// missingMass looks at the whole corpus, at its first half, quarter, and so on.
// The shortest comes first.
func (m *mentions) missingMass() []MissingMass {
	const shortest = 20
	var rows []MissingMass
	for n := len(m.drawn); n >= shortest || rows == nil; n /= 2 {
		times := make([]int, len(m.facts))
		for _, fact := range m.drawn[:n] {
			times[fact]++
		}
		row := MissingMass{Mentions: n}
		for i, f := range m.facts {
			switch times[i] {
			case 0:
				row.Exact += f.chance
			case 1:
				row.Once++
			}
		}
		row.Estimate = stats.Rate(row.Once, n)
		rows = append(rows, row)
	}
	slices.Reverse(rows)
	return rows
}
