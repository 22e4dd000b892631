// Package standard says what CDISC's standards expect of a dataset: its domain,
// required variables, key and codelists. It reads names and judges no row, so
// the checks and their independent recount can both rely on it.
package standard

import (
	"slices"
	"strings"

	"groundlab/engine/dataset"
)

// Model is the family of standards that a dataset follows.
type Model int

// The models. SEND, for animal studies, is an implementation of SDTM.
const (
	Unknown Model = iota
	SDTM
	ADaM
)

// Supplement is the domain of every SUPP-- dataset.
const Supplement = "SUPP"

// Table is a dataset with its place in the standards.
type Table struct {
	*dataset.Dataset
	Model Model
	// Domain is "QS" for both QS and its split file QSAA. An ADaM dataset is a
	// domain of its own.
	Domain string
}

// Classify places a dataset. With an Unknown model it goes by the name.
func Classify(d *dataset.Dataset, model Model) Table {
	domain, declared := d.Name, declaredDomain(d)
	switch {
	case model == ADaM, model == Unknown && len(d.Name) > 2 && strings.HasPrefix(d.Name, "AD") && !strings.HasPrefix(d.Name, "ADVERSE"):
		return Table{d, ADaM, domain}
	case strings.HasPrefix(d.Name, Supplement), d.Column("QNAM") != nil && d.Column("RDOMAIN") != nil:
		domain = Supplement
	case len(d.Name) == 2, slices.Contains([]string{"RELREC", "RELSUB", "RELSPEC", "POOLDEF"}, d.Name):
	case len(d.Name) > 2 && d.Column(d.Name[:2]+"SEQ") != nil: // surer than a DOMAIN that may be mistyped
		domain = d.Name[:2]
	case declared != "":
		domain = declared
	case model == Unknown:
		return Table{d, Unknown, domain}
	}
	return Table{d, SDTM, domain}
}

func declaredDomain(d *dataset.Dataset) string {
	if c := d.Column("DOMAIN"); c != nil && len(c.Values()) > 1 {
		return strings.ToUpper(strings.TrimSpace(c.Values()[1]))
	}
	return ""
}

// Study is a study's datasets, classified.
type Study []Table

// Of classifies every dataset of a study.
func Of(study *dataset.Study) Study {
	tables := make(Study, len(study.Datasets))
	for i, d := range study.Datasets {
		tables[i] = Classify(d, Unknown)
	}
	return tables
}

// Named finds a dataset by its name, in any letter case.
func (s Study) Named(name string) (Table, bool) {
	i := slices.IndexFunc(s, func(t Table) bool { return strings.EqualFold(t.Name, name) })
	if i < 0 {
		return Table{}, false
	}
	return s[i], true
}

// Domain lists the files of a domain: one, or several if it is split.
func (s Study) Domain(domain string) []Table {
	return slices.DeleteFunc(slices.Clone(s), func(t Table) bool { return t.Domain != domain })
}

// Single finds a domain that is never split, such as DM.
func (s Study) Single(domain string) (Table, bool) {
	if parts := s.Domain(domain); len(parts) == 1 {
		return parts[0], true
	}
	return s.Named(domain)
}

// Siblings lists the other files that t's keys must not repeat in. A submission
// may hold a large domain twice, whole and split, and that repeats nothing.
func (s Study) Siblings(t Table) []Table {
	family := func(t Table) string {
		if t.Domain == Supplement {
			return t.Name[:min(len(t.Name), len("SUPPQS"))]
		}
		return t.Domain
	}
	parts := slices.DeleteFunc(slices.Clone(s), func(other Table) bool { return family(other) != family(t) })
	rows := 0
	for _, part := range parts {
		rows += part.Rows
	}
	whole, found := s.Named(family(t))
	twice := found && len(parts) > 2 && 2*whole.Rows == rows
	return slices.DeleteFunc(parts, func(part Table) bool {
		return part.Name == t.Name || twice && (part.Name == whole.Name || t.Name == whole.Name)
	})
}

// Nonclinical reports whether the study follows SEND, whose DM has trial sets
// where a clinical study's has sites and countries.
func (s Study) Nonclinical() bool {
	dm, found := s.Single("DM")
	return found && dm.Has("SETCD")
}

// Has reports whether the dataset has all of the variables.
func (t Table) Has(variables ...string) bool { return len(t.Lacks(variables...)) == 0 }

// Lacks returns those of the variables that the dataset does not have.
func (t Table) Lacks(variables ...string) []string {
	return slices.DeleteFunc(slices.Clone(variables), func(v string) bool { return t.Column(v) != nil })
}

// Present returns those of the variables that the dataset has.
func (t Table) Present(variables ...string) []string {
	return slices.DeleteFunc(slices.Clone(variables), func(v string) bool { return t.Column(v) == nil })
}

// names spells out a list of variables, in which -- stands for the domain.
func (t Table) names(list string) []string {
	return strings.Fields(strings.ReplaceAll(list, "--", t.prefix()))
}

// prefix starts the domain's own variables: MH for MH, APMH and ADMH.
func (t Table) prefix() string { return t.Domain[max(0, len(t.Domain)-2):] }

func (t Table) in(domains string) bool { return listed(t.Domain, domains) }

// listed reports whether a list of words has this one.
func listed(word, list string) bool {
	for other := range strings.FieldsSeq(list) {
		if other == word {
			return true
		}
	}
	return false
}
