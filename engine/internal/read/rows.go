package read

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strings"
	"unicode/utf8"
)

var errLongRow = errors.New("the row is too long")

// lines hands encoding/csv one line at a time, ended by \n however it was saved.
// So it knows which lines make up the current row, and can give them again.
type lines struct {
	source  *bufio.Scanner
	scanned int    // how far the unfinished line is known to run
	count   int    // lines taken from source
	row     []byte // the lines of the current row
	given   int    // how much of row has been read
}

func (l *lines) Read(p []byte) (int, error) {
	if l.given == len(l.row) {
		if !l.source.Scan() {
			switch err := l.source.Err(); err {
			case nil:
				return 0, io.EOF
			case bufio.ErrTooLong:
				return 0, errLongRow
			default:
				return 0, err
			}
		}
		l.count++
		if line := l.source.Bytes(); len(line) > 0 || len(l.row) > 0 {
			l.row = append(append(l.row, line...), '\n')
		} else {
			return copy(p, "\n"), nil
		}
		if len(l.row) > maxRow {
			return 0, errLongRow
		}
	}
	rest := l.row[l.given:]
	n := copy(p, rest)
	if end := bytes.IndexByte(p[:n], '\n'); end >= 0 {
		n = end + 1
	}
	l.given += n
	return n, nil
}

// split is bufio.ScanLines that also ends a line at a lone \r. It looks at each
// byte once, however many reads a long line takes.
func (l *lines) split(data []byte, atEOF bool) (advance int, line []byte, err error) {
	i := l.scanned
	for i < len(data) && data[i] != '\n' && data[i] != '\r' {
		i++
	}
	if !atEOF && (i == len(data) || data[i] == '\r' && i+1 == len(data)) || len(data) == 0 {
		l.scanned = i
		return 0, nil, nil
	}
	l.scanned = 0
	if bytes.HasPrefix(data[i:], []byte("\r\n")) {
		return i + 2, data[:i], nil
	}
	return min(i+1, len(data)), data[:i], nil
}

// row is the cells of one row, and the line that it starts on.
type row struct {
	cells   []string
	line    int
	lines   int    // how many it takes
	quoted  []bool // for each cell; nil if the row has no quote
	garbled bool   // some bytes could not be decoded
}

// rows splits text into rows of trimmed cells, and passes over empty ones.
type rows struct {
	lines
	csv    *csv.Reader
	blanks bool // around a cell's text are kept
	spaced bool // the header has a blank after each separator, so they are only layout
	quoted []bool
}

func newRows(r io.Reader, separator rune) *rows {
	rs := &rows{lines: lines{source: bufio.NewScanner(r)}}
	rs.source.Buffer(nil, maxRow)
	rs.source.Split(rs.split)
	rs.csv = csv.NewReader(&rs.lines)
	rs.csv.Comma, rs.csv.FieldsPerRecord, rs.csv.ReuseRecord = separator, -1, true
	rs.csv.TrimLeadingSpace = separator != '\t' // it would swallow empty cells
	return rs
}

// next returns cells that are valid until it is called again.
func (rs *rows) next() (row, error) {
	for {
		rs.row, rs.given = rs.row[:0], 0
		cells, err := rs.csv.Read()
		if errors.Is(err, csv.ErrBareQuote) {
			// A quote inside a cell, as in 5" nail, is just text. Other rows stay
			// strict, or a quote that is never closed would swallow the rest.
			rs.given, rs.csv.LazyQuotes = 0, true
			cells, err = rs.csv.Read()
			rs.csv.LazyQuotes = false
		}
		r := row{cells: cells, lines: bytes.Count(rs.row, []byte{'\n'})}
		r.line = rs.count + 1 - r.lines
		if err != nil {
			return r, err
		}
		r.quoted = rs.findQuoted(len(cells))
		r.garbled = !utf8.Valid(rs.row) || bytes.Contains(rs.row, []byte("\uFFFD"))
		r.trim(rs.blanks)
		if fence := len(cells) == 1 && strings.HasPrefix(cells[0], "```"); r.extent() > 0 && !fence {
			return r, nil
		}
	}
}

func (rs *rows) keepBlanks() {
	if !rs.spaced {
		rs.blanks, rs.csv.TrimLeadingSpace = true, false
	}
}

// findQuoted tells which cells of the current row stood in quotes.
func (rs *rows) findQuoted(cells int) []bool {
	if bytes.IndexByte(rs.row, '"') < 0 {
		return nil
	}
	rs.quoted = rs.quoted[:0]
	rest := rs.row
	restLine, _ := rs.csv.FieldPos(0)
	for i := range cells {
		line, column := rs.csv.FieldPos(i)
		for ; restLine < line; restLine++ {
			_, rest, _ = bytes.Cut(rest, []byte{'\n'})
		}
		rs.quoted = append(rs.quoted, column <= len(rest) && rest[column-1] == '"')
	}
	return rs.quoted
}

// trim empties a cell of blanks, and takes them from around text unless told to keep them.
func (r row) trim(keep bool) {
	for i, cell := range r.cells {
		if trimmed := strings.TrimSpace(cell); trimmed == "" || !keep {
			r.cells[i] = trimmed
		}
	}
}

// extent counts the cells up to the last that holds something.
func (r row) extent() int {
	n := len(r.cells)
	for n > 0 && r.cells[n-1] == "" {
		n--
	}
	return n
}

// margin counts the empty cells before the first that holds something.
func (r row) margin() int {
	return max(0, slices.IndexFunc(r.cells, func(cell string) bool { return cell != "" }))
}

func (r row) filled() (n int) {
	for _, cell := range r.cells {
		if cell != "" {
			n++
		}
	}
	return n
}

func (r row) clone() row {
	r.cells, r.quoted = slices.Clone(r.cells), slices.Clone(r.quoted)
	return r
}
