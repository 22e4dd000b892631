package course

import (
	"io"
	"slices"
	"strings"
	"unicode"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"groundlab/engine/lab"
	"groundlab/engine/lesson"
	"groundlab/site/internal/kit"
	"groundlab/site/internal/link"
)

// summary lists the student's answers, to save, and the steps, to look at again.
func (t *tour) summary() g.Node {
	var answers, ideas g.Group
	score, of := 0, 0
	for _, s := range slices.Concat(t.stops(), slices.DeleteFunc(t.further(), t.untried)) {
		back := h.A(h.Href(t.href(s)), kit.Reveal("guide"), g.Text(t.title(s)))
		switch s.kind {
		case aStep:
			ideas = append(ideas, h.Li(back, g.If(t.done(s), g.Text(" ✓"))))
		case anExercise:
			answers = append(answers, h.Li(back, kit.Span("n", g.Text(kit.Clip(t.typed(s.index), 20))), t.badge(s)))
		case aDesign, theChallenge:
			answers = append(answers, h.Li(back, kit.Span("note", g.Text(t.place(s))), t.badge(s)))
		}
		if s.kind == anExercise {
			of++
		}
		if s.kind == anExercise && t.done(s) {
			score++
		}
	}
	heading := t.T("course.score", "right", score, "of", of)
	if of == 0 {
		heading = t.Title.In(t.Lang)
	}
	graded := len(answers) > 0
	return kit.Div("tour-end",
		h.Section(h.Class("card guide"), h.ID("guide"), h.TabIndex("-1"), h.P(h.Class("eyebrow"), g.Text(t.place(t.stop))),
			h.H2(h.ID("score"), g.Text(heading)), g.If(graded, g.Group{studentBox(t.Ctx), t.askForID(), h.Ol(h.Class("marks"), answers)}),
			kit.Row(g.Iff(graded, t.save), t.Copy(t.T("course.copy"), t.Base+t.elsewhere(), h.ID("copy-work")), t.following()),
			g.If(graded, kit.Note(g.Text(t.T("course.practice"))))),
		h.Section(h.Class("card"), h.H2(g.Text(t.T("course.ideas"))), h.Ol(h.Class("ideas"), ideas), t.furtherLinks()))
}

// untried reports a further stop that has no answer to hand in.
func (t *tour) untried(s stop) bool {
	return t.rank(s) == 0 && (s.kind != anExercise || !t.checked(s.index))
}

func (t *tour) furtherLinks() g.Node {
	if len(t.further()) == 0 {
		return nil
	}
	return kit.Div("further note", h.ID("further"), h.H3(g.Text(t.T("course.further"))), h.Ul(g.Map(t.further(), func(s stop) g.Node {
		return h.Li(h.A(h.Href(t.href(s)), kit.Reveal("guide"), g.Text(t.title(s))), g.If(t.done(s), g.Text(" ✓")))
	})))
}

// elsewhere is the link that takes the student's work to another computer.
func (t *tour) elsewhere() string {
	return link.Parse(t.href(t.stop)).Merge(t.Link.Only(link.IsProgress)).String()
}

func (t *tour) badge(s stop) g.Node {
	_, marked := t.handedCode()
	tone := kit.Plain
	if s.kind != theChallenge {
		marked = t.mark(t.answerOf(s))
	}
	switch marked {
	case right:
		tone = kit.Good
	case wrong:
		tone = kit.Bad
	}
	return kit.Badge(tone, t.T("course.mark."+string(marked)))
}

// askForID answers a press of the save button by a student who gave none. It
// always gives an element, so that the box above keeps the focus as it is typed in.
func (t *tour) askForID() g.Node {
	return h.Div(h.ID("need-id"), h.Role("alert"), g.If(t.student() == "" && t.UIBool("save"), kit.Callout(kit.Warn, g.Text(t.T("course.need_id")))))
}

func (t *tour) save() g.Node {
	if t.student() == "" {
		return kit.Button(t.T("course.save"), h.ID("save"), kit.Set("ui.save", 1), kit.Reveal("student"))
	}
	return t.Download(t.ID+"-answers-"+fileName(t.student())+".csv", t.T("course.save"), func(w io.Writer) error {
		return kit.WriteCSV(w, t.handIn(), t.Lang)
	})
}

// fileName keeps what every system allows in one.
func fileName(student string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '-' {
			return r
		}
		return '_'
	}, kit.Clip(student, 40))
}

// handIn is what "groundlab mark" reads: every exercise on the path, and whatever else was tried.
func (t *tour) handIn() lab.Table {
	var rows [][]any
	for i := range t.keys {
		var read any
		if i >= len(t.Exercises) && !t.checked(i) || i < len(t.Exercises) && t.untried(stop{anExercise, i}) {
			continue
		}
		if i < len(t.Exercises) && t.keys[i] != nil {
			read, _ = t.Exercises[i].Read(t.typed(i))
		}
		rows = append(rows, []any{t.student(), t.ID, i + 1, t.typed(i), read, string(t.mark(i)), lesson.ID(t.student())})
	}
	if code, marked := t.handedCode(); t.Challenge != nil && code != "" {
		rows = append(rows, []any{t.student(), t.ID, string(theChallenge), code, nil, string(marked), lesson.ID(t.student())})
	}
	columns := []string{"student", "lesson", "exercise", "typed", "answer", "mark", "id"}
	return lab.Table{Columns: columns, Len: len(rows), Row: func(i int) []any { return rows[i] }}
}
