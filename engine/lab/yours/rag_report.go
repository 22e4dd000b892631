package yours

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"groundlab/engine/check"
	"groundlab/engine/report"
	"groundlab/engine/stats"
	"groundlab/engine/text"
)

// A report shows so many cases, and so many characters of each text, to stay on one page.
const reportedCases, reportedLength = 5, 150

// Report is the log's rate and its worst answers on one page.
func (r *CheckRAGResult) Report(lang text.Lang, warnings []text.Message) report.Report {
	w := wording{lang}
	figures := report.Section{Rows: [][]string{{"", w.say("check-rag.report.value")}}}
	add := func(id, value string) { figures.Rows = append(figures.Rows, []string{w.say(id), value}) }
	if r.Labelled > 0 {
		add("metric.check-rag.rate", w.rate(stats.Interval{Value: r.Rate, Low: r.RateLow, High: r.RateHigh}))
	} else {
		figures.Paragraphs = []string{w.say("check-rag.report.unlabelled")}
	}
	add("check-rag.report.flagged", w.say("check-rag.report.share", "share", w.number(r.RateJudge, "pct"), "count", r.Flagged, "n", r.AnswerCount-r.Unscored))
	add("metric.check-rag.labelled", w.number(float64(r.Labelled), ""))
	add("metric.check-rag.refused", w.number(float64(r.Refused), ""))
	if r.Citations > 0 {
		add("metric.data.citation_precision", w.number(r.CitationPrecision, "pct"))
		add("metric.data.citation_recall", w.number(r.CitationRecall, "pct"))
	}
	if r.RAGBlame != nil {
		add("metric.check-rag.retrieval_misses", w.number(float64(r.RetrievalMisses), ""))
		add("metric.check-rag.generation_errors", w.number(float64(r.GenerationErrors), ""))
	}
	sections := []report.Section{figures}
	if shown := r.Answers[:min(r.Flagged, reportedCases)]; len(shown) > 0 {
		worst := report.Section{Heading: w.say("check-rag.report.worst", "shown", len(shown), "n", r.Flagged), Small: true}
		worst.Rows = [][]string{{w.say("part.question"), w.say("column.check-rag.worst_sentence"), w.say("column.check-rag.evidence")}}
		for _, a := range shown {
			question := w.say("check-rag.report.case", "question", clip(a.title(), reportedLength), "id", clip(a.ID, 40), "score", a.Score)
			worst.Rows = append(worst.Rows, []string{question, clip(a.Sentences[a.Worst], 2*reportedLength), w.evidence(a, 2*reportedLength)})
		}
		sections = append(sections, worst)
	}
	files := text.M("check-rag.report.files", "files", clip(strings.Join(r.Files, ", "), 2*reportedLength), "n", r.AnswerCount)
	if r.Pasted {
		files = text.M("check-rag.report.pasted")
	}
	method := []string{files.In(lang), r.Checking.Describe().In(lang), w.say("check-rag.report.method")}
	return report.Report{Lang: lang, Title: w.say("check-rag.report.title"), Sections: append(sections, w.method(method, r.Checking, warnings))}
}

// Describe says which checker flagged the answers, and from what score.
func (c Checking) Describe() text.Message {
	name := text.M("choice.data.checker." + c.Checker)
	switch {
	case c.Checker == check.ByColumn.Name:
		name = *c.Column
	case c.Model != "":
		name = text.M("checking.by_model", "checker", name, "model", clip(c.Model, 80))
	}
	return text.M("checking.describe", "checker", name, "threshold", c.Threshold)
}

func (a *RAGAnswer) title() string { return cmp.Or(a.Question, a.ID) }

func clip(s string, most int) string {
	if runes := []rune(s[:min(len(s), 4*most+4)]); len(runes) > most {
		return strings.TrimSpace(string(runes[:most])) + "…"
	}
	return s
}

// wording words a report's parts. A figure that is undefined is a dash.
type wording struct{ lang text.Lang }

func (w wording) say(id string, pairs ...any) string { return text.M(id, pairs...).In(w.lang) }

func (w wording) number(x float64, format string) string {
	if math.IsNaN(x) {
		return "–"
	}
	return text.Engine().Value(w.lang, x, format)
}

func (w wording) rate(i stats.Interval) string {
	return w.say("ship.rate", "value", w.number(i.Value, "pct"), "low", w.number(100*i.Low, "0"), "high", w.number(i.High, "pct0"))
}

func (w wording) gap(i stats.Interval) string {
	if math.IsNaN(i.Value) {
		return "–"
	}
	return w.say("ship.range", "value", w.number(i.Value, "points"), "low", w.number(i.Low, "points"), "high", w.number(i.High, "points"))
}

func (w wording) evidence(a *RAGAnswer, most int) string {
	if a.Refused {
		return "–"
	}
	return cmp.Or(clip(a.Scores[a.Worst].Evidence, most), w.say("check-rag.report.no_evidence"))
}

func (w wording) method(paragraphs []string, c Checking, warnings []text.Message) report.Section {
	const most = 6
	if c.Invented {
		paragraphs = slices.Insert(paragraphs, 0, w.say("check-rag.report.invented"))
	}
	if c.Pending > 0 {
		paragraphs = slices.Insert(paragraphs, 0, w.say("check-rag.report.pending", "n", c.Pending))
	}
	for _, warning := range warnings[:min(len(warnings), most)] {
		paragraphs = append(paragraphs, w.say("check-rag.report.warning", "warning", clip(warning.In(w.lang), 2*reportedLength)))
	}
	if len(warnings) > most {
		paragraphs = append(paragraphs, w.say("check-rag.report.more_warnings", "n", len(warnings)-most))
	}
	return report.Section{Heading: w.say("check-rag.report.files_method"), Paragraphs: paragraphs, Small: true}
}
