package yours

import (
	"math"
	"slices"
	"strings"

	"groundlab/engine/input"
	"groundlab/engine/internal/read"
	"groundlab/engine/judge"
	"groundlab/engine/lab/internal/experiment"
	"groundlab/engine/records"
	"groundlab/engine/stats"
	"groundlab/engine/text"
)

// JudgeResult is the result of judge: an LLM judge's verdicts beside people's.
// A figure whose columns the table lacks is NaN.
type JudgeResult struct {
	Items         int     `metric:"items"`
	Skipped       int     `metric:"skipped"`
	Agreement     float64 `metric:"agreement"`
	AgreementLow  float64 `metric:"agreement_low"`
	AgreementHigh float64 `metric:"agreement_high"`
	Kappa         float64 `metric:"kappa"`

	OrderAgreement float64 `metric:"order_agreement"`
	FirstShare     float64 `metric:"first_share"`
	PositionP      float64 `metric:"position_p"`
	LongerShare    float64 `metric:"longer_share"`
	// LengthBias is how much more often than people the judge chooses the longer answer.
	LengthBias float64 `metric:"length_bias"`
	LengthP    float64 `metric:"length_p"`

	CorrectedRate
	// TrueRate is known only in the simulation.
	TrueRate float64 `metric:"rate_true"`

	Confusion []VerdictCount `table:"confusion"`

	Positive string
	Verdicts []string
	// Chance is the agreement that guessing would give.
	Chance float64
	// Position counts as wins the pairs on which the judge chose the first place
	// in both orders, and as losses the second. Length has people as A, the judge as B.
	Position, Length stats.Paired
	// Table is the simulation's file.
	Table input.File
}

// VerdictCount is how many labelled items got one verdict from people and one from the judge.
type VerdictCount struct {
	Human   string `json:"human"`
	Verdict string `json:"verdict"`
	Count   int    `json:"count"`
}

// usualJudge is the simulation that the page opens on.
var usualJudge = judge.Simulation{Pairs: 2000, Labelled: 200, Noise: 0.3, Position: 0.3, Length: 0.3, Self: 0.1}

func judgeExperiment() experiment.Experiment {
	bias := func(name string, value float64) experiment.Knob {
		return experiment.With(experiment.Float(name, value, -10, 10, 0.05), experiment.Explore(-1, 2, 0.05))
	}
	simulated := experiment.Simulator.Of(
		bias("position_bias", usualJudge.Position), bias("length_bias", usualJudge.Length), bias("self_bias", usualJudge.Self),
		experiment.With(experiment.Float("noise", usualJudge.Noise, 0, 10, 0.05), experiment.Explore(0, 3, 0.05)),
		experiment.With(experiment.Int("labelled", usualJudge.Labelled, 0, 100_000), experiment.Explore(0, 1000, 10)),
		experiment.With(experiment.Int("pairs", usualJudge.Pairs, 1, 100_000), experiment.Explore(100, 5000, 100)),
		experiment.Seed("seed", 0),
	)
	return experiment.Define(experiment.Experiment{
		ID: "judge", Lab: labID,
		Knobs:      slices.Concat([]experiment.Knob{positiveKnob()}, experiment.Needing(experiment.NoFiles, simulated...), experiment.RecordKnobs("positive")),
		Accepts:    records.Extensions(".txt"),
		Recognises: holdsVerdicts,
		Examples: []experiment.Example{{Name: "simulated", Template: true, Files: func() []input.File {
			csv, _ := usualJudge.Run()
			return []input.File{input.Bytes("verdicts.csv", csv)}
		}}},
	}, nil, runJudge)
}

func holdsVerdicts(f input.File) bool {
	return judge.Form.Recognises(f, "verdict", "human") || judge.Form.Recognises(f, "verdict", "verdict_swapped") || judge.Form.Recognises(f, "verdict", "length_a")
}

func runJudge(in *experiment.Input) (*JudgeResult, error) {
	r := &JudgeResult{TrueRate: math.NaN()}
	sheet, err := r.load(in)
	if err != nil {
		return nil, err
	}
	used := sheet.Used()
	positive, err := wantedVerdict(sheet, used, in.Text("positive"))
	if err != nil {
		return nil, err
	}
	r.Items, r.Positive, r.Verdicts = len(sheet.Items), sheet.Names[positive], sheet.Spell(used)
	if positive == judge.B {
		r.TrueRate = 1 - r.TrueRate
	}
	flagged, labelled := sheet.Flagged(positive)
	r.Skipped, r.CorrectedRate = sheet.Skipped, newCorrectedRate(flagged, r.Items, labelled)
	r.warnOfGap(in)

	counts := sheet.Counts()
	agreement := judge.Agree(counts)
	r.Agreement, r.AgreementLow, r.AgreementHigh = agreement.Value, agreement.Low, agreement.High
	r.Kappa, r.Chance = agreement.Kappa, agreement.Chance
	for _, human := range used {
		for _, said := range used {
			r.Confusion = append(r.Confusion, VerdictCount{sheet.Names[human], sheet.Names[said], counts[human][said]})
		}
	}

	order := sheet.Order()
	r.OrderAgreement, r.FirstShare = stats.Rate(order.Same, order.Pairs), order.FirstShare
	r.Position, r.PositionP = order.Bias, order.Bias.P
	if math.IsNaN(r.FirstShare) {
		r.PositionP = math.NaN()
	}
	longer, bias := sheet.Length()
	r.LongerShare, r.Length, r.LengthBias, r.LengthP = longer.Value, bias, bias.Difference.Value, bias.P
	return r, nil
}

// load reads the user's table. The simulation's is read in just the same way.
func (r *JudgeResult) load(in *experiment.Input) (*judge.Sheet, error) {
	if len(in.Files) == 0 {
		csv, trueRate := judge.Simulation{
			Seed: int64(in.Int("seed")), Pairs: in.Int("pairs"), Labelled: in.Int("labelled"), Noise: in.Float("noise"),
			Position: in.Float("position_bias"), Length: in.Float("length_bias"), Self: in.Float("self_bias"),
		}.Run()
		r.Table, r.TrueRate = input.Bytes("verdicts.csv", csv), trueRate
		in.Files, in.Cache = []input.File{r.Table}, nil // each move of a knob makes another
	}
	file, err := in.OneLog(in.Tables(), judge.Form, maxTableMegabytes)
	if err != nil {
		return nil, err
	}
	return experiment.Cached(in, in.ReadKey(judge.Form), in.Files, func() (*judge.Sheet, int64, error) {
		sheet, err := judge.Read(file, in.Progress)
		if err != nil {
			return nil, 0, err
		}
		in.Warn(sheet.Warnings...)
		return sheet, 4 * int64(file.Records), nil
	})
}

// wantedVerdict takes the one typed, or else A, or yes, or the last in order,
// which is the top of a scale.
func wantedVerdict(sheet *judge.Sheet, used []judge.Verdict, typed string) (judge.Verdict, error) {
	ofPairs := slices.Min(used) <= judge.B
	if strings.TrimSpace(typed) != "" {
		v := sheet.Find(typed)
		if slices.Contains(used, v) || ofPairs && (v == judge.A || v == judge.B) {
			return v, nil
		}
		return v, text.M("verdicts.no_positive", "positive", read.Clip(typed), "values", sheet.Spell(used))
	}
	yes, no := sheet.Find("true"), sheet.Find("false")
	switch {
	case ofPairs:
		return judge.A, nil
	case yes != judge.Blank && (len(used) == 1 || len(used) == 2 && no != judge.Blank):
		return yes, nil
	}
	return used[len(used)-1], nil
}
