package site

import (
	"context"
	"flag"
	"math"
	"regexp"
	"slices"
	"strconv"
	"testing"

	"groundlab/engine/lab"
	"groundlab/engine/rng"
	"groundlab/engine/text"
	"groundlab/site/internal/kit"
	"groundlab/site/internal/link"
	"groundlab/site/internal/pages"
	"groundlab/site/internal/prose"
)

const usualDraws = 8

var draws = flag.Int("draws", usualDraws, "how many random settings of each page its claims are tested at")

// said is a sentence on a page, with the figures beside it.
type said struct {
	*kit.Ctx
	values map[string]any
}

// number gives one of the sentence's own values.
func (s said) number(name string) float64 {
	switch v := s.values[name].(type) {
	case int:
		return float64(v)
	case float64:
		return v
	}
	panic("the sentence has no number called " + name)
}

func (s said) metric(name string) float64 {
	value, _ := s.Result.Metric(name)
	return value
}

// claims gives, for a message's id, what must be true whenever it is said. It is written
// from the sentence's words, and not from the code that chooses the sentence.
type claims map[string]func(said) bool

// onlyFigures marks a sentence that claims nothing beyond the figures that fill it.
func onlyFigures(said) bool { return true }

var allClaims = claims{}

func claim(more claims) bool {
	for id, holds := range more {
		allClaims[id] = holds
	}
	return true
}

// randomLink moves a few of a page's knobs, within their sliders and a fraction of a second's work.
func randomLink(page kit.Page, draw int) link.Link {
	const knobs, seconds = 4, 0.5
	r := rng.Keyed("claims "+page.Experiment, int64(draw))
	e, _ := lab.Find(page.Experiment)
	l := link.Link{Path: page.Experiment}
	if n := r.IntN(len(page.Presets) + 1); n > 0 {
		l = l.Merge(link.Parse("?" + page.Presets[n-1].Set))
	}
	for range knobs {
		k := e.Knobs[r.IntN(len(e.Knobs))]
		if len(page.Knobs) > 0 && r.IntN(2) == 0 {
			k, _ = e.Knob(page.Knobs[r.IntN(len(page.Knobs))])
		}
		next := l.With(k.Name, randomValue(k, r))
		job, _ := lab.Prepare(context.Background(), lab.Request{Experiment: e.ID, Knobs: next.Knobs()})
		if k.Kind != lab.Text && len(job.Problems) == 0 && (e.Cost == nil || e.Cost(job.Knobs) <= max(seconds, costOf(e, l))) {
			l = next
		}
	}
	return l
}

func costOf(e lab.Experiment, l link.Link) float64 {
	job, _ := lab.Prepare(context.Background(), lab.Request{Experiment: e.ID, Knobs: l.Knobs()})
	return e.Cost(job.Knobs)
}

func randomValue(k lab.Knob, r *rng.Stream) string {
	share := []float64{0, 1, r.Float64(), r.Float64()}[r.IntN(4)] // the ends are where sentences fail
	x := k.Low + share*(k.High-k.Low)
	switch {
	case k.Kind == lab.Bool:
		return strconv.FormatBool(r.IntN(2) == 0)
	case k.Kind == lab.Choice:
		return k.Choices[r.IntN(len(k.Choices))]
	case k.Low == k.High:
		x = float64(r.IntN(100))
	case k.Log:
		x = k.Low * math.Pow(k.High/k.Low, share)
	}
	if k.Kind == lab.Int {
		return strconv.FormatFloat(math.Round(x), 'f', 0, 64)
	}
	return strconv.FormatFloat(x, 'g', 3, 64)
}

func TestEachClaimIsTrueWheneverItIsSaid(t *testing.T) {
	for _, page := range pages.All() {
		t.Run(page.Experiment, func(t *testing.T) {
			t.Parallel()
			app, _ := New(nil)
			links := slices.DeleteFunc(everyLink(), func(hash string) bool { return link.Parse(hash).Path != page.Experiment })
			for draw := range *draws {
				links = append(links, randomLink(page, draw).String())
			}
			for _, hash := range links {
				app.sent, app.last = kit.Sheet{}, nil
				listener := func(c *kit.Ctx, m text.Message) {
					if holds := allClaims[m.ID]; holds != nil && c.Result != nil && !holds(said{c, m.Values}) {
						t.Errorf("%s says %s: %s", hash, m.ID, prose.Catalog().Format(text.English, m))
					}
				}
				frame, _ := app.Render(t.Context(), Request{Link: hash, listener: listener})
				if undefined := saysUndefined.FindString(frame.HTML); undefined != "" {
					t.Errorf("%s says %s", hash, undefined)
				}
			}
		})
	}
}

var saysUndefined = regexp.MustCompile(`<span class="n">(undefined|NaN)</span>[^<]{0,60}`)

func TestEveryLeadingSentenceHasItsClaim(t *testing.T) {
	leads := regexp.MustCompile(`(^|[._])says([._]|$)`)
	for _, id := range prose.Catalog().IDs() {
		if leads.MatchString(id) && allClaims[id] == nil {
			t.Errorf("%s has no claim", id)
		}
	}
	for id := range allClaims {
		if !prose.Catalog().Has(id) {
			t.Errorf("there is a claim of %s, and no such message", id)
		}
	}
}
