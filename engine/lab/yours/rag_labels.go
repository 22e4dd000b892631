package yours

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"groundlab/engine/internal/read"
	"groundlab/engine/lab/internal/experiment"
	"groundlab/engine/logs"
	"groundlab/engine/stats"
	"groundlab/engine/text"
)

// AtLabels is an estimate once there were so many labels.
type AtLabels struct {
	Labels int
	stats.Interval
}

// narrowingSteps is about how many points a picture of a narrowing interval has.
const narrowingSteps = 60

// shuffled puts items in a random order in which each keeps its place among the others,
// whatever is added. As the user cannot choose which to label, the first so many are a random sample.
func shuffled[T any](items []T, seed int, key func(T) logs.Key) []T {
	type placed struct {
		place string
		item  T
	}
	all := make([]placed, len(items))
	for i, item := range items {
		all[i] = placed{key(item).Place(seed), item}
	}
	slices.SortFunc(all, func(a, b placed) int { return cmp.Compare(a.place, b.place) })
	order := make([]T, len(all))
	for i, p := range all {
		order[i] = p.item
	}
	return order
}

// queue lists the answers that the log leaves unlabelled.
func (log *checkedLog) queue(seed int) []*RAGAnswer {
	waiting := slices.DeleteFunc(slices.Clone(log.answers), func(a *RAGAnswer) bool { return log.faults.ofAnswer(a.Answer) != nil })
	return shuffled(waiting, seed, func(a *RAGAnswer) logs.Key { return a.Key })
}

// unmark reads the marks of a stored link: a 1 or a 0 for each unlabelled record in
// the order of the log's shuffle.
func (log *checkedLog) unmark(marks string) (labels logs.Judgements, err error) {
	if marks == "" {
		return nil, nil
	}
	if strings.Trim(marks, "01") != "" {
		return nil, text.M("check-rag.bad_marks", "knob", "marks", "marks", read.Clip(marks))
	}
	waiting := slices.DeleteFunc(slices.Clone(log.shuffled), func(a *RAGAnswer) bool { return log.faults.ofAnswer(a.Answer) != nil || len(a.Sentences) == 0 })
	if len(marks) > len(waiting) {
		return nil, text.M("check-rag.many_marks", "knob", "marks", "marks", len(marks), "answers", len(waiting))
	}
	for i, mark := range marks {
		labels = append(labels, logs.Judgement{Key: waiting[i].Key, Mark: logs.Mark(mark)})
	}
	return labels, nil
}

// label binds the given labels to the log's answers.
func (r *CheckRAGResult) label(in *experiment.Input, log *checkedLog) (err error) {
	all, err := givenLabels(in)
	if err != nil {
		return err
	}
	r.Marked, err = log.unmark(in.Text("marks"))
	if err != nil {
		return err
	}
	keyed := len(all) > 0
	all, _ = all.With(r.Marked)
	r.Labelling, err = newLabelling(in, all, log.byKey, log.faults, log.toLabel)
	if err != nil || !keyed {
		return err
	}
	r.RAGCurves = ragCurves(log, r.of)
	if len(r.Marked) == 0 { // marks have a random order of their own
		r.allowForGaps(in, log.toLabel)
	}
	return askIfReversed(in, r.Labelling, log.answers)
}

// allowForGaps finds the share of the log that the given labels cannot speak for.
func (r *CheckRAGResult) allowForGaps(in *experiment.Input, queue []*RAGAnswer) {
	seen, beyond := make([]bool, len(queue)), 0
	for i, a := range queue {
		seen[i] = r.byKey[a.Key].Mark != ""
	}
	head, unknown := span(seen)
	for _, has := range seen[head:] {
		beyond += int(oneIf(has))
	}
	if head > 0 {
		r.unknown = max(unknown, stats.Rate(beyond, r.Done+r.Skips)) * stats.Rate(len(queue), r.AnswerCount)
	}
	if r.unknown > 0 {
		in.Warn(text.M("judgements.gaps", "share", r.unknown))
	}
}

// estimate corrects the flagged share by the log's own labels, and then by the given ones.
// A skipped answer could be either, so the interval covers both.
func (r *CheckRAGResult) estimate(log *checkedLog, threshold float64) {
	var labelled stats.Confusion
	add := func(to *stats.Confusion, a *RAGAnswer, unsupported bool) {
		if !math.IsNaN(a.Score) {
			to.Add(a.flagged(threshold), unsupported)
		}
	}
	outcomes := map[string]int{}
	for _, a := range log.answers {
		outcomes[a.Outcome(threshold)]++
		if label := log.faults.ofAnswer(a.Answer); label != nil && !r.byKey[a.Key].Decided() {
			add(&labelled, a, *label)
		}
	}
	r.Flagged, r.Refused, r.Unscored = outcomes["flagged"], outcomes["refused"], outcomes["unscored"]
	r.FlaggedIfScored = float64(r.Flagged)
	if r.Unscored > 0 && r.Unscored == r.AnswerCount-r.Refused {
		r.FlaggedIfScored = math.NaN()
	}
	var skipped []*RAGAnswer
	note := func() {
		r.CorrectedRate = newCorrectedRate(r.Flagged, r.AnswerCount-r.Unscored, labelled)
		if r.Labelled == 0 {
			return
		}
		for _, unsupported := range []bool{false, true} {
			either := labelled
			for _, a := range skipped {
				add(&either, a, unsupported)
			}
			bounds := stats.Corrected(r.Flagged, r.AnswerCount-r.Unscored, either)
			r.RateLow, r.RateHigh = min(r.RateLow, bounds.Low), max(r.RateHigh, bounds.High)
		}
		bounds := widened(stats.Interval{Low: r.RateLow, High: r.RateHigh}, r.unknown, 0, 1)
		r.RateLow, r.RateHigh = bounds.Low, bounds.High
		r.Narrowing = append(r.Narrowing, AtLabels{r.Labelled, stats.Interval{Value: r.Rate, Low: r.RateLow, High: r.RateHigh}})
	}
	note()
	for i, j := range r.Given {
		if a := log.byKey[j.Key]; j.Decided() {
			add(&labelled, a, j.Mark == logs.Unsupported)
		} else if j.Mark == logs.Skipped && r.of(a) == nil {
			skipped = append(skipped, a)
		}
		if (len(r.Given)-1-i)%(len(r.Given)/narrowingSteps+1) == 0 {
			note()
		}
	}
}
