package support

import (
	"strings"
	"unicode"

	"groundlab/engine/internal/words"
)

// Dictionary remembers what it has worked out about each spelling, as a stem takes
// far longer to make than to look up. The zero value is ready, and the answers of
// one log should share one. It is not safe for concurrent use.
type Dictionary struct {
	entries map[string]*entry
	// words holds the sentence that was scanned last.
	words []word
}

// entry is what a spelling says of its word, wherever it stands.
type entry struct {
	folded string
	stem   key
	// kind is plain unless the lexicon lists the word.
	kind kind
	// month is the one that it names or shortens, with a capital.
	month string
	// capital says that it has one, and counts that it may start a number or a scale.
	capital, counts bool
	// hedges says that its clause may be an aside.
	hedges bool
}

func (d *Dictionary) lookUp(spelling string) *entry {
	const mostRemembered = 100_000
	if e := d.entries[spelling]; e != nil {
		return e
	}
	spelling = strings.Clone(spelling) // a slice would keep its whole text alive
	e := &entry{folded: words.Fold(spelling), capital: strings.ContainsFunc(spelling, unicode.IsUpper)}
	e.kind = lexicon()[e.folded]
	e.hedges = strings.ContainsAny(roles()[e.folded], "NUP") || words.Among(e.folded, "n outside beyond")
	if e.kind == plain {
		_, size := words.Numeral(e.folded)
		e.stem, e.counts = keyOf(words.Stem(e.folded)), size > 0 || words.Among(e.folded, "half thousands millions billions m mn bn")
	}
	for _, name := range months() {
		if e.capital && (e.folded == name || e.folded == name[:3] || e.folded == "sept" && name == "september") {
			e.month = name
		}
	}
	if d.entries == nil || len(d.entries) == mostRemembered {
		d.entries = make(map[string]*entry, 256)
	}
	d.entries[spelling] = e
	return e
}
