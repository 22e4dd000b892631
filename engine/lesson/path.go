package lesson

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A step or an exercise keeps its place in the file for ever, since links, predictions
// and answers are stored by it. The path says in which order a student meets them.

// StepNumber gives the step=N of step i.
func (l Lesson) StepNumber(i int) int { return cmp.Or(l.Steps[i].Number, i+1) }

// ExerciseNumber gives the step=N of exercise i.
func (l Lesson) ExerciseNumber(i int) int { return l.Numbered() + i + 1 }

// StepPath gives the indexes of the steps on the lesson's path, in order, and of the further ones.
func (l Lesson) StepPath() (path, further []int) { return l.split(len(l.Steps), l.StepNumber) }

// ExercisePath is [Lesson.StepPath] for the exercises.
func (l Lesson) ExercisePath() (path, further []int) {
	return l.split(len(l.Exercises), l.ExerciseNumber)
}

func (l Lesson) split(n int, number func(int) int) (path, further []int) {
	for i := range n {
		if l.path == nil || slices.Contains(l.path, number(i)) {
			path = append(path, i)
		} else {
			further = append(further, i)
		}
	}
	slices.SortStableFunc(path, func(a, b int) int { return slices.Index(l.path, number(a)) - slices.Index(l.path, number(b)) })
	return path, further
}

func (l *Lesson) setPath(e entry) error {
	l.pathEntry = e
	for word := range strings.FieldsSeq(e.rest) {
		n, err := strconv.Atoi(word)
		if err != nil {
			return fmt.Errorf("%q is not the step=N of a step or an exercise", word)
		}
		l.path = append(l.path, n)
	}
	return nil
}

func (l Lesson) checkPath() error {
	steps, _ := l.StepPath()
	exercises, _ := l.ExercisePath()
	if l.path != nil && (len(steps) == 0 || len(steps)+len(exercises) != len(l.path)) {
		return l.fault(l.pathEntry, errors.New("it needs a step, and each number must be a step's or an exercise's, given once"))
	}
	return nil
}
