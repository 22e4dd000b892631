package yours_test

import (
	"fmt"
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
		{Name: "the new one first", Files: []string{"r.csv", "new,old\n1,0\n1,1\n"}, Metrics: map[string]float64{"difference": 0.5}},
		{Name: "only b is named", Knobs: map[string]string{"b": "OLD"}, Files: table(), Metrics: map[string]float64{"difference": -0.4}},
		{Name: "lower is better", Knobs: map[string]string{"higher_is_better": "false"}, Files: table(), Metrics: map[string]float64{"difference": 0.4, "wins": 1}},
		{Name: "itself", Knobs: map[string]string{"a": "old", "b": "old"}, Files: table(), Metrics: map[string]float64{"p_value": 1, "items_needed": math.NaN()}},
		{Name: "a margin", Files: table("id,", ",id,", "q", ",q"), Metrics: want},
		{Name: "full width", Files: table(",1", ",１"), Metrics: want},
		{Name: "blanks in thousands", Files: []string{"r.csv", "old;new\n1\u00a0250,5;1 252,5\n3;5\n"}, Metrics: map[string]float64{"difference": 2}},
		{Name: "points in thousands", Files: []string{"r.csv", "old;new\n1.250;980\n3;5\n"}, Failure: "decimals or thousands"},
		{Name: "nested JSON", Knobs: map[string]string{"a": "ok.new"}, Metrics: map[string]float64{"items": 2, "difference": -0.5},
			Files: []string{"r.json", `[{"id": 1, "tags": ["x"], "ok": {"old": false, "new": true}}, {"ok": {"new": true, "old": true}, "id": 2}]`}},
		{Name: "damaged JSON", Files: []string{"r.jsonl", "{\"a\": 1, \"b\": 0}\n{\"a\": 1,}"}, Warning: "line 2", Metrics: map[string]float64{"items": 1, "skipped": 1}},
		{Name: "a gap", Files: table("q9", "q4,,1\nq9"), Metrics: want, Warning: "line 6"},
		{Name: "a repeated item", Files: table("q9", "q8"), Metrics: map[string]float64{"items": 4, "losses": 1, "difference": 0.625}, Warning: "1 item has more than one record"},
		{Name: "a bad cell", Files: table("q8,1", "q8,oops"), Metrics: map[string]float64{"items": 4, "skipped": 1}, Warning: `line 5: old is "oops"`},
		{Name: "an infinite cell", Files: table("q8,1", "q8,inf"), Failure: "cannot be averaged"},
		{Name: "one system", Files: []string{"r.csv", "id,old\nq1,1\n"}, Failure: "one system only"},
		{Name: "a missing column", Knobs: map[string]string{"a": "older"}, Files: table(), Failure: `no field "older"`},
	})
}

func TestCompareAsksWhereAGuessCouldChangeTheResult(t *testing.T) {
	const first, second = "id,question,score\n1,p,0\n2,q,0\n3,r,1\n", "id,question,score\n3,r,1\n2,q,1\n1,p,1\n4,s,1\n"
	renumbered := strings.NewReplacer("3,r", "1,r", "1,p", "3,p").Replace(second)
	better := map[string]float64{"items": 3, "wins": 2, "losses": 0, "unmatched": 1}
	ab := func(a, b string, more ...string) map[string]string {
		knobs := map[string]string{"a": a, "b": b}
		for i := 0; i < len(more); i += 2 {
			knobs[more[i]] = more[i+1]
		}
		return knobs
	}
	const filters = "doc_id,filter,acc\n1,strict,0\n2,strict,0\n1,loose,1\n2,loose,1\n"
	const unnamed = "task,x,y\nt1,0,1\nt1,0,1\nt2,0,1\nt3,0,1\nt4,1,1\nt5,1,1\n"
	labtest.Check(t, "compare", []labtest.Case{
		{Name: "old and new", Files: []string{"old.csv", first, "new.csv", second}, Metrics: better, Warning: "one system only"},
		{Name: "versions", Files: []string{"v9.csv", first, "v10.csv", second}, Metrics: better, Warning: "one system only"},
		{Name: "neither comes first", Files: []string{"wren.csv", first, "heron.csv", second}, Failure: "Set a=… to one of: heron.csv, wren.csv"},
		{Name: "one is named", Knobs: ab("wren", ""), Files: []string{"wren.csv", first, "heron.csv", second}, Metrics: better, Warning: "one system only"},
		{Name: "a name that fits both", Knobs: ab("csv", ""), Files: []string{"old.csv", first, "new.csv", second}, Failure: "does not pick out"},
		{Name: "ids that differ from the questions", Files: []string{"old.csv", first, "new.csv", strings.Replace(renumbered, "r,1", "r,0", 1)}, Failure: "Set item=… to one of: id, question"},
		{Name: "nothing to join by", Files: []string{"old.csv", "score\n1\n0\n", "new.csv", "score\n0\n1\n"}, Failure: "no field pairs"},
		{Name: "two scores", Files: []string{"old.csv", "id,bleu,rouge\n1,2,3\n2,4,5\n", "new.csv", "id,bleu,rouge\n1,2,3\n2,4,5\n"}, Failure: "Set score=… to one of: bleu, rouge"},
		{Name: "filters", Files: []string{"old.csv", filters, "new.csv", filters}, Failure: "Set where=filter=… to one of: strict, loose"},
		{Name: "filters pooled", Knobs: ab("", "", "where", "filter=strict|loose"), Files: []string{"old.csv", filters, "new.csv", filters}, Metrics: map[string]float64{"mean_a": 0.5}, Warning: "2 items have"},
		{Name: "a text that repeats", Files: []string{"r.csv", unnamed}, Failure: "Set item=… to one of: task, row"},
		{Name: "each row an item", Knobs: ab("", "", "item", "row"), Files: []string{"r.csv", unnamed}, Metrics: map[string]float64{"items": 6}},
		{Name: "a topic", Files: []string{"r.csv", "topic,x,y\nmaths,0,1\nmaths,0,1\nlaw,1,1\nlaw,0,0\nlaw,0,0\n"}, Metrics: map[string]float64{"items": 5}},
		{Name: "three systems", Files: []string{"r.csv", "id,model,score\n1,x,0\n1,y,1\n1,z,1\n"}, Failure: "Set a=… to one of: x, y, z"},
	})
}

func TestCompareReadsEachToolsRuns(t *testing.T) {
	each := func(n int, record func(i int) string) (records []string) {
		for i := range n {
			records = append(records, record(i))
		}
		return records
	}
	inspect := func(grades string) string {
		return `{"version": 2, "results": {"scores": [{"name": "match"}]}, "samples": [` + strings.Join(each(len(grades), func(i int) string {
			return fmt.Sprintf(`{"id": %d, "epoch": %d, "input": "q", "total_time": 0.%d, "scores": {"match": {"value": "%c"}}}`, i%3, 1+i/3, i, grades[i])
		}), ",") + "]}"
	}
	alpaca := func(preferences ...string) string {
		return "[" + strings.Join(each(3, func(i int) string {
			return fmt.Sprintf(`{"instruction": "q%d", "output_1": "long one", "output_2": "x", "generator_2": "m", "preference": %s, "price": 0.%[1]d}`, i, preferences[i])
		}), ",") + "]"
	}
	promptfoo := `{"results": {"results": [` + strings.Join(each(6, func(i int) string {
		return fmt.Sprintf(`{"testIdx": %d, "promptIdx": %d, "provider": {"id": "m"}, "success": %v, "score": %d, "cost": 0.1}`, i%3, i/3, i > 1, min(i/2, 1))
	}), ",") + "]}}"
	singles := strings.Join(each(8, func(i int) string {
		return fmt.Sprintf(`{"question_id": %d, "turn": %d, "model": "%s", "judge": ["j", "v%[2]d"], "score": %[4]d}`, i%2, i/2%2, []string{"wren", "heron"}[i/4], []int{2, 4, -1, 6, 5, 7, 5, 7}[i])
	}), "\n")
	labtest.Check(t, "compare", []labtest.Case{
		{Name: "Inspect", Files: []string{"old.json", inspect("IICIPC"), "new.json", inspect("CCCNCC")}, Metrics: map[string]float64{"items": 3, "mean_a": 1.25 / 3, "mean_b": 2.5 / 3}, Warning: "3 items have"},
		{Name: "AlpacaEval", Files: []string{"old/annotations.json", alpaca("1", "0", "1.25"), "new/annotations.json", alpaca("2", "1.5", "2")}, Metrics: map[string]float64{"mean_a": 0.25, "mean_b": 2.5 / 3, "ties": 1}},
		{Name: "promptfoo", Files: []string{"out.json", promptfoo}, Metrics: map[string]float64{"items": 3, "wins": 2}},
		{Name: "MT-Bench", Files: []string{"single.jsonl", singles}, Metrics: map[string]float64{"mean_a": 3.5, "mean_b": 6, "skipped": 1}, Warning: "line 3"},
	})
	labtest.CheckMetrics(t, labtest.Run(t, "judge", nil, labtest.Files("a.json", alpaca("1.01", "0", "2"))), map[string]float64{"rate_judge": 1.0 / 3, "longer_share": 0.5}, 1e-9)
}
