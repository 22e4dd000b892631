package experiment

import (
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"groundlab/engine/model"
	"groundlab/engine/text"
	"groundlab/internal/shelf"
)

// Asking is one run's use of a model. All its replies come from one session: the
// caller's, or else one over the experiment's built-in recording.
type Asking struct {
	// Session is nil until the first call, unless the caller gave one.
	Session *model.Session
	// Pairs says that the model is a classifier.
	Pairs bool
	// Callable says that the caller gave the session, and so may have a model for what it lacks.
	Callable bool
	// OnCall reports the live calls.
	OnCall func(done, total int)

	// Asked says that the experiment has made a call, and BuiltIn that the
	// built-in recording was to answer it.
	Asked, BuiltIn bool
	// Stopped is the last call's [model.Missing] or [model.Failure], if it had one.
	Stopped error

	Experiment Experiment

	recording string // the built-in one that Session plays
	answered  int    // calls answered so far
	live      int    // of which by the back end
	atMost    int
	unusable  map[model.Flaw]int // counts the replies so far
}

// Warnings counts the run's unusable replies by their flaw, each with its remedy.
func (a *Asking) Warnings() (warnings []text.Message) {
	for _, flaw := range slices.Sorted(maps.Keys(a.unusable)) {
		warnings = append(warnings, a.warning(flaw))
	}
	return warnings
}

func (a *Asking) warning(flaw model.Flaw) text.Message {
	return text.M("model.unusable."+string(flaw), "n", a.unusable[flaw], "remedy", text.M("model.larger_context"))
}

func (a *Asking) noteUnusable(flaw model.Flaw) {
	if a.unusable == nil {
		a.unusable = map[model.Flaw]int{}
	}
	a.unusable[flaw]++
}

// Chat returns the model's reply to each request. Ask for as many at once as you
// can: they run in parallel, and a page can say how many calls are needed. Its
// error is a [model.Missing], a [model.Failure] or the context's; return it, with
// the result so far if that is of use. Leave the item of a reply that is
// [model.Reply.Unusable] unscored; the run warns of those itself.
func (in *Input) Chat(requests []model.Request) ([]model.Reply, error) {
	session, err := in.session(in.asking(), in.asking().Experiment.Recording)
	if err != nil {
		return nil, err
	}
	replies, err := session.Chat(in.Ctx, requests, in.callProgress(in.Model))
	for _, reply := range replies {
		if reply.Unusable != "" {
			in.Model.noteUnusable(reply.Unusable)
		}
		for _, setting := range reply.Without {
			in.WarnOnce(text.M("model.without", "setting", setting))
		}
	}
	return replies, in.Model.count(len(requests), err)
}

// NoAnswer is the error of a run whose unusable replies leave nothing to score.
func (in *Input) NoAnswer(why model.Flaw) error {
	in.Model.Stopped = model.Failure{Message: text.M("model.no_answer", "model", in.ModelInfo().Name, "why", in.Model.warning(why))}
	return in.Model.Stopped
}

// Recorded returns the replies if the recording has them all, and makes no call.
// A recording grows, so what it finds must stay out of metrics and tables.
func (in *Input) Recorded(requests []model.Request) (replies []model.Reply, found bool) {
	session, err := in.session(in.asking(), in.asking().Experiment.Recording)
	if err != nil {
		return nil, false
	}
	replies, err = (&model.Session{Recording: session.Recording}).Chat(in.Ctx, requests, nil)
	return replies, err == nil
}

// CanCall reports whether the user has a model to make the calls that the recording lacks.
// Like what [Input.Recorded] finds, that must stay out of metrics and tables.
func (in *Input) CanCall() bool { return in.asking().Callable }

// Embed returns the model's vector for each text. See [Input.Chat].
func (in *Input) Embed(texts []string) ([][]float32, error) {
	session, err := in.session(in.asking(), in.asking().Experiment.Recording)
	if err != nil {
		return nil, err
	}
	vectors, err := session.Embed(in.Ctx, texts, in.callProgress(in.Model))
	return vectors, in.Model.count(0, err)
}

// CallsAtMost bounds all the chat calls of a run whose later requests depend on
// earlier replies. Call it before the first.
func (in *Input) CallsAtMost(calls int) {
	in.asking().atMost = in.asking().answered + calls
}

// ModelInfo names the model that has answered.
func (in *Input) ModelInfo() model.Info { return in.asking().info() }

func (a *Asking) info() model.Info {
	if a.Session == nil {
		return model.Info{}
	}
	return a.Session.Recording.Model
}

// OwnModel reports whether the user's model or recording answers, and not the
// built-in recording.
func (in *Input) OwnModel() bool { return in.asking().own() }

func (a *Asking) own() bool { return a.Session != nil && !a.BuiltIn }

func (in *Input) asking() *Asking {
	if in.Model == nil {
		in.Model = &Asking{}
	}
	return in.Model
}

type builtInKey struct{ experiment, path string }

func (in *Input) session(a *Asking, builtIn func(Knobs) string) (*model.Session, error) {
	a.Asked = true
	if a.own() {
		return a.Session, nil
	}
	path := ""
	if builtIn != nil {
		path = builtIn(in.Knobs)
	}
	if a.BuiltIn && path == a.recording {
		return a.Session, nil
	}
	recording, err := Cached(in, builtInKey{a.Experiment.Of + a.Experiment.ID, path}, nil, func() (*model.Recording, int64, error) {
		return readBuiltIn(a.Experiment.Recordings, path)
	})
	if err != nil {
		return nil, err
	}
	a.Session, a.BuiltIn, a.recording = &model.Session{Recording: cmp.Or(recording.Part(a.Pairs), &model.Recording{})}, true, path
	return a.Session, nil
}

// readBuiltIn gives an empty recording where there is no such file.
func readBuiltIn(files fs.FS, path string) (*model.Recording, int64, error) {
	if path == "" {
		return &model.Recording{}, 0, nil
	}
	data, err := fs.ReadFile(files, path)
	if err != nil || len(data) == 0 {
		return &model.Recording{}, 0, nil
	}
	data = shelf.Take(data)
	recording, err := model.ReadBuiltIn(path, data)
	return recording, 3 * int64(len(data)), err
}

// callProgress counts a batch's live calls on from the run's earlier ones.
func (in *Input) callProgress(a *Asking) func(done, total int) {
	earlier := a.live
	return func(done, total int) {
		a.live = earlier + done
		total = earlier + max(total, a.atMost-a.answered)
		if a.OnCall != nil {
			a.OnCall(a.live, total)
		}
		_ = in.Progress(a.live, total) // the session watches the context itself
	}
}

// count notes how a batch ended, and makes a lack of calls speak for the whole run.
func (a *Asking) count(calls int, err error) error {
	a.Stopped = nil
	missing, lacks := errors.AsType[model.Missing](err)
	_, failed := errors.AsType[model.Failure](err)
	switch {
	case err == nil:
		a.answered += calls
	case failed:
		a.Stopped = err
	case lacks:
		a.Stopped = a.wholeLack(missing, calls)
		return a.Stopped
	}
	return err
}

func (a *Asking) wholeLack(missing model.Missing, batch int) model.Missing {
	recording := a.Session.Recording
	if recording.Len() > 0 {
		missing.Model = recording.Model.Name
	}
	if a.BuiltIn { // another model would start from nothing
		missing.Calls = max(missing.Calls, a.answered+batch)
	} else if len(recording.Runs) > 0 {
		missing.Recorded = command(recording.Runs[len(recording.Runs)-1])
	}
	later := a.atMost - a.answered - batch
	if later > 0 {
		missing.Calls += later
		missing.AtMost = true
	}
	return missing
}

func command(run model.Run) string {
	words := []string{run.Experiment}
	for _, name := range slices.Sorted(maps.Keys(run.Knobs)) {
		words = append(words, name+"="+clip(run.Knobs[name]))
	}
	return strings.Join(words, " ")
}

// WarnOnce adds the warnings that have not been given yet.
func (in *Input) WarnOnce(warnings ...text.Message) {
	for _, warning := range warnings {
		if !slices.ContainsFunc(in.warnings, func(w text.Message) bool { return w.Error() == warning.Error() }) {
			in.Warn(warning)
		}
	}
}
