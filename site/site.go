// Package site is the playground's UI: a function from a link and the user's work
// and files to HTML. It knows no DOM, so it runs natively in tests and at build
// time. It is exported only for the wasm command; programs use package lab.
package site

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"groundlab/engine/input"
	"groundlab/engine/lab"
	"groundlab/engine/text"
	"groundlab/site/internal/course"
	"groundlab/site/internal/kit"
	"groundlab/site/internal/link"
	"groundlab/site/internal/pages"
	"groundlab/site/internal/panel"
	"groundlab/site/internal/runner"
	"groundlab/site/internal/screen"
	"groundlab/site/internal/track"
	"groundlab/site/internal/work"
	"groundlab/site/internal/workspace"
)

// App is one open page. It does one thing at a time.
type App struct {
	workspace workspace.Workspace
	runner    *runner.Runner
	last      *panel.Panel
	sent      kit.Sheet // the last frame
}

// New makes an app. course is the JSON of the examples baked into the page, or empty.
func New(course []byte) (*App, error) {
	a := &App{runner: runner.New()}
	if len(course) == 0 {
		return a, nil
	}
	var baked []workspace.Baked
	err := json.Unmarshal(course, &baked)
	for _, b := range baked {
		a.workspace.Course = append(a.workspace.Course, b.Example())
	}
	return a, err
}

// Request is what the shim knows of the page.
type Request struct {
	Link   string // from the #
	Base   string // the address before the #
	Lang   string // the browser's language
	Narrow bool
	// Work is what the shim has stored, and Typed what the user has done since.
	Work  map[string]string
	Typed []Typed
	// Naming is set, to a new value each time, while a student's id is being typed.
	Naming string
	// Framed says that another page shows this one, and Unkept that the browser will not store the work.
	Framed, Unkept bool
	// Halt is "cancelled" or "crashed" to draw the link without running it.
	Halt string
	// Spend says that the user has asked for the calls to a model that the link needs.
	// Pause says that they have asked to stop a classifier's, which otherwise goes on while the link needs it.
	Spend, Pause bool
	// Once the work is slow, Meanwhile gets the page without its result, and
	// Progress is called several times a second. Meanwhile also gets a classifier's
	// results as they come. Either may be nil.
	Meanwhile func(Frame)
	Progress  func(done, total int)

	streams, paused bool // as in a [runner.Batch]
	listener        func(*kit.Ctx, text.Message)
}

type (
	// Typed is one use of a control that changes work.
	Typed = work.Typed
	// Change is a part of it.
	Change = work.Change
)

// desk lays the request's work out, up to date.
func (a *App) desk(r Request) work.Desk {
	d := work.Desk{Work: work.New(r.Work), Reads: a.workspace.InUse, Framed: r.Framed}
	d.Lacks = func(experiment string, names []string) bool {
		_, _, missing := a.workspace.Named(experiment, names)
		return len(missing) > 0
	}
	d.Catch(r.Typed, r.Naming)
	return d
}

func (r Request) ctx() *kit.Ctx {
	lang := text.English
	if strings.HasPrefix(r.Lang, string(text.Chinese)) {
		lang = text.Chinese
	}
	c := kit.NewCtx(migrated(link.Parse(r.Link)), lang, r.Narrow)
	c.Base, c.Halt, c.Listener = r.Base, kit.Halt(r.Halt), r.listener
	return c
}

// migrated takes a stored link to the home page's biography, which generate now shows, to that page.
func migrated(l link.Link) link.Link {
	ofBiography := func(name string) bool {
		generate, _ := lab.Find("generate")
		_, isKnob := generate.Knob(name)
		return isKnob || name == "ui.reveal" || name == "ui.guess"
	}
	if l.Path != "" || !slices.ContainsFunc(l.Names(), ofBiography) {
		return l
	}
	return link.Parse("generate?entity=29").Merge(l)
}

// route declares the runs of a link's screen, and returns what draws it.
func route(c *kit.Ctx, sources panel.Sources) screen.Drawing {
	if id, ok := strings.CutPrefix(c.Link.Path, "lesson/"); ok {
		return course.Lesson(c, sources, id)
	}
	if id, ok := strings.CutPrefix(c.Link.Path, track.Path); ok {
		return screen.Track(c, sources, id)
	}
	if id, ok := strings.CutPrefix(c.Link.Path, track.DeckPath); ok {
		return screen.Deck(c, id)
	}
	if page, ok := pages.Find(c.Link.Path); ok {
		return screen.Experiment(c, sources, page)
	}
	switch c.Link.Path {
	case "":
		return screen.Home(c, sources)
	case pages.YourData:
		return screen.YourData(c, sources.Workspace)
	case pages.YourWork:
		return screen.YourWork(c, sources)
	case "lessons":
		return course.Overview(c, sources)
	}
	return screen.NotFound(c)
}

// Render draws a link. Its frame holds what changed since the last frame, so each
// must be applied, in order. It fails only if ctx is cancelled.
func (a *App) Render(ctx context.Context, r Request) (Frame, error) {
	if r.Pause || r.Halt != "" && r.Halt != string(kit.Waiting) {
		a.runner.EndStream()
	}
	show := r.Meanwhile
	r.streams = show != nil
	if a.sent.Blank() && link.Parse(r.Link).Path == "" {
		r.Meanwhile = nil // the build has drawn the home page, results and all
	}
	for {
		d, err := a.draw(ctx, r)
		if err != nil {
			return Frame{}, err
		}
		if d.sources.Batch.Paused == nil {
			return a.frame(d), nil
		}
		show(a.frame(d))
		r.Spend, r.Meanwhile, r.paused = false, nil, true
	}
}

// drawn is a screen, and what it was drawn from.
type drawn struct {
	*kit.Ctx
	screen  screen.Screen
	sources panel.Sources
}

func (a *App) draw(ctx context.Context, r Request) (drawn, error) {
	c, batch := r.ctx(), a.runner.Batch(ctx)
	place := a.desk(r).Open(c.Link, r.Naming)
	c.Link, c.Public, batch.Spend = place.Whole(), place.Public, r.Spend
	batch.Streams, batch.Drawn = r.streams, r.paused
	sources := panel.Sources{Workspace: &a.workspace, Batch: batch, Live: a.runner.Live, Last: a.last,
		Place: place, Calls: &a.runner.Calls, Unkept: r.Unkept}
	sources.Model, sources.Classifier = a.sessions(place.Work)
	drawing := route(c, sources)
	if c.Halt == "" {
		err := batch.Finish(func(done, total int) {
			if r.Meanwhile != nil {
				r.Meanwhile(a.Waiting(r))
				r.Meanwhile = nil
			}
			if r.Progress != nil {
				r.Progress(done, total)
			}
		})
		if err != nil {
			return drawn{}, err
		}
	}
	s := drawing()
	if p := s.Panel; p != nil && p.Current() {
		a.last, p.Last = p, nil
		if len(p.Files) > 0 && p.View.Passes != nil {
			a.workspace.Pass(p.View.Passes, p.Files)
		}
		if p.View.Unmarked != "" && place.Unmark(p.View.Unmarked) {
			s.Link = s.Link.Without("marks")
		}
	}
	s.Link = place.Close(s.Link)
	return drawn{c, s, sources}, nil
}

// Waiting draws a link whose result is still being computed.
func (a *App) Waiting(r Request) Frame {
	r.Halt = string(kit.Waiting)
	frame, _ := a.Render(context.Background(), r) // it runs nothing, so nothing is cancelled
	return frame
}

// Download makes the file that one of the link's buttons saves.
func (a *App) Download(ctx context.Context, r Request, name string) ([]byte, error) {
	c, err := a.draw(ctx, r)
	if err != nil {
		return nil, err
	}
	screen.Page(c.Ctx, c.screen, c.sources) // the frame has buttons too
	write := c.Downloads[name]
	if write == nil {
		return nil, errors.New(c.T("site.no_download", "file", name))
	}
	out := cancellable{ctx: ctx}
	err = write(&out)
	return out.buffer.Bytes(), err
}

type cancellable struct {
	ctx    context.Context
	buffer bytes.Buffer
}

func (c *cancellable) Write(p []byte) (int, error) {
	if err := c.ctx.Err(); err != nil {
		return 0, err
	}
	return c.buffer.Write(p)
}

// Run gives the JSON result of a link's experiment, on files and never on those
// that the user dropped. A knob may be example, as in a link.
func (a *App) Run(ctx context.Context, experiment string, knobs map[string]string, files []input.File) ([]byte, error) {
	request := a.workspace.Request(experiment, link.Link{}.With("example", knobs["example"]), files)
	request.Cache = a.runner.Cache
	for name, value := range knobs {
		if name != "example" {
			request.Knobs[name] = value
		}
	}
	result, err := lab.Run(ctx, request)
	if err != nil {
		return nil, err
	}
	return result.MarshalJSON()
}
