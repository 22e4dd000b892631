package yours

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"groundlab/engine/input"
	"groundlab/engine/lab/internal/experiment"
	"groundlab/engine/logs"
	"groundlab/engine/records"
	"groundlab/engine/support"
	"groundlab/engine/text"
)

// checkedFile is one file's answers, with the words' scores. A record that was skipped
// keeps its place, unchecked.
type checkedFile struct {
	*logs.Answers
	name      string
	numbering numbering
	checked   []*RAGAnswer
}

type checkedFileKey struct{ read, citations, beside string }

// checkFile reads a file, with some fields beside the form's parts, and checks it. It is
// the place-th of so many, by which it reports its progress.
func checkFile(in *experiment.Input, file *records.Reading, fields []string, place, files int) (*checkedFile, error) {
	log := &logs.Answers{Columns: logs.ScoreColumns(file, in.Text("score")), Fields: fields}
	slices.SortFunc(log.Columns, func(a, b logs.ScoreColumn) int { return cmp.Compare(a.Name, b.Name) })
	key := checkedFileKey{in.ReadKey(logs.RAG), in.Text("citations"), fmt.Sprintf("%q %q", log.Columns, fields)}
	return experiment.Cached(in, key, []input.File{file.File()}, func() (*checkedFile, int64, error) {
		const steps = 1000 // of which reading takes a quarter
		progress := func(from, span int) func(done, total int) error {
			return func(done, total int) error { return in.Progress(place*steps+from+span*done/max(total, 1), files*steps) }
		}
		if err := log.Read(file, progress(0, steps/4)); err != nil {
			return nil, 0, err
		}
		in.Warn(log.Warnings...)
		checked, err := checkAnswers(in, file.Name(), log, progress(steps/4, 3*steps/4))
		return checked, 2 * file.File().Size, err
	})
}

// checkAnswers checks those answers that no file in the cache has had.
func checkAnswers(in *experiment.Input, name string, log *logs.Answers, progress func(done, total int) error) (f *checkedFile, err error) {
	f = &checkedFile{Answers: log, name: name}
	f.numbering, err = findNumbering(in, name, log)
	if err != nil {
		return nil, err
	}
	known := map[[2]string]*RAGAnswer{}
	for _, earlier := range experiment.Earlier[*checkedFile](in) {
		for _, a := range earlier.checked {
			if earlier.numbering == f.numbering && !a.Skipped {
				known[[2]string{a.Question, a.Case.Answer}] = a
			}
		}
	}
	bare, dictionary := 0, new(support.Dictionary)
	for i, answer := range log.All {
		a := &RAGAnswer{Answer: answer, Score: math.NaN(), file: f}
		switch earlier := known[[2]string{answer.Question, answer.Case.Answer}]; {
		case answer.Skipped:
			a.digest = logs.KeyOf(answer.Case)
		case earlier != nil && sameCase(earlier.Answer, answer):
			*a, answer.Case = *earlier, earlier.Case // and they share their text
			a.Answer, a.file = answer, f
		default:
			a.digest = logs.KeyOf(answer.Case)
			a.checkByWords(dictionary)
		}
		f.checked = append(f.checked, a)
		if len(a.Contexts) == 0 && !a.Refused && !a.Skipped {
			bare++
		}
		if err := progress(i, len(log.All)); err != nil {
			return nil, err
		}
	}
	if bare > 0 {
		in.Warn(text.M("check-rag.bare", "count", bare))
	}
	return f, nil
}

// sameCase compares the rest of two answers that have one question and one text.
func sameCase(a, b *logs.Answer) bool {
	return a.Reference == b.Reference && a.OneText == b.OneText &&
		slices.Equal(a.Contexts, b.Contexts) && slices.Equal(a.Listed, b.Listed) && slices.Equal(a.Sentences, b.Sentences)
}

// wordsLog is the answers of some files as one log, which numbers them and their fields of labels.
type wordsLog struct {
	*logs.Answers
	checked []*RAGAnswer
}

// pool copies the answers, which then need their keys.
func pool(files ...*checkedFile) wordsLog {
	all := wordsLog{Answers: &logs.Answers{}}
	for _, f := range files {
		for _, checked := range f.checked {
			a := new(*checked)
			if fields := len(all.Labels); fields > 0 {
				a.Answer = new(*a.Answer)
				a.Number, a.Labels = len(all.checked)+1, slices.Clone(a.Labels)
				a.Label.Field += fields
				for i := range a.Labels {
					a.Labels[i].Field += fields
				}
			}
			if !a.Named && len(all.Labels) > 0 {
				a.ID = strconv.Itoa(a.Number)
			}
			all.checked = append(all.checked, a)
		}
		all.Labels = append(all.Labels, f.Labels...)
		all.Add(f.Tally)
	}
	return all
}

func dealKeys(answers []*RAGAnswer) {
	keys := make(logs.Keys, len(answers))
	for _, a := range answers {
		a.Key = keys.Deal(a.digest)
	}
}

// againstField sets the words' scores against one field's labels.
func (all wordsLog) againstField(f faults, field int) (points labelledScores) {
	for _, a := range all.checked {
		if a.Label.Field == field {
			points.add(a.Score, f.of(a.Label))
		}
		for i, s := range a.Scores[:min(len(a.Scores), len(a.Labels))] {
			if a.Labels[i].Field == field {
				points.add(s.Value, f.of(a.Labels[i]))
			}
		}
	}
	return points
}
