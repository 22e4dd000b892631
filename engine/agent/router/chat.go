// Package router answers questions on a study, so that every number in an answer
// is a fact with rows behind it. A [Router] answers the questions that fit the forms
// of package question, or whose parts a model has filled in.
package router

import (
	"context"
	"strings"

	"groundlab/engine/agent"
	"groundlab/engine/agent/question"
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
	// Reading is how the router read the question, or nil. Offers are questions to ask instead.
	Reading *question.Reading
	Offers  []string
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
func Ask(ctx context.Context, a agent.Agent, run *agent.Run, sentence string) (Turn, error) {
	steps, drafts := len(run.Steps), len(run.Drafts)
	err := a.Continue(ctx, run, sentence)
	t := Turn{Question: sentence, Lang: languageOf(sentence), Steps: run.Steps[steps:], Drafts: run.Drafts[drafts:], End: len(run.Conversation)}
	routed, isRouted := run.Answer.Structured.(answer)
	switch {
	case run.Stop == agent.Rejected, run.Stop == agent.Failed:
		t.Statements, t.Refused = []text.Message{text.M("chat.refuse." + run.Stop.String())}, true
	case run.Stop != agent.Answered:
		t.Statements, t.Refused = []text.Message{text.M("agent.stop." + run.Stop.String())}, true
	case isRouted:
		t.Statements, t.Refused, t.Reading, t.Offers = routed.statements, routed.refused, routed.reading, routed.offers
		t.HasFinding = routed.hasFinding()
	default:
		t.Statements, t.Slips = agent.Statements(run.Answer.Content, run.Steps), t.Drafts[len(t.Drafts)-1].Violations
	}
	t.Facts = stated(t.Statements, run.Facts)
	return t, err
}

// handIn gives the tools that a model ends its turn with: one to answer, and one
// to say that it cannot.
func handIn() []agent.Tool {
	words := agent.Param{Name: "text", Type: agent.String, Description: text.M("chat.param.text").Error(), Required: true, Max: 20_000}
	declined := text.M("chat.refuse.declined")
	return []agent.Tool{
		{Name: "answer", Description: text.M("chat.tool.answer").Error(), Params: []agent.Param{words}, Answer: func(args agent.Args) agent.Message {
			return agent.Message{Content: args.String("text")}
		}},
		{Name: "decline", Description: text.M("chat.tool.decline").Error(), Answer: func(agent.Args) agent.Message {
			return agent.Message{Content: declined.Error(), Structured: answer{}.refusing(text.M("chat.refuse.by_model"))}
		}},
	}
}
