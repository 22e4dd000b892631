package yours

import (
	"cmp"
	"embed"
	"math"
	"slices"
	"strings"

	"groundlab/engine/check"
	"groundlab/engine/detect"
	"groundlab/engine/input"
	"groundlab/engine/internal/read"
	"groundlab/engine/lab/internal/experiment"
	"groundlab/engine/logs"
	"groundlab/engine/records"
	"groundlab/engine/stats"
	"groundlab/engine/text"
)

// CheckTextResult is the result of check-text: real answers, scored sentence by
// sentence against the model's other samples.
type CheckTextResult struct {
	AnswerCount   int `metric:"answers"`
	SentenceCount int `metric:"sentences"`
	Skipped       int `metric:"skipped"`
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

// Everything in these files is invented: the people, the places and the labels.
//
//go:embed examples
var examples embed.FS

func checkTextExperiment() experiment.Experiment {
	selection := []string{"ui.answer", "ui.sentence", "ui.lines", "ui.samples-page"} // on the page
	asked := experiment.On("question")
	logged := func(s experiment.Setting) bool {
		return !asked(s) && (experiment.OwnFiles(s) || !experiment.On("answer")(s) && !experiment.On("samples")(s))
	}
	return experiment.Define(experiment.Experiment{
		ID: "check-text", Lab: labID,
		Knobs: append(experiment.Model.Of(
			experiment.With(experiment.Text("answer", "", 50_000), experiment.Multiline, experiment.Resets(append(selection, "question")...)).In(experiment.Shown),
			experiment.With(experiment.Text("samples", "", 500_000), experiment.Multiline, experiment.Resets(append(selection, "question")...)).In(experiment.Shown),
			checkerKnob("scorer", check.UnigramMax),
			experiment.With(experiment.Int("max_samples", 0, 0, 10_000), experiment.Explore(0, 20, 1)).In(experiment.Checker),
			experiment.With(experiment.Text("question", "", 10_000), experiment.Resets(selection...)),
			experiment.With(experiment.Int("asks", 8, 1, 100), experiment.Explore(1, 20, 1)).Needs(asked),
			experiment.With(experiment.Float("ask_temperature", 1, 0, 100, 0.05), experiment.Explore(0, 2, 0.05)).Needs(asked),
			experiment.Seed("sample_seed", 0).Needs(asked),
			positiveKnob().Needs(logged),
		), experiment.Needing(logged, experiment.RecordKnobs(selection...)...)...),
		Accepts: records.Extensions(),
		Recognises: func(f input.File) bool {
			return logs.Resampled.Recognises(f, "samples", "answer") || logs.Resampled.Recognises(f, "samples", "sentences")
		},
		UsesModel:  true,
		Recordings: checkTextRecording,
		Recording:  func(experiment.Knobs) string { return "recordings/check-text.jsonl" },
		Examples: []experiment.Example{
			{Name: "english", Files: experiment.Embedded(examples, "answers-en")},
			{Name: "chinese", Files: experiment.Embedded(examples, "answers-zh")},
		},
	}, nil, runCheckText)
}

func runCheckText(in *experiment.Input) (*CheckTextResult, error) {
	r := &CheckTextResult{}
	log, err := r.scoredLog(in)
	if err != nil {
		return nil, err
	}
	faults, err := findFaults(in, log.Answers, math.Inf(1), log.againstField)
	if err != nil {
		return nil, err
	}
	for _, a := range log.scored {
		r.SentenceCount += len(a.Sentences)
	}
	r.AnswerCount, r.Skipped = len(log.scored), log.Skipped
	r.Sentences = make([]CheckedSentence, 0, r.SentenceCount) // so that the answers' slices of it stay put
	var points labelledScores
	for _, a := range log.scored {
		r.add(a, faults)
		for i, s := range a.scores {
			points.add(s.Value, faults.ofSentence(a.Answer, i))
		}
	}
	if len(points.scores) > 0 {
		if left := r.SentenceCount - len(points.scores); left > 0 {
			in.Warn(text.M("check-text.unlabelled", "count", left))
		}
		r.Separation = newSeparation(in, points.curve(), 1)
	}
	return r, nil
}

func (r *CheckTextResult) add(a scoredAnswer, f faults) {
	number, first := len(r.Answers)+1, len(r.Sentences)
	surprises, tokens := a.Surprises()
	var scores []float64
	for i, score := range a.scores {
		s := CheckedSentence{Answer: number, Number: i + 1, Score: score.Value, Rarest: score.Evidence, Text: a.Sentences[i], Mean: surprises[i].Mean, Tokens: surprises[i].Tokens}
		if fault := f.ofSentence(a.Answer, i); fault != nil {
			s.Label, s.Inaccurate = new(degree(a.Labels[i].Word, *fault)), *fault
		}
		if score.Unscored == nil {
			scores = append(scores, s.Score)
		}
		r.Sentences = append(r.Sentences, s)
	}
	r.Answers = append(r.Answers, CheckedAnswer{
		Number: number, ID: a.ID, SampleCount: len(a.Samples), Tokens: tokens, Score: stats.Mean(scores),
		Text: a.Case.Answer, Sentences: r.Sentences[first:], Samples: a.Samples, Suspect: mostSuspect(r.Sentences[first:]).Number,
	})
}

// degree puts a label in WikiBio's words.
func degree(label string, fault bool) string {
	switch {
	case !fault:
		return "accurate"
	case records.SenseOf(label) == records.Partial:
		return "minor_inaccurate"
	case read.Names{"major_inaccurate"}.Has(label):
		return "major_inaccurate"
	}
	return "inaccurate"
}

// mostSuspect takes the first of equals. A sentence with no token is least.
func mostSuspect(sentences []CheckedSentence) CheckedSentence {
	return slices.MaxFunc(sentences, func(a, b CheckedSentence) int {
		return cmp.Or(cmp.Compare(a.Score, b.Score), cmp.Compare(a.Mean, b.Mean))
	})
}

// scoredLog is a log, and its answers that were not skipped.
type scoredLog struct {
	*logs.Answers
	scored []scoredAnswer
}

type scoredAnswer struct {
	*logs.Answer
	scores []check.Score
}

func (log scoredLog) againstField(f faults, field int) (points labelledScores) {
	for _, a := range log.scored {
		for i, label := range a.Labels {
			if label.Field == field {
				points.add(a.scores[i].Value, f.of(label))
			}
		}
	}
	return points
}

func scoreLog(in *experiment.Input, log *logs.Answers) (scoredLog, error) {
	out := scoredLog{Answers: log}
	for i, answer := range log.All {
		a := *answer
		if a.Skipped {
			continue
		}
		if most := in.Int("max_samples"); most > 0 {
			a.Samples = a.Samples[:min(most, len(a.Samples))]
		}
		scores, err := check.Named(in.Text("scorer")).Score(in, []*check.Case{&a.Case})
		if err := cmp.Or(err, in.Progress(len(log.All)+4*i, 5*len(log.All))); err != nil {
			return out, err
		}
		out.scored = append(out.scored, scoredAnswer{&a, scores[0]})
	}
	return out, nil
}

// scoredLog takes a typed question before files, and files before pasted text.
func (r *CheckTextResult) scoredLog(in *experiment.Input) (scoredLog, error) {
	question, pasted := strings.TrimSpace(in.Text("question")), strings.TrimSpace(in.Text("answer")+in.Text("samples")) != ""
	var log *logs.Answers
	var err error
	switch {
	case question != "":
		if pasted || in.Own {
			in.Warn(text.M("check-text.question_wins"))
		}
		request := briefRequest(question)
		r.Prompt = request.Messages[0].Content
		log, err = askForAnswer(in, request)
	case pasted && !in.Own:
		r.Pasted = true
		log, err = logs.One(check.Case{Answer: in.Text("answer"), Samples: logs.Pieces(in.Text("samples"), true)}, "")
		if err == nil && len(log.All[0].Samples) == 0 {
			err = text.M("answers.paste_samples")
		}
	case pasted:
		in.Warn(text.M("check-text.files_win"))
		fallthrough
	default:
		return scoreFiles(in)
	}
	if err != nil {
		return scoredLog{}, err
	}
	return scoreLog(in, log)
}

type scoredLogKey struct {
	read, scorer string
	maxSamples   int
}

func scoreFiles(in *experiment.Input) (scoredLog, error) {
	files, err := in.Logs(in.Files, logs.Resampled, maxResampledMegabytes, nil)
	if err != nil {
		return scoredLog{}, err
	}
	size, _ := experiment.TotalSize(in.Files, maxResampledMegabytes)
	key := scoredLogKey{in.ReadKey(logs.Resampled), in.Text("scorer"), in.Int("max_samples")}
	log, err := experiment.Cached(in, key.read, in.Files, func() (*logs.Answers, int64, error) {
		log, err := readAnswers(in, files)
		return log, size, err
	})
	if err != nil {
		return scoredLog{}, err
	}
	return experiment.Cached(in, key, in.Files, func() (scoredLog, int64, error) {
		scored, err := scoreLog(in, log)
		return scored, size, err
	})
}
