package corpus

import (
	"encoding/json"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"groundlab/engine/input"
	"groundlab/engine/internal/read"
	"groundlab/engine/text"
)

// Absent stands for a judged document that the corpus lacks.
const Absent = -1

// Query is a test query.
type Query struct {
	ID, Text string
	// Relevant holds the documents that were judged above 0.
	Relevant []Judgement
	// Own is the document that is the query itself, which is no hit, or Absent.
	Own int
}

// Judgement says how relevant a document is to a query.
type Judgement struct {
	Document int // its index, or Absent
	Score    float64
}

func (c *Corpus) readQueries(r roles, o Options) error {
	byID := map[string]int{}
	add := func(id, content string) error {
		if _, twice := byID[id]; twice {
			return text.M("corpus.id_twice", "id", read.Clip(id))
		}
		byID[id] = len(c.Queries)
		c.Queries = append(c.Queries, Query{ID: id, Text: content, Own: Absent})
		return nil
	}
	defer c.findOwnDocuments()
	for _, f := range r.queries {
		if err := c.eachEntry(f, o, queryFields, add); err != nil {
			return err
		}
	}
	switch {
	case len(c.Queries) == 0:
		c.skip("corpus.no_queries", r.qrels)
		return nil
	case len(r.qrels) == 0:
		c.Warnings = append(c.Warnings, text.M("corpus.no_qrels", "file", r.queries[0].Name))
		return nil
	}
	// BEIR ships train, dev and test judgements, and results are reported on test.
	chosen := 0
	for _, word := range []string{"qrels", "test"} {
		if i := slices.IndexFunc(r.qrels, func(f input.File) bool { return named(f, word) }); i >= 0 {
			chosen = i
		}
	}
	for i, f := range r.qrels {
		if i != chosen {
			c.Warnings = append(c.Warnings, text.M("corpus.other_qrels", "file", f.Name, "chosen", r.qrels[chosen].Name))
		}
	}
	return c.readQrels(r.qrels[chosen], o, byID)
}

// findOwnDocuments finds the queries that are in the corpus under their own ids, as
// ArguAna's are. BEIR drops any hit that has its query's id. But many collections
// number both from 1, so here a number needs the same text too.
func (c *Corpus) findOwnDocuments() {
	var own tally
	for i, q := range c.Queries {
		doc := c.find(q.ID)
		if doc == Absent || slices.ContainsFunc(q.Relevant, func(j Judgement) bool { return j.Document == doc }) {
			continue
		}
		sameText := c.Text(doc) == q.Text || strings.HasSuffix(c.Text(doc), titleMark+q.Text)
		if sameText || strings.Trim(q.ID, "0123456789") != "" {
			c.Queries[i].Own = doc
			own.add(0, q.ID)
		}
	}
	if own.count > 0 {
		c.Warnings = append(c.Warnings, text.M("corpus.own_document", "count", own.count, "id", own.id))
	}
}

// tally counts the rows that share a fault, and remembers the first.
type tally struct {
	count, line int
	id          string
}

func (t *tally) add(line int, id string) {
	t.count++
	if t.count == 1 {
		t.line, t.id = line, read.Clip(id)
	}
}

func (c *Corpus) readQrels(f input.File, o Options, queries map[string]int) error {
	var noQuery, noDocument tally
	scores, found := map[[2]string]float64{}, 0
	warnings, err := eachQrel(f, o.Encoding, func(line int, queryID, documentID string, score float64) error {
		if earlier, twice := scores[[2]string{queryID, documentID}]; twice && earlier != score {
			return text.M("corpus.judged_twice", "file", f.Name, "line", line, "query", read.Clip(queryID), "document", read.Clip(documentID))
		} else if twice {
			return nil
		}
		scores[[2]string{queryID, documentID}] = score
		query, known := queries[queryID]
		if !known {
			noQuery.add(line, queryID)
		} else if score > 0 {
			document := c.find(documentID)
			if document != Absent {
				found++
			} else {
				noDocument.add(line, documentID)
			}
			c.Queries[query].Relevant = append(c.Queries[query].Relevant, Judgement{document, score})
		}
		return o.Progress(len(queryID) + len(documentID))
	})
	if err != nil {
		return err
	}
	if found == 0 {
		return text.M("corpus.nothing_judged", "file", f.Name, "query", read.Clip(c.Queries[0].ID), "document", read.Clip(c.ID(0)))
	}
	c.Warnings = append(c.Warnings, warnings...)
	warn := func(id string, t tally) {
		if t.count > 0 {
			c.Warnings = append(c.Warnings, text.M(id, "file", f.Name, "count", t.count, "line", t.line, "id", t.id))
		}
	}
	warn("corpus.unknown_query", noQuery)
	warn("corpus.unknown_document", noDocument)
	return nil
}

// qrelFields are the names of a judgement's query, document and score.
var qrelFields = [3][]string{
	{"query-id", "qid", "query"}, {"corpus-id", "doc-id", "document-id", "docno", "pid", "document"}, {"score", "relevance", "rel"},
}

type qrelFunc func(line int, query, document string, score float64) error

func eachQrelRecord(f input.File, each qrelFunc) ([]text.Message, error) {
	return eachObject(f, func(r record, line int) error {
		if len(r.keys) > 0 && r.values[r.keys[0]][0] == '{' && !read.Names(r.keys).Has(qrelFields[0]...) {
			return eachNestedQrel(r, line, each)
		}
		var cells [3]read.Scalar
		for i, names := range qrelFields {
			if _, err := r.require(names, &cells[i]); err != nil {
				return err
			}
		}
		score, ok := read.Typed(string(cells[2]), false)
		if !ok {
			return text.M("corpus.bad_qrel", "file", f.Name, "line", line)
		}
		return each(line, string(cells[0]), string(cells[1]), score)
	})
}

// eachNestedQrel reads {"q1": {"d3": 1}}, as BEIR and pytrec_eval hold judgements.
func eachNestedQrel(r record, line int, each qrelFunc) error {
	for _, query := range r.keys {
		var scores map[string]float64
		if json.Unmarshal(r.values[query], &scores) != nil {
			return text.M("read.wrong_type", "field", read.Clip(query), "want", text.M("read.kind.number"))
		}
		for _, document := range slices.Sorted(maps.Keys(scores)) {
			if err := each(line, query, document, scores[document]); err != nil {
				return err
			}
		}
	}
	return nil
}

// eachQrel reads judgements under BEIR's header, in any order of columns, or with
// no header: query, document and score, or TREC's query, 0, document and score.
func eachQrel(f input.File, e read.Encoding, each qrelFunc) ([]text.Message, error) {
	if isJSON(f) {
		return eachQrelRecord(f, each)
	}
	t, err := read.OpenTable(f, e, "query-id", "corpus-id", "score")
	if err != nil {
		return nil, err
	}
	var columns [3]int
	first := strings.Fields(strings.Join(t.Header, " "))
	blankSeparated := len(t.Header) == 1
	if _, err := strconv.ParseFloat(first[len(first)-1], 64); err == nil && (len(first) == 3 || len(first) == 4) {
		t.NoHeader()
		columns = [3]int{0, len(first) - 2, len(first) - 1}
	} else {
		if blankSeparated {
			t.Header = first
		}
		for i, names := range qrelFields {
			columns[i], err = t.Require(names...)
			if err != nil {
				return nil, err
			}
		}
	}
	for t.Next() {
		cells := t.Row
		if blankSeparated {
			cells = strings.Fields(cells[0])
		}
		score := math.NaN()
		if !blankSeparated {
			score, err = t.Number(columns[2])
			if err != nil {
				return nil, err
			}
		} else if len(cells) == len(first) {
			if whole, err := strconv.Atoi(cells[columns[2]]); err == nil {
				score = float64(whole)
			}
		}
		if math.IsNaN(score) || cells[columns[0]] == "" || cells[columns[1]] == "" {
			return nil, text.M("corpus.bad_qrel", "file", f.Name, "line", t.Line)
		}
		if err := each(t.Line, cells[columns[0]], cells[columns[1]], score); err != nil {
			return nil, err
		}
	}
	return t.Warnings, t.Err()
}
