package screen

import (
	"cmp"
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"groundlab/engine/lab"
	"groundlab/site/internal/challenge"
	"groundlab/site/internal/kit"
	"groundlab/site/internal/link"
	"groundlab/site/internal/pages"
	"groundlab/site/internal/panel"
	"groundlab/site/internal/track"
)

// whereabouts is a page's place in the course. A page that is on no track is behind Your data's door.
type whereabouts struct {
	track.Track
	onTrack bool
	// at is an index into the track's route, and experiment the page's own, or the swept one.
	at         int
	experiment string
}

func locate(s *panel.Panel) whereabouts {
	w := whereabouts{experiment: cmp.Or(s.Experiment.Of, s.Page.Experiment)}
	if w.experiment == "challenge" {
		w.Track, w.onTrack = track.OfTask(challenge.TaskOf(s.Link))
		w.at = len(w.Stops) + 1
		return w
	}
	w.Track, w.onTrack = track.OfPage(w.experiment)
	w.at = w.StopOf(w.experiment) + 1
	if pages.IsQuestion(w.experiment) && len(s.Link.Files()) > 0 {
		w.onTrack = false
	}
	return w
}

// heading is the header's entry that the page stands under.
func (w whereabouts) heading() string {
	if w.onTrack {
		return w.ID
	}
	return pages.YourData
}

// href leads to a link in the page's language and theme.
func href(c *kit.Ctx, to link.Link) g.Node {
	if strings.HasPrefix(to.Path, "lesson") {
		return h.Href(c.Link.ToCourse(to.Path).Merge(to).String())
	}
	return h.Href(c.Link.To(to.Path).Merge(to).String())
}

// trail is the row under the header: the pages of the track, or the way back to the door, and the page's lesson.
func trail(c *kit.Ctx, w whereabouts) g.Node {
	if !w.onTrack {
		back := h.A(href(c, link.Link{Path: pages.YourData}), g.Text("← "+c.T("data.back")))
		return h.Nav(h.Class("trail"), h.Aria("label", c.T("lab.data")), back, toLesson(c, w))
	}
	var entries g.Group
	route := w.Route()
	for i, to := range route {
		sign, name := strconv.Itoa(i), to.Path+".nav"
		switch i {
		case 0:
			sign, name = "", "track.map"
		case len(route) - 1:
			sign = "★"
		}
		entries = append(entries, h.A(href(c, to), g.If(i == w.at, h.Aria("current", "page")),
			g.If(sign != "", kit.Span("trail-sign", h.Aria("hidden", "true"), g.Text(sign))), kit.Span("trail-name", g.Text(c.T(name)))))
	}
	return h.Nav(h.Class("trail"), h.Aria("label", c.T("track."+w.ID)), entries, toLesson(c, w))
}

func toLesson(c *kit.Ctx, w whereabouts) g.Node {
	if w.experiment == "" {
		return nil
	}
	l, to := track.Teaching(w.experiment)
	if w.experiment == "challenge" {
		l, to = w.Examining()
	}
	return h.A(h.ID("to-lesson"), href(c, to), kit.Tip(l.Title.In(c.Lang)), g.Text(c.T("track.to_lesson")))
}

// folded is the tabs of a stop that holds several pages. The knobs that two of them share go along.
func folded(c *kit.Ctx, w whereabouts) g.Node {
	if !w.onTrack || w.at > len(w.Stops) || len(w.Stops[w.at-1]) == 1 || c.Link.Path != w.experiment {
		return nil
	}
	tabs := g.Map(w.Stops[w.at-1], func(id string) g.Node {
		if id == w.experiment {
			return h.Span(h.Aria("current", "true"), g.Text(c.T(id+".tab")))
		}
		return h.A(href(c, pages.Opening(id).Merge(shared(c, id))), g.Text(c.T(id+".tab")))
	})
	return kit.Region("folded", h.Nav(h.Class("folded"), h.ID("folded"), h.Aria("label", c.T("track.views")), tabs))
}

// shared gives the link's knobs that another experiment can take at the same value.
func shared(c *kit.Ctx, experiment string) link.Link {
	other, _ := lab.Find(experiment)
	return c.Public(c.Link).Only(func(name string) bool {
		k, has := other.Knob(name)
		if !has {
			return false
		}
		_, err := k.Parse(c.Link.Get(name))
		return err == nil
	})
}

// onward leads to the pages before and after this one. After a challenge comes the next track.
func onward(c *kit.Ctx, w whereabouts) g.Node {
	if !w.onTrack {
		return nil
	}
	route := append(w.Route(), link.Link{Path: pages.YourData})
	if next, more := w.Following(); more {
		route[len(route)-1] = next.Route()[0]
	}
	card := func(rel string, to link.Link) g.Node {
		return h.A(h.Class("card page-card"), h.Rel(rel), href(c, to), kit.Span("eyebrow", g.Text(c.T("track."+rel))), h.Strong(g.Text(titleOf(c, to))))
	}
	var previous g.Node
	if w.at > 0 {
		previous = card("prev", route[w.at-1])
	}
	return h.Nav(h.Class("onward"), h.Aria("label", c.T("track.onward")), previous, card("next", route[w.at+1]))
}

// titleOf names the page that a link leads to.
func titleOf(c *kit.Ctx, to link.Link) string {
	if id, isMap := strings.CutPrefix(to.Path, track.Path); isMap {
		return c.T("track." + id)
	}
	if id, isLesson := strings.CutPrefix(to.Path, "lesson/"); isLesson {
		step, _ := track.Step(id, to.Get("step"))
		return step.Title.In(c.Lang)
	}
	if to.Path == "challenge" {
		return c.T("track.task." + to.Get("task"))
	}
	return c.T(to.Path + ".title")
}
