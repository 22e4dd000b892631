// Package curves draws a detector's ROC and PR curves, with a threshold that the user moves.
package curves

import (
	"math"
	"slices"
	"sort"
	"strings"

	g "maragu.dev/gomponents"

	"groundlab/engine/stats"
	"groundlab/site/internal/chart"
	"groundlab/site/internal/kit"
)

// View is ROC and PR curves with a threshold that the user moves, kept in the
// view state ui.threshold. The slider and the counts follow the first series.
type View struct {
	Series []Series
	// Positive and Negative name the two classes, in the plural.
	Positive, Negative string
	// Negated says that the curves rank minus the score, as lower is positive.
	Negated bool
	// Typed adds a box for any threshold. The page must then reset the threshold
	// whenever the scores change their scale.
	Typed bool
	// Knob names the knob that holds the threshold, if the view state does not.
	Knob string
}

// Series is one detector, or one detector on one kind of item.
type Series struct {
	Name  string
	Curve stats.Curve
	Color chart.Color // the next in order unless set
	// OwnScale says that its scores are not the first series', so the threshold
	// doesn't apply to it.
	OwnScale bool
	// Baseline draws it dashed. It has its own scale too.
	Baseline bool
}

// curvePoints is the most points of a drawn curve, and stops of the slider.
const curvePoints = 120

// Draw gives the two charts, the slider and what the threshold does.
func (v View) Draw(c *kit.Ctx) g.Node {
	if len(v.Series[0].Curve.Points) == 0 {
		return kit.Note(g.Text(c.T("curves.nothing")))
	}
	return g.Group{v.Charts(c), v.Controls(c)}
}

func (v View) Charts(c *kit.Ctx) g.Node {
	roc, pr := v.plots(c, v.Point(c).Threshold)
	return kit.Div("curves", kit.Columns(roc.Draw(c), pr.Draw(c)))
}

func (v View) plots(c *kit.Ctx, threshold float64) (roc, pr chart.Plot) {
	rate := func(id string) chart.Axis { return chart.Axis{Title: c.T(id), Format: "pct", Max: 1} }
	roc = chart.Plot{ID: "roc", Title: c.T("curves.roc"), X: rate("curves.fpr"), Y: rate("curves.roc_axis"), Half: true}
	pr = chart.Plot{ID: "pr", Title: c.T("curves.pr"), X: rate("curves.recall"), Y: rate("curves.pr_axis"), Half: true}
	var rocMarks, prMarks []chart.Series
	for i, s := range v.Series {
		if math.IsNaN(s.Curve.AUROC()) {
			continue
		}
		if s.Color == 0 {
			s.Color = chart.Color(i%int(chart.Gray) + 1)
		}
		movable := !s.OwnScale && !s.Baseline
		rocLine := chart.Series{Name: s.Name + " " + c.Num(s.Curve.AUROC(), "3"), Color: s.Color, Dashed: s.Baseline, Points: []chart.Point{{}}}
		prLine := chart.Series{Name: s.Name + " " + c.Num(s.Curve.AveragePrecision(), "3"), Color: s.Color, Dashed: s.Baseline, Kind: chart.Steps}
		for _, p := range s.Curve.Thin(curvePoints) {
			onROC, onPR := v.place(c, s.Name, p, movable)
			rocLine.Points, prLine.Points = append(rocLine.Points, onROC), append(prLine.Points, onPR)
		}
		// The area of this staircase is average precision. Each step has the height of the
		// point on its right, so it is drawn from right to left.
		slices.Reverse(prLine.Points)
		trapezoids := append(slices.Clone(prLine.Points), chart.Point{Y: 1})
		prLine.Points = append(prLine.Points, chart.Point{Y: prLine.Points[len(prLine.Points)-1].Y})
		roc.Series, pr.Series = append(roc.Series, rocLine), append(pr.Series, prLine)
		if len(v.Series) == 1 && math.Abs(s.Curve.AUCPR()-s.Curve.AveragePrecision()) > 0.01 {
			pr.Series = append(pr.Series, chart.Series{Name: c.T("curves.trapezoids", "area", s.Curve.AUCPR()), Color: chart.Orange, Dashed: true, Points: trapezoids})
		}
		if movable {
			onROC, onPR := v.place(c, s.Name, s.Curve.At(threshold), false)
			onROC.Chosen, onPR.Chosen = true, true
			rocMarks = append(rocMarks, chart.Series{Kind: chart.Dots, Color: s.Color, Points: []chart.Point{onROC}})
			prMarks = append(prMarks, chart.Series{Kind: chart.Dots, Color: s.Color, Points: []chart.Point{onPR}})
		}
	}
	chance := func(from, to, area float64) chart.Series {
		name := c.T("curves.chance", "area", area)
		return chart.Series{Name: name, Color: chart.Gray, Dashed: true, Points: []chart.Point{{Y: from, Tip: name}, {X: 1, Y: to, Tip: name}}}
	}
	base := v.Series[0].Curve.BaseRate()
	roc.Series = append(append(roc.Series, chance(0, 1, 0.5)), rocMarks...)
	pr.Series = append(append(pr.Series, chance(base, base, base)), prMarks...)
	return roc, pr
}

// place gives one threshold's point on each chart.
func (v View) place(c *kit.Ctx, name string, p stats.Point, clickable bool) (roc, pr chart.Point) {
	tip := c.T("curves.tip", "name", name, "threshold", v.spell(p.Threshold), "recall", p.Recall(), "fpr", p.FPR(), "precision", p.Precision())
	var click g.Node
	if clickable {
		click = v.moveTo(p.Threshold)
	}
	return chart.Point{X: p.FPR(), Y: p.Recall(), Tip: tip, Click: click}, chart.Point{X: p.Recall(), Y: p.Precision(), Tip: tip, Click: click}
}

// Histogram shows where each class of the first series scores, and the threshold.
func (v View) Histogram(c *kit.Ctx, half bool) g.Node {
	curve := v.Series[0].Curve
	low, high := curve.FiniteRange()
	bins := 12
	if !half && !c.Narrow {
		bins = 20
	}
	if !(low < high) {
		bins = 1
	}
	positive := chart.Series{Name: v.Positive, Kind: chart.Columns, Color: chart.Orange}
	negative := chart.Series{Name: v.Negative, Kind: chart.Columns, Color: chart.Blue}
	for _, b := range curve.Bins(bins, low, high) {
		x := v.shown(b.Low/2 + b.High/2)
		positive.Points = append(positive.Points, chart.Point{X: x, Y: float64(b.Positives)})
		negative.Points = append(negative.Points, chart.Point{X: x, Y: float64(b.Count - b.Positives)})
	}
	return chart.Plot{
		ID: "scores", Title: c.T("curves.histogram"), Half: half, Low: !half, Series: []chart.Series{negative, positive},
		X: chart.Axis{Title: c.T("curves.score")}, Y: chart.Axis{Title: c.T("curves.count"), Whole: true},
		Rules: []chart.Rule{{At: v.shown(max(low, min(v.Point(c).Threshold, high))), Vertical: true, Label: c.T("curves.threshold")}},
	}.Draw(c)
}

// Table lists about ten thresholds of the first series, the current one among them.
func (v View) Table(c *kit.Ctx) g.Node {
	at := v.Point(c)
	points := []stats.Point{at}
	for _, p := range v.Series[0].Curve.Thin(10) {
		if p.Confusion != at.Confusion {
			points = append(points, p)
		}
	}
	sort.Slice(points, func(i, j int) bool { return points[i].Threshold > points[j].Threshold })
	t := kit.Table{
		ID: "some-thresholds", Title: c.T("table.evaluate.thresholds"), Len: len(points), PageSize: len(points),
		Chosen: func(i int) bool { return points[i] == at },
		Row: func(i int) []any {
			p := points[i]
			threshold := kit.Rich{Value: v.shown(p.Threshold), Node: kit.Quiet(v.spell(p.Threshold), v.moveTo(p.Threshold))}
			return []any{threshold, p.TP, p.FP, p.FN, p.TN, p.Precision(), p.Recall(), p.FPR(), p.F1()}
		},
	}
	for _, column := range strings.Fields("threshold tp fp fn tn precision:pct recall:pct fpr:pct f1:3") {
		name, format, _ := strings.Cut(column, ":")
		t.Columns = append(t.Columns, kit.Column{Title: c.T("column.evaluate." + name), Format: format})
	}
	return c.Table(t)
}
