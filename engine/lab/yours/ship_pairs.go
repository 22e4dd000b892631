package yours

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"groundlab/engine/check"
	"groundlab/engine/input"
	"groundlab/engine/internal/read"
	"groundlab/engine/lab/internal/experiment"
	"groundlab/engine/logs"
	"groundlab/engine/records"
	"groundlab/engine/stats"
	"groundlab/engine/text"
)

// pair is one question, with its old answer and its new one.
type pair struct {
	answers     [2]*RAGAnswer
	item, group string
	// same says that nothing changed, so that the two cannot differ whatever their label.
	same bool
	// silent says of each answer whether it fails to answer.
	silent [2]bool
}

func (p pair) scored() bool { return p.answers[0].Unscored == nil && p.answers[1].Unscored == nil }

// pairedLogs is all of ship's work that neither the threshold nor the given labels change.
type pairedLogs struct {
	versions      [2]logs.Version
	sources       [2]text.Message
	names, splits []string
	by            string
	// pairs are in the order of labelling: random, but that the unchanged come last.
	pairs     []pair
	unmatched []unmatchedRow
	// unanswered is each version's share of silent and unusable answers, and missing the share of the old one's questions that the new log lacks.
	unanswered [2]float64
	missing    float64
	// sides has each version's paired answers, answers all of them, and distinct an unchanged one once.
	sides                      [2][]*RAGAnswer
	answers, distinct, toLabel []*RAGAnswer
	byKey                      map[logs.Key]*RAGAnswer
	faults                     faults
	columns                    []column
	// stopped is why some answers are pending.
	stopped error
}

type unmatchedRow struct {
	Version  string     `json:"version"`
	File     string     `json:"file"`
	Record   int        `json:"record"`
	ID       *string    `json:"id"`
	Question string     `json:"question"`
	Cause    logs.Cause `json:"cause"`
}

func (p *pairedLogs) unmatchedRows() experiment.Table {
	return experiment.Rows(len(p.unmatched), func(i int) unmatchedRow { return p.unmatched[i] })
}

// The places in [logs.Answer.Beside] of the fields that ship reads.
const (
	versionField = iota
	itemField
	groupField
)

type pairedLogsKey struct{ knobs string }

func pairVersions(in *experiment.Input) (*pairedLogs, error) {
	key := pairedLogsKey{checkerKey(in) + fmt.Sprintf("%q", []string{in.Text("old"), in.Text("new"), in.Text("version"), in.Text("item"), in.Text("by")})}
	return keptUnlessAsked(in, key, func() (*pairedLogs, int64, error) {
		p := &pairedLogs{byKey: map[logs.Key]*RAGAnswer{}}
		sides, err := p.read(in)
		if err == nil {
			err = p.match(in, sides)
		}
		if err == nil {
			err = p.score(in)
		}
		size, _ := experiment.TotalSize(in.Files, 2*maxLogMegabytes)
		return p, size / 4, err
	})
}

// read checks the two versions' files, and gives each one's answers.
func (p *pairedLogs) read(in *experiment.Input) (sides [2][]*RAGAnswer, err error) {
	readings, err := versionLogs(in)
	if err != nil {
		return sides, err
	}
	p.versions, p.names, err = logs.FindVersions(readings, in.Text("old"), in.Text("new"), in.Text("version"))
	if err != nil {
		return sides, err
	}
	used := slices.Compact([]*records.Reading{p.versions[0].File, p.versions[1].File})
	var files []*checkedFile
	for _, reading := range readings {
		if !slices.Contains(used, reading) {
			in.Skip(reading.File())
		}
	}
	for i, reading := range used {
		fields, err := p.fields(in, reading, used)
		if err != nil {
			return sides, err
		}
		file, err := checkFile(in, reading, fields, i, len(used))
		if err != nil {
			return sides, err
		}
		files = append(files, file)
	}
	all := pool(files...)
	p.faults, err = findFaults(in, all.Answers, check.Words.Threshold, all.againstField)
	for side, v := range p.versions {
		file := files[min(side, len(files)-1)]
		sides[side] = slices.DeleteFunc(slices.Clone(all.checked), func(a *RAGAnswer) bool { return a.file != file || !v.Holds(a.Beside[versionField]) })
		dealKeys(sides[side])
		p.sources[side] = text.M("ship.source", "file", file.name, "n", len(sides[side]))
		if v.Field != "" {
			p.sources[side] = text.M("ship.source_within", "file", file.name, "n", len(sides[side]), "field", read.Clip(v.Field), "value", read.Clip(v.Name))
		}
	}
	return sides, err
}

// versionLogs opens the files. Of two, both must be logs, or the other would be taken to hold both versions.
func versionLogs(in *experiment.Input) ([]*records.Reading, error) {
	readings, err := in.Logs(in.Files, logs.RAG, 2*maxLogMegabytes, nil)
	if len(readings) != 1 || len(in.Files) != 2 {
		return readings, err
	}
	if _, _, alone := logs.FindVersions(readings, in.Text("old"), in.Text("new"), in.Text("version")); alone == nil {
		return readings, nil
	}
	other := slices.DeleteFunc(slices.Clone(in.Files), func(f input.File) bool { return f.Name == readings[0].Name() })
	if len(other) == 0 {
		return readings, nil
	}
	return in.Logs(other, logs.RAG, 2*maxLogMegabytes, nil)
}

// fields spells, as one file does, the fields of the version, the item and the group.
func (p *pairedLogs) fields(in *experiment.Input, file *records.Reading, used []*records.Reading) ([]string, error) {
	fields := []string{versionField: p.versions[0].Field, itemField: "", groupField: ""}
	for _, path := range file.Paths(func(f *records.Field) bool { return f.Splits() && !file.Holds(f) && f.Path != fields[versionField] }) {
		if !slices.Contains(p.splits, path) {
			p.splits = append(p.splits, path)
		}
	}
	if item := strings.TrimSpace(in.Text("item")); !slices.Contains([]string{"", "id", "question", logs.EachRow}, item) {
		f := file.Field(item)
		if f == nil {
			return nil, records.Ask(text.M("ship.no_field", "file", file.Name(), "field", read.Clip(item)), "item", file.Paths((*records.Field).Single))
		}
		fields[itemField] = f.Path
	}
	by := strings.TrimSpace(in.Text("by"))
	switch f := file.Field(by); {
	case by == "":
	case f != nil && f.Single() && f.Values != nil:
		fields[groupField] = f.Path
	case f != nil:
		return nil, records.Ask(text.M("ship.many_groups", "file", file.Name(), "field", read.Clip(by), "limit", records.MaxValues), "by", p.splits)
	case !slices.ContainsFunc(used, func(other *records.Reading) bool { return other.Field(by) != nil }):
		return nil, records.Ask(text.M("ship.no_field", "file", file.Name(), "field", read.Clip(by)), "by", p.splits)
	}
	return fields, nil
}

func (p *pairedLogs) matching(in *experiment.Input, sides [2][]*RAGAnswer) (m logs.Matching, err error) {
	var plain [2][]*logs.Answer
	for side, answers := range sides {
		for _, a := range answers {
			plain[side] = append(plain[side], a.Answer)
		}
	}
	switch item := strings.TrimSpace(in.Text("item")); item {
	case "":
		return logs.MatchUnasked(plain, p.versions)
	case "id":
		m = logs.MatchByID(plain)
	case "question":
		m = logs.MatchByQuestion(plain)
	case logs.EachRow:
		m = logs.MatchByRow(plain)
	default:
		m = logs.MatchBy(item, plain, func(_ int, a *logs.Answer) string { return a.Beside[itemField] })
	}
	if len(m.Pairs) == 0 {
		return m, text.M("matching.none_by", "knob", "item", "item", read.Clip(m.By), "old", p.versions[0].Name, "new", p.versions[1].Name)
	}
	return m, nil
}

// match pairs the answers, lists the rest, and puts the pairs in the order of labelling.
func (p *pairedLogs) match(in *experiment.Input, sides [2][]*RAGAnswer) error {
	m, err := p.matching(in, sides)
	if err != nil {
		return err
	}
	p.by = m.By
	silent := [2]map[*RAGAnswer]bool{silences(sides[0]), silences(sides[1])}
	unanswered, asked, missing := [2]int{}, len(m.Pairs), 0
	for _, match := range m.Pairs {
		older, newer := sides[0][match.At[0]], sides[1][match.At[1]]
		first, second := p.faults.ofAnswer(older.Answer), p.faults.ofAnswer(newer.Answer)
		same := older.Key == newer.Key && (first == nil) == (second == nil) && (first == nil || *first == *second)
		p.pairs = append(p.pairs, pair{[2]*RAGAnswer{older, newer}, match.Item, cmp.Or(older.Beside[groupField], newer.Beside[groupField]), same,
			[2]bool{silent[0][older], silent[1][newer]}})
		for side, a := range []*RAGAnswer{older, newer} {
			if silent[side][a] {
				unanswered[side]++
			}
		}
	}
	for _, left := range m.Left {
		a := sides[left.Side][left.At]
		row := unmatchedRow{[]string{"old", "new"}[left.Side], a.file.name, a.Row, nil, a.Question, left.Cause}
		if a.Named {
			row.ID = &a.ID
		}
		p.unmatched = append(p.unmatched, row)
		switch {
		case left.Cause == logs.OtherUnusable:
			unanswered[1-left.Side]++
			unanswered[left.Side] += int(oneIf(silent[left.Side][a]))
			asked++
		case left.Cause == logs.Alone && left.Side == 0:
			missing++
		}
	}
	p.unanswered, p.missing = [2]float64{stats.Rate(unanswered[0], asked), stats.Rate(unanswered[1], asked)}, stats.Rate(missing, asked+missing)
	if len(m.Left) > 0 {
		in.Warn(text.M("ship.unmatched", "count", len(m.Left), "pairs", len(m.Pairs)))
	}
	// The order goes by the question, so the old version's labels serve again against its next challenger.
	p.pairs = shuffled(p.pairs, in.Int("seed"), func(one pair) logs.Key { return logs.Key(one.item) })
	if n := in.Int("sample"); n > 0 {
		p.pairs = p.pairs[:min(n, len(p.pairs))]
	}
	isSame := func(one pair) bool { return one.same }
	p.pairs = slices.Concat(slices.DeleteFunc(slices.Clone(p.pairs), isSame), slices.DeleteFunc(p.pairs, func(one pair) bool { return !one.same }))
	return nil
}

// score has the chosen checker score the pairs, and lists their answers.
func (p *pairedLogs) score(in *experiment.Input) error {
	for _, one := range p.pairs {
		p.answers = append(p.answers, one.answers[:]...)
	}
	p.answers, p.stopped = checkAgain(in, p.answers)
	if p.stopped != nil && !slices.ContainsFunc(p.answers, (*RAGAnswer).Pending) {
		return p.stopped
	}
	var reasons []*text.Message
	for i := range p.pairs {
		one := &p.pairs[i]
		one.answers = [2]*RAGAnswer(p.answers[2*i:])
		for side, a := range one.answers {
			p.sides[side], p.byKey[a.Key] = append(p.sides[side], a), a
			if side == 0 || !one.same {
				p.distinct = append(p.distinct, a)
			}
			if a.Unscored != nil && !a.Pending() {
				reasons = append(reasons, a.Unscored)
			}
		}
		// Which version comes first is random too, so that its place does not tell it.
		if p.faults.ofAnswer(one.answers[0].Answer) == nil || p.faults.ofAnswer(one.answers[1].Answer) == nil {
			p.toLabel = append(p.toLabel, shuffled(one.answers[:], in.Int("seed"), func(a *RAGAnswer) logs.Key { return a.Key })...)
		}
	}
	p.columns = columnsOf(p.answers)
	warnOfUnscored(in, "ship.unscored", reasons)
	return nil
}
