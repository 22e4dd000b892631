package yours_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"groundlab/engine/lab"
	"groundlab/engine/lab/internal/labtest"
	"groundlab/engine/lab/yours"
	"groundlab/engine/model"
)

// judgedLog has ten wrong answers of thirty. A judge's fields are the first for a wrong one, and else the second.
func judgedLog(ofWrong, ofRight string) []string {
	return []string{"log.jsonl", tanks(30, func(i int) (string, string) {
		if i < 10 {
			return wrong, `, "hallucinated": 1, ` + ofWrong
		}
		return reworded, `, "hallucinated": 0, ` + ofRight
	})}
}

func TestAColumnIsReadTheRightWayOrAskedAbout(t *testing.T) {
	column := func(pairs ...string) map[string]string {
		knobs := map[string]string{"checker": "column"}
		for i := 0; i < len(pairs); i += 2 {
			knobs[pairs[i]] = pairs[i+1]
		}
		return knobs
	}
	deepEval := `"metricsData": [{"name": "Answer Relevancy", "score": 1}, {"name": "Faithfulness", "score": %v}]`
	perfect := map[string]float64{"flagged": 10, "auroc": 1, "auroc_sentence": math.NaN()}
	labtest.Check(t, "check-rag", []labtest.Case{
		{Name: "RAGAS", Knobs: column(), Files: judgedLog(`"faithfulness": 0.2, "answer_relevancy": 0.9`, `"faithfulness": 1, "answer_relevancy": 0.8`), Metrics: perfect},
		{Name: "DeepEval", Knobs: column(), Files: judgedLog(fmt.Sprintf(deepEval, 0.25), fmt.Sprintf(deepEval, 1)), Metrics: perfect},
		{Name: "higher is worse", Knobs: column(), Files: judgedLog(`"eval": {"hallucination_score": 0.9}`, `"eval": {"hallucination_score": 0.1}`), Metrics: perfect},
		{Name: "one to five", Knobs: column(), Files: judgedLog(`"groundedness": 2`, `"groundedness": 4`), Metrics: perfect},
		{Name: "grades", Knobs: column(), Files: judgedLog(`"hallucination_check": "fail"`, `"hallucination_check": "pass"`), Metrics: perfect},
		{Name: "which", Knobs: column(), Files: judgedLog(`"judge": 0.2, "seconds": 3`, `"judge": 0.9, "seconds": 1`), Failure: "Set score=… to one of: judge, seconds"},
		{Name: "which way", Knobs: column("score", "judge"), Files: judgedLog(`"judge": 0.2`, `"judge": 0.9`), Failure: "better or worse"},
		{Name: "told", Knobs: column("score", "Judge", "higher_is", "better"), Files: judgedLog(`"judge": 20`, `"judge": 90`), Metrics: perfect},
		{Name: "never the label", Knobs: column("score", "hallucinated"), Files: judgedLog(`"judge": 0.2`, `"judge": 0.9`), Failure: "not a field of scores"},
		{Name: "the judge failed", Knobs: column(), Files: judgedLog(`"faithfulness": NaN`, `"faithfulness": 1`), Metrics: map[string]float64{"unscored": 10, "flagged": 0}, Warning: "no score"},
		{Name: "none", Knobs: column(), Files: []string{"log.jsonl", plain(3, right)}, Failure: "there is none"},
	})
}

func TestLabelsRankTheCheckersAndPlaceTheirThresholds(t *testing.T) {
	r := labtest.Run(t, "check-rag", nil, labtest.Files(judgedLog(`"faithfulness": 0.8`, `"faithfulness": 1`)...)).Value.(*yours.CheckRAGResult)
	for _, e := range r.Entrants {
		if e.Column == "faithfulness" && e.AUROC == 1 && e.Agreement == 1 && 0 < e.Threshold && e.Threshold < 0.2 {
			return
		}
	}
	t.Errorf("the entrants are %+v", r.Entrants)
}

func TestACitationMustPointAtItsSupport(t *testing.T) {
	const passages = `["The ferry leaves Tarn Quay every 40 minutes.", "Bicycles travel free of charge."]`
	log := func(contexts string, answers ...string) []string {
		lines := ""
		for _, answer := range answers {
			lines += fmt.Sprintf(`{"contexts": %s, "answer": %q}`+"\n", contexts, answer)
		}
		return []string{"log.jsonl", lines}
	}
	figures := func(flagged, precision, recall float64) map[string]float64 {
		return map[string]float64{"flagged": flagged, "citation_precision": precision, "citation_recall": recall}
	}
	const ferry, bicycles = "The ferry leaves every 40 minutes", "Bicycles travel free"
	none := figures(0, math.NaN(), math.NaN())
	labtest.Check(t, "check-rag", []labtest.Case{
		{Name: "right", Files: log(passages, ferry+" [1]. "+bicycles+". [2] Hope this helps!"), Metrics: figures(0, 1, 1)},
		{Name: "wrong", Files: log(passages, ferry+" [2]. "+bicycles+" [2]."), Metrics: figures(1, 0.5, 0.5)},
		{Name: "absent", Files: log(passages, bicycles+" [7]."), Metrics: figures(1, 0, 0)},
		{Name: "one too many", Files: log(passages, bicycles+" [1][2]."), Metrics: figures(0, 0.5, 1)},
		{Name: "both needed", Files: log(passages, ferry+" from Tarn Quay, and bicycles travel free of charge 【1-2】."), Metrics: map[string]float64{"flagged": 0, "citation_recall": 1}},
		{Name: "uncited", Files: log(passages, ferry+" (Passage 1). "+bicycles+"."), Metrics: figures(0, 1, 0.5)},
		{Name: "an empty passage has a number", Files: log(`["", "Bicycles travel free."]`, bicycles+" [2]."), Metrics: figures(0, 1, 1)},
		{Name: "own numbers", Files: log(`"[4] The ferry leaves every 40 minutes.\n[9] Bicycles travel free."`, bicycles+" [9]. "+ferry+" [9]."), Metrics: figures(1, 0.5, 0.5)},
		{Name: "one plain text", Files: log(`"The ferry is slow. Bicycles travel free."`, bicycles+" [2]."), Metrics: none},
		{Name: "code and years", Files: log(`["Use rows[3] since 2019."]`, "Use `rows[3]` since [2019]."), Metrics: none},
		{Name: "from 0", Files: log(passages, ferry+" [0].", ferry+" [0]. "+bicycles+" [1]."), Metrics: figures(0, 1, 1), Warning: "counted from 0"},
		{Name: "ids", Files: log(passages, strings.Split(strings.Repeat(bicycles+" [31].|", 12), "|")[:12]...), Failure: "Set citations=…"},
		{Name: "off", Knobs: map[string]string{"citations": "off"}, Files: log(passages, bicycles+" [7]."), Metrics: none},
	})
}

func TestTheModelIsAskedInTheUsersWordsAndAboutCitations(t *testing.T) {
	var asked []string
	script := labtest.Script{Reply: func(r model.Request) model.Reply {
		contexts, _, _ := strings.Cut(r.Messages[1].Content, "->")
		asked = append(asked, r.Messages[1].Content)
		return model.Reply{Text: map[bool]string{true: "Yes", false: "No"}[strings.Contains(contexts, "Bikes")]}
	}}
	request := lab.Request{
		Experiment: "check-rag", Knobs: map[string]string{"checker": "model", "prompt": "{contexts}\n\nOn {question}\n\n-> {sentence}?"},
		Files: labtest.Files("log.jsonl", `{"contexts": ["Dogs pay.", "Bikes go free."], "answer": "Cycling {sentence} is free [1]."}`),
		Model: &model.Session{Recording: &model.Recording{Model: model.Info{Name: "script"}}, Backend: script},
	}
	result, err := lab.Run(t.Context(), request)
	if err != nil {
		t.Fatal(err)
	}
	labtest.CheckMetrics(t, result, map[string]float64{"flagged": 1, "citation_precision": 0}, 0)
	if want := "[1] Dogs pay.\n[2] Bikes go free.\n\n-> Cycling {sentence} is free [1].?"; asked[0] != want {
		t.Errorf("it was asked %q", asked)
	}
	request.Knobs["prompt"] = "Is {sentence} true?"
	if _, err := lab.Run(t.Context(), request); err == nil || !strings.Contains(err.Error(), "lacks {contexts}") {
		t.Errorf("a prompt with no contexts gives %v", err)
	}
}

func TestAGrownLogIsCheckedAsAFreshOneIsAndOnlyItsNewAnswersAre(t *testing.T) {
	cache := lab.NewCache(1 << 30)
	run := func(cache *lab.Cache, files ...string) (*yours.CheckRAGResult, string) {
		result, err := lab.Run(t.Context(), lab.Request{Experiment: "check-rag", Files: labtest.Files(files...), Cache: cache})
		if err != nil {
			t.Fatal(err)
		}
		json, _ := result.MarshalJSON()
		return result.Value.(*yours.CheckRAGResult), string(json)
	}
	first, _ := run(cache, "log.jsonl", labelled(5, 2, wrong, right))
	moved := strings.Replace(labelled(8, 2, wrong, right), "holds 12 litres.\"]", "holds 30 litres.\"]", 1)
	for _, files := range [][]string{{"log.jsonl", moved}, {"log.jsonl", moved, "more.jsonl", plain(3, reworded)}} {
		grown, got := run(cache, files...)
		if _, want := run(nil, files...); got != want {
			t.Errorf("with a cache:\n%s\nwithout:\n%s", got, want)
		}
		reused := 0
		for _, a := range grown.Answers {
			for _, b := range first.Answers {
				if &a.Scores[0] == &b.Scores[0] {
					reused++
				}
			}
		}
		if reused != 4 {
			t.Errorf("%d answers kept their scores, of the 4 that are unchanged", reused)
		}
	}
}

// entailing knows that bicycles are bikes, and reads no premise of more than 300 bytes.
func entailing(asked *[]model.Pair) labtest.Script {
	return labtest.Script{Entail: func(p model.Pair) model.Entailment {
		*asked = append(*asked, p)
		switch {
		case len(p.Premise) > 300:
			return model.Entailment{Unscored: model.TooLong}
		case strings.Contains(p.Premise, "Bicycles") && strings.Contains(p.Hypothesis, "Bikes"):
			return model.Entailment{Entails: 0.999, Neutral: 0.001}
		}
		return model.Entailment{Entails: 0.001, Neutral: 0.999}
	}}
}

func TestEntailmentPassesARewordingAndNeverCutsAPremise(t *testing.T) {
	var asked []model.Pair
	filler := strings.Repeat("The harbour office sells maps and postcards. ", 10)
	log := fmt.Sprintf(`{"id": "swapped", "contexts": ["Dogs chase cats."], "answer": "Cats chase dogs."}
{"id": "reworded", "contexts": [%q], "answer": "Bikes ride gratis [1]. Hope this helps!"}`, filler+"Bicycles travel free.")
	request := lab.Request{Experiment: "check-rag", Knobs: map[string]string{"checker": "nli"}, Files: labtest.Files("log.jsonl", log)}
	partial, err := lab.Run(t.Context(), request)
	if r := partial.Value.(*yours.CheckRAGResult); err == nil || r.Checking.Pending != 2 || !math.IsNaN(r.RateJudge) || r.Answers[0].ID != "reworded" {
		t.Errorf("with no model, %+v and %v", r.Checking, err)
	}
	result, err := entailing(&asked).Run(t, "check-rag", request.Knobs, "log.jsonl", log)
	if err != nil {
		t.Fatal(err)
	}
	r := result.Value.(*yours.CheckRAGResult)
	if r.Flagged != 1 || r.Unscored != 0 || r.Answers[0].ID != "swapped" || r.CitationPrecision != 1 {
		t.Errorf("%d flagged, the worst is %s, and the warnings are %v", r.Flagged, r.Answers[0].ID, result.Warnings)
	}
	if asked[0].Hypothesis != "Bikes ride gratis." || slices.ContainsFunc(asked, func(p model.Pair) bool { return strings.Contains(p.Hypothesis, "Hope") }) {
		t.Errorf("it was asked %q", asked)
	}
}

func TestALanguageModelIsSentOnlyTheEvidenceOfLongContexts(t *testing.T) {
	var contexts strings.Builder
	for i := range 2000 {
		fmt.Fprintf(&contexts, "Locker %d holds a spare oar. ", i)
	}
	script := labtest.Script{Reply: func(r model.Request) model.Reply {
		prompt := r.Messages[1].Content
		return model.Reply{Text: map[bool]string{true: "Yes", false: "No"}[len(prompt) < 7000 && strings.Contains(prompt, "Locker 1234 holds")]}
	}}
	log := fmt.Sprintf(`{"contexts": [%q], "answer": "There is an oar in locker 1234."}`, contexts.String())
	result, err := script.Run(t, "check-rag", map[string]string{"checker": "model"}, "log.jsonl", log)
	if err != nil {
		t.Fatal(err)
	}
	labtest.CheckMetrics(t, result, map[string]float64{"flagged": 0, "unscored": 0}, 0)
}

func TestEntailmentIsNotAskedWhatItCannotJudge(t *testing.T) {
	for _, c := range []struct {
		context, answer, outcome string
	}{
		{"The mine is in Nevada.", "Nevada", "passed"}, {"The mine is in Nevada.", "Utah", "flagged"}, {"The pump is not waterproof.", "Yes.", "unscored"},
		{"滤网不能用水清洗。", "滤网不能用水清洗。", "passed"}, {"滤网不能用水清洗。", "滤网可以用水清洗。", "flagged"},
	} {
		var asked []model.Pair
		result, err := entailing(&asked).Run(t, "check-rag", map[string]string{"checker": "nli", "contexts": c.context, "answer": c.answer})
		if err != nil {
			t.Fatal(err)
		}
		got := result.Value.(*yours.CheckRAGResult).Answers[0].Outcome(result.Knobs.Float("threshold"))
		if got != c.outcome || slices.ContainsFunc(asked, func(p model.Pair) bool { return p.Hypothesis == c.answer }) {
			t.Errorf("%s is %s, after asking %v", c.answer, got, asked)
		}
	}
}

func TestALogWithNoScoredAnswerHasNoCountOfFlags(t *testing.T) {
	log := `{"contexts": ["Бак вмещает двенадцать литров."], "answer": "Бак вмещает пятнадцать литров воды."}`
	result, err := lab.Run(t.Context(), lab.Request{Experiment: "check-rag", Files: labtest.Files("log.jsonl", log)})
	if err != nil {
		t.Fatal(err)
	}
	if flagged, _ := result.Metric("flagged"); !math.IsNaN(flagged) {
		t.Errorf("%v are flagged, and %v", flagged, result.Warnings)
	}
}
