package standard

import (
	"slices"
	"strings"
)

// AboutSubjects reports whether the dataset's rows should name subjects. Those
// on the trial's design, on devices and on associated persons do not.
func (t Table) AboutSubjects() bool {
	return t.Model != Unknown && !t.ofDesign() && !t.in("DI DO DT") && !t.Has("APID") && slices.Contains(t.Owners(), "USUBJID")
}

func (t Table) ofDesign() bool {
	return t.in("TA TD TE TI TM TS TT TV TX OI") || t.in("TP AC") && !t.Has("USUBJID")
}

// Required lists the variables that a dataset must have, and those of them that
// must have a value in every row. It keeps to what the versions of the
// implementation guides agree on.
func (s Study) Required(t Table) (variables, filled []string) {
	variables = t.withOwners(t.names(s.required(t)))
	optional := t.names("IDVAR IDVARVAL")
	switch owners := t.Owners(); {
	case t.in("DE") && t.Has("SPDEVID"): // an event always has its device
	case len(owners) > 1, t.in("RELREC CO"):
		optional = append(optional, owners...)
	}
	filled = variables
	if t.Model == ADaM {
		filled = t.withOwners(t.names("STUDYID USUBJID"))
	}
	return variables, slices.DeleteFunc(slices.Clone(filled), func(v string) bool { return slices.Contains(optional, v) })
}

func (s Study) required(t Table) string {
	const study, subject = "STUDYID DOMAIN ", "STUDYID DOMAIN USUBJID "
	if required, _, found := t.ofDevices(); found {
		return study + required
	}
	switch {
	case t.in("ADSL"):
		return "STUDYID USUBJID SUBJID SITEID AGE AGEU SEX RACE ARM"
	case t.Model == ADaM && t.Has("PARAMCD"):
		return "STUDYID USUBJID PARAMCD PARAM"
	case t.Model == ADaM:
		return "STUDYID USUBJID"
	case t.in(Supplement) && t.Has("APID"):
		return "STUDYID RDOMAIN APID IDVAR IDVARVAL QNAM QLABEL QVAL"
	case t.in(Supplement):
		return "STUDYID RDOMAIN USUBJID IDVAR IDVARVAL QNAM QLABEL QVAL"
	case t.in("RELREC"):
		return "STUDYID RDOMAIN USUBJID IDVAR RELID"
	case t.in("RELSUB RELSPEC POOLDEF"):
		return "STUDYID"
	case t.in("TS TX"):
		return study + "--SEQ --PARMCD --PARM"
	case t.in("TA"):
		return study + "ARMCD ARM TAETORD ETCD"
	case t.in("TE"):
		return study + "ETCD ELEMENT"
	case t.in("TI"):
		return study + "IETESTCD IETEST"
	case t.in("TV"):
		return study + "VISITNUM"
	case t.ofDesign():
		return study
	case t.associated() && t.in("APDM APSV"):
		return subject
	case t.in("DM") && s.Nonclinical():
		return subject + "SUBJID SEX"
	case t.in("DM"):
		return subject + "SUBJID SITEID SEX COUNTRY"
	case t.in("SV"):
		return subject + "VISITNUM"
	case t.in("SE"):
		return subject + "--SEQ ETCD SESTDTC"
	case t.in("CO"):
		return subject + "--SEQ COVAL"
	}
	return subject + "--SEQ " + t.topic()
}

// topic gives the variables that say what a row of a standard domain records.
func (t Table) topic() string {
	domain := t.Domain
	if t.associated() {
		domain = t.prefix()
	}
	switch {
	case listed(domain, "AE DS"):
		return "--TERM --DECOD"
	case listed(domain, "BE CE DV HO MH"):
		return "--TERM"
	case listed(domain, "AG CM EC EX ML PR SU"):
		return "--TRT"
	case listed(domain, "BG BW CL CV DA DD EG FA FT FW IE IS LB MA MB MI MS OE OM PC PE PP QS RE RP RS SC SS TR TU VS"):
		return "--TESTCD --TEST"
	}
	return ""
}

// Key lists the variables that identify a row. It is empty where only the
// study's define.xml could say.
func (t Table) Key() []string {
	if _, key, found := t.ofDevices(); found {
		return key
	}
	with := func(key string, optional ...string) []string {
		return t.withOwners(append(t.names(key), t.Present(optional...)...))
	}
	switch {
	case t.in("DM ADSL"), t.associated() && t.in("APDM"):
		return with("USUBJID")
	case t.Model == ADaM && t.Has("ASEQ"):
		return with("USUBJID ASEQ")
	case t.in("ADTTE"):
		return with("USUBJID PARAMCD")
	case t.in("ADAE ADCM ADMH ADDV ADCE"):
		return with("USUBJID --SEQ")
	case t.Model != SDTM:
		return nil
	case t.in(Supplement) && t.Has("APID"):
		return with("RDOMAIN APID IDVAR IDVARVAL QNAM")
	case t.in(Supplement):
		return with("RDOMAIN USUBJID IDVAR IDVARVAL QNAM", "POOLID")
	case t.in("RELREC"):
		return with("RDOMAIN USUBJID IDVAR IDVARVAL RELID", "POOLID")
	case t.in("SV"):
		return with("USUBJID VISITNUM")
	case t.in("TS"):
		return with("TSPARMCD TSSEQ")
	case t.in("TX"):
		return with("SETCD TXSEQ")
	case t.in("TA"):
		return with("ARMCD TAETORD")
	case t.in("TE"):
		return with("ETCD")
	case t.in("TI"):
		return with("IETESTCD", "TIVERS")
	case t.in("TV"):
		return with("VISITNUM", "ARMCD")
	case t.in("RELSUB RELSPEC POOLDEF"), t.ofDesign():
		return nil
	}
	return with("USUBJID --SEQ", "POOLID")
}

// Numbered reports whether a variable identifies a row by a number, so that 3,
// 3.0 and 03 are the same however a file stores them.
func Numbered(variable string) bool {
	return strings.HasSuffix(variable, "SEQ") || variable == "VISITNUM" || variable == "TAETORD"
}

// Period is a pair of variables that should be in order.
type Period struct{ Start, End string }

// Periods lists the dataset's pairs of dates, such as AESTDTC and AEENDTC.
func (t Table) Periods() []Period {
	var periods []Period
	for _, c := range t.Columns {
		if start := t.startOf(c.Name); t.Column(start) != nil && start != "" {
			periods = append(periods, Period{start, c.Name})
		}
	}
	return periods
}

// startOf names the start that goes with a variable, if that is an end.
func (t Table) startOf(end string) string {
	stem, isEnd := strings.CutSuffix(end, "ENDTC")
	switch {
	case isEnd && !t.Has(stem+"STDTC") && t.Has(stem+"TESTCD"):
		return stem + "DTC" // a finding starts at --DTC; an event's is when it was collected
	case isEnd:
		return stem + "STDTC"
	case t.Model != ADaM:
		return ""
	case end == "AENDT", end == "AENDTM":
		return strings.Replace(end, "EN", "ST", 1)
	case end == "TRTEDT", end == "TRTEDTM":
		return strings.Replace(end, "E", "S", 1)
	}
	return ""
}

// UsualPeriod gives the start and end that the domain's records normally have.
func (t Table) UsualPeriod() []string {
	if t.in("AE AG CE CM DV EC EX HO MH PR SE SU SV") {
		return t.names("--STDTC --ENDTC")
	}
	return nil
}

// StudyDays lists the variables that count days from RFSTDTC, each of which has
// its date in [DateOf]. Planned days, such as VISITDY, have no date.
func (t Table) StudyDays() []string {
	if t.Model != SDTM || !t.AboutSubjects() {
		return nil
	}
	return t.Present(t.names("--DY --STDY --ENDY")...)
}

// DateOf names the date that a study day is derived from: AESTDTC for AESTDY.
func DateOf(studyDay string) string { return strings.TrimSuffix(studyDay, "DY") + "DTC" }

// Dates lists the variables that hold ISO 8601 text.
func (t Table) Dates() []string {
	var dates []string
	for _, c := range t.Columns {
		if strings.HasSuffix(c.Name, "DTC") {
			dates = append(dates, c.Name)
		}
	}
	return dates
}

// Measure is a numeric variable whose values are comparable among rows that
// agree on By: a result with others of the same test and unit.
type Measure struct {
	Variable string
	By       []string
	// Dose says that 0 is a placebo or a skipped dose, and that less is impossible.
	Dose bool
}

// Measures lists the dataset's measured quantities. Codes, counters and study
// days are numbers too, but none of theirs is extreme.
func (t Table) Measures() []Measure {
	var measures []Measure
	add := func(variables, by string, dose bool) {
		for _, v := range t.Present(t.names(variables)...) {
			measures = append(measures, Measure{v, t.Present(t.names(by)...), dose})
		}
	}
	if t.in("DM ADSL") {
		add("AGE", "AGEU", false)
		add("HEIGHTBL WEIGHTBL BMIBL", "", false)
	}
	add("--STRESN", "--TESTCD --STRESU --SPEC", false)
	add("--DOSE", "--TRT --DOSU", true)
	if t.Has("PARAMCD") {
		add("AVAL", "PARAMCD", false)
	}
	return measures
}

// The limits of the rule on extreme values.
const (
	FenceWidth  = 3   // in interquartile ranges: Tukey's "far out"
	FewestPeers = 10  // values in a group, below which quartiles say little
	OldestAge   = 120 // years
)
