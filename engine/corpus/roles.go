package corpus

import (
	"path"
	"slices"
	"strings"

	"groundlab/engine/input"
	"groundlab/engine/internal/read"
	"groundlab/engine/records"
)

// Extensions lists the kinds of file that Read takes.
func Extensions() []string {
	return records.Extensions(".txt", ".md", ".markdown")
}

// roles sorts files by what their names say they hold. A table whose name says
// nothing is taken for judgements.
type roles struct{ prose, records, queries, qrels []input.File }

func rolesOf(files []input.File) (r roles) {
	someQrels := slices.ContainsFunc(files, isQrels)
	for _, f := range files {
		switch structured := isJSON(f) || isTable(f); {
		case isQrels(f):
			r.qrels = append(r.qrels, f)
		case isQueries(f) && (structured || f.Ext() == ".txt" && someQrels):
			r.queries = append(r.queries, f)
		case !structured:
			r.prose = append(r.prose, f)
		case isJSON(f) || isCorpus(f):
			r.records = append(r.records, f)
		default:
			r.qrels = append(r.qrels, f)
		}
	}
	return r
}

func isJSON(f input.File) bool  { return slices.Contains(read.RecordExtensions(), f.Ext()) }
func isTable(f input.File) bool { return slices.Contains(read.TableExtensions(), f.Ext()) }

func named(f input.File, words ...string) bool {
	stem := strings.ToLower(f.Stem())
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(stem, word) })
}

func isCorpus(f input.File) bool  { return named(f, "corpus", "collection") }
func isQueries(f input.File) bool { return named(f, "queries", "topics") }

func isQrels(f input.File) bool {
	inFolder := strings.EqualFold(path.Base(path.Dir(f.Name)), "qrels")
	return (inFolder || named(f, "qrels")) && (f.Ext() == ".txt" || isTable(f) || isJSON(f))
}

// Judged reports whether the files' names promise queries and judgements.
func Judged(files []input.File) bool {
	r := rolesOf(files)
	return len(r.queries) > 0 && len(r.qrels) > 0
}

// Recognises reports whether a file is plainly a part of a test collection.
func Recognises(f input.File) bool {
	if isQrels(f) || !isJSON(f) {
		return isQrels(f)
	}
	return read.Keys(f).Has("contents") || (isCorpus(f) || isQueries(f)) && Documents.Recognises(f, "id", "text")
}
