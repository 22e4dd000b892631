package read

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"

	"groundlab/engine/input"
	"groundlab/engine/text"
)

// Table streams the rows of a CSV or TSV file, or of a workbook's sheet:
//
//	t, err := read.OpenTable(f, "", "query")
//	query, err := t.Require("query")
//	for t.Next() { use(t.Row[query]) }
//	err = t.Err()
type Table struct {
	// Header names the columns. One with no name is "column 3", counting from 1.
	Header []string
	// Row holds a trimmed cell for each column. Next reuses the slice, and a
	// row's cells share their memory, so clone a cell to keep it alone.
	Row []string
	// Line is the line of the file, or the row of the sheet, on which Row starts, from 1.
	Line int
	// Separator is what stands between the cells, and 0 in a workbook.
	Separator rune
	// Warnings says what was passed over. It is complete once Next is false.
	Warnings []text.Message
	// Wide, unless nil, is told of each row with cells beyond the header, which is
	// then passed over. Otherwise such a row is an error.
	Wide func(line int, cause error)

	file     string
	encoding Encoding
	rows     rowSource
	header   row
	margin   int   // empty columns to the left of the table
	ahead    []row // read already, and not yet given
	marks    decimalMarks
	quoted   []bool // for each cell of Row
	garbled  bool
	err      error
}

// rowSource is a file's rows that hold anything. It ends with io.EOF.
type rowSource interface {
	next() (row, error)
	keepBlanks()
}

// OpenTable finds a table's separator or sheet, and its header. want names columns
// that the caller will look for, if it knows any. They tell the header from a
// title, and the sheet of data from one of notes.
func OpenTable(f input.File, e Encoding, want ...string) (*Table, error) {
	if !isWorkbookFile(f) {
		return NewTable(f.Name, f.Open(), e, want...)
	}
	w, err := OpenWorkbook(f.Name, f.Open())
	if err != nil {
		return nil, err
	}
	return w.bestTable(want)
}

func isWorkbookFile(f input.File) bool {
	start, _ := io.ReadAll(io.LimitReader(f.Open(), 4))
	return IsWorkbook(start)
}

// NewTable is OpenTable for a stream of undecoded text.
func NewTable(file string, r io.Reader, e Encoding, want ...string) (*Table, error) {
	source := Decode(r, e)
	start, err := io.ReadAll(io.LimitReader(source, sampleBytes))
	if err != nil {
		return nil, failed(file, err)
	}
	if IsWorkbook(start) || bytes.Count(start[:min(len(start), 512)], []byte{0}) > 16 || bytes.Count(start, []byte{0}) > len(start)/4 {
		return nil, text.M("read.not_text", "file", file)
	}
	separator, declared := declaredSeparator(start)
	var found []row
	if declared {
		found = sample(start, separator)
	} else {
		separator, found = findSeparator(start)
	}
	t := &Table{Separator: separator, file: file, encoding: e}
	if declared && len(found) > 0 && found[0].line == 1 {
		found = found[1:]
	}
	headerLine := 0
	if len(found) > 0 {
		at := t.findHeader(found, want)
		headerLine, t.marks = found[at].line, findDecimalMarks(found[at:], separator)
	} else if declared {
		headerLine = 2
	}
	lines := newRows(io.MultiReader(bytes.NewReader(start), source), separator)
	t.rows = lines
	for t.header.line == 0 || t.header.line < headerLine {
		r, ok := t.read()
		if !ok && t.err == nil {
			t.err = text.M("read.empty", "file", file)
		}
		if !ok {
			return nil, t.err
		}
		t.header = r.clone()
	}
	lines.spaced = bytes.Count(lines.row, []byte{byte(separator), ' '}) >= max(1, t.header.extent()-1)
	t.nameColumns(found)
	return t, nil
}

func (t *Table) findHeader(found []row, want []string) int {
	at := findHeader(found, want)
	if at > 0 {
		t.Warnings = append(t.Warnings, text.M("read.above_header", "file", t.file, "line", found[at].line, "count", at))
	}
	return at
}

// nameColumns keeps an unnamed column at either end only if the first rows use it.
func (t *Table) nameColumns(found []row) {
	width := t.header.extent()
	t.margin = t.header.margin()
	for _, r := range found {
		if r.line > t.header.line {
			t.margin = min(t.margin, r.margin())
			width = max(width, min(r.extent(), len(t.header.cells)))
		}
	}
	t.Header, t.Row = slices.Clone(t.header.cells[t.margin:width]), make([]string, width-t.margin)
	for i, name := range t.Header {
		if name == "" {
			t.Header[i] = "column " + strconv.Itoa(i+1)
		}
	}
}

// KeepBlanks leaves the blanks around a cell's text, for a caller that reports
// them. They still go where the header shows that they are only layout.
func (t *Table) KeepBlanks() { t.rows.keepBlanks() }

// Quoted reports whether a cell of the current row stood in quotes, as R writes
// the text "NA" and not its missing value.
func (t *Table) Quoted(column int) bool {
	return t.margin+column < len(t.quoted) && t.quoted[t.margin+column]
}

// NoHeader says that the header is really the first row, which Next then gives.
func (t *Table) NoHeader() { t.ahead = append(t.ahead, t.header) }

// Column returns the index of the first of the names that the header has, or −1.
// Letter case, blanks and punctuation don't matter.
func (t *Table) Column(names ...string) int {
	for _, name := range names {
		if i := column(t.Header, name); i >= 0 {
			return i
		}
	}
	return -1
}

// Require is Column with an error for a column that is missing or is there twice.
func (t *Table) Require(names ...string) (int, error) {
	i := t.Column(names...)
	if i < 0 {
		shown := make([]string, min(len(t.Header), 40))
		for j := range shown {
			shown[j] = Clip(t.Header[j])
		}
		return i, text.M("read.no_column", "file", t.file, "column", Clip(names[0]), "columns", shown)
	}
	if slices.Contains(t.Header[i+1:], t.Header[i]) {
		return i, text.M("read.column_twice", "file", t.file, "column", Clip(t.Header[i]))
	}
	return i, nil
}

// Next moves to the next row that holds anything. Cells missing from the end of
// a row are empty.
func (t *Table) Next() bool {
	for {
		r, ok := t.nextRow()
		if !ok {
			return false
		}
		if r.extent() <= t.margin+len(t.Header) && r.margin() >= t.margin {
			clear(t.Row[copy(t.Row, r.cells[t.margin:]):])
			t.Line, t.quoted = r.line, r.quoted
			return true
		}
		wide := text.M("read.wide_row", "cells", r.extent(), "columns", len(t.Header))
		if t.Wide == nil {
			t.err = OnLine(t.file, r.line, wide)
			return false
		}
		t.Wide(r.line, wide)
	}
}

// OnLine says where in a file cause was found.
func OnLine(file string, line int, cause error) text.Message {
	return text.M("read.on_line", "file", file, "line", line, "cause", cause)
}

// nextRow passes over a last row of totals.
func (t *Table) nextRow() (row, bool) {
	r, ok := t.read()
	if ok && isTotal(r, min(t.margin, r.margin())) {
		r = r.clone()
		var following row
		following, ok = t.read()
		if ok {
			t.ahead = append(t.ahead, following.clone())
		} else if t.err == nil {
			t.Warnings = append(t.Warnings, text.M("read.totals", "file", t.file, "line", r.line))
		}
	}
	return r, ok
}

// Err returns what stopped Next before the end of the file.
func (t *Table) Err() error { return t.err }

func isTotal(r row, margin int) bool {
	if len(r.cells[margin]) > len("grand total:") || len(r.cells) == 1 {
		return false
	}
	label := strings.TrimRight(r.cells[margin], ":：")
	return slices.ContainsFunc([]string{"total", "totals", "grand total", "合计", "总计"}, func(word string) bool { return strings.EqualFold(label, word) })
}

func (t *Table) read() (r row, ok bool) {
	if len(t.ahead) > 0 {
		r, t.ahead = t.ahead[0], t.ahead[1:]
		return r, true
	}
	if t.err != nil {
		return r, false
	}
	r, err := t.rows.next()
	switch {
	case err == nil:
		t.checkDecoding(r)
	case errors.Is(err, csv.ErrQuote):
		t.err = text.M("read.quote", "file", t.file, "line", r.line)
	case errors.Is(err, errLongRow):
		t.err = text.M("read.long_row", "file", t.file, "line", r.line, "limit", maxRow/megabyte)
	case err != io.EOF:
		t.err = failed(t.file, err)
	}
	return r, err == nil
}

func (t *Table) checkDecoding(r row) {
	if !r.garbled {
		return
	}
	for i, cell := range r.cells {
		r.cells[i] = strings.ToValidUTF8(cell, "\uFFFD")
	}
	if !t.garbled {
		t.garbled = true
		t.Warnings = append(t.Warnings, undecodable(t.file, r.line, t.encoding))
	}
}
