package qcplan

import (
	"io"
	"slices"
	"strings"
	"testing"

	"groundlab/engine/sdtm"
	"groundlab/engine/search"
	"groundlab/engine/text"
)

var languages = []text.Lang{text.English, text.Chinese}

// ruled lists the checks that rest on a rule.
func ruled() []sdtm.Check {
	return slices.DeleteFunc(sdtm.Checks(), func(c sdtm.Check) bool { return c.Section() == "" })
}

func TestEveryCheckHasARuleASeverityAndAnAction(t *testing.T) {
	for lang, action := range map[text.Lang]string{text.English: "\nAction: ", text.Chinese: "\n措施："} {
		bodies := map[string]string{}
		for _, c := range Base(lang).Chunks() {
			bodies[c.Section] += c.Body
		}
		for _, check := range ruled() {
			body, severity := bodies[check.Section()], check.Severity().String()
			if lang == text.Chinese {
				severity = map[string]string{"high": "高", "medium": "中", "low": "低", "information": "信息"}[severity]
			}
			if !strings.Contains(body, action) || check.Severity() != sdtm.Tally && !strings.Contains(body, "**"+severity+"**") {
				t.Errorf("%s §%s lacks the severity or the action of %s", lang, check.Section(), check)
			}
		}
	}
}

func TestBothLanguagesHaveTheSameSections(t *testing.T) {
	same := func(a, b search.Chunk) bool { return a.Doc == b.Doc && a.Section == b.Section }
	if !slices.EqualFunc(Base(text.English).Chunks(), Base(text.Chinese).Chunks(), same) {
		t.Error("the English and Chinese chunks differ")
	}
}

func TestLanguageIsThatOfTheProse(t *testing.T) {
	for _, lang := range languages {
		markdown, _ := io.ReadAll(Documents(lang)[0].Open())
		if got := Language(search.SplitMarkdown(Doc, string(markdown))); got != lang {
			t.Errorf("the %s plan is taken for %s", lang, got)
		}
	}
}
