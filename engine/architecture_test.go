package engine

import (
	"io/fs"
	"maps"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// packageFolders walks the module, where go list would hide a new package from the cache of test results.
func packageFolders(t *testing.T) []string {
	folders := map[string]bool{}
	err := fs.WalkDir(os.DirFS(".."), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		base := entry.Name()
		if entry.IsDir() && (base == "testdata" || base == "node_modules" || strings.HasPrefix(base, ".")) {
			return fs.SkipDir
		}
		if path.Ext(name) == ".go" {
			folders[path.Dir(name)] = true
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return slices.Sorted(maps.Keys(folders))
}

func TestTheArchitecturePageNamesEveryPackage(t *testing.T) {
	page, err := os.ReadFile("../docs/architecture.md")
	if err != nil {
		t.Fatal(err)
	}
	var named []string
	for _, row := range regexp.MustCompile("(?m)^\\| `([a-z0-9_/]+)` \\| \\w").FindAllSubmatch(page, -1) {
		named = append(named, string(row[1]))
	}
	packages := packageFolders(t)
	for _, pkg := range packages {
		if !slices.Contains(named, pkg) {
			t.Errorf("docs/architecture.md needs a row that gives the job of %s", pkg)
		}
	}
	for _, pkg := range named {
		if !slices.Contains(packages, pkg) {
			t.Errorf("docs/architecture.md has a row for %s, which is no package", pkg)
		}
	}
}
