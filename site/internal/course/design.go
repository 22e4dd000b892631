package course

import (
	"slices"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"groundlab/engine/lesson"
	"groundlab/site/internal/kit"
	"groundlab/site/internal/link"
	"groundlab/site/internal/panel"
)

// design sets goals, and measures the student's knobs against them as they move.
func (t *tour) design(d lesson.Design) func() g.Node {
	i := t.answerOf(t.stop)
	allowed := t.Link.Only(func(name string) bool { return !link.IsSetting(name) || slices.Contains(d.Show, name) })
	s := t.open(d.Task, d.Start(t.student()), allowed)
	s.Movable = d.Show
	return func() g.Node {
		t.show(s, d.Figures[0])
		s.View.Headlines = nil // the goals stand for them
		var answer link.Link
		for _, name := range d.Show {
			answer = answer.With(name, s.Knobs.Spell(name))
		}
		values := d.Values(s.Result)
		var reply g.Node
		marked, check := t.mark(i), kit.Set(t.answerParam(i), answer.Query(), t.checkedParam(i), 1, "ui.tried", nil)
		_, met := d.Judge(s.Result)
		if marked == right && !(met && s.Current()) { // a design that misses does not replace an accepted one
			check = kit.Set("ui.tried", answer.Query())
		}
		switch {
		case marked == right && !met && s.Current() && t.UI("tried") == answer.Query():
			marked = wrong
			reply = kit.Div("card why warn", h.H3(g.Text(t.T("course.design_wrong"))), t.hint(d.Hint, d.Show, s, values),
				h.P(g.Text(t.T("course.design_kept")+" "), h.A(h.ID("accepted"), h.Href(t.href(t.stop)), g.Text(t.T("course.design_return")))))
		case marked == right:
			reply = kit.Div("card why good", h.H3(g.Text(t.T("course.design_right"))), h.P(g.Text(t.T("course.design_others"))))
		case marked == wrong || marked == unreadable:
			reply = kit.Div("card why warn", h.H3(g.Text(t.T("course.design_wrong"))), t.hint(d.Hint, d.Show, s, values))
		}
		question := g.Group{t.enrolment(), t.prose.Lines(d.Ask.In(t.Lang), values), t.goals(d, s),
			kit.Primary(t.T("course.check_design"), h.ID("check"), check),
			replyBox(marked, reply), kit.Row(t.onward(t.mark(i) == right), t.fullPage(s, "course.work_out"))}
		return t.layout(question, bench(s, d.Show), nil)
	}
}

func (t *tour) goals(d lesson.Design, s *panel.Panel) g.Node {
	figures, _ := d.Judge(s.Result)
	var items g.Group
	for i, goal := range d.Goals {
		bound := "course.at_least"
		if goal.AtMost {
			bound = "course.at_most"
		}
		standing := kit.Badge(kit.Plain, "…")
		if s.Current() {
			figure := t.Num(figures[i], goal.Format)
			standing = kit.Verdict(goal.Met(figures[i]), figure, figure)
		}
		items = append(items, h.Li(h.Span(g.Text(t.T(bound, "figure", goal.Label.In(t.Lang), "target", t.Num(goal.Target, goal.Format)))), standing))
	}
	return h.Ul(h.Class("marks goals"), items)
}
