package workspace

import (
	"slices"

	"groundlab/engine/lab"
)

// Kind is a sort of file that users bring. Its wording is under data.kind.ID.
type Kind struct {
	ID string
	// Asks lists the pages to offer for it, the likeliest first. It is nil for a kind that only goes with another.
	Asks []string
	// knownTo is the experiment that recognises it.
	knownTo string
}

// Kinds lists them. A file is of the first kind that fits, so a plan stands before the
// questions that calibrate also knows, and a study before replay's traces.
var Kinds = []Kind{
	{"rag", []string{"check-rag", "ship"}, "check-rag"},
	{"resampled", []string{"check-text"}, "check-text"},
	{"verdicts", []string{"judge"}, "judge"},
	{"solutions", []string{"rank-samples"}, "rank-samples"},
	{"scores", []string{"evaluate"}, "evaluate"},
	{"results", []string{"compare"}, "compare"},
	{"study", []string{"audit", "dataset"}, "dataset"},
	{"plan", []string{"rules"}, "rules"},
	{"questions", nil, "calibrate"},
	{"trace", nil, "replay"},
	{"outputs", nil, "challenge"},
	{"documents", []string{"retrieve"}, notesReader},
}

// Description is what the start of a file, or of each file of a folder, tells of it.
type Description struct {
	Kinds []Kind
	// Asks lists the pages that can read it, the likeliest first.
	Asks  []string
	Files int
	// Fields are the columns or keys of a single file, and Ext is its extension.
	Fields []string
	Ext    string
}

// Is reports whether it is, or holds, a file of that kind.
func (d Description) Is(kind string) bool {
	return slices.ContainsFunc(d.Kinds, func(k Kind) bool { return k.ID == kind })
}

// Describe says what the file or folder of that name is.
func (w *Workspace) Describe(name string) (d Description) {
	it := w.newest(name)
	var files []*file
	for _, f := range it.files {
		files = append(files, f.members()...)
	}
	for _, f := range files {
		if k, known := f.kind(); known && !d.Is(k.ID) {
			d.Kinds = append(d.Kinds, k)
		}
	}
	if d.Kinds == nil && slices.ContainsFunc(files, func(f *file) bool { return isProse(f.File) }) {
		d.Kinds = Kinds[len(Kinds)-1:]
	}
	for _, k := range d.Kinds {
		d.Asks = append(d.Asks, k.Asks...)
	}
	for _, e := range lab.Experiments() {
		if !slices.Contains(d.Asks, e.ID) && w.Serves(e.ID, name) && (e.ID != "replay" || d.Is("trace")) {
			d.Asks = append(d.Asks, e.ID)
		}
	}
	d.Files = len(files)
	if only := it.files[0]; len(it.files) == 1 && only.recorded == nil {
		d.Fields, d.Ext = only.fields(), only.Ext()
	}
	return d
}

func (f *file) kind() (Kind, bool) {
	if f.recorded != nil {
		return Kind{ID: "recording"}, true
	}
	for _, k := range Kinds {
		if e, _ := lab.Find(k.knownTo); f.recognisedBy(e) {
			return k, true
		}
	}
	return Kind{}, false
}

// newest gives the last item of that name, or nil.
func (w *Workspace) newest(name string) *item {
	for _, it := range slices.Backward(w.items) {
		if it.name == name {
			return it
		}
	}
	return nil
}
