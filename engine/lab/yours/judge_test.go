package yours_test

import (
	"math"
	"strconv"
	"strings"
	"testing"

	"groundlab/engine/lab/internal/labtest"
	"groundlab/engine/lab/yours"
)

func TestJudgeReproducesTheLLMBarFigures(t *testing.T) {
	for file, want := range map[string]map[string]float64{
		"gpt-4.csv":   {"agreement": 0.8282, "kappa": 0.6565, "order_agreement": 0.9284, "first_share": 0.5119},
		"chatgpt.csv": {"agreement": 0.4057, "kappa": -0.1837, "order_agreement": 0.6587, "first_share": 0.6468},
	} {
		labtest.CheckMetrics(t, labtest.Run(t, "judge", nil, labtest.PublicData(t, "llmbar/"+file)), want, 0.00005)
	}
}

func TestJudgeOnOwnTables(t *testing.T) {
	const clean = "human,verdict\nA,A\nB,A\nB,B\nB,B\n,A\n,A\n,A\n,B\n"
	want := map[string]float64{"labelled": 4, "agreement": 0.75, "kappa": 0.5, "rate_judge": 0.625, "rate": 0.3125, "first_share": math.NaN(), "rate_true": math.NaN()}
	table := func(replace ...string) []string {
		return []string{"v.csv", strings.NewReplacer(replace...).Replace(clean)}
	}
	labtest.Check(t, "judge", []labtest.Case{
		{Name: "clean", Files: table(), Metrics: want},
		{Name: "as arenas write them", Files: table(",A", ",[[A]]", "B,", "model_b,", "\n,", "\nNA,"), Metrics: want},
		{Name: "pass against 1.0", Knobs: fields("yes=good"), Files: table("A\n", "PASS\n", "B\n", "fail\n", "A,", "1.0,", "B,", "0.0,"), Metrics: want},
		{Name: "a scale", Files: table("A", "5", "B", "1"), Metrics: want},
		{Name: "the other verdict", Knobs: map[string]string{"positive": "b"}, Files: table(), Metrics: map[string]float64{"rate": 0.6875}},
		{Name: "no verdict", Files: table("A,A", "A,\nA,A"), Metrics: want, Warning: "line 2"},
		{Name: "no labels", Files: []string{"v.csv", "id,verdict\n1,A\n2,B\n"}, Metrics: map[string]float64{"rate_judge": 0.5, "rate": math.NaN(), "kappa": math.NaN()}, Warning: "no labels"},
		{Name: "ties and lengths", Files: []string{"v.csv", "human,verdict,verdict_swapped,length_a,length_b\nB,A,B,9,1\nA,A,A,1,1\nB,tie,B,1,9\nB,B,,1,9\n"},
			Metrics: map[string]float64{"order_agreement": 1.0 / 3, "first_share": 0.8, "longer_share": 1, "length_bias": 0.5}},
		{Name: "JSON that leaves labels out", Metrics: map[string]float64{"items": 3, "labelled": 2, "agreement": 0.5},
			Files: []string{"v.jsonl", `{"verdict": true} {"human": 1, "verdict": true} {"verdict": false, "human": "yes"}`}},
		{Name: "lengths with points", Files: []string{"v.tsv", "human\tverdict\tlength_a\tlength_b\nA\tA\t1.339\t527\n"}, Failure: `"1.339"`},
		{Name: "other words", Files: table("A,", "good,", "B,", "poor,"), Failure: "people say good, poor"},
		{Name: "an unknown verdict", Knobs: map[string]string{"positive": "C"}, Files: table(), Failure: "one of: A, B"},
		{Name: "no such column", Files: table("verdict", "opinion"), Failure: "Set fields=verdict=… to one of: human, opinion"},
		{Name: "no label on a flagged row", Files: table("A,A\nB,A\n", ""), Metrics: map[string]float64{"rate": math.NaN(), "rate_low": 0}, Warning: "it is unknown how often a flag is right"},
	})
}

func TestEachSimulatedBiasShowsInItsOwnMeasure(t *testing.T) {
	for _, bias := range []string{"position_bias", "length_bias", "self_bias"} {
		knobs := map[string]string{"position_bias": "0", "length_bias": "0", "self_bias": "0"}
		knobs[bias] = "0.8"
		r := labtest.Run(t, "judge", knobs, nil).Value.(*yours.JudgeResult)
		if r.PositionP < 0.001 != (bias == "position_bias") || r.LengthP < 0.001 != (bias == "length_bias") || r.RateJudge > r.TrueRate+0.1 != (bias != "length_bias") {
			t.Errorf("%s: position p %v, length p %v, rate %v against %v", bias, r.PositionP, r.LengthP, r.RateJudge, r.TrueRate)
		}
	}
}

func TestCorrectionUndoesABiasedJudge(t *testing.T) {
	covered := 0
	for seed := range 100 {
		knobs := map[string]string{"seed": strconv.Itoa(seed), "pairs": "500", "labelled": "60", "self_bias": "0.6"}
		r := labtest.Run(t, "judge", knobs, nil).Value.(*yours.JudgeResult)
		if r.RateLow <= r.TrueRate && r.TrueRate <= r.RateHigh && r.ByJudge.Low > r.TrueRate {
			covered++
		}
	}
	if covered < 91 {
		t.Errorf("the correction covered the truth that the judge missed in %d of 100 runs", covered)
	}
}
