package lab_test

import (
	"archive/zip"
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"html"
	"slices"
	"strings"
	"testing"

	"groundlab/engine/input"
	"groundlab/engine/lab"
	"groundlab/engine/rng"
)

// aLog is records under some names. A nil value is left out of JSON, and is an empty cell.
type aLog struct {
	names []string
	rows  [][]any
}

func (l aLog) objects() (objects []string) {
	for _, row := range l.rows {
		var members []string
		for i, value := range row {
			if spelled, _ := json.Marshal(value); value != nil {
				members = append(members, fmt.Sprintf("%q: %s", l.names[i], spelled))
			}
		}
		objects = append(objects, "{"+strings.Join(members, ", ")+"}")
	}
	return objects
}

// python spells a value as pandas puts it in a cell.
func python(value any, inner bool) string {
	var parts []string
	switch v := value.(type) {
	case nil:
		return map[bool]string{true: "None"}[inner]
	case bool:
		return map[bool]string{true: "True", false: "False"}[v]
	case string:
		if inner {
			return "'" + strings.NewReplacer(`\`, `\\`, "'", `\'`, "\n", `\n`).Replace(v) + "'"
		}
	case []any:
		for _, item := range v {
			parts = append(parts, python(item, true))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case map[string]any:
		for name, item := range v {
			parts = append(parts, python(name, true)+": "+python(item, true))
		}
		return "{" + strings.Join(parts, ", ") + "}"
	}
	return fmt.Sprint(value)
}

func asJSON(value any, _ bool) string {
	switch value.(type) {
	case []any, map[string]any:
		spelled, _ := json.Marshal(value)
		return string(spelled)
	}
	return python(value, false)
}

func (l aLog) cells(spell func(any, bool) string) [][]string {
	cells := [][]string{l.names}
	for _, row := range l.rows {
		cells = append(cells, make([]string, len(row)))
		for i, value := range row {
			cells[len(cells)-1][i] = spell(value, false)
		}
	}
	return cells
}

func table(cells [][]string, separator rune) string {
	var out strings.Builder
	w := csv.NewWriter(&out)
	w.Comma = separator
	w.WriteAll(cells)
	return out.String()
}

func workbook(cells [][]string) string {
	sheet := ""
	for i, row := range cells {
		sheet += fmt.Sprintf(`<row r="%d">`, i+1)
		for j, cell := range row {
			sheet += fmt.Sprintf(`<c r="%c%d" t="inlineStr"><is><t>%s</t></is></c>`, 'A'+j, i+1, html.EscapeString(cell))
		}
		sheet += "</row>"
	}
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for name, content := range map[string]string{
		"xl/workbook.xml":            `<workbook xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships"><sheets><sheet name="S" r:id="r"/></sheets></workbook>`,
		"xl/_rels/workbook.xml.rels": `<Relationships><Relationship Id="r" Target="s.xml"/></Relationships>`,
		"xl/s.xml":                   "<worksheet><sheetData>" + sheet + "</sheetData></worksheet>",
	} {
		part, _ := archive.Create(name)
		part.Write([]byte(content))
	}
	archive.Close()
	return out.String()
}

func (l aLog) saved() map[string]string {
	return map[string]string{
		"corpus.jsonl":  strings.Join(l.objects(), "\n"),
		"corpus.json":   "[\n" + strings.Join(l.objects(), ",\n") + "\n]",
		"corpus.ndjson": `{"version": 1, "data": [` + strings.Join(l.objects(), ",") + "]}",
		"corpus.csv":    table(l.cells(python), ','),
		"corpus.tsv":    table(l.cells(asJSON), '\t'),
		"corpus.xlsx":   workbook(l.cells(python)),
	}
}

// inventLog has something for every experiment that reads records. Its fourth record is incomplete.
func inventLog(seed int64) aLog {
	r := rng.Keyed("one log", seed)
	pieces := []string{"It's", `"hot"`, "a|b", "水箱", "x; y", "1,5", `back\slash`, "[1]", "{z}", "line\nbreak", "tank", "lid"}
	sentence := func() string {
		return fmt.Sprintf("The %s holds %d of the %s.", pieces[r.IntN(len(pieces))], r.IntN(3), pieces[r.IntN(len(pieces))])
	}
	l := aLog{names: strings.Fields("id question trace response hallucinated samples gt completions scores p old new verdict human answerable text")}
	for i := range 12 {
		said, side := sentence(), func() any { return string("AB"[r.IntN(2)]) }
		hits := []any{map[string]any{"body": sentence()}, map[string]any{"body": []string{said, sentence()}[i%2]}}
		l.rows = append(l.rows, []any{
			i + 101, fmt.Sprint("What about dates, ", i, "?"), map[string]any{"hits": hits}, said, i%2 == 1, []any{sentence(), said},
			"7", []any{"So 7.", fmt.Sprint("So ", 6+r.IntN(3), ".")}, []any{[]any{0.5, 0.25}, []any{r.Float64()}},
			r.Float64(), r.IntN(2), r.IntN(2), side(), []any{side(), nil}[i%2], i%3 > 0, sentence(),
		})
	}
	l.rows[3] = slices.Concat(l.rows[3][:2], make([]any, len(l.names)-3), l.rows[3][len(l.names)-1:])
	return l
}

func TestOneLogGivesTheSameResultHoweverItIsSaved(t *testing.T) {
	for experiment, knobs := range map[string]map[string]string{
		"check-rag":    {"fields": "contexts=trace.hits[].body"},
		"check-text":   {},
		"rank-samples": {},
		"evaluate":     {"label": "hallucinated", "score": "p"},
		"compare":      {"a": "old", "b": "new"},
		"judge":        {},
		"calibrate":    {},
		"retrieve":     {"query": "tank lid"},
	} {
		for seed := range int64(3) {
			results := map[string]string{}
			for name, content := range inventLog(seed).saved() {
				result, err := lab.Run(t.Context(), lab.Request{Experiment: experiment, Knobs: knobs, Files: []input.File{input.Bytes(name, []byte(content))}})
				if err != nil {
					t.Fatalf("%s on %s: %v", experiment, name, err)
				}
				if skipped := fmt.Sprint(result.Warnings); experiment != "retrieve" && !strings.Contains(skipped, "1 of 12 records was skipped") {
					t.Errorf("%s on %s warns of %s", experiment, name, skipped)
				}
				result.Warnings = nil // they name the file
				encoded, _ := result.MarshalJSON()
				results[string(encoded)] = name
			}
			if len(results) > 1 {
				t.Errorf("%s, seed %d, gives %d results: %.3000q", experiment, seed, len(results), results)
			}
		}
	}
}
