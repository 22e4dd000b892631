package agent

import (
	"context"
	"slices"

	"groundlab/engine/text"
)

// Tool is a function that a model may call.
type Tool struct {
	Name        string
	Description string
	Params      []Param
	// Run gets validated arguments. The same arguments on the same data must
	// give the same result, or a replay would differ.
	Run func(ctx context.Context, args Args) (Result, error)
	// Answer, set in place of Run, makes this the tool that a model hands its
	// answer in with. A valid call of it, alone in a reply, is that answer.
	Answer func(args Args) Message
}

// MarshalJSON gives the name, description and parameters (as JSON Schema) that
// chat APIs ask for.
func (t Tool) MarshalJSON() ([]byte, error) {
	properties, required := map[string]any{}, []string{}
	for _, p := range t.Params {
		properties[p.Name] = p.schema()
		if p.Required {
			required = append(required, p.Name)
		}
	}
	return []byte(compact(map[string]any{
		"name": t.Name, "description": t.Description,
		"parameters": map[string]any{"type": "object", "properties": properties, "required": required, "additionalProperties": false},
	})), nil
}

// Result is what a tool returns.
type Result struct {
	// Facts are the values that an answer may use.
	Facts []Fact
	// Detail is the rest, which the model reads as JSON.
	Detail any
}

// Add records a fact. Keys must differ within one result.
func (r *Result) Add(key string, value Value) {
	r.Facts = append(r.Facts, Fact{Key: key, Value: value})
}

// AddCount records a fact that counts in some unit.
func (r *Result) AddCount(key string, n int, unit Unit) {
	r.Facts = append(r.Facts, Fact{Key: key, Value: Count(n), Unit: unit})
}

// Rows is the start of a list of row numbers. A model that is shown five rows
// and not told of the rest concludes that there are five.
type Rows struct {
	First  []int `json:"first"`
	Total  int   `json:"total"`
	Capped bool  `json:"capped"`
}

// CapRows keeps at most limit of rows, and says whether that is all of them.
func CapRows(rows []int, limit int) Rows {
	return Rows{First: append([]int{}, rows[:min(limit, len(rows))]...), Total: len(rows), Capped: len(rows) > limit}
}

// Step is one call and what came of it.
type Step struct {
	// Number counts from 1 through a run.
	Number int
	Call   Call
	Result
	// Err, if not nil, is why the call was refused or failed.
	Err error

	datasets []string // that the registry allowed
}

// Fact finds one of the step's facts by its key.
func (s Step) Fact(key string) (Fact, bool) {
	i := slices.IndexFunc(s.Facts, func(f Fact) bool { return f.Key == key })
	if i < 0 {
		return Fact{}, false
	}
	return s.Facts[i], true
}

// Message writes the step as the model gets it.
func (s Step) Message() Message {
	var content struct {
		Error  string   `json:"error,omitempty"`
		Facts  []string `json:"facts,omitempty"`
		Detail any      `json:"detail,omitempty"`
	}
	if s.Err != nil {
		content.Error = s.Err.Error()
	}
	for _, f := range s.Facts {
		content.Facts = append(content.Facts, f.String())
	}
	content.Detail = s.Detail
	return Message{Role: ToolResult, Content: compact(content), Step: &s}
}

// Registry holds the tools, and stands between them and the model: only a
// declared tool runs, with declared arguments, on an allowed dataset.
type Registry struct {
	tools   []Tool
	allowed []string
}

// NewRegistry makes a registry whose tools may read only the allowed datasets.
func NewRegistry(allowed []string, tools ...Tool) *Registry {
	r := &Registry{allowed: slices.Clone(allowed)}
	for _, tool := range tools {
		tool.Params = slices.Clone(tool.Params)
		for i, p := range tool.Params {
			if p.Type == Dataset || p.Type == Datasets {
				tool.Params[i].Choices = slices.Clone(allowed)
			}
		}
		r.tools = append(r.tools, tool)
	}
	return r
}

// Tools lists the declarations.
func (r *Registry) Tools() []Tool { return slices.Clone(r.tools) }

// With returns a registry that has more tools, for the same datasets.
func (r *Registry) With(tools ...Tool) *Registry {
	return NewRegistry(r.allowed, slices.Concat(r.tools, tools)...)
}

// Execute validates a call and runs it.
func (r *Registry) Execute(ctx context.Context, call Call) (Result, error) {
	tool, args, err := r.validate(call)
	switch {
	case err != nil:
		return Result{}, err
	case tool.Answer != nil:
		return Result{}, text.M("agent.call.not_alone", "tool", tool.Name)
	}
	return tool.Run(ctx, args)
}

func (r *Registry) validate(call Call) (Tool, Args, error) {
	var names []string
	for _, tool := range r.tools {
		switch {
		case tool.Name != call.Tool:
			names = append(names, tool.Name)
		case call.Malformed != "":
			return tool, nil, text.M("agent.call.malformed", "tool", tool.Name, "given", Truncate(call.Malformed, 30))
		default:
			args, err := tool.validate(call.Args)
			return tool, args, err
		}
	}
	return Tool{}, nil, text.M("agent.call.unknown_tool", "tool", call.Tool, "tools", names)
}

// handedIn turns a reply that hands in an answer into that answer.
func (r *Registry) handedIn(reply Message) Message {
	if len(reply.Calls) != 1 {
		return reply
	}
	tool, args, err := r.validate(reply.Calls[0])
	if err != nil || tool.Answer == nil {
		return reply
	}
	return tool.Answer(args)
}
