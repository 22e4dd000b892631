package audit

import (
	"crypto/sha256"
	"encoding/hex"
	"io"
	"strconv"

	"groundlab/engine/agent"
	"groundlab/engine/agent/auditor"
	"groundlab/engine/input"
	"groundlab/engine/lab/internal/experiment"
	"groundlab/engine/text"
)

// agentKnobs declares the model's temper and the run's limits.
func agentKnobs() []experiment.Knob {
	steps := stepsKnob(agent.DefaultSteps, 40)
	tokens := experiment.Int("max_tokens", agent.DefaultTokens, 1, 100_000_000)
	return append(driverKnobs("checklist"), experiment.Agent.Of(
		experiment.Bool("careless", false).Needs(experiment.Not(experiment.Is("driver", byModel))),
		experiment.Bool("guard", true),
		steps,
		experiment.With(tokens, experiment.Explore(1000, agent.DefaultTokens, 1000), experiment.LogScale),
	)...)
}

// withAgentKnobs gives a the settings of agentKnobs.
func withAgentKnobs(a auditor.Auditor, in *experiment.Input) auditor.Auditor {
	a.Careless, a.Unguarded = in.Bool("careless"), !in.Bool("guard")
	a.Limits = agent.Limits{Steps: in.Int("max_steps"), Tokens: in.Int("max_tokens")}
	if driven(in.Knobs) {
		a.Model = newDriver(in)
	}
	return a
}

// Record is what the agent did in an audit.
type Record struct {
	Audit *auditor.Audit

	Turns         int `metric:"agent.turns"`
	Calls         int `metric:"agent.calls"`
	RefusedCalls  int `metric:"agent.refused_calls"`
	FactCount     int `metric:"agent.facts"`
	Rejections    int `metric:"agent.rejections"`
	Unbacked      int `metric:"agent.unbacked"`
	NotCompleted  int `metric:"agent.not_completed"`
	ContextTokens int `metric:"agent.context_tokens"`

	Facts            []FactRow      `table:"facts"`
	Steps            []StepRow      `table:"trace"`
	NotCompletedRows []StatementRow `table:"not_completed"`
}

// FactRow is one fact, with the call that gave it.
type FactRow struct {
	Fact string `json:"fact"`
	Key  string `json:"key"`
	// Value is a number or a string, or nil where a search found nothing.
	Value any    `json:"value"`
	Step  int    `json:"step"`
	Call  string `json:"call"`
}

// StepRow is one tool call.
type StepRow struct {
	Step  int          `json:"step"`
	Tool  string       `json:"tool"`
	Call  string       `json:"call"`
	Facts int          `json:"facts"`
	Error text.Message `json:"error"`
}

// StatementRow is one line of the report.
type StatementRow struct {
	Statement text.Message `json:"statement"`
}

// completeTrace adds the run's knobs and the user's plan to a trace.
func completeTrace(in *experiment.Input, trace *agent.Trace, plan []input.File) error {
	needless := verifyKnobs()  // they come after the audit
	if len(trace.Inputs) > 0 { // the study is the user's, so nothing was planted
		needless = append(needless, inventedKnobs()...)
	}
	if !driven(in.Knobs) {
		needless = append(needless, driverKnobs("")...)
	}
	trace.Settings = map[string]string{revisionSetting: strconv.Itoa(revision)}
	for _, name := range in.Names() {
		trace.Settings[name] = in.Spell(name)
	}
	for _, knob := range needless {
		delete(trace.Settings, knob.Name)
	}
	inputs, err := hashFiles(in, plan)
	trace.Inputs = append(trace.Inputs, inputs...)
	return err
}

// newRecord tabulates an audit, and completes its trace.
func newRecord(in *experiment.Input, audit *auditor.Audit, plan []input.File) (Record, error) {
	if err := completeTrace(in, &audit.Trace, plan); err != nil {
		return Record{}, err
	}
	run := audit.Run
	switch why := text.M("agent.stop." + run.Stop.String()); run.Stop {
	case agent.StepLimit, agent.TokenLimit:
		in.Warn(text.M("record.stopped", "why", why))
	case agent.Rejected, agent.Failed, agent.Stuck, agent.Withheld:
		in.Warn(text.M("record.no_report", "why", why))
	}
	if n := len(audit.Slips()); n > 0 {
		in.Warn(text.M("record.unbacked", "n", n))
	}
	r := Record{
		Audit: audit, Turns: run.Metrics.Turns, Calls: run.Metrics.Calls, RefusedCalls: run.Metrics.Errors,
		FactCount: len(run.Facts), Rejections: run.Metrics.Rejections, Unbacked: len(audit.Slips()),
		NotCompleted: len(audit.Report.NotCompleted), ContextTokens: run.Metrics.ContextTokens,
	}
	r.Facts, r.Steps = factRows(run), stepRows(run)
	for _, statement := range audit.Report.NotCompleted {
		r.NotCompletedRows = append(r.NotCompletedRows, StatementRow{statement})
	}
	return r, nil
}

func factRows(run *agent.Run) (rows []FactRow) {
	for _, f := range run.Facts {
		rows = append(rows, FactRow{f.Label(), f.Key, cellOf(f.Value), f.Step, f.Call.String()})
	}
	return rows
}

func stepRows(run *agent.Run) (rows []StepRow) {
	for _, step := range run.Steps {
		row := StepRow{Step: step.Number, Tool: step.Call.Tool, Call: step.Call.String(), Facts: len(step.Facts)}
		if step.Err != nil {
			row.Error = text.Of(step.Err)
		}
		rows = append(rows, row)
	}
	return rows
}

func cellOf(v agent.Value) any {
	switch v.Kind {
	case agent.NotFound:
		return nil
	case agent.Number:
		return v.Number
	}
	return v.String()
}

type hashKey struct{}

func hashFiles(in *experiment.Input, files []input.File) ([]agent.Input, error) {
	return experiment.Cached(in, hashKey{}, files, func() (inputs []agent.Input, _ int64, _ error) {
		for _, f := range files {
			hash := sha256.New()
			if _, err := io.Copy(hash, f.Open()); err != nil {
				return nil, 0, err
			}
			inputs = append(inputs, agent.Input{Name: f.Name, Size: f.Size, SHA256: hex.EncodeToString(hash.Sum(nil))})
		}
		return inputs, 0, nil
	})
}
