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
	"groundlab/site/internal/workspace"
)

// files is the card that takes the user's files and offers the examples.
func files(s *panel.Panel) g.Node {
	if !workspace.Reads(s.Experiment) {
		return nil
	}
	id, read := s.Reader.Experiment, s.FileNames()
	own := s.Workspace.For(id)
	readable := workspace.Names(slices.Concat(own, s.Workspace.Recordings(id)))
	others := slices.DeleteFunc(workspace.Names(s.Workspace.All()), func(name string) bool { return slices.Contains(read, name) })
	use := func(name string) g.Node {
		pairs := append(kit.Clearing(panel.FileKnobs(s.Reader)), "example", nil, link.FilesParam, name)
		return g.If(slices.Contains(readable, name), kit.Quiet(s.T("site.files.use"), kit.Set(pairs...)))
	}
	return kit.Part("file-card", "card files", h.H2(g.Text(s.T("site.files"))),
		kit.Row(pickers(s.Ctx)), fileList(s.Ctx, "files-read", read, nil),
		g.If(len(read) > 0, kit.Quiet(s.T("site.files.clear"), h.ID("clear-files"), g.Attr("data-remove", ""))),
		g.If(len(s.View.BuiltIn) > 0, kit.Note(g.Text(s.T("site.files.still_built_in", "inputs", s.View.BuiltIn)))),
		examples(s, len(own) > 0),
		g.If(len(others) > 0, kit.Details("other-files", s.T("site.files.others", "n", len(others)), fileList(s.Ctx, "files-unread", others, use))),
		kit.Details("file-help", s.T("site.files.what"), g.If(s.Has(id+".files"), s.Paragraphs(id+".files")), g.If(s.Experiment.UsesModel, h.P(s.P("site.files.recording"))),
			h.P(g.Text(s.T("site.files.private"))), template(s, id)))
}

func pickers(c *kit.Ctx) g.Node {
	return g.Group{kit.Picker("files", c.T("site.files.choose"), h.Multiple()), kit.Picker("folder", c.T("site.files.folder"), g.Attr("webkitdirectory"))}
}

// fileList names files, each with a button that removes it. extra may be nil.
func fileList(c *kit.Ctx, id string, names []string, extra func(name string) g.Node) g.Node {
	const most = 200
	items := g.Map(names[:min(len(names), most)], func(name string) g.Node {
		return h.Li(kit.Span("file-name", g.Text(name)), g.Iff(extra != nil, func() g.Node { return extra(name) }),
			kit.Quiet("×", g.Attr("data-remove", name), h.Aria("label", c.T("site.files.remove", "file", name))))
	})
	return g.If(len(names) > 0, h.Ul(h.Class("file-list"), h.ID(id), items, g.If(len(names) > most, h.Li(g.Text("…")))))
}

// examples is a menu of where the files come from, if there is a choice.
func examples(s *panel.Panel, own bool) g.Node {
	options := []kit.Option{{Label: s.T("site.files.built_in")}}
	if own {
		options[0].Label = s.T("site.own_files")
	}
	for i, example := range s.Experiment.Examples {
		name := example.Name
		if m, found := s.Experiment.Term("example", name); found {
			name = s.Say(m)
		}
		if i == 0 && !own && s.Link.Get("example") != example.Name {
			options[0].Label = name
		} else {
			options = append(options, kit.Option{Value: example.Name, Label: name})
		}
	}
	for _, example := range s.Workspace.Course {
		if slices.Contains(example.Experiments, s.Reader.Experiment) {
			options = append(options, kit.Option{Value: example.Name, Label: example.Name})
		}
	}
	return g.If(len(options) > 1, kit.Tabs("example", s.T("site.files.source"), s.Link.Get("example"), options, panel.FileKnobs(s.Reader)...))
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
