package main

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"groundlab/engine/lab"
	"groundlab/engine/lesson"
	"groundlab/engine/text"
)

type lessonJSON struct {
	ID    string      `json:"id"`
	Title lesson.Text `json:"title"`
	Steps []stepJSON  `json:"steps"`
	// Path has the step=N of the steps and exercises that a student is led through, in order.
	Path []int `json:"path"`
	// Example is what the lesson opens on, if anything.
	Example *taskJSON  `json:"example"`
	Designs []taskJSON `json:"designs"`
	// Challenge is the code that it asks for, if any.
	Challenge *taskJSON `json:"challenge"`
}

// taskJSON is an example, a design or a challenge, at the knobs that it starts from.
type taskJSON struct {
	Experiment string         `json:"experiment"`
	Knobs      map[string]any `json:"knobs"`
	Title      lesson.Text    `json:"title"`
	Text       lesson.Text    `json:"text"`
	Show       []string       `json:"show"`
	Goals      []goalJSON     `json:"goals,omitempty"`
}

type goalJSON struct {
	Label  lesson.Text `json:"label"`
	AtMost bool        `json:"at_most"`
	Target float64     `json:"target"`
}

// stepJSON has the knobs after the step's move, and its question and explanation as text.
type stepJSON struct {
	Step       int            `json:"step"` // in its link
	Experiment string         `json:"experiment"`
	Knobs      map[string]any `json:"knobs"`
	Before     map[string]any `json:"before"`
	Title      lesson.Text    `json:"title"`
	Text       lesson.Text    `json:"text"`
	Choices    []lesson.Text  `json:"choices"`
	Right      int            `json:"right"` // from 1
}

func lessons(c invocation) error {
	format, err := c.choice("format", "text", "json")
	if err != nil {
		return err
	}
	if len(c.words) > 0 {
		return text.M("lesson.no_words", "word", c.words[0])
	}
	if format == "text" {
		c.printLessons()
		return nil
	}
	var out []lessonJSON
	cache := lab.NewCache(cacheBytes)
	for _, l := range lesson.All() {
		played, err := c.playLesson(l, cache)
		if err != nil {
			return err
		}
		out = append(out, played)
	}
	return c.printJSON(out)
}

func (c invocation) playLesson(l lesson.Lesson, cache *lab.Cache) (lessonJSON, error) {
	out, chinese := lessonJSON{ID: l.ID, Title: l.Title, Designs: []taskJSON{}}, l.In(text.Chinese)
	steps, _ := l.StepPath()
	exercises, _ := l.ExercisePath()
	for _, i := range steps {
		out.Path = append(out.Path, l.StepNumber(i))
	}
	for _, i := range exercises {
		out.Path = append(out.Path, l.ExerciseNumber(i))
	}
	if l.Example != nil {
		example, err := c.describeTask(*l.Example, cache)
		inChinese, chineseErr := c.describeTask(*chinese.Example, cache)
		if err := cmp.Or(err, chineseErr); err != nil {
			return out, err
		}
		example.Text.Chinese = inChinese.Text.Chinese
		out.Example = &example
	}
	for i, s := range l.Steps {
		step, err := c.play(s, cache)
		inChinese, chineseErr := c.play(chinese.Steps[i], cache)
		if err := cmp.Or(err, chineseErr); err != nil {
			return out, err
		}
		step.Step, step.Text.Chinese = l.StepNumber(i), inChinese.Text.Chinese
		out.Steps = append(out.Steps, step)
	}
	for _, d := range l.Designs {
		design, err := c.describeDesign(d, cache)
		if err != nil {
			return out, err
		}
		out.Designs = append(out.Designs, design)
	}
	if l.Challenge == nil {
		return out, nil
	}
	challenge, err := c.describeDesign(l.Challenge.Design, cache)
	out.Challenge = &challenge
	return out, err
}

func (c invocation) describeDesign(d lesson.Design, cache *lab.Cache) (taskJSON, error) {
	design, err := c.describeTask(d.Task, cache)
	for _, goal := range d.Goals {
		design.Goals = append(design.Goals, goalJSON{goal.Label, goal.AtMost, goal.Target})
	}
	return design, err
}

func (c invocation) describeTask(t lesson.Task, cache *lab.Cache) (taskJSON, error) {
	r, err := lab.Run(c.ctx, lab.Request{Experiment: t.Experiment, Knobs: t.Knobs, Cache: cache})
	if err != nil {
		return taskJSON{}, err
	}
	return taskJSON{Experiment: t.Experiment, Knobs: typedKnobs(r, t.Knobs), Title: t.Title, Text: fill(t.Values(r), t.Ask), Show: t.Show}, nil
}

func fill(values map[string]any, texts ...lesson.Text) lesson.Text {
	return lesson.Text{English: plainText(text.English, values, texts), Chinese: plainText(text.Chinese, values, texts)}
}

func (c invocation) printLessons() {
	for _, l := range lesson.All() {
		fmt.Fprintf(c.out, "%s: %s\n", l.ID, l.Title.In(c.lang))
		var lines [][]string
		for _, i := range slices.Concat(l.StepPath()) {
			s := l.Steps[i]
			lines = append(lines, []string{"", strconv.Itoa(l.StepNumber(i)), s.Experiment, s.Knob + "=" + s.To, s.Title.In(c.lang)})
		}
		c.printAligned(lines)
		fmt.Fprintln(c.out)
	}
}

// play runs a step before and after its move, to fill in its figures.
func (c invocation) play(s lesson.Step, cache *lab.Cache) (stepJSON, error) {
	before, err := lab.Run(c.ctx, lab.Request{Experiment: s.Experiment, Knobs: s.Knobs, Cache: cache})
	if err != nil {
		return stepJSON{}, err
	}
	after, err := lab.Run(c.ctx, lab.Request{Experiment: s.Experiment, Knobs: s.After(), Cache: cache})
	if err != nil {
		return stepJSON{}, err
	}
	outcome, err := s.Outcome(before, after)
	out := stepJSON{
		Experiment: s.Experiment, Knobs: typedKnobs(after, s.After()), Before: typedKnobs(before, s.After()),
		Title: s.Title, Text: fill(outcome.Values, s.Ask, s.Why), Right: outcome.Right + 1,
	}
	for _, choice := range s.Choices {
		out.Choices = append(out.Choices, fill(outcome.Values, choice.Text))
	}
	return out, err
}

// plainText fills texts, one paragraph to a line, and leaves their markup out.
func plainText(lang text.Lang, values map[string]any, texts []lesson.Text) string {
	var b strings.Builder
	for _, t := range texts {
		for part := range text.Engine().Parts(lang, t.In(lang)+"\n", values) {
			b.WriteString(part.Text)
		}
	}
	return strings.NewReplacer("**", "", "`", "").Replace(strings.TrimSpace(b.String()))
}

// typedKnobs gives a result's values of the named knobs, as its JSON would.
func typedKnobs(r *lab.Result, named map[string]string) map[string]any {
	knobs := map[string]any{}
	for name := range named {
		knobs[name] = cmp.Or(r.Knobs.Value(name), any(named[name])) // an example is no knob
	}
	return knobs
}
