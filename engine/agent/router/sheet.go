package router

import (
	"cmp"
	"slices"
	"strings"

	"groundlab/engine/dataset"
	"groundlab/engine/sdtm"
)

// sheet is a dataset with its domain.
type sheet struct {
	*dataset.Dataset
	Domain string
}

// sheets are a study's datasets, the likeliest to be meant first.
type sheets []sheet

func sheetsOf(study *dataset.Study) (all sheets) {
	for _, d := range study.Datasets {
		all = append(all, sheet{d, sdtm.Domain(d)})
	}
	usual := []string{"DM", "ADSL", "AE", "DS", "EX", "CM", "MH", "SV", "LB", "VS"}
	rank := func(t sheet) int { return slices.Index(append(usual, t.Domain), t.Domain) }
	slices.SortStableFunc(all, func(a, b sheet) int { return cmp.Compare(rank(a), rank(b)) })
	return all
}

func (s sheets) named(name string) (sheet, bool) {
	i := slices.IndexFunc(s, func(t sheet) bool { return strings.EqualFold(t.Name, name) })
	if i < 0 {
		return sheet{}, false
	}
	return s[i], true
}

// single finds a domain that is in one file, whatever that is called. A count of
// one part of a split domain would pass for the whole.
func (s sheets) single(domain string) (sheet, bool) {
	parts := slices.DeleteFunc(slices.Clone(s), func(t sheet) bool { return t.Domain != domain })
	if len(parts) == 1 {
		return parts[0], true
	}
	return s.named(domain)
}

func (t sheet) has(variables ...string) bool { return len(t.lacks(variables...)) == 0 }

func (t sheet) lacks(variables ...string) []string {
	return slices.DeleteFunc(slices.Clone(variables), func(v string) bool { return t.Column(v) != nil })
}

func (t sheet) present(variables ...string) []string {
	return slices.DeleteFunc(slices.Clone(variables), func(v string) bool { return t.Column(v) == nil })
}
