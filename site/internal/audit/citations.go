package audit

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"groundlab/engine/agent/auditor"
	"groundlab/engine/lab/audit"
	"groundlab/engine/sdtm"
	"groundlab/site/internal/kit"
)

// ownPlan is the value of the knob plan for the user's Markdown.
const ownPlan = "files"

// threshold is what the audit inherits from a page that has the user's plan.
func threshold(c *kit.Ctx, minScore float64) map[string]string {
	if c.Knobs.Text("plan") != ownPlan {
		return nil
	}
	return map[string]string{"scorer": c.Knobs.Text("scorer"), "min_score": strconv.FormatFloat(minScore, 'f', -1, 64)}
}

// citations lists the section that each check cites. The view state ui.cite is the
// check whose menu is open: one for every row would be most of the page.
func (s auditScene) citations() g.Node {
	head := h.Tr(g.Map([]string{s.Term("column", "check"), s.Term("column", "section"), s.T("audit.cite.why"), s.T("audit.cite.correct")},
		func(title string) g.Node { return h.Th(h.Scope("col"), g.Text(title)) }))
	rows := g.Map(s.result.Citations, func(row audit.CitationRow) g.Node {
		section := kit.Badge(kit.Warn, s.T("audit.cite.nothing"))
		if row.Ruling.Found {
			section = h.Span(kit.Tip(kit.Clip(row.Ruling.Hit.Body, 300)), g.Text(kit.Clip(chunkName(row.Ruling.Hit.Chunk), 60)))
		}
		change := kit.Quiet(s.T("audit.cite.change"), h.ID("cite-"+row.Check.String()), kit.Set("ui.cite", row.Check.String()),
			h.Aria("label", s.T("audit.cite.change_of", "check", row.Check.Title())))
		if s.UI("cite") == row.Check.String() {
			change = s.sectionMenu(row.Check)
		}
		return h.Tr(h.Th(h.Scope("row"), g.Text(s.Say(row.Check.Title()))), h.Td(section), h.Td(h.Class("note"), g.Text(s.whyCited(row))), h.Td(change))
	})
	var reset g.Node
	if n := len(s.result.Auditor.Citations); n > 0 {
		reset = kit.Quiet(s.T("audit.cite.reset", "n", n), kit.Set("cite", nil, "ui.cite", nil))
	}
	return g.Group{
		kit.Note(g.Text(s.T("audit.cite.note")+" "), reset),
		kit.Div("citations", kit.Scroll(s.Term("table", "citations"), h.Table(h.THead(head), h.TBody(rows)))),
	}
}

func (s auditScene) whyCited(row audit.CitationRow) string {
	r := row.Ruling
	switch {
	case row.Corrected:
		return s.T("audit.cite.yours")
	case r.SetAside:
		return s.T("audit.cite.set_aside")
	case r.Query == "":
		return s.T("audit.cite.unworded")
	case r.Found:
		return s.T("audit.cite.matched", "query", kit.Clip(r.Query, 60), "score", r.Hit.Score)
	}
	return s.T("audit.cite.short", "score", r.Hit.Score)
}

// sectionMenu sets the knob cite: each entry is its whole value, with this check changed.
func (s auditScene) sectionMenu(check sdtm.Check) g.Node {
	const most = 500
	with := func(section string) string {
		citations := map[sdtm.Check]string{}
		maps.Copy(citations, s.result.Auditor.Citations)
		citations[check] = section
		var corrections []string
		for _, c := range sdtm.Checks() {
			if citations[c] != "" {
				corrections = append(corrections, c.String()+":"+citations[c])
			}
		}
		return strings.Join(corrections, ";")
	}
	options := []kit.Option{{Value: with(""), Label: s.T("audit.cite.search")}, {Value: with(auditor.NoSection), Label: s.T("audit.cite.none")}}
	chunks, listed := s.result.Auditor.Rules.Chunks(), map[string]bool{}
	for _, chunk := range chunks {
		name, label := chunk.Citation(), chunkName(chunk)
		if chunk.Section != "" && chunks[0].Doc == chunks[len(chunks)-1].Doc {
			name = chunk.Section
		} else if chunk.Section != "" {
			label = chunk.Doc + " › " + label
		}
		if !listed[name] && len(options) < most {
			listed[name], options = true, append(options, kit.Option{Value: with(name), Label: kit.Clip(label, 60)})
		}
	}
	typed := s.result.Auditor.Citations[check]
	current := with(typed)
	if !slices.ContainsFunc(options, func(o kit.Option) bool { return o.Value == current }) {
		options = append(options, kit.Option{Value: current, Label: kit.Clip(typed, 60)})
	}
	return h.Select(h.ID("cite-"+check.String()), h.Aria("label", s.T("audit.cite.change_of", "check", check.Title())), kit.Bind("cite", current),
		g.Map(options, func(o kit.Option) g.Node {
			return h.Option(h.Value(o.Value), g.If(o.Value == current, h.Selected()), g.Text(o.Label))
		}))
}
