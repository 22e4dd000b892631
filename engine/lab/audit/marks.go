package audit

import (
	"math"
	"slices"
	"strings"

	"groundlab/engine/agent"
	"groundlab/engine/agent/auditor"
	"groundlab/engine/agent/driver"
	"groundlab/engine/sdtm"
	"groundlab/engine/text"
)

// Marks sets a language model's audit beside the checklist's, and beside the faults
// that were planted. The model sees neither. A fault is found if a call of the
// model's returned its count, and reported if the report gives that count as a fact.
type Marks struct {
	// Coverage is Ran / Checks. A check counts once for each dataset that it applies to.
	Coverage    float64 `metric:"coverage"`
	Ran, Checks int

	Problems         int `metric:"marks.problems"`
	ProblemsFound    int `metric:"marks.problems_found"`
	ProblemsReported int `metric:"marks.problems_reported"`
	// These count a kind of fault once for each dataset, and are NaN on a user's study.
	Faults         float64 `metric:"marks.planted"`
	FaultsFound    float64 `metric:"marks.planted_found"`
	FaultsReported float64 `metric:"marks.planted_reported"`

	// What the guard objects to in all the drafts, whether or not it is on.
	RejectedNumbers   int `metric:"marks.rejected_numbers"`
	RejectedCitations int `metric:"marks.rejected_citations"`
	Usage

	Marked []MarkRow  `table:"marks"`
	Drafts []DraftRow `table:"drafts"`
}

// MarkRow is a problem that the checklist finds.
type MarkRow struct {
	Check    sdtm.Check `json:"check"`
	Dataset  string     `json:"dataset"`
	Count    int        `json:"count"`
	Returned bool       `json:"returned"`
	Reported bool       `json:"reported"`
}

// DraftRow is an answer that a model offered, as it wrote it.
type DraftRow struct {
	Draft      int            `json:"draft"`
	Accepted   bool           `json:"accepted"`
	Text       string         `json:"text"`
	Objections []text.Message `json:"objections"`
}

func mark(audit *auditor.Audit, study loadedStudy, asker *driver.Driver) *Marks {
	m := &Marks{Usage: *usageOf(asker), Faults: math.NaN(), FaultsFound: math.NaN(), FaultsReported: math.NaN()}
	reported := reportedKeys(audit)
	for _, count := range audit.Checklist.Counts {
		if count.Severity() == sdtm.Tally || count.Undecided {
			continue
		}
		_, ran := audit.Checked.Find(count.Name())
		m.Checks++
		if ran {
			m.Ran++
		}
		if count.Value > 0 && count.Severity().IsProblem() {
			m.Marked = append(m.Marked, MarkRow{count.Check, count.Dataset, count.Value, ran, reported[count.Name()]})
		}
	}
	m.Coverage, m.Problems = float64(m.Ran)/float64(m.Checks), len(m.Marked)
	m.ProblemsFound, m.ProblemsReported = caught(m.Marked)
	if study.Invented {
		found, reported := caught(slices.DeleteFunc(slices.Clone(m.Marked), func(row MarkRow) bool {
			return !slices.ContainsFunc(study.Planted, func(p sdtm.Planted) bool { return p.Check == row.Check && p.Dataset == row.Dataset })
		}))
		m.Faults, m.FaultsFound, m.FaultsReported = float64(len(study.Planted)), float64(found), float64(reported)
	}
	m.markDrafts(audit.Run)
	return m
}

func caught(rows []MarkRow) (found, reported int) {
	for _, row := range rows {
		if row.Returned {
			found++
		}
		if row.Reported {
			reported++
		}
	}
	return found, reported
}

// reportedKeys has the facts that a model's own words give, where the guard has
// nothing against them.
func reportedKeys(audit *auditor.Audit) map[string]bool {
	keys := map[string]bool{}
	for _, statement := range audit.Report.Summary {
		for _, span := range agent.Spans(text.English, statement) {
			if span.Ref != nil && !slices.ContainsFunc(audit.Slips(), func(v agent.Violation) bool { return v.Ref == *span.Ref }) {
				fact, _ := audit.Run.Fact(span.Ref.Fact)
				keys[fact.Key] = true
			}
		}
	}
	return keys
}

func (m *Marks) markDrafts(run *agent.Run) {
	for i, draft := range run.Drafts {
		row := DraftRow{Draft: i + 1, Accepted: i >= run.Metrics.Rejections, Text: draft.Answer.Content}
		for _, v := range draft.Violations {
			row.Objections = append(row.Objections, v.Why)
			switch value := v.Ref.Value; {
			case value.Kind == agent.Citation, strings.HasPrefix(value.Text, "§"), strings.HasPrefix(value.Text, "›"):
				m.RejectedCitations++
			case value.Kind != agent.NotFound: // which is an objection to the whole draft
				m.RejectedNumbers++
			}
		}
		m.Drafts = append(m.Drafts, row)
	}
}
