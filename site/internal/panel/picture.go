package panel

import (
	"math"
	"slices"
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"groundlab/site/internal/chart"
	"groundlab/site/internal/kit"
	"groundlab/site/internal/link"
)

// Picture is the panel's card: its notices, sentence, headlines and figure.
func (p *Panel) Picture() g.Node {
	figure := p.View.Figure
	if p.Result == nil && p.Halt == kit.Waiting {
		figure = kit.Div("placeholder", g.Text(p.T("site.computing")))
	}
	return kit.Div("card picture",
		h.H2(h.Class("unseen"), g.Text(p.T("picture.title"))), // under which a figure's own headings stand
		kit.Part("notices", "notices", p.notices()),
		p.ResultPart("says", h.Aria("live", "polite"), h.P(p.View.Says)),
		p.ResultPart("figure", figure),
		p.ResultPart("headlines", g.Map(p.View.Headlines, p.headline), p.figureTools()),
		kit.Part("origin", "origin", p.pinNote(), p.origin()))
}

// Desk is the card that stands before the picture, on a page that has one.
func (p *Panel) Desk() g.Node {
	if p.Page.Desk == nil {
		return nil
	}
	return p.Page.Desk(p.Ctx, p.failure)
}

// ResultPart is a region that shows the result, and is greyed once that is old.
// While a new one is computed the shim dims it instead, so that nothing flickers.
func (p *Panel) ResultPart(id string, children ...g.Node) g.Node {
	class := id + " result"
	if p.Old && p.Halt != kit.Waiting {
		class += " old"
	}
	return kit.Part(id, class, children...)
}

// figureTools save the main figure. The style sheet hides them if that is a chart,
// which has its own.
func (p *Panel) figureTools() g.Node {
	if p.View.Figure == nil || p.Result == nil && p.failure != nil || p.Link.Path == "" || p.Embed {
		return nil
	}
	save := func(kind string) g.Node {
		return kit.Quiet(kind, g.Attr("data-export", strings.ToLower(kind)), h.Aria("label", p.T("site.save_chart", "chart", p.T(p.Page.Experiment+".title"), "kind", kind)))
	}
	return kit.Div("chart-tools", h.ID("figure-tools"), chart.Saved(p.Ctx, "figure"), save("SVG"), save("PNG"))
}

func (p *Panel) headline(line kit.Headline) g.Node {
	value, _ := p.Result.Metric(line.Metric)
	var before g.Node
	if p.pinned != nil {
		earlier, _ := p.pinned.Metric(line.Metric)
		before = kit.Span("headline-note pinned", g.Text(p.T("site.pinned_value", "value", p.Num(earlier, line.Format))))
	}
	shown := g.Text(p.Num(value, line.Format))
	if line.Click != nil {
		shown = kit.Quiet(p.Num(value, line.Format), line.Click)
	}
	return kit.Div("headline", kit.Span("headline-name", g.Text(p.Term("metric", line.Metric))),
		kit.Span("headline-value", MetricData(line.Metric, value), shown),
		g.If(line.Note != "", kit.Span("headline-note", g.Text(line.Note))), before)
}

// MetricData is the attributes by which scripts find a metric on the page.
func MetricData(name string, value float64) g.Node {
	exact := "null"
	if !math.IsNaN(value) {
		exact = strconv.FormatFloat(value, 'f', -1, 64)
	}
	return g.Group{g.Attr("data-metric", name), g.Attr("data-value", exact)}
}

// origin says whether the figures are simulated, invented or the user's own.
func (p *Panel) origin() g.Node {
	id := "site.simulated"
	switch {
	case p.Result == nil:
		return nil
	case p.Old && p.Halt != kit.Waiting:
		id = "site.old"
	case len(p.answerers()) > 0:
		id = "site.real_model"
	case p.View.Pasted:
		id = "site.pasted"
	case p.Own && p.Link.Get("example") != "":
		id = "site.course_files"
	case p.Own:
		id = "site.own_files"
	case p.Page.Real || p.Reader.Real:
		id = "site.invented"
	}
	words := p.T(id)
	if id == "site.real_model" {
		words = p.T(id, "model", p.modelNames())
	}
	if p.Own && len(p.View.BuiltIn) > 0 {
		words = p.T("site.partly_built_in", "origin", words, "inputs", p.View.BuiltIn)
	}
	return kit.Span("origin-label", kit.Tip(p.T(id+".help")), g.Text(words))
}

// pinNote names the knobs in which the pinned result differs.
func (p *Panel) pinNote() g.Node {
	if p.pinned == nil {
		return nil
	}
	var differences []string
	for _, name := range p.Knobs.Names() {
		if was := p.pinned.Knobs.Spell(name); was != p.Knobs.Spell(name) {
			differences = append(differences, p.Term("knob", name)+" = "+kit.Clip(was, 30))
		}
	}
	if len(differences) == 0 {
		return h.Span(g.Text(p.T("site.pinned_same")))
	}
	return h.Span(g.Text(p.T("site.pinned_at", "knobs", differences)))
}

// Sections draws the view's cards below the picture. They start folded, but for
// the first, and unfold once the user has chosen something to look at.
func (p *Panel) Sections() g.Node {
	chosen := slices.ContainsFunc(p.Link.Without(link.FilesParam, link.OwnParam, "ui.pin", "ui.play", "ui.embed", "ui.show", "ui.table").Names(), link.IsView)
	var cards g.Group
	for i, section := range p.View.Sections {
		class := "card"
		if section.Half {
			class = "card half"
		}
		first := i == 0 || i == 1 && section.Half && p.View.Sections[0].Half
		id := "section-" + section.ID
		cards = append(cards, kit.Region(id, kit.Fold(id, class, section.Title, first || chosen, section.Body)))
	}
	return p.ResultPart("sections", cards)
}
