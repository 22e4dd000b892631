package audit

import (
	"slices"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"groundlab/engine/agent"
	"groundlab/engine/text"
	"groundlab/site/internal/kit"
)

// closeups are a lesson's pictures of the agent, which need no knowledge of the study.
func (s auditScene) closeups() kit.Closeups {
	return kit.Closeups{"call": s.callCloseup, "first-calls": s.firstCalls, "drafts": s.draftsCloseup}
}

// callCloseup follows the fact in ui.fact from the agent's call to the report's sentence.
func (s auditScene) callCloseup() g.Node {
	a := s.result.Audit
	fact, known := s.facts[s.UI("fact")]
	if !known {
		return nil
	}
	sentences := slices.Concat(a.Report.Summary[:min(1, len(a.Report.Summary))], a.Report.Figures[:min(1, len(a.Report.Figures))])
	if count, counted := a.Count(s.facts["ae.not_in_dm"].ID); counted {
		statement := count.Message()
		statement.Values["n"] = s.facts[count.Name()].Ref()
		sentences = append(sentences, statement)
	}
	step := a.Run.Steps[fact.Step-1]
	return kit.Div("closeup", h.ID(evidenceID(inFigure)), h.TabIndex("-1"),
		stage(s.T("closeup.reports"), g.Map(sentences, func(m text.Message) g.Node { return h.P(s.linked(m, inFigure)) })),
		stage(s.T("closeup.calls"), h.P(h.Code(g.Text(step.Call.String()))), kit.Note(g.Text(s.T("auditor.tool."+step.Call.Tool)))),
		stage(s.T("steps.got", "n", len(step.Facts)), s.returned(step, fact.ID)))
}

func stage(title string, body ...g.Node) g.Node {
	return h.Section(h.H3(g.Text(title)), h.Div(body...))
}

// returned lists a call's facts near one of them, which is marked.
func (s auditScene) returned(step agent.Step, marked int) g.Node {
	const most = 5
	at := slices.IndexFunc(step.Facts, func(f agent.Fact) bool { return f.ID == marked })
	from := max(0, min(at-most/2, len(step.Facts)-most))
	shown := step.Facts[from:min(from+most, len(step.Facts))]
	return g.Group{h.Ul(h.Class("returned"), g.Map(shown, func(f agent.Fact) g.Node {
		return h.Li(g.If(f.ID == marked, h.Aria("current", "true")), kit.Span("note", g.Text(f.Label())), h.Code(g.Text(f.Key)), h.Strong(g.Text(s.Say(f.Value.Message()))))
	})), g.If(len(shown) < len(step.Facts), kit.Note(g.Text(s.T("replay.more", "n", len(step.Facts)-len(shown)))))}
}

// firstCalls shows how the agent began, with what came of each call.
func (s auditScene) firstCalls() g.Node {
	const most = 3
	steps := s.result.Audit.Run.Steps
	return kit.Div("closeup", g.Map(steps[:min(most, len(steps))], func(step agent.Step) g.Node {
		var result g.Node = kit.Note(kit.Verdict(true, s.T("steps.got", "n", len(step.Facts)), ""))
		if step.Err != nil {
			result = kit.Callout(kit.Bad, g.Text("✗ "+s.Say(text.Of(step.Err))))
		} else {
			result = g.Group{kit.Note(g.Text(s.T("auditor.tool." + step.Call.Tool))), result}
		}
		return stage(s.T("closeup.call", "n", step.Number, "of", len(steps)), h.P(h.Code(g.Text(step.Call.String()))), result)
	}))
}

// draftsCloseup sets each sentence that the guard objects to in the first draft beside what became of it.
func (s auditScene) draftsCloseup() g.Node {
	const most = 3
	run := s.result.Audit.Run
	if len(run.Drafts) == 0 {
		return nil
	}
	first, last := run.Drafts[0], run.Drafts[len(run.Drafts)-1]
	heading := func(i int) g.Node {
		tone, verdict := draftLook(s.Ctx, run, i)
		return h.H3(g.Text(s.T("closeup.draft", "n", i+1)+" "), kit.Badge(tone, verdict))
	}
	objections := func(d agent.Draft, i int) g.Node {
		if i >= len(d.Violations) {
			return h.Div()
		}
		return kit.Div("bad", s.marked(d.Violations[i]), kit.Note(g.Text("✗ "+s.Say(d.Violations[i].Why))))
	}
	before, after := g.Group{heading(0)}, g.Group{heading(len(run.Drafts) - 1)}
	for i, v := range first.Violations[:min(most, len(first.Violations))] {
		before = append(before, objections(first, i))
		if len(last.Violations) > 0 {
			after = append(after, objections(last, i))
		} else {
			after = append(after, s.mended(v, first, last))
		}
	}
	return g.Group{kit.Div("draft-pair", h.Section(before), g.If(len(run.Drafts) > 1, h.Section(after))),
		kit.Note(g.Text(s.T("closeup.objections", "shown", len(before)-1, "n", len(first.Violations), "of", references(first, run))))}
}

// marked words a sentence with one value marked. In a model's own line it marks the label of the fact.
func (s auditScene) marked(v agent.Violation) g.Node {
	label := "[" + v.Ref.Label() + "]"
	if before, after, found := strings.Cut(s.Say(v.Statement), label); found {
		return h.P(g.Text(before), h.Mark(g.Text(label)), g.Text(after))
	}
	return h.P(g.If(v.Ref.Value.Kind == agent.Citation, g.Text(s.T("closeup.cites")+" ")), slipped(s.Ctx, v))
}

// mended is the accepted draft's sentence in the place of a rejected one, with the corrected value marked.
func (s auditScene) mended(v agent.Violation, rejected, accepted agent.Draft) g.Node {
	if rejected.Answer.Structured == nil || accepted.Answer.Structured == nil {
		return h.Div() // free prose has no sentence that is known to be the same one
	}
	wrong := agent.Spans(s.Lang, v.Statement)
	place := slices.IndexFunc(wrong, func(span agent.Span) bool { return span.Ref != nil && *span.Ref == v.Ref })
	at := slices.IndexFunc(rejected.Answer.Structured.Statements(), func(m text.Message) bool { return s.Say(m) == s.Say(v.Statement) })
	statement := accepted.Answer.Structured.Statements()[at]
	ref := *agent.Spans(s.Lang, statement)[place].Ref
	return kit.Div("good", s.marked(agent.Violation{Statement: statement, Ref: ref}), kit.Note(g.Text("✓ "+s.T("closeup.backed", "fact", ref.Label()))))
}
