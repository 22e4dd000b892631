// Package prose holds the pages' wording in English and Chinese. It extends the
// engine's catalogue, so a page can use the messages of both.
package prose

import (
	"embed"
	"sync"

	"groundlab/engine/text"
)

//go:embed messages/*.txt
var messages embed.FS

//go:embed messages/glossary.txt
var glossary embed.FS

var catalog = sync.OnceValue(func() *text.Catalog {
	c, err := text.Engine().Extend(messages)
	if err != nil {
		panic(err) // the files are compiled in, and a test reads them
	}
	return c
})

// Glossary lists in order the ids of the glossary's messages. It reads their file
// again, which is quicker than sorting every id of the catalogue.
func Glossary() []string {
	alone, _ := (*text.Catalog)(nil).Extend(glossary) // the whole catalogue has this file too
	return alone.IDs()
}

// Catalog returns every message of the engine and the pages.
func Catalog() *text.Catalog { return catalog() }
