package grounding

import (
	"errors"
	"math"
	"slices"
	"strings"

	"groundlab/engine/corpus"
	"groundlab/engine/input"
	"groundlab/engine/lab/internal/experiment"
	"groundlab/engine/model"
	"groundlab/engine/search"
	"groundlab/engine/text"
)

// The methods of retrieve.
const (
	byWords   = "bm25"
	byMeaning = "dense"
	byBoth    = "hybrid"
)

var rankingMethods = []string{byWords, byMeaning, byBoth}

// The limits on what is searched.
const (
	maxCorpusMegabytes = 200 // of the files, and of their chunks with the overlaps
	maxCorpusWords     = 3_000_000
	maxEmbedded        = 50_000
)

// passageRanker scores the chunks of some documents against a query.
type passageRanker struct {
	key       passageIndexKey
	chunks    *corpus.Chunks
	tokenizer search.Tokenizer
	index     *search.Index
	bm25      search.BM25

	// These are nil until embed is called.
	passageVectors [][]float32
	queryVectors   map[string][]float32
}

type (
	chunksKey struct {
		documents     any // their own key
		size, overlap int
	}
	passageIndexKey struct {
		chunksKey
		search.Tokenizer
	}
)

// newPassageRanker cuts documents, which that key and those files stand for in the
// cache. Its index is still to be made.
func newPassageRanker(in *experiment.Input, documents corpus.Texts, key any, files []input.File) (s *passageRanker, err error) {
	s = &passageRanker{
		tokenizer: search.Tokenizer{KeepInitials: in.Bool("keep_initials"), Snowball: in.Text("stemmer") == "snowball"},
		bm25:      search.BM25{K1: in.Float("k1"), B: in.Float("b")},
	}
	s.key = passageIndexKey{chunksKey{key, in.Int("chunk_size"), in.Int("chunk_overlap")}, s.tokenizer}
	s.chunks, err = corpus.Cut(documents, 0, 0, nil)
	if s.key.size > 0 {
		s.chunks, err = experiment.Cached(in, s.key.chunksKey, files, func() (*corpus.Chunks, int64, error) {
			chunks, err := corpus.Cut(documents, s.key.size, s.key.overlap, in.Progress)
			if err != nil {
				return nil, 0, err
			}
			return chunks, 16 * int64(chunks.Len()), nil
		})
	}
	return s, err
}

func (s *passageRanker) makeIndex(in *experiment.Input, files []input.File) (err error) {
	s.index, err = experiment.Cached(in, s.key, files, func() (*search.Index, int64, error) {
		var size int64
		for i := range s.chunks.Len() {
			size += int64(len(s.chunks.Text(i)))
		}
		if s.key.overlap > 0 && size > maxCorpusMegabytes<<20 {
			return nil, 0, text.M("retrieve.overlap_too_big", "size", size>>20, "limit", maxCorpusMegabytes)
		}
		b := search.NewIndexBuilder(s.tokenizer)
		for i := range s.chunks.Len() {
			if err := in.Progress(i, s.chunks.Len()); err != nil {
				return nil, 0, err
			}
			b.Add(s.chunks.Text(i))
			if b.Terms() > maxCorpusWords {
				return nil, 0, text.M("retrieve.too_many_words", "limit", maxCorpusWords)
			}
		}
		return b.Index(), size, nil
	})
	return err
}

// embed asks the model for the vectors of the queries and of every chunk. A model
// reads only so many tokens, and a server may refuse a longer text, so it is given
// the start of each.
func (s *passageRanker) embed(in *experiment.Input, queries ...string) error {
	if s.chunks.Len() > maxEmbedded {
		return text.M("retrieve.too_many_to_embed", "passages", s.chunks.Len(), "limit", maxEmbedded)
	}
	texts := slices.Clone(queries)
	for i := range s.chunks.Len() {
		texts = append(texts, s.chunks.Text(i))
	}
	var asked []string
	var places []int // of each in texts
	cut := 0
	for i, whole := range texts {
		whole = strings.TrimSpace(whole)
		head := corpus.Head(whole, in.Int("max_tokens"))
		if head != whole {
			cut++
		}
		if head != "" { // which servers refuse
			asked, places = append(asked, head), append(places, i)
		}
	}
	given, err := in.Embed(asked)
	if failure, ok := errors.AsType[model.Failure](err); ok && failure.ID == "model.overflow" {
		in.Model.Stopped = model.Failure{Message: text.M("retrieve.overflow", "tokens", in.Int("max_tokens"), "said", failure.Values["said"])}
	}
	if err != nil {
		return err
	}
	if cut > 0 {
		in.Warn(text.M("retrieve.cut", "count", cut, "texts", len(texts), "tokens", in.Int("max_tokens")))
	}
	vectors := make([][]float32, len(texts))
	for i, vector := range given {
		search.Normalize(vector)
		vectors[places[i]] = vector
	}
	s.passageVectors, s.queryVectors = vectors[len(queries):], map[string][]float32{}
	for i, query := range queries {
		s.queryVectors[query] = vectors[i]
	}
	return nil
}

// passageScores are one query's scores for every chunk.
type passageScores struct {
	words, meaning          []float64
	wordVotes, meaningVotes []float64 // nil until a hybrid ranking is asked for
}

// score gives −∞ to the chunks of the document own, which may be corpus.Absent.
func (s *passageRanker) score(query string, own int) *passageScores {
	scores := &passageScores{words: s.index.Scores(query, s.bm25)}
	if vector, embedded := s.queryVectors[query]; embedded {
		scores.meaning = search.Cosines(vector, s.passageVectors)
	}
	for _, list := range [][]float64{scores.words, scores.meaning} {
		for i := 0; own != corpus.Absent && i < len(list); i++ {
			if s.chunks.Document(i) == own {
				list[i] = math.Inf(-1)
			}
		}
	}
	return scores
}

func (s *passageScores) by(method string) []float64 {
	switch method {
	case byWords:
		return s.words
	case byMeaning:
		return s.meaning
	}
	// BM25 has not found a passage that shares no word with the query.
	s.wordVotes, s.meaningVotes = search.ReciprocalRanks(s.words, 0), search.ReciprocalRanks(s.meaning, math.Inf(-1))
	fused := make([]float64, len(s.words))
	for i := range fused {
		fused[i] = s.wordVotes[i] + s.meaningVotes[i]
		if math.IsInf(s.words[i], -1) {
			fused[i] = math.Inf(-1)
		}
	}
	return fused
}
