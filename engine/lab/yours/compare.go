package yours

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"groundlab/engine/input"
	"groundlab/engine/internal/read"
	"groundlab/engine/lab/internal/experiment"
	"groundlab/engine/logs"
	"groundlab/engine/records"
	"groundlab/engine/rng"
	"groundlab/engine/stats"
	"groundlab/engine/text"
)

// CompareResult is the result of compare: two systems on the same items.
type CompareResult struct {
	Items int     `metric:"items"`
	MeanA float64 `metric:"mean_a"`
	MeanB float64 `metric:"mean_b"`
	// Difference is B − A.
	Difference     float64 `metric:"difference"`
	DifferenceLow  float64 `metric:"difference_low"`
	DifferenceHigh float64 `metric:"difference_high"`
	PValue         float64 `metric:"p_value"`
	// Wins and Losses count the items on which B is the better and the worse.
	Wins   int `metric:"wins"`
	Losses int `metric:"losses"`
	Ties   int `metric:"ties"`
	// Needed is NaN if there is no gap to settle.
	Needed float64 `metric:"items_needed"`

	// Repeated counts the items whose repeats were pooled, and Unmatched those that one side lacks.
	Repeated  int `metric:"repeated"`
	Unmatched int `metric:"unmatched"`
	Skipped   int `metric:"skipped"`

	Method        []CompareMethod  `table:"method"`
	Disagreements experiment.Table `table:"disagreements"`

	Paired stats.Paired
	// AloneA and AloneB are each mean's own interval, which ignores the pairing.
	AloneA, AloneB stats.Interval
	// Names are those that A and B could have.
	Names []string
}

// CompareMethod says what was compared, and how.
type CompareMethod struct {
	A string `json:"a"`
	B string `json:"b"`
	// Item names the items, and Test gave the p-value.
	Item string     `json:"item"`
	Test stats.Test `json:"test"`
}

type disagreementRow struct {
	Row        int     `json:"row"`
	ID         string  `json:"id"`
	A          float64 `json:"a"`
	B          float64 `json:"b"`
	Difference float64 `json:"difference"`
}

func compareExperiment() experiment.Experiment {
	column := func(name string) experiment.Knob {
		return experiment.With(experiment.Text(name, "", 500), experiment.Resets("ui.disagreements-page"))
	}
	return experiment.Define(experiment.Experiment{
		ID: "compare", Lab: labID,
		Knobs: append(experiment.Reading.Of(
			column("a"), column("b"), experiment.Bool("higher_is_better", true).In(experiment.Scoring), column("score").Needs(experiment.OwnFiles), column("item"),
		), experiment.RecordKnobs("ui.disagreements-page")...),
		Accepts:    records.Extensions(".txt"),
		Recognises: holdsResults,
		Examples:   []experiment.Example{{Name: "systems", Files: inventedResults}},
	}, nil, runCompare)
}

// holdsResults knows a tool's log of a run, or a table with two columns of nothing but
// 0 and 1, or named a and b.
func holdsResults(f input.File) bool {
	sheet := records.Glance(f, logs.Runs)
	if holdsScores(f) || holdsVerdicts(f) || sheet.Field("studyid") != nil || sheet.Field("usubjid") != nil {
		return false
	}
	graded := func(f *records.Field) bool {
		return f.Numeric() && f.Values != nil && !slices.ContainsFunc(f.Values, func(v string) bool { return records.SenseOf(v) == records.Unknown })
	}
	return logs.Runs.Recognises(f, "item", "score") || sheet.Records > 1 && (logs.Columns.Recognises(f, "a", "b") || len(sheet.Paths(graded)) >= 2)
}

// surveyResults leaves out a file with one record, such as the summary that a harness
// writes beside its samples, if there are others.
func surveyResults(in *experiment.Input) (sheets []*records.Sheet, err error) {
	files := in.Tables()
	if _, err := experiment.TotalSize(files, maxTableMegabytes); err != nil {
		return nil, err
	}
	for _, f := range files {
		sheet, err := in.Survey(f, logs.Runs)
		if err != nil {
			return nil, err
		}
		sheets = append(sheets, sheet)
	}
	if long := slices.DeleteFunc(slices.Clone(sheets), func(s *records.Sheet) bool { return s.Records == 1 }); len(long) > 0 {
		return long, nil
	}
	return sheets, nil
}

func findTasks(in *experiment.Input) (tasks []logs.Task, names []string, err error) {
	sheets, err := surveyResults(in)
	if err != nil {
		return nil, nil, err
	}
	a, b := in.Text("a"), in.Text("b")
	if !in.Own { // the example's first two systems that are left
		left := slices.DeleteFunc([]string{"baseline", "reranker"}, func(name string) bool { return name == a || name == b })
		if a == "" {
			a, left = left[0], left[1:]
		}
		b = cmp.Or(b, append(left, "")[0])
	}
	return logs.FindTasks(sheets, func(sheet *records.Sheet, form *records.Form) (*records.Reading, error) {
		o := in.RecordOptions(form)
		o.Knobs["a"], o.Knobs["b"] = a, b
		if o.Knobs["item"] == logs.EachRow && sheet.Field(logs.EachRow) == nil {
			o.Knobs["item"] = ""
		}
		return in.Bind(sheet, form, o)
	}, a, b)
}

type pairsKey struct{ read, a, b string }

func runCompare(in *experiment.Input) (*CompareResult, error) {
	tasks, names, err := findTasks(in)
	if err != nil {
		return nil, err
	}
	sides, compared := tasks[0].Sides, map[string]bool{}
	for _, task := range tasks {
		compared[task.Sides[0].File.Name()], compared[task.Sides[1].File.Name()] = true, true
	}
	for _, f := range in.FilesWith(records.Extensions()...) {
		if !compared[f.Name] {
			in.Skip(f)
		}
	}
	pairs, err := experiment.Cached(in, pairsKey{in.ReadKey(logs.Runs), sides[0].Name, sides[1].Name}, in.Files, func() (*logs.Pairs, int64, error) {
		pairs, err := logs.PairTasks(tasks, in.Text("item") == logs.EachRow, in.Progress)
		return pairs, 64 * int64(len(tasks)*sides[0].File.Records), err
	})
	if err != nil {
		return nil, err
	}
	sides[0].File.Place("item", pairs.Item)
	in.Warn(pairs.Warnings...)
	if pairs.Repeated > 0 {
		in.Warn(text.M("results.pooled", "count", pairs.Repeated, "field", read.Clip(pairs.Item)))
	}
	if pairs.Unmatched > 0 {
		in.Warn(text.M("results.unmatched", "count", pairs.Unmatched))
	}

	p := stats.Compare(pairs.A, pairs.B)
	binary := p.Test == stats.McNemar
	r := &CompareResult{
		Items: p.N, MeanA: p.A, MeanB: p.B,
		Difference: p.Difference.Value, DifferenceLow: p.Difference.Low, DifferenceHigh: p.Difference.High, PValue: p.P,
		Wins: p.Wins, Losses: p.Losses, Ties: p.N - p.Wins - p.Losses, Needed: neededItems(p),
		Repeated: pairs.Repeated, Unmatched: pairs.Unmatched, Skipped: pairs.Skipped,
		Method: []CompareMethod{{sides[0].Name, sides[1].Name, pairs.Item, p.Test}}, Disagreements: disagreementRows(pairs),
		Paired: p, AloneA: meanAlone(pairs.A, binary), AloneB: meanAlone(pairs.B, binary), Names: names,
	}
	if !in.Bool("higher_is_better") {
		r.Wins, r.Losses = r.Losses, r.Wins
	}
	return r, nil
}

func neededItems(p stats.Paired) float64 {
	if p.Needed == 0 {
		return math.NaN()
	}
	return float64(p.Needed)
}

func meanAlone(results []float64, binary bool) stats.Interval {
	if !binary {
		i := stats.MeanInterval(results)
		if slices.Min(results) == slices.Max(results) { // no spread to make an interval from
			i.Low, i.High = math.NaN(), math.NaN()
		}
		return i
	}
	ones := 0
	for _, x := range results {
		ones += int(x)
	}
	return stats.Wilson(ones, len(results))
}

func disagreementRows(r *logs.Pairs) experiment.Table {
	var differing []int
	for i := range r.A {
		if r.A[i] != r.B[i] {
			differing = append(differing, i)
		}
	}
	return experiment.Rows(len(differing), func(n int) disagreementRow {
		i := differing[n]
		return disagreementRow{int(r.Rows[i]), r.Items[i], r.A[i], r.B[i], r.B[i] - r.A[i]}
	})
}

// inventedResults gives three systems that find the same questions hard, which
// is what makes pairing pay, and the seconds that two of them took.
func inventedResults() []input.File {
	const questions = 300
	csv := []byte("id,baseline,reranker,new_prompt,baseline_seconds,reranker_seconds\n")
	for i := range questions {
		r := rng.Keyed("compare example", int64(i))
		hardness, seconds := r.Norm(), 1+float64(2*r.Float64())
		solves := func(skill float64) int {
			if skill+float64(0.3*r.Norm()) > hardness {
				return 1
			}
			return 0
		}
		csv = fmt.Appendf(csv, "q%03d,%d,%d,%d,%.2f,%.2f\n", i+1, solves(0.3), solves(0.5), solves(0.36), seconds, seconds+r.Float64()-0.2)
	}
	return []input.File{input.Bytes("results.csv", csv)}
}
