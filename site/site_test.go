package site

import (
	"html"
	"strings"
	"testing"

	"groundlab/engine/lab"
	"groundlab/site/internal/kit"
	"groundlab/site/internal/link"
	"groundlab/site/internal/pages"
)

func draw(t *testing.T, r Request) Frame {
	t.Helper()
	app, _ := New(nil)
	frame, err := app.Render(t.Context(), r)
	if err != nil {
		t.Fatal(err)
	}
	return frame
}

// unworded returns the first message or value that is missing from html.
func unworded(html string) string {
	_, rest, found := strings.Cut(html, "⟦")
	if !found {
		return ""
	}
	name, _, _ := strings.Cut(rest, "⟧")
	return name
}

// everyLink lists each page as it opens, and each of its presets.
func everyLink() []string {
	links := []string{"#/"}
	for _, page := range pages.All() {
		links = append(links, "#/"+page.Experiment)
		for _, preset := range page.Presets {
			links = append(links, "#/"+page.Experiment+"?"+preset.Set)
		}
	}
	return links
}

func TestEveryPageAndPresetIsWordedInBothLanguages(t *testing.T) {
	app, _ := New(nil)
	for _, hash := range append(everyLink(), "#/data", "#/lab/grounding", "#/lab/grounding?k=0&ui.stage=2", "#/lab/verifier", "#/lab/audit", "#/lab/audit?guard=false") {
		t.Run(strings.TrimPrefix(hash, "#/"), func(t *testing.T) {
			for _, r := range []Request{{Link: hash}, {Link: hash, Lang: "zh", Narrow: true}, {Link: link.Parse(hash).With("embed", "1").String()}} {
				app.sent = kit.Sheet{}
				frame, err := app.Render(t.Context(), r)
				if err != nil || frame.State != "ready" {
					t.Fatalf("%+v is %q, error %v", r, frame.State, err)
				}
				if name := unworded(frame.HTML); name != "" {
					t.Errorf("%+v lacks %s", r, name)
				}
				if id := repeatedID(frame.HTML); id != "" {
					t.Errorf("%+v has two elements with the id %s", r, id)
				}
			}
		})
	}
}

func repeatedID(html string) string {
	seen := map[string]bool{}
	for _, rest := range strings.Split(html, ` id="`)[1:] {
		id, _, _ := strings.Cut(rest, `"`)
		if seen[id] {
			return id
		}
		seen[id] = true
	}
	return ""
}

// View state comes from the link, so any text may arrive. Each parameter that a
// page's controls can set is tried at values that no control would give it.
func TestAnyViewStateIsDrawnAndStaysText(t *testing.T) {
	const markup = `"><img src=x>`
	for _, page := range pages.All() {
		t.Run(page.Experiment, func(t *testing.T) {
			t.Parallel()
			app, _ := New(nil)
			render := func(l link.Link) string {
				app.sent = kit.Sheet{}
				frame, err := app.Render(t.Context(), Request{Link: l.String()})
				if name := unworded(frame.HTML); err != nil || name != "" || strings.Contains(frame.HTML, "<img") {
					t.Errorf("%s gives error %v, lacks %q, or shows markup", l, err, name)
				}
				return frame.HTML
			}
			start := link.Link{Path: page.Experiment}
			tried := map[string]bool{}
			for _, rest := range strings.Split(render(start), ` data-`)[1:] {
				kind, value, _ := strings.Cut(rest, `="`)
				value, _, _ = strings.Cut(value, `"`)
				set := link.Parse("?" + html.UnescapeString(value))
				for _, name := range set.Names() {
					if kind != "set" && kind != "param" || !link.IsView(name) || tried[name] {
						continue
					}
					tried[name] = true
					for _, odd := range []string{set.Get(name), "-1", "99999999", "1e999", markup} {
						render(start.Merge(set).With(name, odd))
					}
				}
			}
			e, _ := lab.Find(page.Experiment)
			for _, k := range e.Knobs {
				if k.Kind == lab.Text {
					render(start.With(k.Name, markup))
				}
			}
		})
	}
}

func TestAPageIsTheSameWhateverWasDrawnBefore(t *testing.T) {
	app, _ := New(nil)
	for _, hash := range []string{
		"#/generate", "#/generate?p_stale=0.5", "#/generate?p_stale=x", "#/generate?p_stale=x&lang=zh", "#/world", "#/generate",
		"#/sweep?of=world&values=1", "#/sweep?of=solve&values=1", "#/evaluate", "#/evaluate?score=length",
	} {
		_, _ = app.Render(t.Context(), Request{Link: hash})
		fresh, _ := New(nil)
		_, _ = fresh.Render(t.Context(), Request{Link: hash})
		if got := app.sent.HTML(); !strings.Contains(got, `id="more-knobs"`) || got != fresh.sent.HTML() {
			t.Errorf("%s differs from a fresh page", hash)
		}
	}
}

func TestAMovedKnobSendsOnlyWhatChanged(t *testing.T) {
	app, _ := New(nil)
	var frame Frame
	for _, hash := range []string{"#/generate?entity=1", "#/generate?entity=1&ui.reveal=1"} {
		frame, _ = app.Render(t.Context(), Request{Link: hash})
	}
	if frame.HTML != "" || frame.Regions["figure"] == "" || frame.Regions["main-knobs"] != "" {
		t.Errorf("the second frame has %d bytes of page and %d regions", len(frame.HTML), len(frame.Regions))
	}
}

func TestLinksThatThePageMakesSpellOutTheCalibratedKnobs(t *testing.T) {
	l := link.Parse(draw(t, Request{Link: "#/audit"}).Link)
	if !l.Has("scorer") || !l.Has("min_score") {
		t.Errorf("got %s", l)
	}
}

func TestAHaltedLinkKeepsItsControls(t *testing.T) {
	frame := draw(t, Request{Link: "#/factuality?runs=777", Halt: "crashed"})
	if frame.State != "error" || !strings.Contains(frame.HTML, `data-current="777"`) || strings.Contains(frame.HTML, "data-metric") {
		t.Errorf("the state is %s", frame.State)
	}
}
