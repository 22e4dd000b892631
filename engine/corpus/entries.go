package corpus

import (
	"bufio"
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"

	"groundlab/engine/input"
	"groundlab/engine/internal/read"
	"groundlab/engine/text"
)

// fields are the names that a collection may give to the parts of an entry, BEIR's first.
type fields struct{ id, text, title []string }

var (
	documentFields = fields{
		id:    []string{"_id", "id", "docid", "document_id", "corpus-id", "pid", "passage_id", "docno"},
		text:  []string{"text", "contents", "content", "passage", "page_content", "segment", "abstract"},
		title: []string{"title"},
	}
	queryFields = fields{
		id:    []string{"_id", "id", "qid", "query_id", "question_id"},
		text:  []string{"text", "query", "question", "contents", "title"},
		title: []string{"title"},
	}
)

// eachEntry reads the entries of a corpus or of its queries, which look alike.
func (c *Corpus) eachEntry(f input.File, o Options, names fields, add func(id, text string) error) error {
	each := eachRow
	if isJSON(f) {
		each = eachRecord
	}
	warnings, err := each(f, o.Encoding, names, func(id, title, content string) error {
		title, content = strings.TrimSpace(title), strings.TrimSpace(content)
		if title != "" {
			content = title + titleMark + content
		}
		if err := add(id, content); err != nil {
			return err
		}
		return o.Progress(len(content))
	})
	c.Warnings = append(c.Warnings, warnings...)
	return err
}

// titleMark stands between a record's title and its text.
const titleMark = " — "

type entryFunc func(id, title, text string) error

// record is a JSON object whose keys match as a table's columns do.
type record struct {
	values map[string]json.RawMessage
	keys   []string
}

// field decodes the first of the names that the record has, and returns that name.
func (r record) field(names []string, into any) (string, error) {
	for _, name := range names {
		key := name
		if r.values[key] == nil {
			i := slices.IndexFunc(r.keys, func(key string) bool { return read.Fold(key) == read.Fold(name) })
			if i < 0 {
				continue
			}
			key = r.keys[i]
		}
		if string(r.values[key]) == "null" {
			continue
		}
		if json.Unmarshal(r.values[key], into) != nil {
			return name, text.M("read.wrong_type", "field", key, "want", text.M("read.kind.text"))
		}
		return name, nil
	}
	return "", nil
}

// require is field with an error for a record that has none of the names.
func (r record) require(names []string, into any) (string, error) {
	name, err := r.field(names, into)
	if name == "" {
		err = text.M("corpus.no_field", "field", names[0], "others", names[1:])
	}
	return name, err
}

// eachObject gives a file's records to each, and says where one of its messages arose.
func eachObject(f input.File, each func(r record, line int) error) ([]text.Message, error) {
	return read.Records(f, func(raw read.Record) error {
		var r record
		if err := raw.Decode(&r.values); err != nil {
			return err
		}
		r.keys = slices.Sorted(maps.Keys(r.values))
		err := each(r, raw.Line)
		if m, worded := err.(text.Message); worded && m.Values["file"] == nil {
			return raw.Error(m)
		}
		return err
	})
}

func eachRecord(f input.File, _ read.Encoding, names fields, each entryFunc) ([]text.Message, error) {
	return eachObject(f, func(r record, _ int) error {
		var id read.Scalar
		var title, content string
		if _, err := r.require(names.id, &id); err != nil {
			return err
		}
		if id == "" {
			return text.M("corpus.no_id")
		}
		name, err := r.require(names.text, &content)
		if name == "" && read.Names(r.keys).Has(names.text...) { // pandas writes an empty text as null
			err = nil
		}
		if err == nil && !slices.Contains(names.title, name) {
			_, err = r.field(names.title, &title)
		}
		if err != nil {
			return err
		}
		return each(string(id), title, content)
	})
}

// eachRow reads a table. With no column of ids, a row goes by its number.
func eachRow(f input.File, e read.Encoding, names fields, each entryFunc) ([]text.Message, error) {
	if (f.Ext() == ".tsv" || f.Ext() == ".txt") && !read.Columns(f).Has(names.text...) {
		return nil, eachPair(f, e, each)
	}
	t, err := read.OpenTable(f, e, slices.Concat(names.id[1:], names.text)...)
	if err != nil {
		return nil, err
	}
	content, err := t.Require(names.text...)
	if err != nil {
		return nil, err
	}
	id, title := t.Column(names.id...), t.Column(names.title...)
	for number := 1; t.Next(); number++ {
		name, heading := strconv.Itoa(number), ""
		if id >= 0 {
			name = t.Row[id]
		}
		if title >= 0 && title != content {
			heading = t.Row[title]
		}
		err = text.M("corpus.no_id")
		if name != "" {
			err = each(name, heading, t.Row[content])
		}
		if err != nil {
			return nil, onLine(f, t.Line, err)
		}
	}
	return t.Warnings, t.Err()
}

// eachPair reads MS MARCO's layout: an id, a tab and the text, with no header and
// no quoting.
func eachPair(f input.File, e read.Encoding, each entryFunc) error {
	const longestLine = 16 << 20
	lines := bufio.NewScanner(read.Decode(f.Open(), e))
	lines.Buffer(nil, longestLine)
	for line := 1; lines.Scan(); line++ {
		id, content, found := strings.Cut(lines.Text(), "\t")
		id = strings.TrimSpace(id)
		var err error
		switch {
		case id == "" && strings.TrimSpace(content) == "":
		case id == "" || !found:
			err = text.M("corpus.no_pair")
		default:
			err = each(id, "", content)
		}
		if err != nil {
			return onLine(f, line, err)
		}
	}
	if lines.Err() != nil {
		return text.M("read.failed", "file", f.Name, "cause", lines.Err())
	}
	return nil
}

func onLine(f input.File, line int, err error) error {
	if m, worded := err.(text.Message); worded {
		return text.M("corpus.on_line", "file", f.Name, "line", line, "cause", m)
	}
	return err
}
