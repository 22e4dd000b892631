// Package lesson holds the course: guided steps, in which a student predicts what
// one knob will do; exercises, whose answers follow from the student's id; and
// designs, which any settings that reach the goals answer; and a challenge, which code does.
// A lesson is one text file; docs/lessons.md gives its format.
package lesson

import (
	"embed"
	"maps"
	"slices"
	"strings"
	"sync"

	"groundlab/engine/lab"
	"groundlab/engine/text"
)

// Lesson is a path through one lab.
type Lesson struct {
	ID          string
	Title, Lead Text
	Steps       []Step
	Exercises   []Exercise
	// Example is what the lesson opens on, or nil if it opens on its first step.
	Example *Task
	Designs []Design
	// Challenge is the code to write, or nil.
	Challenge *Challenge

	path      []int // by step=N, or nil for every part in its order
	pathEntry entry
	file      string
	chinese   *Lesson // where its settings differ on the Chinese page
}

// In gives the lesson with the settings that it has in one language.
func (l Lesson) In(lang text.Lang) Lesson {
	if lang == text.Chinese && l.chinese != nil {
		return *l.chinese
	}
	return l
}

// Numbered counts the steps that are numbered by their place, which come before any with a [Step.Number].
func (l Lesson) Numbered() int {
	if i := slices.IndexFunc(l.Steps, func(s Step) bool { return s.Number != 0 }); i >= 0 {
		return i
	}
	return len(l.Steps)
}

// Text is a template in both languages; see [text.Catalog.Parts].
type Text struct {
	English string `json:"en"`
	Chinese string `json:"zh"`
}

// In returns the template in one language.
func (t Text) In(lang text.Lang) string {
	if lang == text.Chinese {
		return t.Chinese
	}
	return t.English
}

// Task is what all the parts of a lesson share: some words about an experiment.
type Task struct {
	Title, Ask Text
	Experiment string
	// Knobs are the settings to start from, and View the page's view state.
	Knobs, View map[string]string
	// Show names the knobs whose controls the student gets.
	Show []string
	// Figures names the picture before and after a step's move: "" for the page's
	// main one, "none", or the id of one of its sections or close-ups.
	Figures [2]string

	names   map[string]string // the formulas that have a name
	entries []entry           // its lines in the file
}

// Values fills the placeholders of an example's or a design's Ask from a result.
// While there is none, each stands as "…".
func (t Task) Values(r *lab.Result) map[string]any {
	values, _ := scope{before: r, after: r, names: t.names}.fill(t.Ask) // [Check] rules errors out
	return values
}

// with returns the task's knobs with some changed.
func (t Task) with(changes map[string]string) map[string]string {
	knobs := maps.Clone(t.Knobs)
	maps.Copy(knobs, changes)
	return knobs
}

//go:embed lessons/*.txt
var files embed.FS

func load() ([]Lesson, error) {
	entries, _ := files.ReadDir("lessons") // they are compiled in
	var lessons []Lesson
	for _, entry := range entries {
		source, _ := files.ReadFile("lessons/" + entry.Name())
		l, err := parse(entry.Name(), string(source))
		if err != nil {
			return nil, err
		}
		lessons = append(lessons, l)
	}
	return lessons, nil
}

var all = sync.OnceValue(func() []Lesson {
	lessons, err := load()
	if err != nil {
		panic(err) // the build calls [Check]
	}
	return lessons
})

// All lists the lessons in teaching order. The caller must not change them.
func All() []Lesson { return all() }

// Find returns the lesson with that id.
func Find(id string) (Lesson, error) {
	var ids []string
	for _, l := range all() {
		if strings.EqualFold(l.ID, id) {
			return l, nil
		}
		ids = append(ids, l.ID)
	}
	return Lesson{}, text.M("lesson.unknown", "lesson", id, "lessons", ids)
}
