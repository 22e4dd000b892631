package sdtm

import (
	"slices"
	"strings"

	"groundlab/engine/sdtm/internal/standard"
	"groundlab/engine/text"
)

func (*Checker) rows(r *Result, t table) {
	r.add(scan(Rows, t, nil, func(int) verdict { return yes }, nil))
}

func (*Checker) zeros(r *Result) { r.skip(ZeroForMissing, "", text.M("sdtm.gap.crf")) }

func (c *Checker) required(r *Result, t table) {
	if t.Model == standard.Unknown {
		r.skip(RequiredVariables, t.Name, text.M("sdtm.gap.standard", "dataset", t.Name))
		return
	}
	variables, filled := c.study.Required(t)
	r.addVariables(RequiredVariables, t, t.Lacks(variables...))
	var probes []probe
	for _, v := range t.Present(filled...) {
		probes = append(probes, probeValues(t.Column(v), func(value string) bool { return value == "" }, func(string) text.Message {
			return text.M("sdtm.why.cell", "variable", v, "value", shown(""))
		}))
	}
	if owners := t.OneOf(); owners != nil {
		probes = append(probes, probeOwners(t, owners))
	}
	if t.Domain == standard.Supplement && t.Has("RDOMAIN", "IDVAR", "IDVARVAL") {
		probes = append(probes, probePointer(t)...)
	}
	if r.can(RequiredValues, t.Name, lackingAll(t, filled...)) {
		r.add(scanAll(RequiredValues, t, probes))
	}
}

// probeOwners finds rows that are about nobody and nothing.
func probeOwners(t table, owners []string) probe {
	owner := ownerOf(t, owners)
	return probe{owners, func(row int) verdict { return when(owner(row).Text(row) == "") }, quote(t, owners...)}
}

// probePointer finds qualifiers that do not say which row is their parent. Only
// in DM does the subject alone say so (CORE-000134, -000135, -000218).
func probePointer(supp table) []probe {
	variable, value, ofSubject := supp.Column("IDVAR"), supp.Column("IDVARVAL"), is(supp, "RDOMAIN", "DM", "APDM")
	why := quote(supp, "RDOMAIN", "IDVAR", "IDVARVAL")
	return []probe{
		{[]string{"IDVAR"}, func(row int) verdict {
			return when(variable.Text(row) == "" && (!ofSubject(row) || value.Text(row) != ""))
		}, why},
		{[]string{"IDVARVAL"}, func(row int) verdict { return when(value.Text(row) == "" && variable.Text(row) != "") }, why},
	}
}

func (r *Result) addVariables(check Check, t table, variables []string) {
	r.Counts = append(r.Counts, Count{Check: check, Dataset: t.Name, Source: t.Name, Value: len(variables), Variables: variables})
}

// terms trims each value first, as stray blanks are a finding of their own.
func (c *Checker) terms(r *Result, t table) {
	var probes []probe
	for _, column := range t.Columns {
		if terms := t.Codelist(column.Name); terms != nil {
			probes = append(probes, probeValues(column, func(value string) bool {
				value = strings.TrimSpace(value)
				return value != "" && !slices.Contains(terms, value)
			}, func(value string) text.Message {
				return text.M("sdtm.why.term", "variable", column.Name, "value", shown(value), "terms", terms)
			}))
		}
	}
	if len(probes) > 0 {
		r.add(scanAll(ControlledTerms, t, probes))
	}
}

func (c *Checker) allMissing(r *Result, t table) {
	if t.Rows == 0 {
		r.skip(AllMissing, t.Name, text.M("sdtm.gap.no_rows", "dataset", t.Name))
		return
	}
	var empty []string
	for _, column := range t.Columns {
		if len(column.Values()) == 1 { // only the missing value, which every column lists
			empty = append(empty, column.Name)
		}
	}
	r.addVariables(AllMissing, t, empty)
}

func (c *Checker) strayBlanks(r *Result, t table) {
	stray := func(value string) bool { return strings.TrimSpace(value) != value }
	var probes []probe
	for _, column := range t.Columns {
		if slices.ContainsFunc(column.Values(), stray) {
			probes = append(probes, probeValues(column, stray, func(value string) text.Message {
				return text.M("sdtm.why.blank", "variable", column.Name, "value", shown(strings.ReplaceAll(value, " ", "␣")))
			}))
		}
	}
	r.add(scanAll(StrayBlanks, t, probes))
}
