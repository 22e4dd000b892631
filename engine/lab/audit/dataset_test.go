package audit_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"strings"
	"testing"

	"groundlab/engine/input"
	"groundlab/engine/internal/testenv"
	"groundlab/engine/lab"
	"groundlab/engine/lab/audit"
	"groundlab/engine/text"
)

func viewDataset(t *testing.T, knobs map[string]string, files ...input.File) (*lab.Result, *audit.DatasetResult) {
	t.Helper()
	result, err := lab.Run(t.Context(), lab.Request{Experiment: "dataset", Knobs: knobs, Files: files})
	if err != nil {
		t.Fatal(err)
	}
	return result, result.Value.(*audit.DatasetResult)
}

func pageOf(result *lab.Result) string {
	table, _ := result.Table("rows")
	var rows [][]any
	for i := range table.Len {
		rows = append(rows, table.Row(i))
	}
	return fmt.Sprintf("%v %#v", table.Columns, rows)
}

func TestDatasetGivesTypedCellsAndNullForMissing(t *testing.T) {
	files := testenv.Files(t, testenv.Case(t, "dataset-json-types/adlb.json"))
	result, r := viewDataset(t, map[string]string{"filter": "USUBJID != S-01", "sort": "-ADY", "offset": "0", "limit": "2"}, files...)
	want := fmt.Sprintf("[USUBJID AVAL ADY ADT] %#v", [][]any{{"S-04", 1234.5, 3.0, "1959-12-31"}, {"S-03", nil, 2.5, nil}})
	if got := pageOf(result); got != want || r.Rows != 4 || r.Columns != 4 || r.Matched != 3 || r.Variables[1].Missing != 2 {
		t.Errorf("got %s, and %+v", got, r)
	}
	if _, r = viewDataset(t, map[string]string{"offset": "9"}, files...); r.Page.Len != 0 {
		t.Errorf("%d rows past the end", r.Page.Len)
	}
}

func TestTemplateHoldsTheBuiltInStudy(t *testing.T) {
	e, _ := lab.Find("dataset")
	var zipped bytes.Buffer
	archive := zip.NewWriter(&zipped)
	for _, f := range e.Examples[0].Files() {
		member, _ := archive.Create(f.Name)
		io.Copy(member, f.Open())
	}
	archive.Close()
	_, study := viewDataset(t, nil)
	for _, d := range study.Datasets {
		knobs := map[string]string{"name": d.Name, "limit": "10000"}
		built, _ := viewDataset(t, knobs)
		read, r := viewDataset(t, knobs, input.Bytes("study.zip", zipped.Bytes()))
		if pageOf(read) != pageOf(built) || len(read.Warnings) > 0 || r.Invented || !study.Invented {
			t.Errorf("%s differs when it is read from the template; warnings: %v", d.Name, read.Warnings)
		}
	}
}

// countedReader counts the reads of a file.
type countedReader struct {
	io.ReaderAt
	reads int
}

func (c *countedReader) ReadAt(p []byte, at int64) (int, error) {
	c.reads++
	return c.ReaderAt.ReadAt(p, at)
}

func TestStudyIsReadOnceForEachEncoding(t *testing.T) {
	f := testenv.Files(t, testenv.Case(t, "encoding/cp1252.xpt"))[0]
	counted, cache := &countedReader{ReaderAt: f.Data}, lab.NewCache(1<<26)
	f.Data = counted
	for _, step := range []struct {
		experiment, encoding string
		reads, warns         bool
	}{{"dataset", "utf-8", true, true}, {"audit", "utf-8", false, true}, {"dataset", "windows-1252", true, false}} {
		before := counted.reads
		result, err := lab.Run(t.Context(), lab.Request{Experiment: step.experiment, Knobs: map[string]string{"encoding": step.encoding}, Files: []input.File{f}, Cache: cache})
		if err != nil {
			t.Fatal(err)
		}
		if counted.reads > before != step.reads || strings.Contains(fmt.Sprint(result.Warnings), "encoding") != step.warns {
			t.Errorf("%+v: %d reads, warnings %v", step, counted.reads-before, result.Warnings)
		}
	}
}

func TestUnusableFilesNeverGiveTheInventedStudy(t *testing.T) {
	for _, experiment := range []string{"dataset", "audit"} {
		_, err := lab.Run(t.Context(), lab.Request{Experiment: experiment, Files: testenv.Files(t, testenv.Case(t, "not-xport"))})
		if err == nil || !strings.Contains(err.Error(), "PROC CPORT") || !strings.Contains(err.Error(), "looks like CSV") {
			t.Errorf("%s: got %v", experiment, err)
		}
	}
}

func TestUnknownDatasetListsTheOthers(t *testing.T) {
	_, err := lab.Run(t.Context(), lab.Request{Experiment: "dataset", Knobs: map[string]string{"name": "LB"}})
	if err == nil || !strings.Contains(err.Error(), "AE, DM") {
		t.Errorf("got %v", err)
	}
}

func TestExportKeepsGradesAndSpecialMissingValues(t *testing.T) {
	result, _ := viewDataset(t, nil, input.Bytes("lb.csv", []byte("LBORRES,LBSTRESN\n+,.A\n-,1\n+/-,\n++,-2\n-A1,3\n")))
	table, _ := result.Table("rows")
	var out strings.Builder
	lab.WriteCSV(&out, table, text.English)
	if out.String() != "LBORRES,LBSTRESN\n+,.A\n-,1\n+/-,\n++,-2\n'-A1,3\n" {
		t.Errorf("got %q", out.String())
	}
	if json, _ := result.MarshalJSON(); !bytes.Contains(json, []byte(`{"LBORRES":"+","LBSTRESN":null}`)) {
		t.Errorf("got %s", json)
	}
}

func TestFilterWarnsWhereSASWouldDiffer(t *testing.T) {
	ae := input.Bytes("ae.csv", []byte("USUBJID,AESTDY\n1,-1\n2,\n3,5\n"))
	for filter, want := range map[string]string{"AESTDY < 1": "SAS would keep 2 rows, not 1", "AESTDY > 1": "[]"} {
		if result, _ := viewDataset(t, map[string]string{"filter": filter}, ae); !strings.Contains(fmt.Sprint(result.Warnings), want) {
			t.Errorf("%s: got %v", filter, result.Warnings)
		}
	}
}

func TestStudyFromRHasNoProblem(t *testing.T) {
	result, err := lab.Run(t.Context(), lab.Request{Experiment: "audit", Files: testenv.Files(t, testenv.Case(t, "r-csv/study"))})
	if err != nil {
		t.Fatal(err)
	}
	if problems, _ := result.Metric("findings.problems"); problems != 0 {
		t.Errorf("%v problems", problems)
	}
}
