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

// Labelling is the labels that were given beside a log, and what is left to label.
type Labelling struct {
	// Given are the labels of this log's answers, and Elsewhere counts the others.
	Given     logs.Judgements
	Elsewhere int
	// Marked are those of Given that the marks knob stands for.
	Marked logs.Judgements
	// Next is the answer to label next, or nil.
	Next *RAGAnswer
	// Narrowing is the corrected rate as the labels came in.
	Narrowing []RateAtLabels
}

// RateAtLabels is the corrected rate once there were so many labels.
type RateAtLabels struct {
	Labels int
	stats.Interval
}

type toLabelRow struct {
	Key      string `json:"key"`
	Question string `json:"question"`
	Contexts string `json:"contexts"`
	Answer   string `json:"answer"`
	Label    *int   `json:"label"`
}

// verdicts says of some answers whether they are unsupported.
type verdicts map[logs.Key]*bool

func verdictsOf(labels logs.Judgements) verdicts {
	v := verdicts{}
	for _, j := range labels {
		v[j.Key] = &j.Unsupported
	}
	return v
}

// labelOf prefers a label that was given by key to the log's own.
func (log *checkedLog) labelOf(a *RAGAnswer, given verdicts) *bool {
	return cmp.Or(given[a.Key], log.faults.ofAnswer(a.Answer))
}

// queue lists the answers that the log leaves unlabelled, in a random order. As the
// user cannot choose which to label, the first so many are a random sample.
func (log *checkedLog) queue(seed int) []*RAGAnswer {
	type placed struct {
		place  string
		answer *RAGAnswer
	}
	var all []placed
	for _, a := range log.answers {
		if log.faults.ofAnswer(a.Answer) == nil {
			all = append(all, placed{a.Key.Place(seed), a})
		}
	}
	slices.SortFunc(all, func(a, b placed) int { return cmp.Compare(a.place, b.place) })
	queue := make([]*RAGAnswer, len(all))
	for i, p := range all {
		queue[i] = p.answer
	}
	return queue
}

// givenLabels gathers the labels of the files and the knob. The later wins.
func givenLabels(in *experiment.Input) (all logs.Judgements, err error) {
	contradicted := 0
	add := func(more logs.Judgements) {
		var changed int
		all, changed = all.With(more)
		contradicted += changed
	}
	for _, f := range in.Labels {
		labels, warnings, err := logs.ReadJudgements(f)
		if err != nil {
			return nil, err
		}
		in.Warn(warnings...)
		add(labels)
	}
	typed, err := logs.ParseJudgements(in.Text("labels"))
	add(typed)
	if contradicted > 0 {
		in.Warn(text.M("judgements.contradicted", "count", contradicted))
	}
	return all, err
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
		labels = append(labels, logs.Judgement{Key: waiting[i].Key, Unsupported: mark == '1'})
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
	if len(all) > 0 {
		r.RAGCurves = ragCurves(log, verdictsOf(all))
	}
	all, _ = all.With(r.Marked)
	r.Given = slices.DeleteFunc(slices.Clone(all), func(j logs.Judgement) bool { return log.byKey[j.Key] == nil })
	r.Elsewhere = len(all) - len(r.Given)
	if len(in.Labels) > 0 && !in.Own && len(r.Given) == 0 {
		return text.M("judgements.no_log", "file", in.Labels[0].Name)
	}
	if r.Elsewhere > 0 {
		in.Warn(text.M("judgements.elsewhere", "count", r.Elsewhere))
	}
	given := verdictsOf(r.Given)
	if i := slices.IndexFunc(log.toLabel, func(a *RAGAnswer) bool { return given[a.Key] == nil }); i >= 0 && len(all) < logs.MaxJudgements {
		r.Next = log.toLabel[i]
	}
	r.ToLabel = toLabelRows(log.toLabel, given)
	return nil
}

// toLabelRows lists the head of the queue, and any later answer that has a label.
func toLabelRows(queue []*RAGAnswer, given verdicts) experiment.Table {
	var listed []*RAGAnswer
	for i, a := range queue {
		if i < logs.MaxJudgements || given[a.Key] != nil {
			listed = append(listed, a)
		}
	}
	return experiment.Rows(len(listed), func(i int) toLabelRow {
		a := listed[i]
		row := toLabelRow{string(a.Key), fitCell(a.Question), fitCell(strings.Join(a.Contexts, "\n\n")), fitCell(a.Case.Answer), nil}
		if label := given[a.Key]; label != nil {
			row.Label = new(map[bool]int{true: 1}[*label])
		}
		return row
	})
}

// fitCell cuts a text that would not fit in one of Excel's cells, which would break its row.
func fitCell(s string) string {
	const most = 32_000
	if len(s) <= most {
		return s
	}
	runes := []rune(s)
	if len(runes) <= most {
		return s
	}
	return string(runes[:most]) + "…"
}

// estimate corrects the flagged share by the log's own labels, and then by the given ones.
func (r *CheckRAGResult) estimate(log *checkedLog, threshold float64) {
	const steps = 60
	var labelled stats.Confusion
	add := func(a *RAGAnswer, unsupported bool) {
		if !math.IsNaN(a.Score) {
			labelled.Add(a.Outcome(threshold) == "flagged", unsupported)
		}
	}
	given, outcomes := verdictsOf(r.Given), map[string]int{}
	for _, a := range log.answers {
		outcomes[a.Outcome(threshold)]++
		if label := log.faults.ofAnswer(a.Answer); label != nil && given[a.Key] == nil {
			add(a, *label)
		}
	}
	r.Flagged, r.Refused, r.Unscored = outcomes["flagged"], outcomes["refused"], outcomes["unscored"]
	note := func() {
		r.CorrectedRate = newCorrectedRate(r.Flagged, r.AnswerCount-r.Unscored, labelled)
		if r.Labelled > 0 {
			r.Narrowing = append(r.Narrowing, RateAtLabels{r.Labelled, stats.Interval{Value: r.Rate, Low: r.RateLow, High: r.RateHigh}})
		}
	}
	note()
	for i, j := range r.Given {
		add(log.byKey[j.Key], j.Unsupported)
		if (len(r.Given)-1-i)%(len(r.Given)/steps+1) == 0 {
			note()
		}
	}
}
