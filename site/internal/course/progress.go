// Package course shows the lessons of package lesson: their index, and each step
// and exercise around its experiment's own picture.
package course

import (
	"slices"
	"strconv"
	"strings"

	"groundlab/engine/lab"
	"groundlab/engine/lesson"
	"groundlab/site/internal/kit"
	"groundlab/site/internal/link"
	"groundlab/site/internal/panel"
	"groundlab/site/internal/runner"
)

// progress is what the student's work records of one lesson:
//
//	ui.my.ID=Ba-C    a letter for each step's prediction, a capital once its knob has moved
//	ui.my.ID.a2=74   the answer typed for exercise 2; the designs follow on, with their knobs
//	ui.my.ID.c2=1    and that it has been handed in for checking
//	ui.my.ID.g3.recall=0.4  where a gauge of step=3 was guessed to go; .g3.recall.8 is that at 8, on the way
//	ui.my.ID.code=…  the code written for the challenge
//	ui.my.ID.accepted=…  and the last such code that met the goal
type progress struct {
	*kit.Ctx
	lesson.Lesson
	// keys has, for each exercise and design, the run that marks its answer, or nil.
	keys []*runner.Run
	// coded is the run of the challenge's code, once the student has run it as it stands.
	coded *runner.Run
	// open is the exercise on show, or −1.
	open int
}

// newProgress declares the runs that mark the student's answers.
func newProgress(c *kit.Ctx, l lesson.Lesson, sources panel.Sources) progress {
	p, batch := progress{Ctx: c, Lesson: l.In(c.Lang), keys: make([]*runner.Run, len(l.Exercises)+len(l.Designs)), open: -1}, sources.Batch
	if step, err := strconv.Atoi(strings.TrimSpace(c.Link.Get("step"))); err == nil && c.Link.Path == "lesson/"+l.ID {
		p.open = step - l.Numbered() - 1
	}
	for i, e := range l.Exercises {
		if _, err := e.Read(p.typed(i)); err == nil && p.checked(i) {
			_, knobs := e.Deal(p.student())
			p.keys[i] = batch.Need(lab.Request{Experiment: e.Experiment, Knobs: knobs})
		}
	}
	for i, d := range l.Designs {
		at := len(l.Exercises) + i
		if knobs, err := d.Read(p.student(), p.typed(at)); err == nil && p.checked(at) {
			p.keys[at] = batch.Need(lab.Request{Experiment: d.Experiment, Knobs: knobs})
		}
	}
	if l.Challenge != nil && p.code() != "" && p.code() == sources.Place.Ran(p.codeParam()) {
		p.coded = batch.Need(lab.Request{Experiment: l.Challenge.Experiment, Knobs: l.Challenge.Practice(p.student(), p.code())})
	}
	return p
}

func (p progress) student() string { return strings.TrimSpace(p.Link.Get("student")) }

func (p progress) param() string { return link.Progress + p.ID }

// prediction gives the choice made at step i, or −1, and whether its knob has moved.
func (p progress) prediction(i int) (choice int, moved bool) {
	letters := p.Link.Get(p.param())
	if i >= len(letters) {
		return -1, false
	}
	choice = int(letters[i]|' ') - 'a'
	if choice < 0 || choice >= len(p.Steps[i].Choices) {
		return -1, false
	}
	return choice, letters[i] < 'a'
}

// withPrediction gives the letters with step i's changed.
func (p progress) withPrediction(i, choice int, moved bool) string {
	letters := make([]byte, len(p.Steps))
	for j := range letters {
		c, m := p.prediction(j)
		if j == i {
			c, m = choice, moved
		}
		switch {
		case c < 0:
			letters[j] = '-'
		case m:
			letters[j] = byte('A' + c)
		default:
			letters[j] = byte('a' + c)
		}
	}
	return strings.TrimRight(string(letters), "-")
}

func (p progress) answerParam(i int) string  { return p.param() + ".a" + strconv.Itoa(i+1) }
func (p progress) checkedParam(i int) string { return p.param() + ".c" + strconv.Itoa(i+1) }

func (p progress) typed(i int) string { return p.Link.Get(p.answerParam(i)) }

// checked reports an answer that is to be marked. Once the student has left an exercise,
// what they typed counts with or without Check, as it does in a hand-in.
func (p progress) checked(i int) bool {
	return p.Link.Has(p.checkedParam(i)) || i < len(p.Exercises) && i != p.open && strings.TrimSpace(p.typed(i)) != ""
}

// mark is what became of an answer. It is also a message's id, after "course.mark.".
type mark string

const (
	unanswered mark = "unanswered"
	unreadable mark = "unreadable"
	pending    mark = "pending" // its key is being computed
	unrun      mark = "unrun"   // code that has changed since it was run
	wrong      mark = "wrong"
	right      mark = "right"
)

// mark marks answer i.
func (p progress) mark(i int) mark {
	run := p.keys[i]
	switch {
	case !p.checked(i):
		return unanswered
	case run == nil || run.Err != nil:
		return unreadable
	case run.Result == nil:
		return pending
	case p.accepts(i, run.Result):
		return right
	}
	return wrong
}

func (p progress) accepts(i int, result *lab.Result) bool {
	if i >= len(p.Exercises) {
		_, met := p.Designs[i-len(p.Exercises)].Judge(result)
		return met
	}
	e := p.Exercises[i]
	answer, _ := e.Read(p.typed(i))
	key, _ := result.Metric(e.Metric)
	return e.Accepts(answer, key)
}

// done reports a step that was played through, or an answer that is right.
func (p progress) done(s stop) bool {
	switch s.kind {
	case aStep:
		_, moved := p.prediction(s.index)
		return moved
	case anExercise, aDesign:
		return p.mark(p.answerOf(s)) == right
	case theChallenge:
		_, marked := p.handedCode()
		return marked == right
	}
	return false
}

// state gives the page's data-state, as far as the marks decide it.
func (p progress) state() string {
	switch {
	case p.Halt == kit.Waiting:
		return "busy"
	case slices.ContainsFunc(append(slices.Clone(p.keys), p.coded), func(run *runner.Run) bool { return run != nil && run.Result == nil && run.Err == nil }):
		return "error" // cancelled
	}
	return "ready"
}
