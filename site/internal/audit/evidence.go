package audit

import (
	"cmp"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"groundlab/engine/agent"
	"groundlab/engine/lab/audit"
	"groundlab/engine/sdtm"
	"groundlab/engine/search"
	"groundlab/engine/text"
	"groundlab/site/internal/kit"
)

// verifications replay and recount the facts whose evidence is open. In a large
// study they wait for ui.verify, which a button sets.
func verifications(c *kit.Ctx) []kit.Run {
	asked := func(name string) string { return kit.Clip(strings.ToValidUTF8(c.UI(name), ""), 500) }
	runs := []kit.Run{{Knobs: map[string]string{"verify": "first\n" + asked("fact"), "verify_quick": "true"}}}
	if asked("verify") != "" {
		runs = append(runs, kit.Run{Knobs: map[string]string{"verify": asked("verify"), "verify_quick": "false"}})
	}
	return runs
}

func (s auditScene) verification(key string) (v audit.Verification, made bool) {
	for _, other := range s.Others {
		for _, row := range other.Value.(*audit.Audit).Verified {
			if row.Key == key {
				return row.Verification, true
			}
		}
	}
	return v, false
}

// stated finds where the report uses a fact, and prefers a use that is untrue.
func (s auditScene) stated(key string) (statement text.Message, ref agent.Ref, found bool) {
	for _, slip := range s.result.Audit.Slips() {
		if s.keyOf(slip.Ref) == key {
			return slip.Statement, slip.Ref, true
		}
	}
	for _, statement := range s.result.Audit.Report.Statements() {
		for _, span := range agent.Spans(s.Lang, statement) {
			if span.Ref != nil && s.keyOf(*span.Ref) == key {
				return statement, *span.Ref, true
			}
		}
	}
	return statement, ref, false
}

// evidence follows a value from the report to its fact, its call, a replay, a
// recount and the rows.
func (s auditScene) evidence(key, at string) g.Node {
	fact, known := s.facts[key]
	statement, ref, stated := s.stated(key)
	count, counted := s.result.Audit.Count(fact.ID)
	if !known && !stated {
		return nil
	}
	var claim g.Node
	switch untrue := stated && (!known || ref.Value != fact.Value); {
	case untrue || stated && !counted && fact.Value.Kind != agent.Citation:
		claim = slipped(s.Ctx, agent.Violation{Statement: statement, Ref: ref})
	case counted:
		statement = count.Message()
		statement.Values["n"] = s.facts[count.Name()].Ref()
		claim = slipped(s.Ctx, agent.Violation{Statement: statement, Ref: s.facts[count.Name()].Ref()})
	default:
		claim = h.Mark(g.Text(s.Say(fact.Value.Message())))
	}
	chain := g.Group{s.stop("fact", h.Div(kit.Verdict(false, "", s.T("audit.no_fact"))), kit.Note(g.Text(s.T("audit.no_fact.note"))))}
	var source g.Node
	if known {
		chain, source = s.chain(fact, !stated || ref.Value == fact.Value), s.source(fact, at)
	}
	// The figure follows a problem of a sound report to its rule too. A slide only names that.
	ruled := counted && at == inFigure && count.IsFinding() && count.Severity().IsProblem() && len(s.result.Audit.Slips()) == 0
	if citation, _ := s.result.Audit.Citation(count.Check); ruled && s.Embed && citation.Value.Kind == agent.Citation {
		claim = g.Group{claim, g.Text(" "), s.P("audit.leads.rule", "severity", count.Severity().Label(), "rule", s.factLink(citation.Key, inFigure))}
	}
	head := kit.Div("evidence-head", h.P(claim), g.If(at != inFigure, kit.Quiet(s.T("audit.close"), kit.Set("ui.fact", nil, "ui.at", nil))))
	body := g.Group{head, h.Ol(h.Class("chain"), chain), source}
	if ruled && !s.Embed {
		data := cmp.Or(s.result.Auditor.Study.Dataset(count.Source).Label, count.Source)
		body = g.Group{
			s.leadsTo("audit.leads.rows", "n", count.Value, "data", kit.Clip(data, 40)), head, source,
			s.rule(count),
			s.leadsTo("audit.leads.call"), h.Ol(h.Class("chain"), chain),
		}
	}
	return kit.Div("evidence", h.ID(evidenceID(at)), h.TabIndex("-1"), body)
}

func (s auditScene) leadsTo(id string, pairs ...any) g.Node {
	return h.H2(h.Class("leads"), s.P(id, pairs...))
}

// rule quotes the section of the plan that a problem's verdict cites, if it cites one.
func (s auditScene) rule(count sdtm.Count) g.Node {
	citation, _ := s.result.Audit.Citation(count.Check)
	hit, found := s.result.Audit.Hit(citation.ID)
	if !found || citation.Value.Kind != agent.Citation {
		return s.leadsTo("audit.leads.no_rule", "severity", count.Severity().Label())
	}
	return g.Group{
		s.leadsTo("audit.leads.rule", "severity", count.Severity().Label(), "rule", s.factLink(citation.Key, inFigure)),
		h.BlockQuote(h.Class("rule"), kit.Scroll(hit.Heading, h.P(h.Strong(g.Text(hit.Heading+"\n")), g.Text(strings.NewReplacer("**", "", "\n\n", "\n").Replace(hit.Body))))),
	}
}

// stop is one link of the chain of evidence.
func (s auditScene) stop(name string, body ...g.Node) g.Node {
	return h.Li(h.Class("stop-"+name), kit.Span("stop-name", g.Text(s.T("audit.stop."+name))), g.Group(body))
}

func (s auditScene) chain(fact agent.Fact, truthful bool) g.Group {
	value := func(words string) g.Node { return h.Strong(g.Text(kit.Clip(words, 40) + " ")) }
	var step g.Node = g.Text(s.T("audit.step", "n", fact.Step))
	if !s.Embed {
		step = kit.Quiet(s.T("audit.step", "n", fact.Step), kit.Set("ui.step", fact.Step), kit.Reveal("section-agent"))
	}
	chain := g.Group{
		s.stop("fact", h.Div(value(s.Say(fact.Value.Message())), kit.Verdict(truthful, s.T("audit.as_stated"), s.T("audit.not_as_stated"))),
			kit.Note(g.Text(fact.Label()+" · "+kit.Clip(fact.Key, 48)))),
		s.stop("call", h.Code(g.Text(fact.Call.Tool), h.Wbr(), g.Text(kit.Clip(strings.TrimPrefix(fact.Call.String(), fact.Call.Tool), 120))), kit.Note(step)),
	}
	count, counted := s.result.Audit.Count(fact.ID)
	v, made := s.verification(fact.Key)
	if !made {
		return append(chain, s.stop("replay", h.Div(kit.Button(s.T("audit.verify"), kit.Set("ui.verify", fact.Key))), kit.Note(g.Text(s.T("audit.verify.note")))))
	}
	if v.Err != nil {
		return append(chain, s.stop("replay", kit.Callout(kit.Bad, g.Text(s.Say(text.Of(v.Err))))))
	}
	chain = append(chain, s.stop("replay", h.Div(value(s.Say(v.Replayed.Message())), kit.Verdict(v.Replayed == fact.Value, s.T("audit.same"), s.T("audit.differs"))),
		kit.Note(g.Text(s.T("audit.replay.note")))))
	if !v.Recounted {
		return chain
	}
	note := s.T("audit.recount.total")
	if counted {
		note = s.T("audit.recount.note", "n", s.result.Auditor.Study.Dataset(count.Source).Rows, "dataset", count.Source)
	}
	return append(chain, s.stop("recount", h.Div(value(s.Num(v.Recount, "")), kit.Verdict(v.Agrees, s.T("audit.same"), s.T("audit.differs"))), kit.Note(g.Text(note))))
}

// source is what a fact rests on: rows, a section of the plan, or other facts.
func (s auditScene) source(fact agent.Fact, at string) g.Node {
	if count, ok := s.result.Audit.Count(fact.ID); ok {
		return s.countSource(count, at)
	}
	if hit, ok := s.result.Audit.Hit(fact.ID); ok {
		return s.quotation(fact, hit)
	}
	if fact.Key == "checks.not_checked" {
		return s.statements(s.result.Audit.Report.NotChecked, at)
	}
	parts := s.result.Parts(fact)
	if len(parts) == 0 {
		return nil
	}
	from, to, pager := s.Pager("source"+at+"-page", len(parts), 8)
	var items g.Group
	for _, count := range parts[from:to] {
		n := g.Text(s.Num(count.Value, "")) // a model may have asked for the total alone
		if s.knows(count.Name()) {
			n = s.factLink(count.Name(), at)
		}
		items = append(items, h.Li(n, g.Text(" "+count.Dataset+" · "+s.Say(count.Check.Title()))))
	}
	return h.Div(kit.Note(g.Text(s.T("audit.parts"))), h.Ul(h.Class("parts"), items), pager)
}

func (s auditScene) quotation(fact agent.Fact, hit search.RuleHit) g.Node {
	query := fact.Call.Args.String("query")
	note := g.Group{g.Text(s.T("audit.score", "score", hit.Score, "min_score", s.Knobs.Float("min_score")) + " ")}
	if hit.Score == 0 {
		note = g.Group{g.Text(s.T("audit.score.chosen"))}
	} else if query != "" && !s.Embed {
		note = append(note, h.A(s.Go("rules", "query", query, "plan", s.Knobs.Text("plan")), g.Text(s.T("audit.score.why"))))
	}
	return h.BlockQuote(h.Strong(g.Text(hit.Heading)), kit.Scroll(hit.Heading, h.P(g.Text(strings.ReplaceAll(hit.Body, "**", "")))), kit.Note(note))
}

func (s auditScene) countSource(count sdtm.Count, at string) g.Node {
	d := s.result.Auditor.Study.Dataset(count.Source)
	if count.Check.Unit() == sdtm.PerVariable && count.Value > 0 {
		return h.P(s.P("audit.variables."+count.Check.String(), "variables", count.Variables, "dataset", d.Name), g.Text(" "), s.browse(d.Name))
	}
	if len(count.Rows) == 0 {
		return h.P(s.P("audit.no_rows", "n", d.Rows, "dataset", d.Name), g.Text(" "), s.browse(d.Name))
	}
	var why g.Node
	if at == inFigure && len(count.Examples) > 0 { // the report has its own
		why = kit.Note(s.example(count.Examples[0]))
	}
	return h.Div(why, sourceRows(s.Ctx, "source"+at, d, count.Rows, count.Variables))
}

func (s auditScene) browse(name string) g.Node {
	return g.If(!s.Embed, h.A(s.Go("dataset", "name", name), g.Text(s.T("audit.browse", "dataset", name))))
}

func (s auditScene) example(e sdtm.Example) g.Node {
	if e.Subject == "" {
		return g.Text(s.T("report.example", "row", e.Row, "why", e.Why))
	}
	return g.Text(s.T("report.example.subject", "row", e.Row, "subject", kit.Clip(e.Subject, 60), "why", e.Why))
}
