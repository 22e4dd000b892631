package yours_test

import (
	"math"
	"strings"
	"testing"

	"groundlab/engine/lab/internal/labtest"
)

func TestCompareReproducesTheGSM8KFigures(t *testing.T) {
	result := labtest.Run(t, "compare", map[string]string{"a": "175b_finetuning", "b": "6b_verification"}, labtest.PublicData(t, "gsm8k"))
	labtest.CheckMetrics(t, result, map[string]float64{"difference": 0.0432, "wins": 209, "losses": 152}, 0.00005)
	labtest.CheckMetrics(t, result, map[string]float64{"p_value": 0.00315}, 0.000005)
	if table, _ := result.Table("disagreements"); table.Len != 209+152 {
		t.Errorf("%d disagreements", table.Len)
	}
}

func TestCompareOnOwnTables(t *testing.T) {
	const clean = "id,old,new\nq5,0,1\nq6,0,1\nq7,0,1\nq8,1,0\nq9,1,1\n"
	want := map[string]float64{"items": 5, "difference": 0.4, "wins": 3, "losses": 1, "p_value": 0.625}
	table := func(replace ...string) []string {
		return []string{"r.csv", strings.NewReplacer(replace...).Replace(clean)}
	}
	labtest.Check(t, "compare", []labtest.Case{
		{Name: "clean", Files: table(), Metrics: want},
		{Name: "words", Files: table(",0", ";FAIL", ",1", ";pass", ",", ";"), Metrics: want},
		{Name: "numbers for ids", Files: table("q5", "17", "q", ""), Metrics: want},
		{Name: "only b is named", Knobs: map[string]string{"b": "OLD"}, Files: table(), Metrics: map[string]float64{"difference": -0.4}},
		{Name: "lower is better", Knobs: map[string]string{"higher_is_better": "false"}, Files: table(), Metrics: map[string]float64{"difference": 0.4, "wins": 1}},
		{Name: "itself", Knobs: map[string]string{"a": "old", "b": "old"}, Files: table(), Metrics: map[string]float64{"p_value": 1, "items_needed": math.NaN()}},
		{Name: "a margin", Files: table("id,", ",id,", "q", ",q"), Metrics: want},
		{Name: "full width", Files: table(",1", ",１"), Metrics: want},
		{Name: "blanks in thousands", Files: []string{"r.csv", "old;new\n1\u00a0250,5;1 252,5\n3;5\n"}, Metrics: map[string]float64{"difference": 2}},
		{Name: "points in thousands", Files: []string{"r.csv", "old;new\n1.250;980\n3;5\n"}, Failure: "decimals or thousands"},
		{Name: "nested JSON", Knobs: map[string]string{"a": "ok.new"}, Metrics: map[string]float64{"items": 2, "difference": -0.5},
			Files: []string{"r.json", `[{"id": 1, "tags": ["x"], "ok": {"old": false, "new": true}}, {"ok": {"new": true, "old": true}, "id": 2}]`}},
		{Name: "damaged JSON", Files: []string{"r.jsonl", "{\"a\": 1, \"b\": 0}\n{\"a\": 1,}"}, Failure: "line 2"},
		{Name: "a gap", Files: table("q9", "q4,,1\nq9"), Metrics: want, Warning: "line 6"},
		{Name: "a repeated item", Files: table("q9", "q8"), Metrics: want, Warning: `"q8" has more than one row`},
		{Name: "a bad cell", Files: table("q8,1", "q8,oops"), Failure: `line 5: old is "oops"`},
		{Name: "an infinite cell", Files: table("q8,1", "q8,inf"), Failure: "cannot be averaged"},
		{Name: "one system", Files: []string{"r.csv", "id,old\nq1,1\n"}, Failure: "two columns"},
		{Name: "a missing column", Knobs: map[string]string{"a": "older"}, Files: table(), Failure: `no column "older"`},
	})
}
