// Package sweep is the page that draws any experiment's metrics against one of
// its knobs.
package sweep

import (
	"math"
	"slices"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"groundlab/engine/lab"
	"groundlab/site/internal/chart"
	"groundlab/site/internal/kit"
)

// Page declares the sweep's page.
func Page() kit.Page {
	return kit.Define(kit.Page{
		Experiment: "sweep",
		Knobs:      []string{"of", "over", "values", "repeats"},
		Menus:      menus,
		Presets: []kit.Preset{
			{ID: "k", Set: "of=factuality&over=k&values=0,1,2,3,5,8,12,20"},
			{ID: "temperature", Set: "of=factuality&over=temperature&values=0,0.01,0.1,0.3,0.5,0.7,1,1.5,2&k=0&ui.metric=precision"},
			{ID: "namesakes", Set: "of=factuality&over=n_namesakes&values=0,20,40,60,80,100,120&runs=5"},
			{ID: "conditions", Set: "of=factuality&over=strict&repeats=5&runs=5&ui.metric=precision"},
		},
	}, view)
}

// allRates is the choice that draws the metrics between 0 and 1 together.
const allRates = "*"

// firstRates is the choice that draws only the first few rates that the knob moves.
const (
	firstRates = "first"
	mostLines  = 3
)

func view(c *kit.Ctx, s *lab.Sweep) kit.View {
	all := withOwnIntervals(s.Series)
	if len(all) == 0 {
		return kit.View{Says: c.P("sweep.no_metrics", "experiment", s.Of.ID)}
	}
	var options []kit.Option
	rates := slices.DeleteFunc(slices.Clone(all), func(series lab.Series) bool { return !isRate(series) })
	if len(rates) > mostLines && slices.ContainsFunc(rates, moves) {
		options = append(options, kit.Option{Value: firstRates, Label: c.T("sweep.first_rates")})
	}
	if len(rates) > 0 {
		options = append(options, kit.Option{Value: allRates, Label: c.T("sweep.rates")})
	}
	for _, series := range all {
		options = append(options, kit.Option{Value: series.Metric, Label: c.Term("metric", series.Metric)})
	}
	chosen := c.UI("metric")
	if !slices.ContainsFunc(options, func(o kit.Option) bool { return o.Value == chosen }) {
		chosen = opening(all, rates)
	}
	shown := rates
	switch chosen {
	case allRates:
	case firstRates:
		shown = slices.DeleteFunc(shown, func(series lab.Series) bool { return !moves(series) })
		shown = shown[:min(len(shown), mostLines)]
	default:
		shown = []lab.Series{all[find(all, chosen)]}
	}
	seeds := c.Knobs.Int("repeats")
	return kit.View{
		Says: says(c, s, shown),
		Figure: g.Group{
			g.If(!c.Embed, kit.Row(kit.Menu("metric", c.T("sweep.metric"), chosen, options),
				h.A(h.Href(c.Href(s.Of.ID)), g.Text(c.T("sweep.back", "page", c.T(s.Of.ID+".nav")))))),
			draw(c, s, shown),
			g.If(seeds > 1, kit.Note(g.Text(c.T("sweep.seeds_note", "n", seeds)))),
		},
		Sections: []kit.Section{values(c, s)},
	}
}

// menus words the experiments and their knobs as their own pages do.
func menus(c *kit.Ctx) map[string][]kit.Option {
	out := map[string][]kit.Option{}
	of, _ := c.Experiment.Knob("of")
	for _, id := range of.Choices {
		out["of"] = append(out["of"], kit.Option{Value: id, Label: c.T(id + ".nav")})
	}
	over, _ := c.Experiment.Knob("over")
	for _, name := range over.Choices {
		if !c.Flat(name) || name == c.Knobs.Text("over") {
			out["over"] = append(out["over"], kit.Option{Value: name, Label: c.Term("knob", name)})
		}
	}
	return out
}

func find(all []lab.Series, metric string) int {
	return slices.IndexFunc(all, func(s lab.Series) bool { return s.Metric == metric })
}

// withOwnIntervals turns metrics such as rate_low and rate_high into the interval of rate.
func withOwnIntervals(series []lab.Series) []lab.Series {
	var out []lab.Series
	for _, s := range series {
		stem := strings.TrimSuffix(strings.TrimSuffix(s.Metric, "_low"), "_high")
		low, high := find(series, stem+"_low"), find(series, stem+"_high")
		switch {
		case low < 0 || high < 0 || find(series, stem) < 0:
			out = append(out, s)
		case stem == s.Metric:
			s.Low, s.High = series[low].Figures, series[high].Figures
			out = append(out, s)
		}
	}
	return out
}

// opening chooses the rates if the knob moves any, and else a metric that it moves.
func opening(all, rates []lab.Series) string {
	moving := slices.IndexFunc(all, moves)
	switch ratesMove := slices.ContainsFunc(rates, moves); {
	case ratesMove && len(rates) > mostLines:
		return firstRates
	case ratesMove, moving < 0 && len(rates) > 0 && len(rates) <= mostLines:
		return allRates
	}
	return all[max(0, moving)].Metric
}

// isRate reports a metric that stays between 0 and 1 and is not a count of 0 or 1.
func isRate(s lab.Series) bool {
	return !slices.ContainsFunc(s.Figures, func(x float64) bool { return x < 0 || x > 1 }) &&
		slices.ContainsFunc(s.Figures, func(x float64) bool { return x > 0 && x < 1 })
}

// extremes gives the places of a series' lowest and highest figures, or −1.
func extremes(s lab.Series) (low, high int) {
	low, high = -1, -1
	for i, y := range s.Figures {
		if !math.IsNaN(y) && (low < 0 || y < s.Figures[low]) {
			low = i
		}
		if !math.IsNaN(y) && (high < 0 || y > s.Figures[high]) {
			high = i
		}
	}
	return low, high
}

func moves(s lab.Series) bool {
	low, high := extremes(s)
	return low != high
}

// says describes the first shown metric that the knob moves.
func says(c *kit.Ctx, s *lab.Sweep, shown []lab.Series) g.Node {
	knob := c.Term("knob", s.Over.Name)
	at := slices.IndexFunc(shown, moves)
	if at < 0 {
		return c.P("sweep.says_flat", "knob", knob, "n", len(s.Values))
	}
	series := shown[at]
	low, high := extremes(series)
	return c.P("sweep.says", "knob", knob, "metric", c.Term("metric", series.Metric),
		"low", series.Figures[low], "at_low", value(c, s, low), "high", series.Figures[high], "at_high", value(c, s, high))
}

// value gives the knob at point i: a number, or else its words.
func value(c *kit.Ctx, s *lab.Sweep, i int) any {
	switch {
	case s.Conditions != nil:
		return chart.Setting(c, s.Over, s.Conditions[i])
	case chart.IsSize(s.Over):
		return c.Num(s.Values[i], "size")
	}
	return s.Values[i]
}

func values(c *kit.Ctx, s *lab.Sweep) kit.Section {
	table := c.ResultTable("points")
	table.Columns = []kit.Column{{Title: c.Term("knob", s.Over.Name)}}
	for _, series := range s.Series {
		metric := c.Term("metric", series.Metric)
		table.Columns = append(table.Columns, kit.Column{Title: metric})
		if series.Low != nil {
			table.Columns = append(table.Columns, kit.Column{Title: c.T("sweep.low", "metric", metric)}, kit.Column{Title: c.T("sweep.high", "metric", metric)})
		}
	}
	plain := table.Row
	table.Row = func(i int) []any {
		row := plain(i)
		row[0] = kit.Rich{Value: row[0], Node: g.Text(c.Num(value(c, s, i), ""))}
		return row
	}
	table.ID, table.PageSize = "values", 20
	return kit.Section{ID: "values", Title: table.Title, Body: c.Table(table)}
}
