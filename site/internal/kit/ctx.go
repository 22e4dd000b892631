package kit

import (
	"io"
	"slices"
	"strconv"

	g "maragu.dev/gomponents"

	"groundlab/engine/lab"
	"groundlab/engine/records"
	"groundlab/engine/text"
	"groundlab/site/internal/link"
)

// Ctx is all that a view may know.
type Ctx struct {
	Link   link.Link
	Lang   text.Lang
	Narrow bool // a phone
	Embed  bool // a slide
	// Base is the page's address, without its #.
	Base string
	Halt Halt
	// Public takes the user's work out of a link. Link holds it, and no address may.
	Public func(link.Link) link.Link

	// The rest is set where there is an experiment.
	Experiment lab.Experiment
	Knobs      lab.Knobs
	Result     *lab.Result
	// Readings says how the run read its files' records, even if it has no result.
	Readings []*records.Reading
	// Own says that the result comes from the user's files.
	Own bool
	// Pasted are the knobs of [Page.Pasted].
	Pasted []string
	// Movable, unless nil, are the only knobs that the user may set; see [Ctx.CanMove].
	Movable []string
	// Idle, unless nil, tells the knobs that would change nothing on the page, and Flat those not worth a sweep.
	Idle, Flat func(knob string) bool
	// Refusal is the error that an old result stands under; see [Page.WordsRefusal].
	Refusal string
	// KeepsCode, in a lesson, is the parameter that stands for [CodeKnob]. Ran is its code as the user last ran it.
	KeepsCode, Ran string
	// Others are the results of the page's [Page.Also].
	Others []*lab.Result

	// Drawn collects the view's charts by id, and Pinned holds those of the
	// pinned result, to draw behind them.
	Drawn, Pinned map[string]any
	// Downloads collects what the view's buttons save, by file name.
	Downloads map[string]func(io.Writer) error

	// Listener, unless nil, hears each message as it is worded, so that a test can hold it to the figures.
	Listener func(*Ctx, text.Message)

	terms *glossing // nil unless the prose links the glossary
}

// Halt is why a link is drawn without being run. The zero value lets it run.
type Halt string

// Waiting draws the page while its result is still being computed. The others
// come from the shim.
const (
	Waiting   Halt = "waiting"
	Cancelled Halt = "cancelled"
	Crashed   Halt = "crashed"
)

// NewCtx makes the context of a link, whose language is lang unless it says.
func NewCtx(l link.Link, lang text.Lang, narrow bool) *Ctx {
	if asked := text.Lang(l.Get("lang")); asked == text.English || asked == text.Chinese {
		lang = asked
	}
	return &Ctx{
		Link: l, Lang: lang, Narrow: narrow, Embed: l.Embeds(), Public: func(l link.Link) link.Link { return l },
		Drawn: map[string]any{}, Downloads: map[string]func(io.Writer) error{},
	}
}

// UI returns the view state ui.name, or "".
func (c *Ctx) UI(name string) string { return c.Link.Get("ui." + name) }

// UIBool reports whether ui.name is on.
func (c *Ctx) UIBool(name string) bool { return c.UI(name) == "1" || c.UI(name) == "true" }

// UIInt returns ui.name kept within low and high, or fallback if it is no number.
func (c *Ctx) UIInt(name string, fallback, low, high int) int {
	n, err := strconv.Atoi(c.UI(name))
	if err != nil {
		return fallback
	}
	return max(low, min(n, high))
}

// UIFloat is UIInt for any number.
func (c *Ctx) UIFloat(name string, fallback, low, high float64) float64 {
	x, err := strconv.ParseFloat(c.UI(name), 64)
	if err != nil || x != x {
		return fallback
	}
	return max(low, min(x, high))
}

// UIChoice returns ui.name if it is one of choices, and else the first of them.
func (c *Ctx) UIChoice(name string, choices ...string) string {
	if slices.Contains(choices, c.UI(name)) {
		return c.UI(name)
	}
	return choices[0]
}

// Href leads to another experiment with the given pairs of a parameter and its
// value. It carries over the link's knobs that the other experiment has too.
func (c *Ctx) Href(experiment string, pairs ...any) string {
	e, _ := lab.Find(experiment)
	shared := c.Public(c.Link).Only(func(name string) bool { _, has := e.Knob(name); return has })
	return c.Link.To(experiment).Merge(shared).Merge(patch(pairs)).String()
}

// Go is the attributes of a link like [Ctx.Href]'s, whose pairs may quote the user's files.
// Their text then goes to the other page as work, and not by the address.
func (c *Ctx) Go(experiment string, pairs ...any) g.Node {
	e, _ := lab.Find(experiment)
	to := link.Parse(c.Href(experiment, pairs...))
	quoted := to.Only(func(name string) bool { k, _ := e.Knob(name); return k.Kind == lab.Text && c.Own })
	if len(quoted.Names()) == 0 || c.Link.Get("example") != "" {
		return g.Attr("href", to.String())
	}
	return g.Group{g.Attr("href", to.Without(quoted.Names()...).String()), g.Attr("data-work", quoted.Query())}
}

// Set is the attribute that makes a click change the link, by pairs of a
// parameter and its value. A nil or empty value removes the parameter. A name that
// ends in + adds a line to a parameter that is work.
//
//	h.Button(kit.Set("k", 0, "ui.row", nil), …)
func Set(pairs ...any) g.Node { return g.Attr("data-set", patch(pairs).Query()) }

// Clearing gives the pairs for [Set] that remove the named parameters.
func Clearing(names []string) (pairs []any) {
	for _, name := range names {
		pairs = append(pairs, name, nil)
	}
	return pairs
}

// Carry is the attribute that makes a [Set] lead to another page, with the link's
// settings. An href would have to be redrawn whenever a knob moved.
func Carry(path string) g.Node { return g.Attr("data-carry", path) }

// Reveal is the attribute that scrolls the element with that id into view, once
// the click's change is drawn.
func Reveal(id string) g.Node { return g.Attr("data-reveal", id) }

// Tip is the attribute that gives an element a tooltip, on hover and focus.
func Tip(words string) g.Node { return g.Attr("data-tip", words) }

func patch(pairs []any) link.Link {
	var l link.Link
	for i := 0; i < len(pairs); i += 2 {
		l = l.With(pairs[i].(string), spell(pairs[i+1]))
	}
	return l
}

func spell(value any) string {
	if value == nil {
		return ""
	}
	return text.Engine().Value(text.English, value, "raw")
}
