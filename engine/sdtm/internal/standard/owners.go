package standard

import (
	"slices"
	"strings"
)

// Owners lists the variables that say whom or what a row is about: a subject, an
// associated person, a pool of animals or a device. A row needs a value in one of
// them (CORE-000107).
func (t Table) Owners() []string {
	var owners []string
	switch {
	case t.in("DM ADSL"):
	case t.associated():
		owners = []string{"APID"}
	case t.in("DI DO DT") && !t.Has("USUBJID"):
		owners = []string{"SPDEVID"}
	case t.in("DR DX"):
	case t.topic() != "" && !t.in("FA"), t.in("SE SV"): // a device that took the reading does not own it
		owners = t.Present("USUBJID", "POOLID")
	default:
		owners = t.Present("USUBJID", "APID", "POOLID", "SPDEVID")
	}
	if len(owners) == 0 {
		return []string{"USUBJID"}
	}
	return owners
}

// associated reports whether the domain is one of associated persons, such as APMH.
func (t Table) associated() bool {
	return len(t.Domain) == 4 && strings.HasPrefix(t.Domain, "AP")
}

// ofDevices gives the required variables and the key of a domain of the guide for
// medical devices. A sponsor's own domain of the same name has no SPDEVID.
func (t Table) ofDevices() (required string, key []string, found bool) {
	if t.Has("USUBJID") && !t.Has("SPDEVID") {
		return "", nil, false
	}
	bySubject := append(t.Present("USUBJID"), t.names("SPDEVID --SEQ")...)
	switch t.Domain {
	case "DI":
		return "SPDEVID DIPARMCD DIPARM DIVAL", append(t.names("SPDEVID DIPARMCD"), t.Present("DISEQ")...), true
	case "DO":
		return "SPDEVID DOSEQ DOTESTCD DOTEST", bySubject, true
	case "DT":
		return "SPDEVID DTSEQ DTTERM", bySubject, true
	case "DE":
		return "SPDEVID DESEQ DETERM", bySubject, true
	case "DU":
		return "SPDEVID DUSEQ DUTESTCD DUTEST", bySubject, true
	case "DX":
		return "USUBJID SPDEVID DXSEQ DXTRT", bySubject, true
	case "DR":
		return "USUBJID SPDEVID", t.names("USUBJID SPDEVID"), true
	}
	return "", nil, false
}

// withOwners puts the dataset's owners in USUBJID's place in a list of variables.
func (t Table) withOwners(variables []string) []string {
	at := slices.Index(variables, "USUBJID")
	if at < 0 {
		return variables
	}
	others := slices.DeleteFunc(t.Owners(), func(v string) bool { return v != "USUBJID" && slices.Contains(variables, v) })
	return slices.Concat(variables[:at], others, variables[at+1:])
}

// OneOf lists the owners if a row may choose among several, and must name one.
func (t Table) OneOf() []string {
	owners := t.Owners()
	if len(owners) < 2 || t.in("RELREC CO") { // a row may be about a whole dataset
		return nil
	}
	return owners
}
