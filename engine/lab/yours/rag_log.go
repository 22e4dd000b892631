package yours

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"groundlab/engine/check"
	"groundlab/engine/lab/internal/experiment"
	"groundlab/engine/logs"
	"groundlab/engine/rng"
	"groundlab/engine/support"
	"groundlab/engine/text"
)

// checkedLog is all that neither the threshold nor the given labels change.
type checkedLog struct {
	// answers are in the log's order, and shuffled in a random one. That one also has the
	// records that were skipped, so that skipping one does not reorder the others.
	answers, worstFirst, shuffled []*RAGAnswer
	toLabel                       []*RAGAnswer
	byKey                         map[logs.Key]*RAGAnswer
	// starts counts the sentences before each answer, and lastly all of them.
	starts  []int
	skipped int
	faults  faults
	columns []column
	// stopped is why some answers are pending.
	stopped error
	curves  *RAGCurves
	blame   *RAGBlame
}

func hasPaste(k experiment.Knobs) bool {
	return strings.TrimSpace(k.Text("question")+k.Text("contexts")+k.Text("answer")+k.Text("reference")) != ""
}

func checkPasted(in *experiment.Input) (*checkedLog, error) {
	c := check.Case{Question: in.Text("question"), Contexts: logs.Pieces(in.Text("contexts"), false), Answer: in.Text("answer")}
	log, err := logs.One(c, in.Text("reference"))
	if err == nil && len(c.Contexts) == 0 {
		err = text.M("answers.paste_contexts")
	}
	if err != nil {
		return nil, err
	}
	file, err := checkAnswers(in, "", log, in.Progress)
	if err != nil {
		return nil, err
	}
	return checkLog(in, pool(file))
}

type checkedLogKey struct{ knobs string }

// checkFiles checks each file once. A log may be larger than the cache, which then keeps only its
// newest entry. So the outer entry holds all that a moved threshold or a new label needs.
func checkFiles(in *experiment.Input) (*checkedLog, error) {
	return keptUnlessAsked(in, checkedLogKey{checkerKey(in)}, func() (*checkedLog, int64, error) {
		readings, err := in.Logs(in.Files, logs.RAG, maxLogMegabytes, nil)
		if err != nil {
			return nil, 0, err
		}
		files := make([]*checkedFile, len(readings))
		for i, reading := range readings {
			files[i], err = checkFile(in, reading, nil, i, len(readings))
			if err != nil {
				return nil, 0, err
			}
		}
		all := pool(files...)
		if len(all.checked) > logs.MaxAnswers {
			return nil, 0, text.M("answers.too_many", "limit", logs.MaxAnswers)
		}
		size, _ := experiment.TotalSize(in.Files, maxLogMegabytes)
		log, err := checkLog(in, all)
		return log, size / 4, err
	})
}

// checkLog draws the sample, has the chosen checker score it, and sums it up.
func checkLog(in *experiment.Input, all wordsLog) (log *checkedLog, err error) {
	dealKeys(all.checked)
	log = &checkedLog{shuffled: slices.Clone(all.checked), starts: []int{0}, byKey: map[logs.Key]*RAGAnswer{}, skipped: all.Skipped}
	log.faults, err = findFaults(in, all.Answers, check.Words.Threshold, all.againstField)
	if err != nil {
		return nil, err
	}
	order := log.shuffled
	rng.Keyed("log order", int64(in.Int("seed"))).Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
	if n := in.Int("sample"); n > 0 {
		log.shuffled = firstChecked(order, n)
	}
	log.shuffled, log.stopped = checkAgain(in, log.shuffled)
	if log.shuffled == nil || log.stopped != nil && !slices.ContainsFunc(log.shuffled, (*RAGAnswer).Pending) {
		return nil, log.stopped
	}
	inOrder := func(a, b *RAGAnswer) int { return cmp.Compare(a.Number, b.Number) }
	log.answers = slices.DeleteFunc(slices.SortedFunc(slices.Values(log.shuffled), inOrder), func(a *RAGAnswer) bool { return a.Skipped })
	log.worstFirst = slices.SortedFunc(slices.Values(log.answers), func(a, b *RAGAnswer) int {
		return cmp.Or(cmp.Compare(b.rank(), a.rank()), inOrder(a, b))
	})
	var blame RAGBlame
	var reasons []*text.Message
	for i, a := range log.answers {
		log.starts = append(log.starts, log.starts[i]+len(a.Sentences))
		log.byKey[a.Key] = a
		blame.add(support.Diagnosis(a.Diagnosis))
		if a.Unscored != nil && !a.Pending() {
			reasons = append(reasons, a.Unscored)
		}
	}
	if blame != (RAGBlame{}) {
		log.blame = &blame
	}
	warnOfUnscored(in, "check-rag.unscored", reasons)
	log.toLabel, log.columns = log.queue(in.Int("seed")), columnsOf(log.answers)
	log.curves = ragCurves(log, Labelling{faults: log.faults}.of)
	if c := log.curves; c != nil && math.IsNaN(c.AUROC) && log.stopped == nil {
		in.Warn(text.M("separation.one_class", "positives", c.OfAnswers.Positives, "negatives", c.OfAnswers.Negatives))
	}
	return log, nil
}

// rank orders the answers. Those that a model has yet to reach follow all that it suspects at all,
// in the order in which it will reach them.
func (a *RAGAnswer) rank() float64 {
	const negligible = 1e-9
	if a.Pending() {
		return negligible * (1 + a.byWords)
	}
	return a.Score
}

// firstChecked cuts a list after n answers that were not skipped.
func firstChecked(answers []*RAGAnswer, n int) []*RAGAnswer {
	for i, a := range answers {
		if !a.Skipped {
			n--
		}
		if n == 0 {
			return answers[:i+1]
		}
	}
	return answers
}

func ragCurves(log *checkedLog, labelOf func(*RAGAnswer) *bool) *RAGCurves {
	var whole, sentences, lengths labelledScores
	for _, a := range log.answers {
		if a.Unscored != nil {
			continue
		}
		if label := labelOf(a); label != nil {
			whole.add(a.Score, label)
			lengths.add(float64(a.length), label)
		}
		for i, s := range a.Scores {
			sentences.add(s.Value, log.faults.ofSentence(a.Answer, i))
		}
	}
	if len(whole.scores)+len(sentences.scores) == 0 {
		return nil
	}
	c := &RAGCurves{OfAnswers: whole.curve(), OfSentences: sentences.curve(), OfLength: lengths.curve()}
	auroc := c.OfAnswers.AUROCInterval()
	c.AUROC, c.AUROCLow, c.AUROCHigh = auroc.Value, auroc.Low, auroc.High
	c.AUROCSentence, c.AUROCLength = c.OfSentences.AUROC(), c.OfLength.AUROC()
	return c
}
