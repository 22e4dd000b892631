package panel

import (
	"slices"
	"strings"

	"groundlab/engine/lab"
	"groundlab/site/internal/kit"
	"groundlab/site/internal/link"
	"groundlab/site/internal/pages"
	"groundlab/site/internal/workspace"
)

// Reader returns the page that says how a link's files are read: its own, or the
// swept experiment's. It reports whether there is one that reads any.
func Reader(l link.Link) (kit.Page, bool) {
	page := pages.Of(l)
	e, _ := lab.Find(page.Experiment)
	return page, workspace.Reads(e)
}

// OffersModel reports whether a model is of use on the page. While every part is simulated it is
// so only where one can be connected, or where the user has brought one.
func (p *Panel) OffersModel() bool {
	brought := p.Live != nil || p.Model != nil || p.Classifier != nil || p.Lacks != "" || len(p.Recording)+len(p.Calls.Models()) > 0
	return p.Experiment.UsesModel && (brought || !p.runs[0].Job.Simulated())
}

// OffersFiles reports whether the page has a use for files, if only for a model's recording.
func (p *Panel) OffersFiles() bool {
	return workspace.Reads(p.Experiment) && (len(p.Experiment.Accepts) > 0 || p.OffersModel() || p.holdsRecording())
}

// holdsRecording reports whether the workspace has a file that the page could be told to use.
func (p *Panel) holdsRecording() bool {
	return slices.ContainsFunc(p.Workspace.All(), func(name string) bool { return p.Workspace.Serves(p.Reader.Experiment, name) })
}

// chooseFiles finds the user's files for the page, and what its link rests on but the
// workspace lacks.
func (p *Panel) chooseFiles() {
	id, example := p.Reader.Experiment, p.Link.Get("example") != ""
	p.Files, p.Recording, p.Missing = p.Workspace.Named(id, p.Link.Files())
	if example || p.Place.Pasting {
		p.Files = nil
	}
	if len(p.Link.Files()) == 0 {
		p.Recording = p.Workspace.Recording(id)
	}
	own := strings.Split(p.Link.Get(link.OwnParam), ",")
	switch {
	case len(p.Missing) > 0 || slices.Contains(own, "files") && len(p.FileNames()) == 0 && !example && !p.Place.Pasting:
		p.Lacks = "files"
	case slices.Contains(own, "model") && p.Recording == nil && p.Model == nil && p.Classifier == nil:
		p.Lacks = "model"
	}
}

// Marked gives the panel's link with [link.OwnParam] true of what it shows.
func (p *Panel) Marked() link.Link {
	if p.Lacks != "" && len(p.Missing) == 0 || p.Halt != "" {
		return p.Link
	}
	var own []string
	if len(p.Files)+len(p.Missing) > 0 {
		own = append(own, "files")
	}
	ownReplies := slices.ContainsFunc(p.answerers(), func(a *lab.Answerer) bool { return !a.BuiltIn })
	if ownReplies || p.unanswered != nil && (p.Model != nil || p.Classifier != nil || p.Recording != nil) {
		own = append(own, "model")
	}
	if own == nil {
		return p.Link.Without(link.OwnParam)
	}
	return p.Link.With(link.OwnParam, strings.Join(own, ","))
}

// FileNames names the user's files and recording that the panel reads.
func (p *Panel) FileNames() []string { return workspace.Names(slices.Concat(p.Files, p.Recording)) }

// request stands for some settings. Their example comes before the user's files.
func (p *Panel) request(experiment string, settings link.Link) lab.Request {
	if p.Place.Pasting {
		settings = settings.Without("example")
	} else if p.ownPage {
		settings = settings.Without(p.Pasted...)
	}
	settings = settings.Without(kit.CodeKnob) // which may have come in a link
	if p.Ran != "" {
		settings = settings.With(kit.CodeKnob, p.Ran)
	}
	r := p.Workspace.Request(experiment, settings, p.Files)
	if p.ownPage {
		r.Files, r.Model, r.Classifier = slices.Concat(r.Files, p.Recording), p.Model, p.Classifier
	}
	return r
}

// inherited gives the knobs that another page has passed to this one.
func inherited(page kit.Page, passed map[string]string) link.Link {
	return link.Link{}.WithAll(passed).Only(func(name string) bool { return slices.Contains(page.Inherits, name) })
}

// FileKnobs lists the parameters that speak of some files, and so go when they change.
func FileKnobs(page kit.Page) []string {
	return slices.Concat(page.FileKnobs, page.Inherits, []string{"fields", "where"})
}
