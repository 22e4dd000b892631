package records

import (
	"context"
	"encoding/json"
	"errors"
	"reflect"
	"strings"
	"testing"

	"groundlab/engine/input"
	"groundlab/engine/rng"
)

var notes = &Form{Name: "notes", Parts: []Part{{Name: "text", Needed: true, Usual: "text body, note"}, {Name: "tags", List: true, Usual: "tags"}}}

func noProgress(int, int) error { return nil }

// texts gives each record's text and tags, and then the warnings or the error.
func texts(name, content string, o Options) (got string) {
	file, err := Open(input.Bytes(name, []byte(content)), notes, o, noProgress)
	if err != nil {
		return err.Error()
	}
	tally, err := file.Each(noProgress, func(r *Record) error {
		r.Require("text")
		if words := append([]string{r.Text("text")}, r.Texts("tags")...); r.Err() == nil {
			got += strings.Join(words, "+") + " "
		}
		return r.Err()
	})
	if err != nil {
		return err.Error()
	}
	for _, w := range tally.Warnings {
		got += w.Error()
	}
	return got
}

func TestJSONReadsTheSameHoweverItIsSaved(t *testing.T) {
	const a, b = `{"p": NaN, "text": 1, "scores": [NaN, Infinity, -Infinity]}`, `{"TEXT": "}\"NaN\\", "more": [{}, {}]}`
	for _, content := range []string{
		a + "\n" + b, "\uFEFF" + a + "\r\n\r\n" + b + "\r\n", a + "\r" + b, a + ",\n" + b + ",\n",
		"[" + a + "," + b + "]", "[\n" + a + ",\n" + b + "\n]\n", "```json\n" + a + "\n" + b + "\n```", "```json\n[" + a + ",\n" + b + "]\n```",
		strings.ReplaceAll(a+"\n"+b, ", ", ",\n  "), "{\"anything\": [\n" + a + ",\n" + b + "\n]}",
	} {
		for _, name := range []string{"a.json", "a.jsonl"} {
			if got := texts(name, content, Options{}); got != `1 }"NaN\ ` {
				t.Errorf("%s, %q: got %q", name, content, got)
			}
		}
	}
}

func TestALineThatIsCutShortCostsOnlyItself(t *testing.T) {
	const middle = `{"text": 2, "words": "a \"b\" {", "scores": [[0.5, 1], [0]]}`
	for cut := 1; cut < len(middle); cut++ {
		got := texts("a.jsonl", "{\"text\": 1}\r\n\r\n"+middle[:cut]+"\r\n{\"text\": 3}\r\n{\"text\": 4}", Options{})
		if !strings.HasPrefix(got, "1 3 4 a.jsonl: 1 of 4 records was skipped. a.jsonl, line 3: ") {
			t.Errorf("cut at %q: %s", middle[:cut], got)
		}
	}
}

func TestFieldsAndWhereFindAndKeepRecords(t *testing.T) {
	const log = `{"in": {"msg": "a"}, "hits": [{"body": "x"}, {"body": "y"}], "split": "dev", "judge": ["gpt", "v1"], "n": 1}
{"in": {"msg": "b"}, "hits": [], "split": "Test", "judge": ["claude", "v1"], "n": 2.0}`
	for _, c := range []struct{ fields, where, want string }{
		{"text=in.msg; tags=hits[].body", "", "a+x+y b "},
		{" Text = IN.MSG ；tags=hits[1].body", "", "a+y b "},
		{"text=split+n", "", "dev 1 Test 2.0 "},
		{"text=in.msg", "split=test", "b "},
		{"text=in.msg", "n=2|3; judge=v1", "b "},
		{"text=in.msg", "judge[0]=gpt", "a "},
		{"", "", "Set fields=text=… to one of: in.msg, hits[].body, split, n."},
		{"text=in.txt", "", `there is no field "in.txt"`},
		{"text=in.msg; tags=hits[].bdy", "", `there is no field "hits[].bdy"`},
		{"txt=in.msg", "", "Their parts are: text, tags"},
		{"in.msg", "", "Write a part, = and its path"},
		{"text=in.msg", "split=train", "Set where=split=… to one of: dev, Test."},
		{"text=in.msg", "part=dev", `no field "part"`},
		{"text=in.msg", "split=dev; n=2", "no record with split=dev; n=2"},
	} {
		if got := texts("a.jsonl", log, Options{Fields: c.fields, Where: c.where}); !strings.Contains(got, c.want) {
			t.Errorf("fields=%s where=%s: got %q, want %q", c.fields, c.where, got, c.want)
		}
	}
}

func TestAFileThatCannotBeReadSaysWhy(t *testing.T) {
	for content, want := range map[string]string{
		"[{},\n{}":                           "line 2: the JSON is cut short",
		"[{},\n{\n'id': 1}]":                 "line 3: this is not valid JSON",
		"[]":                                 "no data",
		"[1, 2]":                             "should be a JSON object",
		`{"a":` + strings.Repeat("[", 9_000): "deeper than the limit of 64",
		`{"text": "a", "body": "b"}`:         "Set fields=text=… to one of: text, body.",
		`{"text": "a", "body": "a"}`:         "a ",
	} {
		if got := texts("a.json", content, Options{}); !strings.Contains(got, want) {
			t.Errorf("%.40q: got %v, want %q", content, got, want)
		}
	}
}

func TestACancelledReadingStops(t *testing.T) {
	file, _ := Open(input.Bytes("a.csv", []byte("text\na\nb\n")), notes, Options{}, noProgress)
	if _, err := file.Each(noProgress, func(*Record) error { return context.Canceled }); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestTextThatStartsWithABracketIsOneText(t *testing.T) {
	for _, s := range []string{"[1] First. [2] Second.", "[0, 1]", "[Note]", "[doc 1]: text", "[", "{x}", `{"a": 1}`, strings.Repeat("[", 1000)} {
		if got, err := (Value{Text: s}).texts(); err != nil || len(got) != 1 || got[0] != s {
			t.Errorf("%q: %v, %v", s, got, err)
		}
	}
}

func TestAnyJSONListInACellReadsBack(t *testing.T) {
	pieces := []string{`"`, `'`, `\`, "\n", "]", ", ", "水", "<", "\u2028", "a", "😀"}
	r := rng.Keyed("lists")
	for range 500 {
		want := make([]string, 1+r.IntN(3))
		for i := range want {
			want[i] = pieces[r.IntN(len(pieces))] + pieces[r.IntN(len(pieces))] + pieces[r.IntN(len(pieces))]
		}
		spelled, _ := json.Marshal(want)
		got, err := Value{Text: strings.ReplaceAll(string(spelled), "😀", `\ud83d\ude00`)}.texts()
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("%s: %q, %v", spelled, got, err)
		}
	}
}

func TestANameSettlesWhatALabelMeans(t *testing.T) {
	for field, want := range map[string]Sense{
		"answer_correct": Good, "isCorrect": Good, "exact_match": Good, "no_error": Good, "error free": Good, "是否正确": Good,
		"is_hallucinated": Bad, "Wrong?": Bad, "not_supported": Bad, "meta.unsupported": Bad,
		"label": Unknown, "y": Unknown, "c": Unknown, "correct_or_wrong": Unknown, "grounded_problem": Unknown, "accuracyConcern": Unknown,
	} {
		if got := SenseIn(field, "1.0"); got != want || SenseIn(field, "No") != want.Opposite() {
			t.Errorf("1 in %s is %v, want %v", field, got, want)
		}
	}
}

func FuzzRecords(f *testing.F) {
	f.Add("[{\"text\": 1, \"tags\": [NaN, {\"text\": \"['a']\"}]},\n{\"text\": \"\\\"\"}]")
	f.Add("text,tags\n\"{'text': 'a'}\",\"[np.str_('b')]\"\n")
	f.Fuzz(func(t *testing.T, content string) {
		for _, name := range []string{"a.json", "a.csv"} {
			notes.Recognises(input.Bytes(name, []byte(content)), "text")
			if got := texts(name, content, Options{}); strings.Contains(got, "⟦") && !strings.Contains(content, "⟦") {
				t.Fatalf("unworded: %s", got)
			}
		}
	})
}
