package audit

import (
	"slices"
	"strings"
	"unicode/utf8"

	"groundlab/engine/input"
	"groundlab/engine/internal/read"
	"groundlab/engine/lab/internal/experiment"
	"groundlab/engine/sdtm/qcplan"
	"groundlab/engine/search"
	"groundlab/engine/text"
)

const maxQuestions = 20_000

func questionExtensions() []string { return read.TableExtensions(".txt") }

// question is one row of a calibration file.
type question struct {
	search.Question
	heldOut bool // it takes no part in choosing the threshold
}

// questionFiles gives the user's questions, or else those of the built-in plan.
func questionFiles(in *experiment.Input, plan loadedPlan) ([]input.File, read.Encoding, error) {
	switch own := in.FilesWith(questionExtensions()...); {
	case in.Own && len(own) > 0:
		return own, read.Encoding(in.Text("encoding")), nil
	case in.Own && len(plan.Files) > 0: // our labels say nothing of what another plan answers
		return nil, "", text.M("calibrate.no_questions")
	}
	return []input.File{qcplan.Questions(plan.Lang)}, "", nil
}

// loadQuestions pools the files. Beside a file of questions, one that lacks their
// columns is some other table, and is only warned of.
func loadQuestions(in *experiment.Input, plan loadedPlan) ([]question, error) {
	files, encoding, err := questionFiles(in, plan)
	if err != nil {
		return nil, err
	}
	var (
		questions []question
		unfit     []text.Message
	)
	for _, f := range files {
		table, err := openQuestions(f, encoding)
		if err != nil {
			unfit = append(unfit, text.Of(err))
			continue
		}
		for table.Next() {
			q, err := table.question()
			if err != nil {
				return nil, err
			}
			questions = append(questions, q)
			if len(questions) > maxQuestions {
				return nil, text.M("calibrate.too_many", "limit", maxQuestions)
			}
		}
		if err := table.Err(); err != nil {
			return nil, err
		}
		in.Warn(table.Warnings...)
	}
	if len(unfit) == len(files) {
		return nil, text.M("calibrate.unfit", "cause", unfit[0])
	}
	in.Warn(unfit...)
	dropUnknownSections(in, plan.Base, questions)
	return questions, nil
}

// questionTable is an open file of questions. An optional column is −1 if absent.
type questionTable struct {
	*read.Table
	file                                string
	query, answerable, section, heldOut int
}

func openQuestions(f input.File, encoding read.Encoding) (t questionTable, err error) {
	t.Table, err = read.OpenTable(f, encoding, "query", "answerable")
	if err != nil {
		return t, err
	}
	t.query, err = t.Require("query", "question")
	if err != nil {
		return t, err
	}
	t.answerable, err = t.Require("answerable")
	t.file, t.section, t.heldOut = f.Name, t.Column("section"), t.Column("held_out")
	return t, err
}

func (t questionTable) question() (q question, err error) {
	q.Query = strings.Clone(t.Row[t.query])
	if q.Query == "" || utf8.RuneCountInString(q.Query) > maxQueryChars {
		return q, text.M("calibrate.bad_query", "file", t.file, "line", t.Line, "limit", maxQueryChars)
	}
	q.Answerable, err = t.flag(t.answerable)
	if err != nil {
		return q, err
	}
	if t.section >= 0 && q.Answerable && !read.Missing(t.Row[t.section]) {
		// Some spreadsheets take 4.1 for a number, and write it with a comma.
		q.Section = strings.ReplaceAll(strings.Trim(t.Row[t.section], "§. "), ",", ".")
	}
	if t.heldOut >= 0 && t.Row[t.heldOut] != "" {
		q.heldOut, err = t.flag(t.heldOut)
	}
	return q, err
}

func (t questionTable) flag(column int) (bool, error) {
	value, ok := read.Bool(t.Row[column])
	if !ok {
		return false, text.M("calibrate.bad_flag", "file", t.file, "line", t.Line, "column", read.Clip(t.Header[column]), "value", read.Clip(t.Row[column]))
	}
	return value, nil
}

// dropUnknownSections unlabels the questions whose section the plan lacks, which
// could otherwise never count as found.
func dropUnknownSections(in *experiment.Input, base *search.RuleBase, questions []question) {
	known := map[string]bool{"": true}
	for _, c := range base.Chunks() {
		known[c.Section] = true
	}
	var unknown []string
	count := 0
	for i, q := range questions {
		if known[q.Section] {
			continue
		}
		if label := read.Clip(q.Section); len(unknown) < 5 && !slices.Contains(unknown, label) {
			unknown = append(unknown, label)
		}
		questions[i].Section = ""
		count++
	}
	if count > 0 {
		in.Warn(text.M("calibrate.unknown_sections", "count", count, "sections", unknown))
	}
}
