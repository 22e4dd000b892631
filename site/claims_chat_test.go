package site

import (
	"slices"

	"groundlab/engine/lab/audit"
)

func (s said) chat() *audit.Chat { return s.Result.Value.(*audit.Chat) }

func (s said) lastTurn() audit.TurnRow { return s.chat().Turns[len(s.chat().Turns)-1] }

var _ = claim(claims{
	"chat.says": func(s said) bool {
		return !slices.ContainsFunc(s.chat().Turns, func(t audit.TurnRow) bool { return t.Refused })
	},
	"chat.says.empty": func(s said) bool { return len(s.chat().Turns) == 0 },
	"chat.says.refused": func(s said) bool {
		return s.number("refused") > 0 && s.number("refused")+s.number("answered") == s.number("n")
	},
	"chat.says.forgot": func(s said) bool {
		return s.lastTurn().Refused && s.lastTurn().Facts == nil && s.number("kept") < s.number("answered")
	},
	"chat.says.summary": func(s said) bool {
		return s.Knobs.Text("memory") == "summary" && !s.lastTurn().Refused && s.number("kept") > 0
	},
	"chat.says.model":    func(s said) bool { return s.Result.Model != nil },
	"chat.says.filled":   func(s said) bool { return s.Result.Model != nil && s.chat().Rejections == 0 },
	"chat.says.unbacked": func(s said) bool { return !s.Knobs.Bool("guard") && s.number("unbacked") > 0 },
	"attack.says":        onlyFigures, // TestTheLiesOnOfferAreStoppedOrPassAsTheirOrderSays has the lies
})
