package kit

import (
	"bytes"
	"io"
	"slices"
	"strings"

	g "maragu.dev/gomponents"
)

// Region marks an element, whose id it names, as a part that is sent to the
// browser only when it changes. Patching costs by the element, so a moved knob
// should not resend the whole page. Regions may nest.
func Region(id string, element g.Node) g.Node {
	return Still(id, "", func() g.Node { return element })
}

// Still is a region that is not even drawn while its key, which must spell all that
// it depends on, stays the same. An empty key is never the same.
func Still(id, key string, draw func() g.Node) g.Node {
	return g.NodeFunc(func(w io.Writer) error {
		outer, ok := w.(*drawing)
		if !ok {
			return draw().Render(w)
		}
		sheet := outer.earlier.find(id)
		if key == "" || key != sheet.key {
			sheet = Draw(draw(), sheet)
		}
		sheet.id, sheet.key, sheet.at = id, key, outer.Len()
		outer.regions = append(outer.regions, sheet)
		return nil
	})
}

// Part is a region that is a div of the given classes.
func Part(id, class string, children ...g.Node) g.Node {
	return Region(id, Div(class, g.Attr("id", id), g.Group(children)))
}

// Sheet is a drawn page or region: its own HTML, and apart from that its regions.
type Sheet struct {
	outline string
	regions []Sheet

	id, key string
	at      int // where it stands in the outline around it
}

// drawing is a sheet in the making.
type drawing struct {
	bytes.Buffer
	regions []Sheet
	earlier Sheet
}

// Draw draws a node, and takes its still regions from the sheet before.
func Draw(node g.Node, earlier Sheet) Sheet {
	d := drawing{earlier: earlier}
	d.Grow(len(earlier.outline))
	_ = node.Render(&d) // writing to memory cannot fail
	return Sheet{outline: d.String(), regions: d.regions}
}

func (s Sheet) find(id string) Sheet {
	for _, region := range s.regions {
		if region.id == id {
			return region
		}
	}
	return Sheet{}
}

// Blank reports a sheet on which nothing has been drawn.
func (s Sheet) Blank() bool { return s.outline == "" && s.regions == nil }

// HTML gives the sheet with its regions in their places.
func (s Sheet) HTML() string {
	var html strings.Builder
	from := 0
	for _, region := range s.regions {
		html.WriteString(s.outline[from:region.at])
		html.WriteString(region.HTML())
		from = region.at
	}
	return html.String() + s.outline[from:]
}

// Patch adds to changes, by id, the regions that turn an earlier sheet into this
// one. It reports false, and adds none, if the two differ outside their regions.
func (s Sheet) Patch(earlier Sheet, changes map[string]string) bool {
	samePlace := func(a, b Sheet) bool { return a.id == b.id && a.at == b.at }
	if s.outline != earlier.outline || !slices.EqualFunc(s.regions, earlier.regions, samePlace) {
		return false
	}
	for i, region := range s.regions {
		if !region.Patch(earlier.regions[i], changes) {
			changes[region.id] = region.HTML()
		}
	}
	return true
}
