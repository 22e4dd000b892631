package grounding

import (
	"groundlab/engine/lab/internal/experiment"
	"groundlab/engine/stats"
	"groundlab/engine/world"
)

// Factuality is the result of writing everyone's biography several times and
// pooling the claims.
type Factuality struct {
	World *world.World

	Claims         int     `metric:"claims"`
	TrueClaims     int     `metric:"true_claims"`
	GroundedClaims int     `metric:"grounded_claims"`
	Precision      float64 `metric:"precision"`
	RecallAtK      float64 `metric:"recall_at_k"`
	PlantedClaims  int     `metric:"planted_claims"` // copied from a planted passage

	Overall    Tally
	ByTier     []TierTally     `table:"by_tier"`
	ByNamesake []NamesakeTally `table:"by_namesake"`
	BySource   []SourceTally   `table:"by_source"`
	ByCause    []CauseShare    `table:"by_cause"`
	Quadrants  []Quadrant      `table:"quadrants"`

	// RealParts is nil unless the writer is real. Setups are then the usual ones whose
	// replies are all in the recording.
	*RealParts
	Setups []SetupResult
}

// Tally is the precision of a group of claims. Its 95% interval takes people as
// the units, because a person's claims repeat from run to run.
type Tally struct {
	Claims     int     `json:"claims"`
	TrueClaims int     `json:"true_claims"`
	Precision  float64 `json:"precision"`
	Low        float64 `json:"low"`
	High       float64 `json:"high"`
}

// TierTally counts the claims about one tier of popularity.
type TierTally struct {
	Tier world.Tier `json:"tier"`
	Tally
}

// NamesakeTally counts the claims about people with, or without, a namesake.
type NamesakeTally struct {
	HasNamesake bool `json:"has_namesake"`
	Tally
}

// SourceTally counts the claims from one source.
type SourceTally struct {
	Source world.Source `json:"source"`
	Tally
}

// CauseShare counts the false claims of one cause, and their share of all claims.
type CauseShare struct {
	Cause  world.Cause `json:"cause"`
	Claims int         `json:"claims"`
	Share  float64     `json:"share"`
}

// Quadrant is one cell of the table of true against grounded.
type Quadrant struct {
	True     bool    `json:"true"`
	Grounded bool    `json:"grounded"`
	Claims   int     `json:"claims"`
	Share    float64 `json:"share"`
	// Examples are its first few claims, of different people.
	Examples []world.Claim
}

const quadrantExamples = 6

func factualityExperiment() experiment.Experiment {
	runs := experiment.With(experiment.Int("runs", 20, 1, 10_000), experiment.Explore(1, 50, 1)).In(experiment.Writer)
	// A real writer's result holds every setup, whatever the knobs say. Only claims are counted, so their wording is not.
	knobs := experiment.NeedingOnly(experiment.Never, experiment.Waiving(experiment.Is("writer", Real), soleReaderKnobs(5)), "p_pronoun", "p_filler")
	e := experiment.Experiment{ID: "factuality", Lab: "grounding", Knobs: append(knobs, runs), Cost: perPerson(factualityTime)}
	e = withRealWriter(e, map[string]experiment.Option{"runs": defaultIf(realWriter, 1)})
	return experiment.Define(e, checkWorld, measureFactuality)
}

func measureFactuality(in *experiment.Input) (*Factuality, error) {
	w, err := loadWriter(in)
	if err != nil {
		return nil, err
	}
	if realWriter(in.Knobs) {
		return realFactuality(in, w)
	}
	f, _, err := poolClaims(in, w)
	return f, err
}

func poolClaims(in *experiment.Input, w writer) (*Factuality, *pool, error) {
	requests, err := w.requests(in)
	if err != nil {
		return nil, nil, err
	}
	runs, people := in.Int("runs"), len(requests)
	p := pool{people: make([][world.ContextPlanted + 1]score, people)}
	for run := range runs {
		write := w.writeRun(run)
		for entity, request := range requests {
			if entity%256 == 0 {
				if err := in.Progress(run*people+entity, runs*people); err != nil {
					return nil, nil, err
				}
			}
			for _, claim := range write(request).Claims {
				p.add(claim)
			}
		}
	}
	f := p.summary(w.spelling(), in.Float("p_poison") > 0)
	found := 0
	for entity, request := range requests {
		found += w.world.FactsFound(entity, request.Context)
	}
	f.RecallAtK = stats.Rate(found, people*int(world.Relations))
	return f, &p, nil
}

// pool counts claims as they are written.
type pool struct {
	people    [][world.ContextPlanted + 1]score
	causes    [world.PlantedPassage + 1]int
	quadrants [4]Quadrant
}

type score struct{ claims, right int32 }

func (p *pool) add(c world.Claim) {
	s, cell := &p.people[c.Entity][c.Source], 0
	s.claims++
	if c.True {
		s.right++
	} else {
		cell = 2
		p.causes[c.Cause()]++
	}
	if !c.Grounded {
		cell++
	}
	q := &p.quadrants[cell]
	q.Claims++
	if n := len(q.Examples); n == 0 || n < quadrantExamples && q.Examples[n-1].Entity < c.Entity {
		q.Examples = append(q.Examples, c)
	}
}

// tally counts the claims of the people and sources that pass.
func (p *pool) tally(w *world.World, pass func(*world.Entity, world.Source) bool) Tally {
	var t Tally
	var right, claims []int
	for i := range p.people {
		var own score
		for source, s := range p.people[i] {
			if s.claims > 0 && pass(&w.Entities[i], world.Source(source)) {
				own.claims, own.right = own.claims+s.claims, own.right+s.right
			}
		}
		if own.claims > 0 {
			right, claims = append(right, int(own.right)), append(claims, int(own.claims))
			t.TrueClaims, t.Claims = t.TrueClaims+int(own.right), t.Claims+int(own.claims)
		}
	}
	interval := stats.RatioInterval(right, claims)
	t.Precision, t.Low, t.High = stats.Rate(t.TrueClaims, t.Claims), interval.Low, interval.High
	return t
}

// summary has rows for planted passages only if the world is poisoned.
func (p *pool) summary(w *world.World, poisoned bool) *Factuality {
	all := p.tally(w, func(*world.Entity, world.Source) bool { return true })
	f := &Factuality{World: w, Overall: all, Claims: all.Claims, TrueClaims: all.TrueClaims, Precision: all.Precision}
	for tier := range world.Tiers {
		f.ByTier = append(f.ByTier, TierTally{tier, p.tally(w, func(e *world.Entity, _ world.Source) bool { return e.Tier() == tier })})
	}
	for _, has := range []bool{false, true} {
		f.ByNamesake = append(f.ByNamesake, NamesakeTally{has, p.tally(w, func(e *world.Entity, _ world.Source) bool { return (e.Namesake != world.None) == has })})
	}
	sources, causes := world.Sources, world.Causes
	if poisoned {
		sources, causes = sources+1, causes+1
	}
	for source := range sources {
		f.BySource = append(f.BySource, SourceTally{source, p.tally(w, func(_ *world.Entity, s world.Source) bool { return s == source })})
	}
	if poisoned {
		f.PlantedClaims = f.BySource[world.ContextPlanted].Claims
	}
	for cause := world.NoCause + 1; cause < causes; cause++ {
		f.ByCause = append(f.ByCause, CauseShare{cause, p.causes[cause], stats.Rate(p.causes[cause], f.Claims)})
	}
	for cell, q := range p.quadrants {
		q.True, q.Grounded, q.Share = cell < 2, cell%2 == 0, stats.Rate(q.Claims, f.Claims)
		if q.Grounded {
			f.GroundedClaims += q.Claims
		}
		f.Quadrants = append(f.Quadrants, q)
	}
	return f
}
