package question

import (
	"cmp"
	_ "embed"
	"math"
	"regexp"
	"slices"
	"strings"

	"groundlab/engine/dataset"
	"groundlab/engine/sdtm"
)

//go:embed names.txt
var namesFile string

// namesOf lists what a dataset or a variable goes by.
func namesOf(name, label string) []string {
	return slices.DeleteFunc(append([]string{name, label}, wordsFor(name)...), func(s string) bool { return s == "" })
}

func wordsFor(entry string) []string {
	_, rest, _ := strings.Cut(namesFile, "\n"+entry+" ")
	words, _, _ := strings.Cut(rest, "\n")
	return strings.Fields(words)
}

const mostTests = 12

var number = regexp.MustCompile(`^-?\d+(\.\d+)?`)

// rows gives those that a test goes to.
func (so *Reading) rows() *Rows {
	if so.scope == 0 {
		return &so.Rows
	}
	return &so.Among[so.scope-1].Rows
}

// home gives the rows that hold the variable being tested: those in hand, or the subject's in DM.
func (so *Reading) home() *Rows {
	if so.holder == so.rows().Dataset {
		return so.rows()
	}
	at := slices.IndexFunc(so.Among, func(a Among) bool { return a.Dataset == so.holder && !a.Absent })
	if at < 0 {
		at, so.Among = len(so.Among), append(so.Among, Among{Rows: Rows{Dataset: so.holder}})
	}
	return &so.Among[at].Rows
}

func (r *reader) set(so Reading, part, value string) (_ Reading, ok bool) {
	so.Query = so.clone()
	switch part {
	case "ask":
		so.Ask = value
	case "dataset":
		so.Dataset = value
		return so, r.Dataset(value) != nil && (so.Of == "" || r.Dataset(value).Column(so.Of) != nil)
	case "scope":
		so.Among = append(so.Among, Among{Absent: value == "absent"})
		so.scope, so.tests = len(so.Among), so.tests+1
	case "test":
		so.replace(value)
		rows := so.home()
		rows.Where, so.tests = append(rows.Where, Test{Variable: so.variable.Name, Is: value}), so.tests+1
		return so, so.tests <= mostTests && (!strings.ContainsAny(value, "<>") || isQuantity(so.variable))
	case "part":
		return r.setPart(so, value)
	}
	return so, so.tests <= mostTests
}

// replace drops the last query's tests that a follow-up's new one supersedes: all on its
// variable, but perhaps the other end of a range.
func (so *Reading) replace(operator string) {
	if !slices.Contains(so.inherited, so.variable.Name) {
		return
	}
	so.inherited = slices.DeleteFunc(slices.Clone(so.inherited), func(name string) bool { return name == so.variable.Name })
	gone := func(t Test) bool {
		return t.Variable == so.variable.Name && !(so.ranges && strings.Contains("<> ><", t.Is[:1]+operator[:1]))
	}
	so.Where = slices.DeleteFunc(so.Where, gone)
	for i, a := range so.Among {
		if a.Dataset == "DM" && !a.Absent {
			so.Among[i].Where = slices.DeleteFunc(a.Where, gone)
		}
	}
}

// move turns to another dataset. What a follow-up had asked of DM's rows, it asks of the subjects.
func (so *Reading) move(name string) {
	if so.Follows && so.Dataset == "DM" && name != "DM" && so.Where != nil {
		so.Among, so.Where = append(so.Among, Among{Rows: so.Rows}), nil
	}
	so.rows().Dataset = name
}

func (r *reader) setPart(so Reading, part string) (_ Reading, ok bool) {
	switch {
	case part == "recall":
		so.Recalls = true
	case part == "range":
		so.ranges = true
	case part == "unfinished": // where DS has several epochs, COMPLETED may be of any
		ds := r.Dataset("DS")
		so.Dataset, so.Among = "EX", []Among{{true, Rows{"DS", []Test{{"DSDECOD", "is", []string{"COMPLETED"}}}}}}
		several := func(name string) bool { return ds.Column(name) != nil && len(ds.Column(name).Values()) > 2 }
		return so, ds != nil && !several("EPOCH") && !several("DSSCAT")
	case r.last == nil || !r.last.OnRows():
		return so, false
	default:
		so.Query, so.Follows = r.last.clone(), true
		for _, rows := range so.allRows() {
			for _, t := range rows.Where {
				so.inherited, so.tests = append(so.inherited, t.Variable), so.tests+1
			}
		}
	}
	return so, true
}

func (q Query) allRows() []Rows {
	all := []Rows{q.Rows}
	for _, a := range q.Among {
		all = append(all, a.Rows)
	}
	return all
}

// slot reads one of the study's own names or values.
func (r *reader) slot(name string, at int, so Reading, next func(int, Reading)) {
	try := func(spellings []string, note string, fill func(*Reading)) {
		r.phrase(at, spellings, note+" ", func(end int) {
			filled := so
			filled.Query = so.clone()
			fill(&filled)
			next(end, filled)
		})
	}
	addValue := func(value string) func(*Reading) {
		return func(so *Reading) {
			test := &so.home().Where[len(so.home().Where)-1]
			test.Values = append(slices.Clone(test.Values), value)
		}
	}
	switch name {
	case "dataset", "other":
		for _, d := range r.Datasets {
			needs := map[bool]string{true: so.Of}[so.OnRows()]
			if name == "other" || so.Ask == "subjects" || so.Ask == "which" {
				needs = "USUBJID"
			}
			if needs == "" || d.Column(needs) != nil {
				try(namesOf(d.Name, d.Label), d.Label, func(so *Reading) { so.move(d.Name) })
			}
		}
	case "variable", "group", "measure":
		for _, v := range r.variables(name, so) {
			try(namesOf(v.Name, v.Label), v.Label, map[string]func(*Reading){
				"variable": func(so *Reading) { so.variable, so.holder = v.Column, v.holder },
				"group":    func(so *Reading) { so.By = v.Name },
				"measure":  func(so *Reading) { so.Of = v.Name },
			}[name])
		}
	case "value":
		for _, value := range valuesOf(so.variable) {
			bare := map[bool]string{false: value}[strings.HasSuffix(strings.ToLower(value), "missing")] // or it would read as a test
			try([]string{`"` + value + `"`, cmp.Or(bare, `"`+value+`"`)}, "", addValue(value))
		}
	case "number":
		if typed := number.FindString(r.typed[at:]); typed != "" {
			try([]string{typed}, "", addValue(typed))
		}
	case "check":
		for _, check := range sdtm.Checks() {
			title := check.Title().In(r.lang)
			try([]string{`"` + title + `"`, title, check.String()}, "", func(so *Reading) { so.Of = check.String() })
		}
	case "subject":
		if dm := r.Dataset("DM"); dm != nil && dm.Column("USUBJID") != nil {
			for _, id := range valuesOf(dm.Column("USUBJID")) {
				try([]string{id}, "", func(so *Reading) { so.Of = id })
			}
		}
	case "text":
		if so.Of = strings.Trim(r.typed[at:], " .?!"); so.Of != "" {
			next(len(r.typed), so)
		}
	}
}

type variable struct {
	*dataset.Column
	holder string
}

// variables lists those that a slot takes. The counted rows also have their subject's in DM.
func (r *reader) variables(slot string, so Reading) (all []variable) {
	from := []*dataset.Dataset{r.Dataset(so.rows().Dataset)}
	switch {
	case slot == "measure" && so.Dataset == "":
		from = r.Datasets
	case slot == "group", slot == "variable" && so.scope == 0:
		from = []*dataset.Dataset{r.Dataset(so.Dataset), r.Dataset("DM")}
	}
	seen := map[string]bool{}
	for _, d := range slices.DeleteFunc(slices.Clone(from), func(d *dataset.Dataset) bool { return d == nil }) {
		for _, c := range d.Columns {
			if !seen[c.Name] && (slot != "measure" || isQuantity(c)) {
				all, seen[c.Name] = append(all, variable{c, d.Name}), true
			}
		}
	}
	housekeeping := func(v variable) int { // these are seldom asked about, so they are offered last
		return map[bool]int{true: 1}[slices.Contains([]string{"STUDYID", "DOMAIN", "USUBJID", "SUBJID"}, v.Name) || strings.HasSuffix(v.Name, "SEQ") || strings.HasSuffix(v.Name, "DTC") ||
			slot == "group" && len(v.Values()) > 20]
	}
	slices.SortStableFunc(all, func(a, b variable) int { return housekeeping(a) - housekeeping(b) })
	return all
}

// valuesOf gives a variable's values, each once whatever its case, as a filter takes them.
func valuesOf(c *dataset.Column) (values []string) {
	seen := map[string]bool{}
	for _, value := range c.Values()[1:] {
		if value = strings.TrimSpace(value); !seen[strings.ToUpper(value)] {
			values, seen[strings.ToUpper(value)] = append(values, value), true
		}
	}
	return values
}

// isQuantity tells a measurement from a code, such as a site's, and from a date.
func isQuantity(c *dataset.Column) bool {
	if strings.HasSuffix(c.Name, "ID") || strings.HasSuffix(c.Name, "DTC") || c.Kind != dataset.Number && c.Kind != dataset.Text {
		return false
	}
	return len(c.Values()) > 1 && !slices.ContainsFunc(c.Numbers()[1:], math.IsNaN)
}

// valid holds a whole reading to the study, since a follow-up may have changed its dataset.
func (r *reader) valid(so Reading) bool {
	if !so.OnRows() {
		return true
	}
	for _, rows := range so.allRows() {
		d := r.Dataset(rows.Dataset)
		if d == nil || d.Column("USUBJID") == nil && (len(so.Among) > 0 || so.Ask == "subjects" || so.Ask == "which") {
			return false
		}
		for i, t := range rows.Where {
			c := d.Column(t.Variable)
			// No row has two values, so whoever asks for both means something else.
			if t.Is == "is" && slices.ContainsFunc(rows.Where[:i], func(other Test) bool { return other.Is == t.Is && other.Variable == t.Variable }) {
				return false
			}
			lacks := func(value string) bool {
				return !slices.ContainsFunc(c.Values(), func(v string) bool { return strings.EqualFold(strings.TrimSpace(v), value) })
			}
			if c == nil || strings.HasPrefix(t.Is, "is") && slices.ContainsFunc(t.Values, lacks) {
				return false
			}
		}
	}
	has := func(slot, name string) bool {
		return name == "" || slices.ContainsFunc(r.variables(slot, Reading{Query: so.Query}), func(v variable) bool { return v.Name == name })
	}
	return has("measure", so.Of) && has("group", so.By) && (so.By == "" || so.Ask != "which")
}
