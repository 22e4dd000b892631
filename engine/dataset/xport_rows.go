package dataset

import (
	"bytes"
	"encoding/binary"

	"groundlab/engine/text"
)

const (
	chunk       = 1024 * record // more than the longest text of a header
	maxRowBytes = 64 << 20
)

// readRows reads up to the next member or the end of the file. Version 5 does
// not say how many rows there are, and its padding looks like blank rows, so
// the last two records are held back until they are known to be the last.
func (x *xportReader) readRows(m *member) {
	var pending []byte
	for last := false; !last && x.err == nil; {
		ahead := x.peek(chunk + 2*record)
		n := min(chunk, len(ahead))
		last = n == len(ahead)
		for at := 0; at < n; at += record {
			if startsMember(ahead[at:]) {
				n, last = at, true
				break
			}
		}
		pending = append(pending, ahead[:n]...)
		x.skip(n)
		rest := pending
		for m.rowBytes > 0 && len(rest) >= max(m.rowBytes, 2*record) {
			rest = m.addRow(rest)
		}
		if m.rowBytes == 0 {
			rest = nil
		}
		if len(rest) < len(pending) {
			pending = append(pending[:0], rest...)
		}
		if err := x.checkCells(m.rows, len(m.fields)); err != nil {
			x.fail(err)
		}
	}
	for len(pending) >= m.rowBytes && m.rowBytes > 0 && (m.rows < m.declared || !m.isPadding(pending)) {
		pending = m.addRow(pending)
	}
	switch {
	case x.err != nil:
	case len(trimPadding(pending)) > 0 || m.rows < m.declared:
		x.cutShort()
	case x.offset%record != 0:
		x.warn(text.M("dataset.xport_unpadded", "file", x.file.Name, "rows", m.rows))
	}
}

// startsMember looks at two records, so that a cell which quotes a header is
// not taken for one.
func startsMember(b []byte) bool {
	return isHeader(b, "MEMBER", "MEMBV8") && (len(b) < 2*record || isHeader(b[record:], "DSCRPTR", "DSCPTV8")) ||
		isHeader(b, "LIBRARY", "LIBV8") && bytes.HasPrefix(b[record:], []byte("SAS     SAS     SASLIB"))
}

// isPadding judges the end of the rows. TS-140 fills the last record with
// blanks; some writers use NUL, and some add a whole record.
func (m *member) isPadding(rest []byte) bool {
	texts := 0
	for i := range m.fields {
		if m.fields[i].Kind == Text {
			texts++
		}
	}
	switch {
	case m.declared > 0: // they have all been read
	case texts == 0: // NULs are zeros
		return len(bytes.TrimRight(rest, " ")) == 0
	case texts == len(m.fields) && len(rest) >= record: // a row may be blank
		return false
	case texts < len(m.fields) && bytes.Count(rest[:m.rowBytes], rest[:1]) < m.rowBytes: // zeros beside blank text
		return false
	}
	return len(trimPadding(rest)) == 0
}

// addRow takes one row from the front of b, and returns the rest.
func (m *member) addRow(b []byte) []byte {
	for i := range m.fields {
		f := &m.fields[i]
		raw := b[f.start:f.end]
		if f.Kind == Text {
			raw = trimPadding(raw)
		}
		f.add(raw)
	}
	m.rows++
	return b[m.rowBytes:]
}

// trimPadding drops trailing blanks and NULs. Most of an SDTM file is such
// padding, so it goes eight bytes at a time: only 0x20 and 0x00 have no bit
// outside 0x20.
func trimPadding(b []byte) []byte {
	n := len(b)
	for n >= 8 && binary.LittleEndian.Uint64(b[n-8:n])&^0x2020202020202020 == 0 {
		n -= 8
	}
	for n > 0 && b[n-1]&^0x20 == 0 {
		n--
	}
	return b[:n]
}

func (x *xportReader) finish(m *member) *Dataset {
	d := &Dataset{Name: m.name, Label: m.label, Format: XPORT, Rows: m.rows}
	for i := range m.fields {
		f := &m.fields[i]
		d.Columns = append(d.Columns, f.finish(func(raw []byte) cell {
			if f.Kind != Text {
				return ibmCell(f.Kind, raw)
			}
			return parseCell(Text, x.decode(raw))
		}))
	}
	x.cells += int64(d.Rows) * int64(len(d.Columns))
	return d
}
