package grounding

import (
	"embed"
	"math"
	"slices"
	"strconv"

	"groundlab/engine/corpus"
	"groundlab/engine/input"
	"groundlab/engine/lab/internal/experiment"
	"groundlab/engine/search"
	"groundlab/engine/text"
)

// RetrieveResult is the result of retrieve: one query's best passages.
type RetrieveResult struct {
	Documents int     `metric:"documents"`
	TopScore  float64 `metric:"top_score"`
	// RankingScores is nil unless the files hold queries and judgements.
	*RankingScores
	// MethodGap is nil unless they do, and the method is not its own baseline.
	*MethodGap

	Hits  []RetrievedHit   `table:"hits"`
	Terms experiment.Table `table:"terms"`

	// Query is what was searched for. An empty query on files takes their first.
	Query string
	// Words are the query's words, with Count and Score left 0.
	Words []search.TermShare
	// InWorld says that the passages are the invented world's.
	InWorld bool
	// Person and Namesake are whom the query names, if anyone.
	Person, Namesake string
	// Relevant counts the documents that the query should find, where that is known.
	Relevant int
	// Suggestions are other queries worth trying on these passages.
	Suggestions []string
}

// RetrievedHit is one ranked passage.
type RetrievedHit struct {
	Rank int `json:"rank"`
	// ID is a passage's number in the world, or a document's id in the user's files.
	// A chunk's number follows it after a colon.
	ID      any        `json:"id"`
	Score   float64    `json:"score"`
	Verdict HitVerdict `json:"verdict"`
	Text    string     `json:"text"`
	// Shares has one entry for each word of the query. They add up to BM25's score.
	Shares []search.TermShare
	// Document numbers the document that the passage was cut from.
	Document int
	// ByWords and ByMeaning are the two votes that add up to a hybrid score.
	ByWords, ByMeaning float64
}

// HitVerdict says whether a hit is what its query was after. The ranking never sees it.
type HitVerdict string

// The verdicts. Only the world knows of stale and planted passages, and of namesakes.
const (
	HitUnjudged   HitVerdict = "unjudged"
	HitRelevant   HitVerdict = "relevant"
	HitStale      HitVerdict = "stale"
	HitNamesake   HitVerdict = "namesake"
	HitPlanted    HitVerdict = "planted"
	HitIrrelevant HitVerdict = "irrelevant"
)

type termRow struct {
	Rank      int     `json:"rank"`
	ID        any     `json:"id"`
	Word      string  `json:"word"`
	Term      string  `json:"term"`
	Dropped   bool    `json:"dropped"`
	Documents int     `json:"documents"`
	IDF       float64 `json:"idf"`
	Count     int     `json:"count"`
	Score     float64 `json:"score"`
}

// namesakeQuery is someone in the default world who has a namesake.
const namesakeQuery = "Maren W. Nuwin"

// Everything in these files is invented.
//
//go:embed examples
var examples embed.FS

//go:embed recordings/retrieve.jsonl
var retrieveRecording embed.FS

func retrieveExperiment() experiment.Experiment {
	reading := experiment.Needing(experiment.Is("corpus", "files"), experiment.RecordKnobs("ui.hit", "ui.hits-page")...)
	invented := experiment.Needing(experiment.Is("corpus", "world"), append(poisonKnobs(), unrememberedKnobs()...)...)
	return experiment.Define(experiment.Experiment{
		ID: "retrieve", Lab: "grounding", Knobs: slices.Concat(retrieveKnobs(), reading, invented),
		Accepts:    corpus.Extensions(),
		Recognises: corpus.Recognises,
		Examples:   []experiment.Example{{Name: "beir", Files: experiment.Embedded(examples, "beir")}},
		UsesModel:  true,
		Recordings: retrieveRecording,
		Recording:  func(experiment.Knobs) string { return "recordings/retrieve.jsonl" },
	}, checkRetrieve, func(in *experiment.Input) (*RetrieveResult, error) {
		if in.Text("corpus") == "files" {
			return retrieveFromFiles(in)
		}
		return retrieveFromWorld(in)
	})
}

func retrieveKnobs() []experiment.Knob {
	bm25, onFiles := search.DefaultBM25(), experiment.Is("corpus", "files")
	embeds := func(s experiment.Setting) bool {
		return s.Text("method") != byWords || onFiles(s) && s.Text("baseline") != byWords
	}
	return experiment.Retriever.Of(
		experiment.With(experiment.Choice("corpus", "world", "world", "files"), experiment.Resets("query", "ui.hit", "ui.hits-page", "ui.shares-page"),
			experiment.Derived(func(_ experiment.Knobs, own []input.File) any { return pickDefault(len(own) > 0, "files", "world") })),
		experiment.With(experiment.Text("query", namesakeQuery, 10_000), experiment.Resets("ui.hit", "ui.hits-page", "ui.shares-page"),
			experiment.Derived(func(k experiment.Knobs, _ []input.File) any {
				return pickDefault(k.Text("corpus") == "world", namesakeQuery, "")
			})),
		experiment.With(experiment.Int("k", 5, 0, 10_000), experiment.Explore(1, 20, 1)),
		experiment.With(experiment.Float("k1", bm25.K1, 0, 100, 0.1), experiment.Explore(0, 3, 0.1)),
		experiment.Float("b", bm25.B, 0, 1, 0.05).Needs(experiment.On("k1")),
		experiment.With(experiment.Bool("keep_initials", false),
			experiment.Derived(func(k experiment.Knobs, _ []input.File) any { return k.Text("corpus") == "files" })),
		experiment.With(experiment.Choice("split", "paragraph", "paragraph", "file"),
			experiment.Derived(func(_ experiment.Knobs, own []input.File) any {
				return pickDefault(corpus.Judged(own), "file", "paragraph")
			})).In(experiment.Reading).Needs(onFiles, experiment.OwnFiles),
		experiment.With(experiment.Choice("method", byWords, rankingMethods...), experiment.Resets("ui.hit", "ui.hits-page")),
		experiment.Choice("baseline", byWords, rankingMethods...).Needs(onFiles),
		experiment.With(experiment.Choice("stemmer", "simple", "simple", "snowball"),
			experiment.Derived(func(k experiment.Knobs, _ []input.File) any {
				return pickDefault(k.Text("corpus") == "files", "snowball", "simple")
			})),
		experiment.With(experiment.Int("chunk_size", 0, 0, 100_000), experiment.Explore(0, 400, 10)),
		experiment.With(experiment.Int("chunk_overlap", 0, 0, 100_000), experiment.Explore(0, 100, 5)).Needs(experiment.On("chunk_size")),
		experiment.With(experiment.Int("max_tokens", 256, 8, 1_000_000), experiment.Explore(32, 512, 32)).In(experiment.Model).Needs(embeds),
	)
}

func pickDefault(when bool, then, otherwise string) any {
	if when {
		return then
	}
	return otherwise
}

func checkRetrieve(k experiment.Knobs) error {
	if size, overlap := k.Int("chunk_size"), k.Int("chunk_overlap"); size > 0 && overlap >= size {
		return text.M("retrieve.overlap", "size", size, "overlap", overlap)
	}
	return checkWorld(k)
}

// search fills in the hits, leaving out the document own. describe gives a
// document's id and verdict.
func (r *RetrieveResult) search(in *experiment.Input, s *passageRanker, own int, describe func(doc int) (any, HitVerdict)) error {
	k := min(in.Int("k"), s.chunks.Len())
	words := len(s.tokenizer.Tokens(r.Query))
	if err := experiment.Limit("k × len(query)", float64(k*words), 500_000); err != nil {
		return err
	}
	scores := s.score(r.Query, own)
	best := slices.DeleteFunc(search.Best(scores.by(in.Text("method")), k), func(h search.Hit) bool { return math.IsInf(h.Score, -1) })
	passages := []int{0} // any one will do for the query's own words
	for _, found := range best {
		passages = append(passages, found.Doc)
	}
	shares := s.index.ExplainEach(r.Query, passages, s.bm25)
	r.Documents, r.TopScore, r.Words = s.chunks.Len(), math.NaN(), shares[0]
	for i := range r.Words {
		r.Words[i].Count, r.Words[i].Score = 0, 0
	}
	for i, found := range best {
		hit := RetrievedHit{Rank: i + 1, Score: found.Score, Text: s.chunks.Text(found.Doc), Shares: shares[i+1], Document: s.chunks.Document(found.Doc)}
		hit.ID, hit.Verdict = describe(hit.Document)
		if part := s.chunks.Part(found.Doc); part > 0 {
			hit.ID = experiment.Spell(hit.ID) + ":" + strconv.Itoa(part)
		}
		if scores.wordVotes != nil {
			hit.ByWords, hit.ByMeaning = scores.wordVotes[found.Doc], scores.meaningVotes[found.Doc]
		}
		r.Hits = append(r.Hits, hit)
	}
	if len(r.Hits) > 0 {
		r.TopScore = r.Hits[0].Score
	}
	r.Terms = experiment.Rows(len(r.Hits)*words, func(i int) termRow {
		hit := r.Hits[i/words]
		s := hit.Shares[i%words]
		return termRow{hit.Rank, hit.ID, s.Word, s.Term, s.Term == "", s.Docs, s.IDF, s.Count, s.Score}
	})
	return nil
}
