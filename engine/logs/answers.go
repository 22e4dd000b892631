// Package logs declares what each experiment on the user's data wants of a record,
// and reads a file into that: answers, scores, results or sampled solutions.
package logs

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"groundlab/engine/check"
	"groundlab/engine/internal/read"
	"groundlab/engine/internal/words"
	"groundlab/engine/records"
	"groundlab/engine/text"
)

// RAG is the log of a RAG system. Beside a model's response, a benchmark's "answer" is
// the right one. DeepEval's "context" is what should have been retrieved, and so ranks lower.
var RAG = &records.Form{Name: "rag", Parts: []records.Part{
	{Name: "question", Usual: "user_input, question, input, query, 问题"},
	{Name: "contexts", Needed: true, List: true, Numbered: true, Usual: `retrieved_contexts retrieved_context retrieval_context, contexts, context,
		passages documents source_documents source_nodes ctxs 上下文`},
	{Name: "answer", Needed: true, Usual: "response actual_output generated_answer model_answer prediction output, answer, result, 回答"},
	{Name: "reference", Usual: "reference ground_truth ground_truths expected_output reference_answer gold_answer gt_answer 参考答案, answer"},
	{Name: "label", Usual: "hallucinated is_hallucinated unsupported, label, 标签"},
	{Name: "id", AnyOf: true, Usual: "id, question_id, query_id, qid, name"},
	{Name: "sentences", List: true, Usual: "sentences"},
	{Name: "labels", List: true, Usual: "labels"},
}}

// Resampled is a model's answers, each with other samples for the same prompt.
var Resampled = &records.Form{Name: "answers", Parts: []records.Part{
	{Name: "sentences", List: true, Usual: "sentences"},
	{Name: "answer", Usual: "answer, response, 回答"},
	{Name: "samples", Needed: true, List: true, One: "sample", Usual: "samples, sampled_passages, 采样"},
	{Name: "labels", List: true, Usual: "labels"},
	{Name: "id", AnyOf: true, Usual: "id"},
}}

// The limits on a log, all of which stays in memory, and on one answer, whose
// sentences are each set against all its contexts.
const (
	MaxAnswers   = 500_000
	maxSentences = 2000
	maxCaseBytes = 2 << 20
)

// Answer is one record of either form.
type Answer struct {
	check.Case
	// Number is its place in the log, from 1. Records that were skipped have one too.
	// Row is its record's place in its own file.
	Number, Row   int
	ID, Reference string
	// Named says that ID is the record's own, and not its Number.
	Named bool
	// Ratings has a score for each of the log's [Answers.Columns], and Beside a value for each of its Fields.
	Ratings []float64
	Beside  []string
	// Label is a person's verdict on the whole, and Labels has one for each sentence, or none.
	Label  Label
	Labels []Label
	// Skipped says that the record was incomplete.
	Skipped bool
}

// Label is a label as it is written, and which of a log's [Answers.Labels] it is among.
type Label struct {
	Word  string // empty if there is none
	Field int
}

// Answers is the answers of one or more files.
type Answers struct {
	All    []*Answer
	Labels []*records.Labels
	// Columns and Fields say what Read keeps beside the form's parts.
	Columns []ScoreColumn
	Fields  []string
	records.Tally
}

// Read adds a file's answers.
func (log *Answers) Read(file *records.Reading, progress func(done, total int) error) error {
	if file.Path("answer") == "" && file.Path("sentences") == "" {
		return file.Need("answer")
	}
	whole, each := len(log.Labels), len(log.Labels)+1
	log.Labels = append(log.Labels, file.Labels("label"), file.Labels("labels"))
	first, doubts := len(log.All), newDoubts(file)
	tally, err := file.Each(progress, func(r *records.Record) error {
		if len(log.All) == MaxAnswers {
			return r.Stop(text.M("answers.too_many", "limit", MaxAnswers))
		}
		a := readAnswer(r, len(log.All)+1)
		doubts.see(r, a)
		for _, column := range log.Columns {
			a.Ratings = append(a.Ratings, column.in(r))
		}
		for _, field := range log.Fields {
			v, _ := r.At(field)
			a.Beside = append(a.Beside, strings.Clone(strings.TrimSpace(v.Text)))
		}
		a.Label = Label{log.Labels[whole].Note(r, r.Text("label")), whole}
		labels, isList := r.Items("labels")
		if !isList && !r.Value("labels").Empty() {
			labels = append(labels, r.Value("labels"))
		}
		for _, label := range labels {
			a.Labels = append(a.Labels, Label{log.Labels[each].Note(r, label.Text), each})
		}
		r.Fail(a.complete())
		a.Skipped, log.All = r.Err() != nil, append(log.All, a)
		return r.Err()
	})
	log.Add(tally)
	if _, unusable := err.(text.Message); err == nil || unusable {
		err = cmp.Or(doubts.question(), err)
	}
	if err != nil {
		return err
	}
	return log.joinChunks(file, first)
}

func readAnswer(r *records.Record, number int) *Answer {
	said, readable := r.Value("answer").Prose()
	id, contexts := r.Text("id"), r.Texts("contexts")
	a := &Answer{Number: number, Row: r.Row, ID: cmp.Or(id, strconv.Itoa(number)), Named: id != "", Case: check.Case{
		Question: r.Text("question"), Answer: withoutThinking(strings.Clone(said)), Sentences: r.Texts("sentences"),
		Contexts: contexts, Samples: slices.DeleteFunc(r.Apart("samples"), blank),
	}}
	if slices.ContainsFunc(contexts, blank) {
		a.Contexts, a.Listed = slices.DeleteFunc(slices.Clone(contexts), blank), contexts
	}
	a.OneText = len(contexts) == 1 && !r.Lists("contexts")
	if references := r.Texts("reference"); len(references) > 0 { // the others are other wordings of it
		a.Reference = strings.TrimSpace(references[0])
	}
	switch {
	case !readable:
		r.Fail(text.M("answers.object", "field", read.Clip(r.Path("answer"))))
	case blank(a.Answer) && len(a.Sentences) == 0:
		r.Lacks("answer")
	case r.Form == RAG: // an empty list says that nothing was retrieved
		r.Require("contexts")
	case len(a.Samples) == 0:
		r.Lacks("samples")
	}
	return a
}

// withoutThinking drops the notes that a reasoning model writes before its answer.
func withoutThinking(answer string) string {
	if _, after, thought := strings.Cut(answer, "</think>"); thought {
		return strings.TrimSpace(after)
	}
	return answer
}

func blank(s string) bool { return strings.TrimSpace(s) == "" }

// complete derives the sentences from the answer, or the answer from its sentences.
func (a *Answer) complete() error {
	size := 0
	for _, part := range slices.Concat([]string{a.Question, a.Answer, a.Reference}, a.Contexts, a.Sentences) {
		size += len(part)
	}
	if size > maxCaseBytes {
		return text.M("answers.too_long", "limit", maxCaseBytes>>20)
	}
	if len(a.Sentences) == 0 {
		a.Sentences = words.Sentences(a.Answer)
	} else if a.Answer == "" {
		a.Answer = strings.Join(a.Sentences, " ")
	}
	switch {
	case max(len(a.Sentences), len(words.Sentences(a.Reference))) > maxSentences:
		return text.M("answers.many_sentences", "limit", maxSentences)
	case len(a.Labels) > 0 && len(a.Labels) != len(a.Sentences):
		return text.M("answers.unequal", "labels", len(a.Labels), "sentences", len(a.Sentences))
	}
	return nil
}
