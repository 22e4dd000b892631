package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func commandOutput(t *testing.T, code int, words ...string) string {
	t.Helper()
	var out, errOut strings.Builder
	if got := execute(t.Context(), words, &out, &errOut); got != code {
		t.Fatalf("%v exits with %d: %s", words, got, errOut.String())
	}
	return out.String() + errOut.String()
}

func TestTheKeyIsWhatRunGivesAtItsKnobs(t *testing.T) {
	var key []keyRow
	if err := json.Unmarshal([]byte(commandOutput(t, 0, "answer-key", "grounding", "--student", "a", "b", "--format", "json")), &key); err != nil || len(key) != 6 {
		t.Fatalf("the key is %v, error %v", key, err)
	}
	for _, row := range key {
		words := []string{"run", row.Experiment, "--format", "json"}
		for name, value := range row.Knobs {
			words = append(words, fmt.Sprint(name, "=", value))
		}
		var result struct{ Metrics map[string]any }
		if err := json.Unmarshal([]byte(commandOutput(t, 0, words...)), &result); err != nil || result.Metrics[row.Metric] != row.Answer {
			t.Errorf("%v gives %v, not %v; error %v", words, result.Metrics[row.Metric], row.Answer, err)
		}
	}
}

func TestAClassListGivesTheKeyOfItsIDs(t *testing.T) {
	path := filepath.Join(t.TempDir(), "class.csv")
	if err := os.WriteFile(path, []byte("Name;Login\r\nAda;=a\r\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	listed := commandOutput(t, 0, "answer-key", "grounding", "--file", path, "--column", "login", "--format", "csv")
	if named := commandOutput(t, 0, "answer-key", "grounding", "--student", "=a", "--format", "csv"); listed != named || !strings.Contains(listed, "\n'=a,1,") {
		t.Errorf("the list gives\n%s\nand the id\n%s", listed, named)
	}
}

func TestAnswerKeyNamesWhatIsMissing(t *testing.T) {
	for line, want := range map[string]string{
		"answer-key": "Name a lesson", "answer-key nope --student a": "Choose one of: learning",
		"mark audit": "--file", "mark audit --file testdata/notes": "No hand-in",
		"answer-key audit": "--student", "answer-key audit --student=": "not blank",
	} {
		if got := commandOutput(t, 2, strings.Fields(line)...); !strings.Contains(got, want) {
			t.Errorf("%s says %s", line, got)
		}
	}
}
