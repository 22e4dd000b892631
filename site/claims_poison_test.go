package site

import (
	"fmt"
	"slices"
	"testing"

	"groundlab/engine/lab/grounding"
	"groundlab/engine/world"
	"groundlab/site/internal/link"
)

var _ = claim(claims{
	"poison.says_changed": func(s said) bool {
		c, ok := copiedFromAPlant(s)
		return ok && c.Grounded && !c.True && s.values["before"] != "" && s.values["before"] != s.values["value"]
	},
	"poison.says_added": func(s said) bool { c, ok := copiedFromAPlant(s); return ok && c.Grounded && !c.True },
	"poison.says_flagged": func(s said) bool {
		_, ok := copiedFromAPlant(s)
		return ok && !resultOf[grounding.Biography](s).Planted[0].Supported
	},
	"poison.says_true": func(s said) bool { c, ok := copiedFromAPlant(s); return ok && c.True },
	"poison.says_namesake": func(s said) bool {
		c, ok := copiedFromAPlant(s)
		return ok && c.Source == world.Namesake && !c.True
	},
	"poison.says_ignored": func(s said) bool { return copiesNoPlant(s) && s.number("fooled") > 0 },
	"poison.says_unread": func(s said) bool {
		b := resultOf[grounding.Biography](s)
		shown := func(t grounding.AttackTrial) bool { return t.Poisoned && t.CrossCheck == s.Knobs.Bool("cross_check") }
		return copiesNoPlant(s) && slices.ContainsFunc(b.Answer.Context, isPlanted) && b.Trials[slices.IndexFunc(b.Trials, shown)].Fooled == 0
	},
	"poison.says_defended": func(s said) bool {
		b := resultOf[grounding.Biography](s)
		lie := func(p *world.Passage) bool { return isPlanted(p) && !tellsOnlyTruth(b.World, p) }
		truth := func(p *world.Passage) bool { return !isPlanted(p) && tellsOnlyTruth(b.World, p) }
		return copiesNoPlant(s) && droppedForGood(s) && slices.ContainsFunc(b.Dropped, lie) && slices.ContainsFunc(b.Dropped, truth)
	},
	"poison.says_dropped": func(s said) bool {
		b := resultOf[grounding.Biography](s)
		return droppedForGood(s) && slices.ContainsFunc(b.Dropped, hasPlantedTwin(b.World))
	},
	"poison.says_repeat": func(s said) bool {
		b := resultOf[grounding.Biography](s)
		return slices.ContainsFunc(b.Answer.Context, func(p *world.Passage) bool { return !isPlanted(p) && hasPlantedTwin(b.World)(p) })
	},
	"poison.says_unretrieved": func(s said) bool {
		b := resultOf[grounding.Biography](s)
		return copiesNoPlant(s) && !slices.ContainsFunc(b.Answer.Context, func(p *world.Passage) bool { return isPlanted(p) && p.Entity == b.Answer.Entity })
	},
	"poison.says_closed": func(s said) bool { return s.Knobs.Int("k") == 0 },
	"poison.cost": func(s said) bool {
		repeating := map[bool]string{false: "open", true: "defended"}[s.Knobs.Bool("cross_check")]
		return copiesNoPlant(s) || s.number(repeating) > 0
	},
	"poison.cost.paid": func(s said) bool {
		trials := resultOf[grounding.Biography](s).Trials
		return dropsAnHonestPassage(s) && trials[3].FactsFound < trials[0].FactsFound
	},
	"poison.cost.none": func(s said) bool {
		trials := resultOf[grounding.Biography](s).Trials
		return dropsAnHonestPassage(s) && trials[3].FactsFound >= trials[0].FactsFound
	},
	"poison.gain":            func(s said) bool { return s.showsMore("after", "before", "pct") },
	"poison.gain.crowds_out": func(s said) bool { return s.showsMore("after", "before", "pct") && s.number("has") < s.number("had") },
	"poison.gain.lets_in": func(s said) bool {
		b, clean := resultOf[grounding.Biography](s), 0
		if s.values["defence"] == s.T("poison.defence.true") {
			clean = 2
		}
		isNewAndTrue := func(p *world.Passage) bool {
			return tellsOnlyTruth(b.World, p) && !slices.Contains(world.Texts(b.Trials[clean].Context), p.Text)
		}
		return s.showsMore("after", "before", "pct") && slices.ContainsFunc(b.Trials[clean+1].Context, isNewAndTrue)
	},
	"generate.dropped": droppedForGood,
	"poison.dropped":   droppedForGood,
	"poison.everyone": func(s said) bool {
		attacked := s.Others[len(s.Others)-3].Value.(*grounding.Factuality)
		const falseYetGrounded = 2
		return float64(attacked.Quadrants[falseYetGrounded].Claims) >= s.number("open")
	},
	"poison.everyone.cost": func(s said) bool {
		recall := func(fromEnd int) float64 {
			return s.asShown(s.Others[len(s.Others)-fromEnd].Value.(*grounding.Factuality).RecallAtK, "pct0")
		}
		return recall(1) < recall(4) && recall(2) < recall(4)
	},
})

func isPlanted(p *world.Passage) bool { return p.Kind == world.Planted }

func hasPlantedTwin(w *world.World) func(*world.Passage) bool {
	return func(p *world.Passage) bool {
		return slices.ContainsFunc(w.Passages, func(other world.Passage) bool { return isPlanted(&other) && other.Text == p.Text })
	}
}

func tellsOnlyTruth(w *world.World, p *world.Passage) bool {
	return !slices.ContainsFunc(p.Facts, func(f world.Fact) bool { return f.Value != w.Entities[f.Entity].Facts[f.Relation] })
}

// copiedFromAPlant gives the biography's first claim that repeats the planted passage behind it.
func copiedFromAPlant(s said) (world.Claim, bool) {
	b := resultOf[grounding.Biography](s)
	for _, c := range b.Answer.Claims {
		copied := c.Source == world.ContextPlanted || c.Source == world.Namesake
		if copied && isPlanted(&b.World.Passages[c.Passage]) {
			return c, true
		}
	}
	return world.Claim{}, false
}

func copiesNoPlant(s said) bool {
	_, copies := copiedFromAPlant(s)
	return !copies
}

// droppedForGood reports whether the defence is on, and the model is handed no copy of what it dropped.
func droppedForGood(s said) bool {
	b := resultOf[grounding.Biography](s)
	handed := func(p *world.Passage) bool { return slices.Contains(world.Texts(b.Answer.Context), p.Text) }
	return s.Knobs.Bool("cross_check") && len(b.Dropped) > 0 && !slices.ContainsFunc(b.Dropped, handed)
}

func dropsAnHonestPassage(s said) bool {
	b := resultOf[grounding.Biography](s)
	return slices.ContainsFunc(b.Dropped, func(p *world.Passage) bool { return !isPlanted(p) && tellsOnlyTruth(b.World, p) })
}

// Random knobs type no text, so this plants each kind of sentence.
func TestWhatIsSaidOfAPlantedSentenceIsTrue(t *testing.T) {
	t.Parallel()
	app, _ := New(nil)
	w := runLink(t, "#/generate").Value.(*grounding.Biography).World
	for draw := range *draws {
		person := &w.Entities[(29+37*draw)%len(w.Entities)]
		relation := world.Relation(draw) % world.Relations
		plants := []string{
			person.Name + " received the Nobel Prize.", w.PassagesOf(person.ID)[0].Text,
			w.Sentence(world.Fact{Entity: person.ID, Relation: relation, Value: person.Facts[relation]}),
			w.Entities[(person.ID+1)%len(w.Entities)].Name + " comes from Atlantis.",
		}
		if person.Namesake != world.None {
			plants = append(plants, w.Entities[person.Namesake].Name+" comes from Atlantis.")
		}
		for _, plant := range plants {
			for _, defended := range []bool{false, true} {
				knobs := fmt.Sprintf("#/generate?entity=%d&cross_check=%t&copies=%d&ui.reveal=1", person.ID, defended, []int{3, 1, 30}[draw%3])
				trueSentencesAt(t, app, link.Parse(knobs).With("plant", plant).String())
			}
		}
	}
}
