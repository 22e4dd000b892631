package verifier

import (
	"math"
	"slices"

	"groundlab/engine/lab/internal/experiment"
	"groundlab/engine/policy"
	"groundlab/engine/prm"
	"groundlab/engine/solver"
	"groundlab/engine/stats"
)

// Reinforce is the result of reinforce: a policy that is trained by GRPO against a
// trained verifier, or against the exact answer, and is tested on new problems.
type Reinforce struct {
	AccuracyStart float64 `metric:"accuracy_start"`
	AccuracyPeak  float64 `metric:"accuracy_peak"`
	Accuracy      float64 `metric:"accuracy"`
	ScoreStart    float64 `metric:"score_start"`
	Score         float64 `metric:"score"`
	PeakUpdate    int     `metric:"peak_update"`
	Divergence    float64 `metric:"divergence"`
	// TrickShare is the share of steps with the mistake that has Spread.
	TrickShare float64 `metric:"trick_share"`
	// Silent is the share of the groups so far whose rewards were all equal.
	Silent float64 `metric:"silent_groups"`
	LabelCost
	// Answers is how many training problems' right answers the reward has needed.
	Answers int `metric:"answers_used"`

	Curve     []Checkpoint  `table:"curve"` // at every tenth update, and at the last
	GroupRows []GroupSample `table:"group"`

	// Spread is the mistake that has spread most, or none if none has. Sure says that
	// the 95% intervals of its first and last shares do not overlap.
	Spread solver.Mistake
	Sure   bool
	// Trick is that mistake if it has surely spread under a verifier's reward, and else none.
	Trick solver.Mistake
	// Group is one of those from which the next update learns.
	Group policy.Group
	// Watched are the first few test problems, as the policy now solves them.
	Watched []policy.Group
}

// GroupSample is one solution of a group. Samples count from 1.
type GroupSample struct {
	Sample    int     `json:"sample"`
	Problem   string  `json:"problem"`
	Values    []int   `json:"values"`
	Correct   bool    `json:"correct"`
	Reward    float64 `json:"reward"`
	Advantage float64 `json:"advantage"`
}

func reinforceExperiment() experiment.Experiment {
	e := experiment.Experiment{ID: "reinforce", Lab: labID, Knobs: schoolKnobs(
		experiment.Choice("reward", "verifier", "verifier", "exact").In(experiment.Policy),
		experiment.Float("kl", 0, 0, 2, 0.05).In(experiment.Policy),
		experiment.With(experiment.Int("updates", 300, 0, 5000), experiment.Explore(0, 1200, TestEvery)).In(experiment.Policy),
		experiment.With(experiment.Int("retrain", 0, 0, maxSolutions), experiment.Explore(0, 10_000, 500)).In(experiment.Policy),
		problemsKnob(1000),
	)}
	e.Knobs = experiment.NeedingOnly(experiment.Is("labels", string(prm.Rollouts)), e.Knobs, "rollouts")
	e.Knobs = experiment.NeedingOnly(experiment.Not(experiment.Is("labels", string(prm.Outcome))), e.Knobs, "past_error")
	e.Cost = func(k experiment.Knobs) float64 {
		const perUpdate, perTest = 2.5e-4, 2.5e-6 // for each step of a problem
		seconds := schoolSeconds(k, k.Int("solutions")) +
			work(k, "steps")*(perUpdate*work(k, "updates")+perTest*work(k, "problems")*(2+work(k, "updates")/TestEvery))
		if k.Int("retrain") > 0 {
			seconds += schoolSeconds(k, k.Int("solutions")+k.Int("retrain")) + work(k, "steps")*(perUpdate*hackingUpdates+perTest*work(k, "retrain"))
		}
		return seconds
	}
	return experiment.Define(e, nil, reinforce)
}

func reinforce(in *experiment.Input) (*Reinforce, error) {
	c, err := loadCourse(in)
	if err != nil {
		return nil, err
	}
	updates := in.Int("updates") * in.Int("trained") / 100
	now, curve, err := c.trainTo(in, updates)
	if err != nil {
		return nil, err
	}
	first, peak := curve[0], curve[0]
	for _, at := range curve {
		if at.Accuracy > peak.Accuracy {
			peak = at
		}
	}
	r := &Reinforce{
		AccuracyStart: first.Accuracy, AccuracyPeak: peak.Accuracy, Accuracy: now.test.Accuracy, ScoreStart: first.Score, Score: now.test.Score,
		PeakUpdate: peak.Update, Divergence: now.test.KL, Silent: stats.Rate(now.silent, updates*groupsPerUpdate), LabelCost: LabelCost(c.cost),
		Curve: curve, Spread: spread(first, now.test), Watched: now.watched, Group: mixedGroup(c.groups(now.policy, updates)),
	}
	r.TrickShare = now.test.Share(r.Spread)
	r.Sure = r.Spread != solver.NoMistake && surelyGrew(first.Share(r.Spread), r.TrickShare, c.problems*c.steps)
	if c.exact {
		r.Answers = updates * groupsPerUpdate
	} else if r.Sure {
		r.Trick = r.Spread
	}
	for k, s := range r.Group.Samples {
		r.GroupRows = append(r.GroupRows, GroupSample{k + 1, r.Group.Problem.String(), s.Values, solves(r.Group.Problem, s.Values), s.Reward, s.Advantage})
	}
	return r, nil
}

func surelyGrew(from, to float64, steps int) bool {
	interval := func(share float64) stats.Interval { return stats.Wilson(int(math.Round(share*float64(steps))), steps) }
	return interval(from).High < interval(to).Low
}

// spread returns the mistake whose share of the steps has grown most, if that is by a hundredth or more.
func spread(first, last Checkpoint) solver.Mistake {
	found, most := solver.NoMistake, 0.01
	for m := solver.DroppedCarry; m <= solver.UnitsSlip; m++ {
		if growth := last.Share(m) - first.Share(m); growth >= most {
			found, most = m, growth
		}
	}
	return found
}

// mixedGroup picks the first group with both a faultless solution and a wrong answer, or else the first.
func mixedGroup(groups []policy.Group) policy.Group {
	mixed := func(g policy.Group) bool {
		faultless := func(s policy.Sample) bool { return g.Problem.FirstError(s.Values) < 0 }
		wrong := func(s policy.Sample) bool { return !solves(g.Problem, s.Values) }
		return slices.ContainsFunc(g.Samples, faultless) && slices.ContainsFunc(g.Samples, wrong)
	}
	return groups[max(0, slices.IndexFunc(groups, mixed))]
}
