package site

import (
	"fmt"
	"html"
	"regexp"
	"strings"
	"testing"

	"groundlab/engine/lab/grounding"
)

// within returns the page from a marker up to the next end.
func within(page, marker, end string) string {
	_, rest, _ := strings.Cut(page, marker)
	part, _, _ := strings.Cut(rest, end)
	return part
}

func untagged(markup string) string {
	return html.UnescapeString(regexp.MustCompile(`<[^>]*>`).ReplaceAllString(markup, ""))
}

func TestTheGameCanBeWonByReading(t *testing.T) {
	for entity := 0; entity < 150; entity += 13 {
		hash := fmt.Sprintf("#/generate?entity=%d&k=%d", entity, entity%6)
		passages := untagged(within(draw(t, Request{Link: hash + "&embed=1"}).HTML, `id="library"`, "</ul>"))
		w := runLink(t, hash).Value.(*grounding.Biography).World
		for _, p := range w.PassagesOf(entity) {
			if !strings.Contains(passages, p.Text) || strings.Contains(passages, "Stale") {
				t.Errorf("%s lacks %q, or gives the game away: %s", hash, p.Text, passages)
			}
		}
	}
}

func TestThePopularityChartShowsItsTable(t *testing.T) {
	for _, knobs := range []string{"keep_initials=true", "k=0&abstain=true", "strict=true&keep_initials=true"} {
		hash := "#/factuality?runs=2&" + knobs
		section := untagged(within(draw(t, Request{Link: hash}).HTML, `id="section-tiers"`, "</details>"))
		for _, row := range runLink(t, hash).Value.(*grounding.Factuality).ByTier {
			if !strings.Contains(section, fmt.Sprintf("%.1f%%", 100*row.Precision)) || !strings.Contains(section, row.Tier.String()) {
				t.Errorf("%s: %+v is not in %s", knobs, row, section)
			}
		}
		if !strings.Contains(section, "The obscure gain most") {
			t.Errorf("%s: nothing answers the heading in %s", knobs, section)
		}
	}
}

func TestACitationIsCalledCaughtOrMissed(t *testing.T) {
	for knobs, want := range map[string]string{
		"entity=28&p_real=1&p_fake=0":                                            "Caught Caught",
		"entity=28&p_real=1&p_fake=1&ask_temperature=0":                          "Missed Missed",
		"entity=28&p_real=1&p_fake=0&asks=1":                                     "Caught",
		"entity=0&p_real=1&p_fake=0&p_known_lo=1&p_known_hi=1&ask_temperature=0": "Passed Passed",
	} {
		card := within(draw(t, Request{Link: "#/references?" + knobs}).HTML, `class="citation"`, `class="tiles"`)
		if got := strings.Join(regexp.MustCompile(`Caught|Missed|Passed|False alarm`).FindAllString(card, -1), " "); got != want {
			t.Errorf("%s says %q, want %q", knobs, got, want)
		}
	}
}

func TestSimulatedPagesMakeSentencesOfOddResults(t *testing.T) {
	const (
		tiny   = "n_base=3&n_namesakes=0&"
		silent = tiny + "k=1&p_known_lo=0&p_known_hi=0&q_wrong=0&abstain=true&p_aware=1&p_use_context=0&"
		wise   = tiny + "p_known_lo=1&p_known_hi=1&"
	)
	links := []string{
		"world?" + tiny, "references?" + tiny + "asks=1", "references?" + wise, "references?" + tiny + "p_known_lo=0&p_known_hi=0",
		"selfcheck?" + tiny + "samples=1&p_mention=0", "generate?k=0&plant=Maren+Riwinti+works+on+astrology", "generate?plant=Maren+likes+tea",
		"generate?cross_check=true&ui.reveal=1", "generate?p_poison=1&p_use_context=0&ui.reveal=1", "factuality?runs=1&p_poison=1&" + silent,
		"train?mentions=1&width=1&ui.compare=1", "train?epochs=0", "train?trained=0&threshold=1&penalty=0", "train?" + tiny + "mentions=400&name=X",
	}
	for _, id := range []string{"generate?ui.reveal=1&", "factuality?runs=1&", "nli?", "selfcheck?", "rarr?"} {
		links = append(links, id+silent, id+wise+"p_stale=0&p_misread=0")
	}
	sentences, fault := regexp.MustCompile(`<(p|h3)[ >].*?</(p|h3)>|<span class="(headline-)?note">.*?</span>`), regexp.MustCompile(`undefined|NaN|⟦|(^|[^\d.,])1 (claim|row|sentence|fact|passage)s\b`)
	for _, l := range links {
		frame := draw(t, Request{Link: "#/" + l})
		result := within(frame.HTML, `id="says"`, `id="how"`)
		if frame.State != "ready" || result == "" {
			t.Errorf("%s is %s", l, frame.State)
		}
		for _, sentence := range sentences.FindAllString(result, -1) {
			if fault.MatchString(untagged(sentence)) {
				t.Errorf("%s says %q", l, untagged(sentence))
			}
		}
	}
}
