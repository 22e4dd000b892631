package audit

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"groundlab/engine/dataset"
	"groundlab/engine/internal/read"
	"groundlab/engine/lab/internal/experiment"
	"groundlab/engine/text"
)

// DatasetResult is one page of one dataset of a study.
type DatasetResult struct {
	Rows    int `metric:"rows"`
	Columns int `metric:"columns"`
	Matched int `metric:"matched"` // rows that meet the filter

	Page      experiment.Table `table:"rows"`
	Variables []VariableRow    `table:"variables"`
	Datasets  []DatasetRow     `table:"datasets"`

	Data     *dataset.Dataset
	Invented bool
	// Selected lists every matched row in order, by its index in Data. The page
	// starts at Offset.
	Selected []int
	Offset   int
	Order    []dataset.SortKey
}

// VariableRow describes a variable over all of its dataset's rows.
type VariableRow struct {
	Name     string       `json:"name"`
	Label    string       `json:"label"`
	Kind     dataset.Kind `json:"type"`
	Missing  int          `json:"missing"`
	Distinct int          `json:"distinct"`
}

// DatasetRow describes a dataset of the study.
type DatasetRow struct {
	Name    string         `json:"name"`
	Label   string         `json:"label"`
	Rows    int            `json:"rows"`
	Columns int            `json:"columns"`
	Format  dataset.Format `json:"format"`
	File    string         `json:"file"`
	SHA256  string         `json:"sha256"`
}

// MostRows is the highest limit on the rows shown, which no dataset reaches.
const MostRows = 1_000_000_000

func datasetExperiment() experiment.Experiment {
	typed := experiment.Explore(0, 0, 1) // a row number is typed or paged to, not slid to
	firstPage := experiment.Resets("offset")
	return experiment.Define(experiment.Experiment{
		ID:  "dataset",
		Lab: "audit",
		Knobs: append(experiment.Shown.Of(
			experiment.With(experiment.Text("name", "", 200), experiment.Resets("offset", "filter", "sort")),
			experiment.With(experiment.Text("filter", "", 2000), experiment.Resets("offset", "ui.values-page")),
			experiment.With(experiment.Text("sort", "", 500), firstPage),
			experiment.With(experiment.Int("offset", 0, 0, MostRows), typed),
			experiment.With(experiment.Int("limit", 100, 0, MostRows), typed),
		), studyKnobs()...),
		Accepts:    dataset.Extensions(),
		Recognises: isClinical,
		Examples:   studyExamples(),
	}, nil, runDataset)
}

func runDataset(in *experiment.Input) (*DatasetResult, error) {
	study, err := loadStudy(in)
	if err != nil {
		return nil, err
	}
	d, err := chooseDataset(study.Study, strings.TrimSpace(in.Text("name")))
	if err != nil {
		return nil, err
	}
	order, err := d.SortKeys(in.Text("sort"))
	if err != nil {
		return nil, err
	}
	rows, err := filterRows(in, d)
	if err != nil {
		return nil, err
	}
	if err := dataset.Sort(in.Ctx, rows, order); err != nil {
		return nil, err
	}
	offset := min(in.Int("offset"), len(rows))
	shown := rows[offset:min(len(rows), offset+in.Int("limit"))]
	return &DatasetResult{
		Rows: d.Rows, Columns: len(d.Columns), Matched: len(rows),
		Page: RowsTable(d, shown), Variables: describeVariables(d), Datasets: describeDatasets(study.Study),
		Data: d, Invented: study.Invented, Selected: rows, Offset: offset, Order: order,
	}, nil
}

// filterRows warns where the few rules that differ from SAS's change the rows.
func filterRows(in *experiment.Input, d *dataset.Dataset) ([]int, error) {
	condition := in.Text("filter")
	rows, err := d.Filter(in.Ctx, condition)
	if err != nil || condition == "" {
		return rows, err
	}
	inSAS, err := d.FilterAsSAS(in.Ctx, condition)
	if err == nil && !slices.Equal(rows, inSAS) {
		in.Warn(text.M("dataset.unlike_sas", "sas", len(inSAS), "matched", len(rows)))
	}
	return rows, err
}

// chooseDataset opens on DM, which every study has, when no name is given.
func chooseDataset(study *dataset.Study, name string) (*dataset.Dataset, error) {
	if name == "" {
		return cmp.Or(study.Dataset("DM"), study.Datasets[0]), nil
	}
	if d := study.Dataset(name); d != nil {
		return d, nil
	}
	var names []string
	for _, d := range study.Datasets {
		names = append(names, d.Name)
	}
	return nil, text.M("dataset.unknown", "dataset", read.Clip(name), "datasets", names)
}

// RowsTable gives some rows of a dataset, by their index, as a result's table.
// A missing cell is nil, a number is a number, and a date is ISO 8601 text. In
// CSV a special missing value keeps its name, such as .A.
func RowsTable(d *dataset.Dataset, rows []int) experiment.Table {
	t := experiment.Table{Len: len(rows), Row: func(i int) []any {
		cells := make([]any, len(d.Columns))
		for j, c := range d.Columns {
			switch row := rows[i]; {
			case c.Code(row) == dataset.Missing:
			case c.Kind == dataset.Number && !math.IsNaN(c.Number(row)):
				cells[j] = c.Number(row)
			default:
				cells[j] = c.Text(row)
			}
		}
		return cells
	}}
	t.Written = func(i int) []any {
		cells := t.Row(i)
		for j, c := range d.Columns {
			if special := c.Special(rows[i]); special != "" {
				cells[j] = special
			}
		}
		return cells
	}
	for _, c := range d.Columns {
		t.Columns = append(t.Columns, c.Name)
	}
	return t
}

func describeVariables(d *dataset.Dataset) []VariableRow {
	rows := make([]VariableRow, len(d.Columns))
	for i, c := range d.Columns {
		rows[i] = VariableRow{c.Name, c.Label, c.Kind, c.MissingCells(), len(c.Values()) - 1}
	}
	return rows
}

func describeDatasets(study *dataset.Study) []DatasetRow {
	hashes := map[string]string{}
	for _, source := range study.Sources {
		hashes[source.Name] = source.SHA256
	}
	rows := make([]DatasetRow, len(study.Datasets))
	for i, d := range study.Datasets {
		rows[i] = DatasetRow{d.Name, d.Label, d.Rows, len(d.Columns), d.Format, d.File, hashes[d.File]}
	}
	return rows
}
