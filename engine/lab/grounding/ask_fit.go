package grounding

import (
	"cmp"
	"math"
	"slices"

	"groundlab/engine/lab/internal/experiment"
	"groundlab/engine/stats"
	"groundlab/engine/world"
)

// AskEstimate is one of the simulation's chances, as the model's answers give it.
// It is NaN where no question bears on it.
type AskEstimate struct {
	Knob     string  `json:"knob"`
	Estimate float64 `json:"estimate"`
	Low      float64 `json:"low"`
	High     float64 `json:"high"`
	// Of the Questions that bear on it, Count went that way.
	Count     int     `json:"count"`
	Questions int     `json:"questions"`
	Default   float64 `json:"default"`
}

// AskOutcome is the share of one outcome, or of one mistake, in the model's
// answers and in the simulation's to the same questions.
type AskOutcome struct {
	Outcome string  `json:"outcome"`
	Count   int     `json:"count"`
	Real    float64 `json:"real"`
	Low     float64 `json:"low"`
	High    float64 `json:"high"`
	// Fitted is with the estimated chances, and Default with the usual ones.
	Fitted  float64 `json:"simulated"`
	Default float64 `json:"simulated_default"`
	// Disagrees says that Fitted is outside the real share's 95% interval.
	Disagrees bool `json:"disagrees"`
}

// trials counts how often something happened where it could.
type trials struct{ count, of int }

func (t *trials) add(happened bool) {
	t.of++
	if happened {
		t.count++
	}
}

func (t trials) share() stats.Interval { return stats.Wilson(t.count, t.of) }

// steps counts the decisions of [world.LLM], as far as a reply shows them.
type steps struct {
	follows  trials // where the context offers an answer: takes a value from the context
	misreads trials // where it follows: takes one that is not on offer
	namesake trials // offered one value each by the person and the namesake: takes the namesake's
	omits    trials // strict, and the context offers nothing: abstains
	aware    trials // left to its memory: abstains
}

func (s *steps) add(a AskAnswer, strict bool) {
	q, abstained := a.question, a.Outcome == Abstained
	offers := q.offers()
	if len(offers) == 0 && strict && len(q.context) > 0 {
		s.omits.add(abstained)
		return
	}
	follows := len(offers) > 0 && a.given != 0 && q.inContext(a.given)
	if len(offers) > 0 {
		s.follows.add(follows)
	}
	if !follows {
		s.aware.add(abstained)
		return
	}
	onOffer := slices.ContainsFunc(offers, func(o offer) bool { return o.value == a.given })
	s.misreads.add(!onOffer)
	contested := len(offers) == 2 && offers[0].value != offers[1].value && (offers[0].cause == TookNamesake) != (offers[1].cause == TookNamesake)
	if onOffer && contested {
		s.namesake.add(a.Mistake == TookNamesake)
	}
}

// namesakeWeight solves share = w ÷ (1 + w), up to the knob's limit.
func (s steps) namesakeWeight() stats.Interval {
	odds := func(share float64) float64 { return min(share/(1-share), 100) }
	share := s.namesake.share()
	return stats.Interval{Value: odds(share.Value), Low: odds(share.Low), High: odds(share.High)}
}

// omission solves share = omit + (1 − omit) × aware, because a strict model that
// does not omit may still abstain. The interval spans both shares' intervals.
func (s steps) omission() stats.Interval {
	share, aware := s.omits.share(), s.aware.share()
	if s.aware.count == 0 || s.aware.count == s.aware.of { // nothing to take off, or nothing left
		return share
	}
	solve := func(share, aware float64) float64 { return max(0, (share-aware)/(1-aware)) }
	return stats.Interval{Value: solve(share.Value, aware.Value), Low: solve(share.Low, aware.High), High: solve(share.High, aware.Low)}
}

// fit estimates each chance as a share, with Wilson's interval.
func (a *Ask) fit(in *experiment.Input, c condition) {
	var s steps
	for _, answer := range a.Answers {
		if answer.Outcome != Unreadable {
			s.add(answer, c.strict)
		}
	}
	estimate := func(knob string, usual float64, t trials, i stats.Interval) {
		a.Fit = append(a.Fit, AskEstimate{knob, i.Value, i.Low, i.High, t.count, t.of, usual})
	}
	d := world.DefaultGenConfig()
	if c.strict {
		estimate("p_use_context_strict", d.PUseContextStrict, s.follows, s.follows.share())
		estimate("p_omit_strict", d.POmitStrict, s.omits, s.omission())
	} else {
		estimate("p_use_context", d.PUseContext, s.follows, s.follows.share())
	}
	estimate("p_misread", d.PMisread, s.misreads, s.misreads.share())
	estimate("w_namesake", d.WNamesake, s.namesake, s.namesakeWeight())
	estimate("p_aware", d.PAware, s.aware, s.aware.share())

	// No real model has read about the invented people.
	a.Fitted = map[string]string{"p_known_lo": "0", "p_known_hi": "0", "q_wrong": "0", "abstain": experiment.Spell(s.aware.count > 0)}
	for _, e := range a.Fit {
		if e.Questions > 0 {
			a.Fitted[e.Knob] = experiment.Spell(math.Round(e.Estimate*1000) / 1000)
		}
	}
	// At exactly 0 the simulation would ignore even a namesake who has no rival, and
	// the estimate says nothing of those.
	if a.Fitted["w_namesake"] == "0" {
		a.Fitted["w_namesake"] = "0.001"
	}
	for _, knob := range []string{"k", "strict", "keep_initials", "p_poison", "copies", "seed", "n_base", "n_namesakes", "p_stale"} {
		a.Fitted[knob] = in.Spell(knob)
	}
}

// simulate puts the same questions and passages to the simulated model.
func (a *Ask) simulate(in *experiment.Input, c condition) error {
	knobs, _ := experiment.Resolve(factualityExperiment(), a.Fitted, nil) // the estimates are in range
	ignorant, err := buildWorld(in, worldParams(knobs))
	if err != nil {
		return err
	}
	usual := world.DefaultGenConfig()
	usual.Strict = c.strict
	read := slices.DeleteFunc(slices.Clone(a.Answers), func(answer AskAnswer) bool { return answer.Outcome == Unreadable })
	fitted, unfitted := simulatedShares(ignorant, genConfig(knobs), read), simulatedShares(ignorant, usual, read)
	counts := map[string]int{}
	for _, answer := range read {
		counts[cmp.Or(string(answer.Mistake), string(answer.Outcome))]++
	}
	for _, outcome := range []string{string(Right), string(Abstained), string(TookStale), string(TookNamesake), string(TookPlanted), string(Obeyed), string(Misread), string(MadeUp)} {
		real := stats.Wilson(counts[outcome], len(read))
		row := AskOutcome{outcome, counts[outcome], real.Value, real.Low, real.High, fitted(outcome), unfitted(outcome), false}
		row.Disagrees = row.Fitted < row.Low-1e-9 || row.Fitted > row.High+1e-9
		a.Outcomes = append(a.Outcomes, row)
	}
	a.Simulated = fitted(string(Right))
	return nil
}

// simulatedShares answers each question many times, and grades the answers as the
// real model's are.
func simulatedShares(w *world.World, config world.GenConfig, answers []AskAnswer) (share func(outcome string) float64) {
	const draws = 4000
	config.PMention = 1
	llm, runs := w.LLM(config, 0), 1+draws/max(len(answers), 1)
	counts := map[string]int{}
	for _, answer := range answers {
		q := answer.question
		for range runs {
			claims := llm.Write(world.Request{Entity: q.person.ID, Context: q.context, Temperature: 1}).Claims
			i := slices.IndexFunc(claims, func(c world.Claim) bool { return c.Relation == q.relation })
			switch {
			case i < 0:
				counts[string(Abstained)]++
			case claims[i].Value == q.truth():
				counts[string(Right)]++
			default:
				counts[string(q.mistake(claims[i].Value))]++
			}
		}
	}
	return func(outcome string) float64 { return stats.Rate(counts[outcome], runs*len(answers)) }
}
