package audit

import (
	"strconv"

	"groundlab/engine/dataset"
	"groundlab/engine/input"
	"groundlab/engine/lab/internal/experiment"
	"groundlab/engine/sdtm"
	"groundlab/engine/text"
)

const (
	maxSubjects = 70_000 // a little over a million rows
	maxPlanted  = 1000
)

func plantKnob(check sdtm.Check) string { return "plant_" + check.String() }

// inventedKnobs describe the built-in study. faults sets the default of every
// plant_ knob at once.
func inventedKnobs() []experiment.Knob {
	var names []string
	var plants []experiment.Knob
	handful := sdtm.SomeFaults()
	for _, check := range sdtm.Plantable() {
		some := handful[check]
		names = append(names, plantKnob(check))
		plants = append(plants, experiment.With(experiment.Int(plantKnob(check), some, 0, maxPlanted), experiment.Explore(0, 8, 1),
			experiment.Derived(func(earlier experiment.Knobs, _ []input.File) any {
				return map[string]int{"none": 0, "some": some, "all": max(some, 1)}[earlier.Text("faults")]
			})))
	}
	return append(experiment.Study.Of(
		experiment.Seed("seed", 0),
		experiment.With(experiment.Int("subjects", 300, 1, maxSubjects), experiment.Explore(50, 5000, 50), experiment.LogScale),
		experiment.With(experiment.Choice("faults", "some", "none", "some", "all"), experiment.Resets(names...)),
	), experiment.Faults.Of(plants...)...)
}

type inventedKey struct {
	seed, subjects int
	faults         string
}

type invented struct {
	study   *dataset.Study
	planted []sdtm.Planted
}

// inventedStudy makes the study that inventedKnobs describe, and says what was
// planted in it.
func inventedStudy(in *experiment.Input) (*dataset.Study, []sdtm.Planted, error) {
	design := sdtm.Design{Seed: int64(in.Int("seed")), Subjects: in.Int("subjects"), Faults: map[sdtm.Check]int{}, Progress: in.Progress}
	key := inventedKey{seed: in.Int("seed"), subjects: design.Subjects}
	for _, check := range sdtm.Plantable() {
		design.Faults[check] = in.Int(plantKnob(check))
		key.faults += strconv.Itoa(design.Faults[check]) + " "
	}
	made, err := experiment.Cached(in, key, nil, func() (invented, int64, error) {
		study, planted := sdtm.Invent(design)
		if short := unplanted(design, planted); len(short) > 0 {
			in.Warn(text.M("audit.unplanted", "knobs", short))
		}
		return invented{study, planted}, study.Bytes(), in.Ctx.Err()
	})
	return made.study, made.planted, err
}

// unplanted names the knobs that asked for more faults than the study had room for.
func unplanted(design sdtm.Design, planted []sdtm.Planted) (knobs []string) {
	made := map[sdtm.Check]int{}
	for _, p := range planted {
		made[p.Check] += p.Value
	}
	made[sdtm.DuplicateKeys] /= 2 // the row and its copy
	for _, check := range sdtm.Plantable() {
		if made[check] < design.Faults[check] {
			knobs = append(knobs, plantKnob(check))
		}
	}
	return knobs
}
