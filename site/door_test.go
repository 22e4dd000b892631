package site

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"groundlab/engine/input"
	"groundlab/engine/lab"
	"groundlab/site/internal/workspace"
)

// atTheDoor gives files to Your data, and returns what it calls the first and the pages that it offers for it.
func atTheDoor(t *testing.T, app *App, files ...input.File) (kind string, offered []string) {
	app.Give(Request{Link: "#/data"}, files)
	_, list, _ := strings.Cut(whole(t, app, "#/data").HTML, `id="files-given"`)
	entry, _, _ := strings.Cut(list, "</li>")
	for _, found := range regexp.MustCompile(`href="#/([a-z-]+)`).FindAllStringSubmatch(entry, -1) {
		offered = append(offered, found[1])
	}
	return regexp.MustCompile(`given-kind">([^<]*)`).FindStringSubmatch(entry)[1], offered
}

func TestTheDoorKnowsEachPagesExampleAndOffersThatPage(t *testing.T) {
	for _, k := range workspace.Kinds {
		for _, id := range k.Asks {
			e, _ := lab.Find(id)
			if len(e.Examples) == 0 {
				continue
			}
			files := slices.Clone(e.Examples[0].Files())
			for i := range files {
				files[i].Name = "example/" + files[i].Name
			}
			app, _ := New(nil)
			app.workspace.Add("", files, false)
			if seen := app.workspace.Describe("example"); !slices.Contains(seen.Asks, id) || !slices.ContainsFunc(seen.Kinds, func(got workspace.Kind) bool { return got.ID == k.ID }) {
				t.Errorf("the example of %s is taken for %v, and offered to %v", id, seen.Kinds, seen.Asks)
			}
		}
	}
}

func TestTheDoorSaysWhatAFileIs(t *testing.T) {
	for _, c := range []struct{ name, content, kind, first string }{
		{"log.jsonl", `{"question":"q","contexts":["c"],"answer":"a"}`, "A RAG log", "check-rag"},
		{"LOG.CSV", "Nightly export\n\nQuestion;Contexts;Answer\nq;c;a\n", "A RAG log", "check-rag"},
		{"scores.csv", "score,label\n0.9,1\n0.1,0\n", "A detector&#39;s scores", "evaluate"},
		{"dm.csv", "STUDYID,USUBJID\nS,A\n", "A clinical study&#39;s data", "audit"},
		{"notes.txt", "The tank holds 12 litres.", "Documents to search", "retrieve"},
		{"odd.jsonl", `{"<b>":"q","docs_used":["c"],"said":"a"}`, "Records whose fields have unfamiliar names", "ship"},
		{"slides.pdf", "%PDF-1.7", "Not a file that groundlab reads", ""},
		{"empty.csv", "", "Not a file that groundlab reads", ""},
	} {
		app, _ := New(nil)
		kind, offered := atTheDoor(t, app, input.Bytes(c.name, []byte(c.content)))
		if kind != c.kind || append(offered, "")[0] != c.first {
			t.Errorf("%s is called %q, and offered to %v", c.name, kind, offered)
		}
	}
}

func TestAFileWithUnfamiliarFieldsGoesToThePageThatTheUserChooses(t *testing.T) {
	app, _ := New(nil)
	atTheDoor(t, app, input.Bytes("odd.jsonl", []byte(`{"docs_used":["It holds 12 litres."],"said":"It holds 15 litres."}`)))
	app.Use(Request{Link: "#/data"}, "check-rag", "odd.jsonl", false)
	frame := whole(t, app, "#/check-rag?fields=answer%3Dsaid%3Bcontexts%3Ddocs_used")
	if !strings.Contains(frame.HTML, "odd.jsonl") || !strings.Contains(frame.HTML, "15") {
		t.Error("check-rag does not read the file")
	}
}
