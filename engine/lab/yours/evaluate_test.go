package yours_test

import (
	"math"
	"strings"
	"testing"

	"groundlab/engine/internal/testenv"
	"groundlab/engine/lab/internal/labtest"
	"groundlab/engine/lab/yours"
)

func TestEvaluateReproducesTheReferencesFigure(t *testing.T) {
	for _, knobs := range []map[string]string{nil, {"label": "bing_return", "score": "neural_ans1_prob"}} {
		labtest.CheckMetrics(t, labtest.Run(t, "evaluate", knobs, labtest.PublicData(t, "references")), map[string]float64{"rows": 1000, "auroc": 0.878}, 0.0005)
	}
	direct := labtest.Run(t, "evaluate", map[string]string{"label": "bing_return", "score": "neural_ans2_prob"}, labtest.PublicData(t, "references"))
	labtest.CheckMetrics(t, direct, map[string]float64{"auroc": 0.887}, 0.0005) // as the references page cites
}

func TestNoneIsALabelAndInfiniteScoresRank(t *testing.T) {
	kinds := labtest.Run(t, "evaluate", map[string]string{"positive": "intrinsic,extrinsic"}, testenv.Files(t, testenv.Case(t, "label-none")+"/scores.csv"))
	labtest.CheckMetrics(t, kinds, map[string]float64{"rows": 6, "auroc": 8.0 / 9}, 1e-9)
	infinite := labtest.Run(t, "evaluate", nil, testenv.Files(t, testenv.Case(t, "infinite-scores")+"/scores.csv"))
	labtest.CheckMetrics(t, infinite, map[string]float64{"rows": 8, "auroc": 0.875}, 1e-9)
}

func TestEvaluateOnOwnTables(t *testing.T) {
	const clean = "label,score\n0,0.1\n0,0.4\n1,0.35\n1,0.8\n"
	want := map[string]float64{"rows": 4, "auroc": 0.75, "average_precision": 5.0 / 6, "auc_pr": 19.0 / 24}
	table := func(replace ...string) []string {
		return []string{"s.csv", strings.NewReplacer(replace...).Replace(clean)}
	}
	words := table("\n0,", "\nok,", "\n1,0.35", "\nminor,0.35", "\n1,", "\nMajor,")
	labtest.Check(t, "evaluate", []labtest.Case{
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
		{Name: "gaps", Files: table("0.8\n", "0.8\n1,NA\n,0.3\n"), Metrics: want, Warning: "2 rows lack a score or a label and are left out, first on line 6"},
		{Name: "second table", Files: append([]string{"a.csv", "name\nx\n"}, table()...), Metrics: want, Warning: "a.csv was skipped"},
		{Name: "one class", Files: table("\n1,", "\n0,"), Metrics: map[string]float64{"auroc": math.NaN(), "auc_pr": math.NaN()}, Warning: "one class"},
		{Name: "third label", Files: table("0,0.1", "unsure,0.1"), Metrics: want, Warning: "count as negative: unsure"},
		{Name: "none is a label", Knobs: map[string]string{"positive": "1"}, Files: table("\n0,", "\nnone,"), Metrics: want},
		{Name: "None beside yes and no", Files: table("0.8\n", "0.8\nNone,0.9\n1,None\n"), Metrics: want, Warning: "2 rows lack"},
		{Name: "infinity as R and JavaScript spell it", Files: table("0.1", "-Inf", "0.8", "Infinity"), Metrics: map[string]float64{"auroc": 0.75}},
		{Name: "guessed positive", Knobs: map[string]string{"guess_positive": "true"}, Files: words, Metrics: want, Warning: "positive: minor, Major"},
		{Name: "a rival with a gap", Knobs: map[string]string{"against": "other", "against_reversed": "true"}, Warning: "line 6",
			Files: []string{"s.csv", "label,score,other\n0,0.1,4\n0,0.4,3\n1,0.35,2\n1,0.8,1\n1,0,\n"}, Metrics: map[string]float64{"auroc_against": 1, "difference": -0.25}},
		{Name: "too few to vouch for", Files: table(), Metrics: map[string]float64{"abstain_coverage": 0, "abstain_threshold": math.NaN()}},
		{Name: "abstains on high scores", Files: []string{"s.csv", "label,score\n" + strings.Repeat("0,0.2\n0,0.3\n0,0.3\n1,0.9\n", 30)},
			Metrics: map[string]float64{"abstain_coverage": 0.75, "abstain_threshold": 0.3, "abstain_risk": 0}},
		{Name: "abstains on low confidence", Files: []string{"s.csv", "correct,confidence\n" + strings.Repeat("1,0.8\n1,0.7\n1,0.7\n0,0.1\n", 30)},
			Metrics: map[string]float64{"abstain_coverage": 0.75, "abstain_threshold": 0.7}},
		{Name: "no positive", Files: words, Failure: "ok, minor, Major"},
		{Name: "mistyped positive", Knobs: map[string]string{"positive": "major,minr"}, Files: words, Failure: `"minr"`},
		{Name: "missing column", Knobs: map[string]string{"score": "p"}, Files: table(), Failure: `no column "p". Its columns are: label, score`},
		{Name: "bad score", Files: table("0.4", "#DIV/0!"), Failure: `line 3: score is "#DIV/0!"`},
		{Name: "no header", Files: table("label,score\n", ""), Failure: "no header"},
		{Name: "no rows", Files: []string{"s.csv", "label,score\n"}, Failure: "no rows"},
	})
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
