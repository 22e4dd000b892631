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
	// Cited has one for each sentence too, or is nil if the answer cites nothing.
	Cited []check.Cited
	// Score is its worst sentence's. If any sentence is unscored, it is NaN and Unscored says why.
	Score    float64
	Worst    int
	Unscored *text.Message
	// Refused says that it declines to answer. It then claims nothing, and scores 0.
	Refused bool
	// Diagnosis is "right", "from_memory", "generation_error", "retrieval_miss" or "".
	Diagnosis string

	file *checkedFile
	// digest is its key where it does not repeat, and byWords its score by the word checker.
	digest  logs.Key
	byWords float64
	length  int
	// claims counts the sentences that claim something.
	claims int
	// bare says that it claims something in no words of its own, as "Yes" does.
	bare bool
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

func (a *RAGAnswer) flagged(threshold float64) bool { return !a.Refused && a.Score >= threshold }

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

// take sums up a checker's scores of the sentences, and of their citations.
func (a *RAGAnswer) take(checker check.Checker, cited []check.Cited) {
	a.Cited = cited
	for i, c := range cited {
		s := &a.Scores[i]
		value, fault := c.Fault(s.Value)
		if s.Unscored == nil && value >= checker.Threshold && s.Value < checker.Threshold {
			s.Conflict = cmp.Or(fault, s.Conflict)
		}
		if s.Unscored == nil {
			s.Value = value
		}
	}
	a.Score, a.Worst, a.Unscored = 0, 0, nil
	for i, s := range a.Scores {
		if s.Value > a.Score {
			a.Worst = i
		}
		a.Score, a.Unscored = math.Max(a.Score, s.Value), cmp.Or(a.Unscored, s.Unscored)
	}
}

// checkByWords gives an answer the words' scores, which any other checker's then replace.
func (a *RAGAnswer) checkByWords(dictionary *support.Dictionary) {
	c := a.Case // a copy, so that the log does not keep the contexts' index
	c.Dictionary = dictionary
	a.Refused, a.Scores, a.length = support.Refuses(a.Sentences), make([]check.Score, len(a.Sentences)), support.Length(c.Answer)
	var cited []check.Cited
	if !a.Refused { // the word checker asks no model, and cannot fail
		var citations check.Citations
		cited = a.file.numbering.cite(&citations, &c)
		scores, _ := check.Words.Score(nil, append(citations.Cases, &c))
		citations.Fill(scores[:len(citations.Cases)])
		a.Scores = scores[len(citations.Cases)]
	}
	for _, s := range a.Scores {
		if s.Value > 0 || s.Evidence != "" || s.Unscored != nil {
			a.claims++
		}
	}
	a.bare = a.claims == 0 && !a.Refused && slices.ContainsFunc(a.Sentences, c.Index().Claims)
	a.take(check.Words, cited)
	a.byWords = a.Score
	if a.Reference != "" && a.Unscored == nil {
		a.Diagnosis = string(c.Index().Diagnose(c.Answer, a.Reference))
	}
}

// checkAgain returns copies of the answers with the chosen checker's scores, unless that is the words'.
// If its model stops part way, it may return them with the error, and those not reached are [RAGAnswer.Pending].
func checkAgain(in *experiment.Input, answers []*RAGAnswer) ([]*RAGAnswer, error) {
	checker := check.Named(in.Text("checker"))
	if checker.Name == check.Words.Name {
		return answers, nil
	}
	answers = slices.Clone(answers)
	var asked []*RAGAnswer
	for i, a := range answers {
		if !a.Refused && !a.Skipped {
			answers[i] = new(*a)
			answers[i].Scores = slices.Clone(a.Scores)
			asked = append(asked, answers[i])
		}
	}
	if checker.Name == check.ByColumn.Name {
		return answers, takeColumn(in, answers, asked)
	}
	var cases []*check.Case
	var citations check.Citations
	dictionary := new(support.Dictionary)
	for _, a := range asked {
		a.Dictionary = dictionary
		cases, a.Cited = append(cases, &a.Case), a.file.numbering.cite(&citations, &a.Case)
	}
	scores, stopped := checker.Score(in, slices.Concat(cases, citations.Cases))
	for _, c := range cases { // the log keeps them
		c.Dictionary = nil
		c.Forget()
	}
	if scores == nil && stopped != nil {
		return nil, stopped
	}
	citations.Fill(scores[len(cases):])
	alone := 0
	for i, a := range asked {
		for j, s := range scores[i] {
			a.Scores[j].Value, a.Scores[j].Unscored = s.Value, s.Unscored
			if a.Scores[j].Conflict == "citation" { // that was the words' opinion
				a.Scores[j].Conflict = ""
			}
		}
		a.take(checker, a.Cited)
		if math.IsNaN(a.byWords) && !math.IsNaN(a.Score) {
			alone++
		}
	}
	if alone > 0 && checker.Name == check.ByEntailment.Name {
		in.Warn(text.M("check-rag.model_alone", "count", alone))
	}
	return answers, stopped
}

// Pending reports that its model has yet to reach it.
func (a *RAGAnswer) Pending() bool {
	return a.Unscored != nil && slices.ContainsFunc(a.Scores, func(s check.Score) bool { return s.Unscored == &check.NotYet })
}
