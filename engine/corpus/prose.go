package corpus

import (
	"strings"
	"unicode"

	"groundlab/engine/internal/markdown"
	"groundlab/engine/internal/read"
)

// withoutFrontMatter drops the YAML or TOML settings that open a Markdown file.
// Prose between two rules is kept.
func withoutFrontMatter(content string) string {
	first, rest, _ := strings.Cut(strings.TrimLeft(content, "\n"), "\n")
	mark := strings.TrimSpace(first)
	if mark != "---" && mark != "+++" {
		return content
	}
	for rest != "" {
		var line string
		line, rest, _ = strings.Cut(rest, "\n")
		line = strings.TrimRight(line, " \t")
		if line == mark || line == "..." {
			return rest
		}
		if line != "" && !strings.ContainsAny(line[:1], " \t#-[]") && !strings.ContainsAny(line, ":=") {
			break
		}
	}
	return content
}

// trimmed narrows a stretch of content to leave out its blanks.
func trimmed(content string, start, end int) (int, int) {
	start = end - len(strings.TrimLeftFunc(content[start:end], unicode.IsSpace))
	return start, start + len(strings.TrimRightFunc(content[start:end], unicode.IsSpace))
}

// eachParagraph cuts text at empty lines. A heading stays with what follows it,
// and fenced code with what precedes it. A file with no empty lines is cut at a
// line's end now and then.
func eachParagraph(content string, isMarkdown bool, each func(start, end int) error) error {
	const longEnough = 1500 // bytes
	start, hasBody, ended := 0, false, false
	for line := range markdown.Lines(content) {
		words := content[line.Start:line.End]
		heading := words[0] == '#' && strings.HasPrefix(strings.TrimLeft(words, "#"), " ")
		switch {
		case isMarkdown && line.Fenced:
			hasBody = hasBody || strings.HasPrefix(strings.TrimSpace(content[start:line.Start]), "#")
			continue
		case strings.TrimSpace(words) == "":
			ended = hasBody
			continue
		case hasBody && (ended || heading || line.Start-start > longEnough):
			if err := each(trimmed(content, start, line.Start)); err != nil {
				return err
			}
			start, hasBody, ended = line.Start, false, false
		}
		hasBody = hasBody || !heading
	}
	return each(trimmed(content, start, len(content)))
}

// Opening gives the first few words of the corpus that are not code or markup.
func (c *Corpus) Opening() string {
	const mostDocuments, mostWords = 100, 4
	for doc := range min(c.Len(), mostDocuments) {
		content := c.Text(doc)
		for line := range markdown.Lines(content) {
			words := strings.Trim(content[line.Start:line.End], "# \n")
			if line.Fenced || !strings.ContainsFunc(words, unicode.IsLetter) || strings.ContainsAny(words[:1], "<![") {
				continue
			}
			opening := strings.Fields(strings.TrimSuffix(read.Clip(words), "…"))
			return strings.Join(opening[:min(len(opening), mostWords)], " ")
		}
	}
	return ""
}
