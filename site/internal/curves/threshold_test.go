package curves

import (
	"math"
	"testing"

	"groundlab/engine/rng"
	"groundlab/engine/stats"
	"groundlab/engine/text"
	"groundlab/site/internal/kit"
	"groundlab/site/internal/link"
)

func TestAShownThresholdGivesItsCountsAgain(t *testing.T) {
	r := rng.Keyed("thresholds")
	scores, positive := []float64{math.Inf(1), math.Inf(-1), 0, math.MaxFloat64}, make([]bool, 400)
	for len(scores) < len(positive) {
		positive[len(scores)] = r.Float64() < 0.5
		scores = append(scores, 1-r.Float64()*1e-7, r.Norm()*math.Pow10(r.IntN(60)-30))
	}
	curve := stats.NewCurve(scores, positive)
	for _, v := range []View{{}, {Negated: true}, {Typed: true}} {
		v.Series = []Series{{Curve: curve}}
		for _, p := range curve.Points {
			c := kit.NewCtx(link.Parse("#/evaluate?ui.threshold="+v.spell(p.Threshold)), text.English, false)
			if got := v.Point(c); got.Confusion != p.Confusion {
				t.Fatalf("%v is shown as %s, which gives %+v and not %+v", p.Threshold, v.spell(p.Threshold), got, p)
			}
		}
	}
	v := View{Series: []Series{{Curve: stats.NewCurve([]float64{0.123456789, 0.1}, positive)}}}
	if got := v.spell(0.123456789); got != "0.1234" {
		t.Errorf("got %s", got)
	}
}
