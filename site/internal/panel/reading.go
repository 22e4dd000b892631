package panel

import (
	"slices"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"groundlab/engine/records"
	"groundlab/site/internal/kit"
)

// mostFields is how many of a file's fields a menu or the preview lists.
const mostFields = 100

// ReadingCard shows where each part of the user's records was found, as menus that
// change it, beside the first record.
func (p *Panel) ReadingCard() g.Node {
	if len(p.Readings) == 0 || !p.Own {
		return kit.Part("reading-card", "reading-card")
	}
	r := p.Readings[0]
	if p.Result == nil { // the file that the run stopped at
		r = p.Readings[len(p.Readings)-1]
	}
	title := p.T("reading.title", "file", kit.Clip(r.Name(), 60))
	if r.Tool != "" {
		title = p.T("reading.title_tool", "file", kit.Clip(r.Name(), 60), "tool", r.Tool)
	}
	var rows g.Group
	for _, part := range r.Form.Parts {
		if !part.Minor {
			rows = append(rows, p.partMenu(r, part))
		}
	}
	return kit.Part("reading-card", "reading-card", kit.Fold("reading", "card", title, p.Result == nil,
		kit.Div("reading", h.Div(kit.Div("reading-parts", rows), p.whereMenus(r)), p.firstRecord(r))))
}

func (p *Panel) partMenu(r *records.Reading, part records.Part) g.Node {
	param, found := part.Knob, r.Path(part.Name)
	typed, isTyped := r.Typed.Get(part.Name)
	value, unset := func(path string) string { return r.Typed.With(part.Name, path).String() }, r.Typed.Without(part.Name).String()
	if param == "" {
		param = "fields"
	} else {
		value, unset = func(path string) string { return path }, ""
		typed, isTyped = p.Knobs.Text(param), p.Knobs.Text(param) != ""
	}
	current, options := unset, []kit.Option{{Value: unset, Label: p.T("reading.automatic")}}
	paths := r.Candidates(part)
	paths = paths[:min(len(paths), mostFields)]
	switch {
	case isTyped:
		current = value(typed)
		if typed != "" && !slices.Contains(paths, typed) {
			paths = append(paths, typed)
		}
	case found == "":
		options[0].Label = p.T("reading.not_found")
	default:
		options[0].Label = p.T("reading.found", "path", kit.Clip(found, 40))
	}
	for _, path := range paths {
		options = append(options, kit.Option{Value: value(path), Label: kit.Clip(path, 60)})
	}
	if param == "fields" && !part.Needed && (found != "" || isTyped) {
		options = append(options, kit.Option{Value: value(""), Label: p.T("reading.none")})
	}
	id := "field-" + part.Name
	k, _ := p.Experiment.Knob(param)
	return g.Group{h.Label(h.For(id), g.Text(p.Say(r.Title(part.Name)))), kit.Select(id, current, options, kit.Bind(param, current, k.Resets...)),
		kit.Span("reading-value", g.Text(kit.Clip(r.Preview(part.Name), 140)))}
}

// whereMenus has a menu for each field by which records are kept, and one to add another.
func (p *Panel) whereMenus(r *records.Reading) g.Node {
	const mostSplits = 12
	k, _ := p.Experiment.Knob("where")
	current := r.Where.String()
	choices := func(f *records.Field) (options []kit.Option) {
		for _, v := range f.Values {
			options = append(options, kit.Option{Value: r.Where.With(f.Path, v).String(), Label: kit.Clip(f.Path, 30) + " = " + kit.Clip(v, 30)})
		}
		return options
	}
	var menus g.Group
	add := func(id, label string, options []kit.Option) {
		menus = append(menus, kit.Field(label, kit.Select(id, current, options, kit.Bind("where", current, k.Resets...))))
	}
	label := p.T("knob.where")
	for i, condition := range r.Where {
		options := []kit.Option{{Value: r.Where.Without(condition.Name).String(), Label: p.T("reading.all")}}
		if f := r.Field(condition.Name); f != nil {
			options = append(options, choices(f)...)
		}
		add("where-"+p.Num(i+1, "raw"), label, options)
		label = p.T("reading.and")
	}
	more := []kit.Option{{Value: current, Label: p.T("reading.all")}}
	splits := slices.DeleteFunc(slices.Clone(r.Fields), func(f *records.Field) bool {
		_, used := r.Where.Get(f.Path)
		return used || !f.Splits() || len(f.Values) == r.Records || r.Holds(f) || slices.ContainsFunc(f.Values, func(v string) bool { return strings.Contains(v, ";") })
	})
	for _, f := range splits[:min(len(splits), mostSplits)] {
		more = append(more, choices(f)...)
	}
	if len(more) > 1 {
		add("where-more", label, more)
	}
	return kit.Row(menus)
}

func (p *Panel) firstRecord(r *records.Reading) g.Node {
	var rows g.Group
	for _, f := range r.Fields {
		if v := r.First(f); v != "" && len(rows) < mostFields {
			rows = append(rows, h.Div(g.If(r.Holds(f), h.Class("used")), h.Dt(g.Text(kit.Clip(f.Path, 60))), h.Dd(g.Text(kit.Clip(v, 140)))))
		}
	}
	return kit.Div("reading-first", kit.Note(g.Text(p.T("reading.first", "n", r.Records))), h.Dl(h.TabIndex("0"), rows))
}

// ask offers the answers to a question that the files leave open.
func (p *Panel) ask(q records.Question) g.Node {
	return kit.Callout(kit.Info, h.ID("question"), h.Role("alert"), h.P(g.Text(p.Say(q.Why))), kit.Row(g.Map(q.Choices, func(choice records.Choice) g.Node {
		return kit.Button(p.Say(choice.Label), kit.Set(choice.Knob, choice.Value))
	})))
}
