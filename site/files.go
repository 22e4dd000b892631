package site

import (
	"errors"
	"slices"
	"strings"

	"groundlab/engine/input"
	"groundlab/engine/lab"
	"groundlab/engine/logs"
	"groundlab/engine/model"
	"groundlab/engine/text"
	"groundlab/site/internal/kit"
	"groundlab/site/internal/link"
	"groundlab/site/internal/pages"
	"groundlab/site/internal/panel"
	"groundlab/site/internal/work"
	"groundlab/site/internal/workspace"
)

// Outcome is what came of a change of the files or the model.
type Outcome struct {
	// Link is the link to go on from, and Work is as in a [Frame].
	Link string
	Work map[string]string
	// Remark says what was done, and Refusal what was not. Both are in the page's language.
	Remark, Refusal string
}

// edit is such a change, under way.
type edit struct {
	*App
	desk work.Desk
	link link.Link
	// reader is the experiment whose files the link's page reads, or "".
	reader            string
	remarks, refusals []text.Message
	// labelled says that a table of labels was among the files.
	labelled bool
}

func (a *App) edit(r Request, change func(*edit)) Outcome {
	e := &edit{App: a, desk: a.desk(r), link: link.Parse(r.Link)}
	if page, reads := panel.Reader(e.link); reads {
		e.reader = page.Experiment
	}
	a.last = nil
	change(e)
	c := r.ctx()
	say := func(messages []text.Message) string {
		var all []string
		for _, m := range messages {
			all = append(all, c.Say(m))
		}
		return strings.Join(all, " ")
	}
	return Outcome{e.link.String(), e.desk.Changes, say(e.remarks), say(e.refusals)}
}

// Give takes dropped files. Saved work, a table of labels or a saved result becomes
// work or settings, and a recording opens its run. The rest go to the workspace.
func (a *App) Give(r Request, files []input.File) Outcome {
	return a.edit(r, func(e *edit) {
		files = slices.DeleteFunc(slices.Clone(files), e.takeIn)
		if len(files) > 0 {
			e.give(files)
		}
		// At the door, and so beside a log, it is for the user to say which question the labels serve.
		if e.labelled && !pages.Of(e.link).Labelled && e.link.Path != pages.YourData {
			e.moveTo(e.link.To(e.desk.LabelsPage()))
		}
	})
}

// takeIn reports a file that is no input, and does with it what there is to do.
func (e *edit) takeIn(f input.File) bool {
	var err error
	loose := !strings.Contains(f.Name, "/")
	switch {
	case f.Ext() == ".gguf", f.Ext() == ".onnx":
		err = text.M("site.model.needs_live", "file", f.Name)
	case f.Ext() == ".safetensors":
		err = text.M("site.classifier.safetensors", "file", f.Name)
	case !loose:
		return false
	case f.Ext() == ".py":
		err = e.openCode(f)
	case f.Ext() == ".json" && work.IsFile(f):
		err = e.restore(f)
	case logs.HoldsJudgements(f):
		err = e.importLabels(f)
	case f.Ext() == ".json":
		if err = e.reopen(f); errors.Is(err, errNoResult) {
			return false
		}
	default:
		return false
	}
	if err != nil {
		e.refusals = append(e.refusals, text.Of(err))
	}
	return true
}

func (e *edit) restore(f input.File) error {
	calls, err := e.desk.Restore(f)
	if err != nil {
		return err
	}
	for name, lines := range calls {
		err = errors.Join(err, e.runner.Calls.Add(name, lines))
	}
	e.remarks = append(e.remarks, text.M("work.restored", "file", f.Name))
	e.link = e.link.Without("student") // the saved work says whose it is
	if !e.link.Embeds() && e.reader == "" && !strings.HasPrefix(e.link.Path, "lesson") {
		e.link = e.link.To(pages.YourWork)
	}
	return err
}

func (e *edit) importLabels(f input.File) error {
	labels, warnings, err := logs.ReadJudgements(f)
	if err != nil {
		return err
	}
	if all, _ := e.desk.AllLabels().With(labels); len(all) > logs.MaxJudgements {
		return text.M("judgements.too_many", "limit", logs.MaxJudgements)
	}
	e.desk.AddLabels(labels)
	e.remarks, e.refusals = append(e.remarks, text.M("work.labels_read", "n", len(labels), "file", f.Name)), append(e.refusals, warnings...)
	e.labelled = true
	return nil
}

var errNoResult = errors.New("no result")

// reopen goes to a saved result's settings.
func (e *edit) reopen(f input.File) error {
	saved, err := workspace.ReadSaved(f)
	if err != nil {
		return err
	}
	if saved == nil {
		return errNoResult
	}
	e.workspace.Reopened = saved
	e.moveTo(e.desk.Adopt(e.link.To(saved.Link.Path).Merge(saved.Link)))
	return nil
}

func (e *edit) moveTo(l link.Link) {
	e.link, e.reader = l, ""
	if page, reads := panel.Reader(l); reads {
		e.reader = page.Experiment
	}
}

func (e *edit) give(files []input.File) {
	if reader, _ := lab.Find(e.reader); len(reader.Accepts) == 0 && !slices.ContainsFunc(files, model.IsRecording) {
		e.reader = "" // a page that reads only recordings passes other files on
	}
	place := e.desk.Open(e.link, "")
	names, wanted := workspace.Names(files), place.Files
	_, _, missing := e.workspace.Named(e.reader, wanted)
	var unread []string
	e.desk.Refile(func() { unread = e.workspace.Add(e.reader, files, place.HasWork()) })
	recorded := workspace.RecordedRuns(files[len(files)-1])
	switch {
	case slices.ContainsFunc(names, func(name string) bool { return slices.Contains(missing, name) }):
		e.complete(wanted)
	case len(recorded) > 0:
		run := recorded[len(recorded)-1]
		e.moveTo(e.link.To(run.Experiment).WithAll(run.Knobs))
		e.desk.Read(e.reader, nil)
		e.link = e.desk.Adopt(e.link)
	case e.reader == "":
		if !e.link.Embeds() {
			e.link = e.link.To(pages.YourData)
		}
	case len(unread) < len(names):
		kept := e.meantForFiles(wanted)
		e.readAnew()
		if len(kept.Names()) > 0 {
			e.link = e.desk.Adopt(e.link.Merge(kept))
		}
	}
	if len(unread) > 0 {
		e.refusals = append(e.refusals, text.M("site.files.unread", "n", len(unread), "names", unread))
	}
}

// meantForFiles gives what of a link is to outlast the first files that its page is given:
// a query of the user's own, or every knob of a result that was saved without its files' names.
func (e *edit) meantForFiles(before []string) link.Link {
	page, saved := pages.Of(e.link), e.workspace.Reopened
	typed := e.link.Only(func(name string) bool { return name == "query" || name == "filter" })
	ours := func(p kit.Preset) bool {
		return link.Parse("?"+p.Set).Holds(typed) || link.Parse("?"+p.Chinese).Holds(typed)
	}
	switch {
	case len(before) > 0 || e.link.Has("example"):
	case saved != nil && saved.Link.Path == e.link.Path && saved.Link.Holds(e.link.Only(link.IsKnob)):
		return e.link.Only(link.IsKnob).Without("marks")
	case !slices.ContainsFunc(page.Presets, ours):
		return typed
	}
	return link.Link{}
}

// complete goes on with files that the page had asked for, and with any others that came with them.
func (e *edit) complete(wanted []string) {
	inUse := e.workspace.InUse(e.reader)
	if _, _, missing := e.workspace.Named(e.reader, wanted); len(missing) > 0 || len(inUse) <= len(wanted) {
		return
	}
	if e.link.Has(link.FilesParam) {
		e.link = e.link.WithFiles(inUse)
		e.link = e.desk.Adopt(e.link)
	}
	e.desk.Read(e.reader, inUse)
}

// readAnew turns the page to its files, and forgets all that its link says of others.
func (e *edit) readAnew() {
	page, _ := panel.Reader(e.link)
	gone := append(panel.FileKnobs(page), "example")
	e.link = e.link.Without(slices.Concat(gone, page.Pasted)...).Only(func(name string) bool { return !link.IsView(name) })
	e.desk.Read(e.reader, e.workspace.InUse(e.reader))
	e.desk.ShowFiles(e.reader)
}

// Use has a page read files that the workspace holds, whose names have slashes between
// them. With together, it pools them with those that it reads. The page is the
// experiment's, or with "" the link's. A question that is asked at the door is about those files alone.
func (a *App) Use(r Request, experiment, names string, together bool) Outcome {
	return a.edit(r, func(e *edit) {
		if experiment != "" {
			e.moveTo(e.link.To(experiment))
		}
		e.desk.Refile(func() {
			chosen := strings.Split(names, "/")
			e.workspace.Use(e.reader, chosen, together)
			if pages.IsQuestion(experiment) {
				e.workspace.SetOthersAside(experiment, chosen)
			}
		})
		if e.reader != "" {
			e.readAnew()
		}
	})
}

// Remove takes a file or folder out of the workspace, or with no name all that
// the link's page reads.
func (a *App) Remove(r Request, name string) Outcome {
	return a.edit(r, func(e *edit) {
		read := e.desk.Open(e.link, "").Files
		names := []string{name}
		if name == "" {
			names = slices.Concat(read, e.workspace.InUse(e.reader))
		}
		e.desk.Refile(func() { e.workspace.Remove(e.reader, names...) })
		if e.reader != "" && (name == "" || slices.Contains(read, name)) {
			e.readAnew()
		}
	})
}
