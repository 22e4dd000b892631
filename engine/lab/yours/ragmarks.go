package yours

import (
	"math"
	"strings"

	"groundlab/engine/internal/read"
	"groundlab/engine/stats"
	"groundlab/engine/text"
)

// maxMarks is the most labels that a link holds. More belong in the log's file.
const maxMarks = 2000

// RateAtLabels is the corrected rate once there were so many labels.
type RateAtLabels struct {
	Labels int
	stats.Interval
}

// estimate corrects the flagged share by the log's own labels and by the marks:
// a 1 or a 0 for each unlabelled answer, in the random order. As the user cannot
// choose which to label, they are a random sample. It returns the marked answers.
func (r *CheckRAGResult) estimate(log *checkedLog, threshold float64, marks string) (map[*RAGAnswer]*bool, error) {
	if strings.Trim(marks, "01") != "" {
		return nil, text.M("check-rag.bad_marks", "knob", "marks", "marks", read.Clip(marks))
	}
	var labelled stats.Confusion
	var waiting []*RAGAnswer
	add := func(a *RAGAnswer, unsupported bool) {
		if !math.IsNaN(a.Score) {
			labelled.Add(a.Outcome(threshold) == "flagged", unsupported)
		}
	}
	for _, a := range log.shuffled {
		if label := log.faults.ofAnswer(a.Answer); label != nil {
			add(a, *label)
		} else if len(a.Sentences) > 0 {
			waiting = append(waiting, a)
		}
	}
	outcomes := map[string]int{}
	for _, a := range log.answers {
		outcomes[a.Outcome(threshold)]++
	}
	r.Flagged, r.Refused, r.Unscored = outcomes["flagged"], outcomes["refused"], outcomes["unscored"]
	if len(marks) > len(waiting) {
		return nil, text.M("check-rag.many_marks", "knob", "marks", "marks", len(marks), "answers", len(waiting))
	}
	note := func() {
		r.CorrectedRate = newCorrectedRate(r.Flagged, r.AnswerCount-r.Unscored, labelled)
		if r.Labelled > 0 {
			r.Narrowing = append(r.Narrowing, RateAtLabels{r.Labelled, stats.Interval{Value: r.Rate, Low: r.RateLow, High: r.RateHigh}})
		}
	}
	note()
	marked := map[*RAGAnswer]*bool{}
	for i, mark := range marks {
		marked[waiting[i]] = new(mark == '1')
		add(waiting[i], mark == '1')
		note()
	}
	if len(marks) < min(len(waiting), maxMarks) {
		r.Next = waiting[len(marks)]
	}
	return marked, nil
}
