package logs

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"groundlab/engine/fmath"
	"groundlab/engine/internal/answer"
	"groundlab/engine/internal/read"
	"groundlab/engine/records"
	"groundlab/engine/text"
)

// Sampled is problems with a model's solutions. A record holds all of a problem's, as
// search-and-learn and Qwen's evaluator write them, or one, or none. Qwen's "gt" has
// lost its units, and so ranks below "answer".
var Sampled = &records.Form{Name: "samples", Parts: []records.Part{
	{Name: "problem", Usual: "problem, question, 题目, 问题"},
	{Name: "answer", Usual: "answer, gt, ground_truth, gold, target, 答案"},
	{Name: "completions", List: true, Usual: "completions completion, code, responses response generations generation outputs output 解答"},
	{Name: "steps", List: true, Usual: "steps"},
	{Name: "scores", AnyOf: true, List: true, Usual: "scores, pred_score, score, rewards reward, 分数"},
	{Name: "correct", List: true, Usual: "correct is_correct"},
	{Name: "id", AnyOf: true, Usual: "unique_id, id, idx"},
	{Name: "prompt", Usual: "prompt", Minor: true},
	{Name: "gt", Usual: "gt", Minor: true},
	{Name: "solution", Usual: "solution", Minor: true},
	{Name: "finish_reason", List: true, Usual: "finish_reason finish_reasons", Minor: true},
	{Name: "completion_tokens", List: true, Usual: "completion_tokens", Minor: true},
	{Name: "agg_scores", List: true, Usual: "agg_scores", Minor: true},
	{Name: "filter", Minor: true},
}}

// The limits on the problems that have samples.
const MaxProblems, MaxSamples = 10_000, 1024

// Problems is the problems of some files. Either all have samples or none has.
type Problems struct {
	All []Problem
	records.Tally

	index                    map[string]int
	needSamples, needChances bool
	samples, unsolved        int     // unsolved counts records
	scores, outside          int     // outside of 0 to 1
	largest                  float64 // of the scores' sizes
	rewards                  bool    // the scores' field is one that holds logits
}

// SetsProblems refuses a file that has neither solutions nor problems for a model to solve.
func SetsProblems(file *records.Reading) error {
	graded := file.Path("scores")+file.Path("correct") != ""
	if file.Path("steps") != "" || !graded && file.Path("problem")+file.Path("prompt") != "" {
		return nil
	}
	return file.Need("completions")
}

// ReadProblems reads the files' problems, and grades their samples.
func ReadProblems(files []*records.Reading, progress func(done, total int) error) (*Problems, error) {
	// What a record without samples, or a score of −3, means depends on the rest.
	// Where it is the odd one out, a second reading skips it.
	set := &Problems{}
	err := set.read(files, progress)
	logits := set.outside > 0 && (set.rewards || 5*set.outside >= set.scores)
	if err == nil && (set.samples > 0 && set.unsolved > 0 || set.outside > 0 && !logits) {
		set = &Problems{needSamples: set.samples > 0, needChances: !logits}
		err = set.read(files, progress)
	}
	if logits {
		set.squash()
	}
	for i := 0; i < len(set.All) && err == nil; i++ {
		set.All[i].Grade()
		err = progress(i, len(set.All))
	}
	return set, err
}

func (set *Problems) read(files []*records.Reading, progress func(done, total int) error) error {
	set.index = map[string]int{}
	for _, file := range files {
		var filter *string // a harness repeats its solutions for each filter
		tally, err := file.Each(progress, func(r *records.Record) error {
			filter = cmp.Or(filter, new(r.Text("filter")))
			if r.Text("filter") != *filter {
				return nil
			}
			return set.add(r)
		})
		if err != nil {
			return err
		}
		set.Add(tally)
		set.rewards = set.rewards || read.Names{"pred_score", "rewards", "reward"}.Has(file.Path("scores"))
	}
	return nil
}

func (set *Problems) add(r *records.Record) error {
	id, question, right := r.Text("id"), r.Text("problem"), set.rightAnswer(r)
	if id+question == "" {
		question = r.Text("prompt")
	}
	samples, several := readSamples(r)
	if !several && id+question == "" {
		r.Lacks("problem")
	}
	if err := cmp.Or(r.Err(), set.oddOneOut(r, samples)); err != nil {
		return err
	}
	// Shards of a run repeat a problem, so equal problems are joined. The text
	// goes first, since an id may be the sample's.
	key := cmp.Or(question, id)
	at, seen := set.index[key]
	if !seen || key == "" {
		at, set.index[key] = len(set.All), len(set.All)
		set.All = append(set.All, Problem{ID: id, Text: question})
	}
	p := &set.All[at]
	p.Answer = cmp.Or(p.Answer, right)
	if right != "" && right != p.Answer && !answer.Same(answer.Parse(right), answer.Parse(p.Answer)) {
		return r.Stop(text.M("samples.two_answers", "answer", read.Clip(right), "earlier", read.Clip(p.Answer)))
	}
	p.Samples = append(p.Samples, samples...)
	set.count(samples)
	if len(p.Samples) > MaxSamples || len(set.All) > MaxProblems && set.samples > 0 {
		return r.Stop(text.M("samples.too_many", "problems", MaxProblems, "samples", MaxSamples))
	}
	return nil
}

func (set *Problems) rightAnswer(r *records.Record) string {
	given, worked := r.Text("answer"), r.Text("solution")
	_, isNumber := read.Typed(given, true)
	switch letter := r.Text("gt"); {
	case len(letter) == 1 && letter >= "A" && letter <= "Z": // of a multiple choice, "answer" may be an index
		return letter
	case r.Value("answer").Nested: // a list of its parts
		given = strings.ReplaceAll(given, "\n", ", ")
	case read.Names{"NA", "N/A", "NaN", "null"}.Has(given):
		given = ""
	case r.DecimalCommas() && isNumber && strings.ContainsAny(given, ".,") && strings.Count(given, ",") < 2:
		r.Number("answer") // 1.200 is ambiguous
		written := given
		given = strings.NewReplacer(".", "", ",", ".").Replace(given)
		if !slices.ContainsFunc(set.Warnings, func(w text.Message) bool { return w.ID == "samples.decimal_comma" }) {
			set.Warnings = append(set.Warnings, text.M("samples.decimal_comma", "file", r.Name(), "written", written, "read", given))
		}
	}
	if given == "" && (strings.Contains(worked, `\boxed`) || strings.Contains(worked, "####")) {
		given = worked
	}
	return answer.Reference(given)
}

func isLogit(score float64) bool { return score < 0 || score > 1 }

// oddOneOut refuses, on a second reading, a record that is unlike the rest.
func (set *Problems) oddOneOut(r *records.Record, samples []Sample) error {
	if len(samples) == 0 && set.needSamples {
		r.Lacks("completions")
	}
	for _, s := range samples {
		if at := slices.IndexFunc(s.Scores, isLogit); at >= 0 && set.needChances {
			return text.M("samples.score", "value", s.Scores[at])
		}
	}
	return r.Err()
}

func (set *Problems) count(samples []Sample) {
	if len(samples) == 0 {
		set.unsolved++
	}
	set.samples += len(samples)
	for _, s := range samples {
		for _, score := range s.Scores {
			if isLogit(score) {
				set.outside++
			}
			set.scores, set.largest = set.scores+1, max(set.largest, math.Abs(score))
		}
	}
}

// squash turns logits into chances. Large ones are first scaled down together,
// or the sigmoid would round them to 1 and tie them.
func (set *Problems) squash() {
	set.Warnings = append(set.Warnings, text.M("samples.logits"))
	scale := min(1, 20/set.largest)
	for _, p := range set.All {
		for _, s := range p.Samples {
			for i, logit := range s.Scores {
				s.Scores[i] = 1 / (1 + fmath.Exp(-logit*scale))
			}
		}
	}
}
