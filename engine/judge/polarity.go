package judge

import (
	"slices"

	"groundlab/engine/internal/read"
	"groundlab/engine/records"
	"groundlab/engine/text"
)

// This file makes sure that people's labels are in the judge's terms.

// senseOfTrue says whether what a part grades as 1 is Good or Bad, by its words or else
// by its field's name. graded is false for a scale, or for the names of a pair.
func senseOfTrue(file *records.Reading, part string) (sense records.Sense, graded bool) {
	for _, value := range file.Holding(part).Values {
		x, _ := read.Typed(value, true)
		switch own := records.SenseOf(value); {
		case file.Typed.Unlabelled(value):
		case x > 1:
			return records.Unknown, false
		case own == records.Good || own == records.Bad:
			sense, graded = records.Good, true
		case own.YesOrNo() && !graded:
			sense, graded = records.SenseIn(file.Path(part), "1"), true
		}
	}
	return sense, graded
}

// opposed reports whether people's yes is the judge's no. Where only one of the two
// fields says what it means, it asks what the other does.
func opposed(file *records.Reading) (bool, error) {
	ofJudge, judgeGrades := senseOfTrue(file, "verdict")
	ofPeople, peopleGrade := senseOfTrue(file, "human")
	if !judgeGrades || !peopleGrade || ofJudge == ofPeople {
		return false, nil
	}
	known, unclear := ofJudge, "human"
	if ofJudge == records.Unknown {
		known, unclear = ofPeople, "verdict"
	} else if ofPeople != records.Unknown {
		return true, nil
	}
	why := text.M("verdicts.which_yes", "file", file.Name(), "field", read.Clip(file.Path(unclear)))
	word, err := file.Typed.Choose(records.YesSetting, why, "good", "bad")
	return records.SenseOf(word) != known, err
}

// opposite spells the opposite of a grade as the judge does. It leaves any other label as it is.
func opposite(file *records.Reading, label string) string {
	other, isGrade := map[string]string{"true": "false", "false": "true"}[meaning(label)]
	if !isGrade {
		return label
	}
	said := file.Holding("verdict").Values
	if i := slices.IndexFunc(said, func(word string) bool { return meaning(word) == other }); i >= 0 {
		return said[i]
	}
	return other
}

// strays lists the labels that the judge never gives, and that are not of a kind with
// its verdicts: the rest of a pair's, the other grade, or a number within its scale.
func (s *Sheet) strays(byJudge, byPeople []Verdict) []string {
	said := s.Spell(byJudge)
	return slices.DeleteFunc(s.Spell(byPeople), func(label string) bool {
		x, isNumber := read.Typed(label, true)
		above, below := false, false
		for _, verdict := range said {
			if y, ok := read.Typed(verdict, true); ok && isNumber {
				above, below = above || y > x, below || y < x
			}
		}
		for _, kind := range []read.Names{{"a", "b", "tie"}, {"true", "false"}} {
			if kind.Has(meaning(label)) && slices.ContainsFunc(said, func(verdict string) bool { return kind.Has(meaning(verdict)) }) {
				return true
			}
		}
		return above && below || slices.Contains(said, label)
	})
}
