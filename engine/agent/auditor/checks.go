package auditor

import (
	"context"
	"slices"
	"strings"

	"groundlab/engine/agent"
	"groundlab/engine/dataset"
	"groundlab/engine/sdtm"
)

// Memo remembers what the checks found, so that neither count_findings nor a
// new threshold checks a million rows again. It forgets when the study or the
// reading of dates changes. One run uses it at a time.
type Memo struct {
	study   *dataset.Study
	dates   sdtm.Dates
	checker *sdtm.Checker
	results map[memoKey]sdtm.Result

	plan *ownPlan
}

type memoKey struct{ tool, datasets, standard string }

// studyTool is a tool that checks the whole study, and so needs no argument.
type studyTool struct {
	name string
	run  func(*sdtm.Checker) sdtm.Result
}

func studyTools() []studyTool {
	return []studyTool{
		{"check_populations", (*sdtm.Checker).Populations},
		{"check_zeros", (*sdtm.Checker).Zeros},
		{"check_teae", (*sdtm.Checker).Onset},
		{"check_dosing", (*sdtm.Checker).Dosing},
		{"check_deaths", (*sdtm.Checker).Deaths},
	}
}

// check runs the group of checks that a tool stands for.
func (a Auditor) check(ctx context.Context, tool string, args agent.Args) (sdtm.Result, error) {
	if err := ctx.Err(); err != nil {
		return sdtm.Result{}, err
	}
	m := a.Memo
	if m.study != a.Study || m.dates != a.Dates {
		*m = Memo{a.Study, a.Dates, sdtm.NewChecker(a.Study, a.Dates), map[memoKey]sdtm.Result{}, m.plan}
	}
	name, domains, standard := args.String("dataset"), args.Strings("domains"), standardOf(args.String("dataset_type"))
	key := memoKey{tool, name + strings.Join(domains, "\x00"), standard.String()}
	result, known := m.results[key]
	switch {
	case known:
	case tool == runQCChecks:
		result = m.checker.Dataset(name, standard)
	case tool == checkSubjects:
		result = m.checker.Subjects(domains...)
	default:
		i := slices.IndexFunc(studyTools(), func(t studyTool) bool { return t.name == tool })
		result = studyTools()[i].run(m.checker)
	}
	m.results[key] = result
	return result, nil
}

func standardOf(name string) sdtm.Standard {
	for _, standard := range []sdtm.Standard{sdtm.SDTM, sdtm.ADaM} {
		if name == standard.String() {
			return standard
		}
	}
	return sdtm.Auto
}
