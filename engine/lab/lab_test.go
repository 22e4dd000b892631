package lab_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"groundlab/engine/input"
	"groundlab/engine/lab"
	"groundlab/engine/lab/internal/experiment"
	"groundlab/engine/text"
)

func Example() {
	result, err := lab.Run(context.Background(), lab.Request{Experiment: "factuality", Knobs: map[string]string{"k": "0"}})
	if err != nil {
		panic(err)
	}
	precision, _ := result.Metric("precision")
	fmt.Printf("%.4f\n", precision)
	// Output: 0.5146
}

func request(line string) lab.Request {
	words := strings.Fields(line)
	r := lab.Request{Experiment: words[0], Knobs: map[string]string{}}
	for _, word := range words[1:] {
		name, value, _ := strings.Cut(word, "=")
		r.Knobs[name] = value
	}
	return r
}

func run(t *testing.T, r lab.Request) *lab.Result {
	t.Helper()
	result, err := lab.Run(t.Context(), r)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func encode(t *testing.T, r lab.Request) string {
	t.Helper()
	encoded, err := run(t, r).MarshalJSON()
	if err != nil {
		t.Fatal(err)
	}
	return string(encoded)
}

func TestTheReferencesFiguresHold(t *testing.T) {
	for line, want := range map[string]map[string]float64{
		"world":                  {"entities": 150, "passages": 629, "stale": 29, "known": 517, "wrong": 202, "unknown": 331},
		"factuality k=0":         {"true_claims": 8111, "claims": 15761},
		"factuality":             {"true_claims": 11780, "claims": 15844, "recall_at_k": 0.819},
		"factuality strict=true": {"true_claims": 11775, "claims": 14894},
	} {
		result := run(t, request(line))
		for name, value := range want {
			if got, _ := result.Metric(name); !(math.Abs(got-value) < 0.0005) {
				t.Errorf("%s: %s is %v, want %v", line, name, got, value)
			}
		}
	}
}

func TestEveryDeclarationIsSoundAndWorded(t *testing.T) {
	reserved := []string{"of", "over", "values", "lang", "theme", "embed", "show", "example"}
	for _, e := range lab.Experiments() {
		worded := func(kind, name string) {
			if m, found := e.Term(kind, name); !found {
				t.Errorf("%s lacks %s", e.ID, m.ID)
			}
		}
		var names []string
		for _, k := range e.Knobs {
			if slices.Contains(names, k.Name) || e.Of == "" && slices.Contains(reserved, k.Name) {
				t.Errorf("%s: the knob %s is reserved or declared twice", e.ID, k.Name)
			}
			names = append(names, k.Name)
			if value, err := k.Parse(experiment.Spell(k.Default)); err != nil || value != k.Default {
				t.Errorf("%s: the default of %s reads back as %v, %v", e.ID, k.Name, value, err)
			}
			worded("knob", k.Name)
			worded("knob", k.Name+".help")
		}
		if !text.Engine().Has("experiment." + e.ID) {
			t.Errorf("%s has no summary", e.ID)
		}
		for _, table := range run(t, lab.Request{Experiment: e.ID}).Tables {
			worded("table", table.Name)
		}
	}
}

func TestACacheChangesNoResult(t *testing.T) {
	cache := lab.NewCache(1 << 28)
	for _, e := range lab.Experiments() {
		fresh := encode(t, lab.Request{Experiment: e.ID})
		for range 2 {
			if encode(t, lab.Request{Experiment: e.ID, Cache: cache}) != fresh {
				t.Errorf("%s differs with a cache", e.ID)
			}
		}
	}
}

// A knob at the low end of its range, or at the high end of its slider, gives a
// result or a worded refusal, and never a panic.
func TestEveryKnobsExtremesRun(t *testing.T) {
	lighter := map[string]string{"n_base": "12", "n_namesakes": "3", "runs": "2", "problems": "3", "subjects": "30", "mentions": "300"}
	for _, e := range lab.Experiments() {
		t.Run(e.ID, func(t *testing.T) {
			t.Parallel()
			cache := lab.NewCache(1 << 26)
			for _, k := range e.Knobs {
				values := slices.Concat(k.Choices, []string{"true", "false", ""})
				if k.Numeric() {
					values = []string{experiment.Spell(k.Min), experiment.Spell(k.High)}
				}
				for _, value := range values {
					r := lab.Request{Experiment: e.ID, Knobs: map[string]string{}, Cache: cache}
					for name, light := range lighter {
						if _, has := e.Knob(name); has && k.Name != "of" {
							r.Knobs[name] = light
						}
					}
					r.Knobs[k.Name] = value
					if k.Name == "of" {
						r.Knobs["values"] = "1"
					}
					if said := outcome(t, r); strings.Contains(said, "⟦") || strings.HasPrefix(said, "verbatim") {
						t.Errorf("%s=%s: %.200s", k.Name, value, said)
					}
				}
			}
		})
	}
}

func outcome(t *testing.T, r lab.Request) string {
	result, err := lab.Run(t.Context(), r)
	var encoded []byte
	if err == nil {
		encoded, err = result.MarshalJSON()
	}
	if err != nil {
		return text.Of(err).ID + ": " + text.Of(err).In(text.Chinese)
	}
	return string(encoded)
}

func TestBadInputNamesItsCause(t *testing.T) {
	for line, want := range map[string]string{
		"factuality k=1.5":                   "k must be a whole number from 0 to 100",
		"factuality temperature=NaN":         "temperature must be a number",
		"factuality kk=1":                    `no knob "kk"`,
		"factuality n_base=10":               "n_namesakes",
		"factuality n_base=40000 runs=10000": "the limit is 60",
		"generate entity=150":                "149",
		"sweep values=1,x":                   `not "x"`,
		"sweep of=sweep":                     "of must be one of",
		"facts":                              `no experiment "facts"`,
	} {
		if _, err := lab.Run(t.Context(), request(line)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q in it", line, err, want)
		}
	}
}

func TestASweepsPointsAreTheExperimentsResults(t *testing.T) {
	s := run(t, request("sweep of=factuality over=k values=0,3 strict=true runs=2")).Value.(*lab.Sweep)
	for i, k := range []string{"0", "3"} {
		for j, m := range run(t, request("factuality strict=true runs=2 k="+k)).Metrics {
			if got := s.Series[j]; got.Metric != m.Name || got.Figures[i] != m.Value {
				t.Errorf("k=%s: got %v, want %v", k, got, m)
			}
		}
	}
}

func TestACancelledRunStops(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	r, calls := request("sweep runs=1000"), 0
	r.Progress = func(int, int) { calls++; cancel() }
	if _, err := lab.Run(ctx, r); !errors.Is(err, context.Canceled) || calls > 2 {
		t.Errorf("got %v after %d reports of progress", err, calls)
	}
}

func TestAnUndefinedMetricIsNull(t *testing.T) {
	if got := encode(t, request("factuality k=0 abstain=true p_aware=1 p_known_lo=0 p_known_hi=0 q_wrong=0")); !strings.Contains(got, `"precision":null`) {
		t.Errorf("got %.900s", got)
	}
}

func TestFilesCountInAnyOrderAndTheUselessAreSkipped(t *testing.T) {
	r := request("retrieve query=otter")
	r.Files = []input.File{input.Bytes("b.txt", []byte("otter")), input.Bytes("photo.png", nil), input.Bytes("a.txt", []byte("otter"))}
	first := encode(t, r)
	slices.Reverse(r.Files)
	if first != encode(t, r) || !strings.Contains(first, "photo.png was skipped") {
		t.Errorf("got %s", first)
	}
}

func TestCSVHoldsNoLiveFormula(t *testing.T) {
	row := []any{"=1+1", " @SUM(A1)", "-2+3", "＝A1", "-2.5", -3, nil, "a,\"b\"", []any{"+x", 2}, 1234.5}
	var out strings.Builder
	err := lab.WriteCSV(&out, lab.Table{Columns: strings.Split("=a,b,c,d,e,f,g,h,i,j", ","), Len: 1, Row: func(int) []any { return row }}, text.English)
	want := "'=a,b,c,d,e,f,g,h,i,j\n'=1+1,' @SUM(A1),'-2+3,'＝A1,-2.5,-3,,\"a,\"\"b\"\"\",'+x; 2,1234.5\n"
	if err != nil || out.String() != want {
		t.Errorf("got %q, %v", &out, err)
	}
}
