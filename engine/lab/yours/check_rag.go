package yours

import (
	"embed"
	"slices"

	"groundlab/engine/input"
	"groundlab/engine/lab/internal/experiment"
	"groundlab/engine/lab/yours/internal/helpdesk"
	"groundlab/engine/logs"
	"groundlab/engine/records"
	"groundlab/engine/stats"
	"groundlab/engine/support"
	"groundlab/engine/text"
)

// CheckRAGResult is the result of check-rag: a RAG system's answers, each
// sentence scored against the contexts that were retrieved for it.
type CheckRAGResult struct {
	AnswerCount   int `metric:"answers"`
	SentenceCount int `metric:"sentences"`
	// These count the answers with each outcome but "passed". Skipped records are no answers.
	// FlaggedIfScored is undefined if no answer was scored, so that a gate on it then fails.
	Flagged         int
	FlaggedIfScored float64 `metric:"flagged"`
	Refused         int     `metric:"refused"`
	Unscored        int     `metric:"unscored"`
	Skipped         int     `metric:"skipped"`
	// CorrectedRate is the share of unsupported answers.
	CorrectedRate
	// RAGCurves is nil without labels, RAGBlame without reference answers, and
	// JudgeTrial unless it was asked for.
	*RAGCurves
	*RAGBlame
	*JudgeTrial

	AnswerRows   experiment.Table `table:"answers"`
	SentenceRows experiment.Table `table:"sentences"`
	Labelling
	Citing
	Contest

	// Answers has the most suspect first.
	Answers []*RAGAnswer
	// Marked are those of the given labels that the marks knob stands for.
	Marked logs.Judgements
	// Narrowing is the corrected rate as the labels came in.
	Narrowing []AtLabels
	Checking  Checking
	// Files names those that were read.
	Files  []string
	Pasted bool

	// unknown is the share of the log that the given labels cannot speak for.
	unknown float64
}

// RAGCurves says how well the scores find what people labelled as unsupported.
type RAGCurves struct {
	AUROC         float64 `metric:"auroc"`
	AUROCLow      float64 `metric:"auroc_low"`
	AUROCHigh     float64 `metric:"auroc_high"`
	AUROCSentence float64 `metric:"auroc_sentence"`
	// AUROCLength is what the answers' length in words would score.
	AUROCLength float64 `metric:"auroc_length"`

	OfAnswers, OfSentences, OfLength stats.Curve
}

// RAGBlame counts the answers that have a reference, by whether the answer and the
// contexts hold it.
type RAGBlame struct {
	Right            int `metric:"right"`
	FromMemory       int `metric:"from_memory"`
	GenerationErrors int `metric:"generation_errors"`
	RetrievalMisses  int `metric:"retrieval_misses"`
}

type ragAnswerRow struct {
	ID        string  `json:"id"`
	Score     float64 `json:"score"`
	Number    int     `json:"answer"`
	Flagged   bool    `json:"flagged"`
	Label     *bool   `json:"label"`
	Diagnosis *string `json:"diagnosis"`
	Question  string  `json:"question"`
	Worst     string  `json:"worst_sentence"`
	Outcome   string  `json:"outcome"`
}

type ragSentenceRow struct {
	ID       string  `json:"id"`
	Answer   int     `json:"answer"`
	Number   int     `json:"sentence"`
	Score    float64 `json:"score"`
	Label    *bool   `json:"label"`
	Conflict *string `json:"conflict"`
	Text     string  `json:"text"`
	Evidence string  `json:"evidence"`
}

//go:embed recordings/check-rag.jsonl
var ragRecordings embed.FS

func checkRAGExperiment() experiment.Experiment {
	pasted := func(name string, most int) experiment.Knob {
		return experiment.With(experiment.Text(name, "", most), experiment.Multiline, experiment.Resets("ui.answer", "ui.lines")).In(experiment.Shown)
	}
	logged := func(s experiment.Setting) bool { return experiment.OwnFiles(s) || !hasPaste(s.Knobs) }
	reorders := experiment.Resets("marks", "ui.answer", "ui.lines")
	example := func(name string, lang text.Lang, labelled float64) experiment.Example {
		return experiment.Example{Name: name, Files: func() []input.File {
			return []input.File{input.Bytes("rag-log.jsonl", helpdesk.Log(lang, labelled))}
		}}
	}
	return experiment.Define(experiment.Experiment{
		ID: "check-rag", Lab: labID,
		Knobs: slices.Concat(checkerKnobs("ui.answer", "ui.lines"), []experiment.Knob{
			pasted("question", 50_000), pasted("contexts", 500_000), pasted("answer", 50_000), pasted("reference", 50_000),
			experiment.With(experiment.Int("sample", 0, 0, logs.MaxAnswers), experiment.Explore(0, 200, 10), reorders).In(experiment.Checker).Needs(logged),
			experiment.With(experiment.Seed("seed", 0), reorders).In(experiment.Labels).Needs(logged),
			labelsKnob(),
			experiment.Text("marks", "", 2000).In(experiment.Labels),
			experiment.Bool("trial", false).In(experiment.Checker),
			positiveKnob().Needs(logged),
		}, experiment.Needing(logged, experiment.RecordKnobs("marks", "ui.answer", "ui.lines")...)),
		Accepts:     records.Extensions(),
		Recognises:  func(f input.File) bool { return logs.RAG.Recognises(f, "answer", "contexts") },
		Examples:    []experiment.Example{example("english", text.English, 0.4), example("unlabelled", text.English, 0), example("chinese", text.Chinese, 0.4)},
		TakesLabels: true, TakesCode: checksByCode,
		UsesModel: true, UsesClassifier: true, Recordings: ragRecordings,
		Recording: func(experiment.Knobs) string { return "recordings/check-rag.jsonl" },
	}, nil, runCheckRAG)
}

func runCheckRAG(in *experiment.Input) (*CheckRAGResult, error) {
	r := &CheckRAGResult{Pasted: hasPaste(in.Knobs)}
	if r.Pasted && in.Own {
		in.Warn(text.M("check-rag.files_win"))
		r.Pasted = false
	}
	checked := checkFiles
	if r.Pasted {
		checked = checkPasted
	}
	log, err := checked(in)
	if err != nil {
		return nil, err
	}
	if in.Bool("trial") {
		r.JudgeTrial, err = tryJudge(in)
		if err != nil {
			return nil, err
		}
	}
	r.Answers, r.RAGCurves, r.RAGBlame = log.worstFirst, log.curves, log.blame
	r.AnswerCount, r.SentenceCount, r.Skipped = len(log.answers), log.starts[len(log.answers)], log.skipped
	if err := r.label(in, log); err != nil {
		return nil, err
	}
	r.estimate(log, in.Float("threshold"))
	if log.stopped != nil { // those checked so far are no fair sample
		r.CorrectedRate, r.Narrowing, r.RAGCurves = newCorrectedRate(0, 0, stats.Confusion{}), nil, nil
	}
	r.warnOfGap(in)
	r.Citing, r.Contest, r.Checking = newCiting(in, log.answers), newContest(in, log.answers, log.columns, r.of), newChecking(in, log.answers, log.columns)
	for _, a := range log.answers {
		if !r.Pasted && !slices.Contains(r.Files, a.file.name) {
			r.Files = append(r.Files, a.file.name)
		}
	}
	if log.stopped != nil {
		r.Citing, r.Contest = newCiting(in, nil), Contest{}
	}
	r.tabulate(log, in.Float("threshold"))
	return r, log.stopped
}

func (r *CheckRAGResult) tabulate(log *checkedLog, threshold float64) {
	r.AnswerRows = experiment.Rows(r.AnswerCount, func(i int) ragAnswerRow {
		a := log.worstFirst[i]
		label, outcome := r.of(a), a.Outcome(threshold)
		row := ragAnswerRow{a.ID, a.Score, a.Number, outcome == "flagged", label, wordCell(a.Diagnosis), a.Question, "", outcome}
		if a.Unscored == nil {
			row.Worst = a.Sentences[a.Worst]
		}
		return row
	})
	r.SentenceRows = experiment.Rows(r.SentenceCount, func(i int) ragSentenceRow {
		after, _ := slices.BinarySearch(log.starts, i+1)
		a, at := log.answers[after-1], i-log.starts[after-1]
		s := a.Scores[at]
		return ragSentenceRow{a.ID, a.Number, at + 1, s.Value, log.faults.ofSentence(a.Answer, at), wordCell(s.Conflict), a.Sentences[at], s.Evidence}
	})
}

func wordCell(word string) *string {
	if word == "" {
		return nil
	}
	return &word
}

func (b *RAGBlame) add(d support.Diagnosis) {
	switch d {
	case support.Right:
		b.Right++
	case support.FromMemory:
		b.FromMemory++
	case support.GenerationError:
		b.GenerationErrors++
	case support.RetrievalMiss:
		b.RetrievalMisses++
	}
}
