package panel

import (
	"errors"
	"maps"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"groundlab/engine/model"
	"groundlab/engine/text"
	"groundlab/site/internal/kit"
)

// ModelName names the model behind the result, with its size if that is known.
func (p *Panel) ModelName() string {
	m := p.Result.Model
	if m.Parameters == 0 {
		return m.Name
	}
	return p.T("site.model.sized", "model", m.Name, "parameters", m.Parameters)
}

// wantsCalls reports the errors that calls to a model would mend.
func wantsCalls(err error) bool {
	_, missing := errors.AsType[model.Missing](err)
	_, failed := errors.AsType[model.Failure](err)
	return missing || failed
}

// offerCalls says how many calls the link needs, or why they failed. Only its
// button ever starts them.
func (p *Panel) offerCalls(err error) g.Node {
	spend := func(words string) g.Node {
		return kit.Row(kit.Primary(words, h.ID("spend"), g.Attr("data-action", "spend")))
	}
	missing, lacks := errors.AsType[model.Missing](err)
	message := text.Of(err)
	switch {
	case !lacks:
		return kit.Callout(kit.Bad, h.Role("alert"), h.P(g.Text(p.Say(message)+" "+p.T("site.model.kept"))), spend(p.T("site.model.resume")))
	case p.Live.Connected() && p.ownPage:
		var advice g.Node
		if p.Page.BeforeCalls != nil {
			advice = p.Page.BeforeCalls(p.Ctx)
		}
		calls := missing.Message().Values["calls"]
		return kit.Callout(kit.Info, h.Role("status"), h.P(g.Text(p.T("site.model.needs", "calls", calls, "model", p.Live.Name))),
			advice, spend(p.T("site.model.run", "calls", calls)))
	case p.Model != nil && p.ownPage:
		how := "site.model.reconnect"
		if p.Live == nil {
			how = "site.model.reconnect_live"
		}
		message = text.M("site.model.unfinished", "n", p.Model.Recording.Len(), "model", p.Model.Recording.Model.Name,
			"calls", missing.Message().Values["calls"], "how", text.M(how))
	case p.Live != nil:
		message.Values = maps.Clone(message.Values)
		message.Values["how"] = text.M("site.model.how")
	}
	return kit.Callout(kit.Warn, h.Role("alert"), g.Text(p.Say(message)))
}
