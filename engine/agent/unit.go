package agent

import (
	"regexp"
	"slices"
	"strings"
)

// Unit is what a fact counts, where it is one of two things that are easily confused.
type Unit string

// The units.
const (
	InRows     Unit = "rows"
	InSubjects Unit = "subjects"
)

// unit is the fact's own, or else the one that its key ends with, as ae.subjects does.
func (f Fact) unit() Unit {
	if f.Value.Kind != Number {
		return ""
	}
	if last := Unit(f.Key[strings.LastIndex(f.Key, ".")+1:]); last == InRows || last == InSubjects {
		return last
	}
	return f.Unit
}

var (
	unitWords = map[Unit]*regexp.Regexp{
		InRows:     regexp.MustCompile(`(?i)\b(rows?|records?|events?|entry|entries)\b|条|行|起|件|记录`),
		InSubjects: regexp.MustCompile(`(?i)\b(subjects?|patients?|participants?|persons?|people|women|men)\b|名|位|人|受试者|患者`),
	}
	// What is counted follows its number within a few words, and before any word that links.
	countedAfter = regexp.MustCompile(`^(?:\s*\[F[^\]]*\])*\s*(?:个?(?:条|行|起|件|名|位|人|记录|受试者|患者)|(?:[A-Za-z-]+ ?){1,4})`)
	linking      = regexp.MustCompile(`(?i)\b(of|in|from|for|with|and|or|that|who|which|have|has|had|are|is|were|was|to|on|at|per|by)\b`)
	// Or it leads to it, as in "Subjects: 12" and "the number of subjects is 12".
	countedBefore = regexp.MustCompile(`(?i)(?:(?:^|number of |[,;] ?)([A-Za-z]+)(?: in \w+)?|(受试者|患者|记录|人)(?:总?人?数量?)? ?)(?: is| was|[:：=]| =|为|是) ?$`)
)

// unitsNamed lists the units that the words on either side of a number give it.
func unitsNamed(before, after string) (named []Unit) {
	counted := countedAfter.FindString(after)
	if at := linking.FindStringIndex(counted); at != nil {
		counted = counted[:at[0]]
	}
	phrases := []string{counted}
	if lead := countedBefore.FindStringSubmatch(before); lead != nil {
		phrases = append(phrases, lead[1]+lead[2])
	}
	for _, phrase := range phrases {
		for _, unit := range []Unit{InRows, InSubjects} {
			if unitWords[unit].MatchString(phrase) {
				named = append(named, unit)
			}
		}
		if named != nil {
			break
		}
	}
	return named
}

// otherUnit gives the unit that a claim is said to count, unless that is its fact's.
func (r proseReader) otherUnit(line string, s sentence, c claim) Unit {
	own, named := r.facts[c.ref.Fact].unit(), unitsNamed(line[s.from:max(s.from, c.from)], line[c.to:max(c.to, s.to)])
	if own == "" || named == nil || slices.Contains(named, own) {
		return ""
	}
	return named[0]
}
