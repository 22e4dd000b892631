package agent

import (
	"slices"
	"testing"

	"groundlab/engine/text"
)

func rejected(violations []Violation) []string {
	var values []string
	for _, v := range violations {
		values = append(values, v.Ref.String())
	}
	return values
}

func TestGuardReadsProse(t *testing.T) {
	steps := testRun(t).Steps
	for prose, want := range map[string][]string{
		"DM has 306 [F1] rows and AE 1,191 [F2] rows.": nil,
		"DM 共有306 [F1]条记录，见 §3.1 [F3]。":                nil,
		"1. **306** [F1] rows, such as 07-123-4567":    nil,
		"DM has 306 subjects.":                         {"306"},
		"DM has about 300 [F1] subjects.":              {"300"},
		"DM has 306 [F2] subjects.":                    {"306"},
		"DM has 306 [F9] subjects.":                    {"306"},
		"It changed by -306 [F1].":                     {"-306"},
		"共有300名受试者":                                    {"300"},
		"共有３００名受试者":                                    {"300"},
		"See §3.2 [F3].":                               {"§3.2"},
		"See §3.1.":                                    {"§3.1"},
		"Subject 07-123-9999 died.":                    {"07-123-9999"},
		"LB99 is fine.":                                {"LB99"}, // only the model itself has said it

		"There are 306 rows [F1] and 1191 rows [F2].":       nil,
		"There are 306 records and 1,191 rows. [F1, F2]":    nil,
		"There are 306 subjects and 1,191 rows [F2][F1].":   {"306", "1,191"},
		"There are 300 of 306 rows [F1].":                   {"300"},
		"DM has 306 subjects. So it says [F1].":             {"306", "[F1]"},
		"[F1] DM.rows = 306":                                nil,
		"[F1] DM.rows = 3060":                               {"[F1]", "3,060"},
		"It is 306% [F1].":                                  {"306%"},
		"The study is clean [F1].":                          {"[F1]"},
		"No subject is in DM [F1].":                         {"0"},
		"Rule: plan §3.1 [F3]; other: not found [F4].":      nil,
		"See section 3.1 of the plan [F3], on ISO 8601.":    nil,
		"See SAP §3.1 [F3].":                                {"SAP §3.1"},
		"See plan §3.10 [F3].":                              {"§3.10"},
		"DM has three hundred and six rows [F1].":           nil,
		"AE has one thousand one hundred ninety-one [F2].":  nil,
		"DM has three hundred [F1] subjects.":               {"300"},
		"Twenty-one subjects died, and only one was dosed.": {"21", "1"},
		"One subject died, and hundreds did not.":           {"1", "hundreds"},
		"Of the two dates one is wrong, or is a true zero.": nil,
		"DM 有三百零六条记录 [F1]，AE 有一千一百九十一 [F2] 行。":              nil,
		"有两名受试者死亡，一条记录重复。":                                  {"2", "1"},
		"这两个日期必有一个有误，十分可疑，千万不要一律删除。":                        nil,
		"AE has 306 [F1] subjects.":                         {"306"},
		"AE 有 306 [F1] 名受试者。":                               {"306"},
		"DM has 1,191 [F2] rows and AE has 306 [F1].":       {"1,191", "306"},
		"In AE, 1,191 [F2] rows have their subject in DM.":  nil,
		"DM is complete. The other has 1,191 [F2] rows.":    nil,
	} {
		if got := rejected(Guard(Message{Content: prose}, steps)); !slices.Equal(got, want) {
			t.Errorf("%q: rejected %q, want %q", prose, got, want)
		}
	}
}

type statements []text.Message

func (s statements) Statements() []text.Message { return s }

func TestGuardReadsStructuredAnswers(t *testing.T) {
	run := testRun(t)
	for _, c := range []struct {
		value any
		want  []string
	}{
		{run.Facts[0].Ref(), nil},
		{run.Facts[2].Ref(), nil},
		{run.Facts[3].Ref(), nil},
		{306, []string{"306"}},
		{[]int{1, 2}, []string{"1", "2"}},
		{Ref{1, Count(300)}, []string{"300"}},
		{Ref{3, Cite("SAP", "3.1")}, []string{"SAP §3.1"}},
		{Ref{4, Cite("plan", "3.1")}, []string{"plan §3.1"}}, // the search found nothing
		{[]text.Message{text.M("verbatim", "text", 0.5)}, []string{"0.5"}},
	} {
		answer := Message{Structured: statements{text.M("verbatim", "text", c.value)}}
		if got := rejected(Guard(answer, run.Steps)); !slices.Equal(got, c.want) {
			t.Errorf("%v: rejected %q, want %q", c.value, got, c.want)
		}
	}
}

func TestProseBecomesStatementsThatLinkToFacts(t *testing.T) {
	statements := Statements("**DM** has 306 subjects [F1], not 300.\n\nSee §3.1 [F3].", testRun(t).Steps)
	if got, want := Prose(text.English, statements), "DM has 306 [F1] subjects, not 300.\nSee plan §3.1 [F3].\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestGuardKnowsWhatAFactCountsAndWhatNumbersAList(t *testing.T) {
	steps := []Step{{Result: Result{Facts: []Fact{
		{ID: 1, Key: "ae.rows", Value: Count(9)}, {ID: 2, Key: "ae.subjects", Value: Count(4)}, {ID: 3, Key: "ae.not_in_dm", Value: Count(2), Unit: InSubjects},
	}}}}
	for prose, want := range map[string][]string{
		"AE has 9 [F1] adverse events in 4 [F2] subjects.":    nil,
		"4 subjects with events [F2]; 9 subject records [F1]": nil,
		"Subjects have 9 [F1] of them.":                       nil,
		"AE 有 9 [F1] 条记录，来自 4 [F2] 名受试者。":                     nil,
		"AE has 9 [F1] subjects.":                             {"9"},
		"Nine affected patients are in AE [F1].":              {"9"},
		"2 [F3] rows are not in DM.":                          {"2"},
		"The number of subjects in AE is 9 [F1].":             {"9"},
		"Subjects in AE: 9 [F1].":                             {"9"},
		"AE 的受试者人数为 9 [F1]。共发生 4 [F2] 起事件。":                   {"9", "4"},
		"Subjects: 9 [F1]":                                    {"9"},
		"The number of events is 4 [F2].":                     {"4"},
		"AE 有 9 [F1] 名受试者，共 4 条 [F2]。":                        {"9", "4"},

		"1 [F1] ae.rows = 9\n2 [F2] ae.subjects = 4":      nil,
		"1) 9 [F1] rows\n(2) 4 [F2] subjects\n3、9 [F1] 条": nil,
		"1 [F1] ae.rows = 9\n2 [F2] ae.rows = 4":          {"ae.rows = 4"},
		"1 [F1] ae.rows = 9\n7 [F2] ae.subjects = 4":      {"7"},
		"1 subject died.\n2 subjects left.":               {"1", "2"},
	} {
		if got := rejected(Guard(Message{Content: prose}, steps)); !slices.Equal(got, want) {
			t.Errorf("%q: rejected %q, want %q", prose, got, want)
		}
	}
}
