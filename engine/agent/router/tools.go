package router

import (
	"context"
	"slices"
	"strings"

	"groundlab/engine/agent"
	"groundlab/engine/agent/auditor"
	"groundlab/engine/dataset"
	"groundlab/engine/sdtm"
	"groundlab/engine/search"
	"groundlab/engine/text"
)

// Stored traces call the tools by these names, and with these arguments, so both
// may only be added to. The same holds for the keys of facts.
const (
	describeStudy  = "describe_study"
	countRows      = "count_rows"
	summarise      = "summarise"
	listSubjects   = "list_subjects"
	subjectRecords = "subject_records"
	runCheck       = "run_check"
	listFindings   = "list_findings"
	explainCheck   = "explain_check"
	searchPlan     = "search_plan"
)

// Study is what can be asked about. One goroutine uses it at a time.
type Study struct {
	auditor.Auditor
	// Translation, if set, is the same auditor with its plan in the other language.
	Translation *auditor.Auditor

	checked *sdtm.Result
}

// Evidence is what a fact rests on: rows, other counts, or a section of the plan.
type Evidence struct {
	Dataset   string
	Variables []string
	// Rows gives their numbers, from 1. It works them out again, as a long
	// conversation could not keep them all.
	Rows func() []int
	// Parts are the counts that a total is made of.
	Parts []sdtm.Count
	// Gaps are the checks that could not be made.
	Gaps []sdtm.Gap
	Hit  *search.RuleHit
}

// detail is what a tool returns beside its facts. A model reads the exported part.
type detail struct {
	Where      string   `json:"where,omitempty"`
	NotChecked []string `json:"not_checked,omitempty"`
	Passage    string   `json:"passage,omitempty"`

	evidence map[string]Evidence // by a fact's key
	// say words the result, or the part of it that a query asks for.
	say func(ref refs, wanted string) []text.Message
	// checks are those that a "why" after this result is about.
	checks []sdtm.Check
}

// refs finds a fact of one result by its key.
type refs func(key string) agent.Ref

// result gathers facts with their evidence.
type result struct {
	facts []agent.Fact
	detail
}

func (r *result) add(key string, value agent.Value, evidence Evidence, about ...string) {
	if r.evidence == nil {
		r.evidence = map[string]Evidence{}
	}
	r.facts, r.evidence[key] = append(r.facts, agent.Fact{Key: key, Value: value, About: about}), evidence
}

func (r *result) has(key string) bool {
	_, ok := r.evidence[key]
	return ok
}

// EvidenceOf finds what one of a step's facts rests on.
func EvidenceOf(step agent.Step, key string) Evidence {
	d, _ := step.Detail.(detail)
	return d.evidence[key]
}

// Tools returns the tools that answer questions on the study.
func (s *Study) Tools() *agent.Registry { return s.tools(true) }

// ModelTools returns those for a model that makes its own calls. A stored recording
// answers only the same request, so these never change.
func (s *Study) ModelTools() *agent.Registry { return s.tools(false).With(handIn()...) }

func (s *Study) tools(all bool) *agent.Registry {
	param := func(name string, kind agent.Type, choices ...string) agent.Param {
		return agent.Param{Name: name, Type: kind, Description: text.M("chat.param." + name).Error(), Choices: choices}
	}
	required := func(p agent.Param) agent.Param {
		p.Required = true
		return p
	}
	tool := func(name string, run func(context.Context, agent.Args) (*result, error), params ...agent.Param) agent.Tool {
		return agent.Tool{Name: name, Description: text.M("chat.tool." + name).Error(), Params: params, Run: func(ctx context.Context, args agent.Args) (agent.Result, error) {
			r, err := run(ctx, args)
			if err != nil {
				return agent.Result{}, err
			}
			return agent.Result{Facts: r.facts, Detail: r.detail}, nil
		}}
	}
	var checks, names []string
	for _, check := range sdtm.Checks() {
		checks = append(checks, check.String())
	}
	for _, d := range s.Study.Datasets {
		names = append(names, d.Name)
	}
	dataset, check, variable := param("dataset", agent.Dataset), required(param("check", agent.String, checks...)), param("variable", agent.String)
	filters := []agent.Param{required(dataset), param("where", agent.String), param("among", agent.String), param("subjects", agent.String)}
	by, summarised := param("by", agent.String), slices.Concat(filters, []agent.Param{required(variable)})
	var more []agent.Tool
	if all {
		summarised, more = append(summarised, by), append(more, tool(listSubjects, s.list, filters...))
	}
	return agent.NewRegistry(names,
		tool(describeStudy, s.describe, dataset),
		tool(countRows, s.count, slices.Concat(filters, []agent.Param{by})...),
		tool(summarise, s.summarise, summarised...),
		tool(subjectRecords, s.records, required(param("subject", agent.String)), variable),
		tool(runCheck, s.runCheck, check, dataset),
		tool(listFindings, s.findings, dataset, param("severity", agent.String, severities...)),
		tool(explainCheck, s.explain, check, param("language", agent.String, string(text.English), string(text.Chinese))),
		tool(searchPlan, s.searchPlan, required(param("query", agent.String))),
	).With(more...)
}

func everyRow(n int) func() []int {
	return func() []int {
		rows := make([]int, n)
		for i := range rows {
			rows[i] = i + 1
		}
		return rows
	}
}

func (s *Study) describe(_ context.Context, args agent.Args) (*result, error) {
	r, only := &result{}, s.Study.Dataset(args.String("dataset"))
	if only != nil {
		key := strings.ToLower(only.Name)
		var variables []string
		for _, column := range only.Columns {
			variables = append(variables, column.Name)
		}
		all := Evidence{Dataset: only.Name, Rows: everyRow(only.Rows)}
		r.add(key+".rows", agent.Count(only.Rows), all, only.Name)
		r.add(key+".variables", agent.Count(len(variables)), all, only.Name)
		r.add(key+".names", agent.Quote(strings.Join(variables, ", ")), all, only.Name)
		r.say = func(ref refs, _ string) []text.Message {
			return []text.Message{text.M("chat.say.variables", "dataset", only.Name, "n", ref(key+".variables"), "names", variables)}
		}
		return r, nil
	}
	var parts []sdtm.Count
	rows := 0
	for _, d := range s.Study.Datasets {
		parts = append(parts, sdtm.Count{Check: sdtm.Rows, Dataset: d.Name, Value: d.Rows})
		rows += d.Rows
	}
	r.add("study.datasets", agent.Count(len(parts)), Evidence{Parts: parts}, agent.AllDatasets)
	r.add("study.rows", agent.Count(rows), Evidence{Parts: parts}, agent.AllDatasets)
	for _, part := range parts {
		r.add(part.Name(), agent.Count(part.Value), Evidence{Dataset: part.Dataset, Rows: everyRow(part.Value)}, part.Dataset)
	}
	r.say = func(ref refs, _ string) []text.Message {
		return []text.Message{
			text.M("report.read", "datasets", ref("study.datasets"), "rows", ref("study.rows")),
			text.M("chat.say.sizes", "counts", byDataset(parts, ref)),
		}
	}
	return r, nil
}

func byDataset(counts []sdtm.Count, ref refs) (items []text.Message) {
	for _, c := range counts {
		items = append(items, text.M("report.passed.count", "dataset", c.Dataset, "n", ref(c.Name())))
	}
	return items
}

// records counts one subject's rows in each dataset, and gives a few of their values.
func (s *Study) records(ctx context.Context, args agent.Args) (*result, error) {
	id, asked := args.String("subject"), args.String("variable")
	r, wanted := &result{}, strings.Fields("ARM SEX AGE SITEID")
	if asked != "" {
		wanted = []string{strings.ToUpper(asked)}
	}
	r.Where = `USUBJID = "` + strings.ReplaceAll(id, `"`, `""`) + `"`
	key := func(part string) string { return "subject[" + id + "]." + part }
	var datasets, values []string
	total := 0
	rank := func(d *dataset.Dataset) int {
		return slices.Index([]string{"DM", "ADSL", "AE", "DS", "EX", "CM", "MH", "SV", "LB", "VS", sdtm.Domain(d)}, sdtm.Domain(d))
	}
	for _, t := range slices.SortedStableFunc(slices.Values(s.Study.Datasets), func(a, b *dataset.Dataset) int { return rank(a) - rank(b) }) {
		if t.Column("USUBJID") == nil {
			continue
		}
		rows, err := t.Filter(ctx, r.Where)
		if err != nil {
			return nil, err
		}
		total += len(rows)
		for _, name := range wanted {
			if len(rows) == 1 && t.Column(name) != nil && !r.has(key(name)) && slices.Contains([]string{"DM", "ADSL"}, sdtm.Domain(t)) {
				r.add(key(name), agent.Quote(t.Column(name).Text(rows[0])), Evidence{Dataset: t.Name, Variables: []string{name}, Rows: numbered(rows)}, t.Name)
				values = append(values, name)
			}
		}
		if asked == "" {
			r.add(key(t.Name+".rows"), agent.Count(len(rows)), Evidence{Dataset: t.Name, Rows: numbered(rows)}, t.Name)
			datasets = append(datasets, t.Name)
		}
	}
	switch {
	case total == 0:
		return nil, text.M("chat.no_subject", "subject", id)
	case asked != "" && values == nil:
		return nil, text.M("chat.no_value", "subject", id, "variable", asked)
	}
	r.say = func(ref refs, _ string) []text.Message {
		var cells, counts []text.Message
		for _, name := range values {
			var value any = ref(key(name))
			if ref(key(name)).Value.Text == "" {
				value = text.M("sdtm.why.missing")
			}
			cells = append(cells, text.M("sdtm.why.cell", "variable", name, "value", value))
		}
		for _, name := range datasets {
			counts = append(counts, text.M("report.passed.count", "dataset", name, "n", ref(key(name+".rows"))))
		}
		var said []text.Message
		if cells != nil {
			said = append(said, text.M("chat.say.subject", "subject", id, "cells", cells))
		}
		if counts != nil {
			said = append(said, text.M("chat.say.sizes", "counts", counts))
		}
		return said
	}
	return r, nil
}

// numbered gives the numbers of rows, from their indexes.
func numbered(indexes []int) func() []int {
	return func() []int {
		rows := make([]int, len(indexes))
		for i, index := range indexes {
			rows[i] = index + 1
		}
		return rows
	}
}
