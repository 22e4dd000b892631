package audit_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"groundlab/engine/input"
	"groundlab/engine/internal/testenv"
	"groundlab/engine/lab"
	"groundlab/engine/lab/audit"
)

const (
	sponsorPlans = "../../agent/auditor/testdata/plans"
)

func editChecks(t *testing.T) []input.File {
	return slices.DeleteFunc(testenv.Files(t, sponsorPlans), func(f input.File) bool { return f.Stem() != "edit-checks" })
}

func TestSDTMCasesThroughTheExperiment(t *testing.T) {
	for _, name := range []string{"screening-epoch", "unplanned-visits", "device-domains", "r-csv"} {
		wantFigures(t, runOnPlan(t, "audit", "", testenv.Files(t, testenv.Case(t, name+"/study"))...), map[string]float64{"findings.problems": 0})
	}
	listing, _ := runOnPlan(t, "audit", "", testenv.Files(t, testenv.Case(t, "two-death-records/study"))...).Table("listing")
	if listing.Len != 2 || listing.Row(0)[4] != "S1-02" || listing.Row(1)[4] != "S1-03" {
		t.Errorf("the listing has %d rows, the first %v", listing.Len, listing.Row(0))
	}
}

func TestTheStudyOnScreenReplaysItsTrace(t *testing.T) {
	for _, knobs := range []string{"seed=7|subjects=80|faults=all", "subjects=40|faults=none|dates=interval"} {
		a := runOnPlan(t, "audit", knobs).Value.(*audit.Audit)
		if r := replayOn(t, a.Audit.Trace.JSONL(), a.StudyFiles()...); !r.Identical || r.InputCount != 7 {
			t.Errorf("%s: %v %+v", knobs, r.Verdict(), r.Differences)
		}
		if inputs, _ := differences(replayOn(t, a.Audit.Trace.JSONL(), a.StudyFiles()[1:]...)); inputs != "adae.csv missing" {
			t.Errorf("%s: without a file, %q", knobs, inputs)
		}
	}
}

func TestCorrectionsReachTheFindingsTheTableAndTheTrace(t *testing.T) {
	const knobs = "subjects=40|plan=files|cite=not_in_dm:5.3, ONSET_BEFORE = Incomplete dates;start_after_end:none\nall_missing:12"
	files := append(editChecks(t), planFile("README.md", "# 9 Outliers\nExtreme values must be queried.\n"))
	result := runOnPlan(t, "audit", knobs, files...)
	a, got := result.Value.(*audit.Audit), ""
	for _, row := range a.Citations {
		if row.Corrected && row.Section != nil {
			got += fmt.Sprint(row.Check, " ", *row.Section, " ")
		} else if row.Document != nil && *row.Document == "README" {
			t.Errorf("%s cites the README", row.Check)
		}
	}
	if got != "not_in_dm 5.3 onset_before 4.2 " || *a.Findings[0].Section != "5.3" || !warnsOf(result, "audit.cite.no_section") {
		t.Errorf("corrected %q; first finding %+v; warnings %v", got, a.Findings[0], result.Warnings)
	}
	if r := replayOn(t, a.Audit.Trace.JSONL(), files...); !r.Identical {
		t.Error(r.Verdict())
	}
	for _, bad := range []string{"4.1", "onset:4.1", "not_in_dm:3.1; onset_befor:4.1"} {
		if _, err := lab.Run(t.Context(), planRequest("audit", "cite="+bad)); err == nil || !strings.Contains(err.Error(), "not CHECK:SECTION") {
			t.Errorf("cite=%s: %v", bad, err)
		}
	}
}

func TestTheKnobVerifyReplaysAndRecounts(t *testing.T) {
	result := runOnPlan(t, "audit", "subjects=60|verify=first\nF1\nfindings.high\nnonsense")
	rows := result.Value.(*audit.Audit).Verified
	if len(rows) != 3 || rows[0].Key != "ae.not_in_dm" || !warnsOf(result, "audit.verify.unknown") {
		t.Fatalf("%+v, %v", rows, result.Warnings)
	}
	for _, row := range rows {
		if !row.Agrees || row.Recount == nil || float64(*row.Recount) != row.Value {
			t.Errorf("%+v", row)
		}
	}
}

func TestEachPageKnowsItsFiles(t *testing.T) {
	const rule = "# 1 Onset\nAn adverse event must not precede the first dose.\n"
	for want, files := range map[string][]input.File{
		"audit rules calibrate replay": {planFile("DVP v2.md", "# 1 Keys\nUnique.\n"), planFile("abc-123.md", rule), planFile("核查计划.md", "# 1\n规则\n")},
		"audit replay":                 {planFile("x.csv", "STUDYID,USUBJID\nS,A\n")},
		"calibrate":                    {planFile("q.csv", "Question;Answerable\nWhy?;1\n")},
		"replay":                       {input.Bytes("t.jsonl", traceOfAudit(t, "subjects=5"))},
		"":                             {planFile("study/README.md", rule), planFile("otters.md", "# Otters\nThey should swim.\n"), planFile("s.csv", "label,score\n1,2\n")},
	} {
		for _, f := range files {
			takers := slices.DeleteFunc(strings.Fields("audit rules calibrate replay"), func(id string) bool {
				e, _ := lab.Find(id)
				return !lab.Recognises(e, f)
			})
			if got := strings.Join(takers, " "); got != want {
				t.Errorf("%s is taken by %q, want %q", f.Name, got, want)
			}
		}
	}
}
