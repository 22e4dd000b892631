package yours

import (
	"io"
	"math"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"groundlab/engine/lab/yours"
	"groundlab/engine/report"
	"groundlab/site/htmlreport"
	"groundlab/site/internal/kit"
	"groundlab/site/internal/link"
)

// This file holds the parts that check-rag and ship share.

// saveReport is the buttons that save the report of one page. lay runs only when one is pressed.
func saveReport(c *kit.Ctx, name string, lay func() report.Report) g.Node {
	if c.Embed {
		return nil
	}
	markdown := func(w io.Writer) error {
		_, err := io.WriteString(w, lay().Markdown())
		return err
	}
	return g.Group{
		c.Download(name+".html", c.T("check-rag.save"), func(w io.Writer) error { return htmlreport.Write(w, lay()) }),
		c.Download(name+".md", c.T("check-rag.save_markdown"), markdown),
	}
}

func entrantName(c *kit.Ctx, e yours.Entrant) string {
	switch e.Checker {
	case "length":
		return c.T("contest.length")
	case "column":
		return c.T("contest.column", "name", kit.Clip(e.Column, 40))
	}
	return c.Term("choice", "checker."+e.Checker)
}

// contest says which checker the labels favour, and offers each at its best threshold.
func contest(c *kit.Ctx, r yours.Contest, checking yours.Checking) g.Node {
	inUse := kit.Note(g.Text(c.Say(checking.Describe())))
	if len(r.Entrants) == 0 {
		return g.Group{h.P(c.P("contest.needs_labels")), inUse}
	}
	id := "contest.says_close"
	if r.Lead.Decided() && r.Lead.Difference.Value > 0 {
		id = "contest.says"
	}
	column := func(name, format string) kit.Column { return kit.Column{Title: c.Term("column", name), Format: format} }
	table := kit.Table{
		ID: "checkers", Title: c.Term("table", "checkers"), Len: len(r.Entrants), Chosen: func(i int) bool { return r.Entrants[i].InUse },
		Columns: []kit.Column{column("checker", ""), column("auroc", "2"), {Title: c.T("contest.interval")}, column("best_threshold", "2"), column("agreement", "pct0")},
		Row: func(i int) []any {
			e := r.Entrants[i]
			row := []any{entrantName(c, e), e.AUROC, c.T("contest.range", "low", e.Low, "high", e.High), nil, nil}
			if !math.IsNaN(e.Threshold) {
				use := kit.Set("checker", e.Checker, "score", e.Column, "threshold", c.Num(e.Threshold, "2"))
				if !e.InUse {
					use = kit.Set("checker", e.Checker, "score", e.Column, "threshold", c.Num(e.Threshold, "2"), "higher_is", nil)
				}
				row[3], row[4] = kit.Rich{Value: e.Threshold, Node: kit.Quiet(c.T("contest.use", "threshold", e.Threshold), use)}, e.Agreement
			}
			return row
		},
	}
	return g.Group{h.P(c.P(id, "first", entrantName(c, r.Entrants[0]), "second", entrantName(c, r.Entrants[1]), "n", r.Entrants[0].Labelled)),
		c.Table(table), kit.Note(c.P("contest.tuned")), inUse}
}

// checkerChoices offers the log's own scores by name.
func checkerChoices(c *kit.Ctx, checking yours.Checking) map[string][]kit.Option {
	return map[string][]kit.Option{"score": sheetOptions(c, "score", "", checking.Columns)}
}

// detectorCode has the checker "code" run the detector that was written on the challenge's page.
func detectorCode(l link.Link) string {
	if strings.EqualFold(strings.TrimSpace(l.Get("checker")), kit.CodeKnob) {
		return "detector"
	}
	return ""
}
