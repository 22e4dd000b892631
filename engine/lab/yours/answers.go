package yours

import (
	"math"
	"slices"

	"groundlab/engine/check"
	"groundlab/engine/internal/read"
	"groundlab/engine/lab/internal/experiment"
	"groundlab/engine/logs"
	"groundlab/engine/records"
	"groundlab/engine/stats"
	"groundlab/engine/text"
)

// This file holds what check-rag and check-text share: reading answers, and their labels.

// readAnswers pools the answers of some files. It reports the first fifth of a run's progress.
func readAnswers(in *experiment.Input, files []*records.Reading) (*logs.Answers, error) {
	log := &logs.Answers{}
	for _, file := range files {
		if err := log.Read(file, func(done, total int) error { return in.Progress(done, 5*total) }); err != nil {
			return nil, err
		}
	}
	in.Warn(log.Warnings...)
	return log, nil
}

// warnOfUnscored gives one warning for each kind of reason, with the first of them.
func warnOfUnscored(in *experiment.Input, id string, reasons []*text.Message) {
	for len(reasons) > 0 {
		first, all := reasons[0], len(reasons)
		reasons = slices.DeleteFunc(reasons, func(reason *text.Message) bool { return reason.ID == first.ID })
		in.Warn(text.M(id, "count", all-len(reasons), "reason", *first))
	}
}

func checkerKnob(name string, usual check.Checker) experiment.Knob {
	return experiment.Choice(name, usual.Name, check.Names(usual)...).In(experiment.Checker)
}

// positiveKnob names the label of an error, where the log does not say which that is.
func positiveKnob() experiment.Knob {
	return experiment.Text("positive", "", 500).In(experiment.Labels)
}

// faults says of each label whether it marks an error. One that it lacks is no label.
type faults map[logs.Label]bool

// of gives a label's verdict, or nil.
func (f faults) of(label logs.Label) *bool {
	if fault, labelled := f[label]; labelled {
		return &fault
	}
	return nil
}

func (f faults) ofSentence(a *logs.Answer, i int) *bool {
	if len(a.Labels) == 0 {
		return nil
	}
	return f.of(a.Labels[i])
}

// ofAnswer takes an answer's own label, or else its sentences': one error makes it an error.
func (f faults) ofAnswer(a *logs.Answer) *bool {
	switch {
	case f.of(a.Label) != nil || len(a.Labels) == 0:
		return f.of(a.Label)
	case slices.ContainsFunc(a.Labels, func(label logs.Label) bool { return f[label] }):
		return new(true)
	case slices.ContainsFunc(a.Labels, func(label logs.Label) bool { return f.of(label) == nil }):
		return nil
	}
	return new(false)
}

// labelledScores gathers the points of a curve.
type labelledScores struct {
	scores []float64
	faulty []bool
}

func (l *labelledScores) add(score float64, fault *bool) {
	if fault != nil && !math.IsNaN(score) {
		l.scores, l.faulty = append(l.scores, score), append(l.faulty, *fault)
	}
}

func (l *labelledScores) curve() stats.Curve { return stats.NewCurve(l.scores, l.faulty) }

// findFaults reads the log's labels. A field called "label" may hold 1 for an error or
// for a right answer, and the rates of the two readings add up to 100%. The documented
// reading, 1 for an error, is taken only where the checker bears it out. It is never
// turned round to suit the checker: then the user is asked.
//
// scored gives the checker's scores against one field's labels.
func findFaults(in *experiment.Input, log *logs.Answers, threshold float64, scored func(f faults, field int) labelledScores) (faults, error) {
	all := faults{}
	for field, labels := range log.Labels {
		own, assumed, err := labels.Faults(in.Text("positive"))
		if err != nil {
			return nil, err
		}
		for word, fault := range own {
			all[logs.Label{Word: word, Field: field}] = fault
		}
		if !assumed || !in.Own {
			continue
		}
		points := scored(all, field)
		if !bearsOut(points.curve(), threshold) {
			return nil, labels.Ask()
		}
		in.Warn(text.M("labels.assumed", "file", labels.File, "field", read.Clip(labels.Field)))
	}
	return all, nil
}

// bearsOut reports whether the positives clearly score higher: always, or by 1.5 standard
// errors of an AUROC by chance. With one class, every flag must agree with it.
func bearsOut(c stats.Curve, threshold float64) bool {
	m, n := float64(c.Positives), float64(c.Negatives)
	if m == 0 || n == 0 {
		at := c.At(threshold)
		return at.FP+at.FN == 0
	}
	return c.AUROC() == 1 || c.AUROC()-0.5 >= 1.5*math.Sqrt((m+n+1)/(12*m*n))
}
