// Package testenv finds the files that tests read.
package testenv

import (
	"os"
	"path/filepath"
	"testing"

	"groundlab/engine/input"
)

// Root returns the folder that holds go.mod.
func Root(t testing.TB) string {
	t.Helper()
	dir, err := os.Getwd()
	for err == nil && dir != filepath.Dir(dir) {
		if _, missing := os.Stat(filepath.Join(dir, "go.mod")); missing == nil {
			return dir
		}
		dir = filepath.Dir(dir)
	}
	t.Fatalf("no go.mod above the test's folder: %v", err)
	return ""
}

// Shared returns a path under ../shared, beside the project, and skips the test
// where it is absent. The public data there may not be copied into the project.
func Shared(t testing.TB, name string) string {
	t.Helper()
	path := filepath.Join(Root(t), "..", "shared", name)
	if _, err := os.Stat(path); err != nil {
		t.Skipf("../shared/%s is absent", name)
	}
	return path
}

// Files reads a file, or every file in a folder and its subfolders.
func Files(t testing.TB, path string) []input.File {
	t.Helper()
	var files []input.File
	err := filepath.WalkDir(path, func(name string, entry os.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(name)
		short, _ := filepath.Rel(filepath.Dir(path), name)
		files = append(files, input.Bytes(filepath.ToSlash(short), data))
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

// Case returns the path of a case in engine/testdata/cases, or of a file in one.
func Case(t testing.TB, name string) string {
	t.Helper()
	return filepath.Join(Root(t), "engine", "testdata", "cases", name)
}
