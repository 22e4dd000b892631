package site

import (
	"strings"
	"testing"

	"groundlab/site/internal/kit"
)

func TestSweepsAndTheirFiguresSayWhatTheyShow(t *testing.T) {
	app, _ := New(nil)
	for hash, wants := range map[string][]string{
		"#/sweep?of=retrieve&over=k1":                                                  {"runs from a low of"},
		"#/sweep?of=retrieve&over=k1&values=x":                                         {`value="k1" selected>`, `>Keep initials</option>`},
		"#/sweep?over=strict&repeats=2&runs=1":                                         {": on</text>", ": off</text>", "across 2 seeds", "repeats=2, ", " runs=1"},
		"#/sweep?over=strict&runs=1&ui.metric=true_claims":                             {": on</text>", ": off</text>"},
		"#/sweep?values=1,2&runs=1&strict=true&ui.pin=sweep%3Fvalues%3D1,2%26runs%3D1": {": on</text>", ": off</text>", ">Pinned: "},
	} {
		app.sent = kit.Sheet{}
		frame, err := app.Render(t.Context(), Request{Link: hash, Lang: "en"})
		for _, want := range wants {
			if err != nil || !strings.Contains(frame.HTML, want) || strings.Contains(frame.HTML, ">best-of-n</option>") {
				t.Errorf("%s lacks %q or shows a raw id, error %v", hash, want, err)
			}
		}
	}
}
