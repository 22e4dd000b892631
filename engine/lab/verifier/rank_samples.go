package verifier

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"groundlab/engine/lab/internal/experiment"
	"groundlab/engine/logs"
	"groundlab/engine/records"
	"groundlab/engine/solver"
	"groundlab/engine/verify"
)

// RankSamples is the result of rank-samples: the rules on a real model's output.
// The accuracies are NaN where no problem is graded.
type RankSamples struct {
	Problems       int     `metric:"problems"`
	Samples        int     `metric:"samples"`
	CorrectSamples float64 `metric:"correct_samples"`
	Graded         int     `metric:"graded_problems"`
	Single         float64 `metric:"single"`
	Pass           float64 `metric:"pass"`
	Majority       float64 `metric:"majority"`
	PRM            float64 `metric:"prm"`
	PRMWeighted    float64 `metric:"prm_weighted"`
	// Reproduced is the share of the files' agg_scores that the aggregation gives.
	Reproduced float64 `metric:"agg_scores_reproduced"`
	// Verdict sets the best score against the majority.
	Verdict
	// The right samples by the files' own verdicts and by their answers' values,
	// each NaN where there are none to go by.
	CorrectByFile  float64 `metric:"correct_by_file"`
	CorrectByValue float64 `metric:"correct_by_value"`
	// The samples with each [logs.Flaw].
	Unanswered int `metric:"unanswered"`
	CutOff     int `metric:"cut_off"`
	Unjudged   int `metric:"unjudged"`
	Skipped    int `metric:"skipped"`

	Curve      []CurvePoint     `table:"curve"`
	Gap        []GapPoint       `table:"gap"` // over the graded problems that have scores
	Picks      []RankedPick     `table:"picks"`
	SampleRows experiment.Table `table:"samples"`
	// Disagreements are the samples that the files and their values grade differently.
	Disagreements experiment.Table `table:"disagreements"`

	// Rules are those that pick a sample. Picks has one for each, problem by problem.
	Rules  []Rule
	Ranked []RankedProblem
	// Live says that a model wrote and judged the samples for this run.
	Live bool
}

// RankedProblem is a problem with the aggregate score of each of its samples.
type RankedProblem struct {
	logs.Problem
	Scores []verify.Score
}

// RankedPick is the sample that a rule chooses. Problems and samples count from 1.
type RankedPick struct {
	Problem int    `json:"problem"`
	ID      string `json:"id"`
	Rule    Rule   `json:"rule"`
	Sample  int    `json:"sample"`
	Answer  string `json:"answer"`
	Correct *bool  `json:"correct"`
}

type sampleRow struct {
	Problem int        `json:"problem"`
	Sample  int        `json:"sample"`
	Answer  string     `json:"answer"`
	Correct *bool      `json:"correct"`
	Score   float64    `json:"score"`
	Log10   float64    `json:"log10_score"`
	Scores  []float64  `json:"step_scores"`
	Flaw    *logs.Flaw `json:"flaw"`
}

// disagreement is a sample that the file grades otherwise than its value does.
type disagreement struct {
	Problem   int    `json:"problem"`
	ID        string `json:"id"`
	Sample    int    `json:"sample"`
	Reference string `json:"reference"`
	Answer    string `json:"answer"`
	ByFile    bool   `json:"by_file"`
	ByValue   bool   `json:"by_value"`
}

func rankSamplesExperiment() experiment.Experiment {
	untyped := experiment.Not(experiment.On("problem"))
	drawn := func(s experiment.Setting) bool { return untyped(s) && s.Bool("live") && experiment.NoFiles(s) }
	// A user's file may hold only problems, which the model then solves.
	asked := experiment.Either(experiment.On("problem"), experiment.On("live"), experiment.OwnFiles)
	read := func(s experiment.Setting) bool { return untyped(s) && !drawn(s) }
	e := experiment.Experiment{
		ID: "rank-samples", Lab: labID, Knobs: append([]experiment.Knob{
			aggregateKnob(), experiment.Choice("grader", "file", "file", "value").In(experiment.Scoring),
			experiment.With(experiment.Bool("live", false), experiment.WithModel(true), experiment.Resets(selections...)).In(experiment.Model).Needs(untyped, experiment.NoFiles),
			experiment.With(experiment.Text("problem", "", 20_000), experiment.Multiline, experiment.Resets(selections...)).In(experiment.Questions),
			experiment.With(experiment.Int("problems", 20, 1, maxProblems), experiment.Explore(1, 100, 1)).In(experiment.Questions).Needs(asked),
			countKnob("n", 8, 64, maxSamples).In(experiment.Model).Needs(asked), experiment.Int("steps", 3, 1, solver.MaxSteps).In(experiment.Questions).Needs(drawn),
			temperatureKnob("temperature").In(experiment.Model).Needs(asked), experiment.Seed("seed", 0).In(experiment.Questions).Needs(asked),
		}, experiment.Needing(read, experiment.RecordKnobs(selections...)...)...),
		Accepts: records.Extensions(".txt"), Recognises: holdsSamples, Examples: sampleExamples(),
		UsesModel: true, Recordings: recordings, Recording: func(experiment.Knobs) string { return "recordings/rank-samples.jsonl" },
	}
	check := func(k experiment.Knobs) error {
		return experiment.Limit("problems × n", work(k, "problems", "n"), maxLiveSamples)
	}
	return experiment.Define(e, check, rankSamples)
}

// selections is the view state that points into the problems.
var selections = []string{"ui.problem", "ui.sample", "ui.samples-page"}

func rankSamples(in *experiment.Input) (*RankSamples, error) {
	set, live, err := gatherSamples(in)
	if err != nil {
		return nil, err
	}
	problems := set.All
	if in.Text("grader") == "value" {
		problems = gradedByValue(problems)
	}
	c := takeCensus(problems)
	in.Warn(c.warnings(len(problems), live)...)
	result := &RankSamples{
		Problems: len(problems), Samples: c.samples, Graded: c.graded, CorrectSamples: math.NaN(), Rules: []Rule{Majority}, Live: live, Skipped: set.Skipped,
		Unanswered: c.flaws[logs.NoAnswer], CutOff: c.flaws[logs.CutOff], Unjudged: c.flaws[logs.Unjudged],
		CorrectByFile: c.byFile.total(), CorrectByValue: c.byValue.total(),
	}
	if c.scored > 0 {
		result.Rules = append(result.Rules, PRM, PRMWeighted)
	}
	curves := newCurves(max(1, c.most), append([]Rule{Pass}, result.Rules...)...)
	gap := newGapTally(curves.counts)
	for i, p := range problems {
		if err := in.Progress(i, len(problems)); err != nil {
			return nil, err
		}
		ranked, samples := rank(p, verify.Aggregation(in.Text("aggregate")))
		result.Ranked = append(result.Ranked, ranked)
		for _, rule := range result.Rules {
			s := samples.pick(rule, 0, len(p.Samples))
			result.Picks = append(result.Picks, RankedPick{i + 1, problemName(p, i), rule, s + 1, p.Samples[s].Answer, p.Samples[s].Correct})
		}
		if right := grades(p); right != nil {
			curves.add(samples, right)
			if slices.ContainsFunc(p.Samples, func(s logs.Sample) bool { return len(s.Scores) > 0 }) {
				gap.add(samples, ranked.Scores, right)
			}
		}
	}
	if c.graded > 0 {
		result.CorrectSamples, result.Curve, result.Gap = float64(c.correct), curves.points(), gap.points()
	}
	result.Single, result.Pass, result.Majority = curves.single(), curves.final(Pass), curves.final(Majority)
	result.PRM, result.PRMWeighted, result.Reproduced = curves.final(PRM), curves.final(PRMWeighted), reproduced(result.Ranked)
	result.Verdict = verdictOf(curves.outcomes(Majority), curves.outcomes(PRM))
	result.SampleRows, result.Disagreements = sampleRows(result.Ranked), disagreements(problems)
	return result, nil
}

func problemName(p logs.Problem, index int) string { return cmp.Or(p.ID, strconv.Itoa(index+1)) }

// gradedByValue sets the files' verdicts aside wherever there is a right answer.
func gradedByValue(problems []logs.Problem) []logs.Problem {
	problems = slices.Clone(problems) // they are the cache's
	for i, p := range problems {
		problems[i].Samples = slices.Clone(p.Samples)
		for k, s := range p.Samples {
			problems[i].Samples[k].Correct = cmp.Or(s.ByValue, s.ByFile)
		}
	}
	return problems
}

// rank scores a problem's samples. One with no answer has no vote, and is picked
// only if no other has an answer.
func rank(p logs.Problem, how verify.Aggregation) (RankedProblem, *pool) {
	ranked, samples := RankedProblem{Problem: p}, &pool{}
	for _, s := range p.Samples {
		score, vote := how.Of(s.Scores), verify.ScoreOf(oneIf(s.Answer != ""))
		ranked.Scores = append(ranked.Scores, score)
		if !(verify.Score{}).Less(score) { // a score of 0 still beats no answer
			score = leastScore()
		}
		samples.add(s.Group, vote, score.Times(vote), verify.Score{})
	}
	return ranked, samples
}

// leastScore is above 0, and below the product of any real solution's scores.
func leastScore() verify.Score {
	return verify.Product.Of(slices.Repeat([]float64{math.SmallestNonzeroFloat64}, 64))
}

// reproduced is the share of the files' own aggregates that equal ours.
func reproduced(problems []RankedProblem) float64 {
	var equal rate
	for _, p := range problems {
		for i, s := range p.Samples {
			if given := s.FileScore; given != nil { // pandas writes ten decimals
				equal.count(math.Abs(*given-p.Scores[i].Float()) <= 1e-10+float64(1e-6**given))
			}
		}
	}
	return equal.mean()
}

func disagreements(problems []logs.Problem) experiment.Table {
	var rows []disagreement
	for i, p := range problems {
		for k, s := range p.Samples {
			if s.ByFile != nil && s.ByValue != nil && *s.ByFile != *s.ByValue {
				rows = append(rows, disagreement{i + 1, problemName(p, i), k + 1, p.Answer, s.Answer, *s.ByFile, *s.ByValue})
			}
		}
	}
	return experiment.Rows(len(rows), func(i int) disagreement { return rows[i] })
}

// grades says which samples are right. It is nil unless all are graded.
func grades(p logs.Problem) []bool {
	right := make([]bool, len(p.Samples))
	for i, s := range p.Samples {
		if s.Correct == nil {
			return nil
		}
		right[i] = *s.Correct
	}
	return right
}

func sampleRows(problems []RankedProblem) experiment.Table {
	ends, total := make([]int, len(problems)), 0
	for i, p := range problems {
		total += len(p.Samples)
		ends[i] = total
	}
	return experiment.Rows(total, func(row int) sampleRow {
		i, _ := slices.BinarySearch(ends, row+1)
		p := problems[i]
		k := row - (ends[i] - len(p.Samples))
		s, score := p.Samples[k], p.Scores[k].Float()
		if len(s.Scores) == 0 {
			score = math.NaN()
		}
		r := sampleRow{i + 1, k + 1, s.Answer, s.Correct, score, p.Scores[k].Log10(), s.Scores, nil}
		if s.Flaw != "" {
			r.Flaw = &s.Flaw
		}
		return r
	})
}
