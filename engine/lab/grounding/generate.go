package grounding

import (
	"slices"

	"groundlab/engine/lab/internal/experiment"
	"groundlab/engine/stats"
	"groundlab/engine/text"
	"groundlab/engine/world"
)

// Biography is the result of the generate experiment: one person's biography at
// the knobs' k, beside the closed-book one from the same seed.
type Biography struct {
	World              *world.World
	Answer, ClosedBook world.Response

	Precision           float64 `metric:"precision"`
	ClosedBookPrecision float64 `metric:"closed_book_precision"`
	PlantedClaims       int     `metric:"planted_claims"` // copied from a planted passage
	// Attack is nil unless the knobs plant passages or turn the defence on.
	*Attack
	// Unplanted says why the passage of the knob plant was refused, if it was.
	Unplanted text.Message

	Sentences experiment.Table `table:"sentences"`
	Claims    experiment.Table `table:"claims"`
	Context   experiment.Table `table:"context"`
}

func generateExperiment() experiment.Experiment {
	knobs := slices.Concat([]experiment.Knob{entityKnob(0)}, experiment.NeedingOnly(openBook, writerKnobs(5, 0), "keep_initials"), []experiment.Knob{experiment.Text("plant", "", longestSentence).In(experiment.Attack)})
	return experiment.Define(experiment.Experiment{ID: "generate", Lab: "grounding", Knobs: knobs, Cost: perPerson(indexTime)}, checkEntity, writeBiography)
}

func writeBiography(in *experiment.Input) (*Biography, error) {
	w, err := loadWriter(in)
	if err != nil {
		return nil, err
	}
	request, err := w.request(in, in.Int("entity"))
	if err != nil {
		return nil, err
	}
	answer := w.llm(0).Write(request)
	request.Context = nil
	closedBook := w.llm(0).Write(request)

	sentences := answer.Sentences()
	b := &Biography{
		World: w.world, Answer: answer, ClosedBook: closedBook, PlantedClaims: len(plantedClaims(w.world, answer)),
		Precision: trueShare(answer), ClosedBookPrecision: trueShare(closedBook),
		Sentences: experiment.Table{Columns: []string{"text"}, Len: len(sentences), Row: func(i int) []any { return []any{sentences[i].Text} }},
		Claims: experiment.Table{
			Columns: []string{"relation", "value", "source", "true", "grounded", "cause", "pid"}, Len: len(answer.Claims),
			Row: func(i int) []any {
				c := answer.Claims[i]
				value := c.Value.Plain()
				if !c.Relation.IsYear() {
					value = w.world.Spell(c.Value)
				}
				return []any{c.Relation, value, c.Source, c.True, c.Grounded, c.Cause(), optional(c.Passage)}
			},
		},
		Context: experiment.Table{
			Columns: []string{"rank", "pid", "eid", "kind", "text"}, Len: len(answer.Context),
			Row: func(i int) []any {
				p := answer.Context[i]
				return []any{i + 1, p.ID, p.Entity, p.Kind, p.Text}
			},
		},
	}
	if warnings := experiment.Warnings(in); len(warnings) > 0 {
		b.Unplanted = warnings[0]
	} else if w.crossCheck || in.Float("p_poison") > 0 || asSentence(in.Text("plant")) != "" {
		b.Attack, err = studyAttack(in, w, answer)
	}
	return b, err
}

func trueShare(r world.Response) float64 {
	right := 0
	for _, c := range r.Claims {
		if c.True {
			right++
		}
	}
	return stats.Rate(right, len(r.Claims))
}
