package chart

import (
	"math"
	"slices"

	g "maragu.dev/gomponents"

	"groundlab/site/internal/kit"
)

// Plot is series of points on two axes.
type Plot struct {
	// ID is unique on the page. It names the saved file, and pairs the chart with
	// its pinned self.
	ID     string
	Title  string // for screen readers and the saved file
	X, Y   Axis
	Series []Series
	Rules  []Rule
	// Half draws it for half of the width, as in [kit.Columns] or a half section.
	Half bool
	// Low draws it less tall, for a figure that holds more than this plot.
	Low bool
}

const lowPlot = 165.0

// Kind is how a series is drawn.
type Kind int

// The kinds. A Line has markers if it has few points, and an interval is a band
// around it. Dots and Columns have whiskers.
const (
	Line Kind = iota
	Steps
	Dots
	Columns
)

// Series is one line or set of marks. One with no name is left out of the legend.
type Series struct {
	Name   string
	Kind   Kind
	Color  Color
	Dashed bool // for an exact value or a baseline; it has no markers
	Points []Point
}

// Point is one value. A NaN leaves a gap. One whose X is +Inf is a limit, and
// stands alone above a last tick, ∞.
type Point struct {
	X, Y float64
	// Low and High are Y's interval, drawn if Low < High.
	Low, High float64
	// Tip replaces the tip that is made from the values.
	Tip string
	// Click holds attributes such as [kit.Set].
	Click g.Node
	// Chosen rings the point.
	Chosen bool
	// Label stands above the point and to its left or, if Under, below and to its right,
	// which is where a rising line leaves room.
	Label string
	Under bool
}

// Rule is a labelled line across the plot, at a value of Y or, if Vertical, of X.
type Rule struct {
	At       float64
	Vertical bool
	Label    string
	Color    Color // gray unless set
}

// canvas is a plot that is being drawn.
type canvas struct {
	*kit.Ctx
	x, y scale
}

// Draw draws the plot, over its pinned self if there is one.
func (p Plot) Draw(c *kit.Ctx) g.Node {
	c.Drawn[p.ID] = p
	pinned, _ := c.Pinned[p.ID].(Plot)
	if pinned.X.Title != p.X.Title || pinned.Y.Title != p.Y.Title {
		pinned = Plot{} // on other axes it would mislead
	}
	width, height := size(c, p.Half)
	if p.Low {
		height = min(height, lowPlot)
	}
	keys, top := legend(p.keys(c, len(pinned.Series) > 0), width)
	top += 26 + wrap(p.Y.Title, width).extra() // the Y axis' title stands above it, where it can be read upright

	v := p.canvas(c, pinned, width)
	left := 0.0
	for i := range v.y.Ticks {
		left = max(left, textWidth(v.y.tick(c, i))+10)
	}
	v.x.from, v.x.to, v.y.from, v.y.to = left+6, width-20, top+height, top

	var behind, front g.Group
	for i, s := range pinned.Series {
		behind = append(behind, s.Color.or(i).group(v.marks(s, i, pinned.Series, false)))
	}
	for i, s := range p.Series {
		front = append(front, s.Color.or(i).group(v.marks(s, i, p.Series, true)))
	}
	return figure(c, p.ID, p.Title, width, top+height+42+wrap(p.X.Title, width).extra(), keys, v.axes(width),
		g.If(len(behind) > 0, el("g", "class", "pinned", "opacity", ghost)(behind)),
		front, g.Map(p.Rules, v.rule), v.pointLabels(p.Series), v.tips(p.Series, pinned.Series))
}

func (p Plot) canvas(c *kit.Ctx, pinned Plot, width float64) canvas {
	var xs, ys []float64
	for _, plot := range []Plot{p, pinned} {
		for _, s := range plot.Series {
			for _, point := range s.Points {
				xs, ys = append(xs, point.X), append(ys, point.Y)
				if point.Low < point.High {
					ys = append(ys, point.Low, point.High)
				}
				if s.Kind == Columns {
					half := spacing(s.Points) / 2
					xs, ys = append(xs, point.X-half, point.X+half), append(ys, 0)
				}
			}
		}
	}
	for _, r := range p.Rules {
		if r.Vertical {
			xs = append(xs, r.At)
		} else {
			ys = append(ys, r.At)
		}
	}
	x := newScale(p.X.reaching(pinned.X), xs, max(5, int(width/85)))
	if slices.Contains(xs, math.Inf(1)) {
		x.addInfinity()
	}
	return canvas{c, x, newScale(p.Y, ys, 5)}
}

func (p Plot) keys(c *kit.Ctx, pinned bool) []key {
	var keys []key
	for i, s := range p.Series {
		if s.Name != "" {
			keys = append(keys, key{s.Name, func(x, y float64) g.Node { return s.Color.or(i).group(s.swatch(i, x, y)) }})
		}
	}
	if !pinned {
		return keys
	}
	line := func(opacity string) func(x, y float64) g.Node {
		return func(x, y float64) g.Node {
			return Gray.group(el("path", "d", segment(x, y, x+22, y), "stroke", "currentColor", "stroke-width", 2.2, "opacity", opacity)())
		}
	}
	current, earlier := conditions(c)
	if current != "" {
		keys = append(keys, key{current, line("1")})
	}
	return append(keys, key{earlier, line(ghost)})
}

func (v canvas) axes(width float64) g.Node {
	lines := ""
	var ticks g.Group
	for i, at := range v.y.Ticks {
		y := v.y.at(at)
		lines += segment(v.x.from, y, v.x.to, y)
		ticks = append(ticks, label(v.x.from-8, y+4.5, "end", v.y.tick(v.Ctx, i)))
	}
	marks, taken := segment(v.x.from, v.y.from, v.x.to, v.y.from), -1.0
	for i, at := range v.x.Ticks {
		x, words := v.x.at(at), v.x.tick(v.Ctx, i)
		marks += segment(x, v.y.from, x, v.y.from+4)
		half := textWidth(words) / 2
		x = max(half, min(x, width-half))
		if x-half > taken {
			ticks, taken = append(ticks, label(x, v.y.from+18, "middle", words)), x+half+6
		}
	}
	above := wrap(v.y.Title, width)
	return g.Group{gridLines(lines), el("path", "class", "axis", "stroke", muted, "d", marks)(), faint(ticks,
		above.draw(2, v.y.to-13-above.extra(), "start"), wrap(v.x.Title, width).draw(width/2, v.y.from+37, "middle"))}
}

// pointLabels writes the points' labels, each in its series' colour and within the plot.
func (v canvas) pointLabels(series []Series) (out g.Group) {
	for i, s := range series {
		for _, p := range s.Points {
			if p.Label == "" || !v.shows(p) {
				continue
			}
			wide := boldWidth * textWidth(p.Label)
			x, y := v.x.at(p.X)-wide-8, v.y.at(p.Y)-12
			if p.Under {
				x, y = v.x.at(p.X)+8, v.y.at(p.Y)+13
			}
			words := label(max(v.x.from, min(x, v.x.to-wide)), max(v.y.to+4, min(y, v.y.from-4)), "start", p.Label)
			out = append(out, s.Color.or(i).group(haloed(el("g", "font-weight", "600")(words))))
		}
	}
	return out
}

// haloed writes in the current colour, clear of the lines behind.
func haloed(words g.Node) g.Node {
	return el("g", "class", "halo", "fill", "currentColor", "stroke", paper, "stroke-width", 3.0, "paint-order", "stroke")(words)
}

func (v canvas) rule(r Rule) g.Node {
	if r.Vertical && !v.x.holds(r.At) || !r.Vertical && !v.y.holds(r.At) {
		return nil
	}
	y := v.y.at(r.At)
	d, words := segment(v.x.from, y, v.x.to, y), label(v.x.to-2, max(y-5, v.y.to-4), "end", r.Label)
	if x := v.x.at(r.At); r.Vertical {
		d, words = segment(x, v.y.from, x, v.y.to), label(x+5, v.y.to+13, "start", r.Label)
		if x+5+textWidth(r.Label) > v.x.to {
			words = label(x-5, v.y.to+13, "end", r.Label)
		}
	}
	return r.Color.or(int(Gray)-1).group(
		el("path", "d", d, "stroke", "currentColor", "stroke-width", 1.3, "stroke-dasharray", "4 4")(), haloed(words))
}
