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
	var marks, words, small, targets g.Group
	top := 4.0
	if r.Left != "" {
		left, right := wrap("← "+r.Left, width/2-8), wrap(r.Right+"\u00a0→", width/2-8)
		small = g.Group{left.draw(2, 14, "start"), right.draw(width-2, 14, "end")}
		top += max(left.extra(), right.extra())
	}
	if len(r.Rules) > 0 || r.Left != "" {
		top += lineStep
	}
	bottom := top
	for i, row := range r.Rows {
		if row.Words == "" {
			row.Words = x.estimate(c, row.Value, row.Low, row.High)
		}
		caption := wrapped{row.Label + ": " + row.Words}
		if caption.width() > width {
			caption = append(wrap(row.Label+":", width), wrap(row.Words, width)...)
		}
		middle, half := width/2, caption.width()/2
		if x.holds(row.Value) {
			middle = x.at(row.Value)
		}
		marks = append(marks, row.Color.or(i).group(row.draw(x, bottom+34+caption.extra())))
		words = append(words, caption.draw(max(half, min(middle, width-half)), bottom+18, "middle"))
		targets = append(targets, el("rect", "x", 0.0, "y", bottom, "width", width, "height", rowHeight+caption.extra())(kit.Tip(row.Label+"\n"+row.Words)))
		bottom += rowHeight + caption.extra()
	}
	bottom += 4

	lines := ""
	for i, at := range x.Ticks {
		lines += segment(x.at(at), top, x.at(at), bottom)
		small = append(small, label(x.at(at), bottom+15, "middle", x.tick(c, i)))
	}
	var rules g.Group
	for _, rule := range r.Rules {
		rule.Vertical = true
		rules = append(rules, canvas{c, x, scale{high: 1, from: bottom, to: top - lineStep}}.rule(rule))
	}
	title := wrap(r.X.Title, width)
	return figure(c, r.ID, r.Title, width, bottom+39+title.extra(), gridLines(lines), rules, marks,
		inked(el("g", "class", "halo", "stroke", paper, "stroke-width", 5.0, "paint-order", "stroke")(words)),
		faint(small, title.draw(width/2, bottom+34, "middle")), el("g", "class", "targets", "fill", "transparent")(targets))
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
