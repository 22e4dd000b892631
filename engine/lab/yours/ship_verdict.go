package yours

import (
	"math"
	"slices"
	"sort"

	"groundlab/engine/logs"
	"groundlab/engine/stats"
)

// Verdict says how the new version stands to the old.
type Verdict string

// The verdicts.
const (
	Better    Verdict = "better"
	NoWorse   Verdict = "no_worse"
	Worse     Verdict = "worse"
	Undecided Verdict = "undecided"
)

// Reason is what a verdict rests on, or waits for.
type Reason string

// The reasons.
const (
	ByLabels      Reason = "labels"
	NoLabels      Reason = "no_labels"
	FewLabels     Reason = "few_labels"
	FewQuestions  Reason = "few_questions"
	AtTheMargin   Reason = "too_close"
	MoreRefusals  Reason = "refusals"
	SkippedLabels Reason = "skipped"
	Gaps          Reason = "gaps"
	MissingMore   Reason = "missing"
)

// Decision is what the labels make of the difference, new − old, in the share of unsupported answers.
type Decision struct {
	// Labelled counts the questions whose two answers were both labelled or skipped.
	Labelled       int     `metric:"labelled"`
	RateOld        float64 `metric:"rate_old"`
	RateNew        float64 `metric:"rate_new"`
	Difference     float64 `metric:"difference"`
	DifferenceLow  float64 `metric:"difference_low"`
	DifferenceHigh float64 `metric:"difference_high"`
	// Shippable says that the verdict is better or no worse.
	Shippable bool `metric:"shippable"`
	// LabelsNeeded is about how many more answers' labels would decide, if they were like those so
	// far, or with none like the checker's flags. Where all these questions would not, QuestionsNeeded is how many would.
	LabelsNeeded    float64 `metric:"labels_needed"`
	QuestionsNeeded float64 `metric:"questions_needed"`
	// LabelsSaved is how many more it would take to be as sure with no checker.
	LabelsSaved float64 `metric:"labels_saved"`

	Verdict Verdict
	Reason  Reason
	// Gaps counts the questions that lack a label though later ones have theirs, where the verdict waits for them.
	Gaps int
	// Rates are the old and the new one's, with their intervals.
	Rates [2]stats.Interval
	// Narrowing is the difference as the questions were labelled.
	Narrowing []AtLabels
}

// verdictOn prefers "no worse" to "worse" for a loss that is sure, and surely within the margin.
func verdictOn(difference stats.Interval, margin float64) Verdict {
	switch {
	case difference.High < 0:
		return Better
	case difference.High <= margin:
		return NoWorse
	case difference.Low > 0:
		return Worse
	}
	return Undecided
}

func countLabelled(all []judged) (n int) {
	for _, j := range all {
		if j.counts {
			n++
		}
	}
	return n
}

// differenceOf is undefined until some pair has a label.
func differenceOf(all []judged, e evidence) stats.Interval {
	if countLabelled(all) == 0 {
		return stats.Interval{Value: math.NaN(), Low: math.NaN(), High: math.NaN()}
	}
	_, unknown := gapsIn(all)
	return widened(e.interval(), unknown, -1, 1)
}

// decide gives the verdict. A version that answers less claims less, and cannot win by that: bar, unless it is "", says so.
func decide(all []judged, margin float64, bar Reason) Decision {
	e, none := evidenceOf(all), math.NaN()
	difference := differenceOf(all, e)
	d := Decision{
		Labelled: countLabelled(all), Difference: difference.Value, DifferenceLow: difference.Low, DifferenceHigh: difference.High,
		RateOld: none, RateNew: none, LabelsNeeded: none, QuestionsNeeded: none, LabelsSaved: none,
		Verdict: verdictOn(difference, margin), Reason: ByLabels,
	}
	if math.IsNaN(d.Difference) {
		d.Reason = NoLabels
		d.foresee(asTheCheckerSays(all), 0, margin)
		return d
	}
	d.Rates = [2]stats.Interval{rateOf(all, 0, e), rateOf(all, 1, e)}
	d.RateOld, d.RateNew, d.LabelsSaved = d.Rates[0].Value, d.Rates[1].Value, 2*min(e[0].LabelsSaved(), e[1].LabelsSaved())
	n := len(e[0].Truths)
	gaps, unknown := gapsIn(all)
	for left := n; left > 0; left -= n/narrowingSteps + 1 {
		d.Narrowing = slices.Insert(d.Narrowing, 0, AtLabels{left, widened(e.first(left).interval(), unknown, -1, 1)})
	}
	switch {
	case bar != "" && d.Verdict != Worse:
		d.Verdict, d.Reason = Undecided, bar
	case d.Verdict == Undecided && gaps > 0:
		d.foresee(e, n, margin)
		d.Reason, d.Gaps, d.LabelsNeeded = Gaps, gaps, max(d.LabelsNeeded, float64(2*gaps))
	case d.Verdict == Undecided:
		d.Reason = d.foresee(e, n, margin)
		if d.Reason != FewLabels && !slices.Equal(e[0].Truths, e[1].Truths) {
			d.Reason = SkippedLabels
		}
	default:
		d.LabelsNeeded, d.Shippable = 0, d.Verdict != Worse
	}
	return d
}

// asTheCheckerSays is the evidence that there would be if the flags were labels, with no checker to help.
func asTheCheckerSays(all []judged) evidence {
	open := changed(all)
	p := stats.Predicted{Items: len(all), Zeros: len(all) - len(open), Guesses: make([]float64, len(open))}
	for _, j := range open {
		p.Truths = append(p.Truths, j.guess())
	}
	return evidence{p, p}
}

// foresee finds how much more would decide, after so many labelled pairs.
func (d *Decision) foresee(e evidence, labelled int, margin float64) Reason {
	outlook, pairs, open := e.outlook(), e[0].Items, e[0].Items-e[0].Zeros
	decides := func(labelled, pairs int) bool { return verdictOn(outlook(labelled, pairs), margin) != Undecided }
	room := min(open-labelled, logs.MaxJudgements/2)
	if more := 1 + sort.Search(room, func(i int) bool { return decides(labelled+i+1, pairs) }); more <= room {
		d.LabelsNeeded = float64(2 * more)
		return FewLabels
	}
	room = logs.MaxAnswers - pairs
	if more := 1 + sort.Search(room, func(i int) bool { return decides(pairs+i+1, pairs+i+1) }); more <= room && !decides(pairs, pairs) {
		d.QuestionsNeeded = float64(pairs + more)
		return FewQuestions
	}
	return AtTheMargin
}
