package course

import (
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"groundlab/engine/lesson"
	"groundlab/engine/text"
	"groundlab/site/internal/chart"
	"groundlab/site/internal/kit"
	"groundlab/site/internal/panel"
)

// exercise asks its question beside the experiment in the student's own world.
func (t *tour) exercise(i int) func() g.Node {
	e := t.Exercises[i]
	start, key := e.Deal(t.student())
	s := t.open(e.Task, start, t.Link)
	return func() g.Node {
		t.show(s, e.Figures[0])
		values := map[string]any{}
		for name, value := range key {
			values[name] = g.Node(kit.Span("n", g.Text(dealt(s, name, value))))
		}
		question := g.Group{t.enrolment(), t.prose.Lines(e.Ask.In(t.Lang), values), t.answerForm(e, i),
			replyBox(t.mark(i), t.reply(e, i, s, values)), kit.Row(t.onward(t.mark(i) == right), t.fullPage(s, "course.work_out"))}
		return t.layout(question, bench(s, e.Show), nil)
	}
}

// dealt words a value that the student is to set: a number as it is typed, and a size as 100B.
func dealt(s *panel.Panel, name, value string) string {
	k, _ := s.Experiment.Knob(name)
	if _, err := strconv.ParseFloat(value, 64); err == nil && !chart.IsSize(k) {
		return value
	}
	return chart.Setting(s.Ctx, k, value)
}

func (t *tour) answerForm(e lesson.Exercise, i int) g.Node {
	form := "course.form_score"
	switch e.Format {
	case "":
		form = "course.form_count"
	case "pct":
		form = "course.form_rate"
	}
	// Enter presses a form's button. With method=dialog, the form itself goes nowhere.
	return g.Group{h.Form(h.Class("row answer"), h.Method("dialog"),
		kit.Field(t.T("course.answer"), h.Input(h.Type("text"), h.ID("answer"), h.AutoComplete("off"), g.Attr("inputmode", "decimal"),
			h.Aria("describedby", "answer-form"), h.Value(t.typed(i)), kit.Bind(t.answerParam(i), t.typed(i), t.checkedParam(i)))),
		h.Button(h.Type("submit"), h.Class("button primary"), h.ID("check"), kit.Set(t.checkedParam(i), 1), g.Text(t.T("course.check")))),
		kit.Note(h.ID("answer-form"), g.Text(t.T(form, "tolerance", e.Tolerance, "points", 100*e.Tolerance)))}
}

// reply says how the answer was read, or why it was not.
func (t *tour) reply(e lesson.Exercise, i int, s *panel.Panel, values map[string]any) g.Node {
	answer, err := e.Read(t.typed(i))
	marked := t.mark(i)
	verdict := h.H3(g.Text(t.T("course."+string(marked), "answer", t.Num(answer, e.Format))))
	switch {
	case marked == unreadable && err != nil:
		return kit.Callout(kit.Bad, g.Text(t.Say(text.Of(err))))
	case marked == wrong:
		return kit.Div("card why warn", verdict, t.hint(e.Hint, e.Show, s, values))
	case marked == right:
		return kit.Div("card why good", verdict)
	}
	return nil
}

// replyBox announces the reply, as the focus stays where it is for another try.
func replyBox(marked mark, reply g.Node) g.Node {
	return h.Div(h.ID("reply"), h.Role("status"), h.Data("mark", string(marked)), reply)
}

// hint gives the knobs their labels, since a student does not see their names.
func (t *tour) hint(hint lesson.Text, knobs []string, s *panel.Panel, values map[string]any) g.Node {
	words := hint.In(t.Lang)
	for _, name := range knobs {
		words = strings.ReplaceAll(words, "`"+name+"`", "“"+s.Term("knob", name)+"”")
	}
	return t.prose.Lines(words, values)
}

// enrolment takes the id before the work starts, since the answers depend on it.
func (t *tour) enrolment() g.Node {
	return h.Div(studentBox(t.Ctx), g.If(t.student() == "", kit.Note(g.Text(t.T("course.id_first")))))
}

// studentBox takes the id that decides the exercises.
func studentBox(c *kit.Ctx) g.Node {
	id := c.Link.Get("student")
	return kit.Field(c.T("course.student"), h.Input(h.Type("text"), h.ID("student"), h.TabIndex("0"), h.AutoComplete("off"),
		g.Attr("spellcheck", "false"), h.Placeholder(c.T("course.no_student")), h.Value(id), kit.Bind("student", id)))
}
