package main

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"groundlab/engine/internal/testenv"
)

// Each folder of cases holds files like some that broke a tool. Its case.json gives a
// command, and the right values in its JSON or its exit status.
func TestCases(t *testing.T) {
	paths, _ := filepath.Glob(testenv.Case(t, "*/case.json"))
	if len(paths) == 0 {
		t.Fatal("there are no cases")
	}
	for _, path := range paths {
		t.Run(filepath.Base(filepath.Dir(path)), func(t *testing.T) {
			var want struct {
				Command []string
				Right   map[string]any
				Exit    int
			}
			source, _ := os.ReadFile(path)
			if err := json.Unmarshal(source, &want); err != nil {
				t.Fatal(err)
			}
			t.Chdir(filepath.Dir(path))
			var out, complaint strings.Builder
			if status := execute(t.Context(), append(want.Command, "--format", "json"), &out, &complaint); status != want.Exit {
				t.Fatalf("exit %d, want %d: %s", status, want.Exit, &complaint)
			}
			var result map[string]any
			_ = json.Unmarshal([]byte(out.String()), &result) // with no result, no value is right
			for place, right := range want.Right {
				got := valueAt(result, place)
				x, isNumber := got.(float64)
				if y, _ := right.(float64); isNumber && math.Abs(x-y) > 1e-9 || !isNumber && !reflect.DeepEqual(got, right) {
					t.Errorf("%s is %v, want %v", place, got, right)
				}
			}
		})
	}
}

// valueAt reads metrics.NAME, tables.NAME[*].COLUMN or tables.NAME[COLUMN=VALUE].COLUMN.
func valueAt(result map[string]any, place string) any {
	kind, name, _ := strings.Cut(place, ".")
	all, _ := result[kind].(map[string]any)
	if kind == "metrics" {
		return all[name]
	}
	name, rest, _ := strings.Cut(name, "[")
	filter, column, _ := strings.Cut(rest, "].")
	key, value, _ := strings.Cut(filter, "=")
	rows, _ := all[name].([]any)
	cells := []any{}
	for _, row := range rows {
		if row := row.(map[string]any); filter == "*" || fmt.Sprint(row[key]) == value {
			cells = append(cells, row[column])
		}
	}
	return cells
}
