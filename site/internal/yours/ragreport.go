package yours

import (
	_ "embed"
	"io"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"groundlab/site/internal/kit"
)

//go:embed ragreport.css
var ragReportStyle string

// reportedAnswers is the most answers in a report. The tables' CSV files have all.
const reportedAnswers = 500

// writeReport writes the flagged answers as a page that needs no other file and
// runs no script.
func (v ragLog) writeReport(w io.Writer) error {
	r, checker := v.r, v.Knobs.Text("checker")
	shown := r.Answers[:max(1, min(r.Flagged, reportedAnswers))]
	body := g.Group{h.H1(g.Text(v.T("check-rag.title")))}
	if r.AnswerCount > 1 {
		body = append(body, h.P(v.rateSays(true)))
	}
	if r.RAGBlame != nil {
		body = append(body, h.P(v.P("check-rag.report_blame", "misses", r.RetrievalMisses, "errors", r.GenerationErrors)))
	}
	if r.JudgeTrial != nil {
		body = append(body, h.P(v.trialSays()))
	}
	name := v.Term("choice", "checker."+checker)
	if checker != "words" && v.Result.Model != nil {
		name = v.Result.Model.Name
	}
	body = append(body, kit.Note(v.P("check-rag.report_settings", "checker", name, "threshold", v.threshold, "n", len(shown))),
		kit.Note(g.Text(v.T("check-rag.key_"+checker))))
	for _, a := range shown {
		body = append(body, g.Text("\n"), h.Section(h.H2(g.Text(a.ID)), v.heading(a), v.sentences(a, 0, len(a.Sentences))))
	}
	return h.Doctype(h.HTML(h.Lang(string(v.Lang)),
		h.Head(h.Meta(h.Charset("utf-8")), h.TitleEl(g.Text(v.T("check-rag.title"))), h.StyleEl(g.Raw(ragReportStyle)),
			h.Meta(h.Name("viewport"), h.Content("width=device-width")),
			h.Meta(g.Attr("http-equiv", "Content-Security-Policy"), h.Content("default-src 'none'; style-src 'unsafe-inline'"))),
		h.Body(body, h.H2(g.Text(v.T("site.limits"))), v.Paragraphs("check-rag.limits")),
	)).Render(w)
}
