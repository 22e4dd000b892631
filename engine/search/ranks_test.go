package search

import (
	"testing"

	"groundlab/engine/rng"
)

func TestRanksAgreeWithTheWholeRanking(t *testing.T) {
	words := []string{"reef ", "tide ", "kelp ", "sand "}
	for seed := range int64(100) {
		r := rng.New(seed)
		docs := make([]string, 30)
		for i := range docs {
			for range r.IntN(4) {
				docs[i] += words[r.IntN(len(words))]
			}
		}
		index, wanted := newIndex(docs, Tokenizer{}), r.Sample(len(docs), r.IntN(8))
		ranking := index.Rank("reef tide", DefaultBM25())
		for i, rank := range RanksBy(index.Scores("reef tide", DefaultBM25()), wanted) {
			if ranking[rank-1].Doc != wanted[i] {
				t.Fatalf("seed %d: document %d is not at rank %d", seed, wanted[i], rank)
			}
		}
	}
}
