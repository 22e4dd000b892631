package screen

import (
	"maps"
	"slices"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"groundlab/engine/text"
	"groundlab/site/internal/kit"
	"groundlab/site/internal/link"
	"groundlab/site/internal/panel"
)

// Experiment is an experiment's page, or with embed=1 its slide.
func Experiment(c *kit.Ctx, sources panel.Sources, page kit.Page) Drawing {
	p := sources.Panel(c, page, c.Link)
	return func() Screen { return experiment(c, p) }
}

func experiment(c *kit.Ctx, s *panel.Panel) Screen {
	s.Draw()
	id := s.Page.Experiment
	w := locate(s)
	out := Screen{Title: c.T(id + ".title"), Lab: w.heading(), State: s.State(), Link: s.Marked(), Panel: s}
	if s.Lacks == "" {
		out.Link = out.Link.Merge(s.Settings())
	}
	if c.Embed {
		out.Main = slide(s, out.Title)
		return out
	}
	prose := c.Glossed(s.Experiment.Lab)
	words := string(c.Lang) + " " + s.Experiment.Lab + " " + id
	out.Main = g.Group{
		trail(c, w),
		kit.Div("intro", h.H1(g.Text(out.Title)), folded(c, w), h.P(h.Class("lead"), prose.P(id+".lead"))),
		presets(s),
		kit.Div("stage", s.Desk(), s.Picture(), h.Aside(h.Class("side"), h.Aria("label", c.T("site.knobs")), side(s, w)),
			kit.Div("below", s.ReadingCard(), share(s, out.Title), s.Sections(), kit.Still("how", words, func() g.Node { return how(prose, id) }), data(s))),
		onward(c, w),
		kit.Still("terms", words, prose.Meanings),
	}
	return out
}

// side puts first what the page is about: a model, the user's files, or its knobs.
func side(s *panel.Panel, w whereabouts) g.Node {
	if s.Live != nil {
		return g.Group{modelCard(s), files(s), knobs(s)}
	}
	if len(s.Experiment.Examples) == 0 || w.onTrack && len(s.Link.Files()) == 0 {
		return g.Group{knobs(s), modelCard(s), files(s)}
	}
	return g.Group{files(s), knobs(s), modelCard(s)}
}

func presets(s *panel.Panel) g.Node {
	id := s.Page.Experiment
	start := s.Link.To(id)
	if pin := s.Public(s.Link).Get("ui.pin"); pin != "" {
		start = start.With("ui.pin", pin)
	}
	// A link spells some knobs out, and that alone changes nothing.
	given := func(l link.Link) map[string]string {
		knobs := l.Without(s.UsersLabels()).Knobs()
		for _, k := range s.Experiment.Knobs {
			if k.Spelled && !l.Has(k.Name) {
				knobs[k.Name] = s.Knobs.Spell(k.Name)
			}
		}
		return knobs
	}
	chips := g.Map(s.Page.Presets, func(p kit.Preset) g.Node {
		set := link.Parse("?" + p.Set)
		if s.Lang == text.Chinese && p.Chinese != "" {
			set = link.Parse("?" + p.Chinese)
		}
		on := maps.Equal(given(set), given(s.Link)) && !slices.ContainsFunc(set.Names(), func(name string) bool { return set.Get(name) != s.Link.Get(name) })
		return h.A(h.Class("chip"), h.Href(start.Merge(set).String()), g.If(on, h.Aria("current", "true")), g.Text(s.T(id+".try."+p.ID)))
	})
	return kit.Region("presets", kit.Div("presets", h.ID("presets"), g.If(len(s.Page.Presets) > 0, h.Span(g.Text(s.T("site.try")))), chips))
}
