package audit

import (
	_ "embed"
	"io"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"groundlab/engine/agent"
	"groundlab/engine/agent/auditor"
	"groundlab/engine/text"
	"groundlab/site/internal/kit"
)

// exportButtons save the report, as HTML or Markdown, and the trace.
func exportButtons(c *kit.Ctx, a *auditor.Audit) g.Node {
	return g.Group{
		c.Download("audit-report.html", c.T("steps.save.html"), func(w io.Writer) error { return reportFile(a, c.Lang).Render(w) }),
		c.Download("audit-report.md", c.T("steps.save.markdown"), func(w io.Writer) error {
			_, err := io.WriteString(w, a.Markdown(c.Lang))
			return err
		}),
		c.Download("audit-trace.jsonl", c.T("steps.save.trace"), func(w io.Writer) error {
			_, err := w.Write(a.Trace.JSONL())
			return err
		}),
	}
}

//go:embed reportfile.css
var reportStyle string

// reportFile is the report as a page that needs no other file and runs no script.
// Each number and citation links to its row of the fact table.
func reportFile(a *auditor.Audit, lang text.Lang) g.Node {
	var body g.Group
	for blocks := a.Document(lang); len(blocks) > 0; {
		node, rest := reportList(blocks, auditor.Item)
		if len(rest) == len(blocks) {
			node, rest = reportBlock(blocks[0]), blocks[1:]
		}
		body, blocks = append(body, node, g.Text("\n")), rest
	}
	return h.Doctype(h.HTML(h.Lang(string(lang)),
		h.Head(
			h.Meta(h.Charset("utf-8")),
			h.Meta(h.Name("viewport"), h.Content("width=device-width, initial-scale=1")),
			h.Meta(g.Attr("http-equiv", "Content-Security-Policy"), h.Content("default-src 'none'; style-src 'unsafe-inline'")),
			h.TitleEl(g.Text(text.M("report.title").In(lang))),
			h.StyleEl(g.Raw(reportStyle)),
		),
		h.Body(h.Main(body)),
	))
}

// reportList takes the items of one kind from the start of blocks.
func reportList(blocks []auditor.Block, kind auditor.BlockKind) (list g.Node, rest []auditor.Block) {
	var items g.Group
	for len(blocks) > 0 && blocks[0].Kind == kind {
		item := g.Group{reportSpans(blocks[0].Spans)}
		blocks = blocks[1:]
		if kind == auditor.Item {
			var inner g.Node
			inner, blocks = reportList(blocks, auditor.Subitem)
			item = append(item, inner)
		}
		items = append(items, g.Text("\n"), h.Li(item))
	}
	return g.If(len(items) > 0, h.Ul(items)), blocks
}

func reportBlock(b auditor.Block) g.Node {
	switch words := reportSpans(b.Spans); b.Kind {
	case auditor.Title:
		return h.H1(words)
	case auditor.Heading:
		return h.H2(words)
	case auditor.Subheading:
		return h.H3(h.Class(b.Severity.String()), words)
	case auditor.Quotation:
		return h.BlockQuote(words)
	case auditor.Table, auditor.FactTable:
		return reportTable(b)
	default:
		return h.P(words)
	}
}

func reportSpans(spans []agent.Span) g.Node {
	return g.Map(spans, func(span agent.Span) g.Node {
		if span.Ref == nil || span.Ref.Fact == 0 {
			return g.Text(span.Text)
		}
		return g.Group{h.A(h.Href("#"+span.Ref.Label()), g.Text(span.Text)), h.Sup(g.Text(span.Ref.Label()))}
	})
}

func reportTable(b auditor.Block) g.Node {
	return h.Table(
		h.THead(h.Tr(g.Map(b.Rows[0], func(title string) g.Node { return h.Th(h.Scope("col"), g.Text(title)) }))),
		h.TBody(g.Map(b.Rows[1:], func(row []string) g.Node {
			cells := g.Map(row, func(cell string) g.Node { return h.Td(g.Text(cell)) })
			return g.Group{g.Text("\n"), h.Tr(g.If(b.Kind == auditor.FactTable, h.ID(row[0])), cells)}
		})),
	)
}
