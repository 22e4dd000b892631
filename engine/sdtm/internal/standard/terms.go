package standard

import (
	"slices"
	"strings"
)

// Codelist gives the terms that a variable may take, or nil. These are the
// short, common lists; dictionaries such as MedDRA are out of scope.
func (t Table) Codelist(variable string) []string {
	if variable == "DOMAIN" && t.Model == SDTM {
		return []string{t.Domain}
	}
	terms := t.codelist(variable)
	prefixed := len(t.Domain) == 2 || t.associated()
	if terms == "" && t.Model == SDTM && prefixed && strings.HasPrefix(variable, t.prefix()) {
		terms = t.codelist("--" + variable[2:])
	}
	if terms == "" {
		return nil
	}
	return strings.Split(terms, "|")
}

func (t Table) codelist(variable string) string {
	// A flag that only marks rows is Y or null (CORE-000006, -000170, -000260).
	marks := strings.HasSuffix(variable, "FL") && (strings.HasPrefix(variable, "ANL") || strings.HasPrefix(variable, "AOCC"))
	switch {
	case t.Model == ADaM && (marks || variable == "ABLFL"),
		t.Model == SDTM && listed(variable, "DTHFL --BLFL --LOBXFL --DRVFL --PRESP --USCHFL --EXCLFL"):
		return "Y"
	case variable == "--SPCUFL":
		return "N"
	}
	switch variable {
	case "SEX":
		return "M|F|U|INTERSEX|UNDIFFERENTIATED"
	case "AGEU":
		return "YEARS|MONTHS|WEEKS|DAYS|HOURS"
	case "ETHNIC":
		return "HISPANIC OR LATINO|NOT HISPANIC OR LATINO|NOT REPORTED|UNKNOWN"
	case "RACE":
		return "AMERICAN INDIAN OR ALASKA NATIVE|ASIAN|BLACK OR AFRICAN AMERICAN|" +
			"NATIVE HAWAIIAN OR OTHER PACIFIC ISLANDER|WHITE|MULTIPLE|OTHER|NOT REPORTED|UNKNOWN"
	case "AESEV":
		return "MILD|MODERATE|SEVERE"
	case "AEOUT":
		return "FATAL|NOT RECOVERED/NOT RESOLVED|RECOVERED/RESOLVED|RECOVERED/RESOLVED WITH SEQUELAE|RECOVERING/RESOLVING|UNKNOWN"
	case "AEACN":
		return "DOSE INCREASED|DOSE NOT CHANGED|DOSE RATE REDUCED|DOSE REDUCED|DRUG INTERRUPTED|DRUG WITHDRAWN|NOT APPLICABLE|UNKNOWN|" +
			"MULTIPLE" // with the several actions in SUPPAE
	case "DSCAT":
		return "DISPOSITION EVENT|PROTOCOL MILESTONE|OTHER EVENT"
	case "AESER", "AESCAN", "AESCONG", "AESDISAB", "AESDTH", "AESHOSP", "AESLIFE", "AESOD", "AESMIE", "AECONTRT", "AESINTV", "AEUNANT",
		"SAFFL", "EFFFL", "ITTFL", "FASFL", "PPROTFL", "RANDFL", "ENRLFL", "COMPLFL", "TRTEMFL",
		"DTHFL":
		return "Y|N"
	case "--OCCUR", "--FAST":
		return "Y|N|U|NA"
	case "--STAT":
		return "NOT DONE"
	}
	return ""
}

// Criteria lists the variables of AE, other than death, that make an event serious.
func Criteria() []string {
	return strings.Fields("AESLIFE AESHOSP AESDISAB AESCONG AESMIE AESCAN AESOD")
}

// AllCriteria reports whether AE records each of ICH E2A's six criteria, so that
// a serious event must meet one of them.
func (t Table) AllCriteria() bool {
	return t.Has(t.names("AESDTH AESLIFE AESHOSP AESDISAB AESCONG AESMIE")...)
}

// DeathTerms lists the values of DSDECOD that record a death. SEND has its own.
func DeathTerms() []string {
	return strings.Split("DEATH|ACCIDENTAL DEATH|FOUND DEAD|INTERIM SACRIFICE|MORIBUND SACRIFICE|"+
		"NON-MORIBUND SACRIFICE|RECOVERY SACRIFICE|TERMINAL SACRIFICE", "|")
}

var noSeparators = strings.NewReplacer(" ", "", "-", "", "_", "")

// BeforeTreatment reports whether an EPOCH or a DSSCAT names a part of the study
// that can end before the first dose. The codelist is extensible, so it goes by words.
func BeforeTreatment(epoch string) bool {
	letters := noSeparators.Replace(strings.ToUpper(epoch))
	words := strings.Fields("SCREEN RUNIN LEADIN BASELINE WASHOUT OBSERVATION ENROL QUALIFICATION PRETREAT PREDOS PRERANDOM PRESTUDY")
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(letters, word) })
}
