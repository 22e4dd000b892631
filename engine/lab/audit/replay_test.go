package audit_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"groundlab/engine/input"
	"groundlab/engine/internal/testenv"
	"groundlab/engine/lab"
	"groundlab/engine/lab/audit"
)

func traceOfAudit(t *testing.T, knobs string, files ...input.File) []byte {
	t.Helper()
	return runOnPlan(t, "audit", knobs, files...).Value.(*audit.Audit).Audit.Trace.JSONL()
}

func replayOn(t *testing.T, trace []byte, files ...input.File) *audit.Replay {
	t.Helper()
	return runOnPlan(t, "replay", "", append(files, input.Bytes("t.jsonl", trace))...).Value.(*audit.Replay)
}

// differences lists the inputs and the keys of the facts that differ.
func differences(r *audit.Replay) (inputs string, keys []string) {
	for _, in := range r.Inputs {
		if in.State.Differs() {
			inputs += fmt.Sprint(in.File, " ", in.State)
		}
	}
	for _, f := range r.Differences {
		keys = append(keys, f.Key)
	}
	return inputs, keys
}

func TestReplayExamplesNameWhatChanged(t *testing.T) {
	for _, c := range []struct{ example, inputs, key string }{
		{"edited", "dm.csv changed", "dm.subjects"},
		{"unchanged", "", ""},
		{"regraded", "ae.csv changed", ""},
		{"lost", "ex.csv missing", "teae.before"},
	} {
		result, err := lab.Run(t.Context(), lab.Request{Experiment: "replay", Example: c.example})
		if err != nil {
			t.Fatal(err)
		}
		r := result.Value.(*audit.Replay)
		inputs, keys := differences(r)
		if inputs != c.inputs || (c.key == "") != (keys == nil) || c.key != "" && !slices.Contains(keys, c.key) || r.Identical != (inputs == "") {
			t.Errorf("%s: inputs %q, facts %q", c.example, inputs, keys)
		}
	}
}

func TestTraceCarriesItsSettings(t *testing.T) {
	for _, knobs := range []string{"seed=7|faults=all|dates=interval|subjects=80", "plan=zh|scorer=overlap|min_score=1.2|careless=true", "max_steps=3"} {
		if r := replayOn(t, traceOfAudit(t, knobs)); !r.Identical || r.FactCount == 0 {
			t.Errorf("%s: %v", knobs, r.Verdict())
		}
	}
}

func TestPilotReplaysIdentically(t *testing.T) {
	pilot := testenv.Files(t, testenv.Shared(t, "data/pilot"))
	trace := traceOfAudit(t, "", pilot...)
	if r := replayOn(t, trace, pilot...); !r.Identical || r.InputCount != 13 || bytes.Contains(trace, []byte("01-7")) {
		t.Errorf("%v, or the trace names a subject", r.Verdict())
	}
}

func TestReplayNamesAnEditedFact(t *testing.T) {
	trace := bytes.Replace(traceOfAudit(t, ""), []byte(`"dm.subjects","value":300`), []byte(`"dm.subjects","value":301`), 1)
	if d := replayOn(t, trace).Differences; len(d) != 1 || d[0].Recorded != 301.0 || d[0].Now != 300.0 {
		t.Errorf("%+v", d)
	}
}

func TestReplayNamesAChangedPlan(t *testing.T) {
	const plan = "# 2.1 Unique keys\nNo duplicate records.\n"
	trace := traceOfAudit(t, "plan=files|scorer=overlap", planFile("plan.md", plan))
	inputs, keys := differences(replayOn(t, trace, planFile("plan.md", strings.Replace(plan, "2.1", "2.2", 1))))
	if inputs != "plan.md changed" || !slices.Equal(keys, []string{"rule(duplicate_key_rows)"}) {
		t.Errorf("inputs %q, facts %q", inputs, keys)
	}
}

func TestReplayRefusesWhatItCannotCompare(t *testing.T) {
	dm := planFile("dm.csv", "USUBJID\nS1\n")
	trace := traceOfAudit(t, "", dm)
	for want, files := range map[string][]input.File{
		"no trace among the files": {dm},
		"made from: dm.csv":        {input.Bytes("t.jsonl", trace)},
		"a.jsonl, b.json":          {input.Bytes("a.jsonl", trace), input.Bytes("b.json", trace), dm},
		"t.jsonl is not a trace":   {planFile("t.jsonl", "{}"), dm},
		"setting that cannot":      {input.Bytes("t.jsonl", bytes.Replace(trace, []byte("strict"), []byte("loose"), 1)), dm},
	} {
		if _, err := lab.Run(t.Context(), planRequest("replay", "", files...)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want …%s…", err, want)
		}
	}
}
