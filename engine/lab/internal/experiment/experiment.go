// Package experiment is how an experiment declares itself. Controls, validation,
// links, CLI help, sweeps, JSON and CSV all derive from that one declaration.
// Package lab runs the declarations and exports the types that callers see.
package experiment

import (
	"io/fs"
	"path"
	"slices"

	"groundlab/engine/input"
	"groundlab/engine/text"
)

// Experiment is a function of knobs and files to a typed result.
type Experiment struct {
	ID    string
	Lab   string // "grounding", "verifier", "audit" or "data"
	Knobs []Knob
	// Retired names the knobs that stored links and results may hold, and that no
	// longer mean anything. They are passed over.
	Retired []string
	// Of is, for a sweep, the id of the experiment that it runs.
	Of string

	// Accepts lists the extensions of the files that it reads, such as ".csv".
	// Zips are unpacked first, and any other file is reported as skipped.
	Accepts []string
	// Recognises tells, from a name and the first bytes, whether an accepted file
	// is meant for this experiment. A page asks it of files that were given to
	// another page. Nil recognises none.
	Recognises func(input.File) bool
	// Subject, unless nil, names what some files are about, such as a study by its id,
	// or gives "". A page does not pool files of two subjects unasked.
	Subject func([]input.File) string
	// TakesLabels says that a filled-in to_label table goes to [Input.Labels].
	TakesLabels bool
	// TakesCode, unless nil, tells from the typed knobs whether a .py file is the value of the knob code.
	TakesCode func(typed map[string]string) bool
	// Examples are built-in sets of files. The first stands in when the user
	// gives none.
	Examples []Example

	// Cost estimates from the knobs how many seconds a run takes in a browser. A
	// run or a sweep that costs over a minute is refused. Nil means that the knobs
	// cannot make it slow.
	Cost func(Knobs) float64

	// UsesModel says that it may call [Input.Chat] or [Input.Embed]. A recording
	// among the user's files then answers those calls, and is not in [Input.Files].
	UsesModel bool
	// Simulated, unless nil, tells the knobs at which the simulation plays every part, so that no model is of use.
	Simulated func(Knobs) bool
	// Recording names the file of Recordings that answers when the user brings no
	// model. It may be nil, or return "".
	Recording  func(Knobs) string
	Recordings fs.FS
	// UsesClassifier says, beside UsesModel, that it may call [Input.Classify].
	// ClassifierRecording is as Recording, for those calls. Both may name one file.
	UsesClassifier      bool
	ClassifierRecording func(Knobs) string

	check func(Knobs) error
	run   func(*Input) (any, error)
}

// Example is a named set of invented files.
type Example struct {
	Name  string
	Files func() []input.File
	// Template says that the files are only for download, so a run does not make them.
	Template bool
}

// Embedded gives the files of one folder of compiled-in examples.
func Embedded(examples fs.FS, folder string) func() []input.File {
	return func() (files []input.File) {
		names, _ := fs.Glob(examples, "examples/"+folder+"/*") // the pattern is well formed
		for _, name := range names {
			data, _ := fs.ReadFile(examples, name) // and the file is compiled in
			files = append(files, input.Bytes(path.Base(name), data))
		}
		return files
	}
}

// Define gives e its function. The result's fields carry the tags that
// [Outputs] describes. check may be nil; it refuses knobs that are each in range
// but do not go together, before any work starts. When its model fails, run may
// return the result so far together with that error.
func Define[R any](e Experiment, check func(Knobs) error, run func(*Input) (*R, error)) Experiment {
	e.check = check
	e.run = func(in *Input) (any, error) {
		result, err := run(in)
		if result == nil {
			return nil, err
		}
		return result, err
	}
	return e
}

// Check applies e's check of knobs taken together, and the limit on its cost.
func Check(e Experiment, knobs Knobs) error {
	if e.check != nil {
		if err := e.check(knobs); err != nil {
			return err
		}
	}
	return afford(e, knobs, e.Cost)
}

// Limit refuses a job whose size, the product of the knobs that formula names,
// is above limit.
func Limit(formula string, size, limit float64) error {
	if size > limit {
		return text.M("knobs.too_much", "formula", formula, "size", size, "limit", limit)
	}
	return nil
}

// Knob returns the declaration of the knob with that name.
func (e Experiment) Knob(name string) (Knob, bool) {
	i := slices.IndexFunc(e.Knobs, func(k Knob) bool { return k.Name == name })
	if i < 0 {
		return Knob{}, false
	}
	return e.Knobs[i], true
}

// Term finds the wording of one of e's knobs, metrics, tables or columns. It
// tries kind.EXPERIMENT.name, then kind.LAB.name, then kind.name, so that a
// shared name is worded once.
func (e Experiment) Term(kind, name string) (m text.Message, found bool) {
	for _, scope := range []string{e.ID + ".", e.Of + ".", e.Lab + ".", ""} {
		m = text.M(kind + "." + scope + name)
		if text.Engine().Has(m.ID) {
			return m, true
		}
	}
	return m, false
}
