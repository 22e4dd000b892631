// Package track arranges the pages and lessons as a course of four lectures.
package track

import (
	"slices"

	"groundlab/site/internal/link"
	"groundlab/site/internal/pages"
)

// Track is one lecture's worth of the course. Its wording is under track.ID.
type Track struct {
	ID      string
	Stops   []Stop
	Lessons []string
	// Task is the challenge that ends it.
	Task string
	Plan []Part
}

// Stop names an experiment, and then those that are folded into it as further tabs.
type Stop []string

// The starts of the paths of a track's own page, and of its deck's first slide.
const (
	Path     = "lab/"
	DeckPath = "deck/"
)

// All lists the tracks in teaching order.
var All = []Track{
	{
		ID:      "grounding",
		Stops:   []Stop{{"train"}, {"retrieve"}, {"factuality", "generate", "world"}, {"ask"}},
		Lessons: []string{"learning", "grounding", "traps"}, Task: "retriever", Plan: groundingPlan,
	},
	{
		ID:      "detectors",
		Stops:   []Stop{{"nli"}, {"selfcheck"}, {"rarr"}, {"references"}, {"judge"}},
		Lessons: []string{"detectors", "verdict"}, Task: "detector", Plan: detectorsPlan,
	},
	{
		ID:      "verifier",
		Stops:   []Stop{{"solve"}, {"best-of-n", "compute"}, {"tree-search"}, {"train-verifier", "step-labels"}, {"reinforce"}},
		Lessons: []string{"verifier", "hacking"}, Task: "selector", Plan: verifierPlan,
	},
	{
		ID:      "audit",
		Stops:   []Stop{{"audit", "dataset", "replay"}, {"chat"}, {"rules", "calibrate"}, {"memory"}},
		Lessons: []string{"audit"}, Task: "guard", Plan: auditPlan,
	},
}

func where(that func(Track) bool) (Track, bool) {
	if i := slices.IndexFunc(All, that); i >= 0 {
		return All[i], true
	}
	return Track{}, false
}

// Find returns the track with that id.
func Find(id string) (Track, bool) { return where(func(t Track) bool { return t.ID == id }) }

// OfLesson returns the track that a lesson belongs to.
func OfLesson(id string) (Track, bool) {
	return where(func(t Track) bool { return slices.Contains(t.Lessons, id) })
}

// OfTask returns the track that ends in a challenge.
func OfTask(task string) (Track, bool) { return where(func(t Track) bool { return t.Task == task }) }

// OfPage returns the track that stops at an experiment.
func OfPage(experiment string) (Track, bool) {
	return where(func(t Track) bool { return t.StopOf(experiment) >= 0 })
}

// StopOf gives the index of the stop that holds an experiment, or −1.
func (t Track) StopOf(experiment string) int {
	return slices.IndexFunc(t.Stops, func(s Stop) bool { return slices.Contains(s, experiment) })
}

// Number is the track's place in the course, from 1.
func (t Track) Number() int {
	return 1 + slices.IndexFunc(All, func(other Track) bool { return other.ID == t.ID })
}

// Following returns the next track, if there is one.
func (t Track) Following() (Track, bool) {
	return where(func(other Track) bool { return other.Number() == t.Number()+1 })
}

// Route lists the pages that "previous" and "next" walk: the map, each stop, and the challenge.
func (t Track) Route() []link.Link {
	route := []link.Link{{Path: Path + t.ID}}
	for _, stop := range t.Stops {
		route = append(route, pages.Opening(stop[0]))
	}
	return append(route, link.Parse("challenge?task="+t.Task))
}
