package read

import (
	"io"
	"slices"

	"github.com/tidwall/gjson"

	"groundlab/engine/input"
)

// headBytes is how much of a file is read to tell what it is for.
const headBytes = 64 << 10

// TableExtensions lists the extensions of spreadsheets, which [OpenTable] reads, and
// then any others that the caller gives.
func TableExtensions(others ...string) []string {
	return append([]string{".csv", ".tsv", ".xlsx"}, others...)
}

// RecordExtensions lists the extensions of the files that [JSON] reads, and
// then any others that the caller gives.
func RecordExtensions(others ...string) []string {
	return append([]string{".json", ".jsonl", ".ndjson"}, others...)
}

// Readable drops from a list of extensions those that are taken only so that a
// reader can say how to export them.
func Readable(extensions []string) []string {
	refused := []string{".cpt", ".cport", ".sas7bdat", ".xls"}
	return slices.DeleteFunc(slices.Clone(extensions), func(ext string) bool { return slices.Contains(refused, ext) })
}

// Names are the columns of a table, or the keys of a JSON object.
type Names []string

// Has reports whether any of the names is there. Letter case, blanks and
// punctuation don't matter.
func (n Names) Has(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return column(n, name) >= 0 })
}

// head gives the start of a file as text, or "" if it cannot be read.
func head(f input.File, e Encoding) string {
	start, _ := io.ReadAll(io.LimitReader(Decode(f.Open(), e), 4*headBytes))
	return string(start)
}

// Columns gives a table's header from the head of its file, or nil if it has none.
func Columns(f input.File) Names {
	if !isWorkbookFile(f) { // a zip is read from its end
		f.Size = min(f.Size, headBytes)
	}
	t, err := OpenTable(f, "")
	if err != nil {
		return nil
	}
	return t.Header
}

// Keys gives the keys of a JSON file's first record, as far as they stand in
// the head of the file, or nil if it has no record.
func Keys(f input.File) (keys Names) {
	for key := range gjson.Get(JSONHead(f), "0").Map() {
		keys = append(keys, key)
	}
	slices.Sort(keys)
	return keys
}
