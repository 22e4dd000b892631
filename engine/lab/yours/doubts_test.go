package yours_test

import (
	"strings"
	"testing"

	"groundlab/engine/lab/internal/labtest"
)

type figures = map[string]float64

func fields(value string) map[string]string { return map[string]string{"fields": value} }

func TestAStrayValueIsNotTakenForALabel(t *testing.T) {
	verdicts := func(rows string) []string { return []string{"v.csv", "verdict,human\n" + rows} }
	const graded = "pass,pass\nfail,fail\npass,fail\nfail,later\npass,?\n"
	labtest.Check(t, "judge", []labtest.Case{
		{Name: "notes", Files: verdicts(graded), Failure: `"fields=missing=later|?"`},
		{Name: "minus one", Files: verdicts("1,1\n0,0\n1,-1\n"), Failure: "also holds -1"},
		{Name: "beyond the scale", Files: verdicts("2,2\n5,4\n4,99\n"), Failure: "also holds 99."},
		{Name: "no labels", Knobs: fields("missing=later|?"), Files: verdicts(graded), Metrics: figures{"items": 5, "labelled": 3}},
		{Name: "labels", Knobs: fields("missing="), Files: verdicts(graded), Metrics: figures{"labelled": 5}},
		{Name: "within the scale", Files: verdicts("1,1\n5,3\n5,5\n"), Metrics: figures{"labelled": 3}},
		{Name: "a tie", Files: verdicts("A,A\nB,tie\nB,B\n"), Metrics: figures{"labelled": 3}},
	})
	scores := []string{"s.csv", "label,score\n0,0.1\n1,0.8\n-1,0.9\n"}
	labtest.Check(t, "evaluate", []labtest.Case{
		{Name: "minus one", Files: scores, Failure: "also holds -1"},
		{Name: "with a positive", Knobs: map[string]string{"positive": "1"}, Files: scores, Failure: "also holds -1"},
		{Name: "no label", Knobs: fields("missing=-1"), Files: scores, Metrics: figures{"auroc": 1, "skipped": 1}, Warning: "line 4"},
		{Name: "a second header", Files: []string{"s.csv", "wrong,score\n0,0.1\nwrong,score\n1,0.8\n"}, Metrics: figures{"rows": 2, "skipped": 1}, Warning: "repeats the header"},
	})
	log := []string{"r.csv", "context,response,hallucinated\nTea is hot.,Tea is hot.,0\nTea is hot.,Tea is not hot.,1\nTea is hot.,Hot.,later\n"}
	labtest.Check(t, "check-rag", []labtest.Case{
		{Name: "with a positive", Knobs: map[string]string{"positive": "1"}, Files: log, Failure: "also holds later"},
		{Name: "no label", Knobs: fields("missing=later"), Files: log, Metrics: figures{"answers": 3, "labelled": 2}},
	})
}

func TestPeopleAndTheJudgeCountInOneSense(t *testing.T) {
	worded := []string{"v.csv", "verdict,human\ngrounded,0\ngrounded,0\nungrounded,1\nungrounded,0\n"}
	named := []string{"v.csv", "is_wrong,human_ok,note\n0,1,correct\n0,1,correct\n1,0,wrong\n1,1,correct\n"}
	labtest.Check(t, "judge", []labtest.Case{
		{Name: "words against figures", Files: worded, Failure: "Set fields=yes=… to one of: good, bad"},
		{Name: "1 is bad", Knobs: fields("yes=bad"), Files: worded, Metrics: figures{"agreement": 0.75, "rate_human": 0.75}, Warning: "turned round"},
		{Name: "1 is good", Knobs: fields("yes=good"), Files: worded, Metrics: figures{"agreement": 0.25}},
		{Name: "opposite names", Knobs: fields("verdict=is_wrong; human=human_ok"), Files: named, Metrics: figures{"agreement": 0.75, "rate_human": 0.25}, Warning: "turned round"},
		{Name: "a name against words", Knobs: fields("verdict=is_wrong; human=note"), Files: named, Metrics: figures{"agreement": 0.75}, Warning: "turned round"},
	})
}

func TestAUsualNameIsNotTrustedAgainstItsValues(t *testing.T) {
	line := func(members string) []string { return []string{"r.jsonl", "{" + members + "}"} }
	const context, reply = `"contexts": ["The ferry seats 80."], `, `{"message": {"role": "assistant", "content": "The ferry seats 80."}}`
	gold := line(context + `"answer": "The ferry seats 80.", "bot": "The ferry seats 95."`)
	chunks := []string{"r.csv", "id,context,response\n7,Tea is hot.,The ferry seats 80.\n8,Tea is hot.,Tea is hot.\n7,The ferry seats 80.,The ferry seats 80.\n"}
	labtest.Check(t, "check-rag", []labtest.Case{
		{Name: "another answer", Files: gold, Failure: "one of: answer, bot"},
		{Name: "the other is chosen", Knobs: fields("answer=bot"), Files: gold, Metrics: figures{"flagged": 1}},
		{Name: "short answers", Files: []string{"r.csv", "context,answer,guess\nIt is red.,red,red\nIt is red.,red,blue\n"}, Failure: "one of: answer, guess"},
		{Name: "no other answer", Files: line(context + `"answer": "80", "model": "wren-2", "at": "2031-01-02 10:00:00 UTC"`), Metrics: figures{"answers": 1}},
		{Name: "a whole reply", Files: line(context + `"response": {"id": "c-19", "choices": [` + reply + `]}`), Metrics: figures{"answers": 1, "flagged": 0}},
		{Name: "two replies", Files: line(context + `"response": {"choices": [` + reply + `,` + reply + `]}`), Failure: "holds an object"},
		{Name: "an object in a string", Files: line(context + `"response": "{\"said\": \"80\"}"`), Failure: "response.said"},
		{Name: "the last message", Knobs: fields("answer=chat[-1].content"), Files: line(context + `"chat": [{"content": "Is it 95?"}, {"content": "It seats 95."}]`), Metrics: figures{"flagged": 1}},
		{Name: "ids", Files: line(`"contexts": ["d7"], "documents": ["Tea is hot."], "response": "Tea is hot."`), Failure: "seems to hold ids"},
		{Name: "numbered columns", Files: []string{"r.csv", "context,Context 2,answer\nTea is hot.,The ferry seats 80.,It seats 80.\n"}, Metrics: figures{"flagged": 0}},
		{Name: "a row for each chunk", Files: chunks, Failure: "one of: chunks, answers"},
		{Name: "joined", Knobs: fields("rows=chunks"), Files: chunks, Metrics: figures{"answers": 2, "flagged": 0}},
		{Name: "apart", Knobs: fields("rows=answers"), Files: chunks, Metrics: figures{"answers": 3, "flagged": 1}},
	})
	labtest.Check(t, "rank-samples", []labtest.Case{
		{Name: "scores with no solutions", Files: line(`"question": "2+2?", "gold": 4, "answer": "It is 4.", "reward": 0.5`), Failure: "Set fields=completions=…"},
	})
}

func TestLastRowsThatSumUpTheRestAreSkipped(t *testing.T) {
	table := func(last string) []string {
		return []string{"r.csv", "item,old,new\na,0,1\nb,0,1\nc,1,1\nd,1,0\ne,0,1\nf,0,0\n" + last}
	}
	var cases []labtest.Case
	for last, skipped := range map[string]float64{
		"Summe,2,4": 1, ",0.33,0.67": 1, "score,33.3%,66.7%": 1, "score,33.3,66.7": 1, "Σ,2,4\nø,0.3333,0.6667": 2, "m,0.33,0.67\nsd,0.52,0.52": 2,
	} {
		cases = append(cases, labtest.Case{Name: last, Files: table(last), Metrics: figures{"items": 6, "skipped": skipped}, Warning: "totals or means"})
	}
	for _, last := range []string{",0,1", "g,0.33,0.5", "g,0.33,0.67\nh,1,1"} {
		cases = append(cases, labtest.Case{Name: last, Files: table(last), Metrics: figures{"skipped": 0}})
	}
	labtest.Check(t, "compare", append(cases, labtest.Case{
		Name: "the mean by chance", Files: []string{"r.csv", "item,old,new\na,1,2\nb,2,3\nc,3,4\nd,4,5\ne,5,1\nf,3,3\n"}, Metrics: figures{"items": 6},
	}))
}

func TestASystemMayBeAFolderOrAProvidersLabel(t *testing.T) {
	results := func(scores string) string {
		return "doc_id,acc\n0," + strings.Replace(scores, " ", "\n1,", 1) + "\n"
	}
	provided := func(label, prompt, test, success string) string {
		return `{"provider": {"id": "wren", "label": "` + label + `"}, "promptIdx": ` + prompt + `, "testIdx": ` + test + `, "success": ` + success + "}\n"
	}
	sides := map[string]string{"a": "cold", "b": "warm"}
	labtest.Check(t, "compare", []labtest.Case{
		{Name: "folders", Knobs: sides, Metrics: figures{"items": 4, "wins": 2, "losses": 1, "repeated": 0}, Files: []string{
			"cold/sums_2031-01-02T10-00-00.5.csv", results("0 0"), "cold/maps_2031-01-02T10-00-00.5.csv", results("1 1"),
			"warm/sums_2031-01-03T11-00-00.7.csv", results("1 1"), "warm/maps_2031-01-03T11-00-00.7.csv", results("0 1"),
		}},
		{Name: "labels", Knobs: sides, Metrics: figures{"items": 2, "wins": 1}, Files: []string{"r.jsonl",
			provided("cold", "0", "0", "false") + provided("cold", "0", "1", "true") + provided("warm", "1", "0", "true") + provided("warm", "1", "1", "true"),
		}},
	})
}
