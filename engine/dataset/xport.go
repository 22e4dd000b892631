package dataset

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"io"
	"strconv"
	"strings"

	"groundlab/engine/text"
)

// An XPORT file (SAS technical note TS-140) is a deck of 80-byte records:
//
//	LIBRARY header, and 2 records about the library
//	for each member, that is, dataset:
//		MEMBER and DSCRPTR headers, and 2 records with its name and label
//		NAMESTR header, and a 140-byte description of each variable
//		in version 8, maybe a LABELV8 or LABELV9 header and the long labels
//		OBS header, and the rows, end to end
//
// Each part is padded to a whole record. Version 8 renames the headers and
// allows names of 32 characters.
const record = 80

func header(name string) string {
	return "HEADER RECORD*******" + (name + "        ")[:8] + "HEADER RECORD!!!!!!!"
}

// isHeader reports whether b starts with a header of one of those names.
func isHeader(b []byte, names ...string) bool {
	if len(b) < record || string(b[:8]) != "HEADER R" {
		return false
	}
	for _, name := range names {
		if bytes.HasPrefix(b, []byte(header(name))) {
			return true
		}
	}
	return false
}

// xportReader keeps its first error, after which it reads only zeros.
type xportReader struct {
	*fileReader
	in     *bufio.Reader
	offset int
	err    error
}

// member is a dataset as its headers describe it.
type member struct {
	name, label string
	fields      []field
	rowBytes    int
	rows        int
	declared    int // the number of rows that version 8 may state, or 0
}

// field is a column and its place in a row.
type field struct {
	rawColumn
	start, end int
}

func (f *fileReader) readXPORT(in io.Reader) ([]*Dataset, error) {
	x := &xportReader{fileReader: f, in: bufio.NewReaderSize(in, chunk+2*record)}
	var datasets []*Dataset
	for x.err == nil && len(x.peek(1)) > 0 {
		if isHeader(x.peek(record), "LIBRARY", "LIBV8") { // again, where files were joined
			x.take(3 * record)
			continue
		}
		m := x.readMember()
		x.readRows(m)
		if x.err == nil {
			datasets = append(datasets, x.finish(m))
		}
	}
	if x.err == nil && len(datasets) == 0 {
		x.fail(text.M("dataset.xport_no_member", "file", x.file.Name))
	}
	return datasets, x.err
}

func (x *xportReader) fail(err error) {
	if x.err == nil {
		x.err = err
	}
}

func (x *xportReader) damaged(part string) {
	x.fail(text.M("dataset.xport_damaged", "file", x.file.Name, "part", part, "byte", x.offset))
}

func (x *xportReader) cutShort() { x.fail(text.M("dataset.cut_short", "file", x.file.Name)) }

// peek returns the next n bytes, or fewer at the end of the file.
func (x *xportReader) peek(n int) []byte {
	b, err := x.in.Peek(n)
	if err != nil && err != io.EOF {
		x.fail(err)
	}
	return b
}

func (x *xportReader) take(n int) []byte {
	b := make([]byte, n)
	if x.err == nil && copy(b, x.peek(n)) < n {
		x.cutShort()
	}
	x.skip(n)
	return b
}

// skip passes bytes that peek has already returned.
func (x *xportReader) skip(n int) {
	n, _ = x.in.Discard(min(n, x.in.Buffered()))
	x.offset += n
}

func (x *xportReader) skipPadding() { x.take((record - x.offset%record) % record) }

func (x *xportReader) takeHeader(names ...string) []byte {
	b := x.take(record)
	if !isHeader(b, names...) {
		x.damaged(names[0])
	}
	return b
}

func (x *xportReader) readMember() *member {
	first := x.takeHeader("MEMBER", "MEMBV8")
	long := isHeader(first, "MEMBV8")
	size := digits(first[74:78])
	if size != 140 && size != 136 { // VAX/VMS wrote the shorter one
		x.damaged("MEMBER")
	}
	x.takeHeader("DSCRPTR", "DSCPTV8")
	about := x.take(2 * record)
	m := &member{name: x.name(about[8:16]), label: x.label(about[record+32 : record+72])}
	if long {
		m.name = x.name(about[8:40])
	}
	count := digits(x.takeHeader("NAMESTR", "NAMSTV8")[48:58])
	if count > maxColumns {
		x.fail(x.tooWide())
	}
	for i := 0; i < count && x.err == nil; i++ {
		x.addField(m, x.take(size), long)
	}
	x.skipPadding()
	if isHeader(x.peek(record), "LABELV8", "LABELV9") {
		x.readLongLabels(m)
	}
	last := x.takeHeader("OBS", "OBSV8")
	if long {
		m.declared = digits(last[48:63])
	}
	return m
}

// addField reads a variable's description. Its stated position is not used,
// since some writers leave it 0: the fields of a row follow one another.
func (x *xportReader) addField(m *member, b []byte, long bool) {
	const numeric, character = 1, 2
	kind, length := short(b), short(b[4:])
	f := field{start: m.rowBytes, end: m.rowBytes + length}
	f.Name, f.Label = x.name(b[8:16]), x.label(b[16:56])
	if name := trimPadding(b[88:120]); long && len(name) > 0 {
		f.Name = x.name(name)
	}
	switch {
	case kind == numeric && 2 <= length && length <= 8:
		f.Kind = formatKind(string(b[56:64]))
	case kind != character || f.end > maxRowBytes:
		x.damaged("NAMESTR")
	}
	m.fields, m.rowBytes = append(m.fields, f), f.end
}

// readLongLabels reads entries of a variable's number, the lengths of its texts,
// and the texts: name and label, then in LABELV9 format and informat.
func (x *xportReader) readLongLabels(m *member) {
	first := x.take(record)
	texts := make([][]byte, 2, 4)
	if isHeader(first, "LABELV9") {
		texts = texts[:4]
	}
	// The count is aligned left by some writers and right by others.
	for n := 0; n < len(m.fields) && x.err == nil; n++ {
		pad := (record - x.offset%record) % record
		if next := x.peek(pad + record); len(next) > pad && isHeader(next[pad:], "OBS", "OBSV8") && len(trimPadding(next[:pad])) == 0 {
			break
		}
		sizes := x.take(2 + 2*len(texts))
		number := short(sizes)
		if number < 1 || number > len(m.fields) {
			x.skipLabels(m)
			return
		}
		for i := range texts {
			texts[i] = x.take(short(sizes[2+2*i:]))
		}
		f := &m.fields[number-1]
		if len(texts[1]) > 0 {
			f.Label = x.label(texts[1])
		}
		if len(texts) == 4 && len(texts[2]) > 0 && f.Kind != Text {
			f.Kind = formatKind(string(texts[2]))
		}
	}
	x.skipPadding()
}

// skipLabels goes on to the rows, which damaged labels do not touch.
func (x *xportReader) skipLabels(m *member) {
	x.warn(text.M("dataset.xport_labels", "file", x.file.Name, "dataset", m.name, "byte", x.offset))
	x.skipPadding()
	for x.err == nil && !isHeader(x.peek(record), "OBS", "OBSV8") {
		x.take(record)
	}
}

func (x *xportReader) name(b []byte) string { return strings.ToUpper(x.label(b)) }

func (x *xportReader) label(b []byte) string { return strings.TrimSpace(x.decode(trimPadding(b))) }

func short(b []byte) int { return int(binary.BigEndian.Uint16(b)) }

// digits reads a number in a header, or gives 0.
func digits(b []byte) int {
	n, _ := strconv.ParseUint(strings.TrimSpace(string(b)), 10, 31)
	return int(n)
}
