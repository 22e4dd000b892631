package audit_test

import (
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"groundlab/engine/agent"
	"groundlab/engine/input"
	"groundlab/engine/internal/testenv"
	"groundlab/engine/lab/audit"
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

func TestNoFreeTextGetsAWrongNumberOnThePilot(t *testing.T) {
	files := testenv.Files(t, testenv.Shared(t, "data/pilot"))
	sets, _ := os.ReadDir("testdata/chat")
	for _, set := range sets {
		markQuestions(t, set.Name(), files...)
	}
}
