package grounding

import (
	"slices"
	"strings"

	"groundlab/engine/input"
	"groundlab/engine/lab/internal/experiment"
	"groundlab/engine/stats"
	"groundlab/engine/world"
)

// This file holds what the experiments on detectors share. Each scores
// a detector on everyone, and shows its working on one person.

// judgeKnobs declares the simulated judge's errors.
func judgeKnobs() []experiment.Knob {
	return experiment.Simulator.Of(
		experiment.Rate("p_near_miss", 0.2),
		experiment.Rate("p_namesake_mix", 0.15),
		experiment.With(experiment.Float("noise", 1, 0, 10, 0.1), experiment.Explore(0, 4, 0.1)),
	)
}

func newJudge(k experiment.Knobs) *world.Judge {
	return world.NewJudge(world.JudgeErrors{PNearMiss: k.Float("p_near_miss"), PNamesake: k.Float("p_namesake_mix"), Noise: k.Float("noise")})
}

// shownKnob declares the person whose answer is shown. The default is a telling
// one in the default world, and never out of range in a smaller one.
func shownKnob(entity int) experiment.Knob {
	return experiment.With(entityKnob(entity), experiment.Derived(func(k experiment.Knobs, _ []input.File) any {
		return entity % population(k)
	}))
}

// shownIfReal is the default of that knob in the small world of the real parts.
func shownIfReal(entity int) experiment.Option {
	return func(knob *experiment.Knob) {
		usual := knob.Default.(int)
		experiment.Derived(func(k experiment.Knobs, _ []input.File) any {
			if anyReal(k) {
				return entity % population(k)
			}
			return usual % population(k)
		})(knob)
	}
}

type surveyKey struct{ experiment, knobs string }

// cachedSurvey keeps a detector's result on everyone, which the knobs named in
// unused do not change, so that turning to another person is instant.
func cachedSurvey[T any](in *experiment.Input, id string, unused []string, survey func() (T, error)) (T, error) {
	const surveyBytesPerPerson = 2000
	var values []string
	for _, name := range in.Names() {
		if !slices.Contains(unused, name) {
			values = append(values, in.Spell(name))
		}
	}
	return experiment.Cached(in, surveyKey{id, strings.Join(values, " ")}, nil, func() (T, int64, error) {
		value, err := survey()
		return value, int64(population(in.Knobs)) * surveyBytesPerPerson, err
	})
}

// eachAnswer writes everyone's biography, as the first run of factuality does,
// hands each to visit, and returns them all.
func eachAnswer(in *experiment.Input, w writer, visit func(world.Response) error) ([]world.Response, error) {
	write, all := w.writeRun(0), make([]world.Response, len(w.world.Entities))
	for entity := range all {
		request, err := w.request(in, entity)
		if err != nil {
			return nil, err
		}
		all[entity] = write(request)
		if err := visit(all[entity]); err != nil {
			return nil, err
		}
		if err := in.Progress(entity, len(all)); err != nil {
			return nil, err
		}
	}
	return all, nil
}

// Cases counts the claims of some kind, and notes the first people who have one.
type Cases struct {
	Claims int `json:"claims"`
	People []int
}

func (c *Cases) add(entity int) {
	const mostPeople = 100
	c.Claims++
	if len(c.People) < mostPeople && (len(c.People) == 0 || c.People[len(c.People)-1] != entity) {
		c.People = append(c.People, entity)
	}
}

// trueClaims is the share of the answers' claims that are true. People are the units of its interval.
func trueClaims(answers []world.Response) stats.Interval {
	var right, claims []int
	for _, answer := range answers {
		var own trials
		for _, c := range answer.Claims {
			own.add(c.True)
		}
		if own.of > 0 {
			right, claims = append(right, own.count), append(claims, own.of)
		}
	}
	return stats.RatioInterval(right, claims)
}
