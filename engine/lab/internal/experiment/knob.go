package experiment

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"groundlab/engine/input"
	"groundlab/engine/text"
)

// Kind is the type of a knob's value.
type Kind string

// The kinds of knob. Their values are int, float64, bool, string and string.
const (
	KindInt    Kind = "int"
	KindFloat  Kind = "float"
	KindBool   Kind = "bool"
	KindChoice Kind = "choice"
	KindText   Kind = "text"
)

// Knob declares one setting of an experiment.
type Knob struct {
	Name    string
	Kind    Kind
	Group   Group
	Default any
	// Min and Max bound a number. For text, Max is the most characters.
	Min, Max float64
	Choices  []string

	// Low and High bound the range worth exploring: a slider's ends and a
	// sweep's default values. A knob with neither has no slider.
	Low, High float64
	Step      float64
	Log       bool // explore in ratios, not differences
	Multiline bool

	// Spelled says that links name the value even when it is the default, which
	// a later release may calibrate anew.
	Spelled bool
	// Resets names the knobs that a page returns to their defaults when this
	// one changes.
	Resets []string
	// ModelDefault, unless nil, is the default when the user brings a model: an
	// endpoint on the command line, or a recording among the files.
	ModelDefault any
	// ClassifierDefault is the same for an entailment model, and comes first.
	ClassifierDefault any

	derive func(Knobs, []input.File) any
	needs  []Condition
}

// Int declares a whole number from low to high.
func Int(name string, value, low, high int) Knob {
	return Knob{Name: name, Kind: KindInt, Default: value, Min: float64(low), Max: float64(high)}.with(Explore(float64(low), float64(high), 1))
}

// Float declares a number from low to high, whose slider moves by step.
func Float(name string, value, low, high, step float64) Knob {
	return Knob{Name: name, Kind: KindFloat, Default: value, Min: low, Max: high}.with(Explore(low, high, step))
}

// Rate declares a probability.
func Rate(name string, value float64) Knob { return Float(name, value, 0, 1, 0.01) }

// Seed declares a seed: any whole number that JSON holds exactly.
func Seed(name string, value int) Knob {
	const exact = 1<<53 - 1
	return Knob{Name: name, Kind: KindInt, Default: value, Min: -exact, Max: exact, Step: 1}
}

// Bool declares a switch.
func Bool(name string, value bool) Knob { return Knob{Name: name, Kind: KindBool, Default: value} }

// Choice declares one word out of several.
func Choice(name, value string, choices ...string) Knob {
	return Knob{Name: name, Kind: KindChoice, Default: value, Choices: choices}
}

// Text declares free text of at most maxChars characters.
func Text(name, value string, maxChars int) Knob {
	return Knob{Name: name, Kind: KindText, Default: value, Max: float64(maxChars)}
}

// Option refines a knob's declaration; see [With].
type Option func(*Knob)

// With returns k with the options applied.
func With(k Knob, options ...Option) Knob { return k.with(options...) }

func (k Knob) with(options ...Option) Knob {
	for _, option := range options {
		option(&k)
	}
	return k
}

// Explore narrows the slider. Typed values may still use the whole range.
func Explore(low, high, step float64) Option {
	return func(k *Knob) { k.Low, k.High, k.Step = low, high, step }
}

// LogScale spaces the slider in ratios. Its low end must be above 0.
func LogScale(k *Knob) { k.Log = true }

// Multiline gives a text knob a box of several lines.
func Multiline(k *Knob) { k.Multiline = true }

// Spelled sets [Knob.Spelled].
func Spelled(k *Knob) { k.Spelled = true }

// Resets sets [Knob.Resets].
func Resets(names ...string) Option { return func(k *Knob) { k.Resets = names } }

// WithModel sets [Knob.ModelDefault].
func WithModel(value any) Option { return func(k *Knob) { k.ModelDefault = value } }

// WithClassifier sets [Knob.ClassifierDefault].
func WithClassifier(value any) Option { return func(k *Knob) { k.ClassifierDefault = value } }

// Derived computes the default from the knobs declared before this one and the
// files that the user gave or asked for by an example's name, or else nil.
func Derived(derive func(earlier Knobs, files []input.File) any) Option {
	return func(k *Knob) { k.derive = derive }
}

// Numeric reports whether the knob can be swept.
func (k Knob) Numeric() bool { return k.Kind == KindInt || k.Kind == KindFloat }

// Range says which values the knob takes.
func (k Knob) Range() text.Message {
	return text.M("range."+string(k.Kind), "min", Spell(k.Min), "max", Spell(k.Max), "choices", k.Choices)
}

// Parse reads a value as typed in a link or a command. Its error names the knob
// and its range.
func (k Knob) Parse(typed string) (any, error) {
	word := strings.TrimSpace(typed)
	switch k.Kind {
	case KindInt, KindFloat:
		x, err := strconv.ParseFloat(word, 64)
		if err != nil || !(x >= k.Min && x <= k.Max) { // so written to refuse NaN
			break
		}
		if x == 0 {
			x = 0 // not −0
		}
		if k.Kind == KindFloat {
			return x, nil
		}
		if x == math.Trunc(x) {
			return int(x), nil
		}
	case KindBool:
		word = strings.ToLower(word)
		if word == "true" || word == "false" {
			return word == "true", nil
		}
	case KindChoice:
		if i := slices.IndexFunc(k.Choices, func(c string) bool { return strings.EqualFold(c, word) }); i >= 0 {
			return k.Choices[i], nil
		}
	case KindText:
		if utf8.ValidString(typed) && utf8.RuneCountInString(typed) <= int(k.Max) {
			return typed, nil
		}
	}
	return nil, text.M("knobs.bad", "knob", k.Name, "value", clip(typed), "range", k.Range())
}

var plainExponent = strings.NewReplacer("e+0", "e", "e+", "e")

// Spell writes a knob's value so that [Knob.Parse] reads it back.
func Spell(value any) string {
	switch v := value.(type) {
	case int:
		return strconv.Itoa(v)
	case bool:
		return strconv.FormatBool(v)
	case float64:
		if plain := strconv.FormatFloat(v, 'f', -1, 64); !strings.Contains(plain, "000000") {
			return plain
		}
		return plainExponent.Replace(strconv.FormatFloat(v, 'g', -1, 64)) // a + means a blank in a link
	}
	return value.(string)
}

// clip shortens what the user typed, for quoting in a message.
func clip(typed string) string {
	const most = 40
	if runes := []rune(typed); len(runes) > most {
		return string(runes[:most]) + "…"
	}
	return strings.ToValidUTF8(typed, "�")
}
