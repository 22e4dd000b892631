// Package dataset reads clinical datasets (SAS XPORT, CDISC Dataset-JSON, CSV,
// Excel) into tables that are small in memory and quick to check.
//
// A column holds each distinct value once, and a short code for each row. A
// study of a million rows has only a few thousand distinct dates, so a check
// judges each value once and then walks the codes:
//
//	for code, value := range column.Values() { bad[code] = !valid(value) }
//	for row := range data.Rows { if bad[column.Code(row)] { … } }
//
// Rows count from 0 here, and from 1 wherever a user sees them. A dataset never
// changes once it is made.
package dataset

import "strings"

// Dataset is one table of a study.
type Dataset struct {
	Name    string // in upper case, such as "AE"
	Label   string
	File    string // the file that it was read from; empty if it was built
	Format  Format
	Rows    int
	Columns []*Column
	Habits  Habits
}

// Habits are what a file's writer did that was not taken as it stands.
type Habits struct {
	NA, PaddedNA bool // R's NA was read as a missing value
	Subheads     bool // rows of labels, types or lengths were passed over
}

// Column returns the column of that name, in any letter case, or nil.
func (d *Dataset) Column(name string) *Column {
	for _, c := range d.Columns {
		if strings.EqualFold(c.Name, name) {
			return c
		}
	}
	return nil
}

// Format is the kind of file that a dataset came from.
type Format int

// The formats, from the most to the least exact about types and labels.
const (
	Built Format = iota // by a [Builder], from no file
	XPORT
	JSON
	CSV
	Excel
)

func (f Format) String() string {
	return [...]string{"built", "xport", "dataset-json", "csv", "xlsx"}[f]
}

// Kind is what a variable holds.
type Kind int

// SDTM keeps its dates as Text. Date, DateTime and Time are ADaM's: numbers
// that SAS counts from 1960 or from midnight, whose text here is ISO 8601.
const (
	Text Kind = iota
	Number
	Date
	DateTime
	Time
)

func (k Kind) String() string { return [...]string{"text", "number", "date", "datetime", "time"}[k] }

// Variable describes a column.
type Variable struct {
	Name  string // in upper case, since SAS names have no case
	Label string
	Kind  Kind
}

// Missing is the code of every missing cell: blank text, and SAS's missing
// numbers (. and the special ._ and .A to .Z).
const Missing = 0

// Column is a variable and its cells.
type Column struct {
	Variable
	codes   codes
	values  []string
	numbers []float64
	missing int
	special []byte // by row; nil unless some cell is a special missing value
}

// Code returns the index of a cell's value in [Column.Values]. Two cells of a
// column have the same code exactly when they have the same text.
func (c *Column) Code(row int) int { return c.codes.at(row) }

// Values returns the distinct values by code, in order of first appearance
// after the empty one at [Missing]. Text has lost its trailing blanks, which
// SAS cannot tell from padding, and keeps its leading ones. A number has its
// shortest spelling, so 3.0 is "3". The caller must not change the slice.
func (c *Column) Values() []string { return c.values }

// Numbers returns each of [Column.Values] as a number, or NaN if it is none.
// Text such as "  3" is a number, too. The caller must not change the slice.
func (c *Column) Numbers() []float64 { return c.numbers }

// Text returns a cell as text, which is empty if the cell is missing.
func (c *Column) Text(row int) string { return c.values[c.Code(row)] }

// Number returns a cell as a number, or NaN.
func (c *Column) Number(row int) float64 { return c.numbers[c.Code(row)] }

// MissingCells counts the cells that are missing.
func (c *Column) MissingCells() int { return c.missing }

// Special returns a cell's special missing value, such as ".A", or else "".
func (c *Column) Special(row int) string {
	if c.special == nil || c.special[row] == 0 {
		return ""
	}
	return "." + string(rune(c.special[row]))
}
