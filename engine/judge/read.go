package judge

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"groundlab/engine/internal/read"
	"groundlab/engine/records"
	"groundlab/engine/text"
)

// maxVerdicts is the most different verdicts, which holds a scale of 0 to 10 in halves.
const maxVerdicts = 30

// Form is a judge's verdict on every record, and a person's on some.
var Form = &records.Form{Name: "verdicts", Summed: true, Parts: []records.Part{
	{Name: "verdict", Needed: true, Usual: "verdict, judge_verdict llm_verdict llm_label llm_judge, judge"},
	{Name: "human", Usual: "human human_label human_verdict"},
	{Name: "verdict_swapped", Usual: "verdict_swapped"},
	{Name: "length_a", Usual: "length_a"},
	{Name: "length_b", Usual: "length_b"},
}}

// Read reads a file of that form.
func Read(file *records.Reading, progress func(done, total int) error) (s *Sheet, err error) {
	if file.Path("length_a")+file.Path("length_b") != "" {
		if err := cmp.Or(file.Need("length_a"), file.Need("length_b")); err != nil {
			return nil, err
		}
	}
	s = &Sheet{Names: []string{"A", "B"}, bySpelling: map[string]Verdict{}}
	if s.turned, err = opposed(file); err != nil {
		return nil, err
	}
	s.Tally, err = file.Each(progress, func(r *records.Record) error {
		item := Item{s.verdict(r, "verdict"), s.verdict(r, "human"), s.verdict(r, "verdict_swapped"), longerOf(length(r, "length_a"), length(r, "length_b"))}
		if item.Judge == Blank {
			r.Lacks("verdict")
		}
		if r.Err() == nil {
			s.Items = append(s.Items, item)
		}
		return r.Err()
	})
	if err != nil {
		return nil, err
	}
	return s, s.checkWords(file)
}

// length refuses 1.339, which is a count with its thousands set off.
func length(r *records.Record, part string) float64 {
	x, cell := r.Number(part), r.Value(part).Text
	if _, decimals, _ := strings.Cut(cell, "."); len(decimals) == 3 && x >= 1 && x > math.Floor(x) {
		r.Fail(r.Stop(text.M("read.ambiguous_number", "column", read.Clip(r.Path(part)), "value", read.Clip(cell))))
	}
	return x
}

func (s *Sheet) verdict(r *records.Record, part string) Verdict {
	value := r.Value(part)
	cell := strings.TrimSpace(value.Text)
	if read.Missing(cell) || r.Typed.Unlabelled(cell) {
		return Blank
	}
	if s.turned && part == "human" {
		cell = opposite(r.Reading, cell)
	}
	if v, seen := s.bySpelling[cell]; seen {
		return v
	}
	v := s.Find(cell)
	if v == Blank && (len(s.Names) == maxVerdicts+2 || value.Nested) {
		r.Fail(r.AskFor(part, text.M("verdicts.too_many", "field", read.Clip(r.Path(part)), "limit", maxVerdicts), r.Paths((*records.Field).Splits)))
		return Blank
	}
	if v == Blank {
		v, s.Names = Verdict(len(s.Names)), append(s.Names, strings.Clone(cell))
	}
	s.bySpelling[strings.Clone(cell)] = v
	return v
}

// Find returns the verdict that a word spells, or Blank.
func (s *Sheet) Find(word string) Verdict {
	wanted := meaning(word)
	return Verdict(slices.IndexFunc(s.Names, func(name string) bool { return meaning(name) == wanted }))
}

// meaning sees through spelling: [[A]] is model_a and model_1, PASS is 1, and 4.0 is 4.
func meaning(word string) string {
	word = strings.Trim(word, " []*.")
	if grade, isGrade := records.Grade(word); isGrade && grade != 0.5 {
		return strconv.FormatBool(grade == 1)
	}
	if x, ok := read.Typed(word, true); ok {
		return strconv.FormatFloat(x, 'g', -1, 64)
	}
	switch word {
	case "A>B", "A>>B":
		return "a"
	case "B>A", "B>>A":
		return "b"
	}
	folded := read.Fold(word)
	for _, noun := range []string{"model", "response", "answer", "output", "assistant", "回答"} {
		switch strings.TrimPrefix(folded, noun) {
		case "a", "1":
			return "a"
		case "b", "2":
			return "b"
		}
	}
	if (read.Names{"tie", "draw", "equal", "tie (bothbad)", "A=B", "平局"}).Has(folded) {
		return "tie"
	}
	return cmp.Or(folded, word)
}

// Used lists the verdicts that the judge or people gave, in the order of their names.
func (s *Sheet) Used() []Verdict {
	used := s.given(func(item Item) Verdict { return item.Judge })
	used = append(used, s.given(func(item Item) Verdict { return item.Human })...)
	slices.SortFunc(used, func(v, w Verdict) int {
		x, _ := read.Typed(s.Names[v], true)
		y, _ := read.Typed(s.Names[w], true)
		return cmp.Or(cmp.Compare(x, y), cmp.Compare(meaning(s.Names[v]), meaning(s.Names[w])))
	})
	return slices.Compact(used)
}

func (s *Sheet) given(by func(Item) Verdict) (verdicts []Verdict) {
	for _, item := range s.Items {
		if v := by(item); v != Blank && !slices.Contains(verdicts, v) {
			verdicts = append(verdicts, v)
		}
	}
	return verdicts
}

// Spell gives the names of some verdicts.
func (s *Sheet) Spell(verdicts []Verdict) (names []string) {
	for _, v := range verdicts {
		names = append(names, s.Names[v])
	}
	return names
}

// checkWords refuses two columns in different vocabularies, which would pass for
// a judge that is always wrong, and asks about labels that may be none.
func (s *Sheet) checkWords(file *records.Reading) error {
	byJudge := s.given(func(item Item) Verdict { return item.Judge })
	byPeople := s.given(func(item Item) Verdict { return item.Human })
	shared := slices.ContainsFunc(byPeople, func(v Verdict) bool { return slices.Contains(byJudge, v) })
	ofPairs := slices.Min(byJudge) <= B
	switch {
	case len(byPeople) == 0:
		s.Warnings = append(s.Warnings, text.M("verdicts.no_labels", "file", file.Name()))
	case !shared && len(byJudge)+len(byPeople) > 2:
		return text.M("verdicts.other_words", "file", file.Name(), "judge", s.Spell(byJudge), "human", s.Spell(byPeople))
	}
	if s.turned {
		s.Warnings = append(s.Warnings, text.M("verdicts.turned", "file", file.Name(), "human", read.Clip(file.Path("human")), "judge", read.Clip(file.Path("verdict"))))
	}
	if !ofPairs && file.Path("verdict_swapped")+file.Path("length_a") != "" {
		s.Warnings = append(s.Warnings, text.M("verdicts.not_pairs", "file", file.Name(), "judge", s.Spell(byJudge)))
	}
	return file.Typed.AskMissing(file.Name(), file.Path("human"), s.strays(byJudge, byPeople))
}
