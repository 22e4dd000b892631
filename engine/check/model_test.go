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
