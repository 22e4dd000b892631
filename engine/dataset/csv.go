package dataset

import (
	"encoding/csv"
	"io"
	"slices"
	"strings"

	"groundlab/engine/internal/read"
	"groundlab/engine/text"
)

// identifiers are the variables that mark a table as a dataset, and its header.
var identifiers = []string{"STUDYID", "DOMAIN", "USUBJID"}

func (f *fileReader) readCSV(in io.Reader) ([]*Dataset, error) {
	t, err := read.NewTable(f.file.Name, in, f.encoding, identifiers...)
	switch {
	case f.file.Ext() == ".txt" && (err != nil || len(t.Header) < 2 || t.Column("STUDYID", "USUBJID") < 0):
		return nil, errNoDataset // Excel saves tables as .txt, but most such files are notes
	case err != nil:
		return nil, err
	}
	d, err := f.readTable(t, stemName(f.file.Name), CSV)
	return []*Dataset{d}, err
}

// readWorkbook makes a dataset of each sheet. Where some sheets have a dataset's
// identifiers, the others are notes.
func (f *fileReader) readWorkbook(in io.Reader) (datasets []*Dataset, err error) {
	book, err := read.OpenWorkbook(f.file.Name, in)
	if err != nil {
		return nil, err
	}
	var names []string
	var tables []*read.Table
	for _, name := range book.Sheets {
		t, err := book.Table(name, identifiers...)
		if err != nil {
			return nil, err
		}
		if t != nil {
			names, tables = append(names, name), append(tables, t)
		}
	}
	identified := func(t *read.Table) bool { return t.Column("STUDYID", "USUBJID") >= 0 }
	some := slices.ContainsFunc(tables, identified)
	for i, t := range tables {
		if some && !identified(t) {
			f.warn(text.M("dataset.sheet_skipped", "file", f.file.Name, "sheet", names[i]))
			continue
		}
		name := stemName(names[i]) // a sheet may be called dm.xpt
		if len(tables) == 1 || len(datasets) == 0 && isUnnamedSheet(name) {
			name = stemName(f.file.Name)
		}
		d, err := f.readTable(t, name, Excel)
		if err != nil {
			return nil, err
		}
		datasets = append(datasets, d)
	}
	if len(datasets) == 0 {
		return nil, f.refuse("read.empty")
	}
	return datasets, nil
}

func isUnnamedSheet(name string) bool {
	return slices.Contains([]string{"SHEET", "工作表", "DATA"}, strings.TrimRight(name, " 0123456789"))
}

func (f *fileReader) readTable(t *read.Table, name string, format Format) (*Dataset, error) {
	if len(t.Header) > maxColumns {
		return nil, f.tooWide()
	}
	t.KeepBlanks() // a stray blank is a finding
	variables := make([]Variable, len(t.Header))
	for i, name := range t.Header {
		variables[i] = csvVariable(name)
	}
	b := NewBuilder(name, "", variables...)
	identity := t.Column("STUDYID", "USUBJID") // a first row without it may hold units
	var na naEvidence
	var above subheads
	var first []string
	for t.Next() {
		if b.rows == 1 && namesTypes(t.Row) { // so the row above held labels, in words of its own
			b, na = NewBuilder(name, "", variables...), naEvidence{}
			label(b, first)
		}
		if b.rows == 0 {
			first = slices.Clone(t.Row)
		}
		if b.rows == 0 && above.take(t, b) {
			above.found = true
			continue
		}
		if b.rows == 0 && identity >= 0 && strings.Trim(t.Row[identity], " -") == "" {
			f.warn(text.M("dataset.second_header", "file", f.file.Name, "line", t.Line, "variable", t.Header[identity]))
		}
		na.mark(t, variables)
		b.Add(t.Row...)
		if err := f.checkCells(b.rows, len(variables)); err != nil {
			return nil, err
		}
		if b.rows%1024 == 0 && f.ctx.Err() != nil { // a workbook's bytes are all read by then
			f.stop = f.ctx.Err()
			return nil, f.stop
		}
	}
	if t.Err() != nil {
		return nil, t.Err()
	}
	f.warnings = append(f.warnings, t.Warnings...)
	f.warnNA(na)
	d := f.finishTable(b, t, format, na.isMissing())
	d.Habits = Habits{NA: na.cells > 0 && na.isMissing(), Subheads: above.found}
	return d, nil
}

// subheads are the rows that some exports put under the names: the labels, then
// the types, then the lengths.
type subheads struct{ found, afterTypes bool }

// take reports whether the current row is one of them, and keeps the labels.
func (s *subheads) take(t *read.Table, b *Builder) bool {
	holds := func(variable, words string) bool {
		i := t.Column(variable)
		return i >= 0 && strings.EqualFold(strings.TrimSpace(t.Row[i]), words)
	}
	if holds("USUBJID", "Unique Subject Identifier") || holds("STUDYID", "Study Identifier") {
		label(b, t.Row)
		return true
	}
	types := namesTypes(t.Row)
	lengths := s.afterTypes && onlyHolds(t.Row, func(cell string) bool { return strings.Trim(cell, "$.0123456789") == "" })
	s.afterTypes = types
	return types || lengths
}

func label(b *Builder, labels []string) {
	for i, words := range labels {
		b.columns[i].Label = strings.Clone(words)
	}
}

// namesTypes knows SAS's, R's and define.xml's words for the types of variables.
func namesTypes(row []string) bool {
	names := strings.Fields("char num character numeric text string integer float double decimal date datetime time")
	return onlyHolds(row, func(cell string) bool { return slices.Contains(names, strings.ToLower(cell)) })
}

// onlyHolds reports whether every cell that is not empty is of a kind.
func onlyHolds(row []string, kind func(cell string) bool) bool {
	return !slices.ContainsFunc(row, func(cell string) bool { return cell != "" && !kind(strings.TrimSpace(cell)) })
}

// WriteCSV writes the dataset in UTF-8, as [Read] takes it back: every cell is
// its text, unchanged. It is for invented data. A spreadsheet would run a cell
// that starts with "=", so a user's data goes through lab.WriteCSV.
func (d *Dataset) WriteCSV(w io.Writer) error {
	out := csv.NewWriter(w)
	cells := make([]string, len(d.Columns))
	for i, c := range d.Columns {
		cells[i] = c.Name
	}
	err := out.Write(cells)
	for row := 0; row < d.Rows && err == nil; row++ {
		for i, c := range d.Columns {
			cells[i] = c.Special(row) + c.Text(row)
		}
		err = out.Write(cells)
	}
	out.Flush()
	return out.Error()
}
