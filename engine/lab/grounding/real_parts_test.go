package grounding_test

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"
	"testing"

	"groundlab/engine/lab"
	"groundlab/engine/lab/grounding"
	"groundlab/engine/lab/internal/labtest"
	"groundlab/engine/model"
	"groundlab/engine/world"
)

// askedAbout gives the person of a request for a biography, and its passages.
func askedAbout(r model.Request) (name string, passages []string) {
	lines := strings.Split(r.Messages[1].Content, "\n")
	for _, line := range lines {
		if passage, listed := strings.CutPrefix(line, "- "); listed {
			passages = append(passages, passage)
		}
	}
	return strings.TrimSuffix(strings.TrimPrefix(lines[len(lines)-1], "Write a short biography of "), "."), passages
}

// writes is a script that gives every person the same words, with NAME for the name.
func writes(words string) labtest.Script {
	return labtest.Script{Reply: func(r model.Request) model.Reply {
		name, _ := askedAbout(r)
		return model.Reply{Text: strings.ReplaceAll(words, "NAME", name)}
	}}
}

func runScript(t *testing.T, s labtest.Script, command string) *lab.Result {
	t.Helper()
	request := detectorRequest(command)
	result, err := s.Run(t, request.Experiment, request.Knobs)
	if err != nil {
		t.Fatalf("%s: %v", command, err)
	}
	return result
}

func warned(result *lab.Result, id string) bool {
	for _, w := range result.Warnings {
		if w.ID == id {
			return true
		}
	}
	return false
}

func TestARealWritersClaimsAreTracedToTheirPassages(t *testing.T) {
	// It says of the person whatever any passage says of anyone.
	parrot := labtest.Script{Reply: func(r model.Request) model.Reply {
		name, passages := askedAbout(r)
		for i, p := range passages {
			passages[i] = name + " " + strings.SplitN(p, " ", 4)[3]
		}
		return model.Reply{Text: strings.Join(passages, " ") + " She comes from Oslo."}
	}}
	f := runScript(t, parrot, "factuality writer=model p_poison=0.5 k=12").Value.(*grounding.Factuality)
	seen := map[world.Source]bool{}
	for _, b := range f.Biographies {
		person, stated := f.World.Entities[b.Entity], 0
		for _, p := range b.Answer.Context {
			stated += len(p.Facts)
		}
		if last := b.Answer.Claims[stated]; b.Claims != stated+1 || last.Source != world.Fabricated || f.World.Spell(last.Value) != "Oslo" {
			t.Errorf("%q gives %+v", b.Text, b.Answer.Claims)
		}
		for _, c := range b.Answer.Claims[:stated] {
			from := f.World.Passages[c.Passage]
			fits := map[world.Source]bool{
				world.Context: from.Entity == person.ID && from.Kind == world.Bio, world.ContextStale: from.Entity == person.ID && from.Kind == world.Stale,
				world.ContextPlanted: from.Entity == person.ID && from.Kind == world.Planted, world.Namesake: from.Entity == person.Namesake, world.Misread: true,
			}
			if !fits[c.Source] || c.True != (c.Value == person.Facts[c.Relation]) || c.Grounded != world.IsGrounded(c.Fact, b.Answer.Context) {
				t.Errorf("%s: %+v is traced to %q", person.Name, c, from.Text)
			}
			seen[c.Source] = true
		}
	}
	if len(seen) != 5 {
		t.Errorf("only these sources came up: %v", seen)
	}
}

func TestWhatCannotBeReadIsCountedAndNeverGraded(t *testing.T) {
	result := runScript(t, writes("NAME was born in 1800 near Oslo. She likes tea."), "factuality writer=model")
	labtest.CheckMetrics(t, result, map[string]float64{"claims": 20, "precision": 0, "sentences": 40, "unread_sentences": 20, "unread_details": 20}, 0)
	if !warned(result, "parts.unread") {
		t.Errorf("it warns of %v", result.Warnings)
	}
	for _, id := range []string{"factuality", "nli", "rarr", "selfcheck"} {
		result := runScript(t, writes(""), id+" writer=model")
		if claims, _ := result.Metric("claims"); claims != 0 || !warned(result, "parts.empty") {
			t.Errorf("%s: empty replies give %v claims, and the warnings %v", id, claims, result.Warnings)
		}
	}
}

func TestAFlagOnAnUnreadSentenceIsNoFalseAlarm(t *testing.T) {
	r := runScript(t, writes("NAME likes tea."), "nli writer=model drop_filler=false").Value.(*grounding.NLIResult)
	if len(r.Units) != 1 || r.Units[0].Supported || r.Confusion.FP != 0 {
		t.Errorf("got the units %+v, and %+v", r.Units, r.Confusion)
	}
}

func TestRevisionChangesOnlyTheValuesOfFreeProse(t *testing.T) {
	const prose = "In 1800, %s won a bet. Born in %s, she finished her PhD in %s at %s, in 1800."
	r := runScript(t, writes(fmt.Sprintf(prose, "NAME", "1800", "1800", "Esker")), "rarr writer=model entity=0 keep_initials=true"+faultlessJudge).Value.(*grounding.RARRResult)
	if want := fmt.Sprintf(prose, "Maren N. Riwinti", "1935", "1965", "Esker"); r.Revision.Text != want {
		t.Errorf("got %q, want %q", r.Revision.Text, want)
	}
}

func TestAPronounIsResolvedWhereItStands(t *testing.T) {
	r := runScript(t, writes("Having finished early, she won the Vey Award. Her PhD was awarded in 1990."), "nli writer=model unit=sentence entity=0").Value.(*grounding.NLIResult)
	if r.Units[0].Text != "Having finished early, Maren N. Riwinti won the Vey Award." || r.Units[1].Text != "Maren N. Riwinti's PhD was awarded in 1990." {
		t.Errorf("got %+v", r.Units)
	}
}

func TestAClassifierThatJudgesAsTheSimulationDoesGivesItsFigures(t *testing.T) {
	judge := world.NewJudge(world.JudgeErrors{PNearMiss: 0.2, PNamesake: 0.15, Noise: 1})
	for _, command := range []string{"nli", "rarr", "selfcheck scorer=nli samples=4"} {
		var one sync.Mutex
		asked := map[model.Pair]int{}
		script := labtest.Script{Entail: func(p model.Pair) model.Entailment {
			one.Lock()
			defer one.Unlock()
			asked[p]++
			v, _ := judge.Judge(t.Context(), p.Premise, p.Hypothesis)
			return model.Entailment{Entails: v.Entailment, Neutral: 1 - v.Entailment - v.Contradiction, Contradicts: v.Contradiction}
		}}
		real, want := runScript(t, script, command+" judge=model"), map[string]float64{}
		for _, m := range runDetector(t, command+" n_base=16 n_namesakes=4", nil).Metrics {
			want[m.Name] = m.Value
		}
		labtest.CheckMetrics(t, real, want, 1e-3)
		if len(asked) < 100 {
			t.Errorf("%s asked about only %d pairs", command, len(asked))
		}
	}
}

func compared(t *testing.T, parts *grounding.RealParts, measure string) grounding.Comparison {
	t.Helper()
	i := slices.IndexFunc(parts.Compared, func(c grounding.Comparison) bool { return c.Measure == measure })
	if i < 0 {
		t.Fatalf("%s is not among %+v", measure, parts.Compared)
	}
	return parts.Compared[i]
}

func TestAGullibleJudgeIsSaidToDisagree(t *testing.T) {
	gullible := labtest.Script{Entail: func(model.Pair) model.Entailment { return model.Entailment{Entails: 1} }}
	parts := runScript(t, gullible, "nli judge=model").Value.(*grounding.NLIResult).RealParts
	if row := compared(t, parts, "accepts_namesake"); row.Real != 1 || !row.Disagrees {
		t.Errorf("got %+v", row)
	}
	if row := compared(t, parts, "accepts_true"); row.Real != 1 || row.Disagrees {
		t.Errorf("got %+v", row)
	}
	if result := runScript(t, gullible, "rarr judge=model"); !warned(result, "parts.two_way") {
		t.Errorf("a judge that never contradicts gives the warnings %v", result.Warnings)
	}
}

func TestAPairThatIsTooLongIsNeverScored(t *testing.T) {
	short := labtest.Script{Entail: func(model.Pair) model.Entailment { return model.Entailment{Unscored: model.TooLong} }}
	if _, err := short.Run(t, "selfcheck", map[string]string{"judge": "model"}); err == nil || !strings.Contains(err.Error(), "too long") {
		t.Errorf("got %v", err)
	}
}

func TestTheBuiltInRecordingsHoldEveryCast(t *testing.T) {
	cache := lab.NewCache(1 << 26)
	if f := runDetector(t, "factuality writer=model", cache).Value.(*grounding.Factuality); len(f.Setups) != 7 {
		t.Errorf("the recording holds only %+v", f.Setups)
	}
	for _, id := range []string{"nli", "rarr", "selfcheck"} {
		runDetector(t, id+" writer=model", cache)
		for _, cast := range []string{"", " writer=model", " classifier=minilm", " classifier=minilm writer=model"} {
			result := runDetector(t, id+" judge=model"+cast, cache)
			if !result.Classifier.BuiltIn || strings.Contains(result.Classifier.Name, "MiniLM") != strings.Contains(cast, "minilm") || (result.Model != nil) != strings.Contains(cast, "writer") {
				t.Errorf("%s%s is answered by %+v and %+v", id, cast, result.Model, result.Classifier)
			}
		}
	}
}

func TestASettingThatIsNotRecordedIsNotSimulated(t *testing.T) {
	for _, command := range []string{"factuality writer=model k=2", "selfcheck writer=model samples=5", "nli judge=model seed=1"} {
		_, err := lab.Run(t.Context(), detectorRequest(command))
		if _, lacks := errors.AsType[model.Missing](err); !lacks {
			t.Errorf("%s gives %v", command, err)
		}
	}
	result := runDetector(t, "nli judge=model hypothesis=She+likes+tea.", nil)
	if f1, _ := result.Metric("f1"); math.IsNaN(f1) || !warned(result, "parts.typed_unrecorded") {
		t.Errorf("a typed sentence gives F1 %v, and the warnings %v", f1, result.Warnings)
	}
}

func TestAsksDetectorsRestOnEnoughRecordedQuestions(t *testing.T) {
	command := fmt.Sprintf("ask recording=%s people=%d samples=%d", grounding.SampledRecording, grounding.SampledPeople, grounding.UsualSamples)
	a := runDetector(t, command, nil).Value.(*grounding.Ask)
	if d := a.Detectors[0]; a.Questions < 150 || d.Wrong < 20 || slices.Contains(a.Sweeps, "recording") {
		t.Errorf("%d questions give %+v, and the sweeps %v", a.Questions, d, a.Sweeps)
	}
}

func TestASampleThatGivesTwoValuesAgreesWithEither(t *testing.T) {
	r := runScript(t, writes("NAME won the Vey Award and the Brin Award."), "selfcheck writer=model").Value.(*grounding.SelfCheckResult)
	if len(r.Grid) != 2 || r.Grid[0].Score != 0 || r.Grid[1].Score != 0 {
		t.Errorf("got %+v", r.Grid)
	}
}
