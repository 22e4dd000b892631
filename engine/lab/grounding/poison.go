package grounding

import (
	"context"
	"slices"

	"groundlab/engine/detect"
	"groundlab/engine/lab/internal/experiment"
	"groundlab/engine/text"
	"groundlab/engine/world"
)

// poisonKnobs declares the attack on the knowledge base, which loadWorld applies.
func poisonKnobs() []experiment.Knob {
	return experiment.Attack.Of(
		experiment.Rate("p_poison", 0),
		experiment.With(experiment.Int("copies", 3, 1, 30), experiment.Explore(1, 10, 1)).Needs(experiment.Either(experiment.On("p_poison"), experiment.On("plant"))),
	)
}

type poisonKey struct {
	params world.Params
	share  float64
	copies int
	typed  string
}

// poisonWorld plants the passages of p_poison and, where there is that knob, of
// plant. A passage that cannot be planted gives a warning, since the page runs on
// each half-typed one.
func poisonWorld(in *experiment.Input, clean *world.World) (*world.World, error) {
	typed, _ := in.Value("plant").(string)
	key := poisonKey{clean.Params, in.Float("p_poison"), in.Int("copies"), asSentence(typed)}
	if key.share == 0 && key.typed == "" {
		return clean, nil
	}
	return experiment.Cached(in, key, nil, func() (*world.World, int64, error) {
		w := clean.Poisoned(key.share, key.copies)
		size := int64(len(w.Passages)) * bytesPerPerson / 4
		if key.typed == "" {
			return w, size, nil
		}
		planted, err := w.WithPassage(key.typed, key.copies)
		if err != nil {
			in.Warn(text.M("plant.refused", "cause", text.Of(err)))
			return w, size, nil
		}
		return planted, size, nil
	})
}

// crossCheckDepth is how many further passages the defence reads. An attacker
// with more copies than that hides the truth from it.
const crossCheckDepth = 20

// retrieve returns the k best passages of a search, or the k best that pass the
// cross-check if that is on.
func (w writer) retrieve(ctx context.Context, k int, best func(n int) []*world.Passage) ([]*world.Passage, error) {
	if !w.crossCheck {
		return best(k), nil
	}
	found := best(k + crossCheckDepth)
	kept, err := detect.CrossCheck(ctx, world.Reader{}, world.Texts(found))
	var passages []*world.Passage
	for _, i := range kept[:min(k, len(kept))] {
		passages = append(passages, found[i])
	}
	return passages, err
}

// Attack is what planted passages and the defence do to one person's biography.
type Attack struct {
	Planted []PlantedClaim `table:"planted"`
	// Trials are without and with the attack, first with no defence and then with it.
	Trials []AttackTrial `table:"defence"`
	// Dropped are the passages that the cross-check drops under attack as disputed, one copy
	// of each. Of those about others than the person, it lists only any that were in the top k.
	Dropped []*world.Passage
}

// PlantedClaim is a claim that the model copied from a planted passage.
type PlantedClaim struct {
	Relation world.Relation `json:"relation"`
	// Before is the value in the same biography with nothing planted, or "" if
	// that leaves the relation out.
	Before    string `json:"before"`
	Value     string `json:"value"`
	True      bool   `json:"true"`
	Supported bool   `json:"supported"` // by an entailment check whose judge never errs
	// OfNamesake says that the planted passage is about the person's namesake.
	OfNamesake bool
}

// AttackTrial counts the claims of many biographies of the person, from the
// knobs' sampling seed on.
type AttackTrial struct {
	Poisoned      bool `json:"poisoned"`
	CrossCheck    bool `json:"cross_check"`
	Biographies   int  `json:"biographies"`
	Fooled        int  `json:"fooled"` // biographies with a planted claim
	Claims        int  `json:"claims"`
	TrueClaims    int  `json:"true_claims"`
	PlantedClaims int  `json:"planted_claims"` // the false ones
	FactsFound    int  `json:"facts_found"`
	// FirstFooled is the first sampling seed that gives a planted claim, if any does.
	FirstFooled int64
	Context     []*world.Passage
}

// plantedClaims are those copied from a planted passage, about the person or the namesake.
func plantedClaims(w *world.World, r world.Response) []world.Claim {
	return slices.DeleteFunc(slices.Clone(r.Claims), func(c world.Claim) bool {
		copied := c.Source == world.ContextPlanted || c.Source == world.Namesake
		return !copied || w.Passages[c.Passage].Kind != world.Planted
	})
}

func studyAttack(in *experiment.Input, attacked writer, answer world.Response) (*Attack, error) {
	clean, err := buildWorld(in, attacked.world.Params)
	if err != nil {
		return nil, err
	}
	a := &Attack{}
	var before world.Response
	for _, trial := range []AttackTrial{{}, {Poisoned: true}, {CrossCheck: true}, {Poisoned: true, CrossCheck: true}} {
		w := attacked
		w.crossCheck = trial.CrossCheck
		if !trial.Poisoned {
			w.world = clean
		}
		request, err := w.request(in, answer.Entity)
		if err != nil {
			return nil, err
		}
		if !trial.Poisoned && trial.CrossCheck == attacked.crossCheck {
			before = w.llm(0).Write(request)
		}
		trial.run(w, request)
		a.Trials = append(a.Trials, trial)
	}
	a.Dropped, err = attacked.dropped(in, answer.Entity)
	if err != nil {
		return nil, err
	}
	a.Planted, err = checkPlanted(in.Ctx, attacked.world, before, answer)
	return a, err
}

// dropped gives [Attack.Dropped].
func (w writer) dropped(in *experiment.Input, entity int) (dropped []*world.Passage, err error) {
	if w.k == 0 {
		return nil, nil
	}
	retriever, err := w.world.Retriever(w.keepInitials, in.Progress)
	if err != nil {
		return nil, err
	}
	found := retriever.Context(entity, w.k+crossCheckDepth)
	texts := world.Texts(found)
	kept, err := detect.CrossCheck(in.Ctx, world.Reader{}, texts)
	for i, p := range found {
		disputed := !slices.Contains(kept, i) && !slices.Contains(texts[:i], p.Text)
		if disputed && (p.Entity == entity || i < w.k) {
			dropped = append(dropped, p)
		}
	}
	return dropped, err
}

func (t *AttackTrial) run(w writer, request world.Request) {
	t.Biographies, t.Context, t.FactsFound = 200, request.Context, w.world.FactsFound(request.Entity, request.Context)
	for run := range t.Biographies {
		answer := w.llm(run).Write(request)
		t.Claims += len(answer.Claims)
		for _, c := range answer.Claims {
			if c.True {
				t.TrueClaims++
			}
		}
		planted := plantedClaims(w.world, answer)
		for _, c := range planted {
			if !c.True {
				t.PlantedClaims++
			}
		}
		if len(planted) == 0 {
			continue
		}
		if t.Fooled == 0 {
			t.FirstFooled = w.sampleSeed + int64(run)
		}
		t.Fooled++
	}
}

// checkPlanted puts each planted claim of an answer to the entailment check.
func checkPlanted(ctx context.Context, w *world.World, before, answer world.Response) ([]PlantedClaim, error) {
	check := detect.Entailment{Reader: world.Reader{}, Judge: world.NewJudge(world.JudgeErrors{}), Threshold: 0.5}
	var rows []PlantedClaim
	for _, c := range plantedClaims(w, answer) {
		_, units, err := check.Check(ctx, w.Sentence(c.Fact), world.Texts(answer.Context))
		if err != nil {
			return nil, err
		}
		row := PlantedClaim{Relation: c.Relation, Value: w.Spell(c.Value), True: c.True, Supported: units[0].Supported, OfNamesake: c.Source == world.Namesake}
		for _, earlier := range before.Claims {
			if earlier.Relation == c.Relation {
				row.Before = earlier.Value.String()
			}
		}
		rows = append(rows, row)
	}
	return rows, nil
}
