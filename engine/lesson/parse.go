package lesson

import (
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"
)

// entry is an unindented line of a lesson's file, and the indented English and
// Chinese below it, if it has any.
type entry struct {
	line       int
	word, rest string
	wording    []string
}

// parse reads a file whose name is the lesson's place and id, as 2-grounding.txt.
func parse(name, source string) (Lesson, error) {
	entries := entriesOf(source)
	isChinese := func(e entry) bool { return e.word == "chinese" }
	l, err := build(name, slices.DeleteFunc(slices.Clone(entries), isChinese))
	if err != nil || !slices.ContainsFunc(entries, isChinese) {
		return l, err
	}
	// Exercises are dealt and marked alike in both languages, so only what comes before them may differ.
	for i, e := range entries {
		marked := slices.ContainsFunc(entries[:i], func(e entry) bool { return e.word == "exercise" || e.word == "design" })
		switch {
		case !isChinese(e):
		case i == 0 || marked || !slices.Contains([]string{"example", "step", "move"}, entries[i-1].word):
			return l, l.fault(e, errMisplaced)
		default:
			entries[i-1].rest = e.rest
		}
	}
	chinese, err := build(name, slices.DeleteFunc(entries, isChinese))
	l.chinese = &chinese
	return l, err
}

func entriesOf(source string) (entries []entry) {
	for i, line := range strings.Split(strings.TrimPrefix(source, "\uFEFF"), "\n") {
		words := strings.TrimSpace(line)
		switch {
		case words == "" || line[0] == '#':
		case len(entries) > 0 && (line[0] == '\t' || line[0] == ' '):
			last := &entries[len(entries)-1]
			last.wording = append(last.wording, strings.ReplaceAll(words, `\n`, "\n"))
		default:
			word, rest, _ := strings.Cut(words, " ")
			entries = append(entries, entry{line: i + 1, word: word, rest: strings.TrimSpace(rest)})
		}
	}
	return entries
}

func build(name string, entries []entry) (Lesson, error) {
	_, id, _ := strings.Cut(strings.TrimSuffix(name, ".txt"), "-")
	l := Lesson{ID: id, file: name}
	if id == "" || strings.Trim(id, "abcdefghijklmnopqrstuvwxyz0123456789-_") != "" {
		return l, fmt.Errorf("%s: name it by its place and an id in lower case, as 2-grounding.txt", name)
	}
	for _, e := range entries {
		if err := l.add(e); err != nil {
			return l, l.fault(e, err)
		}
	}
	return l, nil
}

func (l *Lesson) fault(e entry, cause error) error {
	return fmt.Errorf("%s, line %d, %s: %w", l.file, e.line, e.word, cause)
}

func (e entry) text() Text {
	if len(e.wording) != 2 {
		return Text{}
	}
	return Text{e.wording[0], e.wording[1]}
}

var errMisplaced = errors.New("no such entry belongs here; docs/lessons.md lists them")

func (l *Lesson) add(e entry) (err error) {
	worded := strings.Contains(" title lead example step exercise design challenge ask choice right watch goal why hint ", " "+e.word+" ")
	if worded && len(e.wording) != 2 {
		return errors.New("it needs one indented line each of English and Chinese")
	}
	var task Task
	switch {
	case e.word == "title":
		l.Title = e.text()
	case e.word == "lead":
		l.Lead = e.text()
	case e.word == "path" && l.path == nil:
		err = l.setPath(e)
	case l.Challenge != nil:
		l.Challenge.keep(e)
		err = l.Challenge.add(e)
	case e.word == "challenge":
		l.Challenge, err = newChallenge(e)
	case e.word == "example" && l.Example == nil && len(l.Steps) == 0:
		task, err = newTask(e)
		l.Example = &task
	case e.word == "step" && len(l.Exercises)+len(l.Designs) == 0:
		task, err = newTask(e)
		l.Steps = append(l.Steps, Step{Task: task, stated: -1})
	case e.word == "exercise" && len(l.Designs) == 0:
		task, err = newTask(e)
		l.Exercises = append(l.Exercises, Exercise{Task: task})
	case e.word == "design":
		task, err = newTask(e)
		l.Designs = append(l.Designs, Design{Task: task})
	default:
		err = l.addToLast(e)
	}
	if err == nil && !worded && len(e.wording) > 0 {
		return errors.New("it takes no indented lines")
	}
	return err
}

// addToLast gives an entry to the part of the lesson that it stands under.
func (l *Lesson) addToLast(e entry) error {
	var part interface {
		add(entry) error
		keep(entry)
	}
	switch {
	case len(l.Designs) > 0:
		part = &l.Designs[len(l.Designs)-1]
	case len(l.Exercises) > 0:
		part = &l.Exercises[len(l.Exercises)-1]
	case len(l.Steps) > 0:
		part = &l.Steps[len(l.Steps)-1]
	case l.Example != nil:
		part = l.Example
	default:
		return errMisplaced
	}
	part.keep(e)
	return part.add(e)
}

// newTask reads a link to an experiment, as the address bar shows it after the #/.
func newTask(e entry) (Task, error) {
	experiment, query, _ := strings.Cut(e.rest, "?")
	t := Task{
		Title: e.text(), Experiment: experiment, Knobs: map[string]string{}, View: map[string]string{},
		names: map[string]string{}, entries: []entry{e},
	}
	params, err := parseQuery(query)
	for name, value := range params {
		if strings.HasPrefix(name, "ui.") {
			t.View[name] = value
		} else {
			t.Knobs[name] = value
		}
	}
	return t, err
}

func parseQuery(query string) (map[string]string, error) {
	values, err := url.ParseQuery(query)
	params := map[string]string{}
	for name := range values {
		params[name] = values.Get(name)
	}
	return params, err
}

func (t *Task) keep(e entry) { t.entries = append(t.entries, e) }

func (t *Task) add(e entry) error {
	words := strings.Fields(e.rest)
	switch {
	case e.word == "ask":
		t.Ask = e.text()
	case e.word == "show":
		t.Show = append(t.Show, words...)
	case e.word == "let":
		return t.name(e.rest)
	case e.word == "check": // it stays among the entries, for the tests
	case e.word == "figure" && len(words) > 0:
		for i, name := range []string{words[0], words[len(words)-1]} {
			if name != "main" {
				t.Figures[i] = name
			}
		}
	default:
		return errMisplaced
	}
	return nil
}

func (t *Task) name(definition string) error {
	name, formula, _ := strings.Cut(definition, " = ")
	for word := range strings.FieldsSeq(formula) {
		// Using earlier names alone, no formula can go round in a circle.
		if word[0] >= 'a' && !strings.Contains(word, ".") && t.names[word] == "" {
			return fmt.Errorf("%s is not defined above", word)
		}
	}
	if formula == "" || t.names[name] != "" || name[0] < 'a' || strings.Contains(name, ".") {
		return errors.New("write a new name in lower case, then = and a formula")
	}
	t.names[name] = formula
	return nil
}

func (s *Step) add(e entry) error {
	switch e.word {
	case "move":
		moves, err := parseQuery(e.rest)
		if err != nil || len(moves) != 1 || s.Knob != "" {
			return errors.New("a step moves one knob, written knob=value")
		}
		for s.Knob, s.To = range moves {
			s.Show = append([]string{s.Knob}, s.Show...)
		}
	case "watch":
		path, format, _ := strings.Cut(e.rest, " ")
		s.Gauges = append(s.Gauges, Gauge{Label: e.text(), Format: format, Path: path})
	case "axis":
		if len(s.Gauges) == 0 {
			return errors.New("it belongs under a watch")
		}
		return s.Gauges[len(s.Gauges)-1].setAxis(e.rest)
	case "along":
		s.Along = strings.Fields(e.rest)
	case "right":
		if s.stated >= 0 {
			return errors.New("a step has one right choice")
		}
		s.stated = len(s.Choices)
		fallthrough
	case "choice":
		s.Choices = append(s.Choices, Choice{e.text(), e.rest})
	case "number":
		var err error
		s.Number, err = strconv.Atoi(e.rest)
		return err
	case "why":
		s.Why = e.text()
	default:
		return s.Task.add(e)
	}
	return nil
}

func (x *Exercise) add(e entry) (err error) {
	words := strings.Fields(e.rest)
	switch {
	case e.word == "move":
		x.moves, err = parseQuery(e.rest)
	case e.word == "hint":
		x.Hint = e.text()
	case e.word == "count" && len(words) == 1:
		x.Metric = words[0]
	case (e.word == "rate" || e.word == "score") && len(words) == 2:
		x.Metric, x.Format = words[0], map[string]string{"rate": "pct", "score": "3"}[e.word]
		x.Tolerance, err = strconv.ParseFloat(words[1], 64)
	default:
		err = x.Task.add(e)
	}
	return err
}

func (d *Design) add(e entry) (err error) {
	switch e.word {
	case "hint":
		d.Hint = e.text()
	case "solution":
		d.solutions = append(d.solutions, e.rest)
	case "goal":
		words := strings.Fields(e.rest)
		if len(words) < 3 || len(words) > 4 || words[1] != "<=" && words[1] != ">=" {
			return errors.New("write a name or after.PATH, then <= or >=, a number and perhaps a format")
		}
		goal := Goal{Label: e.text(), AtMost: words[1] == "<=", Format: strings.Join(words[3:], ""), formula: words[0]}
		goal.Target, err = strconv.ParseFloat(words[2], 64)
		d.Goals = append(d.Goals, goal)
	default:
		err = d.Task.add(e)
	}
	return err
}
