package runner

import (
	"maps"
	"slices"

	"groundlab/engine/input"
	"groundlab/engine/model"
)

// Calls holds each of the user's models' finished calls, whether or not it is connected.
type Calls struct {
	// Recorded, unless nil, is given the lines of each new call.
	Recorded func(name string, lines []byte)

	sessions map[string]*model.Session
}

// Session gives a model's calls, and is nil for no name.
func (c *Calls) Session(name string) *model.Session {
	if name == "" || c.sessions[name] != nil {
		return c.sessions[name]
	}
	if c.sessions == nil {
		c.sessions = map[string]*model.Session{}
	}
	c.sessions[name] = &model.Session{Recording: &model.Recording{Model: model.Info{Name: name}}, Append: func(lines []byte) error {
		if c.Recorded != nil {
			c.Recorded(name, lines)
		}
		return nil
	}}
	return c.sessions[name]
}

// Add takes over the calls of a model's recording.
func (c *Calls) Add(name, lines string) error {
	recording, err := model.ReadRecording(input.Bytes(name, []byte(lines)))
	if err != nil || name == "" {
		return err
	}
	return c.Session(name).Use(recording)
}

// Recall is [Calls.Add] for lines that are stored already.
func (c *Calls) Recall(name, lines string) error {
	recorded := c.Recorded
	c.Recorded = nil
	defer func() { c.Recorded = recorded }()
	return c.Add(name, lines)
}

// Models names the models that have finished a call.
func (c *Calls) Models() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(c.sessions)), func(name string) bool { return c.sessions[name].Recording.Len() == 0 })
}
