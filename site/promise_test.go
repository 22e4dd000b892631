package site

import (
	"crypto/sha256"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"groundlab/engine/input"
	"groundlab/engine/lab"
	"groundlab/engine/text"
	"groundlab/site/internal/link"
	"groundlab/site/internal/workspace"
)

var update = flag.Bool("update", false, "record the figures of the links in testdata/links that have none")

// cache spares the runs of runLink, which take turns, the work that they have in common.
var cache = lab.NewCache(64 << 20)

func runLink(t *testing.T, hash string) *lab.Result {
	t.Helper()
	l := link.Parse(hash)
	request := new(workspace.Workspace).Request(l.Path, l, nil)
	request.Cache = cache
	result, err := lab.Run(t.Context(), request)
	if err != nil {
		t.Fatalf("%s: %v", hash, err)
	}
	return result
}

func reopen(f input.File) (string, error) {
	saved, err := workspace.ReadSaved(f)
	if saved == nil {
		return "", err
	}
	return saved.Link.String(), nil
}

// digest sums up a table's named columns. A message counts by its id, since its
// wording may improve.
func digest(table lab.Table, columns []string) string {
	sum := sha256.New()
	for i := range table.Len {
		row := table.Row(i)
		for _, name := range columns {
			var cell any = "no such column"
			if at := slices.Index(table.Columns, name); at >= 0 {
				cell = row[at]
			}
			if m, isMessage := cell.(text.Message); isMessage {
				cell = m.ID
			}
			fmt.Fprintln(sum, cell)
		}
	}
	return fmt.Sprintf("%s %.6x", strings.Join(columns, ","), sum.Sum(nil))
}

// figure gives what a result now has for a recorded line.
func figure(result *lab.Result, recorded string) string {
	words := strings.Fields(recorded)
	if words[0] == "metric" {
		if value, found := result.Metric(words[1]); found {
			return fmt.Sprint("metric ", words[1], " ", value)
		}
		return "no such metric"
	}
	table, _ := result.Table(words[1])
	return "table " + words[1] + " " + digest(table, strings.Split(words[2], ","))
}

func record(result *lab.Result) string {
	var out strings.Builder
	for _, m := range result.Metrics {
		fmt.Fprintf(&out, "\t%s\n", figure(result, "metric "+m.Name))
	}
	for _, table := range result.Tables {
		fmt.Fprintf(&out, "\ttable %s %s\n", table.Name, digest(table, table.Columns))
	}
	return out.String()
}

// A release may add metrics, tables and columns. It may change a recorded one only
// to correct a wrong result.
func TestGoldenLinksKeepTheirNumbers(t *testing.T) {
	paths, _ := filepath.Glob("testdata/links/*.txt")
	var covered []string
	for _, path := range paths {
		source, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		entries := strings.Split(string(source), "#/")
		for i, entry := range entries[1:] {
			hash, figures, _ := strings.Cut(entry, "\n")
			covered = append(covered, link.Parse(hash).Path)
			t.Run(hash, func(t *testing.T) {
				result := runLink(t, hash)
				if figures == "" && *update {
					entries[i+1] += record(result)
				} else if figures == "" {
					t.Error("it has no figures; record them with -update")
				}
				for line := range strings.Lines(figures) {
					if got, want := figure(result, line), strings.TrimSpace(line); got != want {
						t.Errorf("got %s, want %s", got, want)
					}
				}
			})
		}
		if *update {
			if err := os.WriteFile(path, []byte(strings.Join(entries, "#/")), 0o644); err != nil {
				t.Fatal(err)
			}
		}
	}
	for _, e := range lab.Experiments() {
		if !slices.Contains(covered, e.ID) {
			t.Errorf("%s has no golden link", e.ID)
		}
	}
}

func TestAResultSavedInFormat1ReopensWithItsNumbers(t *testing.T) {
	saved, err := os.ReadFile("testdata/result-1.json")
	if err != nil {
		t.Fatal(err)
	}
	var want struct{ Metrics map[string]float64 }
	var whole map[string]any
	if json.Unmarshal(saved, &want) != nil || json.Unmarshal(saved, &whole) != nil || len(want.Metrics) == 0 {
		t.Fatal("the saved result has no metrics")
	}
	sorted, _ := json.MarshalIndent(whole, "", "  ")
	for name, data := range map[string][]byte{"as saved": saved, "sorted by an editor, with a BOM": append([]byte("\uFEFF"), sorted...)} {
		hash, err := reopen(input.Bytes("result.json", data))
		if err != nil {
			t.Fatal(err)
		}
		result := runLink(t, hash)
		for metric, value := range want.Metrics {
			if got, _ := result.Metric(metric); got != value {
				t.Errorf("%s: %s is %v, want %v", name, metric, got, value)
			}
		}
	}
}

func TestAResultWithARetiredKnobReopens(t *testing.T) {
	hash, err := reopen(input.Bytes("result.json", []byte(`{"format":1,"experiment":"audit","knobs":{"checklist":"2","plan":"en","subjects":40}}`)))
	if subjects, _ := runLink(t, hash).Metric("dm.subjects"); err != nil || subjects != 40 {
		t.Errorf("%s has %v subjects, error %v", hash, subjects, err)
	}
}

func TestEveryResultReopensAsItself(t *testing.T) {
	for _, first := range everyLink()[1:] {
		saved, _ := runLink(t, first).MarshalJSON()
		hash, err := reopen(input.Bytes("result.json", saved))
		if again, _ := runLink(t, hash).MarshalJSON(); err != nil || string(again) != string(saved) {
			t.Errorf("%s reopens as %s, error %v", first, hash, err)
		}
	}
}

func TestOtherJSONIsNoResultAndANewerOneIsRefused(t *testing.T) {
	for _, other := range []string{"", "[1]", `{"rows": []}`, `{"format": "x"}`, `{"knobs":` + strings.Repeat("[", 50_000)} {
		if hash, err := reopen(input.Bytes("a.json", []byte(other))); hash != "" || err != nil {
			t.Errorf("%.20q gives %q, %v", other, hash, err)
		}
	}
	newer := input.Bytes("a.json", []byte(`{"format": 2, "experiment": "world", "knobs": {}}`))
	if _, err := reopen(newer); err == nil || text.Of(err).ID != "site.newer_result" {
		t.Errorf("got %v", err)
	}
}
