package audit

import (
	"slices"
	"strings"

	"groundlab/engine/agent"
	"groundlab/engine/sdtm"
	"groundlab/engine/text"
)

// Cause is what a replay can tell of why a fact differs.
type Cause string

// The causes. Corrected does not vouch for the recorded value, since the code that
// gave it is gone and a trace is not signed.
const (
	OtherInputs Cause = "inputs"      // the files differ, so nothing else can be told
	Corrected   Cause = "corrected"   // its rule has been corrected since, in a way that bears on this study
	Unexplained Cause = "unexplained" // no correction bears on it, or the trace contradicts itself there
)

func (c Cause) String() string { return string(c) }

// explain gives, by a fact's key, the messages of the corrections that can have made it differ.
func explain(trace *agent.Trace, replayed []agent.Replayed, since []correction) map[string][]string {
	recorded, explained := recordOf(trace), map[string][]string{}
	differing := slices.DeleteFunc(slices.Clone(replayed), func(f agent.Replayed) bool { return !f.State.Differs() })
	for _, f := range differing {
		var ids []string
		for _, c := range since {
			if c.alters(f.Fact) && recorded.agreesOn(f.Key) {
				ids = append(ids, "replay.correction."+c.id)
			}
		}
		explained[f.Key] = ids
	}
	for _, f := range differing {
		if recorded != nil && shareOf(f.Key) != nil && recorded.agreesOn(f.Key) {
			explained[f.Key] = explainTotal(shareOf(f.Key), differing, explained)
		}
	}
	return explained
}

// explainTotal gives the corrections of the counts that moved a total, if each has some.
func explainTotal(share func(sdtm.Count, int) int, differing []agent.Replayed, explained map[string][]string) (ids []string) {
	for _, f := range differing {
		count := countOf(f.Key)
		was, is := share(count, int(f.Value.Number)), share(count, int(f.Now.Number))
		if f.State == agent.Added {
			was = 0
		} else if f.State == agent.Missing {
			is = 0
		}
		if count.Check == "" || f.Key != countKey(f.Key) || was == is {
			continue
		}
		if explained[f.Key] == nil {
			return nil
		}
		ids = append(ids, explained[f.Key]...)
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

// subjectOf gives the check that a fact comes from, the kind of search, or else the
// end of its key.
func subjectOf(f agent.Fact) string {
	if check := countOf(f.Key).Check; check != "" {
		return check.String()
	}
	if !strings.HasPrefix(f.Key, "rule(") && !strings.HasPrefix(f.Key, "rules.") {
		return f.Key[strings.LastIndex(f.Key, ".")+1:]
	}
	query := f.Call.Args.String("query")
	isAsked := func(c sdtm.Check) bool {
		fixed := text.M("sdtm." + c.String() + ".query")
		return query == fixed.In(text.English) || query == fixed.In(text.Chinese)
	}
	if query == "" || slices.ContainsFunc(sdtm.Checks(), isAsked) {
		return fixedRule
	}
	return freeQuery
}

// The facts that list what a count found have its key and one of these.
const rowsSuffix, variablesSuffix = ".first_rows", ".variables"

func countKey(key string) string {
	return strings.TrimSuffix(strings.TrimSuffix(key, rowsSuffix), variablesSuffix)
}

// countOf undoes [sdtm.Count.Name]. The check is empty for a key that names none.
func countOf(key string) sdtm.Count {
	name := countKey(key)
	if onset, found := strings.CutPrefix(name, "teae."); found {
		name = "onset_" + onset
	}
	name = name[strings.LastIndex(name, ".")+1:]
	for _, check := range sdtm.Checks() {
		if undecided := name == check.String()+"_undeterminable"; shareOf(key) == nil && (undecided || name == check.String()) {
			return sdtm.Count{Check: check, Undecided: undecided}
		}
	}
	return sdtm.Count{}
}

// record is the values of a trace that the checklist wrote, by key. They are redundant,
// so an edit to one shows. A conversation's are not, and its record is nil.
type record map[string]agent.Value

func recordOf(trace *agent.Trace) record {
	if len(trace.Turns) > 0 {
		return nil
	}
	r := record{}
	for _, step := range trace.Steps {
		for _, f := range step.Facts {
			r[f.Key] = f.Value
		}
	}
	return r
}

// agreesOn reports whether a total is the sum of its recorded parts, and whether a
// problem's count fits the list that goes with it.
func (r record) agreesOn(key string) bool {
	count, n := countOf(key), int(r[countKey(key)].Number)
	if share := shareOf(key); r != nil && share != nil {
		for part, value := range r {
			if c := countOf(part); c.Check != "" && part == countKey(part) {
				n -= share(c, int(value.Number))
			}
		}
		return n == 0
	}
	if r == nil || !count.Severity().IsProblem() {
		return true
	}
	list := strings.Fields(r[countKey(key)+rowsSuffix].Text + r[countKey(key)+variablesSuffix].Text)
	switch {
	case slices.Contains(list, "…"):
		return n >= len(list) || count.Check.Unit() == sdtm.PerSubject && n > 0
	case count.Check.Unit() == sdtm.PerSubject: // who may have several rows
		return min(1, len(list)) <= n && n <= len(list)
	}
	return n == len(list)
}
