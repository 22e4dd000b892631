package verifier

import (
	"slices"
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"groundlab/engine/lab/verifier"
	"groundlab/site/internal/chart"
	"groundlab/site/internal/kit"
)

// rules are in the order of a legend, which fixes each one's colour on every page.
var rules = []verifier.Rule{verifier.Pass, verifier.Majority, verifier.PRM, verifier.PRMWeighted, verifier.ORM, verifier.ORMWeighted}

func ruleName(c *kit.Ctx, rule verifier.Rule) string { return c.Term("metric", string(rule)) }

func ruleColor(rule verifier.Rule) chart.Color {
	return []chart.Color{chart.Gray, chart.Orange, chart.Blue, chart.Green, chart.Purple, chart.Red}[slices.Index(rules, rule)]
}

// shownRules reads ui.rules, a list with commas, of which a page offers some. It opens on
// the ceiling, the vote and the checker's pick.
func shownRules(c *kit.Ctx, offered []verifier.Rule) []verifier.Rule {
	among := func(list string) []verifier.Rule {
		names := strings.Split(list, ",")
		return slices.DeleteFunc(slices.Clone(offered), func(rule verifier.Rule) bool { return !slices.Contains(names, string(rule)) })
	}
	if shown := among(c.UI("rules")); len(shown) > 0 {
		return shown
	}
	return among("pass,majority,prm")
}

// ruleSwitches add a rule's line to the plot, or take it away.
func ruleSwitches(c *kit.Ctx, offered, shown []verifier.Rule, more ...g.Node) g.Node {
	switches := g.Map(offered, func(rule verifier.Rule) g.Node {
		var after []string
		for _, other := range offered {
			if slices.Contains(shown, other) != (other == rule) {
				after = append(after, string(other))
			}
		}
		return h.Button(h.Type("button"), h.Class("tab"), h.ID("ui-rule-"+string(rule)), kit.Set("ui.rules", strings.Join(after, ",")),
			kit.Pressed(slices.Contains(shown, rule)), kit.Tip(ruleName(c, rule)), g.Text(switchName(c, rule)))
	})
	return kit.Div("tabs", h.Role("group"), h.Aria("label", c.T("best-of-n.show")), switches, g.Group(more))
}

// switchName is short, unless the page's scores are not of steps or answers.
func switchName(c *kit.Ctx, rule verifier.Rule) string {
	if c.Experiment.ID == "rank-samples" {
		return ruleName(c, rule)
	}
	return c.T("curve.rule." + string(rule))
}

// lineSwitch turns on and off the further lines that ui.name asks for.
func lineSwitch(c *kit.Ctx, name, label string) g.Node {
	var next any
	if !c.UIBool(name) {
		next = 1
	}
	return h.Button(h.Type("button"), h.Class("tab"), h.ID("ui-"+name), kit.Set("ui."+name, next), kit.Pressed(c.UIBool(name)), g.Text(label))
}

func point(x float64, e verifier.Estimate) chart.Point {
	return chart.Point{X: x, Y: e.Accuracy, Low: e.Low, High: e.High}
}

// accuracyAxis reaches down only as far as the data do.
func accuracyAxis(title string) chart.Axis {
	return chart.Axis{Title: title, Format: "pct", Min: 0.8, Max: 1}
}

// curvePlot draws accuracy against the number of samples, for those of the shown
// rules that have points.
func curvePlot(c *kit.Ctx, points []verifier.CurvePoint, shown []verifier.Rule) chart.Plot {
	p := chart.Plot{ID: "curve", Title: c.Term("table", "curve"), X: chart.Axis{Title: c.T("curve.n"), Log: true}, Y: accuracyAxis(c.T("curve.accuracy"))}
	for _, rule := range shown {
		s := chart.Series{Name: ruleName(c, rule), Color: ruleColor(rule)}
		for _, at := range points {
			if at.Rule == rule {
				s.Points = append(s.Points, point(float64(at.N), at.Estimate))
			}
		}
		if len(s.Points) > 0 {
			p.Series = append(p.Series, s)
		}
	}
	for _, at := range p.Series[0].Points {
		p.X.Ticks, p.X.Names = append(p.X.Ticks, at.X), append(p.X.Names, strconv.Itoa(int(at.X)))
	}
	return p
}

// last returns a rule's point at the most samples.
func last(points []verifier.CurvePoint, rule verifier.Rule) (found verifier.CurvePoint) {
	for _, at := range points {
		if at.Rule == rule {
			found = at
		}
	}
	return found
}

func accuracyHeadline(c *kit.Ctx, metric string, e verifier.Estimate) kit.Headline {
	return kit.Headline{Metric: metric, Format: "pct", Note: c.Interval(e.Low, e.High, "pct0")}
}

// resultTable is one of the result's tables with its numbers in a format, and
// the ids in the column at index named replaced by their wording.
func resultTable(c *kit.Ctx, name, format string, named int, word func(id string) string) kit.Table {
	t := c.ResultTable(name)
	if t.Len == 0 {
		return t
	}
	row := t.Row
	for i, cell := range row(0) {
		if _, whole := cell.(int); !whole {
			t.Columns[i].Format = format
		}
	}
	t.Row = func(i int) []any {
		cells := row(i)
		cells[named] = word(cells[named].(string))
		return cells
	}
	return t
}

func metricWords(c *kit.Ctx) func(string) string {
	return func(id string) string { return c.Term("metric", id) }
}
