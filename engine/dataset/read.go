package dataset

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sort"

	"groundlab/engine/input"
	"groundlab/engine/text"
)

// The limits on what one call of [Read] takes. A cell costs about a byte of
// memory, so maxCells only stops what is small on disk and vast when read.
const (
	maxBytes   = 1 << 30 // of all files together, once unpacked
	maxCells   = 400_000_000
	maxColumns = 10_000 // of a dataset; XPORT version 5 stops at 9,999
)

// Options adjust [Read]. The zero value reads UTF-8 and reports no progress.
type Options struct {
	Encoding Encoding
	// Progress is told how many kilobytes have been read, of how many.
	Progress func(done, total int)
}

// Extensions lists the extensions of the files that [Read] looks into. It
// includes formats that Read refuses, so that it can say how to export them.
func Extensions() []string {
	return []string{".xpt", ".xport", ".v8xpt", ".json", ".ndjson", ".dsjc", ".csv", ".tsv", ".txt", ".xlsx",
		".cpt", ".cport", ".sas7bdat", ".xls"}
}

// Read reads every dataset of the files, each in one pass from start to end. A
// bad file becomes a warning and never stops the others, so a study may come
// back with no datasets. The only errors are the context's and a passed limit.
func Read(ctx context.Context, files []input.File, options Options) (*Study, error) {
	r := &studyReader{ctx: ctx, progress: options.Progress, encoding: cmp.Or(options.Encoding, UTF8)}
	files = slices.Clone(files)
	sort.SliceStable(files, func(i, j int) bool { return files[i].Name < files[j].Name })
	wanted := func(f input.File) bool { return slices.Contains(Extensions(), f.Ext()) }
	for _, f := range files {
		if wanted(f) {
			r.total += min(f.Size, maxBytes+1)
		}
	}
	if r.total > maxBytes {
		return nil, tooBig()
	}
	study := &Study{}
	var all []*Dataset
	for _, file := range files {
		if !wanted(file) {
			study.Skipped = append(study.Skipped, file.Name)
			continue
		}
		f := newFileReader(r, file)
		datasets, source, err := f.read()
		r.done += file.Size
		switch {
		case r.stop != nil:
			return nil, r.stop
		case errors.Is(err, errNoDataset):
			study.Skipped = append(study.Skipped, file.Name)
		case err != nil:
			study.Warnings = append(study.Warnings, f.explain(err))
		default:
			all = append(all, datasets...)
			study.Sources = append(study.Sources, source)
			study.Warnings = append(study.Warnings, f.warnings...)
		}
	}
	study.gather(all)
	return study, ctx.Err()
}

// studyReader is what the files of one study share: progress and limits.
type studyReader struct {
	ctx         context.Context
	progress    func(done, total int)
	encoding    Encoding
	done, total int64 // bytes of the files already read, and of all
	unpacked    int64
	cells       int64
	stop        error // why no further file is read
}

func tooBig() error { return text.M("dataset.too_big", "gigabytes", maxBytes>>30) }

// advance reports that n bytes of the current file have been read.
func (r *studyReader) advance(n int64) error {
	if r.progress != nil {
		r.progress(int((r.done+n)>>10), int(r.total>>10)+1)
	}
	if r.stop == nil {
		r.stop = r.ctx.Err()
	}
	if r.stop == nil && r.total+r.unpacked > maxBytes {
		r.stop = tooBig()
	}
	return r.stop
}

// checkCells refuses a dataset that has grown too large, with those before it.
func (r *studyReader) checkCells(rows, columns int) error {
	if r.stop == nil && r.cells+int64(rows)*int64(columns) > maxCells {
		r.stop = text.M("dataset.too_many_cells", "limit", maxCells)
	}
	return r.stop
}
