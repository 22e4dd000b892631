package screen

import (
	"encoding/json"
	"html"
	"io"
	"slices"
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"groundlab/site/internal/kit"
	"groundlab/site/internal/link"
	"groundlab/site/internal/panel"
)

// share is the row of ways to take the result elsewhere.
func share(s *panel.Panel, title string) g.Node {
	var save g.Node
	if s.Current() {
		save = s.Download(s.Experiment.ID+".json", s.T("site.save_json"), func(w io.Writer) error { return writeResult(w, s) })
	}
	embed := any(1)
	if s.UIBool("embed") {
		embed = nil
	}
	return kit.Region("share", kit.Div("share", h.ID("share"), kit.Row(
		copyLinks(s),
		s.Copy(s.T("site.copy_command"), command(s), h.ID("copy-command")),
		kit.Button(s.T("site.embed"), h.ID("embed"), kit.Set("ui.embed", embed, "ui.show", nil), h.Aria("expanded", strconv.FormatBool(s.UIBool("embed")))),
		save,
		g.If(!s.OffersFiles(), kit.Picker("files", s.T("site.open_json"), h.Accept(".json"))),
		g.If(len(s.Drawn) == 0 && len(s.View.Headlines) > 0 || len(s.Drawn) == 0 && s.UI("pin") != "", s.Pin()),
	), g.Iff(s.UIBool("embed"), func() g.Node { return embedding(s, title) })))
}

// whole is the page's link with the user's work, and public the one without.
func whole(s *panel.Panel) link.Link { return s.Marked().Merge(s.Settings()) }

func public(s *panel.Panel) link.Link { return s.Public(whole(s)) }

// shareable is the whole link, less what the page is not showing: text under files, and
// the labels of other logs.
func shareable(s *panel.Panel) link.Link {
	l := whole(s).Without(s.UsersLabels())
	if !s.Place.Pasting {
		l = l.Without(s.Pasted...)
	}
	if s.View.Labels != "" {
		l = l.With("labels", s.View.Labels).Without("marks")
	}
	return l
}

func holdsWork(s *panel.Panel) bool { return !public(s).Holds(shareable(s).Only(link.IsKnob)) }

// copyLinks copies the settings. The work goes along only by a button of its own.
func copyLinks(s *panel.Panel) g.Node {
	if !holdsWork(s) {
		return s.Copy(s.T("site.copy_link"), s.Base+public(s).String(), h.ID("copy-link"))
	}
	return g.Group{
		kit.Button(s.T("site.copy_link"), h.ID("copy-link"), h.Data("copy", s.Base+public(s).String()), h.Data("done", s.T("site.copied_settings"))),
		s.Copy(s.T("site.copy_work"), s.Base+shareable(s).String(), h.ID("copy-work"), kit.Tip(s.T("site.copy_work.help"))),
	}
}

// writeResult writes the CLI's JSON. Made from the user's files, it starts with
// their names, so that the page can ask for them again.
func writeResult(w io.Writer, s *panel.Panel) error {
	encoded, err := s.Result.MarshalJSON()
	if err != nil {
		return err
	}
	if len(s.FileNames()) > 0 {
		names, _ := json.Marshal(s.FileNames()) // only strings
		encoded = slices.Concat([]byte(`{"files":`), names, []byte(","), encoded[1:])
	}
	_, err = w.Write(encoded)
	return err
}

// command gives the CLI line for the same result, quoted for a POSIX shell.
func command(s *panel.Panel) string {
	words := []string{"groundlab", "run", s.Experiment.ID}
	settings := shareable(s)
	spelt := func(knob string) string {
		if knob == s.UsersLabels() {
			return settings.Get(knob)
		}
		return s.Knobs.Spell(knob)
	}
	for _, k := range s.Experiment.Knobs {
		if settings.Has(k.Name) {
			words = append(words, k.Name+"="+quote(spelt(k.Name)))
		}
	}
	switch example := settings.Get("example"); {
	case s.Place.Pasting:
	case example != "" && s.Own:
		words = append(words, "--file", quote(example))
	case example != "":
		words = append(words, "--example", quote(example))
	}
	for _, path := range slices.Concat(s.FileNames(), s.Missing) {
		words = append(words, "--file", quote(path))
	}
	if s.Live.Connected() && s.Experiment.UsesModel && !s.Live.InBrowser() {
		words = append(words, "--endpoint", quote(s.Live.Address), "--model", quote(s.Live.Name))
		if strings.TrimSpace(s.Live.Fields) != "" {
			words = append(words, "--extra-body", quote(s.Live.Fields))
		}
	}
	if s.Live.Classifies() && s.Result != nil && s.Result.Classifier != nil {
		words = append(words, "--classifier", "127.0.0.1:8090") // where classifier.mjs serves the same files
	}
	return strings.Join(words, " ")
}

func quote(word string) string {
	const safe = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-.,/"
	if strings.Trim(word, safe) == "" {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

// embedding gives the iframe code of the current state, with a choice of knobs.
func embedding(s *panel.Panel, title string) g.Node {
	const none = "none"
	show := s.Page.Knobs[:min(2, len(s.Page.Knobs))]
	if s.UI("show") != "" {
		show = slices.DeleteFunc(shown(s.UI("show")), func(name string) bool { return !slices.Contains(s.Page.Knobs, name) })
	}
	target, mayShare := public(s), holdsWork(s) && !s.Own
	if mayShare && s.UIBool("with-work") {
		target = shareable(s)
	}
	target = target.Without("ui.embed", "ui.show", "ui.table", "ui.with-work", link.FilesParam, "show").With("lang", string(s.Lang)).With("embed", "1")
	if len(show) > 0 {
		target = target.With("show", strings.Join(show, ","))
	}
	sandbox := "allow-scripts allow-downloads allow-forms"
	if strings.HasPrefix(s.Base, "http") { // a frame with no origin cannot use its host's offline copy
		sandbox += " allow-same-origin"
	}
	code := `<iframe src="` + html.EscapeString(s.Base+target.String()) + `" title="` + html.EscapeString(title) +
		`" width="960" height="540" style="border:0" sandbox="` + sandbox + `" loading="lazy"></iframe>`
	toggles := g.Map(s.Page.Knobs, func(name string) g.Node {
		next := slices.DeleteFunc(slices.Clone(s.Page.Knobs), func(other string) bool { return slices.Contains(show, other) == (other == name) })
		if len(next) == 0 {
			next = []string{none}
		}
		return kit.Button(s.Term("knob", name), kit.Pressed(slices.Contains(show, name)), kit.Set("ui.show", strings.Join(next, ",")))
	})
	return kit.Div("card embedding", kit.Row(h.Span(g.Text(s.T("site.embed.show"))), toggles),
		g.If(mayShare, kit.Row(kit.Button(s.T("site.embed.with_work"), h.ID("embed-work"), kit.Pressed(s.UIBool("with-work")), kit.Set("ui.with-work", map[bool]any{false: 1}[s.UIBool("with-work")])))),
		h.Pre(h.ID("embed-code"), g.Text(code)),
		kit.Row(s.Copy(s.T("site.embed.copy"), code), h.A(h.Href(target.String()), g.Text(s.T("site.embed.preview"))),
			kit.Button(s.T("site.embed.script"), h.ID("embed-script"), g.Attr("data-action", "embed-script"))),
		kit.Note(s.P("site.embed.help")), g.If(s.Marked().Has(link.OwnParam), kit.Callout(kit.Warn, s.P("site.embed.own"))))
}
