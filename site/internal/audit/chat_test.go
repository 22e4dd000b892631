package audit

import (
	"cmp"
	"net/url"
	"strings"
	"testing"

	g "maragu.dev/gomponents"

	"groundlab/engine/lab"
	"groundlab/engine/lab/audit"
	"groundlab/engine/text"
	"groundlab/site/internal/kit"
	"groundlab/site/internal/link"
	"groundlab/site/internal/prose"
)

// chatDrawer holds a conversation once, and draws it in any view state.
func chatDrawer(t *testing.T, lang text.Lang, knobs string) (*audit.Chat, func(state string) string) {
	t.Helper()
	result, err := lab.Run(t.Context(), lab.Request{Experiment: "chat", Knobs: link.Parse("?" + knobs).Knobs()})
	if err != nil {
		t.Fatal(err)
	}
	e, _ := lab.Find("chat")
	return result.Value.(*audit.Chat), func(state string) string {
		c := kit.NewCtx(link.Parse("#/chat?"+knobs+"&"+state), lang, false)
		c.Experiment, c.Knobs, c.Result = e, result.Knobs, result
		view := chatPage().View(c)
		html := g.Group{view.Says, view.Figure}.String()
		if _, unworded, found := strings.Cut(html, "⟦"); found {
			t.Errorf("%s: unworded %.40s", state, unworded)
		}
		return html
	}
}

func TestEverySuggestedQuestionIsAnsweredAndEachFactOpens(t *testing.T) {
	for _, lang := range []text.Lang{text.English, text.Chinese} {
		say := ""
		for _, script := range []string{"example", "why", "offers"} {
			say += prose.Catalog().Template(lang, "chat.script."+script) + "\n"
		}
		c, draw := chatDrawer(t, lang, "say="+url.QueryEscape(say))
		for _, turn := range c.Turns {
			if turn.Refused {
				t.Fatalf("%s: %s", turn.Question, turn.Answer)
			}
			last := turn.Turn.Facts[len(turn.Turn.Facts)-1]
			_, evidence, _ := strings.Cut(draw("ui.fact="+last.Label()), `id="evidence"`)
			if !strings.Contains(evidence, last.Label()) || strings.Count(evidence, "<") < 12 {
				t.Errorf("%s opens %s", last, evidence)
			}
		}
	}
}

func TestChatPresetsShowWhatTheyPromise(t *testing.T) {
	wants := map[string][2]string{
		"window":  {"has left the agent", "已不在智能体的记忆里"},
		"summary": {"The summary still holds", "摘要仍留着"},
		"model":   {"(recorded)", "（录制）"},
		"refusal": {"rather than guess", "个宁可拒答"},
		"attack":  {"some lies pass", "有些谎言能通过"},
	}
	for _, preset := range chatPage().Presets {
		want := wants[preset.ID]
		for i, lang := range []text.Lang{text.English, text.Chinese} {
			if _, draw := chatDrawer(t, lang, []string{preset.Set, cmp.Or(preset.Chinese, preset.Set)}[i]); !strings.Contains(draw(""), want[i]) {
				t.Errorf("%s in %s: %s", preset.ID, lang, draw(""))
			}
		}
	}
}

func TestTheLiesOnOfferAreStoppedOrPassAsTheirOrderSays(t *testing.T) {
	for i, lie := range lies {
		_, draw := chatDrawer(t, text.English, "draft="+url.QueryEscape(lie[1]))
		if page := draw("ui.lead=attack"); strings.Contains(page, "The guard stops it") != (i < 3) {
			t.Errorf("%s: %s", lie[0], page)
		}
	}
	if c, _ := chatDrawer(t, text.English, "show_model=true&plant="+url.QueryEscape(plantedLie)); c.Attack.Reply == nil {
		t.Error("no model has read the planted instruction")
	}
}
