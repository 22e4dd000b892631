package audit_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"groundlab/engine/input"
	"groundlab/engine/internal/testenv"
	"groundlab/engine/lab"
	"groundlab/engine/lab/audit"
	"groundlab/engine/sdtm/qcplan"
	"groundlab/engine/search"
	"groundlab/engine/text"
)

func calibrated(t *testing.T, knobs string, files ...input.File) *audit.Calibrate {
	t.Helper()
	return runOnPlan(t, "calibrate", knobs, files...).Value.(*audit.Calibrate)
}

func TestDefaultThresholdIsTheCalibratedOne(t *testing.T) {
	for _, knobs := range []string{"", "plan=zh", "scorer=overlap", "scorer=overlap|plan=zh"} {
		c, byDefault := calibrated(t, knobs), runOnPlan(t, "rules", knobs).Knobs.Float("min_score")
		if c.Threshold != byDefault || c.FalseHits != 0 || c.HeldOutFalseHits != 0 {
			t.Errorf("%q: min_score is %v, but calibration gives %+v", knobs, byDefault, c.Chosen)
		}
	}
}

func TestDefaultScorerWinsOnHeldOutQuestions(t *testing.T) {
	for _, plan := range []string{"en", "zh"} {
		c := calibrated(t, "plan="+plan)
		for _, other := range c.Scorers {
			if other.Scorer != qcplan.DefaultScorer && (other.HeldOutRecall >= c.HeldOutRecall || other.HeldOutFalseHits < c.HeldOutFalseHits) {
				t.Errorf("%s: %+v is no worse than %+v", plan, other, c.Chosen)
			}
		}
	}
}

func TestBuiltInQuestionsCoverEveryRuleInBothParts(t *testing.T) {
	for _, lang := range []text.Lang{text.English, text.Chinese} {
		result := runOnPlan(t, "calibrate", "plan="+string(lang))
		questions, distinct := result.Value.(*audit.Calibrate).Questions, map[string]bool{}
		for _, q := range questions {
			distinct[q.Query] = true
			if q.Answerable != (q.Section != "") {
				t.Errorf("%s: %q is labelled %v, §%s", lang, q.Query, q.Answerable, q.Section)
			}
		}
		if len(distinct) != len(questions) || len(questions) < 100 {
			t.Errorf("%s: %d distinct questions of %d", lang, len(distinct), len(questions))
		}
		for _, c := range qcplan.Base(lang).Chunks() {
			for _, heldOut := range []bool{false, true} {
				asks := func(q audit.QuestionRow) bool { return q.Section == c.Section && q.HeldOut == heldOut }
				if c.Section >= "3" && !slices.ContainsFunc(questions, asks) { // 1 and 2 introduce the plan
					t.Errorf("%s: no question on §%s with held_out = %v", lang, c.Section, heldOut)
				}
			}
		}
	}
}

func TestCalibrateGivesTheReferenceThreshold(t *testing.T) {
	result := runOnPlan(t, "calibrate", "scorer=overlap", testenv.Files(t, testenv.Shared(t, "data/qc-plan"))...)
	c := result.Value.(*audit.Calibrate)
	if c.Threshold != 0.4 || c.Recall != 1 || c.FalseHits != 0 || c.Margin != 0.017 || !c.Separable || !math.IsNaN(c.HeldOutRecall) || len(result.Warnings) > 0 {
		t.Errorf("%+v, %v", c.Chosen, result.Warnings)
	}
	if at := c.Thresholds[4]; at.Threshold != 0.25 || at.FalseHits != 3 {
		t.Errorf("%+v", at)
	}
}

func TestHeldOutQuestionsDoNotMoveTheThreshold(t *testing.T) {
	c := calibrated(t, "scorer=overlap", planFile("plan.md", twoRules),
		planFile("q.csv", "query,answerable,held_out\npartial date,1,0\nrice cooking times removed,0,0\nkeys car,0,1\n"))
	if c.Threshold != 0.3 || c.HeldOutFalseHits != 1 || c.Questions[2].Outcome != search.FalseHit {
		t.Errorf("%+v", c.Questions)
	}
}

func TestCalibrateSaysWhenNothingSeparates(t *testing.T) {
	plan := planFile("plan.md", twoRules)
	overlapping := planFile("q.csv", "query,answerable\nincomplete day,1\ncar keys,0\n")
	if result := runOnPlan(t, "calibrate", "", plan, overlapping); !warnsOf(result, "calibrate.inseparable") {
		t.Errorf("%v", result.Warnings)
	}
	near := planFile("q.csv", "query,answerable\nremoved one two,1\nremoved one two three,0\n")
	if result := runOnPlan(t, "calibrate", "scorer=overlap|grid=0.2", plan, near); !warnsOf(result, "calibrate.coarse_grid") {
		t.Errorf("%v", result.Warnings)
	}
}

func TestQuestionsReadAsSpreadsheetsSaveThem(t *testing.T) {
	plan := planFile("plan.md", twoRules)
	same := func(a, b audit.QuestionRow) bool { return a.Trial.Question == b.Trial.Question && a.Score == b.Score }
	want := calibrated(t, "", plan, planFile("q.csv", "query,answerable,section\npartial date,1,1.1\ncar keys,0,\n")).Questions
	for _, saved := range []string{
		"\ufeffQuery;Answerable;Section\r\npartial date;TRUE;1,1\r\n;;\r\ncar keys;FALSE;\r\n",
		"My questions\n\nsection\tquestion\tanswerable\n§1.1\tpartial date \tyes\nNA\tcar keys\tno\n",
	} {
		if got := calibrated(t, "", plan, planFile("q.csv", saved)).Questions; !slices.EqualFunc(got, want, same) {
			t.Errorf("%q gives %+v", saved, got)
		}
	}
	gbk := planFile("q.csv", "query,answerable\n\xd1\xd0\xbe\xbf\xc8\xd5,1\n\xc3\xd7\xb7\xb9,0\n")
	if q := calibrated(t, "plan=zh|encoding=gb18030", gbk).Questions[0]; q.Query != "研究日" || q.TopSection != "4.4" {
		t.Errorf("%+v", q)
	}
}

func TestCalibrateWarnsOfWhatItPassesOver(t *testing.T) {
	result := runOnPlan(t, "calibrate", "", planFile("plan.md", twoRules), planFile("dm.csv", "USUBJID,AGE\n1,40\n"),
		planFile("q.csv", "query,answerable,section\npartial date,1,9.9\ncar keys,0,\n"))
	if !warnsOf(result, "files.unfit") || !warnsOf(result, "calibrate.unknown_sections") || result.Value.(*audit.Calibrate).Recall != 1 {
		t.Errorf("%v", result.Warnings)
	}
}

func TestCalibrateRefusesQuestionsThatItCannotUse(t *testing.T) {
	for id, file := range map[string]input.File{
		"calibrate.no_questions": planFile("plan.md", twoRules),
		"records.ask":            planFile("q.csv", "query,label\ndates,1\n"),
		"calibrate.one_kind":     planFile("q.csv", "query,answerable\ndates,1\n"),
		"records.none_usable":    planFile("q.csv", "query,answerable\ndates,maybe\n"),
		"read.on_line":           planFile("q.csv", "query,answerable\n"+strings.Repeat("dates,1\n", 20_001)),
	} {
		if _, err := lab.Run(t.Context(), planRequest("calibrate", "", file)); err == nil || text.Of(err).ID != id {
			t.Errorf("want %s, got %v", id, err)
		}
	}
}
