package experiment

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"groundlab/engine/input"
	"groundlab/engine/internal/read"
	"groundlab/engine/records"
	"groundlab/engine/text"
)

// RecordKnobs declares the knobs of every experiment that reads records. Changing
// which are read resets the knobs that are named.
func RecordKnobs(resets ...string) []Knob {
	return Reading.Of(
		With(Text("fields", "", 5000), Resets(resets...)),
		With(Text("where", "", 5000), Resets(resets...)),
		Choice("encoding", string(read.UTF8), read.Encodings()...).Needs(OwnFiles),
	)
}

// Encoding gives the knob encoding if the user has given files. The built-in ones are UTF-8.
func (in *Input) Encoding() string {
	if !in.Own && len(in.Labels) == 0 {
		return string(read.UTF8)
	}
	return in.Text("encoding")
}

// RecordOptions gives the user's choices of how to read a form.
func (in *Input) RecordOptions(form *records.Form) records.Options {
	o := records.Options{Encoding: in.Encoding(), Fields: in.Text("fields"), Where: in.Text("where"), Knobs: map[string]string{}}
	for _, part := range form.Parts {
		if part.Knob != "" {
			o.Knobs[part.Knob] = in.Text(part.Knob)
		}
	}
	return o
}

// ReadKey is a cache's key for what is read of a form under the user's choices.
func (in *Input) ReadKey(form *records.Form) string {
	return fmt.Sprintf("%s %q", form.Name, in.RecordOptions(form))
}

type surveyKey struct{ form, encoding, fields string }

// Survey learns a file's fields.
func (in *Input) Survey(f input.File, form *records.Form) (*records.Sheet, error) {
	o := in.RecordOptions(form)
	return Cached(in, surveyKey{form.Name, o.Encoding, o.Fields}, []input.File{f}, func() (*records.Sheet, int64, error) {
		sheet, err := records.Survey(f, form, o, in.Progress)
		return sheet, 1 << 20, err
	})
}

// Bind finds a form's parts in a file, and notes how for a page to show.
func (in *Input) Bind(sheet *records.Sheet, form *records.Form, o records.Options) (*records.Reading, error) {
	reading, err := sheet.Bind(form, o)
	in.noteReadings(reading)
	return reading, err
}

func (in *Input) readings() []*records.Reading {
	if in.Readings == nil {
		in.Readings = new([]*records.Reading)
	}
	return *in.Readings
}

func (in *Input) noteReadings(readings ...*records.Reading) {
	for _, reading := range readings {
		if !slices.ContainsFunc(in.readings(), func(r *records.Reading) bool { return r.Name() == reading.Name() }) {
			*in.Readings = append(*in.Readings, reading)
		}
	}
}

// Logs opens the files that hold a form's records, which together may take so many
// megabytes. Beside one that does, any other is skipped with its cause. suits, unless
// nil, must accept a file too.
func (in *Input) Logs(files []input.File, form *records.Form, megabytes int64, suits func(*records.Reading) error) (logs []*records.Reading, err error) {
	if _, err := TotalSize(files, megabytes); err != nil {
		return nil, err
	}
	o := in.RecordOptions(form)
	var unfit []error
	var nearest *records.Sheet
	for _, f := range files {
		sheet, err := in.Survey(f, form)
		var reading *records.Reading
		if err == nil {
			reading, err = sheet.Bind(form, o)
		}
		if err == nil && suits != nil {
			err = suits(reading)
		}
		_, asks := errors.AsType[records.Question](err)
		switch {
		case in.Ctx.Err() != nil:
			return nil, in.Ctx.Err()
		case err == nil:
			reading, _ = in.Bind(sheet, form, o)
			logs = append(logs, reading)
		case asks && (nearest == nil || sheet.Records > nearest.Records): // the error to give if no file serves
			nearest, unfit = sheet, slices.Insert(unfit, 0, err)
		default:
			unfit = append(unfit, err)
		}
	}
	if logs == nil && nearest != nil {
		_, _ = in.Bind(nearest, form, o)
	}
	if logs == nil {
		return nil, cmp.Or(unfit...)
	}
	for _, cause := range unfit {
		in.Warn(text.M("files.unfit", "cause", cause))
	}
	return logs, nil
}

// OneLog is [Input.Logs] for an experiment that reads a single file.
func (in *Input) OneLog(files []input.File, form *records.Form, megabytes int64) (*records.Reading, error) {
	logs, err := in.Logs(files, form, megabytes, nil)
	if len(logs) > 1 {
		return nil, text.M("files.one_only", "first", logs[0].Name(), "second", logs[1].Name())
	}
	if err != nil {
		return nil, err
	}
	return logs[0], nil
}

// Tables gives the files that may hold records. A .txt beside a .csv is a note, and is
// skipped; alone, it is a spreadsheet's export.
func (in *Input) Tables() []input.File {
	tables := in.FilesWith(records.Extensions()...)
	if len(tables) == 0 {
		return in.Files
	}
	for _, f := range in.FilesWith(".txt") {
		in.Skip(f)
	}
	return tables
}

// TotalSize refuses files that together pass a limit, before any is read.
func TotalSize(files []input.File, megabytes int64) (size int64, err error) {
	for _, f := range files {
		size += f.Size
	}
	if size > megabytes<<20 {
		return 0, text.M("files.too_big_together", "size", (size+1<<20-1)>>20, "limit", megabytes)
	}
	return size, nil
}
