// Package workspace holds the files that the user has given, on whichever page.
// Each page takes those that it can read.
package workspace

import (
	"slices"
	"strings"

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

	files      []*file // the newest is last
	passed     map[string]string
	passedFrom []input.File
}

type file struct {
	input.File
	givenTo    string // an experiment, or ""
	recognised map[string]bool
	// recorded lists the runs of a model's recording, and is nil for any other file.
	recorded []model.Run
}

func (f *file) recognisedBy(e lab.Experiment) bool {
	yes, asked := f.recognised[e.ID]
	if !asked {
		yes = lab.Recognises(e, f.File)
		f.recognised[e.ID] = yes
	}
	return yes
}

// readBy says that e reads what it recognises, and what was given to its page, so
// that a flawed file is refused with its cause. But a kind of file that e does not
// take is left to an experiment that does.
func (f *file) readBy(e lab.Experiment) bool {
	if f.givenTo != e.ID {
		return f.recognisedBy(e)
	}
	return slices.Contains(e.Accepts, f.Ext()) || f.Ext() == ".zip" || f.recognisedBy(e) || !slices.ContainsFunc(lab.Experiments(), f.recognisedBy)
}

// Add adds files that were given to an experiment's page. Each replaces any of its name.
func (w *Workspace) Add(experiment string, files []input.File) {
	names := map[string]bool{}
	for _, f := range files {
		names[f.Name] = true
	}
	w.drop(func(f *file) bool { return names[f.Name] })
	for _, f := range files {
		w.files = append(w.files, &file{f, experiment, map[string]bool{}, RecordedRuns(f)})
	}
}

// Remove removes files and folders by their [Names].
func (w *Workspace) Remove(names ...string) {
	w.drop(func(f *file) bool { return slices.Contains(names, top(f.File)) })
}

func (w *Workspace) drop(gone func(*file) bool) {
	w.files = slices.DeleteFunc(w.files, func(f *file) bool {
		if gone(f) && slices.ContainsFunc(w.passedFrom, func(source input.File) bool { return source.Name == f.Name }) {
			w.Pass(nil, nil)
		}
		return gone(f)
	})
}

// For returns the files that an experiment reads, the newest last.
func (w *Workspace) For(experiment string) (files []input.File) {
	e, _ := lab.Find(experiment)
	for _, f := range w.files {
		if Reads(e) && f.recorded == nil && f.readBy(e) {
			files = append(files, f.File)
		}
	}
	return files
}

// Recordings returns the recordings of an experiment, the newest last.
func (w *Workspace) Recordings(experiment string) (files []input.File) {
	for _, f := range w.files {
		if slices.ContainsFunc(f.recorded, func(run model.Run) bool { return run.Experiment == experiment || run.Knobs["of"] == experiment }) {
			files = append(files, f.File)
		}
	}
	return files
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
	return recording.Runs
}

// All returns every file, the newest last.
func (w *Workspace) All() (files []input.File) {
	for _, f := range w.files {
		files = append(files, f.File)
	}
	return files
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

// Named keeps the files that go by one of [Names].
func Named(files []input.File, name string) []input.File {
	return slices.DeleteFunc(slices.Clone(files), func(f input.File) bool { return top(f) != name })
}

func top(f input.File) string {
	name, _, _ := strings.Cut(f.Name, "/")
	return name
}

// Reads reports whether an experiment takes any file, be it only a recording.
func Reads(e lab.Experiment) bool { return len(e.Accepts) > 0 || e.UsesModel }
