package audit_test

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"groundlab/engine/input"
	"groundlab/engine/internal/testenv"
	"groundlab/engine/lab"
	"groundlab/engine/lab/audit"
)

// Users keep traces, so the stored ones are never written again.
func storedTrace(t *testing.T, path string) []byte {
	trace, _ := io.ReadAll(testenv.Files(t, path+".jsonl")[0].Open())
	return trace
}

func edited(t *testing.T, trace []byte, pairs ...string) []byte {
	t.Helper()
	for pair := range slices.Chunk(pairs, 2) {
		if !bytes.Contains(trace, []byte(pair[0])) {
			t.Fatalf("the trace has no %s", pair[0])
		}
		trace = bytes.Replace(trace, []byte(pair[0]), []byte(pair[1]), 1)
	}
	return trace
}

func keysWith(r *audit.Replay, cause audit.Cause) (keys []string) {
	for _, d := range r.Differences {
		if d.Cause == cause {
			keys = append(keys, d.Key)
		}
	}
	return keys
}

func correctionsOf(r *audit.Replay) string {
	var ids []string
	for _, row := range r.Corrections {
		ids = append(ids, strings.TrimPrefix(row.Correction.ID, "replay.correction."))
		if strings.Contains(row.Correction.Error(), "⟦") {
			ids = append(ids, "unworded")
		}
	}
	slices.Sort(ids)
	return strings.Join(slices.Compact(ids), " ")
}

// Earlier releases wrote these traces, on studies and plans that they got wrong.
func TestOldTracesNameWhatWasCorrectedSince(t *testing.T) {
	for name, want := range map[string]string{
		"first/death-no-date": "deaths", "first/two-death-records": "deaths", "first/device-domains": "owners seriousness",
		"first/missed-faults": "pointers seriousness study_days terms times", "first/r-csv": "deaths na terms",
		"first/screening-epoch": "epochs", "first/unplanned-visits": "visits", "first/edit-checks": "own_plan worded",
		"second/padded-na": "padded_na", "second/core-workbook": "subheads", "second/chat": "plan",
	} {
		var files []input.File
		switch _, study, _ := strings.Cut(name, "/"); study {
		case "chat":
		case "edit-checks":
			files = editChecks(t)
		default:
			files = testenv.Files(t, testenv.Case(t, study))
		}
		r := replayOn(t, storedTrace(t, "testdata/"+name), files...)
		if got := correctionsOf(r); got != want || r.Identical || r.CorrectedFacts != r.ChangedFacts || r.Verdict().ID != "replay.corrected" {
			t.Errorf("%s: corrections %q, unexplained %q: %v", name, got, keysWith(r, audit.Unexplained), r.Verdict())
		}
	}
}

// A correction of a built-in plan must leave its checks' scores alone, or else be listed.
func TestOldTraceThatNoCorrectionBearsOnIsIdentical(t *testing.T) {
	for _, name := range []string{"plan-en", "plan-zh", "overlap-en", "overlap-zh"} {
		result := runOnPlan(t, "replay", "", input.Bytes("t.jsonl", storedTrace(t, "testdata/second/"+name)))
		if r := result.Value.(*audit.Replay); !r.Identical || warnsOf(result, "replay.unknown_setting") {
			t.Errorf("%s: %+v %v", name, r.Differences, result.Warnings)
		}
	}
	const first = "../../agent/auditor/testdata/"
	if r := replayOn(t, storedTrace(t, first+"traces/format1"), testenv.Files(t, first+"study")...); !r.Identical || r.FactCount < 50 {
		t.Error(r.Verdict())
	}
}

func TestEditToAnOldTraceIsNoCorrection(t *testing.T) {
	trace, study := storedTrace(t, "testdata/first/missed-faults"), testenv.Files(t, testenv.Case(t, "missed-faults"))
	for _, c := range []struct{ why, key, from, to, also string }{
		{"its check was not corrected", "ae.no_records", "0", "1", "findings.information"},
		{"its correction does not bear on the study", "ae.subjects", "1", "2", ""},
		{"it lists no rows", "ex.extreme_values", "0", "3", "checks.passed findings.low findings.problems"},
		{"its parts add up to another", "findings.high", "0", "1", ""},
		{"no query's score was corrected", "rule(required variables).score", "1.3", "1.2", ""},
	} {
		fact := `"` + c.key + `","value":`
		r := replayOn(t, edited(t, trace, fact+c.from, fact+c.to), study...)
		got := keysWith(r, audit.Unexplained)
		allowed := func(key string) bool { return key == c.key || slices.Contains(strings.Fields(c.also), key) }
		if !slices.Contains(got, c.key) || len(slices.DeleteFunc(got, allowed)) > 0 || r.Verdict().ID != "replay.partly_corrected" {
			t.Errorf("%s, where %s: %q are unexplained", c.key, c.why, keysWith(r, audit.Unexplained))
		}
	}
}

func TestNothingIsCalledCorrectedOnOtherDataOrInANewTrace(t *testing.T) {
	study := testenv.Files(t, testenv.Case(t, "missed-faults"))
	more := replayOn(t, storedTrace(t, "testdata/first/missed-faults"), append(study, planFile("vs.csv", "USUBJID\nA\n"))...)
	if more.ChangedFacts == 0 || len(keysWith(more, audit.OtherInputs)) != more.ChangedFacts || len(more.Corrections) > 0 {
		t.Errorf("on other data: %+v", more.Differences)
	}
	const rows = `"ae.controlled_terms.first_rows","value":`
	fresh := replayOn(t, edited(t, traceOfAudit(t, "", study...), rows+`"1"`, rows+`"2"`), study...)
	if fresh.Verdict().ID != "replay.facts_only" {
		t.Errorf("in a new trace: %+v", fresh.Differences)
	}
}

func TestStoredLinksMayNameAChecklist(t *testing.T) {
	for _, experiment := range []string{"audit", "chat"} {
		result, err := lab.Run(t.Context(), planRequest(experiment, "checklist=1|subjects=5"))
		if err != nil || strings.Contains(fmt.Sprint(result.Warnings), "checklist") {
			t.Errorf("%s: %v", experiment, err)
		}
	}
}

func TestAGivenPlanIsUsedAndAReadmeIsNone(t *testing.T) {
	const rule = "# 7 Keys\nUSUBJID must be unique.\n"
	for _, c := range []struct{ experiment, knobs, file, want string }{
		{"audit", "", "qc-plan.md", "files"}, {"chat", "", "DVP.md", "files"}, {"memory", "", "ours.md", "files"}, {"rules", "", "notes.md", "files"},
		{"audit", "", "README.md", "en"}, {"rules", "", "README.md", "en"}, {"audit", "plan=en", "qc-plan.md", "en"},
	} {
		files := []input.File{planFile("dm.csv", "USUBJID\nA\n"), planFile(c.file, rule)}
		if got := runOnPlan(t, c.experiment, c.knobs, files...).Knobs.Text("plan"); got != c.want {
			t.Errorf("%+v: plan is %s", c, got)
		}
	}
	plan := planFile("qc-plan.md", rule)
	if r := replayOn(t, traceOfAudit(t, "plan=en|subjects=5", plan), plan); !r.Identical {
		t.Errorf("a trace's plan=en is overruled: %v", r.Verdict())
	}
}
