package yours_test

import (
	"context"
	"fmt"
	"math"
	"strings"
	"testing"

	"groundlab/engine/internal/testenv"
	"groundlab/engine/lab"
	"groundlab/engine/lab/internal/labtest"
	"groundlab/engine/lab/yours"
	"groundlab/engine/model"
)

func TestWordsFindRAGTruthsUnsupportedSentences(t *testing.T) {
	result := labtest.Run(t, "check-rag", nil, labtest.PublicData(t, "ragtruth-qa"))
	labtest.CheckMetrics(t, result, map[string]float64{"answers": 817, "sentences": 5640, "auroc_length": 0.717}, 0.002)
	if r := result.Value.(*yours.CheckRAGResult); r.AUROCSentence < 0.84 || r.AUROC < r.AUROCLength {
		t.Errorf("AUROC is %v for sentences and %v for answers", r.AUROCSentence, r.AUROC)
	}
}

func BenchmarkCheckRAG(b *testing.B) {
	files := labtest.PublicData(b, "ragtruth-qa")
	for b.Loop() {
		labtest.Run(b, "check-rag", nil, files)
	}
}

const tankLog = `{"id": 12345678901234567890, "question": "How big is it?", "contexts": ["The tank holds 12 litres."], "answer": "The tank holds 12 litres.", "reference": "12 litres", "hallucinated": 0}
{"id": "b", "question": "How big is it?", "contexts": ["The tank holds 12 litres."], "answer": "It is a tank. The tank holds 21 litres.", "reference": "12 litres", "labels": ["supported", "unsupported"]}
{"id": "c", "question": "How big is it?", "contexts": ["The lid is blue."], "answer": "The tank holds 30 litres.", "reference": "12 litres"}
`

func TestCheckRAGOnOwnLogs(t *testing.T) {
	log := []string{"log.jsonl", tankLog}
	want := map[string]float64{"answers": 3, "sentences": 4, "flagged": 2, "auroc": 1, "right": 1, "generation_errors": 1, "retrieval_misses": 1, "labelled": 2}
	labtest.Check(t, "check-rag", []labtest.Case{
		{Name: "clean", Files: log, Metrics: want},
		{Name: "beside another file", Files: append(log, "notes.csv", "a,b\n1,2\n"), Metrics: want, Warning: "notes.csv"},
		{Name: "a mark", Knobs: map[string]string{"marks": "0"}, Files: log, Metrics: map[string]float64{"labelled": 3, "rate": 1.0 / 3}},
		{Name: "too many marks", Knobs: map[string]string{"marks": "01"}, Files: log, Failure: "another log"},
		{Name: "other marks", Knobs: map[string]string{"marks": "0y0"}, Files: log, Failure: "digits 0 and 1"},
		{Name: "a sample", Knobs: map[string]string{"sample": "30"}, Metrics: map[string]float64{"answers": 30}},
		{Name: "an empty answer", Files: []string{"log.jsonl", `{"contexts": [], "answer": null}` + tankLog}, Metrics: map[string]float64{"answers": 3, "skipped": 1, "rate_judge": 2.0 / 3}, Warning: "1 of 4 records"},
		{Name: "no answers", Files: []string{"log.csv", "question,contexts,answer\n"}, Failure: "no data"},
		{Name: "pasted", Knobs: map[string]string{"contexts": "保修期为三年。", "answer": "保修期为五年。"}, Metrics: map[string]float64{"answers": 1, "flagged": 1, "rate": math.NaN()}},
		{Name: "half pasted", Knobs: map[string]string{"answer": "Yes."}, Failure: "Paste the contexts"},
	})
	result := labtest.Run(t, "check-rag", nil, labtest.Files(log...))
	answers, _ := result.Table("answers")
	sentences, _ := result.Table("sentences")
	if answers.Row(0)[0] != "b" || answers.Row(2)[0] != "12345678901234567890" || sentences.Row(2)[5] != "number" || sentences.Row(3)[0] != "c" {
		t.Errorf("the worst is %v, the best %v, and the third sentence %v", answers.Row(0), answers.Row(2), sentences.Row(2))
	}
}

func TestTheHelpDeskShowsEachDiagnosisAndAnImperfectChecker(t *testing.T) {
	for _, example := range []string{"english", "chinese"} {
		result, err := lab.Run(t.Context(), lab.Request{Experiment: "check-rag", Example: example})
		if err != nil {
			t.Fatal(err)
		}
		r := result.Value.(*yours.CheckRAGResult)
		at := r.OfAnswers.At(result.Knobs.Float("threshold"))
		if min(r.Right, r.FromMemory, r.GenerationErrors, r.RetrievalMisses, at.FP, at.FN) == 0 || r.AUROC < 0.8 {
			t.Errorf("%s: %+v, %+v, AUROC %v", example, r.RAGBlame, at, r.AUROC)
		}
	}
}

// scriptedChecker says No to a claim with 21 in it, and nothing clear to one with 30.
type scriptedChecker struct{ model.Backend }

func (scriptedChecker) Parameters(context.Context) int64 { return 0 }

func (scriptedChecker) Chat(_ context.Context, r model.Request) (model.Reply, error) {
	_, claim, _ := strings.Cut(r.Messages[1].Content, "Claim:")
	switch {
	case strings.Contains(claim, " 21 "):
		return model.Reply{Text: "No."}, nil
	case strings.Contains(claim, " 30 "):
		return model.Reply{Text: "Perhaps"}, nil
	}
	return model.Reply{Text: "Yes"}, nil
}

func TestAModelScoresTheLogAndLeavesTheWordsAlone(t *testing.T) {
	request := lab.Request{
		Experiment: "check-rag", Knobs: map[string]string{"checker": "model", "trial": "true"}, Files: labtest.Files("log.jsonl", tankLog), Cache: lab.NewCache(1 << 20),
		Model: &model.Session{Recording: &model.Recording{Model: model.Info{Name: "script"}}, Backend: scriptedChecker{}},
	}
	result, err := lab.Run(t.Context(), request)
	if err != nil {
		t.Fatal(err)
	}
	labtest.CheckMetrics(t, result, map[string]float64{"flagged": 1, "rate_judge": 0.5, "unscored": 1, "trial_caught": 0, "trial_false_alarms": 0}, 0)
	if len(result.Warnings) != 1 || !strings.Contains(result.Warnings[0].Error(), `"Perhaps"`) {
		t.Errorf("the warnings are %v", result.Warnings)
	}
	request.Knobs = nil
	result, err = lab.Run(t.Context(), request)
	if err != nil {
		t.Fatal(err)
	}
	labtest.CheckMetrics(t, result, map[string]float64{"flagged": 2}, 0)
}

func TestALabelOfOneIsNotTakenForAnErrorOnTrust(t *testing.T) {
	log := func(field, right, wrong string) []string {
		line := `{"contexts": ["The tank holds 12 litres."], "answer": "The tank holds %d litres.", %q: %s}` + "\n"
		return []string{"log.jsonl", strings.Repeat(fmt.Sprintf(line, 12, field, right), 18) + strings.Repeat(fmt.Sprintf(line, 30, field, wrong), 2)}
	}
	tenth := map[string]float64{"rate": 0.1}
	labtest.Check(t, "check-rag", []labtest.Case{
		{Name: "1 is right", Files: log("label", "1", "0"), Failure: "Set positive=… to one of: 1, 0"},
		{Name: "and is said to be", Knobs: map[string]string{"positive": "0"}, Files: log("label", "1", "0"), Metrics: tenth},
		{Name: "1 is wrong", Files: log("label", "0", "1"), Metrics: tenth, Warning: "1 was read as an error"},
		{Name: "all are 1", Files: log("label", "1", "1"), Failure: "Which of them marks an error?"},
		{Name: "the name settles it", Knobs: map[string]string{"fields": "label=is_faithful"}, Files: log("is_faithful", "true", "false"), Metrics: tenth},
		{Name: "the words settle it", Files: log("label", `"PASS"`, `"hallucinated"`), Metrics: tenth},
		{Name: "topics", Files: log("label", `"billing"`, `"tanks"`), Failure: "billing, tanks"},
		{Name: "left out", Knobs: map[string]string{"fields": "label="}, Files: log("label", `"billing"`, `"tanks"`), Metrics: map[string]float64{"labelled": 0}},
	})
}

func TestRefusalsAreCountedAndOtherLanguagesUnscored(t *testing.T) {
	refusals := labtest.Run(t, "check-rag", nil, testenv.Files(t, testenv.Case(t, "refusals")+"/log.jsonl"))
	labtest.CheckMetrics(t, refusals, map[string]float64{"answers": 7, "refused": 5, "flagged": 2}, 0)
	foreign := labtest.Run(t, "check-rag", nil, testenv.Files(t, testenv.Case(t, "other-languages")+"/log.jsonl"))
	labtest.CheckMetrics(t, foreign, map[string]float64{"unscored": 2, "rate_judge": math.NaN()}, 0)
	if got := fmt.Sprint(foreign.Warnings); !strings.Contains(got, "only English and Chinese") {
		t.Errorf("the warnings are %s", got)
	}
}

func TestNumberedColumnsOfFileNamesAreNotTakenForContexts(t *testing.T) {
	log := "question,answer,document_1,document_2\nq,It holds 12 litres.,a.pdf,b.pdf\n"
	if _, err := lab.Run(t.Context(), lab.Request{Experiment: "check-rag", Files: labtest.Files("log.csv", log)}); err == nil {
		t.Error("it is scored, and should be asked about")
	}
}
