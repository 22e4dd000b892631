package auditor

import (
	"slices"
	"strings"
	"unicode/utf8"

	"groundlab/engine/internal/words"
	"groundlab/engine/sdtm"
	"groundlab/engine/text"
)

// wording is one way in which sponsors state a rule: a few ideas that must meet
// in a sentence or its heading, each with the phrases that express it. A check's
// message .wordings lists them, the most telling first, parted by semicolons:
//
//	leading|trailing space|blank; #white_space
//
// A phrase matches at the start of a word, and one of up to three letters only a
// whole word or its plural. # asks for the whole wording in the heading, and an
// idea that opens with ! must be absent from the sentence.
type wording struct {
	ideas       [][]string
	unless      []string
	headingOnly bool
}

func wordingsOf(check sdtm.Check, lang text.Lang) (wordings []wording) {
	for source := range strings.SplitSeq(text.M("sdtm."+check.String()+".wordings").In(lang), "; ") {
		source, headingOnly := strings.CutPrefix(source, "#")
		w := wording{headingOnly: headingOnly}
		for idea := range strings.FieldsSeq(source) {
			if barred, found := strings.CutPrefix(idea, "!"); found {
				w.unless = phrases(barred)
			} else {
				w.ideas = append(w.ideas, phrases(idea))
			}
		}
		wordings = append(wordings, w)
	}
	return wordings
}

func phrases(list string) []string { return strings.Split(strings.ReplaceAll(list, "_", " "), "|") }

// match gives the plan's own words for each idea, and the share of them that are
// in the heading. They are nil unless every idea is there.
func (w wording) match(heading, sentence spaced) (found []string, inHeading float64) {
	if sentence.find(w.unless) != "" {
		return nil, 0
	}
	headed := 0
	for _, idea := range w.ideas {
		own := heading.find(idea)
		if own != "" {
			headed++
		} else if !w.headingOnly {
			own = sentence.find(idea)
		}
		if own == "" {
			return nil, 0
		}
		found = append(found, own)
	}
	return found, float64(headed) / float64(len(w.ideas))
}

// spaced is text in lower case, with a blank on each side of each word, sign of
// comparison and run of Chinese characters.
type spaced string

func spacedOut(s string) spaced {
	var b strings.Builder
	var last words.Token
	for t := range words.Tokens(strings.ToLower(s)) {
		if t.Class != words.Word && t.Class != words.Character && !words.Among(t.Text, "< > ≤ ≥") {
			continue
		}
		if t.Class != words.Character || last.Class != words.Character || last.End() < t.Start {
			b.WriteByte(' ')
		}
		b.WriteString(t.Text)
		last = t
	}
	return spaced(b.String() + " ")
}

// find gives the text's own form of the first phrase that it holds, or "".
func (w spaced) find(phrases []string) string {
	for _, phrase := range phrases {
		if own := w.findPhrase(phrase); own != "" {
			return own
		}
	}
	return ""
}

func (w spaced) findPhrase(phrase string) string {
	for s := string(w); ; {
		at := strings.Index(s, phrase)
		if at < 0 {
			return ""
		}
		if phrase[0] >= utf8.RuneSelf { // Chinese marks no word's start or end
			return phrase
		}
		ending, _, _ := strings.Cut(s[at+len(phrase):], " ")
		if s[at-1] == ' ' && (len(phrase) > 3 || slices.Contains([]string{"", "s"}, ending)) {
			return phrase + ending
		}
		s = s[at+len(phrase)+len(ending):]
	}
}
