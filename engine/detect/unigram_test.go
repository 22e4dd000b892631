package detect

import (
	"math"
	"strings"
	"testing"
)

func TestUnigramScoreIsSurpriseOverAnswerAndSamples(t *testing.T) {
	s := NewUnigram("Born in Oslo.", "born in Bergen.", "BORN in Bergen.").Score("Born in Oslo.")
	if mean := (3*math.Log(4) + math.Log(12)) / 4; math.Abs(s.Max-math.Log(12)) > 1e-12 || math.Abs(s.Mean-mean) > 1e-12 {
		t.Errorf("got %+v, want ln 12 and %v", s, mean)
	}
	if s := NewUnigram("").Score(" "); !math.IsNaN(s.Max) || !math.IsNaN(s.Mean) {
		t.Errorf("a sentence with no token scored %+v", s)
	}
}

func TestUnigramTokens(t *testing.T) {
	for text, want := range map[string]string{
		"She’s (1820–76)...":       "she ' s ( 1820 – 76 ) . . .",
		"她生于１９５２年，在MIT任教。":         "她 生 于 1952 年 , 在 mit 任 教 。",
		"Cafe\u0301\u00a0CAFÉ\x00": "cafe cafe",
	} {
		var got []string
		for _, key := range unigramTokens(text) {
			got = append(got, key)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q: got %q", text, got)
		}
	}
}
