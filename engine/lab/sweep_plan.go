package lab

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"groundlab/engine/fmath"
	"groundlab/engine/input"
	"groundlab/engine/lab/internal/experiment"
	"groundlab/engine/text"
)

const (
	sweepID        = "sweep"
	defaultSwept   = "factuality"
	maxSweepPoints = 200
	maxRepeats     = 100
)

// sweepOf declares sweep for the experiment that typed names: its knobs are
// of, over, values and repeats, then that experiment's own.
func sweepOf(typed map[string]string) Experiment {
	all := sweepable()
	var ids []string
	for _, e := range all {
		ids = append(ids, e.ID)
	}
	of := experiment.Choice("of", defaultSwept, ids...)
	id, err := of.Parse(typed["of"])
	if err != nil {
		id = defaultSwept
	}
	swept := all[max(0, slices.Index(ids, id.(string)))]
	of.Resets = []string{"over", "values", "repeats", "example", "ui.metric"}
	for _, k := range swept.Knobs {
		of.Resets = append(of.Resets, k.Name) // another experiment may lack them
	}
	values := experiment.With(experiment.Text("values", "", 20*maxSweepPoints), experiment.Derived(func(earlier Knobs, files []input.File) any {
		k, _ := swept.Knob(earlier.Text("over"))
		words := slices.Clone(spread(k))
		if len(files) == 0 { // a menu's entry for the user's files has nothing to read
			words = slices.DeleteFunc(words, func(word string) bool { return word == "files" })
		}
		return strings.Join(words, ",")
	}))
	repeats := experiment.With(experiment.Int("repeats", 1, 1, maxRepeats), experiment.Explore(1, 10, 1))

	e := swept
	e.ID, e.Of, e.Cost = sweepID, swept.ID, nil // planSweep adds up the points' costs
	e.Knobs = append(experiment.Sweep.Of(of, overKnob(swept), values, repeats), swept.Knobs...)
	return experiment.Define(e, nil, func(in *experiment.Input) (*Sweep, error) { return sweep(in, swept) })
}

// overKnob offers the numbers, and then the switches and menus.
func overKnob(swept Experiment) Knob {
	var numbers, others []string
	for _, k := range swept.Knobs {
		if k.Numeric() {
			numbers = append(numbers, k.Name)
		} else if k.Kind != Text {
			others = append(others, k.Name)
		}
	}
	over := experiment.With(experiment.Choice("over", "", append(numbers, others...)...), experiment.Resets("values"))
	if slices.Contains(numbers, "k") {
		over.Default = "k"
	} else if len(over.Choices) > 0 {
		over.Default = over.Choices[0]
	}
	return over
}

// spread picks round values across the range that is worth exploring, or lists
// all that a switch or a menu has.
func spread(k Knob) []string {
	if k.Kind == Bool {
		return []string{"false", "true"}
	}
	if k.Kind == Choice {
		return k.Choices
	}
	intervals := 10
	low, high := k.Low, k.High
	if low == high { // a seed
		high = low + float64(intervals)
	} else if k.Kind == Int && !k.Log && high-low <= 16 {
		intervals = int(high - low) // so few that none need be left out
	}
	var values []string
	for i := range intervals + 1 {
		share := float64(i) / float64(intervals)
		x := low + float64(share*(high-low))
		digits := 12
		if k.Log {
			x, digits = low*fmath.Pow(high/low, share), 2
		} else if k.Step > 0 {
			x = math.Round(x/k.Step) * k.Step
		}
		x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'g', digits, 64), 64)
		if k.Kind == Int {
			x = math.Round(x)
		}
		values = append(values, experiment.Spell(min(max(x, k.Min), k.Max)))
	}
	return slices.Compact(values)
}

// planSweep gives the swept experiment's knobs for each run, so that a bad value
// or too much work is refused before any starts. It goes through all the values
// with one seed before the next, since they can share that seed's world.
func planSweep(in *experiment.Input, swept Experiment, over Knob) ([]Knobs, error) {
	words := strings.FieldsFunc(in.Text("values"), func(r rune) bool { return strings.ContainsRune(",;，；、 \t", r) })
	if len(words) == 0 || len(words) > maxSweepPoints {
		return nil, text.M("sweep.count", "count", len(words), "limit", maxSweepPoints)
	}
	seed := seedKnob(swept, over)
	if seed == "" && in.Int("repeats") > 1 {
		return nil, text.M("sweep.no_seed", "experiment", swept.ID, "knob", "repeats")
	}
	var own []input.File
	if in.Own {
		own = in.Files
	}
	typed := heldStill(in, swept, over, own)
	var runs []Knobs
	seconds := 0.0
	for repeat := range in.Int("repeats") {
		if seed != "" {
			typed[seed] = strconv.Itoa(in.Int(seed) + repeat)
		}
		for _, word := range words {
			typed[over.Name] = word
			knobs, problems := experiment.Resolve(swept, typed, own)
			if len(problems) > 0 {
				return nil, problems[0]
			}
			if err := experiment.Check(swept, knobs); err != nil {
				return nil, text.M("sweep.at", "knob", over.Name, "value", word, "cause", err)
			}
			runs = append(runs, knobs)
			seconds += runCost(swept, knobs, own)
		}
	}
	if seconds > experiment.MaxSeconds {
		return nil, text.M("sweep.too_slow", "runs", len(runs), "seconds", math.Ceil(seconds), "limit", experiment.MaxSeconds)
	}
	return runs, nil
}

// seedKnob names the knob that repeats count up, or is "" if there is none.
func seedKnob(swept Experiment, over Knob) string {
	for _, name := range []string{"seed", "sample_seed"} {
		if _, has := swept.Knob(name); has && name != over.Name {
			return name
		}
	}
	return ""
}

// heldStill spells the knobs that every run shares. One that a menu decides, as a
// scorer does its threshold, is left to follow that menu if it is at its default.
func heldStill(in *experiment.Input, swept Experiment, over Knob, own []input.File) map[string]string {
	typed := map[string]string{}
	for _, k := range swept.Knobs {
		if over.Numeric() || !slices.Contains(over.Resets, k.Name) {
			typed[k.Name] = in.Spell(k.Name)
		}
	}
	usual, _ := experiment.Resolve(swept, typed, own)
	for _, k := range swept.Knobs {
		if usual.Value(k.Name) != in.Value(k.Name) {
			typed[k.Name] = in.Spell(k.Name)
		}
	}
	return typed
}

// runCost estimates one run's seconds in a browser. Files are parsed once, but
// every run goes through what they hold.
func runCost(swept Experiment, knobs Knobs, own []input.File) float64 {
	const least, perMegabyte = 0.02, 0.05
	seconds := least
	if swept.Cost != nil {
		seconds = max(least, swept.Cost(knobs))
	}
	for _, f := range own {
		seconds += float64(perMegabyte * float64(f.Size) / 1e6)
	}
	return seconds
}
