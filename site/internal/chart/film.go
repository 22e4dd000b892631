package chart

import (
	"maps"
	"math"
	"slices"
	"strconv"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"groundlab/site/internal/kit"
)

// Film is a small [DotGrid] at several moments. The style sheet alone plays it, so a
// page that was drawn by the build moves before its engine has started.
type Film struct {
	ID, Title string
	Kinds     []DotKind
	// Blocks stand side by side, and each of their rows has Slots marks.
	Blocks, Slots int
	Frames        []FilmFrame
	// Left and Right label the two ends, Below says what a mark is, and the last two label the switch.
	Left, Right, Below, Pause, Play string
}

// FilmFrame is one moment. Its marks fill each block in turn, row by row.
type FilmFrame struct {
	Caption string
	Marks   []DotMark
}

// filmSizes is how many sizes a mark can have. The marks of one kind and size are one short path.
const filmSizes = 6

// Draw draws every frame, the last on top, which is all that shows where motion is unwanted.
func (f Film) Draw() g.Node {
	rows := len(f.Frames[0].Marks) / (f.Blocks * f.Slots)
	width := f.Blocks*(f.Slots+1) - 1
	var frames, captions, keys g.Group
	for i, frame := range f.Frames {
		at := h.Style("--frame:" + strconv.Itoa(i))
		frames = append(frames, el("g", "class", "film-frame")(at, f.slots(rows), f.marks(frame, rows)))
		captions = append(captions, h.Span(at, g.Text(frame.Caption)))
	}
	for i, k := range f.Kinds {
		keys = append(keys, h.Span(h.I(h.Class(f.class(i))), g.Text(k.Name)))
	}
	return h.Figure(h.Class("film"), h.ID(f.ID), h.Style("--last:"+strconv.Itoa(len(f.Frames)-1)),
		kit.Div("film-keys", keys),
		el("svg", "viewBox", "-0.5 -0.5 "+strconv.Itoa(width)+" "+strconv.Itoa(rows), "role", "img", "aria-label", f.Title)(frames),
		kit.Div("film-ends note", h.Span(g.Text(f.Left)), h.Span(g.Text(f.Right))),
		kit.Div("film-clock note", h.Label(h.Class("button"), h.Input(h.Type("checkbox"), h.ID(f.ID+"-pause")), h.Span(g.Text(f.Pause)),
			h.Span(h.Aria("hidden", "true"), g.Text(f.Play))),
			kit.Span("film-bar"), kit.Span("film-captions", h.Aria("hidden", "true"), captions)),
		h.FigCaption(h.Class("note"), g.Text(f.Below)))
}

func (f Film) class(kind int) string {
	class := "c" + strconv.Itoa(int(f.Kinds[kind].Color.or(kind)))
	if f.Kinds[kind].Round {
		class += " round"
	}
	return class
}

// slots is the blocks' background, which hides the frame before.
func (f Film) slots(rows int) g.Node {
	var d string
	for block := range f.Blocks {
		d += "M" + coordinate(float64(block*(f.Slots+1))-0.5) + " -.5h" + strconv.Itoa(f.Slots) + "v" + strconv.Itoa(rows) + "h-" + strconv.Itoa(f.Slots) + "z"
	}
	return el("path", "class", "film-slots", "d", d)()
}

// marks draws each mark as the cap of a line of no length, whose width gives it its area.
func (f Film) marks(frame FilmFrame, rows int) (paths g.Group) {
	bySort := map[int][]byte{}
	for i, m := range frame.Marks {
		size := int(math.Round(filmSizes * math.Sqrt(m.Share)))
		if size == 0 {
			continue
		}
		x, y := i/(rows*f.Slots)*(f.Slots+1)+i%f.Slots, i/f.Slots%rows
		sort := m.Kind*(filmSizes+1) + size
		bySort[sort] = append(bySort[sort], "M"+strconv.Itoa(x)+" "+strconv.Itoa(y)+"z"...)
	}
	for _, sort := range slices.Sorted(maps.Keys(bySort)) {
		width := strconv.FormatFloat(0.88*float64(sort%(filmSizes+1))/filmSizes, 'f', 2, 64)
		paths = append(paths, el("path", "class", f.class(sort/(filmSizes+1)), "stroke-width", width, "d", string(bySort[sort]))())
	}
	return paths
}
