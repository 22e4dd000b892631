package kit

import (
	"slices"
	"strings"
	"sync"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"groundlab/engine/text"
	"groundlab/site/internal/prose"
)

// glossary lists the ids of the terms, each glossary.LAB.NAME. A term belongs to
// a lab, because a word such as "finding" or "recall" means other things elsewhere.
var glossary = sync.OnceValue(func() []string {
	return slices.DeleteFunc(prose.Glossary(), func(id string) bool {
		return !strings.HasPrefix(id, "glossary.") || strings.Count(id, ".") != 2
	})
})

// glossing is the terms that a page's prose may still link, and those that it has.
type glossing struct {
	unused []spelling
	used   []string
}

type spelling struct{ id, words string }

// Glossed returns a context whose prose links the first use of each of a lab's
// terms to its meaning. Put [Ctx.Meanings] on the page once that prose is worded.
func (c *Ctx) Glossed(lab string) *Ctx {
	if lab == "data" { // its pages use the same words
		lab = "grounding"
	}
	out := *c
	out.terms = &glossing{}
	for _, id := range glossary() {
		if strings.HasPrefix(id, "glossary."+lab+".") {
			for words := range strings.SplitSeq(c.T(id), "|") {
				out.terms.unused = append(out.terms.unused, spelling{id, lowerASCII(words)})
			}
		}
	}
	return &out
}

// gloss gives a stretch of a template's own words, with any new term as a button.
func (c *Ctx) gloss(words string) g.Node {
	if c.terms == nil {
		return g.Text(words)
	}
	lower, id, from, to := lowerASCII(words), "", len(words), 0
	for _, s := range c.terms.unused {
		if start, end := findWord(lower, s.words); start >= 0 && (start < from || start == from && end > to) {
			id, from, to = s.id, start, end
		}
	}
	if id == "" {
		return g.Text(words)
	}
	c.terms.unused = slices.DeleteFunc(c.terms.unused, func(s spelling) bool { return s.id == id })
	c.terms.used = append(c.terms.used, id)
	return g.Group{g.Text(words[:from]), button("term", words[from:to], g.Attr("popovertarget", id)), c.gloss(words[to:])}
}

// findWord finds word, or its plural, where it is no part of a longer English word.
func findWord(s, word string) (start, end int) {
	letter := func(i int) bool { return i >= 0 && i < len(s) && s[i] >= 'a' && s[i] <= 'z' }
	for from := 0; ; from = start + 1 {
		at := strings.Index(s[from:], word)
		if at < 0 {
			return -1, -1
		}
		start, end = from+at, from+at+len(word)
		if letter(end) && s[end] == 's' {
			end++
		}
		if !letter(start-1) && !letter(end) {
			return start, end
		}
	}
}

// lowerASCII keeps every byte in its place, as strings.ToLower may not.
func lowerASCII(s string) string {
	b := []byte(s)
	for i, c := range b {
		if c >= 'A' && c <= 'Z' {
			b[i] += 'a' - 'A'
		}
	}
	return string(b)
}

// Meanings holds the cards that the linked terms open.
func (c *Ctx) Meanings() g.Node {
	var cards g.Group
	for _, id := range c.terms.used {
		cards = append(cards, h.Dl(h.Class("meaning"), h.ID(id), g.Attr("popover", "auto"), c.define(id)))
	}
	return h.Div(h.ID("terms"), cards)
}

// Glossary lists all of a lab's terms.
func (c *Ctx) Glossary(lab string) g.Node {
	var entries g.Group
	for _, id := range glossary() {
		if strings.HasPrefix(id, "glossary."+lab+".") {
			entries = append(entries, h.Div(c.define(id)))
		}
	}
	return h.Dl(entries)
}

func (c *Ctx) define(id string) g.Node {
	other := text.Chinese
	if c.Lang == other {
		other = text.English
	}
	name, _, _ := strings.Cut(c.T(id), "|")
	translation, _, _ := strings.Cut(prose.Catalog().Template(other, id), "|")
	meaning, paper, _ := strings.Cut(c.T(id+".means"), "\n")
	return g.Group{
		h.Dt(g.Text(name+" "), g.If(translation != name, h.Span(h.Lang(string(other)), g.Text(translation)))),
		h.Dd(g.Text(meaning)), h.Dd(h.Class("note"), g.Text(paper)),
	}
}
