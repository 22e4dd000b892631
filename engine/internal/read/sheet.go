package read

import (
	"encoding/xml"
	"io"
	"strconv"
	"strings"

	"groundlab/engine/text"
)

// maxGap is how many empty columns a row may have beyond those that some row fills.
// A stray cell at XFD would otherwise make every row 16,384 cells wide.
const maxGap = 256

// sheet streams the rows of one sheet of a workbook, as text.
type sheet struct {
	book    *Workbook
	label   string
	xml     *xml.Decoder
	line    int   // of the row that the decoder is in
	fullest int   // the most cells that any row has filled
	sampled []row // read already, and not yet given
	blanks  bool
}

func (s *sheet) keepBlanks() { s.blanks = true }

// sample reads the first rows, and gives them trimmed and all of one width.
func (s *sheet) sample() (found []row, err error) {
	width := 0
	for len(s.sampled) < sampleRows {
		r, err := s.read()
		if err == io.EOF {
			break
		}
		if err != nil {
			return nil, err
		}
		s.sampled, width = append(s.sampled, r), max(width, r.extent())
	}
	for _, r := range s.sampled {
		padded := row{cells: make([]string, width), line: r.line}
		copy(padded.cells, r.cells)
		padded.trim(false)
		found = append(found, padded)
	}
	return found, nil
}

func (s *sheet) next() (r row, err error) {
	if len(s.sampled) > 0 {
		r, s.sampled = s.sampled[0], s.sampled[1:]
	} else {
		r, err = s.read()
	}
	r.trim(s.blanks)
	return r, err
}

// read gives the next row that holds anything, which ends where another starts.
func (s *sheet) read() (r row, err error) {
	column, filled := -1, 0
	for {
		start, err := nextElement(s.xml, "row", "c")
		switch {
		case err == io.EOF && filled > 0:
			return r, nil
		case err == io.EOF:
			return r, err
		case err != nil:
			return r, s.book.explain(err)
		case start.Name.Local == "row":
			s.line, column = rowNumber(start, s.line+1), -1
			if filled > 0 {
				return r, nil
			}
			continue
		}
		var cell storedCell
		if err := s.xml.DecodeElement(&cell, start); err != nil {
			return r, s.book.explain(err)
		}
		column = columnIndex(cell.Address, column+1)
		switch value, err := s.book.spell(cell); {
		case err != nil:
			return r, s.refuse(err)
		case strings.TrimSpace(value) == "":
		case column < len(r.cells):
			return r, s.refuse(text.M("read.bad_cell", "cell", Clip(cell.Address)))
		case column > s.fullest+maxGap:
			return r, text.M("read.far_cell", "file", s.label, "cell", Clip(cell.Address))
		default:
			r.cells = append(r.cells, make([]string, column-len(r.cells))...)
			r.cells, r.line = append(r.cells, value), s.line
			filled++
			s.fullest = max(s.fullest, filled)
		}
	}
}

func (s *sheet) refuse(cause error) error {
	return text.M("read.bad_sheet_row", "file", s.label, "line", s.line, "cause", cause)
}

// rowNumber is the one that a row states, if it does.
func rowNumber(start *xml.StartElement, otherwise int) int {
	for _, attribute := range start.Attr {
		if attribute.Name.Local == "r" {
			n, _ := strconv.Atoi(attribute.Value)
			return max(n, otherwise)
		}
	}
	return otherwise
}

// columnIndex gives 0 for A7 and 26 for AA7, and -1 for what is no address. A
// cell need not have one.
func columnIndex(address string, otherwise int) int {
	if address == "" {
		return otherwise
	}
	n := 0
	for i, letter := range strings.TrimRight(address, "0123456789") {
		if letter < 'A' || letter > 'Z' || i == len("XFD") {
			return -1
		}
		n = 26*n + int(letter-'A') + 1
	}
	return n - 1
}
