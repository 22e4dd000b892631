package yours

import (
	"math"

	"groundlab/engine/lab/internal/experiment"
	"groundlab/engine/stats"
	"groundlab/engine/text"
)

// Separation says how well a score on the user's data tells two classes apart.
type Separation struct {
	AUROC            float64 `metric:"auroc"`
	AUROCLow         float64 `metric:"auroc_low"`
	AUROCHigh        float64 `metric:"auroc_high"`
	AveragePrecision float64 `metric:"average_precision"`
	AUCPR            float64 `metric:"auc_pr"`
	BaseRate         float64 `metric:"base_rate"`
	Positives        int     `metric:"positives"`
	Negatives        int     `metric:"negatives"`

	Thresholds experiment.Table `table:"thresholds"`

	// Curve ranks the scores times Sign, which is −1 where lower is positive.
	Curve stats.Curve
	Sign  float64
}

type thresholdRow struct {
	Threshold float64 `json:"threshold"`
	TP        int     `json:"tp"`
	FP        int     `json:"fp"`
	FN        int     `json:"fn"`
	TN        int     `json:"tn"`
	Precision float64 `json:"precision"`
	Recall    float64 `json:"recall"`
	FPR       float64 `json:"fpr"`
	F1        float64 `json:"f1"`
	Accuracy  float64 `json:"accuracy"`
}

// maxThresholds keeps the table of a million distinct scores readable. The areas
// are taken over all of them.
const maxThresholds = 2001

func newSeparation(in *experiment.Input, curve stats.Curve, sign float64) *Separation {
	auroc, points := curve.AUROCInterval(), curve.Thin(maxThresholds)
	if math.IsNaN(auroc.Value) {
		in.Warn(text.M("separation.one_class", "positives", curve.Positives, "negatives", curve.Negatives))
	}
	return &Separation{
		AUROC: auroc.Value, AUROCLow: auroc.Low, AUROCHigh: auroc.High,
		AUCPR: curve.AUCPR(), AveragePrecision: curve.AveragePrecision(),
		BaseRate: curve.BaseRate(), Positives: curve.Positives, Negatives: curve.Negatives,
		Curve: curve, Sign: sign,
		Thresholds: experiment.Rows(len(points), func(i int) thresholdRow {
			p := points[i]
			return thresholdRow{sign * p.Threshold, p.TP, p.FP, p.FN, p.TN, p.Precision(), p.Recall(), p.FPR(), p.F1(), p.Accuracy()}
		}),
	}
}
