package site

import (
	"strings"
	"testing"

	"groundlab/engine/input"
)

func TestOddFilesAndLinksStillDrawAsText(t *testing.T) {
	const markup = "<img src=x>"
	for _, c := range []struct{ link, file, content, shows string }{
		{"#/evaluate", "s.csv", "label," + markup + "\n1,0.5\n1,0.7\n", "in one class"},
		{"#/evaluate?ui.threshold=1e999", "s.csv", "label,score\n1,5\n0,5\n", "not probabilities"},
		{"#/evaluate?higher_is_positive=false&ui.threshold=x", "s.csv", "label,score\n1,-1e308\n0,1e308\n0,0\n", "at or below"},
		{"#/evaluate?positive=b", "s.csv", "label,score\n" + markup + ",1\nb,2\nc,1\n", "Counted as positive"},
		{"#/check-text?ui.answer=9&ui.sentence=1", "a.json", `{"id": "` + markup + `", "sentences": ["", "` + markup + `"], "samples": ["` + markup + `"], "labels": [1, 0]}`, "no token"},
		{"#/check-text?scorer=unigram-mean&answer=" + markup + "&samples=b", "", "", "Your text"},
		{"#/check-text?samples=She was born.&answer=" + strings.Repeat("She was born. ", 13) + "Zorn sang.", "", "", `id="sentence-14"`}, // the suspect's page
		{"#/check-rag?ui.answer=9&ui.lines=9&ui.blame=x", "a.json", `{"id": "` + markup + `", "contexts": ["` + markup + `"], "answer": "` + markup + `", "reference": "` + markup + `"}`, "finds nothing"},
		{"#/judge", "v.csv", "verdict,human\n" + markup + "," + markup + "\n", "Label more"},
		{"#/compare", "r.csv", markup + ",b\n1,0\n", "too few"},
		{"#/retrieve?query=img&ui.hit=99", markup + ".md", markup + strings.Repeat("长", 9000), "<mark"},
		{"#/retrieve?query=" + markup, "", "", "No passage shares"},
		{"#/retrieve?query=&k=0", "", "", "no passage is returned"},
		{"#/retrieve", "corpus.jsonl", `{"_id": 1, "text": ""}`, "No passage shares"},
	} {
		app, _ := New(nil)
		if c.file != "" {
			app.Give(Request{Link: c.link}, []input.File{input.Bytes(c.file, []byte(c.content))})
		}
		frame, err := app.Render(t.Context(), Request{Link: c.link})
		if err != nil || frame.State != "ready" || !strings.Contains(frame.HTML, c.shows) {
			t.Errorf("%s is %q, with the error %v, and should show %q", c.link, frame.State, err, c.shows)
		}
		for _, never := range []string{markup, "NaN", "⟦"} {
			if before, _, found := strings.Cut(frame.HTML, never); found {
				t.Errorf("%s has %s after %s", c.link, never, before[len(before)-80:])
			}
		}
	}
}
