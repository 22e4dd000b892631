package grounding

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"groundlab/engine/detect"
	"groundlab/engine/input"
	"groundlab/engine/internal/read"
	"groundlab/engine/internal/words"
	"groundlab/engine/lab/grounding/internal/answers"
	"groundlab/engine/lab/internal/experiment"
	"groundlab/engine/stats"
	"groundlab/engine/text"
)

// CheckTextResult is the result of check-text: real answers, scored sentence by
// sentence against the model's other samples.
type CheckTextResult struct {
	AnswerCount   int `metric:"answers"`
	SentenceCount int `metric:"sentences"`
	// Separation is nil unless some sentences have labels.
	*Separation

	Sentences []CheckedSentence `table:"sentences"`
	Answers   []CheckedAnswer   `table:"answers"`
	Pasted    bool
	// Prompt is what a model was asked, if the answer came from one.
	Prompt string
}

// CheckedAnswer is one answer. Its score is the mean of its sentences' scores.
type CheckedAnswer struct {
	Number      int     `json:"answer"`
	ID          string  `json:"id"`
	SampleCount int     `json:"samples"`
	Tokens      int     `json:"tokens"` // in the answer and its samples
	Score       float64 `json:"score"`
	Text        string  `json:"text"`

	Sentences []CheckedSentence
	Samples   []string
	// Suspect numbers the sentence that scores highest. With few samples most
	// sentences hold a token that never recurs, so the mean breaks a tie.
	Suspect int
}

// CheckedSentence is one sentence of an answer.
type CheckedSentence struct {
	Answer int     `json:"answer"`
	Number int     `json:"sentence"`
	Score  float64 `json:"score"`
	// Label is nil if nobody judged the sentence.
	Label  *string `json:"label"`
	Rarest string  `json:"rarest"` // the first of its least frequent tokens
	Text   string  `json:"text"`

	Inaccurate bool
	Mean       float64 // of −ln p, whatever the scorer
	Tokens     []detect.UnigramToken
}

// maxAnswerMegabytes bounds the files of one run, all of which stay in memory.
const maxAnswerMegabytes = 200

func checkTextExperiment() experiment.Experiment {
	selection := []string{"ui.answer", "ui.sentence", "ui.lines", "ui.samples-page"} // on the page
	return experiment.Define(experiment.Experiment{
		ID: "check-text", Lab: "grounding",
		Knobs: []experiment.Knob{
			experiment.With(experiment.Text("answer", "", 50_000), experiment.Multiline, experiment.Resets(append(selection, "question")...)),
			experiment.With(experiment.Text("samples", "", 500_000), experiment.Multiline, experiment.Resets(append(selection, "question")...)),
			experiment.Choice("scorer", "unigram-max", "unigram-max", "unigram-mean"),
			experiment.With(experiment.Int("max_samples", 0, 0, 10_000), experiment.Explore(0, 20, 1)),
			experiment.With(experiment.Text("question", "", 10_000), experiment.Resets(selection...)),
			experiment.With(experiment.Int("asks", 8, 1, 100), experiment.Explore(1, 20, 1)),
			temperatureKnob("ask_temperature", 1),
			experiment.Seed("sample_seed", 0),
		},
		Accepts: read.RecordExtensions(),
		Recognises: func(f input.File) bool {
			keys := read.Keys(f)
			return keys.Has("gpt3_text_samples") || keys.Has("samples") && keys.Has("answer", "sentences") && !keys.Has("problem")
		},
		UsesModel:  true,
		Recordings: checkTextRecording,
		Recording:  func(experiment.Knobs) string { return "recordings/check-text.jsonl" },
		Examples: []experiment.Example{
			{Name: "english", Files: embeddedExample("answers-en")},
			{Name: "chinese", Files: embeddedExample("answers-zh")},
		},
	}, nil, runCheckText)
}

func runCheckText(in *experiment.Input) (*CheckTextResult, error) {
	result := &CheckTextResult{}
	scored, err := result.scoredAnswers(in)
	if err != nil {
		return nil, err
	}
	for _, a := range scored {
		result.SentenceCount += len(a.Sentences)
	}
	result.AnswerCount = len(scored)
	result.Sentences = make([]CheckedSentence, 0, result.SentenceCount) // so that the answers' slices of it stay put
	for _, a := range scored {
		result.add(a, in.Text("scorer") == "unigram-mean")
	}

	var scores []float64
	var positive []bool
	for _, s := range result.Sentences {
		if s.Label != nil && !math.IsNaN(s.Score) {
			scores, positive = append(scores, s.Score), append(positive, s.Inaccurate)
		}
	}
	if len(scores) > 0 {
		if left := result.SentenceCount - len(scores); left > 0 {
			in.Warn(text.M("check-text.unlabelled", "count", left))
		}
		result.Separation = newSeparation(in, stats.NewCurve(scores, positive), 1)
	}
	return result, nil
}

func (r *CheckTextResult) add(a scoredAnswer, byMean bool) {
	number, first := len(r.Answers)+1, len(r.Sentences)
	var scores []float64
	for i, score := range a.scores {
		s := CheckedSentence{Answer: number, Number: i + 1, Score: score.Max, Mean: score.Mean, Text: a.Sentences[i], Tokens: score.Tokens}
		if byMean {
			s.Score = score.Mean
		}
		if label := a.Labels[i]; label != answers.Unlabelled {
			s.Label, s.Inaccurate = new(string(label)), label.Positive()
		}
		for _, token := range score.Tokens {
			if token.Surprise == score.Max {
				s.Rarest, scores = s.Text[token.Start:token.End], append(scores, s.Score)
				break
			}
		}
		r.Sentences = append(r.Sentences, s)
	}
	r.Answers = append(r.Answers, CheckedAnswer{
		Number: number, ID: a.ID, SampleCount: len(a.Samples), Tokens: a.tokens, Score: stats.Mean(scores),
		Text: a.Text, Sentences: r.Sentences[first:], Samples: a.Samples, Suspect: mostSuspect(r.Sentences[first:]).Number,
	})
}

// mostSuspect takes the first of equals. A sentence with no token is least.
func mostSuspect(sentences []CheckedSentence) CheckedSentence {
	return slices.MaxFunc(sentences, func(a, b CheckedSentence) int {
		return cmp.Or(cmp.Compare(a.Score, b.Score), cmp.Compare(a.Mean, b.Mean))
	})
}

// scoredAnswer holds both scorers' figures, so changing the scorer counts nothing again.
type scoredAnswer struct {
	answers.Answer
	scores []detect.UnigramScore
	tokens int
}

func scoreAnswer(a answers.Answer, maxSamples int) scoredAnswer {
	if maxSamples > 0 {
		a.Samples = a.Samples[:min(maxSamples, len(a.Samples))]
	}
	samples := make([]string, len(a.Samples))
	for i, sample := range a.Samples {
		samples[i] = words.Uncited(sample)
	}
	unigram := detect.NewUnigram(words.Uncited(a.Text), samples...)
	scored := scoredAnswer{Answer: a, tokens: unigram.Total()}
	for _, sentence := range a.Sentences {
		scored.scores = append(scored.scores, unigram.Score(words.Uncited(sentence)))
	}
	return scored
}

type (
	answersKey       struct{}
	scoredAnswersKey struct{ maxSamples int }
)

// scoredAnswers takes a typed question before files, and files before pasted text.
func (r *CheckTextResult) scoredAnswers(in *experiment.Input) ([]scoredAnswer, error) {
	maxSamples, question := in.Int("max_samples"), strings.TrimSpace(in.Text("question"))
	pasted := strings.TrimSpace(in.Text("answer")+in.Text("samples")) != ""
	switch {
	case question != "":
		if pasted || in.Own {
			in.Warn(text.M("check-text.question_wins"))
		}
		request := briefRequest(question)
		r.Prompt = request.Messages[0].Content
		a, err := askForAnswer(in, request)
		return []scoredAnswer{scoreAnswer(a, maxSamples)}, err
	case pasted && in.Own:
		in.Warn(text.M("check-text.files_win"))
	case pasted:
		r.Pasted = true
		a, err := answers.FromPaste(in.Text("answer"), in.Text("samples"))
		return []scoredAnswer{scoreAnswer(a, maxSamples)}, err
	}
	all, err := experiment.Cached(in, answersKey{}, in.Files, func() ([]answers.Answer, int64, error) { return readAnswers(in) })
	if err != nil {
		return nil, err
	}
	return experiment.Cached(in, scoredAnswersKey{maxSamples}, in.Files, func() (scored []scoredAnswer, size int64, err error) {
		for i, a := range all {
			if err := in.Progress(len(all)+i, 2*len(all)); err != nil {
				return nil, 0, err
			}
			scored, size = append(scored, scoreAnswer(a, maxSamples)), size+12*int64(len(a.Text))
		}
		return scored, size, nil
	})
}

func readAnswers(in *experiment.Input) (all []answers.Answer, size int64, err error) {
	size, err = totalSize(in.Files, maxAnswerMegabytes)
	if err != nil {
		return nil, 0, err
	}
	done := 0
	for _, f := range in.Files {
		warnings, err := read.Records(f, func(r read.Record) error {
			a, err := answers.FromRecord(r)
			if err != nil {
				return err
			}
			all, done = append(all, a), done+len(r.JSON)
			return in.Progress(min(done, int(size)), 2*int(size)) // scoring is the other half
		})
		in.Warn(warnings...)
		if err != nil {
			return nil, 0, err
		}
	}
	return all, size, nil
}

// totalSize refuses files that together pass a limit, before any is read.
func totalSize(files []input.File, megabytes int64) (size int64, err error) {
	for _, f := range files {
		size += f.Size
	}
	if size > megabytes<<20 {
		return 0, text.M("files.too_big_together", "size", (size+1<<20-1)>>20, "limit", megabytes)
	}
	return size, nil
}
