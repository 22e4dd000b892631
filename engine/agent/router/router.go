package router

import (
	"context"
	"slices"
	"strings"

	"groundlab/engine/agent"
	"groundlab/engine/agent/question"
	"groundlab/engine/sdtm"
	"groundlab/engine/text"
)

// Router stands where a language model would. It turns a question's parts into a call,
// and words the result by rule. Like a model, it can use only what its memory shows it.
type Router struct {
	Study *Study
	// Fill, unless nil, has a model fill in the parts of whatever is asked about rows.
	Fill func(sentence string, last *question.Query) (question.Query, error)

	// current is the question in hand, and answers are those so far.
	current answer
	answers []answer
}

// answer is an [agent.Structured], with what a follow-up needs of it.
type answer struct {
	number     int // in the conversation, from 1
	statements []text.Message
	// reading is nil where the question fitted no form, and offers are then the nearest that do.
	reading *question.Reading
	offers  []string
	refused bool
	checks  []sdtm.Check
	facts   []agent.Fact
}

func (a answer) Statements() []text.Message { return a.statements }

func (a answer) hasFinding() bool {
	judges := func(c sdtm.Check) bool { return c.Severity().IsProblem() }
	return slices.ContainsFunc(a.checks, judges) && slices.ContainsFunc(a.facts, func(f agent.Fact) bool { return f.Value.Number > 0 })
}

func (a answer) refusing(why text.Message) answer {
	a.statements, a.refused = []text.Message{why}, true
	return a
}

// Chat makes the calls that a question needs, and then words their results.
func (r *Router) Chat(_ context.Context, conversation []agent.Message, _ []agent.Tool) (agent.Message, error) {
	asked := len(conversation) - 1
	for conversation[asked].Role != agent.User {
		asked--
	}
	sentence, remembered := conversation[asked].Content, conversation[:asked]
	lang := languageOf(sentence)
	if results := conversation[asked+1:]; len(results) > 0 {
		return r.reply(lang, r.word(results[1:], lang)), nil
	}
	var earlier answer
	if len(remembered) > 0 {
		earlier, _ = remembered[len(remembered)-1].Structured.(answer)
	}
	a, err := r.read(sentence, earlier.query(), lang)
	if err != nil || a.refused {
		return r.reply(lang, a), err
	}
	if old, found := r.recalled(*a.reading); found {
		return r.reply(lang, repeat(old, remembered)), nil
	}
	calls := r.Study.calls(a.reading.Query, earlier, lang)
	if calls == nil {
		return r.reply(lang, a.refusing(text.M("chat.refuse.no_"+map[bool]string{true: "finding", false: "earlier"}[a.reading.Ask == "why"]))), nil
	}
	r.current = a
	return agent.Message{Calls: calls}, nil
}

// query gives what a follow-up would edit, or nil.
func (a answer) query() *question.Query {
	if a.reading == nil || a.refused {
		return nil
	}
	return &a.reading.Query
}

// read gives a sentence its one reading, or a refusal.
func (r *Router) read(sentence string, last *question.Query, lang text.Lang) (a answer, err error) {
	study := r.Study.Study
	readings, _ := question.Read(study, sentence, last, lang)
	why := text.M("chat.refuse.form")
	if rest := question.Unread(study, sentence, last, lang); rest != "" {
		why = text.M("chat.refuse.form_at", "words", agent.Truncate(rest, 12))
	}
	if last == nil && (strings.HasPrefix(strings.ToLower(sentence), "and ") || strings.HasPrefix(sentence, "那")) {
		why = text.M("chat.refuse.nothing_before")
	}
	if r.Fill != nil && (len(readings) != 1 || readings[0].OnRows() && !readings[0].Recalls) {
		filled, err := r.Fill(sentence, last)
		if err != nil {
			return a, err
		}
		readings, why = nil, text.M("chat.refuse.by_model")
		if filled.OnRows() { // the model's parts count only if they make a question that anyone could type
			readings, _ = question.Read(study, filled.Sentence(lang), nil, lang)
			why = text.M("chat.refuse.filled", "sentence", filled.Sentence(lang))
		}
	}
	for _, reading := range readings {
		a.offers, why = append(a.offers, reading.Sentence(lang)), text.M("chat.refuse.ambiguous")
	}
	switch len(readings) {
	case 1:
		return answer{reading: &readings[0]}, nil
	case 0:
		a.offers = question.Nearest(study, sentence, last, lang)
	}
	return a.refusing(why), nil
}

func (r *Router) reply(lang text.Lang, a answer) agent.Message {
	a.number = len(r.answers) + 1
	r.answers = append(r.answers, a)
	return agent.Message{Content: strings.TrimSpace(agent.Prose(lang, a.statements)), Structured: a}
}

// word puts the results of the current calls into sentences.
func (r *Router) word(results []agent.Message, lang text.Lang) answer {
	a := r.current
	for _, m := range results {
		d, ok := m.Step.Detail.(detail)
		if !ok { // a tool's error may hold numbers, which no fact backs
			return a.refusing(text.M("verbatim", "text", text.Of(m.Step.Err).In(lang)))
		}
		a.checks = append(a.checks, d.checks...)
		a.statements = append(a.statements, d.say(func(key string) agent.Ref {
			fact, _ := m.Step.Fact(key)
			return fact.Ref()
		}, a.reading.Ask)...)
		a.facts = append(a.facts, stated(a.statements, m.Step.Facts)...)
	}
	a.refused = len(a.facts) > 0 && !slices.ContainsFunc(a.facts, func(f agent.Fact) bool { return f.Value.Kind != agent.NotFound })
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

// recalled finds the answer that a question asks to hear again: the latest to it, or to any.
func (r *Router) recalled(asked question.Reading) (old answer, found bool) {
	for _, a := range slices.Backward(r.answers) {
		if asked.Recalls && a.query() != nil && !a.reading.Recalls && (asked.Ask == "" || a.reading.Sentence(text.English) == asked.Sentence(text.English)) {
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
	old.reading = &question.Reading{Query: old.reading.Query, Recalls: true}
	old.statements = slices.Concat([]text.Message{text.M("chat.say.recalled")}, old.statements)
	if whole || len(old.facts) > 0 && !slices.Contains(agent.Surviving(old.facts, remembered), false) {
		return old
	}
	return answer{reading: old.reading}.refusing(text.M("chat.refuse.forgotten"))
}
