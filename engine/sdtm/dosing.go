package sdtm

import (
	"slices"
	"strings"

	"groundlab/engine/sdtm/internal/standard"
	"groundlab/engine/text"
)

// doses holds each subject's first and last dose, or else what is lacking. Any
// dose counts, 0 included: a subject on placebo has a first dose too.
type doses struct {
	first, last []date
	lacking     []text.Message
}

func (c *Checker) doses() *doses {
	if c.dosed == nil {
		c.dosed = c.readDoses()
	}
	return c.dosed
}

func (c *Checker) readDoses() *doses {
	parts, reasons := c.need("EX", "USUBJID", "EXSTDTC")
	if reasons != nil {
		return &doses{lacking: reasons}
	}
	d := &doses{first: c.noDates(), last: c.noDates()}
	type period struct{ first, last date }
	pools := map[string]period{}
	for _, ex := range parts {
		subject, start, end := c.subject(ex), c.date(ex, "EXSTDTC"), c.date(ex, "EXENDTC")
		for row := range ex.Rows {
			first, last := start(row), later(start(row), end(row))
			if s := subject(row); s != nobody {
				d.first[s], d.last[s] = earlier(d.first[s], first), later(d.last[s], last)
			} else if pool := poolOf(ex, row); pool != "" {
				pools[pool] = period{earlier(pools[pool].first, first), later(pools[pool].last, last)}
			}
		}
	}
	if len(pools) == 0 {
		return d
	}
	// What a cage was fed, each animal in it was given.
	members, reasons := c.needOne("POOLDEF", "POOLID", "USUBJID")
	if reasons != nil {
		return &doses{lacking: reasons}
	}
	subject := c.subject(members)
	for row := range members.Rows {
		if p, s := pools[poolOf(members, row)], subject(row); s != nobody && p.last.present {
			d.first[s], d.last[s] = earlier(d.first[s], p.first), later(d.last[s], p.last)
		}
	}
	return d
}

func poolOf(t table, row int) string { return strings.TrimSpace(cell(t, "POOLID", row)) }

// against sets a variable of each row beside a date of the row's subject.
type against struct {
	own, other func(row int) date
	why        func(row int) text.Message
}

// against pairs a variable with the subjects' dates, which landmark names.
func (c *Checker) against(t table, variable string, dates []date, landmark string) against {
	subject := c.subject(t)
	other := func(row int) date { return dates[subject(row)] }
	return against{c.date(t, variable), other, func(row int) text.Message {
		return text.M("sdtm.why."+landmark, "cells", quote(t, variable)(row), "date", other(row).shown())
	}}
}

// onsets compares to the day, as the plan defines a treatment-emergent event.
func (c *Checker) onsets(r *Result) {
	doses, variables := c.doses(), []string{"USUBJID", "AESTDTC"}
	c.each(r, OnsetBefore, "AE", variables, doses.lacking, func(ae table) {
		onset := c.against(ae, "AESTDTC", doses.first, "first_dose")
		for _, side := range []struct {
			check  Check
			before verdict
		}{{OnsetBefore, yes}, {OnsetOnOrAfter, no}, {OnsetUndeterminable, undecided}} {
			r.add(scan(side.check, ae, variables[1:], func(row int) verdict {
				return when(c.dates.before(onset.own(row).day(), onset.other(row)) == side.before)
			}, onset.why))
		}
	})
}

// emergentFlags takes each onset from AE, because ADAE's own may be imputed.
func (c *Checker) emergentFlags(r *Result) {
	doses := c.doses()
	adae, noADAE := c.needOne("ADAE", "USUBJID", "AESEQ", "TRTEMFL")
	parts, noAE := c.need("AE", "USUBJID", "AESEQ", "AESTDTC")
	if !r.can(EmergentFlag, adae.Name, noADAE, noAE, doses.lacking) {
		return
	}
	keys, n := c.group(append(parts, adae), "USUBJID", "AESEQ")
	onsets := slices.Repeat([]date{noDate}, n)
	for _, ae := range parts {
		start := c.date(ae, "AESTDTC")
		for row, key := range keys[:ae.Rows] {
			if onset := start(row).day(); onsets[key].present && onsets[key] != onset {
				onsets[key] = badDate // a repeated key, with two different onsets
			} else {
				onsets[key] = onset
			}
		}
		keys = keys[ae.Rows:]
	}
	subject, flagged := c.subject(adae), is(adae, "TRTEMFL", "Y")
	r.add(scan(EmergentFlag, adae, []string{"AESEQ", "TRTEMFL"}, func(row int) verdict {
		before := c.dates.before(onsets[keys[row]], doses.first[subject(row)])
		if before == undecided {
			return undecided
		}
		return when(flagged(row) == (before == yes))
	}, func(row int) text.Message {
		return text.M("sdtm.why.emergent", "cells", quote(adae, "TRTEMFL")(row),
			"onset", onsets[keys[row]].shown(), "date", doses.first[subject(row)].shown())
	}))
}

// beforeFirstDose compares to the day: consent and randomisation often share it.
func (c *Checker) beforeFirstDose(r *Result) {
	doses := c.doses()
	c.each(r, BeforeFirstDose, "DS", []string{"USUBJID", "DSSTDTC"}, doses.lacking, func(ds table) {
		event := c.against(ds, "DSSTDTC", doses.first, "first_dose")
		r.add(scan(BeforeFirstDose, ds, ds.Present("DSSTDTC", "DSCAT", "DSDECOD"), func(row int) verdict {
			return c.dates.before(event.own(row).day(), event.other(row))
		}, event.why))
	})
}

// dispositions finds subjects who left before they were dosed. Each epoch may end
// in a disposition (CORE-000212), and that of screening rightly comes first.
func (c *Checker) dispositions(r *Result) {
	doses := c.doses()
	c.each(r, DispositionBeforeDose, "DS", []string{"USUBJID", "DSSTDTC", "DSCAT"}, doses.lacking, func(ds table) {
		event, disposition := c.against(ds, "DSSTDTC", doses.first, "first_dose"), is(ds, "DSCAT", "DISPOSITION EVENT")
		byEpoch, bySubcategory := matches(ds, "EPOCH", standard.BeforeTreatment), matches(ds, "DSSCAT", standard.BeforeTreatment)
		r.add(scan(DispositionBeforeDose, ds, ds.Present("DSSTDTC", "DSCAT", "DSDECOD"), func(row int) verdict {
			if byEpoch(row) || bySubcategory(row) || !disposition(row) || !event.other(row).present {
				return no
			}
			return c.dates.before(event.own(row), event.other(row))
		}, event.why))
	})
}

func (c *Checker) firstDoses(r *Result) {
	c.exposureDate(r, FirstDoseMismatch, "RFXSTDTC", c.doses().first, "first_dose")
}

func (c *Checker) lastDoses(r *Result) {
	c.exposureDate(r, LastDoseMismatch, "RFXENDTC", c.doses().last, "last_dose")
}

func (c *Checker) exposureDate(r *Result, check Check, variable string, dates []date, landmark string) {
	dm, noDM := c.needOne("DM", "USUBJID", variable)
	if !r.can(check, dm.Name, noDM, c.doses().lacking) {
		return
	}
	derived := c.against(dm, variable, dates, landmark)
	r.add(scan(check, dm, []string{variable}, func(row int) verdict {
		a, b := derived.own(row), derived.other(row)
		if !a.present || !b.present {
			return when(a.present != b.present)
		}
		return c.dates.differ(a, b)
	}, derived.why))
}

func (c *Checker) consent(r *Result) {
	dm, noDM := c.needOne("DM", "USUBJID", "RFICDTC")
	if !r.can(ConsentAfterDose, dm.Name, noDM, c.doses().lacking, unfilled(dm, "RFICDTC")) {
		return
	}
	consent := c.against(dm, "RFICDTC", c.doses().first, "first_dose")
	r.add(scan(ConsentAfterDose, dm, []string{"RFICDTC"}, func(row int) verdict {
		if !consent.other(row).present {
			return no
		}
		return c.dates.before(consent.other(row), consent.own(row))
	}, consent.why))
}
