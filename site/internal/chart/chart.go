// Package chart draws SVG charts. Each carries its own legend and its light
// colours as attributes, so that the element alone is a file for a slide; the
// page's style sheet recolours it by class for the dark theme.
package chart

import (
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"groundlab/site/internal/kit"
)

// Color is a series' colour. The zero value takes the next in order.
type Color int

// The colours, which people with a colour vision deficiency can tell apart.
// Each comes with its own marker and hatching.
const (
	Blue Color = iota + 1
	Orange
	Green
	Purple
	Red
	Teal
	Brown
	Gray
)

func (c Color) or(index int) Color {
	if c == 0 {
		return Color(index%int(Gray) + 1)
	}
	return c
}

// group sets the colour that its children draw in, as currentColor.
func (c Color) group(children ...g.Node) g.Node {
	hex := [...]string{"#2563c9", "#d9730d", "#17865a", "#8a4fd0", "#cf3a4a", "#0f8f9e", "#8a6534", "#7a8291"}[c-1]
	return el("g", "class", "c"+strconv.Itoa(int(c)), "color", hex)(children...)
}

const (
	fontSize = 13.0
	lineStep = 19.0
	ink      = "#1d2330"
	muted    = "#5b6372"
	grid     = "#e4e6ea"
	paper    = "#ffffff"
	// ghost is the opacity of a pinned result.
	ghost = "0.38"
)

// size is a chart's width in its own units, which are about a pixel each where
// it is shown, and the height of its plot.
func size(c *kit.Ctx, half bool) (width, height float64) {
	switch {
	case c.Narrow:
		return 330, 210
	case c.Embed && half:
		return 350, 190
	case c.Embed:
		return 720, 190
	case half:
		return 410, 220
	}
	return 840, 240
}

// el starts an SVG element from pairs of an attribute and its value.
func el(name string, pairs ...any) func(...g.Node) g.Node {
	attributes := make(g.Group, 0, len(pairs)/2)
	for i := 0; i < len(pairs); i += 2 {
		value, isText := pairs[i+1].(string)
		if !isText {
			value = coordinate(pairs[i+1].(float64))
		}
		attributes = append(attributes, g.Attr(pairs[i].(string), value))
	}
	return func(children ...g.Node) g.Node { return g.El(name, attributes, g.Group(children)) }
}

func coordinate(x float64) string { return strconv.FormatFloat(x, 'f', 1, 64) }

func label(x, y float64, anchor, words string) g.Node {
	return el("text", "x", x, "y", y, "text-anchor", anchor)(g.Text(words))
}

func inked(children ...g.Node) g.Node { return el("g", "class", "ink", "fill", ink)(children...) }

func faint(children ...g.Node) g.Node { return el("g", "class", "faint", "fill", muted)(children...) }

func segment(x1, y1, x2, y2 float64) string {
	return "M" + coordinate(x1) + " " + coordinate(y1) + "L" + coordinate(x2) + " " + coordinate(y2)
}

func gridLines(d string) g.Node { return el("path", "class", "grid", "stroke", grid, "d", d)() }

// textWidth estimates how wide words are drawn, as the engine cannot ask the font.
func textWidth(words string) float64 {
	width := 0.0
	for _, r := range words {
		switch {
		case r >= 0x2E80:
			width += fontSize
		case strings.ContainsRune("mwMW%", r):
			width += 0.92 * fontSize
		case strings.ContainsRune(" iljft.,:;'()", r):
			width += 0.34 * fontSize
		default:
			width += 0.62 * fontSize
		}
	}
	return width
}

// fit shortens words to a width.
func fit(words string, width float64) string {
	if textWidth(words) <= width {
		return words
	}
	used := fontSize
	for at, r := range words {
		used += textWidth(string(r))
		if used > width {
			return words[:at] + "…"
		}
	}
	return words
}

// key is an entry of a legend. swatch draws it 22 units wide from (x, y).
type key struct {
	name   string
	swatch func(x, y float64) g.Node
}

// legend flows keys into lines across the top, and returns their height.
func legend(keys []key, width float64) (g.Node, float64) {
	if len(keys) == 0 {
		return nil, 0
	}
	var swatches, names g.Group
	x, y := 2.0, 10.0
	for _, k := range keys {
		name := wrap(k.name, width-32)
		need := 28 + name.width()
		if x > 2 && x+need > width {
			x, y = 2, y+lineStep
		}
		swatches, names = append(swatches, k.swatch(x, y)), append(names, name.draw(x+28, y+4.5, "start"))
		x += need + 14
		if len(name) > 1 {
			x, y = width, y+name.extra()
		}
	}
	return g.Group{swatches, inked(names)}, y + 14
}

// figure wraps a drawing. The chart is one stop for the Tab key, and the arrow
// keys then move among its tips.
func figure(c *kit.Ctx, id, title string, width, height float64, drawing ...g.Node) g.Node {
	save := func(kind, name string) g.Node {
		return kit.Quiet(name, g.Attr("data-export", kind), h.Aria("label", c.T("site.save_chart", "chart", title, "kind", name)))
	}
	return h.Figure(h.Class("chart"), h.ID("chart-"+id), Saved(c, id),
		el("svg", "viewBox", "0 0 "+coordinate(width)+" "+coordinate(height), "role", "img", "aria-label", title, "tabindex", "0",
			"font-size", fontSize, "font-family", "Inter, system-ui, 'Segoe UI', 'PingFang SC', 'Microsoft YaHei', sans-serif", "fill", "none")(drawing...),
		kit.Div("chart-tools", c.Pin(), save("svg", "SVG"), save("png", "PNG")))
}
