package search

import (
	"slices"
	"sort"
)

// RanksBy returns where each of docs stands in [Best], counting from 1. It counts
// what beats them, which is much less work than sorting every document.
func RanksBy(scores []float64, docs []int) []int {
	wanted := make([]Hit, len(docs))
	for i, doc := range docs {
		wanted[i] = Hit{doc, scores[doc]}
	}
	sort.Slice(wanted, func(i, j int) bool { return wanted[i].beats(wanted[j]) })
	firstBeaten := func(h Hit) int { return sort.Search(len(wanted), func(i int) bool { return h.beats(wanted[i]) }) }
	ahead := make([]int, len(wanted)+1)
	for doc, score := range scores {
		ahead[firstBeaten(Hit{doc, score})]++
	}
	for i := 1; i < len(ahead); i++ {
		ahead[i] += ahead[i-1]
	}
	ranks := slices.Clone(docs)
	for i, doc := range docs {
		ranks[i] = 1 + ahead[firstBeaten(Hit{doc, scores[doc]})-1]
	}
	return ranks
}
