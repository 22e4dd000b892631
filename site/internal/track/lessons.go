package track

import (
	"cmp"
	"slices"
	"strconv"

	"groundlab/engine/lesson"
	"groundlab/site/internal/link"
)

// taughtAs gives, for a page that exists for the user's files, the page that teaches its method.
var taughtAs = map[string]string{"check-text": "selfcheck", "evaluate": "check-rag", "rank-samples": "best-of-n"}

// Teaching finds the lesson to take for an experiment, and the link to its first step on it.
// That is the lesson with most such steps, in the page's own track if it has one. A page
// that no step shows gets the start of its track's first lesson.
func Teaching(experiment string) (best lesson.Lesson, to link.Link) {
	experiment = cmp.Or(taughtAs[experiment], experiment)
	own, onTrack := OfPage(experiment)
	most := -1
	for _, l := range lesson.All() {
		if onTrack && !slices.Contains(own.Lessons, l.ID) {
			continue
		}
		steps, _ := l.StepPath()
		steps = slices.DeleteFunc(steps, func(i int) bool { return l.Steps[i].Experiment != experiment })
		if len(steps) <= most {
			continue
		}
		best, to, most = l, link.Link{Path: "lesson/" + l.ID}, len(steps)
		if most > 0 {
			to = to.With("step", strconv.Itoa(l.StepNumber(steps[0])))
		}
	}
	return best, to
}

// Examining finds the lesson that sets the track's challenge, and the link to that.
func (t Track) Examining() (lesson.Lesson, link.Link) {
	l, _ := lesson.Find(t.ID)
	return l, link.Link{Path: "lesson/" + l.ID}.With("step", "challenge")
}

// Step finds the step of a lesson that a link calls step=N.
func Step(id, name string) (lesson.Step, bool) {
	l, _ := lesson.Find(id)
	for i, step := range l.Steps {
		if strconv.Itoa(l.StepNumber(i)) == name {
			return step, true
		}
	}
	return lesson.Step{}, false
}
