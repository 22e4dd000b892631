package audit

import (
	"cmp"
	"slices"
	"sort"

	"groundlab/engine/agent"
	"groundlab/engine/agent/auditor"
	"groundlab/engine/agent/driver"
	"groundlab/engine/dataset"
	"groundlab/engine/input"
	"groundlab/engine/lab/internal/experiment"
	"groundlab/engine/sdtm"
	"groundlab/engine/text"
)

// Audit is the result of the audit experiment.
type Audit struct {
	// Figures are named as [sdtm.Count.Name] names them, and are NaN where the
	// check could not be made.
	Figures []experiment.Metric `metric:"*"`

	Findings   []FindingRow     `table:"findings"`
	NotChecked []GapRow         `table:"not_checked"`
	Listing    experiment.Table `table:"listing"`
	// Planted sets what was planted beside what was found. A user's study has none.
	Planted []PlantedRow `table:"planted"`
	Record
	// Marks is nil unless a language model drove.
	*Marks
	Citations []CitationRow `table:"citations"`
	// Verified has the facts that the knob verify names.
	Verified []VerifiedRow `table:"verified"`

	// Auditor holds the study, the rules and the settings.
	Auditor  auditor.Auditor
	Invented bool
}

// FindingRow is one check's finding in one dataset.
type FindingRow struct {
	Check    string        `json:"check"`
	Severity sdtm.Severity `json:"severity"`
	// Section is the one that the search found, or nil if it found none.
	Section *string `json:"section"`
	Dataset string  `json:"dataset"`
	Count   int     `json:"count"`
	// Rows are rows of Source.
	Rows      []int        `json:"rows"`
	Source    string       `json:"source"`
	Unit      sdtm.Unit    `json:"unit"`
	Variables []string     `json:"variables"`
	Problem   text.Message `json:"problem"`
	Action    text.Message `json:"action"`
}

// GapRow is a check that could not be made.
type GapRow struct {
	Check   sdtm.Check   `json:"check"`
	Dataset *string      `json:"dataset"`
	Reason  text.Message `json:"reason"`
}

// ListingRow is one row of one problem, for whoever has to query it.
type ListingRow struct {
	Check    sdtm.Check    `json:"check"`
	Severity sdtm.Severity `json:"severity"`
	Dataset  string        `json:"dataset"`
	Row      int           `json:"row"`
	Subject  string        `json:"subject"`
	Values   string        `json:"values"`
}

// PlantedRow is one kind of fault in one dataset of the invented study.
type PlantedRow struct {
	Check   sdtm.Check `json:"check"`
	Dataset string     `json:"dataset"`
	Planted int        `json:"planted"`
	// Found is nil if the run stopped before the check.
	Found *int `json:"found"`
	// Exact says that the very rows, or variables, were found.
	Exact bool `json:"exact"`
}

func datesKnob() experiment.Knob {
	return experiment.Choice("dates", sdtm.Strict.String(), sdtm.Strict.String(), sdtm.Interval.String()).In(experiment.Agent)
}

func auditExperiment() experiment.Experiment {
	return experiment.Define(experiment.Experiment{
		ID: "audit", Lab: "audit",
		Knobs: slices.Concat([]experiment.Knob{datesKnob()}, ruleKnobs(isQCPlan), []experiment.Knob{citeKnob()},
			agentKnobs(), studyKnobs(), verifyKnobs()),
		Retired:    []string{revisionSetting},
		Accepts:    slices.Concat(dataset.Extensions(), planExtensions()),
		Recognises: isStudyOrPlan,
		Subject:    studyID,
		Examples:   studyExamples(),
		UsesModel:  true, Recordings: recordings, Recording: func(experiment.Knobs) string { return "recordings/audit.jsonl" },
	}, checkCitations, runAudit)
}

type memoKey struct{}

// loadAuditor sets the checklist up on the study and the plan that the knobs name.
func loadAuditor(in *experiment.Input) (auditor.Auditor, loadedStudy, loadedPlan, error) {
	citations, err := parseCitations(in.Text("cite"))
	if err != nil {
		return auditor.Auditor{}, loadedStudy{}, loadedPlan{}, err
	}
	plan, err := loadPlan(in)
	if err != nil {
		return auditor.Auditor{}, loadedStudy{}, plan, err
	}
	study, err := loadStudy(in)
	if err != nil {
		return auditor.Auditor{}, study, plan, err
	}
	// One memo serves every study in turn, so it never keeps more than one alive.
	memo, err := experiment.Cached(in, memoKey{}, nil, func() (*auditor.Memo, int64, error) { return new(auditor.Memo), 0, nil })
	a := auditor.Auditor{Study: study.Study, Rules: plan.Base, Lang: plan.Lang, Scorer: scorerOf(in.Knobs), MinScore: in.Float("min_score"), Memo: memo}
	a.OwnPlan, a.Citations = len(plan.Files) > 0, citations
	if in.Text("dates") == sdtm.Interval.String() {
		a.Dates = sdtm.Interval
	}
	a.Progress = in.OnProgress
	return a, study, plan, err
}

func runAudit(in *experiment.Input) (*Audit, error) {
	a, study, plan, err := loadAuditor(in)
	if err != nil {
		return nil, err
	}
	a = withAgentKnobs(a, in)
	asker, isDriven := a.Model.(*driver.Driver)
	if isDriven {
		in.CallsAtMost(asker.MostCalls())
	}
	run, failure := a.Run(in.Ctx)
	// Another study shares the built-in recording's first calls, but its model did not stop there.
	if failure != nil && !(isDriven && in.OwnModel() && stoppedShort(in, asker.Calls)) {
		return nil, failure
	}
	record, err := newRecord(in, run, plan.Files)
	if err != nil {
		return nil, err
	}
	a.Progress = nil // it belongs to this run, and a replay comes later
	findings := run.Checked.Findings()
	sort.SliceStable(findings, func(i, j int) bool {
		a, b := findings[i], findings[j]
		return a.Severity() > b.Severity() || a.Severity() == b.Severity() && a.Check.Section() < b.Check.Section()
	})
	result := &Audit{
		Figures: figures(study.Study, run), Listing: listing(study.Study, findings),
		Record: record, Auditor: a, Invented: study.Invented,
	}
	if study.Invented {
		result.Planted = plantedRows(study.Planted, run.Checked)
	}
	if isDriven {
		in.Warn(asker.Warnings()...)
		result.Marks = mark(run, study, asker)
	}
	for _, count := range findings {
		result.Findings = append(result.Findings, findingRow(run, count))
	}
	for _, gap := range run.Checked.NotChecked {
		row := GapRow{Check: gap.Check, Reason: gap.Reason}
		if gap.Dataset != "" {
			row.Dataset = &gap.Dataset
		}
		result.NotChecked = append(result.NotChecked, row)
	}
	result.Citations, err = citationRows(in, a)
	if err != nil {
		return nil, err
	}
	return result, cmp.Or(result.verifyAsked(in), failure)
}

// StudyFiles gives the study as CSV files, on which its trace replays.
func (a *Audit) StudyFiles() []input.File { return csvFiles(a.Auditor.Study) }

func findingRow(run *auditor.Audit, c sdtm.Count) FindingRow {
	row := FindingRow{
		Check: c.Check.String(), Severity: c.Severity(), Dataset: c.Dataset, Count: c.Value, Rows: c.Rows, Source: c.Source,
		Unit: c.Check.Unit(), Variables: c.Variables, Problem: c.Message(), Action: c.Action(),
	}
	if c.Undecided {
		row.Check += "_undeterminable"
	}
	if cited, _ := run.Citation(c.Check); cited.Value.Kind == agent.Citation {
		row.Section = &cited.Value.Section
	}
	return row
}
