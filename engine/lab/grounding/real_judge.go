package grounding

import (
	"context"
	"slices"

	"groundlab/engine/detect"
	"groundlab/engine/lab/internal/experiment"
	"groundlab/engine/model"
	"groundlab/engine/stats"
	"groundlab/engine/text"
	"groundlab/engine/world"
)

// maxPairs bounds the pairs that a run holds in memory.
const maxPairs = 200_000

// classifier is a real entailment model as a [detect.Judge]. A detector asks for one
// verdict at a time, and a model is asked for many at once. So a pair that is new
// is noted and called neutral, and [settle] runs the detector again once it is scored.
type classifier struct {
	in       *experiment.Input
	verdicts map[model.Pair]detect.Verdict
	noted    []model.Pair
}

func newClassifier(in *experiment.Input) *classifier {
	return &classifier{in: in, verdicts: map[model.Pair]detect.Verdict{}}
}

func (c *classifier) Judge(_ context.Context, premise, hypothesis string) (detect.Verdict, error) {
	pair := model.Pair{Premise: premise, Hypothesis: hypothesis}
	verdict, known := c.verdicts[pair]
	if !known {
		c.verdicts[pair], c.noted = verdict, append(c.noted, pair)
	}
	if len(c.verdicts) > maxPairs {
		return verdict, text.M("parts.too_many_pairs", "limit", maxPairs)
	}
	return verdict, nil
}

// settle repeats a piece of work until it has used only the model's own verdicts.
func settle[T any](c *classifier, work func() (T, error)) (result T, err error) {
	for {
		result, err = work()
		if err != nil || len(c.noted) == 0 {
			return result, err
		}
		err = c.scoreNoted()
		if err != nil {
			return result, err
		}
	}
}

func (c *classifier) scoreNoted() error {
	scores, err := c.in.Classify(c.noted)
	if err != nil {
		return err
	}
	for i, score := range scores {
		if score.Unscored != "" {
			return text.M("parts.pair_too_long")
		}
		c.verdicts[c.noted[i]] = detect.Verdict{Entailment: score.Entails, Contradiction: score.Contradicts}
	}
	c.noted = nil
	return nil
}

// expectFollowUps says, before a real judge is first asked, that each pair may lead to one more.
func expectFollowUps(judge detect.Judge) {
	if c, real := judge.(*classifier); real && len(c.noted) == len(c.verdicts) {
		c.in.PairsAtMost(2 * len(c.noted))
	}
}

// warnIfTwoWay is for the detectors that need to hear of a contradiction.
func warnIfTwoWay(in *experiment.Input, judge detect.Judge) {
	c, real := judge.(*classifier)
	if !real || len(c.verdicts) == 0 {
		return
	}
	for _, v := range c.verdicts {
		if v.Contradiction > 0 {
			return
		}
	}
	in.Warn(text.M("parts.two_way"))
}

// examKind is one way to try a judge: the pairs to put to it about a person, and the verdict to count.
type examKind struct {
	name    string
	counted detect.Label
	pairs   func(w *world.World, e *world.Entity) []model.Pair
}

// examKinds measure in a real judge the errors that are knobs of the simulated one.
var examKinds = []examKind{
	{"accepts_true", detect.Entails, func(w *world.World, e *world.Entity) []model.Pair {
		return restated(w, e.ID, slices.DeleteFunc(w.PassagesOf(e.ID), func(p *world.Passage) bool { return p.Kind == world.Stale }))
	}},
	{"accepts_near_year", detect.Entails, func(w *world.World, e *world.Entity) []model.Pair {
		return []model.Pair{shifted(w, e, world.BornYear, 1), shifted(w, e, world.PhDYear, -2)}
	}},
	{"accepts_namesake", detect.Entails, func(w *world.World, e *world.Entity) []model.Pair {
		if e.Namesake == world.None {
			return nil
		}
		return restated(w, e.ID, w.PassagesOf(e.Namesake))
	}},
	{"contradicts_stranger", detect.Contradicts, func(w *world.World, e *world.Entity) []model.Pair {
		other, r := &w.Entities[(e.ID+1)%len(w.Entities)], world.Relation(e.ID%int(world.Relations))
		if other.ID == e.Namesake {
			return nil
		}
		return []model.Pair{{Premise: w.Sentence(fact(other, r)), Hypothesis: w.Sentence(fact(e, r))}}
	}},
}

func fact(e *world.Entity, r world.Relation) world.Fact {
	return world.Fact{Entity: e.ID, Relation: r, Value: e.Facts[r]}
}

// restated says of a person each fact of some passages.
func restated(w *world.World, entity int, passages []*world.Passage) (pairs []model.Pair) {
	for _, p := range passages {
		for _, f := range p.Facts {
			f.Entity = entity
			pairs = append(pairs, model.Pair{Premise: p.Text, Hypothesis: w.Sentence(f)})
		}
	}
	return pairs
}

func shifted(w *world.World, e *world.Entity, r world.Relation, years world.Value) model.Pair {
	near := fact(e, r)
	near.Value += years
	return model.Pair{Premise: w.Sentence(fact(e, r)), Hypothesis: w.Sentence(near)}
}

// examine gives the share of each kind's pairs that get its verdict. People are the units of its interval.
func examine(ctx context.Context, w *world.World, judge detect.Judge) (shares []measure, err error) {
	for _, kind := range examKinds {
		var counted, asked []int
		for i := range w.Entities {
			var own trials
			for _, pair := range kind.pairs(w, &w.Entities[i]) {
				verdict, err := judge.Judge(ctx, pair.Premise, pair.Hypothesis)
				if err != nil {
					return nil, err
				}
				own.add(verdict.Label() == kind.counted)
			}
			if own.of > 0 {
				counted, asked = append(counted, own.count), append(asked, own.of)
			}
		}
		shares = append(shares, measure{kind.name, stats.RatioInterval(counted, asked)})
	}
	return shares, nil
}
