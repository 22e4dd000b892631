// Package diagram draws each track's map: a mechanism with an example flowing through it, and the stops that open its parts.
package diagram

import (
	"fmt"
	"strconv"
	"time"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"groundlab/site/internal/kit"
	"groundlab/site/internal/pages"
	"groundlab/site/internal/track"
)

// Page returns a track's map, as a page of the experiment that gives its example.
func Page(track string) kit.Page {
	return map[string]func() kit.Page{"grounding": groundingPage, "detectors": detectorsPage, "verifier": verifierPage, "audit": auditPage}[track]()
}

// readingTime is how long Play rests on a stage.
const readingTime = 3500 * time.Millisecond

// stage is one part of a mechanism. Its title is the message diagram.ID.
type stage struct {
	id    string
	stops []string // the experiments that are about it
	says  g.Node
	rows  []row
}

// row is one thing that a stage holds. A wire runs to it from each row of the
// stage before that from names.
type row struct {
	words g.Node
	tone  kit.Tone
	from  []int
}

// draw shows the stages up to ui.stage. With none chosen it shows them all, under
// the sentence about the whole.
func draw(c *kit.Ctx, whole g.Node, another g.Node, stages ...stage) kit.View {
	last := len(stages)
	at := c.UIInt("stage", last+1, 1, last+1)
	v := kit.View{Says: whole}
	if at <= last {
		v.Says = stages[at-1].says
	}
	var parts g.Group
	for i, s := range stages {
		class := "flow-stage"
		if i+1 == at {
			class += " now"
		} else if i+1 > at {
			class += " later"
		}
		var incoming g.Node
		if i > 0 {
			incoming = wires(len(stages[i-1].rows), s.rows)
		}
		parts = append(parts, h.Li(h.Class(class),
			kit.Span("flow-title", g.Text(c.T("diagram."+s.id))),
			incoming, kit.Div("flow-rows", g.Map(s.rows, func(r row) g.Node {
				return h.Div(kit.Div("flow-item "+string(r.tone), r.words))
			})), g.If(!c.Embed, kit.Div("flow-stops", g.Attr("data-unsaved"), g.Map(s.stops, func(id string) g.Node { return toStop(c, id) })))))
	}
	v.Figure = g.Group{h.Ol(h.Class("flow"), parts),
		kit.Div("row spread", g.Attr("data-unsaved"), c.Player("ui.stage", at, 1, last+1, 1, readingTime), another)}
	return v
}

// toStop is a link with the stop's number in its track.
func toStop(c *kit.Ctx, id string) g.Node {
	t, _ := track.OfPage(id)
	return h.A(h.Href(c.Link.To(id).Merge(pages.Opening(id)).String()),
		kit.Span("trail-sign", h.Aria("hidden", "true"), g.Text(strconv.Itoa(t.StopOf(id)+1))), g.Text(c.T(id+".nav")))
}

// wires joins two stages, whose rows each share the same height evenly.
func wires(before int, rows []row) g.Node {
	middle := func(i, n int) float64 { return 100 * (float64(i) + 0.5) / float64(n) }
	var paths g.Group
	for to, r := range rows {
		for _, from := range r.from {
			y0, y1 := middle(from, before), middle(to, len(rows))
			paths = append(paths, g.El("path", h.Class(string(r.tone)), g.Attr("d", fmt.Sprintf("M0 %.1fC6 %.1f 4 %.1f 10 %.1f", y0, y0, y1, y1))))
		}
	}
	return g.El("svg", h.Class("flow-wires"), g.Attr("viewBox", "0 0 10 100"), g.Attr("preserveAspectRatio", "none"), h.Aria("hidden", "true"), paths)
}

// every lists the first n rows.
func every(n int) []int {
	all := make([]int, n)
	for i := range all {
		all[i] = i
	}
	return all
}

func verdict(ok bool) kit.Tone {
	if ok {
		return kit.Good
	}
	return kit.Bad
}

func small(words string) g.Node { return h.Small(g.Text(words)) }

// english is the invented world's own text, which the Chinese page shows as it is.
func english(words string) g.Node { return h.Span(h.Lang("en"), g.Text(words)) }
