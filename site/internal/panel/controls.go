package panel

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"groundlab/engine/lab"
	"groundlab/site/internal/kit"
)

// Controls draws the controls of the named knobs. On the experiment's own page,
// each that would make a curve links to its sweep.
func (p *Panel) Controls(names []string) g.Node {
	menus := p.menus()
	return g.Map(names, func(name string) g.Node {
		var sweep g.Node
		if p.sweepable(name) {
			words := p.T("site.sweep", "knob", p.Term("knob", name))
			sweep = h.Button(h.Type("button"), h.Class("sweep"), h.Aria("label", words), kit.Tip(words),
				kit.Carry("sweep"), kit.Set("of", cmp.Or(p.Experiment.Of, p.Experiment.ID), "over", name, "values", nil))
		}
		return p.Knob(name, menus[name], sweep)
	})
}

// ControlsKey spells all that [Panel.Controls] depends on.
func (p *Panel) ControlsKey(names []string) string {
	var key strings.Builder
	fmt.Fprintln(&key, p.Lang, p.Experiment.ID, p.Experiment.Of)
	menus := p.menus()
	for _, name := range names {
		fmt.Fprint(&key, name, "=", p.Knobs.Spell(name), "\x00", p.sweepable(name), p.SaysIdle(name), p.Changed(name))
		if p.Link.Has(name) || menus[name] != nil {
			fmt.Fprintf(&key, "%q %q", p.Link.Get(name), menus[name])
		}
	}
	return key.String()
}

// OffersSweep reports whether the control of any of the knobs links to its sweep.
func (p *Panel) OffersSweep(names []string) bool { return slices.ContainsFunc(names, p.sweepable) }

func (p *Panel) sweepable(name string) bool {
	if k, _ := p.Experiment.Knob(name); k.Kind == lab.Text || k.Group == lab.SweepGroup || p.Flat(name) {
		return false
	}
	recordedOnly := p.Page.Sweeps != nil && !p.Live.Connected()
	if recordedOnly && (p.Result == nil || !slices.Contains(p.Page.Sweeps(p.Result.Value), name)) {
		return false
	}
	return p.Link.Path == p.Page.Experiment && !p.Embed && (p.Result == nil || len(p.Result.Metrics) > 0 || p.Experiment.Of != "")
}

func (p *Panel) menus() map[string][]kit.Option {
	menus := map[string][]kit.Option{}
	if p.Page.Menus != nil {
		maps.Copy(menus, p.Page.Menus(p.Ctx))
	}
	maps.Copy(menus, p.View.Choices)
	return menus
}
