package audit_test

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"groundlab/engine/agent"
	"groundlab/engine/agent/question"
	"groundlab/engine/dataset"
	"groundlab/engine/input"
	"groundlab/engine/internal/testenv"
	"groundlab/engine/text"
)

// passes tests a row by a plain comparison, which shares nothing with the filter's language.
func passes(d *dataset.Dataset, row int, tests []question.Test) bool {
	return !slices.ContainsFunc(tests, func(t question.Test) bool {
		cell := strings.TrimSpace(d.Column(t.Variable).Text(row))
		among := slices.ContainsFunc(t.Values, func(v string) bool { return strings.EqualFold(v, cell) })
		x, err := strconv.ParseFloat(cell, 64)
		y, _ := strconv.ParseFloat(strings.Join(t.Values, ""), 64)
		holds := map[string]bool{
			"is": among, "is not": !among, "missing": cell == "", "not missing": cell != "",
			">=": err == nil && x >= y, "<=": err == nil && x <= y, ">": err == nil && x > y, "<": err == nil && x < y,
		}
		return !holds[t.Is]
	})
}

// worked answers a query by loops: a figure for each group, the largest first.
func worked(study *dataset.Study, q question.Query) (figures []float64) {
	d, dm := study.Dataset(q.Dataset), study.Dataset("DM")
	has, inDM := make([]map[string]bool, len(q.Among)), map[string]int{}
	for i, a := range q.Among {
		other := study.Dataset(a.Dataset)
		has[i] = map[string]bool{}
		for row := range other.Rows {
			id := other.Column("USUBJID").Text(row)
			has[i][id] = has[i][id] || passes(other, row, a.Where)
		}
	}
	for row := range dm.Rows {
		inDM[dm.Column("USUBJID").Text(row)] = row
	}
	values, subjects := map[string][]float64{}, map[string]map[string]bool{}
	for row := range d.Rows {
		id, kept, group, x := d.Column("USUBJID").Text(row), passes(d, row, q.Where), "", 0.0
		for i, a := range q.Among {
			kept = kept && has[i][id] != a.Absent
		}
		if at, known := inDM[id]; d.Column(q.By) != nil {
			group = d.Column(q.By).Text(row)
		} else if known && q.By != "" {
			group = dm.Column(q.By).Text(at)
		}
		if q.Of != "" {
			x = d.Column(q.Of).Number(row)
		}
		if kept && !math.IsNaN(x) {
			if subjects[group] == nil {
				subjects[group] = map[string]bool{}
			}
			values[group], subjects[group][id] = append(values[group], x), true
		}
	}
	for group, xs := range values {
		slices.Sort(xs)
		n, sum := len(xs), 0.0
		for _, x := range xs {
			sum += x
		}
		figures = append(figures, map[string]float64{
			"rows": float64(n), "subjects": float64(len(subjects[group])), "which": float64(len(subjects[group])),
			"mean": sum / float64(n), "median": (xs[(n-1)/2] + xs[n/2]) / 2, "min": xs[0], "max": xs[n-1],
		}[q.Ask])
	}
	if figures == nil && q.Of == "" {
		return []float64{0}
	}
	return slices.SortedFunc(slices.Values(figures), func(a, b float64) int { return cmp.Compare(b, a) })
}

func randomQuery(r *rand.Rand, study *dataset.Study) question.Query {
	measures := func(c *dataset.Column) bool {
		return len(c.Values()) > 1 && slices.ContainsFunc([]string{"AGE", "DY", "DOSE", "SEQ"}, func(end string) bool { return strings.HasSuffix(c.Name, end) })
	}
	rows := func() (rows question.Rows, d *dataset.Dataset) {
		for d == nil || d.Column("USUBJID") == nil {
			d = study.Datasets[r.IntN(len(study.Datasets))]
		}
		rows.Dataset = d.Name
		for range r.IntN(3) {
			c := d.Columns[r.IntN(len(d.Columns))]
			t := question.Test{Variable: c.Name, Is: question.Operators()[r.IntN(map[bool]int{false: 4, true: 8}[measures(c)])]}
			for range map[bool]int{false: 1, true: 1 + r.IntN(2)}[strings.HasPrefix(t.Is, "is")] {
				if cell := strings.TrimSpace(c.Text(r.IntN(d.Rows))); cell != "" && !strings.HasSuffix(t.Is, "missing") {
					t.Values = append(t.Values, cell)
				}
			}
			again := slices.ContainsFunc(rows.Where, func(other question.Test) bool { return other.Variable == t.Variable })
			if !again && (t.Values != nil || strings.HasSuffix(t.Is, "missing")) {
				rows.Where = append(rows.Where, t)
			}
		}
		return rows, d
	}
	own, d := rows()
	q := question.Query{Ask: []string{"subjects", "rows", "which"}[r.IntN(3)], Rows: own}
	if i := slices.IndexFunc(d.Columns, measures); i >= 0 && r.IntN(3) == 0 {
		q.Ask, q.Of = question.Statistics()[r.IntN(4)], d.Columns[i].Name
	}
	for range r.IntN(3) {
		other, _ := rows()
		q.Among = append(q.Among, question.Among{Absent: r.IntN(2) == 0, Rows: other})
	}
	if q.Ask != "which" && r.IntN(3) == 0 {
		q.By = []string{"ARM", "SEX", "RACE"}[r.IntN(3)]
	}
	return q
}

func holdToAnIndependentCount(t *testing.T, files ...input.File) {
	study, r := converse(t, "", nil, files...).Auditor.Study, rand.New(rand.NewPCG(22, 0))
	var queries []question.Query
	var sentences []string
	for i := range 120 {
		q, lang := randomQuery(r, study), []text.Lang{text.English, text.Chinese}[i%2]
		queries, sentences = append(queries, q), append(sentences, q.Sentence(lang))
	}
	for i, turn := range converse(t, "memory=window|window_keep=0", sentences, files...).Turns {
		want := worked(study, queries[i])
		if turn.Query == nil || !strings.EqualFold(*turn.Query, sentences[i]) || !strings.EqualFold(turn.Turn.Reading.Sentence(text.English), queries[i].Sentence(text.English)) {
			t.Errorf("%s does not read back: %s %q", sentences[i], turn.Answer, turn.Offers)
			continue
		}
		var got []float64
		for _, f := range turn.Turn.Facts {
			if f.Value.Kind == agent.Number && !strings.HasSuffix(f.Key, ".n") {
				got = append(got, f.Value.Number)
			}
		}
		slices.SortFunc(got, func(a, b float64) int { return cmp.Compare(b, a) })
		if !slices.EqualFunc(got, want, func(a, b float64) bool { return math.Abs(a-b) <= 0.00501 }) {
			t.Errorf("%s\n\t%s\n\twant %v", sentences[i], turn.Answer, want)
		}
	}
}

func TestRandomQuestionsGetAnIndependentCountAndReadBack(t *testing.T) {
	t.Run("invented", func(t *testing.T) { holdToAnIndependentCount(t) })
	t.Run("pilot", func(t *testing.T) { holdToAnIndependentCount(t, testenv.Files(t, testenv.Shared(t, "data/pilot"))...) })
}

func TestPickingCompletionsAtRandomLeadsToAQuestion(t *testing.T) {
	study, r := converse(t, "", nil).Auditor.Study, rand.New(rand.NewPCG(23, 0))
	last := &question.Query{Ask: "rows", Rows: question.Rows{Dataset: "DM"}}
	for i := range 200 {
		typed, lang := "", []text.Lang{text.English, text.Chinese}[i%2]
		for {
			readings, completions := question.Read(study, typed, last, lang)
			if len(readings) == 1 && (len(completions) == 0 || r.IntN(2) == 0) {
				break
			}
			if len(completions) == 0 { // the box cannot offer a number, or words to look up
				if readings, completions = question.Read(study, typed+" 5", last, lang); len(readings)+len(completions) == 0 {
					t.Errorf("%q leads nowhere", typed)
				}
				break
			}
			typed = completions[r.IntN(len(completions))].Text + " "
		}
	}
}

func TestWhatWasOnceMisheardGetsNoNumberAndCanBeBuilt(t *testing.T) {
	files := testenv.Files(t, testenv.Shared(t, "data/pilot"))
	for _, c := range []struct {
		loose, built string
		want         float64
	}{
		{"How many subjects completed Week 8?", "How many subjects are in SV where VISIT is week 8?", 190},
		{"How many subjects had cardiac disorders?", "How many subjects are in AE where AEBODSYS is cardiac disorders?", 44},
		{"How many subjects have all AEs resolved?", "How many subjects are in AE, for subjects with no row in AE where AEOUT is not RECOVERED/RESOLVED?", 13},
		{"How many SAEs?\nHow many in the placebo group?", "How many rows are in AE where AESER is Y?\nAnd where ARM is Placebo?", 0},
		{"Who dropped out?", "Who did not complete?", 144},
	} {
		loose, built := converse(t, "", []string{c.loose}, files...), converse(t, "", []string{c.built}, files...)
		if loose.Stated > 0 || len(loose.Turns[0].Offers) == 0 {
			t.Errorf("%s gets %+v", c.loose, loose.Turns)
		}
		if last := built.Turns[built.Questions-1]; last.Refused || last.Turn.Facts[0].Value.Number != c.want {
			t.Errorf("%s gets %s", c.built, last.Answer)
		}
	}
}

func TestFollowUpsAndOddValuesGetTheCountThatWasMeant(t *testing.T) {
	dm := input.Bytes("dm.csv", []byte("STUDYID,USUBJID,SEX,AGE\nS,A,F,60\nS,B,M,70\nS,C,M,80\n"))
	ae := input.Bytes("ae.csv", []byte("STUDYID,USUBJID,AETOXGR,AESEV\nS,A,3,missing\nS,B,3.0,\nS,B,03,\nS,C,1,MILD\n"))
	for said, want := range map[string]float64{
		"How many subjects are in AE where SEX is F?|And in DM?|And where SEX is M?":    2,
		"How many rows are in DM where SEX is M?|And in AE?":                            3,
		"How many subjects where AGE is at least 65|And where AGE is below 75":          -1,
		"How many subjects where AGE is at least 65|And where AGE is above 50":          3,
		"How many rows are in AE where AETOXGR is 3":                                    3,
		"How many rows are in AE where AESEV is missing":                                2,
		`How many rows are in AE where AESEV is "missing"`:                              1,
		`How many subjects are in AE where AESEV is MILD and AESEV is "missing"`:        -1,
		"How many rows are in AE where AESEV is MILD|Something else|And where SEX is M": -1,
	} {
		c := converse(t, "", strings.Split(said, "|"), dm, ae)
		if last := c.Turns[c.Questions-1]; last.Refused != (want < 0) || want >= 0 && last.Turn.Facts[0].Value.Number != want {
			t.Errorf("%s gets %s", said, last.Answer)
		}
	}
}
