// Package lab runs groundlab's experiments by name, as the page and the CLI do.
// The same request gives the same result on every platform.
package lab

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"groundlab/engine/input"
	"groundlab/engine/lab/internal/experiment"
	"groundlab/engine/model"
	"groundlab/engine/records"
	"groundlab/engine/text"
)

type (
	// Experiment declares an experiment's knobs and the files that it takes.
	Experiment = experiment.Experiment
	// Knob declares one setting: its type, default and range.
	Knob = experiment.Knob
	// Knobs holds a valid value for every knob of an experiment.
	Knobs = experiment.Knobs
	// Metric is a headline figure, NaN where it is undefined.
	Metric = experiment.Metric
	// Table is a result's rows, made on demand.
	Table = experiment.Table
	// Cache keeps built worlds and parsed files between runs. One run uses it at
	// a time.
	Cache = experiment.Cache
)

// The kinds of [Knob].
const (
	Int    = experiment.KindInt
	Float  = experiment.KindFloat
	Bool   = experiment.KindBool
	Choice = experiment.KindChoice
	Text   = experiment.KindText
)

// NewCache makes a cache of about limit bytes.
func NewCache(limit int64) *Cache { return experiment.NewCache(limit) }

// Request names an experiment and its settings. Only Experiment is required.
type Request struct {
	Experiment string
	// Knobs holds values as they are typed in a link or a command.
	Knobs map[string]string
	// Files are the user's own. Without any, the experiment uses the built-in
	// files named by Example, or else its first.
	Files   []input.File
	Example string

	// Model answers an experiment's calls. Without it they are answered by a
	// recording among Files, or else by the built-in one.
	Model *model.Session
	// ModelDefaults gives knobs their [Knob.ModelDefault], as a recording among
	// Files does.
	ModelDefaults bool
	// Classifier and ClassifierDefaults are the same for an entailment model.
	Classifier         *model.Session
	ClassifierDefaults bool

	Cache    *Cache
	Progress func(done, total int)
	// Calls is the part of Progress that counts the calls of a live model, and Pairs
	// the part that counts a live classifier's pairs.
	Calls, Pairs func(done, total int)
}

// Find returns the experiment with that id.
func Find(id string) (Experiment, error) {
	for _, list := range slices.Concat(labs, []func() []Experiment{declared}) {
		for _, e := range list() {
			if e.ID == id {
				return e, nil
			}
		}
	}
	var ids []string
	for _, e := range declared() {
		ids = append(ids, e.ID)
	}
	return Experiment{}, text.M("experiment.unknown", "experiment", id, "experiments", ids)
}

// Run runs an experiment. Its errors are a [text.Message] that names the bad
// input, or the context's. A [model.Failure] or [model.Missing] holds one too, and
// may come with the result so far.
func Run(ctx context.Context, request Request) (*Result, error) {
	job, err := Prepare(ctx, request)
	if err != nil {
		return nil, err
	}
	if len(job.Problems) > 0 {
		return nil, job.Problems[0]
	}
	return job.Run()
}

// Job is a request whose knobs have been read, ready to run.
type Job struct {
	// Experiment is the declaration. A sweep's includes the swept experiment's knobs.
	Experiment Experiment
	Knobs      Knobs
	// Problems are the bad knobs. Each has its default in Knobs.
	Problems []text.Message
	// Readings says how a run read its files' records, even if it then failed.
	Readings []*records.Reading

	in      experiment.Input
	example string
	unfit   error // why the files cannot be used

	typed             map[string]string
	model, classifier *model.Session
	recordings        []*model.Recording
	onCall, onPair    func(done, total int)
	points            []Knobs // of a sweep, once [Job.Idle] has needed them
}

// Prepare reads a request's knobs without refusing the bad ones, for a caller
// that shows controls before the result. It fails only on an unknown experiment.
func Prepare(ctx context.Context, request Request) (*Job, error) {
	e, err := Find(request.Experiment)
	if err != nil {
		return nil, err
	}
	if name, given := request.Knobs["example"]; given { // as a link names it
		request.Example, request.Knobs = name, maps.Clone(request.Knobs)
		delete(request.Knobs, "example")
	}
	if e.ID == sweepID {
		e = sweepOf(request.Knobs)
	}
	job := &Job{Experiment: e, in: experiment.Input{Ctx: ctx, Cache: request.Cache, OnProgress: request.Progress}}
	job.typed = request.Knobs
	job.unfit = job.chooseFiles(request)
	request.Knobs = job.typed // with the code of a .py file
	var own []input.File
	if job.in.Own || request.Example != "" {
		own = job.in.Files
	}
	job.onCall, job.onPair = request.Calls, request.Pairs
	if e.UsesModel {
		job.model = request.Model
	}
	if e.UsesClassifier {
		job.classifier = request.Classifier
	}
	job.typed = job.withModelDefaults(request)
	job.Knobs, job.Problems = experiment.Resolve(e, job.typed, own)
	job.in.Knobs = job.Knobs
	return job, nil
}

// Run runs the job.
func (j *Job) Run() (*Result, error) {
	if j.unfit != nil {
		return nil, j.unfit
	}
	in := j.in
	j.Readings, in.Readings = nil, &j.Readings
	err := j.connect(&in)
	if err != nil {
		return nil, err
	}
	value, warnings, err := experiment.Run(j.Experiment, &in)
	if cancelled := in.Ctx.Err(); cancelled != nil {
		return nil, cancelled
	}
	stopped := cmp.Or(in.Model.Stopped, in.Classifier.Stopped)
	if err != nil && stopped == nil {
		return nil, err
	}
	if err != nil {
		err = stopped // however the experiment wrapped it
	}
	if value == nil {
		return nil, err
	}
	result := &Result{Experiment: j.Experiment.ID, Example: j.example, Knobs: j.Knobs, Warnings: append(in.Model.Warnings(), warnings...), Readings: j.Readings, Value: value}
	result.Metrics, result.Tables = experiment.Outputs(value)
	result.Model, result.Classifier = answerer(in.Model, in.ModelInfo()), answerer(in.Classifier, in.ClassifierInfo())
	return result, err
}
