package main

import (
	"fmt"
	"strings"

	"groundlab/engine/agent"
	"groundlab/engine/input"
	"groundlab/engine/lab"
	"groundlab/engine/lab/audit"
	"groundlab/engine/text"
)

// replay makes a trace's calls again, and names each input and fact that differs.
func replay(c invocation) error {
	format, err := c.choice("format", "text", "json")
	if err != nil {
		return err
	}
	request, err := c.replayRequest()
	if err != nil {
		return err
	}
	result, err := lab.Run(c.ctx, request)
	if err != nil {
		return err
	}
	outcome := result.Value.(*audit.Replay)
	if format == "json" {
		err = c.printJSON(result)
	} else {
		c.warn(result.Warnings)
		c.printDifferences(outcome)
	}
	if err == nil && !outcome.Identical {
		return errDiffers
	}
	return err
}

func (c invocation) replayRequest() (lab.Request, error) {
	traces, err := openFiles(c.words)
	if err != nil {
		return lab.Request{}, err
	}
	if len(traces) != 1 {
		return lab.Request{}, text.M("replay.usage")
	}
	trace := traces[0]
	if !agent.IsTrace(trace) {
		return lab.Request{}, text.M("agent.trace.not_a_trace", "file", trace.Name)
	}
	if trace.Ext() != ".jsonl" {
		trace.Name += ".jsonl" // the experiment knows a trace by its extension
	}
	study, err := openFiles(c.options["file"])
	files := append([]input.File{trace}, study...)
	return lab.Request{Experiment: "replay", Knobs: map[string]string{"trace": trace.Name}, Files: files}, err
}

func (c invocation) printDifferences(r *audit.Replay) {
	line := func(m text.Message) { fmt.Fprintln(c.out, strings.Map(printable, m.In(c.lang))) }
	for _, in := range r.Inputs {
		switch in.State {
		case agent.Same:
		case agent.Renamed:
			line(text.M("replay.input.renamed", "file", in.File, "given", *in.Given))
		default:
			line(text.M("replay.input", "file", in.File, "state", text.M("replay.state."+in.State.String())))
		}
	}
	differences := r.Differences
	for _, f := range r.Replayed {
		if !f.State.Differs() {
			continue
		}
		fact := text.M("replay.fact."+f.State.String(), "fact", f.Label(), "key", f.Key, "recorded", f.Value.Message(), "now", f.Now.Message(), "why", f.Err)
		if cause := differences[0].Cause; cause != audit.OtherInputs {
			fact = text.M("replay.fact.cause", "fact", fact, "cause", text.M("replay.cause."+cause.String()))
		}
		line(fact)
		differences = differences[1:]
	}
	for _, row := range r.Corrections {
		line(text.M("replay.step.corrected", "step", row.Step, "call", row.Call, "facts", row.Facts, "correction", row.Correction))
	}
	line(r.Verdict())
}
