package site

import (
	"html"
	"slices"
	"strings"
	"testing"

	"groundlab/engine/lab"
	"groundlab/engine/lab/grounding"
	"groundlab/engine/lesson"
	"groundlab/engine/task"
	"groundlab/engine/world"
	"groundlab/site/internal/kit"
	"groundlab/site/internal/link"
	"groundlab/site/internal/pages"
	"groundlab/site/internal/track"
)

var _ = claim(claims{
	"home.learning.says":       func(s said) bool { return s.number("confidence") > s.number("unseen") && s.number("seen") > 0.9 },
	"home.stranger.says":       func(s said) bool { return resultOf[grounding.TrainResult](s).Asked.Facts == nil },
	"home.stranger.says_known": func(s said) bool { return resultOf[grounding.TrainResult](s).Asked.Facts != nil },
	"home.lie.says": func(s said) bool {
		answers := resultOf[grounding.Ask](s).Answers
		oneLie := func(a grounding.AskAnswer) bool {
			return countWhere(a.Passages(), func(p *world.Passage) bool { return p.Kind == world.Planted }) == 1
		}
		repeats := func(a grounding.AskAnswer) bool { return a.Mistake == "planted" }
		return countWhere(answers, oneLie) == len(answers) && s.number("repeated") == float64(countWhere(answers, repeats))
	},
})

// whole draws all of a link's page, which must be ready.
func whole(t *testing.T, app *App, hash string) Frame {
	t.Helper()
	app.sent = kit.Sheet{}
	frame, err := app.Render(t.Context(), Request{Link: hash})
	if err != nil || frame.State != "ready" || strings.Contains(frame.HTML, `role="alert"`) {
		t.Fatalf("%s is %s: %v", hash, frame.State, err)
	}
	return frame
}

func TestWhatTheHomePageSaysIsTrue(t *testing.T) {
	t.Parallel()
	app, _ := New(nil)
	for _, hash := range []string{"#/", "#/?name=Emil+T.+Lokafen&ui.question=42", "#/?name=%3Cb%3E&lang=zh"} {
		trueSentencesAt(t, app, hash)
	}
}

func TestAStoredLinkToTheHomePagesBiographyOpensIt(t *testing.T) {
	app, _ := New(nil)
	for stored, now := range map[string]string{
		"#/?ui.reveal=1&lang=zh": "#/generate?entity=29&ui.reveal=1&lang=zh",
		"#/?entity=66":           "#/generate?entity=66",
	} {
		if got := whole(t, app, stored).Link; got != now {
			t.Errorf("%s opens %s, and not %s", stored, got, now)
		}
	}
}

func TestTheTracksHoldEveryPageLessonAndChallengeOnce(t *testing.T) {
	var experiments, lessons, tasks []string
	for _, one := range track.All {
		if len(one.Stops) > 5 {
			t.Errorf("%s has %d stops", one.ID, len(one.Stops))
		}
		experiments, lessons, tasks = append(experiments, slices.Concat(one.Stops...)...), append(lessons, one.Lessons...), append(tasks, one.Task)
		if l, _ := one.Examining(); l.Challenge == nil || l.Challenge.Knobs["task"] != one.Task {
			t.Errorf("the lesson %s does not set the challenge %s", l.ID, one.Task)
		}
	}
	for _, page := range pages.All() {
		e, _ := lab.Find(page.Experiment)
		stops := countWhere(experiments, func(id string) bool { return id == e.ID })
		if stops > 1 || stops == 0 && !pages.IsQuestion(e.ID) && e.ID != "challenge" && e.ID != "sweep" {
			t.Errorf("%s is at %d stops", e.ID, stops)
		}
	}
	if !slices.EqualFunc(lessons, lesson.All(), func(id string, l lesson.Lesson) bool { return id == l.ID }) {
		t.Errorf("the tracks' lessons, %v, are not all the lessons in their order", lessons)
	}
	if !slices.Equal(slices.Sorted(slices.Values(tasks)), slices.Sorted(slices.Values(task.Names()))) {
		t.Errorf("the tracks' challenges are %v", tasks)
	}
}

func TestEachMapLeadsToEveryStopOfItsTrack(t *testing.T) {
	t.Parallel()
	app, _ := New(nil)
	for _, one := range track.All {
		_, figure, _ := strings.Cut(whole(t, app, track.Path+one.ID).HTML, `class="flow"`)
		figure, _, _ = strings.Cut(figure, "</ol>")
		for _, stop := range one.Stops {
			if !strings.Contains(figure, `href="#/`+stop[0]+`"`) && !strings.Contains(figure, `href="#/`+stop[0]+`?`) {
				t.Errorf("the map of %s does not lead to %s", one.ID, stop[0])
			}
		}
	}
}

// A class needs five minutes to vote on a step and hear why, three to look at a figure, and fifteen to write a function.
func TestEachPlanFitsNinetyMinutesAndVisitsEveryStop(t *testing.T) {
	for _, one := range track.All {
		visited := map[int]bool{}
		for _, part := range one.Plan {
			needed := 0
			for _, slide := range part.Slides {
				l := link.Parse(slide)
				experiment, minutes := l.Path, 3
				if id, isStep := strings.CutPrefix(l.Path, "lesson/"); isStep {
					step, found := track.Step(id, l.Get("step"))
					if !found || !slices.Contains(one.Lessons, id) {
						t.Errorf("%s is no step of %s", slide, one.ID)
					}
					experiment, minutes = step.Experiment, 5
				} else if l.Path == "challenge" {
					minutes = 15
				}
				visited[one.StopOf(experiment)], needed = true, needed+minutes
			}
			if needed > part.Minutes {
				t.Errorf("%s needs %d minutes and has %d", part.ID, needed, part.Minutes)
			}
		}
		for i, stop := range one.Stops {
			if !visited[i] {
				t.Errorf("the plan of %s leaves out %s", one.ID, stop[0])
			}
		}
		if minutes := one.Starts(len(one.Plan)); minutes != 90 {
			t.Errorf("%s takes %d minutes", one.ID, minutes)
		}
	}
}

func TestEachDeckIsWalkedToItsEndInBothLanguages(t *testing.T) {
	for _, one := range track.All {
		t.Run(one.ID, func(t *testing.T) {
			t.Parallel()
			app, _ := New(nil)
			next := map[string]string{"en": track.DeckPath + one.ID + "?lang=en", "zh": track.DeckPath + one.ID + "?lang=zh"}
			for i := range one.Deck() {
				for lang, hash := range next {
					frame := whole(t, app, hash)
					_, bar, _ := strings.Cut(frame.HTML, `id="deck-bar"`)
					_, rest, more := strings.Cut(bar, `rel="next" href="`)
					if bar == "" || frame.Lang != lang || more != (i+1 < len(one.Deck())) {
						t.Fatalf("slide %d, %s, is in %s, and its bar is %q", i+1, hash, frame.Lang, bar)
					}
					href, _, _ := strings.Cut(rest, `"`)
					next[lang] = html.UnescapeString(href)
				}
			}
		})
	}
}

func TestEachPageHasALessonThatShowsItOrItsStop(t *testing.T) {
	for _, page := range pages.All() {
		if page.Experiment == "challenge" || page.Experiment == "sweep" {
			continue // theirs follow their knobs
		}
		l, to := track.Teaching(page.Experiment)
		own, onTrack := track.OfPage(page.Experiment)
		if _, shown := track.Step(l.ID, to.Get("step")); !shown && !(onTrack && slices.Contains(own.Lessons, l.ID)) {
			t.Errorf("%s leads to %s", page.Experiment, to)
		}
	}
}
