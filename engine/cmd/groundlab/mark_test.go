package main

import (
	"archive/zip"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"groundlab/engine/internal/testenv"
)

// savedAnswers is what the first release's page saved for s001, with all three right.
const savedAnswers = `student,lesson,exercise,typed,answer,mark
s001,grounding,1,357,357,right
s001,grounding,2,66.6%,0.666,right
s001,grounding,3,"11,635",11635,right
`

// markFolder marks a folder of files, and gives the marks and the warnings.
func markFolder(t *testing.T, files map[string]string) (rows []markRow, warnings string) {
	t.Helper()
	dir := t.TempDir()
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	var out, errOut strings.Builder
	code := execute(t.Context(), []string{"mark", "grounding", "--file", dir, "--format", "json"}, &out, &errOut)
	if err := json.Unmarshal([]byte(out.String()), &rows); err != nil || code != 0 {
		t.Fatalf("it exits with %d: %s", code, errOut.String())
	}
	return rows, errOut.String()
}

func TestAHandInKeepsItsMarksHoweverItWasSavedAgain(t *testing.T) {
	var zipped strings.Builder
	w := zip.NewWriter(&zipped)
	member, _ := w.Create("Ada/answers.csv")
	fmt.Fprint(member, savedAnswers)
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	for name, content := range map[string]string{
		"as saved.csv": savedAnswers,
		"class.zip":    zipped.String(),
		"german excel.csv": "\uFEFFstudent;lesson;exercise;typed;answer;mark\r\n S001;grounding;1;357;357;right\r\n" +
			"S001;grounding;2;66,60%;0,666;right\r\nS001;grounding;3;11635;11635;right\r\n;;;;;\r\n",
		"pandas.csv": ",student,lesson,exercise,typed,answer\n0,s001,grounding,1.0,357.0,357.0\n1,s001,grounding,2.0,66.6,0.666\n2,s001,grounding,3.0,11635.0,11635.0\n",
	} {
		rows, warnings := markFolder(t, map[string]string{name: content})
		if len(rows) != 1 || rows[0].Right != 3 || rows[0].Of != 3 || rows[0].ID != "#s001" || warnings != "" {
			t.Errorf("%s gives %+v and %s", name, rows, warnings)
		}
	}
}

func TestMarkRecomputesAndNamesWhatItCannotCount(t *testing.T) {
	const header = "student,lesson,exercise,typed,answer,mark,id\n"
	rows, warnings := markFolder(t, map[string]string{
		"ada.csv":     strings.ReplaceAll(savedAnswers, "357", "356"),
		"ada (1).csv": savedAnswers + "s001,grounding,4,k=4&keep_initials=true&strict=true,,right\n",
		"copied.csv":  strings.ReplaceAll(savedAnswers, "s001", "s002") + "s002,grounding,4,k=4&p_misread=0,,right\n",
		"rounded.csv": header + "2.02401E+11,grounding,1,,,unanswered,#202401000007\n",
		"lost.csv":    header + "2.02401E+11,grounding,1,5,5,right,\n",
		"nobody.csv":  header + ",grounding,1,5,5,right,\n",
		"other.csv":   header + "s003,audit,1,5,5,right,#s003\n",
		"ninth.csv":   header + "s004,grounding,9,5,5,right,#s004\n",
		"typo.csv":    strings.Replace(savedAnswers, "grounding,2", "gruonding,2", 1),
		"essay.pdf":   "%PDF", "empty.csv": "", "list.csv": "a,b\n1,2\n",
	})
	var got []string
	for _, r := range rows {
		got = append(got, fmt.Sprint(r.Student, ":", r.Right, "+", r.DesignsMet))
	}
	if want := "202401000007:0+0 s001:3+1 s002:0+0"; strings.Join(got, " ") != want {
		t.Errorf("the marks are %v, want %s", got, want)
	}
	for _, want := range []string{
		"s001 handed in 2 times", "ada.csv", "copied.csv, exercise 4", "lost.csv, line 2", "nobody.csv, line 2",
		`other.csv answers another lesson, "audit"`, "ninth.csv, line 2", "typo.csv, line 3", "essay.pdf", "empty.csv", "list.csv lacks",
	} {
		if !strings.Contains(warnings, want) {
			t.Errorf("%q is not among the warnings:\n%s", want, warnings)
		}
	}
}

// Teachers have printed these.
func TestKeysAreThoseOfTheFirstRelease(t *testing.T) {
	for lesson, want := range map[string]string{
		"grounding": "[357 0.6663482967207895 11635]", "detectors": "[0.6794019933554817 0.5833165778626722 0.8920953575909661]",
		"verifier": "[0.515 0.695 0.19915254237288135]", "audit": "[227 688 2028]",
	} {
		var key []keyRow
		err := json.Unmarshal([]byte(commandOutput(t, 0, "answer-key", lesson, "--student", "S 001", "--format", "json")), &key)
		var answers []any
		for _, row := range key {
			answers = append(answers, row.Answer)
		}
		if err != nil || fmt.Sprint(answers) != want || key[0].ID != "#s001" {
			t.Errorf("the key to %s is %+v, error %v", lesson, key, err)
		}
	}
}

func TestDamagedWorkbookDoesNotStopTheClass(t *testing.T) {
	damaged, _ := os.ReadFile(testenv.Case(t, "damaged-workbook/scores.xlsx"))
	rows, warnings := markFolder(t, map[string]string{"a.xlsx": string(damaged), "b.csv": savedAnswers})
	if len(rows) != 1 || rows[0].Right != 3 || !strings.Contains(warnings, "a.xlsx") || !strings.Contains(warnings, "damaged") {
		t.Errorf("%+v, %s", rows, warnings)
	}
}

// The file was saved from the page when its second exercise was on the lesson's path.
func TestAFurtherExerciseCountsOnlyIfItWasHandedIn(t *testing.T) {
	const stored = "testdata/audit-answers-s042.csv"
	whole, _ := os.ReadFile(stored)
	without := filepath.Join(t.TempDir(), "without.csv")
	if err := os.WriteFile(without, []byte(strings.Replace(string(whole), "s042,audit,2,629,629,right,#s042", "", 1)), 0o600); err != nil {
		t.Fatal(err)
	}
	for file, want := range map[string]string{stored: "s042,2,3,", without: "s042,1,2,"} {
		if got := commandOutput(t, 0, "mark", "audit", "--file", file, "--format", "csv"); !strings.Contains(got, want) {
			t.Errorf("%s is marked %s", file, got)
		}
	}
}
