package yours

import (
	"fmt"
	"strings"

	"groundlab/engine/check"
	"groundlab/engine/input"
	"groundlab/engine/lab/internal/experiment"
	"groundlab/engine/logs"
	"groundlab/engine/script"
)

// checkerKnobs choose what scores an answer, in check-rag and ship. Changing it resets the view state that is named.
func checkerKnobs(view ...string) []experiment.Knob {
	resets := func(names ...string) experiment.Option { return experiment.Resets(append(names, view...)...) }
	usual := func(k experiment.Knobs, _ []input.File) any { return check.Named(k.Text("checker")).Threshold }
	by := func(c check.Checker) experiment.Condition { return experiment.Is("checker", c.Name) }
	return experiment.Checker.Of(
		experiment.With(checkerKnob("checker", check.Words), resets("threshold"), experiment.WithClassifier(check.ByEntailment.Name)),
		experiment.With(experiment.Float("threshold", check.Words.Threshold, 0, 1e6, 0.01), experiment.Explore(0, 1, 0.01), experiment.Derived(usual)),
		experiment.With(experiment.Text("score", "", 500), resets("threshold", "higher_is")).Needs(by(check.ByColumn)),
		experiment.Choice("higher_is", "auto", "auto", "better", "worse").Needs(by(check.ByColumn)),
		experiment.With(experiment.Text("prompt", check.Prompt, 20_000), experiment.Multiline).Needs(experiment.Either(by(check.ByModel), experiment.On("trial"))),
		experiment.With(experiment.Text("code", "", script.MaxChars), experiment.Multiline).Needs(by(check.ByCode)),
		citationsKnob(),
		experiment.Bool("trust_labels", false).In(experiment.Labels),
	)
}

// checksByCode says whether a .py file is the checker, and not a stray file beside a log.
func checksByCode(typed map[string]string) bool {
	return strings.EqualFold(strings.TrimSpace(typed["checker"]), check.ByCode.Name)
}

func labelsKnob() experiment.Knob {
	return experiment.Text("labels", "", 500*logs.MaxJudgements).In(experiment.Labels)
}

// checkerKey spells all the knobs that change what a checker that asks no model makes of a log.
func checkerKey(in *experiment.Input) string {
	return fmt.Sprintf("%q", []string{in.ReadKey(logs.RAG), in.Text("checker"), in.Text("score"), in.Text("higher_is"), in.Text("citations"),
		in.Text("code"), in.Text("positive"), in.Spell("sample"), in.Spell("seed")})
}

// keptUnlessAsked caches what build makes, unless a model has a part in it, whose replies are its session's to keep.
func keptUnlessAsked[T any](in *experiment.Input, key any, build func() (T, int64, error)) (T, error) {
	if checker := in.Text("checker"); checker == check.Words.Name || checker == check.ByColumn.Name || checker == check.ByCode.Name {
		return experiment.Cached(in, key, in.Files, build)
	}
	value, _, err := build()
	return value, err
}
