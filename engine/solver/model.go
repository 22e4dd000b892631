package solver

import (
	"math"

	"groundlab/engine/fmath"
	"groundlab/engine/rng"
)

// Procedure is the way in which a step is done.
type Procedure int

// The three procedures.
const (
	Correct  Procedure = iota // the true result
	Bug                       // see [Step.Bug]
	Careless                  // the true result, off by 1, 2 or 10
)

// String returns the procedure's name in lower case.
func (p Procedure) String() string { return [...]string{"correct", "bug", "careless"}[p] }

// slips are the equally likely errors of a careless step.
var slips = [...]int{-10, -2, -1, 1, 2, 10}

// difficulty lowers the logit of the correct procedure.
var difficulty = [...]float64{Add: 0, Subtract: 0.3, Multiply: 0.6}

// Config describes a model.
type Config struct {
	// Size is the number of parameters, such as 1e10.
	Size float64
	// Temperature divides the logits. At 0 the largest logit always wins.
	Temperature float64
	// Family names the model's own blind spots. The generator's is "".
	Family string
	// Shared is the correlation of its blind spots with the generator's, from 0
	// to 1. It has no effect without a Family.
	Shared float64
}

// Model writes and judges steps. It remembers recent work, so it is not safe for
// concurrent use; what it remembers never changes a result.
type Model struct {
	config Config
	skill  float64
	family int64
	// Samples of a problem pass through the same few values, so a small table
	// spares nearly all of the exponentials.
	recent [1 << recentBits]remembered
}

const recentBits = 11

type remembered struct {
	step     Step
	position int // the step's index + 1, so that 0 marks an empty place
	input    int
	chances  [3]float64
}

// New makes a model.
func New(c Config) *Model {
	return &Model{config: c, skill: 1.3 + (fmath.Log10(c.Size) - 9), family: rng.Key(c.Family)}
}

// chances returns the chance of each [Procedure] at step i, on the input x.
func (m *Model) chances(s Step, i, x int) *[3]float64 {
	r := &m.recent[(x+i*397)&(len(m.recent)-1)]
	if r.input != x || r.position != i+1 || r.step != s {
		*r = remembered{s, i + 1, x, softmax([3]float64{
			Correct:  m.skill - difficulty[s.Op],
			Bug:      1.5 * m.blindness(s, x),
			Careless: -0.3 + float64(0.05*float64(i)),
		}, m.config.Temperature)}
	}
	return &r.chances
}

// blindness is a standard normal value that is fixed for each sum the model
// might meet. Where it is high, the model believes in the bug.
func (m *Model) blindness(s Step, x int) float64 {
	z := func(family int64) float64 {
		return rng.Keyed("blind", family, int64(s.Op), int64(x), int64(s.Operand)).Norm()
	}
	const generator = 0
	switch rho := m.config.Shared; {
	case m.config.Family == "" || rho == 1:
		return z(generator)
	case rho == 0:
		return z(m.family)
	default:
		return float64(rho*z(generator)) + float64(math.Sqrt(1-float64(rho*rho))*z(m.family))
	}
}

func softmax(logits [3]float64, temperature float64) (chances [3]float64) {
	top := 0
	for k := range logits {
		if logits[k] > logits[top] {
			top = k
		}
	}
	chances[top] = 1
	if temperature == 0 {
		return chances
	}
	total := 1.0
	for k := range logits {
		if k != top {
			chances[k] = fmath.Exp((logits[k] - logits[top]) / temperature)
			total += chances[k]
		}
	}
	for k := range chances {
		chances[k] /= total
	}
	return chances
}

// StepProb returns the chance that the model, given x, writes that value at step
// i: the sum over the procedures that lead to it. It does not ask whether x is
// right.
func (m *Model) StepProb(p Problem, i, x, written int) float64 {
	s := p.Steps[i]
	chances, off := m.chances(s, i, x), written-s.Apply(x)
	prob := 0.0
	switch off {
	case 0:
		prob = chances[Correct]
	case -10, -2, -1, 1, 2, 10:
		prob = chances[Careless] / float64(len(slips))
	}
	if written == s.Bug(x) {
		prob += chances[Bug]
	}
	return prob
}

// Write samples step i on the input x. It takes exactly one draw from r, so a
// change in one step leaves the luck of the others as it was.
func (m *Model) Write(p Problem, i, x int, r *rng.Stream) (int, Procedure) {
	s := p.Steps[i]
	chances, u := m.chances(s, i, x), r.Float64()
	u -= chances[Correct]
	if u < 0 {
		return s.Apply(x), Correct
	}
	u -= chances[Bug]
	if u < 0 || chances[Careless] == 0 {
		return s.Bug(x), Bug
	}
	which := int(u / chances[Careless] * float64(len(slips)))
	return s.Apply(x) + slips[min(which, len(slips)-1)], Careless
}

// Complete appends sampled steps to a solution's first values until it is whole.
// With none, it solves the problem from the start.
func (m *Model) Complete(p Problem, values []int, r *rng.Stream) []int {
	for i := len(values); i < len(p.Steps); i++ {
		y, _ := m.Write(p, i, p.Input(values, i), r)
		values = append(values, y)
	}
	return values
}

// Finish is [Model.Complete] for a caller that wants the answer alone.
func (m *Model) Finish(p Problem, values []int, r *rng.Stream) int {
	x := p.Input(values, len(values))
	for i := len(values); i < len(p.Steps); i++ {
		x, _ = m.Write(p, i, x, r)
	}
	return x
}

// Outcome is a value and its chance.
type Outcome struct {
	Value  int
	Chance float64
}

// Outcomes appends to list each value that the model may write at step i on the
// input x, once.
func (m *Model) Outcomes(list []Outcome, p Problem, i, x int) []Outcome {
	s := p.Steps[i]
	chances, right, bug := m.chances(s, i, x), s.Apply(x), s.Bug(x)
	bugChance := chances[Bug]
	for _, off := range [...]int{-10, -2, -1, 0, 1, 2, 10} {
		o := Outcome{right + off, chances[Careless] / float64(len(slips))}
		if off == 0 {
			o.Chance = chances[Correct]
		}
		if o.Value == bug {
			o.Chance, bugChance = o.Chance+bugChance, 0
		}
		if o.Chance > 0 {
			list = append(list, o)
		}
	}
	if bugChance > 0 {
		list = append(list, Outcome{bug, bugChance})
	}
	return list
}
