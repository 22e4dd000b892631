package site

import (
	"context"
	"strings"
	"testing"

	"groundlab/site/internal/kit"
)

const (
	perfectScores = "label,score\n1,0.9\n0,0.2\n"
	mixedScores   = "label,score\n1,0.9\n0,0.2\n1,0.6\n0,0.7\n"
)

func TestADropAddsAndAFileOfTheSameNameIsSetAsideInTheOpen(t *testing.T) {
	u := openAt(t, "#/retrieve").give("a.txt", "An otter swims.").give("b.txt", "A marmot digs.").give("b.txt", "A marmot digs.")
	u.reads("a.txt", "b.txt")
	u.give("a.txt", "An otter dives.").set("query=otter")
	if page := u.sees("ready", "dives", "set aside, and not read: a.txt (1)"); strings.Contains(page, "swims") {
		t.Error("the replaced file is still read")
	}
	u.use("a.txt (1)", true).set("query=otter").sees("ready", "dives", "swims")
	u.after(u.app.Remove(u.request(), "b.txt")).reads("a.txt", "a.txt (1)")
	openAt(t, "#/retrieve").give("n.md", "An otter swims.", "n.md", "An otter dives.").set("query=otter").sees("ready", "dives", "swims")
}

func TestAPageOffersAnotherPagesFileAndDoesNotTakeIt(t *testing.T) {
	table := "question,contexts,answer,hallucinated,score\nq,The lid is blue.,The lid is red.,1,0.9\nq,The lid is blue.,The lid is blue.,0,0.1\n"
	u := openAt(t, "#/evaluate").give("table.csv", table).visit("#/check-rag")
	u.reads()
	u.sees("ready", `data-use="table.csv"`)
	u.give("log.jsonl", ragLog(40)).reads("log.jsonl")
	u.visit("#/evaluate").reads("table.csv")
	u.visit("#/check-rag").use("table.csv", false).reads("table.csv")
	if u.use("log.jsonl", true).metric("answers") != "42" {
		t.Error("two logs cannot be pooled on request")
	}
}

func TestASecondLogTakesThePlaceOfTheFirstAndAnotherKindOfFileDoesNot(t *testing.T) {
	u := openAt(t, "#/check-rag").give("v1.jsonl", ragLog(4)).give("v2.jsonl", ragLog(5))
	u.reads("v2.jsonl")
	u.give("notes.md", "An otter swims.", "photo.png", "\x89PNG").reads("v2.jsonl")
	if !strings.Contains(u.outcome.Refusal, "notes.md") {
		t.Errorf("the unread files go unmentioned: %+v", u.outcome)
	}
	u.visit("#/retrieve").reads("notes.md")
}

func TestAStudyComesFileByFileAndAnotherStudyTakesItsPlace(t *testing.T) {
	domain := func(study, name string) string {
		return "STUDYID,DOMAIN,USUBJID\n" + study + "," + name + "," + study + "-1\n"
	}
	u := openAt(t, "#/audit").give("dm.csv", domain("A", "DM")).give("lb.csv", domain("A", "LB"))
	u.give("questions.csv", "query,answerable\nWhen?,1\n").reads("dm.csv", "lb.csv")
	u.visit("#/dataset").give("b/dm.csv", domain("B", "DM"), "b/ae.csv", domain("B", "AE")).reads("b")
	u.visit("#/audit").reads("b")
	u.give("cut2/dm.csv", domain("B", "DM")).give("adam/adsl.csv", domain("B", "ADSL")).reads("cut2", "adam")
	u.give("dm.csv", domain("C", "DM")).reads("dm.csv")
}

func TestAPageOfOneFileReadsTheNewestUnlessItsLinkNamesAnother(t *testing.T) {
	u := openAt(t, "#/evaluate").give("first.csv", perfectScores).give("second.csv", mixedScores)
	u.sees("ready", `data-metric="auroc" data-value="0.75"`)
	u.link = "#/evaluate?ui.files=first.csv"
	u.sees("ready", `data-metric="auroc" data-value="1"`)
}

func TestAFileDroppedOnNoPageServesThoseThatRecogniseIt(t *testing.T) {
	u := openAt(t, "#/").give("scores.csv", mixedScores).give("dm.csv", "STUDYID,DOMAIN,USUBJID\nS,DM,S-1\n").give("photo.png", "\x89PNG")
	u.sees("ready", "scores.csv", "dm.csv", "Not a file that groundlab reads")
	u.link = "#/evaluate"
	u.reads("scores.csv")
	u.link = "#/dataset"
	u.reads("dm.csv")
	u.link = "#/rank-samples"
	u.reads()
	u.visit("#/data").give("notes/a.md", "An otter swims.").visit("#/retrieve").reads("notes")
}

func TestALinkOrResultFromOwnFilesAsksForThemAndKeepsItsSettings(t *testing.T) {
	first := openAt(t, "#/evaluate").give("s.csv", mixedScores)
	first.set("higher_is_positive=false")
	for _, u := range []*user{openAt(t, first.attribute(`id="copy-work"`, "data-copy")), openAt(t, "#/world").give("evaluate.json", first.save("evaluate.json")), first.reload()} {
		if page := u.sees("error", "does not have: s.csv"); strings.Contains(page, "data-metric") {
			t.Error("the example's figures stand in for the missing file's")
		}
		if page := u.give("s.csv", mixedScores).sees("ready", `data-metric="auroc" data-value="0.25"`); strings.Contains(page, `id="differs"`) {
			t.Error("the same result is said to differ")
		}
	}
}

func TestAReopenedResultThatDiffersSaysSoUntilAKnobMoves(t *testing.T) {
	saved := openAt(t, "#/evaluate").give("s.csv", mixedScores).save("evaluate.json")
	u := openAt(t, "#/").give("evaluate.json", saved).give("s.csv", perfectScores)
	u.sees("ready", "differs from the one saved in evaluate.json")
	u.set("higher_is_positive=false")
	if strings.Contains(u.sees("ready"), `id="differs"`) {
		t.Error("other settings are compared with the saved result")
	}
}

func TestAfterACancelTheLastResultIsMarkedOldAndNothingRuns(t *testing.T) {
	u := openAt(t, "#/best-of-n?problems=20")
	u.sees("ready")
	long := Request{Link: "#/best-of-n?problems=2000"}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := u.app.Render(ctx, long); err == nil {
		t.Fatal("a cancelled link was drawn")
	}
	long.Halt, u.app.sent = "cancelled", kit.Sheet{}
	frame, _ := u.app.Render(t.Context(), long)
	if frame.State != "error" || !strings.Contains(frame.HTML, "figure result old") || !strings.Contains(frame.HTML, "Old result") {
		t.Errorf("the state is %s, or the figures look current", frame.State)
	}
	if _, err := u.app.Download(t.Context(), long, "best-of-n.json"); err == nil {
		t.Error("an old result was saved as the link's")
	}
	if _, err := u.app.Download(ctx, Request{Link: u.link}, "best-of-n.json"); err == nil {
		t.Error("a cancelled download was made")
	}
}

func TestAQueryThatWasTypedForFilesOutlastsTheirArrival(t *testing.T) {
	u := openAt(t, "#/retrieve?query=quokka").give("a.txt", "A quokka hops.")
	if u.sees("ready", `data-current="quokka"`); strings.Contains(u.link, "quokka") {
		t.Errorf("it stays in %s", u.link)
	}
	unnamed := `{"format":1,"experiment":"evaluate","knobs":{"higher_is_positive":false}}`
	openAt(t, "#/").give("r.json", unnamed).give("s.csv", mixedScores).sees("ready", `data-metric="auroc" data-value="0.25"`)
}
