package audit

import (
	"bytes"
	"slices"
	"strings"

	"groundlab/engine/dataset"
	"groundlab/engine/input"
	"groundlab/engine/internal/read"
	"groundlab/engine/lab/internal/experiment"
	"groundlab/engine/sdtm"
	"groundlab/engine/text"
)

// studyKnobs are those of every experiment that calls loadStudy.
func studyKnobs() []experiment.Knob {
	encoding := experiment.Choice("encoding", string(dataset.UTF8), read.Encodings()...).In(experiment.Reading).Needs(ownStudy)
	return append([]experiment.Knob{encoding}, experiment.Needing(experiment.Not(ownStudy), inventedKnobs()...)...)
}

// ownStudy holds where the user has given datasets, and not only a plan.
func ownStudy(s experiment.Setting) bool {
	return slices.ContainsFunc(s.Files, func(f input.File) bool { return slices.Contains(dataset.Extensions(), f.Ext()) })
}

// studyExamples gives the invented study as files. loadStudy does not read them,
// since the study follows its knobs.
func studyExamples() []experiment.Example {
	return []experiment.Example{{Name: "invented", Template: true, Files: func() []input.File { return csvFiles(defaultStudy()) }}}
}

func defaultStudy() *dataset.Study {
	study, _ := sdtm.Invent(sdtm.Design{Subjects: 300, Faults: sdtm.SomeFaults()})
	return study
}

func csvFiles(study *dataset.Study) (files []input.File) {
	for _, d := range study.Datasets {
		var csv bytes.Buffer
		_ = d.WriteCSV(&csv) // a buffer takes every write
		files = append(files, input.Bytes(strings.ToLower(d.Name)+".csv", csv.Bytes()))
	}
	return files
}

// loadedStudy is the user's study or else the invented one. It has a dataset.
type loadedStudy struct {
	*dataset.Study
	Invented bool
	Planted  []sdtm.Planted
}

type studyKey struct{ encoding dataset.Encoding }

// loadStudy reads the user's datasets, once for all the experiments that share a
// cache. Files that all prove unusable are an error: a report on the invented
// study could be taken for a report on them.
func loadStudy(in *experiment.Input) (loadedStudy, error) {
	files := in.FilesWith(dataset.Extensions()...)
	if !in.Own || len(files) == 0 {
		study, planted, err := inventedStudy(in)
		return loadedStudy{study, true, planted}, err
	}
	if slices.ContainsFunc(files, isClinical) { // the questions that calibrate a plan may lie beside a study
		files = slices.DeleteFunc(files, func(f input.File) bool {
			other := !isClinical(f) && isQuestions(f)
			if other {
				in.Skip(f)
			}
			return other
		})
	}
	key := studyKey{dataset.Encoding(in.Text("encoding"))}
	study, err := experiment.Cached(in, key, files, func() (*dataset.Study, int64, error) {
		study, err := dataset.Read(in.Ctx, files, dataset.Options{Encoding: key.encoding, Progress: in.OnProgress})
		if err != nil {
			return nil, 0, err
		}
		return study, study.Bytes(), nil
	})
	if err != nil {
		return loadedStudy{}, err
	}
	warnings := slices.Clone(study.Warnings)
	for _, name := range study.Skipped {
		warnings = append(warnings, text.M("dataset.skipped", "file", name))
	}
	if len(study.Datasets) == 0 {
		return loadedStudy{}, text.M("dataset.none", "causes", sentences(warnings))
	}
	in.Warn(warnings...)
	return loadedStudy{Study: study}, nil
}

// sentences runs the first few messages together, and counts the rest.
func sentences(messages []text.Message) text.Message {
	const most = 5
	if len(messages) > most+1 {
		messages = append(messages[:most:most], text.M("dataset.more_files", "n", len(messages)-most))
	}
	all := messages[0]
	for _, next := range messages[1:] {
		all = text.M("dataset.and_then", "first", all, "next", next)
	}
	return all
}
