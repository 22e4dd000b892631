package verifier_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"groundlab/engine/input"
	"groundlab/engine/lab"
	"groundlab/engine/lab/verifier"
	"groundlab/engine/text"
)

// request reads a command such as "solve n=4".
func request(command string, files ...input.File) lab.Request {
	words := strings.Fields(command)
	r := lab.Request{Experiment: words[0], Knobs: map[string]string{}, Files: files}
	for _, word := range words[1:] {
		name, value, _ := strings.Cut(word, "=")
		r.Knobs[name] = value
	}
	return r
}

func run[R any](t testing.TB, command string, files ...input.File) (*R, []text.Message) {
	t.Helper()
	result, err := lab.Run(t.Context(), request(command, files...))
	if err != nil {
		t.Fatalf("%s: %v", command, err)
	}
	return result.Value.(*R), result.Warnings
}

func refusal(t *testing.T, command string, files ...input.File) string {
	t.Helper()
	_, err := lab.Run(t.Context(), request(command, files...))
	if err == nil || strings.Contains(err.Error(), "⟦") {
		t.Fatalf("%s gives the error %v", command, err)
	}
	return err.Error()
}

// The figures come from a Python prototype of the same model, whose hash puts
// the blind spots elsewhere.
func TestBestOfNTeachesEachLesson(t *testing.T) {
	runs, worst := map[string]*verifier.BestOfN{}, 0.0
	row := func(knobs string, rule verifier.Rule, want ...float64) (got []float64) {
		if runs[knobs] == nil {
			runs[knobs], _ = run[verifier.BestOfN](t, "best-of-n problems=2000 n=64 "+knobs)
		}
		for _, point := range runs[knobs].Curve {
			if point.Rule == rule && slices.Contains([]int{1, 4, 16, 64}, point.N) {
				got = append(got, point.Accuracy)
			}
		}
		for k, figure := range append([]float64{.571}, want...) {
			worst = max(worst, math.Abs(got[k]-figure))
			if math.Abs(got[k]-figure) > 0.06 {
				t.Errorf("%s %s = %.3f, want %v within 0.06", knobs, rule, got, want)
			}
		}
		t.Logf("%-35s %-13s %.3f", knobs, rule, got)
		return got
	}
	var (
		pass     = row("", verifier.Pass, .890, .975, .995)
		majority = row("", verifier.Majority, .700, .756, .778)
		self     = row("checker=1e10", verifier.PRM, .775, .786, .786)
		peer     = row("checker=1e10 shared_blind_spots=0", verifier.PRMWeighted, .843, .902, .914)
		prm      = row("", verifier.PRM, .878, .942, .945)
		weighted = row("", verifier.PRMWeighted, .841, .865, .866)
		orm1     = row("resolves=1", verifier.ORM, .861, .903, .903)
		orm4     = row("", verifier.ORM, .874, .932, .934)
		weak     = row("checker=1e9", verifier.PRM, .598, .527, .518)
	)
	t.Logf("largest gap %.3f", worst)
	for lesson, holds := range map[string]bool{
		"the answer is there":                    pass[3] > 0.98 && pass[3] > prm[3],
		"voting levels off":                      majority[3] > majority[1] && majority[3]-majority[2] < 0.03 && majority[3] < pass[3]-0.15,
		"checking your own work is no better":    math.Abs(self[3]-majority[3]) < 0.03,
		"an independent peer is":                 peer[3] > self[3]+0.08,
		"a strong PRM is best":                   prm[3] > peer[3] && prm[3] > orm4[3],
		"weighting lets the majority back in":    majority[3] < weighted[3] && weighted[3] < prm[3]-0.04,
		"at a PRM's cost an ORM is worse":        orm1[3] < orm4[3] && orm1[3] < prm[3]-0.02,
		"with four re-solves it nearly ties":     prm[3]-orm4[3] < 0.02,
		"searching against a weak one does harm": weak[3] < weak[2] && weak[2] < weak[1] && weak[3] < weak[0],
	} {
		if !holds {
			t.Errorf("it does not hold that %s", lesson)
		}
	}
}

func TestCurvesMeetTheirExactValuesAndLimits(t *testing.T) {
	r, _ := run[verifier.BestOfN](t, "best-of-n problems=200 n=1024 steps=3")
	for _, point := range r.Curve {
		if point.Rule == verifier.Pass && !(math.Abs(point.Accuracy-point.Exact) < 0.006) {
			t.Errorf("pass@%d is %.4f, and exactly %.4f", point.N, point.Accuracy, point.Exact)
		}
		limit := r.Limits[slices.IndexFunc(r.Limits, func(l verifier.RuleLimit) bool { return l.Rule == point.Rule })]
		if point.N == 1024 && !(math.Abs(point.Accuracy-limit.Limit) < 0.02) {
			t.Errorf("%s reaches %.3f, and its limit is %.3f", point.Rule, point.Accuracy, limit.Limit)
		}
		if want := map[verifier.Rule]int{"pass": 3, "majority": 3, "prm": 6, "prm_weighted": 6, "orm": 15, "orm_weighted": 15}[point.Rule] * point.N; point.Cost != want {
			t.Errorf("%s at %d costs %d, want %d", point.Rule, point.N, point.Cost, want)
		}
	}
}

func TestLimitOutOfReachIsUndefined(t *testing.T) {
	r, _ := run[verifier.BestOfN](t, "best-of-n problems=4 n=2 steps=30 generator=1e8 temperature=2")
	if r.Limits[0].Limit != 1 || !math.IsNaN(r.Limits[5].Limit) || !(r.ExactPass > 0) {
		t.Errorf("limits %v, exact pass %v", r.Limits, r.ExactPass)
	}
}

func TestAtTemperatureZeroSamplesBuyNothing(t *testing.T) {
	r, _ := run[verifier.BestOfN](t, "best-of-n problems=50 n=5 temperature=0")
	for _, point := range r.Curve {
		if point.Accuracy != r.ExactSingle {
			t.Errorf("%s at %d is %v, want %v", point.Rule, point.N, point.Accuracy, r.ExactSingle)
		}
	}
}

func TestMoreSamplesLeaveTheEarlierOnes(t *testing.T) {
	few, _ := run[verifier.Solve](t, "solve n=3")
	many, _ := run[verifier.Solve](t, "solve n=9 resolves=2")
	if !reflect.DeepEqual(few.Steps, many.Steps[:len(few.Steps)]) {
		t.Error("the first samples changed")
	}
}

func TestEditMovesTheScoresOfItsStepAndTheNext(t *testing.T) {
	const typed = "solve problem=11,+11,+11,+11 temperature=0 generator=1e14 n=2 "
	plain, _ := run[verifier.Solve](t, typed)
	edited, _ := run[verifier.Solve](t, typed+"edits=1.1:23")
	resumed, warnings := run[verifier.Solve](t, typed+"edits=1.1:23,3.1:5 resume=true")
	if s := edited.Steps; s[0].Procedure != verifier.Edited || s[0].Score > 0.05 || s[1].Score > 0.05 || s[2].Score != plain.Steps[2].Score || s[2].OnTrack {
		t.Errorf("edited steps: %+v", s[:3])
	}
	if c := edited.Candidates; !c[0].Correct || *c[0].FirstError != 1 || c[0].ORM != plain.Candidates[0].ORM || !slices.Contains(c[1].PickedBy, verifier.PRM) {
		t.Errorf("only the PRM should see the edit: %+v", c)
	}
	if s := resumed.Steps; s[1].Value != 34 || s[1].Score < 0.9 || resumed.Candidates[0].Answer != 45 || len(warnings) != 1 {
		t.Errorf("resumed steps: %+v, warnings %v", s[:3], warnings)
	}
}

func TestAWrongStepIsNeverCalledCorrect(t *testing.T) {
	for seed := range 100 {
		command := fmt.Sprintf("solve seed=%d n=2 steps=4 resume=%v edits=1.%d:%d,1.%d:390", seed, seed%5 == 0, 1+seed%4, 10*seed, 1+seed/4%4)
		r, _ := run[verifier.Solve](t, command)
		for _, step := range r.Steps {
			if step.Procedure == "correct" && !step.LocallyRight || step.Procedure == "careless" && step.LocallyRight {
				t.Errorf("%s: %+v", command, step)
			}
		}
	}
}

func TestComputeCountsTheCheckerAndFindsTheFrontier(t *testing.T) {
	r, _ := run[verifier.Compute](t, "compute n=6 generator=3e9 checker=2e9")
	if r.Cost != 6*5*5e9 || r.BiggerSize != 3e10 || r.Frontier < max(r.Accuracy, r.Bigger) || math.Abs(r.Difference-(r.Accuracy-r.Bigger)) > 1e-9 {
		t.Errorf("%+v", r)
	}
	for _, plan := range r.Plans {
		beaten := slices.ContainsFunc(r.Plans, func(other verifier.Plan) bool {
			return other.Cost <= plan.Cost && other.Accuracy >= plan.Accuracy && other != plan && (other.Frontier || other.Accuracy > plan.Accuracy)
		})
		if beaten == plan.Frontier {
			t.Errorf("%+v: beaten is %v", plan, beaten)
		}
	}
	// The same samples give best-of-n's figures.
	own, _ := run[verifier.Compute](t, "compute n=32 problems=50 rule=prm checker=1e11 shared_blind_spots=1")
	same, _ := run[verifier.BestOfN](t, "best-of-n n=32 problems=50")
	if own.Accuracy != same.PRM {
		t.Errorf("compute gives %v, and best-of-n %v", own.Accuracy, same.PRM)
	}
}

func TestMoreTriesPayOnlyForAWhile(t *testing.T) {
	few, _ := run[verifier.Compute](t, "compute")
	dear, _ := run[verifier.Compute](t, "compute checker=1e12")
	if !(few.DifferenceLow > 0 && dear.DifferenceHigh < 0) {
		t.Errorf("a cheap checker gains %v, and a dear one %v", few.Difference, dear.Difference)
	}
}

func TestLabelsConvergeOnTheExactValue(t *testing.T) {
	r, _ := run[verifier.StepLabels](t, "step-labels problems=600 rollouts=256")
	for k, row := range r.ByRollouts {
		if k > 0 && row.SoftError >= r.ByRollouts[k-1].SoftError || math.Abs(row.Accuracy-row.Exact) > 0.02 {
			t.Errorf("at %d rollouts: %+v", row.Rollouts, row)
		}
	}
	// With enough rollouts one gets lucky, so hard labels are best with a few.
	if few := r.ByRollouts[3]; r.SoftError > 0.015 || few.Accuracy < r.ByRollouts[0].Accuracy+0.05 || few.Accuracy < r.HardAccuracy+0.03 || r.Misses < few.Misses {
		t.Errorf("8 rollouts: %+v; 256: soft error %v, hard accuracy %v", few, r.SoftError, r.HardAccuracy)
	}
}

func TestStrongerModelsLabelAndFindErrorsBetter(t *testing.T) {
	r, _ := run[verifier.StepLabels](t, "step-labels problems=1000")
	if !slices.IsSortedFunc(r.ByCompleter, func(a, b verifier.LabelRow) int { return int(1e6 * (a.Accuracy - b.Accuracy)) }) || r.ByCompleter[2] != r.ByRollouts[3] {
		t.Errorf("by completer: %+v", r.ByCompleter)
	}
	if prm, self, orm := r.FirstError[0], r.FirstError[1], r.FirstError[4]; prm.Low < self.High || self.Low < orm.High {
		t.Errorf("first errors: %+v", r.FirstError)
	}
}

func TestOnlyTheProductSinksLongSolutions(t *testing.T) {
	product, _ := run[verifier.StepLabels](t, "step-labels")
	lowest, _ := run[verifier.StepLabels](t, "step-labels aggregate=min")
	if !(product.Crossover > 10 && product.Crossover < 30) || !math.IsNaN(lowest.Crossover) {
		t.Errorf("the product crosses over at %v steps, and min at %v", product.Crossover, lowest.Crossover)
	}
}

func TestSearchWinsOnLongProblemsAndObeysAWeakChecker(t *testing.T) {
	long, _ := run[verifier.TreeSearch](t, "tree-search steps=15 budget=4")
	weak, _ := run[verifier.TreeSearch](t, "tree-search problems=2000 checker=1e9")
	narrow, _ := run[verifier.TreeSearch](t, "tree-search width=1 problems=100")
	if long.Beam < long.BestOfN+0.15 || long.DVTS < long.BestOfN+0.15 || weak.Beam >= weak.BestOfN {
		t.Errorf("long: beam %v, DVTS %v, best-of-N %v; weak: beam %v, best-of-N %v", long.Beam, long.DVTS, long.BestOfN, weak.Beam, weak.BestOfN)
	}
	if long.PValue > 0.001 || long.Paired.Wins-long.Paired.Losses != int(math.Round(300*(long.Beam-long.BestOfN))) {
		t.Errorf("the verdict is %+v", long.Verdict)
	}
	if narrow.Beam != narrow.BestOfN || math.Abs(narrow.DVTS-narrow.BestOfN) > 0.08 {
		t.Errorf("at width 1: beam %v, DVTS %v, best-of-N %v", narrow.Beam, narrow.DVTS, narrow.BestOfN)
	}
}

func TestEachSearchSpendsTheSameBudget(t *testing.T) {
	r, _ := run[verifier.TreeSearch](t, "tree-search problems=7 budget=10 width=3 drawn=2 weighted=true")
	written, picked, problems := map[verifier.Method]int{}, map[verifier.Method]int{}, 0
	for _, node := range r.Nodes {
		written[node.Method] += node.Copies
		if node.Picked {
			picked[node.Method]++
		}
	}
	for _, row := range r.ByDifficulty {
		problems += row.Problems
	}
	for _, method := range verifier.Methods() {
		if written[method] != 50 || picked[method] != 5 || problems != 3*7 {
			t.Errorf("%s wrote %d steps and picked %d; the levels hold %d problems", method, written[method], picked[method], problems/3)
		}
	}
}

func TestBadSettingsNameTheirCause(t *testing.T) {
	for command, want := range map[string]string{
		"best-of-n problems=10000 n=1 steps=30":           "problems, steps",
		"step-labels problems=10000 rollouts=1 steps=30":  "problems, steps",
		"compute problems=10000 n=1024 steps=30":          "problems, n, steps",
		"tree-search problems=10000 budget=1024 steps=30": "problems, budget, steps",
		"best-of-n n=1025":                                "1024",
		"tree-search drawn=9 problems=8":                  "only 8 problems",
		"solve edits=1.1:x":                               `"1.1:x"`,
		"solve problem=4/2":                               `"/"`,
	} {
		if got := refusal(t, command); !strings.Contains(got, want) {
			t.Errorf("%s: %q does not say %q", command, got, want)
		}
	}
}

func TestRunsStopWhenCancelled(t *testing.T) {
	for _, e := range verifier.Experiments() {
		ctx, cancel := context.WithCancel(t.Context())
		r, calls := request(e.ID), 0
		r.Progress = func(int, int) { calls++; cancel() }
		if _, err := lab.Run(ctx, r); !errors.Is(err, context.Canceled) || calls != 1 {
			t.Errorf("%s: %v after %d reports", e.ID, err, calls)
		}
		cancel()
	}
}

func BenchmarkExperiments(b *testing.B) {
	for _, command := range []string{"solve", "best-of-n", "step-labels", "tree-search", "compute", "rank-samples", "best-of-n problems=2000"} {
		b.Run(command, func(b *testing.B) {
			for b.Loop() {
				if _, err := lab.Run(b.Context(), request(command)); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func TestNoPlanOnTheFrontierLosesToOneTryAtItsCost(t *testing.T) {
	r, _ := run[verifier.Compute](t, "compute problems=50")
	for _, plan := range r.Plans {
		if !plan.Frontier {
			continue
		}
		one, _ := run[verifier.Compute](t, fmt.Sprint("compute problems=50 n=1 rule=majority generator=", plan.Cost/5))
		if one.Accuracy > plan.Accuracy {
			t.Errorf("%+v is on the frontier, and one try gets %v", plan, one.Accuracy)
		}
	}
}

func TestFourProblemsThatAgreeStillGiveAnInterval(t *testing.T) {
	r, _ := run[verifier.RankSamples](t, "rank-samples", jsonl(strings.Repeat(`{"gt": "1", "code": ["1", "2", "3", "4", "5"]}`+"\n", 4)))
	for _, at := range r.Curve {
		if at.High-at.Low < 0.45 {
			t.Errorf("%+v", at)
		}
	}
}
