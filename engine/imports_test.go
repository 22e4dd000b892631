// Package engine has no code of its own. This test holds the module to its layers.
package engine

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// layers go from the top down. A package imports from its own layer and those
// below. The longest prefix that fits gives its layer.
var layers = [][]string{
	{"wasm"},
	{"site", "engine/cmd"},
	{"engine/lesson"},
	{"engine/lab"},
	{"engine"}, // the domain packages
	{"engine/rng", "engine/fmath", "engine/stats", "engine/text", "engine/input", "internal"},
}

func layer(pkg string) int {
	best, length := -1, 0
	for i, prefixes := range layers {
		for _, prefix := range prefixes {
			if strings.HasPrefix(pkg+"/", "groundlab/"+prefix+"/") && len(prefix) > length {
				best, length = i, len(prefix)
			}
		}
	}
	return best
}

func TestImportsRunOneWay(t *testing.T) {
	list := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "groundlab/...")
	list.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	out, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	impure := []string{"os", "net/http", "math/rand", "maragu.dev/gomponents", "html/template"}
	for line := range strings.Lines(string(out)) {
		words := strings.Fields(line)
		pkg := words[0]
		pure := strings.HasPrefix(pkg, "groundlab/engine/") && !strings.Contains(pkg, "/cmd/") && !strings.HasSuffix(pkg, "/testenv") && !strings.HasSuffix(pkg, "/labtest")
		for _, imported := range words[1:] {
			switch {
			case layer(imported) >= 0 && layer(imported) < layer(pkg),
				imported == "syscall/js" && pkg != "groundlab/wasm",
				pure && slices.Contains(impure, imported),
				pkg == "groundlab/engine/detect" && imported == "groundlab/engine/world": // a detector never sees the truth
				t.Errorf("%s imports %s", pkg, imported)
			}
		}
	}
}
