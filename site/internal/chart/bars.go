package chart

import (
	"math"
	"slices"

	g "maragu.dev/gomponents"

	"groundlab/site/internal/kit"
)

// Bars is labelled rows of horizontal bars, with one bar in a row for each key.
type Bars struct {
	ID, Title string // as in a [Plot]
	X         Axis
	// Keys name the bars of a row. With none, each row has one bar.
	Keys []Key
	Rows []Row
	// Stacked puts a row's bars end to end.
	Stacked bool
	Half    bool
	// Rules cross all the rows, at values of X.
	Rules []Rule
}

// Key is an entry in the legend of [Bars].
type Key struct {
	Name  string
	Color Color
}

// Row is one label and its bars.
type Row struct {
	Label string
	Bars  []Bar
	// Chosen writes the label in bold.
	Chosen bool
}

// Bar is one value, which is not negative. A NaN is written as undefined.
type Bar struct {
	Value float64
	// Low and High are its interval, drawn if Low < High.
	Low, High float64
	Color     Color  // replaces its key's
	Note      string // a further line for its tip
	Click     g.Node // attributes such as [kit.Set]
}

// boldWidth is how much wider a bold label is.
const boldWidth = 1.1

// barSheet is a bar chart that is being drawn.
type barSheet struct {
	*kit.Ctx
	Bars
	pinned    Bars
	x         scale
	thickness float64

	marks, words, targets g.Group
}

// Draw draws the bars, with a diamond at each one's pinned value.
func (b Bars) Draw(c *kit.Ctx) g.Node {
	c.Drawn[b.ID] = b
	s := barSheet{Ctx: c, Bars: b, thickness: 26}
	if pinned, _ := c.Pinned[b.ID].(Bars); pinned.X.Title == b.X.Title {
		s.pinned = pinned
	}
	if len(b.Keys) > 1 && !b.Stacked || len(b.Rows) > 6 || c.Narrow {
		s.thickness = 16
	}
	width, _ := size(c, b.Half)
	keys, top := legend(s.keys(), width)

	widest := 0.0
	for _, row := range b.Rows {
		widest = max(widest, textWidth(row.Label))
		if row.Chosen {
			widest = max(widest, boldWidth*textWidth(row.Label))
		}
	}
	above := widest > max(0.36*width, width-400) // a long label stands above its bars
	s.x = newScale(b.X, append(b.extents(), s.pinned.extents()...), max(3, int(width/130)))
	s.x.from, s.x.to = widest+14, width-textWidth(s.x.words(c, s.x.high))-14
	if above {
		s.x.from = 8
	}

	y := top + 6
	if len(b.Rules) > 0 {
		y += lineStep // room for their labels
	}
	for _, row := range b.Rows {
		tall := s.thickness
		if !b.Stacked {
			tall = float64(len(row.Bars))*(s.thickness+2) - 2
		}
		name := label(s.x.from-10, y+tall/2+4.5, "end", row.Label)
		if above {
			room := width - 10
			if row.Chosen {
				room /= boldWidth
			}
			lines := wrap(row.Label, room)
			name, y = lines.draw(s.x.from, y+12, "start"), y+lineStep+lines.extra()
		}
		if row.Chosen {
			name = el("g", "font-weight", "700")(name)
		}
		s.words = append(s.words, name)
		s.row(row, y)
		y += tall + s.thickness*0.6
	}
	lines := ""
	var ticks g.Group
	for i, at := range s.x.Ticks {
		lines += segment(s.x.at(at), top, s.x.at(at), y)
		ticks = append(ticks, label(s.x.at(at), y+15, "middle", s.x.tick(c, i)))
	}
	for _, r := range b.Rules {
		r.Vertical = true
		s.marks = append(s.marks, canvas{c, s.x, scale{high: 1, from: y, to: top}}.rule(r))
	}
	if len(b.Rules) > 0 { // a value may stand across one
		s.words = g.Group{el("g", "class", "halo", "stroke", paper, "stroke-width", 5.0, "paint-order", "stroke")(s.words)}
	}
	title := wrap(b.X.Title, width)
	return figure(c, b.ID, b.Title, width, y+39+title.extra(), keys, gridLines(lines), s.marks, inked(s.words),
		faint(ticks, title.draw(width/2, y+34, "middle")), el("g", "class", "targets", "fill", "transparent")(s.targets))
}

// extents lists how far the bars reach.
func (b Bars) extents() []float64 {
	reach := []float64{0}
	for _, r := range b.Rules {
		reach = append(reach, r.At)
	}
	for _, row := range b.Rows {
		end := 0.0
		for _, v := range row.Bars {
			if !b.Stacked {
				end = 0
			}
			if v.Value == v.Value {
				end += v.Value
			}
			reach = append(reach, end, v.High)
		}
	}
	return reach
}

func (s *barSheet) keys() []key {
	var keys []key
	for i, k := range s.Keys {
		keys = append(keys, key{k.Name, func(x, y float64) g.Node { return k.Color.or(i).group(bar(i, x+3, y-6, 16, 12)) }})
	}
	if len(s.pinned.Rows) > 0 {
		current, earlier := conditions(s.Ctx)
		if current != "" {
			keys = append(keys, key{current, func(x, y float64) g.Node { return Gray.group(bar(0, x+3, y-6, 16, 12)) }})
		}
		keys = append(keys, key{earlier, func(x, y float64) g.Node { return diamond(x+11, y) }})
	}
	return keys
}

func diamond(x, y float64) g.Node {
	return el("path", "class", "pinned ink halo", "d", "M"+coordinate(x)+" "+coordinate(y)+"m0-6l6 6l-6 6l-6-6z", "fill", ink, "stroke", paper)()
}

func (s *barSheet) row(row Row, y float64) {
	var earlier []Bar
	if at := slices.IndexFunc(s.pinned.Rows, func(r Row) bool { return r.Label == row.Label }); at >= 0 {
		earlier = s.pinned.Rows[at].Bars
	}
	var start, earlierEnd float64
	var diamonds g.Group
	for i, v := range row.Bars {
		color, tip := v.Color, row.Label+"\n"
		if i < len(s.Keys) {
			tip += s.Keys[i].Name + ": "
			color = color.or(int(s.Keys[i].Color.or(i)) - 1)
		}
		tip += s.x.estimate(s.Ctx, v.Value, v.Low, v.High)
		end, middle := start, y+s.thickness/2
		if v.Value == v.Value {
			end += v.Value
		}
		left, right := s.x.at(start), s.x.at(end)
		s.marks = append(s.marks, color.or(i).group(bar(i, left, y, right-left, s.thickness)))
		reach := right
		if v.Low < v.High && !s.Stacked {
			reach = max(reach, s.x.at(v.High))
			s.marks = append(s.marks, whisker(segment(s.x.at(v.Low), middle, reach, middle)+
				segment(s.x.at(v.Low), middle-4, s.x.at(v.Low), middle+4)+segment(reach, middle-4, reach, middle+4)))
		}
		if i < len(earlier) && earlier[i].Value == earlier[i].Value {
			earlierEnd += earlier[i].Value
			diamonds = append(diamonds, diamond(s.x.at(earlierEnd), middle))
			if at := s.x.at(earlierEnd); at > reach-6 && at < reach+52 {
				reach = at + 4
			}
			tip += "\n" + s.T("site.pinned") + ": " + s.x.words(s.Ctx, earlier[i].Value)
		}
		if v.Note != "" {
			tip += "\n" + v.Note
		}
		if !s.Stacked {
			s.words = append(s.words, label(reach+6, middle+4.5, "start", s.x.words(s.Ctx, v.Value)))
			right = s.x.to
		} else if i == len(row.Bars)-1 && (math.Abs(end-1) > 1e-9 || s.X.Max > 1) { // shares that sum to one need no total
			s.words = append(s.words, label(right+6, middle+4.5, "start", s.x.words(s.Ctx, end)))
		}
		if right > left {
			s.targets = append(s.targets, el("rect", "x", left, "y", y, "width", right-left, "height", s.thickness)(kit.Tip(tip), v.Click))
		}
		start = end
		if !s.Stacked {
			start, earlierEnd, y = 0, 0, y+s.thickness+2
		}
	}
	s.marks = append(s.marks, diamonds)
}
