package site

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"groundlab/engine/lab"
	"groundlab/engine/lesson"
	"groundlab/site/internal/kit"
	"groundlab/site/internal/link"
)

// drawStop draws a lesson's link in both languages, and gives the English.
func drawStop(t *testing.T, app *App, hash string) (html string) {
	t.Helper()
	for _, lang := range []string{"zh", "en"} {
		app.sent = kit.Sheet{}
		frame, err := app.Render(t.Context(), Request{Link: hash, Lang: lang})
		if html = frame.HTML; err != nil || frame.State != "ready" || unworded(html) != "" || repeatedID(html) != "" {
			t.Fatalf("%s in %s is %q, lacks %q, repeats the id %q, error %v", hash, lang, frame.State, unworded(html), repeatedID(html), err)
		}
	}
	return html
}

func TestEveryStepHidesItsResultUntilThePredictionAndTheMove(t *testing.T) {
	for _, l := range lesson.All() {
		app, _ := New(nil)
		for i, s := range l.Steps {
			t.Run(fmt.Sprint(l.ID, "/", i+1), func(t *testing.T) {
				start := link.Parse(fmt.Sprintf("#/lesson/%s?step=%d", l.ID, l.StepNumber(i)))
				predicted := start.With("ui.my."+l.ID, strings.Repeat("-", i)+"a")
				for _, early := range []link.Link{start, start.With(s.Knob, s.To), predicted} {
					if html := drawStop(t, app, early.String()); strings.Contains(html, "card why") || strings.Contains(html, `class="now"`) {
						t.Errorf("%s shows the result", early)
					} else if n := strings.Count(html, "data-draw="); n != len(s.Gauges) {
						t.Errorf("%s has %d charts to guess on", early, n)
					}
				}
				html := drawStop(t, app, predicted.With(s.Knob, s.To).String())
				if !strings.Contains(html, "card why") || !strings.Contains(html, `id="knob-`+s.Knob+`"`) {
					t.Error("the explanation or the knob is missing")
				}
				checkFigure(t, app, s.Task, s.Knobs, s.Figures[0])
				checkFigure(t, app, s.Task, s.After(), s.Figures[1])
			})
		}
	}
}

// checkFigure fails if the experiment's page has no section of that id.
func checkFigure(t *testing.T, app *App, task lesson.Task, knobs map[string]string, figure string) {
	if figure == "" || figure == "none" {
		return
	}
	app.sent = kit.Sheet{}
	var closeups kit.Closeups
	frame, _ := app.Render(t.Context(), Request{Link: link.Link{Path: task.Experiment}.WithAll(knobs).WithAll(task.View).String()})
	if app.last != nil {
		closeups = app.last.View.Closeups
	}
	if !strings.Contains(frame.HTML, `id="section-`+figure+`"`) && closeups[figure] == nil {
		t.Errorf("%s has no section or close-up %s", task.Experiment, figure)
	}
}

func TestEveryExerciseCanBeReadOffItsPictureAndIsMarked(t *testing.T) {
	for _, l := range lesson.All() {
		for i, e := range l.Exercises {
			t.Run(fmt.Sprint(l.ID, "/", i+1), func(t *testing.T) {
				t.Parallel()
				app, _ := New(nil)
				_, knobs := e.Deal("s1")
				result, err := lab.Run(t.Context(), lab.Request{Experiment: e.Experiment, Knobs: knobs})
				if err != nil {
					t.Fatal(err)
				}
				key, _ := result.Metric(e.Metric)
				shown := kit.NewCtx(link.Link{}, "en", false).Num(key, e.Format)
				at := link.Parse(fmt.Sprintf("#/lesson/%s?step=%d&student=s1", l.ID, l.Numbered()+i+1))
				for _, name := range e.Show {
					at = at.With(name, result.Knobs.Spell(name))
				}
				const toAddUp = "grounded_claims"
				if e.Metric != toAddUp && !strings.Contains(drawStop(t, app, at.String()), shown) {
					t.Errorf("%s does not show %s", at, shown)
				}
				at = at.With(fmt.Sprintf("ui.my.%s.c%d", l.ID, i+1), "1")
				for typed, mark := range map[string]string{shown: "right", "0": "wrong", "<marquee>": "unreadable"} {
					html := drawStop(t, app, at.With(fmt.Sprintf("ui.my.%s.a%d", l.ID, i+1), typed).String())
					if !strings.Contains(html, `data-mark="`+mark) || strings.Contains(html, "<marquee>") {
						t.Errorf("%q is not marked %s, or is not escaped", typed, mark)
					}
				}
				checkFigure(t, app, e.Task, knobs, e.Figures[0])
			})
		}
	}
}

func TestALessonOpensOnItsExampleAndItsStopsKeepTheirNumbers(t *testing.T) {
	app, _ := New(nil)
	index := drawStop(t, app, "#/lessons")
	for _, l := range lesson.All() {
		if !strings.Contains(index, `id="start-`+l.ID+`"`) {
			t.Errorf("no track has the lesson %s", l.ID)
		}
		if l.Example != nil && !strings.Contains(drawStop(t, app, "#/lesson/"+l.ID), "First, an example</p>") {
			t.Errorf("%s does not open on its example", l.ID)
		} else if l.Example != nil {
			checkFigure(t, app, *l.Example, l.Example.Knobs, l.Example.Figures[0])
		}
		for i := range l.Designs {
			drawStop(t, app, fmt.Sprintf("#/lesson/%s?step=%d", l.ID, l.Numbered()+len(l.Exercises)+2+i))
		}
	}
	for step, want := range map[int]string{1: "Step 1 of 9", 10: "Exercise 1 of 3", 13: "End of the lesson", 14: "Design exercise"} {
		if !strings.Contains(drawStop(t, app, fmt.Sprint("#/lesson/grounding?step=", step)), want+"</p>") {
			t.Errorf("step=%d is not %s", step, want)
		}
	}
}

func TestOnlyARightAnswerIsDone(t *testing.T) {
	app, _ := New(nil)
	const first, design = "&ui.my.grounding.c1=1&ui.my.grounding.a1=", "&ui.my.grounding.c4=1&ui.my.grounding.a4="
	for work, done := range map[string]bool{
		first: false, first + "1": false, first + "357": true,
		design + "k%3D0": false, design + "k%3D4%26keep_initials%3Dtrue%26strict%3Dtrue": true,
	} {
		inLesson := strings.Contains(drawStop(t, app, "#/lesson/grounding?step=13&student=s001"+work), ` done"`)
		inIndex := strings.Contains(drawStop(t, app, "#/lessons?student=s001"+work), "1 of 14 done")
		if inLesson != done || inIndex != done {
			t.Errorf("%s is done: %v in the lesson, %v in the index", work, inLesson, inIndex)
		}
	}
}

func TestSavingAsksForAnIDWhichNamesTheFile(t *testing.T) {
	app, _ := New(nil)
	if html := drawStop(t, app, "#/lesson/grounding?step=13&student=+&ui.save=1"); strings.Contains(html, "data-download") || !strings.Contains(html, "Type your student id") {
		t.Error("a guest can save, or is not asked for an id")
	}
	if !strings.Contains(drawStop(t, app, "#/lesson/grounding?step=13&student=CS%2F42"), `data-download="grounding-answers-CS_42.csv"`) {
		t.Error("the id does not name the file")
	}
}

func TestAGaugesEarlierFigureIsOfThePersonOnScreen(t *testing.T) {
	result, _ := lab.Run(t.Context(), lab.Request{Experiment: "generate", Knobs: map[string]string{"entity": "12", "k": "0"}})
	closedBook, _ := result.Metric("precision")
	app, _ := New(nil)
	html := drawStop(t, app, "#/lesson/grounding?step=4&ui.my.grounding=---B&k=5&entity=12")
	if want := fmt.Sprintf(`"was">%.0f%%</span> →`, 100*closedBook); closedBook == 1 || !strings.Contains(html, want) {
		t.Errorf("the gauge does not start at %s", want)
	}
}

func TestALessonSurvivesAnyLinkAndWaitsWithoutComputing(t *testing.T) {
	app, _ := New(nil)
	drawStop(t, app, "#/lessons?ui.my.grounding=Zz%FF-A&student=%3Cb%3E")
	if html := drawStop(t, app, "#/lesson/grounding?step=99&ui.my.grounding=%00zZ"); !strings.Contains(html, "There is no step") {
		t.Error("a step out of range is not named")
	}
	for step := range 15 {
		fresh, _ := New(nil)
		frame := fresh.Waiting(Request{Link: fmt.Sprintf("#/lesson/grounding?step=%d&ui.my.grounding=AAAAAAAAA&ui.my.grounding.a1=5&ui.my.grounding.c1=1", step)})
		if frame.State != "busy" || unworded(frame.HTML) != "" {
			t.Errorf("step %d waits as %q, and lacks %q", step+1, frame.State, unworded(frame.HTML))
		}
	}
}

func TestATermIsLinkedOnceAndOnlyAsAWholeWord(t *testing.T) {
	c := kit.NewCtx(link.Link{}, "en", false).Glossed("grounding")
	var html strings.Builder
	_ = c.Markup("Storage disclaims `claim` {v}: Intrinsic hallucinations, claims, a claim.", map[string]any{"v": "claim"}).Render(&html)
	var linked []string
	for _, rest := range strings.Split(html.String(), "popovertarget=")[1:] {
		linked = append(linked, rest[strings.Index(rest, ">")+1:strings.Index(rest, "<")])
	}
	if !slices.Equal(linked, []string{"Intrinsic hallucinations", "claims"}) {
		t.Errorf("the linked words are %q", linked)
	}
}
