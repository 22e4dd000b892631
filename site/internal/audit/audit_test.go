package audit

import (
	"net/url"
	"strings"
	"testing"

	g "maragu.dev/gomponents"

	"groundlab/engine/input"
	"groundlab/engine/lab"
	"groundlab/engine/lab/audit"
	"groundlab/engine/sdtm"
	"groundlab/engine/text"
	"groundlab/site/internal/kit"
	"groundlab/site/internal/link"
	"groundlab/site/internal/prose"
)

// auditDrawer runs an audit once, and draws it in any view state.
func auditDrawer(t *testing.T, knobs string, files ...input.File) (*audit.Audit, func(state string) string) {
	t.Helper()
	cache := lab.NewCache(1 << 30)
	result, err := lab.Run(t.Context(), lab.Request{Experiment: "audit", Knobs: link.Parse("?" + knobs).Knobs(), Files: files, Cache: cache})
	if err != nil {
		t.Fatal(err)
	}
	e, _ := lab.Find("audit")
	return result.Value.(*audit.Audit), func(state string) string {
		c := kit.NewCtx(link.Parse("#/audit?"+knobs+"&"+state), text.English, false)
		c.Experiment, c.Knobs, c.Result = e, result.Knobs, result
		for _, also := range auditPage().Also(c) {
			settings := link.Parse("?" + knobs).WithAll(also.Knobs).Knobs()
			other, err := lab.Run(t.Context(), lab.Request{Experiment: "audit", Knobs: settings, Files: files, Cache: cache})
			if err != nil {
				t.Fatal(err)
			}
			c.Others = append(c.Others, other)
		}
		view := auditPage().View(c)
		page := g.Group{view.Says, view.Figure}
		for _, section := range view.Sections {
			page = append(page, section.Body)
		}
		html := page.String()
		if _, unworded, found := strings.Cut(html, "⟦"); found {
			t.Errorf("%s&%s: unworded %.40s", knobs, state, unworded)
		}
		return html
	}
}

func TestEveryFactOfAnAuditHasItsEvidence(t *testing.T) {
	for _, knobs := range []string{"faults=all&subjects=60", "subjects=30&min_score=2"} {
		a, draw := auditDrawer(t, knobs)
		for _, fact := range a.Audit.Run.Facts {
			html := draw("embed=1&ui.fact=" + url.QueryEscape(fact.Key))
			if !strings.Contains(html, "stop-replay") || strings.Contains(html, "✗") {
				t.Errorf("%s: the evidence for %v is %s", knobs, fact, html)
			}
		}
	}
}

func TestAnUnfinishedOrEmptyAuditIsDrawnAsSuch(t *testing.T) {
	for _, knobs := range []string{"max_steps=1", "max_steps=3", "max_steps=1&careless=true", "max_tokens=1"} {
		if _, draw := auditDrawer(t, knobs); !strings.Contains(draw("ui.fact=unsourced&ui.at=-summary"), "The audit is incomplete") {
			t.Errorf("%s passes for complete", knobs)
		}
	}
	_, draw := auditDrawer(t, "", input.Bytes("dm.csv", []byte("USUBJID,SEX\n")))
	if html := draw("ui.fact=nonsense&ui.findings=information"); !strings.Contains(html, "DM has no rows") {
		t.Error("an empty dataset goes unmentioned")
	}
}

func TestAuditPresetsShowWhatTheyPromise(t *testing.T) {
	promises := map[string]string{"careless": "not as stated", "guard": "The guard sent back", "interval": "read as intervals"}
	for _, preset := range auditPage().Presets {
		if _, draw := auditDrawer(t, preset.Set); !strings.Contains(draw(""), promises[preset.ID]) {
			t.Errorf("%s does not say %q", preset.ID, promises[preset.ID])
		}
	}
}

func TestALargeStudyIsReplayedOnlyOnRequest(t *testing.T) {
	_, draw := auditDrawer(t, "subjects=2000&faults=none")
	const total = "embed=1&ui.fact=findings.high"
	if strings.Contains(draw(total), "stop-recount") || !strings.Contains(draw(total+"&ui.verify=findings.high"), "stop-recount") {
		t.Error("the recount does not follow ui.verify")
	}
}

func TestEveryProblemHasPlainWords(t *testing.T) {
	for _, check := range sdtm.Checks() {
		if check.Severity().IsProblem() && !prose.Catalog().Has("audit.plain."+check.String()) {
			t.Errorf("%s has none", check)
		}
	}
}

func TestAProblemLeadsToItsRowsAndToItsRuleIfItHasOne(t *testing.T) {
	for knobs, want := range map[string]string{"subjects=60": "leads to a rule", "subjects=60&min_score=2": "cites no rule"} {
		_, draw := auditDrawer(t, knobs)
		figure, _, _ := strings.Cut(draw(""), "audit-findings.csv")
		if !strings.Contains(figure, "row-grid") || !strings.Contains(figure, want) {
			t.Errorf("%s has no rows, or does not say %q", knobs, want)
		}
	}
}
