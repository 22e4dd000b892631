package search

import (
	"fmt"
	"math"
	"slices"
	"sort"
	"strings"
	"testing"

	"groundlab/engine/rng"
)

func TestTermsAreFoldedAndStemmed(t *testing.T) {
	for text, want := range map[string]string{
		"Mira J. Okafen received the Vey Award.": "mira okafen receiv the vey award",
		"was comes uses king thing things seed":  "was com use king thing thing seed",
		"working works snake_case 1990s x2":      "work work snak cas 1990 x2",
		"Café CAFE\u0301 Zürich ﬁeld ＢＭ２５":       "caf caf zurich field bm25",
		"用BM25检索，好":                              "用 bm25 检 检索 索 好",
		"\xff bad\xffbyte":                       "bad byt",
	} {
		if got := strings.Join(Tokenizer{}.Terms(text), " "); got != want {
			t.Errorf("Terms(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestSnowballJoinsTheFormsOfAWord(t *testing.T) {
	for _, forms := range []string{"class classes", "study studies studied", "run running", "connect connection connected"} {
		if terms := (Tokenizer{Snowball: true}).Terms(forms); len(slices.Compact(terms)) != 1 {
			t.Errorf("%s: got %q", forms, terms)
		}
	}
	r := rng.Keyed("words")
	pieces := strings.Fields("a e y s t ll ing ed ly ies eed ation gener é 1")
	for range 3000 {
		word := "a"
		for range 1 + r.IntN(4) {
			word += pieces[r.IntN(len(pieces))]
		}
		word = word[r.IntN(2):]
		if index := newIndex([]string{word}, Tokenizer{KeepInitials: true, Snowball: true}); index.Scores(word, DefaultBM25())[0] <= 0 {
			t.Fatalf("%q does not find itself", word)
		}
	}
}

func TestCosinesAndReciprocalRanks(t *testing.T) {
	vectors := [][]float32{{0, 2}, {3, 4}, {-1, 0}, {0, 0}, nil}
	for _, v := range vectors {
		Normalize(v)
	}
	cosines := Cosines([]float32{1, 0}, vectors)
	if got := fmt.Sprintf("%.3f", cosines); got != "[0.000 0.600 -1.000 0.000 0.000]" {
		t.Errorf("got %s", got)
	}
	if got := ReciprocalRanks([]float64{2, 0, 5}, 0); !slices.Equal(got, []float64{1.0 / 62, 0, 1.0 / 61}) {
		t.Errorf("got %v", got)
	}
}

// scanAll is BM25 as a textbook has it, with no index.
func scanAll(docs []string, query string, p BM25) []float64 {
	counts, holders, mean := make([]map[string]float64, len(docs)), map[string]float64{}, 0.0
	for i, doc := range docs {
		counts[i] = map[string]float64{}
		for _, term := range (Tokenizer{}).Terms(doc) {
			counts[i][term]++
			if counts[i][term] == 1 {
				holders[term]++
			}
			mean += 1 / float64(len(docs))
		}
	}
	scores := make([]float64, len(docs))
	for i, doc := range docs {
		for _, term := range (Tokenizer{}).Terms(query) {
			if f, n := counts[i][term], holders[term]; f > 0 {
				idf := math.Log(1 + (float64(len(docs))-n+0.5)/(n+0.5))
				scores[i] += idf * f * (p.K1 + 1) / (f + p.K1*(1-p.B+p.B*float64(len(Tokenizer{}.Terms(doc)))/mean))
			}
		}
	}
	return scores
}

func TestIndexRanksAsAFullScanDoes(t *testing.T) {
	r := rng.Keyed("corpus")
	chinese := false
	words := func(n int) string {
		var b strings.Builder
		for range n {
			if chinese {
				b.WriteString([]string{"灯", "塔", "海", "灯塔", "，", "a", "w1"}[r.IntN(7)])
				continue
			}
			fmt.Fprintf(&b, "w%d ", r.IntN(1+r.IntN(1+r.IntN(60))))
		}
		return b.String()
	}
	for round := range 600 {
		chinese = round%4 == 0
		docs := make([]string, r.IntN(1+r.IntN(200)))
		for i := range docs {
			docs[i] = words(r.IntN(7))
		}
		x, query := newIndex(docs, Tokenizer{}), words(r.IntN(11))
		p := BM25{K1: []float64{0, 1.5, 3}[r.IntN(3)], B: []float64{0, 0.75, 1}[r.IntN(3)]}
		ranking, want := x.Rank(query, p), scanAll(docs, query, p)
		if len(ranking) != len(docs) || !sort.SliceIsSorted(ranking, func(i, j int) bool { return ranking[i].beats(ranking[j]) }) {
			t.Fatalf("%q in %q: ranking %v", query, docs, ranking)
		}
		for _, hit := range ranking {
			sum := 0.0
			for _, share := range x.ExplainEach(query, []int{hit.Doc}, p)[0] {
				sum += share.Score
			}
			if sum != hit.Score || math.Abs(hit.Score-want[hit.Doc]) > 1e-9 {
				t.Fatalf("%q in %q: %v, shares %v, want %v", query, docs, hit, sum, want[hit.Doc])
			}
		}
		for _, k := range []int{0, 1, 3, 10, 100} {
			if got := x.Top(query, k, p); !slices.Equal(got, ranking[:min(k, len(docs))]) {
				t.Fatalf("%q in %q, %v: Top(%d) = %v of %v", query, docs, p, k, got, ranking)
			}
		}
	}
}

func ExampleTokenizer() {
	docs := []string{"Mira J. Okafen comes from Tarsk.", "Mira T. Okafen comes from Lisk."}
	for _, keep := range []bool{false, true} {
		index := newIndex(docs, Tokenizer{KeepInitials: keep})
		fmt.Println(docs[index.Top("Mira T. Okafen", 1, DefaultBM25())[0].Doc])
	}
	// Output:
	// Mira J. Okafen comes from Tarsk.
	// Mira T. Okafen comes from Lisk.
}

func newIndex(docs []string, tokenizer Tokenizer) *Index {
	b := NewIndexBuilder(tokenizer)
	for _, doc := range docs {
		b.Add(doc)
	}
	return b.Index()
}
