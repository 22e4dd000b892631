package experiment

// Group is what a knob belongs to. Its heading is the message group.NAME, found as [Experiment.Term] finds it.
type Group string

// The groups. A page lists them in the order of their first knobs.
const (
	World     Group = "world"
	Memory    Group = "memory"
	Retriever Group = "retriever"
	Writer    Group = "writer"
	Attack    Group = "attack"
	Checker   Group = "checker"
	Simulator Group = "simulator" // a simulated judge
	Model     Group = "model"     // a real one
	Questions Group = "questions"
	Training  Group = "training"
	Policy    Group = "policy"
	Search    Group = "search"
	Study     Group = "study"
	Faults    Group = "faults"
	Plan      Group = "plan"
	Agent     Group = "agent"
	Labels    Group = "labels"
	Scoring   Group = "scoring"
	Shown     Group = "shown"
	Reading   Group = "reading"
	Sweep     Group = "sweep"
)

// In returns k as a member of a group.
func (k Knob) In(group Group) Knob {
	k.Group = group
	return k
}

// Of returns the knobs, with those that have no group yet in g.
func (g Group) Of(knobs ...Knob) []Knob {
	members := make([]Knob, len(knobs))
	for i, k := range knobs {
		if k.Group == "" {
			k.Group = g
		}
		members[i] = k
	}
	return members
}
