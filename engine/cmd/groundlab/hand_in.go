package main

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"groundlab/engine/input"
	"groundlab/engine/internal/read"
	"groundlab/engine/lesson"
	"groundlab/engine/text"
)

// handIn is one student's saved answers to one lesson. The marks that were saved
// with them are not read, as anyone can edit those.
type handIn struct {
	student, file string
	answers       map[int]answer // by exercise, from 0; the designs follow on
}

// theChallenge is the place of the code among a hand-in's answers.
const theChallenge = -1

// answer is what the student typed, and the number that the page made of it or NaN.
type answer struct {
	typed  string
	number float64
}

// handInSheet is a table of saved answers, with the places of its columns.
type handInSheet struct {
	*read.Table
	file                                        string
	student, id, lesson, exercise, typed, value int
}

func openHandIn(f input.File, encoding string) (*handInSheet, error) {
	if !slices.Contains(read.TableExtensions(".txt"), f.Ext()) {
		return nil, text.M("mark.no_table", "file", f.Name)
	}
	t, err := read.OpenTable(f, read.Encoding(encoding), "student", "lesson", "exercise", "typed", "answer")
	if err != nil {
		return nil, err
	}
	s := &handInSheet{Table: t, file: f.Name, id: t.Column("id"), lesson: t.Column("lesson"), value: t.Column("answer")}
	s.student, s.exercise, s.typed = t.Column("student"), t.Column("exercise"), t.Column("typed", "answer")
	if min(s.student, s.exercise, s.typed) < 0 {
		return nil, text.M("mark.no_columns", "file", f.Name)
	}
	return s, nil
}

// readHandIns reads a file that the page saved, or several of them joined into one.
func readHandIns(f input.File, l lesson.Lesson, encoding string) ([]*handIn, []text.Message, error) {
	s, err := openHandIn(f, encoding)
	if err != nil {
		return nil, nil, err
	}
	var all []*handIn
	open := map[string]*handIn{}
	problem := text.M("mark.no_answers", "file", f.Name)
	for s.Next() {
		if s.cell(s.exercise) == s.Header[s.exercise] { // the header of a further file
			continue
		}
		named, err := lesson.Find(cmp.Or(s.cell(s.lesson), l.ID))
		if err != nil {
			return nil, nil, text.M("mark.at_line", "file", f.Name, "line", s.Line, "cause", err)
		}
		if named.ID != l.ID {
			problem = text.M("mark.other_lesson", "file", f.Name, "lesson", named.ID)
			continue
		}
		student, exercise, err := s.whose(l)
		if err != nil {
			return nil, nil, err
		}
		h := open[lesson.ID(student)]
		if h == nil || h.has(exercise) {
			h = &handIn{student: student, file: f.Name, answers: map[int]answer{}}
			all, open[lesson.ID(student)] = append(all, h), h
		}
		h.answers[exercise] = s.answer()
	}
	if s.Err() == nil && len(all) == 0 {
		return nil, nil, problem
	}
	return all, s.Warnings, s.Err()
}

func (h *handIn) has(exercise int) bool {
	_, has := h.answers[exercise]
	return has
}

// outOf counts the exercises on the lesson's path, and the further ones that were handed in.
func (h *handIn) outOf(l lesson.Lesson) int {
	path, further := l.ExercisePath()
	return len(path) + len(slices.DeleteFunc(further, func(i int) bool { return !h.has(i) }))
}

// cell gives a cell of the current row, without the apostrophe that kept a
// spreadsheet from running it.
func (s *handInSheet) cell(column int) string {
	if column < 0 {
		return ""
	}
	return strings.Clone(strings.TrimPrefix(s.Row[column], "'"))
}

// whose gives the current row's student, and its exercise from 0.
func (s *handInSheet) whose(l lesson.Lesson) (student string, exercise int, err error) {
	student = s.cell(s.student)
	kept, _ := strings.CutPrefix(s.cell(s.id), "#")
	const exactDigits = 15
	switch {
	case kept != "" && (student == "" || lesson.Rewritten(student) || len(kept) > exactDigits && strings.HasSuffix(student, "0")):
		student = kept // a spreadsheet rounds a long number, and leaves this column alone
	case kept != "" && lesson.ID(kept) != lesson.ID(student) && s.cell(s.exercise) == "1":
		s.Warnings = append(s.Warnings, text.M("mark.two_ids", "file", s.file, "student", read.Clip(student), "id", read.Clip(kept)))
	case student == "":
		return "", 0, text.M("mark.no_student", "file", s.file, "line", s.Line)
	case lesson.Rewritten(student):
		return "", 0, text.M("mark.rewritten_id", "file", s.file, "line", s.Line, "id", read.Clip(student))
	}
	if strings.ContainsRune(student, '\uFFFD') {
		return "", 0, text.M("mark.garbled_id", "file", s.file, "line", s.Line)
	}
	if l.Challenge != nil && s.cell(s.exercise) == "challenge" {
		return student, theChallenge, nil
	}
	exercises := len(l.Exercises) + len(l.Designs)
	n, _ := s.Number(s.exercise)
	if n != math.Trunc(n) || n < 1 || n > float64(exercises) {
		return "", 0, text.M("mark.no_exercise", "file", s.file, "line", s.Line, "exercise", read.Clip(s.cell(s.exercise)), "last", exercises)
	}
	return student, int(n) - 1, nil
}

func (s *handInSheet) answer() answer {
	a := answer{s.cell(s.typed), math.NaN()}
	if s.value >= 0 {
		a.number, _ = s.Number(s.value)
	}
	return a
}

// read reads what was typed. Where a spreadsheet has made that into a date or given
// a count decimals, the page's own reading of it stands in.
func (a answer) read(e lesson.Exercise) (float64, error) {
	x, err := e.Read(a.typed)
	if err != nil && !math.IsNaN(a.number) {
		return e.Read(strconv.FormatFloat(a.number, 'f', -1, 64))
	}
	return x, err
}
