package work

import (
	"strings"

	"groundlab/engine/lesson"
	"groundlab/site/internal/link"
)

func inCourse(l link.Link) bool { return l.Path == "lessons" || strings.HasPrefix(l.Path, "lesson/") }

const unnamed = Answers + "/"

func answersOf(id string) string {
	if strings.TrimSpace(id) == "" {
		return unnamed
	}
	return unnamed + lesson.ID(id)
}

// enrol gives a lesson's link its student, and returns the scope of their answers. A link
// that names nobody is the last student's, unless it brings answers.
//
// Answers that were given with no id go to the first id that is then typed. While it is
// being typed they are only lent, so that the ids on the way get none.
func (w *Work) enrol(l link.Link, naming string) (named link.Link, scope string) {
	kept := w.Get(student)
	id := kept.Get("id")
	if l.Has("student") || len(l.Only(link.IsProgress).Names()) > 0 {
		id = l.Get("student")
	} else if id != "" {
		l = l.With("student", id)
	}
	w.Put(student, link.Link{}.With("id", id).With("naming", naming).Filled())
	if naming != "" && w.scopes[answersOf(id)] == "" {
		return l, unnamed
	}
	return l, answersOf(id)
}

// finishNaming hands lent answers over, once the typing of an id has ended.
func (w *Work) finishNaming(naming string) {
	kept := w.Get(student)
	if !kept.Has("naming") || kept.Get("naming") == naming {
		return
	}
	if scope := answersOf(kept.Get("id")); w.scopes[scope] == "" {
		lent := w.Get(unnamed)
		w.Put(unnamed, link.Link{})
		w.Put(scope, lent)
	}
	w.Put(student, kept.Without("naming"))
}
