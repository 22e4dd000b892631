package sdtm

import (
	"math"

	"groundlab/engine/sdtm/internal/standard"
	"groundlab/engine/text"
)

// periods finds rows that end before they start. A period with no end is still
// going on, and is not undecided.
func (c *Checker) periods(r *Result, t table) {
	var probes []probe
	for _, p := range t.Periods() {
		start, end := c.date(t, p.Start), c.date(t, p.End)
		probes = append(probes, probe{[]string{p.Start, p.End}, func(row int) verdict {
			if !start(row).present || !end(row).present {
				return no
			}
			return c.dates.before(end(row), start(row))
		}, quote(t, p.Start, p.End)})
	}
	if r.can(StartAfterEnd, t.Name, lacking(t, t.UsualPeriod()...)) && len(probes) > 0 {
		r.add(scanAll(StartAfterEnd, t, probes))
	}
}

func (c *Checker) dateFormats(r *Result, t table) {
	var probes []probe
	for _, v := range t.Dates() {
		date := c.date(t, v)
		probes = append(probes, probe{[]string{v}, func(row int) verdict { return when(date(row).malformed) }, quote(t, v)})
	}
	if len(probes) > 0 {
		r.add(scanAll(NotISO8601, t, probes))
	}
}

// studyDay numbers a day from a reference day, which is day 1. There is no day 0.
func studyDay(day, reference int32) float64 {
	n := float64(day - reference)
	if n >= 0 {
		n++
	}
	return n
}

// studyDays works each study day out again from its date and DM's RFSTDTC.
func (c *Checker) studyDays(r *Result, t table) {
	variables := t.StudyDays()
	if len(variables) == 0 {
		if t.Model == standard.SDTM && t.AboutSubjects() && len(t.Dates()) > 0 {
			r.skip(StudyDayMismatch, t.Name, text.M("sdtm.gap.study_day", "dataset", t.Name))
		}
		return
	}
	dm, noDM := c.needOne("DM", "USUBJID", "RFSTDTC")
	reasons := unfilled(dm, "RFSTDTC")
	if !r.can(StudyDayMismatch, t.Name, lacking(t, "USUBJID"), noDM) {
		return
	}
	references, subject, start := c.noDates(), c.subject(dm), c.date(dm, "RFSTDTC")
	for row := range dm.Rows {
		if s := subject(row); s != nobody {
			references[s] = earlier(references[s], start(row))
		}
	}
	var probes []probe
	inDM := c.members(dm, everyRow)
	for _, v := range variables {
		if absent := lacking(t, standard.DateOf(v)); absent != nil {
			reasons = append(reasons, absent...)
		} else {
			probes = append(probes, c.probeStudyDay(t, v, references, inDM))
		}
	}
	r.addPartial(scanAll(StudyDayMismatch, t, probes), reasons)
}

func (c *Checker) probeStudyDay(t table, variable string, references []date, inDM []bool) probe {
	column, dated := t.Column(variable), c.against(t, standard.DateOf(variable), references, "reference")
	bounds := func(row int) (low, high float64) {
		day, reference := dated.own(row), dated.other(row)
		low, high = math.Inf(-1), math.Inf(1)
		if day.earliest != distantPast && reference.latest != distantFuture {
			low = studyDay(day.earliest, reference.latest)
		}
		if day.latest != distantFuture && reference.earliest != distantPast {
			high = studyDay(day.latest, reference.earliest)
		}
		return low, high
	}
	// A study day needs both of its dates whole (CORE-000138, -000139, -000354). An
	// invalid date is a finding of its own, and SEND may give a day in place of a date.
	subject, dayAlone := c.subject(t), c.study.Nonclinical()
	baseless := func(row int) bool {
		day, reference := dated.own(row), dated.other(row)
		return day.incomplete() && (day.present || !dayAlone) || inDM[subject(row)] && reference.incomplete()
	}
	variables := []string{variable, standard.DateOf(variable)}
	return probe{variables, func(row int) verdict {
		if column.Text(row) == "" {
			return no
		}
		given := column.Number(row)
		switch low, high := bounds(row); {
		case baseless(row):
			return yes
		case low == high:
			return when(given != low)
		case c.dates == Interval && (given == 0 || given != math.Trunc(given) || given < low || given > high):
			return yes
		}
		return undecided
	}, func(row int) text.Message {
		low, high := bounds(row)
		id := "sdtm.why.study_day"
		if baseless(row) {
			id = "sdtm.why.study_day_baseless"
		} else if low != high {
			id = "sdtm.why.study_day_range"
		}
		return text.M(id, "cells", quote(t, variables...)(row), "date", dated.other(row).shown(), "day", low)
	}}
}
