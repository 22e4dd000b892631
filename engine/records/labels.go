package records

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"groundlab/engine/internal/read"
	"groundlab/engine/internal/words"
	"groundlab/engine/text"
)

// Sense is what a label, or a field's name, says of an answer.
type Sense int8

// The senses. Yes and No take theirs from the name of their field.
const (
	Unknown Sense = iota
	Yes
	No
	Good
	Bad
	Partial
)

// vocabulary is the one list of labels and grades. C, I, P and N are Inspect's.
var vocabulary = sync.OnceValue(func() map[string]Sense {
	senses := map[string]Sense{}
	for sense, words := range map[Sense]string{
		Yes: "true t yes y 是 真 对",
		No:  "false f no n 否 假 错",
		Good: `c correct correctness right accurate acc accuracy em exactmatch ok good pass passed success successful
			supported faithful faithfulness grounded groundedness factual consistent ✓ ✔ ✅ 正确 通过 有依据 属实`,
		Bad: `i incorrect wrong inaccurate majorinaccurate error bad fail failed failure hallucinated hallucination
			unsupported unfaithful ungrounded nonfactual inconsistent ✗ ✘ ❌ 错误 不正确 不通过 幻觉 无依据`,
		Partial: "p partial minorinaccurate",
	} {
		for word := range strings.FieldsSeq(words) {
			senses[word] = sense
		}
	}
	return senses
})

// SenseOf looks a label up, whatever its case and punctuation. 1 is Yes and 0 is No.
func SenseOf(label string) Sense {
	const longest = 30
	label = strings.TrimSpace(label)
	if len(label) > longest {
		return Unknown
	}
	if x, isNumber := read.Typed(label, true); isNumber {
		switch x {
		case 1:
			return Yes
		case 0:
			return No
		case 0.5:
			return Partial
		}
		return Unknown
	}
	if folded := read.Fold(label); folded != "" {
		label = folded
	}
	return vocabulary()[label]
}

// Grade is 1 for a word that says yes or that an item went well, 0 for the
// opposite, and a half for partial credit.
func Grade(label string) (grade float64, ok bool) {
	sense := SenseOf(label)
	return [...]float64{Yes: 1, Good: 1, Partial: 0.5}[sense], sense != Unknown
}

// Same sees through spelling: TRUE is 1, 2 is 2.0, and Pass is pass.
func Same(a, b string) bool {
	a, b = strings.TrimSpace(a), strings.TrimSpace(b)
	if strings.EqualFold(a, b) {
		return true
	}
	x, errA := strconv.ParseFloat(a, 64)
	y, errB := strconv.ParseFloat(b, 64)
	if errA == nil && errB == nil {
		return x == y
	}
	return SenseOf(a).YesOrNo() && SenseOf(a) == SenseOf(b)
}

// YesOrNo reports whether a label needs its field's name to mean anything.
func (s Sense) YesOrNo() bool { return s == Yes || s == No }

// Opposite swaps Good and Bad, and is Unknown for the others.
func (s Sense) Opposite() Sense { return [...]Sense{Good: Bad, Bad: Good, Partial: Unknown}[s] }

// SenseIn is Good or Bad if a label's word says so, or the name of its field.
func SenseIn(field, label string) Sense {
	switch sense := SenseOf(label); sense {
	case Yes:
		return senseOfName(field)
	case No:
		return senseOfName(field).Opposite()
	case Partial:
		return Bad
	default:
		return sense
	}
}

// neutralWords say whose verdict a field holds, or on what, and leave its sense alone.
const neutralWords = "is was has answer response output prediction pred human judge llm model gold label labels verdict " +
	"score scores result results eval meta metadata final fully factually 回答 答案 人工"

// senseOfName says what a yes means in a field such as answer_correct, isHallucinated
// or no_error. It is Good, Bad or Unknown. A good word names a topic as often as a
// verdict, as in accuracy_issue, so beside an unknown word it settles nothing.
func senseOfName(path string) (sense Sense) {
	var spaced []rune
	for _, r := range path {
		if unicode.IsUpper(r) && len(spaced) > 0 && unicode.IsLower(spaced[len(spaced)-1]) {
			spaced = append(spaced, ' ')
		}
		spaced = append(spaced, r)
	}
	name := strings.NewReplacer("是否", " ", "exact_match", "em").Replace(strings.ToLower(string(spaced)))
	negated, praised, qualified := false, false, false
	for word := range strings.FieldsFuncSeq(name, func(r rune) bool { return !unicode.IsLetter(r) }) {
		switch own := vocabulary()[word]; {
		case slices.Contains([]string{"no", "not", "non", "without", "free", "absent"}, word):
			negated = !negated
		case len(word) == 1 || words.Among(word, neutralWords):
		case own != Good && own != Bad:
			qualified = true
		case sense == own.Opposite(): // as in correct_or_wrong
			return Unknown
		default:
			sense, praised = own, own == Good
		}
	}
	if praised && qualified {
		return Unknown
	}
	if negated {
		return sense.Opposite()
	}
	return sense
}

func isNone(label string) bool { return strings.EqualFold(label, "none") }

// Labels is the different labels of one field.
type Labels struct {
	File, Field string
	Words       []string
	// Typed is the fields knob, which may name values that are no labels.
	Typed Pairs
}

// Labels starts the list of a part's labels.
func (r *Reading) Labels(part string) *Labels {
	return &Labels{File: r.Name(), Field: r.Path(part), Typed: r.Typed}
}

// Note adds a record's label, and returns it as it was first spelled, or "" if it is missing.
func (l *Labels) Note(r *Record, label string) string {
	label = strings.TrimSpace(label)
	if read.Missing(label) && !isNone(label) || l.Typed.Unlabelled(label) {
		return ""
	}
	if i := slices.IndexFunc(l.Words, func(word string) bool { return strings.EqualFold(word, label) }); i >= 0 {
		return l.Words[i]
	}
	if len(l.Words) == MaxValues {
		r.Fail(r.Stop(text.M("labels.too_many", "field", read.Clip(l.Field), "limit", MaxValues)))
		return ""
	}
	l.Words = append(l.Words, strings.Clone(label))
	return l.Words[len(l.Words)-1]
}

// Given lists the labels that say something. "none" does, as in none, minor and major.
// But beside both yes and no it is Python's word for a missing label.
func (l Labels) Given() []string {
	others := slices.DeleteFunc(slices.Clone(l.Words), isNone)
	if len(others) != 1 && !slices.ContainsFunc(others, func(word string) bool { return !SenseOf(word).YesOrNo() }) {
		return others
	}
	return l.Words
}

// Pick finds the labels that the positive knob names: one, or several with commas
// between them. Yes or no may be absent, as a class with no records.
func (l Labels) Pick(positive string) (picked []string, err error) {
	given, wanted := l.Given(), []string{positive}
	names := func(word string) func(string) bool { return func(label string) bool { return Same(label, word) } }
	if !slices.ContainsFunc(given, names(positive)) {
		wanted = strings.FieldsFunc(positive, func(r rune) bool { return r == ',' || r == '，' })
	}
	yesOrNo := !slices.ContainsFunc(given, func(label string) bool { return !SenseOf(label).YesOrNo() })
	for _, word := range wanted {
		if !slices.ContainsFunc(given, names(word)) && !(yesOrNo && SenseOf(word).YesOrNo()) {
			return nil, Ask(text.M("labels.no_positive", "file", l.File, "field", read.Clip(l.Field), "positive", read.Clip(strings.TrimSpace(word))), "positive", given)
		}
	}
	picked = slices.DeleteFunc(slices.Clone(given), func(label string) bool { return !slices.ContainsFunc(wanted, names(label)) })
	return picked, l.AskStrays(picked)
}

// AskStrays asks about unknown labels, such as "pending" or -1, beside both a yes and a no, or
// both a good word and a bad one. Those picked, and the steps of a scale from 0, are labels.
func (l Labels) AskStrays(picked []string) error {
	var strays []string
	var has [Partial + 1]bool
	for _, label := range l.Words {
		has[SenseOf(label)] = true
		x, isNumber := read.Typed(label, true)
		onScale := isNumber && 0 <= x && x < float64(len(l.Words))
		if SenseOf(label) == Unknown && !onScale && !isNone(label) && !slices.Contains(picked, label) {
			strays = append(strays, label)
		}
	}
	if has[Yes] && has[No] || has[Good] && has[Bad] {
		return l.Typed.AskMissing(l.File, l.Field, strays)
	}
	return nil
}

// Faults says of each label whether it marks an error. The positive knob names those
// that do. Without it the labels' own words say so, or the field's name. Where a bare 1
// or 0 is left, it takes 1 for the error and reports that as assumed.
func (l Labels) Faults(positive string) (faults map[string]bool, assumed bool, err error) {
	faults = map[string]bool{}
	name, given := senseOfName(l.Field), l.Given()
	known := !slices.ContainsFunc(given, func(label string) bool { return SenseOf(label) < Good && !isNone(label) })
	picked, err := l.Pick(positive)
	if strings.TrimSpace(positive) != "" && len(given) > 0 && (err == nil || !known) {
		for _, label := range given {
			faults[label] = slices.Contains(picked, label) || SenseOf(label) == Partial
		}
		return faults, false, err
	}
	for _, label := range given {
		switch sense := SenseOf(label); {
		case sense.YesOrNo():
			faults[label] = (sense == Yes) != (name == Good)
			assumed = assumed || name == Unknown
		case sense == Unknown && !isNone(label):
			unclear := text.M("labels.unclear", "file", l.File, "field", read.Clip(l.Field), "label", read.Clip(label))
			return nil, false, cmp.Or[error](l.AskStrays(nil), Ask(unclear, "positive", given))
		default:
			faults[label] = sense == Bad || sense == Partial
		}
	}
	return faults, assumed, nil
}

// Ask asks which label marks an error.
func (l Labels) Ask() Question {
	candidates := slices.Clone(l.Given())
	if len(candidates) == 1 && SenseOf(candidates[0]).YesOrNo() {
		candidates = []string{"1", "0"}
	}
	return Ask(text.M("labels.which", "file", l.File, "field", read.Clip(l.Field)), "positive", candidates)
}
