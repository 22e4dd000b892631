package lab

import (
	"slices"

	"groundlab/engine/input"
	"groundlab/engine/internal/read"
	"groundlab/engine/lab/internal/archive"
)

// Recognises reports whether a file, or a member of it if it is a zip, looks
// meant for the experiment. It reads only their first bytes.
func Recognises(e Experiment, f input.File) bool {
	if e.Recognises == nil {
		return false
	}
	members, _, _ := archive.Unzip([]input.File{f}) // a run reports what is wrong with a zip
	return slices.ContainsFunc(members, func(m input.File) bool { return slices.Contains(e.Accepts, m.Ext()) && e.Recognises(m) })
}

// Fields names a table's columns, or the keys of a JSON file's first record. Any other file has none.
func Fields(f input.File) []string {
	switch {
	case slices.Contains(read.TableExtensions(), f.Ext()):
		return read.Columns(f)
	case slices.Contains(read.RecordExtensions(), f.Ext()):
		return read.Keys(f)
	}
	return nil
}
