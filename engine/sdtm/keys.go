package sdtm

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"groundlab/engine/dataset"
	"groundlab/engine/sdtm/internal/standard"
	"groundlab/engine/text"
)

// group numbers the rows of some tables, one table after another, from 0 to n−1,
// so that two rows have the same number exactly when they agree on every
// variable. It splits the groups by one variable at a time, and so builds and
// hashes nothing for a row.
func (c *Checker) group(tables []table, variables ...string) (numbers []int32, n int) {
	rows := 0
	for _, t := range tables {
		rows += t.Rows
	}
	numbers, n = make([]int32, rows), 1
	values := make([]int32, 0, rows)
	for _, v := range variables {
		known := numbering[string]{}
		values = values[:0]
		for _, t := range tables {
			column := t.Column(v)
			value, isSubject := c.subjectOf[column]
			if !isSubject {
				value = numberValues(column, standard.Numbered(v), known)
			}
			for row := range t.Rows {
				values = append(values, value[column.Code(row)])
			}
		}
		n = split(numbers, n, values, max(len(known), len(c.subjects)))
	}
	return numbers, n
}

// split parts each of n groups by its rows' values, which are below limit, and
// returns how many groups there are now.
func split(numbers []int32, n int, values []int32, limit int) int {
	const end = -1
	first, next := slices.Repeat([]int32{end}, n), make([]int32, len(numbers)) // each group's rows, as a linked list
	for row, number := range numbers {
		next[row], first[number] = first[number], int32(row)
	}
	latest, made := slices.Repeat([]int32{end}, limit), int32(0) // the last group that was made for each value
	for _, row := range first {
		for own := made; row != end; row = next[row] {
			if latest[values[row]] < own {
				latest[values[row]] = made
				made++
			}
			numbers[row] = latest[values[row]]
		}
	}
	return int(made)
}

// numberValues numbers a column's values as parts of a key. Text is trimmed, as
// SAS right-aligns a number that it makes text.
func numberValues(column *dataset.Column, numeric bool, values numbering[string]) []int32 {
	out := make([]int32, len(column.Values()))
	for code, value := range column.Values() {
		if x := column.Numbers()[code]; numeric && !math.IsNaN(x) {
			value = strconv.FormatFloat(x, 'f', -1, 64)
		} else {
			value = strings.TrimSpace(value)
		}
		out[code] = values.of(value)
	}
	return out
}

// keys finds every row whose key is on another row, in any file of its domain.
func (c *Checker) keys(r *Result, t table) {
	key := t.Key()
	if key == nil {
		r.skip(DuplicateKeys, t.Name, text.M("sdtm.gap.key", "dataset", t.Name))
		return
	}
	if !r.can(DuplicateKeys, t.Name, lacking(t, key...)) {
		return
	}
	parts := []table{t}
	var reasons []text.Message
	for _, sibling := range c.study.Siblings(t) {
		if absent := lacking(sibling, key...); absent != nil {
			reasons = append(reasons, absent...)
		} else {
			parts = append(parts, sibling)
		}
	}
	numbers, n := c.group(parts, key...)
	uses := make([]int32, n)
	for _, number := range numbers {
		uses[number]++
	}
	planned := c.plannedVisits(t)
	r.addPartial(scan(DuplicateKeys, t, key, func(row int) verdict { return when(uses[numbers[row]] > 1 && planned(row)) }, func(row int) text.Message {
		other, part := slices.Index(numbers, numbers[row]), 0
		if other == row {
			other += 1 + slices.Index(numbers[row+1:], numbers[row])
		}
		for ; other >= parts[part].Rows; part++ {
			other -= parts[part].Rows
		}
		return text.M("sdtm.why.key", "cells", quote(t, key...)(row), "dataset", parts[part].Name, "row", other+1)
	}), reasons)
}

// plannedVisits tells the rows whose key must be unique. Unplanned visits may share
// a number (CORE-000204), but only TV or SVPRESP can say which those are.
func (c *Checker) plannedVisits(sv table) func(row int) bool {
	if sv.Domain != "SV" {
		return everyRow
	}
	if tv, absent := c.needOne("TV", "VISITNUM"); absent == nil && tv.Rows > 0 {
		visits, n := c.group([]table{sv, tv}, "VISITNUM")
		inTV := make([]bool, n)
		for _, visit := range visits[sv.Rows:] {
			inTV[visit] = true
		}
		return func(row int) bool { return inTV[visits[row]] }
	}
	if sv.Has("SVPRESP") && unfilled(sv, "SVPRESP") == nil {
		return is(sv, "SVPRESP", "Y")
	}
	return everyRow
}
