package check

import (
	"slices"

	"groundlab/engine/detect"
	"groundlab/engine/internal/words"
	"groundlab/engine/text"
)

// The scorers of SelfCheckGPT that need no model. A sentence's evidence is its rarest token.
var (
	UnigramMax = register(Checker{Name: "unigram-max", Against: Samples, Scorer: bySurprise(func(s detect.UnigramScore) float64 { return s.Max })})
	_          = register(Checker{Name: "unigram-mean", Against: Samples, Scorer: bySurprise(func(s detect.UnigramScore) float64 { return s.Mean })})
)

// Surprises counts the tokens of an answer and its samples, but for citation marks,
// and gives each sentence's surprise. It counts them once.
func (c *Case) Surprises() (sentences []detect.UnigramScore, tokens int) {
	if c.surprises != nil {
		return c.surprises, c.tokens
	}
	samples := make([]string, len(c.Samples))
	for i, sample := range c.Samples {
		samples[i] = words.Uncited(sample)
	}
	unigram := detect.NewUnigram(words.Uncited(c.Answer), samples...)
	for _, sentence := range c.Sentences {
		sentences = append(sentences, unigram.Score(words.Uncited(sentence)))
	}
	c.surprises, c.tokens = sentences, unigram.Total()
	return c.surprises, c.tokens
}

func bySurprise(measure func(detect.UnigramScore) float64) offline {
	return func(c *Case) (scores []Score) {
		surprises, _ := c.Surprises()
		for i, s := range surprises {
			score := unscored(text.M("unscored.no_token"))
			if at := slices.IndexFunc(s.Tokens, func(t detect.UnigramToken) bool { return t.Surprise == s.Max }); at >= 0 {
				score = Score{Value: measure(s), Evidence: c.Sentences[i][s.Tokens[at].Start:s.Tokens[at].End]}
			}
			scores = append(scores, score)
		}
		return scores
	}
}
