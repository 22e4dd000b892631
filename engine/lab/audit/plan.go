package audit

import (
	"slices"
	"strings"

	"groundlab/engine/input"
	"groundlab/engine/internal/read"
	"groundlab/engine/lab/internal/experiment"
	"groundlab/engine/sdtm/qcplan"
	"groundlab/engine/search"
	"groundlab/engine/text"
)

// ownPlan is the value of the plan knob that stands for the user's Markdown.
const ownPlan = "files"

// The limits on all the documents of a rule base together.
const (
	maxPlanBytes  = 10 << 20 // some 3,000 pages
	maxPlanLines  = 300_000  // the parser's memory goes by lines
	maxPlanChunks = 50_000
)

func planExtensions() []string { return []string{".md", ".markdown"} }

func isPlan(f input.File) bool { return slices.Contains(planExtensions(), f.Ext()) }

// isDocument is enough to make a plan where no study is given. Beside one it takes [isQCPlan].
func isDocument(f input.File) bool { return isPlan(f) && !isHousekeeping(f) }

// planKnob takes the user's Markdown if there is a plan among it.
func planKnob(isGiven func(input.File) bool) experiment.Knob {
	knob := experiment.Choice("plan", string(text.English), string(text.English), string(text.Chinese), ownPlan)
	return experiment.With(knob, experiment.Derived(func(_ experiment.Knobs, files []input.File) any {
		if slices.ContainsFunc(files, isGiven) {
			return ownPlan
		}
		return string(text.English)
	}))
}

func scorerKnob() experiment.Knob {
	knob := experiment.Choice("scorer", qcplan.DefaultScorer.String(), search.Overlap.String(), search.Rarity.String())
	return experiment.With(knob, experiment.Spelled)
}

func scorerOf(knobs experiment.Knobs) search.Scorer {
	if knobs.Text("scorer") == search.Overlap.String() {
		return search.Overlap
	}
	return search.Rarity
}

// ruleKnobs declares scorer, plan and min_score, with isGiven as in planKnob.
// A threshold belongs to the scorer and the plan that it was calibrated for, so it
// follows them. A user's plan starts with the stricter one of the two languages.
func ruleKnobs(isGiven func(input.File) bool) []experiment.Knob {
	calibrated := experiment.Derived(func(earlier experiment.Knobs, _ []input.File) any {
		if earlier.Text("plan") == string(text.Chinese) {
			return qcplan.MinScore(scorerOf(earlier), text.Chinese)
		}
		return qcplan.MinScore(scorerOf(earlier), text.English)
	})
	return experiment.Plan.Of(
		experiment.With(scorerKnob(), experiment.Resets("min_score")),
		experiment.With(planKnob(isGiven), experiment.Resets("min_score")),
		experiment.With(experiment.Float("min_score", qcplan.DefaultMinScore, 0, 2, 0.05), experiment.Explore(0, 1.5, 0.05), experiment.Spelled, calibrated),
	)
}

// loadedPlan is a rule base with what a caller must know about it.
type loadedPlan struct {
	Base  *search.RuleBase
	Lang  text.Lang    // the language to query it in
	Files []input.File // the user's documents; none for a built-in plan
}

type planKey struct{ plan string }

// loadPlan gives the rule base that the plan knob names. It warns of Markdown
// that it does not use.
func loadPlan(in *experiment.Input) (loadedPlan, error) {
	name, files := in.Text("plan"), in.FilesWith(planExtensions()...)
	if name == ownPlan {
		files = withoutHousekeeping(in, files)
		return experiment.Cached(in, planKey{name}, files, func() (loadedPlan, int64, error) { return readPlan(in, files) })
	}
	if in.Own {
		for _, f := range files {
			in.Warn(text.M("plan.unused", "file", f.Name, "plan", name))
		}
	}
	return builtInPlan(in, text.Lang(name))
}

func builtInPlan(in *experiment.Input, lang text.Lang) (loadedPlan, error) {
	return experiment.Cached(in, planKey{string(lang)}, nil, func() (loadedPlan, int64, error) {
		return loadedPlan{Base: qcplan.Base(lang), Lang: lang}, 1 << 20, nil
	})
}

// withoutHousekeeping leaves out the README that came with the study,
// unless there is no other Markdown.
func withoutHousekeeping(in *experiment.Input, files []input.File) []input.File {
	plans := slices.DeleteFunc(slices.Clone(files), isHousekeeping)
	if len(plans) == 0 {
		return files
	}
	for _, f := range files {
		if isHousekeeping(f) {
			in.Skip(f)
		}
	}
	return plans
}

func readPlan(in *experiment.Input, files []input.File) (loadedPlan, int64, error) {
	if len(files) == 0 {
		return loadedPlan{}, 0, text.M("plan.no_files")
	}
	var size int64
	for _, f := range files {
		size += f.Size
	}
	tooBig := text.M("plan.too_big", "megabytes", maxPlanBytes>>20, "lines", maxPlanLines, "chunks", maxPlanChunks)
	if size > maxPlanBytes {
		return loadedPlan{}, 0, tooBig
	}
	var chunks []search.Chunk
	lines := 0
	for i, name := range documentNames(files) {
		// An encoding knob is for tables, which spreadsheets save in a code page.
		markdown, warnings, err := read.Text(files[i], "")
		if err != nil {
			return loadedPlan{}, 0, err
		}
		in.Warn(warnings...)
		lines += strings.Count(markdown, "\n")
		if lines > maxPlanLines {
			return loadedPlan{}, 0, tooBig
		}
		found := search.SplitMarkdown(name, markdown)
		if len(found) == 0 {
			in.Warn(text.M("plan.empty", "file", files[i].Name))
		} else if !slices.ContainsFunc(found, func(c search.Chunk) bool { return c.Heading != "" }) {
			in.Warn(text.M("plan.no_headings", "file", files[i].Name))
		}
		chunks = append(chunks, found...)
		if len(chunks) > maxPlanChunks {
			return loadedPlan{}, 0, tooBig
		}
		if err := in.Progress(i, len(files)); err != nil {
			return loadedPlan{}, 0, err
		}
	}
	if len(chunks) == 0 {
		return loadedPlan{}, 0, text.M("plan.empty", "file", files[0].Name)
	}
	base, err := search.NewRuleBase(in.Ctx, chunks)
	return loadedPlan{base, qcplan.Language(chunks), files}, 12 * size, err
}

// documentNames gives the names that citations use: each file's stem, or its
// whole path where two files share a stem.
func documentNames(files []input.File) []string {
	uses := map[string]int{}
	for _, f := range files {
		uses[f.Stem()]++
	}
	names := make([]string, len(files))
	for i, f := range files {
		names[i] = f.Stem()
		if uses[f.Stem()] > 1 {
			names[i] = f.Name
		}
	}
	return names
}

// warnOfLanguage explains a low score that comes from asking in one language of
// a plan in the other.
func warnOfLanguage(in *experiment.Input, plan loadedPlan, queries string) {
	asked := qcplan.Language([]search.Chunk{{Body: queries}})
	// A few letters alone may be a variable's name, which either plan can hold.
	if asked != plan.Lang && (asked == text.Chinese || len(strings.Fields(queries)) > 3 && queries != strings.ToUpper(queries)) {
		in.Warn(text.M("plan.asked_in_" + string(asked)))
	}
}
