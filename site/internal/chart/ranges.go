package chart

import (
	g "maragu.dev/gomponents"

	"groundlab/site/internal/kit"
)

// Ranges is labelled rows that each hold one estimate with its interval, which
// may be negative.
type Ranges struct {
	ID, Title string // as in a [Plot]
	X         Axis
	Rows      []Range
	// Rules cross all the rows, at values of X.
	Rules []Rule
	// Left and Right say what the two ends of the axis mean.
	Left, Right string
	Half        bool
}

// Range is one row of [Ranges]. Its interval is drawn if Low < High.
type Range struct {
	Label            string
	Value, Low, High float64
	// Words stand after the label, in place of the bare figures.
	Words string
	Color Color
}

// Draw draws each row as a dot on a thick line.
func (r Ranges) Draw(c *kit.Ctx) g.Node {
	const rowHeight = 50.0
	width, _ := size(c, r.Half)
	x := newScale(r.X, r.extents(), max(4, int(width/110)))
	x.from, x.to = 24, width-24
	top := 4.0
	if len(r.Rules) > 0 || r.Left != "" {
		top += lineStep
	}
	bottom := top + rowHeight*float64(len(r.Rows)) + 4

	lines := ""
	var marks, words, small, targets g.Group
	for i, at := range x.Ticks {
		lines += segment(x.at(at), top, x.at(at), bottom)
		small = append(small, label(x.at(at), bottom+15, "middle", x.tick(c, i)))
	}
	for _, rule := range r.Rules {
		rule.Vertical = true
		marks = append(marks, canvas{c, x, scale{high: 1, from: bottom, to: top - lineStep}}.rule(rule))
	}
	for i, row := range r.Rows {
		if row.Words == "" {
			row.Words = x.estimate(c, row.Value, row.Low, row.High)
		}
		y := top + rowHeight*float64(i)
		caption := fit(row.Label, width-textWidth(row.Words)-16) + ": " + row.Words
		middle := width / 2
		if x.holds(row.Value) {
			middle = x.at(row.Value)
		}
		marks = append(marks, row.Color.or(i).group(row.draw(x, y+34)))
		half := textWidth(caption) / 2
		words = append(words, label(max(half, min(middle, width-half)), y+18, "middle", caption))
		targets = append(targets, el("rect", "x", 0.0, "y", y, "width", width, "height", rowHeight)(kit.Tip(row.Label+"\n"+row.Words)))
	}
	if r.Left != "" {
		small = append(small, label(2, 14, "start", "← "+fit(r.Left, width/2-24)), label(width-2, 14, "end", fit(r.Right, width/2-24)+" →"))
	}
	return figure(c, r.ID, r.Title, width, bottom+39, gridLines(lines), marks,
		inked(el("g", "class", "halo", "stroke", paper, "stroke-width", 5.0, "paint-order", "stroke")(words)),
		faint(small, label(width/2, bottom+34, "middle", fit(r.X.Title, width))), el("g", "class", "targets", "fill", "transparent")(targets))
}

func (r Ranges) extents() []float64 {
	var reach []float64
	for _, rule := range r.Rules {
		reach = append(reach, rule.At)
	}
	for _, row := range r.Rows {
		reach = append(reach, row.Value)
		if row.Low < row.High {
			reach = append(reach, row.Low, row.High)
		}
	}
	return reach
}

func (r Range) draw(x scale, y float64) g.Node {
	dot := g.If(x.holds(r.Value), el("circle", "cx", x.at(r.Value), "cy", y, "r", 7.0, "fill", "currentColor")())
	if !(r.Low < r.High) {
		return dot
	}
	return g.Group{el("path", "d", segment(x.at(r.Low), y, x.at(r.High), y), "stroke", "currentColor", "stroke-width", 10.0, "stroke-opacity", "0.35")(), dot}
}
