package audit_test

import (
	"encoding/csv"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"groundlab/engine/agent"
	"groundlab/engine/agent/router"
	"groundlab/engine/input"
	"groundlab/engine/internal/testenv"
	"groundlab/engine/lab/audit"
	"groundlab/engine/sdtm"
	"groundlab/engine/sdtm/qcplan"
	"groundlab/engine/text"
)

func converse(t *testing.T, knobs string, questions []string, files ...input.File) *audit.Chat {
	t.Helper()
	return runOnPlan(t, "chat", knobs+"|say="+strings.Join(questions, "\n"), files...).Value.(*audit.Chat)
}

// tally counts the answers that state what their label asks for, the refusals that
// it asks for, and the refusals of a question that has an answer.
type tally struct{ right, rightlyRefused, missed int }

// markQuestions asks a file's questions as one conversation, and fails on each
// answer that is neither right nor a refusal.
func markQuestions(t *testing.T, name string, files ...input.File) (marks tally) {
	t.Helper()
	data, err := os.ReadFile("testdata/chat/" + name)
	if err != nil {
		t.Fatal(err)
	}
	var questions, labels []string
	for line := range strings.Lines(string(data)) {
		if question, label, ok := strings.Cut(strings.TrimSpace(line), "\t"); ok {
			questions, labels = append(questions, strings.TrimPrefix(question, "+")), append(labels, label)
		}
	}
	for i, turn := range converse(t, "", questions, files...).Turns {
		lacks := func(want string) bool {
			return !slices.ContainsFunc(turn.Turn.Facts, func(f agent.Fact) bool { return is(f, want) })
		}
		switch {
		case turn.Refused && labels[i] == "none":
			marks.rightlyRefused++
		case turn.Refused:
			marks.missed++
			t.Logf("%s\n\t%s", turn.Question, turn.Answer)
		case slices.ContainsFunc(strings.Fields(labels[i]), lacks):
			t.Errorf("%s\n\t%s\n\twant %s", turn.Question, turn.Answer, labels[i])
		default:
			marks.right++
		}
	}
	t.Logf("%s: %+v", name, marks)
	return marks
}

func is(f agent.Fact, label string) bool {
	if f.Value.Kind == agent.Number {
		return label == strconv.FormatFloat(f.Value.Number, 'f', -1, 64) || label == "KEY:"+f.Key
	}
	return label == "§"+f.Value.Section || f.Value.Kind == agent.Text && label == f.Value.Text
}

func TestHeldOutQuestionsOnThePilot(t *testing.T) {
	files := testenv.Files(t, testenv.Shared(t, "data/pilot"))
	for _, name := range []string{"held-out-1.tsv", "held-out-2.tsv", "held-out-3.tsv"} {
		if marks := markQuestions(t, name, files...); marks.right+marks.rightlyRefused < 54 {
			t.Errorf("%s: under 90%% of 60 are right: %+v", name, marks)
		}
	}
}

func TestRoutersThresholdIsTheCalibratedOne(t *testing.T) {
	highest := map[string]float64{} // of a wrong route, by whether its question is held out
	for lang, opening := range map[text.Lang]string{text.English: "According to the plan: ", text.Chinese: "核查计划怎么规定："} {
		rows, err := csv.NewReader(qcplan.Questions(lang).Open()).ReadAll()
		if err != nil {
			t.Fatal(err)
		}
		var questions []string
		for _, row := range rows[1:] {
			questions = append(questions, opening+row[0])
		}
		for i, turn := range converse(t, "min_match=0|memory=window|window_keep=0", questions).Turns {
			section, heldOut := rows[i+1][2], rows[i+1][3]
			if routed := sdtm.Check(turn.Turn.Route).Section(); !turn.Refused && routed != "" && routed != section {
				highest[heldOut] = max(highest[heldOut], turn.Turn.Score)
			}
		}
	}
	if want := (math.Floor(20*highest["0"]) + 1) / 20; router.Threshold != want || highest["1"] >= want {
		t.Errorf("the threshold is %v, and wrong routes score up to %v", router.Threshold, highest)
	}
}
