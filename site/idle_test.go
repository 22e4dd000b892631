package site

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	g "maragu.dev/gomponents"

	"groundlab/engine/lab"
	"groundlab/engine/rng"
	"groundlab/site/internal/kit"
	"groundlab/site/internal/link"
	"groundlab/site/internal/pages"
	"groundlab/site/internal/panel"
)

// trial is a page at one link, whose knobs are moved.
type trial struct {
	*user
	at   link.Link
	page *panel.Panel // nil if the link has no result
	json string
}

func (u *user) try(at link.Link) trial {
	u.app.last = nil
	_, _ = u.app.draw(u.Context(), Request{Link: at.String(), Work: u.work})
	t := trial{user: u, at: at}
	if p := u.app.last; p != nil && p.State() == "ready" {
		result := *p.Result
		result.Knobs = lab.Knobs{}
		encoded, _ := result.MarshalJSON()
		t.page, t.json = p, string(encoded)
	}
	return t
}

// passesKnobs matches the attributes that only pass the link's settings on.
var passesKnobs = regexp.MustCompile(` (href|data-set|data-settings)="[^"]*"`)

// view draws the result without its controls, as if at another link.
func (t trial) view(at link.Link) string {
	c := *t.page.Ctx
	c.Link, c.Movable = at, []string{}
	v := t.page.Page.View(&c)
	all := g.Group{v.Says, v.Figure, g.Map(v.Sections, func(s kit.Section) g.Node { return s.Body })}
	return passesKnobs.ReplaceAllString(kit.Draw(all, kit.Sheet{}).HTML(), "")
}

// differs reports whether another link gives another result, another picture of it, or none.
func (t trial) differs(l link.Link) bool {
	other := t.try(l)
	return other.json != t.json || other.view(t.at) != t.view(t.at)
}

// others lists some other values of a knob, the cheapest first.
func (t trial) others(k lab.Knob) []string {
	values := []string{fmt.Sprint(k.Low), fmt.Sprint(k.Low + k.Step), fmt.Sprint(k.High), fmt.Sprint(k.Min)}
	switch {
	case k.Kind == lab.Bool:
		values = []string{"false", "true"}
	case k.Kind == lab.Choice:
		values = slices.Clone(k.Choices)
	case k.Kind == lab.Text:
		values = []string{"zebra", "accurate"}
	case k.Low == k.High:
		values = []string{"1", "2", "3"}
	}
	return slices.DeleteFunc(values, func(value string) bool { parsed, _ := k.Parse(value); return parsed == t.page.Knobs.Value(k.Name) })
}

func (t trial) moves(k lab.Knob) bool {
	return t.page != nil && slices.ContainsFunc(t.others(k), func(value string) bool { return t.differs(t.at.With(k.Name, value)) })
}

// small are the settings that make a run quick.
var small = link.Parse("?n_base=30&n_namesakes=10&runs=1&mentions=200&width=4&problems=20&solutions=200&updates=20&subjects=50&pairs=300&values=0,1")

// trySmall is [user.try] with as little work as the link allows.
func (u *user) trySmall(at link.Link) trial {
	e, _ := lab.Find(pages.Of(at).Experiment)
	shrunk := small.Only(func(name string) bool { _, has := e.Knob(name); return has })
	if t := u.try(at.Merge(shrunk.Without(at.Names()...))); t.page != nil {
		return t
	}
	return u.try(at)
}

// settingsOf lists a page's defaults and presets, and further links at which knobs fall idle.
func settingsOf(page kit.Page) (links []link.Link) {
	further := map[string][]string{
		"generate": {"k=0"}, "factuality": {"k=0"}, "retrieve": {"example=beir&method=dense"}, "selfcheck": {"scorer=nli&k=3"}, "nli": {"judge=model"},
		"check-rag": {"answer=Paris+is+big.&contexts=Paris+is+small."}, "check-text": {"answer=Paris+is+big.&samples=Paris+is+small."},
	}
	queries := []string{""}
	for _, preset := range page.Presets {
		queries = append(queries, preset.Set)
	}
	for _, query := range append(queries, further[page.Experiment]...) {
		links = append(links, link.Parse("#/"+page.Experiment+"?"+query))
	}
	return links
}

// holdIdle moves all the idle knobs at once, which must change nothing.
func (t trial) holdIdle() {
	if t.page == nil {
		return
	}
	r, moved := rng.Keyed("idle "+t.at.String(), 0), t.at
	var idle []lab.Knob
	for _, k := range t.page.Experiment.Knobs {
		if t.page.Idle(k.Name) {
			values := t.others(k)
			idle, moved = append(idle, k), moved.With(k.Name, values[r.IntN(len(values))])
		}
	}
	if moved.Has("n_base") && moved.Get("n_base") != t.at.Get("n_base") {
		moved = moved.With("n_base", "777") // which leaves room for any number of namesakes
	}
	if idle == nil || !t.differs(moved) {
		return
	}
	var guilty []string
	for _, k := range idle {
		if t.differs(t.at.With(k.Name, moved.Get(k.Name))) {
			guilty = append(guilty, k.Name)
		}
	}
	t.Errorf("%s hides knobs that have an effect: %s", t.at, cmp.Or(strings.Join(guilty, ", "), moved.String()))
}

// byTheData are knobs whose effect depends on what the files hold or on what is asked, which
// no declaration can know. They are shown, though they move nothing where the page opens.
var byTheData = map[string][]string{
	"audit":        {"guard"},                                                              // an honest report leaves it nothing to catch
	"chat":         {"guard", "max_steps", "dates", "scorer", "min_score", "reply_tokens"}, // by the questions
	"generate":     {"w_namesake"},                                                         // by the person
	"check-rag":    {"citations", "trust_labels"},
	"memory":       {"align"},   // unless the window's edge cuts a round
	"nli":          {"premise"}, // it may be typed before its hypothesis
	"rank-samples": {"grader"},  // the two agree on the example
	"retrieve":     {"stemmer"}, // by the query
	"ship":         {"citations", "trust_labels", "refusal_margin", "max_missing"},
}

// idleAt spells the knobs that the engine calls idle, to tell the links that are worth a run.
func (u *user) idleAt(at link.Link) (names string) {
	job, _ := lab.Prepare(u.Context(), lab.Request{Experiment: at.Path, Knobs: at.Knobs()})
	for _, k := range job.Experiment.Knobs {
		if job.Idle(k.Name) {
			names += k.Name + " "
		}
	}
	return names
}

func TestAKnobIsHiddenJustWhenItHasNoEffect(t *testing.T) {
	for _, page := range pages.All() {
		t.Run(page.Experiment, func(t *testing.T) {
			t.Parallel()
			u, seen := openAt(t, ""), map[string]bool{}
			held := append([]string{kit.CodeKnob}, byTheData[page.Experiment]...) // no link can set code
			for _, at := range settingsOf(page) {
				idle := u.idleAt(at)
				if seen[idle] && *draws <= usualDraws {
					continue
				}
				seen[idle] = true
				shrunk := u.trySmall(at)
				if shrunk.page == nil {
					t.Fatalf("%s has no result", at)
				}
				shrunk.holdIdle()
				for _, k := range shrunk.page.Experiment.Knobs {
					if shrunk.page.Idle(k.Name) || slices.Contains(held, k.Name) {
						continue
					}
					held = append(held, k.Name)
					if !shrunk.moves(k) && !u.try(at).moves(k) {
						t.Errorf("%s shows %s, which has no effect", kit.Clip(at.String(), 80), k.Name)
					}
				}
			}
			for draw := range *draws / usualDraws {
				u.trySmall(randomLink(page, draw)).holdIdle()
			}
		})
	}
}

func TestAKnobThatIsHiddenOnTheUsersFilesHasNoEffectOnThem(t *testing.T) {
	for id, hidden := range map[string]string{"retrieve": "n_base", "judge": "noise", "dataset": "subjects", "rank-samples": "steps"} {
		e, _ := lab.Find(id)
		u := openAt(t, "#/"+id)
		u.after(u.app.Give(u.request(), e.Examples[0].Files()))
		if page := u.sees("ready", `id="knob-encoding"`); strings.Contains(page, `id="knob-`+hidden+`"`) {
			t.Errorf("%s shows %s on the user's files", id, hidden)
		}
		u.try(link.Parse(u.link)).holdIdle()
	}
}

func TestAnIdleKnobShowsOnlyIfTheLinkSetsItAndHasNoSweep(t *testing.T) {
	const control, sweep, note = `id="knob-p_misread"`, "over=p_misread", "No effect here"
	for hash, want := range map[string][3]bool{
		"#/selfcheck?k=1":                     {true, true, false},
		"#/selfcheck":                         {false, false, false},
		"#/selfcheck?p_misread=0.5":           {true, false, true},
		"#/selfcheck?embed=1&show=p_misread":  {true, false, true},
		"#/factuality?k=0":                    {true, false, false}, // it moves the other setups, which a sweep does not run
		"#/sweep?of=selfcheck&values=0":       {false, false, false},
		"#/sweep?of=selfcheck&values=0,1":     {true, false, false},
		"#/sweep?of=selfcheck&values=0,1&k=1": {true, true, true}, // here it is k that says so
	} {
		page := draw(t, Request{Link: link.Parse(hash).With("n_base", "30").With("samples", "2").String()}).HTML
		if got := [3]bool{strings.Contains(page, control), strings.Contains(page, sweep), strings.Contains(page, note)}; got != want {
			t.Errorf("%s has a control, a sweep and a note: %v, want %v", hash, got, want)
		}
	}
}

func TestAGroupCountsTheKnobsThatAreNotAtTheirDefaults(t *testing.T) {
	for hash, want := range map[string]string{
		"#/generate?seed=12":                   ">4<",
		"#/generate?seed=1&p_stale=1":          ">2 of 4 changed<",
		"#/factuality?writer=model&n_base=16":  ">4<", // a real writer's own default
		"#/factuality?writer=model&n_base=120": ">1 of 4 changed<",
	} {
		if got := within(draw(t, Request{Link: hash}).HTML, `id="group-world"`, "</summary>"); !strings.Contains(got, want) {
			t.Errorf("%s has %s, want %s", hash, got, want)
		}
	}
}

func TestEveryKnobHasAGroupWithAHeading(t *testing.T) {
	for _, page := range pages.All() {
		e, _ := lab.Find(page.Experiment)
		for _, k := range e.Knobs {
			if _, worded := e.Term("group", string(k.Group)); !worded {
				t.Errorf("%s's %s is in the group %q, which has no heading", e.ID, k.Name, k.Group)
			}
		}
	}
}

func TestSimulatedPartsNeedNoCardForAModelOrFiles(t *testing.T) {
	for hash, want := range map[string]bool{"#/rarr": false, "#/rarr?judge=model": true, "#/factuality": false, "#/factuality?writer=model": true} {
		page := draw(t, Request{Link: hash}).HTML
		if strings.Contains(page, `id="model-card"`) != want || strings.Contains(page, `id="file-card"`) != want || strings.Count(page, `id="files"`) != 1 {
			t.Errorf("%s should have the cards: %v, and one picker of files", hash, want)
		}
	}
}
