package yours_test

import (
	"cmp"
	"math"
	"strings"
	"testing"

	"groundlab/engine/internal/testenv"
	"groundlab/engine/lab/internal/labtest"
	"groundlab/engine/lab/yours"
)

func TestEvaluateReproducesTheReferencesFigure(t *testing.T) {
	indirect := labtest.Run(t, "evaluate", map[string]string{"label": "bing_return", "score": "neural_ans1_prob"}, labtest.PublicData(t, "references"))
	labtest.CheckMetrics(t, indirect, map[string]float64{"rows": 1000, "auroc": 0.878}, 0.0005)
	direct := labtest.Run(t, "evaluate", map[string]string{"label": "bing_return", "score": "neural_ans2_prob"}, labtest.PublicData(t, "references"))
	labtest.CheckMetrics(t, direct, map[string]float64{"auroc": 0.887}, 0.0005) // as the references page cites
}

func TestAColumnsNameSaysWhichLabelIsTheError(t *testing.T) {
	files := testenv.Files(t, testenv.Case(t, "label-means-right")+"/scores.csv")
	labtest.CheckMetrics(t, labtest.Run(t, "evaluate", nil, files), map[string]float64{"abstain_threshold": 0.562, "abstain_coverage": 0.64}, 0.005)
}

func TestEvaluateOnOwnTables(t *testing.T) {
	const clean = "label,score\n0,0.1\n0,0.4\n1,0.35\n1,0.8\n"
	want := map[string]float64{"rows": 4, "auroc": 0.75, "average_precision": 5.0 / 6, "auc_pr": 19.0 / 24}
	table := func(replace ...string) []string {
		return []string{"s.csv", strings.NewReplacer(replace...).Replace(clean)}
	}
	words := table("\n0,", "\nok,", "\n1,0.35", "\nminor,0.35", "\n1,", "\nMajor,")
	labtest.Check(t, "evaluate", []labtest.Case{
		{Name: "nothing says which is the error", Files: table(), Metrics: map[string]float64{"auroc": 0.75, "abstain_coverage": math.NaN()}, Warning: "Set errors=positives or"},
		{Name: "two scores", Files: []string{"s.csv", "label,length,doubt\n0,12,0.1\n1,40,0.2\n1,7,0.3\n"}, Failure: "Set score=… to one of: length, doubt"},
		{Name: "only ids to score by", Files: []string{"s.csv", "id,label\n1,0\n2,1\n3,1\n"}, Failure: "Set score="},
		{Name: "two tables", Files: append(table(), "t.csv", clean), Failure: "Give one of them"},
	})
	cases := []labtest.Case{
		{Name: "clean", Files: table(), Metrics: want},
		{Name: "decimal commas", Files: table(",", ";", ".", ","), Metrics: want},
		{Name: "notes above", Files: table("label,", "Exported,today\nlabel,"), Metrics: want, Warning: "line 2"},
		{Name: "spelled labels", Files: table("\n0,", "\nFALSE,", "\n1,0.8", "\n1.0,0.8", "\n1,", "\nyes,"), Metrics: want},
		{Name: "minus one", Files: table("\n0,", "\n-1,"), Metrics: want},
		{Name: "other names", Files: table("label,score", "Wrong?,P wrong"), Metrics: want},
		{Name: "names as typed", Knobs: map[string]string{"label": "wrong", "score": "p_wrong"}, Files: table("label,score", "Wrong?,P wrong"), Metrics: want},
		{Name: "several positives", Knobs: map[string]string{"positive": "major, minor"}, Files: words, Metrics: want},
		{Name: "turned round twice", Knobs: map[string]string{"positive": "0", "higher_is_positive": "false"}, Files: table(), Metrics: map[string]float64{"auroc": 0.75, "brier": (0.01 + 0.16 + 0.4225 + 0.04) / 4}},
		{Name: "not probabilities", Files: table("0.8", "8"), Metrics: map[string]float64{"auroc": 0.75, "ece": math.NaN()}},
		{Name: "gaps", Files: table("0.8\n", "0.8\n1,NA\n,0.3\n"), Metrics: want, Warning: "2 of 6 records were skipped. s.csv, line 6"},
		{Name: "second table", Files: append([]string{"a.csv", "name\nx\n"}, table()...), Metrics: want, Warning: "A file was skipped. a.csv"},
		{Name: "one class", Files: table("\n1,", "\n0,"), Metrics: map[string]float64{"auroc": math.NaN(), "auc_pr": math.NaN()}, Warning: "one class"},
		{Name: "third label", Knobs: fields("missing="), Files: table("0,0.1", "unsure,0.1"), Failure: "Set positive=… to one of: unsure, 0, 1"},
		{Name: "none is a label", Knobs: map[string]string{"positive": "1"}, Files: table("\n0,", "\nnone,"), Metrics: want},
		{Name: "None beside yes and no", Files: table("0.8\n", "0.8\nNone,0.9\n1,None\n"), Metrics: want, Warning: "2 of 6 records"},
		{Name: "infinity as R and JavaScript spell it", Files: table("0.1", "-Inf", "0.8", "Infinity"), Metrics: map[string]float64{"auroc": 0.75}},
		{Name: "a stored result's knob", Knobs: map[string]string{"guess_positive": "true"}, Files: table(), Metrics: want},
		{Name: "a rival with a gap", Knobs: map[string]string{"against": "other", "against_reversed": "true"}, Warning: `1 row has no score in "other"`,
			Files: []string{"s.csv", "label,score,other\n0,0.1,4\n0,0.4,3\n1,0.35,2\n1,0.8,1\n1,0,\n"}, Metrics: map[string]float64{"auroc_against": 1, "difference": -0.25}},
		{Name: "too few to vouch for", Files: table(), Metrics: map[string]float64{"abstain_coverage": 0, "abstain_threshold": math.NaN()}},
		{Name: "abstains on high scores", Files: []string{"s.csv", "label,score\n" + strings.Repeat("0,0.2\n0,0.3\n0,0.3\n1,0.9\n", 30)},
			Metrics: map[string]float64{"abstain_coverage": 0.75, "abstain_threshold": 0.3, "abstain_risk": 0}},
		{Name: "abstains on low confidence", Knobs: map[string]string{"errors": "auto"}, Files: []string{"s.csv", "correct,confidence\n" + strings.Repeat("1,0.8\n1,0.7\n1,0.7\n0,0.1\n", 30)},
			Metrics: map[string]float64{"abstain_coverage": 0.75, "abstain_threshold": 0.7}},
		{Name: "no positive", Files: words, Failure: "ok, minor, Major"},
		{Name: "mistyped positive", Knobs: map[string]string{"positive": "major,minr"}, Files: words, Failure: `"minr"`},
		{Name: "missing column", Knobs: map[string]string{"score": "p"}, Files: table(), Failure: `there is no field "p"`},
		{Name: "bad score", Files: table("0.4", "#DIV/0!"), Metrics: map[string]float64{"rows": 3}, Warning: `line 3: score is "#DIV/0!"`},
		{Name: "no header", Files: table("label,score\n", ""), Failure: "no header"},
		{Name: "no rows", Files: []string{"s.csv", "label,score\n"}, Failure: "no data"},
	}
	for i := range cases {
		if cases[i].Knobs == nil {
			cases[i].Knobs = map[string]string{}
		}
		cases[i].Knobs["errors"] = cmp.Or(cases[i].Knobs["errors"], "positives")
	}
	labtest.Check(t, "evaluate", cases)
}

func TestEvaluateExampleSeparatesRankingFromCalibration(t *testing.T) {
	run := func(knobs map[string]string) *yours.EvaluateResult {
		return labtest.Run(t, "evaluate", knobs, nil).Value.(*yours.EvaluateResult)
	}
	honest, bold := run(nil), run(map[string]string{"score": "overconfident"})
	if math.Abs(honest.AUROC-bold.AUROC) > 1e-3 || bold.ECE < 2*honest.ECE {
		t.Errorf("AUROC %v and %v, ECE %v and %v", honest.AUROC, bold.AUROC, honest.ECE, bold.ECE)
	}
	if verdict := run(map[string]string{"score": "verdict"}); verdict.AUCPR < verdict.AveragePrecision+0.1 {
		t.Errorf("ties should flatter AUC-PR: %v against %v", verdict.AUCPR, verdict.AveragePrecision)
	}
	turned := run(map[string]string{"score": "support", "higher_is_positive": "false"})
	if math.Abs(turned.AUROC-honest.AUROC) > 1e-9 || math.Abs(turned.Calibration[0].Predicted-honest.Calibration[9].Predicted) > 1e-9 {
		t.Errorf("1 − score, turned round, gave %v and %+v", turned.AUROC, turned.Calibration[0])
	}
}
