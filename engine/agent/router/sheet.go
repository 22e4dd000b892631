package router

import (
	"cmp"
	"slices"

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

func (t sheet) present(variables ...string) []string {
	return slices.DeleteFunc(slices.Clone(variables), func(v string) bool { return t.Column(v) == nil })
}
