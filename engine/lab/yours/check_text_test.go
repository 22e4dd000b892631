package yours_test

import (
	"errors"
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

func TestTheBuiltInRecordingAnswersThePagesQuestion(t *testing.T) {
	result, err := lab.Run(t.Context(), lab.Request{Experiment: "check-text", Knobs: map[string]string{"question": "Who was Sophie Germain?"}})
	if err != nil {
		t.Fatal(err)
	}
	if sentences, _ := result.Metric("sentences"); sentences < 2 || !result.Model.BuiltIn {
		t.Errorf("got %v sentences, from %+v", sentences, result.Model)
	}
}

func TestCheckTextReproducesThePublishedWikiBioFigure(t *testing.T) {
	result := labtest.Run(t, "check-text", nil, labtest.PublicData(t, "wikibio"))
	labtest.CheckMetrics(t, result, map[string]float64{"sentences": 1908, "auc_pr": 0.8563}, 0.003)
}

func BenchmarkWikiBio(b *testing.B) {
	files := labtest.PublicData(b, "wikibio")
	for b.Loop() {
		labtest.Run(b, "check-text", nil, files)
	}
}

func TestCheckTextFindsTheInventedChineseSentence(t *testing.T) {
	knobs := map[string]string{"answer": "她生于青屿。她得过白鹭奖。", "samples": "她生于青屿。\n\n她生于青屿，得过奖。"}
	r := labtest.Run(t, "check-text", knobs, nil).Value.(*yours.CheckTextResult)
	// 13 tokens in the answer, and 6 and 10 in the samples.
	if len(r.Sentences) != 2 || r.Sentences[1].Rarest != "白" || r.Separation != nil ||
		math.Abs(r.Sentences[0].Score-math.Log(29.0/3)) > 1e-12 || math.Abs(r.Sentences[1].Score-math.Log(29)) > 1e-12 {
		t.Errorf("got %+v", r)
	}
}

func TestCheckTextOnOwnInput(t *testing.T) {
	const plain = `{"answer": "Aa bb. Aa cc.", "samples": ["aa bb.", "cc cc cc"], "labels": ["accurate", "inaccurate"]}`
	labtest.Check(t, "check-text", []labtest.Case{
		{Name: "example", Metrics: map[string]float64{"answers": 6}},
		{Name: "all samples", Files: []string{"a.jsonl", plain}, Metrics: map[string]float64{"sentences": 2, "auroc": 0}},
		{Name: "first sample", Knobs: map[string]string{"max_samples": "1"}, Files: []string{"a.jsonl", plain}, Metrics: map[string]float64{"auroc": 1}},
		{Name: "partly labelled", Files: []string{"a.jsonl", plain, "b.json", `{"answer": "X.", "samples": ["Y."]}`}, Metrics: map[string]float64{"sentences": 3, "positives": 1}, Warning: "1 sentence has no label"},
		{Name: "one class", Files: []string{"a.json", `{"answer": "X.", "samples": ["Y."], "labels": ["wrong"]}`}, Metrics: map[string]float64{"auroc": math.NaN(), "auc_pr": math.NaN()}, Warning: "one class"},
		{Name: "files and paste", Knobs: map[string]string{"answer": "X."}, Files: []string{"a.jsonl", plain}, Warning: "pasted"},
		{Name: "no samples", Knobs: map[string]string{"answer": "X."}, Failure: "no samples"},
		{Name: "bad record", Files: []string{"a.jsonl", plain + "\n\n{}"}, Warning: "a.jsonl, line 3: it has nothing for “Answer”"},
		{Name: "labels against the scores", Files: []string{"a.jsonl", strings.NewReplacer(`"accurate"`, "0", `"inaccurate"`, "1").Replace(plain)}, Failure: "Set positive="},
	})
}

func TestCitationMarksEndSentencesAndAreNotScored(t *testing.T) {
	r := labtest.Run(t, "check-text", nil, testenv.Files(t, testenv.Case(t, "citation-marks")+"/answers.jsonl")).Value.(*yours.CheckTextResult)
	if first := r.Sentences[0]; r.SentenceCount != 4 || first.Text != "The mill opened in 1902.[1]" || first.Tokens[len(first.Tokens)-1].End != len("The mill opened in 1902.") {
		t.Errorf("got %+v", r.Sentences)
	}
}

func TestTheMeanBreaksATieForTheSuspect(t *testing.T) {
	knobs := map[string]string{"answer": "She was indeed born in Oslo. Zorn gave her nine medals.", "samples": "She was born in Oslo."}
	a := labtest.Run(t, "check-text", knobs, nil).Value.(*yours.CheckTextResult).Answers[0]
	if a.Sentences[0].Score != a.Sentences[1].Score || a.Suspect != 2 {
		t.Errorf("got %+v", a)
	}
}

func TestAQuestionIsAnsweredColdAndSampledWarm(t *testing.T) {
	replies := []model.Reply{{Text: "It is red. It is Norwegian."}, {Text: "It is red."}, {Text: " "}, {Text: "It is", Cut: true}}
	backend := labtest.Script{Reply: func(r model.Request) model.Reply {
		if (r.Temperature == 0) != (r.Sample == 0) || !strings.HasPrefix(r.Messages[0].Content, "What is it?") {
			t.Errorf("asked %+v", r)
		}
		return replies[r.Sample]
	}}
	knobs := map[string]string{"question": "What is it?", "asks": "3"}
	result, err := backend.Run(t, "check-text", knobs)
	if err != nil {
		t.Fatal(err)
	}
	a, warnings := result.Value.(*yours.CheckTextResult).Answers[0], fmt.Sprint(result.Warnings)
	if a.Suspect != 2 || a.SampleCount != 2 || !strings.Contains(warnings, "1 of the 3 samples was empty") || !strings.Contains(warnings, "1 of the 4 replies was cut") {
		t.Errorf("got %+v, %s", a, warnings)
	}
	replies[0].Text = ""
	if _, err := backend.Run(t, "check-text", knobs); err == nil || !strings.Contains(err.Error(), "empty answer") {
		t.Errorf("got %v", err)
	}
}

func TestAQuestionThatWasNotRecordedNeedsAModel(t *testing.T) {
	_, err := lab.Run(t.Context(), lab.Request{Experiment: "check-text", Knobs: map[string]string{"question": "Why?"}})
	if missing, ok := errors.AsType[model.Missing](err); !ok || missing.Calls != 9 {
		t.Errorf("got %v", err)
	}
}

func TestSamplesInNumberedColumnsAreThoseOfAList(t *testing.T) {
	var answers []string
	for name, content := range map[string]string{
		"wide.csv":   "Answer;Sample 1;SAMPLE 2;sample_3\nShe swims.;She swims.;She dives.;\n",
		"list.jsonl": `{"answer": "She swims.", "samples": ["She swims.", "She dives."], "sample_1": "x", "sample_2": "y"}`,
	} {
		result, err := lab.Run(t.Context(), lab.Request{Experiment: "check-text", Files: labtest.Files(name, content)})
		if err != nil {
			t.Fatal(err)
		}
		table, _ := result.Table("answers")
		answers = append(answers, fmt.Sprint(table.Row(0)))
	}
	if answers[0] != answers[1] {
		t.Errorf("they give %q", answers)
	}
}
