package yours

import (
	"math"
	"slices"

	"groundlab/engine/input"
	"groundlab/engine/lab/internal/experiment"
	"groundlab/engine/lab/yours/internal/helpdesk"
	"groundlab/engine/logs"
	"groundlab/engine/records"
	"groundlab/engine/stats"
	"groundlab/engine/text"
)

// ShipResult is the result of ship: whether a new version of a RAG system gives more
// unsupported answers than the old one, or fewer.
type ShipResult struct {
	// Pairs counts the questions that both versions answered, and Changed those whose answer or contexts differ.
	Pairs     int `metric:"pairs"`
	Changed   int `metric:"changed"`
	Unmatched int `metric:"unmatched"`
	// FlaggedDifference is new − old, on the questions whose two answers the checker could score.
	FlaggedOld        float64 `metric:"flagged_old"`
	FlaggedNew        float64 `metric:"flagged_new"`
	FlaggedDifference float64 `metric:"flagged_difference"`
	RefusedOld        int     `metric:"refused_old"`
	RefusedNew        int     `metric:"refused_new"`
	// RefusalRise is the share of questions that the new version leaves unanswered, less the old one's.
	// An empty or unreadable answer counts too.
	RefusalRise float64 `metric:"refusal_rise"`
	Unanswered  [2]float64
	// Missing is the share of the old version's questions that the new log lacks.
	Missing float64 `metric:"missing"`
	// LengthOld and LengthNew are the answers' mean words.
	LengthOld float64 `metric:"length_old"`
	LengthNew float64 `metric:"length_new"`
	Decision
	CitingByVersion

	VerdictRows    []verdictRow     `table:"verdict"`
	RegressionRows experiment.Table `table:"regressions"`
	UnmatchedRows  experiment.Table `table:"unmatched"`
	Groups         []Group          `table:"by"`
	Labelling
	Contest

	// Regressions has the surest and worst first.
	Regressions []Regression
	// Old and New name the versions, and Names all that they could be.
	Old, New string
	Names    []string
	// Sources says where each version's answers came from, and PairedBy what joined them.
	Sources  [2]text.Message
	PairedBy string
	// Splits are the fields that the knob by could name.
	Splits   []string
	Checking Checking
	Margin   float64
}

// CitingByVersion is each version's [Citing].
type CitingByVersion struct {
	PrecisionOld float64 `metric:"citation_precision_old"`
	PrecisionNew float64 `metric:"citation_precision_new"`
	RecallOld    float64 `metric:"citation_recall_old"`
	RecallNew    float64 `metric:"citation_recall_new"`
}

type verdictRow struct {
	Verdict  Verdict      `json:"verdict"`
	Reason   Reason       `json:"reason"`
	Old      string       `json:"old"`
	New      string       `json:"new"`
	PairedBy string       `json:"paired_by"`
	Summary  text.Message `json:"summary"`
}

func shipExperiment() experiment.Experiment {
	view := []string{"ui.regression", "ui.regressions-page"}
	names := func(name string) experiment.Knob {
		return experiment.With(experiment.Text(name, "", 500), experiment.Resets(view...))
	}
	example := func(name string, lang text.Lang, labelled bool) experiment.Example {
		return experiment.Example{Name: name, Files: func() []input.File {
			older, newer := helpdesk.Versions(lang, labelled)
			return []input.File{input.Bytes("v1.jsonl", older), input.Bytes("v2.jsonl", newer)}
		}}
	}
	margin := func(name string) experiment.Knob {
		return experiment.With(experiment.Rate(name, 0.05), experiment.Explore(0, 0.3, 0.01)).In(experiment.Scoring)
	}
	return experiment.Define(experiment.Experiment{
		ID: "ship", Lab: labID,
		Knobs: slices.Concat(experiment.Reading.Of(
			names("old"), names("new"), margin("margin"), margin("refusal_margin"), experiment.Rate("max_missing", 0.1).In(experiment.Scoring), names("by").In(experiment.Shown), names("version").Needs(experiment.OwnFiles), names("item"),
		), checkerKnobs(view...), experiment.Labels.Of(
			experiment.With(experiment.Int("sample", 0, 0, logs.MaxAnswers), experiment.Explore(0, 500, 10)).In(experiment.Checker),
			experiment.Seed("seed", 0), labelsKnob(), experiment.Bool("use_labels", true), positiveKnob(),
		), experiment.RecordKnobs(view...)),
		Accepts: records.Extensions(), TakesCode: checksByCode,
		Recognises: func(f input.File) bool { return logs.RAG.Recognises(f, "answer", "contexts") },
		Examples: []experiment.Example{
			example("english", text.English, true), example("unlabelled", text.English, false),
			example("chinese", text.Chinese, true), example("chinese-unlabelled", text.Chinese, false),
		},
		TakesLabels: true, UsesModel: true, UsesClassifier: true,
	}, nil, runShip)
}

func runShip(in *experiment.Input) (*ShipResult, error) {
	paired, err := pairVersions(in)
	if err != nil {
		return nil, err
	}
	r := &ShipResult{
		Old: paired.versions[0].Name, New: paired.versions[1].Name, Names: paired.names, Sources: paired.sources,
		PairedBy: paired.by, Splits: paired.splits, Margin: in.Float("margin"), Checking: newChecking(in, paired.answers, paired.columns),
	}
	all, err := givenLabels(in)
	if err != nil {
		return nil, err
	}
	r.Labelling, err = newLabelling(in, all, paired.byKey, paired.faults, paired.toLabel)
	if err != nil {
		return nil, err
	}
	labels := r.Labelling
	if !in.Bool("use_labels") {
		labels = Labelling{}
	}
	if err := askIfReversed(in, labels, paired.distinct); err != nil {
		return nil, err
	}
	r.count(paired)
	older, newer := newCiting(in, paired.sides[0]), newCiting(in, paired.sides[1])
	r.CitingByVersion = CitingByVersion{older.CitationPrecision, newer.CitationPrecision, older.CitationRecall, newer.CitationRecall}
	judged := judgePairs(in, paired.pairs, labels)
	r.Decision = decide(judged, r.Margin, r.bar(in))
	r.Contest = newContest(in, paired.distinct, paired.columns, labels.of)
	r.Regressions, r.Groups = regressionsOf(judged), groupsOf(in, judged)
	if paired.stopped != nil { // those checked so far are no fair sample
		r.FlaggedOld, r.FlaggedNew, r.FlaggedDifference, r.Groups, r.Contest = math.NaN(), math.NaN(), math.NaN(), nil, Contest{}
		r.CitingByVersion = CitingByVersion{math.NaN(), math.NaN(), math.NaN(), math.NaN()}
	}
	r.VerdictRows = []verdictRow{{r.Verdict, r.Reason, r.Old, r.New, r.PairedBy, r.Summary()}}
	r.RegressionRows, r.UnmatchedRows = regressionRows(r.Regressions), paired.unmatchedRows()
	return r, paired.stopped
}

// bar says why the new version cannot pass whatever the labels say, or is "".
func (r *ShipResult) bar(in *experiment.Input) Reason {
	const rounding = 1e-12
	switch {
	case r.RefusalRise > in.Float("refusal_margin")+rounding:
		return MoreRefusals
	case r.Missing > in.Float("max_missing"):
		return MissingMore
	}
	return ""
}

// count gives the figures that need no label.
func (r *ShipResult) count(paired *pairedLogs) {
	r.Pairs, r.Unmatched = len(paired.pairs), len(paired.unmatched)
	var flagged, refused, words [2]int
	scored := 0
	for _, p := range paired.pairs {
		if !p.same {
			r.Changed++
		}
		if p.scored() {
			scored++
		}
		for side, a := range p.answers {
			words[side] += a.length
			if p.silent[side] {
				refused[side]++
			}
			if p.scored() && a.flagged(r.Checking.Threshold) {
				flagged[side]++
			}
		}
	}
	r.FlaggedOld, r.FlaggedNew = stats.Rate(flagged[0], scored), stats.Rate(flagged[1], scored)
	r.FlaggedDifference = stats.Rate(flagged[1]-flagged[0], scored)
	r.RefusedOld, r.RefusedNew = refused[0], refused[1]
	r.LengthOld, r.LengthNew = stats.Rate(words[0], r.Pairs), stats.Rate(words[1], r.Pairs)
	r.Unanswered, r.RefusalRise, r.Missing = paired.unanswered, paired.unanswered[1]-paired.unanswered[0], paired.missing
}
