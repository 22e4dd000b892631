package corpus

import (
	"math"
	"unicode"

	"groundlab/engine/text"
)

// Texts are numbered from 0.
type Texts interface {
	Len() int
	Text(i int) string
}

// Chunks are the passages that a search ranks: whole documents, or windows on them.
type Chunks struct {
	documents Texts
	windows   []span // nil if the documents stay whole
}

// Cut makes windows of size words, each of which starts with the last overlap
// words of the one before, so that a sentence on a border is whole in one of them.
// Size 0 cuts nothing. overlap is less than size.
func Cut(documents Texts, size, overlap int, progress func(done, total int) error) (*Chunks, error) {
	c := &Chunks{documents: documents}
	if size == 0 {
		return c, nil
	}
	var starts []int32
	for doc := range documents.Len() {
		if err := progress(doc, documents.Len()); err != nil {
			return nil, err
		}
		content := documents.Text(doc)
		starts = append(wordStarts(content, starts[:0]), int32(len(content)))
		words := len(starts) - 1
		for first := 0; first == 0 || first+overlap < words; first += size - overlap {
			if len(c.windows) == MaxPassages {
				return nil, text.M("corpus.too_many", "limit", MaxPassages)
			}
			start, end := trimmed(content, int(starts[first]), int(starts[min(first+size, words)]))
			c.windows = append(c.windows, span{int32(doc), int32(start), int32(end)})
		}
	}
	return c, nil
}

// wordStarts appends where each word starts. Blanks part words, and each Chinese
// or Japanese character is one. Punctuation stays with the word before it.
func wordStarts(content string, starts []int32) []int32 {
	afterBlank, afterCharacter := true, false
	for i, r := range content {
		character := r >= 0x2E80 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana)
		blank := unicode.IsSpace(r)
		if !blank && (afterBlank || character || afterCharacter && (unicode.IsLetter(r) || unicode.IsDigit(r))) {
			starts = append(starts, int32(i))
			afterCharacter = character
		}
		afterBlank = blank
	}
	return starts
}

// Len counts the chunks.
func (c *Chunks) Len() int {
	if c.windows == nil {
		return c.documents.Len()
	}
	return len(c.windows)
}

// Text returns a chunk.
func (c *Chunks) Text(i int) string {
	if c.windows == nil {
		return c.documents.Text(i)
	}
	w := c.windows[i]
	return c.documents.Text(int(w.of))[w.start:w.end]
}

// Document returns the document that a chunk was cut from.
func (c *Chunks) Document(i int) int {
	if c.windows == nil {
		return i
	}
	return int(c.windows[i].of)
}

// Part numbers a chunk within its document from 1, or is 0 if it is all of it.
func (c *Chunks) Part(i int) int {
	first, doc := i, c.Document(i)
	for first > 0 && c.Document(first-1) == doc {
		first--
	}
	if first == i && (i+1 == c.Len() || c.Document(i+1) != doc) {
		return 0
	}
	return i - first + 1
}

// ByDocument gives each document the best of its chunks' scores.
func (c *Chunks) ByDocument(scores []float64) []float64 {
	if c.windows == nil {
		return scores
	}
	best := make([]float64, c.documents.Len())
	for doc := range best {
		best[doc] = math.Inf(-1)
	}
	for i, w := range c.windows {
		best[w.of] = max(best[w.of], scores[i])
	}
	return best
}

// Head returns the start of a text that an embedding model would count as about
// that many tokens. Only the model knows its tokens. The estimate is within a few
// percent of BERT's on English abstracts, and errs on the safe side elsewhere.
func Head(content string, tokens int) string {
	const lettersPerToken, digitsPerToken = 8, 2
	letters, digits := 0, 0 // in a row, so far
	for i, r := range content {
		starts := !unicode.IsSpace(r)
		switch {
		case r < unicode.MaxASCII && unicode.IsLetter(r):
			starts, letters, digits = letters%lettersPerToken == 0, letters+1, 0
		case unicode.IsDigit(r):
			starts, letters, digits = digits%digitsPerToken == 0, 0, digits+1
		default:
			letters, digits = 0, 0
		}
		if starts {
			tokens--
		}
		if tokens < 0 {
			_, end := trimmed(content, 0, i)
			return content[:end]
		}
	}
	return content
}
