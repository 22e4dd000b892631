package verifier_test

import (
	"encoding/json"
	"math"
	"slices"
	"strings"
	"testing"

	"groundlab/engine/input"
	"groundlab/engine/internal/testenv"
	"groundlab/engine/lab"
	"groundlab/engine/lab/verifier"
	"groundlab/engine/text"
)

func jsonl(lines ...string) input.File {
	return input.Bytes("s.jsonl", []byte(strings.Join(lines, "\n")))
}

func worded(warnings []text.Message) string {
	return text.Engine().Value(text.English, warnings, "")
}

func picks(r *verifier.RankSamples) (samples []int) {
	for _, pick := range r.Picks {
		samples = append(samples, pick.Sample)
	}
	return samples
}

func TestSearchAndLearnOutputIsReproduced(t *testing.T) {
	files := testenv.Files(t, testenv.Shared(t, "data/prm"))
	r, warnings := run[verifier.RankSamples](t, "rank-samples aggregate=last", files...)
	// 14 match as strings, and 14/3, 90 and √117 by value. Two ran into the limit on tokens.
	if r.Problems != 10 || r.Samples != 40 || r.CorrectSamples != 17 || r.Reproduced != 1 || r.CutOff != 2 || len(warnings) != 1 {
		t.Errorf("%d problems, %d samples, %v right, %v reproduced; %v", r.Problems, r.Samples, r.CorrectSamples, r.Reproduced, warnings)
	}
	lines := json.NewDecoder(files[0].Open())
	for number, p := range r.Ranked {
		var want struct {
			Scores []float64 `json:"agg_scores"`
		}
		if err := lines.Decode(&want); err != nil {
			t.Fatal(err)
		}
		for i, score := range want.Scores {
			if _, aligned := p.Samples[i].Steps(); p.Scores[i].Float() != score || !aligned {
				t.Errorf("problem %d, sample %d: score %v, want %v; aligned %v", number+1, i+1, p.Scores[i].Float(), score, aligned)
			}
		}
	}
	if product, _ := run[verifier.RankSamples](t, "rank-samples", files...); product.Reproduced > 0.2 {
		t.Errorf("the product reproduces %v of the last scores", product.Reproduced)
	}
}

const grouped = `{"problem": "p", "answer": "#### 1,000", "completions": ["a\n\n9", "b\n\n9", "c\n\n\\boxed{1000.0}", "d\n\n8"], "scores": [[0.5, 1], [0.5, 0.9], [0.9, 0.9], [0.1, 1]]}`

func TestBothLayoutsGiveTheSameResult(t *testing.T) {
	plain := []string{
		`{"id": 1, "answer": 1000, "steps": ["a", "9"], "scores": [0.5, 1]}`,
		`{"id": "1", "completion": "b\n9", "scores": [0.5, 0.9]}`,
		`{"ID": 1, "Answer": "$1,000", "completion": "1000", "score": "0.81"}`,
		`{"id": 1, "completion": "7", "score": 0.1, "correct": "no"}`,
	}
	for _, files := range [][]input.File{{jsonl(grouped)}, {jsonl(plain...)}, {jsonl(plain[:1]...), input.Bytes("t.json", []byte("["+strings.Join(plain[1:], ",")+"]"))}} {
		r, warnings := run[verifier.RankSamples](t, "rank-samples", files...)
		if !slices.Equal(picks(r), []int{1, 3, 1}) || r.Single != 0.25 || r.Pass != 1 || r.Majority != 0 || r.PRM != 1 || r.PRMWeighted != 0 || len(warnings) > 0 {
			t.Errorf("picks %v, result %+v, warnings %v", picks(r), r, warnings)
		}
	}
}

func TestDamagedLinesAreNamedAndTheRestUsed(t *testing.T) {
	r, warnings := run[verifier.RankSamples](t, "rank-samples", jsonl(
		grouped[:70], grouped,
		`{"problem": "q", "completions": ["1", "2"], "scores": [[0.5]]}`,
		`{"problem": "q", "completions": ["1"], "scores": [[-3.5]]}`,
		`{"problem": "q", "completions": ["1"], "scores": [[NaN]]}`,
		`{"completion": "9"}`,
	))
	if r.Problems != 1 || r.Samples != 4 {
		t.Errorf("%d problems, %d samples", r.Problems, r.Samples)
	}
	for _, want := range []string{"5 of 6 records", "line 1: the JSON is cut short", `line 3: "scores" must`, "line 4: the score -3.5", "line 5: a score in scores is not", "line 6: it has nothing for “Problem”"} {
		if !strings.Contains(worded(warnings), want) {
			t.Errorf("%q is not in %s", want, worded(warnings))
		}
	}
}

func TestUngradedFileStillShowsThePicks(t *testing.T) {
	r, warnings := run[verifier.RankSamples](t, "rank-samples", jsonl(strings.Replace(grouped, "answer", "other", 1)))
	if !slices.Equal(picks(r), []int{1, 3, 1}) || r.Picks[0].Correct != nil || !math.IsNaN(r.CorrectSamples) || !math.IsNaN(r.PRM) || r.Curve != nil || len(warnings) != 1 {
		t.Errorf("picks %v, result %+v, warnings %v", picks(r), r, warnings)
	}
}

func TestSamplesWithNoAnswerDoNotVote(t *testing.T) {
	r, _ := run[verifier.RankSamples](t, "rank-samples", jsonl(`{"answer": "5", "completions": ["Hmm", "Hmm", "5"]}`))
	if r.Majority != 1 || !math.IsNaN(r.PRM) {
		t.Errorf("majority %v, PRM %v", r.Majority, r.PRM)
	}
}

func TestLongSolutionsDoNotUnderflowIntoTies(t *testing.T) {
	line, _ := json.Marshal(map[string]any{
		"answer": 2, "completions": []string{"1", "2"},
		"scores": [][]float64{slices.Repeat([]float64{0.01}, 400), slices.Repeat([]float64{0.02}, 400)},
	})
	if r, _ := run[verifier.RankSamples](t, "rank-samples", jsonl(string(line))); r.PRM != 1 || r.PRMWeighted != 1 {
		t.Errorf("PRM %v, weighted %v", r.PRM, r.PRMWeighted)
	}
}

func TestUnusableSamplesAreRefused(t *testing.T) {
	for want, f := range map[string]input.File{
		"Set fields=completions=… to one of: text": jsonl(`{"text": "hello"}`),
		"not the sample's own":                     jsonl(grouped, `{"problem": "p", "answer": "9", "completion": "9"}`),
		"no data":                                  jsonl(""),
		"1,024 samples":                            jsonl(slices.Repeat([]string{`{"id": 1, "completion": "1"}`}, 1025)...),
	} {
		if got := refusal(t, "rank-samples", f); !strings.Contains(got, want) {
			t.Errorf("%q does not say %q", got, want)
		}
	}
}

func TestExamplesReadCleanly(t *testing.T) {
	for name, samples := range map[string]int{"search-and-learn": 640, "plain": 160, "ungraded": 160} {
		result, err := lab.Run(t.Context(), lab.Request{Experiment: "rank-samples", Example: name})
		if err != nil {
			t.Fatal(err)
		}
		r := result.Value.(*verifier.RankSamples)
		if graded := name != "ungraded"; r.Samples != samples || graded != (r.PRM > r.Single) || graded != (len(result.Warnings) == 0) {
			t.Errorf("%s: %d samples, PRM %v, one sample %v, warnings %v", name, r.Samples, r.PRM, r.Single, result.Warnings)
		}
	}
}

func TestQwenOutputIsGradedBothWays(t *testing.T) {
	files := testenv.Files(t, testenv.Shared(t, "data/qwen-math/math_cot_100.jsonl"))
	r, _ := run[verifier.RankSamples](t, "rank-samples", files...)
	if r.CorrectSamples != 728 || r.CorrectByValue != 737 || r.Pass != 0.96 || r.Majority != 0.93 || r.PRM != 0.94 || r.Disagreements.Len != 9 {
		t.Errorf("%v right, %v by value, %d differ; pass %v, majority %v, best %v", r.CorrectSamples, r.CorrectByValue, r.Disagreements.Len, r.Pass, r.Majority, r.PRM)
	}
}

func TestTheGraderKnobSetsTheFilesVerdictsAside(t *testing.T) {
	cache := lab.NewCache(1 << 20)
	f := jsonl(`{"question": "q", "gt": "1/2", "code": ["0.5", "3", "3", "\\frac12", "2/4"], "score": [false, false, false, true, false], "pred_score": [[0.5], [-9], [40], [50], [0]]}`)
	for _, c := range []struct {
		command         string
		right, majority float64
	}{{"rank-samples grader=value", 3, 1}, {"rank-samples", 1, 0}} {
		asked := request(c.command, f)
		asked.Cache = cache
		result, err := lab.Run(t.Context(), asked)
		if err != nil {
			t.Fatal(err)
		}
		r := result.Value.(*verifier.RankSamples)
		if r.CorrectSamples != c.right || r.Majority != c.majority || !slices.Equal(picks(r), []int{1, 4, 4}) || r.Disagreements.Len != 2 {
			t.Errorf("%s: picks %v, %+v", c.command, picks(r), r)
		}
	}
}

func TestASolutionThatWasCutOffHasNoVote(t *testing.T) {
	r, warnings := run[verifier.RankSamples](t, "rank-samples", jsonl(`{"answer": 5, "scores": [1, 1, 1, 1, 0], `+
		`"completions": ["So \\boxed{7}. But", "It is 7.", "We add 7 and", "So 7 +", "5"], `+
		`"finish_reason": ["length", null, null, null, "stop"], "completion_tokens": [9, 2048, 9, 9, 9]}`))
	if r.Majority != 1 || r.PRM != 1 || r.PRMWeighted != 1 || r.CutOff != 4 || !strings.Contains(worded(warnings), "4 samples break off") {
		t.Errorf("%+v; %v", r, warnings)
	}
}

func TestATableIsReadAsLinesAre(t *testing.T) {
	table := input.Bytes("s.csv", []byte("Problem;Answer;Response;Score\np;2;So 3.;0,4\np;2;So 3.;0,3\np;2;So 4/2.;0,5\n"))
	r, warnings := run[verifier.RankSamples](t, "rank-samples", table, input.Bytes("README.txt", []byte("Notes")))
	if !slices.Equal(picks(r), []int{1, 3, 1}) || r.CorrectSamples != 1 || !strings.Contains(worded(warnings), "README.txt was skipped") {
		t.Errorf("picks %v, %+v, %v", picks(r), r, warnings)
	}
}

func TestARightAnswerIsReadWithItsTablesDecimalMark(t *testing.T) {
	const header = "problem;answer;completion;score\n"
	r, warnings := run[verifier.RankSamples](t, "rank-samples", input.Bytes("s.csv", []byte(header+"p;1.250,5;So 1250.5.;0,4\nq;８５;So 85.;1\nr;1,2,3;So 3, 2, 1.;1\n")))
	if r.CorrectSamples != 3 || !strings.Contains(worded(warnings), "1.250,5 was read as 1250.5") {
		t.Errorf("%v are right; %v", r.CorrectSamples, warnings)
	}
	r, _ = run[verifier.RankSamples](t, "rank-samples", input.Bytes("s.csv", []byte(header+"p;1,2;So 2, 1.;0.4\n")))
	if r.CorrectSamples != 1 {
		t.Error("beside decimal points, 1,2 is a list")
	}
	_, err := lab.Run(t.Context(), request("rank-samples", input.Bytes("s.csv", []byte(header+"p;1.200;So 1200.;0,4\n"))))
	if err == nil || !strings.Contains(err.Error(), "1.200") {
		t.Errorf("got %v", err)
	}
}

func FuzzSamples(f *testing.F) {
	f.Add(grouped + "\n" + `{"id": 1, "steps": ["a"], "score": 1, "correct": true}`)
	f.Fuzz(func(t *testing.T, content string) {
		if result, err := lab.Run(t.Context(), request("rank-samples", jsonl(content))); err == nil {
			if _, err := json.Marshal(result); err != nil {
				t.Error(err)
			}
		}
	})
}
