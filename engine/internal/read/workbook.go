package read

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"groundlab/engine/text"
)

// maxWorkbook bounds a workbook's XML, which takes about 40 bytes a cell.
const maxWorkbook = 200 * megabyte

// Workbook is an Excel file, which is a zip of XML parts (ECMA-376).
type Workbook struct {
	// Sheets names the sheets that are not hidden, in order.
	Sheets []string

	file     string
	archive  *zip.Reader
	unpacked uint64            // the size of the parts that were opened
	parts    map[string]string // of each sheet
	shared   []string          // the texts that cells point to
	isDate   []bool            // for each style
	from1904 bool
}

// IsWorkbook reports whether a file starts as an .xlsx file does.
func IsWorkbook(start []byte) bool { return bytes.HasPrefix(start, []byte("PK\x03\x04")) }

// OpenWorkbook reads an .xlsx file, all but the rows, which each [Table] streams.
func OpenWorkbook(file string, r io.Reader) (*Workbook, error) {
	data, err := io.ReadAll(io.LimitReader(r, maxWorkbook+1))
	if err != nil {
		return nil, failed(file, err)
	}
	w := &Workbook{file: file, parts: map[string]string{}}
	if len(data) > maxWorkbook {
		return nil, w.tooBig()
	}
	w.archive, err = zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err == nil {
		share := func(t richText) { w.shared = append(w.shared, t.String()) }
		err = cmp.Or(w.readSheetList(), w.readStyles(), eachElement(w, "xl/sharedStrings.xml", "si", share))
	}
	if err != nil || len(w.Sheets) == 0 {
		return nil, w.explain(cmp.Or[error](err, text.M("read.no_sheets")))
	}
	return w, nil
}

func (w *Workbook) tooBig() error {
	return text.M("read.big_workbook", "file", w.file, "limit", maxWorkbook/megabyte)
}

func (w *Workbook) explain(err error) error {
	if w.unpacked > maxWorkbook {
		return w.tooBig()
	}
	return text.M("read.bad_workbook", "file", w.file, "cause", err)
}

// open starts on a part. Package zip holds it to its stated size and checksum.
func (w *Workbook) open(part string) (*xml.Decoder, error) {
	i := slices.IndexFunc(w.archive.File, func(f *zip.File) bool { return strings.EqualFold(f.Name, part) })
	if i < 0 {
		return nil, &fs.PathError{Op: "open", Path: Clip(part), Err: fs.ErrNotExist}
	}
	w.unpacked += min(w.archive.File[i].UncompressedSize64, maxWorkbook+1)
	if w.unpacked > maxWorkbook {
		return nil, w.tooBig()
	}
	r, err := w.archive.File[i].Open()
	return xml.NewDecoder(r), err
}

// nextElement finds the next element with one of the names. It gives io.EOF only
// once the whole part has proved sound.
func nextElement(d *xml.Decoder, names ...string) (*xml.StartElement, error) {
	for {
		token, err := d.Token()
		if err != nil {
			return nil, err
		}
		if start, ok := token.(xml.StartElement); ok && slices.Contains(names, start.Name.Local) {
			return &start, nil
		}
	}
}

// eachElement decodes a part's elements of one name. A part that is absent has none.
func eachElement[T any](w *Workbook, part, name string, take func(T)) error {
	d, err := w.open(part)
	for err == nil {
		var start *xml.StartElement
		var element T
		start, err = nextElement(d, name)
		if err == nil {
			err = d.DecodeElement(&element, start)
			take(element)
		}
	}
	if err == io.EOF || errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

func (w *Workbook) readSheetList() error {
	type relationship struct {
		ID     string `xml:"Id,attr"`
		Target string `xml:",attr"`
	}
	type workbook struct {
		Properties struct {
			From1904 bool `xml:"date1904,attr"`
		} `xml:"workbookPr"`
		Sheets []struct {
			Name  string `xml:"name,attr"`
			State string `xml:"state,attr"`
			ID    string `xml:"id,attr"`
		} `xml:"sheets>sheet"`
	}
	targets := map[string]string{}
	err := eachElement(w, "xl/_rels/workbook.xml.rels", "Relationship", func(r relationship) {
		if !path.IsAbs(r.Target) {
			r.Target = path.Join("/xl", r.Target)
		}
		targets[r.ID] = r.Target[1:]
	})
	return cmp.Or(eachElement(w, "xl/workbook.xml", "workbook", func(book workbook) {
		w.from1904 = book.Properties.From1904
		for _, sheet := range book.Sheets {
			if sheet.State == "" || sheet.State == "visible" {
				w.Sheets, w.parts[sheet.Name] = append(w.Sheets, sheet.Name), targets[sheet.ID]
			}
		}
	}), err)
}

// readStyles finds the styles that show a number as a date, since nothing else marks one.
func (w *Workbook) readStyles() error {
	type format struct {
		ID   int    `xml:"numFmtId,attr"`
		Code string `xml:"formatCode,attr"`
	}
	type styleSheet struct {
		Formats []format `xml:"numFmts>numFmt"`
		Styles  []format `xml:"cellXfs>xf"`
	}
	return eachElement(w, "xl/styles.xml", "styleSheet", func(sheet styleSheet) {
		codes := map[int]string{}
		for _, f := range sheet.Formats {
			codes[f.ID] = f.Code
		}
		for _, style := range sheet.Styles {
			w.isDate = append(w.isDate, isDateFormat(style.ID, codes[style.ID]))
		}
	})
}

// Table opens one of the sheets, as [OpenTable] does a file. It gives nil for an
// empty sheet.
func (w *Workbook) Table(name string, want ...string) (*Table, error) {
	d, err := w.open(w.parts[name])
	if err != nil {
		return nil, w.explain(err)
	}
	s := &sheet{book: w, label: w.file, xml: d}
	if len(w.Sheets) > 1 {
		s.label += " [" + Clip(name) + "]"
	}
	found, err := s.sample()
	if err != nil || len(found) == 0 {
		return nil, err
	}
	t := &Table{file: s.label, rows: s, marks: decimalMarks{point: true}}
	at := t.findHeader(found, want)
	t.header, s.sampled = found[at], s.sampled[at+1:]
	t.nameColumns(found)
	return t, nil
}

// bestTable opens the sheet that has the most of the wanted columns, then the
// most columns, and names the others.
func (w *Workbook) bestTable(want []string) (*Table, error) {
	var (
		best     *Table
		bestFit  []int
		bestName string
		filled   []string
	)
	for _, name := range w.Sheets {
		t, err := w.Table(name, want...)
		if err != nil {
			return nil, err
		}
		if t == nil {
			continue
		}
		filled = append(filled, name)
		fit := []int{countColumns(t.Header, want), len(t.Header)}
		if slices.Compare(fit, bestFit) > 0 {
			best, bestFit, bestName = t, fit, name
		}
	}
	if best == nil {
		return nil, text.M("read.empty", "file", w.file)
	}
	if others := slices.DeleteFunc(filled, func(name string) bool { return name == bestName }); len(others) > 0 {
		best.Warnings = append(best.Warnings, text.M("read.other_sheets", "file", w.file, "sheet", bestName, "others", others))
	}
	return best, nil
}
