package lab

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"groundlab/engine/lab/internal/experiment"
	"groundlab/engine/stats"
	"groundlab/engine/text"
)

// Sweep is the result of running one experiment at several values of one knob.
type Sweep struct {
	Of   Experiment
	Over Knob
	// Values are the knob's. Those of a switch or a menu count from 0, and
	// Conditions spells them.
	Values     []float64
	Conditions []string
	// Series has one entry for each metric, with a figure for each value.
	Series []Series
	Points Table `table:"points"`
}

// Series is one metric along a sweep.
type Series struct {
	Metric  string
	Figures []float64
	// With repeats, a figure is the mean across seeds, and these are the ends of
	// its 95% interval. Without, they are nil.
	Low, High []float64
}

func sweep(in *experiment.Input, swept Experiment) (*Sweep, error) {
	over, ok := swept.Knob(in.Text("over"))
	if !ok {
		return nil, text.M("sweep.nothing", "experiment", swept.ID)
	}
	runs, err := planSweep(in, swept, over)
	if err != nil {
		return nil, err
	}
	figures, err := runAll(in, swept, over, runs)
	if err != nil {
		return nil, err
	}
	s := &Sweep{Of: swept, Over: over}
	points := runs[:len(runs)/in.Int("repeats")]
	for i, knobs := range points {
		x := float64(i)
		if over.Numeric() {
			x, _ = strconv.ParseFloat(knobs.Spell(over.Name), 64)
		} else {
			s.Conditions = append(s.Conditions, knobs.Spell(over.Name))
		}
		s.Values = append(s.Values, x)
	}
	s.Series = figures
	if len(runs) > len(points) {
		s.Series = acrossSeeds(in, figures, len(points))
	}
	s.Points = s.table()
	return s, nil
}

// runAll gives each metric with a figure for each run. One that a run lacks is
// undefined there.
func runAll(in *experiment.Input, swept Experiment, over Knob, runs []Knobs) ([]Series, error) {
	results, err := experiment.RunEach(swept, in, runs)
	if err != nil {
		return nil, text.M("sweep.at", "knob", over.Name, "value", runs[len(results)].Spell(over.Name), "cause", err)
	}
	var all []Series
	for i, metrics := range results {
		for _, m := range metrics {
			at := indexOf(all, m.Name)
			if at < 0 {
				at = len(all)
				all = append(all, Series{Metric: m.Name, Figures: slices.Repeat([]float64{math.NaN()}, len(runs))})
			}
			all[at].Figures[i] = m.Value
		}
	}
	return all, nil
}

func indexOf(all []Series, metric string) int {
	return slices.IndexFunc(all, func(s Series) bool { return s.Metric == metric })
}

// acrossSeeds reduces each point's figures, which stand points apart, to their
// mean and its interval. That takes the place of any interval of a single run.
func acrossSeeds(in *experiment.Input, all []Series, points int) []Series {
	var means []Series
	var patchy []string
	varies := false
	for _, series := range all {
		stem := strings.TrimSuffix(strings.TrimSuffix(series.Metric, "_low"), "_high")
		if stem != series.Metric && indexOf(all, stem) >= 0 {
			continue
		}
		mean := Series{Metric: series.Metric}
		for point := range points {
			var figures []float64
			for i := point; i < len(series.Figures); i += points {
				figures = append(figures, series.Figures[i])
			}
			defined := slices.DeleteFunc(figures, math.IsNaN)
			if len(defined) > 0 && len(defined) < len(figures) {
				patchy = append(patchy, series.Metric)
			}
			estimate := stats.MeanInterval(defined)
			if len(defined) > 1 && slices.Min(defined) == slices.Max(defined) { // no spread to make an interval from
				estimate = stats.Interval{Value: defined[0], Low: math.NaN(), High: math.NaN()}
			}
			varies = varies || estimate.Low < estimate.High
			mean.Figures = append(mean.Figures, estimate.Value)
			mean.Low, mean.High = append(mean.Low, estimate.Low), append(mean.High, estimate.High)
		}
		means = append(means, mean)
	}
	if len(patchy) > 0 {
		in.Warn(text.M("sweep.patchy", "metrics", slices.Compact(patchy)))
	}
	if !varies {
		in.Warn(text.M("sweep.seedless"))
	}
	return means
}

func (s *Sweep) table() Table {
	columns := []string{"value"}
	for _, series := range s.Series {
		columns = append(columns, series.Metric)
		if series.Low != nil {
			columns = append(columns, series.Metric+"_low", series.Metric+"_high")
		}
	}
	return Table{Columns: columns, Len: len(s.Values), Row: func(i int) []any {
		row := []any{s.Values[i]}
		if s.Conditions != nil {
			row[0], _ = s.Over.Parse(s.Conditions[i])
		}
		for _, series := range s.Series {
			row = append(row, series.Figures[i])
			if series.Low != nil {
				row = append(row, series.Low[i], series.High[i])
			}
		}
		return row
	}}
}
