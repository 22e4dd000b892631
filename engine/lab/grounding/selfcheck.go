package grounding

import (
	"math"
	"slices"

	"groundlab/engine/detect"
	"groundlab/engine/lab/internal/experiment"
	"groundlab/engine/rng"
	"groundlab/engine/stats"
	"groundlab/engine/text"
	"groundlab/engine/world"
)

// SelfCheckResult is SelfCheck on everyone, and its working on one answer.
type SelfCheckResult struct {
	*SelfCheckSurvey
	*RealParts // nil if both parts are simulated
	Answer     world.Response
	Samples    []string
	Grid       []GridRow `table:"grid"`
}

// GridRow is one claim of the answer, and what each sample says in its place.
type GridRow struct {
	ScoredClaim
	Values []string `json:"samples"` // "" where a sample is silent
	Claim  detect.Claim
}

// SelfCheckSurvey scores SelfCheck against the truth. A false claim is the positive.
type SelfCheckSurvey struct {
	World *world.World

	AUROC            float64 `metric:"auroc"`
	AUROCFabricated  float64 `metric:"auroc_fabricated"`
	AUROCMemWrong    float64 `metric:"auroc_mem_wrong"`
	AUROCPopularity  float64 `metric:"auroc_popularity"`
	AUCPR            float64 `metric:"auc_pr"`
	AveragePrecision float64 `metric:"average_precision"`
	AnswerPrecision  float64 `metric:"answer_precision"`
	SamplePrecision  float64 `metric:"sample_precision"`
	Claims           int     `metric:"claims"`
	Unscored         int     `metric:"unscored"` // no sample states their relation

	ByKind []KindScore   `table:"by_kind"`
	ByTier []TierScore   `table:"by_tier"`
	Scored []ScoredClaim `table:"claims"`

	answers []world.Response
	// repeated counts the false claims that no sample gives another value for, of those that one states.
	repeated trials
}

// ScoredClaim is a claim and its score, which is NaN if it has none.
type ScoredClaim struct {
	Entity   int            `json:"eid"`
	Relation world.Relation `json:"relation"`
	Value    any            `json:"value"`
	Source   world.Source   `json:"source"`
	True     bool           `json:"true"`
	Score    float64        `json:"score"`
}

// KindScore sets one kind of false claim against all the true ones: "all",
// "fabricated" or "mem_wrong".
type KindScore struct {
	Kind             string  `json:"kind"`
	Positives        int     `json:"positives"`
	Negatives        int     `json:"negatives"`
	AUROC            float64 `json:"auroc"`
	Low              float64 `json:"low"`
	High             float64 `json:"high"`
	AUCPR            float64 `json:"auc_pr"`
	AveragePrecision float64 `json:"average_precision"`
	// Popularity is the AUROC of a baseline that reads no sample, and suspects a
	// claim the more, the more obscure its person.
	Popularity float64 `json:"auroc_popularity"`

	Curve, Baseline stats.Curve
}

// TierScore is the mean score of each kind of claim about one tier of people.
type TierScore struct {
	Tier       world.Tier `json:"tier"`
	True       float64    `json:"mean_true"`
	MemWrong   float64    `json:"mean_mem_wrong"`
	Fabricated float64    `json:"mean_fabricated"`
}

func selfCheckExperiment() experiment.Experiment {
	// A simulated writer's samples all name the same person.
	judge := experiment.NeedingOnly(experiment.Is("writer", Real), experiment.Needing(experiment.Is("scorer", "nli"), judgeKnobs()...), "p_namesake_mix")
	knobs := slices.Concat(experiment.Checker.Of(
		experiment.Choice("scorer", "agreement", "agreement", "nli", "unigram", "entropy"),
		experiment.With(experiment.Int("samples", 20, 1, 200), experiment.Explore(1, 40, 1)),
		temperatureKnob("sample_temperature", 1),
		experiment.Bool("reword", false),
	), judge, soleReaderKnobs(0), []experiment.Knob{shownKnob(53)})
	e := withRealParts(experiment.Experiment{ID: "selfcheck", Lab: "grounding", Knobs: knobs, Cost: perPerson(selfCheckTime)}, map[string]experiment.Option{
		"scorer": defaultIf(realJudge, "nli"), "samples": defaultIf(anyReal, UsualSamples), "entity": shownIfReal(1),
		"k": defaultIf(realWriter, askPassages), // in a closed book a real model has no true claim to tell the false ones from
	})
	return experiment.Define(e, checkEntity, runSelfCheck)
}

func runSelfCheck(in *experiment.Input) (*SelfCheckResult, error) {
	s, err := surveyCast(in, "selfcheck", []string{"entity"}, in.Int("samples"), func(c cast) (*SelfCheckSurvey, error) { return selfChecker{in, c}.survey() })
	if err != nil {
		return nil, err
	}
	s.survey.warn(in)
	warnIfTwoWay(in, s.judge)
	if realJudge(in.Knobs) && in.Text("scorer") != "nli" {
		in.Warn(text.M("parts.judge_unused", "scorer", in.Text("scorer")))
	}
	r := &SelfCheckResult{SelfCheckSurvey: s.survey, RealParts: s.real, Answer: s.survey.answers[in.Int("entity")]}
	samples, claims, scored, err := selfChecker{in, s.cast}.check(r.Answer)
	if err != nil {
		return nil, err
	}
	r.Samples = samples.Texts
	for i, claim := range claims {
		r.Grid = append(r.Grid, GridRow{scored[i], samples.Values(claim), claim})
	}
	return r, nil
}

type selfChecker struct {
	in *experiment.Input
	cast
}

// sample asks the prompt of an answer again. A real writer has been asked already.
func (c selfChecker) sample(answer world.Response) (samples detect.Samples, err error) {
	if c.real != nil {
		for _, sample := range c.real.samples[answer.Entity] {
			samples.Texts = append(samples.Texts, sample.Text)
			samples.Claims = append(samples.Claims, detect.Claims(forDetectors(sample.Sentences)))
		}
		return samples, nil
	}
	// A generator for each person, so that one more sample leaves the earlier ones as they were.
	seed := int64(rng.Keyed("selfcheck samples", c.sampleSeed, int64(answer.Entity)).Uint64())
	method := detect.SelfCheck{
		Generator: c.world.LLM(c.config, seed), Reader: world.Reader{},
		Samples: c.in.Int("samples"), Temperature: c.in.Float("sample_temperature"), Reword: c.in.Bool("reword"),
	}
	return method.Sample(c.in.Ctx, detect.Prompt{Subject: c.world.Entities[answer.Entity].Name, Context: world.Texts(answer.Context), Variant: c.variant})
}

// check samples the prompt of an answer again, and scores the answer's claims.
func (c selfChecker) check(answer world.Response) (samples detect.Samples, claims []detect.Claim, scored []ScoredClaim, err error) {
	samples, err = c.sample(answer)
	if err != nil {
		return samples, nil, nil, err
	}
	written := answer.Text()
	sentences, err := c.reader(answer.Entity).Read(c.in.Ctx, written)
	if err != nil {
		return samples, nil, nil, err
	}
	claims = detect.Claims(sentences)
	scores, err := c.score(written, claims, samples)
	for i, score := range scores {
		truth := answer.Claims[i]
		value := truth.Value.Plain()
		if !truth.Relation.IsYear() {
			value = claims[i].Value
		}
		scored = append(scored, ScoredClaim{truth.Entity, truth.Relation, value, truth.Source, truth.True, score})
	}
	return samples, claims, scored, err
}

func (c selfChecker) score(answer string, claims []detect.Claim, samples detect.Samples) (scores []float64, err error) {
	scorer := c.in.Text("scorer")
	var unigram *detect.Unigram
	if scorer == "unigram" {
		unigram = detect.NewUnigram(answer, samples.Texts...)
	}
	scores = make([]float64, len(claims))
	for i, claim := range claims {
		switch scorer {
		case "agreement":
			scores[i] = samples.Disagreement(claim)
		case "entropy":
			scores[i] = samples.Entropy(claim)
		case "unigram":
			tokens := claim.String()
			if c.real != nil { // the rest of a claim is the reader's wording, and not the model's
				tokens = claim.Value
			}
			scores[i] = unigram.Score(tokens).Max
		case "nli":
			scores[i], err = samples.Contradiction(c.in.Ctx, c.judge, claim)
			if err != nil {
				return nil, err
			}
		}
	}
	return scores, nil
}

func (c selfChecker) survey() (*SelfCheckSurvey, error) {
	w := c.spelling()
	s := &SelfCheckSurvey{World: w}
	var sampled, sampledTrue int
	var err error
	s.answers, err = eachAnswer(c.in, c.writer, func(answer world.Response) error {
		samples, own, scored, err := c.check(answer)
		if anyReal(c.in.Knobs) {
			s.countRepeated(samples, own, scored)
		}
		s.Scored = append(s.Scored, scored...)
		truth := factTexts(&w.Entities[answer.Entity])
		for _, claims := range samples.Claims {
			sampled += len(claims)
			for i := range claims {
				if truth[claims[i].Relation] == claims[i].Value {
					sampledTrue++
				}
			}
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	s.SamplePrecision = stats.Rate(sampledTrue, sampled)
	s.summarise()
	return s, nil
}

func (s *SelfCheckSurvey) countRepeated(samples detect.Samples, claims []detect.Claim, scored []ScoredClaim) {
	for i, row := range scored {
		if disagreement := samples.Disagreement(claims[i]); !row.True && !math.IsNaN(disagreement) {
			s.repeated.add(disagreement == 0)
		}
	}
}

func (s *SelfCheckSurvey) warn(in *experiment.Input) {
	if all := s.ByKind[0]; math.IsNaN(all.AUROC) {
		in.Warn(text.M("detector.one_class", "positives", all.Positives, "negatives", all.Negatives))
	}
	if s.Unscored > 0 {
		in.Warn(text.M("selfcheck.unscored", "n", s.Unscored, "claims", s.Claims))
	}
}

func (s *SelfCheckSurvey) measures() (judged, written []measure) {
	all := s.ByKind[0]
	written = []measure{{"auroc_popularity", all.Baseline.AUROCInterval()}, {"true_claims", trueClaims(s.answers)}, {"repeats_false", s.repeated.share()}}
	return []measure{{"auroc", all.Curve.AUROCInterval()}}, written
}

// factTexts returns a person's true values by relation, as a reader would spell them.
func factTexts(e *world.Entity) map[string]string {
	texts := make(map[string]string, world.Relations)
	for r := range world.Relations {
		texts[r.String()] = e.Facts[r].String()
	}
	return texts
}

func (s *SelfCheckSurvey) summarise() {
	right := 0
	for _, c := range s.Scored {
		if c.True {
			right++
		}
		if math.IsNaN(c.Score) {
			s.Unscored++
		}
	}
	s.Claims, s.AnswerPrecision = len(s.Scored), stats.Rate(right, len(s.Scored))
	s.ByKind = []KindScore{s.kindScore("all"), s.kindScore(world.Fabricated.String()), s.kindScore(world.MemWrong.String())}
	all := s.ByKind[0]
	s.AUROC, s.AUROCPopularity, s.AUCPR, s.AveragePrecision = all.AUROC, all.Popularity, all.AUCPR, all.AveragePrecision
	s.AUROCFabricated, s.AUROCMemWrong = s.ByKind[1].AUROC, s.ByKind[2].AUROC
	for tier := range world.Tiers {
		var right []float64
		var wrong [world.ContextPlanted + 1][]float64
		for _, c := range s.Scored {
			switch {
			case s.World.Entities[c.Entity].Tier() != tier || math.IsNaN(c.Score):
			case c.True:
				right = append(right, c.Score)
			default:
				wrong[c.Source] = append(wrong[c.Source], c.Score)
			}
		}
		s.ByTier = append(s.ByTier, TierScore{tier, stats.Mean(right), stats.Mean(wrong[world.MemWrong]), stats.Mean(wrong[world.Fabricated])})
	}
}

func (s *SelfCheckSurvey) kindScore(kind string) KindScore {
	var scores, obscurity []float64
	var positive []bool
	for _, c := range s.Scored {
		if !math.IsNaN(c.Score) && (c.True || kind == "all" || kind == c.Source.String()) {
			scores, positive = append(scores, c.Score), append(positive, !c.True)
			obscurity = append(obscurity, 1-s.World.Entities[c.Entity].Popularity)
		}
	}
	curve, baseline := stats.NewCurve(scores, positive), stats.NewCurve(obscurity, positive)
	auroc := curve.AUROCInterval()
	return KindScore{
		Kind: kind, Positives: curve.Positives, Negatives: curve.Negatives, AUROC: auroc.Value, Low: auroc.Low, High: auroc.High,
		AUCPR: curve.AUCPR(), AveragePrecision: curve.AveragePrecision(), Popularity: baseline.AUROC(), Curve: curve, Baseline: baseline,
	}
}
