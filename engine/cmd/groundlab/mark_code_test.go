package main

import (
	"cmp"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"groundlab/engine/task"
)

const detectorStart = "def score(claim, samples, passages):\n    "

// markCode runs mark on a folder of files, and reads its rows.
func markCode(t *testing.T, rows any, files map[string]string, words ...string) (warnings string) {
	t.Helper()
	dir := t.TempDir()
	for name, content := range files {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(content), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	var out, errOut strings.Builder
	code := execute(t.Context(), append([]string{"mark", "--file", dir, "--format", "json"}, words...), &out, &errOut)
	if err := json.Unmarshal([]byte(out.String()), rows); err != nil || code != 0 || strings.Contains(out.String()+errOut.String(), "⟦") {
		t.Fatalf("it exits with %d: %s", code, errOut.String())
	}
	return errOut.String()
}

// memoriser knows the false claims of the practice world by heart.
func memoriser(t *testing.T) string {
	cases, err := task.Detector().Cases(12, 0)
	if err != nil {
		t.Fatal(err)
	}
	var known strings.Builder
	for _, c := range cases {
		if c.Positive {
			fmt.Fprintln(&known, c.Calls[0].Inputs[0])
		}
	}
	return detectorStart + `return claim in """` + known.String() + `"""`
}

func TestMemorisingGainsNothingAndNoHandInStopsTheMarking(t *testing.T) {
	var out strings.Builder
	execute(t.Context(), []string{"run", "challenge", "code=" + memoriser(t), "--format", "csv"}, &out, &out)
	if _, figures, _ := strings.Cut(out.String(), "\n"); !strings.HasPrefix(figures, "1,") {
		t.Errorf("in the practice world the memoriser gives %.200s", out.String())
	}
	var rows []fileRow
	warnings := markCode(t, &rows, map[string]string{
		"ada/detector.py": detectorStart + "while True: pass", "bo/detector.py": detectorStart + "return [0] * 9999999999", "cy.py": memoriser(t),
		"di.py": detectorStart + "return 0", "helpers.py": "",
	}, "challenge", "task=detector", "--seed", "12")
	var got []string
	for _, row := range rows {
		got = append(got, fmt.Sprintf("%s %.2f %.22s", row.Student, cmp.Or(row.Score, any(0.0)), row.Failure))
	}
	if want := "ada 0.00 Line 2: The code took |bo 0.00 Line 2: This would tak|cy 0.50 |di 0.50 "; strings.Join(got, "|") != want || !strings.Contains(warnings, "helpers.py") {
		t.Errorf("got %q and %s", got, warnings)
	}
}

func TestALessonsCodeIsMarkedOnlyWithASeed(t *testing.T) {
	solution, err := os.ReadFile("../../task/testdata/selector.py")
	if err != nil {
		t.Fatal(err)
	}
	handIn := func(student, code string, comma rune) string {
		var saved strings.Builder
		w := csv.NewWriter(&saved)
		w.Comma, w.UseCRLF = comma, true
		rows := [][]string{{"student", "lesson", "exercise", "typed", "answer", "mark"}, {student, "verifier", "1", "", "", "unanswered"}}
		if code != "" {
			rows = append(rows, []string{student, "verifier", "challenge", code, "", "right"})
		}
		_ = w.WriteAll(rows) // a builder takes every write
		return saved.String()
	}
	files := map[string]string{
		"a1.csv": handIn("a", task.Selector().Starter(), ','), "a2.csv": handIn("a", string(solution), ';'),
		"b.csv": handIn("b", "\n\ndef pick(answers, scores):\n\treturn 2 ** 1", ','), "c.csv": handIn("c", "", ','),
	}
	var rows, unseeded []markRow
	markCode(t, &rows, files, "verifier", "--seed", "autumn")
	if a := rows[0]; !a.GoalMet || !strings.HasSuffix(a.File, "a2.csv") || !(a.Low.(float64) < a.Score.(float64) && a.Score.(float64) < a.High.(float64)) {
		t.Errorf("a has %+v", a.ChallengeMark)
	}
	if rows[1].GoalMet || !strings.Contains(rows[1].Failure, "pow(x, y)") || rows[2].Failure != "No code was handed in." {
		t.Errorf("b has %+v, and c %+v", rows[1].ChallengeMark, rows[2].ChallengeMark)
	}
	delete(files, "b.csv")
	delete(files, "c.csv")
	if warnings := markCode(t, &unseeded, files, "verifier"); unseeded[0].ChallengeMark != nil || !strings.Contains(warnings, "--seed") {
		t.Errorf("with no seed: %+v and %s", unseeded, warnings)
	}
}

func TestEachStudentHasOneRowUnderTheirOwnName(t *testing.T) {
	const code = "def accept(draft, facts): return True"
	var rows []fileRow
	markCode(t, &rows, map[string]string{
		"ann/guard.py": code, "ann/data/x.csv": "", "ben/ann.py": code, "ben/guard.py": code, "cy/solution.py": code, "cy/helpers.py": "",
		"cy/outputs.jsonl": `{"id": "w000000-1", "output": 1}`, "bob.py.txt": code, "dan.ipynb": "{}", "noext": code, "eve.zip": "damaged",
		"group/fay.py": code, "group/gus.py": code,
	}, "challenge", "task=guard", "--seed", "12")
	var got []string
	for _, row := range rows {
		got = append(got, fmt.Sprint(row.Student, " ", filepath.Base(row.File), " ", row.Failure == ""))
	}
	want := "ann guard.py true|ben guard.py true|bob bob.py.txt true|cy solution.py true|dan dan.ipynb false|eve eve.zip false|" +
		"group/fay.py fay.py true|group/gus.py gus.py true|noext noext true"
	if strings.Join(got, "|") != want {
		t.Errorf("got %q", got)
	}
}

func TestFilesOfOneNameThatAShellListsKeepTheirFolders(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, student := range []string{"ann", "ben"} {
		if err := errors.Join(os.Mkdir(student, 0o700), os.WriteFile(student+"/guard.py", []byte("def accept(d, f): return True"), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	var out strings.Builder
	execute(t.Context(), strings.Fields("mark challenge task=guard --seed 12 --format csv --file ann/guard.py ben/guard.py"), &out, &out)
	if !strings.Contains(out.String(), "\nann,0.5,") || !strings.Contains(out.String(), "\nben,0.5,") {
		t.Error(out.String())
	}
}
