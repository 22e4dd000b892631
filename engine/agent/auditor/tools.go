package auditor

import (
	"context"
	"strconv"
	"strings"

	"groundlab/engine/agent"
	"groundlab/engine/sdtm"
	"groundlab/engine/text"
)

// Stored traces call the tools by these names, and with today's arguments, so
// both may only be added to. The same holds for the keys of facts.
const (
	listDatasets  = "list_datasets"
	runQCChecks   = "run_qc_checks"
	checkSubjects = "check_subject_consistency"
	countFindings = "count_findings"
	searchRules   = "search_rules"
	citeRule      = "cite_rule"

	datasetsKey   = "study.datasets"
	rowsKey       = "study.rows"
	problemsKey   = "findings.problems"
	passedKey     = "checks.passed"
	notCheckedKey = "checks.not_checked"
	// rowsSuffix follows a finding's name in the fact that lists its first rows.
	rowsSuffix = ".first_rows"
	// variablesSuffix does the same for a finding that counts variables.
	variablesSuffix = ".variables"
)

func severityKey(s sdtm.Severity) string { return "findings." + s.String() }

// defaultRows is how many of a finding's rows a tool lists unless asked for more.
const defaultRows = 10

func describe(name string) string { return text.M("auditor.tool." + name).Error() }

// Tools returns the auditor's tools. They may read the study's datasets and no other.
func (a Auditor) Tools() *agent.Registry {
	if a.Memo == nil {
		a.Memo = new(Memo)
	}
	dataset := agent.Param{Name: "dataset", Type: agent.Dataset, Description: describe("dataset"), Required: true}
	standard := agent.Param{
		Name: "dataset_type", Type: agent.String, Description: describe("dataset_type"),
		Default: sdtm.Auto.String(), Choices: []string{sdtm.Auto.String(), sdtm.SDTM.String(), sdtm.ADaM.String()},
	}
	domains := agent.Param{Name: "domains", Type: agent.Datasets, Description: describe("domains")}
	tools := []agent.Tool{
		{Name: listDatasets, Description: describe(listDatasets), Run: a.list},
		a.checkTool(runQCChecks, dataset, standard),
		a.checkTool(checkSubjects, domains),
	}
	for _, tool := range studyTools() {
		tools = append(tools, a.checkTool(tool.name))
	}
	tools = append(tools, agent.Tool{Name: countFindings, Description: describe(countFindings), Run: a.count}, a.searchTool())
	if a.citesByCheck() {
		tools = append(tools, a.citeTool())
	}
	return agent.NewRegistry(names(a.Study), tools...)
}

// checkCalls lists the calls that between them run every check once.
func checkCalls(datasets []string) []agent.Call {
	calls := []agent.Call{{Tool: checkSubjects}}
	for _, tool := range studyTools() {
		calls = append(calls, agent.Call{Tool: tool.name})
	}
	for _, name := range datasets {
		calls = append(calls, agent.Call{Tool: runQCChecks, Args: agent.Args{"dataset": name}})
	}
	return calls
}

// listed is the detail of list_datasets.
type listed struct {
	Datasets []listedDataset `json:"datasets"`
}

type listedDataset struct {
	Name      string `json:"name"`
	Label     string `json:"label,omitempty"`
	Rows      int    `json:"rows"`
	Variables int    `json:"variables"`
}

func (a Auditor) list(context.Context, agent.Args) (agent.Result, error) {
	var detail listed
	rows := 0
	for _, d := range a.Study.Datasets {
		detail.Datasets = append(detail.Datasets, listedDataset{d.Name, d.Label, d.Rows, len(d.Columns)})
		rows += d.Rows
	}
	result := agent.Result{Detail: detail}
	result.Add(datasetsKey, agent.Count(len(detail.Datasets)))
	result.Add(rowsKey, agent.Count(rows))
	return result, nil
}

// checked is the detail of a tool that runs checks.
type checked struct {
	Findings   []checkedFinding `json:"findings,omitempty"`
	NotChecked []string         `json:"not_checked,omitempty"`

	result sdtm.Result
}

type checkedFinding struct {
	Fact      string        `json:"fact"`
	Severity  sdtm.Severity `json:"severity"`
	Variables []string      `json:"variables,omitempty"`
	Source    string        `json:"source,omitempty"`
	Rows      agent.Rows    `json:"rows,omitzero"`
}

func (a Auditor) checkTool(name string, params ...agent.Param) agent.Tool {
	maxRows := agent.Param{Name: "max_rows", Type: agent.Integer, Description: describe("max_rows"), Default: defaultRows, Min: 1, Max: 100}
	return agent.Tool{
		Name: name, Description: describe(name), Params: append(params, maxRows),
		Run: func(ctx context.Context, args agent.Args) (agent.Result, error) {
			result, err := a.check(ctx, name, args)
			return resultOf(result, args.Int("max_rows")), err
		},
	}
}

// resultOf makes a fact of every count, zeros too: "none" is a claim like any other.
func resultOf(r sdtm.Result, maxRows int) agent.Result {
	var result agent.Result
	detail := checked{result: r}
	for _, count := range r.Counts {
		result.AddCount(count.Name(), count.Value, UnitOf(count))
		if !count.IsFinding() {
			continue
		}
		finding := checkedFinding{Fact: count.Name(), Severity: count.Severity(), Variables: count.Variables}
		if len(count.Rows) > 0 {
			finding.Source, finding.Rows = count.Source, agent.CapRows(count.Rows, maxRows)
			if count.Severity().IsProblem() {
				result.Add(count.Name()+rowsSuffix, agent.Quote(spell(finding.Rows)))
			}
		}
		if count.Check.Unit() == sdtm.PerVariable {
			result.Add(count.Name()+variablesSuffix, agent.Quote(strings.Join(count.Variables, ", ")))
		}
		detail.Findings = append(detail.Findings, finding)
	}
	for _, gap := range r.NotChecked {
		detail.NotChecked = append(detail.NotChecked, strings.TrimSpace(gap.Dataset+" "+gap.Check.String())+": "+gap.Reason.Error())
	}
	result.Detail = detail
	return result
}

// spell writes rows as "3, 8, 12, …".
func spell(rows agent.Rows) string {
	var words []string
	for _, row := range rows.First {
		words = append(words, strconv.Itoa(row))
	}
	if rows.Capped {
		words = append(words, "…")
	}
	return strings.Join(words, ", ")
}

// count totals the findings, so that the model need not add anything up.
func (a Auditor) count(ctx context.Context, _ agent.Args) (agent.Result, error) {
	all, err := a.checkAll(ctx)
	if err != nil {
		return agent.Result{}, err
	}
	var bySeverity [sdtm.High + 1]int
	passed := 0
	for _, count := range all.Counts {
		if count.IsFinding() {
			bySeverity[count.Severity()]++
		} else if passes(count) {
			passed++
		}
	}
	var result agent.Result
	result.Add(problemsKey, agent.Count(bySeverity[sdtm.High]+bySeverity[sdtm.Medium]+bySeverity[sdtm.Low]))
	for _, severity := range []sdtm.Severity{sdtm.High, sdtm.Medium, sdtm.Low, sdtm.Information} {
		result.Add(severityKey(severity), agent.Count(bySeverity[severity]))
	}
	result.Add(passedKey, agent.Count(passed))
	result.Add(notCheckedKey, agent.Count(len(all.NotChecked)))
	return result, nil
}

// UnitOf says what a check's count is of.
func UnitOf(c sdtm.Count) agent.Unit {
	return map[sdtm.Unit]agent.Unit{sdtm.PerRow: agent.InRows, sdtm.PerSubject: agent.InSubjects}[c.Check.Unit()]
}
