// Package pages lists every experiment's page. Package track puts them in teaching order.
package pages

import (
	"slices"
	"sync"

	"groundlab/site/internal/audit"
	"groundlab/site/internal/challenge"
	"groundlab/site/internal/grounding"
	"groundlab/site/internal/kit"
	"groundlab/site/internal/link"
	"groundlab/site/internal/sweep"
	"groundlab/site/internal/verifier"
	"groundlab/site/internal/yours"
)

// The paths of the page that takes any file, and of the one that lists, saves and clears the user's work.
const (
	YourData = "data"
	YourWork = "work"
)

// All lists every page.
var All = sync.OnceValue(func() []kit.Page {
	return slices.Concat(grounding.Pages(), verifier.Pages(), audit.Pages(), questions(), []kit.Page{challenge.Page(), sweep.Page()})
})

// Find returns an experiment's page.
func Find(experiment string) (kit.Page, bool) {
	i := slices.IndexFunc(All(), func(p kit.Page) bool { return p.Experiment == experiment })
	if i < 0 {
		return kit.Page{}, false
	}
	return All()[i], true
}

// IsQuestion reports a page that exists for the user's files.
func IsQuestion(experiment string) bool {
	return slices.ContainsFunc(questions(), func(p kit.Page) bool { return p.Experiment == experiment })
}

var questions = sync.OnceValue(yours.Pages)

// Of returns the page whose work and files a link has: its own, or the swept experiment's.
func Of(l link.Link) kit.Page {
	id := l.Path
	if id == "sweep" {
		id = l.Get("of")
	}
	page, _ := Find(id)
	return page
}

// Opening is the link by which a menu leads to an experiment's page.
func Opening(experiment string) link.Link {
	page, _ := Find(experiment)
	return link.Parse(experiment + "?" + page.Opens)
}
