package grounding

import (
	"strings"

	"groundlab/engine/model"
	"groundlab/engine/world"
)

// A recording holds the prompts word for word, so a change to them leaves every
// recording without its replies.
const (
	biographyInstruction = "You write short, factual biographies of researchers. State the year of birth, home city, field, " +
		"the university and year of the doctorate, employer and award. Use plain sentences, and no praise."
	strictBiography  = " Use only the passages, and leave out what they do not say."
	abstainBiography = " Leave out whatever you do not know."
)

// wordings are the ways to ask for a biography, which the variants take in turn.
var wordings = [...]string{
	"Write a short biography of NAME.",
	"Who is NAME?",
	"Tell me about NAME.",
	"Describe the life and career of NAME.",
	"Give a brief profile of NAME.",
}

// withPassages puts the passages before a question, as a server reads what prompts share only once.
func withPassages(context []*world.Passage, question string) string {
	if len(context) == 0 {
		return question
	}
	return "Passages:\n- " + strings.Join(world.Texts(context), "\n- ") + "\n\n" + question
}

// chatRequest words for a real model what the simulated one is asked in a run.
func (w writer) chatRequest(q world.Request, run int) model.Request {
	instruction := biographyInstruction
	if w.config.Strict && len(q.Context) > 0 {
		instruction += strictBiography
	}
	if w.config.Abstain {
		instruction += abstainBiography
	}
	question := strings.Replace(wordings[q.Variant%len(wordings)], "NAME", w.world.Entities[q.Entity].Name, 1)
	return model.Request{
		Messages:    []model.Message{{Role: model.System, Content: instruction}, {Role: model.User, Content: withPassages(q.Context, question)}},
		Temperature: q.Temperature, MaxTokens: w.maxTokens, Seed: int(w.sampleSeed) + run,
	}
}
