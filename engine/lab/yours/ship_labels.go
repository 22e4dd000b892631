package yours

import (
	"math"
	"slices"

	"groundlab/engine/lab/internal/experiment"
	"groundlab/engine/logs"
	"groundlab/engine/stats"
	"groundlab/engine/text"
)

// judged is a pair, with what the checker and the labels say of its old and new answer: 1 for unsupported, else 0.
type judged struct {
	*pair
	flags [2]float64
	// labels are NaN for an answer that has none, and skipped says that it was seen.
	labels  [2]float64
	skipped [2]bool
	// counts says that the pair is of the sample that corrects the checker. gap says that it
	// has no label although later ones in the order count, so that nothing is known of those like it.
	counts, gap bool
}

func (j judged) guess() float64 { return j.flags[1] - j.flags[0] }

func (j judged) seen() bool {
	return (j.skipped[0] || !math.IsNaN(j.labels[0])) && (j.skipped[1] || !math.IsNaN(j.labels[1]))
}

// label takes a skipped answer to have the label that is given.
func (j judged) label(side int, ifSkipped float64) float64 {
	if j.skipped[side] {
		return ifSkipped
	}
	return j.labels[side]
}

func oneIf(b bool) float64 {
	if b {
		return 1
	}
	return 0
}

// judgePairs sets the labels beside the flags, in the order of labelling.
func judgePairs(in *experiment.Input, pairs []pair, l Labelling) []judged {
	all, threshold := make([]judged, len(pairs)), in.Float("threshold")
	for i := range pairs {
		j := judged{pair: &pairs[i], labels: [2]float64{math.NaN(), math.NaN()}}
		for side, a := range j.answers {
			j.flags[side] = oneIf(j.scored() && a.flagged(threshold))
			if label := l.of(a); label != nil {
				j.labels[side] = oneIf(*label)
			} else {
				j.skipped[side] = l.byKey[a.Key].Mark == logs.Skipped
			}
		}
		j.counts = j.seen() && j.skipped != [2]bool{true, true}
		all[i] = j
	}
	keepRandom(in, changed(all), l.faults)
	return all
}

// changed gives the pairs that may differ, which come first.
func changed(all []judged) []judged {
	if i := slices.IndexFunc(all, func(j judged) bool { return j.same }); i >= 0 {
		return all[:i]
	}
	return all
}

// keepRandom makes sure that the pairs that count are a random sample. Of those that the user labels,
// that is a head of the order. Those that the logs label are taken for one, unless the checker's flags show that they were picked.
func keepRandom(in *experiment.Input, pairs []judged, own faults) {
	var queue []*judged
	var seen []bool
	for i, j := range pairs {
		if own.ofAnswer(j.answers[0].Answer) == nil || own.ofAnswer(j.answers[1].Answer) == nil {
			queue, seen = append(queue, &pairs[i]), append(seen, j.seen())
		}
	}
	head, _ := span(seen)
	beyond := 0
	for i, j := range queue {
		j.gap = i < head && !seen[i]
		if i >= head && j.counts {
			j.counts = false
			beyond++
		}
	}
	if beyond > 0 {
		in.Warn(text.M("ship.beyond", "count", beyond))
	}
	flags := func(j judged) float64 { return j.flags[0] + j.flags[1] }
	if len(queue) == 0 || len(queue) == len(pairs) || !picked(pairs, judged.guess) && !picked(pairs, flags) {
		return
	}
	// What the logs label is then a part of its own, and only the order's very head is a sample of the whole.
	first, dropped := slices.IndexFunc(pairs, func(j judged) bool { return !j.seen() }), 0
	for i := first; 0 <= i && i < len(pairs); i++ {
		dropped += int(oneIf(pairs[i].counts))
		pairs[i].counts, pairs[i].gap = false, false
	}
	if dropped > 0 {
		in.Warn(text.M("ship.picked", "count", dropped))
	}
}

// gapsIn counts the gaps, and gives the share of all pairs that they stand for.
func gapsIn(all []judged) (gaps int, unknown float64) {
	open := changed(all)
	for _, j := range open {
		gaps += int(oneIf(j.gap))
	}
	if gaps == 0 {
		return 0, 0
	}
	return gaps, stats.Rate(gaps, gaps+countLabelled(open)) * stats.Rate(len(open), len(all))
}

// picked reports that the pairs that count differ from the rest in some figure, by more
// than a random sample would one time in a thousand.
func picked(pairs []judged, figure func(judged) float64) bool {
	const errors = 3.3
	var all, sample []float64
	for _, j := range pairs {
		all = append(all, figure(j))
		if j.counts {
			sample = append(sample, figure(j))
		}
	}
	mean, squares := stats.Mean(all), 0.0
	for _, x := range all {
		squares += float64((x - mean) * (x - mean))
	}
	variance := squares / float64(len(all)-1) * (1/float64(len(sample)) - 1/float64(len(all)))
	return math.Abs(stats.Mean(sample)-mean) > errors*math.Sqrt(variance)+1e-9
}

// predict gathers a figure of the changed pairs, and the checker's guess at it. The others are its zeros.
func predict(all []judged, truth, guess func(judged) float64) stats.Predicted {
	open := changed(all)
	p := stats.Predicted{Items: len(all), Zeros: len(all) - len(open)}
	for _, j := range open {
		p.MeanGuess += guess(j) / float64(len(open))
		if j.counts {
			p.Truths, p.Guesses = append(p.Truths, truth(j)), append(p.Guesses, guess(j))
		}
	}
	return p
}

// evidence is the labelled differences, with the skipped answers taken as supported, and as unsupported.
// Leaving them out would favour the version whose answers are harder to judge.
type evidence [2]stats.Predicted

func evidenceOf(all []judged) (e evidence) {
	for i := range e {
		e[i] = predict(all, func(j judged) float64 { return j.label(1, float64(i)) - j.label(0, float64(i)) }, judged.guess)
	}
	return e
}

// first keeps the first n labelled pairs.
func (e evidence) first(n int) evidence {
	for i := range e {
		e[i].Truths, e[i].Guesses = e[i].Truths[:n], e[i].Guesses[:n]
	}
	return e
}

// outlook gives the interval that so many labelled pairs among so many would have, if they were like these.
func (e evidence) outlook() func(labelled, pairs int) stats.Interval {
	lenient, strict := e[0].Estimate(e[0].Weight()), e[1].Estimate(e[1].Weight())
	return func(labelled, pairs int) stats.Interval {
		return spanning(lenient.Interval(labelled, pairs), strict.Interval(labelled, pairs))
	}
}

func (e evidence) interval() stats.Interval { return e.outlook()(len(e[0].Truths), e[0].Items) }

func spanning(a, b stats.Interval) stats.Interval {
	return stats.Interval{Value: (a.Value + b.Value) / 2, Low: min(a.Low, b.Low), High: max(a.High, b.High)}
}

// rateOf estimates one version's share of unsupported answers. It trusts the checker as far as
// the difference does, so that the two rates are that far apart. The checker's word stands for
// unchanged answers until one has a label, and the interval then allows for any rate among them.
func rateOf(all []judged, side int, e evidence) stats.Interval {
	open := changed(all)
	rest := slices.Clone(all[len(open):])
	for i := range rest {
		rest[i].pair = &pair{}
	}
	var ways [2]stats.Interval
	for way := range ways {
		add := func(part []judged, side int, weight func(stats.Predicted) float64) {
			p := predict(part, func(j judged) float64 { return j.label(side, float64(way)) }, func(j judged) float64 { return j.flags[side] })
			rate, share := stats.Interval{Value: p.MeanGuess, High: 1}, stats.Rate(len(part), len(all))
			if len(p.Truths) > 0 {
				rate = p.Estimate(weight(p)).Interval(len(p.Truths), len(part))
			}
			ways[way].Value += float64(share * max(rate.Value, 0))
			ways[way].Low += float64(share * max(rate.Low, 0))
			ways[way].High += float64(share * rate.High)
		}
		add(open, side, func(stats.Predicted) float64 { return e[way].Weight() })
		add(rest, 0, stats.Predicted.Weight)
	}
	_, unknown := gapsIn(all)
	return widened(spanning(ways[0], ways[1]), unknown, 0, 1)
}
