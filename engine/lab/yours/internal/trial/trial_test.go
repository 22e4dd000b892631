package trial

import (
	"strings"
	"testing"

	"groundlab/engine/detect"
	"groundlab/engine/world"
)

func TestAFaultlessJudgePassesTheTrial(t *testing.T) {
	w, _ := world.New(world.DefaultParams(), nil)
	cases, judge := Cases(w), world.NewJudge(world.JudgeErrors{})
	if len(cases) != 5*trialPeople {
		t.Fatalf("%d cases", len(cases))
	}
	for _, c := range cases {
		verdict, err := judge.Judge(t.Context(), strings.Join(c.Contexts, " "), c.Claim)
		if err != nil || verdict.Label() == detect.Entails != (c.Kind == Stated) {
			t.Errorf("%+v: %+v, %v", c, verdict, err)
		}
	}
}
