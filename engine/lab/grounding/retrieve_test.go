package grounding_test

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"

	"groundlab/engine/internal/testenv"
	"groundlab/engine/lab/grounding"
	"groundlab/engine/model"
	"groundlab/engine/text"
)

func TestRetrieveReproducesTheCranfieldFiguresWhateverK(t *testing.T) {
	for _, k := range []string{"1", "50"} {
		result := runOwn(t, "retrieve", map[string]string{"k": k, "stemmer": "simple", "keep_initials": "false"}, publicData(t, "cranfield"))
		checkOwnMetrics(t, result, map[string]float64{"map": 0.2816, "ndcg_at_10": 0.3590}, 0.00005)
	}
}

func TestKeepingInitialsPutsThePersonAboveTheNamesake(t *testing.T) {
	for keep, want := range map[string]grounding.HitVerdict{"false": grounding.HitNamesake, "true": grounding.HitRelevant} {
		r := runOwn(t, "retrieve", map[string]string{"keep_initials": keep}, nil).Value.(*grounding.RetrieveResult)
		sum := 0.0
		for _, share := range r.Hits[0].Shares {
			sum += share.Score
		}
		if r.Hits[0].Verdict != want || math.Abs(sum-r.TopScore) > 1e-12 {
			t.Errorf("keep_initials=%s: the first hit is %+v", keep, r.Hits[0])
		}
	}
}

func TestRetrieveFindsParagraphsWhateverTheirScript(t *testing.T) {
	files := ownFiles("notes.md", "# Food\r\n\r\nCafé Müller serves soup.\r\n\r\n# 灯塔\r\n灯塔建于1871年。\r\n", "seals.txt", "Seals rest on the reef.", "tool.json", "{}")
	for query, want := range map[string]string{"cafe": "notes.md#1", "灯塔何时建成": "notes.md#2", "seal": "seals.txt", "": "notes.md#1"} {
		r := runOwn(t, "retrieve", map[string]string{"query": query}, files).Value.(*grounding.RetrieveResult)
		if r.Documents != 3 || r.Hits[0].ID != want || r.TopScore <= 0 || r.RankingScores != nil {
			t.Errorf("%q: got %+v", query, r.Hits)
		}
	}
}

func TestRetrieveOnOwnCollections(t *testing.T) {
	const (
		documents = `{"_id": 1, "title": "Reef", "text": "reef"}` + "\n" + `{"_id": "2", "text": "reef and kelp"}` + "\n" + `{"_id": "3", "text": "sand"}`
		queries   = `{"_id": "q", "text": "reef"}`
		qrels     = "query-id\tcorpus-id\tscore\nq\t1\t0\nq\t2\t1\nq\t3\t2\n"
	)
	// The relevant documents rank 2nd and 3rd.
	want := map[string]float64{"map": (1.0/2 + 2.0/3) / 2, "ndcg_at_10": (1/math.Log2(3) + 1) / (2 + 1/math.Log2(3))}
	with := func(files ...string) []string {
		return append([]string{"corpus.jsonl", documents, "queries.jsonl", queries}, files...)
	}
	checkOwnRuns(t, "retrieve", []ownRun{
		{name: "example", knobs: map[string]string{"corpus": "files"}, metrics: map[string]float64{"queries": 9}},
		{name: "BEIR", files: with("qrels.tsv", qrels), metrics: want},
		{name: "no hits listed", knobs: map[string]string{"k": "0"}, files: with("qrels.tsv", qrels), metrics: want},
		{name: "splits", files: with("qrels/dev.tsv", "x", "qrels/test.tsv", qrels), metrics: want, warning: "dev.tsv was skipped"},
		{name: "readme", files: with("README.md", "reef", "qrels.tsv", qrels), metrics: want, warning: "README.md was skipped"},
		{name: "spreadsheet", files: with("qrels.csv", "Score;Corpus ID;Query ID\r\n1,0;2;q\r\n2;3;q\r\n2;3;q\r\n"), metrics: want},
		{name: "no header", files: with("qrels.tsv", "q\t2\t1\nq\t3\t2\n"), metrics: want},
		{name: "TREC", files: with("qrels.txt", "q 0 2 1\nq 0  3 2\n"), metrics: want},
		{name: "text files", files: []string{"d/1.txt", "reef\n\nreef", "d/2.txt", "reef and kelp", "d/3.txt", "sand", "queries.jsonl", queries, "qrels.tsv", qrels}, metrics: want},
		{name: "Pyserini", files: []string{"docs00.json", strings.NewReplacer("_id", "id", `"text"`, `"contents"`).Replace(documents), "topics.dev.txt", "q\treef\n", "qrels.dev.txt", "q Q0 2 1\nq Q0 3 2\n"}, metrics: want},
		{name: "other names", files: []string{"corpus.jsonl", strings.ReplaceAll(documents, "_id", "doc_id"), "queries.jsonl", `{"qid": "q", "query": "reef"}`, "qrels.tsv", qrels}, metrics: want},
		{name: "MS MARCO", files: []string{"collection.tsv", "1\t\"reef\" reef\n2\treef and kelp\n\n3\tsand\n", "queries.tsv", "q\treef", "qrels.tsv", qrels}, metrics: want},
		{name: "tables", files: []string{"corpus.csv", "Text;ID\nreef reef;1\nreef and kelp;2\nsand;3\n", "queries.csv", "id,question\nq,reef\n", "qrels.tsv", qrels}, metrics: want},
		{name: "a table alone", files: []string{"faq.csv", "topic,text\na,reef\nb,kelp\n"}, metrics: map[string]float64{"documents": 2}},
		{name: "qrels as JSON", files: with("qrels/test.jsonl", `{"query-id": "q", "corpus-id": 2, "score": "1"} {"query-id": "q", "corpus-id": "3", "score": 2}`), metrics: want},
		{name: "nested qrels", files: with("qrels.json", `{"q": {"3": 2, "2": 1}}`), metrics: want},
		{name: "an empty query", files: []string{"corpus.jsonl", documents, "queries.jsonl", `{"_id": "q", "text": null}`, "qrels.tsv", qrels}, warning: `"q" has no text`},
		{name: "a null text", files: []string{"corpus.jsonl", documents + `{"_id": 9, "text": null}`}, metrics: map[string]float64{"documents": 4}},
		{name: "no text at all", files: []string{"corpus.csv", "id,text\n1,\n"}, warning: "text is empty"},
		{name: "a number in both", files: []string{"corpus.jsonl", documents, "queries.jsonl", `{"_id": 1, "text": "REEF"}`, "qrels.tsv", "1\t2\t1\n1\t3\t2\n"}, metrics: want},
		{name: "chunks", knobs: map[string]string{"chunk_size": "1"}, files: with("qrels.tsv", qrels), metrics: map[string]float64{"documents": 7, "map": want["map"]}},
		{name: "endless overlap", knobs: map[string]string{"chunk_size": "5", "chunk_overlap": "5"}, failure: "less than chunk_size"},
		{name: "absent document", files: with("qrels.tsv", qrels+"q\t9\t1\n"), metrics: map[string]float64{"map": (1.0/2 + 2.0/3) / 3}, warning: `first "9" on line 5`},
		{name: "unknown query", files: with("qrels.tsv", qrels+"r\t1\t1\n"), metrics: want, warning: "unknown query"},
		{name: "no qrels", files: with(), warning: "not scored"},
		{name: "other ids", files: with("qrels.tsv", strings.ReplaceAll(qrels, "q\t", "q\td")), failure: "spelled"},
		{name: "two scores", files: with("qrels.tsv", qrels+"q\t2\t0\n"), failure: "line 5"},
		{name: "no score", files: with("qrels.tsv", qrels+"q\t2\n"), failure: "line 5"},
		{name: "id twice", files: []string{"corpus.jsonl", documents + "\n" + documents}, failure: "record 4"},
		{name: "no text", files: []string{"corpus.jsonl", `{"_id": 1, "body": "reef"}`}, failure: `no "text"`},
		{name: "nothing", files: []string{"a.txt", " \n"}, failure: "no document"},
	})
}

func retrieved(t *testing.T, knobs map[string]string, files ...string) *grounding.RetrieveResult {
	t.Helper()
	return runOwn(t, "retrieve", knobs, ownFiles(files...)).Value.(*grounding.RetrieveResult)
}

func TestAQueryIsNoHitForItself(t *testing.T) {
	result := runOwn(t, "retrieve", map[string]string{"k": "9"}, testenv.Files(t, "testdata/cases/query-in-corpus")[1:]) // all but case.json
	checkOwnMetrics(t, result, map[string]float64{"map": 1, "ndcg_at_10": 1}, 0)
	if hits := result.Value.(*grounding.RetrieveResult).Hits; len(hits) != 5 || hits[0].ID != "arg0b" {
		t.Errorf("got %+v", hits)
	}
}

func TestFrontMatterAndFencesAreNoPassages(t *testing.T) {
	const notes = "```sh\n# install\n\nmake\n```\n\n# Tide tables\n\nRun this:\n\n~~~\nreef\n\n# kelp\n~~~\n\nSeals rest.\n"
	for _, front := range []string{"", "---\ntitle: Notes\n\ntags:\n- a\n---\n", "+++\ntitle = 'Notes'\n+++\n\n", "\uFEFF--- \r\na: b\r\n...\r\n"} {
		r := retrieved(t, nil, "a.md", front+notes)
		if r.Documents != 2 || r.Query != "Tide tables" || !strings.HasSuffix(r.Hits[0].Text, "# kelp\n~~~") || !strings.HasPrefix(r.Hits[0].Text, "```") {
			t.Errorf("%q: searched %q and got %+v", front, r.Query, r.Hits)
		}
	}
	if r := retrieved(t, map[string]string{"query": "reef"}, "a.md", "---\nThe reef is near\n---\nKelp."); r.TopScore == 0 {
		t.Error("prose between two rules was dropped")
	}
}

func TestSnowballFindsThePlural(t *testing.T) {
	for stemmer, found := range map[string]bool{"simple": false, "snowball": true} {
		if r := retrieved(t, map[string]string{"query": "class", "stemmer": stemmer}, "a.txt", "Two classes."); r.TopScore > 0 != found {
			t.Errorf("%s: scored %v", stemmer, r.TopScore)
		}
	}
}

func TestOwnFilesAreStemmedAndKeepOneLetterWords(t *testing.T) {
	r := retrieved(t, map[string]string{"query": "vitamin D class"}, "a.txt", "Vitamin C classes meet.\n\nVitamin D costs little.\n\nVitamin D classes meet.")
	if r.Hits[0].ID != "a.txt#3" || r.Hits[0].Score == r.Hits[1].Score {
		t.Errorf("got %+v", r.Hits)
	}
}

func TestChunksOverlapAndLoseNoWord(t *testing.T) {
	for content, want := range map[string]string{
		"a b c d e f": "[a.txt:1 a b c a.txt:2 c d e a.txt:3 e f]", "a b\nc d e": "[a.txt:1 a b\nc a.txt:2 c d e]",
		"a b c": "[a.txt a b c]", "灯塔，建于1871年。": "[a.txt:1 灯塔，建 a.txt:2 建于1871 a.txt:3 1871年。]",
	} {
		var got []any
		for _, hit := range retrieved(t, map[string]string{"query": "zz", "chunk_size": "3", "chunk_overlap": "1"}, "a.txt", content).Hits {
			got = append(got, hit.ID, hit.Text)
		}
		if fmt.Sprint(got) != want {
			t.Errorf("%q: got %q", content, got)
		}
	}
}

func TestRecordedEmbeddingsFindWhatWordsMiss(t *testing.T) {
	for method, want := range map[string]grounding.HitVerdict{"bm25": grounding.HitIrrelevant, "dense": grounding.HitRelevant, "hybrid": grounding.HitRelevant} {
		r := retrieved(t, map[string]string{"corpus": "files", "query": "camping overnight", "method": method})
		if r.Hits[0].Verdict != want || (r.MethodGap == nil) != (method == "bm25") {
			t.Fatalf("%s: got %+v", method, r.Hits[0])
		}
		if r.MethodGap != nil && (math.Abs(r.Difference-(r.NDCG-r.Methods[0].NDCG)) > 1e-12 || r.Paired.N != r.QueryCount) {
			t.Errorf("%s: got %+v", method, r.MethodGap)
		}
	}
}

func TestHybridAddsReciprocalRanks(t *testing.T) {
	vectors := map[string][]float32{"reef": {1, 0}, "reef reef": {0, 1}, "reef and kelp": {1, 1}, "coral": {3, 0}}
	backend := textScript{embed: func(text string) ([]float32, error) { return vectors[text], nil }}
	result, err := backend.run(t, "retrieve", map[string]string{"query": "reef", "method": "hybrid"}, "a.txt", "reef reef\n\nreef and kelp\n\ncoral")
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range []float64{1.0/61 + 1.0/63, 2.0 / 62, 1.0 / 61} {
		if hit := result.Value.(*grounding.RetrieveResult).Hits[i]; math.Abs(hit.Score-want) > 1e-15 {
			t.Errorf("got %+v, want %v", hit, want)
		}
	}
}

func TestLongTextIsCutToFitTheModel(t *testing.T) {
	backend := textScript{embed: func(content string) ([]float32, error) {
		if len(strings.Fields(content)) > 256 {
			return nil, model.Failure{Message: text.M("model.overflow", "said", "too large")}
		}
		return []float32{1}, nil
	}}
	long := strings.Repeat("reef ", 1000)
	result, err := backend.run(t, "retrieve", map[string]string{"method": "dense"}, "a.txt", long)
	if err != nil || !strings.Contains(fmt.Sprint(result.Warnings), "chunk_size") {
		t.Errorf("got %v, %v", result, err)
	}
	_, err = backend.run(t, "retrieve", map[string]string{"method": "dense", "max_tokens": "512"}, "a.txt", long)
	if _, failed := errors.AsType[model.Failure](err); !failed || !strings.Contains(err.Error(), "Lower max_tokens") {
		t.Errorf("got %v", err)
	}
}
