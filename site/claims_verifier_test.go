package site

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"groundlab/engine/lab"
	"groundlab/engine/lab/verifier"
	"groundlab/engine/stats"
)

// spelt reads the number in one of a sentence's worded values, such as "2.5 points".
func (s said) spelt(name string) float64 {
	digits, _, _ := strings.Cut(s.values[name].(string), " ")
	x, err := strconv.ParseFloat(strings.ReplaceAll(digits, ",", ""), 64)
	if err != nil {
		return math.NaN()
	}
	return x
}

// The verdict on two systems, which several pages share.
var _ = claim(claims{
	"versus.beats": func(s said) bool {
		return 0 < s.spelt("low") && s.spelt("low") <= s.spelt("gap") && s.spelt("gap") <= s.spelt("high") && s.values["ahead"] != s.values["behind"]
	},
	"versus.beats_always": func(s said) bool { return s.spelt("gap") > 0 && s.number("n") >= 6 },
	"versus.undecided": func(s said) bool {
		return s.spelt("gap") > 0 && !(s.spelt("low") > 0) && s.number("needed") > s.number("n")
	},
	"versus.level":   func(s said) bool { return math.Abs(s.spelt("gap")) < 0.05 },
	"versus.too_few": func(s said) bool { return s.number("n") < 2 || math.IsNaN(s.metric("p_value")) },
	// Bare counts lead a reader to the winner only if no win is larger than a loss.
	"versus.evidence": func(s said) bool {
		return s.number("wins") == 0 || s.number("losses") == 0 || s.spelt("won") == s.spelt("lost")
	},
	"versus.evidence_sized": func(s said) bool { return s.spelt("won") != 0 && s.spelt("lost") != 0 },
})

func pickedRight(s said) (n int) {
	for _, p := range beside[verifier.Solve](s).Picks {
		if p.Correct {
			n++
		}
	}
	return n
}

func allAgree(s said) bool {
	return s.values["vote"] == s.values["prm"] && s.values["prm"] == s.values["orm"]
}

// badgesSitOnTheBest says that no weighted vote passes over a better-scored sample of its own answer.
func badgesSitOnTheBest(s said) bool {
	all := beside[verifier.Solve](s).Candidates
	return !slices.ContainsFunc(all, func(c verifier.Candidate) bool {
		return slices.ContainsFunc(all, func(other verifier.Candidate) bool {
			return other.Answer == c.Answer && (slices.Contains(c.PickedBy, verifier.PRMWeighted) && other.PRM > c.PRM ||
				slices.Contains(c.PickedBy, verifier.ORMWeighted) && other.ORM > c.ORM)
		})
	})
}

var _ = claim(claims{
	"solve.says_agree":  allAgree,
	"solve.says_differ": func(s said) bool { return !allAgree(s) },
	"solve.says_some": func(s said) bool {
		misled := len(s.values["misled"].([]string))
		return s.number("right") > 0 && misled > 0 && misled+pickedRight(s) == len(beside[verifier.Solve](s).Picks)
	},
	"solve.says_all":       func(s said) bool { return pickedRight(s) == len(beside[verifier.Solve](s).Picks) },
	"solve.says_none":      func(s said) bool { return pickedRight(s) == 0 && s.number("right") > 0 },
	"solve.says_absent":    func(s said) bool { return s.metric("correct_samples") == 0 },
	"solve.says_edit":      onlyFigures,
	"solve.says_edit_last": func(s said) bool { return int(s.number("step")) == len(beside[verifier.Solve](s).Problem.Steps) },
	"solve.key":            badgesSitOnTheBest,
})

func limitOfRule(s said, rule verifier.Rule) float64 {
	limits := beside[verifier.BestOfN](s).Limits
	return limits[slices.IndexFunc(limits, func(l verifier.RuleLimit) bool { return l.Rule == rule })].Limit
}

// rulesDiffer tests, problem by problem, the two rules that a sentence names.
func rulesDiffer(s said) bool {
	named := func(name string) (outcomes []float64) {
		for rule, of := range beside[verifier.BestOfN](s).Outcomes {
			if id := "best-of-n.way." + string(rule); s.Has(id) && s.T(id) == s.values[name] {
				outcomes = of
			}
		}
		return outcomes
	}
	return stats.Compare(named("worst"), named("best")).P < 0.05
}

// outcomeClaims are those of the four sentences, ID.ahead and so on, that set one share against another.
func outcomeClaims(id, share, rival string) claims {
	decided := func(s said) bool { return s.metric("p_value") < 0.05 }
	return claims{
		id + ".ahead":  func(s said) bool { return s.showsMore(share, rival, "pct") && decided(s) },
		id + ".behind": func(s said) bool { return s.showsMore(rival, share, "pct") && decided(s) },
		id + ".luck":   func(s said) bool { return !decided(s) },
		id + ".level":  func(s said) bool { return rounded(s.number(share), "pct") == rounded(s.number(rival), "pct") },
	}
}

var (
	_ = claim(outcomeClaims("tree-search.says", "beam", "sampling"))
	_ = claim(outcomeClaims("rank-samples.says", "scored", "vote"))
)

func falls(id string) func(said) bool {
	return func(s said) bool { return s.reads(id, "peak") > s.reads(id, "end") && s.number("at") < s.number("n") }
}

var _ = claim(claims{
	"best-of-n.says_pass": func(s said) bool { return s.number("pass") > s.number("single") },
	"best-of-n.says_flat": func(s said) bool {
		return !slices.ContainsFunc(beside[verifier.BestOfN](s).Curve, func(at verifier.CostedPoint) bool {
			return rounded(at.Accuracy, "pct") != rounded(s.number("single"), "pct")
		})
	},
	"best-of-n.says_cost":  onlyFigures,
	"best-of-n.says_one":   onlyFigures,
	"best-of-n.says":       func(s said) bool { return s.showsMore("high", "low", "pct") && rulesDiffer(s) },
	"best-of-n.says_luck":  func(s said) bool { return s.showsMore("high", "low", "pct") && !rulesDiffer(s) },
	"best-of-n.says_level": func(s said) bool { return !s.showsMore("high", "low", "pct") && !s.showsMore("low", "high", "pct") },
	"best-of-n.says_falls": falls("best-of-n.says_falls"),
	"best-of-n.says_vote_falls": func(s said) bool {
		return falls("best-of-n.says_vote_falls")(s) && !(limitOfRule(s, verifier.Majority) > 0.9)
	},
	"best-of-n.limits_missing": func(s said) bool {
		return s.Knobs.Text("aggregate") != "product" || s.Knobs.Int("steps") > 3
	},

	"step-labels.says":         onlyFigures,
	"step-labels.says_no_good": func(s said) bool { return math.IsNaN(s.metric("false_alarms")) },
	"step-labels.says_no_bad":  func(s said) bool { return math.IsNaN(s.metric("misses")) },
	"step-labels.says_find":    onlyFigures,
	"step-labels.says_no_f1": func(s said) bool {
		prm := beside[verifier.StepLabels](s).FirstError[0]
		return math.IsNaN(prm.Found) != math.IsNaN(prm.Cleared)
	},
	"step-labels.says_length": func(s said) bool {
		return lengthRow(s, int(s.number("crossover"))).Sound < lengthRow(s, int(s.number("steps"))).Flawed
	},
	"step-labels.says_length_fair":     func(s said) bool { return s.number("score") >= s.number("short") },
	"step-labels.says_length_flawless": func(s said) bool { return math.IsNaN(lengthRow(s, int(s.number("steps"))).Flawed) },

	"tree-search.says": func(s said) bool {
		const id = "tree-search.says"
		return s.reads(id, "level_beam") != s.reads(id, "level_sampling") && math.Abs(s.number("level_beam")-s.number("level_sampling")) == widestGap(s)
	},
	"tree-search.says.longer": func(s said) bool {
		p, _ := s.Others[0].Metric("p_value")
		return s.showsMore("beam", "sampling", "pct") && p < 0.05 && s.number("long") > s.number("steps") && !(s.metric("p_value") < 0.05)
	},
	"tree-search.says_same": func(s said) bool {
		return widestGap(s) == 0 && rounded(s.metric("beam"), "pct") == rounded(s.metric("best_of_n"), "pct")
	},
	"tree-search.says_tree": func(s said) bool { return s.number("wasted") <= s.number("written") },
})

func lengthRow(s said, steps int) verifier.LengthRow {
	rows := beside[verifier.StepLabels](s).ByLength
	return rows[slices.IndexFunc(rows, func(r verifier.LengthRow) bool {
		return r.Steps == steps && string(r.Aggregate) == s.Knobs.Text("aggregate")
	})]
}

// widestGap is the most by which beam search and best-of-N differ at any difficulty.
func widestGap(s said) (widest float64) {
	rows := beside[verifier.TreeSearch](s).ByDifficulty
	for _, beam := range rows {
		for _, sampling := range rows {
			if beam.Level == sampling.Level && beam.Method == verifier.Beam && sampling.Method == verifier.Sampling {
				widest = max(widest, math.Abs(beam.Accuracy-sampling.Accuracy))
			}
		}
	}
	return widest
}

// frontierHolds says that a plan on the frontier beats every cheaper one, and that a
// sampled one is known to beat one try that costs as much or more.
func frontierHolds(s said) bool {
	plans := beside[verifier.Compute](s).Plans
	return !slices.ContainsFunc(plans, func(p verifier.Plan) bool {
		better := func(other verifier.Plan) bool { return other.Cost <= p.Cost && other.Accuracy > p.Accuracy }
		beaten := func(one verifier.Plan) bool {
			return one.Rule == verifier.Single && one.Cost >= p.Cost*(1-1e-12) && one.Accuracy <= p.Accuracy
		}
		return p.Frontier && (slices.ContainsFunc(plans, better) || !slices.ContainsFunc(plans, beaten))
	})
}

func planLead(s said, id string) float64 { return s.reads(id, "accuracy") - s.reads(id, "bigger") }

func isOneTry(s said) bool { return s.metric("bigger_size") == s.Knobs.Float("generator") }

var _ = claim(claims{
	"compute.says.samples": func(s said) bool {
		return planLead(s, "compute.says.samples") > 0 && s.metric("difference_low") > 0 && s.Knobs.Int("n") > 1
	},
	"compute.says.bigger": func(s said) bool {
		return planLead(s, "compute.says.bigger") < 0 && s.metric("p_value") < 0.05 && !isOneTry(s)
	},
	"compute.says.tie":   func(s said) bool { return !(s.metric("p_value") < 0.05) && !isOneTry(s) },
	"compute.says.level": func(s said) bool { return rounded(s.metric("accuracy"), "pct") == rounded(s.metric("bigger"), "pct") },
	"compute.says.same":  func(s said) bool { return isOneTry(s) && s.metric("accuracy") == s.metric("bigger") },
	"compute.key":        frontierHolds,
	"compute.best_plan":  frontierHolds,
})

func isScored(s said) bool {
	return !math.IsNaN(s.metric("prm")) || len(beside[verifier.RankSamples](s).Rules) > 1
}

func sweptSeries(s said) lab.Series {
	all := beside[lab.Sweep](s).Series
	return all[slices.IndexFunc(all, func(series lab.Series) bool {
		return s.Term("metric", series.Metric) == s.values["metric"] && slices.Contains(series.Figures, s.number("low"))
	})]
}

var _ = claim(claims{
	"rank-samples.says_unscored": func(s said) bool { return !isScored(s) && s.metric("graded_problems") > 0 },
	"rank-samples.says_ungraded": func(s said) bool { return s.metric("graded_problems") == 0 && s.number("disputed") > 0 },
	"rank-samples.says_agreed":   func(s said) bool { return s.metric("graded_problems") == 0 && s.number("disputed") == 0 },
	"rank-samples.says_bare":     func(s said) bool { return s.metric("graded_problems") == 0 && !isScored(s) },
	"rank-samples.says_one": func(s said) bool {
		return s.number("right") <= s.number("n") && (s.values["vote"] == "the right answer") == (s.metric("majority") == 1)
	},
	"rank-samples.differ_link": func(s said) bool {
		return s.number("n") >= math.Abs(s.metric("correct_by_file")-s.metric("correct_by_value"))
	},

	"sweep.says": func(s said) bool {
		outside := func(y float64) bool { return y < s.number("low") || y > s.number("high") }
		return s.reads("sweep.says", "low") < s.reads("sweep.says", "high") && !slices.ContainsFunc(sweptSeries(s).Figures, outside)
	},
	"sweep.says_flat": func(s said) bool {
		return !slices.ContainsFunc(beside[lab.Sweep](s).Series, func(series lab.Series) bool {
			figures := slices.DeleteFunc(slices.Clone(series.Figures), math.IsNaN)
			onShow := s.UI("metric") == "" || s.UI("metric") == series.Metric
			return onShow && len(figures) > 0 && rounded(slices.Min(figures), "") != rounded(slices.Max(figures), "")
		})
	},
})

func TestVerifierPagesSayWhatIsTrueAtTheEdges(t *testing.T) {
	const flawless = "#/step-labels?problems=20&generator=1e15&temperature=0"
	wantSaid(t, map[string]string{
		"#/compute?problems=50&n=1&rule=majority":                 "compute.says.same",
		"#/compute?problems=50&n=1&checker=1e6":                   "compute.says.level",
		"#/compute?problems=50&generator=1e12&n=32&checker=1e12":  "compute.says.tie",
		"#/compute?problems=50&temperature=0.2":                   "compute.evidence",
		"#/best-of-n?problems=50&generator=1e8&ui.rules=majority": "versus.evidence_sized",
		"#/compute?problems=50&ui.all=1":                          "compute.key",
		"#/tree-search":                                           "tree-search.says.longer",
		"#/tree-search?problems=40&budget=1":                      "tree-search.says.level",
		"#/tree-search?problems=60&steps=6&generator=1e9":         "tree-search.says.ahead",
		"#/best-of-n?problems=50&ui.rules=prm,orm":                "best-of-n.says_luck",
		"#/solve?edits=3.3:390&ui.reveal=1":                       "solve.key",
		"#/step-labels?problems=1&generator=1e6&steps=1":          "step-labels.says_no_good",
		flawless:                     "step-labels.says_no_bad",
		flawless + "&ui.view=length": "step-labels.says_length_flawless",
	})
}
