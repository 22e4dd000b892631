package grounding

import (
	"cmp"
	"slices"

	"groundlab/engine/lab/internal/experiment"
	"groundlab/engine/model"
)

// This file finds what else a recording can answer, so that a page offers only that.

// recorded gives a condition's questions and their replies, if those cost no call.
func (z quiz) recorded(in *experiment.Input, c condition, people, samples int) (questions []question, replies []model.Reply, found bool) {
	questions, err := z.questions(in, c, people)
	if err != nil {
		return nil, nil, false // nobody fits the trap
	}
	if _, begun := in.Recorded(askRequests(in, questions[:1], c.strict, samples)); !begun {
		return nil, nil, false // without the work of looking for the rest
	}
	replies, found = in.Recorded(askRequests(in, questions, c.strict, samples))
	return questions, replies, found
}

// recordedConditions grades the usual conditions that cost no call.
func (z quiz) recordedConditions(in *experiment.Input) (recorded []AskCondition) {
	k := cmp.Or(in.Int("k"), askPassages)
	conditions := []condition{{anyTrap, 0, false}, {anyTrap, 0, true}}
	for _, trap := range traps {
		conditions = append(conditions, condition{trap, k, false}, condition{trap, k, true})
	}
	for _, c := range conditions {
		people := in.Int("people")
		if people == usualPeople(in.Text("trap")) {
			people = usualPeople(c.trap)
		}
		questions, replies, found := z.recorded(in, c, people, 0)
		if !found {
			continue
		}
		var answers []AskAnswer
		for i, q := range questions {
			answers = append(answers, z.grade(q, replies[i]))
		}
		counts := countOutcomes(answers)
		counts.Trap, counts.K, counts.Strict, counts.People = c.trap, c.k, c.strict, people
		recorded = append(recorded, counts)
	}
	return recorded
}

// recordedSweeps gives [Ask.Sweeps].
func (z quiz) recordedSweeps(in *experiment.Input, own condition) (knobs []string) {
	lacks := func(trap string, strict bool) bool {
		_, _, found := z.recorded(in, condition{trap, own.k, strict}, in.Int("people"), in.Int("samples"))
		return !found
	}
	if !slices.ContainsFunc(traps, func(trap string) bool { return lacks(trap, own.strict) }) {
		knobs = append(knobs, "trap")
	}
	if !lacks(own.trap, !own.strict) {
		knobs = append(knobs, "strict")
	}
	if !in.OwnModel() && in.Int("people") <= usualPeople(own.trap) { // so far the built-in recordings hold the same requests
		knobs = append(knobs, "recording")
	}
	return knobs
}
