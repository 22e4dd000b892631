package verifier

import (
	"groundlab/engine/logs"
	"groundlab/engine/text"
)

// census counts what the samples have and lack.
type census struct {
	samples, correct, scored, misaligned int
	unscored                             int // of those that give an answer
	graded, fewest, most                 int // problems, and their samples
	flaws                                map[logs.Flaw]int
	byFile, byValue                      rate
}

func takeCensus(problems []logs.Problem) census {
	c := census{fewest: maxSamples, flaws: map[logs.Flaw]int{}}
	for _, p := range problems {
		if right := grades(p); right != nil {
			c.graded++
			c.correct += count(right)
			c.fewest, c.most = min(c.fewest, len(right)), max(c.most, len(right))
		}
		for _, s := range p.Samples {
			c.add(s)
		}
	}
	return c
}

func (c *census) add(s logs.Sample) {
	c.samples++
	c.flaws[s.Flaw]++
	if len(s.Scores) > 0 {
		c.scored++
	} else if s.Answer != "" {
		c.unscored++
	}
	if s.Misaligned() {
		c.misaligned++
	}
	if s.ByFile != nil {
		c.byFile.count(*s.ByFile)
	}
	if s.ByValue != nil {
		c.byValue.count(*s.ByValue)
	}
}

func (c census) warnings(problems int, live bool) (warnings []text.Message) {
	warn := func(applies bool, id string, pairs ...any) {
		if applies {
			warnings = append(warnings, text.M(id, pairs...))
		}
	}
	warn(c.graded == 0 && !live, "samples.ungraded")
	warn(c.graded == 0 && live, "samples.ungraded_live")
	warn(c.graded > 0 && c.graded < problems, "samples.partly_graded", "count", problems-c.graded)
	warn(c.scored == 0 && !live, "samples.unscored")
	warn(c.scored > 0 && c.unscored > 0, "samples.partly_scored", "count", c.unscored)
	warn(c.flaws[logs.NoAnswer] > 0, "samples.unanswered", "count", c.flaws[logs.NoAnswer])
	warn(c.flaws[logs.CutOff] > 0, "samples.cut_off", "count", c.flaws[logs.CutOff])
	warn(c.flaws[logs.Unjudged] > 0, "samples.unjudged", "count", c.flaws[logs.Unjudged])
	warn(c.misaligned > 0, "samples.misaligned", "count", c.misaligned)
	warn(c.fewest < c.most, "samples.uneven", "fewest", c.fewest, "most", c.most)
	return warnings
}
