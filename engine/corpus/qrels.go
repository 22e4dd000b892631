package corpus

import (
	"slices"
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
		if err := c.eachEntry(f, o, queries, add); err != nil {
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
	count, number int
	id            string
}

func (t *tally) add(number int, id string) {
	t.count++
	if t.count == 1 {
		t.number, t.id = number, read.Clip(id)
	}
}

func (c *Corpus) readQrels(f input.File, o Options, byID map[string]int) error {
	var noQuery, noDocument tally
	scores, found := map[[2]string]float64{}, 0
	warnings, err := eachQrel(f, o, func(number int, queryID, documentID string, score float64) error {
		if earlier, twice := scores[[2]string{queryID, documentID}]; twice && earlier != score {
			return text.M("corpus.judged_twice", "query", read.Clip(queryID), "document", read.Clip(documentID))
		} else if twice {
			return nil
		}
		scores[[2]string{queryID, documentID}] = score
		query, known := byID[queryID]
		if !known {
			noQuery.add(number, queryID)
		} else if score > 0 {
			document := c.find(documentID)
			if document != Absent {
				found++
			} else {
				noDocument.add(number, documentID)
			}
			c.Queries[query].Relevant = append(c.Queries[query].Relevant, Judgement{document, score})
		}
		return nil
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
			c.Warnings = append(c.Warnings, text.M(id, "file", f.Name, "count", t.count, "number", t.number, "id", t.id))
		}
	}
	warn("corpus.unknown_query", noQuery)
	warn("corpus.unknown_document", noDocument)
	return nil
}
