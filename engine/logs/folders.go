package logs

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"groundlab/engine/records"
	"groundlab/engine/text"
)

// Task is two systems' results on one set of items. Name is empty if it is the only one.
type Task struct {
	Name  string
	Sides [2]Side
}

// FindTasks finds the two systems that a and b name, and the names that they could have.
// Two folders have a task for each file that both hold. Anything else is one task.
func FindTasks(sheets []*records.Sheet, bind Binder, a, b string) (tasks []Task, names []string, err error) {
	ofA, ofB := byTask(sheets, a), byTask(sheets, b)
	for _, sheet := range sheets {
		names = append(names, sheet.Name())
		name := taskOf(sheet)
		if len(ofA)+len(ofB) == 2 || ofA[name] != sheet || ofB[name] == nil {
			continue
		}
		sides, _, err := fileSides(sheets, bind, [2]string{sheet.Name(), ofB[name].Name()})
		if err != nil {
			return nil, nil, err
		}
		sides[0].Name, sides[1].Name = a, b
		tasks = append(tasks, Task{name, sides})
	}
	if tasks != nil {
		return tasks, append(names, a, b), sameScores(tasks)
	}
	sides, names, err := findSides(sheets, bind, a, b)
	return []Task{{Sides: sides}}, names, err
}

// byTask gives the files under a folder, or nil if two are of one task.
func byTask(sheets []*records.Sheet, folder string) map[string]*records.Sheet {
	found := map[string]*records.Sheet{}
	for _, sheet := range sheets {
		if !slices.Contains(strings.Split(path.Dir(sheet.Name()), "/"), path.Base(folder)) || folder == "" {
			continue
		}
		if found[taskOf(sheet)] != nil {
			return nil
		}
		found[taskOf(sheet)] = sheet
	}
	return found
}

var timeStamp = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`_?\d{4}-\d\d-\d\dT[\d.:+-]*\d_?`) })

// taskOf is a file's name without its extension, or the time that a harness adds to it.
func taskOf(sheet *records.Sheet) string {
	name := path.Base(sheet.Name())
	return timeStamp().ReplaceAllString(strings.TrimSuffix(name, path.Ext(name)), "")
}

// sameScores asks which score to use, where tasks would add up different ones.
func sameScores(tasks []Task) error {
	first := tasks[0].Sides[0].File
	for _, task := range tasks {
		if other := task.Sides[0].File.Path("score"); other != first.Path("score") {
			return first.AskFor("score", text.M("results.other_scores"), []string{first.Path("score"), other})
		}
	}
	return nil
}

// PairTasks joins each task's results by item, so that no two tasks share one.
func PairTasks(tasks []Task, eachRow bool, progress func(done, total int) error) (*Pairs, error) {
	if tasks[0].Name == "" {
		return pair(tasks[0].Sides, eachRow, progress)
	}
	all := &Pairs{}
	for _, task := range tasks {
		p, err := pair(task.Sides, eachRow, progress)
		if err != nil {
			return nil, err
		}
		for _, item := range p.Items {
			all.Items = append(all.Items, task.Name+" "+item)
		}
		all.Rows, all.A, all.B = append(all.Rows, p.Rows...), append(all.A, p.A...), append(all.B, p.B...)
		all.Item, all.Repeated, all.Unmatched = p.Item, all.Repeated+p.Repeated, all.Unmatched+p.Unmatched
		all.Add(p.Tally)
	}
	return all, nil
}
