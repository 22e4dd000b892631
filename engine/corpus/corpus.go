// Package corpus reads the user's documents to search: text and Markdown files,
// or a test collection as BEIR and Pyserini lay it out, with its queries and
// judgements. It also cuts documents into chunks.
package corpus

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"groundlab/engine/input"
	"groundlab/engine/internal/read"
	"groundlab/engine/records"
	"groundlab/engine/text"
)

// MaxPassages bounds the documents of a corpus, and their chunks.
const MaxPassages = 5_000_000

// Corpus is documents and, if they came with any, queries. A document is a
// record, a file or a paragraph.
type Corpus struct {
	Queries  []Query
	Warnings []text.Message

	sources   []source
	documents []span
	byID      map[string]int // a source's index, or Absent
}

// source is a record or a file. It holds the text of its documents.
type source struct {
	id, text     string
	first, parts int32 // its documents
}

// span is a stretch of the text that has that index. It takes 12 bytes, as there
// may be millions.
type span struct{ of, start, end int32 }

// Len counts the documents.
func (c *Corpus) Len() int { return len(c.documents) }

// Text returns a document.
func (c *Corpus) Text(doc int) string {
	d := c.documents[doc]
	return c.sources[d.of].text[d.start:d.end]
}

// ID returns a record's id or a file's name, with a paragraph's number after a #.
func (c *Corpus) ID(doc int) string {
	s := c.sources[c.documents[doc].of]
	if s.parts == 1 {
		return s.id
	}
	return s.id + "#" + strconv.Itoa(doc-int(s.first)+1)
}

// find returns the document that has an id, or Absent.
func (c *Corpus) find(id string) int {
	if i, known := c.byID[id]; known && i != Absent && c.sources[i].parts == 1 {
		return int(c.sources[i].first)
	}
	at := strings.LastIndex(id, "#")
	i, known := c.byID[id[:max(at, 0)]]
	part, _ := strconv.Atoi(id[at+1:])
	if !known || i == Absent || c.sources[i].parts == 1 || part < 1 || part > int(c.sources[i].parts) {
		return Absent
	}
	return int(c.sources[i].first) + part - 1
}

// Options says how to read the files.
type Options struct {
	Encoding read.Encoding
	// Paragraphs makes each paragraph a document, not each file.
	Paragraphs bool
	// HasHeader says that the user has named the documents' fields.
	HasHeader bool
	// Open finds a form's parts in a file of records.
	Open func(input.File, *records.Form) (*records.Reading, error)
	// Progress may stop the work.
	Progress func(done, total int) error
}

// Read reads a corpus from files that have one of the [Extensions].
func Read(files []input.File, o Options) (*Corpus, error) {
	c, r := &Corpus{byID: map[string]int{}}, rolesOf(files)
	c.choose(&r)
	for _, f := range r.records {
		if err := c.eachEntry(f, o, Documents, c.addRecord); err != nil {
			return nil, err
		}
	}
	for i, f := range r.prose {
		if err := cmp.Or(c.readProse(f, o), o.Progress(i, len(r.prose))); err != nil {
			return nil, err
		}
	}
	if c.Len() == 0 {
		return nil, text.M("corpus.no_documents")
	}
	if !slices.ContainsFunc(c.sources, func(s source) bool { return s.text != "" }) {
		c.Warnings = append(c.Warnings, text.M("corpus.all_empty"))
	}
	return c, c.readQueries(r, o)
}

// choose leaves in r the files that hold the documents, and warns of the others.
func (c *Corpus) choose(r *roles) {
	switch {
	case slices.ContainsFunc(r.records, isCorpus): // what lies beside it, such as a README, is not part of it
		c.skip("corpus.beside", append(r.prose, slices.DeleteFunc(slices.Clone(r.records), isCorpus)...))
		r.prose, r.records = nil, slices.DeleteFunc(r.records, func(f input.File) bool { return !isCorpus(f) })
	case len(r.prose) > 0: // a folder of notes, with some tool's settings
		c.skip("corpus.not_corpus", r.records)
		r.records = nil
	case len(r.records) == 0: // then a table that is alone, or has a column of text, holds the documents
		holdsText := func(f input.File) bool {
			return len(r.qrels) == 1 && len(r.queries) == 0 && !isQrels(f) || Documents.Recognises(f, "text")
		}
		r.records = slices.DeleteFunc(slices.Clone(r.qrels), func(f input.File) bool { return !holdsText(f) })
		r.qrels = slices.DeleteFunc(r.qrels, holdsText)
	}
}

func (c *Corpus) skip(why string, files []input.File) {
	for _, f := range files {
		c.Warnings = append(c.Warnings, text.M(why, "file", f.Name))
	}
}

func (c *Corpus) addRecord(id, content string) error {
	if _, twice := c.byID[id]; twice {
		return text.M("corpus.id_twice", "id", read.Clip(id))
	}
	c.addSource(id, content)
	return c.addDocument(0, len(content))
}

func (c *Corpus) addSource(id, content string) {
	c.byID[id] = len(c.sources)
	c.sources = append(c.sources, source{id: id, text: content, first: int32(c.Len())})
}

// addDocument adds a stretch of the latest source.
func (c *Corpus) addDocument(start, end int) error {
	if c.Len() == MaxPassages {
		return text.M("corpus.too_many", "limit", MaxPassages)
	}
	last := len(c.sources) - 1
	c.sources[last].parts++
	c.documents = append(c.documents, span{int32(last), int32(start), int32(end)})
	return nil
}

func (c *Corpus) readProse(f input.File, o Options) error {
	content, warnings, err := read.Text(f, o.Encoding)
	if err != nil {
		return err
	}
	c.Warnings = append(c.Warnings, warnings...)
	isMarkdown := f.Ext() != ".txt"
	if isMarkdown {
		content = withoutFrontMatter(content)
	}
	if strings.TrimSpace(content) == "" {
		c.Warnings = append(c.Warnings, text.M("read.empty", "file", f.Name))
		return nil
	}
	// Judgements may name a file with or without its folders and extension.
	for _, name := range slices.Compact([]string{path.Base(f.Name), f.Stem()}) {
		if _, taken := c.byID[name]; taken {
			c.byID[name] = Absent // two files answer to it, so neither does
		} else {
			c.byID[name] = len(c.sources)
		}
	}
	c.addSource(f.Name, content)
	if !o.Paragraphs {
		err = c.addDocument(trimmed(content, 0, len(content)))
	} else {
		err = eachParagraph(content, isMarkdown, c.addDocument)
	}
	return err
}
