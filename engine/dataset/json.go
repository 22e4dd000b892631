package dataset

import (
	"bytes"
	"encoding/json"
	"io"
	"math"
	"strings"

	"groundlab/engine/internal/read"
	"groundlab/engine/text"
)

// jsonReader reads an object of metadata. The rows are its "rows" or, in NDJSON,
// the lines that follow it. JSON does not promise that "columns" comes first, so
// cells are collected by position and get their meaning at the end.
type jsonReader struct {
	jsonScanner
	recognised  bool
	name, label jsonText
	records     string
	columns     []jsonColumn
	raw         []rawColumn
	rows        int
}

func (f *fileReader) readJSON(in io.Reader) ([]*Dataset, error) {
	j := &jsonReader{jsonScanner: jsonScanner{fileReader: f, in: read.Decode(in, read.UTF8)}, recognised: f.file.Ext() == ".dsjc"}
	if j.peek() == '[' && !j.recognised {
		return nil, errNoDataset
	}
	j.each('{', '}', j.readAttribute)
	if j.err == nil && !j.recognised && (len(j.columns) == 0 || j.columns[0].DataType.text == "") {
		return nil, errNoDataset
	}
	for !j.atEnd() {
		j.readRow()
	}
	switch {
	case j.err != nil:
		return nil, j.err
	case j.columns == nil:
		return nil, f.refuse("dataset.json_attribute", "attribute", "columns")
	case len(j.columns) > maxColumns:
		return nil, f.tooWide()
	case j.rows > 0 && len(j.raw) != len(j.columns):
		return nil, f.refuse("dataset.json_row_width", "row", 1, "cells", len(j.raw), "columns", len(j.columns))
	case j.records != "" && j.records != "null" && parseNumber(j.records) != float64(j.rows):
		f.warn(text.M("dataset.json_records", "file", f.file.Name, "records", read.Clip(j.records), "rows", j.rows))
	}
	j.checkMetadata()
	d := j.finish()
	return []*Dataset{d}, j.err
}

func (j *jsonReader) readAttribute() {
	var key string
	if j.peek() != '"' || json.Unmarshal(j.value(), &key) != nil {
		j.unexpected()
	}
	j.expect(':')
	into := func(target any) {
		if json.Unmarshal(j.value(), target) != nil && j.recognised {
			j.fail(j.refuse("dataset.json_attribute", "attribute", key))
		}
	}
	switch key {
	case "datasetJSONVersion", "itemGroupOID":
		j.recognised = true
		j.value()
	case "clinicalData", "referenceData":
		j.fail(j.refuse("dataset.json_version_1_0"))
	case "name":
		into(&j.name)
	case "label":
		into(&j.label)
	case "records":
		j.records = strings.Trim(string(j.value()), "\"[] \t\r\n")
	case "columns":
		into(&j.columns)
	case "rows":
		if j.peek() == '[' {
			j.each('[', ']', func() {
				if j.peek() == '[' || j.recognised || j.rows > 0 {
					j.readRow()
				} else {
					j.fail(errNoDataset)
				}
			})
		} else {
			into(new([]struct{})) // null will do
		}
	default:
		j.value()
	}
}

func (j *jsonReader) readRow() {
	n := 0
	j.each('[', ']', func() {
		raw := j.value()
		if n == maxColumns {
			j.fail(j.tooWide())
			return
		}
		if j.rows == 0 {
			j.raw = append(j.raw, rawColumn{})
		}
		if n < len(j.raw) {
			j.raw[n].add(raw)
		}
		n++
	})
	j.rows++
	width := len(j.raw)
	if j.columns != nil {
		width = len(j.columns)
	}
	if n != width || n != len(j.raw) {
		j.fail(j.refuse("dataset.json_row_width", "row", j.rows, "cells", n, "columns", width))
	}
	if err := j.checkCells(j.rows, n); err != nil {
		j.fail(err)
	}
}

func (j *jsonReader) finish() *Dataset {
	d := &Dataset{Name: strings.ToUpper(strings.TrimSpace(j.name.text)), Label: j.label.text, Format: JSON, Rows: j.rows}
	if j.rows == 0 {
		j.raw = make([]rawColumn, len(j.columns))
	}
	for i, about := range j.columns {
		raw := &j.raw[i]
		raw.Variable = Variable{strings.ToUpper(strings.TrimSpace(about.Name.text)), about.Label.text, about.kind()}
		c := raw.finish(func(value []byte) cell {
			if isNA(value, raw.Kind) {
				d.Habits.NA = true
				d.Habits.PaddedNA = d.Habits.PaddedNA || bytes.Contains(value, []byte(" "))
				return missing
			}
			v, ok := jsonCell(raw.Kind, value)
			if !ok && j.err == nil {
				j.fail(j.refuse("dataset.json_cell", "row", raw.firstRow(value)+1, "column", raw.Name, "value", read.Clip(string(value))))
			}
			return v
		})
		whole := strings.EqualFold(about.DataType.text, "integer") && c.Kind == Number
		j.warnMistyped(c, whole)
		d.Columns = append(d.Columns, c)
	}
	j.cells += int64(d.Rows) * int64(len(d.Columns))
	return d
}

// jsonCell decodes a cell. It is false for what is no JSON string, number,
// boolean or null.
func jsonCell(kind Kind, raw []byte) (cell, bool) {
	s := string(raw)
	switch {
	case s == "null":
		return missing, true
	case raw[0] == '[' || raw[0] == '{' || !json.Valid(raw):
		return missing, false
	case raw[0] != '"':
		if x := parseNumber(s); kind != Text && !math.IsNaN(x) {
			return numberCell(kind, x), true
		}
	case bytes.IndexByte(raw, '\\') < 0:
		s = s[1 : len(s)-1]
	case json.Unmarshal(raw, &s) != nil:
		return missing, false
	}
	if kind == Number {
		s = ungroup(s) // a decimal is a string, and the standard lets it group its thousands
	}
	return parseCell(kind, s), true
}

// ungroup takes the commas from 1,234.5. It leaves 1,5 alone, which is no such number.
func ungroup(s string) string {
	whole, fraction, _ := strings.Cut(strings.TrimLeft(strings.TrimSpace(s), "+-"), ".")
	groups := strings.Split(whole, ",")
	for i, group := range groups {
		if len(group) > 3 || i > 0 && len(group) < 3 || i == 0 && (group == "" || group[0] == '0') {
			return s
		}
	}
	if plain := strings.ReplaceAll(s, ",", ""); !strings.Contains(fraction, ",") && !math.IsNaN(parseNumber(plain)) {
		return plain
	}
	return s
}

// warnMistyped tells of cells that are not of their column's kind. They are kept.
func (f *fileReader) warnMistyped(c *Column, whole bool) {
	if c.Kind == Text {
		return
	}
	mistyped := func(code int) bool {
		x := c.numbers[code]
		return code != Missing && (math.IsNaN(x) || whole && x != math.Trunc(x))
	}
	for code := range c.values {
		if mistyped(code) {
			kind := c.Kind.String()
			if whole {
				kind = "integer"
			}
			row, cells := c.count(mistyped)
			f.warn(text.M("dataset.mistyped", "file", f.file.Name, "row", row+1, "column", c.Name,
				"value", read.Clip(c.Text(row)), "kind", text.M("dataset.wanted."+kind), "cells", cells))
			return
		}
	}
}
