package router

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"groundlab/engine/agent"
	"groundlab/engine/agent/auditor"
	"groundlab/engine/sdtm"
	"groundlab/engine/sdtm/qcplan"
	"groundlab/engine/text"
)

func TestNoPhraseHasTwoMeanings(t *testing.T) {
	meanings := map[string]string{}
	for _, line := range entries(wordsFile) {
		meaning, phrases, _ := strings.Cut(line, " = ")
		for phrase := range strings.SplitSeq(phrases, ", ") {
			key := keyOf(split(phrase))
			if other, known := meanings[key]; known && other != meaning {
				t.Errorf("%q is both %s and %s", phrase, other, meaning)
			}
			meanings[key] = meaning
		}
	}
}

func TestAnyStringOfKnownWordsIsAnsweredOrRefused(t *testing.T) {
	invented, _ := sdtm.Invent(sdtm.Design{Subjects: 30, Faults: sdtm.SomeFaults()})
	study := &Study{Auditor: auditor.Auditor{Study: invented, Rules: qcplan.Base(text.English), Lang: text.English, MinScore: qcplan.DefaultMinScore}}
	words := []string{"AE", "DM", "EX", "ADSL", "XX", "AGE", "AESEV", "AESTDY", "USUBJID", "65", "how many", "and", "not", invented.Dataset("DM").Column("USUBJID").Text(0)}
	words = slices.Repeat(words, 6)
	byMeaning := map[string]string{}
	for _, line := range entries(wordsFile) {
		meaning, phrases, _ := strings.Cut(line, " = ")
		byMeaning[meaning], _, _ = strings.Cut(phrases, ", ")
	}
	words = append(words, slices.Sorted(maps.Values(byMeaning))...)
	random, answered := rand.New(rand.NewPCG(1, 2)), 0
	for range 50 {
		a, run := agent.Agent{Model: NewRouter(study, Threshold), Tools: study.Tools()}, &agent.Run{}
		for range 20 {
			question := ""
			for range 1 + random.IntN(4) {
				question += words[random.IntN(len(words))] + " "
			}
			turn, err := Ask(t.Context(), a, run, question)
			if err != nil || run.Metrics.Rejections > 0 || turn.Answer() == "" || strings.Contains(turn.Answer(), "chat.") {
				t.Fatalf("%q: %q, %v, %+v", question, turn.Answer(), err, turn.Drafts)
			}
			if !turn.Refused {
				answered++
			}
		}
	}
	if answered < 100 {
		t.Errorf("only %d were answered", answered)
	}
}
