package experiment

import (
	"slices"
	"strings"

	"groundlab/engine/input"
)

// Setting is all that decides whether a knob has an effect.
type Setting struct {
	Knobs
	// Files are the user's own that the experiment accepts, tables of labels too, and never an example's.
	Files []input.File
	// OwnModel and OwnClassifier say that the user's model or recording answers.
	OwnModel, OwnClassifier bool
}

// Condition is something that a knob needs in order to have an effect.
type Condition func(Setting) bool

// Needs returns k as a knob that is idle unless all the conditions hold: no value of it
// then changes the result. A page hides an idle knob, and offers no sweep of it.
func (k Knob) Needs(conditions ...Condition) Knob {
	k.needs = slices.Concat(k.needs, conditions)
	return k
}

// Needing returns the knobs, each with one more condition; see [Knob.Needs].
func Needing(condition Condition, knobs ...Knob) []Knob {
	needy := make([]Knob, len(knobs))
	for i, k := range knobs {
		needy[i] = k.Needs(condition)
	}
	return needy
}

// NeedingOnly is [Needing] for the named knobs among those of a shared list.
func NeedingOnly(condition Condition, knobs []Knob, names ...string) []Knob {
	needy := slices.Clone(knobs)
	for i, k := range knobs {
		if slices.Contains(names, k.Name) {
			needy[i] = k.Needs(condition)
		}
	}
	return needy
}

// Waiving returns the knobs as ones that need nothing where a condition holds.
func Waiving(condition Condition, knobs []Knob) []Knob {
	waived := slices.Clone(knobs)
	for i, k := range knobs {
		waived[i].needs = []Condition{func(s Setting) bool { return condition(s) || !Idle(k, s) }}
	}
	return waived
}

// Idle reports whether k has no effect at a setting.
func Idle(k Knob, s Setting) bool {
	return slices.ContainsFunc(k.needs, func(holds Condition) bool { return !holds(s) })
}

// Is holds where a knob has one of the values, spelt as in a link.
func Is(knob string, values ...string) Condition {
	return func(s Setting) bool { return s.Value(knob) != nil && slices.Contains(values, s.Spell(knob)) }
}

// On holds where a switch is on, a number is not 0 or a text is not blank.
func On(knob string) Condition {
	return func(s Setting) bool {
		value := s.Value(knob)
		if words, isText := value.(string); isText {
			return strings.TrimSpace(words) != ""
		}
		return value != nil && value != false && value != 0 && value != 0.0
	}
}

// Never holds nowhere. It marks a knob that an experiment has only because it shares a list.
func Never(Setting) bool { return false }

// Not holds where a condition does not.
func Not(holds Condition) Condition { return func(s Setting) bool { return !holds(s) } }

// Either holds where any of the conditions does.
func Either(conditions ...Condition) Condition {
	return func(s Setting) bool {
		return slices.ContainsFunc(conditions, func(holds Condition) bool { return holds(s) })
	}
}

// OwnFiles holds where the user has given files.
func OwnFiles(s Setting) bool { return len(s.Files) > 0 }

// NoFiles is the opposite of [OwnFiles].
func NoFiles(s Setting) bool { return len(s.Files) == 0 }
