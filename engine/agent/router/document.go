package router

import (
	"groundlab/engine/agent"
	"groundlab/engine/agent/auditor"
	"groundlab/engine/text"
)

// Document lays a conversation out to stand on its own: each question with its calls
// and its answer, and then the facts that the answers state.
func Document(lang text.Lang, turns []Turn, about text.Message) []auditor.Block {
	var blocks []auditor.Block
	add := func(kind auditor.BlockKind, lang text.Lang, m text.Message) {
		blocks = append(blocks, auditor.Block{Kind: kind, Spans: agent.Spans(lang, m)})
	}
	add(auditor.Title, lang, text.M("chat.document"))
	add(auditor.Paragraph, lang, about)
	facts := [][]string{nil}
	for _, column := range []string{"fact", "key", "value", "call"} {
		facts[0] = append(facts[0], text.M("report.column."+column).In(lang))
	}
	listed := map[int]bool{}
	for _, t := range turns {
		add(auditor.Heading, lang, text.M("verbatim", "text", t.Question))
		if t.Reading != nil {
			add(auditor.Item, lang, text.M("chat.read_as", "sentence", t.Reading.Sentence(t.Lang)))
		}
		for _, step := range t.Steps {
			add(auditor.Item, lang, text.M("verbatim", "text", step.Call.String()))
		}
		for _, statement := range t.Statements {
			add(auditor.Paragraph, t.Lang, statement)
		}
		for _, slip := range t.Slips {
			add(auditor.Item, lang, text.M("chat.document.slip", "why", slip.Why.In(lang)))
		}
		for _, f := range t.Facts {
			if !listed[f.ID] {
				facts, listed[f.ID] = append(facts, []string{f.Label(), f.Key, f.Value.Message().In(lang), f.Call.String()}), true
			}
		}
	}
	add(auditor.Heading, lang, text.M("report.facts"))
	return append(blocks, auditor.Block{Kind: auditor.FactTable, Rows: facts})
}
