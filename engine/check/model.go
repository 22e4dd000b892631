package check

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"groundlab/engine/fmath"
	"groundlab/engine/internal/read"
	"groundlab/engine/model"
	"groundlab/engine/text"
)

// ByModel asks a real model whether the contexts support each sentence.
var ByModel = register(Checker{Name: "model", Against: Contexts, Threshold: 0.5, Scorer: asking{}})

// The limits on what one run asks of a model. Each call holds its answer's contexts.
const (
	maxAskedSentences  = 20_000
	maxPromptMegabytes = 200
)

type asking struct{}

func (asking) Score(m Model, cases []*Case) ([][]Score, error) {
	template := cmp.Or(strings.TrimSpace(strings.ReplaceAll(m.Text("prompt"), "\r\n", "\n")), Prompt)
	for _, needed := range []string{"{contexts}", "{sentence}"} {
		if !strings.Contains(template, needed) {
			return nil, text.M("check-rag.bad_prompt", "knob", "prompt", "part", needed)
		}
	}
	replies, err := ask(m, template, cases)
	if err != nil {
		return nil, err
	}
	all := make([][]Score, len(cases))
	for i, c := range cases {
		for _, reply := range replies[:len(c.Sentences)] {
			score := Score{Value: doubt(reply)}
			if math.IsNaN(score.Value) {
				score = unscored(text.M("unscored.unread", "reply", read.Clip(reply.Text)))
			}
			if reply.Unusable != "" {
				score = unscored(reply.Unusable.Message())
			}
			all[i] = append(all[i], score)
		}
		replies = replies[len(c.Sentences):]
	}
	return all, nil
}

// ask sends each sentence with the evidence that it needs. A stored recording may
// hold long contexts whole, and those replies are then used.
func ask(m Model, template string, cases []*Case) ([]model.Reply, error) {
	if slices.ContainsFunc(cases, func(c *Case) bool { return size(c.Contexts) > promptBytes }) {
		if whole, err := requests(template, cases, func(c *Case, _ string) []string { return c.Contexts }); err == nil {
			if replies, found := m.Recorded(whole); found {
				return replies, nil
			}
		}
	}
	needed, err := requests(template, cases, (*Case).documents)
	if err != nil {
		return nil, err
	}
	return m.Chat(needed)
}

func requests(template string, cases []*Case, documents func(c *Case, sentence string) []string) (all []model.Request, err error) {
	bytes := 0
	for _, c := range cases {
		for _, sentence := range c.Sentences {
			r := request(template, c.Question, documents(c, sentence), sentence)
			all, bytes = append(all, r), bytes+len(r.Messages[1].Content)
			if len(all) > maxAskedSentences || bytes > maxPromptMegabytes<<20 {
				return nil, text.M("check-rag.too_many_calls", "limit", maxAskedSentences, "megabytes", maxPromptMegabytes)
			}
		}
		c.Forget()
	}
	return all, nil
}

const instruction = "You are a strict fact checker. You reply with one word, Yes or No."

// Prompt is what the model is asked, unless the knob prompt says otherwise. The contexts
// come first, so that a server reads them once for all of an answer's sentences.
const Prompt = `Documents:
{contexts}

The claim is part of an answer to: {question}

Claim: {sentence}

Do the documents support the claim? Reply Yes or No.`

// request asks about one sentence. With no question, a paragraph that only gives it is left out.
func request(template, question string, contexts []string, sentence string) model.Request {
	var numbered []string
	for i, context := range contexts {
		numbered = append(numbered, fmt.Sprintf("[%d] %s", i+1, context))
	}
	if len(contexts) == 0 {
		template = strings.ReplaceAll(template, "\n{contexts}", "")
	}
	paragraphs := slices.DeleteFunc(strings.Split(template, "\n\n"), func(p string) bool {
		return question == "" && strings.Contains(p, "{question}") && !strings.Contains(p, "{contexts}") && !strings.Contains(p, "{sentence}")
	})
	prompt := strings.NewReplacer("{contexts}", strings.Join(numbered, "\n"), "{question}", question, "{sentence}", sentence).Replace(strings.Join(paragraphs, "\n\n"))
	return model.Request{
		Messages:  []model.Message{{Role: model.System, Content: instruction}, {Role: model.User, Content: prompt}},
		MaxTokens: 4, Logprobs: true, TopLogprobs: 5,
	}
}

// doubt is the model's probability of No against Yes. Where the server gives no
// probabilities it is 1 or 0, and for a reply that says neither it is NaN.
func doubt(reply model.Reply) float64 {
	said := stance(reply.Text)
	if math.IsNaN(said) {
		return said
	}
	for _, token := range reply.Tokens {
		if math.IsNaN(stance(token.Text)) {
			continue
		}
		no, either := 0.0, 0.0
		for _, alternative := range token.Top {
			if s := stance(alternative.Text); !math.IsNaN(s) {
				p := fmath.Exp(alternative.Logprob)
				no += float64(s * p)
				either += p
			}
		}
		if either > 0 {
			return no / either
		}
		break
	}
	return said
}

// declines reports a no that may be meant for the request and not the claim, as in "No, I can't help".
func declines(words []string) bool {
	opening := strings.Join(words[:min(len(words), 3)], " ") + " "
	return slices.ContainsFunc([]string{"no i can ", "no i cannot ", "no i won ", "no i will ", "no idea ", "no comment ", "no sorry ", "不 我不能", "不 我无法"},
		func(start string) bool { return strings.HasPrefix(opening, start) })
}

// stance is 1 for text that starts with a no, 0 for a yes, and else NaN.
func stance(said string) float64 {
	words := strings.FieldsFunc(strings.ToLower(said), func(r rune) bool { return !unicode.IsLetter(r) })
	if len(words) > 1 && words[0] == "answer" {
		words = words[1:]
	}
	if len(words) == 0 || declines(words) {
		return math.NaN()
	}
	switch words[0] {
	case "no", "否", "不", "不是", "不支持":
		return 1
	case "yes", "是", "是的", "支持":
		return 0
	}
	return math.NaN()
}
