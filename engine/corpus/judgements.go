package corpus

import (
	"math"
	"strings"

	"groundlab/engine/input"
	"groundlab/engine/internal/read"
	"groundlab/engine/records"
	"groundlab/engine/text"
)

// This file reads the three ways in which relevance judgements are written.

var judgements = &records.Form{Name: "judgements", Parts: []records.Part{
	{Name: "query", Needed: true, Usual: "query-id, qid, query"},
	{Name: "document", Needed: true, Usual: "corpus-id, doc-id, document-id, docno, pid, document"},
	{Name: "score", Needed: true, Usual: "score, relevance, rel"},
}}

// qrelFunc is given a judgement, and its number in the file.
type qrelFunc func(number int, query, document string, score float64) error

func eachQrel(f input.File, o Options, each qrelFunc) ([]text.Message, error) {
	switch {
	case judgements.Recognises(f, "query") || judgements.Recognises(f, "score"):
	case isJSON(f):
		return eachNestedQrel(f, o.Encoding, each)
	default:
		return eachBareQrel(f, o.Encoding, each)
	}
	file, err := o.Open(f, judgements)
	if err != nil {
		return nil, err
	}
	tally, err := file.Each(o.Progress, func(r *records.Record) error {
		r.Require("query", "document")
		score := r.Number("score")
		if math.IsNaN(score) {
			r.Lacks("score")
		}
		if r.Err() != nil {
			return r.Err()
		}
		if err := each(r.Row, r.Text("query"), r.Text("document"), score); err != nil {
			return r.Stop(err)
		}
		return nil
	})
	return tally.Warnings, err
}

// eachNestedQrel reads {"q1": {"d3": 1}}, as BEIR and pytrec_eval hold judgements.
func eachNestedQrel(f input.File, e read.Encoding, each qrelFunc) ([]text.Message, error) {
	number := 0
	return read.JSON(f, e, func(v read.JSONValue) error {
		bad := text.M("corpus.nested_qrels", "file", f.Name)
		queries := records.Value{Text: v.Source, Nested: true}.Members()
		for _, query := range queries {
			for _, document := range query.Members() {
				number++
				score, ok := read.Typed(document.Text, false)
				if !ok {
					return bad
				}
				if err := each(number, query.Name, document.Name, score); err != nil {
					return text.M("records.in_record", "file", f.Name, "record", number, "cause", err)
				}
			}
		}
		if queries == nil {
			return bad
		}
		return nil
	})
}

// eachBareQrel reads query, document and score, or TREC's query, 0, document and score.
// Blanks may stand between them. There may then be a header too.
func eachBareQrel(f input.File, e read.Encoding, each qrelFunc) ([]text.Message, error) {
	t, err := read.OpenTable(f, e)
	if err != nil {
		return nil, err
	}
	t.NoHeader()
	for number := 1; t.Next(); number++ {
		cells := t.Row
		if len(cells) == 1 {
			cells = strings.Fields(cells[0])
		}
		score, err := t.ReadNumber("score", cells[len(cells)-1])
		switch last := len(cells) - 1; {
		case number == 1 && last >= 2 && read.Names(cells[:1]).Has("query-id", "qid", "query") && err != nil:
			continue
		case last != 2 && last != 3 || math.IsNaN(score) || cells[0] == "" || cells[last-1] == "":
			err = text.M("corpus.bad_qrel")
		default:
			err = each(number, cells[0], cells[last-1], score)
		}
		if err != nil {
			return nil, read.OnLine(f.Name, t.Line, err)
		}
	}
	return t.Warnings, t.Err()
}
