package main

import (
	"maps"
	"slices"
	"strings"

	"groundlab/engine/input"
	"groundlab/engine/lab"
	"groundlab/engine/lab/challenge"
	"groundlab/engine/lesson"
	"groundlab/engine/task"
	"groundlab/engine/text"
)

// codeMark is how one student's code did in the lecturer's worlds. Its figures are nil if there are none.
type codeMark struct {
	Score any `json:"score"`
	Low   any `json:"low"`
	High  any `json:"high"`
	// Failure is why the code has no score.
	Failure string `json:"failure"`
}

// examiner runs students' code in the worlds of a lecturer's secret.
type examiner struct {
	invocation
	knobs map[string]string
	cache *lab.Cache
}

// examiner makes a task's worlds, and says how the engine's method and the starter do there.
func (c invocation) examiner(task string) (*examiner, error) {
	const worldsBytes = 64 << 20
	e := &examiner{c, lesson.Marking(task, c.option("seed")), lab.NewCache(worldsBytes)}
	result, err := lab.Run(c.ctx, lab.Request{Experiment: challenge.ID, Knobs: e.knobs, Cache: e.cache})
	if err != nil {
		return nil, err
	}
	r := result.Value.(*challenge.Result)
	var words []string
	for _, name := range slices.Sorted(maps.Keys(e.knobs)) {
		words = append(words, name+"="+e.knobs[name])
	}
	c.note(text.M("mark.worlds", "cases", r.CaseCount, "baseline", r.Baseline, "reference", r.Reference, "knobs", strings.Join(words, " ")))
	return e, nil
}

// score runs one file. Its failure is the student's, and no error of the command's.
func (e *examiner) score(f input.File) (codeMark, *lab.Result) {
	result, err := lab.Run(e.ctx, lab.Request{Experiment: challenge.ID, Knobs: e.knobs, Files: []input.File{f}, Cache: e.cache})
	if err != nil {
		return codeMark{Failure: text.Of(err).In(e.lang)}, nil
	}
	r := result.Value.(*challenge.Result)
	return codeMark{Score: r.Score, Low: defined(r.Low), High: defined(r.High)}, result
}

func defined(x float64) any {
	if x != x {
		return nil
	}
	return x
}

// fileRow is the mark of one file of code, or of a notebook's outputs.
type fileRow struct {
	Student string `json:"student"`
	codeMark
	File string `json:"file"`
}

// markFiles is "mark challenge": it scores a file for each student, with no lesson.
func (c invocation) markFiles(format string) error {
	name, paths := "", c.options["file"]
	for _, word := range c.words[1:] {
		if value, isTask := strings.CutPrefix(word, "task="); isTask {
			name = value
		} else {
			paths = append(paths, word) // a shell expands --file *.py
		}
	}
	switch {
	case !slices.Contains(task.Names(), name):
		return text.M("mark.no_task", "tasks", task.Names())
	case c.option("seed") == "":
		return text.M("mark.no_seed")
	case len(paths) == 0:
		return text.M("mark.no_files")
	}
	files, err := c.classFiles(paths)
	if err != nil {
		return err
	}
	chosen := c.toMark(files, task.Named(name))
	if !slices.ContainsFunc(chosen, func(f codeFile) bool { return f.fitness > unfit }) {
		return text.M("mark.no_code")
	}
	e, err := c.examiner(name)
	if err != nil {
		return err
	}
	var rows []fileRow
	for _, f := range chosen {
		rows = append(rows, fileRow{f.student, e.markFile(f), f.Name})
	}
	return c.printRows(format, rows, lab.Table{Columns: []string{"student", "score", "low", "high", "file", "failure"}, Len: len(rows), Row: func(i int) []any {
		r := rows[i]
		return []any{r.Student, r.Score, r.Low, r.High, r.File, r.Failure}
	}})
}

func (e *examiner) markFile(f codeFile) codeMark {
	switch {
	case f.fitness == unfit:
		return codeMark{Failure: text.M("mark.not_code").In(e.lang)}
	case f.fitness == taskCode && f.Ext() != ".py": // an editor added .txt, or the name has no ending
		f.Name += ".py"
	}
	marked, result := e.score(f.File)
	if result != nil {
		e.warn(result.Warnings)
	}
	return marked
}

// ChallengeMark is the part of a lesson's marks that its challenge has.
type ChallengeMark struct {
	codeMark
	GoalMet bool `json:"goal_met"`
}

// lessonExaminer is nil where there is no code to mark, or no seed to mark it with.
func (c invocation) lessonExaminer(l lesson.Lesson, students [][]*handIn) (*examiner, error) {
	if l.Challenge != nil && c.option("seed") != "" {
		return c.examiner(l.Challenge.Name())
	}
	if slices.ContainsFunc(slices.Concat(students...), func(h *handIn) bool { return h.has(theChallenge) }) {
		c.warn([]text.Message{text.M("mark.code_unmarked", "cause", text.M("mark.no_seed"))})
	}
	return nil, nil
}

func (e *examiner) markChallenge(goals *lesson.Challenge, h *handIn) *ChallengeMark {
	if e == nil {
		return nil
	}
	if !h.has(theChallenge) {
		return &ChallengeMark{codeMark: codeMark{Failure: text.M("mark.no_challenge").In(e.lang)}}
	}
	marked, result := e.score(input.Bytes("code.py", []byte(h.answers[theChallenge].typed)))
	_, met := goals.Judge(result)
	return &ChallengeMark{marked, met}
}
