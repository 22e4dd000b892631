package audit

import (
	"slices"
	"strings"
	"unicode/utf8"

	"groundlab/engine/internal/read"
	"groundlab/engine/lab/internal/experiment"
	"groundlab/engine/records"
	"groundlab/engine/sdtm/qcplan"
	"groundlab/engine/search"
	"groundlab/engine/text"
)

const maxQuestions, maxQuestionMegabytes = 20_000, 200

func questionExtensions() []string { return records.Extensions(".txt") }

var questionForm = &records.Form{Name: "questions", Parts: []records.Part{
	{Name: "query", Needed: true, Usual: "query, question"},
	{Name: "answerable", Needed: true, Usual: "answerable"},
	{Name: "section", Usual: "section"},
	{Name: "held_out", Usual: "held_out"},
}}

// question is one row of a calibration file.
type labelledQuestion struct {
	search.Question
	heldOut bool // it takes no part in choosing the threshold
}

// questionFiles opens the user's questions, or else those of the built-in plan.
func questionFiles(in *experiment.Input, plan loadedPlan) ([]*records.Reading, error) {
	switch own := in.FilesWith(questionExtensions()...); {
	case in.Own && len(own) > 0:
		return in.Logs(own, questionForm, maxQuestionMegabytes, nil)
	case in.Own && len(plan.Files) > 0: // our labels say nothing of what another plan answers
		return nil, text.M("calibrate.no_questions")
	}
	file, err := records.Open(qcplan.Questions(plan.Lang), questionForm, records.Options{}, in.Progress)
	return []*records.Reading{file}, err
}

// loadQuestions pools the files.
func loadQuestions(in *experiment.Input, plan loadedPlan) (questions []labelledQuestion, err error) {
	files, err := questionFiles(in, plan)
	if err != nil {
		return nil, err
	}
	for _, file := range files {
		tally, err := file.Each(in.Progress, func(r *records.Record) error {
			if len(questions) == maxQuestions {
				return r.Stop(text.M("calibrate.too_many", "limit", maxQuestions))
			}
			if q := readQuestion(r); r.Err() == nil {
				questions = append(questions, q)
			}
			return r.Err()
		})
		if err != nil {
			return nil, err
		}
		in.Warn(tally.Warnings...)
	}
	dropUnknownSections(in, plan.Base, questions)
	return questions, nil
}

func readQuestion(r *records.Record) (q labelledQuestion) {
	flag := func(part string) bool {
		sense := records.SenseOf(r.Text(part))
		if !sense.YesOrNo() && r.Text(part) != "" {
			r.Fail(text.M("calibrate.bad_flag", "column", read.Clip(r.Path(part)), "value", read.Clip(r.Text(part))))
		}
		return sense == records.Yes
	}
	r.Require("query", "answerable")
	q.Query, q.Answerable, q.heldOut = r.Text("query"), flag("answerable"), flag("held_out")
	if utf8.RuneCountInString(q.Query) > maxQueryChars {
		r.Fail(text.M("calibrate.bad_query", "limit", maxQueryChars))
	}
	if section := r.Text("section"); q.Answerable && !read.Missing(section) {
		// Some spreadsheets take 4.1 for a number, and write it with a comma.
		q.Section = strings.ReplaceAll(strings.Trim(section, "§. "), ",", ".")
	}
	return q
}

// dropUnknownSections unlabels the questions whose section the plan lacks, which
// could otherwise never count as found.
func dropUnknownSections(in *experiment.Input, base *search.RuleBase, questions []labelledQuestion) {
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
