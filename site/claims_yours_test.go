package site

import (
	"math"
	"slices"
	"testing"

	"groundlab/engine/lab/yours"
	"groundlab/engine/stats"
)

func onlyAnswer(s said) *yours.RAGAnswer { return beside[yours.CheckRAGResult](s).Answers[0] }

func flaggedSentences(s said) (n float64) {
	for _, score := range onlyAnswer(s).Scores {
		if score.Value >= s.Knobs.Float("threshold") {
			n++
		}
	}
	return n
}

func isRange(s said) bool { return s.number("low") < s.number("high") }

func trialIsPoor(s said) bool { return s.number("caught")-s.number("alarms") < 0.5 }

var _ = claim(claims{
	"check-rag.says":            func(s said) bool { return s.number("labelled") > 0 && isRange(s) },
	"check-rag.says_unlabelled": func(s said) bool { return s.number("labelled") == 0 && s.number("n") > 0 },
	"check-rag.says_gap_flagged": func(s said) bool {
		return s.number("flagged") > 0 && beside[yours.CheckRAGResult](s).Gap == "flagged" && isRange(s)
	},
	"check-rag.says_gap_rest": func(s said) bool {
		return s.number("flagged") < s.number("n") && beside[yours.CheckRAGResult](s).Gap == "rest" && isRange(s)
	},
	"check-rag.says_one":      func(s said) bool { return s.number("flagged") > 0 && s.number("flagged") == flaggedSentences(s) },
	"check-rag.answer_says":   onlyFigures,
	"check-rag.says_clean":    func(s said) bool { return flaggedSentences(s) == 0 && s.metric("unscored") == 0 },
	"check-rag.says_refused":  func(s said) bool { return s.metric("refused") == s.metric("answers") },
	"check-rag.says_unscored": func(s said) bool { return s.metric("unscored") == s.metric("answers") },
	"check-rag.trial":         func(s said) bool { return !trialIsPoor(s) },
	"check-rag.trial_poor":    trialIsPoor,
	"check-rag.trial_unread":  func(s said) bool { return math.IsNaN(s.number("caught")) || math.IsNaN(s.number("alarms")) },
	"check-rag.no_contexts": func(s said) bool {
		return slices.ContainsFunc(beside[yours.CheckRAGResult](s).Answers, func(a *yours.RAGAnswer) bool { return len(a.Case.Contexts) == 0 })
	},
})

func answerOnShow(s said) yours.CheckedAnswer {
	all := beside[yours.CheckTextResult](s).Answers
	return all[s.UIInt("answer", 1, 1, len(all))-1]
}

func namedSentence(s said) yours.CheckedSentence {
	return answerOnShow(s).Sentences[int(s.number("number"))-1]
}

func hasLoneWord(sentence yours.CheckedSentence) bool {
	for _, token := range sentence.Tokens {
		if token.Count <= 1 {
			return true
		}
	}
	return false
}

var _ = claim(claims{
	"check-text.says":       func(s said) bool { return !hasLoneWord(namedSentence(s)) },
	"check-text.says_rare":  func(s said) bool { return hasLoneWord(namedSentence(s)) && s.number("count") <= 1 },
	"check-text.says_empty": func(s said) bool { return len(namedSentence(s).Tokens) == 0 },
	"check-text.says_false_alarm": func(s said) bool {
		sentence := namedSentence(s)
		return hasLoneWord(sentence) && sentence.Label != nil && !sentence.Inaccurate
	},
	"check-text.says_missed": func(s said) bool { return !hasLoneWord(namedSentence(s)) && namedSentence(s).Inaccurate },
	"check-text.says_tied": func(s said) bool {
		lone := slices.DeleteFunc(slices.Clone(answerOnShow(s).Sentences), func(other yours.CheckedSentence) bool { return !hasLoneWord(other) })
		rarer := func(other yours.CheckedSentence) bool { return other.Mean > namedSentence(s).Mean }
		return len(lone) == int(s.number("tied")) && !slices.ContainsFunc(lone, rarer)
	},
})

func keepsErrorsLow(s said) bool { return s.metric("abstain_risk") < s.Knobs.Float("max_risk") }

var _ = claim(claims{
	"evaluate.says":               onlyFigures,
	"evaluate.says_miscalibrated": func(s said) bool { return s.number("auroc") > 0.5 && s.reads("evaluate.says_miscalibrated", "ece") > 0 },
	"evaluate.says_ties": func(s said) bool {
		distinct := len(beside[yours.EvaluateResult](s).Curve.Points)
		return s.reads("evaluate.says_ties", "auc_pr") > s.reads("evaluate.says_ties", "ap") && distinct < int(s.metric("rows"))
	},
	"evaluate.says_chance":     func(s said) bool { return !(s.metric("auroc_low") > 0.5) && !(s.metric("auroc_high") < 0.5) },
	"evaluate.says_backwards":  func(s said) bool { return s.reads("evaluate.says_backwards", "auroc") < 50 },
	"evaluate.says_one_class":  func(s said) bool { return s.metric("positives") == 0 || s.metric("negatives") == 0 },
	"evaluate.abstain_below":   func(s said) bool { return keepsErrorsLow(s) && beside[yours.EvaluateResult](s).LowIsSafe },
	"evaluate.abstain_above":   func(s said) bool { return keepsErrorsLow(s) && !beside[yours.EvaluateResult](s).LowIsSafe },
	"evaluate.abstain_all":     func(s said) bool { return keepsErrorsLow(s) && s.metric("abstain_coverage") == 1 },
	"evaluate.abstain_none":    func(s said) bool { return s.metric("abstain_coverage") == 0 },
	"evaluate.errors_positive": func(s said) bool { return beside[yours.EvaluateResult](s).PositivesAreErrors },
	"evaluate.errors_negative": func(s said) bool { return !beside[yours.EvaluateResult](s).PositivesAreErrors },
	"evaluate.stops_short": func(s said) bool {
		r := beside[yours.EvaluateResult](s)
		for _, cut := range r.Cuts {
			if r.Coverage > 0 && cut.Coverage > r.Coverage && cut.Risk <= s.Knobs.Float("max_risk") {
				return true
			}
		}
		return false
	},
})

func judged(s said) *yours.JudgeResult { return beside[yours.JudgeResult](s) }

func judgeIsInRange(s said) bool {
	judge := rounded(s.metric("rate_judge"), "pct")
	return rounded(s.metric("rate_low"), "pct") <= judge && judge <= rounded(s.metric("rate_high"), "pct")
}

// labelsWhere counts the labelled items on which the judge did, or did not, give the positive verdict.
func labelsWhere(s said, positive bool) (n int) {
	r := judged(s)
	for i, cell := range r.Confusion {
		if (r.Verdicts[i%len(r.Verdicts)] == r.Positive) == positive {
			n += cell.Count
		}
	}
	return n
}

var _ = claim(claims{
	"judge.says":           func(s said) bool { return judgeIsInRange(s) && s.number("labelled") >= 10 },
	"judge.says_few":       func(s said) bool { return 0 < s.number("labelled") && s.number("labelled") < s.number("fewest") },
	"judge.says_off":       func(s said) bool { return !judgeIsInRange(s) && isRange(s) && s.number("labelled") >= 10 },
	"judge.judge_says":     onlyFigures,
	"judge.says_unchecked": func(s said) bool { return s.metric("labelled") == 0 },
	"judge.says_guessing":  func(s said) bool { return judged(s).AgreementLow <= judged(s).Chance },
	"judge.says_unproven":  func(s said) bool { return !(judged(s).AgreementLow > judged(s).Chance) },
	"judge.says_disagrees": func(s said) bool {
		return s.number("agreement") < max(0.5, judged(s).Chance) && s.number("labelled") >= 10
	},
	"judge.says_gap_flagged": func(s said) bool { return labelsWhere(s, true) == 0 && isRange(s) },
	"judge.says_gap_rest":    func(s said) bool { return labelsWhere(s, false) == 0 && isRange(s) },
	"judge.no_kappa":         func(s said) bool { return s.number("agreement") == 1 && s.number("chance") == 1 },
	"judge.position_for":     func(s said) bool { return s.reads("judge.position_for", "first") > 50 && judged(s).PositionP < 0.05 },
	"judge.position_against": func(s said) bool {
		return s.reads("judge.position_against", "first") < 50 && judged(s).PositionP < 0.05
	},
	"judge.position_unshown": func(s said) bool { return judged(s).PositionP >= 0.05 },
	"judge.length_for":       func(s said) bool { return s.number("judge") > s.number("people") && judged(s).LengthP < 0.05 },
	"judge.length_against":   func(s said) bool { return s.number("judge") < s.number("people") && judged(s).LengthP < 0.05 },
	"judge.length_unshown":   func(s said) bool { return judged(s).LengthP >= 0.05 },
})

func width(i stats.Interval) float64 { return i.High - i.Low }

// pairingHelps says that the gap is known better than it would be from the two systems' own
// intervals, which is so only if they find the same items hard.
func pairingHelps(s said) bool {
	r := beside[yours.CompareResult](s)
	return width(r.Paired.Difference) < math.Hypot(width(r.AloneA), width(r.AloneB))
}

var _ = claim(claims{
	"compare.pairs":    pairingHelps,
	"compare.unpaired": func(s said) bool { return !pairingHelps(s) },
	"compare.overlap": func(s said) bool {
		r := beside[yours.CompareResult](s)
		return r.AloneA.Low < r.AloneB.High && r.AloneB.Low < r.AloneA.High && r.Paired.P < 0.05 && pairingHelps(s)
	},
})

func TestYourDataPagesSayWhatIsTrueAtTheEdges(t *testing.T) {
	wantSaid(t, map[string]string{
		"#/judge?labelled=3":                      "judge.says_few",
		"#/judge?labelled=9":                      "judge.says_few",
		"#/evaluate?max_risk=0.01":                "evaluate.abstain_none",
		"#/evaluate?max_risk=0.15":                "evaluate.stops_short",
		"#/compare?a=baseline_seconds&b=reranker": "compare.unpaired",
	})
}

func shipped(s said) *yours.ShipResult { return beside[yours.ShipResult](s) }

func leadIsSure(s said) bool {
	if r, is := s.Result.Value.(*yours.ShipResult); is {
		return r.Lead.P < 0.05
	}
	return beside[yours.CheckRAGResult](s).Lead.P < 0.05
}

func surelyFalls(s said) bool { return s.metric("difference_high") < 0 }
func surelyRises(s said) bool { return s.metric("difference_low") > 0 }
func withinMargin(s said) bool {
	return s.metric("difference_high") <= s.Knobs.Float("margin") && s.metric("refusal_rise") <= s.Knobs.Float("refusal_margin")+1e-12
}

var _ = claim(claims{
	"ship.says_better":            func(s said) bool { return surelyFalls(s) && withinMargin(s) },
	"ship.says_better_overturned": func(s said) bool { return surelyFalls(s) && withinMargin(s) && s.metric("flagged_difference") > 0 },
	"ship.says_worse":             surelyRises,
	"ship.says_worse_overturned":  func(s said) bool { return surelyRises(s) && s.metric("flagged_difference") < 0 },
	"ship.says_no_worse":          withinMargin,
	"ship.says_within":            func(s said) bool { return surelyRises(s) && withinMargin(s) },
	"ship.says_undecided":         func(s said) bool { return s.metric("difference_low") <= 0 && !withinMargin(s) },
	"ship.says_refusals":          func(s said) bool { return s.metric("refusal_rise") > s.Knobs.Float("refusal_margin") },
	"ship.says_missing":           func(s said) bool { return s.metric("missing") > s.Knobs.Float("max_missing") },
	"ship.says_unlabelled":        func(s said) bool { return math.IsNaN(s.metric("difference")) && !math.IsNaN(s.number("old")) },
	"ship.says_unscored":          func(s said) bool { return math.IsNaN(s.metric("flagged_difference")) },
	"ship.says_pending":           func(s said) bool { return shipped(s).Checking.Pending > 0 },
	"ship.says_saved":             func(s said) bool { return s.number("saved") > 0 },
	"ship.says_none_saved":        func(s said) bool { return s.metric("labels_saved") == 0 },
	"ship.no_regressions":         func(s said) bool { return len(shipped(s).Regressions) == 0 },
	"check-rag.says_pending":      func(s said) bool { return s.number("pending") > 0 && math.IsNaN(s.metric("rate_judge")) },
	"check-rag.says_column":       func(s said) bool { return s.number("score") == onlyAnswer(s).Score },
	"contest.says":                leadIsSure,
	"contest.says_close":          func(s said) bool { return !leadIsSure(s) },
})
