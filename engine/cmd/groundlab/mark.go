package main

import (
	"cmp"
	"slices"

	"groundlab/engine/input"
	"groundlab/engine/internal/read"
	"groundlab/engine/lab"
	"groundlab/engine/lab/challenge"
	"groundlab/engine/lesson"
	"groundlab/engine/text"
)

// markRow is one student's marks for one lesson.
type markRow struct {
	Student    string `json:"student"`
	Right      int    `json:"right"`
	Of         int    `json:"of"`
	DesignsMet int    `json:"designs_met"`
	Designs    int    `json:"designs"`
	ID         string `json:"id"`
	File       string `json:"file"`
	// ChallengeMark is nil unless the challenge was marked.
	*ChallengeMark
}

func mark(c invocation) error {
	format, err := c.choice("format", "text", "json", "csv")
	if err != nil {
		return err
	}
	if len(c.words) > 0 && c.words[0] == challenge.ID {
		return c.markFiles(format)
	}
	l, err := c.lesson()
	if err != nil {
		return err
	}
	students, err := c.handIns(l)
	if err != nil {
		return err
	}
	examiner, err := c.lessonExaminer(l, students)
	if err != nil {
		return err
	}
	var rows []markRow
	for _, handIns := range students {
		row, err := c.best(l, handIns, examiner)
		if err != nil {
			return err
		}
		rows = append(rows, row)
	}
	slices.SortFunc(rows, func(a, b markRow) int { return cmp.Compare(a.ID, b.ID) })
	columns := []string{"student", "right", "of", "designs_met", "designs", "id", "file"}
	if examiner != nil {
		columns = append(columns, "score", "low", "high", "goal_met", "failure")
	}
	return c.printRows(format, rows, lab.Table{Columns: columns, Len: len(rows), Row: func(i int) []any {
		r := rows[i]
		row := []any{r.Student, r.Right, r.Of, r.DesignsMet, r.Designs, r.ID, r.File}
		if examiner != nil {
			row = append(row, r.Score, r.Low, r.High, r.GoalMet, r.Failure)
		}
		return row
	}})
}

// merit orders one student's hand-ins: by what they got right, and then by the code's score.
func (r markRow) merit() float64 {
	merit := float64(r.Right + r.DesignsMet)
	if r.ChallengeMark == nil || r.Score == nil {
		return merit
	}
	if r.GoalMet {
		merit++
	}
	return merit + r.Score.(float64)/2
}

// handIns gives each student's hand-ins, and names the files that hold none.
func (c invocation) handIns(l lesson.Lesson) ([][]*handIn, error) {
	encoding, err := c.choice("encoding", read.Encodings()...)
	if err != nil {
		return nil, err
	}
	paths := slices.Concat(c.options["file"], c.words[1:]) // a shell expands --file *.csv
	if len(paths) == 0 {
		return nil, text.M("mark.no_files")
	}
	files, err := c.unpack(paths)
	if err != nil {
		return nil, err
	}
	slices.SortStableFunc(files, func(a, b input.File) int { return cmp.Compare(a.Name, b.Name) })
	var students [][]*handIn
	places := map[string]int{}
	for _, f := range files {
		found, warnings, err := readHandIns(f, l, encoding)
		if err != nil {
			found, warnings = nil, []text.Message{text.M("mark.unreadable", "cause", err)}
		}
		c.warn(warnings)
		for _, h := range found {
			at, known := places[lesson.ID(h.student)]
			if !known {
				at = len(students)
				students, places[lesson.ID(h.student)] = append(students, nil), at
			}
			students[at] = append(students[at], h)
		}
	}
	if len(students) == 0 {
		return nil, text.M("mark.nothing", "lesson", l.ID)
	}
	return students, nil
}

// best marks all of one student's hand-ins. The page allows any number of tries,
// so the best one counts.
func (c invocation) best(l lesson.Lesson, handIns []*handIn, examiner *examiner) (best markRow, err error) {
	cache := lab.NewCache(cacheBytes) // no two students share a world
	var keys []float64
	for _, e := range l.Exercises {
		_, knobs := e.Deal(handIns[0].student)
		result, err := lab.Run(c.ctx, lab.Request{Experiment: e.Experiment, Knobs: knobs, Cache: cache})
		if err != nil {
			return best, err
		}
		key, _ := result.Metric(e.Metric)
		keys = append(keys, key)
	}
	var files []string
	for i, h := range handIns {
		row := markRow{h.student, c.countRight(l, h, keys), h.outOf(l), c.countMet(l, h, cache), len(l.Designs), lesson.ID(h.student), h.file, examiner.markChallenge(l.Challenge, h)}
		if i == 0 || row.merit() > best.merit() {
			best = row
		}
		files = append(files, h.file)
	}
	if len(handIns) > 1 {
		c.warn([]text.Message{text.M("mark.repeated", "student", read.Clip(best.Student), "n", len(files), "files", files, "file", best.File)})
	}
	return best, nil
}

func (c invocation) countRight(l lesson.Lesson, h *handIn, keys []float64) (right int) {
	for i, e := range l.Exercises {
		if !h.has(i) {
			continue
		}
		x, err := h.answers[i].read(e)
		if err == nil && e.Accepts(x, keys[i]) {
			right++
		}
		c.warnOfAnswer(h, i, err)
	}
	return right
}

func (c invocation) countMet(l lesson.Lesson, h *handIn, cache *lab.Cache) (met int) {
	for i, d := range l.Designs {
		knobs, err := d.Read(h.student, h.answers[len(l.Exercises)+i].typed)
		var result *lab.Result
		if err == nil {
			result, err = lab.Run(c.ctx, lab.Request{Experiment: d.Experiment, Knobs: knobs, Cache: cache})
		}
		if _, reached := d.Judge(result); err == nil && reached {
			met++
		}
		c.warnOfAnswer(h, len(l.Exercises)+i, err)
	}
	return met
}

// warnOfAnswer names an answer that was given, and could not be marked.
func (c invocation) warnOfAnswer(h *handIn, exercise int, err error) {
	if err != nil && h.answers[exercise].typed != "" {
		c.warn([]text.Message{text.M("mark.bad_answer", "file", h.file, "exercise", exercise+1, "cause", err)})
	}
}
