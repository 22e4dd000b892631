package logs

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"groundlab/engine/check"
	"groundlab/engine/input"
	"groundlab/engine/internal/read"
	"groundlab/engine/records"
	"groundlab/engine/text"
)

// Key names a case by its text, so a label finds its case in any log that has it. It
// starts with a letter, or a spreadsheet would take some keys for numbers.
type Key string

var keyForm = regexp.MustCompile(`^k[0-9a-f]{16}$`)

// Keys deals the keys of one log. A case that repeats gets another key each time,
// since one label must not count as several of a random sample.
type Keys map[Key]int

// Of gives the key of the log's next case.
func (seen Keys) Of(c check.Case) Key {
	key := digest(slices.Concat([]string{c.Question, c.Answer}, c.Contexts)...)
	seen[key]++
	if seen[key] > 1 {
		return digest(string(key), fmt.Sprint(seen[key]))
	}
	return key
}

func digest(parts ...string) Key {
	sum := sha256.New()
	for _, part := range parts {
		sum.Write([]byte(strings.ReplaceAll(strings.TrimSpace(part), "\r\n", "\n") + "\x00"))
	}
	return Key("k" + hex.EncodeToString(sum.Sum(nil)[:8]))
}

// Place gives a case its place in a random order, which does not depend on the other cases.
func (k Key) Place(seed int) string { return string(digest(string(k), fmt.Sprint(seed))) }

// MaxJudgements is the most labels that are read by key. More belong in the log itself.
const MaxJudgements = 20_000

// Judgement is a person's label of one case.
type Judgement struct {
	Key         Key
	Unsupported bool
}

// Judgements are labels in the order in which they were given, each key once.
type Judgements []Judgement

// ParseJudgements reads "KEY:1 KEY:0". Of a key that repeats the last counts, and
// "KEY:" takes a label back.
func ParseJudgements(spelt string) (all Judgements, err error) {
	items := strings.Fields(strings.ReplaceAll(spelt, ",", " "))
	seen := map[string]bool{}
	for _, item := range slices.Backward(items) {
		key, label, found := strings.Cut(item, ":")
		if !found || !keyForm.MatchString(key) || !slices.Contains([]string{"", "0", "1"}, label) {
			return nil, text.M("judgements.bad", "knob", "labels", "item", read.Clip(item))
		}
		if !seen[key] && label != "" {
			all = append(all, Judgement{Key(key), label == "1"})
		}
		seen[key] = true
	}
	slices.Reverse(all)
	return all, nil
}

func (j Judgement) String() string {
	if j.Unsupported {
		return string(j.Key) + ":1"
	}
	return string(j.Key) + ":0"
}

func (all Judgements) String() string {
	items := make([]string, len(all))
	for i, j := range all {
		items[i] = j.String()
	}
	return strings.Join(items, ",")
}

// With adds later labels, and counts the earlier ones that they contradict.
func (all Judgements) With(later Judgements) (both Judgements, changed int) {
	both, at := slices.Clone(all), map[Key]int{}
	for i, j := range all {
		at[j.Key] = i
	}
	for _, j := range later {
		i, known := at[j.Key]
		if !known {
			at[j.Key], both = len(both), append(both, j)
		} else if both[i] != j {
			both[i] = j
			changed++
		}
	}
	return both, changed
}

var judgementForm = &records.Form{Name: "judgements", Parts: []records.Part{{Name: "key", Usual: "key"}, {Name: "label", Usual: "label"}}}

// HoldsJudgements tells the table to_label, however it was saved, by its first key.
func HoldsJudgements(f input.File) bool {
	sheet := records.Glance(f, judgementForm)
	return slices.ContainsFunc(sheet.Fields, func(field *records.Field) bool {
		return strings.EqualFold(field.Path, "key") && keyForm.MatchString(keyIn(sheet.First(field)))
	})
}

func keyIn(cell string) string { return strings.ToLower(strings.TrimSpace(cell)) }

// ReadJudgements reads the rows of such a table that have a label.
func ReadJudgements(f input.File) (all Judgements, warnings []text.Message, err error) {
	goOn := func(int, int) error { return nil }
	file, err := records.Open(f, judgementForm, records.Options{}, goOn)
	if err != nil {
		return nil, nil, err
	}
	if file.Path("label") == "" {
		return nil, nil, text.M("judgements.no_label", "file", f.Name)
	}
	tally, err := file.Each(goOn, func(r *records.Record) error {
		key, label := keyIn(r.Text("key")), strings.TrimSpace(r.Text("label"))
		unsupported, clear := verdictOf(label)
		switch {
		case read.Missing(label):
			return nil
		case !keyForm.MatchString(key):
			return text.M("judgements.bad_key", "key", read.Clip(key))
		case !clear:
			return text.M("judgements.unclear", "label", read.Clip(label))
		case len(all) == MaxJudgements:
			return r.Stop(text.M("judgements.too_many", "limit", MaxJudgements))
		}
		all = append(all, Judgement{Key(key), unsupported})
		return nil
	})
	// Only keys and labels are read, so it does not matter how a spreadsheet encoded the rest.
	return all, slices.DeleteFunc(tally.Warnings, func(w text.Message) bool { return w.ID != "records.skipped" }), err
}

// verdictOf takes 1, 0 and any word that says how an answer is. "Yes" does not.
func verdictOf(label string) (unsupported, clear bool) {
	switch sense := records.SenseOf(label); {
	case sense.YesOrNo():
		_, isNumber := read.Typed(label, true)
		return sense == records.Yes, isNumber || strings.EqualFold(label, "true") || strings.EqualFold(label, "false")
	default:
		return sense != records.Good, sense != records.Unknown
	}
}
