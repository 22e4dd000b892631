package logs

import (
	"cmp"
	"slices"
	"strings"

	"groundlab/engine/internal/answer"
)

// Problem is a problem with a model's solutions.
type Problem struct {
	ID, Text string
	// Answer is the right answer as the file gives it, or empty.
	Answer  string
	Samples []Sample
}

// Sample is one solution that a real model wrote.
type Sample struct {
	// Scores has one for each step, or one for the whole, or none.
	Scores []float64
	// Answer is as the solution writes it, or empty.
	Answer string
	// Correct is nil if the sample is not graded.
	Correct *bool
	// Group is the index of the problem's first sample whose answer has this value.
	Group int
	// Flaw is empty unless a reply could not be read.
	Flaw Flaw
	// Judgement is the model's reply when it was asked whether this is right.
	Judgement string
	// ByFile is the file's verdict, ByValue ours, and FileScore the file's own
	// aggregate. Any may be nil.
	ByFile, ByValue *bool
	FileScore       *float64
	// Text is the whole solution, unless the file lists its steps.
	Text string

	steps  []string // if the file lists them
	valued string   // Answer with its unit
}

// Flaw is why a sample has no answer, or no judgement.
type Flaw string

// The flaws.
const (
	NoAnswer Flaw = "no_answer"
	CutOff   Flaw = "cut_off"
	Unjudged Flaw = "unjudged"
)

// ending is what is known of how a solution ended, apart from its text.
type ending int

const (
	unknown  ending = iota
	finished        // the server says so
	atLimit         // its length is a usual limit on tokens
	cut             // the server says so
)

// Reply makes a sample of what a model has just written.
func Reply(solution string, cutOff bool) Sample {
	s, end := Sample{Text: solution}, finished
	if cutOff {
		end = cut
	}
	s.findAnswer(end)
	return s
}

// Misaligned reports whether the file lists steps and step scores that differ in number.
func (s Sample) Misaligned() bool {
	return len(s.Scores) > 1 && s.steps != nil && len(s.steps) != len(s.Scores)
}

// findAnswer reads the sample's text.
func (s *Sample) findAnswer(end ending) {
	solution := cmp.Or(s.Text, strings.Join(s.steps, "\n"))
	found := answer.Find(solution)
	if end == finished && found.Cut { // it only lacks a full stop, if anything
		found = answer.Find(solution + ".")
	}
	switch {
	case end == cut, found.Cut, end == atLimit && !found.Stated:
		s.Flaw = CutOff
	case found.Text == "":
		s.Flaw = NoAnswer
	default:
		s.Answer, s.valued = found.Text, found.Whole()
	}
}

// Grade pools a problem's answers by value, and holds them against the right one.
func (p Problem) Grade() {
	answers := make([]string, len(p.Samples))
	for i, s := range p.Samples {
		answers[i] = s.valued
	}
	right, verdicts := answer.Parse(p.Answer), map[string]*bool{}
	for i, group := range answer.Groups(answers) {
		if verdicts[answers[i]] == nil && !right.Empty() {
			verdicts[answers[i]] = new(answer.Same(answer.Parse(answers[i]), right))
		}
		s := &p.Samples[i]
		s.Group, s.ByValue = group, verdicts[answers[i]]
		s.Correct = cmp.Or(s.ByFile, s.ByValue)
	}
}

// Steps returns the solution's text in pieces, and whether there is one piece for
// each score. Text is cut at blank lines, as search-and-learn scores it, or at
// line ends where that fits the scores.
func (s Sample) Steps() (steps []string, aligned bool) {
	if s.steps != nil {
		return s.steps, len(s.steps) == len(s.Scores)
	}
	if len(s.Scores) == 1 {
		return []string{s.Text}, true
	}
	whole := strings.ReplaceAll(s.Text, "\r\n", "\n")
	filled := func(pieces []string) []string {
		return slices.DeleteFunc(pieces, func(piece string) bool { return strings.TrimSpace(piece) == "" })
	}
	paragraphs := filled(strings.Split(whole, "\n\n"))
	for _, cut := range [][]string{strings.Split(whole, "\n\n"), paragraphs, filled(strings.Split(whole, "\n"))} {
		if len(cut) == len(s.Scores) {
			return cut, true
		}
	}
	return paragraphs, false
}
