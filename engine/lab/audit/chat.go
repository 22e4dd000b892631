package audit

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"groundlab/engine/agent"
	"groundlab/engine/agent/auditor"
	"groundlab/engine/agent/driver"
	"groundlab/engine/agent/question"
	"groundlab/engine/agent/router"
	"groundlab/engine/dataset"
	"groundlab/engine/input"
	"groundlab/engine/lab/internal/experiment"
	"groundlab/engine/sdtm/qcplan"
	"groundlab/engine/text"
)

// Chat is a conversation on a study.
type Chat struct {
	Run *agent.Run
	// Trace has the questions and the answers beside the calls.
	Trace    agent.Trace
	Auditor  auditor.Auditor
	Invented bool

	Questions  int `metric:"questions"`
	Answered   int `metric:"answered"`
	Refused    int `metric:"refused"`
	Calls      int `metric:"calls"`
	Stated     int `metric:"facts"`
	Rejections int `metric:"rejections"`
	Unbacked   int `metric:"unbacked"`
	// Usage is nil unless a language model answered.
	*Usage
	// Filled says that the model filled in the questions' parts, and wrote no answer.
	Filled bool
	Attack *Attack

	Turns []TurnRow `table:"turns"`
	// Memories are full, window and summary, in that order.
	Memories   []KeptRow      `table:"memories"`
	Facts      []FactRow      `table:"facts"`
	Steps      []StepRow      `table:"trace"`
	Objections []objectionRow `table:"objections"`
}

// TurnRow is a question and its answer, which is in the question's language.
type TurnRow struct {
	Question string `json:"question"`
	Answer   string `json:"answer"`
	Refused  bool   `json:"refused"`
	// Facts are the labels of those that the answer states.
	Facts []string `json:"facts"`
	Calls []string `json:"calls"`
	// Query is the question that was answered, in its full form, or nil.
	Query *string `json:"query"`
	// Offers are the nearest questions to one that fits no form.
	Offers []string `json:"offers"`

	Turn router.Turn
}

// KeptRow is what one memory would show the agent before its next question.
type KeptRow struct {
	Memory string `json:"memory"`
	Tokens int    `json:"tokens"`
	// Answers counts those that it could give again.
	Answers int `json:"answers"`
	// Whole and Facts say of each turn whether its answer, and all its facts, can be read.
	Whole, Facts []bool
}

const (
	mostQuestions     = 200
	mostQuestionChars = 1000
)

func memoryNames() []string { return []string{"full", "window", "summary"} }

func chatExperiment() experiment.Experiment {
	say := experiment.With(experiment.Text("say", "", 50_000), experiment.Multiline).In(experiment.Questions)
	knobs := experiment.Memory.Of(
		say,
		experiment.Choice("memory", "full", memoryNames()...),
		experiment.With(experiment.Int("window_keep", 6, 0, 3000), experiment.Explore(0, 36, 1)),
		experiment.With(experiment.Int("summary_keep", 4, 0, 3000), experiment.Explore(0, 36, 1)),
	)
	return experiment.Define(experiment.Experiment{
		ID: "chat", Lab: "audit",
		Knobs: slices.Concat(knobs, driverKnobs("router"), []experiment.Knob{experiment.Bool("guard", true).In(experiment.Agent), stepsKnob(100, 6), datesKnob()},
			ruleKnobs(isQCPlan), []experiment.Knob{citeKnob()}, attackKnobs(), studyKnobs()),
		Retired:    []string{revisionSetting, "min_match"},
		Accepts:    slices.Concat(dataset.Extensions(), planExtensions()),
		Recognises: isStudyOrPlan,
		Examples:   studyExamples(),
		UsesModel:  true, Recordings: recordings, Recording: func(experiment.Knobs) string { return "recordings/chat.jsonl" },
	}, checkChat, runChat)
}

func questionsOf(knobs experiment.Knobs) (questions []string) {
	for line := range strings.Lines(knobs.Text("say")) {
		if question := strings.TrimSpace(line); question != "" {
			questions = append(questions, question)
		}
	}
	return questions
}

func checkChat(knobs experiment.Knobs) error {
	questions := questionsOf(knobs)
	if len(questions) > mostQuestions {
		return text.M("chat.too_many", "n", len(questions), "limit", mostQuestions)
	}
	for i, question := range questions {
		if n := utf8.RuneCountInString(question); n > mostQuestionChars {
			return text.M("chat.too_long", "number", i+1, "n", n, "limit", mostQuestionChars)
		}
	}
	return checkCitations(knobs)
}

// chatStudy quotes a built-in plan in the language of each question. The user's
// corrections name sections of one plan, so with them there is no translation.
func chatStudy(in *experiment.Input, a auditor.Auditor) (*router.Study, error) {
	a.Limits = agent.Limits{Steps: agent.MaxTraceSteps, Tokens: math.MaxInt32} // the checks are run whole
	if a.OwnPlan || len(a.Citations) > 0 {
		return &router.Study{Auditor: a}, nil
	}
	other := a
	other.Lang = map[text.Lang]text.Lang{text.English: text.Chinese, text.Chinese: text.English}[a.Lang]
	plan, err := builtInPlan(in, other.Lang)
	other.Rules = plan.Base
	if a.MinScore == qcplan.MinScore(a.Scorer, a.Lang) { // each plan has its own calibration
		other.MinScore = qcplan.MinScore(a.Scorer, other.Lang)
	}
	return &router.Study{Auditor: a, Translation: &other}, err
}

func runChat(in *experiment.Input) (*Chat, error) {
	a, loaded, plan, err := loadAuditor(in)
	if err != nil {
		return nil, err
	}
	study, err := chatStudy(in, a)
	if err != nil {
		return nil, err
	}
	memories := []agent.Memory{agent.Full{}, agent.Window{Keep: in.Int("window_keep")}, agent.Summary{Keep: in.Int("summary_keep")}}
	speaker := agent.Agent{
		Tools: study.Tools(), Prompt: text.M("chat.prompt").Error(), Memory: memories[slices.Index(memoryNames(), in.Text("memory"))],
		Limits: agent.Limits{Steps: in.Int("max_steps")}, Unguarded: !in.Bool("guard"),
	}
	c := &Chat{Run: &agent.Run{}, Auditor: a, Invented: loaded.Invented}
	failure := c.converse(in, speaker, study)
	if failure != nil && !(c.Usage != nil && stoppedShort(in, c.Requests)) {
		return nil, failure
	}
	c.Calls, c.Rejections, c.Facts, c.Steps = c.Run.Metrics.Calls, c.Run.Metrics.Rejections, factRows(c.Run), stepRows(c.Run)
	for i, memory := range memories {
		c.Memories = append(c.Memories, c.kept(memoryNames()[i], memory))
	}
	if c.Unbacked > 0 {
		in.Warn(text.M("chat.unbacked", "n", c.Unbacked))
	}
	c.Trace = agent.Trace{Inputs: a.Inputs(), Steps: c.Run.Steps, Stop: agent.Answered, Turns: c.Run.Turns()}
	if failure != nil {
		c.Trace.Stop = agent.Failed
	}
	if err := completeTrace(in, &c.Trace, plan.Files); err != nil {
		return nil, err
	}
	for _, name := range []string{"say", "draft", "plant", "show_model"} { // the turns have the first, and the rest is apart
		delete(c.Trace.Settings, name)
	}
	c.Trace.Settings[madeBy] = "chat"
	if c.Questions == 0 {
		in.Warn(text.M("chat.empty"))
	}
	if failure == nil {
		c.Attack, failure = attack(in)
		c.Objections = c.Attack.objections()
	}
	return c, failure
}

func (c *Chat) converse(in *experiment.Input, speaker agent.Agent, study *router.Study) error {
	questions, asker := questionsOf(in.Knobs), newDriver(in)
	answerer := &router.Router{Study: study}
	speaker.Model = answerer
	if driven(in.Knobs) && len(questions) > 0 {
		tools, calls := study.ModelTools(), asker.MostCalls()
		c.Filled = asker.Calling == driver.Auto && !asker.Began(speaker.Prompt, questions[0], tools.Tools())
		if c.Filled {
			calls, answerer.Fill = 1, func(sentence string, last *question.Query) (question.Query, error) {
				reply, err := asker.Plain(router.FillRequest(study.Study, sentence, last))
				return router.Filled(reply), err
			}
		} else {
			speaker.Model, speaker.Tools = asker, tools
		}
		in.CallsAtMost(len(questions) * calls)
		defer func() {
			c.Usage = usageOf(asker)
			in.Warn(asker.Warnings()...)
		}()
	}
	for _, sentence := range questions {
		asker.NextTask()
		turn, err := router.Ask(in.Ctx, speaker, c.Run, sentence)
		c.add(turn)
		if err != nil {
			return err
		}
	}
	return nil
}

func (c *Chat) add(turn router.Turn) {
	row := TurnRow{Question: turn.Question, Answer: turn.Answer(), Refused: turn.Refused, Offers: turn.Offers, Turn: turn}
	for _, fact := range turn.Facts {
		row.Facts = append(row.Facts, fact.Label())
	}
	for _, step := range turn.Steps {
		row.Calls = append(row.Calls, step.Call.String())
	}
	if turn.Reading != nil {
		row.Query = new(turn.Reading.Sentence(turn.Lang))
	}
	c.Turns = append(c.Turns, row)
	c.Questions, c.Stated, c.Unbacked = c.Questions+1, c.Stated+len(turn.Facts), c.Unbacked+len(turn.Slips)
	if turn.Refused {
		c.Refused++
	} else {
		c.Answered++
	}
}

// kept goes by the text that a memory would send, as a model would have to.
func (c *Chat) kept(name string, memory agent.Memory) KeptRow {
	recalled := memory.Recall(c.Run.Conversation)
	row := KeptRow{Memory: name, Tokens: agent.SizeOf(recalled).Tokens}
	latest := len(slices.DeleteFunc(slices.Clone(recalled), func(m agent.Message) bool { return m.Role == agent.System }))
	var facts []agent.Fact
	for _, t := range c.Turns {
		facts = append(facts, t.Turn.Facts...)
	}
	survives := agent.Surviving(facts, recalled)
	for _, t := range c.Turns {
		n := len(t.Turn.Facts)
		whole, readable := t.Turn.End > len(c.Run.Conversation)-latest, n > 0 && !slices.Contains(survives[:n], false)
		row.Whole, row.Facts, survives = append(row.Whole, whole), append(row.Facts, readable), survives[n:]
		if !t.Refused && (whole || readable) {
			row.Answers++
		}
	}
	return row
}

// Evidence is what a fact of a conversation rests on.
type Evidence = router.Evidence

// Evidence finds what a fact rests on.
func (c *Chat) Evidence(fact agent.Fact) Evidence {
	return router.EvidenceOf(c.Run.Steps[fact.Step-1], fact.Key)
}

// Markdown writes the conversation out, with the facts that it states.
func (c *Chat) Markdown(lang text.Lang) string {
	var turns []router.Turn
	for _, row := range c.Turns {
		turns = append(turns, row.Turn)
	}
	about := text.M("chat.document.router")
	if c.Filled {
		about = text.M("chat.document.filled")
	} else if c.Usage != nil {
		about = text.M("chat.document.model")
	}
	if c.Invented {
		about = sentences([]text.Message{about, text.M("report.invented")})
	}
	return auditor.Markdown(router.Document(lang, turns, about))
}

// StudyFiles gives the study as CSV files, on which its trace replays.
func (c *Chat) StudyFiles() []input.File { return csvFiles(c.Auditor.Study) }
