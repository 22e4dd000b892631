package main

import (
	"cmp"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"groundlab/engine/input"
	"groundlab/engine/lab"
	"groundlab/engine/script"
	"groundlab/engine/task"
	"groundlab/engine/text"
)

// fitness is how much a file looks like a student's answer to a task.
type fitness int

const (
	unfit fitness = iota
	otherCode
	outputs
	taskCode // it defines the task's function
)

// codeFile is a file that gets a row of marks.
type codeFile struct {
	input.File
	student string
	fitness fitness
}

func fitnessOf(f input.File, t task.Task) fitness {
	switch code, _, err := script.Read(f); {
	case err == nil && t.IsDefinedIn(code):
		return taskCode
	case task.HoldsOutputs(f):
		return outputs
	case slices.Contains([]string{".py", ".json", ".jsonl"}, f.Ext()):
		return otherCode
	}
	return unfit
}

// classFiles lists the files at some paths. A zip that gives none stays, so that its student has a row.
func (c invocation) classFiles(paths []string) (files []input.File, err error) {
	listed, err := openApart(paths)
	for _, f := range listed {
		members, warnings, err := lab.Unzip([]input.File{f})
		if err != nil {
			warnings = append(warnings, text.Of(err))
		}
		if c.warn(warnings); len(members) == 0 {
			members = []input.File{f}
		}
		files = append(files, members...)
	}
	slices.SortStableFunc(files, func(a, b input.File) int { return cmp.Compare(a.Name, b.Name) })
	return files, err
}

// openApart is openFiles. Where the paths lie in several folders, as those of */detector.py do, the names keep them.
func openApart(paths []string) (files []input.File, err error) {
	apart := slices.ContainsFunc(paths, func(p string) bool { return folderOf(p) != folderOf(paths[0]) })
	for _, p := range paths {
		found, err := openFiles([]string{p})
		if err != nil {
			return nil, err
		}
		for i := 0; apart && i < len(found); i++ {
			found[i].Name = path.Join(folderOf(p), found[i].Name)
		}
		files = append(files, found...)
	}
	return files, nil
}

func folderOf(file string) string { return filepath.ToSlash(filepath.Dir(filepath.Clean(file))) }

// toMark finds each student's file. Below the folder that holds the whole class, a
// folder is a student, and so is a loose file. It names the files that it passes over.
func (c invocation) toMark(files []input.File, t task.Task) (chosen []codeFile) {
	root := sharedFolder(files)
	owned := map[string][]codeFile{}
	for _, f := range files {
		fit := fitnessOf(f, t)
		if path.Base(f.Name) == "helpers.py" && fit != taskCode {
			fit = unfit
		}
		student := strings.TrimSuffix(path.Dir(strings.TrimPrefix(f.Name, root)), ".zip")
		if student == "." {
			student = stem(f.Name)
		}
		owned[student] = append(owned[student], codeFile{f, student, fit})
	}
	for _, student := range slices.Sorted(maps.Keys(owned)) {
		theirs := bestOf(owned[student], t)
		if first := theirs[0]; first.fitness < outputs && hasOwner(owned, student) || first.fitness == unfit && first.Name == root+"helpers.py" {
			theirs = nil
		}
		for _, f := range owned[student] {
			if !slices.ContainsFunc(theirs, func(kept codeFile) bool { return kept.Name == f.Name }) {
				c.warn([]text.Message{text.M("mark.passed_over", "file", f.Name)})
			}
		}
		for _, f := range theirs {
			if len(theirs) > 1 {
				f.student = strings.TrimPrefix(f.Name, root)
			}
			chosen = append(chosen, f)
		}
	}
	return chosen
}

// bestOf gives the file to mark of those in one place. Where several answer the task and
// none is named after it, it gives them all: they may be one student's or a whole section's.
func bestOf(files []codeFile, t task.Task) []codeFile {
	fittest := slices.MaxFunc(files, func(a, b codeFile) int { return cmp.Compare(a.fitness, b.fitness) })
	best := slices.DeleteFunc(slices.Clone(files), func(f codeFile) bool { return f.fitness < fittest.fitness })
	if at := slices.IndexFunc(best, func(f codeFile) bool { return strings.EqualFold(stem(f.Name), t.Name) }); at >= 0 {
		return best[at : at+1]
	}
	if len(best) > 1 && fittest.fitness >= outputs {
		return files
	}
	return best[:1]
}

// hasOwner reports a folder that lies within a student's.
func hasOwner(owned map[string][]codeFile, folder string) bool {
	above := path.Dir(folder)
	return above != folder && (owned[above] != nil || hasOwner(owned, above))
}

// stem gives bob for class/bob.py, and for class/bob.py.txt.
func stem(name string) string {
	return strings.TrimSuffix(strings.TrimSuffix(path.Base(name), path.Ext(name)), ".py")
}

// sharedFolder gives the deepest folder that holds all the files, with its last slash, or "".
func sharedFolder(files []input.File) string {
	root, _ := path.Split(files[0].Name)
	for slices.ContainsFunc(files, func(f input.File) bool { return !strings.HasPrefix(f.Name, root) }) {
		root, _ = path.Split(strings.TrimSuffix(root, "/"))
	}
	return root
}
