package audit

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"groundlab/engine/agent"
	"groundlab/engine/internal/read"
	"groundlab/engine/lab/internal/experiment"
	"groundlab/engine/sdtm"
	"groundlab/engine/text"
)

// Verification is a fact put to two tests.
type Verification struct {
	// Replayed is what the fact's call gives when it is made again, unless Err
	// says why it could not be.
	Replayed agent.Value
	Err      error

	// Recounted says that the fact comes from rows, as a citation does not.
	Recounted bool
	// Recount is the figure worked out from the rows by code that shares no logic
	// with the checks. Agrees says that the rows behind it are the same, too.
	Recount int
	Agrees  bool
}

// VerifiedRow is a [Verification] as a row. Its values are as in [FactRow].
type VerifiedRow struct {
	Fact     string `json:"fact"`
	Key      string `json:"key"`
	Value    any    `json:"value"`
	Replayed any    `json:"replayed"`
	// Recount is nil for a fact that does not come from rows.
	Recount *int `json:"recount"`
	Agrees  bool `json:"agrees"`

	Verification Verification
}

// Past these sizes of study, verifying takes seconds. A total replays every check.
const (
	quickRows      = 100_000
	quickTotalRows = 25_000
)

func verifyKnobs() []experiment.Knob {
	return experiment.Shown.Of(experiment.With(experiment.Text("verify", "", 10_000), experiment.Multiline), experiment.Bool("verify_quick", false).Needs(experiment.On("verify")))
}

// Leading gives the key of the fact to look at first: a number that the report
// misstates, else its gravest problem, else the study's size.
func (a *Audit) Leading() string {
	for _, slip := range a.Audit.Slips() {
		if fact, known := a.Audit.Run.Fact(slip.Ref.Fact); known && slip.Ref.Value.Kind == agent.Number {
			return fact.Key
		}
	}
	for _, f := range a.Audit.Report.Findings {
		for _, p := range f.Problems {
			if fact, known := a.Audit.Run.Fact(p.Fact); known && f.Severity.IsProblem() {
				return fact.Key
			}
		}
	}
	return "study.rows"
}

// verifyAsked verifies the facts that the knob names, by key or label, one a line.
func (a *Audit) verifyAsked(in *experiment.Input) error {
	facts := a.Audit.Run.Facts
	for line := range strings.Lines(in.Text("verify")) {
		key := strings.TrimSpace(line)
		if key == "first" {
			key = a.Leading()
		}
		i := slices.IndexFunc(facts, func(f agent.Fact) bool { return f.Key == key || f.Label() == key })
		if i < 0 && key != "" {
			in.Warn(text.M("audit.verify.unknown", "key", read.Clip(key)))
		}
		if i < 0 || in.Bool("verify_quick") && !a.quick(facts[i]) {
			continue
		}
		fact := facts[i]
		v := a.verify(in.Ctx, fact, in.Progress)
		if err := in.Ctx.Err(); err != nil {
			return err
		}
		row := VerifiedRow{fact.Label(), fact.Key, cellOf(fact.Value), cellOf(v.Replayed), nil, v.Err == nil && v.Replayed == fact.Value, v}
		if v.Recounted {
			row.Recount, row.Agrees = &v.Recount, row.Agrees && v.Agrees
		}
		a.Verified = append(a.Verified, row)
	}
	return nil
}

func (a *Audit) quick(fact agent.Fact) bool {
	rows := 0
	for _, d := range a.Auditor.Study.Datasets {
		rows += d.Rows
	}
	_, counted := a.Audit.Count(fact.ID)
	return strings.HasPrefix(fact.Key, "rule") || rows <= quickTotalRows || counted && rows <= quickRows
}

// verify replays and recounts a fact.
func (a *Audit) verify(ctx context.Context, fact agent.Fact, progress func(done, total int) error) Verification {
	var v Verification
	v.Replayed, v.Err = a.Auditor.Replay(ctx, fact)
	count, counted := a.Audit.Count(fact.ID)
	switch {
	case v.Err != nil:
	case counted:
		again, agrees := sdtm.Recount(a.Auditor.Study, a.Auditor.Dates, count)
		v.Recounted, v.Recount, v.Agrees = true, again.Value, agrees
	case shareOf(fact.Key) != nil:
		v.Recount, v.Err = a.recountTotal(shareOf(fact.Key), progress)
		v.Recounted, v.Agrees = a.Audit.Run.Stop == agent.Answered || a.Marks != nil, float64(v.Recount) == fact.Value.Number
	}
	return v
}

func (a *Audit) recountTotal(share func(sdtm.Count, int) int, progress func(done, total int) error) (total int, _ error) {
	for i, count := range a.totalled() {
		if err := progress(i, len(a.totalled())); err != nil {
			return 0, err
		}
		if share(count, 0)+share(count, 1) > 0 { // it could count, whatever the check found
			again, _ := sdtm.Recount(a.Auditor.Study, a.Auditor.Dates, count)
			total += share(count, again.Value)
		}
	}
	return total, nil
}

// totalled gives the counts that the totals are of, which a model need not have asked for.
func (a *Audit) totalled() []sdtm.Count { return cmp.Or(a.Audit.Checklist, &a.Audit.Checked).Counts }

// Parts lists the counts that make up a total, such as findings.high.
func (a *Audit) Parts(total agent.Fact) (parts []sdtm.Count) {
	share := shareOf(total.Key)
	for _, count := range a.totalled() {
		if share != nil && share(count, count.Value) > 0 {
			parts = append(parts, count)
		}
	}
	return parts
}

// shareOf says what a count of some value adds to the total of that key. It is
// nil if the key is no total of counts.
func shareOf(key string) func(c sdtm.Count, value int) int {
	one := func(condition bool) int {
		if condition {
			return 1
		}
		return 0
	}
	switch severity, ofFindings := strings.CutPrefix(key, "findings."); {
	case key == "study.rows":
		return func(c sdtm.Count, value int) int { return value * one(c.Check == sdtm.Rows) }
	case key == "study.datasets":
		return func(c sdtm.Count, _ int) int { return one(c.Check == sdtm.Rows) }
	case key == "checks.passed":
		return func(c sdtm.Count, value int) int { return one(value == 0 && c.Severity().IsProblem()) }
	case key == "findings.problems":
		return func(c sdtm.Count, value int) int { return one(value > 0 && c.Severity().IsProblem()) }
	case ofFindings:
		return func(c sdtm.Count, value int) int { return one(value > 0 && c.Severity().String() == severity) }
	}
	return nil
}
