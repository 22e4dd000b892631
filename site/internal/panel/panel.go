// Package panel is an experiment's picture and controls. The home page, an
// experiment's page, a slide and a lesson's step each show one. A panel first
// declares its runs; once the runner has done them, it draws.
package panel

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"groundlab/engine/input"
	"groundlab/engine/lab"
	"groundlab/engine/model"
	"groundlab/engine/records"
	"groundlab/engine/text"
	"groundlab/site/internal/kit"
	"groundlab/site/internal/link"
	"groundlab/site/internal/runner"
	"groundlab/site/internal/work"
	"groundlab/site/internal/workspace"
)

// Sources is what a screen draws on beside its link.
type Sources struct {
	Workspace *workspace.Workspace
	Batch     *runner.Batch
	Live      *runner.Live
	// Place has the link's work. Model and Classifier are the finished calls of the user's, where one is in use.
	Place             work.Place
	Calls             *runner.Calls
	Model, Classifier *model.Session
	// Unkept says that the browser will not store the work.
	Unkept bool
	// Last is the latest panel that had a result. That stands in, marked as old,
	// until there is a new one.
	Last *Panel
}

// Panel is an experiment at some settings.
type Panel struct {
	// Ctx has the knobs that the link asks for. Its Result is nil if there is none.
	*kit.Ctx
	Sources
	Page kit.Page
	// Reader is the page that says how files are read; see [Reader].
	Reader kit.Page
	// Files and Recording are the user's that it reads. Missing are those that it waits for.
	Files, Recording []input.File
	Missing          []string
	// Lacks is "files" or "model" if the link rests on some that the page does not have.
	Lacks string

	// The rest is set by [Panel.Draw].
	View kit.View
	// Problems are the bad knobs, and what stopped the run.
	Problems []text.Message
	// Old says that the result is of earlier settings.
	Old bool

	runs, pinnedRuns []*runner.Run // its own run, then those of Page.Also
	pinned           *lab.Result
	ownPage          bool
	// unanswered says that the run lacks a model's replies, and why.
	unanswered error
	// question is what the user must settle before the files can be read, or nil.
	question *records.Question
	// failure is the run's error, for the page's desk.
	failure error
}

// Panel declares the runs of a page's experiment at the knobs and example of
// settings. Only on the experiment's own page does it read the user's files.
func (s Sources) Panel(outer *kit.Ctx, page kit.Page, settings link.Link) *Panel {
	c := *outer
	p := &Panel{Ctx: &c, Sources: s, Page: page, ownPage: c.Link.Path == page.Experiment}
	reader, reads := Reader(c.Link)
	c.Ran = s.Place.Ran(c.CodeParam())
	if p.ownPage {
		c.Pasted = reader.Pasted
	}
	if reads && p.ownPage {
		p.Reader = reader
		p.chooseFiles()
	}
	c.Own = !s.Place.Pasting && len(s.Workspace.Request(page.Experiment, settings, p.Files).Files) > 0
	if p.Lacks != "" {
		job, _ := lab.Prepare(s.Batch.Context(), lab.Request{Experiment: page.Experiment, Knobs: settings.Knobs()})
		c.Experiment, c.Knobs, p.runs = job.Experiment, job.Knobs, []*runner.Run{{Job: job}}
		c.Idle, c.Flat = job.Idle, job.Flat
		return p
	}
	if p.ownPage {
		var passed map[string]string
		if len(p.Files) > 0 {
			passed = s.Workspace.Passed()
		}
		c.Link = c.Link.Merge(inherited(reader, passed).Merge(c.Link))
		settings = c.Link
	}
	p.runs = p.need(&c, settings)
	if c.UI("pin") != "" && p.ownPage {
		pinned := c
		p.pinnedRuns = p.need(&pinned, c.Link.Only(p.isTyped).Merge(link.Parse(c.UI("pin"))))
	}
	return p
}

// isTyped reports the text and labels, which a pinned result shares with the current one.
func (p *Panel) isTyped(name string) bool {
	return slices.Contains(p.Page.Typed, name) || name == p.UsersLabels()
}

// need declares the page's runs at some settings, and gives c their knobs.
func (p *Panel) need(c *kit.Ctx, settings link.Link) []*runner.Run {
	own := p.Batch.Need(p.request(p.Page.Experiment, settings))
	c.Experiment, c.Knobs = own.Job.Experiment, own.Job.Knobs
	runs := []*runner.Run{own}
	c.Idle, c.Flat = own.Job.Idle, own.Job.Flat
	if p.Page.Also == nil {
		return runs
	}
	for _, also := range p.Page.Also(c) {
		other := settings.Only(func(name string) bool { return name == "example" })
		follows := also.Experiment == ""
		if follows {
			also.Experiment = p.Page.Experiment
			for _, name := range c.Knobs.Names() {
				other = other.With(name, c.Knobs.Spell(name))
			}
		}
		run := p.Batch.Need(p.request(also.Experiment, other.WithAll(also.Knobs)))
		runs = append(runs, run)
		if follows {
			c.Idle = idleAlso(c.Idle, run.Job, also.Knobs)
		}
	}
	return runs
}

// idleAlso narrows idle to the knobs that do not move a further run either, which holds some of them fixed.
func idleAlso(idle func(string) bool, job *lab.Job, fixed map[string]string) func(string) bool {
	return func(knob string) bool {
		_, isFixed := fixed[knob]
		return idle(knob) && (isFixed || job.Idle(knob))
	}
}

// fill gives c the results of its runs, if they all have one, and returns any error.
func fill(c *kit.Ctx, runs []*runner.Run) (err error) {
	var results []*lab.Result
	for _, run := range runs {
		err = cmp.Or(err, run.Err)
		if run.Result == nil {
			return err
		}
		results = append(results, run.Result)
	}
	c.Result, c.Others = results[0], results[1:]
	return err
}

// Draw calls the page's view on the results that there are so far.
func (p *Panel) Draw() {
	if p.Page.KnobsFor != nil {
		p.Page.Knobs = p.Page.KnobsFor(p.Ctx)
	}
	p.Page.Knobs = slices.DeleteFunc(slices.Clone(p.Page.Knobs), p.Hides)
	p.Result, p.question, p.Old, p.Problems = nil, nil, false, slices.Clone(p.runs[0].Job.Problems)
	err := fill(p.Ctx, p.runs)
	if wantsCalls(err) {
		p.unanswered, err = err, nil
	}
	shown := *p.Ctx
	if p.Result == nil && p.mayKeepLast(err) {
		p.Old, p.Result = true, p.Last.Result
		shown.Result, shown.Others, shown.Knobs = p.Last.Result, p.Last.Others, p.Last.Knobs
	}
	var stopped bool
	p.View, p.failure = kit.View{}, err
	if err != nil && p.Page.Stopped != nil {
		p.View, stopped = p.Page.Stopped(p.Ctx, err)
	}
	if err != nil && p.Old && p.Page.WordsRefusal {
		shown.Refusal = p.Say(text.Of(err))
	} else if q, asks := errors.AsType[records.Question](err); asks && len(q.Choices) > 0 {
		p.question = &q
	} else if err != nil && !stopped {
		p.Problems = append(p.Problems, text.Of(err))
	}
	p.Readings = p.runs[0].Job.Readings
	if p.Result != nil {
		p.Readings = p.Result.Readings
		shown.Pinned = p.drawPinned()
		p.View = p.Page.View(&shown)
	}
}

// mayKeepLast says whether the last result can stand in: while the new one is
// computed, and under an error that the user is only typing through.
func (p *Panel) mayKeepLast(err error) bool {
	last := p.Last
	if last == nil || last.Link.Path != p.Link.Path || last.Experiment.ID != p.Experiment.ID || last.Experiment.Of != p.Experiment.Of || last.Own != p.Own || p.Lacks != "" {
		return false
	}
	return err == nil || slices.ContainsFunc(p.Page.HalfTyped, func(start string) bool { return strings.HasPrefix(text.Of(err).ID, start) })
}

// drawPinned draws the pinned result unseen, to collect its charts.
func (p *Panel) drawPinned() map[string]any {
	if p.pinnedRuns == nil {
		return nil
	}
	job := p.pinnedRuns[0].Job
	unseen := kit.NewCtx(p.Link.Only(func(name string) bool { return !link.IsSetting(name) }).Merge(link.Parse(p.UI("pin"))), p.Lang, p.Narrow)
	unseen.Experiment, unseen.Knobs, unseen.Own = job.Experiment, job.Knobs, p.Own
	err := fill(unseen, p.pinnedRuns)
	if len(job.Problems) > 0 && p.pinnedRuns[0] != p.runs[0] {
		err = job.Problems[0]
	}
	if err != nil && !p.Old && p.unanswered == nil {
		p.Problems = append(p.Problems, text.M("site.bad_pin", "cause", err))
	}
	if err != nil || unseen.Result == nil || job.Experiment.Of != p.Experiment.Of {
		return nil
	}
	p.Page.View(unseen)
	p.pinned = unseen.Result
	return unseen.Drawn
}

// Current reports whether the panel shows the result of its link.
func (p *Panel) Current() bool { return p.Result != nil && !p.Old }

// State gives the value of the page's data-state.
func (p *Panel) State() string {
	switch {
	case p.Halt == kit.Waiting || p.Batch.Paused != nil:
		return "busy"
	case !p.Current() || len(p.Problems) > 0 || p.unanswered != nil:
		return "error"
	}
	return "ready"
}
