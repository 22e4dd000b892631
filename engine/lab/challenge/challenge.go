// Package challenge holds the experiment in which a student's own code is the method.
// Run it with package lab; the structs here are its typed result.
package challenge

import (
	"cmp"
	"slices"

	"groundlab/engine/lab/internal/experiment"
	"groundlab/engine/script"
	"groundlab/engine/task"
	"groundlab/engine/text"
)

// ID is the experiment's.
const ID = "challenge"

// The methods that every task has beside the engine's.
const (
	Yours   = "yours"
	Starter = "starter"
)

// Result sets the student's method beside the starter code and the engine's own.
type Result struct {
	Score     float64 `metric:"score"`
	Baseline  float64 `metric:"baseline"`
	Reference float64 `metric:"reference"`
	Low       float64 `metric:"score_low"`
	High      float64 `metric:"score_high"`
	// Difference is the score less the reference, paired on the same cases.
	Difference     float64 `metric:"difference"`
	DifferenceLow  float64 `metric:"difference_low"`
	DifferenceHigh float64 `metric:"difference_high"`
	CaseCount      int     `metric:"cases"`
	WrongCount     int     `metric:"wrong"`

	Methods []Method         `table:"methods"`
	ByKind  experiment.Table `table:"by_kind"`
	Rows    experiment.Table `table:"cases"`

	Task  task.Task
	Cases []task.Case
	// Wrong lists the student's mistakes among Cases, the worst first.
	Wrong []int
	// Printed is what each call printed. It is nil for a notebook's outputs.
	Printed [][]string
	// Unchanged says that the student's code is still the starter's.
	Unchanged bool
	// Decided says that the difference is more than chance would give.
	Decided bool
}

// Method is one way to do the task: [Yours], [Starter], then the engine's.
type Method struct {
	Name  string  `json:"method"`
	Score float64 `json:"score"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`

	Marks task.Marks `json:"-"`
}

// Experiments lists the one experiment.
func Experiments() []experiment.Experiment {
	const maxWorlds = 20
	e := experiment.Experiment{
		ID: ID, Lab: "grounding", Accepts: []string{".py", ".jsonl", ".json"},
		Recognises: task.HoldsOutputs, TakesCode: func(map[string]string) bool { return true },
		Knobs: experiment.Questions.Of(
			experiment.Choice("task", task.Names()[0], task.Names()...),
			experiment.Seed("seed", 12),
			experiment.With(experiment.Int("worlds", 1, 1, maxWorlds), experiment.Explore(1, 5, 1)),
			experiment.With(experiment.Text("code", "", script.MaxChars), experiment.Multiline),
		),
		Cost: func(k experiment.Knobs) float64 { return 0.4 * float64(k.Int("worlds")) },
	}
	return []experiment.Experiment{experiment.Define(e, nil, run)}
}

func run(in *experiment.Input) (*Result, error) {
	t := task.Named(in.Text("task"))
	if len(in.Files) > 1 {
		return nil, text.M("challenge.one_file")
	}
	if in.Own && in.Text("code") != "" {
		in.Warn(text.M("challenge.file_wins", "file", in.Files[0].Name))
	}
	r := &Result{Task: t}
	program, err := r.compile(in)
	if err != nil {
		return nil, err
	}
	var starter, yours task.Run
	for n := range in.Int("worlds") {
		w, err := loadWorld(in, t, n)
		if err != nil {
			return nil, err
		}
		own := w.starter
		if program != nil {
			own, err = runOnce(in, t, program, w, n)
			if err != nil {
				return nil, err
			}
		}
		r.Cases, starter.Outputs = append(r.Cases, w.cases...), append(starter.Outputs, w.starter.Outputs...)
		yours.Outputs, yours.Printed = append(yours.Outputs, own.Outputs...), append(yours.Printed, own.Printed...)
	}
	if in.Own {
		yours = task.Run{}
		if yours.Outputs, err = t.ReadOutputs(in.Files[0], r.Cases); err != nil {
			return nil, err
		}
	}
	r.Printed = yours.Printed
	r.mark(yours.Outputs, starter.Outputs)
	return r, nil
}

// compile gives the student's program. There is none to run for the starter code, or for a notebook's outputs.
func (r *Result) compile(in *experiment.Input) (*script.Program, error) {
	code := in.Text("code")
	r.Unchanged = !in.Own && (code == "" || code == r.Task.Starter())
	if in.Own || r.Unchanged {
		return nil, nil
	}
	program, err := r.Task.Compile(code)
	if err != nil && !slices.Contains([]string{"", r.Task.Name}, task.Of(code)) {
		return nil, text.M("challenge.other_task", "task", r.Task.Name, "other", task.Of(code))
	}
	return program, err
}

// world is a world's cases, and what the starter code makes of them.
type world struct {
	cases   []task.Case
	starter task.Run
}

type worldKey struct {
	task    string
	seed, n int
}

func loadWorld(in *experiment.Input, t task.Task, n int) (world, error) {
	const worldBytes = 2 << 20
	return experiment.Cached(in, worldKey{t.Name, in.Int("seed"), n}, nil, func() (w world, _ int64, err error) {
		if w.cases, err = t.Cases(int64(in.Int("seed")), n); err != nil {
			return w, 0, err
		}
		starter, err := t.Compile(t.Starter())
		if err == nil {
			w.starter, err = t.Run(in.Ctx, starter, w.cases, progressIn(in, n))
		}
		return w, worldBytes, err
	})
}

type runKey struct {
	worldKey
	code string
}

// runOnce keeps a failure too, since a page asks again at each key that is typed to mend it.
func runOnce(in *experiment.Input, t task.Task, program *script.Program, w world, n int) (task.Run, error) {
	type outcome struct {
		run     task.Run
		failure error
	}
	const runBytes = 2 * task.MaxPrinted
	key := runKey{worldKey{t.Name, in.Int("seed"), n}, in.Text("code")}
	kept, err := experiment.Cached(in, key, nil, func() (outcome, int64, error) {
		run, failure := t.Run(in.Ctx, program, w.cases, progressIn(in, n))
		return outcome{run, failure}, runBytes, in.Ctx.Err()
	})
	return kept.run, cmp.Or(err, kept.failure)
}

func progressIn(in *experiment.Input, world int) func(done, total int) error {
	worlds := in.Int("worlds")
	return func(done, total int) error { return in.Progress(world*total+done, worlds*total) }
}
