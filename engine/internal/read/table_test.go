package read

import (
	"encoding/csv"
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"

	"groundlab/engine/input"
	"groundlab/engine/rng"
	"groundlab/engine/text"
)

func file(content string) input.File { return input.Bytes("f", []byte(content)) }

func all(content string, e Encoding, want ...string) (cells [][]string, t *Table, err error) {
	if t, err = OpenTable(file(content), e, want...); err != nil {
		return nil, nil, err
	}
	cells = append(cells, t.Header)
	for t.Next() {
		cells = append(cells, append([]string(nil), t.Row...))
	}
	return cells, t, t.Err()
}

func TestTableReadsTheSameHoweverItIsSaved(t *testing.T) {
	want := [][]string{{"id", "note", "score"}, {"a", `5" nail`, "1"}, {"b", "", "2"}}
	const clean = "id,note,score\na,5\" nail,1\nb,,2\n"
	for name, content := range map[string]string{
		"clean":        clean,
		"BOM":          "\uFEFF" + clean,
		"UTF-16":       "\xff\xfe" + strings.Join(strings.Split(clean, ""), "\x00") + "\x00",
		"CRLF":         strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":           strings.ReplaceAll(clean, "\n", "\r"),
		"no last end":  strings.TrimSpace(clean),
		"semicolons":   strings.ReplaceAll(clean, ",", ";"),
		"tabs":         strings.ReplaceAll(clean, ",", "\t"),
		"blanks":       strings.ReplaceAll(clean, ",", " , "),
		"empty rows":   strings.ReplaceAll(clean, "\n", "\n\n,,\n  \n"),
		"empty column": strings.ReplaceAll(clean, "\n", ",\n"),
		"sep line":     "sep=;\n" + strings.ReplaceAll(clean, ",", ";"),
		"title":        "Results\n\n" + clean,
		"padded title": "Results,,\nExported,today,\n,,\n" + clean,
		"totals":       clean + "Total,,3\n",
		"code fence":   "```csv\n" + clean + "```\n",
		"quoted":       "\"id\",\"note\",\"score\"\n\"a\", \"5\"\" nail\",1\nb,\"\",2\n",
	} {
		if got, _, err := all(content, ""); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func TestHeaderIsFound(t *testing.T) {
	for content, want := range map[string]string{
		",a,b\n0,x,y\n1,x,y\n":               "column 1|a|b",
		"a,b,\n1,2,note\n3,4,note\n":         "a|b|column 3",
		"name\nSmith, Jo\nLi Na\nBo Chen\n":  "name",
		"a;b\n1,5;2,5\n3,5;4,5\n":            "a|b",
		"a,b,c,d\n1,,,\n2,,,\n3,,,\n":        "a|b|c|d",
		"G,,H,\na,b,c,d\n1,2,3,4\n5,6,7,8\n": "a|b|c|d",
		"name,x\nquery id,1\n":               "name|x",
		"By,me\nQuery ID,x\nq,y\n":           "Query ID|x",
	} {
		if got, _, err := all(content, "", "query-id"); err != nil || strings.Join(got[0], "|") != want {
			t.Errorf("%q: got %q, %v", content, got, err)
		}
	}
}

func TestBadTableNamesTheLine(t *testing.T) {
	for content, want := range map[string]string{
		"a,b\n\"x\ny\",2\n\n1,2,3\n4,5\n": "line 5: the row has 3 cells",
		"a,b\n1,2\n\"open,2\n3,4\n":       "line 3: a quoted cell",
		" \n":                             "no data",
		"PK\x03\x04":                      "workbook",
		"a,b\n1,2\n" + strings.Repeat("x", maxRow+1): "line 3: the row is longer",
	} {
		if _, _, err := all(content, ""); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %q", content, err, want)
		}
	}
}

func TestUndecodableBytesAreReported(t *testing.T) {
	const gbk = "a,b\n1,\xcd\xb7\xcd\xb4\xff\n"
	for _, content := range []string{gbk, "\uFEFF" + gbk} {
		_, table, _ := all(content, UTF8)
		_, warnings, _ := Text(file(content), UTF8)
		for _, got := range [][]text.Message{table.Warnings, warnings} {
			if len(got) != 1 || !strings.Contains(got[0].Error(), "line 2") {
				t.Errorf("%q: got %v", content, got)
			}
		}
	}
	if got, table, _ := all("a,b\n1,\xcd\xb7\xcd\xb4\n", GB18030); got[1][1] != "头痛" || table.Warnings != nil {
		t.Errorf("got %q, %v", got, table.Warnings)
	}
}

func TestKeepBlanksKeepsOnlyStrayOnes(t *testing.T) {
	for content, want := range map[string]string{"a,b\nx, y \n": " y ", "a, b\nx, y\n": "y"} {
		table, _ := OpenTable(file(content), "")
		table.KeepBlanks()
		if table.Next(); table.Row[1] != want {
			t.Errorf("%q: got %q", content, table.Row)
		}
	}
}

func TestNumbers(t *testing.T) {
	for _, c := range []struct{ cell, other, want string }{
		{"12,5", "1", "12.5"}, {"0,125", "1", "0.125"}, {"1.25e1", "1", "12.5"}, {"−3", "1", "-3"},
		{"85%", "1", "0.85"}, {"1,250.5", "1", "1250.5"}, {"1.250,5", "1", "1250.5"}, {"n/a", "1", "NaN"},
		{"1,250", "0,5", "1.25"}, {"1,250", "0.5", "1250"}, {"1.250", "0.5", "1.25"}, {"1,250,000", "1", "1.25e+06"},
		{"1,250", "1", "read.ambiguous_number"}, {"1.250", "0,5", "read.ambiguous_number"},
		{"1.250", "1", "read.ambiguous_number"}, {"1\u202f250,5", "1", "1250.5"}, {"０．５", "1", "0.5"}, {"12 5", "1", "read.not_number"},
		{"inf", "1", "read.not_number"}, {"1e999", "1", "read.not_number"}, {"0x10", "1", "read.not_number"},
		{"1,2,3", "1", "read.not_number"}, {"#DIV/0!", "1", "read.not_number"},
	} {
		table, _ := OpenTable(file("a;b\n"+c.cell+";"+c.other+"\n"), "")
		table.Next()
		x, err := table.ReadNumber("a", table.Row[0])
		got := fmt.Sprint(x)
		if err != nil && math.IsNaN(x) {
			got = text.Of(err).ID
		}
		if got != c.want {
			t.Errorf("%s beside %s: got %s, want %s", c.cell, c.other, got, c.want)
		}
	}
}

func TestWrittenTablesAreReadBack(t *testing.T) {
	pieces := []string{"x", "头", ",", ";", "\t", `"`, "\n", " ", "1"}
	for seed := range int64(300) {
		r := rng.Keyed("table", seed)
		want := [][]string{{"a", "b", "c"}}
		for range 1 + r.IntN(12) {
			cells := make([]string, 3)
			for i := range cells {
				for range r.IntN(4) {
					cells[i] += pieces[r.IntN(len(pieces))]
				}
				cells[i] = "<" + cells[i] + ">"
			}
			want = append(want, cells)
		}
		var b strings.Builder
		w := csv.NewWriter(&b)
		w.Comma, w.UseCRLF = rune(",;\t"[seed%3]), seed%2 == 0
		w.WriteAll(want)
		if got, _, err := all(b.String(), ""); err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("%q: got %q, %v", b.String(), got, err)
		}
	}
}

func FuzzTable(f *testing.F) {
	f.Add("sep=;\nT\n\na;b\n\"1\n\";5\" x\nTotal;1,5")
	f.Fuzz(func(t *testing.T, content string) {
		cells, _, _ := all(content, "")
		for _, row := range cells {
			if len(row) != len(cells[0]) {
				t.Fatalf("%q is not as wide as %q", row, cells[0])
			}
		}
	})
}

func TestQuotedCellsAreKnown(t *testing.T) {
	table, _ := OpenTable(file("a,b,c\n\"x\ny\",NA, \"NA\"\n5\" nail,\"NA\",\n1,2,3\n"), "")
	got := ""
	for table.Next() {
		got += fmt.Sprintln(table.Quoted(0), table.Quoted(1), table.Quoted(2))
	}
	if want := "true false true\nfalse true false\nfalse false false\n"; got != want {
		t.Errorf("got %q", got)
	}
}
