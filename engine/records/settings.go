package records

import (
	"slices"
	"strings"

	"groundlab/engine/internal/read"
	"groundlab/engine/text"
)

// The names in the fields knob that say how to read a file, and not where a part lies.
const (
	// RecordsSetting is the list that holds the records.
	RecordsSetting = "records"
	// MissingSetting lists the values that stand for no label, with bars between them.
	MissingSetting = "missing"
	// YesSetting is good or bad: what a yes means in a field whose name does not say.
	YesSetting = "yes"
	// RowsSetting is chunks or answers: what each row of a RAG log holds.
	RowsSetting = "rows"
)

var settings = []string{RecordsSetting, MissingSetting, YesSetting, RowsSetting}

// Choose gives the value of a setting, and asks for it unless it is one of some words.
func (p Pairs) Choose(setting string, why text.Message, words ...string) (string, error) {
	if value, _ := p.Get(setting); slices.Contains(words, strings.ToLower(value)) {
		return strings.ToLower(value), nil
	}
	q := ask(why, "fields", "fields="+setting, words, func(word string) string { return p.With(setting, word).String() })
	for i, word := range words {
		q.Choices[i].Label = text.M("setting." + word)
	}
	return "", q
}

// Unlabelled reports whether the user has said that a value stands for no label.
func (p Pairs) Unlabelled(label string) bool {
	values, _ := p.Get(MissingSetting)
	return values != "" && Pair{Value: values}.admits(label)
}

// AskMissing asks whether some stray values of a field are labels, unless the user has said.
func (p Pairs) AskMissing(file, field string, strays []string) error {
	if _, said := p.Get(MissingSetting); said || len(strays) == 0 {
		return nil
	}
	all := strings.Join(strays, "|")
	why := text.M("labels.strays", "file", file, "field", read.Clip(field), "values", clipAll(strays))
	return Question{text.M("labels.set_missing", "why", why, "values", all), why, []Choice{
		{text.M("setting.unlabelled"), "fields", p.With(MissingSetting, all).String()},
		{text.M("setting.labelled"), "fields", p.With(MissingSetting, "").String()},
	}}
}
