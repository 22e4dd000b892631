package lesson

import (
	"strconv"
	"strings"
	"testing"

	"groundlab/engine/lab"
)

func TestEverySettingThatAStudentMustReachIsOnItsSlider(t *testing.T) {
	for _, l := range All() {
		check := func(task Task, name, value string) {
			e, _ := lab.Find(task.Experiment)
			k, _ := e.Knob(name)
			x, err := strconv.ParseFloat(value, 64)
			if k.Numeric() && k.Low != k.High && (err != nil || x < k.Low || x > k.High) {
				t.Errorf("%s, %q: %s=%s is off its slider, from %v to %v", l.ID, task.Title.English, name, value, k.Low, k.High)
			}
		}
		var tasks []Task
		for _, s := range l.Steps {
			tasks = append(tasks, s.Task)
			if start, given := s.Knobs[s.Knob]; given {
				check(s.Task, s.Knob, start)
			}
		}
		for _, e := range l.Exercises {
			tasks = append(tasks, e.Task)
		}
		for _, d := range l.Designs {
			tasks = append(tasks, d.Task)
		}
		for _, task := range tasks {
			for _, e := range task.entries {
				if e.word != "move" && e.word != "solution" {
					continue
				}
				settings, _ := parseQuery(e.rest)
				for name, values := range settings {
					for value := range strings.SplitSeq(values, "|") {
						check(task, name, value)
					}
				}
			}
		}
	}
}
