package audit

import (
	"io"
	"net/url"
	"slices"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"groundlab/engine/lab/audit"
	"groundlab/engine/text"
	"groundlab/site/internal/kit"
	"groundlab/site/internal/prose"
)

func chatPage() kit.Page {
	return kit.Define(kit.Page{
		Experiment: "chat",
		FileKnobs:  []string{"plan"},
		Inherits:   []string{"scorer", "min_score"},
		Typed:      []string{"say", "cite", typing, "draft", "plant"},
		Hidden:     []string{"draft", "plant", "show_model"},
		Also:       exampleChat,
		Real:       true,
		Says:       []string{"chat.empty", "chat.unbacked"},
		Knobs:      []string{"memory", "window_keep", "driver", "guard"},
		Presets: []kit.Preset{
			asking("window", "recall", "memory=window"),
			asking("summary", "recall", "memory=summary"),
			asking("refusal", "refusal", ""),
			{ID: "model", Set: asking("model", "free", "driver=model").Set}, // recorded in English only
			{ID: "attack", Set: "ui.lead=attack"},
		},
	}, chatView)
}

// asking is a preset that types the questions of a script.
func asking(id, script, knobs string) kit.Preset {
	set := func(lang text.Lang) string {
		questions := prose.Catalog().Template(lang, "chat.script."+script)
		return strings.TrimSuffix("say="+url.QueryEscape(questions)+"&"+knobs, "&")
	}
	return kit.Preset{ID: id, Set: set(text.English), Chinese: set(text.Chinese)}
}

// exampleChat opens the page on a conversation in the reader's language, which the
// first question continues. The view state ui.new asks for a blank one.
func exampleChat(c *kit.Ctx) []kit.Run {
	if strings.TrimSpace(c.Knobs.Text("say")) != "" || c.UIBool("new") || c.Own {
		return nil
	}
	lang := c.Lang
	if c.Knobs.Text("driver") == "model" { // the built-in recording's
		lang = text.English
	}
	return []kit.Run{{Knobs: map[string]string{"say": prose.Catalog().Template(lang, "chat.script.example"), "show_model": "false"}}}
}

// chatScene is a conversation that is being drawn. The view state ui.fact is the
// label of the fact whose rows are open.
type chatScene struct {
	*kit.Ctx
	chat *audit.Chat
	// memory is the one in use.
	memory audit.KeptRow
}

func chatView(c *kit.Ctx, own *audit.Chat) kit.View {
	s := chatScene{Ctx: c, chat: own}
	if len(c.Others) > 0 {
		example := *c
		example.Result = c.Others[0]
		s = chatScene{Ctx: &example, chat: example.Result.Value.(*audit.Chat)}
	}
	for _, m := range s.chat.Memories {
		if m.Memory == c.Knobs.Text("memory") {
			s.memory = m
		}
	}
	v := kit.View{Says: s.says(), Figure: kit.Div("chat", s.speaker(), s.conversation(), s.composer(), s.evidence())}
	if own.Invented {
		v.BuiltIn, v.Template = []string{c.T("audit.built_in.study")}, own.StudyFiles
	}
	if !own.Auditor.OwnPlan {
		v.BuiltIn = append(v.BuiltIn, c.T("audit.built_in.plan"))
	}
	if s.chat.Questions > 0 {
		v.Sections = []kit.Section{
			{ID: "memories", Title: c.Term("table", "memories"), Body: s.memories()},
			{ID: "facts", Title: c.T("chat.record"), Body: g.Group{s.exports(), s.Table(s.ResultTable("facts"))}},
		}
	}
	switch {
	case own.Attack == nil:
	case c.UI("lead") == "attack":
		v.Sections = slices.Insert(v.Sections, 0, kit.Section{ID: "chat", Title: c.T("chat.title"), Body: v.Figure})
		v.Says, v.Figure = c.P("attack.says"), s.attack(own.Attack)
	default:
		v.Sections = append(v.Sections, kit.Section{ID: "attack", Title: c.T("attack.title"), Body: s.attack(own.Attack)})
	}
	return v
}

func (s chatScene) says() g.Node {
	c := s.chat
	if c.Questions == 0 {
		return s.P("chat.says.empty", "n", len(c.Auditor.Study.Datasets))
	}
	last := c.Turns[c.Questions-1].Turn
	id, recalls := "chat.says", last.Reading != nil && last.Reading.Recalls && last.Reading.Ask != "" && len(last.Steps) == 0
	switch {
	case c.Unbacked > 0:
		id = "chat.says.unbacked"
	case c.Filled:
		id = "chat.says.filled"
	case c.Usage != nil:
		id = "chat.says.model"
	case recalls && last.Refused:
		id = "chat.says.forgot"
	case recalls && s.memory.Memory == "summary":
		id = "chat.says.summary"
	case c.Refused > 0:
		id = "chat.says.refused"
	}
	return s.P(id, "n", c.Questions, "answered", c.Answered, "refused", c.Refused, "calls", c.Calls, "facts", c.Stated,
		"rejections", c.Rejections, "unbacked", c.Unbacked, "kept", s.memory.Answers, "tokens", s.memory.Tokens, "full", c.Memories[0].Tokens)
}

// speaker says who answers, since a router must never be taken for a model.
func (s chatScene) speaker() g.Node {
	name, about := s.T("chat.by.router"), s.T("chat.by.router.note")
	if s.chat.Usage != nil {
		name, about = modelName(s.Ctx), s.T("chat.by.model.note")
	}
	if s.chat.Filled {
		about = s.T("chat.by.filled.note")
	}
	return kit.Div("speaker", h.ID("speaker"), kit.Badge(kit.Info, name), kit.Span("note", g.Text(about)),
		g.If(s.chat.Questions > 0, kit.Quiet(s.T("chat.new"), h.ID("chat-new"), kit.Set("say", nil, "ui.new", 1, "ui.fact", nil, "ui.all", nil))))
}

// modelName names the model behind a result, and says if it is a recording of ours.
func modelName(c *kit.Ctx) string {
	switch m := c.Result.Model; {
	case m == nil:
		return c.T("choice.audit.driver.model")
	case m.BuiltIn:
		return c.T("audit.model.recorded", "model", m.Name)
	default:
		return kit.Clip(m.Name, 60)
	}
}

// memories draws the conversation once for each memory, a cell for each turn.
func (s chatScene) memories() g.Node {
	var rows, legend g.Group
	for _, m := range s.chat.Memories {
		var cells g.Group
		for i := range s.chat.Turns {
			cells = append(cells, kit.Span(string(fateOf(m, i))))
		}
		rows = append(rows,
			h.Span(kit.Quiet(s.T("memory.name."+m.Memory), kit.Set("memory", m.Memory), kit.Pressed(m.Memory == s.memory.Memory))),
			kit.Div("strip of-"+m.Memory, h.Aria("hidden", "true"), cells),
			kit.Span("n note", g.Text(s.T("chat.strip", "tokens", m.Tokens, "kept", m.Answers, "n", s.chat.Answered))))
	}
	for _, f := range []fate{whole, digested, dropped} {
		legend = append(legend, h.Span(kit.Span("swatch "+string(f)), g.Text(s.T("memory.fate."+string(f)))))
	}
	return kit.Div("memories", kit.Div("strips", rows), kit.Div("row note", h.Span(g.Text(s.T("chat.strip.order"))), legend))
}

func fateOf(m audit.KeptRow, turn int) fate {
	switch {
	case m.Whole[turn]:
		return whole
	case m.Facts[turn]:
		return digested
	}
	return dropped
}

func (s chatScene) exports() g.Node {
	return kit.Row(
		s.Download("chat.md", s.T("chat.save"), func(w io.Writer) error {
			_, err := io.WriteString(w, s.chat.Markdown(s.Lang))
			return err
		}),
		s.Download("chat-trace.jsonl", s.T("steps.save.trace"), func(w io.Writer) error {
			_, err := w.Write(s.chat.Trace.JSONL())
			return err
		}),
	)
}
