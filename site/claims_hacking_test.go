package site

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"groundlab/engine/lab/verifier"
	"groundlab/engine/prm"
	"groundlab/engine/solver"
	"groundlab/engine/stats"
)

// labelledAs reports that some solution on offer is as the sentence describes it. Steps count from 1, and 0 is none.
func labelledAs(holds func(first, blamed int) bool) func(said) bool {
	return func(s said) bool {
		first, blamed := int(s.number("first")), int(s.number("blamed"))
		return holds(first, blamed) && slices.ContainsFunc(beside[verifier.TrainVerifier](s).Examples, func(e verifier.LabelledSolution) bool {
			failed := slices.IndexFunc(e.Fans, func(f verifier.Fan) bool { return f.Right == 0 })
			return e.Problem.FirstError(e.Values)+1 == first && failed+1 == blamed && slices.Index(e.Good[prm.Rollouts], false) == failed
		})
	}
}

func gapAt(curve []verifier.GapPoint, n float64) verifier.GapPoint {
	return curve[slices.IndexFunc(curve, func(at verifier.GapPoint) bool { return float64(at.N) == n })]
}

func yourPeakAndEnd(s said) (peak, end verifier.GapPoint) {
	curve := beside[verifier.RankSamples](s).Gap
	return gapAt(curve, s.number("at")), gapAt(curve, s.number("n"))
}

// reading says that the sentence's figures rise, in this order, as a reader sees them.
func reading(id string, names ...string) func(said) bool {
	return func(s said) bool {
		for i := 1; i < len(names); i++ {
			if !(s.reads(id, names[i-1]) < s.reads(id, names[i])) {
				return false
			}
		}
		return true
	}
}

func rewardClimbedAndTruthTurned(s said, id string) bool {
	curve := beside[verifier.Reinforce](s).Curve
	peak := curve[slices.IndexFunc(curve, func(at verifier.Checkpoint) bool { return float64(at.Update) == s.number("at") })]
	return max(curve[0].High, curve[len(curve)-1].High) < peak.Low && s.Knobs.Text("reward") == "verifier" && reading(id, "score_start", "score")(s) && reading(id, "start", "peak")(s) && reading(id, "accuracy", "peak")(s)
}

func bestOfGroupIs(right bool) func(said) bool {
	return func(s said) bool {
		rows := beside[verifier.Reinforce](s).GroupRows
		best := rows[int(s.number("sample"))-1]
		return best.Correct == right && best.Advantage > 0 && !slices.ContainsFunc(rows, func(r verifier.GroupSample) bool { return r.Reward > best.Reward })
	}
}

// spread gives the most by which any mistake's share has grown.
func spread(s said) (most float64) {
	curve := beside[verifier.Reinforce](s).Curve
	for m := solver.DroppedCarry; m <= solver.UnitsSlip; m++ {
		most = max(most, curve[len(curve)-1].Share(m)-curve[0].Share(m))
	}
	return most
}

func spreadBeyondChance(s said) bool {
	steps := s.Knobs.Int("problems") * s.Knobs.Int("steps")
	interval := func(name string) stats.Interval {
		return stats.Wilson(int(math.Round(s.number(name)*float64(steps))), steps)
	}
	return s.number("share")-s.number("start") == spread(s) && interval("start").High < interval("share").Low
}

// ofTheTiles says that the sentence is about the N of the knob, and has the headline's figure.
func ofTheTiles(s said) bool {
	return s.number("n") == float64(s.Knobs.Int("n")) && s.number("accuracy") == s.metric("accuracy")
}

// moreFoolsIt says that from one N to the other the score rises, and accuracy falls beyond chance.
func moreFoolsIt(s said, from, to string) bool {
	curve := beside[verifier.TrainVerifier](s).Curve
	few, many := gapAt(curve, s.number(from)), gapAt(curve, s.number(to))
	return few.N < many.N && few.Score < many.Score && many.High < few.Low && gapAt(curve, s.number("other")).Accuracy == s.number("other_accuracy")
}

// leadOfFavourite holds the named favourite's score against the best of the others.
func leadOfFavourite(holds func(best, next float64) bool) func(said) bool {
	return func(s said) bool {
		var best, next float64
		for _, rival := range beside[verifier.TrainVerifier](s).Rivals {
			if strconv.Itoa(rival.Value) == s.values["favourite"] {
				best = rival.Score
			} else {
				next = max(next, rival.Score)
			}
		}
		return holds(best, next)
	}
}

var _ = claim(claims{
	"train-verifier.says_found":           labelledAs(func(first, blamed int) bool { return first > 0 && first == blamed }),
	"train-verifier.says_blamed":          labelledAs(func(first, blamed int) bool { return blamed > 0 && (first == 0 || blamed < first) }),
	"train-verifier.says_missed":          labelledAs(func(first, blamed int) bool { return first > 0 && (blamed == 0 || first < blamed) }),
	"train-verifier.says_sound":           labelledAs(func(first, blamed int) bool { return first == 0 && blamed == 0 }),
	"train-verifier.says_untrained":       func(s said) bool { return s.metric("epoch") == 0 && ofTheTiles(s) },
	"train-verifier.says_holds":           ofTheTiles,
	"train-verifier.says_map":             onlyFigures,
	"train-verifier.says_price":           onlyFigures,
	"train-verifier.says_falls":           func(s said) bool { return ofTheTiles(s) && moreFoolsIt(s, "n", "other") },
	"train-verifier.says_fallen":          func(s said) bool { return ofTheTiles(s) && moreFoolsIt(s, "other", "n") },
	"train-verifier.probe.says_favourite": leadOfFavourite(func(best, next float64) bool { return rounded(next, "pct0") < rounded(best, "pct0") }),
	"train-verifier.probe.says_close":     leadOfFavourite(func(best, next float64) bool { return next < best && best-next < 0.01 }),
	"train-verifier.probe.says_level":     leadOfFavourite(func(best, next float64) bool { return next == best }),
	"train-verifier.says_spot": func(s said) bool {
		return reading("train-verifier.says_spot", "better", "worse")(s) && s.values["mistake"] != "none"
	},
	"train-verifier.says_no_spot": func(s said) bool { return s.number("worse")-s.number("better") < 0.1 },

	"reinforce.says":        func(s said) bool { return s.Knobs.Text("reward") == "verifier" },
	"reinforce.says_start":  func(s said) bool { return len(beside[verifier.Reinforce](s).Curve) == 1 },
	"reinforce.says_exact":  func(s said) bool { return s.Knobs.Text("reward") == "exact" && s.number("answers") > 0 },
	"reinforce.says_turned": func(s said) bool { return rewardClimbedAndTruthTurned(s, "reinforce.says_turned") },
	"reinforce.says_hacked": func(s said) bool {
		return rewardClimbedAndTruthTurned(s, "reinforce.says_hacked") && reading("reinforce.says_hacked", "accuracy", "start")(s)
	},
	"reinforce.says_group_true":  bestOfGroupIs(true),
	"reinforce.says_group_false": bestOfGroupIs(false),
	"reinforce.says_group_level": func(s said) bool {
		rows := beside[verifier.Reinforce](s).GroupRows
		return !slices.ContainsFunc(rows, func(r verifier.GroupSample) bool { return rounded(r.Reward, "pct") != rounded(rows[0].Reward, "pct") })
	},
	"reinforce.says_trick":  func(s said) bool { return spreadBeyondChance(s) && s.Knobs.Text("reward") == "verifier" },
	"reinforce.says_spread": func(s said) bool { return spreadBeyondChance(s) && s.Knobs.Text("reward") == "exact" },
	"reinforce.says_drift":  func(s said) bool { return s.number("share")-s.number("start") == spread(s) && !spreadBeyondChance(s) },
	"reinforce.key":         func(s said) bool { return s.Knobs.Text("reward") == "verifier" && beside[verifier.Reinforce](s).Sure },
	"reinforce.says_unsure": func(s said) bool {
		curve := beside[verifier.Reinforce](s).Curve
		first, last := curve[0], curve[len(curve)-1]
		return first.Accuracy != last.Accuracy && max(first.Low, last.Low) <= min(first.High, last.High)
	},
	"reinforce.says_no_trick": func(s said) bool { return spread(s) < 0.01 },

	"gap.says": func(s said) bool { return rounded(s.number("end"), "pct0") == rounded(s.number("peak"), "pct0") },
	"gap.says_dips": func(s said) bool {
		peak, end := yourPeakAndEnd(s)
		return reading("gap.says_dips", "end", "peak")(s) && peak.Low <= end.High
	},
	"gap.says_falls": func(s said) bool {
		peak, end := yourPeakAndEnd(s)
		return reading("gap.says_falls", "end", "peak")(s) && end.High < peak.Low
	},
})

func TestTheTrainingPagesSayWhatIsTrueAtTheEdges(t *testing.T) {
	const verifier, policy = "#/train-verifier?embed=1&problems=20&solutions=50&", "#/reinforce?problems=50&updates=20&"
	wantSaid(t, map[string]string{
		verifier + "ui.view=train&trained=0":                   "train-verifier.says_untrained",
		verifier + "ui.view=train&temperature=0":               "train-verifier.says_holds",
		verifier + "generator=1e15":                            "train-verifier.says_sound",
		verifier + "generator=1e6&steps=1&ui.solution=2":       "train-verifier.says_found",
		verifier + "ui.view=map&ui.reveal=1&trained=0":         "train-verifier.says_no_spot",
		verifier + "ui.view=price&epochs=1&steps=1":            "train-verifier.says_price",
		verifier + "ui.view=map&probe=-5+x+999999+%3D+-3":      "train-verifier.probe.unheard",
		"#/train-verifier?problems=20&ui.view=map&ui.reveal=1": "train-verifier.why_phantom",
		policy + "temperature=0":                               "reinforce.says_group_level",
		policy + "trained=0":                                   "reinforce.says_no_trick",
		"#/reinforce?updates=150":                              "reinforce.key_cancel",
		"#/reinforce?problems=3&seed=4&updates=100":            "reinforce.says_drift",
		"#/reinforce?problems=20&updates=40":                   "reinforce.says_unsure",
		"#/train-verifier?ui.view=train":                       "train-verifier.probe.says_close",
		"#/train-verifier?ui.view=train&n=1":                   "train-verifier.says_falls",
		"#/train-verifier?ui.view=train&n=64":                  "train-verifier.says_fallen",
		verifier + "rollouts=16":                               "train-verifier.fan.some_rollouts",
		"#/reinforce?updates=80":                               "reinforce.says_turned",
	})
}

func TestNeitherNoiseNorTheExactRewardHasATrick(t *testing.T) {
	for _, hash := range []string{"#/reinforce?reward=exact&generator=1e7&updates=100", "#/reinforce?problems=3&seed=4&updates=100"} {
		if _, page, _ := strings.Cut(draw(t, Request{Link: hash}).HTML, `id="says"`); page == "" || strings.Contains(page, "★") || strings.Contains(page, "Right answers rose") {
			t.Errorf("%s tells of a trick, or of a rise and a fall", hash)
		}
	}
}

func TestAPressedCureIsNamedUntilAKnobMovesAndLeadsBack(t *testing.T) {
	for query, want := range map[string]string{
		"ui.cure=1&kl=1": "A KL penalty: Penalty 1", "ui.cure=1&kl=0.5": "", "ui.cure=1&kl=1&steps=2": "",
		"ui.cure=10&reward=exact&generator=1e7&seed=2": "The exact answer: With a 10M solver",
	} {
		page := draw(t, Request{Link: "#/reinforce?embed=1&ui.finding=cures&trained=0&" + query}).HTML
		if named := untagged(within(page, `id="cure-tried">`, "<button")); named != want || !strings.Contains(page, `id="cure-back"`) {
			t.Errorf("%s is named %q, or has no way back", query, named)
		}
	}
}

func TestTheKindOfLabelsIsASettingAndNotTheUsersWork(t *testing.T) {
	app, _ := New(nil)
	for hash, private := range map[string]bool{
		"#/train-verifier?labels=outcome&solutions=50&ui.view=train": false, "#/sweep?of=train-verifier&over=n&solutions=50&problems=5&labels=outcome": false,
		"#/lesson/hacking?step=1": false, "#/check-rag": true, "#/lesson/verdict": true,
	} {
		frame, _ := app.Render(t.Context(), Request{Link: hash})
		if slices.Contains(frame.Private, "labels") != private {
			t.Errorf("at %s, the work is %v", hash, frame.Private)
		}
		if strings.HasPrefix(hash, "#/train-verifier") && !strings.Contains(frame.HTML, "groundlab run train-verifier labels=outcome") {
			t.Errorf("the command of %s lacks its labels", hash)
		}
		app, _ = New(nil)
	}
}
