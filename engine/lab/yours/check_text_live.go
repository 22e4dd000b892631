package yours

import (
	"embed"
	"strings"
	"unicode"

	"groundlab/engine/check"
	"groundlab/engine/lab/internal/experiment"
	"groundlab/engine/logs"
	"groundlab/engine/model"
	"groundlab/engine/text"
)

//go:embed recordings/check-text.jsonl
var checkTextRecording embed.FS

// briefRequest asks a question, in its own language, for an answer of a few sentences.
func briefRequest(question string) model.Request {
	const tokens = 200
	instruction := "Answer in four or five short sentences."
	if strings.ContainsFunc(question, func(r rune) bool { return unicode.Is(unicode.Han, r) }) {
		instruction = "请用四五个短句回答。"
	}
	return model.Request{Messages: []model.Message{{Role: model.User, Content: question + "\n\n" + instruction}}, MaxTokens: tokens}
}

// askForAnswer gets the model's likeliest answer, at temperature 0, and then the
// samples to hold it against, as SelfCheckGPT does.
func askForAnswer(in *experiment.Input, request model.Request) (*logs.Answers, error) {
	requests := []model.Request{request}
	for i := range in.Int("asks") {
		request.Temperature, request.Seed, request.Sample = in.Float("ask_temperature"), in.Int("sample_seed"), i+1
		requests = append(requests, request)
	}
	replies, err := in.Chat(requests)
	if err != nil {
		return nil, err
	}
	var samples []string
	cut := 0
	for i, reply := range replies {
		if reply.Cut && reply.Unusable == "" {
			cut++
		}
		if i > 0 && !reply.Empty() {
			samples = append(samples, strings.TrimSpace(reply.Text))
		}
	}
	switch empty := len(replies) - 1 - len(samples); {
	case replies[0].Unusable != "":
		return nil, in.NoAnswer(replies[0].Unusable)
	case replies[0].Empty():
		return nil, text.M("check-text.empty_answer", "model", in.ModelInfo().Name)
	case len(samples) == 0:
		return nil, text.M("check-text.no_samples", "model", in.ModelInfo().Name)
	case empty > 0:
		in.Warn(text.M("check-text.empty_samples", "count", empty, "asks", in.Int("asks")))
	}
	if cut > 0 {
		in.Warn(text.M("check-text.cut", "count", cut, "replies", len(replies), "tokens", request.MaxTokens))
	}
	return logs.One(check.Case{Answer: replies[0].Text, Samples: samples}, "")
}
