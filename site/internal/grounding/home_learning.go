package grounding

import (
	"slices"
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"groundlab/engine/lab/grounding"
	"groundlab/engine/world"
	"groundlab/site/internal/chart"
	"groundlab/site/internal/kit"
	"groundlab/site/internal/link"
)

// LearningPage is the home page's view of train: a film of the network as it learns, and a box to ask it about anyone.
func LearningPage() kit.Page {
	return kit.Define(kit.Page{Experiment: "train", Real: true, Also: filmRuns}, learningView)
}

// stranger is the name that the box starts with. Nobody in the world has it.
const stranger = "Ada Q. Nobody"

// LearningAt gives train's settings for a link to the home page. No figure there needs more than one sample.
func LearningAt(l link.Link) link.Link {
	name := l.Get("name")
	if strings.TrimSpace(name) == "" {
		name = stranger
	}
	return link.Link{}.With("samples", "1").With("name", name)
}

// filmed are the per cents of the training at which the film has a frame. Most happens early.
var filmed = []int{0, 2, 4, 7, 13, 19, 25, 38, 57, 100}

func filmRuns(*kit.Ctx) (runs []kit.Run) {
	for _, trained := range filmed {
		runs = append(runs, kit.Run{Knobs: map[string]string{"trained": strconv.Itoa(trained), "name": ""}})
	}
	return runs
}

func learningView(c *kit.Ctx, r *grounding.TrainResult) kit.View {
	film := kit.Still("film", string(c.Lang), func() g.Node { return learningFilm(c) })
	return kit.View{
		Says:   c.P("home.learning.says", "seen", r.AccuracySeen, "unseen", r.AccuracyUnseen, "confidence", r.ConfidenceUnseen),
		Figure: kit.Div("schooling", film, strangerCard(c, r)),
	}
}

func learningFilm(c *kit.Ctx) g.Node {
	const blocks, rows = 4, 11
	film := chart.Film{ID: "film", Title: c.T("train.grid"), Blocks: blocks, Slots: int(world.Relations), Kinds: markKinds(c),
		Left: c.T("home.film.famous"), Right: c.T("home.film.obscure"), Pause: c.T("site.pause"), Play: c.T("site.play")}
	for _, run := range c.Others {
		r := run.Value.(*grounding.TrainResult)
		people := slices.Collect(slices.Chunk(r.Facts, int(world.Relations)))
		frame := chart.FilmFrame{Caption: c.T("train.pass", "epoch", r.Epoch, "of", c.Knobs.Int("epochs"))}
		for i := range blocks * rows {
			for _, f := range people[i*len(people)/(blocks*rows)] {
				frame.Marks = append(frame.Marks, chart.DotMark{Kind: markOf(f), Share: f.Confidence})
			}
		}
		film.Frames = append(film.Frames, frame)
		film.Below = c.T("home.film.below", "shown", blocks*rows, "people", len(people))
	}
	return film.Draw()
}

// strangerCard is the trained network's likeliest answers about the name in its box.
func strangerCard(c *kit.Ctx, r *grounding.TrainResult) g.Node {
	facts, typed := r.Asked.Facts, c.Link.Get("name")
	var rows g.Group
	for guesses := range slices.Chunk(r.Guesses, len(r.Guesses)/int(world.Relations)) {
		class, cells := recollection(c, guesses[0], facts)
		rows = append(rows, kit.Div(class, cells))
	}
	verdict := "home.stranger.says"
	if facts != nil {
		verdict = "home.stranger.says_known"
	}
	return kit.Div("interview",
		h.Label(h.For("knob-name"), g.Text(c.T("home.stranger"))),
		h.Input(h.Type("text"), h.ID("knob-name"), h.Value(typed), h.Placeholder(stranger), h.MaxLength("100"),
			h.AutoComplete("off"), g.Attr("spellcheck", "false"), kit.Bind("name", typed)),
		kit.Div("recollections", rows), kit.Note(h.Aria("live", "polite"), c.P(verdict)))
}
