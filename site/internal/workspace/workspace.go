// Package workspace holds the files that the user has given. They belong to the page
// that they were dropped on, and the audit's pages, being views of one study, share
// theirs. Files that were dropped on no such page serve any that has none of its own.
package workspace

import (
	"slices"
	"strings"
	"sync"

	"groundlab/engine/input"
	"groundlab/engine/lab"
	"groundlab/engine/model"
)

// Workspace is the user's files, and what has been worked out from them.
type Workspace struct {
	// Course holds the examples that a teacher baked into the page.
	Course []Example
	// Reopened is the saved result that the user gave last, if any.
	Reopened *Saved

	items      []*item // the newest is last
	passed     map[string]string
	passedFrom []input.File
}

// item is a file or a folder, on one shelf.
type item struct {
	name  string
	files []*file
	// givenTo is an experiment, or "".
	givenTo string
	// aside says that it is not read. displaced says that the latest drop made it so.
	aside, displaced bool
	subject          *string
}

type file struct {
	input.File
	recognised map[string]bool
	// recorded lists the runs of a model's recording, and is nil for any other file.
	recorded []model.Run
	fields   func() []string
	// members gives the files in a zip, and for any other file, itself.
	members func() []*file
}

func newFile(f input.File) *file {
	made := &file{File: f, recognised: map[string]bool{}, recorded: RecordedRuns(f), fields: sync.OnceValue(func() []string { return lab.Fields(f) })}
	made.members = sync.OnceValue(func() (members []*file) {
		if f.Ext() != ".zip" {
			return []*file{made}
		}
		unzipped, _, _ := lab.Unzip([]input.File{f}) // a run reports what is wrong with a zip
		for _, member := range unzipped {
			members = append(members, newFile(member))
		}
		return members
	})
	return made
}

// Shelf names the pages that share their files.
func Shelf(experiment string) string {
	if e, _ := lab.Find(experiment); e.Lab == "audit" {
		return e.Lab
	}
	return experiment
}

func (it *item) shelf() string { return Shelf(it.givenTo) }

func (f *file) recognisedBy(e lab.Experiment) bool {
	yes, asked := f.recognised[e.ID]
	if !asked {
		yes = f.recorded == nil && lab.Recognises(e, f.File)
		f.recognised[e.ID] = yes
	}
	return yes
}

func (it *item) recognisedBy(e lab.Experiment) bool {
	return slices.ContainsFunc(it.files, func(f *file) bool { return f.recognisedBy(e) })
}

// readBy gives the files that e reads of an item: those that it recognises, and those
// given to its page, so that a flawed file is refused with its cause. But a file is
// left to a page that knows it, if e does not take its kind or shares that page's shelf.
func (it *item) readBy(e lab.Experiment) (files []input.File) {
	notes := it.givenTo == "" && e.ID == notesReader && !slices.ContainsFunc(lab.Experiments(), it.recognisedBy)
	for _, f := range it.files {
		accepted := slices.Contains(e.Accepts, f.Ext()) || f.Ext() == ".zip"
		theirs := func(other lab.Experiment) bool {
			return (!accepted || Shelf(other.ID) == Shelf(e.ID)) && f.recognisedBy(other)
		}
		given := it.givenTo == e.ID && f.recorded == nil
		if f.recognisedBy(e) || notes && isProse(f.File) || given && !slices.ContainsFunc(lab.Experiments(), theirs) {
			files = append(files, f.File)
		}
	}
	return files
}

// notesReader takes the prose that is nothing else.
const notesReader = "retrieve"

func isProse(f input.File) bool {
	if f.Ext() == ".zip" {
		members, _, _ := lab.Unzip([]input.File{f}) // a run reports what is wrong with a zip
		return slices.ContainsFunc(members, func(m input.File) bool { return m.Ext() != ".zip" && isProse(m) })
	}
	return slices.Contains([]string{".md", ".markdown", ".txt"}, f.Ext())
}

func (w *Workspace) where(keep func(*item) bool) []*item {
	return slices.DeleteFunc(slices.Clone(w.items), func(it *item) bool { return !keep(it) })
}

// inUse gives the items that an experiment's page reads, the newest last.
func (w *Workspace) inUse(e lab.Experiment) []*item {
	if !Reads(e) {
		return nil
	}
	shelf := Shelf(e.ID)
	if own := w.where(func(it *item) bool { return it.shelf() == shelf && it.readBy(e) != nil }); len(own) > 0 {
		return slices.DeleteFunc(own, func(it *item) bool { return it.aside })
	}
	var taken []*item
	for _, it := range slices.Backward(w.where(func(it *item) bool { return it.givenTo == "" && !it.aside && it.readBy(e) != nil })) {
		if !slices.ContainsFunc(taken, func(newer *item) bool { return clash(e, it, newer) }) {
			taken = slices.Insert(taken, 0, it)
		}
	}
	return taken
}

// recording gives the newest item that holds a recording of an experiment, or nil.
func (w *Workspace) recording(experiment string) *item {
	for _, it := range slices.Backward(w.items) {
		if !it.aside && it.recordings(experiment) != nil {
			return it
		}
	}
	return nil
}

func (it *item) recordings(experiment string) (files []input.File) {
	for _, f := range it.files {
		if slices.ContainsFunc(f.recorded, func(run model.Run) bool { return run.Experiment == experiment || run.Knobs["of"] == experiment }) {
			files = append(files, f.File)
		}
	}
	return files
}

// Recording gives the recordings that an experiment's page plays unless it is told otherwise.
func (w *Workspace) Recording(experiment string) []input.File {
	if it := w.recording(experiment); it != nil {
		return it.recordings(experiment)
	}
	return nil
}

// InUse names the files, folders and recording that an experiment's page reads.
func (w *Workspace) InUse(experiment string) (names []string) {
	e, _ := lab.Find(experiment)
	for _, it := range w.inUse(e) {
		names = append(names, it.name)
	}
	if it := w.recording(experiment); it != nil && !slices.Contains(names, it.name) {
		names = append(names, it.name)
	}
	return names
}

func (it *item) serves(e lab.Experiment) bool {
	return it.readBy(e) != nil || it.recordings(e.ID) != nil
}

// find gives the item of that name that serves a page, its own before another's, or nil.
func (w *Workspace) find(e lab.Experiment, name string) (found *item) {
	for _, it := range w.items {
		if it.name == name && it.serves(e) && (found == nil || found.shelf() != Shelf(e.ID)) {
			found = it
		}
	}
	return found
}

// Named gives the files and the recordings that go by some names, and the names that it lacks.
func (w *Workspace) Named(experiment string, names []string) (files, recordings []input.File, missing []string) {
	e, _ := lab.Find(experiment)
	for _, name := range names {
		if it := w.find(e, name); it == nil {
			missing = append(missing, name)
		} else {
			files, recordings = append(files, it.readBy(e)...), append(recordings, it.recordings(experiment)...)
		}
	}
	return files, recordings, missing
}

// Serves reports whether an experiment's page could read the file or folder of that name.
func (w *Workspace) Serves(experiment, name string) bool {
	e, _ := lab.Find(experiment)
	return w.find(e, name) != nil
}

// All names every file and folder, the newest last.
func (w *Workspace) All() (names []string) {
	seen := map[string]bool{}
	for _, it := range w.items {
		if !seen[it.name] {
			names, seen[it.name] = append(names, it.name), true
		}
	}
	return names
}

// RecordedRuns lists the runs that a file is a recording of. A damaged recording
// has none, so that the page that was given it says what is wrong.
func RecordedRuns(f input.File) []model.Run {
	if !slices.Contains([]string{".jsonl", ".ndjson", ".json"}, f.Ext()) || !model.IsRecording(f) {
		return nil
	}
	recording, err := model.ReadRecording(f)
	if err != nil {
		return nil
	}
	var runs []model.Run
	for _, part := range recording.Parts() {
		runs = append(runs, part.Runs...)
	}
	return runs
}

// Pass keeps knobs that one page worked out from some files, for other pages,
// until one of those files is removed or replaced.
func (w *Workspace) Pass(knobs map[string]string, from []input.File) {
	w.passed, w.passedFrom = knobs, from
}

// Passed returns the knobs that were passed last.
func (w *Workspace) Passed() map[string]string { return w.passed }

// Names names files as the user gave them, in order: a folder counts once.
func Names(files []input.File) (names []string) {
	seen := map[string]bool{}
	for _, f := range files {
		if !seen[top(f)] {
			seen[top(f)] = true
			names = append(names, top(f))
		}
	}
	return names
}

func top(f input.File) string {
	name, _, _ := strings.Cut(f.Name, "/")
	return name
}

// Reads reports whether an experiment takes any file, be it only a recording.
func Reads(e lab.Experiment) bool { return len(e.Accepts) > 0 || e.UsesModel }
