package site

import (
	"context"
	"html"
	"slices"
	"strings"
	"testing"

	"groundlab/engine/input"
	"groundlab/site/internal/kit"
	"groundlab/site/internal/link"
)

// user is someone at an open page.
type user struct {
	*testing.T
	app  *App
	link string
}

func openAt(t *testing.T, hash string) *user {
	app, _ := New(nil)
	return &user{t, app, hash}
}

func (u *user) give(name, content string) *user {
	u.Helper()
	var err error
	if u.link, err = u.app.Give(Request{Link: u.link}, []input.File{input.Bytes(name, []byte(content))}); err != nil {
		u.Fatal(err)
	}
	return u
}

// sees draws the page, and fails unless it is in that state and has each of the words.
func (u *user) sees(state string, words ...string) string {
	u.Helper()
	u.app.sent = kit.Sheet{}
	frame, err := u.app.Render(u.Context(), Request{Link: u.link})
	page := html.UnescapeString(frame.HTML)
	_, notices, _ := strings.Cut(page, `id="notices"`)
	if err != nil || frame.State != state || unworded(page) != "" {
		u.Fatalf("%s is %q, lacks %q, error %v: %.400s", u.link, frame.State, unworded(page), err, notices)
	}
	for _, word := range words {
		if !strings.Contains(page, word) {
			u.Errorf("%s lacks %q: %.400s", u.link, word, notices)
		}
	}
	u.link = frame.Link
	return page
}

func (u *user) save(name string) string {
	u.Helper()
	data, err := u.app.Download(u.Context(), Request{Link: u.link}, name)
	if err != nil {
		u.Fatal(err)
	}
	return string(data)
}

func (u *user) reads(names ...string) {
	u.Helper()
	u.sees("ready")
	if got := link.Parse(u.link).Files(); !slices.Equal(got, names) {
		u.Errorf("%s reads %q, want %q", u.link, got, names)
	}
}

const (
	perfectScores = "label,score\n1,0.9\n0,0.2\n"
	mixedScores   = "label,score\n1,0.9\n0,0.2\n1,0.6\n0,0.7\n"
)

func TestADropAddsAndAFileOfTheSameNameReplaces(t *testing.T) {
	u := openAt(t, "#/retrieve").give("a.txt", "An otter swims.").give("b.txt", "A marmot digs.")
	u.reads("a.txt", "b.txt")
	u.give("a.txt", "An otter dives.")
	u.link = "#/retrieve?query=otter"
	if page := u.sees("ready", "dives"); strings.Contains(page, "swims") {
		t.Error("the replaced file is still read")
	}
	u.link = u.app.Remove(Request{Link: u.link}, "b.txt")
	u.reads("a.txt")
}

func TestAPageOfOneFileReadsTheNewestUnlessItsLinkNamesAnother(t *testing.T) {
	u := openAt(t, "#/evaluate").give("first.csv", perfectScores).give("second.csv", mixedScores)
	u.sees("ready", `data-metric="auroc" data-value="0.75"`)
	u.link = "#/evaluate?ui.files=first.csv"
	u.sees("ready", `data-metric="auroc" data-value="1"`)
}

func TestEachPageTakesWhatItCanReadWhereverThatWasDropped(t *testing.T) {
	u := openAt(t, "#/").give("scores.csv", mixedScores).give("dm.csv", "STUDYID,DOMAIN,USUBJID\nS,DM,S-1\n").give("photo.png", "\x89PNG")
	u.sees("ready", "scores.csv", "dm.csv", "No page recognises it")
	u.link = "#/evaluate"
	u.reads("scores.csv")
	u.link = "#/dataset"
	u.reads("dm.csv")
	u.link = "#/rank-samples"
	u.reads()
}

func TestALinkOrResultFromOwnFilesAsksForThemAndKeepsItsSettings(t *testing.T) {
	first := openAt(t, "#/evaluate").give("s.csv", mixedScores)
	first.link = "#/evaluate?higher_is_positive=false"
	first.sees("ready")
	for _, u := range []*user{openAt(t, first.link), openAt(t, "#/world").give("evaluate.json", first.save("evaluate.json"))} {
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
	u.link = link.Parse(u.link).With("higher_is_positive", "false").String()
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
