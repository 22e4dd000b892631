package grounding

import (
	"slices"
	"strings"

	"groundlab/engine/corpus"
	"groundlab/engine/input"
	"groundlab/engine/internal/read"
	"groundlab/engine/lab/internal/experiment"
	"groundlab/engine/records"
	"groundlab/engine/text"
)

type corpusKey struct{ read, split string }

func retrieveFromFiles(in *experiment.Input) (*RetrieveResult, error) {
	key := corpusKey{in.ReadKey(corpus.Documents), in.Text("split")}
	c, err := experiment.Cached(in, key, in.Files, func() (*corpus.Corpus, int64, error) { return readCorpus(in) })
	if err != nil {
		return nil, err
	}
	in.Warn(c.Warnings...)
	judged := slices.DeleteFunc(slices.Clone(c.Queries), func(q corpus.Query) bool { return len(q.Relevant) == 0 })
	if left := len(c.Queries) - len(judged); left > 0 && len(judged) > 0 {
		in.Warn(text.M("retrieve.unjudged_queries", "count", left))
	}
	if i := slices.IndexFunc(judged, func(q corpus.Query) bool { return q.Text == "" }); i >= 0 {
		in.Warn(text.M("retrieve.empty_query", "id", read.Clip(judged[i].ID)))
	}
	asked := chooseQuery(c, judged, in.Text("query"))
	r := &RetrieveResult{Query: in.Text("query"), Relevant: len(asked.Relevant)}
	if strings.TrimSpace(r.Query) == "" {
		r.Query = asked.Text
	}
	for _, q := range judged[:min(len(judged), 4)] {
		r.Suggestions = append(r.Suggestions, oneLine(q.Text))
	}

	s, err := rankerFor(in, c, key, r.Query, judged)
	if err != nil {
		return nil, err
	}
	if err := r.scoreMethods(in, s, judged); err != nil {
		return nil, err
	}
	return r, r.search(in, s, asked.Own, func(doc int) (any, HitVerdict) {
		switch {
		case slices.ContainsFunc(asked.Relevant, func(j corpus.Judgement) bool { return j.Document == doc }):
			return c.ID(doc), HitRelevant
		case r.Relevant > 0:
			return c.ID(doc), HitIrrelevant
		}
		return c.ID(doc), HitUnjudged
	})
}

// rankerFor prepares to rank for one query and the judged ones, by meaning too if
// a knob asks for that.
func rankerFor(in *experiment.Input, c *corpus.Corpus, key corpusKey, query string, judged []corpus.Query) (*passageRanker, error) {
	const mostWordPairs, mostMeaningPairs = 5e9, 3e7 // of a query and a passage
	s, err := newPassageRanker(in, c, key, in.Files)
	if err != nil {
		return nil, err
	}
	needsModel := in.Text("method") != byWords || in.Text("baseline") != byWords && len(judged) > 0
	limit := mostWordPairs
	if needsModel {
		limit = mostMeaningPairs
	}
	if float64(len(judged))*float64(s.chunks.Len()) > limit {
		return nil, text.M("retrieve.too_much", "queries", len(judged), "documents", s.chunks.Len(), "limit", limit)
	}
	if needsModel {
		queries := []string{query}
		for _, q := range judged {
			queries = append(queries, q.Text)
		}
		if err := s.embed(in, queries...); err != nil {
			return nil, err
		}
	}
	return s, s.makeIndex(in, in.Files)
}

// oneLine makes a query as a text box would hold it.
func oneLine(query string) string { return strings.Join(strings.Fields(query), " ") }

// chooseQuery finds what was typed among the test queries. With nothing typed it
// gives newly dropped files something to show: their first query, or else the
// start of their first document.
func chooseQuery(c *corpus.Corpus, judged []corpus.Query, typed string) corpus.Query {
	typed = oneLine(typed)
	for _, queries := range [][]corpus.Query{judged, c.Queries} {
		for _, q := range queries {
			if typed == "" || strings.EqualFold(oneLine(q.Text), typed) {
				return q
			}
		}
	}
	if typed == "" {
		typed = c.Opening()
	}
	return corpus.Query{Text: typed, Own: corpus.Absent}
}

func readCorpus(in *experiment.Input) (*corpus.Corpus, int64, error) {
	size, err := experiment.TotalSize(in.Files, maxCorpusMegabytes)
	if err != nil {
		return nil, 0, err
	}
	c, err := corpus.Read(in.Files, corpus.Options{
		Encoding:   read.Encoding(in.Encoding()),
		Paragraphs: in.Text("split") == "paragraph",
		HasHeader:  in.Text("fields") != "",
		Progress:   in.Progress,
		Open: func(f input.File, form *records.Form) (*records.Reading, error) {
			if form == corpus.Documents { // the knobs speak of these alone
				return in.OneLog([]input.File{f}, form, maxCorpusMegabytes)
			}
			return records.Open(f, form, records.Options{Encoding: in.Encoding()}, in.Progress)
		},
	})
	return c, size, err
}
