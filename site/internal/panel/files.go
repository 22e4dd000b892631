package panel

import (
	"slices"

	"groundlab/engine/input"
	"groundlab/engine/lab"
	"groundlab/site/internal/kit"
	"groundlab/site/internal/link"
	"groundlab/site/internal/pages"
	"groundlab/site/internal/workspace"
)

// Reader returns the page that says how a link's files are read: its own, or the
// swept experiment's. It reports whether there is one that reads any.
func Reader(l link.Link) (kit.Page, bool) {
	id := l.Path
	if id == "sweep" {
		id = l.Get("of")
	}
	page, _ := pages.Find(id)
	e, _ := lab.Find(id)
	return page, workspace.Reads(e)
}

// chooseFiles finds the user's files for the page, and those that its link names
// but the workspace lacks.
func (p *Panel) chooseFiles() {
	id, wanted := p.Reader.Experiment, p.Link.Files()
	recordings := p.Workspace.Recordings(id)
	if p.Link.Get("example") == "" {
		p.Files = p.Workspace.For(id)
	}
	names := workspace.Names(slices.Concat(p.Files, recordings))
	p.Missing = slices.DeleteFunc(slices.Clone(wanted), func(name string) bool { return slices.Contains(names, name) })
	p.Recording = one(recordings, wanted)
	if p.Reader.OneFile {
		p.Files = one(p.Files, wanted)
	}
}

// one keeps the file or folder that the link names, or else the newest.
func one(files []input.File, wanted []string) []input.File {
	names := workspace.Names(files)
	if len(names) == 0 {
		return nil
	}
	at := slices.IndexFunc(names, func(name string) bool { return slices.Contains(wanted, name) })
	if at < 0 {
		at = len(names) - 1
	}
	return workspace.Named(files, names[at])
}

// FileNames names the user's files and recording that the panel reads.
func (p *Panel) FileNames() []string { return workspace.Names(slices.Concat(p.Files, p.Recording)) }

// request stands for some settings. Their example comes before the user's files.
func (p *Panel) request(experiment string, settings link.Link) lab.Request {
	r := p.Workspace.Request(experiment, settings, p.Files)
	if p.ownPage {
		r.Files, r.Model = slices.Concat(r.Files, p.Recording), p.Live.Session()
	}
	return r
}

// inherited gives the knobs that another page has passed to this one.
func inherited(page kit.Page, passed map[string]string) link.Link {
	return link.Link{}.WithAll(passed).Only(func(name string) bool { return slices.Contains(page.Inherits, name) })
}

// FileKnobs lists the parameters that speak of some files, and so go when they change.
func FileKnobs(page kit.Page) []string {
	return slices.Concat(page.FileKnobs, page.Inherits, []string{link.FilesParam, "fields", "where"})
}
