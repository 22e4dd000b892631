package sdtm

import (
	"slices"

	"groundlab/engine/dataset"
	"groundlab/engine/sdtm/internal/recount"
	"groundlab/engine/sdtm/internal/standard"
)

// The checks' ids.
const (
	Rows      Check = "rows"
	Subjects  Check = "subjects"
	NotInDM   Check = "not_in_dm"
	NoRecords Check = "no_records"

	Screened        Check = "screened"
	Randomised      Check = "randomised"
	Safety          Check = "safety"
	Efficacy        Check = "efficacy"
	PopulationOrder Check = "population_order"
	ZeroForMissing  Check = "zero_for_missing"

	OnsetBefore         Check = "onset_before"
	OnsetOnOrAfter      Check = "onset_on_or_after"
	OnsetUndeterminable Check = "onset_undeterminable"
	EmergentFlag        Check = "trtemfl_mismatch"

	StartAfterEnd         Check = "start_after_end"
	BeforeFirstDose       Check = "before_first_dose"
	DispositionBeforeDose Check = "disposition_before_dose"
	FirstDoseMismatch     Check = "rfxstdtc_mismatch"
	LastDoseMismatch      Check = "rfxendtc_mismatch"
	NotISO8601            Check = "not_iso8601"
	StudyDayMismatch      Check = "study_day_mismatch"
	ConsentAfterDose      Check = "consent_after_dose"

	RequiredVariables Check = "required_variables"
	RequiredValues    Check = "required_values"
	DuplicateKeys     Check = "duplicate_key_rows"
	ControlledTerms   Check = "controlled_terms"
	AllMissing        Check = "all_missing"
	StrayBlanks       Check = "stray_blanks"
	ExtremeValues     Check = "extreme_values"
	NoParent          Check = "no_parent"

	DeathMismatch       Check = "death_mismatch"
	FatalEndDate        Check = "fatal_end_date"
	FatalNotSerious     Check = "fatal_not_serious"
	SeriousnessMismatch Check = "seriousness_mismatch"
	AfterDeath          Check = "after_death"
)

// declaration is all that the program knows of a check. Its words are the
// messages sdtm.ID and sdtm.ID.*.
type declaration struct {
	id       Check
	section  string // of the built-in plan
	severity Severity
	unit     Unit

	// each checks one dataset; run checks the study, as one of a group. A check
	// with neither is counted in the same pass as the one above it.
	each  func(*Checker, *Result, table)
	run   func(*Checker, *Result)
	group group

	// recount is the second implementation, or recountVariables if the unit is those.
	recount          func(recount.Counter, table) recount.Question
	recountVariables func(recount.Counter, table) []string
}

// group is the method of [Checker], and so the agent's tool, that runs a check.
type group int

const (
	ofPopulations group = iota + 1
	ofZeros
	ofOnset
	ofDosing
	ofDeaths
)

// checklist is in the order of the plan's sections, which is also the order of
// the counts. It is set in init, as the checks read their own declarations.
var checklist []declaration

func init() {
	type again = recount.Counter
	checklist = []declaration{
		{id: Rows, each: (*Checker).rows, recount: again.Every},

		// [Checker.Subjects] makes these three, for the datasets that it is given.
		{id: Subjects, section: "3.1", unit: PerSubject, recount: again.Every},
		{id: NotInDM, section: "3.1", severity: High, unit: PerSubject, recount: again.NotInDM},
		{id: NoRecords, section: "3.1", severity: Information, unit: PerSubject, recount: again.NoRecords},

		{id: Screened, section: "3.2", unit: PerSubject, group: ofPopulations, run: (*Checker).populations, recount: again.Every},
		{id: Randomised, section: "3.2", unit: PerSubject, recount: again.Randomised},
		{id: Safety, section: "3.2", unit: PerSubject, recount: again.Safety},
		{id: Efficacy, section: "3.2", unit: PerSubject, recount: again.Efficacy},
		{id: PopulationOrder, section: "3.2", severity: High, unit: PerSubject, recount: again.PopulationOrder},
		{id: ZeroForMissing, section: "3.3", severity: Medium, group: ofZeros, run: (*Checker).zeros},

		{id: OnsetBefore, section: "4.1", severity: Information, group: ofOnset, run: (*Checker).onsets, recount: again.OnsetBefore},
		{id: OnsetOnOrAfter, section: "4.1", recount: again.OnsetOnOrAfter},
		{id: OnsetUndeterminable, section: "4.1", severity: Low, recount: again.OnsetUndeterminable},
		{id: EmergentFlag, section: "4.1", severity: Medium, group: ofOnset, run: (*Checker).emergentFlags, recount: again.EmergentFlag},

		{id: StartAfterEnd, section: "4.2", severity: High, each: (*Checker).periods, recount: again.StartAfterEnd},
		{id: BeforeFirstDose, section: "4.2", severity: Information, group: ofDosing, run: (*Checker).beforeFirstDose, recount: again.BeforeFirstDose},
		{id: DispositionBeforeDose, section: "4.2", severity: Medium, group: ofDosing, run: (*Checker).dispositions, recount: again.DispositionBeforeDose},
		{id: FirstDoseMismatch, section: "4.2", severity: Medium, group: ofDosing, run: (*Checker).firstDoses, recount: again.FirstDoseMismatch},
		{id: LastDoseMismatch, section: "4.2", severity: Medium, group: ofDosing, run: (*Checker).lastDoses, recount: again.LastDoseMismatch},
		{id: NotISO8601, section: "4.3", severity: High, each: (*Checker).dateFormats, recount: again.NotISO8601},
		{id: StudyDayMismatch, section: "4.4", severity: Medium, each: (*Checker).studyDays, recount: again.StudyDayMismatch},
		{id: ConsentAfterDose, section: "4.5", severity: High, group: ofDosing, run: (*Checker).consent, recount: again.ConsentAfterDose},

		{id: RequiredVariables, section: "8.1", severity: High, unit: PerVariable, each: (*Checker).required, recountVariables: again.RequiredVariables},
		{id: RequiredValues, section: "8.1", severity: High, recount: again.RequiredValues},
		{id: DuplicateKeys, section: "8.2", severity: High, each: (*Checker).keys, recount: again.DuplicateKeys},
		{id: ControlledTerms, section: "8.3", severity: Medium, each: (*Checker).terms, recount: again.ControlledTerms},
		{id: AllMissing, section: "8.4", severity: Information, unit: PerVariable, each: (*Checker).allMissing, recountVariables: again.AllMissing},
		{id: StrayBlanks, section: "8.5", severity: Low, each: (*Checker).strayBlanks, recount: again.StrayBlanks},
		{id: ExtremeValues, section: "8.6", severity: Low, each: (*Checker).extremes, recount: again.ExtremeValues},
		{id: NoParent, section: "8.7", severity: High, each: (*Checker).parents, recount: again.NoParent},

		{id: DeathMismatch, section: "9.1", severity: High, unit: PerSubject, group: ofDeaths, run: (*Checker).deathMismatch, recount: again.DeathMismatch},
		{id: FatalEndDate, section: "9.1", severity: Medium, group: ofDeaths, run: (*Checker).fatalEnds, recount: again.FatalEndDate},
		{id: FatalNotSerious, section: "9.2", severity: High, group: ofDeaths, run: (*Checker).fatalNotSerious, recount: again.FatalNotSerious},
		{id: SeriousnessMismatch, section: "9.2", severity: High, group: ofDeaths, run: (*Checker).seriousness, recount: again.SeriousnessMismatch},
		{id: AfterDeath, section: "9.3", severity: High, group: ofDeaths, run: (*Checker).afterDeath, recount: again.AfterDeath},
	}
}

// Checks lists every check, in the order of the plan's sections.
func Checks() []Check {
	checks := make([]Check, len(checklist))
	for i, d := range checklist {
		checks[i] = d.id
	}
	return checks
}

// declaration is empty for an unknown check.
func (c Check) declaration() *declaration {
	for i := range checklist {
		if checklist[i].id == c {
			return &checklist[i]
		}
	}
	return &declaration{}
}

// Recount works a count out again, with code that shares
// no logic with the check. Of the count it reads only what was asked. It agrees if
// it finds the same figure in the same rows or variables.
func Recount(study *dataset.Study, dates Dates, count Count) (again Count, agrees bool) {
	tables := standard.Of(study)
	t, found := tables.Named(count.Dataset)
	source, hasSource := tables.Named(count.Source)
	counter, d := recount.New(tables, dates == Interval), count.Check.declaration()
	again = Count{Check: count.Check, Dataset: count.Dataset, Source: count.Source, Undecided: count.Undecided}
	switch {
	case found && d.recountVariables != nil:
		again.Variables = d.recountVariables(counter, t)
		again.Value = len(again.Variables)
		return again, again.Value == count.Value && slices.Equal(again.Variables, count.Variables)
	case found && hasSource && d.recount != nil:
		again.Value, again.Rows = d.recount(counter, t).Count(source, count.Undecided, d.unit == PerSubject)
		return again, again.Value == count.Value && slices.Equal(again.Rows, count.Rows)
	}
	return again, false
}
