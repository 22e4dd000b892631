package yours

import (
	"cmp"
	"math"
	"slices"

	"groundlab/engine/check"
	"groundlab/engine/lab/internal/experiment"
	"groundlab/engine/logs"
	"groundlab/engine/support"
	"groundlab/engine/text"
)

// RAGAnswer is one answer of a log, checked.
type RAGAnswer struct {
	*logs.Answer
	Key logs.Key
	// Scores has one for each sentence. Evidence always comes from the words.
	Scores []check.Score
	// Score is its worst sentence's. If any sentence is unscored, it is NaN and Unscored says why.
	Score    float64
	Unscored *text.Message
	// Refused says that it declines to answer. It then claims nothing, and scores 0.
	Refused bool
	// Diagnosis is "right", "from_memory", "generation_error", "retrieval_miss" or "".
	Diagnosis string
}

// Outcome is "flagged", "passed", "refused" or "unscored".
func (a *RAGAnswer) Outcome(threshold float64) string {
	switch {
	case a.Refused:
		return "refused"
	case a.Unscored != nil:
		return "unscored"
	case a.Score >= threshold:
		return "flagged"
	}
	return "passed"
}

// Worst is the index of the first sentence with the answer's score.
func (a *RAGAnswer) Worst() int {
	return max(0, slices.IndexFunc(a.Scores, func(s check.Score) bool { return s.Value == a.Score }))
}

// Shade cuts each sentence from one index up to another, and its evidence, into
// pieces that are plain and suspect in turn, a plain one first.
func (a *RAGAnswer) Shade(from, to int) (sentences, evidence [][]string) {
	contexts := support.New(a.Question, a.Contexts)
	checkable := !a.Refused && contexts.CanCheck(a.Case.Answer)
	for _, sentence := range a.Sentences[from:to] {
		var f support.Finding
		if checkable {
			f = contexts.Check(sentence, len(a.Sentences) == 1)
		}
		sentences, evidence = append(sentences, cutAt(sentence, f.Suspect)), append(evidence, cutAt(f.Evidence, f.Disputed))
	}
	return sentences, evidence
}

func cutAt(whole string, spans []support.Span) (pieces []string) {
	at := 0
	for _, span := range spans {
		if len(pieces) > 0 && whole[at:span.Start] == " " { // neighbours are shaded as one phrase
			pieces[len(pieces)-1] += whole[at:span.End]
			at = span.End
			continue
		}
		pieces, at = append(pieces, whole[at:span.Start], whole[span.Start:span.End]), span.End
	}
	return append(pieces, whole[at:])
}

func (a *RAGAnswer) takeWorst() {
	a.Score, a.Unscored = 0, nil
	for _, s := range a.Scores {
		a.Score, a.Unscored = math.Max(a.Score, s.Value), cmp.Or(a.Unscored, s.Unscored)
	}
}

// checkByWords gives every answer of a log the words' scores, which any other
// checker's then replace. A record that was skipped keeps its place, unchecked.
func checkByWords(in *experiment.Input, log *logs.Answers) (all []*RAGAnswer, err error) {
	bare, dictionary, keys := 0, new(support.Dictionary), logs.Keys{}
	for i, answer := range log.All {
		a := &RAGAnswer{Answer: answer, Key: keys.Of(answer.Case), Score: math.NaN()}
		all = append(all, a)
		if a.Skipped {
			continue
		}
		c := answer.Case // a copy, so that the log does not keep the contexts' index
		c.Dictionary = dictionary
		a.Refused, a.Scores = support.Refuses(a.Sentences), make([]check.Score, len(a.Sentences))
		if !a.Refused {
			scores, _ := check.Words.Score(in, []*check.Case{&c}) // it asks no model
			a.Scores = scores[0]
		}
		a.takeWorst()
		if a.Reference != "" && a.Unscored == nil {
			a.Diagnosis = string(c.Index().Diagnose(c.Answer, a.Reference))
		}
		if len(a.Contexts) == 0 && !a.Refused {
			bare++
		}
		if err := in.Progress(len(log.All)+4*i, 5*len(log.All)); err != nil {
			return nil, err
		}
	}
	if bare > 0 {
		in.Warn(text.M("check-rag.bare", "count", bare))
	}
	return all, nil
}

// checkAgain returns copies of the answers, with another checker's scores.
func checkAgain(in *experiment.Input, checker check.Checker, answers []*RAGAnswer) ([]*RAGAnswer, error) {
	answers = slices.Clone(answers)
	var asked []*RAGAnswer
	var cases []*check.Case
	for i, a := range answers {
		if !a.Refused && !a.Skipped {
			answers[i] = new(*a)
			asked, cases = append(asked, answers[i]), append(cases, new(a.Case))
		}
	}
	scores, err := checker.Score(in, cases)
	if err != nil {
		return nil, err
	}
	for i, a := range asked {
		a.Scores = slices.Clone(a.Scores)
		for j, s := range scores[i] {
			a.Scores[j].Value, a.Scores[j].Unscored = s.Value, s.Unscored
		}
		a.takeWorst()
	}
	return answers, nil
}
