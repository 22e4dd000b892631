package site

import (
	"testing"

	"groundlab/engine/lab/grounding"
	"groundlab/engine/lab/verifier"
	"groundlab/engine/world"
	"groundlab/site/internal/diagram"
	"groundlab/site/internal/link"
)

var _ = claim(claims{
	"diagram.grounding.right": func(s said) bool { return drawnClaims(s, func(c world.Claim) bool { return !c.True }) == 0 },
	"diagram.grounding.caught": func(s said) bool {
		return s.number("wrong") > 0 && drawnClaims(s, func(c world.Claim) bool { return !c.True && c.Grounded }) == 0
	},
	"diagram.grounding.slipped": func(s said) bool {
		return drawnClaims(s, func(c world.Claim) bool { return !c.True && c.Grounded }) > 0
	},
	"diagram.question.says":      onlyFigures,
	"diagram.retriever.says":     func(s said) bool { return s.number("n") > 0 },
	"diagram.retriever.says_off": func(s said) bool { return s.Knobs.Int("k") == 0 },
	"diagram.prompt.says":        func(s said) bool { return len(resultOf[grounding.Biography](s).Answer.Context) > 0 },
	"diagram.prompt.says_bare":   func(s said) bool { return len(resultOf[grounding.Biography](s).Answer.Context) == 0 },
	"diagram.model.says":         onlyFigures,
	"diagram.checker.says":       onlyFigures,

	"diagram.detectors.says": func(s said) bool {
		wrong := falseClaims(s)
		return wrong > 0 && s.number("wrong") == float64(wrong) && s.number("looking") <= s.number("wrong") && s.number("asking") == wavering(s, true)
	},
	"diagram.detectors.says_right": func(s said) bool { return falseClaims(s) == 0 },
	"diagram.answer.says":          onlyFigures,
	"diagram.claims.says":          onlyFigures,
	"diagram.again.says":           func(s said) bool { return s.number("flagged") == wavering(s, false) },
	"diagram.lookup.says":          sameAnswerIsLookedUp,
	"diagram.marks.says":           onlyFigures,

	"diagram.verifier":         voteIsCommonest,
	"diagram.problem.says":     onlyFigures,
	"diagram.samples.says":     onlyFigures,
	"diagram.scores.says":      func(s said) bool { return s.Knobs.Text("aggregate") != "last" },
	"diagram.scores.says_last": func(s said) bool { return s.Knobs.Text("aggregate") == "last" },
	"diagram.pick.says":        voteIsCommonest,

	"diagram.audit.clean": func(s said) bool { return s.metric("agent.unbacked") == 0 },
	"diagram.audit.caught": func(s said) bool {
		return s.number("slips") > 0 && s.Knobs.Bool("guard") && s.metric("agent.rejections") > 0
	},
	"diagram.audit.unguarded": func(s said) bool { return !s.Knobs.Bool("guard") && s.metric("agent.unbacked") == s.number("slips") },
	"diagram.agent.says":      onlyFigures,
	"diagram.tools.says":      func(s said) bool { return s.number("shown") <= s.number("n") },
	"diagram.facts.says":      onlyFigures,
	"diagram.draft.says":      onlyFigures,
	"diagram.guard.says":      func(s said) bool { return s.Knobs.Bool("guard") },
	"diagram.guard.says_off":  func(s said) bool { return !s.Knobs.Bool("guard") },
})

func drawnClaims(s said, that func(world.Claim) bool) int {
	return countWhere(resultOf[grounding.Biography](s).Answer.Claims, that)
}

func falseClaims(s said) int {
	return countWhere(resultOf[grounding.SelfCheckResult](s).Answer.Claims, func(c world.Claim) bool { return !c.True })
}

// wavering counts the claims, or only the false ones, that most of the samples which mention them contradict.
func wavering(s said, onlyFalse bool) float64 {
	return float64(countWhere(resultOf[grounding.SelfCheckResult](s).Grid, func(row grounding.GridRow) bool {
		differing := countWhere(row.Values, func(v string) bool { return v != "" && v != row.Claim.Value })
		return differing > countWhere(row.Values, func(v string) bool { return v == row.Claim.Value }) && !(onlyFalse && row.True)
	}))
}

func sameAnswerIsLookedUp(s said) bool {
	revised := s.Others[0].Value.(*grounding.RARRResult)
	edited := countWhere(revised.Edits, func(e grounding.RevisedClaim) bool { return e.After != e.Before })
	return revised.Answer.Text() == resultOf[grounding.SelfCheckResult](s).Answer.Text() && s.number("flagged") == float64(edited)
}

func voteIsCommonest(s said) bool {
	votes, most := map[string]int{}, 0
	for _, c := range resultOf[verifier.Solve](s).Candidates {
		answer := s.Num(c.Answer, "raw")
		votes[answer]++
		most = max(most, votes[answer])
	}
	return votes[s.values["vote"].(string)] == most
}

func TestWhatADiagramSaysIsTrue(t *testing.T) {
	for _, name := range []string{"grounding", "detectors", "verifier", "audit"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			app, _ := New(nil)
			page := diagram.Page(name)
			links := []link.Link{link.Parse("?" + page.Opens)}
			for draw := range *draws {
				links = append(links, randomLink(page, draw))
			}
			for _, l := range links {
				l.Path = "lab/" + name
				trueSentencesAt(t, app, l.String())
			}
		})
	}
}
