package router

import (
	_ "embed"
	"math"
	"slices"
	"strings"
	"sync"

	"groundlab/engine/fmath"
	"groundlab/engine/sdtm"
)

//go:embed routes.txt
var routesFile string

// route is something that a question may ask for: a check, or another use of the tools.
type route struct {
	name     string
	patterns []string
	// words are those that it accounts for by itself, and slots those that it hands
	// on to become the arguments of a call.
	words, slots []string
}

var routes = sync.OnceValue(func() (all []route) {
	const (
		asks    = "howmany list any why plan"
		filters = "subject rows case dataset where id variable by top distinct not non and or took discontinued screened randomised enrolled"
	)
	for _, line := range entries(routesFile) {
		columns := strings.Split(line, "|")
		r := route{name: strings.TrimSpace(columns[0]), patterns: strings.Split(strings.TrimSpace(columns[1]), ", "), words: strings.Fields(columns[2])}
		slots := asks + " dataset"
		switch check := sdtm.Check(r.name); {
		case r.name == "count":
			slots = asks + " " + filters + " population mean median min max value check"
		case check.Section() != "" && check.Severity() == sdtm.Tally:
			slots, r.words = asks+" "+filters, append(r.words, "date", "check", "datasets")
		case check.Section() != "":
			slots, r.words = asks+" "+filters, append(r.words, "date", "check", "datasets", "value", "wrong", "finding", "every")
		case r.name == "records", r.name == "datasets":
			slots = asks
		}
		r.slots = strings.Fields(slots)
		all = append(all, r)
	}
	return all
})

// matches reports whether a term is what a word of routes.txt stands for.
func (t term) matches(word string) bool {
	if word == strings.ToUpper(word) {
		return word == t.variable || word == t.domain && (t.concept == "dataset" || word != "DM")
	}
	return t.is(word)
}

// accounted reports whether the route's word leaves nothing more to say of the term.
// A condition implies its domain, but a domain does not account for the condition.
func (t term) accounted(word string) bool {
	return t.matches(word) && (word != t.domain || t.concept == "dataset") && (word != t.variable || t.operator == "" || word == "DSCAT")
}

func (r route) knows(t term) bool {
	for _, pattern := range r.patterns {
		if slices.ContainsFunc(strings.Fields(strings.TrimLeft(pattern, "?!")), t.accounted) {
			return true
		}
	}
	return t.is(r.slots...) || slices.ContainsFunc(r.words, t.accounted)
}

// match is how well a route fits a question.
type match struct {
	route
	// score is the share of the question that the route explains, from 0 to 1.
	score float64
	// size is that of the pattern that holds, or 0.
	size int
	// rest are the terms that the route does not account for by itself.
	rest terms
}

// retrieve ranks the routes for a question. Each term counts by its rarity among
// them, as in the search of the plan, so a word that no route knows weighs most.
// A route with no pattern that holds comes last.
func retrieve(q terms, onRule bool) []match {
	weights, total := make([]float64, len(q)), 0.0
	for i, t := range q {
		knowing := 0.0
		for _, r := range routes() {
			if r.knows(t) {
				knowing++
			}
		}
		weights[i] = fmath.Log(1 + (float64(len(routes()))-knowing+0.5)/(knowing+0.5))
		total += weights[i]
	}
	var matches []match
	for _, r := range routes() {
		used, size := r.holds(q, onRule)
		m := match{route: r, size: size}
		for i, t := range q {
			switch {
			case used[i] && !t.is("dataset", "subject", "rows") || slices.ContainsFunc(r.words, t.accounted):
			case onRule && t.is("where") && !used[i]: // a rule takes no filter, so this is its topic
				continue
			case t.is(r.slots...), used[i]:
				m.rest = append(m.rest, t)
			default:
				m.rest = append(m.rest, t)
				continue
			}
			m.score += weights[i]
		}
		m.score = math.Round(1000*m.score/max(total, 1e-9)) / 1000
		matches = append(matches, m)
	}
	slices.SortStableFunc(matches, func(a, b match) int { return slices.Compare(b.rank(), a.rank()) })
	return matches
}

// rank prefers, of two that explain as much, the longer pattern, and then a check.
func (m match) rank() []float64 {
	return []float64{float64(min(m.size, 1)), m.score, float64(m.size), float64(len(sdtm.Check(m.name).Section()))}
}

// holds finds the route's longest pattern that the question has, and marks the
// terms that it accounts for.
func (r route) holds(q terms, onRule bool) (best []bool, size int) {
	best = make([]bool, len(q))
	yesOrNo := !q.has("howmany", "list", "by")
	for _, pattern := range r.patterns {
		if pattern[0] == '!' && !onRule || pattern[0] == '?' && !onRule && !yesOrNo {
			continue
		}
		words := strings.Fields(strings.TrimLeft(pattern, "?!"))
		if used, ok := find(q, words); ok && len(words) > size {
			best, size = used, len(words)
		}
	}
	if r.name == "count" { // whose patterns are all slots
		clear(best)
	}
	return best, size
}

func find(q terms, pattern []string) (used []bool, ok bool) {
	ordered := slices.ContainsFunc(pattern, func(word string) bool { return word == "before" || word == "after" || word == "not" })
	used, next := make([]bool, len(q)), 0
	for _, word := range pattern {
		from, inOrder := 0, ordered && word != strings.ToUpper(word)
		if inOrder {
			from = next
		}
		i := slices.IndexFunc(q[from:], func(t term) bool { return t.matches(word) })
		if i < 0 {
			return nil, false
		}
		used[from+i] = used[from+i] || q[from+i].accounted(word)
		if inOrder {
			next = from + i + 1
		}
	}
	return used, true
}
