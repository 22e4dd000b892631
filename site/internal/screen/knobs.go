package screen

import (
	"slices"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"groundlab/site/internal/kit"
	"groundlab/site/internal/panel"
)

// knobs is the card of a page's controls: the main ones, and the rest folded.
func knobs(s *panel.Panel) g.Node {
	main := s.Page.Knobs
	if s.Result == nil { // with no view, the controls that it would draw go here
		main = slices.Concat(s.Page.Inline, main)
	}
	var more []string
	changed := 0
	for _, k := range s.Experiment.Knobs {
		if !slices.Contains(slices.Concat(main, s.Page.Inline, s.Page.Hidden), k.Name) {
			more = append(more, k.Name)
			if s.Link.Has(k.Name) && !k.Spelled && s.Knobs.Value(k.Name) != k.Default {
				changed++
			}
		}
	}
	summary := s.T("site.more", "n", len(more))
	if changed > 0 {
		summary = s.T("site.more_changed", "n", len(more), "changed", changed)
	}
	return kit.Div("card knobs",
		kit.Div("card-head", h.H2(g.Text(s.T("site.knobs"))), h.A(h.ID("reset"), h.Href(s.Link.To(s.Page.Experiment).String()), g.Text(s.T("site.reset")))),
		kit.Region("main-knobs", h.Div(h.ID("main-knobs"), s.Controls(main))),
		kit.Still("more-knobs", summary+s.ControlsKey(more), func() g.Node {
			return h.Div(h.ID("more-knobs"), g.If(len(more) > 0, kit.Details("more", summary, s.Controls(more))))
		}))
}
