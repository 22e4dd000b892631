package auditor

import (
	"context"
	"errors"
	"io"
	"reflect"
	"slices"
	"strings"
	"testing"

	"groundlab/engine/agent"
	"groundlab/engine/dataset"
	"groundlab/engine/input"
	"groundlab/engine/internal/testenv"
	"groundlab/engine/sdtm"
	"groundlab/engine/search"
	"groundlab/engine/text"
)

const minScore = 0.65

// builtIn indexes the lab's plan and guides.
func builtIn(t *testing.T, lang text.Lang) *search.RuleBase {
	t.Helper()
	files := slices.DeleteFunc(testenv.Files(t, "../../sdtm/qcplan/"+string(lang)), func(f input.File) bool { return f.Ext() != ".md" })
	slices.Reverse(files) // the plan comes first
	return rulesOf(t, files...)
}

func rulesOf(t *testing.T, files ...input.File) *search.RuleBase {
	t.Helper()
	var chunks []search.Chunk
	for _, f := range files {
		markdown, _ := io.ReadAll(f.Open())
		chunks = append(chunks, search.SplitMarkdown(f.Stem(), string(markdown))...)
	}
	base, err := search.NewRuleBase(t.Context(), chunks)
	if err != nil || len(chunks) == 0 {
		t.Fatal(len(chunks), err)
	}
	return base
}

func auditorOf(t *testing.T, files []input.File) Auditor {
	t.Helper()
	study, err := dataset.Read(t.Context(), files, dataset.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return Auditor{Study: study, Rules: builtIn(t, text.English), Lang: text.English, Scorer: search.Rarity, MinScore: minScore}
}

// small audits three invented subjects, whose faults can be counted by eye.
func small(t *testing.T) Auditor { return auditorOf(t, testenv.Files(t, "testdata/study")) }

func run(t *testing.T, a Auditor) *Audit {
	t.Helper()
	audit, err := a.Run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return audit
}

func factOf(t *testing.T, audit *Audit, key string) agent.Fact {
	t.Helper()
	fact, ok := audit.evidence.facts[key]
	if !ok {
		t.Fatalf("no fact %s", key)
	}
	return fact
}

func TestAuditRunsEveryCheckOnce(t *testing.T) {
	a := small(t)
	got, want := run(t, a).Checked, sdtm.NewChecker(a.Study, a.Dates).All()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("the tools gave %d counts and %d gaps; the checker gives %d and %d", len(got.Counts), len(got.NotChecked), len(want.Counts), len(want.NotChecked))
	}
}

func TestEveryFindingIsReportedAndCitesItsOwnSection(t *testing.T) {
	for _, lang := range []text.Lang{text.English, text.Chinese} {
		a := small(t)
		a.Rules, a.Lang = builtIn(t, lang), lang
		audit := run(t, a)
		reported := 0
		for _, f := range audit.Report.Findings {
			reported += len(f.Problems)
			if got, _ := audit.Citation(f.Check); got.Value != agent.Cite("qc-plan", f.Check.Section()) {
				t.Errorf("%s: %s cites %v", lang, f.Check, got.Value)
			}
		}
		if want := len(audit.Checked.Findings()); reported != want || want == 0 || len(audit.Report.NotCompleted) > 0 {
			t.Errorf("%s: %d of %d findings are reported; not completed: %v", lang, reported, want, audit.Report.NotCompleted)
		}
		if audit.Run.Stop != agent.Answered || audit.Run.Metrics.Rejections > 0 || audit.Run.Metrics.Errors > 0 {
			t.Errorf("%s: stopped as %v with %+v", lang, audit.Run.Stop, audit.Run.Metrics)
		}
	}
}

// The guard checks a statement's values, so no figure may hide in its wording.
func TestNoFigureStandsOutsideAReference(t *testing.T) {
	a := small(t)
	for _, a.MinScore = range []float64{minScore, 2} {
		for _, statement := range run(t, a).Report.Statements() {
			for _, lang := range []text.Lang{text.English, text.Chinese} {
				for _, span := range agent.Spans(lang, statement) {
					words := strings.ReplaceAll(span.Text, "ISO 8601", "")
					if span.Ref == nil && strings.ContainsAny(words, "0123456789§⟦") && !strings.HasPrefix(statement.ID, "sdtm.") {
						t.Errorf("%s: %q", statement.ID, span.Text)
					}
				}
			}
		}
	}
}

func TestEveryFactReplaysLive(t *testing.T) {
	a := small(t)
	a.Memo = new(Memo)
	audit := run(t, a)
	for _, fact := range audit.Run.Facts {
		if got, err := a.Replay(t.Context(), fact); err != nil || got != fact.Value {
			t.Errorf("%v replays as %v, %v", fact, got, err)
		}
	}
	clear(a.Memo.results)
	if _, err := a.Replay(t.Context(), factOf(t, audit, "ae.not_in_dm")); err != nil || len(a.Memo.results) > 0 {
		t.Errorf("the replay went through the memo (%v)", err)
	}
}

func TestFactLeadsToItsRows(t *testing.T) {
	audit := run(t, small(t))
	for _, key := range []string{"ae.not_in_dm", "ae.not_in_dm.first_rows"} {
		if count, _ := audit.Count(factOf(t, audit, key).ID); count.Source != "AE" || !slices.Equal(count.Rows, []int{4}) {
			t.Errorf("%s: rows %v of %s", key, count.Rows, count.Source)
		}
	}
}

func TestMemoForgetsWhenDatesAreReadDifferently(t *testing.T) {
	a := auditorOf(t, testenv.Files(t, testenv.Shared(t, "data/pilot")))
	a.Memo = new(Memo)
	for dates, want := range []int{sdtm.Strict: 45, sdtm.Interval: 65} {
		a.Dates = sdtm.Dates(dates)
		audit := run(t, a)
		if got := factOf(t, audit, "teae.before").Value; got != agent.Count(want) || audit.Run.Metrics.Rejections > 0 {
			t.Errorf("%v: %v events before the first dose, want %d", a.Dates, got, want)
		}
	}
}

func TestRuleBelowTheThresholdIsNotFoundAndNotCompleted(t *testing.T) {
	a := small(t)
	a.MinScore = 2
	audit := run(t, a)
	for _, step := range audit.Run.Steps {
		if step.Call.Tool == searchRules && (step.Facts[0].Value.Kind != agent.NotFound || strings.Contains(step.Message().Content, "passages")) {
			t.Errorf("%v gave %s", step.Call, step.Message().Content)
		}
	}
	if got, want := len(audit.Report.NotCompleted), len(audit.evidence.judged()); got != want || strings.Contains(audit.Markdown(text.English), "§") {
		t.Errorf("%d of %d verdicts are listed as not completed, or a section is cited", got, want)
	}
}

func TestGuardSendsBackTheCarelessDraft(t *testing.T) {
	a := small(t)
	careful := run(t, a)
	a.Careless = true
	guarded := run(t, a)
	if m := guarded.Run.Metrics; m.Errors != 1 || m.Rejections != 1 || len(guarded.Run.Drafts[0].Violations) != 3 || len(guarded.Slips()) > 0 {
		t.Errorf("got %+v and %v", m, guarded.Run.Drafts[0].Violations)
	}
	if guarded.Run.Answer.Content != careful.Run.Answer.Content {
		t.Error("the corrected answer is not the careful one")
	}
	a.Unguarded = true
	unguarded := run(t, a)
	if report := unguarded.Markdown(text.English); len(unguarded.Slips()) != 3 || !strings.Contains(report, "Do not rely on this report") {
		t.Errorf("with no guard: %d slips in\n%s", len(unguarded.Slips()), report)
	}
}

func TestStoppedAuditReportsWhatItNeverDid(t *testing.T) {
	a := small(t)
	whole := len(run(t, a).Run.Steps)
	for a.Limits.Steps = 1; a.Limits.Steps < whole; a.Limits.Steps++ {
		audit := run(t, a)
		if audit.Run.Stop != agent.StepLimit || len(audit.Report.NotCompleted) < 2 || !strings.Contains(audit.Markdown(text.English), "## This audit is incomplete") {
			t.Errorf("%d steps: stopped as %v, not completed: %v", a.Limits.Steps, audit.Run.Stop, audit.Report.NotCompleted)
		}
		if violations := agent.Guard(answer(audit.Report), audit.Run.Steps); len(violations) > 0 {
			t.Errorf("%d steps: %v", a.Limits.Steps, violations)
		}
	}
}

func TestToolsReadOnlyTheStudysDatasets(t *testing.T) {
	_, err := small(t).Tools().Execute(t.Context(), agent.Call{Tool: runQCChecks, Args: agent.Args{"dataset": "LB"}})
	if err == nil || !strings.Contains(err.Error(), "AE, DM, EX") {
		t.Errorf("got %v", err)
	}
}

func TestCancelledAuditFails(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	a := small(t)
	a.Progress = func(int, int) { cancel() }
	if _, err := a.Run(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
