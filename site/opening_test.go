package site

import (
	"strings"
	"testing"

	"groundlab/engine/text"
	"groundlab/site/internal/chart"
	"groundlab/site/internal/kit"
	"groundlab/site/internal/pages"
)

// linesAt counts the lines of the fullest plot in a link's main figure.
func linesAt(t *testing.T, hash string) (most int) {
	t.Helper()
	var drawn []map[string]any
	frame := draw(t, Request{Link: hash, listener: func(c *kit.Ctx, _ text.Message) {
		if c.Result != nil {
			drawn = append(drawn, c.Drawn)
		}
	}})
	if frame.State != "ready" || len(drawn) == 0 {
		t.Fatalf("%s is %s", hash, frame.State)
	}
	figure := within(frame.HTML, `id="figure"`, `id="headlines"`)
	for id, drawing := range drawn[0] {
		plot, _ := drawing.(chart.Plot)
		lines := 0
		for _, series := range plot.Series {
			if series.Kind == chart.Line || series.Kind == chart.Steps {
				lines++
			}
		}
		if strings.Contains(figure, `id="chart-`+id+`"`) {
			most = max(most, lines)
		}
	}
	return most
}

func TestEveryPageOpensOnAtMostThreeLines(t *testing.T) {
	links := map[string]bool{"#/sweep?of=best-of-n&over=checker&values=1e9,1e11&problems=20": true}
	for _, page := range pages.All() {
		links["#/"+page.Experiment] = true
		if page.Opens != "" {
			links["#/"+page.Experiment+"?"+page.Opens] = true
		}
		if len(page.Presets) > 5 {
			t.Errorf("%s has %d presets", page.Experiment, len(page.Presets))
		}
	}
	for hash := range links {
		t.Run(hash[2:], func(t *testing.T) {
			t.Parallel()
			if lines := linesAt(t, hash); lines > 3 {
				t.Errorf("it opens on %d lines", lines)
			}
		})
	}
}

func TestTheOtherLinesCanBeAskedFor(t *testing.T) {
	for hash, want := range map[string]int{
		"#/best-of-n?problems=20": 3,
		"#/best-of-n?problems=20&ui.exact=1&ui.rules=pass,majority,prm,prm_weighted,orm,orm_weighted": 7,
		"#/compute?problems=20&ui.all=1":                         4,
		"#/rank-samples?ui.rules=pass,majority,prm,prm_weighted": 4,
	} {
		if lines := linesAt(t, hash); lines != want {
			t.Errorf("%s has %d lines, want %d", hash, lines, want)
		}
	}
}
