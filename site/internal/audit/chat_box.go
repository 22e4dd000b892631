package audit

import (
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"groundlab/engine/agent/question"
	"groundlab/site/internal/kit"
)

// typing is the parameter that holds the question in the box.
const typing = "ui.typing"

// composer is the box to ask in. Below it stand the ways to go on with what is typed or,
// while it is empty, a few whole questions too.
func (s chatScene) composer() g.Node {
	const most = 16
	typed, last := s.Link.Get(typing), s.lastQuery()
	readings, completions := question.Read(s.chat.Auditor.Study, typed, last, s.Lang)
	parts := g.Map(completions[:min(len(completions), most)], func(c question.Completion) g.Node {
		return s.typeIn("offer part", c.Piece, c.Text+" ", g.If(c.Note != "", kit.Span("note", g.Text(" "+kit.Clip(c.Note, 30)))))
	})
	var state g.Node
	switch {
	case strings.TrimSpace(typed) == "":
		parts = nil
		for _, c := range completions {
			if strings.Contains("|"+s.T("chat.starts")+"|", "|"+c.Piece+"|") || s.Lang == "zh" && s.chat.Auditor.Study.Dataset(c.Piece) != nil && len(c.Piece) == 2 {
				parts = append(parts, s.typeIn("offer part", c.Piece+" …", c.Text+" "))
			}
		}
		if last != nil && last.OnRows() {
			parts = append(parts, s.typeIn("offer part", s.T("chat.edit_last"), strings.TrimRight(last.Sentence(s.Lang), "?？")+" ", h.ID("edit-last")))
		}
		parts = append(parts, s.offers(s.suggestions()))
	case len(readings) == 1:
		state = g.Text("✓ " + readings[0].Sentence(readings[0].Lang))
	case len(completions) == 0 && s.chat.Usage == nil:
		state = g.Text(s.T("chat.fits_none"))
	}
	if len(completions) > most && typed != "" {
		parts = append(parts, kit.Span("note", g.Text(s.T("chat.more_parts"))))
	}
	return g.Group{
		h.Form(h.Class("composer"),
			h.Input(h.Type("text"), h.ID("question"), h.TabIndex("0"), h.AutoComplete("off"), h.MaxLength("1000"), g.Attr("enterkeyhint", "send"),
				h.Aria("label", s.Term("column", "question")), h.Aria("describedby", "will-ask"), h.Placeholder(s.T("chat.placeholder")),
				kit.Bind(typing, typed), kit.Append("say"), h.Data("before", s.example())),
			h.Button(h.Type("submit"), h.Class("button primary"), g.Text(s.T("chat.send")))),
		h.P(h.ID("will-ask"), h.Class("note"), h.Role("status"), state), kit.Div("offers", h.ID("parts"), parts),
	}
}

// typeIn is a button that puts words into the box.
func (s chatScene) typeIn(class, label, words string, more ...g.Node) g.Node {
	return h.Button(h.Type("button"), h.Class(class), kit.Set(typing, words), kit.Reveal("question"), g.Text(kit.Clip(label, 60)), g.Group(more))
}

// offers are buttons that ask whole questions.
func (s chatScene) offers(questions []string) g.Group {
	return g.Map(questions, func(q string) g.Node {
		return h.Button(h.Type("button"), h.Class("offer"), kit.Set("say+", s.example()+q), g.Text(q))
	})
}

func (s chatScene) asked() (lines string) {
	for _, turn := range s.chat.Turns {
		lines += turn.Question + "\n"
	}
	return lines
}

// example gives the questions of the opening conversation, which the user's first continues.
func (s chatScene) example() string {
	if len(s.Others) == 0 {
		return ""
	}
	return s.asked()
}

// lastQuery gives what a follow-up would edit, or nil.
func (s chatScene) lastQuery() *question.Query {
	n := s.chat.Questions
	if n == 0 || s.chat.Turns[n-1].Refused || s.chat.Turns[n-1].Turn.Reading == nil || !s.memory.Whole[n-1] {
		return nil
	}
	return &s.chat.Turns[n-1].Turn.Reading.Query
}

// suggestions are whole questions that this study can be asked, and has not been.
func (s chatScene) suggestions() (questions []string) {
	const most = 3
	if n := s.chat.Questions; n > 0 && s.chat.Turns[n-1].Turn.HasFinding && s.memory.Whole[n-1] {
		questions = append(questions, s.T("chat.script.why"))
	}
	asked := s.asked()
	for q := range strings.SplitSeq(s.T("chat.script.offers"), "\n") {
		if len(questions) == most || strings.Contains(asked, q) {
			continue
		}
		if readings, _ := question.Read(s.chat.Auditor.Study, q, nil, s.Lang); len(readings) == 1 {
			questions = append(questions, q)
		}
	}
	return questions
}

// readAs shows the query that a turn answered, where that is not what was typed. What a
// follow-up changed is marked.
func (s chatScene) readAs(i int) g.Node {
	row := s.chat.Turns[i]
	if row.Query == nil || *row.Query == row.Question && !s.chat.Filled {
		return nil
	}
	now, before := strings.Fields(*row.Query), []string(nil)
	if row.Turn.Reading.Follows && i > 0 && s.chat.Turns[i-1].Query != nil {
		before = strings.Fields(s.chat.Turns[i-1].Turn.Reading.Sentence(row.Turn.Lang))
	}
	same := func(a, b string) bool { return strings.Trim(a, ",?？") == strings.Trim(b, ",?？") }
	from, kept := 0, 0
	for from < min(len(now), len(before)) && same(now[from], before[from]) {
		from++
	}
	for kept < min(len(now), len(before))-from && same(now[len(now)-1-kept], before[len(before)-1-kept]) {
		kept++
	}
	var sentence g.Node = g.Text(*row.Query)
	if to := len(now) - kept; before != nil && from < to {
		sentence = g.Group{g.Text(strings.Join(now[:from], " ") + " "), h.Mark(g.Text(strings.Join(now[from:to], " "))), g.Text(" " + strings.Join(now[to:], " "))}
	}
	id := "chat.read"
	if s.chat.Filled && row.Turn.Reading.OnRows() && !row.Turn.Reading.Recalls {
		id = "chat.read_by_model"
	}
	return h.P(h.Class("read-as"), s.P(id, "sentence", h.Span(h.Lang(string(row.Turn.Lang)), sentence)))
}
