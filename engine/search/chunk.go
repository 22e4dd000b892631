package search

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"groundlab/engine/internal/markdown"
	"groundlab/engine/internal/words"
)

const (
	maxChunkChars   = 1200 // a longer section becomes several chunks
	maxHeadingChars = 200  // a longer "heading" is a paragraph that has a rule under it
)

// Chunk is a section of a Markdown document, or one part of a long section.
type Chunk struct {
	Doc     string // the document's name
	Section string // the number of this heading or the nearest one above it, such as "4.1"; may be empty
	Heading string // as written, number included; empty before the first heading
	Body    string // Markdown source
	Line    int    // where Body starts in the document, from 1
	Part    int    // which part of the section this is, from 1
	Parts   int
	Under   string // the headings above this one, outermost first, one a line
}

// Citation names the document and the section, as in "qc-plan §4.1".
func (c Chunk) Citation() string {
	switch {
	case c.Section != "":
		return c.Doc + " §" + c.Section
	case c.Heading != "":
		return c.Doc + " › " + c.Heading
	}
	return c.Doc
}

// SplitMarkdown cuts a document at its headings. A heading with no body makes
// no chunk, and a long section makes several, which hold all its text.
func SplitMarkdown(doc, markdown string) []Chunk {
	source := []byte(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimPrefix(markdown, "\ufeff")))
	var (
		chunks  []Chunk
		numbers [7]string // the section number in force at each heading level
		above   []heading // the headings in force, outermost first
		current = Chunk{Doc: doc}
		from    int // where the current body starts
		line    = 1
		counted int // line counts the line breaks up to here
	)
	closeSection := func(to int) {
		first := len(chunks)
		for rest := source[from:to]; ; {
			rest = bytes.TrimLeftFunc(rest, unicode.IsSpace)
			if len(rest) == 0 {
				break
			}
			start, size := to-len(rest), cutPoint(rest)
			line += bytes.Count(source[counted:start], []byte("\n"))
			counted = start
			current.Body, current.Line = string(bytes.TrimSpace(rest[:size])), line
			current.Part = len(chunks) - first + 1
			chunks = append(chunks, current)
			rest = rest[size:]
		}
		for i := first; i < len(chunks); i++ {
			chunks[i].Parts = len(chunks) - first
		}
	}
	for _, h := range headings(source) {
		closeSection(h.start)
		number := sectionNumber(h.text)
		if number == "" {
			number = numbers[h.level-1]
		}
		for level := h.level; level < len(numbers); level++ {
			numbers[level] = number
		}
		above = slices.DeleteFunc(above, func(outer heading) bool { return outer.level >= h.level })
		current, from = Chunk{Doc: doc, Section: number, Heading: h.text, Under: oneALine(above)}, h.end
		above = append(above, h)
	}
	closeSection(len(source))
	return chunks
}

// heading is a heading's text and the whole lines that it takes up.
type heading struct {
	text              string
	level, start, end int
}

func oneALine(headings []heading) string {
	texts := make([]string, len(headings))
	for i, h := range headings {
		texts[i] = h.text
	}
	return strings.Join(texts, "\n")
}

func headings(source []byte) (found []heading) {
	skip := frontMatter(source)
	for line := range markdown.Lines(string(source[skip:])) {
		if h := line.Heading; h != nil && h.Text != "" && utf8.RuneCountInString(h.Text) <= maxHeadingChars {
			found = append(found, heading{plainHeading(h.Text), h.Level, skip + h.Start, skip + line.End})
		}
	}
	return found
}

// frontMatter measures a leading YAML block, whose closing --- would otherwise
// turn its last lines into a heading.
func frontMatter(source []byte) int {
	rest, ok := bytes.CutPrefix(source, []byte("---\n"))
	block, after, closed := bytes.Cut(rest, []byte("\n---\n"))
	firstLine := block[:lineEnd(block, 0)]
	if !ok || !closed || !bytes.Contains(firstLine, []byte(":")) || firstLine[0] == '#' {
		return 0
	}
	return len(source) - len(after)
}

// lineEnd returns where the line after the one that holds source[at] starts.
func lineEnd(source []byte, at int) int {
	if i := bytes.IndexByte(source[at:], '\n'); i >= 0 {
		return at + i + 1
	}
	return len(source)
}

// plainHeading drops the emphasis and escapes that word processors export, as
// in "**3\. Dates**".
func plainHeading(markdown string) string {
	words := strings.Fields(strings.Map(func(r rune) rune {
		if r == '*' || r == '`' || r == '\\' {
			return -1
		}
		return r
	}, markdown))
	return strings.Join(words, " ")
}

// sectionNumber finds the number that a heading opens with, as in "4.1 Onset",
// "Section 4.1: Onset" or "第 4.1 节". A year or "3rd" is not one.
func sectionNumber(heading string) string {
	rest := words.Fold(heading)
	for _, prefix := range []string{"§", "section", "第"} {
		rest = strings.TrimSpace(strings.TrimPrefix(rest, prefix))
	}
	after := strings.TrimLeft(rest, "0123456789.")
	run := rest[:len(rest)-len(after)]
	whole, _, dotted := strings.Cut(run, ".")
	glued := after != "" && (after[0] == '-' || 'a' <= after[0] && after[0] <= 'z')
	if whole == "" || len(whole) > 3 || glued && !dotted {
		return ""
	}
	return strings.TrimRight(run, ".")
}

// cutPoint says how much of a body goes into its next chunk: all of it, or up to
// the last paragraph, line, sentence or word that ends in the chunk's second half.
func cutPoint(body []byte) int {
	limit := 0
	for n := 0; n < maxChunkChars && limit < len(body); n++ {
		_, size := utf8.DecodeRune(body[limit:])
		limit += size
	}
	if len(bytes.TrimLeftFunc(body[limit:], unicode.IsSpace)) == 0 {
		return len(body)
	}
	for _, end := range []string{"\n\n", "\n", "。", ". ", "；", "，", " "} {
		if i := bytes.LastIndex(body[:limit], []byte(end)); i > limit/2 {
			return i + len(end)
		}
	}
	return limit
}
