package screen

import (
	"archive/zip"
	"io"
	"slices"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"groundlab/engine/input"
	"groundlab/site/internal/kit"
	"groundlab/site/internal/link"
	"groundlab/site/internal/panel"
)

// files is the card that takes the user's files and offers the examples.
func files(s *panel.Panel) g.Node {
	if !s.OffersFiles() {
		return nil
	}
	id, read := s.Reader.Experiment, s.FileNames()
	var offered, others []string
	inUse := s.Workspace.InUse(id)
	for _, name := range s.Workspace.All() {
		switch {
		case slices.Contains(read, name):
		case s.Workspace.Serves(id, name):
			offered = append(offered, name)
		default:
			others = append(others, name)
		}
	}
	use := func(name string) g.Node {
		pool := len(s.Files) > 0 && s.Reader.Takes == kit.OneLog
		return g.Group{kit.Quiet(s.T("site.files.use"), kit.Use("", []string{name}, false)),
			g.If(pool, kit.Quiet(s.T("site.files.add"), kit.Use("", []string{name}, true)))}
	}
	return kit.Part("file-card", "card files", h.H2(g.Text(s.T("site.files"))),
		kit.Row(pickers(s.Ctx)), fileList(s.Ctx, "files-read", read, nil),
		g.If(len(read) > 0, kit.Quiet(s.T("site.files.clear"), h.ID("clear-files"), g.Attr("data-remove", ""))),
		g.If(len(s.View.BuiltIn) > 0, kit.Note(g.Text(s.T("site.files.still_built_in", "inputs", s.View.BuiltIn)))),
		examples(s, len(inUse)+len(s.Missing) > 0),
		g.If(len(offered) > 0, g.Group{kit.Note(g.Text(s.T("site.files.offered"))), fileList(s.Ctx, "files-offered", offered, use)}),
		g.If(len(others) > 0, kit.Details("other-files", s.T("site.files.others", "n", len(others)), fileList(s.Ctx, "files-unread", others, nil))),
		kit.Details("file-help", s.T("site.files.what"), g.If(s.Has(id+".files"), s.Paragraphs(id+".files")), g.If(s.Experiment.UsesModel, h.P(s.P("site.files.recording"))),
			h.P(g.Text(s.T("site.files.private"))), template(s, id)))
}

func pickers(c *kit.Ctx) g.Node {
	return g.Group{kit.Picker("files", c.T("site.files.choose"), h.Multiple()), kit.Picker("folder", c.T("site.files.folder"), g.Attr("webkitdirectory"))}
}

const mostListed = 200

// fileList names files, each with a button that removes it. extra may be nil.
func fileList(c *kit.Ctx, id string, names []string, extra func(name string) g.Node) g.Node {
	items := g.Map(names[:min(len(names), mostListed)], func(name string) g.Node {
		return h.Li(kit.Span("file-name", g.Text(name)), g.Iff(extra != nil, func() g.Node { return extra(name) }),
			kit.Quiet("×", g.Attr("data-remove", name), h.Aria("label", c.T("site.files.remove", "file", name))))
	})
	return g.If(len(names) > 0, h.Ul(h.Class("file-list"), h.ID(id), items, g.If(len(names) > mostListed, h.Li(g.Text("…")))))
}

// examples is a row of where the figures may come from, if there is a choice.
func examples(s *panel.Panel, own bool) g.Node {
	example, pasted := s.Link.Get("example"), slices.ContainsFunc(s.Link.Filled().Names(), func(name string) bool { return slices.Contains(s.Pasted, name) })
	var tabs g.Group
	add := func(label string, on bool, pairs ...any) {
		gone := s.Pasted // from the link, where a preset has put them
		if len(s.Link.Files()) == 0 {
			gone = slices.Concat(gone, panel.FileKnobs(s.Reader)) // on the user's files they are work, and are kept
		}
		shown := s.Public(s.Link)
		gone = slices.DeleteFunc(slices.Clone(gone), func(name string) bool { return slices.Contains(s.Pasted, name) && (on || !shown.Has(name)) })
		tabs = append(tabs, h.Button(h.Type("button"), h.Class("tab"), kit.Set(append(kit.Clearing(gone), pairs...)...), kit.Pressed(on), g.Text(label)))
	}
	plain := example == "" && !s.Place.Pasting
	if pasted {
		add(s.T("site.pasted"), s.Place.Pasting, "example", nil, link.PasteParam, nil)
	}
	switch {
	case own && pasted:
		add(s.T("site.own_files"), plain, "example", nil, link.PasteParam, "off")
	case own:
		add(s.T("site.own_files"), plain, "example", nil)
	case len(s.Experiment.Examples) == 0:
		add(s.T("site.files.built_in"), plain, "example", nil)
	}
	for i, e := range s.Experiment.Examples {
		name, value := e.Name, e.Name
		if m, found := s.Experiment.Term("example", name); found {
			name = s.Say(m)
		}
		if i == 0 && !own && !pasted && example != e.Name {
			value = ""
		}
		add(name, !s.Place.Pasting && value == example, "example", value)
	}
	for _, e := range s.Workspace.Course {
		if slices.Contains(e.Experiments, s.Reader.Experiment) {
			add(e.Name, e.Name == example, "example", e.Name)
		}
	}
	return g.If(len(tabs) > 1, kit.Div("tabs", h.Role("group"), h.Aria("label", s.T("site.files.source")), tabs))
}

// template is the button that saves the example's files.
func template(s *panel.Panel, id string) g.Node {
	if len(s.Experiment.Examples) == 0 {
		return nil
	}
	example := s.Experiment.Examples[0]
	for _, other := range s.Experiment.Examples {
		if other.Name == s.Link.Get("example") {
			example = other
		}
	}
	return s.Download(id+"-example.zip", s.T("site.files.template"), func(w io.Writer) error {
		if s.View.Template != nil {
			return writeZip(w, s.View.Template())
		}
		return writeZip(w, example.Files())
	})
}

func writeZip(w io.Writer, files []input.File) error {
	archive := zip.NewWriter(w)
	for _, f := range files {
		member, err := archive.Create(f.Name)
		if err == nil {
			_, err = io.Copy(member, f.Open())
		}
		if err != nil {
			return err
		}
	}
	return archive.Close()
}
