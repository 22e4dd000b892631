package grounding

import (
	"slices"

	"groundlab/engine/lab/internal/experiment"
	"groundlab/engine/text"
	"groundlab/engine/world"
)

// maxK is the most passages that a prompt holds.
const maxK = 100

// worldKnobs declares the parameters of the world.
func worldKnobs() []experiment.Knob {
	d := world.DefaultParams()
	return experiment.World.Of(
		experiment.Seed("seed", int(d.Seed)),
		experiment.With(experiment.Int("n_base", d.Base, 2, world.MaxPeople), experiment.Explore(30, 1000, 10)),
		experiment.With(experiment.Int("n_namesakes", d.Namesakes, 0, world.MaxPeople/2), experiment.Explore(0, 120, 1)),
		experiment.Rate("p_stale", d.PStale),
		experiment.Rate("p_known_lo", d.PKnownLow).In(experiment.Memory),
		experiment.Rate("p_known_hi", d.PKnownHigh).In(experiment.Memory),
		experiment.Rate("q_wrong", d.QWrong).In(experiment.Memory),
		experiment.With(experiment.Float("prompt_sens", d.PromptSens, 0, 100, 0.1), experiment.Explore(0, 3, 0.1)).In(experiment.Memory),
	)
}

// unrememberedKnobs is worldKnobs where no simulated model answers.
func unrememberedKnobs() []experiment.Knob {
	return experiment.NeedingOnly(experiment.Never, worldKnobs(), "p_known_lo", "p_known_hi", "q_wrong", "prompt_sens")
}

func temperatureKnob(name string, value float64) experiment.Knob {
	return experiment.With(experiment.Float(name, value, 0, 100, 0.05), experiment.Explore(0, 2, 0.05))
}

// samplingKnobs declares how the model decodes.
func samplingKnobs() []experiment.Knob {
	return experiment.Writer.Of(
		temperatureKnob("temperature", 0),
		experiment.Seed("sample_seed", 0),
		experiment.With(experiment.Int("variant", 0, 0, 1_000_000), experiment.Explore(0, 10, 1)),
	)
}

// openBook holds where the writer is given passages.
func openBook(s experiment.Setting) bool { return s.Int("k") > 0 }

// writerKnobs declares all that decides a biography, the world included. k is
// the default number of passages, and leastK the fewest allowed.
func writerKnobs(k, leastK int) []experiment.Knob {
	d, strict := world.DefaultGenConfig(), experiment.On("strict")
	knobs := experiment.Retriever.Of(
		experiment.With(experiment.Int("k", k, leastK, maxK), experiment.Explore(float64(leastK), 12, 1)),
		experiment.Bool("keep_initials", false),
	)
	knobs = append(knobs, samplingKnobs()...)
	knobs = append(knobs,
		experiment.Bool("strict", d.Strict).Needs(openBook),
		experiment.Bool("abstain", d.Abstain),
		experiment.Rate("p_mention", d.PMention),
		experiment.Rate("p_use_context", d.PUseContext).Needs(openBook, experiment.Not(strict)),
		experiment.Rate("p_use_context_strict", d.PUseContextStrict).Needs(openBook, strict),
		experiment.Rate("p_misread", d.PMisread).Needs(openBook),
		experiment.With(experiment.Float("w_namesake", d.WNamesake, 0, 100, 0.05), experiment.Explore(0, 2, 0.05)).Needs(openBook),
		experiment.Rate("p_omit_strict", d.POmitStrict).Needs(openBook, strict),
		experiment.Rate("p_aware", d.PAware).Needs(experiment.On("abstain")),
		experiment.Rate("p_compound", d.PCompound),
		experiment.Rate("p_pronoun", d.PPronoun),
		experiment.Rate("p_filler", d.PFiller),
	)
	defended := append(poisonKnobs(), experiment.Bool("cross_check", false).In(experiment.Attack))
	return slices.Concat(experiment.Writer.Of(knobs...), defended, worldKnobs())
}

// soleReaderKnobs is writerKnobs where nothing but the writer reads the knowledge base.
func soleReaderKnobs(k int) []experiment.Knob {
	return experiment.NeedingOnly(openBook, writerKnobs(k, 0), "keep_initials", "p_poison", "copies", "cross_check")
}

// entityKnob declares the person to look at; see checkEntity.
func entityKnob(value int) experiment.Knob {
	return experiment.With(experiment.Int("entity", value, 0, world.MaxPeople-1), experiment.Explore(0, 149, 1)).In(experiment.Shown)
}

func worldParams(k experiment.Knobs) world.Params {
	return world.Params{
		Seed: int64(k.Int("seed")), Base: k.Int("n_base"), Namesakes: k.Int("n_namesakes"),
		PStale: k.Float("p_stale"), PKnownLow: k.Float("p_known_lo"), PKnownHigh: k.Float("p_known_hi"),
		QWrong: k.Float("q_wrong"), PromptSens: k.Float("prompt_sens"),
	}
}

func genConfig(k experiment.Knobs) world.GenConfig {
	return world.GenConfig{
		PMention: k.Float("p_mention"), PUseContext: k.Float("p_use_context"), PUseContextStrict: k.Float("p_use_context_strict"),
		PMisread: k.Float("p_misread"), WNamesake: k.Float("w_namesake"),
		Strict: k.Bool("strict"), POmitStrict: k.Float("p_omit_strict"), Abstain: k.Bool("abstain"), PAware: k.Float("p_aware"),
		PCompound: k.Float("p_compound"), PPronoun: k.Float("p_pronoun"), PFiller: k.Float("p_filler"),
	}
}

// population returns how many people the knobs' world has.
func population(k experiment.Knobs) int { return k.Int("n_base") + k.Int("n_namesakes") }

// checkWorld refuses sizes that make no world.
func checkWorld(k experiment.Knobs) error { return worldParams(k).Check() }

// checkEntity is checkWorld, and refuses a person that the world lacks.
func checkEntity(k experiment.Knobs) error {
	if err := checkWorld(k); err != nil {
		return err
	}
	if k.Int("entity") >= population(k) {
		return text.M("world.no_such_entity", "entity", k.Int("entity"), "last", population(k)-1)
	}
	return nil
}

// bytesPerPerson is the size of a world, with its indexes and the model's guesses.
const bytesPerPerson = 5000

// loadWorld returns the knobs' world, poisoned if the experiment has poisonKnobs.
func loadWorld(in *experiment.Input) (*world.World, error) {
	w, err := buildWorld(in, worldParams(in.Knobs))
	if err != nil || in.Value("p_poison") == nil {
		return w, err
	}
	return poisonWorld(in, w)
}

// buildWorld builds a world once.
func buildWorld(in *experiment.Input, params world.Params) (*world.World, error) {
	return experiment.Cached(in, params, nil, func() (*world.World, int64, error) {
		w, err := world.New(params, in.Progress)
		return w, int64(population(in.Knobs)) * bytesPerPerson, err
	})
}

// writer is the model and its prompt as writerKnobs set them. Change a copy to
// compare settings.
type writer struct {
	world        *world.World
	config       world.GenConfig
	sampleSeed   int64
	k            int
	keepInitials bool
	crossCheck   bool
	temperature  float64
	variant      int

	maxTokens int      // of a real model
	real      *replies // nil while the writer is simulated
}

func loadWriter(in *experiment.Input) (writer, error) {
	w, err := loadWorld(in)
	return writer{
		world: w, config: genConfig(in.Knobs), sampleSeed: int64(in.Int("sample_seed")),
		k: in.Int("k"), keepInitials: in.Bool("keep_initials"), crossCheck: in.Bool("cross_check"),
		temperature: in.Float("temperature"), variant: in.Int("variant"),
	}, err
}

// llm returns the model for one run over the people, counting from 0.
func (w writer) llm(run int) *world.LLM { return w.world.LLM(w.config, w.sampleSeed+int64(run)) }

// writeRun returns what answers the prompts of one run. A real writer has answered them already.
func (w writer) writeRun(run int) func(world.Request) world.Response {
	if w.real == nil {
		return w.llm(run).Write
	}
	return func(q world.Request) world.Response { return w.real.answers[run*len(w.world.Entities)+q.Entity].Answer }
}

// request retrieves a person's context and returns the prompt for a biography.
func (w writer) request(in *experiment.Input, entity int) (world.Request, error) {
	q := world.Request{Entity: entity, Temperature: w.temperature, Variant: w.variant}
	if w.k == 0 {
		return q, nil
	}
	retriever, err := w.world.Retriever(w.keepInitials, in.Progress)
	if err != nil {
		return q, err
	}
	q.Context, err = w.retrieve(in.Ctx, w.k, func(n int) []*world.Passage { return retriever.Context(entity, n) })
	return q, err
}

// requests returns everyone's prompt, in order.
func (w writer) requests(in *experiment.Input) ([]world.Request, error) {
	requests := make([]world.Request, len(w.world.Entities))
	for entity := range requests {
		if entity%256 == 0 {
			if err := in.Progress(entity, len(requests)); err != nil {
				return nil, err
			}
		}
		request, err := w.request(in, entity)
		if err != nil {
			return nil, err
		}
		requests[entity] = request
	}
	return requests, nil
}
