// Package raglog reads the log of a RAG system, as RAGAS and DeepEval save one:
// for each question, the contexts that were retrieved and the answer.
package raglog

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"groundlab/engine/input"
	"groundlab/engine/internal/read"
	"groundlab/engine/internal/words"
	"groundlab/engine/text"
)

// The limits on one case, whose sentences are each set against all its contexts.
const (
	maxSentences = 2000
	maxTextBytes = 2 << 20
)

// Label is a person's verdict on an answer or a sentence.
type Label int8

// The labels.
const (
	Unlabelled Label = iota
	Supported
	Unsupported
)

// Case is one answer, with what it should rest on.
type Case struct {
	ID, Question, Answer, Reference string
	Contexts, Sentences             []string
	Label                           Label
	// Labels has one for each sentence, or none.
	Labels []Label

	contextField string // that gave the contexts
}

// The names of each field, by RAGAS, by its earlier releases, by DeepEval and by
// others. The first that a record fills is taken, but for its answer: see toCase.
var (
	idNames        = []string{"id", "_id", "question_id", "qid", "name"}
	questionNames  = []string{"user_input", "question", "input", "query", "问题"}
	contextNames   = []string{"retrieved_contexts", "contexts", "retrieval_context", "context", "passages", "documents", "source_documents", "source_nodes", "ctxs", "上下文"}
	answerNames    = []string{"response", "actual_output", "generated_answer", "model_answer", "prediction", "output", "answer", "result", "回答"}
	referenceNames = []string{"reference", "ground_truth", "ground_truths", "expected_output", "reference_answer", "gold_answer", "参考答案"}
	labelNames     = []string{"label", "hallucinated", "unsupported", "标签"}
)

// Recognises reports whether a file's first record has contexts and an answer.
func Recognises(f input.File) bool {
	names := read.Fields(f)
	return names.Has(answerNames...) && names.Has(contextNames...) || names.Has("test_cases", "testRunData")
}

// fields is one record, by folded names. A value is what JSON decodes to, or a cell.
type fields map[string]any

// first returns the first of the names that is filled, or else the first that is
// there, or else "".
func (f fields) first(names ...string) (name string, value any) {
	for _, n := range names {
		v, there := f[read.Fold(n)]
		if v != nil && v != cell("") {
			return n, v
		}
		if there && name == "" {
			name = n
		}
	}
	return name, nil
}

// present returns the first of the names that is there, filled or not, or else "".
func (f fields) present(names ...string) string {
	for _, name := range names {
		if _, there := f[read.Fold(name)]; there {
			return name
		}
	}
	return ""
}

// fieldReader keeps the first error, so that a record reads as a list of its fields.
type fieldReader struct {
	fields
	err error
}

func (r *fieldReader) fail(err error) {
	if r.err == nil {
		r.err = err
	}
}

// text reads a field of words. A list of them is joined.
func (r *fieldReader) text(names ...string) string {
	_, value := r.first(names...)
	switch v := value.(type) {
	case cell:
		return string(v)
	case string:
		return strings.TrimSpace(v)
	}
	return strings.TrimSpace(strings.Join(r.list(names...), "\n"))
}

// list reads a field of several texts. One text alone is a list of one.
func (r *fieldReader) list(names ...string) []string {
	name, value := r.first(names...)
	if c, ok := value.(cell); ok {
		list, err := c.list(name)
		r.fail(err)
		value = list
	}
	if s, ok := value.(string); ok { // perhaps a list that was saved as its spelling
		list, err := cell(s).list(name)
		if err == nil {
			value = list
		}
	}
	texts, ok := flatten(nil, value)
	if !ok {
		r.fail(text.M("raglog.not_text", "field", name))
	}
	return texts
}

// flatten appends the texts in value. An object stands for its title and text, as
// a retriever's document does.
func flatten(texts []string, value any) (_ []string, ok bool) {
	switch v := value.(type) {
	case string:
		return append(texts, v), true
	case json.Number:
		return append(texts, v.String()), true
	case bool:
		return append(texts, strconv.FormatBool(v)), true
	case map[string]any:
		document := fold(v)
		name, inner := document.first("page_content", "text", "content", "contents", "context", "passage", "node")
		if name == "" {
			return texts, false
		}
		title, _ := document["title"].(string)
		if body, isText := inner.(string); isText && !blank(title) {
			inner = title + "\n\n" + body
		}
		return flatten(texts, inner)
	case []any:
		for _, item := range v {
			if item == nil {
				item = ""
			}
			texts, ok = flatten(texts, item)
			if !ok {
				return texts, false
			}
		}
	}
	return texts, true
}

func (r *fieldReader) label(word string) Label {
	unsupported, ok := read.Bool(word)
	switch {
	case unsupported || read.Names{"hallucinated", "hallucination", "unsupported", "unfaithful", "ungrounded", "fail", "幻觉"}.Has(word):
		return Unsupported
	case ok || read.Names{"supported", "faithful", "grounded", "factual", "pass", "ok"}.Has(word):
		return Supported
	case !read.Missing(word) && !strings.EqualFold(word, "none"):
		r.fail(text.M("raglog.bad_label", "label", read.Clip(word)))
	}
	return Unlabelled
}

func (f fields) toCase() (Case, error) {
	answer := f.present(answerNames...)
	switch {
	case answer == "":
		return Case{}, text.M("raglog.no_field", "names", []string{"response", "answer", "actual_output"})
	case f.present(contextNames...) == "":
		return Case{}, text.M("raglog.no_field", "names", contextNames[:3])
	}
	// Beside a model's "response" or "prediction", a benchmark's "answer" is the right one.
	references := referenceNames
	if answer != "answer" {
		references = append(slices.Clip(references), "answer")
	}
	r := fieldReader{fields: f}
	c := Case{
		ID: r.text(idNames...), Question: r.text(questionNames...), Answer: withoutThinking(r.text(answer)),
		Contexts: slices.DeleteFunc(r.list(contextNames...), blank), Sentences: r.list("sentences"),
		Reference: r.reference(references), Label: r.label(r.text(labelNames...)),
	}
	for _, word := range r.list("labels") {
		c.Labels = append(c.Labels, r.label(word))
	}
	if len(c.Contexts) > 0 {
		c.contextField, _ = f.first(contextNames...)
	}
	r.fail(c.complete())
	return c, r.err
}

// reference takes the first of several, which are other wordings of one answer.
func (r *fieldReader) reference(names []string) string {
	all := append(r.list(names...), "")
	return strings.TrimSpace(all[0])
}

// withoutThinking drops the notes that a reasoning model writes before its answer.
func withoutThinking(answer string) string {
	if _, after, thought := strings.Cut(answer, "</think>"); thought {
		return strings.TrimSpace(after)
	}
	return answer
}

func blank(s string) bool { return strings.TrimSpace(s) == "" }

// Size is the bytes of its texts.
func (c *Case) Size() int {
	size := len(c.Question) + len(c.Answer) + len(c.Reference)
	for _, part := range slices.Concat(c.Contexts, c.Sentences) {
		size += len(part)
	}
	return size
}

// complete derives the sentences from the answer, and its label from theirs.
func (c *Case) complete() error {
	if c.Size() > maxTextBytes {
		return text.M("raglog.too_long", "limit", maxTextBytes>>20)
	}
	if len(c.Sentences) == 0 {
		c.Sentences = words.Sentences(c.Answer)
	} else if c.Answer == "" {
		c.Answer = strings.Join(c.Sentences, " ")
	}
	switch {
	case max(len(c.Sentences), len(words.Sentences(c.Reference))) > maxSentences:
		return text.M("raglog.many_sentences", "limit", maxSentences)
	case len(c.Labels) > 0 && len(c.Labels) != len(c.Sentences):
		return text.M("raglog.unequal", "labels", len(c.Labels), "sentences", len(c.Sentences))
	case c.Label != Unlabelled || len(c.Labels) == 0:
	case slices.Contains(c.Labels, Unsupported):
		c.Label = Unsupported
	case !slices.Contains(c.Labels, Unlabelled):
		c.Label = Supported
	}
	return nil
}

// FromPaste reads one case as it is typed into boxes, with an empty line between contexts.
func FromPaste(question, contexts, answer, reference string) (Case, error) {
	c := Case{ID: "1", Question: question, Answer: withoutThinking(strings.TrimSpace(answer)), Reference: strings.TrimSpace(reference)}
	c.Contexts = slices.DeleteFunc(strings.Split(strings.ReplaceAll(contexts, "\r\n", "\n"), "\n\n"), blank)
	switch {
	case c.Answer == "":
		return c, text.M("raglog.paste_answer")
	case len(c.Contexts) == 0:
		return c, text.M("raglog.paste_contexts")
	}
	err := c.complete()
	return c, err
}
