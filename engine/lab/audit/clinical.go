package audit

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"groundlab/engine/dataset"
	"groundlab/engine/input"
	"groundlab/engine/internal/read"
)

// isClinical tells from a file's name and head whether it holds a clinical dataset.
func isClinical(f input.File) bool {
	switch ext := f.Ext(); {
	case slices.Contains([]string{".xpt", ".xport", ".v8xpt", ".dsjc", ".cpt", ".cport", ".sas7bdat"}, ext):
		return true
	case slices.Contains(read.RecordExtensions(), ext):
		return read.Keys(f).Has("datasetJSONVersion", "itemGroupOID", "clinicalData", "referenceData")
	case slices.Contains(read.TableExtensions(".txt"), ext):
		return read.Columns(f).Has("STUDYID", "USUBJID")
	}
	return false
}

// studyID gives the STUDYID in the first row of the smallest dataset that has one, or "".
func studyID(files []input.File) string {
	files = slices.DeleteFunc(slices.Clone(files), func(f input.File) bool { return !isClinical(f) })
	slices.SortStableFunc(files, func(a, b input.File) int { return cmp.Compare(a.Size, b.Size) })
	for _, f := range files {
		study, err := dataset.Read(context.Background(), []input.File{f}, dataset.Options{})
		if err != nil {
			continue // a run reports it
		}
		for _, d := range study.Datasets {
			if id := d.Column("STUDYID"); id != nil && d.Rows > 0 {
				return strings.ToUpper(strings.TrimSpace(id.Text(0)))
			}
		}
	}
	return ""
}
