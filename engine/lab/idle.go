package lab

import (
	"slices"

	"groundlab/engine/lab/internal/experiment"
)

// Group is what a knob belongs to, such as the world or the retriever.
type Group = experiment.Group

// SweepGroup holds a sweep's own knobs.
const SweepGroup = experiment.Sweep

// Flat reports whether a sweep of the knob from the job's settings would give the same
// result at every value.
func (j *Job) Flat(name string) bool {
	k, _ := j.Experiment.Knob(name)
	return experiment.Idle(k, j.setting(j.Knobs))
}

// Idle reports whether no value of the knob would change the job's result. In a sweep
// that holds of the swept knob itself, and of one that is idle at every point.
func (j *Job) Idle(name string) bool {
	if j.Experiment.ID != sweepID {
		return j.Flat(name)
	}
	over, _ := j.Experiment.Knob(j.Knobs.Text("over"))
	if name == over.Name || !j.Flat(name) {
		return name == over.Name
	}
	if j.points == nil {
		swept, _ := Find(j.Experiment.Of)
		j.points, _ = planSweep(&j.in, swept, over) // the run reports a sweep that has no plan
	}
	k, _ := j.Experiment.Knob(name)
	return !slices.ContainsFunc(j.points, func(point Knobs) bool { return !experiment.Idle(k, j.setting(point)) })
}

// Simulated reports whether the job leaves every part to the simulation, although a real model could play one.
func (j *Job) Simulated() bool {
	return j.Experiment.Simulated != nil && j.Experiment.ID != sweepID && j.Experiment.Simulated(j.Knobs)
}

func (j *Job) setting(knobs Knobs) experiment.Setting {
	s := experiment.Setting{
		Knobs:         knobs,
		OwnModel:      j.model != nil || len(j.recordingsOf(false)) > 0,
		OwnClassifier: j.classifier != nil || len(j.recordingsOf(true)) > 0,
	}
	if j.in.Own {
		s.Files = j.in.Files
	}
	s.Files = slices.Concat(s.Files, j.in.Labels)
	return s
}
