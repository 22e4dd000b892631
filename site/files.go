package site

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"groundlab/engine/input"
	"groundlab/engine/text"
	"groundlab/site/internal/link"
	"groundlab/site/internal/pages"
	"groundlab/site/internal/panel"
	"groundlab/site/internal/workspace"
)

// Give adds files to the workspace, and returns the link to go on from. A saved
// result or a recording among them opens its settings. An error, in the page's language, is
// about a file that was refused; the other files are kept all the same.
func (a *App) Give(r Request, files []input.File) (string, error) {
	l := link.Parse(r.Link)
	var refused error
	files = slices.DeleteFunc(slices.Clone(files), func(f input.File) bool {
		if f.Ext() == ".gguf" {
			refused = errors.New(r.ctx().T("site.model.needs_live", "file", f.Name))
			return true
		}
		if f.Ext() != ".json" || strings.Contains(f.Name, "/") {
			return false
		}
		reopened, err := a.Reopen(r, f)
		if reopened != "" {
			l = link.Parse(reopened)
		}
		refused = cmp.Or(refused, err)
		return reopened != "" || err != nil
	})
	if len(files) == 0 {
		return l.String(), refused
	}
	reader, reads := panel.Reader(l)
	awaited := slices.ContainsFunc(workspace.Names(files), func(name string) bool { return slices.Contains(l.Files(), name) })
	next := a.afterChange(l)
	a.workspace.Add(reader.Experiment, files)
	recorded := workspace.RecordedRuns(files[len(files)-1])
	switch {
	case awaited: // the link's settings are about these very files
		next = l
	case len(recorded) > 0:
		run := recorded[len(recorded)-1]
		next = l.To(run.Experiment).WithAll(run.Knobs)
	case !reads && !r.ctx().Embed:
		next = l.To(pages.YourData)
	}
	return next.String(), refused
}

// Remove takes a file or folder out of the workspace, or with no name all that
// the link's page reads. It returns the link to go on from.
func (a *App) Remove(r Request, name string) string {
	l := link.Parse(r.Link)
	reader, _ := panel.Reader(l)
	read := workspace.Names(slices.Concat(a.workspace.For(reader.Experiment), a.workspace.Recordings(reader.Experiment)))
	next := a.afterChange(l)
	if name == "" {
		a.workspace.Remove(read...)
		return next.String()
	}
	a.workspace.Remove(name)
	if !slices.Contains(read, name) {
		return r.Link
	}
	return next.String()
}

// afterChange forgets all that speaks of the files that a link reads at present.
func (a *App) afterChange(l link.Link) link.Link {
	a.last = nil
	reader, _ := panel.Reader(l)
	gone := append(panel.FileKnobs(reader), "example")
	return l.Without(gone...).Only(func(name string) bool { return !link.IsView(name) })
}

// Reopen gives the link with a saved result's settings, and "" if f is no result.
// Its error is in the page's language.
func (a *App) Reopen(r Request, f input.File) (string, error) {
	c := r.ctx()
	saved, err := workspace.ReadSaved(f)
	if err != nil {
		return "", errors.New(c.Say(text.Of(err)))
	}
	if saved == nil {
		return "", nil
	}
	a.workspace.Reopened = saved
	return c.Link.To(saved.Link.Path).Merge(saved.Link).String(), nil
}
