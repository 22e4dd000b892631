package audit

import (
	"slices"

	"groundlab/engine/agent"
	"groundlab/engine/agent/auditor"
	"groundlab/engine/dataset"
	"groundlab/engine/lab/internal/experiment"
	"groundlab/engine/text"
)

// Memory compares what three memories keep of one long conversation.
type Memory struct {
	// Conversation is the system message, and then three messages for each round.
	Conversation []agent.Message
	// Recalled is what each of Strategies shows the model.
	Recalled [][]agent.Message

	FactCount     int `metric:"facts"`
	FullTokens    int `metric:"full.tokens"`
	WindowTokens  int `metric:"window.tokens"`
	SummaryTokens int `metric:"summary.tokens"`
	WindowFacts   int `metric:"window.facts"`
	SummaryFacts  int `metric:"summary.facts"`
	Orphans       int `metric:"window.orphans"`
	Caps          int `metric:"budget.caps"`
	Truncated     int `metric:"budget.truncated"`

	// Strategies are full, window and summary, in that order.
	Strategies []StrategyRow `table:"strategies"`
	Budget     []BudgetRow   `table:"budget"`
	Facts      []SurvivalRow `table:"facts"`
	Growth     []GrowthRow   `table:"growth"`
}

// StrategyRow is what one memory costs and keeps.
type StrategyRow struct {
	Strategy   string  `json:"strategy"`
	Messages   int     `json:"messages"`
	Characters int     `json:"characters"`
	Tokens     int     `json:"tokens"`
	OfFull     float64 `json:"of_full"`
	Facts      int     `json:"facts"`
	// Orphans counts the tool results that have lost their call.
	Orphans int  `json:"orphans"`
	Fits    bool `json:"fits"`
}

// BudgetRow is one use of the context, in tokens.
type BudgetRow struct {
	Use       agent.Use `json:"use"`
	Cap       int       `json:"cap"`
	Wanted    int       `json:"wanted"`
	Kept      int       `json:"kept"`
	Truncated bool      `json:"truncated"`
}

// SurvivalRow says under which memories a model can still read a fact.
type SurvivalRow struct {
	Fact    string `json:"fact"`
	Key     string `json:"key"`
	Value   any    `json:"value"`
	Round   int    `json:"round"` // the first that returned it
	Full    bool   `json:"full"`
	Window  bool   `json:"window"`
	Summary bool   `json:"summary"`
}

// GrowthRow is each memory's tokens and surviving facts after some round.
type GrowthRow struct {
	Round   int `json:"round"`
	Full    int `json:"full_tokens"`
	Window  int `json:"window_tokens"`
	Summary int `json:"summary_tokens"`

	FullFacts    int `json:"full_facts"`
	WindowFacts  int `json:"window_facts"`
	SummaryFacts int `json:"summary_facts"`
}

const (
	messagesPerRound = 3
	// growthPoints bounds the rounds that are measured, as each costs a pass over
	// the conversation so far.
	growthPoints = 30
)

func memoryExperiment() experiment.Experiment {
	knobs := experiment.Memory.Of(
		experiment.With(experiment.Int("rounds", 12, 1, 1000), experiment.Explore(1, 200, 1)),
		experiment.With(experiment.Int("window_keep", 6, 0, 3000), experiment.Explore(0, 36, 1)),
		experiment.With(experiment.Int("summary_keep", 4, 0, 3000), experiment.Explore(0, 36, 1)),
		experiment.Bool("align", true),
		experiment.With(experiment.Int("budget", 32000, 1, 10_000_000), experiment.Explore(2000, 64000, 1000)),
	)
	return experiment.Define(experiment.Experiment{
		ID: "memory", Lab: "audit",
		Knobs:    slices.Concat(knobs, studyKnobs(), ruleKnobs(isQCPlan)),
		Accepts:  slices.Concat(dataset.Extensions(), planExtensions()),
		Examples: studyExamples(),
	}, nil, runMemory)
}

func runMemory(in *experiment.Input) (*Memory, error) {
	audit, err := plainAudit(in)
	if err != nil {
		return nil, err
	}
	m := &Memory{Conversation: audit.Conversation(in.Int("rounds"))}
	memories := []agent.Memory{
		agent.Full{},
		agent.Window{Keep: in.Int("window_keep"), Unaligned: !in.Bool("align")},
		agent.Summary{Keep: in.Int("summary_keep")},
	}
	budget := agent.NewBudget(in.Int("budget"))
	m.compare(memories, budget.Total)
	m.share(budget, audit.Context(m.Conversation))
	if m.Orphans > 0 {
		in.Warn(text.M("memory.orphan"))
	}
	if m.Caps > budget.Total {
		in.Warn(text.M("memory.overpromised", "caps", m.Caps, "budget", budget.Total))
	}
	return m, m.grow(in, memories[1], memories[2])
}

// plainAudit runs the audit with the knobs that it shares with this experiment.
func plainAudit(in *experiment.Input) (*auditor.Audit, error) {
	settings := map[string]string{}
	for _, knob := range slices.Concat(studyKnobs(), ruleKnobs(isQCPlan)) {
		settings[knob.Name] = in.Spell(knob.Name)
	}
	shared, err := inputOf(auditExperiment(), in, settings, in.Files)
	if err != nil {
		return nil, err
	}
	shared.Own = in.Own
	a, _, _, err := loadAuditor(shared)
	if err != nil {
		return nil, err
	}
	in.Warn(experiment.Warnings(shared)...)
	return a.Run(in.Ctx)
}

func (m *Memory) compare(memories []agent.Memory, budget int) {
	facts := agent.FactsOf(m.Conversation)
	var survives [][]bool
	full := agent.SizeOf(m.Conversation)
	for i, name := range []string{"full", "window", "summary"} {
		recalled := memories[i].Recall(m.Conversation)
		size := agent.SizeOf(recalled)
		row := StrategyRow{
			Strategy: name, Messages: size.Messages, Characters: size.Characters, Tokens: size.Tokens,
			OfFull: float64(size.Tokens) / float64(full.Tokens), Orphans: len(agent.Orphans(recalled)), Fits: size.Tokens <= budget,
		}
		survives = append(survives, agent.Surviving(facts, recalled))
		row.Facts = countTrue(survives[i])
		m.Recalled, m.Strategies = append(m.Recalled, recalled), append(m.Strategies, row)
	}
	firstRound := map[int]int{} // by a fact's ID
	for _, message := range slices.Backward(m.Conversation) {
		if message.Step != nil {
			for _, f := range message.Step.Facts {
				firstRound[f.ID] = message.Step.Number
			}
		}
	}
	for i, f := range facts {
		m.Facts = append(m.Facts, SurvivalRow{f.Label(), f.Key, cellOf(f.Value), firstRound[f.ID], survives[0][i], survives[1][i], survives[2][i]})
	}
	window, summary := m.Strategies[1], m.Strategies[2]
	m.FactCount, m.FullTokens = len(facts), full.Tokens
	m.WindowTokens, m.WindowFacts, m.Orphans = window.Tokens, window.Facts, window.Orphans
	m.SummaryTokens, m.SummaryFacts = summary.Tokens, summary.Facts
}

func (m *Memory) share(budget agent.Budget, texts [agent.Uses]string) {
	m.Caps = budget.Promised()
	for _, s := range budget.Fit(texts) {
		m.Budget = append(m.Budget, BudgetRow{s.Use, s.Cap, s.Wanted, s.Kept, s.Truncated()})
		if s.Truncated() {
			m.Truncated++
		}
	}
}

func (m *Memory) grow(in *experiment.Input, window, summary agent.Memory) error {
	rounds := len(m.Conversation) / messagesPerRound
	points := min(rounds, growthPoints)
	var row GrowthRow
	counted := 0 // full memory only adds, so its messages are measured once
	for point := 1; point <= points; point++ {
		if err := in.Progress(point, points); err != nil {
			return err
		}
		row.Round = point * rounds / points
		soFar := m.Conversation[:1+messagesPerRound*row.Round]
		facts := agent.FactsOf(soFar)
		measure := func(memory agent.Memory) (tokens, kept int) {
			recalled := memory.Recall(soFar)
			return agent.SizeOf(recalled).Tokens, countTrue(agent.Surviving(facts, recalled))
		}
		row.Full += agent.SizeOf(soFar[counted:]).Tokens
		row.FullFacts, counted = len(facts), len(soFar)
		row.Window, row.WindowFacts = measure(window)
		row.Summary, row.SummaryFacts = measure(summary)
		m.Growth = append(m.Growth, row)
	}
	return nil
}

func countTrue(flags []bool) (n int) {
	for _, flag := range flags {
		if flag {
			n++
		}
	}
	return n
}
