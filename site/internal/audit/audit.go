package audit

import (
	"slices"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"groundlab/engine/agent"
	"groundlab/engine/lab/audit"
	"groundlab/engine/sdtm"
	"groundlab/engine/text"
	"groundlab/site/internal/kit"
)

func auditPage() kit.Page {
	return kit.Define(kit.Page{
		Experiment: "audit",
		FileKnobs:  []string{"plan"},
		Inherits:   []string{"scorer", "min_score"},
		Also:       verifications,
		Typed:      []string{"verify", "cite"},
		Inline:     []string{"verify", "verify_quick"},
		Real:       true,
		Says:       []string{"record.unbacked", "record.no_report", "driver.fell_back", "driver.cut"},
		Knobs:      []string{"driver", "guard", "dates", "faults", "min_score"},
		Presets: []kit.Preset{
			{ID: "careless", Set: "careless=true&guard=false"},
			{ID: "guard", Set: "careless=true"},
			{ID: "model", Set: "driver=model&guard=false"},
			{ID: "interval", Set: "dates=interval&ui.fact=teae.undeterminable"},
		},
	}, auditView)
}

// auditScene is an audit that is being drawn. The view state ui.fact is the key
// of the fact to show the evidence for, and ui.at the part of the page that
// shows it: beside the number that was clicked, so the reader keeps their place.
type auditScene struct {
	*kit.Ctx
	result *audit.Audit
	facts  map[string]agent.Fact // by key
}

const (
	inFigure = ""
	inSteps  = "-steps"
	// unsourced stands in ui.fact for a value that names no fact.
	unsourced = "unsourced"
)

func auditView(c *kit.Ctx, a *audit.Audit) kit.View {
	s := auditScene{c, a, map[string]agent.Fact{}}
	for _, f := range a.Audit.Run.Facts {
		if _, repeated := s.facts[f.Key]; !repeated {
			s.facts[f.Key] = f
		}
	}
	v := s.top()
	v.Closeups = s.closeups()
	if a.Invented {
		v.BuiltIn, v.Template = []string{c.T("audit.built_in.study")}, a.StudyFiles
	}
	if !a.Auditor.OwnPlan {
		v.BuiltIn = append(v.BuiltIn, c.T("audit.built_in.plan"))
	}
	if c.Embed {
		return v
	}
	v.Sections = []kit.Section{
		{ID: "report", Title: c.T("audit.report"), Body: s.report()},
		{ID: "coverage", Title: c.T("audit.coverage"), Body: s.coverage()},
		{ID: "citations", Title: c.Term("table", "citations"), Body: s.citations()},
	}
	if a.Invented && a.Auditor.OwnPlan { // the plan is all that the user has brought
		v.Sections[0], v.Sections[1], v.Sections[2] = v.Sections[2], v.Sections[0], v.Sections[1]
	}
	if a.Marks != nil {
		v.Sections = slices.Insert(v.Sections, 0, kit.Section{ID: "marks", Title: c.Term("table", "marks"), Body: s.marks()})
	} else if a.Invented {
		v.Sections = append(v.Sections, kit.Section{ID: "planted", Title: c.Term("table", "planted"), Body: s.planted()})
	}
	steps := agentSection(c, a)
	steps.Body = g.Group{steps.Body, s.opened(inSteps)}
	v.Sections = append(v.Sections, steps)
	return v
}

func (s auditScene) top() kit.View {
	if s.result.Marks != nil {
		return s.marksView()
	}
	v := kit.View{Says: s.says(), Figure: s.figure()}
	for _, name := range []string{"dm.subjects", "findings.high", "checks.not_checked"} {
		v.Headlines = append(v.Headlines, kit.Headline{Metric: name, Click: g.If(s.facts[name].ID != 0, openEvidence(name, inFigure))})
	}
	return v
}

func (s auditScene) says() g.Node {
	a := s.result.Audit
	fact := func(key string) g.Node { return s.factLink(key, inFigure) }
	switch {
	case a.Run.Stop != agent.Answered:
		return s.P("audit.says.stopped", "calls", len(a.Run.Steps))
	case len(a.Slips()) > 0:
		return s.P("audit.says.slips", "n", len(a.Slips()))
	case a.Run.Metrics.Rejections > 0:
		return s.P("audit.says.guarded", "n", len(a.Run.Drafts[0].Violations),
			"draft", kit.Quiet(s.T("audit.says.draft"), kit.Set("ui.step", len(a.Run.Steps)+1), kit.Reveal("section-agent")))
	case len(a.Report.NotCompleted) > 0 && s.result.Auditor.OwnPlan:
		return s.P("audit.says.own_plan", "problems", fact("findings.problems"), "n", s.facts["findings.problems"].Value.Number,
			"missing", len(a.Report.NotCompleted), "see", kit.Quiet(s.T("audit.says.own_plan.see"), kit.Set("ui.cite", nil), kit.Reveal("section-citations")))
	case len(a.Report.NotCompleted) > 0:
		return s.P("audit.says.no_rule", "n", len(a.Report.NotCompleted), "min_score", s.Knobs.Float("min_score"))
	case s.Knobs.Text("dates") == sdtm.Interval.String() && s.UI("fact") == "teae.undeterminable" && s.facts["teae.before"].ID != 0:
		return s.P("audit.says.interval", "n", fact("teae.undeterminable"), "before", fact("teae.before"), "after", fact("teae.on_or_after"))
	}
	return s.P("audit.says", "problems", fact("findings.problems"), "n", s.facts["findings.problems"].Value.Number,
		"rows", fact("study.rows"), "high", fact("findings.high"))
}

func severityTone(severity sdtm.Severity) kit.Tone {
	return [...]kit.Tone{sdtm.Tally: kit.Plain, sdtm.Information: kit.Plain, sdtm.Low: kit.Info, sdtm.Medium: kit.Warn, sdtm.High: kit.Bad}[severity]
}

func (s auditScene) keyOf(ref agent.Ref) string {
	if facts := s.result.Audit.Run.Facts; ref.Fact >= 1 && ref.Fact <= len(facts) {
		return facts[ref.Fact-1].Key
	}
	return unsourced
}

// knows reports whether there is evidence to show for a key.
func (s auditScene) knows(key string) bool {
	if key == unsourced {
		_, _, stated := s.stated(key)
		return stated
	}
	return s.facts[key].ID != 0
}

func evidenceID(at string) string { return "evidence" + at }

// openEvidence is the attributes that show a fact's evidence in a part of the page.
func openEvidence(key, at string) g.Node {
	return g.Group{kit.Set("ui.fact", key, "ui.at", at, "ui.source"+at+"-page", nil), kit.Reveal(evidenceID(at))}
}

// opened is the evidence, if it is this part of the page that shows it.
func (s auditScene) opened(at string) g.Node {
	if s.UI("at") != at || !s.knows(s.UI("fact")) {
		return nil
	}
	return s.evidence(s.UI("fact"), at)
}

// refLink is a number or a citation that leads to its evidence.
func (s auditScene) refLink(ref agent.Ref, at string) g.Node {
	key, class, words := s.keyOf(ref), "fact", s.Say(ref.Value.Message())
	if key == unsourced || s.facts[key].Value != ref.Value {
		class, words = "fact slip", words+" ✗"
	}
	return h.Button(h.Type("button"), h.Class(class), g.Attr("data-fact", key), openEvidence(key, at),
		g.If(s.UI("fact") == key && s.UI("at") == at, h.Aria("current", "true")), g.Text(words))
}

func (s auditScene) factLink(key, at string) g.Node { return s.refLink(s.facts[key].Ref(), at) }

// linked words one of the report's statements.
func (s auditScene) linked(statement text.Message, at string) g.Node {
	var out g.Group
	for _, span := range agent.Spans(s.Lang, statement) {
		if span.Ref != nil {
			out = append(out, s.refLink(*span.Ref, at))
		} else {
			out = append(out, g.Text(span.Text))
		}
	}
	return out
}

// planted sets the invented study's faults beside the checks' findings.
func (s auditScene) planted() g.Node {
	const at = "-planted"
	rows, exact := s.result.Planted, 0
	if len(rows) == 0 {
		return h.P(s.P("audit.planted.none"), g.Text(" "), kit.Quiet(s.T("audit.planted.all"), kit.Set("faults", "all")))
	}
	for _, row := range rows {
		if row.Exact {
			exact++
		}
	}
	t := s.ResultTable("planted")
	t.PageSize, t.Row = len(rows), func(i int) []any {
		row := rows[i]
		cells := []any{row.Check.Title(), row.Dataset, row.Planted, nil, kit.Rich{Value: row.Exact, Node: kit.Verdict(row.Exact, s.T("site.yes"), s.T("site.no"))}}
		if row.Found != nil {
			cells[3] = kit.Rich{Value: *row.Found, Node: s.factLink(sdtm.Count{Check: row.Check, Dataset: row.Dataset}.Name(), at)}
		}
		return cells
	}
	return g.Group{h.P(s.P("audit.planted", "exact", exact, "n", len(rows))), s.Table(t), s.opened(at)}
}
