package kit

import (
	"math"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"groundlab/engine/lab"
	"groundlab/site/internal/link"
)

// Knob draws the control of one of the experiment's knobs. With options it is a
// menu of them. extra stands at the end of its label.
func (c *Ctx) Knob(name string, options []Option, extra ...g.Node) g.Node {
	k, ok := c.Experiment.Knob(name)
	if !ok || !c.CanMove(name) || c.Hides(name) {
		return nil
	}
	id, current := "knob-"+name, c.Knobs.Spell(name)
	class := "knob " + string(k.Kind)
	var state g.Node
	if typed := c.Link.Get(name); c.Link.Has(name) {
		if _, err := k.Parse(typed); err != nil {
			class, state = class+" invalid", h.Aria("invalid", "true")
			if k.Numeric() || k.Kind == lab.Text {
				current = typed
			}
		}
	}
	resets := k.Resets
	if slices.Contains(c.Pasted, name) { // its text stays in its box while the page shows files
		current, resets = c.Link.Get(name), slices.Concat(resets, []string{"example", link.PasteParam})
	}
	help := c.Term("knob", name+".help")
	words := g.Group{g.Text(c.Term("knob", name))}
	if c.SaysIdle(name) {
		words = append(words, g.Text(" "), h.Small(h.Class("idle"), g.Text(c.T("knobs.idle"))))
	}
	label := Div("knob-label", h.Label(h.For(id), Tip(help+"\n"+name+": "+c.Say(k.Range())), words), g.Group(extra))
	bind := g.Group{Bind(name, current, resets...), h.Aria("description", help), state}

	switch {
	case len(options) > 0 || k.Kind == lab.Choice:
		if len(options) == 0 {
			options = c.choices(k)
		}
		return Div("knob menu", label, Select(id, current, options, bind))
	case k.Kind == lab.Bool:
		return Div(class, label, h.Input(h.Type("checkbox"), h.Role("switch"), h.ID(id), g.If(current == "true", h.Checked()), bind))
	case k.Multiline:
		return Div(class, label, h.Textarea(h.ID(id), h.Rows("4"), bind))
	case k.Kind == lab.Text:
		return Div(class, label, h.Input(h.Type("text"), h.ID(id), h.AutoComplete("off"), g.Attr("spellcheck", "false"), h.Value(current), bind))
	}
	if isSize(k) {
		if state == nil {
			current = c.Num(c.Knobs.Value(name), "size")
		}
		box := h.Input(h.Type("text"), h.ID(id), h.Class("size"), h.AutoComplete("off"), h.Value(current), Bind(name, current, k.Resets...), h.Aria("description", help), state)
		return Div(class, label, box, c.knobSlider(k))
	}
	step := "any"
	if k.Kind == lab.Int {
		step = "1"
	} else if k.Step > 0 && !k.Log {
		step = plain(k.Step)
	}
	box := h.Input(h.Type("number"), h.ID(id), h.Min(plain(k.Min)), h.Max(plain(k.Max)), h.Step(step), h.Value(current), bind)
	return Div(class, label, box, c.knobSlider(k))
}

// Hides reports whether an idle knob is left off the page. One that the link sets stays, so
// that it can be set back, and so does one that a slide or a lesson asks for.
func (c *Ctx) Hides(knob string) bool {
	return c.Idle != nil && c.Link.Path == c.Experiment.ID && !c.Embed && c.Idle(knob) && !c.sets(knob)
}

// Changed reports whether the link gives a knob a value other than its default.
func (c *Ctx) Changed(knob string) bool { return c.Link.Has(knob) && c.Knobs.Changed(knob) }

// sets reports whether the link sets a knob, and does not only spell its default out.
func (c *Ctx) sets(knob string) bool {
	k, _ := c.Experiment.Knob(knob)
	return c.Link.Has(knob) && (!k.Spelled || c.Knobs.Changed(knob))
}

// SaysIdle reports whether a knob's control says that it has no effect. With no result it
// does not, since even an idle knob's value may be refused.
func (c *Ctx) SaysIdle(knob string) bool { return c.Idle != nil && c.Result != nil && c.Idle(knob) }

// CanMove reports whether the user may set the knob.
func (c *Ctx) CanMove(knob string) bool { return c.Movable == nil || slices.Contains(c.Movable, knob) }

// isSize tells the knobs that count a model's parameters, whose boxes read "100B".
func isSize(k lab.Knob) bool { return k.Log && k.High >= 1e9 }

// choices words each choice by choice.KNOB.VALUE, where the catalogue has that.
func (c *Ctx) choices(k lab.Knob) []Option {
	options := make([]Option, len(k.Choices))
	for i, value := range k.Choices {
		options[i] = Option{value, value}
		if m, found := c.Experiment.Term("choice", k.Name+"."+value); found {
			options[i].Label = c.Say(m)
		}
	}
	return options
}

func (c *Ctx) knobSlider(k lab.Knob) g.Node {
	if k.Low == k.High {
		return nil
	}
	id, label := "slider-"+k.Name, h.Aria("label", c.T("site.slider", "knob", c.Term("knob", k.Name)))
	value, _ := strconv.ParseFloat(c.Knobs.Spell(k.Name), 64)
	if !k.Log {
		return slider(id, k.Name, value, k.Low, k.High, k.Step, k.Resets, label)
	}
	stops := logStops(k)
	words, nearest := make([]string, len(stops)), 0
	for i, stop := range stops {
		words[i] = strings.Replace(strconv.FormatFloat(stop, 'g', 7, 64), "e+", "e", 1)
		if i > 0 && value*value >= stop*stops[i-1] {
			nearest = i
		}
	}
	return slider(id, k.Name, float64(nearest), 0, float64(len(stops)-1), 1, k.Resets,
		label, g.Attr("data-stops", strings.Join(words, ",")), h.Aria("valuetext", c.Knobs.Spell(k.Name)))
}

// logStops gives the round values where a slider in ratios stops: powers of two
// if its ends are, and else 1, 2, 3 and 5 times the powers of ten.
func logStops(k lab.Knob) []float64 {
	stops := []float64{k.Low, k.High}
	if k.Kind == lab.Int && bits.OnesCount(uint(k.Low)) == 1 && bits.OnesCount(uint(k.High)) == 1 {
		for x := k.Low; x < k.High; x *= 2 {
			stops = append(stops, x)
		}
	} else {
		for power := int(math.Floor(math.Log10(k.Low))); math.Pow10(power) < k.High; power++ {
			for _, lead := range []float64{1, 2, 3, 5} {
				if x := lead * math.Pow10(power); x > k.Low && x < k.High {
					stops = append(stops, x)
				}
			}
		}
	}
	if usual, err := strconv.ParseFloat(spell(k.Default), 64); err == nil && usual > k.Low && usual < k.High {
		stops = append(stops, usual)
	}
	slices.Sort(stops)
	return slices.Compact(stops)
}
