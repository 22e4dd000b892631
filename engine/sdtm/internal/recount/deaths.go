package recount

import (
	"slices"

	"groundlab/engine/sdtm/internal/standard"
)

func fatal(r row) bool { return r.term("AEOUT") == "FATAL" || r.term("AESDTH") == "Y" }

// FatalNotSerious counts the fatal events that are not marked serious.
func (Counter) FatalNotSerious(standard.Table) Question {
	return func(r row) answer { return sure(fatal(r) && r.term("AESER") != "Y") }
}

// SeriousnessMismatch counts the events whose AESER is not what the criteria say.
func (Counter) SeriousnessMismatch(ae standard.Table) Question {
	meets, complete := anyOf(standard.Criteria(), func(r row, v string) answer { return sure(r.term(v) == "Y") }), ae.AllCriteria()
	return func(r row) answer {
		if r.term("AESER") != "Y" {
			return meets(r)
		}
		return min(sure(complete && !fatal(r)), yes-meets(r))
	}
}

// register is who died and when, by DM and by DS.
type register struct {
	inDM, inDS map[string]bool
	byDM, byDS map[string]span
	isDeath    func(ds row) bool
}

func (c Counter) register() register {
	terms := standard.DeathTerms()
	isDeath := func(r row) bool { return slices.Contains(terms, r.term("DSDECOD")) }
	return register{
		inDM: subjectsOf(c.single("DM"), func(r row) bool { return r.term("DTHFL") == "Y" || c.span(r, "DTHDTC").given() }),
		inDS: subjectsOf(c.domain("DS"), isDeath), isDeath: isDeath,
		byDM: c.bySubject(c.single("DM"), "DTHDTC", always), byDS: c.bySubject(c.domain("DS"), "DSSTDTC", isDeath),
	}
}

func (d register) died(r row) span {
	if d.byDM[r.subject()].given() {
		return d.byDM[r.subject()]
	}
	return d.byDS[r.subject()]
}

// FatalEndDate counts the fatal events that do not end with the death.
func (c Counter) FatalEndDate(ae standard.Table) Question {
	deaths := c.register()
	return func(r row) answer {
		end, died := c.span(r, "AEENDTC"), deaths.died(r)
		return min(sure(r.term("AEOUT") == "FATAL"), max(sure(died.given() && !end.given()), c.apart(end, died)))
	}
}

// AfterDeath counts the onsets and doses that follow a death.
func (c Counter) AfterDeath(t standard.Table) Question {
	deaths := c.register()
	variables := map[string][]string{"AE": {"AESTDTC"}, "EX": {"EXSTDTC", "EXENDTC"}}[t.Domain]
	return anyOf(variables, func(r row, v string) answer {
		dead := deaths.inDM[r.subject()] || deaths.inDS[r.subject()]
		return min(sure(dead && c.span(r, v).given()), c.earlier(deaths.died(r), c.span(r, v)))
	})
}

// DeathMismatch counts the subjects on whose death the datasets disagree.
func (c Counter) DeathMismatch(dm standard.Table) Question {
	deaths := c.register()
	witnesses := []map[string]bool{
		deaths.inDM, deaths.inDS, subjectsOf(c.domain("AE"), fatal), subjectsOf(c.domain("DD"), always),
		subjectsOf(c.domain("SS"), func(r row) bool { return r.term("SSSTRESC") == "DEAD" }),
		subjectsOf(c.domain("CE"), func(r row) bool {
			happened := !oneOf(r.term("CEOCCUR"), "N U") && r.term("CESTAT") != "NOT DONE"
			return happened && (r.term("CETERM") == "DEATH" || r.term("CEDECOD") == "DEATH")
		}),
	}
	dsTells := len(c.study.Domain("DS")) > 0
	for _, ds := range c.study.Domain("DS") {
		dsTells = dsTells && ds.Has("USUBJID", "DSDECOD")
	}
	conflicts := c.conflicts(deaths)
	return func(r row) answer {
		s := r.subject()
		dead := slices.ContainsFunc(witnesses, func(says map[string]bool) bool { return says[s] })
		unrecorded := r.has("DTHFL") && r.term("DTHFL") != "Y" || r.has("DTHDTC") && !deaths.byDM[s].given() || dsTells && !deaths.inDS[s]
		undated := deaths.inDM[s] && deaths.inDS[s] && !deaths.byDS[s].given()
		return max(sure(dead && unrecorded), conflicts[s], min(sure(undated), maybe))
	}
}

// conflicts compares each dated death in DS with DM's, and with those above it.
func (c Counter) conflicts(deaths register) map[string]answer {
	conflicts, above := map[string]answer{}, map[string][]span{}
	for r := range c.domain("DS") {
		s, date := r.subject(), c.span(r, "DSSTDTC")
		if s == "" || conflicts[s] == yes || !date.given() || !deaths.isDeath(r) || slices.Contains(above[s], date) {
			continue
		}
		disputed := slices.ContainsFunc(above[s], func(other span) bool { return c.apart(date, other) == yes })
		conflicts[s] = max(conflicts[s], sure(disputed), min(sure(deaths.inDM[s]), c.apart(deaths.byDM[s], date)))
		above[s] = append(above[s], date)
	}
	return conflicts
}
