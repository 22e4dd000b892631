package dataset

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"groundlab/engine/input"
	"groundlab/engine/internal/testenv"
	"groundlab/engine/text"
)

func mustRead(t testing.TB, encoding Encoding, files ...input.File) *Study {
	t.Helper()
	study, err := Read(context.Background(), files, Options{Encoding: encoding})
	if err != nil {
		t.Fatal(err)
	}
	for _, w := range study.Warnings {
		if worded := w.Error() + w.In(text.Chinese); strings.Contains(worded, "⟦") && !strings.Contains(fmt.Sprint(w.Values), "⟦") {
			t.Errorf("unworded warning: %s", worded)
		}
	}
	return study
}

func file(name, content string) input.File { return input.Bytes(name, []byte(content)) }

func caseFiles(t testing.TB, path string) []input.File {
	return testenv.Files(t, testenv.Case(t, path))
}

// only reads a file that should hold one dataset.
func only(t testing.TB, f input.File) *Dataset {
	t.Helper()
	study := mustRead(t, UTF8, f)
	if len(study.Datasets) != 1 {
		t.Fatalf("%s: %d datasets; warnings: %v", f.Name, len(study.Datasets), study.Warnings)
	}
	return study.Datasets[0]
}

// cells spells a column on one line.
func cells(d *Dataset, name string) string {
	c, texts := d.Column(name), make([]string, d.Rows)
	for row := range texts {
		texts[row] = c.Special(row) + c.Text(row)
	}
	return strings.Join(texts, "|")
}

// dump spells datasets in full, for comparing.
func dump(datasets ...*Dataset) string {
	var b strings.Builder
	for _, d := range datasets {
		fmt.Fprintln(&b, d.Name, d.Rows)
		for _, c := range d.Columns {
			fmt.Fprintln(&b, c.Name, c.Kind, cells(d, c.Name))
		}
	}
	return b.String()
}

func names(s *Study) string {
	var all []string
	for _, d := range s.Datasets {
		all = append(all, d.Name)
	}
	return strings.Join(all, " ")
}

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

// warns wants one warning that has all the words.
func warns(t testing.TB, s *Study, words ...string) {
	t.Helper()
	hasAll := func(w text.Message) bool {
		return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(w.Error(), word) })
	}
	if !slices.ContainsFunc(s.Warnings, hasAll) {
		t.Errorf("no warning has %q: %v", words, s.Warnings)
	}
}

func content(t testing.TB, path string) string {
	data, err := os.ReadFile(testenv.Case(t, path))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}
