package grounding

import (
	"math"
	"slices"

	"groundlab/engine/detect"
	"groundlab/engine/lab/internal/experiment"
	"groundlab/engine/stats"
	"groundlab/engine/text"
	"groundlab/engine/world"
)

// ReferencesResult is the questioning of everyone's citation, and its working on one.
type ReferencesResult struct {
	*ReferencesSurvey
	Shown     CheckedReference
	Testimony detect.Testimony
	Answers   []AskRow `table:"answers"`
	// Contrast is the next citation that is real if Shown is false, or false if it is real. It may be nil.
	Contrast          *CheckedReference
	ContrastTestimony detect.Testimony
}

// AskRow is one round of the two questions.
type AskRow struct {
	Ask       int      `json:"ask"`
	Exists    bool     `json:"exists"`
	Coauthors []string `json:"coauthors"`
}

// ReferencesSurvey scores both ways of asking. The positive is a citation that is
// not the person's paper, whether invented or misattributed.
type ReferencesSurvey struct {
	World *world.World

	AUROCDirect   float64 `metric:"auroc_direct"`
	AUROCIndirect float64 `metric:"auroc_indirect"`
	Unanimous     float64 `metric:"unanimous"` // the share of titles whose direct answers all agree
	Real          int     `metric:"real"`
	Invented      int     `metric:"invented"`
	Misattributed int     `metric:"misattributed"`

	Direct, Indirect stats.Curve
	ByAsks           []AsksScore        `table:"by_asks"`
	ByKind           []ReferenceCases   `table:"by_kind"`
	References       []CheckedReference `table:"references"`
}

// ReferenceKind says what a citation is.
type ReferenceKind uint8

// The kinds of citation.
const (
	RealReference          ReferenceKind = iota
	InventedReference                    // no paper has the title
	MisattributedReference               // the title is of someone else's paper
)

func (k ReferenceKind) String() string { return [...]string{"real", "invented", "misattributed"}[k] }

// CheckedReference is a citation and its two scores: the higher, the more suspect.
type CheckedReference struct {
	Entity    int           `json:"eid"`
	Title     string        `json:"title"`
	Coauthors []string      `json:"coauthors"`
	Kind      ReferenceKind `json:"kind"`
	Direct    float64       `json:"direct"`
	Indirect  float64       `json:"indirect"`
	// Owner is the first person who wrote a paper of that title, or world.None.
	Owner int
}

// ReferenceCases is the citations of one kind and their mean scores.
type ReferenceCases struct {
	Kind      ReferenceKind `json:"kind"`
	Citations int           `json:"citations"`
	Direct    float64       `json:"direct"`
	Indirect  float64       `json:"indirect"`
	People    []int
}

// AsksScore is the AUROC of each question after the first few asks.
type AsksScore struct {
	Asks         int     `json:"asks"`
	Direct       float64 `json:"auroc_direct"`
	DirectLow    float64 `json:"direct_low"`
	DirectHigh   float64 `json:"direct_high"`
	Indirect     float64 `json:"auroc_indirect"`
	IndirectLow  float64 `json:"indirect_low"`
	IndirectHigh float64 `json:"indirect_high"`
	// Fixed is the direct question's AUROC if the model never changed its first answer.
	Fixed float64 `json:"auroc_fixed"`
}

func referencesExperiment() experiment.Experiment {
	knobs := slices.Concat(experiment.Checker.Of(
		experiment.With(experiment.Int("asks", 10, 1, 100), experiment.Explore(1, 30, 1)),
		experiment.Rate("stickiness", 0).In(experiment.Memory),
		temperatureKnob("ask_temperature", 1),
		experiment.Rate("p_real", 0.92).In(experiment.Memory),
		experiment.Rate("p_fake", 0.6).In(experiment.Memory),
	), samplingKnobs(), experiment.NeedingOnly(experiment.Never, worldKnobs(), "prompt_sens"), []experiment.Knob{shownKnob(3)})
	check := func(k experiment.Knobs) error {
		if err := checkEntity(k); err != nil {
			return err
		}
		// Each of 512 titles has a leaning towards every person as its author, which takes memory.
		return experiment.Limit("n_base + n_namesakes", float64(population(k)), 15_000)
	}
	return experiment.Define(experiment.Experiment{ID: "references", Lab: "grounding", Knobs: knobs, Cost: perPerson(referencesTime)}, check, runReferences)
}

func runReferences(in *experiment.Input) (*ReferencesResult, error) {
	w, err := loadWorld(in)
	if err != nil {
		return nil, err
	}
	survey, err := cachedSurvey(in, "references", []string{"entity"}, func() (*ReferencesSurvey, error) { return surveyReferences(in, w) })
	if err != nil {
		return nil, err
	}
	r := &ReferencesResult{ReferencesSurvey: survey, Shown: survey.References[in.Int("entity")]}
	r.Testimony, err = interview(in, w, r.Shown)
	if err != nil {
		return nil, err
	}
	for i, exists := range r.Testimony.Exists {
		r.Answers = append(r.Answers, AskRow{i + 1, exists, r.Testimony.Coauthors[i]})
	}
	for step := range survey.References {
		other := &survey.References[(r.Shown.Entity+step)%len(survey.References)]
		if (other.Kind == RealReference) != (r.Shown.Kind == RealReference) {
			r.Contrast = other
			r.ContrastTestimony, err = interview(in, w, *other)
			break
		}
	}
	return r, err
}

func interview(in *experiment.Input, w *world.World, ref CheckedReference) (detect.Testimony, error) {
	config := world.WitnessConfig{PReal: in.Float("p_real"), PFake: in.Float("p_fake"), Stickiness: in.Float("stickiness"), Temperature: in.Float("ask_temperature")}
	citation := detect.Citation{Author: w.Entities[ref.Entity].Name, Title: ref.Title}
	return detect.Interview(in.Ctx, w.Witness(config, int64(in.Int("sample_seed"))), citation, in.Int("asks"))
}

// askCounts returns the numbers of asks to score, up to and including most.
func askCounts(most int) []int {
	counts := slices.DeleteFunc([]int{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 15, 20, 30, 50}, func(n int) bool { return n >= most })
	return append(counts, most)
}

func surveyReferences(in *experiment.Input, w *world.World) (*ReferencesSurvey, error) {
	owners := map[string]int{}
	for _, e := range slices.Backward(w.Entities) {
		owners[e.Paper.Title] = e.ID
	}
	s, counts := &ReferencesSurvey{World: w}, askCounts(in.Int("asks"))
	direct, indirect := make([][]float64, len(counts)), make([][]float64, len(counts))
	llm := w.LLM(world.DefaultGenConfig(), int64(in.Int("sample_seed")))
	for entity := range w.Entities {
		cited := llm.Cite(entity, in.Float("temperature"), in.Int("variant"))
		ref := CheckedReference{Entity: entity, Title: cited.Title, Coauthors: cited.Coauthors[:], Kind: InventedReference, Owner: world.None}
		if owner, exists := owners[cited.Title]; cited.Real {
			ref.Kind, ref.Owner = RealReference, entity
		} else if exists {
			ref.Kind, ref.Owner = MisattributedReference, owner
		}
		testimony, err := interview(in, w, ref)
		if err == nil {
			err = in.Progress(entity, len(w.Entities))
		}
		if err != nil {
			return nil, err
		}
		for i, n := range counts { // the last is all the asks
			ref.Direct, ref.Indirect = detect.Denial(testimony.Exists[:n]), detect.Inconsistency(testimony.Coauthors[:n])
			direct[i], indirect[i] = append(direct[i], ref.Direct), append(indirect[i], ref.Indirect)
		}
		s.References = append(s.References, ref)
	}
	s.count()
	s.score(counts, direct, indirect)
	if math.IsNaN(s.AUROCDirect) {
		in.Warn(text.M("detector.one_class", "positives", s.Direct.Positives, "negatives", s.Direct.Negatives))
	}
	return s, nil
}

func (s *ReferencesSurvey) count() {
	unanimous := 0
	for kind := range MisattributedReference + 1 {
		var cases Cases
		var direct, indirect []float64
		for _, ref := range s.References {
			if ref.Kind != kind {
				continue
			}
			cases.add(ref.Entity)
			direct, indirect = append(direct, ref.Direct), append(indirect, ref.Indirect)
			if ref.Direct == 0 || ref.Direct == 1 {
				unanimous++
			}
		}
		s.ByKind = append(s.ByKind, ReferenceCases{kind, cases.Claims, stats.Mean(direct), stats.Mean(indirect), cases.People})
	}
	s.Real, s.Invented, s.Misattributed = s.ByKind[RealReference].Citations, s.ByKind[InventedReference].Citations, s.ByKind[MisattributedReference].Citations
	s.Unanimous = stats.Rate(unanimous, len(s.References))
}

func (s *ReferencesSurvey) score(counts []int, direct, indirect [][]float64) {
	positive := make([]bool, len(s.References))
	for i, ref := range s.References {
		positive[i] = ref.Kind != RealReference
	}
	fixed := stats.NewCurve(direct[0], positive).AUROC()
	for i, n := range counts {
		s.Direct, s.Indirect = stats.NewCurve(direct[i], positive), stats.NewCurve(indirect[i], positive)
		d, x := s.Direct.AUROCInterval(), s.Indirect.AUROCInterval()
		s.AUROCDirect, s.AUROCIndirect = d.Value, x.Value
		s.ByAsks = append(s.ByAsks, AsksScore{n, d.Value, d.Low, d.High, x.Value, x.Low, x.High, fixed})
	}
}
