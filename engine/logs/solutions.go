package logs

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"groundlab/engine/internal/read"
	"groundlab/engine/records"
	"groundlab/engine/text"
)

// readSamples gives a record's solutions, and none if it only sets a problem. Where it
// has several, each of their parts has one level of lists more.
func readSamples(r *records.Record) (samples []Sample, several bool) {
	var solutions []string
	steps := r.Texts("steps")
	several = len(steps) == 0 && r.Lists("completions")
	if several {
		solutions = r.Texts("completions")
	}
	switch {
	case several && len(solutions) == 0, len(steps) == 0 && r.Value("completions").Empty() && r.Holding("completions").Nested:
		r.Lacks("completions")
	case len(steps) == 0 && !r.Has("completions") && (!r.Value("scores").Empty() || !r.Value("correct").Empty()):
		r.Lacks("completions")
	case len(steps) == 0 && !r.Has("completions"):
		return nil, false
	case !several:
		solutions = []string{r.Text("completions")}
	}
	oneEach := func(part string, needed bool) []records.Value {
		if !several {
			return []records.Value{r.Value(part)}
		}
		items, _ := r.Items(part)
		if len(items) == len(solutions) {
			return items
		}
		if needed && !r.Value(part).Empty() {
			r.Fail(text.M("samples.count", "field", read.Clip(r.Path(part)), "completions", len(solutions)))
		}
		return make([]records.Value, len(solutions))
	}
	scores, verdicts := oneEach("scores", true), oneEach("correct", true)
	reasons, tokens, aggregates := oneEach("finish_reason", false), oneEach("completion_tokens", false), oneEach("agg_scores", false)
	for i, solution := range solutions {
		s := Sample{Text: solution}
		if len(steps) > 0 {
			s.steps = steps
		}
		if word := strings.ToLower(scores[i].Text); word == "true" || word == "false" { // a "score" that is a verdict
			scores[i], verdicts[i] = records.Value{}, scores[i]
		}
		if x, err := strconv.ParseFloat(aggregates[i].Text, 64); err == nil {
			s.FileScore = &x
		}
		s.findAnswer(endingOf(reasons[i].Text, tokens[i].Text))
		s.Scores, s.ByFile = stepScores(r, scores[i]), verdict(r, verdicts[i].Text)
		samples = append(samples, s)
	}
	return samples, several
}

func endingOf(reason, tokens string) ending {
	count, _ := strconv.ParseFloat(tokens, 64)
	switch {
	case slices.Contains([]string{"length", "max_tokens"}, strings.ToLower(reason)):
		return cut
	case reason != "":
		return finished
	case count > 0 && math.Mod(count, 256) == 0:
		return atLimit
	}
	return unknown
}

// stepScores reads a score for each step, or one for the whole, or none.
func stepScores(r *records.Record, v records.Value) []float64 {
	items, isList, _ := v.Items()
	if !isList && !read.Missing(v.Text) {
		items = []records.Value{v}
	}
	scores := make([]float64, len(items))
	for i, item := range items {
		scores[i] = r.NumberOf("scores", item)
		if math.IsNaN(scores[i]) || math.IsInf(scores[i], 0) {
			r.Fail(text.M("samples.no_number", "field", read.Clip(r.Path("scores"))))
		}
	}
	return scores
}

func verdict(r *records.Record, word string) *bool {
	grade, isGrade := records.Grade(word)
	switch {
	case isGrade:
		return new(grade == 1)
	case !read.Missing(word):
		r.Fail(text.M("samples.label", "value", read.Clip(word)))
	}
	return nil
}
