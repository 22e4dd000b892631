package site

import (
	"fmt"
	"net/url"
	"os"
	"strings"
	"testing"

	"groundlab/engine/lesson"
	"groundlab/engine/task"
	"groundlab/engine/text"
	"groundlab/site/internal/kit"
	"groundlab/site/internal/work"
)

const (
	constant = "def score(claim, samples, passages):\n    return 0\n"
	endless  = "def score(claim, samples, passages):\n    print(claim)\n    while True: pass\n"
)

func solution(t *testing.T, name string) string {
	code, err := os.ReadFile("../engine/task/testdata/" + name + ".py")
	if err != nil {
		t.Fatal(err)
	}
	return string(code)
}

func (u *user) write(code string) *user {
	u.Helper()
	return u.set(u.attribute(`id="editor"`, "data-keeps") + "=" + url.QueryEscape(code))
}

func (u *user) hasCode(want string) {
	u.Helper()
	if got := u.attribute(`id="editor"`, "data-code"); got != want || strings.Contains(u.link, "code=") {
		u.Errorf("the editor of %s holds %q, want %q", u.link, got, want)
	}
}

func (u *user) scores(want string) {
	u.Helper()
	if got := u.metric("score"); got != want {
		u.Errorf("%s scores %s, want %s", u.link, got, want)
	}
}

func TestCodeRunsOnRunAndIsKeptForEachTask(t *testing.T) {
	u := openAt(t, "#/challenge")
	starter := u.metric("baseline")
	if page := u.write(constant).sees("ready", `id="unrun"`); strings.Contains(page, `headline-name">Your score`) {
		t.Error("code that has not run has a score")
	}
	u.press("run").scores("0.5")
	u.visit("#/challenge?task=guard").hasCode(task.Guard().Starter())
	u.visit("#/challenge?seed=12").reload().hasCode(constant)
	u.scores("0.5")
	if u.save("detector.py") != constant {
		t.Error("the saved file is not the code")
	}
	u.press("restart").scores(starter)
	u.set(u.attribute(`work.back`, "data-set")).hasCode(constant)
	u.visit("#/work").sees("ready", "#/challenge?task=detector", "def score")
}

func TestCodeFromElsewhereRunsOnlyAfterAClick(t *testing.T) {
	code := "code=" + url.QueryEscape(endless)
	for _, hash := range []string{
		"#/challenge?" + code, "#/challenge?embed=1&" + code, "#/challenge?ui.pin=" + url.QueryEscape("?"+code),
		"#/sweep?of=challenge&over=seed&values=12&" + code, "#/lesson/detectors?step=challenge&" + code + "&ui.my.detectors." + code,
	} {
		u := openAt(t, hash)
		if page := u.sees("ready"); strings.Contains(page, "steps on one case") {
			t.Errorf("%s ran its code", hash)
		}
		if strings.Contains(u.reload().sees("ready"), `id="unrun"`) {
			u.press("run").sees("error", "Line 3: The code took more than")
		} else if !strings.Contains(hash, "ui.pin") {
			t.Errorf("%s does not offer to run its code", hash)
		}
	}
	openAt(t, "#/challenge?work.run=code&"+code).sees("error", "has no knob", `id="unrun"`)
	u := openAt(t, "#/challenge").write(endless).press("run")
	u.sees("error", `data-error-line="3"`, "Printed before it stopped")
	saved := u.visit("#/work").save(work.FileName)
	forged := strings.Replace(saved, `"scopes": {`, fmt.Sprintf(`"scopes": {"ran/text/challenge/detector": {"code": %q},`, endless), 1)
	other := openAt(t, "#/challenge").give(work.FileName, forged)
	other.sees("ready", `id="unrun"`)
	other.hasCode(endless)
}

func TestADroppedFileOpensInItsTaskAndEachSentenceIsTrue(t *testing.T) {
	for _, one := range task.All() {
		u := openAt(t, "#/").give("mine.py", solution(t, one.Name))
		u.hasCode(solution(t, one.Name))
		u.set("ui.case=1&ui.cases=all").sees("ready", "Case 1", "Yours scores")
	}
	u := openAt(t, "#/challenge")
	heard := map[string]bool{}
	for _, code := range []string{constant, solution(t, "detector"), solution(t, "selector")} {
		r := u.give("mine.py", code).request()
		r.listener = func(c *kit.Ctx, m text.Message) {
			if holds := allClaims[m.ID]; holds != nil {
				heard[m.ID] = holds(said{c, m.Values})
			}
		}
		_, _ = u.app.Render(t.Context(), r)
	}
	if !heard["challenge.says.behind"] || !heard["challenge.says.ahead"] || !heard["challenge.says.level"] {
		t.Errorf("the sentences were %v", heard)
	}
	if u.visit("#/").give("notes.py", "x = 1").outcome.Refusal == "" {
		t.Error("a file of no task is taken")
	}
}

func TestANotebooksOutputsAreScoredInPlaceOfTheCode(t *testing.T) {
	u := openAt(t, "#/challenge?task=guard")
	var outputs strings.Builder
	for line := range strings.Lines(u.save("guard-inputs.jsonl")) {
		_, id, _ := strings.Cut(line, `"id":`)
		fmt.Fprintf(&outputs, `{"output":false,"id":%s`, id)
	}
	u.give("outputs.jsonl", outputs.String()).scores("0.5")
	u.set("ui.case=1").sees("ready", "The score is that of your file")
	u.give("mine.py", solution(t, "guard")+"# \xd6\xd0")
	if !strings.Contains(u.outcome.Refusal, "not UTF-8") || u.metric("score") == "0.5" {
		t.Errorf("a GBK file scores %s, with the remark %q", u.metric("score"), u.outcome.Refusal)
	}
}

func TestTheKeptDetectorChecksALog(t *testing.T) {
	const byNumbers = "def score(claim, samples, passages):\n    return claim not in passages\n"
	u := openAt(t, "#/check-rag?checker=code").give("log.jsonl", ragLog(8))
	u.sees("error", "needs your own")
	u.visit("#/challenge").write(byNumbers).visit("#/check-rag?checker=code").sees("error", `id="unrun"`)
	if got := u.press("run").metric("flagged"); got != "2" {
		t.Errorf("%s answers are flagged", got)
	}
	if got := u.visit("#/check-rag").give("mine.py", strings.Replace(byNumbers, "claim not in passages", "0.1 * (claim in passages)", 1)).metric("flagged"); got != "0" {
		t.Errorf("a dropped detector flags %s", got)
	}
}

func TestALessonsChallengeIsMarkedAndHandedIn(t *testing.T) {
	for _, l := range lesson.All() {
		if l.Challenge == nil {
			continue
		}
		u := openAt(t, "#/lesson/"+l.ID+"?step=challenge&student=s1")
		drawStop(t, u.app, u.link)
		u.write(solution(t, l.Challenge.Name())).sees("ready", `data-mark="unrun"`)
		u.press("run").sees("ready", `data-mark="right"`)
		u.give("mine.py", "x = 1").sees("error", `id="accepted"`)
		u.visit(fmt.Sprint("#/lesson/", l.ID, "?step=", l.Numbered()+len(l.Exercises)+1))
		if saved := u.save(l.ID + "-answers-s1.csv"); !strings.Contains(saved, "s1,"+l.ID+",challenge,\"") || !strings.Contains(saved, ",right,#s1") || strings.Contains(saved, "x = 1") {
			t.Errorf("the hand-in is %s", saved)
		}
		u.visit("#/lesson/" + l.ID + "?step=challenge&student=s2").hasCode(task.Named(l.Challenge.Name()).Starter())
		u.give("mine.py", task.Named(l.Challenge.Name()).Starter()+"#").sees("ready", `data-mark="wrong"`)
	}
}
