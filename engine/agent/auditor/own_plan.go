package auditor

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"groundlab/engine/internal/words"
	"groundlab/engine/sdtm"
	"groundlab/engine/search"
	"groundlab/engine/text"
)

// What a plan says in order to set a subject aside, and the headings under which
// it speaks of itself. None of that is a rule.
const (
	exclusions = "out_of_scope|out_of_the_scope|outside_the_scope|outside_of_the_scope|outside_scope|not_in_scope|not_in_the_scope|" +
		"not_within_the_scope|beyond_the_scope|not_covered|does_not_cover|does_not_check|do_not_check|not_be_checked|is_not_checked|" +
		"are_not_checked|not_part_of_this|excluded_from_this|not_performed_under|" +
		"范围之外|范围以外|范围外|不在范围|不在本计划|不在核查范围|不属于本计划|不涵盖|不核查|不作核查|不做核查|不予核查|不适用范围"
	excludingHeadings = "not_checked|not_performed|not_included|non_goals|不包括|不包含|未涵盖"
	exclusionTitles   = "exclusions|excluded|excluded checks|limitations|排除事项|排除项|局限"
	frameTitles       = "purpose|scope|purpose and scope|scope and purpose|introduction|background|overview|objective|objectives|contents|" +
		"table of contents|abbreviations|acronyms|list of abbreviations|abbreviations and acronyms|glossary|references|revision history|" +
		"version history|document history|change history|change log|changelog|approval|approvals|signatures|sign off|" +
		"目的|范围|适用范围|目的与范围|目的和范围|引言|背景|概述|目录|缩略语|缩写|术语表|参考文献|修订历史|修订记录|版本历史|批准|签字"
)

// ownPlan is a user's rule base, sorted into what states rules and what does not.
type ownPlan struct {
	from *search.RuleBase
	// rules may be cited; base holds the same, for a search.
	rules, setAside []section
	base            *search.RuleBase
	worded          map[sdtm.Check]worded
}

type section struct {
	chunk     search.Chunk
	heading   spaced
	sentences []spaced
}

func readOwnPlan(ctx context.Context, from *search.RuleBase) (*ownPlan, error) {
	p := &ownPlan{from: from, worded: map[sdtm.Check]worded{}}
	var citable []search.Chunk
	for i, chunk := range from.Chunks() {
		if i%32 == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		kept, aside := sentencesOf(chunk.Body)
		switch heading := spacedOut(chunk.Heading); {
		case slices.ContainsFunc(strings.Split(chunk.Heading+"\n"+chunk.Under, "\n"), excludes), len(kept) == 0:
			p.setAside = append(p.setAside, section{chunk, heading, append(kept, aside...)})
			continue
		case !titled(chunk.Heading, frameTitles):
			p.rules, citable = append(p.rules, section{chunk, heading, kept}), append(citable, chunk)
		}
		p.setAside = append(p.setAside, section{chunk: chunk, sentences: aside})
	}
	p.base = from
	if len(citable) == len(from.Chunks()) {
		return p, nil
	}
	var err error
	p.base, err = search.NewRuleBase(ctx, citable)
	return p, err
}

func excludes(heading string) bool {
	return spacedOut(heading).find(phrases(exclusions+"|"+excludingHeadings)) != "" || titled(heading, exclusionTitles)
}

// titled reports whether a heading, less its number, is one of the titles.
func titled(heading, titles string) bool {
	title := strings.TrimPrefix(string(spacedOut(heading)), " section ")
	return slices.Contains(strings.Split(titles, "|"), strings.Trim(title, "0123456789 一二三四五六七八九十第章节"))
}

// sentencesOf cuts Markdown into sentences, items of lists and rows of tables. It
// sets aside those that exclude something, with the list that such a one leads to.
func sentencesOf(markdown string) (kept, aside []spaced) {
	excluding, inList := phrases(exclusions), false
	for _, block := range blocksOf(markdown) {
		inList = inList && startsItem(block)
		for _, sentence := range words.Sentences(strings.ReplaceAll(block, "；", "。")) {
			w := spacedOut(sentence)
			switch {
			case strings.TrimSpace(string(w)) == "":
			case inList:
				aside = append(aside, w)
			case w.find(excluding) != "":
				aside = append(aside, w)
				inList = !startsItem(block) && (strings.HasSuffix(block, ":") || strings.HasSuffix(block, "：") || strings.HasSuffix(block, "**"))
			default:
				kept = append(kept, w)
			}
		}
	}
	return kept, aside
}

// blocksOf joins the lines that an editor wrapped.
func blocksOf(markdown string) (blocks []string) {
	open := false
	for line := range strings.Lines(markdown) {
		line = strings.TrimSpace(line)
		switch {
		case line == "":
		case open && !startsItem(line):
			blocks[len(blocks)-1] += " " + line
		default:
			blocks = append(blocks, line)
		}
		open = line != ""
	}
	return blocks
}

func startsItem(line string) bool {
	marker, _, _ := strings.Cut(line, " ")
	return line[0] == '|' || slices.Contains([]string{"-", "*", "+", "•", ".", ")"}, strings.TrimLeft(marker, "0123456789"))
}

// worded is what a check's wordings find in a plan.
type worded struct {
	chunk    search.Chunk
	query    string // the plan's own words for the rule; empty if it has none
	setAside bool   // it speaks of the subject only to exclude it
}

func (p *ownPlan) find(check sdtm.Check) worded {
	found, known := p.worded[check]
	if known {
		return found
	}
	wordings := [][]wording{wordingsOf(check, text.English), wordingsOf(check, text.Chinese)}
	found = bestSection(p.rules, wordings)
	found.setAside = found.query == "" && bestSection(p.setAside, wordings).query != ""
	p.worded[check] = found
	return found
}

// bestSection ranks the sections by the most telling wording, then by the next, and
// so on. A wording counts for more, the more of it is in the heading.
func bestSection(sections []section, languages [][]wording) (best worded) {
	var bestMarks []float64
	for _, s := range sections {
		marks, query := make([]float64, max(len(languages[0]), len(languages[1]))), ""
		for _, wordings := range languages {
			for i, w := range wordings {
				found, inHeading := s.match(w)
				if found != nil {
					marks[i], query = max(marks[i], 1+inHeading), cmp.Or(query, strings.Join(found, " "))
				}
			}
		}
		if query != "" && slices.Compare(marks, bestMarks) > 0 {
			best, bestMarks = worded{chunk: s.chunk, query: query}, marks
		}
	}
	return best
}

func (s section) match(w wording) (found []string, inHeading float64) {
	for _, sentence := range s.sentences {
		found, inHeading = w.match(s.heading, sentence)
		if found != nil {
			break
		}
	}
	return found, inHeading
}
