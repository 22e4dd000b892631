package audit

import (
	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"groundlab/engine/sdtm"
	"groundlab/site/internal/kit"
)

const mostPicks = 8

// figure lists what the agent found, and follows one finding to its rows and its rule. A
// slide has room for a row of short names, and for the rows.
func (s auditScene) figure() g.Node {
	chosen := s.result.Leading()
	if key := s.UI("fact"); s.UI("at") == inFigure && s.knows(key) {
		chosen = key
	}
	problems := s.problems()
	switch {
	case len(s.result.Audit.Slips()) > 0:
		return g.Group{s.picks(s.unbacked(), chosen), s.evidence(chosen, inFigure)}
	case s.Embed:
		return g.Group{s.picks(s.problemPicks(problems), chosen), s.evidence(chosen, inFigure)}
	case len(problems) == 0:
		return s.evidence(chosen, inFigure)
	}
	return kit.Div("audit-trail", s.problemList(problems, chosen), s.evidence(chosen, inFigure))
}

// problems lists the counts that the report gives as problems, the gravest first.
func (s auditScene) problems() (counts []sdtm.Count) {
	for _, f := range s.result.Audit.Report.Findings {
		for _, p := range f.Problems {
			if count, found := s.result.Audit.Count(p.Fact); found && f.Severity.IsProblem() {
				counts = append(counts, count)
			}
		}
	}
	return counts
}

// plainly words a problem for a reader who knows no dataset or variable.
func (s auditScene) plainly(count sdtm.Count) g.Node {
	return s.P("audit.plain."+count.Check.String(), "n", count.Value)
}

func (s auditScene) problemList(problems []sdtm.Count, chosen string) g.Node {
	var list g.Group
	for i, count := range problems[:min(mostPicks, len(problems))] {
		severity := count.Severity()
		if i == 0 || severity != problems[i-1].Severity() {
			list = append(list, kit.Span("pick-group "+string(severityTone(severity)), g.Text(s.T("audit.severity", "severity", severity.Label()))))
		}
		list = append(list, h.Button(h.Type("button"), h.Class("problem "+string(severityTone(severity))), kit.Pressed(count.Name() == chosen),
			openEvidence(count.Name(), inFigure), s.plainly(count), g.Text(" "), kit.Span("note", g.Text(kit.Clip(count.Dataset, 10)))))
	}
	if len(problems) > mostPicks {
		list = append(list, kit.Note(kit.Quiet(s.T("audit.more", "n", len(problems)-mostPicks), kit.Set("ui.findings", nil), kit.Reveal("findings"))))
	}
	return kit.Div("problem-list", h.Role("group"), h.Aria("label", s.T("audit.figure")), list)
}

// pick is a value that the figure offers to follow.
type pick struct {
	group, key string
	label      g.Node
	tone       kit.Tone
}

func (s auditScene) unbacked() (picks []pick) {
	for _, slip := range s.result.Audit.Slips() {
		picks = append(picks, pick{s.T("audit.unbacked"), s.keyOf(slip.Ref), g.Text(s.Say(slip.Ref.Value.Message())), kit.Bad})
	}
	return picks
}

func (s auditScene) problemPicks(problems []sdtm.Count) (picks []pick) {
	for _, count := range problems {
		label := g.Group{s.plainly(count), kit.Tip(s.Say(count.Message()))}
		picks = append(picks, pick{s.Say(count.Severity().Label()), count.Name(), label, severityTone(count.Severity())})
	}
	return picks
}

func (s auditScene) picks(picks []pick, chosen string) g.Node {
	var row g.Group
	for i, p := range picks[:min(mostPicks, len(picks))] {
		row = append(row, kit.Span(string(p.tone), g.If(i == 0 || p.group != picks[i-1].group, kit.Span("pick-group", g.Text(p.group))),
			h.Button(h.Type("button"), h.Class("pick"), kit.Pressed(p.key == chosen), openEvidence(p.key, inFigure), p.label)))
	}
	return g.If(len(row) > 0, kit.Div("picks", row))
}
