package site

import (
	"context"
	"slices"
	"strings"

	"groundlab/engine/lab"
	"groundlab/engine/model"
	"groundlab/site/internal/link"
	"groundlab/site/internal/runner"
)

// KeepCalls gives recorded the lines of each call that a model finishes, to store.
func (a *App) KeepCalls(recorded func(name string, lines []byte)) { a.runner.Calls.Recorded = recorded }

// Recall takes back what was stored of a model's calls.
func (a *App) Recall(name, lines string) error { return a.runner.Calls.Recall(name, lines) }

// GoLive lets the page reach a model. transport reaches an address, which is a
// server's base or a GGUF file's name.
func (a *App) GoLive(transport func(address string) model.Transport) {
	a.runner.Live = &runner.Live{Transport: transport}
}

// Connect tests a model after [App.GoLive], and uses it if it answers; if not, the model
// in use stays so. With no address it uses the finished calls of the named model alone, or
// with no name either goes back to recordings.
func (a *App) Connect(ctx context.Context, r Request, address, name string) Outcome {
	return a.edit(r, func(e *edit) {
		inUse, last := e.desk.Model()
		if address == "" {
			a.runner.Live.Disconnect()
			e.desk.UseModel(name, last)
			e.link = e.link.Without(link.OwnParam)
			return
		}
		if a.runner.Live.Connect(ctx, address, name, inUse) {
			inUse = a.runner.Live.Name
			if last != address && slices.Contains(a.runner.Calls.Models(), inUse) && !a.runner.Live.InBrowser() {
				a.runner.Live.Elsewhere = last
			}
		}
		if a.runner.Live.Connected() && !strings.HasSuffix(strings.ToLower(address), ".gguf") {
			last = address
		}
		e.desk.UseModel(inUse, last)
		if page, _ := lab.Find(e.reader); !page.UsesModel && !e.link.Embeds() {
			e.link = e.link.To("ask") // which shows how it went
		}
	})
}
