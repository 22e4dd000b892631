package router

import (
	"slices"
	"strings"

	"groundlab/engine/agent"
	"groundlab/engine/agent/question"
	"groundlab/engine/sdtm"
	"groundlab/engine/text"
)

func call(tool string, pairs ...string) []agent.Call {
	c := agent.Call{Tool: tool, Args: agent.Args{}}
	for pair := range slices.Chunk(pairs, 2) {
		if pair[1] != "" {
			c.Args[pair[0]] = pair[1]
		}
	}
	return []agent.Call{c}
}

// calls gives those that answer a query, or none if it needs an earlier answer that there is not.
func (s *Study) calls(q question.Query, earlier answer, lang text.Lang) (calls []agent.Call) {
	switch q.Ask {
	case "":
		return nil
	case "findings", "unchecked":
		return call(listFindings, "dataset", q.Dataset)
	case "check":
		return call(runCheck, "check", q.Of, "dataset", q.Dataset)
	case "plan":
		return call(searchPlan, "query", q.Of)
	case "subject":
		return call(subjectRecords, "subject", q.Of)
	case "datasets":
		return call(describeStudy, "dataset", q.Dataset)
	case "why":
		for _, check := range earlier.checks {
			calls = append(calls, call(explainCheck, "check", check.String(), "language", string(lang))...)
		}
		return calls
	}
	var subjects []string
	for _, a := range q.Among {
		entry := strings.TrimSuffix(a.Dataset+": "+a.Filter(s.Study), ": ")
		if a.Absent {
			entry = "not " + entry
		}
		subjects = append(subjects, entry)
	}
	by := q.By
	if by != "" && s.Study.Dataset(q.Dataset).Column(by) == nil {
		by = "DM." + by
	}
	rows := []string{"dataset", q.Dataset, "where", q.Filter(s.Study), "subjects", strings.Join(subjects, "; "), "by", by}
	switch {
	case q.Ask == "which":
		return call(listSubjects, rows...)
	case q.Of != "":
		return call(summarise, append(rows, "variable", q.Of)...)
	case q.Ask == "subjects" && q.Where == nil && by == "" && slices.Equal(subjects, []string{"not DM"}) && q.Dataset != "DM":
		return call(runCheck, "check", sdtm.NotInDM.String(), "dataset", q.Dataset) // so that "why" can follow
	}
	return call(countRows, rows...)
}
