package logs

import (
	"math"
	"slices"

	"groundlab/engine/records"
)

// Scored is a detector's scores beside the true labels, and perhaps a rival's.
var Scored = &records.Form{Name: "scores", Summed: true, Parts: []records.Part{
	{Name: "label", Knob: "label", Needed: true, Fit: fitsLabels, Usual: "label, labels y_true truth gold target y 标签"},
	{Name: "score", Knob: "score", Needed: true, Fit: fitsScores, Usual: "score, scores y_score probability prob p 分数 得分"},
	{Name: "against", Knob: "against", Fit: fitsScores},
}}

func fitsLabels(f *records.Field) int {
	given := records.Labels{Words: f.Values}.Given()
	unlisted := func(label string) bool {
		sense := records.SenseOf(label)
		return sense == records.Unknown || sense == records.Partial
	}
	switch {
	case !f.Single() || len(given) == 0:
		return 0
	case len(given) > 1 && !slices.ContainsFunc(given, unlisted):
		return 3
	case len(given) <= 10 && (f.Words > 0 || len(given) == 2):
		return 2
	}
	return 1
}

func fitsScores(f *records.Field) int {
	switch {
	case !f.Numeric():
		return 0
	case namesItems(f) || f.CountsRows():
		return 1
	case f.Values != nil && len(f.Values) <= 2:
		return 2
	}
	return 3
}

// Scores holds the records that have both a score and a label.
type Scores struct {
	// Against is NaN where the rival has no score, and nil without one.
	Scores, Against []float64
	// Codes index the labels' words.
	Codes  []uint8
	Labels records.Labels
	records.Tally
}

// ReadScores reads a file of the form [Scored].
func ReadScores(file *records.Reading, progress func(done, total int) error) (s *Scores, err error) {
	s = &Scores{Labels: *file.Labels("label")}
	given := func(string) bool { return true }
	if f := file.Holding("label"); f.Values != nil { // the survey knows what "none" means
		words := records.Labels{Words: f.Values}.Given()
		given = func(label string) bool { return len(words) == len(f.Values) || !records.Same(label, "none") }
	}
	s.Tally, err = file.Each(progress, func(r *records.Record) error {
		score, label := r.Number("score"), r.Value("label").Text
		if given(label) {
			label = s.Labels.Note(r, label)
		}
		if math.IsNaN(score) {
			r.Lacks("score")
		}
		if label == "" || !given(label) {
			r.Lacks("label")
		}
		against := r.Number("against")
		if r.Err() != nil {
			return r.Err()
		}
		s.Scores, s.Codes = append(s.Scores, score), append(s.Codes, uint8(slices.Index(s.Labels.Words, label)))
		if file.Path("against") != "" {
			s.Against = append(s.Against, against)
		}
		return nil
	})
	return s, err
}

// Positive says which records have one of some labels.
func (s *Scores) Positive(labels []string) []bool {
	positive := make([]bool, len(s.Codes))
	for i, code := range s.Codes {
		positive[i] = slices.Contains(labels, s.Labels.Words[code])
	}
	return positive
}
