package main

import (
	"maps"
	"math"
	"slices"
	"strings"

	"groundlab/engine/input"
	"groundlab/engine/internal/read"
	"groundlab/engine/lab"
	"groundlab/engine/lesson"
	"groundlab/engine/text"
)

// keyRow is one student's answer to one exercise.
type keyRow struct {
	Student    string         `json:"student"`
	Exercise   int            `json:"exercise"` // from 1
	Experiment string         `json:"experiment"`
	Knobs      map[string]any `json:"knobs"`
	Metric     string         `json:"metric"`
	Answer     any            `json:"answer"` // nil where it is undefined
	Tolerance  float64        `json:"tolerance"`
	ID         string         `json:"id"` // as in the saved answers, however either was typed

	words string // the knobs, as "groundlab run" takes them
}

func answerKey(c invocation) error {
	format, err := c.choice("format", "text", "json", "csv")
	if err != nil {
		return err
	}
	l, err := c.lesson()
	if err != nil {
		return err
	}
	students, err := c.students()
	if err != nil {
		return err
	}
	rows := []keyRow{}
	for _, student := range students {
		cache := lab.NewCache(cacheBytes) // no two students share a world
		for i, e := range l.Exercises {
			row, err := c.solve(e, student, cache)
			if err != nil {
				return err
			}
			row.Exercise = i + 1
			rows = append(rows, row)
		}
	}
	columns := []string{"student", "exercise", "experiment", "metric", "answer", "tolerance", "knobs", "id"}
	return c.printRows(format, rows, lab.Table{Columns: columns, Len: len(rows), Row: func(i int) []any {
		r := rows[i]
		return []any{r.Student, r.Exercise, r.Experiment, r.Metric, r.Answer, r.Tolerance, r.words, r.ID}
	}})
}

// lesson finds the lesson that the command's first word names.
func (c invocation) lesson() (lesson.Lesson, error) {
	if len(c.words) == 0 {
		return lesson.Lesson{}, text.M("lesson.no_lesson")
	}
	return lesson.Find(c.words[0])
}

// printRows prints rows as JSON, or else the same as a table.
func (c invocation) printRows(format string, rows any, table lab.Table) error {
	switch format {
	case "json":
		return c.printJSON(rows)
	case "csv":
		return lab.WriteCSV(c.out, table, c.lang)
	}
	c.printTable(table, table.Len)
	return nil
}

// unpack lists the files at the paths, with each zip's members in its place.
func (c invocation) unpack(paths []string) ([]input.File, error) {
	listed, err := openFiles(paths)
	var files []input.File
	for _, f := range listed {
		members, warnings, err := lab.Unzip([]input.File{f})
		if err != nil {
			warnings = append(warnings, text.Of(err))
		}
		c.warn(warnings)
		files = append(files, members...)
	}
	return files, err
}

// students lists the ids after --student, and then those of each class list.
func (c invocation) students() ([]string, error) {
	students := slices.Concat(c.options["student"], c.words[1:])
	if slices.ContainsFunc(students, func(id string) bool { return strings.TrimSpace(id) == "" }) {
		return nil, text.M("lesson.blank_student")
	}
	if len(c.options["student"]) == 0 && (len(students) > 0 || len(c.options["file"]) == 0) {
		return nil, text.M("lesson.no_students")
	}
	encoding, err := c.choice("encoding", read.Encodings()...)
	if err != nil {
		return nil, err
	}
	files, err := c.unpack(c.options["file"])
	for _, f := range files {
		class, warnings, err := lesson.ReadClass(f, c.option("column"), encoding)
		if err != nil {
			return nil, err
		}
		c.warn(warnings)
		students = append(students, class...)
	}
	if err == nil && len(students) == 0 {
		err = text.M("lesson.no_students")
	}
	return students, err
}

func (c invocation) solve(e lesson.Exercise, student string, cache *lab.Cache) (keyRow, error) {
	_, knobs := e.Deal(student)
	result, err := lab.Run(c.ctx, lab.Request{Experiment: e.Experiment, Knobs: knobs, Cache: cache})
	if err != nil {
		return keyRow{}, err
	}
	var words []string
	for _, name := range slices.Sorted(maps.Keys(knobs)) {
		words = append(words, name+"="+knobs[name])
	}
	row := keyRow{
		Student: student, ID: lesson.ID(student), Experiment: e.Experiment, Knobs: typedKnobs(result, knobs),
		Metric: e.Metric, Tolerance: e.Tolerance, words: strings.Join(words, " "),
	}
	if answer, _ := result.Metric(e.Metric); !math.IsNaN(answer) {
		row.Answer = answer
	}
	return row, nil
}
