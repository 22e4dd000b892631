package course

import (
	"slices"
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"groundlab/engine/lab"
	"groundlab/engine/lesson"
	"groundlab/site/internal/kit"
	"groundlab/site/internal/link"
	"groundlab/site/internal/pages"
	"groundlab/site/internal/panel"
	"groundlab/site/internal/runner"
	"groundlab/site/internal/screen"
	"groundlab/site/internal/track"
)

// tour is a lesson, open at one of its stops.
type tour struct {
	progress
	sources panel.Sources
	// runs are those that the stop needs beside its panel's.
	runs  []*runner.Run
	stop  stop
	track track.Track
	// prose words the lesson's own text, with the glossary's terms linked.
	prose *kit.Ctx
	out   screen.Screen
}

// Lesson is the screen of #/lesson/ID?step=N; see [progress.name].
func Lesson(c *kit.Ctx, sources panel.Sources, id string) screen.Drawing {
	l, err := lesson.Find(id)
	if err != nil {
		return screen.NotFound(c)
	}
	return open(c, sources, l)
}

func open(c *kit.Ctx, sources panel.Sources, l lesson.Lesson) screen.Drawing {
	t := &tour{progress: newProgress(c, l, sources), sources: sources, prose: c.Glossed(labOf(l))}
	t.track, _ = track.OfLesson(l.ID)
	t.out = screen.Screen{Lab: "lessons", State: "ready", Link: c.Link}
	notice := t.findStop()
	body := t.declare()
	return func() screen.Screen {
		t.out.Title = t.title(t.stop) + " · " + l.Title.In(c.Lang)
		t.out.Main = kit.Div("course lab-"+t.track.ID+" at-"+string(t.stop.kind), t.bar(), notice, body(), kit.Region("terms", t.prose.Meanings()))
		if t.state() != "ready" {
			t.out.State = t.state()
		} else if slices.ContainsFunc(t.runs, func(run *runner.Run) bool { return run.Result == nil }) {
			t.out.State = "error"
		}
		return t.out
	}
}

// findStop goes to the link's stop, or else to the first with a notice.
func (t *tour) findStop() (notice g.Node) {
	stops, asked := slices.Concat(t.stops(), t.further()), strings.TrimSpace(t.Link.Get("step"))
	name := asked
	if n, err := strconv.Atoi(asked); err == nil {
		name = strconv.Itoa(n)
	}
	at := slices.IndexFunc(stops, func(s stop) bool { return t.name(s) == name })
	t.stop = stops[max(0, at)]
	if at >= 0 || asked == "" {
		return nil
	}
	last := len(stops) - t.count(theExample) - t.count(theChallenge)
	return kit.Callout(kit.Warn, h.Role("alert"), g.Text(t.T("course.no_step", "step", kit.Clip(asked, 20), "last", last)))
}

// declare declares the stop's runs, and returns what draws it once they are done.
func (t *tour) declare() func() g.Node {
	switch t.stop.kind {
	case theExample:
		return t.example(*t.Example)
	case aStep:
		return t.step(t.Steps[t.stop.index])
	case anExercise:
		return t.exercise(t.stop.index)
	case aDesign:
		return t.design(t.Designs[t.stop.index])
	case theChallenge:
		return t.challenge(*t.Challenge)
	}
	return t.summary
}

// example shows one case to look at, with nothing to predict. Its words follow its knobs.
func (t *tour) example(task lesson.Task) func() g.Node {
	s := t.open(task, task.Knobs, t.Link)
	return func() g.Node {
		t.show(s, task.Figures[0])
		s.View.Headlines = nil
		words := g.Group{t.prose.Lines(task.Ask.In(t.Lang), task.Values(s.Result)), kit.Row(t.onward(true), t.fullPage(s, "course.explore"))}
		return t.layout(words, bench(s, task.Show), nil)
	}
}

// bench is a picture under the controls of the named knobs.
func bench(s *panel.Panel, knobs []string) g.Node {
	own := slices.ContainsFunc(knobs, func(name string) bool { return !slices.Contains(s.Page.Inline, name) })
	return g.Group{g.If(own, kit.Region("dials", kit.Div("card dials", h.ID("dials"), h.FieldSet(controls(s, knobs))))), s.Picture()}
}

func labOf(l lesson.Lesson) string {
	e, _ := lab.Find(l.Steps[0].Experiment)
	return e.Lab
}

// bar is the lesson's title, and a link to each of its stops.
func (t *tour) bar() g.Node {
	var stops g.Group
	for _, s := range t.stops() {
		class, name := "stop", t.place(s)+": "+t.title(s)
		if s.kind != aStep {
			class += " exercise"
		}
		if t.done(s) {
			class, name = class+" done", name+" ✓"
		}
		stops = append(stops, h.A(h.Class(class), h.Href(t.href(s)), kit.Reveal("guide"), kit.Tip(name), h.Aria("label", t.sign(s)+" · "+name),
			g.If(s == t.stop, h.Aria("current", "step")), g.Text(t.sign(s))))
	}
	toTrack := h.A(h.ID("to-track"), h.Href(t.Link.To(track.Path+t.track.ID).String()), kit.Tip(t.T("track."+t.track.ID)), g.Text(t.T("track.number", "n", t.track.Number())))
	return kit.Region("tour-bar", kit.Div("tour-bar", h.ID("tour-bar"), kit.Div("tour-name", g.If(!t.Embed, toTrack), h.H1(g.Text(t.Title.In(t.Lang)))),
		h.Nav(h.Class("stops"), h.Aria("label", t.T("course.stops")), stops)))
}

// layout stands the question and what follows it beside the experiment. On a
// phone the experiment comes between them.
func (t *tour) layout(question, bench, sequel g.Node) g.Node {
	return kit.Div("tour",
		kit.Region("guide", h.Section(h.Class("card guide"), h.ID("guide"), h.TabIndex("-1"), h.Aria("labelledby", "guide-title"),
			h.P(h.Class("eyebrow"), g.Text(t.place(t.stop))), h.H2(h.ID("guide-title"), g.Text(t.title(t.stop))), question)),
		kit.Div("bench", bench),
		kit.Region("sequel", kit.Div("sequel", h.ID("sequel"), h.TabIndex("-1"), sequel)))
}

// onward is the link to the next stop. Until this one is done, it offers to skip it.
func (t *tour) onward(done bool) g.Node {
	next := t.next(t.stop)
	if !done {
		return h.A(h.ID("next"), h.Class("note"), h.Href(t.href(next)), kit.Reveal("guide"), g.Text(t.T("course.skip")))
	}
	return h.A(h.ID("next"), h.Class("button primary"), h.Href(t.href(next)), kit.Reveal("guide"), g.Text(t.T("course.next")))
}

// open declares a task's experiment at the given knobs, as changed by those in the link.
func (t *tour) open(task lesson.Task, knobs map[string]string, own link.Link) *panel.Panel {
	c := *t.Ctx
	c.Link = link.Link{Path: own.Path}.WithAll(knobs).WithAll(task.View).Merge(own.Without("step", "student"))
	c.Embed = c.Embed && task.Figures[1] == "" && slices.Contains([]string{"", "none"}, task.Figures[0]) // a slide has no sections
	page, _ := pages.Find(task.Experiment)
	return t.sources.Panel(&c, page, c.Link.Only(link.IsSetting))
}

// show draws a panel, with the section or close-up of that id as its figure if there is one.
func (t *tour) show(s *panel.Panel, figure string) {
	s.Draw()
	t.out.Panel, t.out.State = s, s.State()
	for _, section := range s.View.Sections {
		if section.ID == figure {
			replace(s, h.H2(g.Text(section.Title)), kit.Div("figure", g.If(section.Half, h.Data("half", "")), section.Body))
		}
	}
	if closeup := s.View.Closeups[figure]; closeup != nil {
		replace(s, kit.Div("figure", h.Data("closeup", figure), closeup()))
	}
	if figure == "none" {
		replace(s)
	}
}

// replace puts another figure in the place of a panel's main one, and of its controls.
func replace(s *panel.Panel, figure ...g.Node) {
	s.View, s.Page.Inline = kit.View{Choices: s.View.Choices, Figure: g.Group(figure)}, nil
}

// fullPage links to a panel on its experiment's own page, in a new tab beside the question.
func (t *tour) fullPage(s *panel.Panel, words string) g.Node {
	to := t.Link.To(s.Page.Experiment).Merge(s.Link.Only(func(name string) bool { return !t.Link.Has(name) || t.Public(t.Link).Has(name) }))
	return h.A(h.ID("full-page"), h.Class("note"), h.Href(t.Base+to.String()), h.Target("_blank"), g.Text(t.T(words)+" ↗"))
}

// need declares a run that has no picture.
func (t *tour) need(experiment string, knobs map[string]string) *runner.Run {
	settings := link.Link{}.WithAll(knobs) // so that it is the very run that a picture at those settings has
	run := t.sources.Batch.Need(lab.Request{Experiment: experiment, Knobs: settings.Knobs(), Example: settings.Get("example")})
	t.runs = append(t.runs, run)
	return run
}
