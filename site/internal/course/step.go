package course

import (
	"slices"
	"strconv"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"groundlab/engine/lab"
	"groundlab/engine/lesson"
	"groundlab/site/internal/kit"
	"groundlab/site/internal/link"
	"groundlab/site/internal/panel"
	"groundlab/site/internal/runner"
)

// step has three phases: the student predicts, moves the knob, and reads why.
func (t *tour) step(step lesson.Step) func() g.Node {
	choice, moved := t.prediction(t.stop.index)
	own := t.Link
	if choice < 0 {
		own = own.Without(step.Knob)
	} else if !moved && reached(step, own.Get(step.Knob)) {
		// The link keeps this, so the explanation stays while the student explores further.
		moved, t.out.Link = true, own.With(t.param(), t.withPrediction(t.stop.index, choice, true))
		t.Link = t.out.Link
	}
	figure := step.Figures[0]
	if moved {
		figure = step.Figures[1]
	}
	before, after := t.need(step.Experiment, step.Knobs), &runner.Run{}
	if moved {
		after = t.need(step.Experiment, step.After())
	}
	s := t.open(step.Task, step.Knobs, own)
	unmoved := t.need(step.Experiment, unmovedKnobs(step, s))
	return func() g.Node {
		t.show(s, figure)
		return t.drawStep(step, s, before.Result, after.Result, unmoved.Result)
	}
}

// unmovedKnobs are the student's settings, with the step's knob back at its start.
// The gauges compare with those, so both their figures are of the case on screen.
func unmovedKnobs(step lesson.Step, s *panel.Panel) map[string]string {
	knobs := s.Link.Without(step.Knob).Knobs()
	if s.Link.Has("example") {
		knobs["example"] = s.Link.Get("example")
	}
	if start, given := step.Knobs[step.Knob]; given {
		knobs[step.Knob] = start
	}
	return knobs
}

func (t *tour) drawStep(step lesson.Step, s *panel.Panel, before, after, unmoved *lab.Result) g.Node {
	choice, moved := t.prediction(t.stop.index)
	outcome, _ := step.Outcome(before, after) // a test of every step rules errors out
	s.View.Headlines = nil                    // the gauges stand for them

	question := g.Group{t.prose.Lines(step.Ask.In(t.Lang), outcome.Values), t.choices(step, outcome, choice)}
	var sequel g.Node
	switch {
	case choice < 0:
		sequel = kit.Row(kit.Span("note", g.Text(t.T("course.predict_first"))), t.onward(false))
	case !moved:
		question = append(question, t.move(step, s))
	case outcome.Right >= 0:
		sequel = t.why(step, s, outcome, choice, s.Result != after)
	}
	return t.layout(question, g.Group{t.dials(step, s, unmoved, choice >= 0), s.Picture()}, sequel)
}

// reached reports whether typed is the value that the step's knob is to take.
func reached(step lesson.Step, typed string) bool {
	k := step.Control()
	value, err := k.Parse(typed)
	target, _ := k.Parse(step.To)
	return err == nil && value == target
}

// only is [kit.Set] that also undoes any other knob that the student has moved, so
// that the picture is the one that the text describes.
func (t *tour) only(param, value string) g.Node {
	var pairs []any
	for _, name := range t.Link.Without("step", "student").Only(link.IsSetting).Names() {
		pairs = append(pairs, name, nil)
	}
	return kit.Set(append(pairs, param, value)...)
}

// choices are buttons until one is pressed. In the end only that one and the
// right one remain.
func (t *tour) choices(step lesson.Step, outcome lesson.Outcome, chosen int) g.Node {
	var items g.Group
	for i, choice := range step.Choices {
		words := h.Span(t.Markup(choice.Text.In(t.Lang), outcome.Values))
		sign, class := string(rune('A'+i)), "choice"
		switch {
		case chosen < 0:
			items = append(items, h.Button(h.Type("button"), h.Class(class), h.ID("choice-"+strconv.Itoa(i+1)), kit.Reveal("move"),
				t.only(t.param(), t.withPrediction(t.stop.index, i, false)), kit.Span("sign", g.Text(sign)), words))
			continue
		case i == outcome.Right:
			sign, class = "✓", "choice good"
		case i == chosen && outcome.Right >= 0:
			sign, class = "✗", "choice bad"
		case i == chosen:
			class = "choice chosen"
		default:
			continue
		}
		items = append(items, kit.Div(class, kit.Span("sign", g.Text(sign)), words, g.If(i == chosen, kit.Span("note", g.Text(t.T("course.yours"))))))
	}
	return kit.Div("choices", h.Role("group"), h.Aria("label", t.T("course.prediction")), items)
}

func (t *tour) move(step lesson.Step, s *panel.Panel) g.Node {
	id, value := "course.move", dealt(s, step.Knob, step.To)
	switch kind := step.Control().Kind; {
	case step.Knob == "example":
		id, value = id+"_text", s.Term("example", step.To)
	case kind == lab.Bool:
		id += "_" + step.To
	case kind == lab.Text:
		id, value = id+"_text", step.To
	}
	return g.Group{h.P(h.Class("note"), g.Text(t.T("course.move_now"))),
		kit.Primary(t.T(id, "knob", s.Term("knob", step.Knob), "value", value), h.ID("move"), h.TabIndex("0"), t.only(step.Knob, step.To), kit.Reveal("sequel"))}
}

func (t *tour) why(step lesson.Step, s *panel.Panel, outcome lesson.Outcome, choice int, strayed bool) g.Node {
	tone, verdict := kit.Good, "course.predicted"
	if choice != outcome.Right {
		tone, verdict = kit.Warn, "course.surprised"
	}
	return kit.Div("card why "+string(tone), h.H3(g.Text(t.T(verdict))), t.prose.Lines(step.Why.In(t.Lang), outcome.Values),
		g.If(strayed, kit.Note(g.Text(t.T("course.strayed")+" "),
			kit.Quiet(t.T("course.return"), h.ID("return"), t.only(step.Knob, step.To), kit.Reveal("sequel")))),
		kit.Row(t.onward(true), t.fullPage(s, "course.explore")))
}

// dials holds the step's controls, and the figures to watch as they move.
func (t *tour) dials(step lesson.Step, s *panel.Panel, before *lab.Result, unlocked bool) g.Node {
	_, moved := t.prediction(t.stop.index)
	shown := step.Show
	if !moved {
		shown = shown[:1]
	}
	var gauges g.Group
	for _, gauge := range step.Gauges {
		was, now := "…", "?"
		if before != nil {
			was = t.Num(gauge.Read(before), gauge.Format)
		}
		if unlocked && s.Result != nil && s.Result != before && s.Current() {
			now = t.Num(gauge.Read(s.Result), gauge.Format)
		}
		gauges = append(gauges, kit.Div("headline gauge", kit.Span("headline-name", g.Text(gauge.Label.In(t.Lang))),
			kit.Span("headline-value", kit.Span("was", g.Text(was+" → ")), kit.Span("now", g.Text(now)))))
	}
	return kit.Region("dials", kit.Div("card dials", h.ID("dials"), h.FieldSet(g.If(!unlocked, h.Disabled()), t.examples(step, s), controls(s, shown)), gauges))
}

// examples is the control of a step that moves from one built-in example to another.
func (t *tour) examples(step lesson.Step, s *panel.Panel) g.Node {
	if step.Knob != "example" {
		return nil
	}
	var options []kit.Option
	for _, e := range s.Experiment.Examples {
		options = append(options, kit.Option{Value: e.Name, Label: s.Term("example", e.Name)})
	}
	current := s.Link.Get("example")
	return kit.Div("knob menu", kit.Div("knob-label", h.Label(h.For("knob-example"), g.Text(t.T("course.files")))),
		kit.Select("knob-example", current, options, kit.Bind("example", current)))
}

// controls draws the named knobs, but for those that the picture draws itself.
func controls(s *panel.Panel, names []string) g.Node {
	return s.Controls(slices.DeleteFunc(slices.Clone(names), func(name string) bool { return slices.Contains(s.Page.Inline, name) }))
}
