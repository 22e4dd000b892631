package audit

import (
	"bytes"
	_ "embed"
	"io"
	"slices"

	"groundlab/engine/input"
	"groundlab/engine/lab/internal/experiment"
)

// savedTrace is what `groundlab run audit --file STUDY --export trace` wrote for
// the default study's CSV files. Like any trace, it must keep replaying.
//
//go:embed example-trace.jsonl
var savedTrace []byte

// replayExamples are the invented study as files, with the trace of its audit,
// after four things that happen to a study between an audit and its review.
func replayExamples() []experiment.Example {
	return []experiment.Example{
		afterAudit("edited", "dm.csv", func(csv []byte) []byte { // loses its last subject
			return csv[:bytes.LastIndexByte(csv[:len(csv)-1], '\n')+1]
		}),
		afterAudit("unchanged", "", nil),
		afterAudit("regraded", "ae.csv", func(csv []byte) []byte {
			return bytes.Replace(csv, []byte(",MILD,"), []byte(",SEVERE,"), 1)
		}),
		afterAudit("lost", "ex.csv", func([]byte) []byte { return nil }),
	}
}

// afterAudit changes one of the audited files. A change that gives nil removes it.
func afterAudit(example, name string, change func(csv []byte) []byte) experiment.Example {
	return experiment.Example{Name: example, Files: func() []input.File {
		files := csvFiles(defaultStudy())
		if i := slices.IndexFunc(files, func(f input.File) bool { return f.Name == name }); i >= 0 {
			csv, _ := io.ReadAll(files[i].Open()) // it is in memory
			files[i] = input.Bytes(name, change(csv))
		}
		files = slices.DeleteFunc(files, func(f input.File) bool { return f.Size == 0 })
		return append(files, input.Bytes("trace"+traceExtension, savedTrace))
	}}
}
