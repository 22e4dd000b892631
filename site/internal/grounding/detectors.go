package grounding

import (
	"math"
	"slices"
	"sort"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"groundlab/engine/detect"
	"groundlab/engine/world"
	"groundlab/site/internal/kit"
)

// This file holds what the pages of the simulated detectors share. Each shows the
// detector's working on one person, and its results lead to further people.

// workingID is the element that shows the working.
const workingID = "working-example"

// workingHead names the person whose answer is shown, and steps to the others.
func workingHead(c *kit.Ctx, w *world.World, title string, extra ...g.Node) g.Node {
	entity, people := c.Knobs.Int("entity"), len(w.Entities)
	step := func(id, sign string, to int) g.Node {
		return kit.Button(sign, h.ID(id+"-person"), h.Aria("label", c.T("detector."+id)), kit.Tip(c.T("detector."+id)), kit.Set("entity", to))
	}
	return kit.Div("working-head", h.ID(workingID), h.H2(g.Text(c.T(title, "name", w.Entities[entity].Name))), g.Group(extra),
		g.If(c.CanMove("entity"), kit.Span("pager", step("previous", "‹", (entity+people-1)%people), step("next", "›", (entity+1)%people))))
}

// showCase is the attributes that turn to the next of some people, or nil if there
// are none. They are in ascending order.
func showCase(c *kit.Ctx, people []int) g.Node {
	if len(people) == 0 {
		return nil
	}
	next := sort.SearchInts(people, c.Knobs.Int("entity")+1)
	return g.Group{kit.Set("entity", people[next%len(people)]), kit.Reveal(workingID)}
}

// defined reports whether a sentence can give all these figures.
func defined(figures ...float64) bool { return !slices.ContainsFunc(figures, math.IsNaN) }

// visiblyAbove reports whether a is more than b as a format shows them.
func visiblyAbove(c *kit.Ctx, a, b float64, format string) bool {
	return a > b && c.Num(a, format) != c.Num(b, format)
}

// english marks the world's text, which is not translated.
func english(children ...g.Node) g.Node { return h.Span(h.Lang("en"), g.Group(children)) }

func headings(titles ...string) g.Node {
	return g.Map(titles, func(title string) g.Node { return h.Th(g.Attr("scope", "col"), g.Text(title)) })
}

// truthBadge says that a claim is true, or else why it is not.
func truthBadge(c *kit.Ctx, claim world.Claim) g.Node {
	if claim.True {
		return kit.Badge(kit.Good, "✓ "+c.T("cause.none"))
	}
	cause := "cause." + claim.Cause().String()
	return kit.Span("badge bad", kit.Tip(c.T(cause+".help")), g.Text("✗ "+c.T(cause)))
}

// labelLook returns the sign and the tone of a judge's label.
func labelLook(l detect.Label) (string, kit.Tone) {
	return [...]string{"·", "✓", "✗"}[l], [...]kit.Tone{kit.Plain, kit.Good, kit.Bad}[l]
}

// tile is one small cell of a grid, whose tip says what its sign means.
func tile(tone kit.Tone, sign, tip string) g.Node {
	return kit.Span("tile "+string(tone), h.Role("img"), h.Aria("label", tip), kit.Tip(tip), g.Text(sign))
}

func tileKey(tone kit.Tone, sign, meaning string) g.Node {
	return h.Span(kit.Span("tile "+string(tone), g.Text(sign)), g.Text(" "+meaning))
}
