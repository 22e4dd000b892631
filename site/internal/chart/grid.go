package chart

import (
	"math"
	"slices"
	"strings"

	g "maragu.dev/gomponents"

	"groundlab/site/internal/kit"
)

// Grid is rows × columns of cells, each of one of a few kinds. The cells of a
// kind are one element, so thousands cost little. A cell with a tip or a click
// is an element of its own: on a large grid, give those to the headings instead.
// Columns that do not fit the width go on in a further band below.
type Grid struct {
	ID, Title string // as in a [Plot]
	Kinds     []CellKind
	// Cells holds the rows, which may differ in length.
	Cells [][]Cell
	// Rows and Columns are optional. A label that would overlap the last is left out.
	Rows, Columns []Heading
	// XTitle stands under the grid, and says what the columns are.
	XTitle string
	Half   bool
}

// CellKind is an entry in the legend of a [Grid]. One with no name is left out of it.
type CellKind struct {
	Name  string
	Color Color
	Pale  bool
	// Struck draws a slash through its cells, so that they differ in more than colour.
	Struck bool
}

// Cell is one cell of a [Grid].
type Cell struct {
	Kind   int // an index into Kinds; any other leaves a gap
	Tip    string
	Click  g.Node // attributes such as [kit.Set]
	Chosen bool
}

// Heading names a row or column. Its tip and click cover all of that row or column.
type Heading struct {
	Label  string
	Tip    string
	Click  g.Node
	Chosen bool
}

const (
	smallestCell = 7.0
	largestCell  = 30.0
)

// gridSheet is a grid that is being drawn.
type gridSheet struct {
	Grid
	left, top        float64
	wide, tall       float64 // from one cell to the next
	head             float64 // the room for the columns' labels
	columns, perBand int
}

// Draw draws the grid.
func (d Grid) Draw(c *kit.Ctx) g.Node {
	width, height := size(c, d.Half)
	keys, top := legend(d.keys(), width)
	s := d.layout(width, height+60, top+4)
	bottom := s.top + float64(s.bands())*s.bandHeight()
	var title g.Node
	if d.XTitle != "" {
		lines := wrap(d.XTitle, width-s.left)
		title = lines.draw(s.left, bottom+8, "start")
		bottom += lineStep + lines.extra()
	}
	rings, targets := s.targets()
	return figure(c, d.ID, d.Title, width, bottom+14, keys, s.cells(), faint(s.rowLabels(), s.columnLabels(width), title),
		g.If(rings != "", whisker(rings)), el("g", "class", "targets", "fill", "transparent")(targets))
}

func (d Grid) keys() []key {
	var keys []key
	for i, k := range d.Kinds {
		if k.Name != "" {
			keys = append(keys, key{k.Name, func(x, y float64) g.Node { return k.draw(i, box(x+8, y-7, 14, 14), segment(x+8, y+7, x+22, y-7)) }})
		}
	}
	return keys
}

// layout sizes the cells to fill the width and, if they can, to keep within the height.
func (d Grid) layout(width, height, top float64) gridSheet {
	s := gridSheet{Grid: d, left: 2, top: top, columns: 1}
	for _, row := range d.Cells {
		s.columns = max(s.columns, len(row))
	}
	for _, row := range d.Rows {
		if row.Label != "" {
			s.left = max(s.left, min(textWidth(row.Label), width/3)+10)
		}
	}
	if slices.ContainsFunc(d.Columns, func(h Heading) bool { return h.Label != "" }) {
		s.head = lineStep
	}
	room := width - s.left - 2
	bands := int(math.Ceil(float64(s.columns) * smallestCell / room))
	s.perBand = (s.columns + bands - 1) / bands
	s.wide = min(room/float64(s.perBand), 4*largestCell)
	s.tall = max(smallestCell, min(height/float64(max(1, bands*len(d.Cells))), largestCell, 2*s.wide))
	if s.head == 0 { // with no labels to make room for, cells are about square
		s.wide = min(s.wide, 2*s.tall)
	}
	return s
}

func (s gridSheet) bands() int { return (s.columns + s.perBand - 1) / s.perBand }

func (s gridSheet) bandHeight() float64 { return s.head + float64(len(s.Cells))*s.tall + 8 }

func (s gridSheet) corner(row, column int) (x, y float64) {
	band, place := column/s.perBand, column%s.perBand
	return s.left + float64(place)*s.wide, s.top + float64(band)*s.bandHeight() + s.head + float64(row)*s.tall
}

// gap is the space between cells.
func (s gridSheet) gap() float64 { return max(1, min(s.wide, s.tall)/10) }

func box(x, y, width, height float64) string {
	return "M" + coordinate(x) + " " + coordinate(y) + "h" + coordinate(width) + "v" + coordinate(height) + "h-" + coordinate(width) + "z"
}

func (k CellKind) draw(i int, boxes, slashes string) g.Node {
	opacity := "1"
	if k.Pale {
		opacity = "0.25"
	}
	return k.Color.or(i).group(filled(boxes, opacity),
		g.If(k.Struck && slashes != "", el("path", "class", "hatch", "d", slashes, "stroke", paper, "stroke-opacity", "0.7")()))
}

func (s gridSheet) cells() g.Node {
	boxes, slashes := make([]strings.Builder, len(s.Kinds)), make([]strings.Builder, len(s.Kinds))
	width, height := s.wide-s.gap(), s.tall-s.gap()
	for row, cells := range s.Cells {
		for column, cell := range cells {
			if cell.Kind < 0 || cell.Kind >= len(s.Kinds) {
				continue
			}
			x, y := s.corner(row, column)
			boxes[cell.Kind].WriteString(box(x, y, width, height))
			if s.Kinds[cell.Kind].Struck {
				slashes[cell.Kind].WriteString(segment(x, y+height, x+width, y))
			}
		}
	}
	var out g.Group
	for i, k := range s.Kinds {
		out = append(out, k.draw(i, boxes[i].String(), slashes[i].String()))
	}
	return out
}

func (s gridSheet) rowLabels() g.Node {
	var out g.Group
	for band := range s.bands() {
		taken := 0.0
		for row, heading := range s.Rows {
			_, y := s.corner(row, band*s.perBand)
			if heading.Label != "" && y >= taken {
				out = append(out, label(s.left-8, y+s.tall/2+3.5, "end", fit(heading.Label, s.left-9)))
				taken = y + 11
			}
		}
	}
	return el("g", "font-size", max(11, min(s.tall, fontSize)))(out)
}

// columnLabels centres a label that fits over its column. A longer one starts
// there, and so can name the run of columns that follows.
func (s gridSheet) columnLabels(width float64) g.Node {
	var out g.Group
	taken := 0.0
	for column, heading := range s.Columns {
		x, y := s.corner(0, column)
		if column%s.perBand == 0 {
			taken = 0
		}
		words := heading.Label
		if s.wide >= largestCell && column+1 < len(s.Columns) && s.Columns[column+1].Label != "" {
			words = fit(words, s.wide-3)
		}
		need := textWidth(words)
		x = min(x+max(0, (s.wide-s.gap()-need)/2), width-need)
		if words != "" && x >= taken {
			out = append(out, label(x+need/2, y-6, "middle", words))
			taken = x + need + 3
		}
	}
	return out
}

// targets gives the outlines of what is chosen, and what can be pointed at.
func (s gridSheet) targets() (rings string, targets g.Group) {
	cover := func(h Heading, row, column, rows, columns int) {
		x, y := s.corner(row, column)
		x, y = x-s.gap()/2, y-s.gap()/2
		width, height := float64(columns)*s.wide, float64(rows)*s.tall
		if h.Chosen {
			rings += box(x, y, width, height)
		}
		if h.Tip != "" || h.Click != nil {
			targets = append(targets, el("rect", "x", x, "y", y, "width", width, "height", height)(g.If(h.Tip != "", kit.Tip(h.Tip)), h.Click))
		}
	}
	for row, heading := range s.Rows {
		for first := 0; first < s.columns; first += s.perBand {
			cover(heading, row, first, 1, min(s.perBand, s.columns-first))
		}
	}
	for column, heading := range s.Columns {
		cover(heading, 0, column, len(s.Cells), 1)
	}
	for row, cells := range s.Cells {
		for column, cell := range cells {
			cover(Heading{Tip: cell.Tip, Click: cell.Click, Chosen: cell.Chosen}, row, column, 1, 1)
		}
	}
	return rings, targets
}
