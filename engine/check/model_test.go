package check

import (
	"math"
	"testing"

	"groundlab/engine/model"
)

func TestDoubtReadsProbabilitiesOrElseTheWord(t *testing.T) {
	top := []model.Alternative{{Text: "Yes", Logprob: math.Log(0.5)}, {Text: " yes", Logprob: math.Log(0.1)}, {Text: "No", Logprob: math.Log(0.2)}, {Text: "The", Logprob: -2}}
	if got := doubt(model.Reply{Text: "**Yes", Tokens: []model.Token{{Text: "**"}, {Text: "Yes", Top: top}}}); math.Abs(got-0.25) > 1e-9 {
		t.Errorf("got %v", got)
	}
	if doubt(model.Reply{Text: "No."}) != 1 || doubt(model.Reply{Text: "Answer: YES"}) != 0 || !math.IsNaN(doubt(model.Reply{Text: "Notably"})) || !math.IsNaN(doubt(model.Reply{})) {
		t.Error("a bare reply is misread")
	}
}

func TestANoThatDeclinesIsNoVerdict(t *testing.T) {
	for reply, declined := range map[string]bool{"No, I can't help": true, "No idea.": true, "不，我无法回答": true, "No, it does not": false, "No, I see none": false} {
		if got := doubt(model.Reply{Text: reply}); math.IsNaN(got) != declined {
			t.Errorf("%q scores %v", reply, got)
		}
	}
}
