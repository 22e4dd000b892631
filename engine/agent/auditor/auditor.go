// Package auditor is an agent that audits a clinical study. Tools give it the
// numbers, a search of the QC plan gives it the rules, and the fact table ties
// each statement of its [Report] to one or the other.
//
// Its model is a fixed checklist, unless [Auditor.Model] puts a language model in
// its place.
package auditor

import (
	"context"
	"slices"

	"groundlab/engine/agent"
	"groundlab/engine/dataset"
	"groundlab/engine/sdtm"
	"groundlab/engine/search"
	"groundlab/engine/text"
)

// Auditor is a study, the rules to hold it to, and the agent's settings.
type Auditor struct {
	Study *dataset.Study
	Dates sdtm.Dates

	Rules *search.RuleBase
	// Lang is the language to query Rules in.
	Lang   text.Lang
	Scorer search.Scorer
	// MinScore is the least score at which a section may be cited.
	MinScore float64
	// OwnPlan says that Rules are not the built-in plan, whose words the fixed
	// queries were written for. See [Auditor.Rule].
	OwnPlan bool
	// Citations overrule the search. Each is a section's number, heading or
	// citation, or [NoSection].
	Citations map[sdtm.Check]string

	// Model, if set, drives the audit in place of the checklist.
	Model agent.Model
	// Careless makes the checklist slip as language models do: it rounds a number,
	// adds others up wrongly and cites a section from memory.
	Careless bool
	// Unguarded lets its slips into the report.
	Unguarded bool
	Limits    agent.Limits

	// Memo, if set, saves checking the same study twice.
	Memo *Memo
	// Progress, if set, is told of each step.
	Progress func(done, total int)
}

// Audit is a finished run.
type Audit struct {
	Run *agent.Run
	// Report is the model's answer. If a limit stopped the model first, it is
	// what the finished steps show, and lists the rest as not completed.
	Report Report
	// Checked holds all that the checks returned.
	Checked sdtm.Result
	// Warnings are those of reading the study, such as a file that was unreadable.
	Warnings []text.Message
	// Trace has the steps and the study's files. The caller adds its settings,
	// and the documents of a rule base that is not built in.
	Trace agent.Trace
	// Checklist is what the checklist finds, to mark [Auditor.Model] against. It is
	// nil where the checklist itself drove.
	Checklist *sdtm.Result

	evidence *evidence
	invented bool
	tools    []agent.Tool
}

// Run audits the study. It fails when ctx ends, or when [Auditor.Model] does, whose
// error comes with the audit as far as it got.
func (a Auditor) Run(ctx context.Context) (*Audit, error) {
	if a.Model != nil {
		return a.drive(ctx)
	}
	list := checklist{lang: a.Lang, byCheck: a.citesByCheck()}
	runner := agent.Agent{Model: list, Tools: a.Tools(), Prompt: text.M("auditor.prompt").Error(), Limits: a.Limits, Unguarded: a.Unguarded}
	if a.Careless {
		runner.Model = careless{list}
	}
	if a.Progress != nil {
		// Which rules it will look up is not known yet, and they take no time.
		total := len(checkCalls(names(a.Study))) + 1
		runner.OnStep = func(step agent.Step) { a.Progress(min(step.Number, total), total) }
	}
	run, err := runner.Run(ctx, text.M("auditor.task").Error())
	if err != nil {
		return nil, err
	}
	e := list.gather(run.Steps)
	report, answered := run.Answer.Structured.(Report)
	if !answered {
		report = e.report()
		report.NotCompleted = slices.Concat([]text.Message{text.M("agent.stop." + run.Stop.String())}, report.NotCompleted)
	}
	trace := agent.Trace{Inputs: a.Inputs(), Steps: run.Steps, Stop: run.Stop}
	return &Audit{
		Run: run, Report: report, Checked: e.checked, Warnings: a.Study.Warnings, Trace: trace,
		evidence: e, invented: len(trace.Inputs) == 0, tools: runner.Tools.Tools(),
	}, nil
}

// Inputs identifies the files that the study was read from.
func (a Auditor) Inputs() []agent.Input {
	var inputs []agent.Input
	for _, source := range a.Study.Sources {
		inputs = append(inputs, agent.Input{Name: source.Name, Size: source.Size, SHA256: source.SHA256})
	}
	return inputs
}

// Replay makes a fact's call again, from the data and not from the memo, and
// returns the value that it gives now.
func (a Auditor) Replay(ctx context.Context, fact agent.Fact) (agent.Value, error) {
	a.Memo = nil
	step := agent.Step{Call: fact.Call, Result: agent.Result{Facts: []agent.Fact{fact}}}
	replayed, err := a.Tools().Replay(ctx, []agent.Step{step}, nil)
	if err != nil {
		return agent.Value{}, err
	}
	return replayed[0].Now, replayed[0].Err
}

// Count returns the count, with all its rows, that a fact came from.
func (a *Audit) Count(fact int) (sdtm.Count, bool) {
	count, ok := a.evidence.countOf[fact]
	return count, ok
}

// Hit returns the section of the rule base that a fact cites or scores.
func (a *Audit) Hit(fact int) (search.RuleHit, bool) {
	hit, ok := a.evidence.hitOf[fact]
	return hit, ok
}

// Citation returns the fact that holds a check's rule. Its value is of the kind
// [agent.NotFound] if the search failed; ok is false if none was made.
func (a *Audit) Citation(check sdtm.Check) (fact agent.Fact, ok bool) {
	found, ok := a.evidence.rule(check)
	return found.citation, ok
}

// Slips lists what the report states without a fact to back it. It is empty
// unless the guard was off.
func (a *Audit) Slips() []agent.Violation {
	if a.Run.Stop != agent.Answered {
		return nil
	}
	return a.Run.Drafts[len(a.Run.Drafts)-1].Violations
}

func names(study *dataset.Study) []string {
	var names []string
	for _, d := range study.Datasets {
		names = append(names, d.Name)
	}
	return names
}
