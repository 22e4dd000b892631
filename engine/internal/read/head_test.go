package read

import (
	"strings"
	"testing"

	"groundlab/engine/input"
)

func TestKeysAndColumnsComeFromTheHeadOfAFile(t *testing.T) {
	long := strings.Repeat("x", 1<<20)
	for _, c := range []struct{ name, content, want string }{
		{"a.csv", "Report\n\nid;Score\n1;2\n3;4\n", "id Score"},
		{"a.jsonl", `{"id": "score", "x": [NaN, {"inner": 1}], "y": {}}` + "\n" + `{"z": 1}`, "id x y"},
		{"a.json", "\uFEFF[\n" + `{"id": 1, "text": "` + long + `", "late": 1}]`, "id text"},
		{"a.json", "[1, 2]", ""},
	} {
		fields := Keys
		if c.name == "a.csv" {
			fields = Columns
		}
		if got := strings.TrimSpace(strings.Join(fields(input.Bytes(c.name, []byte(c.content))), " ")); got != c.want {
			t.Errorf("%.40q: got %q, want %q", c.content, got, c.want)
		}
	}
	if names := (Names{"Query ID"}); !names.Has("qid", "query_id") || names.Has("id") {
		t.Error("Has should match a name by its letters and digits")
	}
}
