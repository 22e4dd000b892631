package search

import (
	"slices"

	"groundlab/engine/fmath"
)

// BM25 holds the two settings of the ranking function of Robertson and Zaragoza
// (2009). A document's score is the sum, over the query's terms, of
//
//	idf × count × (K1 + 1) / (count + K1 × (1 − B + B × length / mean length))
//
// where idf = ln(1 + (N − n + 0.5) / (n + 0.5)) if n of N documents hold the term.
type BM25 struct {
	K1 float64 // 0 or more: how long repeats of a term go on counting
	B  float64 // 0 to 1: how much a long document is marked down
}

// DefaultBM25 returns the usual settings.
func DefaultBM25() BM25 { return BM25{K1: 1.5, B: 0.75} }

func idf(n, docs int) float64 { return fmath.Log((float64(docs-n)+0.5)/(float64(n)+0.5) + 1) }

// earns returns what one term of a query adds to a document's score.
func (x *Index) earns(p BM25, idf float64, count, length int32) float64 {
	f := float64(count)
	return idf * f * (p.K1 + 1) / (f + float64(p.K1*(1-p.B+p.B*float64(length)/x.meanLength)))
}

// Scores returns each document's score. It adds the terms in the query's order:
// another order would round differently, and so break ties differently.
func (x *Index) Scores(query string, p BM25) []float64 {
	scores := make([]float64, x.Len())
	var holders []posting
	for _, term := range x.tokenizer.Terms(query) {
		holders = x.postings(x.placesOf(term), holders)
		idf := idf(len(holders), x.Len())
		for _, h := range holders {
			scores[h.doc] += x.earns(p, idf, h.count, x.lengths[h.doc])
		}
	}
	return scores
}

// TermShare is what one word of a query adds to one document's score.
type TermShare struct {
	Token
	Docs  int     // how many documents hold the term
	IDF   float64 // 0 if none does
	Count int     // how often this document holds it
	Score float64
}

// ExplainEach gives for each document a share for each word of the query, in order, the
// dropped and the unknown included. The shares add up to the document's score.
func (x *Index) ExplainEach(query string, docs []int, p BM25) [][]TermShare {
	shares := make([][]TermShare, len(docs))
	var holders []posting
	for _, token := range x.tokenizer.Tokens(query) {
		holders = x.postings(x.placesOf(token.Term), holders)
		term := TermShare{Token: token, Docs: len(holders)}
		if len(holders) > 0 {
			term.IDF = idf(len(holders), x.Len())
		}
		for i, doc := range docs {
			share := term
			at, held := slices.BinarySearchFunc(holders, doc, func(h posting, doc int) int { return int(h.doc) - doc })
			if held {
				share.Count, share.Score = int(holders[at].count), x.earns(p, term.IDF, holders[at].count, x.lengths[doc])
			}
			shares[i] = append(shares[i], share)
		}
	}
	return shares
}
