package kit

import (
	g "maragu.dev/gomponents"

	"groundlab/site/internal/link"
)

// Settings is the link that gives the current result, with the knobs that a
// later release may calibrate anew spelled out.
func (c *Ctx) Settings() link.Link {
	l := c.Link.Only(link.IsSetting)
	for _, k := range c.Experiment.Knobs {
		if k.Spelled && !l.Has(k.Name) {
			l = l.With(k.Name, c.Knobs.Spell(k.Name))
		}
	}
	return l
}

// Pin is the button that keeps the current result on the charts, to compare with
// the next. The link holds it as ui.pin: a link of its own, within the link.
func (c *Ctx) Pin() g.Node {
	switch {
	case c.Link.Path != c.Experiment.ID: // the home page, or a lesson
		return nil
	case c.UI("pin") != "":
		return Quiet(c.T("site.unpin"), Set("ui.pin", nil), g.Attr("data-pin"))
	}
	pinned := c.Settings()
	if !c.Link.Has(link.FilesParam) { // the pin is then part of the address
		pinned = c.Public(pinned)
	}
	return Quiet(c.T("site.pin"), Set("ui.pin", pinned.Without("labels").String()[2:]), g.Attr("data-pin"), Tip(c.T("site.pin.help")))
}
