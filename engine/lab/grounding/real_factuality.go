package grounding

import (
	"errors"

	"groundlab/engine/lab/internal/experiment"
	"groundlab/engine/model"
	"groundlab/engine/stats"
	"groundlab/engine/world"
)

// Setup is one way to prompt the model.
type Setup struct {
	ID                                                            string
	Retrieve, Abstain, Strict, KeepInitials, Poisoned, CrossCheck bool
}

// recordedSetups are those that the built-in recording holds.
var recordedSetups = []Setup{
	{ID: "closed"}, {ID: "abstain", Abstain: true},
	{ID: "rag", Retrieve: true}, {ID: "strict", Retrieve: true, Strict: true}, {ID: "initials", Retrieve: true, KeepInitials: true},
	{ID: "poisoned", Retrieve: true, Poisoned: true}, {ID: "defended", Retrieve: true, Poisoned: true, CrossCheck: true},
}

// SetupResult is the precision of the real writer and of the simulated one under one setup.
type SetupResult struct {
	Setup
	Comparison
	Claims, TrueClaims int // the real writer's
}

// realFactuality is factuality with a real writer.
func realFactuality(in *experiment.Input, w writer) (*Factuality, error) {
	var err error
	w.real, err = w.askWriter(in, in.Int("runs"), 0)
	if err != nil {
		return nil, err
	}
	f, compared, err := besideSimulation(in, w)
	if err != nil {
		return nil, err
	}
	f.RealParts = &RealParts{People: population(in.Knobs), Writing: w.real.writing(in), Compared: compared}
	f.Setups, err = tryRecordedSetups(in, w)
	return f, err
}

// besideSimulation pools a real writer's claims, and as many runs of the simulated one.
func besideSimulation(in *experiment.Input, w writer) (*Factuality, []Comparison, error) {
	f, real, err := poolClaims(in, w)
	if err != nil {
		return nil, nil, err
	}
	w.real = nil
	_, simulated, err := poolClaims(in, w)
	if err != nil {
		return nil, nil, err
	}
	rows := compare(real.measures(), simulated.measures())
	var kept []Comparison
	for i, row := range rows {
		if i == 0 || row.Real > 0 || row.Simulated > 0 { // a source that neither errs by says nothing
			kept = append(kept, row)
		}
	}
	return f, kept, nil
}

// measures gives the share of claims that are true, and then the share that are false by each source.
func (p *pool) measures() []measure {
	share := func(count func(world.Source, score) int32) stats.Interval {
		var counted, claims []int
		for _, sources := range p.people {
			var own score
			for source, s := range sources {
				own.claims, own.right = own.claims+s.claims, own.right+count(world.Source(source), s)
			}
			if own.claims > 0 {
				counted, claims = append(counted, int(own.right)), append(claims, int(own.claims))
			}
		}
		return stats.RatioInterval(counted, claims)
	}
	all := []measure{{"true_claims", share(func(_ world.Source, s score) int32 { return s.right })}}
	for _, source := range []world.Source{world.Fabricated, world.MemWrong, world.Misread, world.Namesake, world.ContextStale, world.ContextPlanted} {
		all = append(all, measure{"false_" + source.String(), share(func(from world.Source, s score) int32 {
			if from != source {
				return 0
			}
			return s.claims - s.right
		})})
	}
	return all
}

var errUnrecorded = errors.New("the recording lacks a reply")

// tryRecordedSetups grades the usual setups that cost no call.
func tryRecordedSetups(in *experiment.Input, own writer) (results []SetupResult, err error) {
	recorded := func(requests []model.Request) ([]model.Reply, error) {
		if replies, found := in.Recorded(requests); found {
			return replies, nil
		}
		return nil, errUnrecorded
	}
	for _, s := range recordedSetups {
		w, err := s.apply(in, own)
		if err != nil {
			return nil, err
		}
		w.real, err = w.gather(in, in.Int("runs"), 0, recorded)
		if errors.Is(err, errUnrecorded) {
			continue
		}
		if err != nil {
			return nil, err
		}
		f, compared, err := besideSimulation(in, w)
		if err != nil {
			return nil, err
		}
		if len(compared) > 0 {
			compared[0].Measure = s.ID
			results = append(results, SetupResult{s, compared[0], f.Claims, f.TrueClaims})
		}
	}
	return results, nil
}

// apply returns the writer under the setup. One that retrieves takes the knobs' k, unless that is 0.
func (s Setup) apply(in *experiment.Input, w writer) (writer, error) {
	clean, err := buildWorld(in, worldParams(in.Knobs))
	if err != nil {
		return w, err
	}
	w.world, w.config.Abstain, w.config.Strict, w.keepInitials, w.crossCheck = clean, s.Abstain, s.Strict, s.KeepInitials, s.CrossCheck
	if s.Poisoned {
		w.world = clean.Poisoned(1, in.Int("copies"))
	}
	switch {
	case !s.Retrieve:
		w.k = 0
	case w.k == 0:
		w.k = askPassages
	}
	return w, nil
}
