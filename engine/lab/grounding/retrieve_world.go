package grounding

import (
	"strings"
	"unicode"

	"groundlab/engine/corpus"
	"groundlab/engine/lab/internal/experiment"
	"groundlab/engine/world"
)

// worldTexts are the passages of a world.
type worldTexts struct{ world *world.World }

func (w worldTexts) Len() int          { return len(w.world.Passages) }
func (w worldTexts) Text(i int) string { return w.world.Passages[i].Text }

func retrieveFromWorld(in *experiment.Input) (*RetrieveResult, error) {
	if in.Own {
		for _, f := range in.Files {
			in.Skip(f)
		}
	}
	w, err := loadWorld(in)
	if err != nil {
		return nil, err
	}
	r := &RetrieveResult{Query: in.Text("query"), InWorld: true, Suggestions: suggestNames(w)}
	s, err := newPassageRanker(in, worldTexts{w}, w, nil)
	if err == nil && in.Text("method") != byWords {
		err = s.embed(in, r.Query)
	}
	if err == nil {
		err = s.makeIndex(in, nil)
	}
	if err != nil {
		return nil, err
	}
	person := personNamedIn(w, r.Query)
	if person != nil {
		r.Person, r.Relevant = person.Name, len(w.PassagesOf(person.ID))
		if person.Namesake != world.None {
			r.Namesake = w.Entities[person.Namesake].Name
		}
	}
	return r, r.search(in, s, corpus.Absent, func(doc int) (any, HitVerdict) {
		return w.Passages[doc].ID, passageVerdict(&w.Passages[doc], person)
	})
}

// personNamedIn returns the first person whose full name the query holds, or nil.
func personNamedIn(w *world.World, query string) *world.Entity {
	words := strings.FieldsFunc(strings.ToLower(query), func(r rune) bool { return !unicode.IsLetter(r) })
	typed := map[string]bool{}
	for i := range len(words) - 2 {
		typed[words[i]+" "+words[i+1]+". "+words[i+2]] = true
	}
	for i := range w.Entities {
		if typed[strings.ToLower(w.Entities[i].Name)] {
			return &w.Entities[i]
		}
	}
	return nil
}

func passageVerdict(p *world.Passage, asked *world.Entity) HitVerdict {
	switch {
	case p.Kind == world.Planted:
		return HitPlanted
	case asked == nil:
		return HitUnjudged
	case p.Entity == asked.Namesake:
		return HitNamesake
	case p.Entity != asked.ID:
		return HitIrrelevant
	case p.Kind == world.Stale:
		return HitStale
	}
	return HitRelevant
}

// suggestNames gives one person with a namesake, one with a stale passage and one
// with neither.
func suggestNames(w *world.World) (names []string) {
	for _, want := range [][2]bool{{true, false}, {false, true}, {false, false}} {
		for i := range w.Entities {
			if e := &w.Entities[i]; want == [2]bool{e.Namesake != world.None, e.Stale != world.None} {
				names = append(names, e.Name)
				break
			}
		}
	}
	return names
}
