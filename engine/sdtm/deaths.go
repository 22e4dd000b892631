package sdtm

import (
	"slices"

	"groundlab/engine/sdtm/internal/standard"
	"groundlab/engine/text"
)

// death is what the datasets say of one subject.
type death struct {
	inDM, inDS, inAE bool
	elsewhere        string // another dataset that has the death, such as DD
	dmDate           date
	dsDates          []date // each different one
}

// deaths holds them by subject.
type deaths struct {
	of []death
	// dates prefers DM's date of death to the earliest in DS.
	dates   []date
	lacking []text.Message // for a date
}

func (c *Checker) deaths() *deaths {
	if c.died != nil {
		return c.died
	}
	d := &deaths{of: c.readDeaths(), dates: c.noDates()}
	for s, death := range d.of {
		d.dates[s] = death.dmDate
		if !death.dmDate.present {
			d.dates[s] = earliest(death.dsDates)
		}
	}
	_, d.lacking = c.needOne("DM", "USUBJID", "DTHDTC")
	_, noDS := c.need("DS", "USUBJID", "DSDECOD", "DSSTDTC")
	if noDS == nil && slices.ContainsFunc(d.of, func(d death) bool { return d.inDS }) {
		d.lacking = nil
	}
	c.died = d
	return d
}

func earliest(dates []date) date {
	first := noDate
	for _, d := range dates {
		first = earlier(first, d)
	}
	return first
}

func (c *Checker) readDeaths() []death {
	deaths := slices.Repeat([]death{{dmDate: noDate}}, len(c.subjects))
	visit := func(t table, dead func(row int) bool, note func(d *death, row int)) {
		if !t.Has("USUBJID") {
			return
		}
		subject := c.subject(t)
		for row := range t.Rows {
			if subject(row) != nobody && dead(row) {
				note(&deaths[subject(row)], row)
			}
		}
	}
	dm, _ := c.needOne("DM")
	flagged, died := is(dm, "DTHFL", "Y"), c.date(dm, "DTHDTC")
	visit(dm, func(row int) bool { return flagged(row) || died(row).present }, func(d *death, row int) {
		d.inDM, d.dmDate = true, earlier(d.dmDate, died(row))
	})
	type dated struct {
		*death
		on date
	}
	seen := map[dated]bool{}
	for _, ds := range c.study.Domain("DS") {
		start := c.date(ds, "DSSTDTC")
		visit(ds, is(ds, "DSDECOD", standard.DeathTerms()...), func(d *death, row int) {
			d.inDS = true
			if on := start(row); on.present && !seen[dated{d, on}] {
				seen[dated{d, on}], d.dsDates = true, append(d.dsDates, on)
			}
		})
	}
	for _, t := range c.study {
		if t.Domain == "AE" {
			visit(t, isFatal(t), func(d *death, _ int) { d.inAE = true })
		} else if dead := otherDeaths(t); dead != nil {
			visit(t, dead, func(d *death, _ int) { d.elsewhere = t.Name })
		}
	}
	return deaths
}

// otherDeaths tells the rows that record a death outside DM, DS and AE
// (CORE-000108, -000008, -000709). It is nil for a domain that records none.
func otherDeaths(t table) func(row int) bool {
	switch t.Domain {
	case "DD":
		return everyRow
	case "SS":
		return is(t, "SSSTRESC", "DEAD")
	case "CE":
		term, coded, denied := is(t, "CETERM", "DEATH"), is(t, "CEDECOD", "DEATH"), is(t, "CEOCCUR", "N", "U")
		unasked := is(t, "CESTAT", "NOT DONE")
		return func(row int) bool { return (term(row) || coded(row)) && !denied(row) && !unasked(row) }
	}
	return nil
}

// deathMismatch expects DM and DS to hold every death, on the same day. AE need
// not: a death from the disease under study is often no adverse event.
func (c *Checker) deathMismatch(r *Result) {
	dm, noDM := c.needOne("DM", "USUBJID")
	if !r.can(DeathMismatch, dm.Name, noDM) {
		return
	}
	noDM = lackingAll(dm, "DTHFL", "DTHDTC")
	_, noDS := c.need("DS", "USUBJID", "DSDECOD")
	aes, noAE := c.need("AE", "USUBJID")
	for _, ae := range aes {
		noAE = append(noAE, lackingAll(ae, "AEOUT", "AESDTH")...)
	}
	deaths, subject, flagged := c.deaths().of, c.subject(dm), is(dm, "DTHFL", "Y")
	hasFlag, needsDate := dm.Has("DTHFL"), dm.Has("DTHDTC") // CORE-000705
	s := scan(DeathMismatch, dm, dm.Present("DTHFL", "DTHDTC"), func(row int) verdict {
		d := deaths[subject(row)]
		switch {
		case !d.inDM && !d.inDS && !d.inAE && d.elsewhere == "":
			return no
		case noDM == nil && !d.inDM, noDS == nil && !d.inDS, hasFlag && !flagged(row), needsDate && !d.dmDate.present:
			return yes
		}
		return c.datesConflict(d)
	}, func(row int) text.Message { return deaths[subject(row)].why(quote(dm, "DTHFL", "DTHDTC")(row)) })
	r.addPartial(s, slices.Concat(noDM, noDS, noAE))
}

// datesConflict holds each of DS's dates of a death to DM's (CORE-000913), and to
// one another.
func (c *Checker) datesConflict(d death) verdict {
	dates := d.dsDates
	if len(dates) == 0 {
		dates = []date{noDate}
	}
	conflict := no
	for _, a := range dates {
		if slices.ContainsFunc(dates, func(b date) bool { return c.dates.before(a, b) == yes }) {
			return yes
		}
		if d.inDM && d.inDS {
			conflict = either(conflict, c.dates.differ(d.dmDate, a))
		}
	}
	return conflict
}

func (d death) why(cells text.Message) text.Message {
	ds, ae := text.M("sdtm.why.no_ds_death"), text.M("sdtm.why.no_ae_fatal")
	if d.inDS {
		var dates []text.Message
		for _, on := range d.dsDates[:min(len(d.dsDates), maxExamples)] {
			dates = append(dates, text.M("verbatim", "text", on.shown()))
		}
		ds = text.M("sdtm.why.ds_death", "date", dates)
		if dates == nil {
			ds.Values["date"] = noDate.shown()
		}
	}
	if d.inAE {
		ae = text.M("sdtm.why.ae_fatal")
	}
	why := text.M("sdtm.why.deaths", "cells", cells, "ds", ds, "ae", ae)
	if d.elsewhere != "" {
		return text.M("sdtm.why.elsewhere", "others", why, "dataset", d.elsewhere)
	}
	return why
}

// fatalEnds expects a fatal event to end on the date of death, and so to have an
// end (CORE-000841).
func (c *Checker) fatalEnds(r *Result) {
	deaths := c.deaths()
	c.each(r, FatalEndDate, "AE", []string{"USUBJID", "AEOUT", "AEENDTC"}, deaths.lacking, func(ae table) {
		end, fatal := c.against(ae, "AEENDTC", deaths.dates, "death"), is(ae, "AEOUT", "FATAL")
		r.add(scan(FatalEndDate, ae, []string{"AEOUT", "AEENDTC"}, func(row int) verdict {
			switch {
			case !fatal(row):
				return no
			case !end.own(row).present && end.other(row).present:
				return yes
			}
			return c.dates.differ(end.own(row), end.other(row))
		}, end.why))
	})
}

func (c *Checker) afterDeath(r *Result) {
	deaths := c.deaths()
	for _, variables := range [][]string{{"AESTDTC"}, {"EXSTDTC", "EXENDTC"}} {
		c.each(r, AfterDeath, variables[0][:2], []string{"USUBJID", variables[0]}, deaths.lacking, func(t table) {
			var probes []probe
			for _, v := range t.Present(variables...) {
				event, subject := c.against(t, v, deaths.dates, "death"), c.subject(t)
				probes = append(probes, probe{[]string{v}, func(row int) verdict {
					if d := &deaths.of[subject(row)]; !d.inDM && !d.inDS || !event.own(row).present {
						return no
					}
					return c.dates.before(event.other(row), event.own(row))
				}, event.why})
			}
			r.add(scanAll(AfterDeath, t, probes))
		})
	}
}
