package verifier

import (
	"groundlab/engine/input"
	"groundlab/engine/internal/read"
	"groundlab/engine/lab/internal/experiment"
	"groundlab/engine/logs"
	"groundlab/engine/records"
	"groundlab/engine/text"
)

// maxSampleMegabytes bounds the files of one run, whose solutions are kept in memory.
const maxSampleMegabytes = 1024

// holdsSamples tells this lab's files from a log of answers to passages.
func holdsSamples(f input.File) bool {
	sheet := records.Glance(f, logs.Sampled)
	names := read.Names(sheet.Paths(func(*records.Field) bool { return true }))
	solved := names.Has("completion", "steps", "code", "gt", "pred_score", "reward", "rewards")
	return !names.Has("contexts", "retrieved_contexts", "retrieval_context", "samples") && (names.Has("problem", "completions", "resps") || names.Has("question") && solved)
}

// gatherSamples reads the files' solutions. The model writes them for problems
// that are typed, or that the files only set, or that the toy solver draws.
func gatherSamples(in *experiment.Input) (set logs.Problems, live bool, err error) {
	set.All = typedProblems(in.Text("problem"))
	switch {
	case len(set.All) > 0:
	case in.Bool("live") && !in.Own:
		set.All = toyProblems(in.Knobs)
	case len(in.FilesWith(".txt")) == len(in.Files):
		set.All, err = problemLines(in)
	default:
		set, err = readProblems(in)
		if err == nil && len(set.All[0].Samples) > 0 {
			return set, false, nil
		}
	}
	if err == nil {
		set.All, err = solveLive(in, set.All)
	}
	return set, true, err
}

func problemLines(in *experiment.Input) (problems []logs.Problem, err error) {
	for _, f := range in.Files {
		lines, warnings, err := read.Text(f, read.Encoding(in.Encoding()))
		if err != nil {
			return nil, err
		}
		in.Warn(warnings...)
		problems = append(problems, typedProblems(lines)...)
	}
	if problems == nil {
		return nil, text.M("read.empty", "file", in.Files[0].Name)
	}
	return problems, nil
}

func readProblems(in *experiment.Input) (logs.Problems, error) {
	files, err := in.Logs(in.Tables(), logs.Sampled, maxSampleMegabytes, logs.SetsProblems)
	if err != nil {
		return logs.Problems{}, err
	}
	return experiment.Cached(in, in.ReadKey(logs.Sampled), in.Files, func() (logs.Problems, int64, error) {
		set, err := logs.ReadProblems(files, in.Progress)
		in.Warn(set.Warnings...)
		size, _ := experiment.TotalSize(in.Files, maxSampleMegabytes)
		return *set, size, err
	})
}
