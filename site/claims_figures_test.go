package site

import (
	"math"
	"strconv"
	"strings"
	"testing"

	"groundlab/engine/text"
	"groundlab/site/internal/kit"
	"groundlab/site/internal/prose"
)

// beside gives the typed result that stands beside a sentence.
func beside[R any](s said) *R { return s.Result.Value.(*R) }

// rounded is a figure as a reader sees it in a message's format.
func rounded(x float64, format string) float64 {
	words := prose.Catalog().Value(text.English, x, format)
	seen, err := strconv.ParseFloat(strings.NewReplacer("%", "", ",", "").Replace(words), 64)
	if err != nil {
		return math.NaN()
	}
	return seen
}

// reads gives one of the sentence's numbers as its English template words it.
func (s said) reads(id, name string) float64 {
	_, rest, found := strings.Cut(prose.Catalog().Template(text.English, id), "{"+name+":")
	format, _, _ := strings.Cut(rest, "}")
	if !found || strings.Contains(format, "|") {
		format = ""
	}
	return rounded(s.number(name), format)
}

// wantSaid draws each link, which must say its message, and nothing false or undefined.
func wantSaid(t *testing.T, messages map[string]string) {
	t.Helper()
	app, _ := New(nil)
	for hash, id := range messages {
		heard := false
		app.sent, app.last = kit.Sheet{}, nil
		frame, _ := app.Render(t.Context(), Request{Link: hash, listener: func(c *kit.Ctx, m text.Message) {
			heard = heard || m.ID == id
			if holds := allClaims[m.ID]; holds != nil && c.Result != nil && !holds(said{c, m.Values}) {
				t.Errorf("%s says %s: %s", hash, m.ID, prose.Catalog().Format(text.English, m))
			}
		}})
		if !heard || saysUndefined.MatchString(frame.HTML) {
			t.Errorf("%s: said %s: %v; undefined: %q", hash, id, heard, saysUndefined.FindString(frame.HTML))
		}
	}
}
