package main

import (
	"strings"
	"testing"
)

func TestDatasetAsCSVHasEveryRowUnlessLimited(t *testing.T) {
	for more, want := range map[string]int{"": 300, "--table rows": 300, "limit=7": 7, "offset=290": 10, "--table datasets": 7} {
		var out, errOut strings.Builder
		execute(t.Context(), strings.Fields("run dataset --format csv "+more), &out, &errOut)
		if rows := strings.Count(out.String(), "\n") - 1; rows != want {
			t.Errorf("%q: %d rows, want %d. %s", more, rows, want, &errOut)
		}
	}
}
