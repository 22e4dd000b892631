package text

import (
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
)

// Catalog maps message ids to their wording in each language. It never changes
// once it is made.
type Catalog struct {
	base    *Catalog // what it extends, or nil
	entries map[string]entry
}

// entry holds its two lines as the file has them, since a page words few of the
// thousands that it must read to start.
type entry struct{ en, zh string }

// Extend returns a catalogue with c's messages and those of every .txt file in
// files. An entry is its id on a line, then the English and the Chinese on one
// indented line each; \n stands for a line break, and # starts a comment.
//
//	file.skipped
//		{file} was skipped.
//		已跳过 {file}。
func (c *Catalog) Extend(files fs.FS) (*Catalog, error) {
	out := &Catalog{base: c, entries: map[string]entry{}}
	err := fs.WalkDir(files, ".", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".txt") {
			return err
		}
		source, err := fs.ReadFile(files, path)
		if err != nil {
			return err
		}
		return out.add(path, string(source))
	})
	return out, err
}

func (c *Catalog) add(path, source string) error {
	indented := func(line string) bool { return line[0] == '\t' || line[0] == ' ' }
	for id := nextLine(&source); id != ""; id = nextLine(&source) {
		en, zh := nextLine(&source), nextLine(&source)
		if zh == "" || indented(id) || !indented(en) || !indented(zh) {
			return fmt.Errorf("%s: at %q: an entry is an id, then one indented line each of English and Chinese", path, strings.TrimSpace(id))
		}
		id = strings.TrimSpace(id)
		if c.Has(id) {
			return fmt.Errorf("%s: %s is defined twice", path, id)
		}
		c.entries[id] = entry{en, zh}
	}
	return nil
}

// nextLine takes the first line that is neither blank nor a comment, or gives "" at the end.
func nextLine(source *string) (line string) {
	for *source != "" {
		line, *source, _ = strings.Cut(*source, "\n")
		if strings.TrimLeft(line, " \t\r") != "" && line[0] != '#' {
			return line
		}
	}
	return ""
}

func (c *Catalog) find(id string) (entry, bool) {
	if c == nil {
		return entry{}, false
	}
	if e, ok := c.entries[id]; ok {
		return e, true
	}
	return c.base.find(id)
}

// Has reports whether the catalogue words id.
func (c *Catalog) Has(id string) bool {
	_, ok := c.find(id)
	return ok
}

// IDs lists the catalogue's ids in order.
func (c *Catalog) IDs() (ids []string) {
	for ; c != nil; c = c.base {
		ids = slices.AppendSeq(ids, maps.Keys(c.entries))
	}
	slices.Sort(ids)
	return ids
}

// Template returns the wording of id with its placeholders unfilled. An unknown
// id comes back in ⟦brackets⟧, which the tests of every page look for.
func (c *Catalog) Template(lang Lang, id string) string {
	e, ok := c.find(id)
	if !ok {
		return "⟦" + id + "⟧"
	}
	line := e.en
	if lang == Chinese {
		line = e.zh
	}
	return strings.ReplaceAll(strings.TrimSpace(line), `\n`, "\n")
}
