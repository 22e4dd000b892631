package yours

import (
	"flag"
	"fmt"
	"math"
	"strings"
	"testing"

	"groundlab/engine/input"
	"groundlab/engine/internal/testenv"
	"groundlab/engine/lab/internal/experiment"
	"groundlab/engine/rng"
	"groundlab/engine/stats"
)

var users = flag.Int("users", 40, "how many simulated users label each kind of log")

// system is two versions' chances of an unsupported answer, and a checker's of flagging a supported one.
type system struct {
	bad, alarms [2]float64
	questions   int
}

func (s system) draw(r *rng.Stream) (all []judged) {
	for range s.questions {
		j, hard := judged{pair: &pair{}}, r.Float64()
		for side := range j.labels {
			luck := hard // half the time the question decides, for both versions alike
			if r.Float64() < 0.5 {
				luck = r.Float64()
			}
			j.labels[side] = oneIf(luck < s.bad[side])
			j.flags[side] = oneIf(r.Float64() < []float64{s.alarms[side], 0.8}[int(j.labels[side])])
		}
		all = append(all, j)
	}
	return all
}

// firstDecision looks after every question up to 100, and then after every five.
func firstDecision(all []judged, margin float64) Verdict {
	for i := range all {
		all[i].counts = true
	}
	e := evidenceOf(all)
	for n := 1; n <= len(all); n += 1 + 4*min(n/100, 1) {
		if verdict := verdictOn(e.first(n).interval(), margin); verdict != Undecided {
			return verdict
		}
	}
	return Undecided
}

func TestAUserWhoStopsAtTheFirstDecisionIsSeldomWrong(t *testing.T) {
	const margin = 0.05
	decisions, errors, worst := 0, 0, 0.0
	for _, base := range []float64{0.01, 0.1, 0.4} {
		for _, truth := range []float64{-0.09, 0, 0.02, 0.0501, 0.15} {
			for _, alarms := range [][2]float64{{0.05, 0.4}, {0.4, 0.05}, {0.02, 0.02}} {
				s, mistaken := system{[2]float64{base, base + truth}, alarms, 1000}, 0
				for user := 0; user < *users && base+truth > 0; user++ {
					verdict := firstDecision(s.draw(rng.Keyed(fmt.Sprint(s), int64(user))), margin)
					decisions += int(oneIf(verdict != Undecided))
					mistaken += int(oneIf(verdict == Better && truth >= 0 || verdict == NoWorse && truth > margin || verdict == Worse && truth <= 0))
				}
				errors, worst = errors+mistaken, max(worst, stats.Rate(mistaken, *users))
				if stats.Wilson(mistaken, *users).Low > 0.05 {
					t.Errorf("%+v: %d of %d users are misled", s, mistaken, *users)
				}
			}
		}
	}
	t.Logf("%d of %d decisions are wrong; in the worst kind of log, %.1f%% of users are misled", errors, decisions, 100*worst)
	if decisions < 15**users || stats.Rate(errors, decisions) > 0.05 {
		t.Errorf("%d of %d decisions are wrong", errors, decisions)
	}
}

func TestFortyLabelledQuestionsHoldRAGTruthsDifferences(t *testing.T) {
	files, cache, e := testenv.Files(t, testenv.Shared(t, "data/ragtruth-qa")), experiment.NewCache(1<<30), shipExperiment()
	files = []input.File{files[len(files)-1]}
	run := func(knobs map[string]string) (*ShipResult, *pairedLogs) {
		resolved, _ := experiment.Resolve(e, knobs, nil)
		in := &experiment.Input{Knobs: resolved, Ctx: t.Context(), Files: files, Cache: cache}
		r, err := runShip(in)
		if err != nil {
			t.Fatal(err)
		}
		paired, _ := pairVersions(in)
		return r, paired
	}
	models := strings.Fields("gpt-4 gpt-3.5 2-7b 2-13b 2-70b mistral")
	held, runs, saved, squares := 0, 0, 0.0, [2]float64{}
	for i, older := range models {
		for _, newer := range models[i+1:] {
			full, truth := run(map[string]string{"old": older, "new": newer})
			for seed := range 20 {
				knobs := map[string]string{"old": older, "new": newer, "seed": fmt.Sprint(seed), "fields": "label=; labels="}
				_, blind := run(knobs)
				alone := 0.0
				for _, p := range blind.pairs[:40] {
					for side, a := range p.answers {
						label := oneIf(*truth.faults.ofAnswer(truth.byKey[a.Key].Answer))
						knobs["labels"] += fmt.Sprintf("%s:%v,", a.Key, label)
						alone += float64(2*side-1) * label / 40
					}
				}
				r, _ := run(knobs)
				held, runs, saved = held+int(oneIf(r.DifferenceLow <= full.Difference && full.Difference <= r.DifferenceHigh)), runs+1, saved+r.LabelsSaved
				squares[0], squares[1] = squares[0]+math.Pow(alone-full.Difference, 2), squares[1]+math.Pow(r.Difference-full.Difference, 2)
			}
		}
	}
	t.Logf("%d of %d intervals hold; the checker is said to save %.1f of 80 labels, and cuts the squared error by %.1f%%", held, runs, saved/float64(runs), 100*(1-squares[1]/squares[0]))
	if runs != 300 || stats.Rate(held, runs) < 0.93 {
		t.Errorf("%d of %d intervals hold the fully labelled difference", held, runs)
	}
}
