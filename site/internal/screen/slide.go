package screen

import (
	"slices"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"groundlab/site/internal/kit"
	"groundlab/site/internal/panel"
)

// slide shows the figure, its sentence and the knobs that the link's show names.
func slide(s *panel.Panel, title string) g.Node {
	var names []string
	var unknown g.Group
	for _, name := range shown(s.Link.Get("show")) {
		if _, ok := s.Experiment.Knob(name); !ok {
			unknown = append(unknown, kit.Callout(kit.Warn, g.Text(s.T("site.bad_show", "knob", kit.Clip(name, 40)))))
		} else if !s.Pictures(name) {
			names = append(names, name)
		}
	}
	picture := s.Picture()
	if s.Page.Desk != nil {
		picture = kit.Div("slide-desk", s.Desk(), picture)
	}
	return kit.Div("slide", h.ID("slide"), h.H1(h.Class("unseen"), g.Text(title)), unknown, picture,
		kit.Region("main-knobs", kit.Div("slide-knobs", h.ID("main-knobs"), s.Controls(names))))
}

// shown reads a list of knobs with commas between them.
func shown(list string) []string {
	var names []string
	for name := range strings.SplitSeq(list, ",") {
		name = strings.TrimSpace(name)
		if name != "" && !slices.Contains(names, name) && len(names) < 20 {
			names = append(names, name)
		}
	}
	return names
}
