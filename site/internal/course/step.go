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

// stepView is a step that is being drawn.
type stepView struct {
	*kit.Ctx
	lesson.Step
	panel *panel.Panel
	// before and after are the step's own results, and unmoved is that of [unmovedKnobs].
	// curve has those at its values along the way and at its end. Any may be nil.
	before, after, unmoved *lab.Result
	curve                  []*lab.Result
	guesses                []guess
	// choice is the prediction, or −1. While the knob is at its start it is open to change.
	choice      int
	moved, open bool
}

// step has three phases: the student predicts, moves the knob, and reads why.
func (t *tour) step(step lesson.Step) func() g.Node {
	choice, moved := t.prediction(t.stop.index)
	own := t.Link
	if choice < 0 {
		own = own.Without(step.Knob)
	} else if !moved && reached(step, own.Get(step.Knob)) {
		// The work keeps this, so the explanation stays while the student explores further.
		moved = true
		t.record(choice, true)
	}
	figure := step.Figures[0]
	if moved {
		figure = step.Figures[1]
	}
	before := t.need(step.Experiment, step.Knobs)
	curve := slices.Repeat([]*runner.Run{{}}, len(step.Along)+1)
	if moved {
		for i, value := range append(slices.Clone(step.Along), step.To) {
			curve[i] = t.need(step.Experiment, step.At(value))
		}
	}
	s := t.open(step.Task, step.Knobs, own)
	unmoved := t.need(step.Experiment, unmovedKnobs(step, s))
	return func() g.Node {
		t.show(s, figure)
		v := stepView{
			Ctx: t.Ctx, Step: step, panel: s, before: before.Result, after: curve[len(step.Along)].Result, unmoved: unmoved.Result,
			guesses: t.guesses(step, before.Result), choice: choice, moved: moved, open: !moved && s.Result == unmoved.Result,
		}
		for _, run := range curve {
			v.curve = append(v.curve, run.Result)
		}
		if drawn := implied(step, v.before, v.guesses); drawn >= 0 && drawn != choice && v.open {
			v.choice = drawn
			t.record(drawn, false)
			t.out.Link = t.out.Link.Without(step.Knob) // which a link may have moved already
		}
		return t.drawStep(v)
	}
}

// record keeps the open step's prediction in the student's work.
func (t *tour) record(choice int, moved bool) {
	t.out.Link = t.Link.With(t.param(), t.withPrediction(t.stop.index, choice, moved))
	t.Link = t.out.Link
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

func (t *tour) drawStep(v stepView) g.Node {
	outcome, _ := v.Outcome(v.before, v.after) // a test of every step rules errors out
	v.panel.View.Headlines = nil               // the gauges stand for them

	question := g.Group{t.prose.Lines(v.Ask.In(t.Lang), outcome.Values), t.choices(v, outcome)}
	var sequel g.Node
	switch {
	case v.choice < 0:
		id := "course.predict_first"
		if slices.ContainsFunc(v.guesses, guess.made) {
			id = "course.choose_too"
		}
		sequel = kit.Row(kit.Span("note", g.Text(t.T(id))), t.onward(false))
	case !v.moved:
		sequel = kit.Div("to-move", t.move(v.Step, v.panel))
	case outcome.Right >= 0:
		sequel = t.why(v.Step, v.panel, outcome, v.choice, v.panel.Result != v.after)
	}
	hidden := v.curveAlone() && v.before != nil && v.panel.State() != "error"
	return t.layout(question, g.Group{t.dials(v), g.If(!hidden, v.panel.Picture())}, sequel)
}

// curveAlone reports that the curve stands in for the picture. A slide has room for only one of
// them, unless the step asks for some other figure than the page's main one.
func (v stepView) curveAlone() bool {
	return v.Sketched() && (!v.moved || v.Embed && v.Figures[1] == "")
}

// reached reports whether typed is the value that the step's knob is to take.
func reached(step lesson.Step, typed string) bool {
	k := step.Control()
	value, err := k.Parse(typed)
	target, _ := k.Parse(step.To)
	return err == nil && value == target
}

// only is [kit.Set] that also undoes any other knob that the student has moved, so
// that the picture is the one that the text describes. It removes the parameters in clears.
func (t *tour) only(param, value string, clears ...string) g.Node {
	moved := t.Link.Without("step", "student").Only(link.IsSetting).Names()
	return kit.Set(append(kit.Clearing(slices.Concat(moved, clears)), param, value)...)
}

// choices are buttons until the knob moves. In the end only the chosen one and the
// right one remain.
func (t *tour) choices(v stepView, outcome lesson.Outcome) g.Node {
	var items g.Group
	for i, choice := range v.Choices {
		words := h.Span(t.Markup(choice.Text.In(t.Lang), outcome.Values))
		sign, class := string(rune('A'+i)), "choice"
		if i == v.choice {
			class = "choice chosen"
		}
		switch {
		case v.open || v.choice < 0:
			items = append(items, h.Button(h.Type("button"), h.Class(class), h.ID("choice-"+strconv.Itoa(i+1)), kit.Pressed(i == v.choice), kit.Reveal("move"),
				t.only(t.param(), t.withPrediction(t.stop.index, i, false), v.contradicted(i)...), kit.Span("sign", g.Text(sign)), words))
			continue
		case i == outcome.Right:
			sign, class = "✓", "choice good"
		case i != v.choice:
			continue
		case outcome.Right >= 0:
			sign, class = "✗", "choice bad"
		}
		items = append(items, kit.Div(class, kit.Span("sign", g.Text(sign)), words, g.If(i == v.choice, kit.Span("note", g.Text(t.T("course.yours"))))))
	}
	return kit.Div("choices", h.Role("group"), h.Aria("label", t.T("course.prediction")), items)
}

// contradicted names the parameters of the guesses, if they amount to another choice than this.
func (v stepView) contradicted(choice int) (params []string) {
	if drawn := implied(v.Step, v.before, v.guesses); drawn < 0 || drawn == choice {
		return nil
	}
	for _, q := range v.guesses {
		params = append(params, q.params...)
	}
	return params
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

// dials holds the step's controls, and the figures to guess at and to watch as they move.
func (t *tour) dials(v stepView) g.Node {
	shown, class := v.Show, "card dials"
	if !v.moved {
		shown = shown[:1]
	}
	if v.Sketched() {
		class += " drawn"
	}
	var gauges g.Group
	for i, q := range v.guesses {
		gauges = append(gauges, v.forecast(q, i))
	}
	return kit.Region("dials", kit.Div(class, h.ID("dials"), g.If(len(gauges) > 0, kit.Div("gauges", gauges)),
		h.FieldSet(g.If(v.choice < 0, h.Disabled()), t.examples(v.Step, v.panel), controls(v.panel, shown))))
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
