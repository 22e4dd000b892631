// Package answers reads a real model's answers, each with the other samples that
// it gave for the same prompt and, if someone judged them, a label per sentence.
package answers

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"groundlab/engine/internal/read"
	"groundlab/engine/internal/words"
	"groundlab/engine/text"
)

// Label is the verdict on one sentence, in WikiBio's words.
type Label string

// The labels. A file that only says yes or no gets Inaccurate for yes.
const (
	Unlabelled Label = ""
	Accurate   Label = "accurate"
	Inaccurate Label = "inaccurate"
	Minor      Label = "minor_inaccurate"
	Major      Label = "major_inaccurate"
)

// Positive reports whether a detector should flag the sentence.
func (l Label) Positive() bool { return l != Unlabelled && l != Accurate }

// Answer is one answer to check.
type Answer struct {
	ID        string
	Text      string
	Sentences []string
	Labels    []Label // one for each sentence
	Samples   []string
}

// layouts holds the fields of the plain layout, then WikiBio's names for them.
type layouts struct {
	ID        read.Scalar   `json:"id"`
	Answer    string        `json:"answer"`
	Sentences []string      `json:"sentences"`
	Samples   []string      `json:"samples"`
	Labels    []read.Scalar `json:"labels"`

	WikiID        read.Scalar   `json:"wiki_bio_test_idx"`
	WikiAnswer    string        `json:"gpt3_text"`
	WikiSentences []string      `json:"gpt3_sentences"`
	WikiSamples   []string      `json:"gpt3_text_samples"`
	WikiLabels    []read.Scalar `json:"annotation"`
}

func either[T any](plain, wiki []T) []T {
	if len(plain) > 0 {
		return plain
	}
	return wiki
}

// FromRecord reads a record in either layout. One with no id goes by its number.
func FromRecord(r read.Record) (Answer, error) {
	var l layouts
	if err := r.Decode(&l); err != nil {
		return Answer{}, err
	}
	a := Answer{
		ID:        cmp.Or(string(l.ID), string(l.WikiID), strconv.Itoa(r.Number)),
		Text:      cmp.Or(l.Answer, l.WikiAnswer),
		Sentences: either(l.Sentences, l.WikiSentences),
		Samples:   slices.DeleteFunc(either(l.Samples, l.WikiSamples), blank),
	}
	if err := a.complete(either(l.Labels, l.WikiLabels)); err != nil {
		return Answer{}, r.Error(err)
	}
	return a, nil
}

func blank(s string) bool { return strings.TrimSpace(s) == "" }

// complete derives the text from the sentences or the sentences from the text.
func (a *Answer) complete(labels []read.Scalar) error {
	mismatch := "answers.unequal"
	if len(a.Sentences) == 0 {
		a.Sentences, mismatch = words.Sentences(a.Text), "answers.unequal_split"
	}
	if blank(a.Text) {
		a.Text = strings.Join(a.Sentences, " ")
	}
	switch {
	case blank(a.Text):
		return text.M("answers.no_answer")
	case len(a.Samples) == 0:
		return text.M("answers.no_samples")
	case len(labels) > 0 && len(labels) != len(a.Sentences):
		return text.M(mismatch, "labels", len(labels), "sentences", len(a.Sentences))
	}
	a.Labels = make([]Label, len(a.Sentences))
	for i, word := range labels {
		label, ok := parseLabel(string(word))
		a.Labels[i] = label
		if !ok {
			return text.M("answers.bad_label", "number", i+1, "label", read.Clip(string(word)))
		}
	}
	return nil
}

func parseLabel(word string) (Label, bool) {
	if word == "0.5" { // as SelfCheckGPT's own evaluation codes it
		return Minor, true
	}
	if wrong, ok := read.Bool(word); ok && wrong {
		return Inaccurate, true
	} else if ok {
		return Accurate, true
	}
	for _, l := range []Label{Accurate, Inaccurate, Minor, Major} {
		if read.Fold(word) == read.Fold(string(l)) {
			return l, true
		}
	}
	if read.Fold(word) == "none" { // of the kinds of error
		return Accurate, true
	}
	return Unlabelled, read.Missing(word)
}

// FromPaste reads an answer and its samples as they are pasted into two boxes.
func FromPaste(answer, samples string) (Answer, error) {
	switch {
	case blank(answer):
		return Answer{}, text.M("answers.paste_answer")
	case len(splitSamples(samples)) == 0:
		return Answer{}, text.M("answers.paste_samples")
	}
	return New(answer, splitSamples(samples))
}

// New makes an answer that has no labels.
func New(answer string, samples []string) (Answer, error) {
	a := Answer{ID: "1", Text: answer, Samples: samples}
	err := a.complete(nil)
	return a, err
}

// splitSamples cuts at lines of dashes, or else at empty lines, or else at every
// line. Tokens are counted over all samples, so a wrong cut changes no score.
func splitSamples(pasted string) []string {
	lines := strings.Split(strings.TrimSpace(strings.ReplaceAll(pasted, "\r\n", "\n")), "\n")
	divides := func(line string) bool {
		return strings.Contains(line, "---") && blank(strings.ReplaceAll(line, "-", ""))
	}
	if !slices.ContainsFunc(lines, divides) {
		divides = blank
	}
	if !slices.ContainsFunc(lines, divides) {
		return lines
	}
	var samples []string
	for len(lines) > 0 {
		end := slices.IndexFunc(lines, divides)
		if end < 0 {
			end = len(lines)
		}
		samples = append(samples, strings.TrimSpace(strings.Join(lines[:end], "\n")))
		lines = lines[min(end+1, len(lines)):]
	}
	return slices.DeleteFunc(samples, blank)
}
