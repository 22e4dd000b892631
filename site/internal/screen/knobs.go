package screen

import (
	"slices"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"groundlab/engine/lab"
	"groundlab/site/internal/kit"
	"groundlab/site/internal/panel"
)

// knobs is the card of a page's controls: the main ones, and the rest in a fold for each group.
func knobs(s *panel.Panel) g.Node {
	main := s.Page.Knobs
	if s.Result == nil { // with no view, the controls that it would draw go here
		main = slices.Concat(s.Page.Inline, main)
	}
	placed := slices.Concat(main, s.Page.Inline, s.Page.Hidden)
	var groups []lab.Group
	var folded []string
	members := map[lab.Group][]string{}
	for _, k := range s.Experiment.Knobs {
		if slices.Contains(placed, k.Name) || s.Hides(k.Name) {
			continue
		}
		if members[k.Group] == nil {
			groups = append(groups, k.Group)
		}
		members[k.Group], folded = append(members[k.Group], k.Name), append(folded, k.Name)
	}
	return kit.Part("knob-card", "card knobs",
		kit.Div("card-head", h.H2(g.Text(s.T("site.knobs"))), h.A(h.ID("reset"), h.Href(s.Link.To(s.Page.Experiment).String()), g.Text(s.T("site.reset")))),
		kit.Region("main-knobs", h.Div(h.ID("main-knobs"), s.Controls(main))),
		kit.Region("more-knobs", h.Div(h.ID("more-knobs"), g.Map(groups, func(group lab.Group) g.Node { return knobGroup(s, group, members[group]) }))),
		g.If(s.OffersSweep(main) || s.OffersSweep(folded), h.P(h.Class("note sweep-hint"), g.Text(s.T("knobs.sweep_hint")))))
}

// knobGroup is the fold of one group's knobs, which counts those that are changed.
func knobGroup(s *panel.Panel, group lab.Group, names []string) g.Node {
	id := "group-" + string(group)
	return kit.Still(id, s.ControlsKey(names), func() g.Node {
		changed := 0
		for _, name := range names {
			if s.Changed(name) {
				changed++
			}
		}
		count := kit.Span("count", g.Text(s.Num(len(names), "")))
		if changed > 0 {
			count = kit.Span("count changed", g.Text(s.T("knobs.changed", "changed", changed, "n", len(names))))
		}
		return h.Details(h.ID(id), h.Class("knob-group"), h.Summary(g.Text(s.Term("group", string(group))+" "), count), s.Controls(names))
	})
}
