package yours

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"groundlab/engine/fmath"
	"groundlab/engine/input"
	"groundlab/engine/internal/read"
	"groundlab/engine/lab/internal/experiment"
	"groundlab/engine/logs"
	"groundlab/engine/records"
	"groundlab/engine/rng"
	"groundlab/engine/stats"
	"groundlab/engine/text"
)

// EvaluateResult is the result of evaluate: any detector's scores against labels.
type EvaluateResult struct {
	Rows    int `metric:"rows"`
	Skipped int `metric:"skipped"`
	*Separation
	// ECE and Brier are NaN unless the scores lie within 0 to 1.
	ECE   float64 `metric:"ece"`
	Brier float64 `metric:"brier"`

	Calibration []CalibrationBin `table:"calibration"`
	SafeAnswering
	// Rival is nil unless a second detector is named.
	*Rival

	// Label and Score are the fields that were read.
	Label, Score                string
	LabelValues, PositiveValues []string
}

// CalibrationBin is the rows whose scores run from Low up to High.
type CalibrationBin struct {
	Low       float64 `json:"low"`
	High      float64 `json:"high"`
	Count     int     `json:"count"`
	Positives int     `json:"positives"`
	MeanScore float64 `json:"mean_score"`
	// Predicted is the share of positives that the scores promise, if they are probabilities.
	Predicted    float64 `json:"predicted"`
	Observed     float64 `json:"observed"`
	ObservedLow  float64 `json:"observed_low"`
	ObservedHigh float64 `json:"observed_high"`
}

// Rival is a second detector on the rows that both scored.
type Rival struct {
	AUROCAgainst float64 `metric:"auroc_against"`
	// Gain is the score's AUROC less the rival's.
	Gain     float64 `metric:"difference"`
	GainLow  float64 `metric:"difference_low"`
	GainHigh float64 `metric:"difference_high"`
	PValue   float64 `metric:"p_value"`

	Against    string
	RivalCurve stats.Curve
	// Paired has the rival as A.
	Paired stats.Paired
}

func evaluateExperiment() experiment.Experiment {
	return experiment.Define(experiment.Experiment{
		ID: "evaluate", Lab: labID,
		Retired: []string{"guess_positive"},
		Knobs: slices.Concat(experiment.Scoring.Of(
			experiment.With(experiment.Text("label", "", 500), experiment.Resets("positive", "errors")).In(experiment.Labels),
			experiment.With(experiment.Text("score", "", 500), experiment.Resets("ui.threshold")),
			positiveKnob(),
			experiment.With(experiment.Bool("higher_is_positive", true), experiment.Resets("ui.threshold")),
			experiment.With(experiment.Int("bins", 10, 2, 100), experiment.Explore(2, 30, 1)),
			experiment.Text("against", "", 500),
			experiment.Bool("against_reversed", false).Needs(experiment.On("against")),
		), abstentionKnobs(), experiment.RecordKnobs("ui.threshold")),
		Accepts:    records.Extensions(".txt"),
		Recognises: holdsScores,
		Examples:   []experiment.Example{{Name: "detectors", Files: inventedScores}},
	}, nil, runEvaluate)
}

func holdsScores(f input.File) bool { return logs.Scored.Recognises(f, "label", "score") }

func runEvaluate(in *experiment.Input) (*EvaluateResult, error) {
	file, err := in.OneLog(in.Tables(), logs.Scored, maxTableMegabytes)
	if err != nil {
		return nil, err
	}
	table, err := experiment.Cached(in, in.ReadKey(logs.Scored), in.Files, func() (*logs.Scores, int64, error) {
		table, err := logs.ReadScores(file, in.Progress)
		return table, 17 * int64(file.Records), err
	})
	if err != nil {
		return nil, err
	}
	in.Warn(table.Warnings...)
	labels, err := positiveLabels(in, table.Labels)
	if err != nil {
		return nil, err
	}
	r := &EvaluateResult{
		Rows: table.Used, Skipped: table.Skipped, Label: file.Path("label"), Score: file.Path("score"),
		LabelValues: table.Labels.Words, PositiveValues: labels,
	}
	positive := table.Positive(labels)
	r.separate(in, table.Scores, positive)
	r.abstain(in)
	if table.Against != nil {
		r.compare(in, table, positive, file.Path("against"))
	}
	return r, nil
}

// positiveLabels takes the labels that the knob names, or else yes, if all are yes or no.
func positiveLabels(in *experiment.Input, labels records.Labels) ([]string, error) {
	if strings.TrimSpace(in.Text("positive")) != "" {
		return labels.Pick(in.Text("positive"))
	}
	worded := slices.ContainsFunc(labels.Words, func(label string) bool { return !records.SenseOf(label).YesOrNo() && !records.Same(label, "-1") })
	if err := labels.AskStrays(nil); err != nil {
		return nil, err
	}
	if picked, err := labels.Pick("true"); err == nil && !worded {
		return picked, nil
	}
	return nil, records.Ask(text.M("evaluate.which_positive", "file", labels.File, "field", read.Clip(labels.Field)), "positive", labels.Words)
}

func (r *EvaluateResult) separate(in *experiment.Input, scores []float64, positive []bool) {
	if in.Bool("higher_is_positive") {
		r.Separation = newSeparation(in, stats.NewCurve(scores, positive), 1)
		r.calibrate(r.Curve, in.Int("bins"))
		return
	}
	negated, negative := make([]float64, r.Rows), make([]bool, r.Rows)
	for i, score := range scores {
		negated[i], negative[i] = -score, !positive[i]
	}
	r.Separation = newSeparation(in, stats.NewCurve(negated, positive), -1)
	r.calibrate(stats.NewCurve(scores, negative), in.Int("bins"))
}

// compare sets the two detectors against each other, on the records that both scored.
func (r *EvaluateResult) compare(in *experiment.Input, table *logs.Scores, positive []bool, against string) {
	rivalSign := r.Sign
	if in.Bool("against_reversed") {
		rivalSign = -r.Sign
	}
	var a, b []float64
	var classes []bool
	for i, rival := range table.Against {
		if !math.IsNaN(rival) {
			a, b = append(a, rivalSign*rival), append(b, r.Sign*table.Scores[i])
			classes = append(classes, positive[i])
		}
	}
	if len(a) < r.Rows {
		in.Warn(text.M("evaluate.rival_gaps", "count", r.Rows-len(a), "field", read.Clip(against)))
	}
	p := stats.CompareAUROC(a, b, classes)
	r.Rival = &Rival{p.A, p.Difference.Value, p.Difference.Low, p.Difference.High, p.P, against, stats.NewCurve(a, classes), p}
}

// calibrate takes the curve of the scores as given, for the class that a high
// score speaks for. Where that is the negative class, the bins are turned round.
func (r *EvaluateResult) calibrate(curve stats.Curve, bins int) {
	r.ECE, r.Brier = curve.ECE(bins), curve.Brier()
	low, high := curve.FiniteRange()
	if curve.Probabilities() {
		low, high = 0, 1
	} else if low == high {
		bins = 1
	}
	for _, b := range curve.Bins(bins, low, high) {
		predicted := b.MeanScore
		if r.Sign < 0 {
			b.Positives, predicted = b.Count-b.Positives, 1-predicted
		}
		if !curve.Probabilities() {
			predicted = math.NaN()
		}
		observed := b.Observed()
		r.Calibration = append(r.Calibration, CalibrationBin{b.Low, b.High, b.Count, b.Positives, b.MeanScore, predicted, observed.Value, observed.Low, observed.High})
	}
}

// inventedScores gives four views of one noisy piece of evidence about each
// claim: its true probability, an overconfident one, a bare verdict, and the
// probability turned round. A fifth detector sees it through more noise.
func inventedScores() []input.File {
	const claims, baseRate, separation = 600, 0.25, 1.4
	csv := []byte("claim,label,score,overconfident,verdict,support,cheaper\n")
	for i := range claims {
		r := rng.Keyed("evaluate example", int64(i))
		label, evidence := 0, r.Norm()
		if r.Float64() < baseRate {
			label, evidence = 1, evidence+separation
		}
		logOdds := fmath.Log(baseRate/(1-baseRate)) + float64(separation*(evidence-separation/2))
		p, verdict := 1/(1+fmath.Exp(-logOdds)), 0
		if p >= 0.5 {
			verdict = 1
		}
		csv = fmt.Appendf(csv, "c%03d,%d,%.4f,%.8f,%d,%.4f,%.3f\n", i+1, label, p, 1/(1+fmath.Exp(-3*(logOdds+1))), verdict, 1-p, evidence+float64(0.7*r.Norm()))
	}
	return []input.File{input.Bytes("scores.csv", csv)}
}
