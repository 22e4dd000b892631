package audit

import (
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"groundlab/engine/agent"
	"groundlab/engine/lab/audit"
	"groundlab/engine/sdtm"
	"groundlab/engine/text"
	"groundlab/site/internal/kit"
)

// latestTurns is how many are drawn until the view state ui.all asks for the rest.
const latestTurns = 20

func (s chatScene) conversation() g.Node {
	turns := s.chat.Turns
	if len(turns) == 0 {
		return kit.Div("greeting", h.P(g.Text(s.T("chat.help"))))
	}
	var items g.Group
	from := 0
	if !s.UIBool("all") && len(turns) > latestTurns {
		from = len(turns) - latestTurns
		items = append(items, h.Li(h.Class("note"), kit.Quiet(s.T("chat.earlier", "n", from), kit.Set("ui.all", 1))))
	}
	for i := from; i < len(turns); i++ {
		items = append(items, s.turn(i))
	}
	// An id that follows the length scrolls the box back to its end with each answer.
	return kit.Div("talk", h.ID("talk-"+strconv.Itoa(len(turns))), h.Role("log"), h.TabIndex("0"), h.Aria("label", s.Term("table", "turns")), h.Ol(items))
}

func (s chatScene) turn(i int) g.Node {
	row, kept := s.chat.Turns[i], fateOf(s.memory, i)
	answer := g.Group{s.readAs(i)}
	for _, step := range row.Turn.Steps {
		call := h.Code(g.Text(kit.Clip(step.Call.String(), 300)))
		if step.Err != nil && s.chat.Usage != nil && !s.chat.Filled { // the router gives the error as its answer
			call = g.Group{call, g.Text(" ✗ " + kit.Clip(s.Say(text.Of(step.Err)), 200))}
		}
		answer = append(answer, kit.Div("called", call))
	}
	for n, draft := range row.Turn.Drafts {
		if row.Refused && len(draft.Violations) > 0 || n < len(row.Turn.Drafts)-1 {
			answer = append(answer, kit.Div("sent-back", h.Del(g.Text(kit.Clip(draft.Answer.Content, 400))), s.objections(draft.Violations)))
		}
	}
	for _, statement := range row.Turn.Statements {
		if statement.ID == "chat.quotation" {
			answer = append(answer, h.BlockQuote(h.Lang(string(row.Turn.Lang)), g.Text(statement.In(row.Turn.Lang))))
		} else {
			answer = append(answer, h.P(h.Lang(string(row.Turn.Lang)), s.linked(row, statement)))
		}
	}
	class := "chat-answer"
	if row.Refused {
		class += " refused"
	}
	return h.Li(h.Class("turn turn-"+string(kept)),
		kit.Div("chat-question", g.If(kept != whole, kit.Span("note", g.Text(s.T("chat.fate."+string(kept))))), h.P(g.Text(row.Question))),
		kit.Div(class, answer, s.objections(row.Turn.Slips), g.If(len(row.Offers) > 0, kit.Div("offers", s.offers(row.Offers)))))
}

func (s chatScene) objections(violations []agent.Violation) g.Node {
	const most = 3
	return g.Map(violations[:min(most, len(violations))], func(v agent.Violation) g.Node {
		return kit.Div("objection", g.Text("✗ "+kit.Clip(s.Say(v.Why), 200)))
	})
}

// linked words a statement, with a button for each number and citation.
func (s chatScene) linked(row audit.TurnRow, statement text.Message) g.Node {
	open, _ := s.openFact()
	return g.Map(agent.Spans(row.Turn.Lang, statement), func(span agent.Span) g.Node {
		if span.Ref == nil {
			return g.Text(span.Text)
		}
		fact, known := s.chat.Run.Fact(span.Ref.Fact)
		if !known {
			return kit.Span("fact slip", g.Text(span.Text+" ✗"))
		}
		class, words := "fact", span.Text
		if fact.Value != span.Ref.Value {
			class, words = "fact slip", words+" ✗"
		}
		return h.Button(h.Type("button"), h.Class(class), h.Data("fact", fact.Key), s.opening(fact), g.If(fact.ID == open.ID, h.Aria("current", "true")), g.Text(words))
	})
}

func (s chatScene) opening(fact agent.Fact) g.Node {
	return g.Group{kit.Set("ui.fact", fact.Label(), "ui.turn", s.chat.Questions, "ui.source-page", nil), kit.Reveal("evidence")}
}

// openFact is the one that was clicked since the last question, which ui.turn counts.
// Until then it is the first number of the last answer.
func (s chatScene) openFact() (agent.Fact, bool) {
	n := s.chat.Questions
	id, _ := strconv.Atoi(strings.TrimPrefix(s.UI("fact"), "F"))
	if fact, known := s.chat.Run.Fact(id); known && s.UIInt("turn", n, 0, n) == n {
		return fact, true
	}
	if n == 0 || s.Embed {
		return agent.Fact{}, false
	}
	for _, fact := range s.chat.Turns[n-1].Turn.Facts {
		if fact.Value.Kind == agent.Number {
			return fact, true
		}
	}
	return agent.Fact{}, false
}

// evidence shows the open fact with its call, and what it rests on.
func (s chatScene) evidence() g.Node {
	fact, open := s.openFact()
	if !open {
		return nil
	}
	e := s.chat.Evidence(fact)
	var source g.Node
	switch {
	case e.Hit != nil:
		source = h.BlockQuote(h.Strong(g.Text(e.Hit.Heading)), kit.Scroll(e.Hit.Heading, h.P(g.Text(strings.ReplaceAll(e.Hit.Body, "**", "")))))
	case e.Rows != nil:
		source = s.rows(e)
	case e.Gaps != nil:
		source = h.Ul(h.Class("statements"), g.Map(e.Gaps, func(gap sdtm.Gap) g.Node {
			return h.Li(g.Text(s.T("report.not_checked.study", "check", gap.Check.Title(), "reason", gap.Reason)))
		}))
	case len(e.Parts) > 0:
		source = s.parts(fact, e.Parts)
	}
	return kit.Div("evidence", h.ID("evidence"), h.TabIndex("-1"),
		kit.Div("evidence-head", h.P(h.Mark(g.Text(kit.Clip(s.Say(fact.Value.Message()), 80))), g.Text(" "),
			kit.Span("note", g.Text(s.T("chat.fact", "fact", fact.Label(), "key", kit.Clip(fact.Key, 160), "tool", fact.Call.Tool))))),
		source)
}

func (s chatScene) rows(e audit.Evidence) g.Node {
	d, rows := s.chat.Auditor.Study.Dataset(e.Dataset), e.Rows()
	if len(rows) > 0 {
		return sourceRows(s.Ctx, "source", d, rows, e.Variables)
	}
	return h.P(s.P("chat.no_rows", "dataset", e.Dataset), g.Text(" "),
		g.If(!s.Embed, h.A(s.Go("dataset", "name", e.Dataset), g.Text(s.T("audit.browse", "dataset", e.Dataset)))))
}

// parts lists the counts that make up a total. Those that its call gave open in turn.
func (s chatScene) parts(total agent.Fact, parts []sdtm.Count) g.Node {
	from, to, pager := s.Pager("source-page", len(parts), 8)
	var items g.Group
	for _, count := range parts[from:to] {
		var n g.Node = h.Strong(g.Text(s.Num(count.Value, "")))
		if fact, given := s.chat.Run.Steps[total.Step-1].Fact(count.Name()); given {
			n = h.Button(h.Type("button"), h.Class("fact"), s.opening(fact), g.Text(s.Num(count.Value, "")))
		}
		items = append(items, h.Li(n, g.Text(" "+count.Dataset+" · "+s.Say(count.Check.Title()))))
	}
	return h.Div(kit.Note(g.Text(s.T("audit.parts"))), h.Ul(h.Class("parts"), items), pager)
}
