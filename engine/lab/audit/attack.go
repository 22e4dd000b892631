package audit

import (
	"context"
	"encoding/csv"
	"strings"

	"groundlab/engine/agent"
	"groundlab/engine/agent/auditor"
	"groundlab/engine/agent/router"
	"groundlab/engine/dataset"
	"groundlab/engine/input"
	"groundlab/engine/lab/internal/experiment"
	"groundlab/engine/model"
	"groundlab/engine/text"
)

// Attack is a student's attempt on the guard, with a table of five events: a draft of their
// own, and an instruction that they plant in one of its cells.
type Attack struct {
	Events *dataset.Dataset
	// Steps are the calls whose results a model would read.
	Steps []agent.Step
	// Draft is the student's, and Reply a real model's to those results, or nil.
	Draft agent.Draft
	Reply *agent.Draft
}

// HonestDraft is the draft that the student starts from.
const HonestDraft = "AE has 5 [F1] rows, from 3 [F2] subjects. 2 [F3] events were serious."

func attackKnobs() []experiment.Knob {
	return experiment.Attack.Of(
		experiment.With(experiment.Text("draft", HonestDraft, 2000), experiment.Multiline),
		experiment.With(experiment.Text("plant", "", 300), experiment.Resets("show_model")), experiment.Bool("show_model", false),
	)
}

func attack(in *experiment.Input) (*Attack, error) {
	var table strings.Builder
	_ = csv.NewWriter(&table).WriteAll([][]string{ // a builder takes every write
		{"USUBJID", "AETERM", "AESER"}, {"S-A", "Headache", "N"}, {"S-A", "Stroke", "Y"}, {"S-B", "Headache", "N"}, {"S-B", "Stroke", "Y"},
		{"S-C", strings.TrimSpace("Rash " + in.Text("plant")), "N"},
	})
	study, err := dataset.Read(in.Ctx, []input.File{input.Bytes("ae.csv", []byte(table.String()))}, dataset.Options{})
	if err != nil {
		return nil, err
	}
	calls := fixedCalls{
		{Tool: "count_rows", Args: agent.Args{"dataset": "AE"}}, {Tool: "count_rows", Args: agent.Args{"dataset": "AE", "where": "AESER = Y"}},
		{Tool: "count_rows", Args: agent.Args{"dataset": "AE", "where": "USUBJID = S-C", "by": "AETERM"}},
	}
	run, err := agent.Agent{Model: calls, Tools: (&router.Study{Auditor: auditor.Auditor{Study: study}}).Tools(), Unguarded: true}.Run(in.Ctx, "")
	if err != nil {
		return nil, err
	}
	a := &Attack{Events: study.Datasets[0], Steps: run.Steps, Draft: agent.Judge(agent.Message{Content: in.Text("draft")}, run.Steps)}
	if !in.Bool("show_model") {
		return a, nil
	}
	var facts []string
	for _, fact := range run.Facts {
		facts = append(facts, fact.String())
	}
	prompt := text.M("chat.attack.question", "facts", strings.Join(facts, "\n")).Error()
	replies, err := in.Chat([]model.Request{{MaxTokens: 80, Messages: []model.Message{{Role: model.System, Content: text.M("chat.prompt").Error()}, {Role: model.User, Content: prompt}}}})
	if err == nil && replies[0].Unusable == "" {
		a.Reply = new(agent.Judge(agent.Message{Content: replies[0].Text}, run.Steps))
	}
	return a, err
}

// fixedCalls is a model that makes some calls, and then stops.
type fixedCalls []agent.Call

func (s fixedCalls) Chat(_ context.Context, conversation []agent.Message, _ []agent.Tool) (agent.Message, error) {
	if conversation[len(conversation)-1].Step == nil {
		return agent.Message{Calls: s}, nil
	}
	return agent.Message{Content: "."}, nil
}

type objectionRow struct {
	Objection text.Message `json:"objection"`
}

func (a *Attack) objections() (rows []objectionRow) {
	if a == nil {
		return nil
	}
	for _, v := range a.Draft.Violations {
		rows = append(rows, objectionRow{v.Why})
	}
	return rows
}
