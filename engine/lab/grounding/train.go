package grounding

import (
	"cmp"
	"slices"

	"groundlab/engine/lab/internal/experiment"
	"groundlab/engine/neural"
	"groundlab/engine/world"
)

// TrainResult is a small neural network that has read mentions of the world's
// facts, and is then asked all of them. No knob sets how often it is wrong.
type TrainResult struct {
	World *world.World
	Knowledge
	Borrowing
	Abstention
	Doubts

	// GoodTuring and MissingMass are those of the whole corpus; see [MissingMass].
	GoodTuring  float64 `metric:"good_turing"`
	MissingMass float64 `metric:"missing_mass"`
	Weights     int     `metric:"weights"`

	ByMentions []MentionsBand `table:"by_mentions"`
	Curve      []Knowledge    `table:"curve"` // after each whole epoch, and at the end
	ByCorpus   []MissingMass  `table:"good_turing"`
	// Facts holds each person's facts in turn, the most popular person's first.
	Facts []Recollection `table:"facts"`

	Asked   Interviewee
	Guesses []Guess `table:"guesses"` // the likeliest few for each relation in turn
}

// Interviewee is whom the network is asked about.
type Interviewee struct {
	Name string
	// Facts are their part of [TrainResult.Facts], or nil if nobody has the name.
	Facts []Recollection
}

// Guess is one of the network's answers about the [Interviewee].
type Guess struct {
	Name        string         `json:"name"`
	Relation    world.Relation `json:"relation"`
	Rank        int            `json:"rank"`
	Value       world.Value    `json:"value"`
	Probability float64        `json:"probability"`
}

const (
	maxTrainedPeople = 5000
	mostCheckpoints  = 16
	guessesShown     = 5
)

func trainExperiment() experiment.Experiment {
	d := world.DefaultParams()
	knobs := experiment.Training.Of(
		experiment.With(experiment.Int("mentions", 3000, 1, 1_000_000), experiment.Explore(100, 20_000, 1), experiment.LogScale),
		experiment.With(experiment.Int("width", 64, 1, 512), experiment.Explore(2, 256, 1), experiment.LogScale),
		experiment.With(experiment.Int("epochs", 16, 0, 1000), experiment.Explore(1, 40, 1)),
		experiment.Int("trained", 100, 0, 100),
		experiment.Float("skew", 1, 0, 3, 0.1),
		experiment.Text("name", "", 100).In(experiment.Shown),
		experiment.Rate("threshold", 0.9).In(experiment.Checker),
		experiment.With(experiment.Float("penalty", 1, 0, 1000, 0.25), experiment.Explore(0, 9, 0.25)).In(experiment.Scoring),
		experiment.With(experiment.Int("samples", 10, 1, 200), experiment.Explore(1, 40, 1)).In(experiment.Checker),
		experiment.Seed("sample_seed", 0),
		experiment.Seed("seed", int(d.Seed)).In(experiment.World),
		experiment.With(experiment.Int("n_base", d.Base, 2, maxTrainedPeople), experiment.Explore(30, 1000, 10)).In(experiment.World),
		experiment.With(experiment.Int("n_namesakes", d.Namesakes, 0, maxTrainedPeople), experiment.Explore(0, 120, 1)).In(experiment.World),
	)
	check := func(k experiment.Knobs) error { return peopleParams(k).Check() }
	return experiment.Define(experiment.Experiment{ID: "train", Lab: "grounding", Knobs: knobs, Cost: trainCost}, check, runTrain)
}

// peopleParams is the world of the knobs. Its passages and its simulated memory
// play no part here, and have no knobs.
func peopleParams(k experiment.Knobs) world.Params {
	p := world.DefaultParams()
	p.Seed, p.Base, p.Namesakes = int64(k.Int("seed")), k.Int("n_base"), k.Int("n_namesakes")
	return p
}

// schooling is one network's training, and how it did after each epoch so far.
// It is cached, so that a run goes on from where an earlier one stopped.
type schooling struct {
	*mentions
	training *neural.Training
	curve    []Knowledge
}

type schoolingKey struct {
	params                 world.Params
	mentions, width, every int
	skew                   float64
	seed                   int64
}

func loadSchooling(in *experiment.Input) (*schooling, error) {
	w, err := buildWorld(in, peopleParams(in.Knobs))
	if err != nil {
		return nil, err
	}
	epochsApart := max(1, (in.Int("epochs")+mostCheckpoints-1)/mostCheckpoints)
	key := schoolingKey{w.Params, in.Int("mentions"), in.Int("width"), epochsApart * in.Int("mentions"), in.Float("skew"), int64(in.Int("sample_seed"))}
	return experiment.Cached(in, key, nil, func() (*schooling, int64, error) {
		m := drawMentions(w, key.mentions, key.skew, key.seed)
		network := neural.New(m.vocabulary(), key.width, len(m.answers), key.seed)
		size := 8*network.Weights()*(mostCheckpoints+2) + 48*key.mentions + 200*len(m.facts)
		return &schooling{mentions: m, training: neural.NewTraining(network, m.examples(), key.every)}, int64(size), nil
	})
}

// trainTo returns the network after so many steps, and tests it after each whole
// epoch on the way that has not been tested.
func (s *schooling) trainTo(in *experiment.Input, steps int) (*neural.Network, error) {
	progress := func(step int) error { return in.Progress(step, steps) }
	for epoch := len(s.curve); epoch*len(s.drawn) <= steps; epoch++ {
		network, err := s.training.At(epoch*len(s.drawn), progress)
		if err != nil {
			return nil, err
		}
		facts, err := s.recollect(in, network, 0)
		if err != nil {
			return nil, err
		}
		s.curve = append(s.curve, s.knowledge(facts, float64(epoch)))
	}
	return s.training.At(steps, progress)
}

func runTrain(in *experiment.Input) (*TrainResult, error) {
	s, err := loadSchooling(in)
	if err != nil {
		return nil, err
	}
	perEpoch := len(s.drawn)
	steps := in.Int("epochs") * perEpoch * in.Int("trained") / 100
	network, err := s.trainTo(in, steps)
	if err != nil {
		return nil, err
	}
	facts, err := s.recollect(in, network, in.Int("samples"))
	if err != nil {
		return nil, err
	}
	r := &TrainResult{
		World: s.world, Weights: network.Weights(), Facts: facts, ByMentions: byMentions(facts), ByCorpus: s.missingMass(),
		Knowledge:  s.knowledge(facts, float64(steps)/float64(perEpoch)),
		Borrowing:  s.borrowing(facts),
		Abstention: abstention(facts, in.Float("threshold"), in.Float("penalty")),
		Doubts:     doubts(facts, in.Float("threshold")),
	}
	whole := r.ByCorpus[len(r.ByCorpus)-1]
	r.GoodTuring, r.MissingMass = whole.Estimate, whole.Exact
	r.Curve = slices.Clone(s.curve[:steps/perEpoch+1])
	if steps%perEpoch != 0 {
		r.Curve = append(r.Curve, r.Knowledge)
	}
	r.Asked = s.interviewee(asSentence(in.Text("name")), facts)
	r.Guesses = s.guesses(network, r.Asked.Name)
	return r, nil
}

// interviewee finds the person of a typed name. With none typed it picks one by
// the corpus alone, who therefore stays the same as the network trains.
func (m *mentions) interviewee(name string, facts []Recollection) Interviewee {
	entity := m.telling()
	if name != "" {
		entity = m.personCalled(name)
	}
	if entity == world.None {
		return Interviewee{Name: name}
	}
	first := m.place(entity, 0)
	return Interviewee{m.world.Entities[entity].Name, facts[first : first+factsEach]}
}

func (m *mentions) guesses(network *neural.Network, name string) []Guess {
	var guesses []Guess
	for r := range world.Relations {
		var all []Guess
		for i, p := range network.Predict(promptWords(name, r)) {
			all = append(all, Guess{Name: name, Relation: r, Value: m.answers[i], Probability: p})
		}
		slices.SortStableFunc(all, func(a, b Guess) int { return cmp.Compare(b.Probability, a.Probability) })
		for i, guess := range all[:min(guessesShown, len(all))] {
			guess.Rank = i + 1
			guesses = append(guesses, guess)
		}
	}
	return guesses
}
