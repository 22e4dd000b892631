package read

import (
	"bytes"
	"encoding/csv"
	"errors"
	"slices"
	"strings"
	"unicode"
)

// A table's layout is judged from its start.
const (
	sampleBytes = 256 << 10
	sampleRows  = 200
	// noSeparator stands in for the separator of a table with one column.
	noSeparator = '\x1f'
)

// sample splits the start of a file into rows.
func sample(start []byte, separator rune) (found []row) {
	rs := newRows(bytes.NewReader(start), separator)
	for range sampleRows {
		r, err := rs.next()
		if err == nil {
			found = append(found, r.clone())
		} else if !errors.Is(err, csv.ErrQuote) {
			break
		}
	}
	return found
}

// declaredSeparator reads the first line that Excel understands, such as sep=;
func declaredSeparator(start []byte) (rune, bool) {
	_, line, _ := new(lines).split(start, true)
	rest, found := strings.CutPrefix(strings.ToLower(strings.Trim(string(line), `" `)), "sep=")
	if !found || len(rest) != 1 || !strings.Contains(",;\t|:^~", rest) {
		return 0, false
	}
	return rune(rest[0]), true
}

// findSeparator picks the separator that splits the most lines, and splits them
// most evenly. A row counts for all its lines, since a quoted cell may have many,
// each with another separator in it. A tie goes to the one that is rarer in prose and numbers. It also
// gives the sample that it makes.
func findSeparator(start []byte) (best rune, rows []row) {
	bestScore := 0
	for _, separator := range "\t;,|" {
		if !bytes.ContainsRune(start, separator) {
			continue
		}
		found := sample(start, separator)
		widths := map[int]int{}
		split, even, rowsSplit := 0, 0, 0
		for _, r := range found {
			if n := len(r.cells); n > 1 {
				widths[n] += r.lines
				split, even, rowsSplit = split+r.lines, max(even, widths[n]), rowsSplit+1
			}
		}
		// Two even rows may be a header and its data under a long title.
		isTable := 2*rowsSplit > len(found) || split > 0 && len(found[0].cells) > 1 || even > 1 && len(found) < 10 && len(found[len(found)-1].cells) > 1
		if isTable && split+even > bestScore {
			best, rows, bestScore = separator, found, split+even
		}
	}
	if bestScore == 0 {
		return noSeparator, sample(start, noSeparator)
	}
	return best, rows
}

// findHeader returns the index of the header among a file's first rows. Titles
// and notes above it are narrower than the table or leave most cells empty.
func findHeader(found []row, want []string) int {
	const mostAbove = 30
	top := found[:min(len(found), mostAbove)]
	best, most := 0, 0
	for i, r := range top {
		if most == len(want) {
			break
		}
		if i > 0 && slices.ContainsFunc(r.cells, isNumber) { // data may hold a column's name
			continue
		}
		n := countColumns(r.cells, want)
		if n > most {
			best, most = i, n
		}
	}
	if most > 1 || most == 1 && top[best].extent() >= median(found, row.extent) {
		return best
	}
	extent, filled := median(found, row.extent), median(found, row.filled)
	for i, r := range top {
		names := r.filled()
		if r.cells[0] == "" {
			names++ // pandas and R leave the column of row numbers unnamed
		}
		if r.extent() < extent || names < filled {
			continue
		}
		if i > 0 && slices.ContainsFunc(r.cells, isNumber) && 2*top[i-1].filled() >= filled {
			return i - 1 // this row is data, under a header that leaves a column unnamed
		}
		return i
	}
	return 0
}

func countColumns(header, names []string) (n int) {
	for _, name := range names {
		if column(header, name) >= 0 {
			n++
		}
	}
	return n
}

func median(found []row, measure func(row) int) int {
	sizes := make([]int, len(found))
	for i, r := range found {
		sizes[i] = measure(r)
	}
	slices.Sort(sizes)
	return sizes[len(sizes)/2]
}

// column finds a name as it is spelled, or failing that by its letters and digits.
func column(header []string, name string) int {
	if i := slices.Index(header, name); i >= 0 {
		return i
	}
	key := Fold(name)
	return slices.IndexFunc(header, func(h string) bool { return key != "" && Fold(h) == key })
}

// Fold keeps a name's letters and digits, in lower case, so that "Query ID",
// "query-id" and "query_id" are one name.
func Fold(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}
