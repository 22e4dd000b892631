package audit

import (
	"slices"
	"strings"

	"groundlab/engine/agent"
	"groundlab/engine/agent/auditor"
	"groundlab/engine/dataset"
)

// A trace names, under revisionSetting, the revision of the checks, readers and
// built-in plans that made it. A release that corrects one raises the revision.
const (
	revision        = 4
	revisionSetting = "checklist"
)

// correction is a change that can alter a fact of an older trace. Its words are the
// message replay.correction.ID.
type correction struct {
	revision int // the first to have it
	id       string
	// subjects lists the facts that it can alter, as [subjectOf] names them. One such
	// as supp.required_values is only of the datasets whose names begin so.
	subjects string
	// bears says whether it can alter anything in this audit.
	bears func(auditor.Auditor) bool
}

// The subjects other than a check.
const (
	anyFigure = "*"      // that rests on cells
	fixedRule = "rule"   // the citation for a check
	freeQuery = "search" // the one for a user's or a model's own words
)

func corrections() []correction {
	always := func(auditor.Auditor) bool { return true }
	const (
		timed  = "disposition_before_dose rfxstdtc_mismatch rfxendtc_mismatch consent_after_dose"
		doses  = "onset_before onset_on_or_after onset_undeterminable trtemfl_mismatch before_first_dose " + timed
		deaths = "death_mismatch fatal_end_date after_death"
	)
	return []correction{
		{2, "times", timed + " start_after_end " + deaths, holds("DTC DTM", "T")},
		{2, "owners", doses + " subjects not_in_dm no_records required_variables required_values duplicate_key_rows " +
			"controlled_terms study_day_mismatch no_parent not_checked", holds("POOLID SPDEVID APID TPSTGCD ACPARMCD", "")},
		{2, "epochs", "disposition_before_dose", holds("EPOCH DSSCAT", "")},
		{2, "study_days", "study_day_mismatch", holds("DY", "")},
		{2, "terms", "controlled_terms", holds("FL PRESP AECONTRT AESINTV AEUNANT AEACN APID", "")},
		{2, "pointers", "supp.required_values", always},
		{2, "visits", "sv.duplicate_key_rows", always},
		{2, "quartiles", "extreme_values", always},
		{2, "deaths", deaths, holds("DTHFL DTHDTC DSDECOD AEOUT DDTESTCD SSSTRESC CETERM CEDECOD", "")},
		{2, "seriousness", "seriousness_mismatch not_checked", always},
		{2, "own_plan", fixedRule + " " + freeQuery, func(a auditor.Auditor) bool { return a.OwnPlan }},
		{2, "na", anyFigure, written(func(h dataset.Habits) bool { return h.NA && !h.PaddedNA })},
		{3, "padded_na", anyFigure, written(func(h dataset.Habits) bool { return h.PaddedNA })},
		{3, "subheads", anyFigure + " rows", written(func(h dataset.Habits) bool { return h.Subheads })},
		{3, "plan", freeQuery, func(a auditor.Auditor) bool { return !a.OwnPlan }},
		{4, "worded", fixedRule, func(a auditor.Auditor) bool { return a.OwnPlan }},
	}
}

// correctionsSince lists those that came after a revision, and bear on this audit.
func correctionsSince(madeAt int, a auditor.Auditor) []correction {
	return slices.DeleteFunc(corrections(), func(c correction) bool { return c.revision <= madeAt || !c.bears(a) })
}

func (c correction) alters(f agent.Fact) bool {
	subject := subjectOf(f)
	ofCells := !slices.Contains([]string{fixedRule, freeQuery, "rows", "datasets"}, subject)
	return slices.ContainsFunc(strings.Fields(c.subjects), func(listed string) bool {
		datasets, check, _ := strings.Cut(listed, ".")
		return listed == subject || listed == anyFigure && ofCells || check == subject && strings.HasPrefix(f.Key, datasets)
	})
}

// holds asks for a variable with one of the endings, and a value in it that has the part.
func holds(endings, part string) func(auditor.Auditor) bool {
	fits := func(c *dataset.Column) bool {
		return slices.ContainsFunc(strings.Fields(endings), func(ending string) bool { return strings.HasSuffix(c.Name, ending) }) &&
			slices.ContainsFunc(c.Values(), func(value string) bool { return strings.Contains(value, part) })
	}
	return func(a auditor.Auditor) bool {
		return slices.ContainsFunc(a.Study.Datasets, func(d *dataset.Dataset) bool { return slices.ContainsFunc(d.Columns, fits) })
	}
}

// written asks for a dataset whose writer had a habit.
func written(has func(dataset.Habits) bool) func(auditor.Auditor) bool {
	return func(a auditor.Auditor) bool {
		return slices.ContainsFunc(a.Study.Datasets, func(d *dataset.Dataset) bool { return has(d.Habits) })
	}
}
