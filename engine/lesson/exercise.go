package lesson

import (
	"math"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"groundlab/engine/internal/read"
	"groundlab/engine/lab"
	"groundlab/engine/rng"
	"groundlab/engine/text"
)

// Exercise asks for one metric of an experiment in the student's own world.
type Exercise struct {
	Task
	Hint   Text
	Metric string
	// Format is "pct" for a rate, "" for a count, or a score's number of decimals.
	Format    string
	Tolerance float64

	// moves are the knobs that the student must set. Of a value such as 2|3|4,
	// each student is dealt one.
	moves map[string]string
}

// Deal gives a student's knobs: those to start from, and those at which the
// exercise's metric is the answer. The second also fill its texts' placeholders.
func (e Exercise) Deal(student string) (start, key map[string]string) {
	who := rng.Key(identity(student))
	start, key = e.Start(student), e.Start(student)
	for name, values := range e.moves {
		options := strings.Split(values, "|")
		key[name] = options[rng.Keyed("student's knob", who, rng.Key(e.Metric), rng.Key(name)).IntN(len(options))]
	}
	return start, key
}

// Start gives the task's knobs in the student's own world, unless its link names a seed.
// A recording has replies for one world only.
func (t Task) Start(student string) map[string]string {
	own := map[string]string{}
	declared, _ := lab.Find(t.Experiment)
	if _, seeded := declared.Knob("seed"); seeded && t.Knobs["seed"] == "" {
		own["seed"] = strconv.Itoa(1 + rng.Keyed("student's world", rng.Key(identity(student))).IntN(999_999_999))
	}
	return t.with(own)
}

// Read reads an answer as it was typed: 74.3%, 0.743 or 0,743, in digits of either
// width. A rate or score above 1 can only be a percentage that lacks its sign.
func (e Exercise) Read(typed string) (float64, error) {
	plain := strings.TrimSpace(strings.ReplaceAll(norm.NFKC.String(typed), "。", "."))
	if plain == "" {
		return 0, text.M("lesson.no_answer")
	}
	percent, count := strings.HasSuffix(plain, "%"), e.Format == ""
	x, ok := read.Typed(plain, !count)
	problem := ""
	switch {
	case !ok:
		problem = "lesson.not_number"
	case count && (percent || x < 0 || x != math.Trunc(x) || strings.Contains(plain, ".")):
		problem = "lesson.not_count" // 1.000 may mean a thousand
	case !count && (x < 0 || x > 100 || percent && x > 1):
		problem = "lesson.not_rate"
	case !count && x > 1:
		x /= 100
	}
	if problem != "" {
		return 0, text.M(problem, "answer", read.Clip(typed))
	}
	return x, nil
}

// Accepts reports whether an answer is within the tolerance of the key.
func (e Exercise) Accepts(answer, key float64) bool {
	const slack = 1e-9 // 0.744 − 0.743 is a little more than 0.001 in binary
	return math.Abs(answer-key) <= e.Tolerance+slack
}
