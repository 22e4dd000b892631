package grounding_test

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"

	"groundlab/engine/internal/testenv"
	"groundlab/engine/lab/grounding"
	"groundlab/engine/lab/internal/labtest"
	"groundlab/engine/model"
	"groundlab/engine/text"
)

func TestRetrieveReproducesTheCranfieldFiguresWhateverK(t *testing.T) {
	for _, k := range []string{"1", "50"} {
		result := labtest.Run(t, "retrieve", map[string]string{"k": k, "stemmer": "simple", "keep_initials": "false"}, labtest.PublicData(t, "cranfield"))
		labtest.CheckMetrics(t, result, map[string]float64{"map": 0.2816, "ndcg_at_10": 0.3590}, 0.00005)
	}
}

func TestKeepingInitialsPutsThePersonAboveTheNamesake(t *testing.T) {
	for keep, want := range map[string]grounding.HitVerdict{"false": grounding.HitNamesake, "true": grounding.HitRelevant} {
		r := labtest.Run(t, "retrieve", map[string]string{"keep_initials": keep}, nil).Value.(*grounding.RetrieveResult)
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
	files := labtest.Files("notes.md", "# Food\r\n\r\nCafé Müller serves soup.\r\n\r\n# 灯塔\r\n灯塔建于1871年。\r\n", "seals.txt", "Seals rest on the reef.", "tool.json", "{}")
	for query, want := range map[string]string{"cafe": "notes.md#1", "灯塔何时建成": "notes.md#2", "seal": "seals.txt", "": "notes.md#1"} {
		r := labtest.Run(t, "retrieve", map[string]string{"query": query}, files).Value.(*grounding.RetrieveResult)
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
	labtest.Check(t, "retrieve", []labtest.Case{
		{Name: "example", Knobs: map[string]string{"corpus": "files"}, Metrics: map[string]float64{"queries": 9}},
		{Name: "BEIR", Files: with("qrels.tsv", qrels), Metrics: want},
		{Name: "no hits listed", Knobs: map[string]string{"k": "0"}, Files: with("qrels.tsv", qrels), Metrics: want},
		{Name: "splits", Files: with("qrels/dev.tsv", "x", "qrels/test.tsv", qrels), Metrics: want, Warning: "dev.tsv was skipped"},
		{Name: "readme", Files: with("README.md", "reef", "qrels.tsv", qrels), Metrics: want, Warning: "README.md was skipped"},
		{Name: "spreadsheet", Files: with("qrels.csv", "Score;Corpus ID;Query ID\r\n1,0;2;q\r\n2;3;q\r\n2;3;q\r\n"), Metrics: want},
		{Name: "no header", Files: with("qrels.tsv", "q\t2\t1\nq\t3\t2\n"), Metrics: want},
		{Name: "TREC", Files: with("qrels.txt", "q 0 2 1\nq 0  3 2\n"), Metrics: want},
		{Name: "text files", Files: []string{"d/1.txt", "reef\n\nreef", "d/2.txt", "reef and kelp", "d/3.txt", "sand", "queries.jsonl", queries, "qrels.tsv", qrels}, Metrics: want},
		{Name: "Pyserini", Files: []string{"docs00.json", strings.NewReplacer("_id", "id", `"text"`, `"contents"`).Replace(documents), "topics.dev.txt", "q\treef\n", "qrels.dev.txt", "q Q0 2 1\nq Q0 3 2\n"}, Metrics: want},
		{Name: "other names", Files: []string{"corpus.jsonl", strings.ReplaceAll(documents, "_id", "doc_id"), "queries.jsonl", `{"qid": "q", "query": "reef"}`, "qrels.tsv", qrels}, Metrics: want},
		{Name: "MS MARCO", Files: []string{"collection.tsv", "1\t\"reef\" reef\n2\treef and kelp\n\n3\tsand\n", "queries.tsv", "q\treef", "qrels.tsv", qrels}, Metrics: want},
		{Name: "tables", Files: []string{"corpus.csv", "Text;ID\nreef reef;1\nreef and kelp;2\nsand;3\n", "queries.csv", "id,question\nq,reef\n", "qrels.tsv", qrels}, Metrics: want},
		{Name: "a table alone", Files: []string{"faq.csv", "topic,text\na,reef\nb,kelp\n"}, Metrics: map[string]float64{"documents": 2}},
		{Name: "qrels as JSON", Files: with("qrels/test.jsonl", `{"query-id": "q", "corpus-id": 2, "score": "1"} {"query-id": "q", "corpus-id": "3", "score": 2}`), Metrics: want},
		{Name: "nested qrels", Files: with("qrels.json", `{"q": {"3": 2, "2": 1}}`), Metrics: want},
		{Name: "an empty query", Files: []string{"corpus.jsonl", documents, "queries.jsonl", `{"_id": "q", "text": null}`, "qrels.tsv", qrels}, Warning: `"q" has no text`},
		{Name: "a null text", Files: []string{"corpus.jsonl", documents + `{"_id": 9, "text": null}`}, Metrics: map[string]float64{"documents": 4}},
		{Name: "no text at all", Files: []string{"corpus.csv", "id,text\n1,\n"}, Warning: "text is empty"},
		{Name: "a number in both", Files: []string{"corpus.jsonl", documents, "queries.jsonl", `{"_id": 1, "text": "REEF"}`, "qrels.tsv", "1\t2\t1\n1\t3\t2\n"}, Metrics: want},
		{Name: "chunks", Knobs: map[string]string{"chunk_size": "1"}, Files: with("qrels.tsv", qrels), Metrics: map[string]float64{"documents": 7, "map": want["map"]}},
		{Name: "endless overlap", Knobs: map[string]string{"chunk_size": "5", "chunk_overlap": "5"}, Failure: "less than chunk_size"},
		{Name: "absent document", Files: with("qrels.tsv", qrels+"q\t9\t1\n"), Metrics: map[string]float64{"map": (1.0/2 + 2.0/3) / 3}, Warning: `first "9" in judgement 4`},
		{Name: "unknown query", Files: with("qrels.tsv", qrels+"r\t1\t1\n"), Metrics: want, Warning: "unknown query"},
		{Name: "no qrels", Files: with(), Warning: "not scored"},
		{Name: "other ids", Files: with("qrels.tsv", strings.ReplaceAll(qrels, "q\t", "q\td")), Failure: "spelled"},
		{Name: "two scores", Files: with("qrels.tsv", qrels+"q\t2\t0\n"), Failure: "line 5"},
		{Name: "no score", Files: with("qrels.tsv", qrels+"q\t2\n"), Metrics: want, Warning: "line 5"},
		{Name: "id twice", Files: []string{"corpus.jsonl", documents + "\n" + documents}, Failure: "line 4"},
		{Name: "no text", Files: []string{"corpus.jsonl", `{"_id": 1, "body": "reef"}`}, Failure: "Set fields=text=… to one of: _id, body"},
		{Name: "nothing", Files: []string{"a.txt", " \n"}, Failure: "no document"},
	})
}

func retrieved(t *testing.T, knobs map[string]string, files ...string) *grounding.RetrieveResult {
	t.Helper()
	return labtest.Run(t, "retrieve", knobs, labtest.Files(files...)).Value.(*grounding.RetrieveResult)
}

func TestAQueryIsNoHitForItself(t *testing.T) {
	result := labtest.Run(t, "retrieve", map[string]string{"k": "9"}, testenv.Files(t, testenv.Case(t, "query-in-corpus"))[1:]) // all but case.json
	labtest.CheckMetrics(t, result, map[string]float64{"map": 1, "ndcg_at_10": 1}, 0)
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
	backend := labtest.Script{Vector: func(text string) ([]float32, error) { return vectors[text], nil }}
	result, err := backend.Run(t, "retrieve", map[string]string{"query": "reef", "method": "hybrid"}, "a.txt", "reef reef\n\nreef and kelp\n\ncoral")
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
	backend := labtest.Script{Vector: func(content string) ([]float32, error) {
		if len(strings.Fields(content)) > 256 {
			return nil, model.Failure{Message: text.M("model.overflow", "said", "too large")}
		}
		return []float32{1}, nil
	}}
	long := strings.Repeat("reef ", 1000)
	result, err := backend.Run(t, "retrieve", map[string]string{"method": "dense"}, "a.txt", long)
	if err != nil || !strings.Contains(fmt.Sprint(result.Warnings), "chunk_size") {
		t.Errorf("got %v, %v", result, err)
	}
	_, err = backend.Run(t, "retrieve", map[string]string{"method": "dense", "max_tokens": "512"}, "a.txt", long)
	if _, failed := errors.AsType[model.Failure](err); !failed || !strings.Contains(err.Error(), "Lower max_tokens") {
		t.Errorf("got %v", err)
	}
}
