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
// A page that no step shows gets the start of its track's first lesson.
func Teaching(experiment string) (lesson.Lesson, link.Link) {
	experiment = cmp.Or(taughtAs[experiment], experiment)
	own, _ := OfPage(experiment)
	lessons := slices.Clone(own.Lessons)
	for _, t := range All {
		lessons = append(lessons, t.Lessons...)
	}
	for _, id := range lessons {
		l, _ := lesson.Find(id)
		if i := slices.IndexFunc(l.Steps, func(s lesson.Step) bool { return s.Experiment == experiment }); i >= 0 {
			return l, link.Link{Path: "lesson/" + id}.With("step", stepName(l, i))
		}
	}
	first, _ := lesson.Find(lessons[0])
	return first, link.Link{Path: "lesson/" + first.ID}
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
		if stepName(l, i) == name {
			return step, true
		}
	}
	return lesson.Step{}, false
}

func stepName(l lesson.Lesson, i int) string { return strconv.Itoa(cmp.Or(l.Steps[i].Number, i+1)) }
