package audit

import (
	"io"
	"slices"
	"strings"

	"groundlab/engine/agent"
	"groundlab/engine/input"
	"groundlab/engine/internal/read"
)

// isQCPlan tells a plan from other Markdown, such as a README or a corpus of notes,
// by its name or the words of its field.
func isQCPlan(f input.File) bool {
	if !isPlan(f) || isHousekeeping(f) {
		return false
	}
	start, _ := io.ReadAll(io.LimitReader(read.Decode(f.Open(), ""), 64<<10)) // what cannot be read is no plan
	name, words := strings.ToLower(f.Stem()), strings.ToLower(string(start))
	holds := func(s string, parts ...string) bool {
		return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(s, part) })
	}
	named := slices.ContainsFunc(wordsOfName(f), func(word string) bool {
		return slices.Contains([]string{"plan", "qc", "qcplan", "dvp", "dmp", "sap", "sop", "rules", "checks"}, word)
	})
	clinical := holds(words, "usubjid", "sdtm", "adverse event", "teae", "treatment-emergent", "first dose", "dtc", "qc plan", "validation plan",
		"受试者", "不良事件", "核查计划")
	ruling := holds(words, "must", "shall", "should", "check", "flag", "rule", "severity", "必须", "应", "不得", "核查")
	return named || holds(name, "核查", "计划", "规程") || clinical && ruling
}

// isHousekeeping knows the documents that come with any folder of data.
func isHousekeeping(f input.File) bool {
	words := wordsOfName(f)
	return len(words) > 0 && slices.Contains(strings.Fields("readme read license licence terms changelog changes news notice "+
		"contributing copying authors citation adrg sdrg csdrg nsdrg"), words[0]) || strings.Contains(f.Stem(), "说明")
}

func wordsOfName(f input.File) []string {
	return strings.FieldsFunc(strings.ToLower(f.Stem()), func(r rune) bool { return r < 'a' || r > 'z' })
}

func isStudyOrPlan(f input.File) bool { return isQCPlan(f) || isClinical(f) }

func isQuestions(f input.File) bool { return questionForm.Recognises(f, "query", "answerable") }

func isTrace(f input.File) bool {
	return slices.Contains(read.RecordExtensions(), f.Ext()) && agent.IsTrace(f)
}
