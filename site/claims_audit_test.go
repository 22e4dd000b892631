package site

import (
	"slices"
	"strings"
	"testing"

	"groundlab/engine/agent"
	"groundlab/engine/lab/audit"
	"groundlab/engine/search"
)

func audited(s said) *audit.Audit { return beside[audit.Audit](s) }

func handedIn(s said) bool { return audited(s).Audit.Run.Stop == agent.Answered }

func isBacked(s said) bool { return handedIn(s) && len(audited(s).Audit.Slips()) == 0 }

func uncited(s said) []audit.CitationRow {
	return slices.DeleteFunc(slices.Clone(audited(s).Citations), func(row audit.CitationRow) bool { return row.Ruling.Found })
}

var _ = claim(claims{
	"audit.says":         func(s said) bool { return isBacked(s) && len(audited(s).Audit.Report.NotCompleted) == 0 },
	"audit.says.stopped": func(s said) bool { return !handedIn(s) && audited(s).Audit.Run.Stop != agent.Rejected },
	"audit.says.slips":   func(s said) bool { return handedIn(s) && s.number("n") > 0 && !s.Knobs.Bool("guard") },
	"audit.says.guarded": func(s said) bool { return isBacked(s) && s.number("n") > 0 && len(audited(s).Audit.Run.Drafts) > 1 },
	"audit.says.draft":   onlyFigures,
	"audit.says.no_rule": func(s said) bool {
		scored := func(row audit.CitationRow) bool {
			return !row.Corrected && row.Ruling.Hit.Score < s.number("min_score")
		}
		return slices.ContainsFunc(uncited(s), scored)
	},
	"audit.says.own_plan":        func(s said) bool { return audited(s).Auditor.OwnPlan && int(s.number("missing")) <= len(uncited(s)) },
	"audit.says.own_plan.see":    onlyFigures,
	"audit.says.interval":        func(s said) bool { return s.Knobs.Text("dates") == "interval" },
	"audit.says.model":           func(s said) bool { return isBacked(s) && s.number("reported") <= s.number("problems") },
	"audit.says.model.unguarded": func(s said) bool { return handedIn(s) && !s.Knobs.Bool("guard") && s.number("slips") > 0 },
	"audit.says.model.rejected": func(s said) bool {
		passed := func(d agent.Draft) bool { return len(d.Violations) == 0 }
		return !handedIn(s) && s.Knobs.Bool("guard") && !slices.ContainsFunc(audited(s).Audit.Run.Drafts, passed)
	},
	"audit.says.model.stopped": func(s said) bool { return !handedIn(s) },
	"audit.planted.none":       func(s said) bool { return len(audited(s).Planted) == 0 && !(s.metric("findings.high") > 0) },
	"audit.cite.short":         func(s said) bool { return s.number("score") < s.Knobs.Float("min_score") },
	"audit.cite.matched":       func(s said) bool { return s.number("score") >= s.Knobs.Float("min_score") },
	"audit.score":              onlyFigures,
})

func isFiltered(s said) bool { return strings.TrimSpace(s.Knobs.Text("filter")) != "" }

func bestHit(s said) audit.RuleRow { return beside[audit.Rules](s).Hits[0] }

func isBest(s said) bool {
	return !slices.ContainsFunc(beside[audit.Rules](s).Hits, func(hit audit.RuleRow) bool { return hit.Score > s.number("score") })
}

var _ = claim(claims{
	"dataset.says":                   onlyFigures,
	"dataset.says_subjects":          func(s said) bool { return !isFiltered(s) && s.number("subjects") <= s.number("rows") },
	"dataset.says_filtered":          isFiltered,
	"dataset.says_filtered_subjects": func(s said) bool { return isFiltered(s) && s.number("subjects") <= s.number("matched") },

	"rules.says.cited": func(s said) bool {
		return isBest(s) && s.reads("rules.says.cited", "score") >= s.reads("rules.says.cited", "threshold")
	},
	"rules.says.refused": func(s said) bool {
		return isBest(s) && s.reads("rules.says.refused", "score") < s.reads("rules.says.refused", "threshold")
	},
	"rules.says.nothing": func(s said) bool { return len(beside[audit.Rules](s).Hits) == 0 },
	"rules.says.lacks": func(s said) bool {
		section := strings.FieldsFunc(strings.ToLower(bestHit(s).Heading+" "+bestHit(s).Hit.Body), func(r rune) bool { return strings.ContainsRune(" \n.,;:()*", r) })
		return !slices.ContainsFunc(s.values["words"].([]string), func(word string) bool { return slices.Contains(section, strings.Trim(word, "“”")) })
	},
})

// canSeparate says that every answerable question scores above every other.
func canSeparate(s said) bool {
	questions := slices.DeleteFunc(slices.Clone(beside[audit.Calibrate](s).Questions), func(q audit.QuestionRow) bool { return q.HeldOut })
	return !slices.ContainsFunc(questions, func(a audit.QuestionRow) bool {
		return a.Trial.Answerable && slices.ContainsFunc(questions, func(b audit.QuestionRow) bool { return !b.Trial.Answerable && b.Score >= a.Score })
	})
}

func refusesAllButMisses(s said) bool {
	return s.number("false") == 0 && s.number("found") < s.number("answerable")
}

var _ = claim(claims{
	"calibrate.says.separable": func(s said) bool {
		return s.number("false") == 0 && beside[audit.Calibrate](s).Chosen.Tally[search.Missed] == 0
	},
	"calibrate.says.inseparable": func(s said) bool { return refusesAllButMisses(s) && !canSeparate(s) },
	"calibrate.says.lowest":      refusesAllButMisses,
	"calibrate.says.held_out":    func(s said) bool { return s.UI("part") == "held_out" && s.number("at") == s.metric("threshold") },
	"calibrate.says.tried":       onlyFigures,

	"memory.says": func(s said) bool {
		return s.number("full") <= s.number("budget") && beside[audit.Memory](s).Orphans == 0
	},
	"memory.says.overflow": func(s said) bool { return s.number("full") > s.number("budget") },
	"memory.says.orphan": func(s said) bool {
		window := beside[audit.Memory](s).Recalled[1]
		return slices.Contains(agent.Orphans(window), 1) && len(window)-1 == int(s.number("keep"))
	},
	"memory.name.both": func(s said) bool {
		return beside[audit.Memory](s).SummaryFacts == beside[audit.Memory](s).FactCount
	},
})

func replayChanges(inputs, facts bool) func(said) bool {
	return func(s said) bool {
		return (s.metric("changed_inputs") > 0) == inputs && (s.metric("changed_facts") > 0) == facts
	}
}

var _ = claim(claims{
	"replay.identical":          replayChanges(false, false),
	"replay.identical_invented": replayChanges(false, false),
	"replay.differs":            replayChanges(true, true),
	"replay.inputs_only":        replayChanges(true, false),
	"replay.facts_only":         func(s said) bool { return replayChanges(false, true)(s) && s.number("corrected") == 0 },
	"replay.corrected":          func(s said) bool { return replayChanges(false, true)(s) && s.number("unexplained") == 0 },
	"replay.partly_corrected": func(s said) bool {
		return replayChanges(false, true)(s) && s.number("corrected") > 0 && s.number("unexplained") > 0
	},
	"replay.all_same": func(s said) bool { return s.metric("changed_facts") == 0 },
})

func TestAWideEqualsSignFindsSubjects(t *testing.T) {
	wantSaid(t, map[string]string{"#/dataset?name=AE&filter=AESEV＝SEVERE": "dataset.says_filtered_subjects"})
}
