package grounding

import (
	"cmp"
	"slices"

	"groundlab/engine/stats"
)

// Abstention is the network on a test of every fact, where it may say "I don't know".
type Abstention struct {
	Sitting // at the knobs' threshold
	// ScoreGuessing is the score if it answers everything.
	ScoreGuessing float64 `metric:"score_guessing"`
	// BestThreshold is the lowest of the table's thresholds that give BestScore.
	BestThreshold float64   `metric:"best_threshold"`
	BestScore     float64   `metric:"best_score"`
	Sittings      []Sitting `table:"abstention"`
}

// Sitting is the test when the network answers only at or above a confidence. A
// right answer earns 1, a wrong one loses the penalty, and no answer earns 0.
type Sitting struct {
	Threshold float64 `json:"threshold"`
	Coverage  float64 `json:"coverage" metric:"coverage"`   // the share that it answers
	Precision float64 `json:"precision" metric:"precision"` // the share of those that are right
	Score     float64 `json:"score" metric:"score"`         // for each question
	// Unpenalised is the score on a test with no penalty.
	Unpenalised float64 `json:"score_no_penalty"`
}

func sit(facts []Recollection, threshold, penalty float64) Sitting {
	answered, right := 0, 0
	for i := range facts {
		if facts[i].Confidence < threshold {
			continue
		}
		answered++
		if facts[i].Right {
			right++
		}
	}
	points := float64(right) - float64(penalty*float64(answered-right))
	return Sitting{threshold, stats.Rate(answered, len(facts)), stats.Rate(right, answered), points / float64(len(facts)), stats.Rate(right, len(facts))}
}

func abstention(facts []Recollection, threshold, penalty float64) Abstention {
	const steps = 50
	a := Abstention{Sitting: sit(facts, threshold, penalty)}
	for i := range steps + 1 {
		a.Sittings = append(a.Sittings, sit(facts, float64(i)/steps, penalty))
	}
	best := slices.MaxFunc(a.Sittings, func(x, y Sitting) int { return cmp.Compare(x.Score, y.Score) })
	a.ScoreGuessing, a.BestThreshold, a.BestScore = a.Sittings[0].Score, best.Threshold, best.Score
	return a
}

// Doubts is how well two checks that never see the truth find the network's
// errors. One flags an answer whose probability is below the threshold; the
// other, SelfCheck, one that less than that share of the samples repeat.
type Doubts struct {
	AUROC             float64 `metric:"auroc"` // of confidence, for a right answer
	AUROCSelfCheck    float64 `metric:"auroc_selfcheck"`
	CaughtProbability float64 `metric:"caught_probability"` // shares of the errors
	CaughtSelfCheck   float64 `metric:"caught_selfcheck"`

	Flags []FlaggedAnswers `table:"flags"`
	// Missed are the errors that neither check flags, the surest first.
	Missed []Recollection `table:"missed"`
}

// FlaggedAnswers counts the answers of a kind, and those that each check flags. An
// error is "guessed" or "borrowed" if its fact is unread, and else "forgotten".
// The last kind is "right", where a flag is a false alarm.
type FlaggedAnswers struct {
	Kind        string `json:"kind"`
	Answers     int    `json:"answers"`
	Probability int    `json:"flagged_probability"`
	SelfCheck   int    `json:"flagged_selfcheck"`
}

// Kind returns the answer's [FlaggedAnswers.Kind].
func (r Recollection) Kind() string {
	switch {
	case r.Right:
		return "right"
	case r.Borrowed:
		return "borrowed"
	case r.Mentions > 0:
		return "forgotten"
	}
	return "guessed"
}

func flagsOn(facts []Recollection, kind string, threshold float64) FlaggedAnswers {
	row := FlaggedAnswers{Kind: kind}
	for _, f := range facts {
		if f.Kind() != kind {
			continue
		}
		row.Answers++
		if f.Confidence < threshold {
			row.Probability++
		}
		if f.Agreement < threshold {
			row.SelfCheck++
		}
	}
	return row
}

func doubts(facts []Recollection, threshold float64) Doubts {
	var d Doubts
	var errors FlaggedAnswers
	for _, kind := range []string{"guessed", "borrowed", "forgotten"} {
		row := flagsOn(facts, kind, threshold)
		d.Flags = append(d.Flags, row)
		errors.Answers += row.Answers
		errors.Probability += row.Probability
		errors.SelfCheck += row.SelfCheck
	}
	d.Flags = append(d.Flags, flagsOn(facts, "right", threshold))
	d.CaughtProbability, d.CaughtSelfCheck = stats.Rate(errors.Probability, errors.Answers), stats.Rate(errors.SelfCheck, errors.Answers)

	confidence, agreement, right := make([]float64, len(facts)), make([]float64, len(facts)), make([]bool, len(facts))
	for i, f := range facts {
		confidence[i], agreement[i], right[i] = f.Confidence, f.Agreement, f.Right
		if !f.Right && f.Confidence >= threshold && f.Agreement >= threshold {
			d.Missed = append(d.Missed, f)
		}
	}
	slices.SortStableFunc(d.Missed, surestFirst)
	d.AUROC, d.AUROCSelfCheck = stats.NewCurve(confidence, right).AUROC(), stats.NewCurve(agreement, right).AUROC()
	return d
}

func surestFirst(a, b Recollection) int { return cmp.Compare(b.Confidence, a.Confidence) }
