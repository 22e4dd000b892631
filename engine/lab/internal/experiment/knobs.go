package experiment

import (
	"maps"
	"slices"

	"groundlab/engine/input"
	"groundlab/engine/text"
)

// Knobs holds a valid value for every knob of an experiment. Asking for a knob
// that it does not declare, or for the wrong type, is a bug and panics.
type Knobs struct {
	names   []string
	values  map[string]any
	changed []string
}

// Resolve reads the typed values of e's knobs and fills in the defaults. A bad
// value is reported and replaced by the default, so a page stays usable.
func Resolve(e Experiment, typed map[string]string, files []input.File) (Knobs, []text.Message) {
	knobs := Knobs{values: make(map[string]any, len(e.Knobs))}
	var problems []text.Message
	for _, k := range e.Knobs {
		value := k.Default
		if k.derive != nil {
			value = k.derive(knobs, files)
		}
		if word, given := typed[k.Name]; given {
			if parsed, err := k.Parse(word); err != nil {
				problems = append(problems, text.Of(err))
			} else if parsed != value {
				value, knobs.changed = parsed, append(knobs.changed, k.Name)
			}
		}
		knobs.names = append(knobs.names, k.Name)
		knobs.values[k.Name] = value
	}
	for _, name := range slices.Sorted(maps.Keys(typed)) {
		if _, known := knobs.values[name]; !known && !slices.Contains(e.Retired, name) {
			problems = append(problems, text.M("knobs.unknown", "knob", clip(name), "experiment", e.ID, "knobs", knobs.names))
		}
	}
	return knobs, problems
}

// Names lists the knobs in the order of their declaration.
func (k Knobs) Names() []string { return slices.Clone(k.names) }

// Changed reports whether a knob is not at the default that the other knobs and the files give it.
func (k Knobs) Changed(name string) bool { return slices.Contains(k.changed, name) }

// Value returns a knob's value, or nil if there is no such knob.
func (k Knobs) Value(name string) any { return k.values[name] }

// Spell returns a knob's value as a link or a command would give it.
func (k Knobs) Spell(name string) string { return Spell(k.values[name]) }

// Int returns a whole-number knob.
func (k Knobs) Int(name string) int { return k.values[name].(int) }

// Float returns a number knob.
func (k Knobs) Float(name string) float64 { return k.values[name].(float64) }

// Bool returns a switch.
func (k Knobs) Bool(name string) bool { return k.values[name].(bool) }

// Text returns a text or choice knob.
func (k Knobs) Text(name string) string { return k.values[name].(string) }
