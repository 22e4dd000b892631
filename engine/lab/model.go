package lab

import (
	"maps"
	"slices"

	"groundlab/engine/input"
	"groundlab/engine/lab/internal/experiment"
	"groundlab/engine/model"
	"groundlab/engine/text"
)

// Answerer is the model behind a result.
type Answerer struct {
	model.Info
	// BuiltIn says that its replies are from a recording that groundlab carries.
	BuiltIn bool `json:"built_in,omitempty"`
}

type recordingKey struct{}

// takeRecordings reads the recordings among the user's files, and returns the rest.
func (j *Job) takeRecordings(files []input.File) (rest []input.File, err error) {
	for _, f := range files {
		if !j.Experiment.UsesModel || !mayBeRecording(f) {
			rest = append(rest, f)
			continue
		}
		recording, err := experiment.Cached(&j.in, recordingKey{}, []input.File{f}, func() (*model.Recording, int64, error) {
			recording, err := model.ReadRecording(f)
			if err != nil {
				return nil, 0, err
			}
			return recording, recording.Memory(), nil
		})
		if err != nil {
			return nil, err
		}
		j.recordings = append(j.recordings, recording)
	}
	return rest, nil
}

// mayBeRecording spares a folder of documents or datasets from being opened.
func mayBeRecording(f input.File) bool {
	return !slices.Contains([]string{".md", ".xpt", ".csv", ".pdf", ".docx"}, f.Ext()) && model.IsRecording(f)
}

// withModelDefaults returns the typed knobs, with the defaults that hold when the
// user brings a model.
func withModelDefaults(e Experiment, typed map[string]string) map[string]string {
	all := map[string]string{}
	for _, k := range e.Knobs {
		if k.ModelDefault != nil {
			all[k.Name] = experiment.Spell(k.ModelDefault)
		}
	}
	maps.Copy(all, typed)
	return all
}

// session returns what answers the job's calls: the caller's session, with the
// calls of the user's recordings; or one over those alone; or nil.
func (j *Job) session(in *experiment.Input) (*model.Session, error) {
	recordings := slices.DeleteFunc(slices.Clone(j.recordings), func(r *model.Recording) bool {
		return !slices.ContainsFunc(r.Runs, func(run model.Run) bool { return run.Experiment == j.Experiment.ID })
	})
	if len(recordings) == 0 { // another experiment's calls may serve, as a sweep's do
		recordings = j.recordings
	}
	for _, recording := range recordings {
		in.Warn(recording.Warnings...)
	}
	session := j.model
	if session == nil && len(recordings) == 1 {
		return &model.Session{Recording: recordings[0]}, nil
	}
	if session == nil && len(recordings) > 1 {
		session = &model.Session{Recording: &model.Recording{Model: recordings[0].Model}}
	}
	for _, recording := range recordings {
		err := session.Use(recording)
		switch {
		case err == nil:
		case j.model != nil && text.Of(err).ID == "recording.other_model":
			in.Warn(text.Of(err))
		case text.Of(err).ID == "recording.other_model":
			return nil, text.M("recording.choose", "first", recordings[0].Model.Name, "second", recording.Model.Name)
		default:
			return nil, err
		}
	}
	if session != nil {
		session.Begin(model.Run{Experiment: j.Experiment.ID, Knobs: j.typed})
	}
	return session, nil
}
