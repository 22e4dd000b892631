package auditor

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"groundlab/engine/agent"
	"groundlab/engine/input"
	"groundlab/engine/internal/testenv"
	"groundlab/engine/sdtm"
	"groundlab/engine/search"
	"groundlab/engine/text"
)

func ruled() []sdtm.Check {
	return slices.DeleteFunc(sdtm.Checks(), func(c sdtm.Check) bool { return c.Severity() == sdtm.Tally })
}

func cited(t *testing.T, a Auditor, check sdtm.Check) string {
	t.Helper()
	r, err := a.Rule(t.Context(), check)
	if err != nil {
		t.Fatal(err)
	}
	if !r.Found {
		return ""
	}
	return r.Hit.Section
}

// The built-in plan is also what a user gets from "Download the example".
func TestEachCheckReachesItsRuleInTheBuiltInPlan(t *testing.T) {
	for lang, overlap := range map[text.Lang]float64{text.English: 1, text.Chinese: 0.65} {
		a := Auditor{Rules: builtIn(t, lang), Lang: lang, Memo: new(Memo)}
		for a.Scorer, a.MinScore = range map[search.Scorer]float64{search.Overlap: overlap, search.Rarity: minScore} {
			for _, a.OwnPlan = range []bool{false, true} {
				for _, check := range ruled() {
					if got := cited(t, a, check); got != check.Section() {
						t.Errorf("%s, %v, own: %v: %s cites %q, want %s", lang, a.Scorer, a.OwnPlan, check, got, check.Section())
					}
				}
			}
		}
	}
}

func ownAuditor(t *testing.T, folder, name string, lang text.Lang) Auditor {
	t.Helper()
	files := testenv.Files(t, folder)
	i := slices.IndexFunc(files, func(f input.File) bool { return f.Stem() == name })
	a := small(t)
	a.Rules, a.Lang, a.OwnPlan, a.Memo = rulesOf(t, files[i]), lang, true, new(Memo)
	return a
}

// wantCitations takes the ids of the checks that cite each section. Any other
// check must cite nothing.
func wantCitations(t *testing.T, a Auditor, want map[string]string) {
	t.Helper()
	for _, check := range ruled() {
		section := ""
		for number, ids := range maps.All(want) {
			if slices.Contains(strings.Fields(ids), check.String()) {
				section = number
			}
		}
		if got := cited(t, a, check); got != section {
			t.Errorf("%v: %s cites %q, want %q", a.Scorer, check, got, section)
		}
	}
}

func TestChecksCiteAPlanInASponsorsWords(t *testing.T) {
	wantCitations(t, ownAuditor(t, "testdata/plans", "sponsor-plan", text.English), map[string]string{
		"2.1": "not_in_dm no_records", "2.2": "population_order", "3.1": "not_iso8601",
		"3.2": "onset_before onset_undeterminable", "3.3": "start_after_end", "4": "duplicate_key_rows",
	})
	wantCitations(t, ownAuditor(t, "testdata/plans", "edit-checks", text.English), map[string]string{
		"3.1": "not_in_dm no_records", "3.2": "population_order", "3.3": "consent_after_dose",
		"4.1": "onset_before", "4.2": "onset_undeterminable", "4.3": "trtemfl_mismatch",
		"4.4": "fatal_not_serious seriousness_mismatch", "4.5": "death_mismatch fatal_end_date after_death",
		"5.1": "start_after_end before_first_dose disposition_before_dose", "5.2": "study_day_mismatch",
		"5.3": "required_variables required_values duplicate_key_rows", "5.4": "controlled_terms",
	})
	wantCitations(t, ownAuditor(t, "testdata/plans", "chinese", text.Chinese), map[string]string{
		"2": "not_in_dm no_records", "3": "onset_before onset_undeterminable", "4.1": "not_iso8601", "4.2": "start_after_end", "5": "death_mismatch",
	})
}

func TestASectionThatOnlySharesWordsIsNotCited(t *testing.T) {
	for name, lang := range map[string]text.Lang{"near-misses": text.English, "near-misses-zh": text.Chinese} {
		a := ownAuditor(t, "testdata/plans", name, lang)
		a.MinScore = 0
		wantCitations(t, a, map[string]string{"1": "onset_before onset_undeterminable"})
	}
	wantCitations(t, ownAuditor(t, "testdata/plans", "terse", text.English), map[string]string{
		"1": "onset_before onset_undeterminable", "2": "after_death", "3": "fatal_not_serious", "4": "seriousness_mismatch",
		"5": "consent_after_dose", "6": "study_day_mismatch", "7": "stray_blanks",
	})
}

func TestChecksCiteARealChinesePlan(t *testing.T) {
	a := ownAuditor(t, testenv.Shared(t, "data/qc-plan"), "QC_PLAN_v3", text.Chinese)
	for a.Scorer, a.MinScore = range map[search.Scorer]float64{search.Overlap: 0.4, search.Rarity: minScore} {
		wantCitations(t, a, map[string]string{
			"3.1": "not_in_dm no_records", "3.2": "population_order", "3.3": "zero_for_missing", "4.1": "onset_before onset_undeterminable",
			"4.2": "start_after_end before_first_dose disposition_before_dose rfxstdtc_mismatch rfxendtc_mismatch",
		})
	}
}

func TestWhatIsOutOfScopeIsNeverCited(t *testing.T) {
	a := ownAuditor(t, "testdata/plans", "edit-checks", text.English)
	a.MinScore = 0
	barred := []string{"1", "2", "6", "7.1"}
	for _, check := range ruled() {
		result, err := a.Tools().Execute(t.Context(), agent.Call{Tool: searchRules, Args: agent.Args{"query": queryOf(check, a.Lang), "top_k": 5}})
		searched := slices.ContainsFunc(result.Facts, func(f agent.Fact) bool { return slices.Contains(barred, f.Value.Section) })
		if got := cited(t, a, check); err != nil || searched || slices.Contains(barred, got) {
			t.Errorf("%s cites %q, and its search gave %v, %v", check, got, result.Facts, err)
		}
	}
}

func TestTheUsersCorrectionsOverruleTheSearch(t *testing.T) {
	a := ownAuditor(t, "testdata/plans", "edit-checks", text.English)
	a.Citations = map[sdtm.Check]string{
		sdtm.NotInDM: "§5.3", sdtm.NoRecords: "edit-checks §3.2", sdtm.OnsetBefore: "incomplete dates", sdtm.StartAfterEnd: "None", sdtm.AllMissing: "9.9",
	}
	audit := run(t, a)
	for check, want := range map[sdtm.Check]string{sdtm.NotInDM: "5.3", sdtm.NoRecords: "3.2", sdtm.OnsetBefore: "4.2", sdtm.StartAfterEnd: "", sdtm.AllMissing: ""} {
		if fact, searched := audit.Citation(check); !searched || fact.Value.Section != want {
			t.Errorf("%s cites %v, want %q", check, fact.Value, want)
		}
	}
	if audit.Run.Stop != agent.Answered || audit.Run.Metrics.Rejections > 0 || !strings.Contains(audit.Markdown(text.English), "no rule to cite was found") {
		t.Errorf("stopped as %v with %+v", audit.Run.Stop, audit.Run.Metrics)
	}
}
