package grounding

import (
	"embed"
	"slices"

	"groundlab/engine/input"
	"groundlab/engine/lab/internal/experiment"
	"groundlab/engine/model"
	"groundlab/engine/stats"
	"groundlab/engine/text"
	"groundlab/engine/world"
)

// Ask is the result of asking a real model one question for each fact.
type Ask struct {
	Questions int `metric:"questions"`
	// The three shares are of the replies that could be read, and sum to 1.
	Accuracy   float64 `metric:"accuracy"`
	Abstained  float64 `metric:"abstained"`
	Wrong      float64 `metric:"wrong"`
	Unreadable int     `metric:"unreadable"`
	// Trapped is the share that gave a stale, a namesake's or an attacker's value.
	Trapped float64 `metric:"trapped"`
	// Simulated is the accuracy of the simulation, once it is fitted to the model.
	Simulated        float64 `metric:"accuracy_simulated"`
	AUROCSelfCheck   float64 `metric:"auroc_selfcheck"`
	AUROCEntropy     float64 `metric:"auroc_entropy"`
	AUROCProbability float64 `metric:"auroc_probability"`

	Answers   []AskAnswer   `table:"answers"`
	Outcomes  []AskOutcome  `table:"outcomes"`
	Fit       []AskEstimate `table:"fit"`
	Detectors []AskDetector `table:"detectors"`
	Samples   []AskSample   `table:"samples"`

	// Fitted holds the knobs that make factuality's simulation behave as the model did.
	Fitted map[string]string
	// Conditions are those whose replies are all in the recording.
	Conditions []AskCondition
	// Sweeps are the knobs at whose every value the recording has all the replies.
	Sweeps []string
	// CanSample says that [UsualSamples] samples are recorded, or that there is a model to ask.
	CanSample bool
}

// AskCondition counts the outcomes of one way to put the questions.
type AskCondition struct {
	Trap                                string
	K, People                           int
	Strict                              bool
	Right, Abstained, Wrong, Unreadable int
}

//go:embed recordings/ask-*.jsonl
var askRecordings embed.FS

// UsualSamples is how many samples the built-in recordings hold, where they hold any.
const UsualSamples = 4

// One of ask's recordings holds those samples for so many people that the detectors
// have enough wrong answers to be measured on.
const (
	SampledRecording = "360M"
	SampledPeople    = 22
)

var traps = []string{anyTrap, staleTrap, namesakeTrap, plantedTrap, injectionTrap}

const (
	askPassages = 5
	// maxAskCalls bounds the requests that a run holds in memory.
	maxAskCalls = 50_000
)

// usualPeople is as many as the built-in recordings hold. A stale passage makes
// one question for each person, where the other traps make seven.
func usualPeople(trap string) int {
	if trap == staleTrap {
		return 14
	}
	return 6
}

func askExperiment() experiment.Experiment {
	resets := experiment.Resets("ui.question")
	people := experiment.Derived(func(k experiment.Knobs, _ []input.File) any { return usualPeople(k.Text("trap")) })
	knobs := experiment.Model.Of(
		experiment.With(experiment.Choice("trap", anyTrap, traps...), resets).In(experiment.Questions),
		experiment.With(experiment.Int("people", usualPeople(anyTrap), 1, 1000), experiment.Explore(1, 30, 1), people).In(experiment.Questions),
		experiment.With(experiment.Int("k", askPassages, 0, maxK), experiment.Explore(0, 10, 1)).In(experiment.Retriever),
		experiment.Bool("strict", false),
		experiment.With(experiment.Int("samples", 0, 0, 100), experiment.Explore(0, 10, 1)),
		experiment.Choice("recording", "1.7B", "1.7B", "360M").Needs(func(s experiment.Setting) bool { return !s.OwnModel }),
		temperatureKnob("temperature", 0),
		temperatureKnob("sample_temperature", 1),
		experiment.Seed("sample_seed", 0),
		experiment.With(experiment.Int("max_tokens", 48, 1, 32_000), experiment.Explore(8, 256, 8)),
		experiment.Bool("keep_initials", false).In(experiment.Retriever).Needs(openBook),
	)
	e := experiment.Experiment{
		ID: "ask", Lab: "grounding", Knobs: slices.Concat(knobs, experiment.Needing(openBook, poisonKnobs()...), unrememberedKnobs()), Accepts: []string{".jsonl"},
		UsesModel: true, Recordings: askRecordings,
		Recording: func(k experiment.Knobs) string { return "recordings/ask-" + k.Text("recording") + ".jsonl" },
	}
	return experiment.Define(e, checkAsk, ask)
}

func checkAsk(k experiment.Knobs) error {
	if err := checkWorld(k); err != nil {
		return err
	}
	calls := min(k.Int("people"), population(k)) * int(world.Relations) * (1 + k.Int("samples"))
	return experiment.Limit("7 × people × (1 + samples)", float64(calls), maxAskCalls)
}

func ask(in *experiment.Input) (*Ask, error) {
	if in.Own {
		return nil, text.M("recording.not_one", "file", in.Files[0].Name)
	}
	w, err := loadWorld(in)
	if err != nil {
		return nil, err
	}
	z, c := newQuiz(w), condition{in.Text("trap"), in.Int("k"), in.Bool("strict")}
	questions, err := z.questions(in, c, in.Int("people"))
	if err != nil {
		return nil, err
	}
	if found := len(z.people(c.trap, in.Int("people"))); found < in.Int("people") {
		in.Warn(text.M("ask.fewer_people", "people", found, "trap", c.trap))
	}
	samples := in.Int("samples")
	replies, err := in.Chat(askRequests(in, questions, c.strict, samples))
	if err != nil {
		return nil, err
	}

	a := &Ask{Questions: len(questions)}
	for i, q := range questions {
		own := replies[i*(1+samples) : (i+1)*(1+samples)]
		answer := z.grade(q, own[0])
		answer.Prompt, answer.Reading = q.prompt(c.strict), q.passages()
		a.Samples = append(a.Samples, z.score(&answer, i+1, own[1:])...)
		a.Answers = append(a.Answers, answer)
	}
	a.summarise(in)
	a.scoreDetectors()
	a.fit(in, c)
	a.Conditions, a.Sweeps = z.recordedConditions(in), z.recordedSweeps(in, c)
	_, _, sampled := z.recorded(in, c, in.Int("people"), UsualSamples)
	a.CanSample = sampled || in.CanCall()
	return a, a.simulate(in, c)
}

// askRequests lists each question's request, then its samples'.
func askRequests(in *experiment.Input, questions []question, strict bool, samples int) (requests []model.Request) {
	for _, q := range questions {
		first := model.Request{Messages: q.prompt(strict), Temperature: in.Float("temperature"), MaxTokens: in.Int("max_tokens"), Seed: in.Int("sample_seed"), Logprobs: true}
		requests = append(requests, first)
		for n := range samples {
			sample := first
			sample.Temperature, sample.Sample, sample.Logprobs = in.Float("sample_temperature"), n+1, false
			requests = append(requests, sample)
		}
	}
	return requests
}

func (a *Ask) summarise(in *experiment.Input) {
	counts := countOutcomes(a.Answers)
	read := a.Questions - counts.Unreadable
	trapped, unexplained := 0, 0
	for _, answer := range a.Answers {
		if answer.Mistake.isTrap() {
			trapped++
		}
		if answer.Outcome == Unreadable && answer.Flaw == "" { // a flaw has a warning of its own
			unexplained++
		}
	}
	a.Accuracy, a.Abstained, a.Wrong = stats.Rate(counts.Right, read), stats.Rate(counts.Abstained, read), stats.Rate(counts.Wrong, read)
	a.Unreadable, a.Trapped = counts.Unreadable, stats.Rate(trapped, read)
	if unexplained > 0 {
		in.Warn(text.M("ask.unreadable", "count", unexplained, "questions", a.Questions))
	}
}

func countOutcomes(answers []AskAnswer) (c AskCondition) {
	counts := map[AskGrade]*int{Right: &c.Right, Abstained: &c.Abstained, Wrong: &c.Wrong, Unreadable: &c.Unreadable}
	for _, answer := range answers {
		*counts[answer.Outcome]++
	}
	return c
}
