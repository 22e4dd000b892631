package chart

import (
	"math"

	g "maragu.dev/gomponents"

	"groundlab/site/internal/kit"
)

// Sketch is a plot on which the reader draws a line, through evenly spaced stops.
// Its Y axis is fixed by Min and Max, whatever the values.
type Sketch struct {
	ID, Title string // as in a [Plot]
	// X names the stops, and Y is the range.
	X, Y Axis
	// Known and Guess have a value for each stop, or NaN. Both start from the first.
	Known, Guess         []float64
	KnownName, GuessName string
	// Open gives the guess its handles, and Invite is words that stand on the plot.
	Open   bool
	Invite string
	// Low leaves room for another figure below.
	Half, Low bool
}

// Draw draws the sketch. The rectangle marked data-area is the plot's, for the shim to follow a pointer on.
func (s Sketch) Draw(c *kit.Ctx) g.Node {
	width, height := size(c, s.Half)
	switch {
	case s.Low:
		height = 110
	case c.Narrow:
		height = 170
	case c.Embed:
		height = 240
	default:
		height *= 1.25
	}
	known, guess := Series{Name: s.KnownName, Color: Blue}, Series{Name: s.GuessName, Color: Orange, Dashed: true}
	for i := range s.X.Names {
		s.X.Ticks = append(s.X.Ticks, float64(i))
		known.Points = append(known.Points, Point{X: float64(i), Y: s.Known[i]})
		guess.Points = append(guess.Points, Point{X: float64(i), Y: s.Guess[i]})
	}
	keys, top := legend(Plot{Series: []Series{known, guess}}.keys(c, false), width)
	top += 6
	for i := range 5 {
		s.Y.Ticks = append(s.Y.Ticks, s.Y.Min+(s.Y.Max-s.Y.Min)*float64(i)/4)
	}
	v := canvas{c, newScale(s.X, nil, 0), newScale(s.Y, nil, 0)}
	v.x.from, v.x.to, v.y.from, v.y.to = 50, width-20, top+height, top

	var handles g.Group
	for i, p := range guess.Points[1:] {
		if radius := 3.5; !math.IsNaN(p.Y) {
			if s.Open {
				radius = 8
			}
			handles = append(handles, el("circle", "class", "handle", "cx", v.x.at(float64(i+1)), "cy", v.y.at(p.Y), "r", radius, "fill", "currentColor")())
		}
	}
	area := el("rect", "data-area", "", "x", v.x.from, "y", v.y.to, "width", v.x.to-v.x.from, "height", height)()
	return figure(c, s.ID, s.Title, width, top+height+42, keys, area, v.axes(width),
		g.If(s.Invite != "", faint(label((v.x.from+v.x.to)/2, s.emptySide(v), "middle", s.Invite))),
		Orange.group(v.marks(guess, 1, nil, false), handles), Blue.group(v.marks(known, 0, nil, false)))
}

// emptySide is a height at which words keep clear of a line that is still flat.
func (s Sketch) emptySide(v canvas) float64 {
	y := v.y.at(s.Known[0])
	if y-v.y.to > 60 {
		return y - 24
	}
	return y + 34
}
