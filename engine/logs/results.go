package logs

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"groundlab/engine/internal/read"
	"groundlab/engine/records"
	"groundlab/engine/text"
)

// Two systems' results come in two forms.
var (
	// Columns has a record for each item, with a field for each system.
	Columns = &records.Form{Name: "columns", Summed: true, Parts: []records.Part{
		{Name: "a", Knob: "a", Fit: fitsResults, Usual: "a"},
		{Name: "b", Knob: "b", Fit: fitsResults, Usual: "b"},
		{Name: "item", Knob: "item"},
	}}
	// Runs has a record for each item and system. A field names the system, or else the file does.
	Runs = &records.Form{Name: "runs", Summed: true, Parts: []records.Part{
		{Name: "score", Knob: "score", Fit: fitsResults, Usual: `score exact_match acc acc_norm accuracy em f1
			correct is_correct pass passed success grade 得分 分数`},
		{Name: "item", Knob: "item"},
		{Name: "system", Usual: "system, model, variant, version, 模型"},
	}}
)

func fitsResults(f *records.Field) int {
	if !f.Numeric() || namesItems(f) || namesRepeats(f) && f.CountsRows() {
		return 0
	}
	return 2
}

// lastName is the last name of a field's path.
func lastName(f *records.Field) string { return f.Path[strings.LastIndex(f.Path, ".")+1:] }

func namesItems(f *records.Field) bool {
	name := lastName(f)
	lower := strings.ToLower(name)
	return read.Names{"id", "idx", "index", "item", "no", "row", "qid", "uid", "column 1", "Unnamed: 0", "编号", "序号", "题号"}.Has(name) ||
		strings.HasSuffix(name, "Id") || strings.HasSuffix(lower, "_id") || strings.HasSuffix(lower, " id") || strings.HasSuffix(lower, "-id")
}

func namesQuestions(f *records.Field) bool {
	return read.Names{"question", "prompt", "input", "user_input", "problem", "instruction", "query", "问题", "题目"}.Has(lastName(f))
}

func namesRepeats(f *records.Field) bool {
	return read.Names{"epoch", "seed", "run", "run_id", "trial", "repeat", "rep", "attempt", "sample", "iteration", "轮次"}.Has(lastName(f))
}

// Side is one of the two systems, and where its results are.
type Side struct {
	Name string
	File *records.Reading
	// Part holds its result, and System is the value that its records have, if any.
	Part, System string
}

// results is what one side has for each of its records.
type results struct {
	rows []int32
	// scores is the side's own. In a table of columns, beside is B's.
	scores, beside []float64
	// keys has the values of each field that might name the items, and groups those of
	// each field that might part an item's records into different conditions.
	keys   [][]string
	groups [][]uint8
}

// read gathers a side's results. items are the paths of the keys.
func (s Side) read(items []string, conditions []*records.Field, progress func(done, total int) error) (*results, records.Tally, error) {
	out := &results{keys: make([][]string, len(items)), groups: make([][]uint8, len(conditions))}
	tally, err := s.File.Each(progress, func(r *records.Record) error {
		if s.System != "" && !records.Same(r.Value("system").Text, s.System) {
			return nil
		}
		score, beside := result(r, s.Part), 0.0
		if s.File.Form == Columns {
			beside = result(r, "b")
		}
		if r.Err() != nil {
			return r.Err()
		}
		out.rows, out.scores, out.beside = append(out.rows, int32(r.Row)), append(out.scores, score), append(out.beside, beside)
		for i, path := range items {
			key, found := r.At(path)
			if !found && path == EachRow && s.File.Form != Columns {
				key.Text = strconv.Itoa(len(out.rows))
			}
			out.keys[i] = append(out.keys[i], strings.Clone(strings.TrimSuffix(strings.TrimSpace(key.Text), ".0"))) // as pandas writes a whole number
		}
		for i, f := range conditions {
			v, _ := r.At(f.Path)
			out.groups[i] = append(out.groups[i], uint8(slices.IndexFunc(f.Values, func(known string) bool { return records.Same(known, v.Text) })))
		}
		return nil
	})
	return out, tally, err
}

func result(r *records.Record, part string) float64 {
	x := r.Number(part)
	switch {
	case math.IsNaN(x):
		r.Lacks(part)
	case math.Abs(x) > 1e100: // its square could not be summed
		r.Fail(r.Stop(text.M("results.infinite", "field", read.Clip(r.Path(part)), "value", read.Clip(r.Value(part).Text))))
	}
	return x
}
