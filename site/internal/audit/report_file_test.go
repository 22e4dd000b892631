package audit

import (
	"flag"
	"os"
	"regexp"
	"strings"
	"testing"

	"groundlab/engine/input"
	"groundlab/engine/lab"
	"groundlab/engine/lab/audit"
	"groundlab/engine/text"
)

var updateReport = flag.Bool("update-report", false, "rewrite the golden report")

func reportHTML(t *testing.T, knobs map[string]string, files ...input.File) string {
	t.Helper()
	result, err := lab.Run(t.Context(), lab.Request{Experiment: "audit", Knobs: knobs, Files: files})
	if err != nil {
		t.Fatal(err)
	}
	var page strings.Builder
	if err := reportFile(result.Value.(*audit.Audit).Audit, text.English).Render(&page); err != nil {
		t.Fatal(err)
	}
	return page.String()
}

func TestReportFileMatchesItsGoldenFile(t *testing.T) {
	const path = "testdata/report.html"
	got := reportHTML(t, nil,
		input.Bytes("dm.csv", []byte("STUDYID,DOMAIN,USUBJID,SEX\nT1,DM,T1-001,Female\n")),
		input.Bytes("ae.csv", []byte("STUDYID,DOMAIN,USUBJID,AESEQ,AETERM,AEDECOD\nT1,AE,T1-009,1,RASH,Rash\n")))
	if *updateReport {
		if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if want, err := os.ReadFile(path); err != nil || got != string(want) {
		t.Errorf("the report is not %s (%v); to see how, run this test with -update-report and read the diff", path, err)
	}
}

func TestEveryLinkInTheReportFileReachesItsFact(t *testing.T) {
	page := reportHTML(t, map[string]string{"faults": "all"})
	links := regexp.MustCompile(`<a href="#(F\d+)">([^<]*)</a>`).FindAllStringSubmatch(page, -1)
	if len(links) < 100 || len(links) != strings.Count(page, "<a ") {
		t.Fatalf("%d of %d links lead to a fact", len(links), strings.Count(page, "<a "))
	}
	for _, link := range links {
		_, row, _ := strings.Cut(page, `<tr id="`+link[1]+`">`)
		if row, _, _ = strings.Cut(row, "</tr>"); !strings.Contains(row, "<td>"+link[2]+"</td>") {
			t.Errorf("%s leads to %q", link[0], row)
		}
	}
}

func TestUsersMarkupStaysTextInTheReportFile(t *testing.T) {
	const markup = "<i>x</i>"
	page := reportHTML(t, map[string]string{"plan": "files", "min_score": "0.1"},
		input.Bytes("<i>/dm.csv", []byte("USUBJID,SEX,<I>\n"+markup+","+markup+",\n")),
		input.Bytes("<i>.md", []byte("# Controlled terminology "+markup+"\nA codelist "+markup+"\n")))
	if strings.Contains(strings.ToLower(page), "<i>") || strings.Count(page, "&lt;i&gt;x&lt;/i&gt;") < 4 {
		t.Errorf("markup is live, or lost, in\n%s", page)
	}
}
