package site

import (
	"groundlab/site/internal/kit"
	"groundlab/site/internal/screen"
)

// Frame is a drawn link. Either HTML is the whole page, or Regions holds the
// elements that changed, by id.
type Frame struct {
	HTML    string
	Regions map[string]string

	Title, Lang string
	State       string // "ready", "busy" or "error"
	// Link is the link as the page writes it.
	Link string
	// Private lists the parameters that are work on this page, as [link.Private] does.
	// Work holds the scopes that have changed, and "" for one that is gone.
	Private []string
	Work    map[string]string
}

func (a *App) frame(d drawn) Frame {
	c, s := d.Ctx, d.screen
	f := Frame{Title: s.Title + " · groundlab", Lang: string(c.Lang), State: s.State, Link: s.Link.String(), Regions: map[string]string{}}
	sheet := kit.Draw(screen.Page(c, s, d.sources), a.sent)
	f.Private, f.Work = d.sources.Place.Private(), d.sources.Place.Changes
	if !sheet.Patch(a.sent, f.Regions) {
		f.HTML, f.Regions = sheet.HTML(), nil
	}
	a.sent = sheet
	return f
}
