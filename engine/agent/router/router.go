package router

import (
	"context"
	"slices"
	"strings"

	"groundlab/engine/agent"
	"groundlab/engine/sdtm"
	"groundlab/engine/text"
)

// Threshold is the least score at which a route is taken. It is the lowest
// multiple of 0.05 that sends none of the plans' calibration questions to a wrong check.
const Threshold = 0.5

// Router stands where a language model would. It reads a question by its lexicon,
// retrieves the route that explains most of it, and words the tools' results by
// rule. Like a model, it can use only what its memory shows it.
type Router struct {
	Threshold float64

	study *Study
	vocabulary
	// current is the plan for the question in hand, and answers are those so far.
	current plan
	answers []answer
}

// NewRouter makes the router of one conversation.
func NewRouter(study *Study, threshold float64) *Router {
	return &Router{Threshold: threshold, study: study, vocabulary: newVocabulary(sheetsOf(study.Study))}
}

// answer is an [agent.Structured], with what a follow-up needs of it.
type answer struct {
	number     int // in the conversation, from 1
	statements []text.Message
	plan
	checks []sdtm.Check
	facts  []agent.Fact
}

func (a answer) Statements() []text.Message { return a.statements }

func (a answer) hasFinding() bool {
	judges := func(c sdtm.Check) bool { return c.Severity().IsProblem() }
	return slices.ContainsFunc(a.checks, judges) && slices.ContainsFunc(a.facts, func(f agent.Fact) bool { return f.Value.Number > 0 })
}

// Chat makes the calls that a question needs, and then words their results.
func (r *Router) Chat(ctx context.Context, conversation []agent.Message, _ []agent.Tool) (agent.Message, error) {
	asked := len(conversation) - 1
	for conversation[asked].Role != agent.User {
		asked--
	}
	question, remembered := conversation[asked].Content, conversation[:asked]
	if results := conversation[asked+1:]; len(results) > 0 {
		return r.reply(question, r.word(results[1:], languageOf(question))), nil
	}
	var earlier answer
	if len(remembered) > 0 {
		earlier, _ = remembered[len(remembered)-1].Structured.(answer)
	}
	q := r.read(question)
	if old, found := r.recalled(ctx, q, question, earlier); found {
		return r.reply(question, repeat(old, remembered)), nil
	}
	r.current = r.plan(ctx, q.without("recall"), question, earlier)
	if r.current.refusal != nil {
		said := []text.Message{text.Of(r.current.refusal)}
		if said[0].ID == "chat.refuse.words" || said[0].ID == "chat.refuse.topic" {
			said = append(said, text.M("chat.help"))
		}
		return r.reply(question, answer{plan: r.current, statements: said}), nil
	}
	var calls []agent.Call
	for _, request := range r.current.requests {
		calls = append(calls, request.Call)
	}
	return agent.Message{Calls: calls}, nil
}

func (r *Router) reply(question string, a answer) agent.Message {
	a.number = len(r.answers) + 1
	r.answers = append(r.answers, a)
	return agent.Message{Content: strings.TrimSpace(agent.Prose(languageOf(question), a.statements)), Structured: a}
}

// word puts the results of the current plan's calls into sentences.
func (r *Router) word(results []agent.Message, lang text.Lang) answer {
	a := answer{plan: r.current}
	for i, m := range results {
		d, ok := m.Step.Detail.(detail)
		if !ok { // a tool's error may hold numbers, which no fact backs
			a.refusal = m.Step.Err
			a.statements = append(a.statements, text.M("verbatim", "text", text.Of(m.Step.Err).In(lang)))
			continue
		}
		a.checks = append(a.checks, d.checks...)
		a.statements = append(a.statements, d.say(func(key string) agent.Ref {
			fact, _ := m.Step.Fact(key)
			return fact.Ref()
		}, r.current.requests[i].wanted)...)
		a.facts = append(a.facts, stated(a.statements, m.Step.Facts)...)
	}
	if len(a.facts) > 0 && !slices.ContainsFunc(a.facts, func(f agent.Fact) bool { return f.Value.Kind != agent.NotFound }) {
		a.refusal = text.M("agent.not_found")
	}
	return a
}

// stated keeps those of the facts that the statements give.
func stated(statements []text.Message, facts []agent.Fact) []agent.Fact {
	used := map[int]bool{}
	for _, statement := range statements {
		for _, span := range agent.Spans(text.English, statement) {
			if span.Ref != nil {
				used[span.Ref.Fact] = true
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(facts), func(f agent.Fact) bool { return !used[f.ID] })
}

// recalled finds the answer that a question asks to hear again: the first, the
// last, or the latest that made the same calls.
func (r *Router) recalled(ctx context.Context, q terms, question string, earlier answer) (old answer, found bool) {
	rest := q.without("recall", "those", "also", "and", "opening").without(asks...)
	switch {
	case !q.has("recall") || len(r.answers) == 0:
		return old, false
	case len(rest.without("plan")) == 0 && q.has("opening"):
		return r.answers[0], true
	case len(rest.without("plan")) == 0:
		return r.answers[len(r.answers)-1], true
	}
	p := r.plan(ctx, q.without("recall"), question, earlier)
	sameCall := func(a, b request) bool { return a.String() == b.String() }
	samePart := func(a, b request) bool {
		return sameCall(a, b) && (slices.Equal(a.wanted, b.wanted) || !p.terms.has("howmany"))
	}
	for _, a := range slices.Backward(r.answers) {
		if p.refusal == nil && a.refusal == nil && a.route != "memory" && slices.EqualFunc(a.requests, p.requests, samePart) {
			return a, true
		}
	}
	return old, false
}

// repeat gives an old answer again, if the model could still read it.
func repeat(old answer, remembered []agent.Message) answer {
	whole := slices.ContainsFunc(remembered, func(m agent.Message) bool {
		a, _ := m.Structured.(answer)
		return a.number == old.number
	})
	if old.route != "memory" {
		old.statements = slices.Concat([]text.Message{text.M("chat.say.recalled")}, old.statements)
	}
	old.route, old.score = "memory", 1
	if whole || kept(old.facts, remembered) {
		return old
	}
	forgotten := text.M("chat.refuse.forgotten")
	return answer{plan: plan{route: old.route, score: 1, refusal: forgotten}, statements: []text.Message{forgotten}}
}

// kept reports whether there are facts, and all of them can be read in messages.
func kept(facts []agent.Fact, messages []agent.Message) bool {
	return len(facts) > 0 && !slices.Contains(agent.Surviving(facts, messages), false)
}
