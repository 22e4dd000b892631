package yours

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"groundlab/engine/lab/internal/experiment"
	"groundlab/engine/stats"
)

// Regression is a question whose old answer was fine, and whose new one is not.
type Regression struct {
	Old, New *RAGAnswer
	// Basis is "labels" if both answers have one, "checker" if it rests on a flag, or "refusal" if the new version declines.
	Basis string
	group string
}

var bases = []string{"labels", "checker", "refusal"}

// regressionsOf believes an answer's label, and the checker only where there is none.
func regressionsOf(all []judged) (found []Regression) {
	for _, j := range changed(all) {
		bad := j.flags
		for side, label := range j.labels {
			if !math.IsNaN(label) {
				bad[side] = label
			}
		}
		labelled := !math.IsNaN(j.labels[0] + j.labels[1])
		r := Regression{Old: j.answers[0], New: j.answers[1], group: j.group}
		switch {
		case bad[0] == 1 || !labelled && !j.scored():
			continue
		case j.silent[1] && !j.silent[0]:
			r.Basis = "refusal"
		case bad[1] == 1 && labelled:
			r.Basis = "labels"
		case bad[1] == 1:
			r.Basis = "checker"
		default:
			continue
		}
		found = append(found, r)
	}
	slices.SortFunc(found, func(a, b Regression) int {
		return cmp.Or(slices.Index(bases, a.Basis)-slices.Index(bases, b.Basis), cmp.Compare(b.New.Score-b.Old.Score, a.New.Score-a.Old.Score), a.New.Number-b.New.Number)
	})
	return found
}

type regressionRow struct {
	ID        *string `json:"id"`
	Basis     string  `json:"basis"`
	ScoreOld  float64 `json:"score_old"`
	ScoreNew  float64 `json:"score_new"`
	Question  string  `json:"question"`
	AnswerOld string  `json:"answer_old"`
	AnswerNew string  `json:"answer_new"`
	Worst     string  `json:"worst_sentence"`
	Evidence  string  `json:"evidence"`
	Group     *string `json:"group"`
}

func regressionRows(found []Regression) experiment.Table {
	return experiment.Rows(len(found), func(i int) regressionRow {
		older, newer := found[i].Old, found[i].New
		row := regressionRow{
			nil, found[i].Basis, older.Score, newer.Score, newer.Question, older.Case.Answer, newer.Case.Answer,
			newer.Sentences[newer.Worst], newer.Scores[newer.Worst].Evidence, wordCell(found[i].group),
		}
		if newer.Named {
			row.ID = &newer.ID
		}
		return row
	})
}

// Group is the questions that share a value of the field that the knob by names. It has no
// verdict, since among many groups some would stand out by chance.
type Group struct {
	Name              string  `json:"group"`
	Pairs             int     `json:"pairs"`
	Labelled          int     `json:"labelled"`
	RefusedOld        int     `json:"refused_old"`
	RefusedNew        int     `json:"refused_new"`
	FlaggedDifference float64 `json:"flagged_difference"`
	Difference        float64 `json:"difference"`
	DifferenceLow     float64 `json:"difference_low"`
	DifferenceHigh    float64 `json:"difference_high"`
}

func groupsOf(in *experiment.Input, all []judged) (groups []Group) {
	if strings.TrimSpace(in.Text("by")) == "" {
		return nil
	}
	members := map[string][]judged{}
	for _, j := range all {
		members[strings.ToLower(j.group)] = append(members[strings.ToLower(j.group)], j)
	}
	for _, name := range slices.Sorted(maps.Keys(members)) {
		pairs := members[name]
		d := differenceOf(pairs, evidenceOf(pairs))
		g := Group{Name: pairs[0].group, Pairs: len(pairs), Labelled: countLabelled(pairs), Difference: d.Value, DifferenceLow: d.Low, DifferenceHigh: d.High}
		var guesses []float64
		for _, j := range pairs {
			g.RefusedOld += int(oneIf(j.silent[0]))
			g.RefusedNew += int(oneIf(j.silent[1]))
			if j.scored() {
				guesses = append(guesses, j.guess())
			}
		}
		g.FlaggedDifference = stats.Mean(guesses)
		groups = append(groups, g)
	}
	return groups
}
