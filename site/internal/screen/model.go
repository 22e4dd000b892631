package screen

import (
	"cmp"
	"io"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"groundlab/engine/lab"
	"groundlab/engine/model"
	"groundlab/site/internal/kit"
	"groundlab/site/internal/panel"
	"groundlab/site/internal/runner"
)

// usualAddress is Ollama's.
const usualAddress = "http://127.0.0.1:11434/v1"

// modelCard says which model answers, tests it, and says how to get one.
func modelCard(p *panel.Panel) g.Node {
	if !p.OffersModel() {
		return nil
	}
	var body, sealed g.Node
	if p.Live != nil {
		body = connection(p, p.Live)
	} else {
		sealed = g.Group{h.P(p.P("site.model.sealed")), kit.Row(h.A(h.Class("button"), h.ID("go-live"), h.Href("live.html"+p.Public(p.Link).String()), g.Text(p.T("site.model.open_live"))))}
	}
	title := h.H2(g.Text(p.T("site.model")))
	help := kit.Details("model-help", p.T("site.model.get"), p.Paragraphs("site.model.get.how"))
	if !p.Experiment.UsesClassifier {
		return kit.Part("model-card", "card model", title, h.P(h.ID("model-in-use"), inUse(p)), body, sealed, finished(p, false), help)
	}
	asked := p.Model != nil || p.Result != nil && p.Result.Model != nil || p.LacksReplies() || p.Live != nil && p.Live.Test.ID != ""
	language := h.Details(h.ID("language-model"), g.If(asked, g.Group{g.Attr("open"), g.Attr("data-open")}), h.Summary(h.H3(g.Text(p.T("site.model.language")))),
		h.Section(h.P(h.ID("model-in-use"), inUse(p)), body, finished(p, false), help))
	return kit.Part("model-card", "card model", title, sealed, classifierPart(p), language)
}

func inUse(p *panel.Panel) g.Node {
	switch live := p.Live; {
	case live.Connected() && live.InBrowser():
		return p.P("site.model.in_browser", "model", live.Name)
	case live.Connected():
		return p.P("site.model.on_server", "model", live.Name, "address", live.Address)
	case p.Model != nil:
		return p.P("site.model.unconnected", "model", p.Model.Recording.Model.Name)
	case !p.Current() || p.Result.Model == nil:
		return p.P("site.model.unused")
	case p.Result.Model.BuiltIn:
		return p.P("site.model.built_in", "model", p.ModelName())
	}
	return p.P("site.model.recorded", "model", p.ModelName())
}

// connection is the form that chooses a model. The shim reads its fields, so the
// link never holds an address or a key.
func connection(p *panel.Panel, live *runner.Live) g.Group {
	var outcome, offered, inUse g.Node
	_, address := p.Place.Model()
	if live.Test.ID != "" {
		tone := kit.Bad
		if live.Connected() {
			tone = kit.Good
		}
		outcome = kit.Callout(tone, h.ID("model-test"), h.Role("status"), g.Text(p.Say(live.Test)))
	}
	if len(live.Offered) > 1 {
		var options g.Group
		for _, m := range live.Offered {
			options = append(options, h.Option(h.Value(m.Name), g.If(m.Name == live.Name, h.Selected()), g.Text(m.Name)))
		}
		offered = kit.Field(p.T("site.model"), h.Select(h.ID("model-name"), g.Attr("data-address", live.Address), options))
	}
	if live.Connected() {
		inUse = handOver(p, "model-use", func(k lab.Knob) any { return k.ModelDefault })
	}
	return g.Group{
		h.Form(h.ID("model-form"), h.Method("dialog"),
			kit.Field(p.T("site.model.address"), h.Input(h.Type("text"), h.ID("model-address"), h.Value(cmp.Or(address, usualAddress)), g.Attr("spellcheck", "false"))),
			kit.Field(p.T("site.model.key"), h.Input(h.Type("password"), h.ID("model-key"), h.AutoComplete("off"))),
			kit.Details("model-more", p.T("site.model.fields"), h.Input(h.Type("text"), h.ID("model-fields"), h.Aria("label", p.T("site.model.fields")),
				h.Value(live.Fields), h.Placeholder(`{"reasoning_effort": "low"}`), h.AutoComplete("off"), g.Attr("spellcheck", "false"))),
			kit.Row(h.Button(h.Type("submit"), h.Class("button"), h.ID("model-connect"), g.Text(p.T("site.model.connect"))),
				kit.Picker("gguf", p.T("site.model.gguf"), h.Multiple(), h.Accept(".gguf")))),
		h.Div(h.ID("model-state"), offered, outcome, inUse,
			g.If(live.Elsewhere != "", kit.Callout(kit.Warn, g.Text(p.T("site.model.elsewhere", "address", live.Elsewhere))))),
	}
}

// handOver is the button that sets the knobs by which the model does the work.
func handOver(p *panel.Panel, id string, wanted func(lab.Knob) any) g.Node {
	var pairs []any
	for _, k := range p.Experiment.Knobs {
		if wanted(k) != nil && p.Knobs.Value(k.Name) != wanted(k) {
			pairs = append(pairs, k.Name, wanted(k))
		}
	}
	return g.If(pairs != nil, kit.Row(kit.Primary(p.T("site.model.hand_over"), h.ID(id), kit.Set(pairs...))))
}

// finished offers the finished calls of each classifier, or of each language model: to save,
// and to use if they are not in use.
func finished(p *panel.Panel, classifiers bool) g.Node {
	inUse, _ := p.Place.Model()
	kind, action := "model", "use-calls"
	if classifiers {
		inUse, kind, action = p.Place.Classifier(), "classifier", "use-pairs"
	}
	var rows g.Group
	for _, name := range p.Calls.Models() {
		if recording := p.Calls.Session(name).Recording; recording.Model.Classifier == classifiers {
			use := kit.Quiet(p.T("site.model.use_calls", "model", kit.Clip(name, 40)), g.Attr("data-action", action), h.Data("model", name))
			rows = append(rows, kit.Row(saveCalls(p.Ctx, name, recording), g.If(name != inUse, use)))
		}
	}
	return h.Div(h.ID(kind+"-calls"), rows, g.If(rows != nil, kit.Note(g.Text(p.T("site."+kind+".save.help")))),
		g.If(inUse != "" && (!classifiers || p.Classifier != nil), kit.Quiet(p.T("site.model.disconnect"), h.ID(kind+"-off"), g.Attr("data-action", action))))
}

func saveCalls(c *kit.Ctx, name string, recording *model.Recording) g.Node {
	file := strings.NewReplacer("/", "-", ":", "-", " (", "-", ")", "").Replace(name) + ".recording.jsonl"
	words := "site.model.save"
	if recording.Model.Classifier {
		words = "site.classifier.save"
	}
	return c.Download(file, c.T(words, "n", recording.Len()), func(w io.Writer) error {
		_, err := w.Write(recording.Bytes())
		return err
	})
}
