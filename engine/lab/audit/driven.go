package audit

import (
	"embed"

	"groundlab/engine/agent"
	"groundlab/engine/agent/driver"
	"groundlab/engine/input"
	"groundlab/engine/lab/internal/experiment"
	"groundlab/engine/model"
	"groundlab/engine/text"
)

//go:embed recordings
var recordings embed.FS

// byModel is the value of the knob driver that lets a language model choose the calls.
const byModel = "model"

// driverKnobs choose between a fixed program of that name and a language model.
func driverKnobs(program string) []experiment.Knob {
	return []experiment.Knob{
		experiment.With(experiment.Choice("driver", program, program, byModel), experiment.WithModel(byModel), experiment.Resets("max_steps")).In(experiment.Agent),
		experiment.Choice("calling", string(driver.Auto), string(driver.Auto), string(driver.Native), string(driver.JSON)).In(experiment.Model).Needs(experiment.Is("driver", byModel)),
		experiment.With(experiment.Int("reply_tokens", 600, 16, 100_000), experiment.Explore(100, 4000, 100)).In(experiment.Model).Needs(experiment.Is("driver", byModel)),
	}
}

// stepsKnob allows a model fewer calls than a program, as each costs it a request.
func stepsKnob(program, model int) experiment.Knob {
	return experiment.With(experiment.Int("max_steps", program, 1, agent.MaxTraceSteps), experiment.Explore(1, 100, 1),
		experiment.Derived(func(earlier experiment.Knobs, _ []input.File) any {
			if driven(earlier) {
				return model
			}
			return program
		})).In(experiment.Agent)
}

func driven(knobs experiment.Knobs) bool { return knobs.Text("driver") == byModel }

func newDriver(in *experiment.Input) *driver.Driver {
	return &driver.Driver{
		Ask: func(requests []model.Request) ([]model.Reply, error) { return askInTurn(in, requests) }, Recorded: in.Recorded,
		Calling: driver.Calling(in.Text("calling")), Steps: in.Int("max_steps"), ReplyTokens: in.Int("reply_tokens"),
	}
}

// askInTurn fails where asking again may mend the reply, as every later turn rests on it.
func askInTurn(in *experiment.Input, requests []model.Request) ([]model.Reply, error) {
	replies, err := in.Chat(requests)
	if err != nil || !replies[0].Unusable.Passing() {
		return replies, err
	}
	why := text.M("model.aborted")
	if replies[0].Unusable == model.PromptCut {
		why = text.M("model.task_cut", "tokens", replies[0].PromptTokens, "remedy", text.M("model.larger_context"))
	}
	in.Model.Stopped = model.Failure{Message: why}
	return nil, in.Model.Stopped
}

// stoppedShort reports whether the model gave out, or its recording ended, after some
// replies. The finished steps are then still a result.
func stoppedShort(in *experiment.Input, replies int) bool {
	return replies > 0 && in.Model.Stopped != nil
}

// Usage is what a language model was asked. The tokens are its server's counts.
type Usage struct {
	Requests     int `metric:"model.calls"`
	InputTokens  int `metric:"model.input_tokens"`
	OutputTokens int `metric:"model.output_tokens"`
}

func usageOf(d *driver.Driver) *Usage { return &Usage{d.Calls, d.InputTokens, d.OutputTokens} }
