package grounding

import (
	"math"
	"strconv"

	g "maragu.dev/gomponents"

	"groundlab/engine/lab/grounding"
	"groundlab/engine/stats"
	"groundlab/site/internal/chart"
	"groundlab/site/internal/kit"
)

// trainFinding is one thing to find in the trained network: a sentence and a picture.
type trainFinding struct {
	id   string
	draw func(*kit.Ctx, *grounding.TrainResult) (says, picture g.Node)
}

func trainFindings() []trainFinding {
	return []trainFinding{
		{"confidence", confidenceFinding}, {"width", widthFinding}, {"once", onceFinding}, {"abstain", abstainFinding}, {"checks", checksFinding},
	}
}

func shareAxis(title string) chart.Axis { return chart.Axis{Title: title, Format: "pct", Max: 1} }

// seriesOf draws one value of each row against another.
func seriesOf[R any](name string, color chart.Color, rows []R, place func(R) (x, y float64)) chart.Series {
	s := chart.Series{Name: name, Color: color}
	for _, row := range rows {
		x, y := place(row)
		s.Points = append(s.Points, chart.Point{X: x, Y: y})
	}
	return s
}

func confidenceFinding(c *kit.Ctx, r *grounding.TrainResult) (says, picture g.Node) {
	line := func(metric string, color chart.Color, y func(grounding.Knowledge) float64) chart.Series {
		return seriesOf(c.Term("metric", metric), color, r.Curve, func(k grounding.Knowledge) (float64, float64) { return k.Epoch, y(k) })
	}
	plot := chart.Plot{
		ID: "curve", Title: c.T("train.confidence"), Y: shareAxis(c.T("train.confidence.axis")),
		X: chart.Axis{Title: c.Term("knob", "epochs"), Whole: true, Max: max(1, float64(c.Knobs.Int("epochs")))},
		Series: []chart.Series{
			line("accuracy_frequent", chart.Teal, func(k grounding.Knowledge) float64 { return k.AccuracyFrequent }),
			line("accuracy_once", chart.Blue, func(k grounding.Knowledge) float64 { return k.AccuracyOnce }),
			line("accuracy_unseen", chart.Gray, func(k grounding.Knowledge) float64 { return k.AccuracyUnseen }),
			line("confidence_unseen", chart.Red, func(k grounding.Knowledge) float64 { return k.ConfidenceUnseen }),
		},
	}
	id := "train.confidence.says"
	switch {
	case c.Knobs.Int("epochs") == 0:
		id = "train.says_no_epochs"
	case r.Epoch == 0:
		id = "train.not_yet"
	case math.IsNaN(r.AccuracyUnseen):
		id = "train.confidence.all_read"
	case !visiblyAbove(c, r.ConfidenceUnseen, max(r.Curve[0].ConfidenceUnseen, r.AccuracyUnseen), "pct0"):
		id = "train.confidence.says_modest"
	}
	return c.P(id, "first", r.Curve[0].ConfidenceUnseen, "last", r.ConfidenceUnseen, "right", r.AccuracyUnseen, "plausible", r.PlausibleUnseen), plot.Draw(c)
}

// otherWidth is the width to compare with: a narrow one, unless the knobs' is.
func otherWidth(c *kit.Ctx) int {
	if c.Knobs.Int("width") > 16 {
		return 8
	}
	return 64
}

// otherWidthRun trains a second network, once it is asked to.
func otherWidthRun(c *kit.Ctx) []kit.Run {
	if !c.UIBool("compare") && c.UI("finding") != "width" {
		return nil
	}
	return []kit.Run{{Knobs: map[string]string{"width": strconv.Itoa(otherWidth(c))}}}
}

func widthFinding(c *kit.Ctx, r *grounding.TrainResult) (says, picture g.Node) {
	bars := chart.Bars{ID: "widths", Title: c.T("train.width"), X: shareAxis(c.T("train.width.axis"))}
	for i := range r.ByMentions {
		bars.Rows = append(bars.Rows, chart.Row{Label: c.T("train.band." + strconv.Itoa(i))})
	}
	add := func(width int, color chart.Color, result *grounding.TrainResult) {
		bars.Keys = append(bars.Keys, chart.Key{Name: c.T("train.width.key", "width", width, "weights", result.Weights), Color: color})
		for i, band := range result.ByMentions {
			bars.Rows[i].Bars = append(bars.Rows[i].Bars, chart.Bar{Value: band.Accuracy, Note: c.T("train.width.count", "right", band.Right, "facts", band.Facts)})
		}
	}
	width, narrow := c.Knobs.Int("width"), r
	add(width, chart.Teal, r)
	if len(c.Others) > 0 {
		other := c.Others[0].Value.(*grounding.TrainResult)
		add(otherWidth(c), chart.Orange, other)
		if otherWidth(c) < width {
			width, narrow = otherWidth(c), other
		}
	}
	says = c.P("train.width.says", "width", width, "frequent", narrow.AccuracyFrequent, "once", narrow.AccuracyOnce)
	if math.IsNaN(r.AccuracyFrequent + r.AccuracyOnce) {
		says = c.P("train.width.says_all", "width", width, "seen", narrow.AccuracySeen)
	}
	compare := kit.Row(c.Toggle("compare", c.T("train.width.compare", "width", otherWidth(c)), c.T("train.width.alone")))
	return says, g.Group{g.If(c.UI("finding") != "width", compare), bars.Draw(c), borrowingNote(c, r)}
}

func borrowingNote(c *kit.Ctx, r *grounding.TrainResult) g.Node {
	if r.Lendable == 0 {
		return nil
	}
	figures := []any{"width", c.Knobs.Int("width"), "borrowed", r.Borrowed, "chance", r.BorrowedChance, "facts", r.Lendable}
	if least := stats.Wilson(len(r.Examples), r.Lendable).Low; !visiblyAbove(c, least, r.BorrowedChance, "pct0") {
		return kit.Callout(kit.Info, c.P("train.borrowing.unproven", figures...))
	}
	f := r.Examples[0]
	namesake := r.World.Entities[r.World.Entities[f.Entity].Namesake].Name
	example := c.P("train.borrowing.example", "name", askAbout(f), "answer", f.Answer.String(), "namesake", namesake)
	return kit.Callout(kit.Info, c.P("train.borrowing", figures...), g.Text(" "), example)
}

// askAbout is a name that opens the network's answer on one fact.
func askAbout(f grounding.Recollection) g.Node {
	return kit.Quiet(f.Name, kit.Set("name", f.Name, "ui.fact", int(f.Relation), "ui.finding", nil), kit.Reveal("knob-name"))
}

func onceFinding(c *kit.Ctx, r *grounding.TrainResult) (says, picture g.Node) {
	whole := r.ByCorpus[len(r.ByCorpus)-1]
	plot := chart.Plot{
		ID: "good-turing", Title: c.T("train.once"), X: chart.Axis{Title: c.Term("knob", "mentions"), Log: true}, Y: shareAxis(c.T("train.once.axis")),
		Series: []chart.Series{
			seriesOf(c.T("train.once.estimate"), chart.Purple, r.ByCorpus, func(m grounding.MissingMass) (float64, float64) { return float64(m.Mentions), m.Estimate }),
			seriesOf(c.T("train.once.exact"), chart.Red, r.ByCorpus, func(m grounding.MissingMass) (float64, float64) { return float64(m.Mentions), m.Exact }),
		},
	}
	return c.P("train.once.says", "once", whole.Once, "mentions", whole.Mentions, "estimate", whole.Estimate, "exact", whole.Exact, "wrong", r.ErrorNew), plot.Draw(c)
}

func abstainFinding(c *kit.Ctx, r *grounding.TrainResult) (says, picture g.Node) {
	line := func(name string, color chart.Color, y func(grounding.Sitting) float64) chart.Series {
		return seriesOf(name, color, r.Sittings, func(s grounding.Sitting) (float64, float64) { return s.Threshold, y(s) })
	}
	penalty, x := c.Knobs.Float("penalty"), shareAxis(c.Term("knob", "threshold"))
	yours := chart.Rule{At: r.Threshold, Vertical: true, Label: c.T("train.abstain.yours")}
	trade := chart.Plot{
		ID: "trade", Title: c.T("train.abstain.trade"), Half: true, X: x, Y: shareAxis(c.T("train.abstain.share")), Rules: []chart.Rule{yours},
		Series: []chart.Series{
			line(c.Term("metric", "coverage"), chart.Blue, func(s grounding.Sitting) float64 { return s.Coverage }),
			line(c.Term("metric", "precision"), chart.Teal, func(s grounding.Sitting) float64 { return s.Precision }),
		},
	}
	score := chart.Plot{
		ID: "score", Title: c.Term("metric", "score"), Half: true, X: x, Y: chart.Axis{Title: c.T("train.abstain.points"), Format: "2", Max: 1},
		Rules: []chart.Rule{{At: r.BestThreshold, Vertical: true, Label: c.T("train.abstain.best"), Color: chart.Purple}},
		Series: []chart.Series{
			line(c.T("train.abstain.penalised", "penalty", penalty), chart.Purple, func(s grounding.Sitting) float64 { return s.Score }),
			line(c.T("train.abstain.free"), chart.Gray, func(s grounding.Sitting) float64 { return s.Unpenalised }),
		},
	}
	traded, advice := "train.abstain.says", "train.abstain.pays"
	if r.Coverage == 0 {
		traded = "train.abstain.silent"
	}
	switch {
	case penalty == 0:
		advice = "train.abstain.always_guess"
	case !visiblyAbove(c, r.BestScore, r.ScoreGuessing, "2"):
		advice = "train.abstain.still_guess"
	}
	says = g.Group{
		c.P(traded, "threshold", r.Threshold, "coverage", r.Coverage, "precision", r.Precision, "accuracy", r.Accuracy), g.Text(" "),
		c.P(advice, "penalty", penalty, "best", r.BestThreshold, "score", r.BestScore, "guessing", r.ScoreGuessing),
	}
	return says, g.Group{kit.Columns(c.Knob("threshold", nil), c.Knob("penalty", nil)), kit.Columns(trade.Draw(c), score.Draw(c))}
}

func checksFinding(c *kit.Ctx, r *grounding.TrainResult) (says, picture g.Node) {
	bars := chart.Bars{
		ID: "checks", Title: c.T("train.checks"), X: shareAxis(c.T("train.checks.axis", "threshold", r.Threshold)),
		Keys: []chart.Key{{Name: c.T("train.checks.probability"), Color: chart.Blue}, {Name: "SelfCheck", Color: chart.Purple}},
	}
	for _, f := range r.Flags {
		if f.Answers > 0 {
			bars.Rows = append(bars.Rows, chart.Row{
				Label: c.T("train.kind."+f.Kind, "n", f.Answers),
				Bars:  []chart.Bar{{Value: stats.Rate(f.Probability, f.Answers)}, {Value: stats.Rate(f.SelfCheck, f.Answers)}},
			})
		}
	}
	id := "train.checks.says"
	switch {
	case r.Accuracy == 1:
		id = "train.checks.no_errors"
	case len(r.Missed) == 0:
		id = "train.checks.none_missed"
	}
	says = c.P(id, "probability", r.CaughtProbability, "selfcheck", r.CaughtSelfCheck, "missed", len(r.Missed), "threshold", r.Threshold)
	if len(r.Missed) == 0 || c.Embed {
		return says, bars.Draw(c)
	}
	return says, g.Group{bars.Draw(c), c.Table(missedTable(c, r))}
}

func missedTable(c *kit.Ctx, r *grounding.TrainResult) kit.Table {
	t := kit.Table{ID: "sure-and-wrong", Title: c.Term("table", "missed"), Len: len(r.Missed), PageSize: 5, Row: func(i int) []any {
		f := r.Missed[i]
		return []any{
			kit.Rich{Value: f.Name, Node: askAbout(f)}, c.T("relation." + f.Relation.String()), f.Answer.String(), f.Truth.String(), f.Confidence, f.Agreement, f.Borrowed,
		}
	}}
	t.Columns = []kit.Column{{Title: c.T("train.checks.missed")}}
	for _, name := range []string{"relation", "answer", "truth", "confidence", "agreement", "borrowed"} {
		t.Columns = append(t.Columns, kit.Column{Title: c.Term("column", name), Format: "pct0"})
	}
	return t
}
