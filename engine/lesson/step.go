package lesson

import (
	"fmt"
	"strings"

	"groundlab/engine/lab"
)

// Step asks what will happen when one knob moves, and then explains what did.
type Step struct {
	Task
	// Knob is the one that moves, and To its new value.
	Knob, To string
	// Along has values on the way there, through which the student draws a curve.
	Along   []string
	Choices []Choice
	Gauges  []Gauge
	Why     Text
	// Number, unless 0, is the step=N of a step that was added to a lesson in use, so that no link moves.
	Number int

	stated int // the choice that Why explains
}

// Choice is one prediction.
type Choice struct {
	Text Text
	rule string
}

// Control declares the step's knob. A link's example is no knob, but a step can move it as a choice.
func (s Step) Control() lab.Knob {
	e, _ := lab.Find(s.Experiment)
	k, declared := e.Knob(s.Knob)
	if !declared {
		k = lab.Knob{Name: s.Knob, Kind: lab.Choice, Choices: []string{s.Knobs[s.Knob], s.To}}
	}
	return k
}

// After returns the knobs once the step's knob has moved.
func (s Step) After() map[string]string { return s.At(s.To) }

// Outcome is what the engine makes of a step.
type Outcome struct {
	// Values fills the placeholders of the step's texts. A figure whose result
	// is not there yet stands as "…".
	Values map[string]any
	// Right is the choice whose rule holds, or −1 until both results are there.
	Right int
}

// Outcome computes a step's figures from the results at its Knobs and at
// [Step.After]. Either may be nil. An error is a fault in the lesson's file.
func (s Step) Outcome(before, after *lab.Result) (Outcome, error) {
	in, texts := scope{before: before, after: after, names: s.names}, []Text{s.Ask, s.Why}
	for _, choice := range s.Choices {
		texts = append(texts, choice.Text)
	}
	values, err := in.fill(texts...)
	out := Outcome{Values: values, Right: -1}
	if err != nil || before == nil || after == nil {
		return out, err
	}
	for i, choice := range s.Choices {
		holds, err := in.holds(choice.rule)
		switch {
		case err != nil:
			return out, err
		case holds && out.Right >= 0:
			return out, fmt.Errorf("choices %d and %d both hold", out.Right+1, i+1)
		case holds:
			out.Right = i
		}
	}
	return out, nil
}

// placeholders lists what stands in the texts' braces, without its format.
func placeholders(texts ...Text) []string {
	var names []string
	for _, t := range texts {
		for _, rest := range strings.Split(t.English+t.Chinese, "{")[1:] {
			name, _, _ := strings.Cut(rest, "}")
			name, _, _ = strings.Cut(name, ":")
			names = append(names, name)
		}
	}
	return names
}
