package agent

import (
	"context"
	"path"
	"strings"

	"groundlab/engine/text"
)

// State is how an input or a fact compares with its record in a trace.
type State string

// The states. A fact is never Renamed.
const (
	Same    State = "same"
	Renamed State = "renamed" // the same bytes, so no difference
	Changed State = "changed"
	Missing State = "missing"
	Added   State = "added"
)

func (s State) String() string { return string(s) }

// Differs reports whether the state makes a replay fail.
func (s State) Differs() bool { return s != Same && s != Renamed }

// Replayed is a recorded fact beside what its call gives now.
type Replayed struct {
	Fact
	State State
	Now   Value
	// Err is why a fact is Missing.
	Err error
}

// Replay makes each step's call again, with no model, and compares every fact
// that the step recorded. One that it did not record comes back as Added, with no ID.
// done, which may be nil, is told of each step. The only error is the context's.
func (r *Registry) Replay(ctx context.Context, steps []Step, done func(Step)) ([]Replayed, error) {
	var facts []Replayed
	for _, step := range steps {
		result, err := r.Execute(ctx, step.Call)
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		now := map[string]Value{}
		for _, f := range result.Facts {
			now[f.Key] = f.Value
		}
		recorded := map[string]bool{}
		for _, f := range step.Facts {
			recorded[f.Key] = true
			switch value, returned := now[f.Key]; {
			case err != nil:
				facts = append(facts, Replayed{Fact: f, State: Missing, Err: err})
			case !returned:
				facts = append(facts, Replayed{Fact: f, State: Missing, Err: text.M("agent.replay.not_returned")})
			case value != f.Value:
				facts = append(facts, Replayed{Fact: f, State: Changed, Now: value})
			default:
				facts = append(facts, Replayed{Fact: f, State: Same, Now: value})
			}
		}
		for _, f := range result.Facts {
			if !recorded[f.Key] {
				facts = append(facts, Replayed{Fact: Fact{Key: f.Key, Call: step.Call, Step: step.Number}, State: Added, Now: f.Value})
			}
		}
		if done != nil {
			done(step)
		}
	}
	return facts, nil
}

// Compared is a recorded input beside the one given now. One of the two is zero
// if the state is Missing or Added.
type Compared struct {
	Recorded, Now Input
	State         State
}

// CompareInputs pairs the recorded inputs, in order, with those given now, and
// lists the added ones last. Folders do not count, since a study is replayed
// from wherever it was copied to.
func CompareInputs(recorded, now []Input) []Compared {
	pairs := make([]Compared, len(recorded))
	for i, in := range recorded {
		pairs[i] = Compared{Recorded: in, State: Missing}
	}
	taken := make([]bool, len(now))
	pairBy := func(state State, key func(Input) string) {
		free := map[string][]int{}
		for j, in := range now {
			if !taken[j] {
				free[key(in)] = append(free[key(in)], j)
			}
		}
		for i, in := range recorded {
			if k := key(in); pairs[i].State == Missing && len(free[k]) > 0 {
				j := free[k][0]
				pairs[i].Now, pairs[i].State, taken[j], free[k] = now[j], state, true, free[k][1:]
			}
		}
	}
	base := func(in Input) string { return strings.ToLower(path.Base(in.Name)) }
	pairBy(Same, func(in Input) string { return in.SHA256 + base(in) })
	pairBy(Changed, func(in Input) string { return in.Name })
	pairBy(Changed, base)
	pairBy(Renamed, func(in Input) string { return in.SHA256 })
	for j, in := range now {
		if !taken[j] {
			pairs = append(pairs, Compared{Now: in, State: Added})
		}
	}
	return pairs
}
