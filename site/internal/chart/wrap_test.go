package chart

import (
	"slices"
	"strings"
	"testing"
)

func TestALongLabelWrapsAndLosesNoWord(t *testing.T) {
	for words, want := range map[string]wrapped{
		"":                              {""},
		"Short":                         {"Short"},
		"Checking at the end is better": {"Checking at the", "end is better"},
		"每个格子是一个问题，点击可查看回复": {"每个格子是一个问", "题，点击可查看回复"},
	} {
		if got := wrap(words, 120); !slices.Equal(got, want) {
			t.Errorf("%q wraps as %q", words, got)
		}
	}
	if got := wrap(strings.Repeat("x", 500), 120); len(got) != mostLines || got.width() > 120 || !strings.HasSuffix(got[mostLines-1], "…") {
		t.Errorf("an endless word wraps as %q", got)
	}
}
