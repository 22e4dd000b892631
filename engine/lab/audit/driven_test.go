package audit_test

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"groundlab/engine/agent"
	"groundlab/engine/input"
	"groundlab/engine/lab"
	"groundlab/engine/lab/audit"
	"groundlab/engine/model"
	"groundlab/engine/text"
)

// script is a back end that gives its replies in turn, and then fails. It tests
// the protocol, and says nothing of any model.
type script struct {
	replies      []model.Reply
	refusesTools bool
	requests     []model.Request
}

func (s *script) Chat(_ context.Context, request model.Request) (model.Reply, error) {
	if s.refusesTools && request.Tools != nil {
		return model.Reply{}, model.Failure{Message: text.M("model.no_tools")}
	}
	if len(s.requests) == len(s.replies) {
		return model.Reply{}, model.Failure{Message: text.M("model.broken")}
	}
	s.requests = append(s.requests, request)
	return s.replies[len(s.requests)-1], nil
}

func (*script) Embed(context.Context, []string) ([][]float32, error) {
	return nil, errors.ErrUnsupported
}
func (*script) Parameters(context.Context) int64 { return 0 }

// told is the last thing that the model read before its reply of that index.
func (s *script) told(reply int) string {
	messages := s.requests[reply].Messages
	return messages[len(messages)-1].Content
}

// run gives the result, and the recording of its calls.
func (s *script) run(t *testing.T, experiment, knobs string) (*lab.Result, input.File, error) {
	var recording []byte
	request := planRequest(experiment, knobs)
	request.ModelDefaults = true
	request.Model = &model.Session{Recording: &model.Recording{Model: model.Info{Name: "script"}}, Backend: s, Append: func(lines []byte) error {
		recording = append(recording, lines...)
		return nil
	}}
	result, err := lab.Run(t.Context(), request)
	if result == nil {
		t.Fatal(err)
	}
	return result, input.Bytes("calls.jsonl", recording), err
}

func calls(tool, arguments string) model.Reply {
	return model.Reply{ToolCalls: []model.ToolCall{{Name: tool, Arguments: arguments}}}
}

func writes(tool, arguments string) model.Reply {
	return model.Reply{Text: `{"tool": "` + tool + `", "arguments": ` + arguments + `}`}
}

// halfAnAudit checks AE's subjects, slips twice in calling and twice in writing, and
// then puts its report right.
func halfAnAudit(reply func(tool, arguments string) model.Reply) []model.Reply {
	return []model.Reply{
		reply("check_subject_consistency", `{"domains": ["ae"]}`),
		reply("run_qc_checks", `{"dataset": "LB"}`),
		reply("cite_rule", `{"check": `),
		reply("cite_rule", `{"check": "not_in_dm"}`),
		reply("submit_report", `{"report": "AE has three [F3] strangers, against SAP §12.4."}`),
		reply("submit_report", `{"report": "AE has two [F3] strangers, against §3.1 [F6]."}`),
	}
}

func TestAModelIsCorrectedAndMarked(t *testing.T) {
	for name, s := range map[string]*script{
		"with tools":              {replies: halfAnAudit(calls)},
		"where tools are refused": {replies: halfAnAudit(writes), refusesTools: true},
		"where tools are dropped": {replies: slices.Insert(halfAnAudit(writes), 0, model.Reply{Text: "The study is clean."})},
	} {
		t.Run(name, func(t *testing.T) {
			result, recording, err := s.run(t, "audit", "")
			if err != nil {
				t.Fatal(err)
			}
			a, n := result.Value.(*audit.Audit), len(s.replies)
			wantFigures(t, result, map[string]float64{
				"coverage": 2 / float64(a.Checks), "checks.not_checked": float64(a.Checks - 2 + 1), "agent.refused_calls": 2, "agent.rejections": 1,
				"marks.problems": 7, "marks.problems_found": 1, "marks.problems_reported": 1, "marks.planted_reported": 1,
				"marks.rejected_numbers": 1, "marks.rejected_citations": 1, "model.calls": float64(n),
			})
			for reply, want := range map[int]string{n - 4: `cannot take \"LB\"`, n - 3: "not a JSON object", n - 1: "F3, which says 2"} {
				if !strings.Contains(s.told(reply), want) {
					t.Errorf("it was told %q, want %q", s.told(reply), want)
				}
			}
			if native := name == "with tools"; (s.requests[n-1].Schema == nil) != native || warnsOf(result, "driver.fell_back") == native {
				t.Errorf("the last request is %+v", s.requests[n-1])
			}
			if markdown := a.Audit.Markdown(text.English); !strings.Contains(markdown, "AE has 2 [F3] strangers") || !strings.Contains(markdown, "(AE, DM, DS, EX): The model did not run it.") {
				t.Error(markdown)
			}
			live, _ := result.MarshalJSON()
			if played, _ := runOnPlan(t, "audit", "", recording).MarshalJSON(); !bytes.Equal(live, played) {
				t.Errorf("the recording plays as\n%s\nand not\n%s", played, live)
			}
			r := runOnPlan(t, "replay", "", input.Bytes("trace.jsonl", a.Audit.Trace.JSONL()), recording).Value.(*audit.Replay)
			if !r.Identical || r.FactCount != a.FactCount || !strings.Contains(r.Trace.Turns[len(r.Trace.Turns)-1].Content, "two [F3]") {
				t.Errorf("%v: %+v", r.Verdict(), r.Trace.Turns)
			}
		})
	}
}

func TestWithoutTheGuardAModelsSlipsStandAndEarnNoMark(t *testing.T) {
	result, _, _ := (&script{replies: halfAnAudit(calls)}).run(t, "audit", "guard=false")
	wantFigures(t, result, map[string]float64{"agent.unbacked": 2, "marks.problems_found": 1, "marks.problems_reported": 0})
}

func TestAReportThatIsCutOffCountsByItsWholeLines(t *testing.T) {
	cut := model.Reply{Text: `{"tool": "submit_report", "arguments": {"report": "AE has 2 [F3] strangers.\nDM has 30`, Cut: true}
	result, _, _ := (&script{replies: append(halfAnAudit(writes)[:1], cut)}).run(t, "audit", "calling=json")
	if drafts := result.Value.(*audit.Audit).Drafts; len(drafts) != 1 || drafts[0].Text != "AE has 2 [F3] strangers." || !warnsOf(result, "driver.cut") {
		t.Errorf("%+v, %v", drafts, result.Warnings)
	}
}

func TestAModelsFailureKeepsTheFinishedSteps(t *testing.T) {
	result, recording, err := (&script{replies: halfAnAudit(calls)[:2]}).run(t, "audit", "")
	a := result.Value.(*audit.Audit)
	if _, failed := errors.AsType[model.Failure](err); !failed || a.Audit.Run.Stop != agent.Failed || len(a.Steps) != 2 || a.Findings[0].Check != "not_in_dm" {
		t.Errorf("%v, %+v, %+v", err, a.Steps, a.Findings)
	}
	played, err := lab.Run(t.Context(), planRequest("audit", "", recording))
	if _, lacks := errors.AsType[model.Missing](err); !lacks || len(played.Value.(*audit.Audit).Steps) != 2 {
		t.Errorf("its recording gives %v", err)
	}
}

func TestAModelThatGoesInCirclesMayOnlyHandIn(t *testing.T) {
	s := &script{replies: slices.Repeat([]model.Reply{calls("list_datasets", "{}")}, 20)}
	result, _, err := s.run(t, "audit", "")
	if last := s.requests[len(s.requests)-1]; err != nil || len(s.requests) != 7 || len(last.Tools) != 1 || len(result.Value.(*audit.Audit).Drafts) > 0 || !warnsOf(result, "record.no_report") {
		t.Errorf("%v after %d requests, the last with %d tools", err, len(s.requests), len(last.Tools))
	}
}

func TestAModelAnswersFromWhatItsMemoryShows(t *testing.T) {
	for memory, remembers := range map[string]bool{"window": false, "summary": true} {
		s := &script{replies: []model.Reply{
			calls("count_rows", `{"dataset": "DM"}`), calls("answer", `{"text": "EX has 300 [F2] subjects."}`), calls("answer", `{"text": "DM has 300 [F2]."}`),
			calls("decline", ""), calls("count_rows", `{"dataset": "EX"}`),
		}}
		result, _, err := s.run(t, "chat", "calling=native|say=Subjects?\nDoes it work?\nAnd in EX?|window_keep=0|summary_keep=0|memory="+memory)
		c := result.Value.(*audit.Chat)
		if err == nil || c.Turns[0].Answer != "DM has 300." || c.Rejections != 1 || !c.Turns[1].Refused || len(c.Turns[2].Calls) != 1 || c.Trace.Stop != agent.Failed {
			t.Errorf("%v, %+v", err, c.Turns)
		}
		if strings.Contains(s.requests[3].Messages[0].Content, "dm.subjects = 300") != remembers {
			t.Errorf("with a %s it reads %+v", memory, s.requests[3].Messages)
		}
	}
}

func TestTheRecordedAuditPlaysWithTheGuardOnAndOff(t *testing.T) {
	for _, guard := range []string{"true", "false"} {
		result := runOnPlan(t, "audit", "driver=model|guard="+guard)
		a := result.Value.(*audit.Audit)
		if !result.Model.BuiltIn || len(a.Drafts) == 0 || len(a.NotChecked) < a.Checks-a.Ran || guard == "true" && a.Unbacked > 0 {
			t.Errorf("guard=%s: %+v", guard, a.Marks)
		}
		if r := runOnPlan(t, "replay", "", input.Bytes("trace.jsonl", a.Audit.Trace.JSONL())).Value.(*audit.Replay); !r.Identical || r.FactCount == 0 {
			t.Errorf("guard=%s: %v", guard, r.Verdict())
		}
	}
}
