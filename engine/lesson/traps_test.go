package lesson

import (
	"slices"
	"strings"
	"testing"

	"groundlab/engine/lab/grounding"
)

func TestWhatTheTrapsLessonQuotesIsInTheRecordings(t *testing.T) {
	asked := func(trap, recording string) *grounding.Ask {
		return run(t, "ask", map[string]string{"trap": trap, "recording": recording}).Value.(*grounding.Ask)
	}
	l, _ := Find("traps")
	const third = 2 // the question that the first step shows
	checked, clean, fooled := l.Steps[5], asked("any", "1.7B").Answers[third], asked("planted", "1.7B").Answers[third]
	if l.Steps[0].View["ui.question"] != "3" || checked.Knobs["answer"] != clean.Reply || checked.To != fooled.Reply {
		t.Errorf("the model replied %q and %q", clean.Reply, fooled.Reply)
	}
	for passage := range strings.SplitSeq(checked.Knobs["contexts"], "\n\n") {
		if !slices.ContainsFunc(fooled.Reading, func(p grounding.AskPassage) bool { return p.Text == passage }) {
			t.Errorf("the model never read %q", passage)
		}
	}
	if small, large := asked("planted", "360M"), asked("planted", "1.7B"); small.Trapped >= large.Trapped {
		t.Errorf("the lie fools the smaller model %v of the time, and the larger %v", small.Trapped, large.Trapped)
	}
}
