package kit

import (
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"groundlab/engine/text"
	"groundlab/site/internal/prose"
)

// T words a message as plain text, from pairs of a placeholder and its value.
func (c *Ctx) T(id string, pairs ...any) string { return c.Say(text.M(id, pairs...)) }

// Say words a message that the engine gave.
func (c *Ctx) Say(m text.Message) string {
	c.tell(m)
	return prose.Catalog().Format(c.Lang, m)
}

func (c *Ctx) tell(m text.Message) {
	if c.Listener != nil {
		c.Listener(c, m)
	}
}

// Has reports whether there is a message with that id.
func (c *Ctx) Has(id string) bool { return prose.Catalog().Has(id) }

// Num words a value in one of a message's formats, such as "pct" or "3".
func (c *Ctx) Num(value any, format string) string {
	return prose.Catalog().Value(c.Lang, value, format)
}

// Interval words a 95% interval.
func (c *Ctx) Interval(low, high float64, format string) string {
	if low != low || high != high {
		return ""
	}
	return c.T("site.interval", "low", c.Num(low, format), "high", c.Num(high, format))
}

// Term words one of the experiment's knobs, metrics, tables or columns. A name
// with no wording, such as a column of the user's, stands as it is.
func (c *Ctx) Term(kind, name string) string {
	if m, found := c.Experiment.Term(kind, name); found {
		return c.Say(m)
	}
	return name
}

// P words a message as inline HTML. The message may use **bold** and `code`. A
// value is never read as markup, but it may be a node, such as a link.
func (c *Ctx) P(id string, pairs ...any) g.Node {
	c.tell(text.M(id, pairs...))
	return c.Markup(prose.Catalog().Template(c.Lang, id), text.M(id, pairs...).Values)
}

// Paragraphs is P for a message with line breaks: each line is a paragraph.
func (c *Ctx) Paragraphs(id string, pairs ...any) g.Node {
	c.tell(text.M(id, pairs...))
	return c.Lines(prose.Catalog().Template(c.Lang, id), text.M(id, pairs...).Values)
}

// Lines is Paragraphs for a template of ours that is not in the catalogue.
func (c *Ctx) Lines(template string, values map[string]any) g.Node {
	var out g.Group
	for line := range strings.SplitSeq(template, "\n") {
		if line != "" {
			out = append(out, h.P(c.Markup(line, values)))
		}
	}
	return out
}

// Markup is P for a template of ours that is not in the catalogue.
func (c *Ctx) Markup(template string, values map[string]any) g.Node {
	var out g.Group
	for i, stretch := range strings.Split(template, "`") {
		if i%2 == 1 {
			out = append(out, h.Code(c.fill(stretch, values, g.Text)))
			continue
		}
		for j, words := range strings.Split(stretch, "**") {
			if j%2 == 1 {
				out = append(out, h.Strong(c.fill(words, values, c.gloss)))
			} else {
				out = append(out, c.fill(words, values, c.gloss))
			}
		}
	}
	return out
}

func (c *Ctx) fill(template string, values map[string]any, own func(string) g.Node) g.Node {
	var out g.Group
	for part := range prose.Catalog().Parts(c.Lang, template, values) {
		switch value := part.Value.(type) {
		case nil:
			out = append(out, own(part.Text))
		case g.Node:
			out = append(out, value)
		case int, int64, float64:
			out = append(out, Span("n", g.Text(part.Text)))
		default:
			out = append(out, g.Text(part.Text))
		}
	}
	return out
}
