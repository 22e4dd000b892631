package yours

import (
	"math"
	"slices"

	"groundlab/engine/check"
	"groundlab/engine/internal/read"
	"groundlab/engine/lab/internal/experiment"
	"groundlab/engine/logs"
	"groundlab/engine/records"
	"groundlab/engine/text"
)

// column is another tool's score, and how it becomes a suspicion from 0 to 1.
type column struct {
	logs.ScoreColumn
	low, high float64
	sense     records.Sense
	// mixed says that the files have it on different scales.
	mixed error
}

// columnsOf lists the scores that all the answers' files have.
func columnsOf(answers []*RAGAnswer) (columns []column) {
	for _, given := range answers[0].file.Columns {
		var values []float64
		var files []*checkedFile
		byFile, everywhere := map[*checkedFile][]float64{}, true
		for _, a := range answers {
			x, has := a.given(given)
			everywhere = everywhere && has
			if !math.IsNaN(x) && byFile[a.file] == nil {
				files = append(files, a.file)
			}
			if !math.IsNaN(x) {
				values, byFile[a.file] = append(values, x), append(byFile[a.file], x)
			}
		}
		c := column{ScoreColumn: given, sense: given.Sense()}
		if c.low, c.high = scaleOf(values); !everywhere || !(c.low < c.high) {
			continue
		}
		for _, f := range files {
			if _, high := scaleOf(byFile[f]); high == 1 && c.high > 1 && slices.ContainsFunc(byFile[f], isFraction) {
				other := files[min(len(files)-1, int(oneIf(files[0] == f)))]
				c.mixed = text.M("column.scales", "name", read.Clip(c.Name), "low", slices.Min(byFile[other]), "high", slices.Max(byFile[other]), "file", other.name, "other", f.name)
			}
		}
		columns = append(columns, c)
	}
	return columns
}

func isFraction(x float64) bool { return 0 < x && x < 1 }

// slack is how far rounding may take a score off its scale.
const slack = 1e-6

// scaleOf gives the first usual scale that the scores fit, or else their own range. A few that
// stray do not change it: a -1 for a judge that failed, or a 7 among fractions.
func scaleOf(scores []float64) (low, high float64) {
	const few = 0.05
	share := func(is func(float64) bool) float64 {
		return 1 - float64(len(slices.DeleteFunc(slices.Clone(scores), is)))/float64(len(scores))
	}
	isNegative, isLarge := func(x float64) bool { return x < -slack }, func(x float64) bool { return x > 1+slack }
	if share(isNegative) <= few || share(func(x float64) bool { return isNegative(x) && x != -1 }) == 0 && slices.ContainsFunc(scores, isFraction) {
		scores = slices.DeleteFunc(slices.Clone(scores), isNegative)
	}
	if len(scores) == 0 {
		return 0, 0
	}
	if share(isLarge) <= few && slices.ContainsFunc(scores, isFraction) {
		scores = slices.DeleteFunc(slices.Clone(scores), isLarge)
	}
	low, high = slices.Min(scores), slices.Max(scores)
	for _, scale := range [][2]float64{{0, 1}, {1, 5}, {0, 5}, {0, 10}, {0, 100}} {
		if scale[0]-slack <= low && high <= scale[1]+slack {
			return scale[0], scale[1]
		}
	}
	return low, high
}

// given is an answer's score in a column, or NaN, and reports whether its file has that column.
func (a *RAGAnswer) given(c logs.ScoreColumn) (float64, bool) {
	i := slices.IndexFunc(a.file.Columns, func(own logs.ScoreColumn) bool { return own == c || own.Is(c.Name) })
	if i < 0 || i >= len(a.Ratings) {
		return math.NaN(), i >= 0
	}
	return a.Ratings[i], true
}

func (c column) suspicion(a *RAGAnswer) float64 {
	x, _ := a.given(c.ScoreColumn)
	if x < c.low-slack || x > c.high+slack {
		return math.NaN()
	}
	x = min(max(x, c.low), c.high)
	if c.sense == records.Good {
		return (c.high - x) / (c.high - c.low)
	}
	return (x - c.low) / (c.high - c.low)
}

// chosenColumn finds the column that the knob score names, or else the only one that
// measures support. It asks where neither the knob higher_is nor its name says which way it runs.
func chosenColumn(in *experiment.Input, answers []*RAGAnswer) (column, error) {
	columns, wanted := columnsOf(answers), in.Text("score")
	var names []string
	for _, c := range columns {
		names = append(names, c.Name)
	}
	fitting := slices.DeleteFunc(columns, func(c column) bool { return !c.Is(wanted) && (wanted != "" || !c.OfSupport()) })
	switch {
	case names == nil:
		return column{}, text.M("column.none")
	case len(fitting) != 1 && wanted != "":
		return column{}, records.Ask(text.M("column.absent", "name", read.Clip(wanted)), "score", names)
	case len(fitting) != 1:
		return column{}, records.Ask(text.M("column.which"), "score", names)
	}
	c := fitting[0]
	switch in.Text("higher_is") {
	case "better":
		c.sense = records.Good
	case "worse":
		c.sense = records.Bad
	}
	if c.sense != records.Good && c.sense != records.Bad {
		return c, records.Ask(text.M("column.which_way", "name", read.Clip(c.Name)), "higher_is", []string{"better", "worse"})
	}
	return c, c.mixed
}

// takeColumn scores the asked answers by a column. Their sentences get no score, as it has none for them.
func takeColumn(in *experiment.Input, all, asked []*RAGAnswer) error {
	c, err := chosenColumn(in, all)
	if err != nil {
		return err
	}
	cases := make([]*check.Case, len(asked))
	for i, a := range asked {
		cases[i] = &check.Case{Sentences: a.Sentences, Given: c.suspicion(a)}
	}
	scores, err := check.ByColumn.Score(in, cases)
	if err != nil {
		return err
	}
	for i, a := range asked {
		a.Score, a.Unscored = scores[i][0].Value, scores[i][0].Unscored
		for j := range a.Scores {
			a.Scores[j].Value, a.Scores[j].Unscored = math.NaN(), a.Unscored
		}
	}
	return nil
}

// Checking says what scored the answers.
type Checking struct {
	Checker   string
	Threshold float64
	// Columns names the scores that the logs hold, and Column says how the chosen one was read.
	Columns []string
	Column  *text.Message
	// Model is empty unless one was asked. Pending counts the answers that it has yet to reach. As it
	// takes the most suspect first, the share of the others that it flags would mislead.
	Model   string
	Pending int
	// Invented says that the answers are a built-in example.
	Invented bool
}

func newChecking(in *experiment.Input, answers []*RAGAnswer, columns []column) Checking {
	c := Checking{Checker: in.Text("checker"), Threshold: in.Float("threshold"), Invented: !in.Own && answers[0].file.name != ""}
	for _, column := range columns {
		c.Columns = append(c.Columns, column.Name)
	}
	for _, a := range answers {
		if a.Pending() {
			c.Pending++
		}
	}
	switch c.Checker {
	case check.ByModel.Name:
		c.Model = in.ModelInfo().Name
	case check.ByEntailment.Name:
		c.Model = in.ClassifierInfo().Name
	case check.ByColumn.Name:
		chosen, _ := chosenColumn(in, answers) // the answers were scored by it
		best, worst := chosen.high, chosen.low
		if chosen.sense == records.Bad {
			best, worst = worst, best
		}
		c.Column = new(text.M("column.read", "name", read.Clip(chosen.Name), "best", best, "worst", worst))
	}
	return c
}
