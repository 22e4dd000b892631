// Package router answers questions on a study, so that every number in an answer
// is a fact with rows behind it. A real model may do the answering. Without one a
// [Router] does, which would rather refuse than pass over a word of the question.
package router

import (
	"context"
	"strings"

	"groundlab/engine/agent"
	"groundlab/engine/text"
)

// Turn is a question and what came of it.
type Turn struct {
	Question string
	// Lang is the question's language, and so the answer's.
	Lang       text.Lang
	Statements []text.Message
	// Facts are those that the statements give.
	Facts []agent.Fact
	Steps []agent.Step
	// Drafts are the answers that were offered to the guard.
	Drafts []agent.Draft
	// Slips are what an unguarded answer states without a fact.
	Slips   []agent.Violation
	Refused bool
	// HasFinding says that the router's answer gives one, which "why" can follow.
	HasFinding bool
	// Route is the router's choice, and Score how much of the question that explains.
	Route string
	Score float64
	// End is how many messages the conversation had after the answer.
	End int
}

// Answer words the answer without its facts' labels.
func (t Turn) Answer() string {
	var lines []string
	for _, statement := range t.Statements {
		var line strings.Builder
		for _, span := range agent.Spans(t.Lang, statement) {
			line.WriteString(span.Text)
		}
		lines = append(lines, line.String())
	}
	return strings.Join(lines, "\n")
}

// Ask puts the next question to an agent. With an error, the turn has the steps
// that had finished.
func Ask(ctx context.Context, a agent.Agent, run *agent.Run, question string) (Turn, error) {
	steps, drafts := len(run.Steps), len(run.Drafts)
	err := a.Continue(ctx, run, question)
	t := Turn{Question: question, Lang: languageOf(question), Steps: run.Steps[steps:], Drafts: run.Drafts[drafts:], End: len(run.Conversation)}
	routed, isRouted := run.Answer.Structured.(answer)
	switch {
	case run.Stop == agent.Rejected, run.Stop == agent.Failed:
		t.Statements, t.Refused = []text.Message{text.M("chat.refuse." + run.Stop.String())}, true
	case run.Stop != agent.Answered:
		t.Statements, t.Refused = []text.Message{text.M("agent.stop." + run.Stop.String())}, true
	case isRouted:
		t.Statements, t.Refused, t.Route, t.Score = routed.statements, routed.refusal != nil, routed.route, routed.score
		t.HasFinding = routed.hasFinding()
	default:
		t.Statements, t.Slips = agent.Statements(run.Answer.Content, run.Steps), t.Drafts[len(t.Drafts)-1].Violations
	}
	t.Facts = stated(t.Statements, run.Facts)
	return t, err
}

// HandIn gives the tools that a model ends its turn with: one to answer, and one
// to say that it cannot.
func HandIn() []agent.Tool {
	words := agent.Param{Name: "text", Type: agent.String, Description: text.M("chat.param.text").Error(), Required: true, Max: 20_000}
	declined := text.M("chat.refuse.declined")
	return []agent.Tool{
		{Name: "answer", Description: text.M("chat.tool.answer").Error(), Params: []agent.Param{words}, Answer: func(args agent.Args) agent.Message {
			return agent.Message{Content: args.String("text")}
		}},
		{Name: "decline", Description: text.M("chat.tool.decline").Error(), Answer: func(agent.Args) agent.Message {
			return agent.Message{Content: declined.Error(), Structured: answer{plan: plan{refusal: declined}, statements: []text.Message{text.M("chat.refuse.by_model")}}}
		}},
	}
}
