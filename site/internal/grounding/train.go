package grounding

import (
	"math"
	"slices"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"groundlab/engine/lab/grounding"
	"groundlab/engine/world"
	"groundlab/site/internal/chart"
	"groundlab/site/internal/kit"
)

func trainPage() kit.Page {
	return kit.Define(kit.Page{
		Experiment: "train",
		Knobs:      []string{"mentions", "width", "epochs", "skew"},
		Inline:     []string{"trained", "name", "threshold", "penalty"},
		Opens:      "trained=0",
		Also:       otherWidthRun,
		Real:       true,
		Presets: []kit.Preset{
			{ID: "narrow", Set: "width=8"},
			{ID: "stranger", Set: "name=Ada+Lovelace"},
			{ID: "little", Set: "mentions=500"},
		},
	}, trainView)
}

// playStep is the per cent of the training between two frames.
const playStep = 5

func trainView(c *kit.Ctx, r *grounding.TrainResult) kit.View {
	v := kit.View{
		Says:   trainSays(c, r),
		Figure: g.Group{trainPlayer(c, r), kit.Div("schooling", knowledgeGrid(c, r), interviewCard(c, r))},
		Headlines: []kit.Headline{
			{Metric: "accuracy", Format: "pct"}, {Metric: "accuracy_unseen", Format: "pct"}, {Metric: "confidence_unseen", Format: "pct"},
		},
	}
	playing := c.UIBool("play") && c.Knobs.Int("trained") < 100
	for i, f := range trainFindings() {
		if playing && i > 0 && c.UI("finding") != f.id { // drawing them all would slow each frame
			v.Sections = append(v.Sections, kit.Section{ID: f.id, Title: c.T("train." + f.id), Body: kit.Note(g.Text(c.T("train.busy")))})
			continue
		}
		says, picture := f.draw(c, r)
		if c.UI("finding") == f.id { // for a slide, or a step of a lesson
			v.Says, v.Figure = says, picture
			continue
		}
		v.Sections = append(v.Sections, kit.Section{ID: f.id, Title: c.T("train." + f.id), Body: g.Group{h.P(h.Class("answering"), says), picture}})
	}
	return v
}

func trainSays(c *kit.Ctx, r *grounding.TrainResult) g.Node {
	id := "train.says"
	switch {
	case c.Knobs.Int("epochs") == 0:
		id = "train.says_no_epochs"
	case r.Epoch == 0:
		id = "train.says_untrained"
	case math.IsNaN(r.AccuracyUnseen):
		id = "train.says_all_read"
	}
	return c.P(id, "mentions", c.Knobs.Int("mentions"), "seen", r.AccuracySeen, "unseen", r.AccuracyUnseen, "confidence", r.ConfidenceUnseen)
}

func trainPlayer(c *kit.Ctx, r *grounding.TrainResult) g.Node {
	done, shown := c.Knobs.Spell("trained"), c.T("train.pass", "epoch", r.Epoch, "of", c.Knobs.Int("epochs"))
	return kit.Div("training", g.Attr("data-unsaved"), c.Play("trained", 0, 100, playStep),
		h.Input(h.Type("range"), h.ID("knob-trained"), h.Min("0"), h.Max("100"), h.Value(done), kit.Bind("trained", done, "ui.play"),
			h.Aria("label", c.Term("knob", "trained")), h.Aria("valuetext", shown)),
		kit.Span("note", g.Text(shown)))
}

// The kinds of mark in the grid.
const (
	learnt = iota
	forgotten
	madeUp
	lucky
)

func markKinds(c *kit.Ctx) []chart.DotKind {
	return []chart.DotKind{
		learnt:    {Name: c.T("train.mark.learnt"), Color: chart.Teal},
		forgotten: {Name: c.T("train.mark.forgotten"), Color: chart.Orange},
		madeUp:    {Name: c.T("train.mark.made_up"), Color: chart.Red, Round: true},
		lucky:     {Name: c.T("train.mark.lucky"), Color: chart.Gray, Round: true},
	}
}

func markOf(f grounding.Recollection) int {
	switch {
	case f.Mentions > 0 && f.Right:
		return learnt
	case f.Mentions > 0:
		return forgotten
	case f.Right:
		return lucky
	}
	return madeUp
}

// knowledgeGrid has a row for each person, in order of fame, and a mark in it for
// each fact. Of a larger world it shows people at even steps.
func knowledgeGrid(c *kit.Ctx, r *grounding.TrainResult) g.Node {
	const mostPeople, blocks = 150, 6
	people := slices.Collect(slices.Chunk(r.Facts, int(world.Relations)))
	shown := make([][]grounding.Recollection, min(len(people), mostPeople))
	for i := range shown {
		shown[i] = people[i*len(people)/len(shown)]
	}
	grid := chart.DotGrid{
		ID: "knowledge", Title: c.T("train.grid"), Above: c.T("train.grid.above"), Below: c.T("train.grid.below"),
		Kinds: markKinds(c),
	}
	if c.Narrow {
		grid.Above, grid.Below = c.T("train.grid.above_short"), c.T("train.grid.below_short")
	}
	if len(shown) < len(people) {
		grid.Below = c.T("train.grid.some", "shown", len(shown), "people", len(people))
	}
	for group := range slices.Chunk(shown, (len(shown)+blocks-1)/blocks) {
		grid.Blocks = append(grid.Blocks, peopleBlock(c, group, r.Asked.Name))
	}
	return grid.Draw(c)
}

func peopleBlock(c *kit.Ctx, people [][]grounding.Recollection, asked string) (block chart.DotBlock) {
	total := 0
	for _, facts := range people {
		var row chart.DotRow
		mentions, name := 0, facts[0].Name
		for _, f := range facts {
			row.Marks = append(row.Marks, chart.DotMark{Kind: markOf(f), Share: f.Confidence})
			mentions += f.Mentions
		}
		row.Heading = chart.Heading{Tip: name + "\n" + c.T("train.mentioned", "n", mentions), Click: kit.Set("name", name), Chosen: name == asked}
		block.Rows = append(block.Rows, row)
		total += mentions
	}
	block.Label = c.T("train.grid.block", "n", float64(total)/float64(len(people)))
	return block
}

// interviewCard is the network's answers about one name, and the likeliest few
// for the question that is open.
func interviewCard(c *kit.Ctx, r *grounding.TrainResult) g.Node {
	facts, typed := r.Asked.Facts, c.Knobs.Text("name")
	open := c.UIInt("fact", max(0, slices.IndexFunc(facts, func(f grounding.Recollection) bool { return f.Mentions == 0 })), 0, int(world.Relations)-1)
	about := c.T("train.nobody")
	if facts != nil {
		about = c.T("train.somebody")
	}
	var rows g.Group
	var others []grounding.Guess
	for guesses := range slices.Chunk(r.Guesses, len(r.Guesses)/int(world.Relations)) {
		i := int(guesses[0].Relation)
		rows = append(rows, answerRow(c, guesses[0], facts, i == open))
		if i == open {
			others = guesses
		}
	}
	return kit.Div("interview",
		h.Label(h.For("knob-name"), g.Text(c.Term("knob", "name")), kit.Span("note", g.Text(about))),
		h.Input(h.Type("text"), h.ID("knob-name"), h.Value(typed), h.Placeholder(r.Asked.Name), h.MaxLength("100"),
			h.AutoComplete("off"), g.Attr("spellcheck", "false"), kit.Bind("name", typed)),
		kit.Div("recollections", rows), runnersUp(c, others, facts))
}

func answerRow(c *kit.Ctx, best grounding.Guess, facts []grounding.Recollection, open bool) g.Node {
	class, cells := recollection(c, best, facts)
	return h.Button(h.Type("button"), h.Class(class), kit.Pressed(open), kit.Set("ui.fact", int(best.Relation)), cells)
}

// recollection gives the classes and the content of one answer's row.
func recollection(c *kit.Ctx, best grounding.Guess, facts []grounding.Recollection) (string, g.Node) {
	mark, sign := madeUp, "✗"
	if facts != nil {
		mark = markOf(facts[best.Relation])
	}
	if mark == learnt || mark == lucky {
		sign = "✓"
	}
	class := [...]string{learnt: "learnt", forgotten: "forgotten", madeUp: "made-up", lucky: "lucky"}[mark]
	return "recollection " + class, g.Group{kit.Level(best.Probability),
		kit.Span("note", g.Text(c.T("train.fact."+best.Relation.String()))),
		h.Span(h.Lang("en"), h.B(g.Text(sign+" ")), g.Text(best.Value.String())), h.Span(g.Text(c.Num(best.Probability, "pct0")))}
}

func runnersUp(c *kit.Ctx, guesses []grounding.Guess, facts []grounding.Recollection) g.Node {
	const shown, least = 3, 0.001
	var others []string
	for _, guess := range guesses[1:min(1+shown, len(guesses))] {
		if guess.Probability >= least {
			others = append(others, guess.Value.String()+"\u00a0"+c.Num(guess.Probability, "pct"))
		}
	}
	truth := c.P("train.no_truth")
	if facts != nil {
		f, id := facts[guesses[0].Relation], "train.truth_read"
		if f.Borrowed {
			id = "train.truth_borrowed"
		} else if f.Mentions == 0 {
			id = "train.truth_unread"
		}
		truth = c.P(id, "truth", f.Truth.String(), "n", f.Mentions)
	}
	return kit.Note(h.ID("runners-up"), truth, g.If(len(others) > 0, g.Text(" "+c.T("train.runners_up", "others", others))))
}
