package audit

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strconv"

	"groundlab/engine/agent"
	"groundlab/engine/agent/auditor"
	"groundlab/engine/dataset"
	"groundlab/engine/input"
	"groundlab/engine/lab/internal/experiment"
	"groundlab/engine/model"
	"groundlab/engine/text"
)

// Replay compares a saved trace with what its calls give on the files given now.
type Replay struct {
	// File is the trace's name.
	File  string
	Trace *agent.Trace
	// Replayed has every fact of the trace, the unchanged ones too.
	Replayed []agent.Replayed
	// Invented says that the study was made again from the trace's settings.
	Invented bool

	Identical     bool `metric:"identical"`
	Calls         int  `metric:"calls"`
	InputCount    int  `metric:"inputs"`
	ChangedInputs int  `metric:"changed_inputs"`
	FactCount     int  `metric:"facts"`
	ChangedFacts  int  `metric:"changed_facts"`
	// CorrectedFacts are those of ChangedFacts whose cause is [Corrected].
	CorrectedFacts int `metric:"corrected_facts"`

	Inputs      []InputRow      `table:"inputs"`
	Differences []DifferenceRow `table:"differences"`
	Corrections []CorrectionRow `table:"corrections"`
}

// InputRow is a file as it was recorded and as it is now. What is absent is nil.
type InputRow struct {
	File     string      `json:"file"`
	State    agent.State `json:"state"`
	Given    *string     `json:"given"`
	Recorded *string     `json:"recorded_sha256"`
	Now      *string     `json:"sha256"`
}

// DifferenceRow is a fact that did not replay. Its values are as in [FactRow].
type DifferenceRow struct {
	Fact     string       `json:"fact"`
	Key      string       `json:"key"`
	State    agent.State  `json:"state"`
	Cause    Cause        `json:"cause"`
	Recorded any          `json:"recorded"`
	Now      any          `json:"now"`
	Step     int          `json:"step"`
	Call     string       `json:"call"`
	Error    text.Message `json:"error"`
}

// CorrectionRow is a correction, made since the trace, that bears on a step's differences.
type CorrectionRow struct {
	Step       int          `json:"step"`
	Call       string       `json:"call"`
	Facts      []string     `json:"facts"`
	Correction text.Message `json:"correction"`
}

const (
	traceExtension = ".jsonl"
	// madeBy is the setting that names a trace's experiment, unless that is audit.
	madeBy = "experiment"
)

func replayExperiment() experiment.Experiment {
	return experiment.Define(experiment.Experiment{
		ID: "replay", Lab: "audit",
		Knobs:      []experiment.Knob{experiment.Text("trace", "", 1000).In(experiment.Reading)},
		Accepts:    slices.Concat([]string{traceExtension}, dataset.Extensions(), planExtensions()),
		Examples:   replayExamples(),
		Recognises: func(f input.File) bool { return isTrace(f) || isStudyOrPlan(f) },
	}, nil, runReplay)
}

func runReplay(in *experiment.Input) (*Replay, error) {
	file, others, err := chooseTrace(in)
	if err != nil {
		return nil, err
	}
	trace, err := agent.ReadTrace(file)
	if err != nil {
		return nil, err
	}
	if err := needFiles(trace.Inputs, others); err != nil {
		return nil, err
	}
	settings := maps.Clone(trace.Settings)
	madeAt, err := strconv.Atoi(cmp.Or(settings[revisionSetting], "1")) // the first wrote none
	if err != nil || madeAt < 1 {
		return nil, text.M("replay.bad_setting", "file", file.Name, "cause", text.M("replay.bad_revision", "name", revisionSetting))
	}
	if madeAt > revision {
		in.Warn(text.M("replay.later"))
	}
	made := auditExperiment()
	if settings[madeBy] == "chat" {
		made = chatExperiment()
		delete(settings, madeBy)
	}
	then, err := inputOf(made, in, settings, others)
	if err != nil {
		return nil, text.M("replay.bad_setting", "file", file.Name, "cause", err)
	}
	a, study, plan, err := loadAuditor(then)
	if err != nil {
		return nil, err
	}
	in.Warn(experiment.Warnings(then)...)
	documents, err := hashFiles(in, planFiles(plan, trace, others))
	if err != nil {
		return nil, err
	}
	a.Memo = nil // a replay that trusted an earlier run would prove nothing
	tools, err := toolsOf(made, then, a)
	if err != nil {
		return nil, err
	}
	replayed, err := tools.Replay(in.Ctx, trace.Steps, func(step agent.Step) {
		_ = in.Progress(step.Number, len(trace.Steps)) // Replay watches the context itself
	})
	if err != nil {
		return nil, err
	}
	if trace.Stop != agent.Answered {
		in.Warn(text.M("replay.unfinished"))
	}
	recorded, err := recordedInputs(then, trace, study)
	if err != nil {
		return nil, err
	}
	r := &Replay{
		File: file.Name, Trace: trace, Calls: len(trace.Steps), InputCount: len(recorded), Invented: study.Invented,
	}
	r.tabulateInputs(agent.CompareInputs(recorded, append(a.Inputs(), documents...)))
	r.tabulateFacts(replayed, explain(trace, replayed, correctionsSince(madeAt, a)))
	if madeAt < revision && slices.ContainsFunc(r.Inputs, func(row InputRow) bool { return row.State == agent.Added }) {
		in.Warn(text.M("replay.unread"))
	}
	return r, nil
}

// planFiles are those of the plan, and any that the trace took for part of it.
func planFiles(plan loadedPlan, trace *agent.Trace, given []input.File) []input.File {
	return slices.DeleteFunc(slices.Clone(given), func(f input.File) bool {
		used := slices.ContainsFunc(plan.Files, func(p input.File) bool { return p.Name == f.Name })
		recorded := slices.ContainsFunc(trace.Inputs, func(in agent.Input) bool { return path.Base(in.Name) == path.Base(f.Name) })
		return !used && !(recorded && isPlan(f))
	})
}

// toolsOf gives the tools that an audit or a conversation had. No model is asked.
func toolsOf(made experiment.Experiment, then *experiment.Input, a auditor.Auditor) (*agent.Registry, error) {
	if made.ID == "audit" {
		return withAgentKnobs(a, then).Tools(), nil
	}
	study, err := chatStudy(then, a)
	return study.Tools(), err
}

// recordedInputs lets a trace of the invented study stand for that study's CSV
// files, if it is replayed on files.
func recordedInputs(then *experiment.Input, trace *agent.Trace, given loadedStudy) ([]agent.Input, error) {
	if given.Invented || slices.ContainsFunc(trace.Inputs, func(in agent.Input) bool { return !isPlan(input.File{Name: in.Name}) }) {
		return trace.Inputs, nil
	}
	study, _, err := inventedStudy(then)
	if err != nil {
		return nil, err
	}
	inputs, err := hashFiles(&experiment.Input{}, csvFiles(study))
	return append(inputs, trace.Inputs...), err
}

// chooseTrace parts the trace from the files that it is replayed on.
func chooseTrace(in *experiment.Input) (trace input.File, others []input.File, err error) {
	var traces []input.File
	var names []string
	for _, f := range in.Files {
		switch {
		case f.Ext() == traceExtension && model.IsRecording(f):
			in.Skip(f)
		case f.Ext() == traceExtension, isTrace(f): // one that was renamed .json must not be read as a dataset
			traces, names = append(traces, f), append(names, f.Name)
		default:
			others = append(others, f)
		}
	}
	chosen := slices.Index(names, in.Text("trace"))
	switch {
	case len(traces) == 0:
		return trace, nil, text.M("replay.no_trace")
	case len(traces) == 1 && in.Text("trace") == "":
		chosen = 0
	case chosen < 0:
		return trace, nil, text.M("replay.which_trace", "names", names)
	}
	for _, f := range traces {
		if f.Stem() != traces[chosen].Stem() { // the trace may also lie in the study's folder
			in.Skip(f)
		}
	}
	return traces[chosen], others, nil
}

// needFiles refuses a replay that was given none of the trace's datasets, or none
// of its documents. The built-in ones would stand in, and everything would differ.
func needFiles(recorded []agent.Input, given []input.File) error {
	const most = 8
	var lacking []string
	for _, in := range recorded {
		wantsPlan := isPlan(input.File{Name: in.Name})
		if !slices.ContainsFunc(given, func(f input.File) bool { return isPlan(f) == wantsPlan }) {
			lacking = append(lacking, in.Name)
		}
	}
	if len(lacking) > most {
		lacking = append(lacking[:most], "…")
	}
	if len(lacking) > 0 {
		return text.M("replay.needs_files", "files", lacking)
	}
	return nil
}

// inputOf makes the input of a run of e that has these settings. A setting from
// a later release is only a warning, and one that the trace lacks has its default.
func inputOf(e experiment.Experiment, in *experiment.Input, settings map[string]string, files []input.File) (*experiment.Input, error) {
	known := map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(settings)) {
		if _, ok := e.Knob(name); ok {
			known[name] = settings[name]
		} else if !slices.Contains(e.Retired, name) {
			in.Warn(text.M("replay.unknown_setting", "name", name))
		}
	}
	knobs, problems := experiment.Resolve(e, known, files)
	if len(problems) > 0 {
		return nil, problems[0]
	}
	then := &experiment.Input{Knobs: knobs, Ctx: in.Ctx, Files: files, Own: len(files) > 0, Cache: in.Cache, OnProgress: in.OnProgress}
	return then, experiment.Check(e, knobs)
}

func (r *Replay) tabulateInputs(inputs []agent.Compared) {
	orNil := func(s string) *string {
		if s == "" {
			return nil
		}
		return &s
	}
	for _, c := range inputs {
		r.Inputs = append(r.Inputs, InputRow{cmp.Or(c.Recorded.Name, c.Now.Name), c.State, orNil(c.Now.Name), orNil(c.Recorded.SHA256), orNil(c.Now.SHA256)})
		if c.State.Differs() {
			r.ChangedInputs++
		}
	}
}

func (r *Replay) tabulateFacts(replayed []agent.Replayed, corrected map[string][]string) {
	for _, f := range replayed {
		if f.State == agent.Added { // no figure of the trace's rests on it
			continue
		}
		r.Replayed = append(r.Replayed, f)
		if !f.State.Differs() {
			continue
		}
		row := DifferenceRow{Fact: f.Label(), Key: f.Key, State: f.State, Recorded: cellOf(f.Value), Now: cellOf(f.Now), Step: f.Step, Call: f.Call.String()}
		if f.Err != nil {
			row.Error = text.Of(f.Err)
		}
		switch {
		case r.ChangedInputs > 0:
			row.Cause = OtherInputs
		case len(corrected[f.Key]) > 0:
			row.Cause = Corrected
			r.CorrectedFacts++
			r.addCorrections(row, corrected[f.Key])
		default:
			row.Cause = Unexplained
		}
		r.Differences = append(r.Differences, row)
	}
	r.FactCount, r.ChangedFacts = len(r.Replayed), len(r.Differences)
	r.Identical = r.ChangedInputs == 0 && r.ChangedFacts == 0
}

func (r *Replay) addCorrections(d DifferenceRow, corrections []string) {
	for _, id := range corrections {
		i := slices.IndexFunc(r.Corrections, func(row CorrectionRow) bool { return row.Step == d.Step && row.Correction.ID == id })
		if i < 0 {
			i, r.Corrections = len(r.Corrections), append(r.Corrections, CorrectionRow{Step: d.Step, Call: d.Call, Correction: text.M(id)})
		}
		r.Corrections[i].Facts = append(r.Corrections[i].Facts, d.Fact)
	}
}

// Verdict says in a sentence how the replay came out.
func (r *Replay) Verdict() text.Message {
	id := "replay.differs"
	switch {
	case r.Identical && r.InputCount == 0:
		id = "replay.identical_invented"
	case r.Identical:
		id = "replay.identical"
	case r.ChangedFacts == 0:
		id = "replay.inputs_only"
	case r.CorrectedFacts == r.ChangedFacts:
		id = "replay.corrected"
	case r.CorrectedFacts > 0:
		id = "replay.partly_corrected"
	case r.ChangedInputs == 0:
		id = "replay.facts_only"
	}
	return text.M(id, "inputs", r.InputCount, "changed_inputs", r.ChangedInputs, "facts", r.FactCount, "changed_facts", r.ChangedFacts, "calls", r.Calls,
		"corrected", r.CorrectedFacts, "unexplained", r.ChangedFacts-r.CorrectedFacts)
}
