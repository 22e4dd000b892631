// Package source holds the code of each page's method, for "How it works".
//
// methods.txt names the functions, each on a line that starts with [Mark]. The build
// shelves a copy in which each line is followed by that function, cut from the engine.
package source

import (
	_ "embed"
	"strings"
	"sync"

	"groundlab/internal/shelf"
)

// Mark starts a line of an experiment, a file and a function's name.
const Mark = "== "

//go:embed methods.txt
var methods []byte

// Listing is one function. Its Code is empty outside a built page.
type Listing struct{ Experiment, File, Name, Code string }

// All lists every function.
func All() []Listing { return all() }

var all = sync.OnceValue(func() (listings []Listing) {
	for _, entry := range strings.Split("\n"+string(shelf.Take(methods)), "\n"+Mark)[1:] {
		head, code, _ := strings.Cut(entry, "\n")
		words := strings.Fields(head)
		listings = append(listings, Listing{words[0], words[1], words[2], strings.TrimSpace(code)})
	}
	return listings
})
