package support

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"groundlab/engine/internal/words"
	"groundlab/engine/rng"
)

func marked(text string, spans []Span) string {
	var words []string
	for _, s := range spans {
		words = append(words, text[s.Start:s.End])
	}
	return strings.Join(words, " ")
}

func TestConflictsWithTheEvidence(t *testing.T) {
	for _, c := range []struct {
		context, sentence string
		want              Conflict
		suspect           string
	}{
		{"The tank holds 12 litres.", "The tank holds 21 litres.", ChangedNumber, "21"},
		{"The tank holds 12 litres. The jug holds 3 litres of milk.", "The tank holds 3 litres.", ChangedNumber, "3"},
		{"It is stored at -5 degrees.", "It is stored at 5 degrees.", ChangedNumber, "5"},
		{"The warranty lasts two years.", "The warranty lasts one year.", ChangedNumber, "one"},
		{"Sales were 1.5 million, up 3.50%.", "Sales were 1,500,000, up 3.5% [2].", "", ""},
		{"It has twenty-five rooms.", "1. According to passages 1 and 2, it has 25 rooms.", "", ""},
		{"Take 20 mg a day.", "Take 20 g a day.", ChangedNumber, "g"},
		{"Bake for 20 mins. It cost $3.2 billion.", "Bake for 20 minutes, at a cost of $3.2bn.", "", ""},
		{"It is the third largest city.", "It is the second largest city.", ChangedNumber, "second"},
		{"José left Zürich.", "Jose left Zurich.", "", ""},
		{"The drug is unsafe in pregnancy.", "The drug is safe in pregnancy.", ChangedNegation, "safe"},
		{"The drug is unsafe in pregnancy.", "The drug is not safe in pregnancy.", "", ""},
		{"Tea is hot.", "Sorry, I could not find enough relevant information.", "", ""},
		{"退货期限为7天。", "退货期限为7个月。", ChangedNumber, "个月"},
		{"退货期限为7天。", "抱歉，根据提供的资料，我无法回答这个问题。", "", ""},
		{"該藥物沒有副作用。", "該藥物有副作用。", ChangedNegation, "副作用"},
		{"The drug isn't approved for children.", "The drug is approved for children.", ChangedNegation, "approved children"},
		{"The drug is approved for children.", "The drug is never approved for children.", ChangedNegation, "never approved children"},
		{"There is no evidence that tea causes gout.", "Tea causes gout.", ChangedNegation, "Tea causes"},
		{"The museum is not open on Mondays.", "The museum is closed on Mondays.", "", "closed"},
		{"The lid is not hot, but the base is heavy.", "The base is heavy.", "", ""},
		{"It is not only cheap.", "It is cheap.", "", ""},
		{"Dogs are not allowed. Guide dogs are allowed.", "Guide dogs are allowed.", "", ""},
		{"Ilse was born in Velmora.", "Ilse was born in Tarnwick.", ChangedName, "Tarnwick"},
		{"Ilse paints. She was born in Velmora, Norland.", "Ilse was born in Velmora.", "", ""},
		{"Velmora is the capital.", "Tarnwick is the capital.", ChangedName, "Tarnwick"},
		{"水箱容量为12升。", "水箱容量为21升。", ChangedNumber, "21"},
		{"保修期为三年。", "保修期为五年。", ChangedNumber, "五"},
		{"全市有两万五千人，共１２所学校。", "根据资料，全市有2.5万人，共十二所学校。", "", ""},
		{"该药不适用于儿童。", "该药适用于儿童。", ChangedNegation, "适用 儿"},
		{"她生于青屿。", "她生于青屿，得过白鹭奖。", "", "得 白鹭奖"},
	} {
		f := New("", []string{c.context}).Check(c.sentence, false)
		if got := marked(c.sentence, f.Suspect); f.Conflict != c.want || got != c.suspect || f.Score >= 0.5 != (c.want != "") {
			t.Errorf("%s against %s: %q, marking %q, score %.2f", c.sentence, c.context, f.Conflict, got, f.Score)
		}
	}
}

func TestScoreIsTheStatedFormula(t *testing.T) {
	c := New("Who built the bridge?", []string{"It opened in 1920."})
	// Found: opened, 1920. Missing: Tarnwick twice, parade. Neither: bridge.
	if got := c.Check("The bridge opened in 1920 with a Tarnwick parade.", false).Score; got != 3.0/(3+2+3) {
		t.Errorf("got %v", got)
	}
	if got := c.Check("Tarnwick", true).Score; got != 1 {
		t.Errorf("a bare wrong answer scores %v", got)
	}
}

// verdict judges an answer as check-rag does, or diagnoses it if a reference follows it.
func verdict(c *Contexts, answer string) string {
	if answer, reference, found := strings.Cut(answer, " || "); found {
		return cmp.Or(string(c.Diagnose(answer, reference)), "none")
	}
	sentences := words.Sentences(answer)
	switch {
	case Refuses(sentences):
		return "refuses"
	case !c.CanCheck(answer):
		return "unscored"
	case slices.ContainsFunc(sentences, func(s string) bool { return c.Check(s, len(sentences) == 1).Score >= 0.4 }):
		return "flagged"
	}
	return "passes"
}

func TestAnswersGetTheirVerdicts(t *testing.T) {
	files, _ := filepath.Glob("testdata/*.txt")
	if len(files) == 0 {
		t.Fatal("no cases")
	}
	for _, file := range files {
		cases, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		var c *Contexts
		for i, line := range strings.Split(string(cases), "\n") {
			switch want, text, _ := strings.Cut(strings.ReplaceAll(line, `\n`, "\n"), " "); want {
			case "", "#":
			case ">":
				given := strings.Split(text, "||")
				c = New(given[0], given[1:])
			default:
				for _, s := range words.Sentences(text) { // skipping the search for asides changes nothing
					plain := scanner{Dictionary: new(Dictionary), scale: c.scale}
					if !slices.Equal(c.claimed(s), plain.scan(withoutAsides(s))) {
						t.Errorf("%s:%d: an aside was missed in %s", file, i+1, s)
					}
				}
				if got := verdict(c, text); got != want {
					t.Errorf("%s:%d: %s, but got %s", file, i+1, line, got)
				}
			}
		}
	}
}

func TestDecliningAndPoliteSentencesScoreZero(t *testing.T) {
	c := New("", []string{"Tea is hot."})
	for _, s := range []string{"The leaflet's text does not mention coffee prices.", "Let me know if you need more help!", "文档未说明咖啡的价格。", "感谢您的提问！"} {
		if f := c.Check(s, true); f.Score != 0 || f.Suspect != nil {
			t.Errorf("%s: %+v", s, f)
		}
	}
}

func TestOneChangeAmongTwentyThousandNumbersIsFound(t *testing.T) {
	var list strings.Builder
	for n := range 20_000 {
		fmt.Fprintf(&list, "%d, ", 10_000+n)
	}
	c := New("", []string{"Lots " + list.String()})
	changed := "Lots " + strings.Replace(list.String(), "25000", "99999", 1)
	if f := c.Check(changed, true); f.Conflict != ChangedNumber || marked(changed, f.Suspect) != "99999" || marked(f.Evidence, f.Disputed) != "25000" {
		t.Errorf("got %q, marking %q", f.Conflict, marked(changed, f.Suspect))
	}
	// A short sentence is set beside the stretch that it copies, and not the whole.
	if f := c.Check("25001, 25002, 25003", false); f.Score != 0 || !strings.Contains(f.Evidence, "25001, 25002") || len(f.Evidence) > 2000 {
		t.Errorf("scored %v on %d bytes of evidence", f.Score, len(f.Evidence))
	}
}

func TestAnyTextSupportsItselfAndIsMarkedWithinBounds(t *testing.T) {
	pieces := strings.Split("not |Ilse |12|,|3 |-|twenty|one |'t |[|] |不|一|万|水箱|\xff|é|𠀀|st | million|passage |，|９|unsafe|$|kg|天|May |.|half a |月|ǅ|ﬃ|İ|\u0301|点|sorry|(|)|\n", "|")
	r := rng.Keyed("any text")
	text := func() (s string) {
		for range 1 + r.IntN(10) {
			s += pieces[r.IntN(len(pieces))]
		}
		return strings.TrimSpace(s)
	}
	for range 3000 {
		sentence := text()
		for _, part := range words.Sentences(sentence) {
			if f := New("", []string{sentence, "Tea."}).Check(part, false); f.Score != 0 {
				t.Fatalf("%q against %q: %+v", part, sentence, f)
			}
		}
		verdict(New(text(), []string{text()}), sentence+" || "+text())
		verdict(New(text(), []string{text()}), sentence)
		f := New(text(), []string{text()}).Check(sentence, true)
		marked(sentence, f.Suspect)
		marked(f.Evidence, f.Disputed)
		if !(0 <= f.Score && f.Score <= 1) {
			t.Fatalf("%q scores %v", sentence, f.Score)
		}
	}
}
