package records

import (
	"slices"
	"strconv"
	"strings"

	"groundlab/engine/internal/read"
)

// This file finds the records of a JSON file that is one object.

// usualWrappers name the list of records, beside the layouts' own names for it.
const usualWrappers = "data|rows|records|items"

// wrapped gives the records that an object holds in a list, or under their row
// numbers. It is nil if the object is itself a record.
func (s source) wrapped(members []Member) []Value {
	typed, _ := ParsePairs("fields", s.options.Fields)
	if path, given := typed.Get(RecordsSetting); given {
		list, _ := find(members, strings.TrimSuffix(path, "[]")+"[]")
		return list.items
	}
	if s.isRecord(members) {
		return nil
	}
	wrappers := ""
	for _, layout := range layouts {
		wrappers += layout.Within + "|"
	}
	for path := range strings.SplitSeq(wrappers+usualWrappers, "|") {
		list := Value{}
		for inner, names := members, strings.Split(path, "."); len(names) > 0; inner, names = list.Members(), names[1:] {
			list, _ = named(inner, names[0])
		}
		if items := objectsIn(list); path != "" && items != nil {
			return items
		}
	}
	lists := slices.DeleteFunc(slices.Clone(members), func(m Member) bool { return objectsIn(m.Value) == nil })
	if len(lists) == 1 {
		return objectsIn(lists[0].Value)
	}
	if byRow(members) != nil {
		return valuesOf(members)
	}
	return nil
}

// isRecord reports whether an object has a single value for one of the form's parts.
func (s source) isRecord(members []Member) bool {
	for _, part := range s.form.Parts {
		for _, path := range s.spellings(part) {
			v, found := find(members, path)
			if found && part.Needed && !part.List && !v.Nested {
				return true
			}
		}
	}
	return false
}

func objectsIn(list Value) []Value {
	items, _, _ := list.Items()
	if len(items) == 0 || !items[0].Nested || items[0].Text[0] != '{' {
		return nil
	}
	return items
}

// byRow gives the members of an object whose keys are all row numbers, or else nil.
func byRow(members []Member) []Member {
	if slices.ContainsFunc(members, func(m Member) bool { _, err := strconv.Atoi(m.Name); return err != nil }) {
		return nil
	}
	return members
}

// columnsAsRows reads an object of columns, as Hugging Face's datasets and pandas
// write one, and pandas' "split" layout. It is nil for anything else.
func (s source) columnsAsRows(members []Member) (rows [][]Member) {
	header, _ := named(members, "columns")
	if names, isList, _ := header.Items(); isList {
		data, _ := named(members, "data")
		lists, _, _ := data.Items()
		for _, list := range lists {
			cells, _, _ := list.Items()
			rows = append(rows, make([]Member, min(len(cells), len(names))))
			for i := range rows[len(rows)-1] {
				rows[len(rows)-1][i] = Member{names[i].Text, cells[i]}
			}
		}
		return rows
	}
	if len(members) < 2 || !slices.ContainsFunc(members, func(m Member) bool { return !s.takesList(m.Name) }) {
		return nil
	}
	for _, column := range members {
		cells, kind, _ := column.open()
		if rows == nil {
			rows = make([][]Member, len(cells))
		}
		if !column.Nested || len(cells) == 0 || len(cells) != len(rows) || kind == '{' && byRow(cells) == nil {
			return nil
		}
		for i, cell := range cells {
			rows[i] = append(rows[i], Member{column.Name, cell.Value})
		}
	}
	return rows
}

// takesList reports whether a list under that name is what one record should have.
func (s source) takesList(name string) bool {
	return slices.ContainsFunc(s.form.Parts, func(part Part) bool { return part.List && read.Names(s.spellings(part)).Has(name) })
}
