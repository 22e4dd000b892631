package workspace

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"groundlab/engine/input"
	"groundlab/engine/lab"
	"groundlab/site/internal/kit"
	"groundlab/site/internal/pages"
)

// Add takes files that were dropped on an experiment's page, or with "" on any other.
// They displace those that they do not go with, which are kept aside. It returns the
// names of those that the page has no use for, which belong to no page. A page that is idle,
// having neither files nor work, takes even those, so that its run says what it would read.
func (w *Workspace) Add(experiment string, files []input.File, hasWork bool) (unread []string) {
	e, _ := lab.Find(experiment)
	w.settle(e)
	given, others := gather(experiment, files), hasWork || len(w.inUse(e)) > 0
	for _, it := range given {
		others = others || it.recognisedBy(e)
	}
	for _, it := range given {
		foreign := others && !slices.ContainsFunc(it.files, func(f *file) bool { return slices.Contains(e.Accepts, f.Ext()) || f.Ext() == ".zip" })
		if experiment == "" || it.recordings(experiment) != nil || it.files[0].recorded != nil || !foreign && it.readBy(e) != nil {
			continue
		}
		unread = append(unread, it.name)
		if !slices.ContainsFunc(shelfMates(e), it.recognisedBy) {
			it.givenTo = ""
		}
	}
	w.shelve(e, given, false)
	return unread
}

// gather makes an item of each file and folder. Two files of one name both count.
func gather(experiment string, files []input.File) (items []*item) {
	named := map[string]*item{}
	for _, f := range files {
		name, taken := top(f), named[top(f)] != nil
		if taken && name == f.Name {
			name = spare(name, func(name string) bool { return named[name] != nil })
			f.Name = name + "/" + f.Name
		}
		if named[name] == nil {
			named[name] = &item{name: name, givenTo: experiment}
			items = append(items, named[name])
		}
		named[name].files = append(named[name].files, newFile(f))
	}
	return items
}

func spare(name string, taken func(string) bool) string {
	for n := 1; ; n++ {
		if next := fmt.Sprintf("%s (%d)", name, n); !taken(next) {
			return next
		}
	}
}

func shelfMates(e lab.Experiment) []lab.Experiment {
	return slices.DeleteFunc(lab.Experiments(), func(other lab.Experiment) bool { return Shelf(other.ID) != Shelf(e.ID) })
}

// settle starts a change of a page's files: those that it has been reading for want of
// its own become its own.
func (w *Workspace) settle(e lab.Experiment) {
	for _, it := range w.items {
		it.displaced = false
	}
	for _, mate := range shelfMates(e) {
		for _, it := range w.inUse(mate) {
			if it.givenTo == "" {
				w.items = append(w.items, &item{name: it.name, files: it.files, givenTo: mate.ID})
			}
		}
	}
}

// Use has an experiment's page read a file or folder that the workspace holds: beside
// its others if together is set, and else in place of those that it does not go with.
func (w *Workspace) Use(experiment string, names []string, together bool) {
	e, _ := lab.Find(experiment)
	w.settle(e)
	var given []*item
	for _, name := range names {
		if experiment == "" {
			for _, it := range w.where(func(it *item) bool { return it.name == name && it.givenTo == "" }) {
				it.aside = false
			}
		} else if it := cmp.Or(w.find(e, name), w.newest(name)); it != nil {
			given = append(given, &item{name: name, files: it.files, givenTo: experiment, subject: it.subject})
		}
	}
	w.shelve(e, given, together)
	for _, it := range w.items {
		it.displaced = false // the user chose
	}
}

// SetOthersAside leaves an experiment's page reading only the named files.
func (w *Workspace) SetOthersAside(experiment string, names []string) {
	for _, it := range w.where(func(it *item) bool { return it.givenTo == experiment && !slices.Contains(names, it.name) }) {
		it.aside = true
		w.forget(it)
	}
}

func (w *Workspace) shelve(e lab.Experiment, given []*item, together bool) {
	if page, _ := pages.Find(e.ID); page.Takes == kit.OneFile {
		read := slices.DeleteFunc(slices.Clone(given), func(it *item) bool { return it.readBy(e) == nil })
		for _, it := range read[:max(0, len(read)-1)] {
			it.aside, it.displaced = true, true
		}
	}
	namesakes := map[[2]string]*item{}
	for _, it := range given {
		namesakes[[2]string{it.shelf(), it.name}] = it
	}
	for _, held := range slices.Clone(w.items) {
		newer := namesakes[[2]string{held.shelf(), held.name}]
		switch {
		case newer != nil && held.isSuperseded(newer):
			w.drop(func(it *item) bool { return it == held })
		case newer != nil:
			w.displace(held)
			held.rename(spare(held.name, func(name string) bool { return slices.Contains(w.All(), name) }))
		case !together && !held.aside && e.ID != "" && held.shelf() == Shelf(e.ID) &&
			slices.ContainsFunc(given, func(it *item) bool { return it.givenTo != "" && clash(e, held, it) }):
			w.displace(held)
		}
	}
	w.items = append(w.items, given...)
}

func (w *Workspace) displace(it *item) {
	it.aside, it.displaced = true, !it.aside
	w.forget(it)
}

// clash reports two items that make no one input: two logs, or two studies or cuts of one.
func clash(e lab.Experiment, a, b *item) bool {
	if page, _ := pages.Find(e.ID); page.Takes != kit.ManyFiles {
		return a.readBy(e) != nil && b.readBy(e) != nil
	}
	first, _ := lab.Find(Shelf(e.ID))
	if first.Subject == nil || !a.recognisedBy(first) || !b.recognisedBy(first) || a.about(first) == "" || b.about(first) == "" {
		return false
	}
	bases := func(it *item) (names []string) {
		for _, f := range it.members() {
			if strings.Contains(f.Name, "/") && lab.Recognises(first, f) {
				names = append(names, strings.ToLower(f.Stem()))
			}
		}
		return names
	}
	others := bases(b)
	return a.about(first) != b.about(first) || slices.ContainsFunc(bases(a), func(name string) bool { return slices.Contains(others, name) })
}

func (it *item) members() (files []input.File) {
	for _, f := range it.files {
		files = append(files, f.File)
	}
	files, _, _ = lab.Unzip(files) // a run reports what is wrong with a zip
	return files
}

func (it *item) about(e lab.Experiment) string {
	if it.subject == nil {
		it.subject = new(e.Subject(it.members()))
	}
	return *it.subject
}

// isSuperseded reports that nothing is lost with an item, since its namesake has the same
// bytes, or it is an earlier state of a file on disk, which a browser cannot read again.
func (it *item) isSuperseded(newer *item) bool {
	digest := func(f *file) (sum [sha256.Size]byte, err error) {
		hash := sha256.New()
		_, err = io.Copy(hash, f.Open())
		return [sha256.Size]byte(hash.Sum(nil)), err
	}
	theirs := map[string]*file{}
	for _, f := range newer.files {
		theirs[f.Name] = f
	}
	return !slices.ContainsFunc(it.files, func(f *file) bool {
		if theirs[f.Name] == f {
			return false
		}
		if theirs[f.Name] == nil || theirs[f.Name].Size != f.Size { // one byte shows whether it can still be read
			_, err := io.CopyN(io.Discard, f.Open(), min(f.Size, 1))
			return err == nil
		}
		mine, err := digest(f)
		other, _ := digest(theirs[f.Name])
		return err == nil && mine != other
	})
}

// rename moves a file into a folder of the new name, since readers go by its own.
func (it *item) rename(name string) {
	files := make([]*file, len(it.files))
	for i, f := range it.files {
		files[i] = new(*f)
		_, within, inFolder := strings.Cut(f.Name, "/")
		if !inFolder {
			within = f.Name
		}
		files[i].Name = path.Join(name, within)
	}
	it.name, it.files = name, files
}

// Displaced names what the latest drop on an experiment's page has set aside.
func (w *Workspace) Displaced(experiment string) (names []string) {
	for _, it := range w.where(func(it *item) bool { return it.displaced && it.shelf() == Shelf(experiment) }) {
		names = append(names, it.name)
	}
	return names
}

// Remove removes files and folders by their [Names]: a page's own if it has them, or else everyone's.
func (w *Workspace) Remove(experiment string, names ...string) {
	for _, name := range names {
		own := func(it *item) bool { return it.name == name && experiment != "" && it.shelf() == Shelf(experiment) }
		found := w.where(own)
		w.drop(func(it *item) bool {
			return own(it) || it.name == name && (len(found) == 0 || it.givenTo == "" && it.files[0] == found[0].files[0])
		})
	}
}

func (w *Workspace) drop(gone func(*item) bool) {
	for _, it := range w.where(gone) {
		w.forget(it)
	}
	w.items = slices.DeleteFunc(w.items, gone)
}

// forget drops what was worked out from an item.
func (w *Workspace) forget(it *item) {
	if slices.Contains(Names(w.passedFrom), it.name) {
		w.Pass(nil, nil)
	}
}
