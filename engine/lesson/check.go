package lesson

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"groundlab/engine/lab"
)

// Check reads every lesson and runs its experiments, to find what was left out or
// mistyped: an entry, a knob, a metric, a formula. Its error names the file and line.
func Check(ctx context.Context) error {
	lessons, err := load()
	c := checker{ctx, lab.NewCache(64 << 20)}
	for _, l := range lessons {
		err = errors.Join(err, c.lesson(l))
		if l.chinese != nil {
			err = errors.Join(err, c.lesson(*l.chinese))
		}
	}
	return err
}

type checker struct {
	ctx   context.Context
	cache *lab.Cache
}

func (c checker) lesson(l Lesson) error {
	if l.Title == (Text{}) || l.Lead == (Text{}) || len(l.Steps) == 0 {
		return fmt.Errorf("%s: a lesson needs a title, a lead and a step", l.file)
	}
	faults := []error{l.checkPath()}
	check := func(t Task, needs ...string) {
		if at, err := c.task(t, needs); err != nil {
			faults = append(faults, l.fault(at, err))
		}
	}
	if l.Example != nil {
		check(*l.Example, "ask")
	}
	for _, s := range l.Steps {
		needs := []string{"move", "ask", "choice", "right", "why"}
		if s.Sketched() {
			needs = append(needs, "watch")
		}
		check(s.Task, needs...)
		faults = append(faults, l.checkAlong(s))
	}
	for i, s := range l.Steps[l.Numbered():] {
		if want := l.Numbered() + len(l.Exercises) + len(l.Designs) + 2 + i; s.Number != want {
			faults = append(faults, l.fault(s.entries[0], fmt.Errorf("it needs the entry \"number %d\", the first that is free", want)))
		}
	}
	for _, x := range l.Exercises {
		check(x.Task, "ask", "hint", "count or rate or score")
	}
	for _, d := range l.Designs {
		check(d.Task, "show", "ask", "goal", "hint", "solution")
	}
	if l.Challenge != nil {
		check(l.Challenge.Task, "ask", "goal", "hint")
	}
	return errors.Join(faults...)
}

func (l Lesson) checkAlong(s Step) error {
	for _, value := range s.Along {
		if _, err := s.Control().Parse(value); err != nil || !s.Sketched() {
			at := slices.IndexFunc(s.entries, func(e entry) bool { return e.word == "along" })
			return l.fault(s.entries[at], cmp.Or(err, errors.New("a curve is drawn in the place of a picture, so it needs \"figure none\"")))
		}
	}
	return nil
}

// task gives the first of a task's entries that is at fault, and why.
func (c checker) task(t Task, needs []string) (entry, error) {
	head := t.entries[0]
	for _, need := range needs {
		if !slices.ContainsFunc(t.entries, func(e entry) bool { return slices.Contains(strings.Split(need, " or "), e.word) }) {
			return head, fmt.Errorf("it has no %s", need)
		}
	}
	before, err := c.run(t, nil)
	if err != nil {
		return head, err
	}
	in, moved := scope{before: before, after: before, names: t.names}, map[string]string{}
	for _, e := range t.entries {
		if e.word == "move" {
			moved, _ = parseQuery(e.rest)
			in.after, err = c.move(t, moved)
			if err != nil {
				return e, err
			}
		}
	}
	for _, e := range t.entries[1:] {
		err := checkEntry(t, e, in)
		if err == nil && head.word == "exercise" {
			err = checkDealt(e.text(), t.Start("any"), moved)
		} else if err == nil {
			err = checkText(e.text(), in)
		}
		if err != nil {
			return e, err
		}
	}
	return head, nil
}

func (c checker) run(t Task, changes map[string]string) (*lab.Result, error) {
	return lab.Run(c.ctx, lab.Request{Experiment: t.Experiment, Knobs: t.with(changes), Cache: c.cache})
}

// move runs a task with its knobs moved. Of values that are dealt, it runs the last.
func (c checker) move(t Task, moves map[string]string) (*lab.Result, error) {
	declared, _ := lab.Find(t.Experiment)
	last := map[string]string{}
	for name, values := range moves {
		k, known := declared.Knob(name)
		for value := range strings.SplitSeq(values, "|") {
			if _, err := k.Parse(value); known && err != nil {
				return nil, err
			}
			last[name] = value
		}
	}
	return c.run(t, last)
}

func checkEntry(t Task, e entry, in scope) (err error) {
	words := append(strings.Fields(e.rest), "")
	switch e.word {
	case "show":
		for _, name := range strings.Fields(e.rest) {
			if in.before.Knobs.Value(name) == nil {
				return fmt.Errorf("%s has no knob %s", t.Experiment, name)
			}
		}
	case "let":
		_, err = in.value(words[0])
	case "choice", "right", "check":
		_, err = in.holds(e.rest)
	case "watch":
		path, format, _ := strings.Cut(e.rest, " ")
		_, err = lookUp(in.after, path)
		err = errors.Join(err, checkFormat(format))
	case "goal":
		_, err = in.value(words[0])
		err = errors.Join(err, checkFormat(words[3]))
	case "count", "rate", "score":
		if _, found := in.after.Metric(words[0]); !found {
			return fmt.Errorf("%s has no metric %s", t.Experiment, words[0])
		}
	case "solution":
		_, err = Design{Task: t}.Read("", e.rest)
	}
	return err
}

func checkText(t Text, in scope) error {
	for _, rest := range strings.Split(t.English+t.Chinese, "{")[1:] {
		placeholder, _, closed := strings.Cut(rest, "}")
		if !closed {
			return errors.New("a { is not closed")
		}
		_, format, _ := strings.Cut(placeholder, ":")
		if err := checkFormat(format); err != nil {
			return err
		}
	}
	_, err := in.fill(t)
	return err
}

func checkFormat(format string) error {
	digit := len(format) == 1 && strings.Contains("0123456789", format)
	if digit || strings.Contains(format, "|") || slices.Contains([]string{"", "raw", "pct", "pct0", "points", "size"}, format) {
		return nil
	}
	return fmt.Errorf("%q is no format", format)
}

// checkDealt holds an exercise's text to the knobs that a student is dealt.
func checkDealt(t Text, start, moved map[string]string) error {
	for _, name := range placeholders(t) {
		if start[name] == "" && moved[name] == "" {
			return fmt.Errorf("{%s} is no knob that the exercise sets", name)
		}
	}
	return nil
}
