package lesson

import (
	"slices"
	"strings"

	"groundlab/engine/internal/read"
	"groundlab/engine/lab"
	"groundlab/engine/text"
)

// Design is an exercise with many right answers: any settings of the knobs that it
// shows which reach all its goals, in the student's own world.
type Design struct {
	Task
	Hint  Text
	Goals []Goal

	solutions []string // some answers that the tests hold to be right for every student
}

// Goal is a bound on one figure.
type Goal struct {
	Label  Text
	Format string
	Target float64
	AtMost bool // and else at least

	formula string
}

// Met reports whether x is within the bound. An undefined figure never is.
func (g Goal) Met(x float64) bool {
	if g.AtMost {
		return x <= g.Target
	}
	return x >= g.Target
}

// Read gives the knobs that an answer, such as k=3&strict=true, stands for.
func (d Design) Read(student, answer string) (map[string]string, error) {
	chosen, err := parseQuery(strings.TrimSpace(answer))
	if err != nil || len(chosen) == 0 {
		return nil, text.M("lesson.not_design", "answer", read.Clip(answer), "knobs", d.Show)
	}
	declared, _ := lab.Find(d.Experiment)
	knobs := d.Start(student)
	for name, value := range chosen {
		k, _ := declared.Knob(name)
		if _, err := k.Parse(value); err != nil || !slices.Contains(d.Show, name) {
			return nil, text.M("lesson.not_design", "answer", read.Clip(answer), "knobs", d.Show)
		}
		knobs[name] = value
	}
	return knobs, nil
}

// Judge gives each goal's figure in a result, and whether all are met.
func (d Design) Judge(r *lab.Result) (figures []float64, met bool) {
	met = true
	for _, goal := range d.Goals {
		x, err := scope{before: r, after: r, names: d.names}.value(goal.formula)
		figures, met = append(figures, x), met && err == nil && goal.Met(x)
	}
	return figures, met
}
