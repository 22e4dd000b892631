package dataset

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"groundlab/engine/internal/testenv"
)

// Each case is like a file that broke another reader; see its expected.txt.
func TestCasesGiveTheirCells(t *testing.T) {
	for _, c := range []struct{ file, dataset, column, want string }{
		{"ibm-zero/ex.xpt", "EX", "EXDOSE", "0|54|-1|0.1"},
		{"special-missing/vs.xpt", "VS", "VSSTRESN", "|.A|.Z|._|1|0"},
		{"multi-member/study.xpt", "DM", "AGE", "60|71"},
		{"multi-member/study.xpt", "AE", "AETERM", "COUGH"},
		{"v8-long-names/v8.xpt", "VISIT_SUMMARY", "BASELINE_WEIGHT", "70.5"},
		{"v8-long-names/v8.xpt", "VISIT_SUMMARY", "BASELINE_HEIGHT", "171"},
		{"partial-dates", "AE", "AEENDTC", "2021-03|2021|||||||2021-03||"},
		{"split-and-supp", "QSAA", "QSSEQ", "1|2"},
		{"split-and-supp", "QSBB", "QSSEQ", "2|3"},
	} {
		study := mustRead(t, UTF8, caseFiles(t, c.file)...)
		equal(t, c.file, cells(study.Dataset(c.dataset), c.column), c.want)
		equal(t, fmt.Sprint(c.file, study.Warnings), len(study.Warnings), 0)
	}
}

func TestSpecialMissingValuesAreMissing(t *testing.T) {
	c := only(t, caseFiles(t, "special-missing/vs.xpt")[0]).Column("VSSTRESN")
	for row := range 6 {
		equal(t, fmt.Sprint("row ", row), c.Code(row) == Missing, row < 4)
	}
}

func TestPaddingIsNoRow(t *testing.T) {
	for name, rows := range map[string]int{"blank-pad": 3, "blank-tail-field": 2, "nul-pad": 2} {
		equal(t, name, only(t, caseFiles(t, "padding/"+name+".xpt")[0]).Rows, rows)
	}
	equal(t, "last cell", only(t, caseFiles(t, "padding/blank-tail-field.xpt")[0]).Column("AEENDTC").Text(1), "")
}

func TestVersion8KeepsLongLabels(t *testing.T) {
	label := only(t, caseFiles(t, "v8-long-names/v8.xpt")[0]).Column("BASELINE_WEIGHT").Label
	equal(t, "label", label, "Body weight in kilograms at the last visit before dosing")
}

func TestEncodingDecidesTheText(t *testing.T) {
	for _, c := range []struct {
		file     string
		encoding Encoding
		want     string
	}{{"cp1252", Windows1252, "Crohn’s 5 µg"}, {"gbk", GB18030, "头痛"}, {"utf8", "", "头痛"}} {
		study := mustRead(t, c.encoding, caseFiles(t, "encoding/"+c.file+".xpt")...)
		equal(t, c.file, cells(study.Datasets[0], "AETERM"), c.want)
		equal(t, c.file+" warnings", len(study.Warnings), 0)
	}
	study := mustRead(t, UTF8, caseFiles(t, "encoding/cp1252.xpt")...)
	equal(t, "rows", study.Datasets[0].Rows, 1)
	warns(t, study, "cp1252.xpt", "row 1", "AETERM", "encoding")
}

func TestDatasetJSONReadsAlikeInEveryForm(t *testing.T) {
	for _, name := range []string{"adlb.json", "adlb.ndjson", "adlb-gzip.dsjc", "adlb-zlib.dsjc"} {
		study := mustRead(t, UTF8, caseFiles(t, "dataset-json-types/"+name)...)
		d := study.Dataset("ADLB")
		equal(t, name, cells(d, "AVAL"), "1.1|||1234.5")
		equal(t, name, cells(d, "ADY"), "1||2.5|3")
		equal(t, name, cells(d, "ADT"), "2021-03-05|||1959-12-31")
		equal(t, name, [2]float64{d.Column("ADT").Number(0), d.Column("ADT").Number(3)}, [2]float64{22344, -1})
		warns(t, study, "row 3", "ADY", "2.5")
	}
}

func TestBadFilesDoNotStopTheOthers(t *testing.T) {
	study := mustRead(t, UTF8, append(caseFiles(t, "not-xport"), caseFiles(t, "ibm-zero/ex.xpt")...)...)
	equal(t, "datasets", names(study), "EX")
	equal(t, "sources", len(study.Sources), 1)
	warns(t, study, "cport.xpt", "PROC CPORT", "XPORT")
	warns(t, study, "really-text.xpt", "CSV")
}

func TestRealStudiesMatchTheirExpectedFigures(t *testing.T) {
	for folder, answers := range map[string]string{"pilot": "pilot", "send/xpt": "send", "send/json": "send"} {
		var expected struct {
			Datasets map[string]struct {
				Rows, Columns, Subjects int
				AllMissing              []string       `json:"all_missing_variables"`
				LeadingBlanks           map[string]int `json:"leading_blank_cells"`
				Zeros                   map[string]int `json:"numeric_zero_cells"`
			}
		}
		data, _ := os.ReadFile(testenv.Shared(t, "data/"+answers+"/expected.json"))
		if err := json.Unmarshal(data, &expected); err != nil || len(expected.Datasets) == 0 {
			t.Fatal("no expected datasets", err)
		}
		study := mustRead(t, UTF8, testenv.Files(t, testenv.Shared(t, "data/"+folder))...)
		for name, want := range expected.Datasets {
			d, what := study.Dataset(name), folder+" "+name
			equal(t, what, [2]int{d.Rows, len(d.Columns)}, [2]int{want.Rows, want.Columns})
			if c := d.Column("USUBJID"); c != nil {
				equal(t, what+" subjects", len(c.Values())-1, want.Subjects)
			}
			for _, c := range d.Columns {
				_, blanks := c.count(func(code int) bool { return strings.HasPrefix(c.values[code], " ") })
				_, zeros := c.count(func(code int) bool { return c.Kind != Text && c.numbers[code] == 0 })
				equal(t, what+" "+c.Name+" all missing", len(c.Values()) == 1, slices.Contains(want.AllMissing, c.Name))
				equal(t, what+" "+c.Name+" leading blanks", blanks, want.LeadingBlanks[c.Name])
				equal(t, what+" "+c.Name+" zeros", zeros, want.Zeros[c.Name])
			}
		}
	}
}

func TestSENDHasTheSameCellsInXPORTAndJSON(t *testing.T) {
	read := func(folder string) []*Dataset {
		return mustRead(t, UTF8, testenv.Files(t, testenv.Shared(t, "data/send/"+folder))...).Datasets
	}
	xport, json := read("xpt"), read("json")
	equal(t, "datasets", [2]int{len(xport), len(json)}, [2]int{13, 13})
	for i := range xport {
		equal(t, xport[i].Name, dump(xport[i]), dump(json[i]))
	}
}

func TestPilotSurvivesCSV(t *testing.T) {
	for _, d := range mustRead(t, UTF8, testenv.Files(t, testenv.Shared(t, "data/pilot"))...).Datasets {
		var csv strings.Builder
		if err := d.WriteCSV(&csv); err != nil {
			t.Fatal(err)
		}
		again := only(t, file(d.Name+".csv", csv.String()))
		for _, c := range d.Columns {
			if cells(again, c.Name) != cells(d, c.Name) || again.Column(c.Name).Kind != c.Kind && c.Kind == Text && len(c.values) > 1 {
				t.Errorf("%s.%s changed; it is now %v", d.Name, c.Name, again.Column(c.Name).Kind)
			}
		}
	}
}

func TestSourcesHashTheWholeFile(t *testing.T) {
	for _, path := range []string{"multi-member/study.xpt", "dataset-json-types/adlb-zlib.dsjc", "dataset-json-types/adlb.json", "partial-dates/ae.csv"} {
		data, _ := os.ReadFile(testenv.Case(t, path))
		f := caseFiles(t, path)[0]
		equal(t, path, mustRead(t, UTF8, f).Sources[0], Source{f.Name, int64(len(data)), fmt.Sprintf("%x", sha256.Sum256(data))})
	}
}
