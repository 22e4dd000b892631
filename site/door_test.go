package site

import (
	"fmt"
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
		{"wide.csv", "Prompt,Answer,Sample 1,Sample 2\np,a,b,c\n", "Resampled answers", "check-text"},
		{"judged.csv", "Case,LLM Judge,Human Label\n1,pass,pass\n2,fail,pass\n", "A judge&#39;s verdicts", "judge"},
		{"package.json", `{"version":"1","dependencies":{"a":"1","b":"2"}}`, "Records whose fields have unfamiliar names", "ship"},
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

const oldLog, newLog = `{"question":"q","contexts":["It holds 12."],"answer":"It holds 15."}`, `{"question":"q","contexts":["It holds 12."],"answer":"It holds 12."}`

func TestTwoLogsAndTheirLabelsWaitAtTheDoorForAQuestion(t *testing.T) {
	logs := []input.File{input.Bytes("old.jsonl", []byte(oldLog)), input.Bytes("new.jsonl", []byte(newLog))}
	result, err := lab.Run(t.Context(), lab.Request{Experiment: "ship", Files: logs})
	if err != nil {
		t.Fatal(err)
	}
	toLabel, _ := result.Table("to_label")
	labels := input.Bytes("labels.csv", fmt.Appendf(nil, "key,label\n%v,1\n", toLabel.Row(0)[0]))
	for _, from := range []string{"#/data", "#/"} {
		app, _ := New(nil)
		if got := app.Give(Request{Link: from}, append(logs, labels)); got.Link != "#/data" || got.Remark == "" {
			t.Errorf("from %s: %+v", from, got)
		}
		if page := whole(t, app, "#/data").HTML; !strings.Contains(page, `data-use="old.jsonl/new.jsonl" data-page="ship"`) {
			t.Error("the two logs are not offered to ship together")
		}
	}
}

func TestAQuestionAtTheDoorIsAboutItsFileAlone(t *testing.T) {
	const table = "a,b\n1,0\n0,1\n1,1\n"
	app, _ := New(nil)
	before := map[string]string{"files/compare": "ui.files=gone.csv"} // as after a reload
	app.Give(Request{Link: "#/data", Work: before}, []input.File{input.Bytes("one.csv", []byte(table)), input.Bytes("two.csv", []byte(table))})
	used := app.Use(Request{Link: "#/data", Work: before}, "compare", "one.csv", false)
	frame, _ := app.Render(t.Context(), Request{Link: used.Link, Work: used.Work})
	if reads := app.workspace.InUse("compare"); frame.State != "ready" || !slices.Equal(reads, []string{"one.csv"}) {
		t.Errorf("compare is %s, and reads %v", frame.State, reads)
	}
}
