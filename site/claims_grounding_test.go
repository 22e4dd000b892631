package site

import (
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"groundlab/engine/lab/grounding"
	"groundlab/engine/stats"
	"groundlab/engine/world"
)

// asShown is a figure rounded as a format shows it.
func (s said) asShown(x float64, format string) float64 {
	rounded, err := strconv.ParseFloat(strings.NewReplacer("%", "", "−", "-", ",", "").Replace(s.Num(x, format)), 64)
	if err != nil {
		return math.NaN()
	}
	return rounded
}

// showsMore reports whether one of the sentence's values reads as more than another.
func (s said) showsMore(a, b, format string) bool {
	return s.asShown(s.number(a), format) > s.asShown(s.number(b), format)
}

func resultOf[R any](s said) *R { return s.Result.Value.(*R) }

func countWhere[T any](items []T, holds func(T) bool) (n int) {
	for _, item := range items {
		if holds(item) {
			n++
		}
	}
	return n
}

var _ = claim(claims{
	"world.says":           onlyFigures,
	"generate.says_hidden": onlyFigures,
	"generate.says_both":   onlyFigures,
	"generate.says_closed": onlyFigures,

	"factuality.says":         func(s said) bool { return s.Knobs.Int("k") > 0 && namesCommonestCause(s) },
	"factuality.says_closed":  func(s said) bool { return s.Knobs.Int("k") == 0 && namesCommonestCause(s) },
	"factuality.says_perfect": func(s said) bool { return s.metric("claims") == s.metric("true_claims") },
	"factuality.tiers.head":   gainsMost(world.Head),
	"factuality.tiers.torso":  gainsMost(world.Torso),
	"factuality.tiers.tail":   gainsMost(world.Tail),
	"factuality.tiers.unclear": func(s said) bool {
		return s.showsMore("after", "before", "pct") && !riseIsClear(s)
	},
	"factuality.tiers.nobody": func(s said) bool {
		return !slices.ContainsFunc(tierGains(s), func(gain float64) bool { return gain > 0 })
	},
})

func namesCommonestCause(s said) bool {
	named, most := 0, 0
	for _, cause := range resultOf[grounding.Factuality](s).ByCause {
		most = max(most, cause.Claims)
		if s.T("factuality.mistake."+cause.Cause.String()) == s.values["cause"] {
			named = cause.Claims
		}
	}
	return named > 0 && named == most
}

// tierBars are each tier's tally without retrieval, and with it.
func tierBars(s said) (before, after []grounding.TierTally) {
	const closedBook, plainRAG = 0, 2
	without, with := s.Others[closedBook], s.Result
	if s.Knobs.Int("k") == 0 {
		without, with = s.Result, s.Others[plainRAG]
	}
	return without.Value.(*grounding.Factuality).ByTier, with.Value.(*grounding.Factuality).ByTier
}

// tierGains are the points that retrieval adds to each tier, as the bars show them.
func tierGains(s said) (gains []float64) {
	before, after := tierBars(s)
	for i := range before {
		gains = append(gains, s.asShown(after[i].Precision, "pct")-s.asShown(before[i].Precision, "pct"))
	}
	return gains
}

// riseIsClear says that the intervals of the sentence's two figures are apart.
func riseIsClear(s said) bool {
	before, after := tierBars(s)
	for i := range before {
		if before[i].Precision == s.number("before") && after[i].Precision == s.number("after") {
			return after[i].Low > before[i].High
		}
	}
	return false
}

func gainsMost(tier world.Tier) func(said) bool {
	const rounding = 0.11
	return func(s said) bool {
		gains := tierGains(s)
		return riseIsClear(s) && s.showsMore("after", "before", "pct") && !slices.ContainsFunc(gains, func(gain float64) bool { return gain > gains[tier]+rounding })
	}
}

var _ = claim(claims{
	"retrieve.says": func(s said) bool { return s.number("share") > 0 && s.number("share") < 1.001 },
	"retrieve.says_namesake": func(s said) bool {
		dropsAWord := false
		for _, word := range resultOf[grounding.RetrieveResult](s).Words {
			dropsAWord = dropsAWord || word.Term == ""
		}
		return dropsAWord && s.number("namesakes") > 0 && hitsThatAre(s, grounding.HitNamesake) == int(s.number("namesakes"))
	},
	"retrieve.says_person": func(s said) bool { return s.number("own") <= s.number("relevant") },
	"retrieve.says_judged": func(s said) bool { return s.number("own") <= s.number("relevant") },
	"retrieve.says_found": func(s said) bool {
		return s.number("relevant") == 1 && resultOf[grounding.RetrieveResult](s).Hits[int(s.number("rank"))-1].Verdict == grounding.HitRelevant
	},
	"retrieve.says_missed": func(s said) bool { return s.number("relevant") == 1 && hitsThatAre(s, grounding.HitRelevant) == 0 },
	"retrieve.says_nothing": func(s said) bool {
		r := resultOf[grounding.RetrieveResult](s)
		for _, word := range r.Words {
			if word.Docs > 0 {
				return false
			}
		}
		return countWhere(r.Hits, func(hit grounding.RetrievedHit) bool { return hit.Score != 0 }) == 0
	},
	"retrieve.says_none": func(s said) bool { return s.Knobs.Int("k") == 0 },
	"retrieve.says_planted": func(s said) bool {
		return s.number("planted") > 0 && hitsThatAre(s, grounding.HitPlanted) == int(s.number("planted"))
	},
	"retrieve.says_cured": func(s said) bool {
		first := resultOf[grounding.RetrieveResult](s).Hits[0]
		for _, share := range first.Shares {
			if share.Count > 0 {
				return false
			}
		}
		return first.Verdict == grounding.HitRelevant && s.Knobs.Text("method") != "bm25"
	},
	"retrieve.says_dense":  func(s said) bool { return s.Knobs.Text("method") == "dense" },
	"retrieve.says_hybrid": func(s said) bool { return s.Knobs.Text("method") == "hybrid" },
})

func hitsThatAre(s said, verdict grounding.HitVerdict) int {
	return countWhere(resultOf[grounding.RetrieveResult](s).Hits, func(hit grounding.RetrievedHit) bool { return hit.Verdict == verdict })
}

var _ = claim(claims{
	"ask.says": func(s said) bool {
		counts := map[string]int{}
		for _, a := range resultOf[grounding.Ask](s).Answers {
			if a.Outcome == grounding.Wrong {
				counts[s.T("ask.mistake."+string(a.Mistake))]++
			}
		}
		return len(counts) > 0 && counts[s.values["mistake"].(string)] == slices.Max(slices.Collect(maps.Values(counts)))
	},
	"ask.says_no_mistake":     func(s said) bool { return s.metric("wrong") == 0 },
	"ask.says_unreadable":     func(s said) bool { return s.metric("unreadable") == s.metric("questions") },
	"ask.says.abstained":      onlyFigures,
	"ask.fit.none":            func(s said) bool { return s.metric("unreadable") == s.metric("questions") },
	"ask.fit.agrees":          func(s said) bool { return outcomesOutsideTheirIntervals(s) == 0 },
	"ask.fit.disagrees":       func(s said) bool { return outcomesOutsideTheirIntervals(s) > 0 },
	"ask.fit.gap":             func(s said) bool { return s.Num(s.number("real"), "pct0") != s.Num(s.number("simulated"), "pct0") },
	"ask.detectors.one_sided": func(s said) bool { return !(s.metric("accuracy") > 0) || !(s.metric("wrong") > 0) },
	"ask.detectors.no_tokens": func(s said) bool {
		return countWhere(resultOf[grounding.Ask](s).Answers, func(a grounding.AskAnswer) bool { return len(a.Tokens) > 0 }) == 0
	},
})

func outcomesOutsideTheirIntervals(s said) int {
	const rounding = 1e-6
	return countWhere(resultOf[grounding.Ask](s).Outcomes, func(o grounding.AskOutcome) bool {
		return o.Fitted < o.Low-rounding || o.Fitted > o.High+rounding
	})
}

var _ = claim(claims{
	"train.says":           func(s said) bool { return hasTrained(s) && s.metric("unseen") > 0 },
	"train.says_untrained": func(s said) bool { return !hasTrained(s) && s.Knobs.Int("epochs") > 0 },
	"train.says_no_epochs": func(s said) bool { return s.Knobs.Int("epochs") == 0 },
	"train.says_all_read":  func(s said) bool { return s.metric("unseen") == 0 },
	"train.not_yet":        func(s said) bool { return !hasTrained(s) && s.Knobs.Int("epochs") > 0 },
	"train.confidence.says": func(s said) bool {
		return s.showsMore("last", "first", "pct0") && s.showsMore("last", "right", "pct0")
	},
	"train.confidence.says_modest": onlyFigures,
	"train.confidence.all_read":    func(s said) bool { return hasTrained(s) && s.metric("unseen") == 0 },
	"train.width.says":             onlyFigures,
	"train.width.says_all":         onlyFigures,
	"train.borrowing":              func(s said) bool { return s.showsMore("borrowed", "chance", "pct0") && borrowsBeyondLuck(s, 0) },
	"train.borrowing.unproven":     func(s said) bool { return !borrowsBeyondLuck(s, 0.01) },
	"train.once.says":              onlyFigures,
	"train.abstain.says":           func(s said) bool { return s.metric("coverage") > 0 },
	"train.abstain.silent": func(s said) bool {
		return countWhere(resultOf[grounding.TrainResult](s).Facts, func(f grounding.Recollection) bool { return f.Confidence >= s.number("threshold") }) == 0
	},
	"train.abstain.pays":         func(s said) bool { return s.showsMore("score", "guessing", "2") && s.number("best") > 0 },
	"train.abstain.always_guess": func(s said) bool { return s.Knobs.Float("penalty") == 0 && guessingIsUnbeaten(s) },
	"train.abstain.still_guess":  guessingIsUnbeaten,
	"train.checks.says":          func(s said) bool { return sureAndWrong(s) > 0 && sureAndWrong(s) == int(s.number("missed")) },
	"train.checks.none_missed":   func(s said) bool { return sureAndWrong(s) == 0 && s.metric("accuracy") < 1 },
	"train.checks.no_errors":     func(s said) bool { return s.metric("accuracy") == 1 },
})

func hasTrained(s said) bool { return resultOf[grounding.TrainResult](s).Epoch > 0 }

func borrowsBeyondLuck(s said, margin float64) bool {
	r := resultOf[grounding.TrainResult](s)
	borrowed := countWhere(r.Facts, func(f grounding.Recollection) bool { return f.Borrowed })
	return stats.Wilson(borrowed, r.Lendable).Low > r.BorrowedChance+margin
}

func guessingIsUnbeaten(s said) bool {
	return countWhere(resultOf[grounding.TrainResult](s).Sittings, func(at grounding.Sitting) bool {
		return s.asShown(at.Score, "2") > s.asShown(s.metric("score_guessing"), "2")
	}) == 0
}

func sureAndWrong(s said) int {
	return countWhere(resultOf[grounding.TrainResult](s).Facts, func(f grounding.Recollection) bool {
		return !f.Right && min(f.Confidence, f.Agreement) >= s.Knobs.Float("threshold")
	})
}

var _ = claim(claims{
	"detector.silent": func(s said) bool { return s.metric("claims") == 0 },
	"nli.says": func(s said) bool {
		r, differing := resultOf[grounding.NLIResult](s), 0
		for _, flagged := range []bool{false, true} {
			differing += r.Quadrant(true, false, flagged).Claims + r.Quadrant(false, true, flagged).Claims
		}
		return differing > 0 && s.number("passed")+s.number("flagged") > 0
	},
	"nli.says_alike": onlyFigures,

	"selfcheck.says":           onlyFigures,
	"selfcheck.says_overall":   onlyFigures,
	"selfcheck.says_backwards": func(s said) bool { return s.asShown(s.number("odds"), "pct0") < 50 },
	"selfcheck.says_tied": func(s said) bool {
		r := resultOf[grounding.SelfCheckResult](s)
		for _, row := range r.Grid {
			stated := slices.DeleteFunc(slices.Clone(row.Values), func(value string) bool { return value == "" })
			if len(slices.Compact(stated)) > 1 {
				return false
			}
		}
		scored := claimsWithAScore(s)
		return countWhere(scored, func(c grounding.ScoredClaim) bool { return c.Score != scored[0].Score }) == 0
	},
	"selfcheck.says_one_class": func(s said) bool {
		scored := claimsWithAScore(s)
		right := countWhere(scored, func(c grounding.ScoredClaim) bool { return c.True })
		return right == 0 || right == len(scored)
	},
	"selfcheck.tiers.obscurity": func(s said) bool {
		r := resultOf[grounding.SelfCheckResult](s)
		lessSteady := s.asShown(r.ByTier[world.Tail].True, "2") > s.asShown(r.ByTier[world.Head].True, "2")
		return lessSteady && r.ByKind[2].Popularity > 0.5 && s.metric("auroc_mem_wrong") > 0.5
	},

	"rarr.says": func(s said) bool {
		gained := (s.number("after") - s.number("before")) * s.metric("claims")
		return math.Round(gained) == s.number("mended")-s.number("broken")
	},
	"rarr.failures.none": func(s said) bool { return s.metric("claims") == 0 || s.metric("precision_after") == 1 },

	"references.says": onlyFigures,
	"references.says_changes": func(s said) bool {
		kinds := resultOf[grounding.ReferencesResult](s).ByKind
		steadier := func(k grounding.ReferenceCases) bool { return k.Indirect <= kinds[0].Indirect }
		return s.number("indirect") >= 0.8 && !slices.ContainsFunc(kinds[1:], steadier)
	},
	"references.flips": func(s said) bool { return s.Knobs.Float("stickiness") == 0 && s.Knobs.Int("asks") > 1 },
	"references.cited_beside": func(s said) bool {
		r := resultOf[grounding.ReferencesResult](s)
		return (r.Shown.Kind == grounding.RealReference) != (r.Contrast.Kind == grounding.RealReference)
	},
	"references.says_once": func(s said) bool { return s.Knobs.Int("asks") == 1 },
	"references.says_one_class": func(s said) bool {
		return s.metric("real") == 0 || s.metric("invented")+s.metric("misattributed") == 0
	},
	"references.kinds.note": func(s said) bool { return s.metric("misattributed") > 0 },
})

func claimsWithAScore(s said) []grounding.ScoredClaim {
	scored := slices.Clone(resultOf[grounding.SelfCheckResult](s).Scored)
	return slices.DeleteFunc(scored, func(c grounding.ScoredClaim) bool { return math.IsNaN(c.Score) })
}
