package yours

import (
	"math"
	"slices"
	"strings"

	"groundlab/engine/report"
	"groundlab/engine/stats"
	"groundlab/engine/text"
)

// Summary is the verdict in a sentence.
func (r *ShipResult) Summary() text.Message {
	id := "ship.says_" + string(r.Verdict)
	switch {
	case r.Reason == NoLabels && r.Checking.Pending > 0:
		return text.M("ship.says_pending", "pending", r.Checking.Pending, "found", len(r.Regressions))
	case r.Reason == NoLabels && math.IsNaN(r.FlaggedDifference):
		id = "ship.says_unscored"
	case r.Reason == NoLabels:
		id = "ship.says_unlabelled"
	case r.Reason == MoreRefusals:
		id = "ship.says_refusals"
	case r.Reason == MissingMore:
		id = "ship.says_missing"
	case r.Verdict == NoWorse && r.DifferenceLow > 0:
		id = "ship.says_within"
	case r.Verdict == Better && r.FlaggedDifference > 0, r.Verdict == Worse && r.FlaggedDifference < 0:
		id += "_overturned"
	}
	return text.M(id, "labelled", r.Labelled, "difference", r.Difference, "low", r.DifferenceLow, "high", r.DifferenceHigh,
		"size", 100*math.Abs(r.Difference), "margin", 100*r.Margin, "rise", 100*r.RefusalRise, "missing", r.Missing, "old", r.FlaggedOld, "new", r.FlaggedNew)
}

// Outlook says what would decide, or is nil if the verdict is in.
func (r *ShipResult) Outlook() *text.Message {
	const few = 15
	id, early := "ship.next_"+string(r.Reason), r.Labelled < few && r.Left > 0
	switch {
	case r.Reason == ByLabels:
		return nil
	case r.Reason == NoLabels && (!(r.LabelsNeeded > 0) || math.IsNaN(r.FlaggedDifference)):
		id = "ship.next_start"
	case early && r.Reason == FewLabels:
		id = "ship.next_early"
	case early && slices.Contains([]Reason{FewQuestions, AtTheMargin, SkippedLabels}, r.Reason):
		id = "ship.next_keep_on"
	}
	return new(text.M(id, "labels", roughly(r.LabelsNeeded), "questions", roughly(r.QuestionsNeeded), "pairs", r.Pairs, "skips", r.Skips, "gaps", r.Gaps))
}

// roughly rounds up to two significant digits.
func roughly(n float64) float64 {
	unit := 1.0
	for n/unit >= 100 {
		unit *= 10
	}
	return math.Ceil(n/unit) * unit
}

// Figures sets the two versions side by side, with their difference last and the header first.
func (r *ShipResult) Figures(lang text.Lang) [][]string {
	w := wording{lang}
	rows := [][]string{{"", w.say("ship.old_is", "name", clip(r.Old, 40)), w.say("ship.new_is", "name", clip(r.New, 40)), w.say("ship.row.change")}}
	if !math.IsNaN(r.Difference) {
		gap := stats.Interval{Value: r.Difference, Low: r.DifferenceLow, High: r.DifferenceHigh}
		rows = append(rows, []string{w.say("ship.row.rate"), w.rate(r.Rates[0]), w.rate(r.Rates[1]), w.gap(gap)})
	}
	shares := func(id string, older, newer float64) {
		rows = append(rows, []string{w.say(id), w.number(older, "pct"), w.number(newer, "pct"), w.number(newer-older, "points")})
	}
	shares("ship.row.flagged", r.FlaggedOld, r.FlaggedNew)
	shares("ship.row.refused", r.Unanswered[0], r.Unanswered[1])
	if !math.IsNaN(r.PrecisionOld) || !math.IsNaN(r.PrecisionNew) {
		shares("ship.row.precision", r.PrecisionOld, r.PrecisionNew)
		shares("ship.row.recall", r.RecallOld, r.RecallNew)
	}
	return append(rows, []string{w.say("ship.row.length"), w.number(r.LengthOld, "0"), w.number(r.LengthNew, "0"), ""})
}

// Report is the decision on one page.
func (r *ShipResult) Report(lang text.Lang, warnings []text.Message) report.Report {
	w := wording{lang}
	lead := report.Section{Paragraphs: []string{r.Summary().In(lang)}, Rows: r.Figures(lang)}
	if outlook := r.Outlook(); outlook != nil {
		lead.Paragraphs = append(lead.Paragraphs, outlook.In(lang))
	}
	sections := []report.Section{lead}
	if len(r.Regressions) > 0 {
		sections = append(sections, r.reportedRegressions(w))
	}
	if len(r.Groups) > 0 {
		sections = append(sections, r.reportedGroups(w))
	}
	method := []string{
		w.say("ship.report.files", "old", r.Sources[0], "new", r.Sources[1], "pairs", r.Pairs, "by", clip(r.PairedBy, 40), "changed", r.Changed, "unmatched", r.Unmatched),
		r.Checking.Describe().In(lang),
		w.say("ship.report.method", "labelled", r.Labelled, "margin", 100*r.Margin),
	}
	return report.Report{
		Lang: lang, Title: w.say("ship.report.title", "verdict", text.M("ship.verdict."+string(r.Verdict))),
		Tone:     map[Verdict]string{Better: "good", NoWorse: "good", Worse: "bad"}[r.Verdict],
		Sections: append(sections, w.method(method, r.Checking, warnings)),
	}
}

func (r *ShipResult) reportedRegressions(w wording) report.Section {
	shown := r.Regressions[:min(len(r.Regressions), reportedCases)]
	s := report.Section{Heading: w.say("ship.report.regressions", "shown", len(shown), "n", len(r.Regressions)), Small: true}
	s.Rows = [][]string{{w.say("part.question"), w.say("column.ship.answer_old"), w.say("ship.report.new"), w.say("column.check-rag.evidence")}}
	for _, found := range shown {
		older, newer := found.Old, found.New
		said := newer.Case.Answer
		if len([]rune(said)) > reportedLength && found.Basis != "refusal" {
			said = strings.Repeat("… ", min(newer.Worst, 1)) + strings.Join(newer.Sentences[newer.Worst:], " ")
		}
		question := w.say("ship.report.case", "question", clip(newer.title(), reportedLength/2), "basis", text.M("ship.basis."+found.Basis))
		s.Rows = append(s.Rows, []string{question, clip(older.Case.Answer, reportedLength), clip(said, reportedLength), w.evidence(newer, reportedLength)})
	}
	return s
}

func (r *ShipResult) reportedGroups(w wording) report.Section {
	const most = 8
	s := report.Section{Heading: w.say("table.ship.by"), Small: true}
	s.Rows = [][]string{{w.say("column.ship.group"), w.say("metric.ship.pairs"), w.say("ship.report.by_checker"), w.say("ship.report.by_labels")}}
	for _, g := range r.Groups[:min(len(r.Groups), most)] {
		s.Rows = append(s.Rows, []string{clip(g.Name, 40), w.number(float64(g.Pairs), ""), w.number(g.FlaggedDifference, "points"), w.gap(stats.Interval{Value: g.Difference, Low: g.DifferenceLow, High: g.DifferenceHigh})})
	}
	if len(r.Groups) > most {
		s.Paragraphs = []string{w.say("ship.report.more_groups", "shown", most, "n", len(r.Groups))}
	}
	return s
}
