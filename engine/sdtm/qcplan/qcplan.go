// Package qcplan holds the built-in rule base in English and Chinese: a QC plan,
// a few guides that serve as distractors, and model-labelled questions to
// calibrate on.
package qcplan

import (
	"context"
	"embed"
	"io"
	"io/fs"
	"unicode"

	"groundlab/engine/input"
	"groundlab/engine/search"
	"groundlab/engine/text"
)

// Doc is the plan's name in citations.
const Doc = "qc-plan"

// The default scorer is the one that does better on held-out questions, and the
// default threshold is the one that calibration gives it in English.
const (
	DefaultScorer   = search.Rarity
	DefaultMinScore = 0.65
)

// MinScore returns the threshold that calibration gives a scorer on the built-in
// documents and questions of one language. English has the stricter ones.
func MinScore(scorer search.Scorer, lang text.Lang) float64 {
	switch {
	case scorer == search.Overlap && lang == text.Chinese:
		return 0.65
	case scorer == search.Overlap:
		return 1
	case lang == text.Chinese:
		return 0.6
	}
	return DefaultMinScore
}

//go:embed en zh
var files embed.FS

func file(lang text.Lang, name string) input.File {
	data, err := fs.ReadFile(files, string(lang)+"/"+name)
	if err != nil {
		panic(err) // the files are compiled in, and a test reads them
	}
	return input.Bytes(name, data)
}

// Documents returns the plan, then the guides, as Markdown files.
func Documents(lang text.Lang) []input.File {
	var docs []input.File
	for _, name := range []string{Doc, "guide-charts", "guide-joins", "guide-programs"} {
		docs = append(docs, file(lang, name+".md"))
	}
	return docs
}

// Questions returns the calibration questions, as a CSV file with the columns
// query, answerable, section and held_out.
func Questions(lang text.Lang) input.File { return file(lang, "questions.csv") }

// Base indexes the built-in documents of one language.
func Base(lang text.Lang) *search.RuleBase {
	var chunks []search.Chunk
	for _, doc := range Documents(lang) {
		markdown, _ := io.ReadAll(doc.Open()) // it is in memory
		chunks = append(chunks, search.SplitMarkdown(doc.Stem(), string(markdown))...)
	}
	base, _ := search.NewRuleBase(context.Background(), chunks) // fails only when cancelled
	return base
}

// Language says in which language to query a user's documents. A Chinese
// character says about as much as three letters do.
func Language(chunks []search.Chunk) text.Lang {
	lead := 0
	for _, chunk := range chunks {
		for _, r := range chunk.Heading + chunk.Body {
			if 'a' <= r && r <= 'z' { // capitals are mostly variable names, in either language
				lead--
			} else if unicode.Is(unicode.Han, r) {
				lead += 3
			}
		}
	}
	if lead > 0 {
		return text.Chinese
	}
	return text.English
}
