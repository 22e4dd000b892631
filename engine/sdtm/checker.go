package sdtm

import (
	"slices"

	"groundlab/engine/dataset"
	"groundlab/engine/sdtm/internal/standard"
)

// Checker checks one study. Each method runs a group of checks afresh, and only
// what was read from the rows, such as dates and doses, is kept between calls.
// One goroutine uses it at a time.
type Checker struct {
	study standard.Study
	dates Dates

	subjects  numbering[string]
	subjectOf map[*dataset.Column][]int32 // by the code of a USUBJID
	parsed    map[*dataset.Column][]date  // by code
	dosed     *doses
	died      *deaths
}

// NewChecker prepares to check a study, comparing dates as given.
func NewChecker(study *dataset.Study, dates Dates) *Checker {
	c := &Checker{
		study: standard.Of(study), dates: dates, subjects: numbering[string]{"": nobody},
		subjectOf: map[*dataset.Column][]int32{}, parsed: map[*dataset.Column][]date{},
	}
	for _, t := range c.study {
		if id := t.Column("USUBJID"); id != nil {
			c.subjectOf[id] = byCode(id, c.subjects.of)
		}
	}
	return c
}

// Standard says which standard a dataset is held to.
type Standard int

// The standards. Auto goes by the dataset's name: ADaM's begin with AD.
const (
	Auto = Standard(standard.Unknown)
	SDTM = Standard(standard.SDTM)
	ADaM = Standard(standard.ADaM)
)

// String gives the standard's id, such as "adam".
func (s Standard) String() string { return [...]string{"auto", "sdtm", "adam"}[s] }

// Domain gives the domain that a dataset belongs to, such as QS for QSAA.
func Domain(d *dataset.Dataset) string {
	return standard.Classify(d, standard.Unknown).Domain
}

// All runs every check.
func (c *Checker) All() Result {
	groups := []Result{c.Subjects(), c.Populations(), c.Zeros(), c.Onset(), c.Dosing(), c.Deaths()}
	for _, t := range c.study {
		groups = append(groups, c.Dataset(t.Name, Auto))
	}
	var all Result
	for _, group := range groups {
		all.Counts = append(all.Counts, group.Counts...)
		all.NotChecked = append(all.NotChecked, group.NotChecked...)
	}
	return all
}

// Dataset checks the structure and content of one dataset.
func (c *Checker) Dataset(name string, as Standard) Result {
	var r Result
	t, found := c.study.Named(name)
	if !found {
		r.skip(Rows, name, noDataset(name))
		return r
	}
	t = standard.Classify(t.Dataset, standard.Model(as))
	for _, d := range checklist {
		if d.each != nil {
			d.each(c, &r, t)
		}
	}
	return r
}

// Populations counts who was screened, randomised, and flagged for the safety
// and efficacy analyses, and finds subjects in one who are not in the one before.
func (c *Checker) Populations() Result { return c.run(ofPopulations) }

// Zeros is the rule that 0 never stands for a missing value. No dataset can
// show whether it holds, so it is always a gap.
func (c *Checker) Zeros() Result { return c.run(ofZeros) }

// Onset sorts adverse events into those that began before the first dose, on or
// after it, and undeterminably, and compares that with ADAE's TRTEMFL.
func (c *Checker) Onset() Result { return c.run(ofOnset) }

// Dosing compares the dates in DS and DM with the doses in EX.
func (c *Checker) Dosing() Result { return c.run(ofDosing) }

// Deaths reconciles the deaths in DM, DS and AE, finds what follows one, and
// checks which events are marked serious.
func (c *Checker) Deaths() Result { return c.run(ofDeaths) }

func (c *Checker) run(g group) Result {
	var r Result
	for _, d := range checklist {
		if d.group == g && d.run != nil {
			d.run(c, &r)
		}
	}
	return r
}

type table = standard.Table

// nobody is the number of a missing USUBJID.
const nobody = 0

// numbering gives each distinct key the next number.
type numbering[K comparable] map[K]int32

func (n numbering[K]) of(key K) int32 {
	number, seen := n[key]
	if !seen {
		number = int32(len(n))
		n[key] = number
	}
	return number
}

// byCode works something out once for each distinct value of a column.
func byCode[T any](column *dataset.Column, f func(string) T) []T {
	out := make([]T, len(column.Values()))
	for code, value := range column.Values() {
		out[code] = f(value)
	}
	return out
}

// subject reads each row's subject, as a number that all datasets share.
func (c *Checker) subject(t table) func(row int) int32 {
	id := t.Column("USUBJID")
	numbers := c.subjectOf[id]
	return func(row int) int32 { return numbers[id.Code(row)] }
}

// date reads a variable as dates, which are all missing if the variable is.
func (c *Checker) date(t table, variable string) func(row int) date {
	column := t.Column(variable)
	if column == nil {
		return func(int) date { return noDate }
	}
	dates, done := c.parsed[column]
	if !done {
		dates = byCode(column, parseDate)
		c.parsed[column] = dates
	}
	return func(row int) date { return dates[column.Code(row)] }
}

// noDates gives a missing date for each subject.
func (c *Checker) noDates() []date { return slices.Repeat([]date{noDate}, len(c.subjects)) }
