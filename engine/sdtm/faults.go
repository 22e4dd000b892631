package sdtm

import (
	"slices"
	"strconv"
	"strings"
)

// fault is a way to spoil one subject's data so that one check, and no other,
// has a problem to report.
type fault struct {
	check Check
	// story, if not nil, changes what happened, before the rows are written.
	story func(p *person)
	// spoil changes the rows, and returns those that the check should find.
	spoil func(p *person, b *casebook) []*record
}

// Plantable lists the kinds of fault that [Invent] can plant, in the plan's order.
func Plantable() []Check {
	ofRows := faults()
	return slices.DeleteFunc(Checks(), func(c Check) bool {
		_, variables := variableFault(c)
		return variables == nil && !slices.ContainsFunc(ofRows, func(f fault) bool { return f.check == c })
	})
}

// SomeFaults is a handful of faults, of each severity.
func SomeFaults() map[Check]int {
	return map[Check]int{NotInDM: 2, StartAfterEnd: 1, LastDoseMismatch: 3, StudyDayMismatch: 1, ExtremeValues: 1, FatalNotSerious: 1}
}

// variableFault gives the variables that a fault of whole variables takes, in turn.
func variableFault(check Check) (sheet, []string) {
	switch check {
	case RequiredVariables:
		return dmSheet, []string{"COUNTRY", "SITEID", "SUBJID"}
	case AllMissing:
		return aeSheet, []string{"AEACN", "AEREL"}
	}
	return 0, nil
}

// faults lists the faults of rows. Their order decides who the victims are.
func faults() []fault {
	// change spoils the last row of a dataset: pairs of a variable and its value.
	change := func(b *casebook, s sheet, pairs ...string) []*record {
		for pair := range slices.Chunk(pairs, 2) {
			b.last(s).set(pair[0], pair[1])
		}
		return []*record{b.last(s)}
	}
	set := func(s sheet, pairs ...string) func(*person, *casebook) []*record {
		return func(_ *person, b *casebook) []*record { return change(b, s, pairs...) }
	}
	copyLast := func(b *casebook, s sheet) { b.add(s, b.last(s).cells...) }
	return []fault{
		{NotInDM, nil, func(p *person, b *casebook) []*record { // a letter I for a digit 1
			copyLast(b, aeSheet)
			return change(b, aeSheet, "USUBJID", strings.Replace(p.id(), "1", "I", 1), "AESTDY", "")
		}},
		{PopulationOrder, nil, set(adslSheet, "SAFFL", "N", "EFFFL", "Y")},
		{EmergentFlag, nil, set(adaeSheet, "TRTEMFL", "N")},
		{StartAfterEnd, nil, func(p *person, b *casebook) []*record { // last year's date, out of habit
			return change(b, aeSheet, "AEOUT", recovered, "AEENDTC", isoDay(p.lastEvent().end-365))
		}},
		{DispositionBeforeDose, nil, func(p *person, b *casebook) []*record {
			return change(b, dsSheet, "DSSTDTC", isoDay(p.first-3), "DSSTDY", p.day(p.first-3))
		}},
		{FirstDoseMismatch, nil, func(p *person, b *casebook) []*record { return change(b, dmSheet, "RFXSTDTC", isoDay(p.first-1)) }},
		{LastDoseMismatch, nil, func(p *person, b *casebook) []*record {
			return change(b, dmSheet, "RFXENDTC", only(p.number%3 > 0, isoDay(p.last-1)))
		}},
		{NotISO8601, nil, func(p *person, b *casebook) []*record {
			day := isoDay(p.consent)
			spellings := []string{day[5:7] + "/" + day[8:] + "/" + day[:4], day[:4] + "-02-30", day[:8] + "UNK", strings.ReplaceAll(day, "-", "")}
			return change(b, dmSheet, "DMDTC", spellings[p.number%len(spellings)], "DMDY", "")
		}},
		{StudyDayMismatch, nil, func(p *person, b *casebook) []*record { // the + 1 forgotten
			return change(b, aeSheet, "AESTDY", strconv.Itoa(int(p.lastEvent().start-p.first)))
		}},
		{ConsentAfterDose, func(p *person) { p.consent = p.first + 2 }, set(dmSheet)},
		{RequiredValues, nil, set(aeSheet, "AEDECOD", "")},
		{DuplicateKeys, nil, func(_ *person, b *casebook) []*record {
			copyLast(b, exSheet)
			return b[exSheet][len(b[exSheet])-2:]
		}},
		{ControlledTerms, nil, func(p *person, b *casebook) []*record {
			return change(b, aeSheet, "AESEV", []string{"Mild", "GRADE 2", "SEVER"}[p.number%3])
		}},
		{StrayBlanks, nil, func(p *person, b *casebook) []*record { return change(b, aeSheet, "AETERM", " "+p.lastEvent().term) }},
		{ExtremeValues, nil, func(p *person, b *casebook) []*record { // the decimal point lost
			return change(b, adslSheet, "WEIGHTBL", strconv.Itoa(p.weight))
		}},
		{NoParent, nil, set(suppSheet, "IDVARVAL", "99")},
		{DeathMismatch, (*person).die, func(p *person, b *casebook) []*record {
			switch p.number % 3 {
			case 0:
				change(b, dmSheet, "DTHFL", "", "DTHDTC", "")
			case 1:
				change(b, dsSheet, "DSTERM", "LOST TO FOLLOW-UP", "DSDECOD", "LOST TO FOLLOW-UP")
			default:
				change(b, dsSheet, "DSSTDTC", isoDay(p.exit+4), "DSSTDY", p.day(p.exit+4))
			}
			return b[dmSheet]
		}},
		{FatalEndDate, func(p *person) { p.die(); p.lastEvent().end-- }, set(aeSheet)},
		{FatalNotSerious, func(p *person) { p.die(); p.lastEvent().serious = false }, set(aeSheet)},
		{AfterDeath, func(p *person) {
			p.die()
			if p.number%2 == 0 {
				p.events = append(p.events, event{term: "Headache", severity: "MILD", outcome: ongoing, start: p.exit + 9, precision: wholeDate})
			} else { // the last supply's planned end, never corrected
				p.last = p.first + ((p.exit-p.first+1)/periodDays+1)*periodDays - 1
			}
		}, func(p *person, b *casebook) []*record {
			if p.number%2 == 0 {
				return change(b, aeSheet)
			}
			return change(b, exSheet)
		}},
	}
}
