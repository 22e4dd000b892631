package grounding

import (
	"embed"
	"math"
	"slices"

	"groundlab/engine/detect"
	"groundlab/engine/input"
	"groundlab/engine/lab/internal/experiment"
	"groundlab/engine/stats"
)

// This file puts a real writer or a real judge in the place of a simulated one,
// and sets what they do beside what the simulation does with the same people.

// The values of the knobs writer and judge.
const (
	Simulated = "simulated"
	Real      = "model"
)

//go:embed recordings/biographies.jsonl recordings/judge-*.jsonl
var partRecordings embed.FS

// The size of the world that the built-in recordings hold, in the default world's proportions.
const recordedBase, recordedNamesakes = 16, 4

// maxBiographies bounds the calls of one run to a real writer.
const maxBiographies = 10_000

func isReal(k experiment.Knobs, part string) bool { return k.Value(part) == Real }

func anyReal(k experiment.Knobs) bool { return isReal(k, "writer") || isReal(k, "judge") }

// defaultIf gives a knob another default where the knobs before it pass a test.
func defaultIf(test func(experiment.Knobs) bool, value any) experiment.Option {
	return func(knob *experiment.Knob) {
		usual := knob.Default
		experiment.Derived(func(k experiment.Knobs, _ []input.File) any {
			if test(k) {
				return value
			}
			return usual
		})(knob)
	}
}

func realWriter(k experiment.Knobs) bool { return isReal(k, "writer") }

func realJudge(k experiment.Knobs) bool { return isReal(k, "judge") }

// withRealWriter gives an experiment the knob writer. The knobs in follow take
// other defaults with a real part, as the world does.
func withRealWriter(e experiment.Experiment, follow map[string]experiment.Option) experiment.Experiment {
	e.UsesModel, e.Recordings = true, partRecordings
	e.Recording = func(experiment.Knobs) string { return "recordings/biographies.jsonl" }
	e.Simulated = func(k experiment.Knobs) bool { return !anyReal(k) }
	resets := []string{"n_base", "n_namesakes"}
	for i := range e.Knobs {
		switch k := &e.Knobs[i]; {
		case k.Name == "n_base":
			defaultIf(anyReal, recordedBase)(k)
		case k.Name == "n_namesakes":
			defaultIf(anyReal, recordedNamesakes)(k)
		case follow[k.Name] != nil:
			follow[k.Name](k)
			resets = append(resets, k.Name)
		}
	}
	part := func(name string, brought experiment.Option) experiment.Knob {
		return experiment.With(experiment.Choice(name, Simulated, Simulated, Real), experiment.Resets(resets...), brought).In(experiment.Model)
	}
	parts := []experiment.Knob{part("writer", experiment.WithModel(Real))}
	if e.UsesClassifier {
		playsBuiltIn := func(s experiment.Setting) bool { return realJudge(s.Knobs) && !s.OwnClassifier }
		parts = append(parts, part("judge", experiment.WithClassifier(Real)), experiment.Choice("classifier", "deberta", "deberta", "minilm").In(experiment.Model).Needs(playsBuiltIn))
	}
	limit := experiment.With(experiment.Int("max_tokens", 128, 1, 32_000), experiment.Explore(32, 512, 32)).In(experiment.Model).Needs(experiment.Is("writer", Real))
	e.Knobs = slices.Concat(parts, e.Knobs, []experiment.Knob{limit})
	return e
}

// withRealParts is withRealWriter, and gives the knob judge too.
func withRealParts(e experiment.Experiment, follow map[string]experiment.Option) experiment.Experiment {
	e.UsesClassifier = true
	e.ClassifierRecording = func(k experiment.Knobs) string { return "recordings/judge-" + k.Text("classifier") + ".jsonl" }
	return withRealWriter(e, follow)
}

// RealParts is what a result gains from a real writer or judge.
type RealParts struct {
	People int `metric:"people"`
	// Writing is nil unless the writer is real.
	*Writing
	Compared []Comparison `table:"compared"`
}

// Comparison is one figure with the real parts, and with the simulated ones on the
// same people and passages. Each has its 95% interval, and is NaN if it is undefined.
type Comparison struct {
	Measure       string  `json:"measure"`
	Real          float64 `json:"real"`
	Low           float64 `json:"low"`
	High          float64 `json:"high"`
	Simulated     float64 `json:"simulated"`
	SimulatedLow  float64 `json:"simulated_low"`
	SimulatedHigh float64 `json:"simulated_high"`
	// Disagrees says that the two intervals do not overlap.
	Disagrees bool `json:"disagrees"`
}

// measure is one figure of a run.
type measure struct {
	name string
	stats.Interval
}

func compareOne(real measure, simulated stats.Interval) Comparison {
	apart := real.Low > simulated.High || real.High < simulated.Low
	return Comparison{real.name, real.Value, real.Low, real.High, simulated.Value, simulated.Low, simulated.High, apart}
}

// compare sets each real figure beside the simulated one of its name.
func compare(real, simulated []measure) (rows []Comparison) {
	for _, m := range real {
		i := slices.IndexFunc(simulated, func(other measure) bool { return other.name == m.name })
		if i >= 0 && !(math.IsNaN(m.Value) && math.IsNaN(simulated[i].Value)) {
			rows = append(rows, compareOne(m, simulated[i].Interval))
		}
	}
	return rows
}

// cast is who writes and who judges.
type cast struct {
	writer
	judge detect.Judge
}

// simulatedCast has no real part, whatever the knobs say.
func simulatedCast(in *experiment.Input) (cast, error) {
	w, err := loadWriter(in)
	return cast{w, newJudge(in.Knobs)}, err
}

// measured gives the figures that a judge bears on, and those that only the writer does.
type measured interface {
	measures() (judged, written []measure)
}

// changeable lists the figures that a real part can change.
func changeable(k experiment.Knobs, survey measured) []measure {
	judged, written := survey.measures()
	if !realWriter(k) {
		return judged
	}
	return slices.Concat(judged, written)
}

// surveyed is a detector's result on everyone, and the cast that it was made with.
type surveyed[T measured] struct {
	survey T
	cast
	real *RealParts // nil if both parts are simulated
}

// surveyCast runs a detector with the knobs' cast, whose real writer draws so many
// samples of each biography. The knobs named in unused do not change the survey.
func surveyCast[T measured](in *experiment.Input, id string, unused []string, samples int, survey func(cast) (T, error)) (s surveyed[T], err error) {
	simulated, err := simulatedCast(in)
	if err != nil {
		return s, err
	}
	s.cast = simulated
	s.survey, err = cachedSurvey(in, id, unused, func() (T, error) { return survey(simulated) })
	if err != nil || !anyReal(in.Knobs) {
		return s, err
	}
	expected := changeable(in.Knobs, s.survey)
	s.real = &RealParts{People: population(in.Knobs)}
	if realWriter(in.Knobs) {
		s.writer.real, err = s.askWriter(in, 1, samples)
		if err != nil {
			return s, err
		}
		s.real.Writing, s.judge = s.writer.real.writing(in), newJudge(in.Knobs).Reading(s.writer.real.reader(nil))
	}
	if realJudge(in.Knobs) {
		judge := newClassifier(in)
		s.judge = judge
		s.survey, err = settle(judge, func() (T, error) { return survey(s.cast) })
	} else {
		s.survey, err = survey(s.cast)
	}
	if err == nil {
		s.real.Compared = compare(changeable(in.Knobs, s.survey), expected)
	}
	return s, err
}
