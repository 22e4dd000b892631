package dataset

import (
	"strings"

	"groundlab/engine/internal/read"
	"groundlab/engine/text"
)

// bareNA stands for an NA with no quotes until the whole table is read. R writes
// that for a missing value, and SAS for CDISC's term "not applicable".
const bareNA = "\x00NA"

// isNA reports whether a cell of JSON is R's missing value. R pads it to the width
// of its column's numbers, and in text only a bare NA can be told from the term.
func isNA(cell []byte, kind Kind) bool {
	return string(cell) == "NA" || kind != Text && strings.Trim(string(cell), `" `) == "NA"
}

// naEvidence gathers what a table shows of its own way to write a missing value.
type naEvidence struct {
	cells  int    // bare NAs in variables of text
	line   int    // of the first
	column string // of the first

	quotesText bool // it quotes text that needs no quotes, as R does
	hasEmpty   bool // it leaves some cell empty, as R does not
	noTerm     bool // NA stands in a number, a date or a flag, where it is no term
}

// mark notes the current row, and replaces its bare NAs.
func (e *naEvidence) mark(t *read.Table, variables []Variable) {
	for i, cell := range t.Row {
		switch {
		case t.Quoted(i):
			e.quotesText = e.quotesText || isPlainWord(cell)
		case cell == "":
			e.hasEmpty = true
		case cell == "NA":
			t.Row[i] = bareNA
			e.note(variables[i], t.Line)
		}
	}
}

func isPlainWord(cell string) bool {
	return cell != "" && !strings.ContainsAny(cell, " ,;|\t\n\"")
}

func (e *naEvidence) note(v Variable, line int) {
	// A last N marks ADaM's numbers, but also AEACN, whose terms are words.
	isText := v.Kind == Text || strings.HasSuffix(v.Name, "N") && !strings.HasSuffix(v.Name, "STRESN")
	if !isText || strings.HasSuffix(v.Name, "DTC") || strings.HasSuffix(v.Name, "FL") {
		e.noTerm = true
	}
	if isText {
		e.cells++
	}
	if isText && e.cells == 1 {
		e.line, e.column = line, v.Name
	}
}

func (e naEvidence) isMissing() bool { return e.quotesText || e.noTerm && !e.hasEmpty }

// warnNA says which reading was taken, where the table leaves some doubt.
func (f *fileReader) warnNA(e naEvidence) {
	if e.cells == 0 || e.quotesText || e.hasEmpty {
		return
	}
	id := "dataset.na_term"
	if e.isMissing() {
		id = "dataset.na_missing"
	}
	f.warn(text.M(id, "file", f.file.Name, "line", e.line, "column", e.column, "cells", e.cells))
}
