package grounding

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"groundlab/engine/input"
	"groundlab/engine/internal/read"
	"groundlab/engine/lab/grounding/internal/raglog"
	"groundlab/engine/lab/internal/experiment"
	"groundlab/engine/rng"
	"groundlab/engine/stats"
	"groundlab/engine/support"
	"groundlab/engine/text"
)

// The limits on a log, all of which stays in memory.
const (
	maxRAGAnswers   = 500_000
	maxRAGMegabytes = 512
)

// RAGAnswer is one answer of a log.
type RAGAnswer struct {
	Number                        int // in the log, from 1
	ID, Question, Text, Reference string
	Contexts                      []string
	Sentences                     []RAGSentence
	// Score is its worst sentence's, and NaN if no sentence has one.
	Score float64
	// Diagnosis is "right", "from_memory", "generation_error", "retrieval_miss" or "".
	Diagnosis string

	label raglog.Label
}

// RAGSentence is one sentence of an answer, beside the contexts' nearest.
type RAGSentence struct {
	Text, Evidence string
	Score          float64
	// Conflict is "number", "name" or "negation" if it changes one in its evidence.
	Conflict string

	label raglog.Label
}

// Worst is the index of the first sentence with the answer's score.
func (a *RAGAnswer) Worst() int {
	return max(0, slices.IndexFunc(a.Sentences, func(s RAGSentence) bool { return s.Score == a.Score }))
}

// Shade cuts each sentence from one index up to another, and its evidence, into
// pieces that are plain and suspect in turn, a plain one first.
func (a *RAGAnswer) Shade(from, to int) (sentences, evidence [][]string) {
	contexts := support.New(a.Question, a.Contexts)
	for _, s := range a.Sentences[from:to] {
		f := contexts.Check(s.Text, len(a.Sentences) == 1)
		sentences, evidence = append(sentences, cutAt(s.Text, f.Suspect)), append(evidence, cutAt(f.Evidence, f.Disputed))
	}
	return sentences, evidence
}

func cutAt(whole string, spans []support.Span) (pieces []string) {
	at := 0
	for _, span := range spans {
		if len(pieces) > 0 && whole[at:span.Start] == " " { // neighbours are shaded as one phrase
			pieces[len(pieces)-1] += whole[at:span.End]
			at = span.End
			continue
		}
		pieces, at = append(pieces, whole[at:span.Start], whole[span.Start:span.End]), span.End
	}
	return append(pieces, whole[at:])
}

// checkByWords scores a case with no model. The checker is never given the labels.
func checkByWords(number int, c raglog.Case) *RAGAnswer {
	a := &RAGAnswer{
		Number: number, ID: cmp.Or(c.ID, strconv.Itoa(number)), Question: c.Question, Text: c.Answer, Reference: c.Reference,
		Contexts: c.Contexts, Sentences: make([]RAGSentence, len(c.Sentences)), label: c.Label,
	}
	contexts := support.New(c.Question, c.Contexts)
	for i, sentence := range c.Sentences {
		f := contexts.Check(sentence, len(c.Sentences) == 1)
		a.Sentences[i] = RAGSentence{Text: sentence, Evidence: f.Evidence, Score: f.Score, Conflict: string(f.Conflict)}
	}
	for i, label := range c.Labels {
		a.Sentences[i].label = label
	}
	a.Diagnosis = string(contexts.Diagnose(c.Answer, c.Reference))
	a.takeWorst()
	return a
}

func (a *RAGAnswer) takeWorst() {
	a.Score = math.NaN()
	for _, s := range a.Sentences {
		if cmp.Less(a.Score, s.Score) { // a NaN is the least
			a.Score = s.Score
		}
	}
}

// checkedLog is all that neither the threshold nor the marks change.
type checkedLog struct {
	// answers are in the log's order, and shuffled in a random one.
	answers, worstFirst, shuffled []*RAGAnswer
	// starts counts the sentences before each answer, and lastly all of them.
	starts []int
	curves *RAGCurves
	blame  *RAGBlame
}

func hasPaste(in *experiment.Input) bool {
	return strings.TrimSpace(in.Text("question")+in.Text("contexts")+in.Text("answer")+in.Text("reference")) != ""
}

type (
	ragAnswersKey struct{ encoding read.Encoding }
	checkedLogKey struct {
		ragAnswersKey
		sample, seed int
	}
)

func checkedLogOf(in *experiment.Input, pasted bool) (*checkedLog, error) {
	if pasted {
		c, err := raglog.FromPaste(in.Text("question"), in.Text("contexts"), in.Text("answer"), in.Text("reference"))
		if err != nil {
			return nil, err
		}
		return checkLog(in, []*RAGAnswer{checkByWords(1, c)})
	}
	size, err := totalSize(in.Files, maxRAGMegabytes)
	if err != nil {
		return nil, err
	}
	// A log may be larger than the cache, which then keeps only its newest entry.
	// So the outer entry holds all that a moved threshold or a new mark needs.
	key := checkedLogKey{ragAnswersKey{read.Encoding(in.Text("encoding"))}, in.Int("sample"), in.Int("seed")}
	build := func() (*checkedLog, int64, error) {
		all, err := experiment.Cached(in, key.ragAnswersKey, in.Files, func() ([]*RAGAnswer, int64, error) {
			all, err := readLog(in, key.encoding, size)
			return all, 2 * size, err
		})
		if err != nil {
			return nil, 0, err
		}
		log, err := checkLog(in, all)
		return log, size / 4, err
	}
	if in.Text("checker") == "model" { // its replies are the session's to keep
		log, _, err := build()
		return log, err
	}
	return experiment.Cached(in, key, in.Files, build)
}

func readLog(in *experiment.Input, encoding read.Encoding, size int64) (all []*RAGAnswer, err error) {
	done, empty, bare := 0, 0, 0
	for _, f := range logFiles(in) {
		warnings, err := raglog.Read(f, encoding, func(c raglog.Case) error {
			if len(all) == maxRAGAnswers {
				return text.M("check-rag.too_many", "limit", maxRAGAnswers)
			}
			all = append(all, checkByWords(len(all)+1, c))
			if len(c.Sentences) == 0 {
				empty++
			} else if len(c.Contexts) == 0 {
				bare++
			}
			done += c.Size()
			return in.Progress(min(done, int(size)), int(size))
		})
		if err != nil {
			return nil, err
		}
		in.Warn(warnings...)
	}
	if empty == len(all) {
		return nil, text.M("check-rag.no_answers")
	}
	if empty > 0 {
		in.Warn(text.M("check-rag.empty", "count", empty))
	}
	if bare > 0 {
		in.Warn(text.M("check-rag.bare", "count", bare))
	}
	return all, nil
}

// logFiles passes over the files that are no log, unless none is one.
func logFiles(in *experiment.Input) (logs []input.File) {
	if len(in.Files) == 1 || !slices.ContainsFunc(in.Files, raglog.Recognises) {
		return in.Files
	}
	for _, f := range in.Files {
		if raglog.Recognises(f) {
			logs = append(logs, f)
		} else {
			in.Skip(f)
		}
	}
	return logs
}

// checkLog draws the sample, has the model score it if asked, and sums it up.
func checkLog(in *experiment.Input, all []*RAGAnswer) (log *checkedLog, err error) {
	shuffled := slices.Clone(all)
	rng.Keyed("log order", int64(in.Int("seed"))).Shuffle(len(all), func(i, j int) { shuffled[i], shuffled[j] = shuffled[j], shuffled[i] })
	if n := in.Int("sample"); 0 < n && n < len(all) {
		shuffled = shuffled[:n]
	}
	if in.Text("checker") == "model" {
		shuffled, err = checkByModel(in, shuffled)
		if err != nil {
			return nil, err
		}
	}
	inOrder := func(a, b *RAGAnswer) int { return cmp.Compare(a.Number, b.Number) }
	log = &checkedLog{shuffled: shuffled, starts: []int{0}, answers: slices.SortedFunc(slices.Values(shuffled), inOrder)}
	log.worstFirst = slices.SortedFunc(slices.Values(shuffled), func(a, b *RAGAnswer) int { return cmp.Or(cmp.Compare(b.Score, a.Score), inOrder(a, b)) })
	var blame RAGBlame
	for i, a := range log.answers {
		log.starts = append(log.starts, log.starts[i]+len(a.Sentences))
		blame.add(support.Diagnosis(a.Diagnosis))
	}
	if blame != (RAGBlame{}) {
		log.blame = &blame
	}
	log.curves = ragCurves(in, log.answers)
	return log, nil
}

// labelledScores gathers the points of a curve.
type labelledScores struct {
	scores      []float64
	unsupported []bool
}

func (l *labelledScores) add(score float64, label raglog.Label) {
	if label != raglog.Unlabelled {
		l.scores, l.unsupported = append(l.scores, score), append(l.unsupported, label == raglog.Unsupported)
	}
}

func (l *labelledScores) curve() stats.Curve { return stats.NewCurve(l.scores, l.unsupported) }

func ragCurves(in *experiment.Input, answers []*RAGAnswer) *RAGCurves {
	var whole, sentences, lengths labelledScores
	for _, a := range answers {
		if math.IsNaN(a.Score) {
			continue
		}
		whole.add(a.Score, a.label)
		lengths.add(float64(support.Length(a.Text)), a.label)
		for _, s := range a.Sentences {
			sentences.add(s.Score, s.label)
		}
	}
	if len(whole.scores)+len(sentences.scores) == 0 {
		return nil
	}
	c := &RAGCurves{OfAnswers: whole.curve(), OfSentences: sentences.curve(), OfLength: lengths.curve()}
	auroc := c.OfAnswers.AUROCInterval()
	c.AUROC, c.AUROCLow, c.AUROCHigh = auroc.Value, auroc.Low, auroc.High
	c.AUROCSentence, c.AUROCLength = c.OfSentences.AUROC(), c.OfLength.AUROC()
	if math.IsNaN(c.AUROC) {
		in.Warn(text.M("separation.one_class", "positives", c.OfAnswers.Positives, "negatives", c.OfAnswers.Negatives))
	}
	return c
}
