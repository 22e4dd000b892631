package judge

import (
	"fmt"
	"math"

	"groundlab/engine/fmath"
	"groundlab/engine/rng"
)

// Simulation is an invented judge of pairs of answers. People choose the better
// answer. The judge sees the gap in quality, whose standard deviation is 1,
// through its noise and its biases, which are on the same scale.
type Simulation struct {
	Seed            int64
	Pairs, Labelled int
	Noise           float64
	// Position favours the answer shown first, Length the longer one, and Self
	// answer A, which the judge's own model wrote.
	Position, Length, Self float64
}

// Run gives the table that a user of this judge would have, and the share of all
// its pairs in which A really is the better.
func (s Simulation) Run() (csv []byte, trueRate float64) {
	const leadOfB = 0.15
	csv = []byte("id,human,verdict,verdict_swapped,length_a,length_b\n")
	better := 0
	for i := range s.Pairs {
		r := rng.Keyed("judged pair", s.Seed, int64(i))
		gap := r.Norm() - leadOfB
		lengthA, lengthB := answerLength(r), answerLength(r)
		seen := gap + s.Self + float64(s.Length*fmath.Log(lengthA/lengthB)) + float64(s.Noise*r.Norm())
		better += count(gap > 0)
		human := ""
		if i < s.Labelled {
			human = winner(gap)
		}
		csv = fmt.Appendf(csv, "p%04d,%s,%s,%s,%.0f,%.0f\n", i+1, human, winner(seen+s.Position), winner(seen-s.Position), lengthA, lengthB)
	}
	return csv, float64(better) / float64(s.Pairs)
}

func answerLength(r *rng.Stream) float64 { return math.Ceil(150 * fmath.Exp(0.7*r.Norm())) }

func winner(leadOfA float64) string {
	if leadOfA > 0 {
		return "A"
	}
	return "B"
}
