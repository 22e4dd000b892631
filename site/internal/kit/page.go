// Package kit is what a page is written with: its declaration, the context that
// its view is given, and the widgets that all views share. Views are pure. What
// a control does is data in its attributes, which the shim applies to the link.
package kit

import (
	g "maragu.dev/gomponents"

	"groundlab/engine/input"
	"groundlab/site/internal/link"
)

// Page declares how an experiment is shown. Its wording is in package prose,
// under the experiment's id: .nav, .title, .lead, .how, .formula, .paper and
// .limits, .files if it takes files, and .try.ID for each preset.
type Page struct {
	Experiment string
	// Knobs are the five or fewer that stand beside the picture.
	Knobs []string
	// KnobsFor, if set, gives the Knobs for the link, where a setting makes others matter more.
	// A knob that has no effect at all is hidden by its declaration.
	KnobsFor func(*Ctx) []string
	// Inline are the knobs whose controls the view draws itself. The rest are
	// folded, by their groups.
	Inline  []string
	Presets []Preset
	// Opens is the query of the menu's link, where the defaults make a dull start.
	Opens string

	// Menus is [View.Choices] from the knobs alone, for where there is no result.
	Menus func(*Ctx) map[string][]Option
	// BeforeCalls is advice that stands above the button that starts a model's calls.
	BeforeCalls func(*Ctx) g.Node
	// Sweeps, on a page that asks a model, lists from the typed result the knobs whose sweeps its
	// recording can answer. With no model connected, no other sweep is offered.
	Sweeps func(result any) []string
	// Also lists the runs that the view needs beside its own. Their results are
	// [Ctx.Others], in order. It sees the link and the knobs, but no result.
	Also func(*Ctx) []Run

	// Typed are the knobs that hold the user's own text, which never enters a link unasked.
	// Pasted are those of them that stand in for files.
	Typed, Pasted []string
	// Code, on a page that can run a student's code, names the task whose code a link uses,
	// or gives "". The knob [CodeKnob] then gets that code as it was when the user last ran it.
	Code func(link.Link) string
	// Desk is a card before the picture, which is there even if the run failed with err.
	// Stopped may then draw the picture, and reports whether the two have said what is wrong.
	Desk    func(c *Ctx, err error) g.Node
	Stopped func(c *Ctx, err error) (View, bool)
	// Labelled says that the page takes the user's labels, as the knob labels.
	Labelled bool
	// Hidden are the knobs that get no control.
	Hidden []string

	// Takes says what becomes of the page's files when another is dropped.
	Takes Takes
	// Inherits are the knobs that follow another page's [View.Passes], unless the
	// link sets them.
	Inherits []string
	// FileKnobs are the knobs that name something in the files. On the user's files
	// they are work, which is kept for those files.
	FileKnobs []string
	// Says lists the ids of warnings that the view's own sentence gives instead.
	Says []string
	// HalfTyped lists the starts of the ids of errors that a user types through on
	// the way to a good value. The last result stays on the page under them.
	HalfTyped []string
	// WordsRefusal says that the view shows such an error itself, beside its box.
	WordsRefusal bool
	// Real says that no model is simulated here.
	Real bool

	view func(*Ctx, any) View
}

// Takes is how many files a page reads.
type Takes int

// Many files make one input, such as a corpus. A log takes the place of the last, unless
// the user pools them. One file cannot be pooled.
const (
	ManyFiles Takes = iota
	OneLog
	OneFile
)

// Run is an experiment on the page's files. If Experiment is empty it is the
// page's own, at the page's knobs but for those given.
type Run struct {
	Experiment string
	Knobs      map[string]string
}

// Preset is a "Try this" link. Set is its query, such as "k=0&ui.reveal=1".
type Preset struct {
	ID, Set string
	// Chinese replaces Set on the Chinese page, if the preset types words of its own.
	Chinese string
}

// Define gives p its view of the experiment's typed result.
func Define[R any](p Page, view func(*Ctx, *R) View) Page {
	p.view = func(c *Ctx, result any) View { return view(c, result.(*R)) }
	return p
}

// View draws the result that c holds.
func (p Page) View(c *Ctx) View { return p.view(c, c.Result.Value) }

// View is a result, drawn. A slide shows only Says and Figure.
type View struct {
	// Says is the one computed sentence.
	Says      g.Node
	Headlines []Headline
	Figure    g.Node
	Sections  []Section
	// Closeups are figures that only a lesson shows.
	Closeups Closeups
	// Choices turns knobs into menus of what this result offers, such as a
	// file's columns.
	Choices map[string][]Option
	// BuiltIn words the inputs that are built in although the user gave files,
	// such as the study when only a plan was dropped.
	BuiltIn []string
	// Passes are knobs worked out from the user's files, such as a calibrated
	// threshold, for the pages that inherit them. They last until the files change.
	Passes map[string]string
	// Labels are the user's labels that the result has used, and Unmarked those of them
	// that the marks of a stored link stand for.
	Labels, Unmarked string
	// Template makes the files of "Download the example", where they follow the knobs.
	Template func() []input.File
	// Pasted says that the result comes from text that the user typed in.
	Pasted bool
	// Secret folds the metrics away, as they would give a hidden truth away.
	Secret bool
}

// Closeups draws figures by the names that a lesson gives them.
type Closeups map[string]func() g.Node

// Headline is one of the result's metrics, shown large.
type Headline struct {
	Metric string
	Format string // as in a message: "pct", "3", or "" for a count
	Note   string // small print, such as an interval
	Click  g.Node // attributes such as [Set], which make the value a button
}

// Section is a titled card below the main picture. Its ID is unique on the page.
type Section struct {
	ID    string
	Title string
	Body  g.Node
	Half  bool // two halves stand side by side on a wide screen
}

// Option is one entry of a menu or a row of tabs.
type Option struct{ Value, Label string }
