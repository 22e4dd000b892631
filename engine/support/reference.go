package support

import "groundlab/engine/internal/words"

// Diagnosis says which half of a RAG system to blame for an answer.
type Diagnosis string

// The diagnoses, by whether the answer and the contexts hold the reference.
const (
	Right           Diagnosis = "right"            // both do
	FromMemory      Diagnosis = "from_memory"      // only the answer does
	GenerationError Diagnosis = "generation_error" // only the contexts do
	RetrievalMiss   Diagnosis = "retrieval_miss"   // neither does
)

// Diagnose sets an answer and its contexts against the reference answer. It
// returns "" for a reference with no word to look for, such as "Yes".
func (c *Contexts) Diagnose(answer, reference string) Diagnosis {
	all := only(scan(reference), func(w word) bool { return w.weight() > 0 })
	// What a reference repeats of the question says nothing about the answer.
	news := only(all, func(w word) bool { return !w.in(c.question.has) })
	if news == nil {
		news = all
	}
	if news == nil {
		return ""
	}
	said := New("", []string{answer})
	said.question = c.question
	answered, retrieved := said.holds(reference, news), c.holds(reference, news)
	switch {
	case answered && retrieved:
		return Right
	case answered:
		return FromMemory
	case retrieved:
		return GenerationError
	}
	return RetrievalMiss
}

// holds reports whether most of a reference's news is there, with no conflict.
func (c *Contexts) holds(reference string, news []word) bool {
	for _, text := range words.Sentences(reference) {
		if c.Check(text, false).Conflict != "" {
			return false
		}
	}
	return share(news, c.has) > 0.5
}
