package engine

import (
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestTheArchitecturePageNamesEveryPackage(t *testing.T) {
	page, err := os.ReadFile("../docs/architecture.md")
	if err != nil {
		t.Fatal(err)
	}
	var named []string
	for _, row := range regexp.MustCompile("(?m)^\\| `([a-z0-9_/]+)` \\| \\w").FindAllSubmatch(page, -1) {
		named = append(named, "groundlab/"+string(row[1]))
	}

	list := exec.Command("go", "list", "groundlab/...")
	list.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm") // or it leaves out package wasm
	out, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	packages := strings.Fields(string(out))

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
