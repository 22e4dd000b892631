package corpus

import (
	"bufio"
	"cmp"
	"strconv"
	"strings"

	"groundlab/engine/input"
	"groundlab/engine/internal/read"
	"groundlab/engine/records"
	"groundlab/engine/text"
)

// Documents and queries look alike. BEIR's names come first.
var (
	// Documents is the form of a corpus's records.
	Documents = &records.Form{Name: "documents", Parts: []records.Part{
		{Name: "id", AnyOf: true, Usual: "_id, docid, document_id, corpus-id, pid, passage_id, docno"},
		{Name: "text", Needed: true, Usual: "text, contents content passage page_content segment, abstract"},
		{Name: "title", Usual: "title"},
	}}
	queries = &records.Form{Name: "queries", Parts: []records.Part{
		{Name: "id", AnyOf: true, Usual: "_id, qid, query_id, question_id"},
		{Name: "text", Needed: true, Usual: "text, query question contents, title"},
		{Name: "title", Usual: "title"},
	}}
)

// titleMark stands between a record's title and its text.
const titleMark = " — "

// eachEntry reads the entries of a corpus or of its queries. With no field of ids, a
// record goes by its number.
func (c *Corpus) eachEntry(f input.File, o Options, form *records.Form, add func(id, text string) error) error {
	if (f.Ext() == ".tsv" || f.Ext() == ".txt") && !(o.HasHeader && form == Documents) && !hasText(f, form) {
		return eachPair(f, o, add)
	}
	file, err := o.Open(f, form)
	if err != nil {
		return err
	}
	tally, err := file.Each(o.Progress, func(r *records.Record) error {
		id, title, content := cmp.Or(r.Text("id"), strconv.Itoa(r.Row)), r.Text("title"), r.Text("text")
		if file.Path("id") != "" {
			r.Require("id")
		}
		if !r.Has("text") { // but a collection may hold an empty text
			r.Lacks("text")
		}
		if title != "" {
			content = title + titleMark + content
		}
		if r.Err() != nil {
			return r.Err()
		}
		if err := add(id, content); err != nil {
			return r.Stop(err)
		}
		return nil
	})
	c.Warnings = append(c.Warnings, tally.Warnings...)
	return err
}

// hasText tells a table with a header from one with none.
func hasText(f input.File, form *records.Form) bool {
	return form.Recognises(f, "text") || form.Recognises(f, "id")
}

// eachPair reads MS MARCO's layout: an id, a tab and the text, with no header and
// no quoting.
func eachPair(f input.File, o Options, add func(id, text string) error) error {
	const longestLine = 16 << 20
	lines := bufio.NewScanner(read.Decode(f.Open(), o.Encoding))
	lines.Buffer(nil, longestLine)
	for line, done := 1, 0; lines.Scan(); line++ {
		id, content, found := strings.Cut(lines.Text(), "\t")
		id, content, done = strings.TrimSpace(id), strings.TrimSpace(content), done+len(lines.Bytes())
		var err error
		switch {
		case id == "" && content == "":
		case id == "" || !found:
			err = text.M("corpus.no_pair")
		default:
			err = add(id, content)
		}
		if err != nil {
			return read.OnLine(f.Name, line, err)
		}
		if err := o.Progress(done, int(f.Size)); err != nil {
			return err
		}
	}
	if lines.Err() != nil {
		return text.M("read.failed", "file", f.Name, "cause", lines.Err())
	}
	return nil
}
