package detect

import (
	"iter"
	"math"

	"groundlab/engine/fmath"
	"groundlab/engine/internal/words"
)

// Unigram is the cheapest scorer of SelfCheckGPT (Manakul, Liusie and Gales,
// 2023). It counts the tokens of an answer and of other samples for the same
// prompt. What the model knows recurs in the samples; what it made up is rare.
type Unigram struct {
	counts map[string]int
	total  int
}

// NewUnigram counts the tokens of an answer and its samples. The answer is
// counted too, so none of its tokens has probability 0.
func NewUnigram(answer string, samples ...string) *Unigram {
	u := &Unigram{counts: make(map[string]int, min(len(answer), 1<<12))}
	u.count(answer)
	for _, sample := range samples {
		u.count(sample)
	}
	return u
}

func (u *Unigram) count(text string) {
	for _, key := range unigramTokens(text) {
		u.counts[key]++
		u.total++
	}
}

// Total is the number of tokens counted.
func (u *Unigram) Total() int { return u.total }

// UnigramScore is a sentence's surprise: the higher, the likelier that it is made
// up. Both figures are NaN for a sentence with no token.
type UnigramScore struct {
	Max, Mean float64 // of −ln p over the tokens
	Tokens    []UnigramToken
}

// UnigramToken is one word or punctuation mark of a scored sentence.
type UnigramToken struct {
	Start, End int     // in bytes
	Count      int     // in the answer and its samples
	Surprise   float64 // −ln p, where p = Count ÷ Total
}

// Score scores one sentence of the answer. A token that was never counted scores
// as one that was counted once.
func (u *Unigram) Score(sentence string) UnigramScore {
	var s UnigramScore
	for t, key := range unigramTokens(sentence) {
		count := u.counts[key]
		surprise := fmath.Log(float64(max(u.total, 1)) / float64(max(count, 1)))
		s.Tokens = append(s.Tokens, UnigramToken{t.Start, t.End(), count, surprise})
		s.Max, s.Mean = max(s.Max, surprise), s.Mean+surprise
	}
	s.Mean /= float64(len(s.Tokens))
	if len(s.Tokens) == 0 {
		s.Max = math.NaN()
	}
	return s
}

// unigramTokens gives each word, Chinese character and punctuation mark, with its folded spelling.
func unigramTokens(text string) iter.Seq2[words.Token, string] {
	return func(yield func(words.Token, string) bool) {
		for t := range words.Tokens(text) {
			if t.Class != words.Blank && !yield(t, words.Fold(t.Text)) {
				return
			}
		}
	}
}
