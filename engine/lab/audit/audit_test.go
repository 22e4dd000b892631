package audit_test

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"groundlab/engine/agent"
	"groundlab/engine/internal/testenv"
	"groundlab/engine/lab"
	"groundlab/engine/lab/audit"
	"groundlab/engine/sdtm"
	"groundlab/engine/text"
)

func wantFigures(t *testing.T, result *lab.Result, want map[string]float64) {
	t.Helper()
	for name, value := range want {
		if got, found := result.Metric(name); !found || got != value && !(math.IsNaN(got) && math.IsNaN(value)) {
			t.Errorf("%s = %v (found: %v), want %v", name, got, found, value)
		}
	}
}

func TestAuditOfThePilot(t *testing.T) {
	files := testenv.Files(t, testenv.Shared(t, "data/pilot"))
	result := runOnPlan(t, "audit", "", files...)
	wantFigures(t, result, map[string]float64{
		"dm.subjects": 306, "dm.not_in_dm": 0, "ae.rows": 1191, "ae.subjects": 225, "ae.not_in_dm": 0, "ae.no_records": 81,
		"population.screened": 306, "population.randomised": 254, "population.safety": 254, "population.efficacy": 234,
		"teae.before": 45, "teae.on_or_after": 1120, "teae.undeterminable": 26, "ds.before_first_dose": 7,
		"ae.study_day_mismatch": 1, "sv.duplicate_key_rows": 2, "dm.rfxstdtc_mismatch": 0, "dm.rfxendtc_mismatch": 6,
		"mh.start_after_end": math.NaN(), "findings.high": 3, "agent.not_completed": 0,
	})
	a := result.Value.(*audit.Audit)
	i := slices.IndexFunc(a.Findings, func(f audit.FindingRow) bool { return f.Check == "study_day_mismatch" })
	if f := a.Findings[i]; f.Dataset != "AE" || !slices.Equal(f.Rows, []int{971}) || *f.Section != "4.4" {
		t.Errorf("the wrong study day is %+v", f)
	}
	unmarked := map[int]bool{} // CDISC's own engine reports 36 rows under CORE-000022
	for _, f := range a.Findings {
		for _, row := range f.Rows {
			if f.Check == "fatal_not_serious" || f.Check == "seriousness_mismatch" {
				unmarked[row] = true
			}
		}
	}
	if len(unmarked) != 36 {
		t.Errorf("%d events meet a criterion but are not marked serious", len(unmarked))
	}
	if a.Invented || a.Planted != nil {
		t.Error("a real study is marked as invented")
	}
	wantFigures(t, runOnPlan(t, "audit", "dates=interval", files...),
		map[string]float64{"teae.before": 65, "teae.on_or_after": 1126, "teae.undeterminable": 0, "adae.trtemfl_mismatch": 0})
}

func TestAuditGivesNullForWhatItCouldNotCheck(t *testing.T) {
	result := runOnPlan(t, "audit", "", planFile("ae.csv", "USUBJID,AESEQ\nA,1\n"))
	undefined := math.NaN()
	wantFigures(t, result, map[string]float64{
		"ae.rows": 1, "ae.duplicate_key_rows": 0, "ae.not_in_dm": undefined, "ae.start_after_end": undefined,
		"dm.subjects": undefined, "population.safety": undefined, "teae.before": undefined, "dm.rfxendtc_mismatch": undefined,
	})
}

// verifyAll names more facts than a test's audit has.
func verifyAll() string {
	knob := "verify="
	for i := range 400 {
		knob += "F" + strconv.Itoa(i+1) + "\n"
	}
	return knob
}

func TestAuditGoesByDomainWhateverTheFilesAreCalled(t *testing.T) {
	const ae = "DOMAIN,USUBJID,AESEQ,AESTDTC\n"
	result := runOnPlan(t, "audit", verifyAll(),
		planFile("demographics.csv", "DOMAIN,USUBJID\nDM,A\nDM,B\n"), planFile("dosing.csv", "DOMAIN,USUBJID,EXSTDTC\nEX,A,2021-03-05\n"),
		planFile("adverse events.csv", ae+"AE,A,1,2021-03-01\n"), planFile("ae2.csv", ae+"AE,A,2,2021-03-02\nAE,A,3,2021-03-09\n"),
		planFile("study.csv", "X,Y\n1,2\n"))
	wantFigures(t, result, map[string]float64{"dm.subjects": 2, "teae.before": 2, "teae.on_or_after": 1, "ae2.no_records": 1})
	a := result.Value.(*audit.Audit)
	for i, fact := range a.Audit.Run.Facts {
		if v := a.Verified[i].Verification; v.Recounted && !v.Agrees {
			t.Errorf("%v was recounted as %d", fact, v.Recount)
		}
	}
}

func TestAuditFindsWhatItsKnobsPlant(t *testing.T) {
	wantFigures(t, runOnPlan(t, "audit", "faults=none|seed=5"), map[string]float64{"findings.high": 0, "findings.medium": 0})
	wantFigures(t, runOnPlan(t, "audit", "faults=none|plant_not_in_dm=4"), map[string]float64{"findings.high": 1, "ae.not_in_dm": 4})
	result := runOnPlan(t, "audit", "faults=all|seed=5")
	a := result.Value.(*audit.Audit)
	if len(a.Planted) != len(sdtm.Plantable()) || len(result.Warnings) > 0 {
		t.Errorf("%d kinds were planted, with warnings %v", len(a.Planted), result.Warnings)
	}
	for _, p := range a.Planted {
		if !p.Exact {
			t.Errorf("not found: %+v", p)
		}
	}
	if !warnsOf(runOnPlan(t, "audit", "subjects=20|plant_no_parent=9"), "audit.unplanted") {
		t.Error("faults that did not fit went unmentioned")
	}
}

func TestAuditCitesEachFindingsOwnSection(t *testing.T) {
	for _, plan := range []string{"en", "zh"} {
		for _, f := range runOnPlan(t, "audit", "faults=all|plan="+plan).Value.(*audit.Audit).Findings {
			check := sdtm.Check(strings.TrimSuffix(f.Check, "_undeterminable"))
			if check == "onset" {
				check = sdtm.OnsetUndeterminable
			}
			if f.Section == nil || *f.Section != check.Section() {
				t.Errorf("%s, %s: cited %v, want %s", plan, f.Check, f.Section, check.Section())
			}
		}
	}
	for _, f := range runOnPlan(t, "audit", "min_score=2").Value.(*audit.Audit).Findings {
		if f.Section != nil {
			t.Errorf("%s cites %s, which no search found", f.Check, *f.Section)
		}
	}
}

func TestEveryCountInAnAuditReplaysAndRecounts(t *testing.T) {
	a := runOnPlan(t, "audit", "faults=all|subjects=60|dates=interval|"+verifyAll()).Value.(*audit.Audit)
	counts := 0
	for i, fact := range a.Audit.Run.Facts {
		v := a.Verified[i].Verification
		if v.Err != nil || v.Replayed != fact.Value || v.Recounted && !v.Agrees {
			t.Errorf("%v: %+v", fact, v)
		}
		if v.Recounted {
			counts++
		} else if fact.Value.Kind == agent.Number && !strings.HasPrefix(fact.Key, "rule") && fact.Key != "checks.not_checked" {
			t.Errorf("%v has no recount", fact)
		}
		if parts := a.Parts(fact); strings.HasPrefix(fact.Key, "findings.") && len(parts) != int(fact.Value.Number) {
			t.Errorf("%v has %d parts", fact, len(parts))
		}
	}
	if counts < 100 {
		t.Errorf("only %d facts are counts", counts)
	}
}

func TestListingHasALineForEachRowOfEachProblem(t *testing.T) {
	result := runOnPlan(t, "audit", "", planFile("dm.csv", "STUDYID,DOMAIN,USUBJID,SUBJID,SITEID,COUNTRY,SEX\nS,DM,A,1,1,USA,M\nS,DM,B,2,1,USA,Male\nS,DM,A,1,1,USA,M\n"))
	table, _ := result.Table("listing")
	var got strings.Builder
	if err := lab.WriteCSV(&got, table, text.English); err != nil {
		t.Fatal(err)
	}
	const want = `check,severity,dataset,row,subject,values
duplicate_key_rows,high,DM,1,A,USUBJID=A
duplicate_key_rows,high,DM,3,A,USUBJID=A
controlled_terms,medium,DM,2,B,SEX=Male
`
	if got.String() != want {
		t.Errorf("got\n%s", got.String())
	}
}
