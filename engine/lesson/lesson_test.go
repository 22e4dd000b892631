package lesson

import (
	"flag"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"groundlab/engine/lab"
	"groundlab/engine/text"
)

var students = flag.Int("students", 3, "in how many students' worlds each design is tried")

// cache spares the tests, which take turns, the work that their runs have in common.
var cache = lab.NewCache(256 << 20)

func run(t *testing.T, experiment string, knobs map[string]string) *lab.Result {
	t.Helper()
	result, err := lab.Run(t.Context(), lab.Request{Experiment: experiment, Knobs: knobs, Cache: cache})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestNoLessonHasATypo(t *testing.T) {
	if err := Check(t.Context()); err != nil {
		t.Error(err)
	}
}

func checkRules(t *testing.T, task Task, before, after *lab.Result) {
	for _, e := range task.entries {
		if holds, err := (scope{before: before, after: after, names: task.names}).holds(e.rest); e.word == "check" && !holds {
			t.Errorf("%s does not hold, error %v", e.rest, err)
		}
	}
}

func TestEachExampleIsAsItsTextSays(t *testing.T) {
	for _, l := range versions() {
		if l.Example != nil {
			checkTask(t, *l.Example, l.Example.Ask)
			r := run(t, l.Example.Experiment, l.Example.Knobs)
			checkRules(t, *l.Example, r, r)
		}
	}
}

func TestEachDesignNeedsWorkAndHasSeveralAnswersInEveryWorld(t *testing.T) {
	for _, l := range versions() {
		for i, d := range l.Designs {
			t.Run(fmt.Sprint(l.ID, "/", i+1), func(t *testing.T) {
				checkTask(t, d.Task, d.Hint)
				if len(d.solutions) < 2 {
					t.Errorf("it has %d solutions", len(d.solutions))
				}
				for s := range *students {
					student := fmt.Sprint("s", s)
					if _, met := d.Judge(run(t, d.Experiment, d.Start(student))); met {
						t.Errorf("%s need not move a knob", student)
					}
					for _, solution := range d.solutions {
						knobs, _ := d.Read(student, solution)
						if figures, met := d.Judge(run(t, d.Experiment, knobs)); !met {
							t.Errorf("for %s, %s gives %v", student, solution, figures)
						}
					}
				}
			})
		}
	}
}

func TestADesignMaySetOnlyTheKnobsThatItShows(t *testing.T) {
	l, _ := Find("grounding")
	d := l.Designs[0]
	for _, answer := range []string{"", "0.9", "k=3&p_stale=0", "k=3&seed=1", "k=-1", "k=%"} {
		if _, err := d.Read("s1", answer); err == nil {
			t.Errorf("%q was taken for a design", answer)
		}
	}
}

// With -v it prints each step's figures, for whoever writes a lesson.
func TestEachStepsStatedOutcomeIsWhatTheEngineGives(t *testing.T) {
	for _, l := range versions() {
		for i, s := range l.Steps {
			t.Run(fmt.Sprint(l.ID, "/", i+1), func(t *testing.T) {
				checkTask(t, s.Task, s.Why)
				before, after := run(t, s.Experiment, s.Knobs), run(t, s.Experiment, s.After())
				if before.Knobs.Value(s.Knob) == after.Knobs.Value(s.Knob) && before.Example == after.Example {
					t.Errorf("%s does not move", s.Knob)
				}
				outcome, err := s.Outcome(before, after)
				t.Log(outcome.Values)
				if err != nil || outcome.Right != s.stated || s.stated < 0 || len(s.Choices) < 2 {
					t.Errorf("the text explains choice %d of %d, and the engine gives %d, error %v", s.stated+1, len(s.Choices), outcome.Right+1, err)
				}
				checkRules(t, s.Task, before, after)
				for formula, value := range outcome.Values {
					if math.IsNaN(value.(float64)) {
						t.Errorf("%s is undefined", formula)
					}
				}
				for _, g := range s.Gauges {
					if t.Log(g.Path, g.Read(before), g.Read(after)); math.IsNaN(g.Read(after)) {
						t.Errorf("there is no %s to watch", g.Path)
					}
				}
				checkQuestionKeepsTheSecret(t, s, before)
				checkGuesses(t, s, before, after)
			})
		}
	}
}

func checkQuestionKeepsTheSecret(t *testing.T, s Step, before *lab.Result) {
	early, _ := s.Outcome(before, nil)
	asked := []Text{s.Ask}
	for _, choice := range s.Choices {
		asked = append(asked, choice.Text)
	}
	for _, formula := range placeholders(asked...) {
		if early.Values[formula] == "…" {
			t.Errorf("the question needs %s, which follows the prediction", formula)
		}
	}
}

func checkTask(t *testing.T, task Task, explanation Text) {
	for _, text := range []Text{task.Ask, explanation} {
		english, chinese := placeholders(Text{English: text.English}), placeholders(Text{Chinese: text.Chinese})
		slices.Sort(english)
		slices.Sort(chinese)
		if text.English == "" || !slices.Equal(slices.Compact(english), slices.Compact(chinese)) {
			t.Errorf("a text is missing, or its languages give different figures: %v", text)
		}
	}
}

func TestAnswersNeedTheMoveAndDifferBetweenStudents(t *testing.T) {
	const students = 6
	for _, l := range versions() {
		for i, e := range l.Exercises {
			t.Run(fmt.Sprint(l.ID, "/", i+1), func(t *testing.T) {
				checkTask(t, e.Task, e.Hint)
				for name := range e.moves {
					if !slices.Contains(e.Show, name) {
						t.Errorf("the student cannot set %s", name)
					}
				}
				var keys []float64
				var copied, unmoved int
				for s := range students {
					start, knobs := e.Deal(fmt.Sprint("s", s))
					key, _ := run(t, e.Experiment, knobs).Metric(e.Metric)
					if math.IsNaN(key) {
						t.Fatalf("%s is undefined at %v", e.Metric, knobs)
					}
					if first, _ := run(t, e.Experiment, start).Metric(e.Metric); len(e.moves) > 0 && e.Accepts(first, key) {
						unmoved++
					}
					for _, neighbour := range keys {
						if e.Accepts(neighbour, key) {
							copied++
						}
					}
					keys = append(keys, key)
					for _, name := range placeholders(e.Ask, e.Hint) {
						if knobs[name] == "" {
							t.Fatalf("the text names %s, which is not dealt", name)
						}
					}
				}
				if t.Log(keys); copied > 2 || unmoved > 1 {
					t.Errorf("of the keys %v, %d pairs agree, and %d need no move", keys, copied, unmoved)
				}
			})
		}
	}
}

func TestRules(t *testing.T) {
	world := run(t, "factuality", map[string]string{"runs": "1"})
	in := scope{before: world, after: world, names: map[string]string{"false": "after.claims - after.true_claims"}}
	for rule, want := range map[string]bool{
		"1 < 2 < 3": true, "1 < 3 < 2": false, "2 < 2": false, "2 <= 2": true, "1 = 2": false, "2 < 1 and 1 < 2": false,
		"1 + 2 = 6 / 2 = 1.5 * 2": true, "before.runs = 1": true, "after.strict = 0": true,
		"false = after.quadrants[false,true].claims + after.quadrants[false,false].claims": true,
	} {
		if got, err := in.holds(rule); got != want || err != nil {
			t.Errorf("%s is %v, error %v", rule, got, err)
		}
	}
	for _, rule := range []string{"", "1", "2 > 1", "1 <", "after.nothing < 1", "after.by_tier[nose].claims < 1", "after.by_tier[head].tier < 1"} {
		if _, err := in.holds(rule); err == nil {
			t.Errorf("%q was taken for a rule", rule)
		}
	}
}

const oneStep = `title
	A
	甲
lead
	A
	甲
step world
	A
	甲
move q_wrong=1
show seed
let gain = after.wrong - before.wrong
watch wrong
	A
	甲
ask
	{before.wrong}
	{before.wrong}
choice gain <= 0
	A
	甲
right 0 < gain
	B
	乙
why
	{gain:1}
	{gain:1}
`

func TestAOneStepLessonIsValidAndATypoInItIsNamedWithItsLine(t *testing.T) {
	check := func(source string) error {
		l, err := parse("9-mine.txt", strings.ReplaceAll(source, "\n", "\r\n"))
		if err != nil {
			return err
		}
		return checker{t.Context(), lab.NewCache(1 << 24)}.lesson(l)
	}
	if err := check(oneStep); err != nil {
		t.Fatal(err)
	}
	for _, typo := range [][3]string{
		{"\t甲\nlead", "lead", "line 1, title: it needs one indented line each"},
		{"step world", "setp world", "line 7, setp: no such entry"},
		{"step world", "step wrold", `line 7, step: There is no experiment "wrold"`},
		{"step world", "step world?sead=1", "line 7, step:"},
		{"move q_wrong=1\n", "", "line 7, step: it has no move"},
		{"q_wrong=1", "q_wrong=1&seed=2", "line 10, move: a step moves one knob"},
		{"q_wrong=1", "q_wrnog=1", "line 10, move:"},
		{"q_wrong=1", "q_wrong=11", "line 10, move: q_wrong must be"},
		{"show seed", "show sead", "line 11, show: world has no knob sead"},
		{"after.wrong -", "gain -", "line 12, let: gain is not defined"},
		{"after.wrong -", "after.worng -", "line 12, let: world gives no number worng"},
		{"watch wrong", "watch wrong percent", `line 13, watch: "percent" is no format`},
		{"{before.wrong}", "{befor.wrong}", `line 16, ask: "befor.wrong" is no number`},
		{"{before.wrong}", "{before.wrong", "line 16, ask: a { is not closed"},
		{"choice gain <= 0", "hint", "line 19, hint: no such entry"},
		{"0 < gain", "gain > 0", "line 22, right:"},
		{"show seed", "axis 0 1", "line 11, axis: it belongs under a watch"},
		{"ask\n", "axis 5\nask\n", "line 16, axis: write the axis' low end"},
		{"show seed", "along 0.5", "line 11, along: a curve is drawn in the place of a picture"},
		{"show seed", "along 7\nfigure none main", "line 11, along: q_wrong must be"},
		{"step world", "path 1 2\nstep world", "line 7, path: it needs a step, and each number"},
	} {
		err := check(strings.Replace(oneStep, typo[0], typo[1], 1))
		if err == nil || !strings.Contains(err.Error(), "9-mine.txt, "+typo[2]) {
			t.Errorf("%q for %q gives %v", typo[1], typo[0], err)
		}
	}
}

// versions lists the lessons, and again in Chinese those whose settings then differ.
func versions() (all []Lesson) {
	for _, l := range All() {
		all = append(all, l)
		if l.chinese != nil {
			all = append(all, *l.chinese)
			all[len(all)-1].Designs = nil // they are the same
		}
	}
	return all
}

func TestTheVerdictLessonIsChineseInChineseAndKeepsItsLinks(t *testing.T) {
	l, _ := Find("verdict")
	chinese := l.In(text.Chinese)
	if got := chinese.Steps[0].To; !strings.Contains(got, "毫克") || strings.Contains(l.Steps[0].To, "毫克") || chinese.Example.Knobs["example"] != "chinese" {
		t.Errorf("in Chinese, the first step moves to %q", got)
	}
	if last := l.Steps[len(l.Steps)-1]; l.Numbered() != 6 || last.Experiment != "ship" {
		t.Errorf("%d steps are numbered by their place, and the last is on %s", l.Numbered(), last.Experiment)
	}
}
