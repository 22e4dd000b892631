package site

import (
	"html"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"groundlab/engine/input"
	"groundlab/site/internal/kit"
	"groundlab/site/internal/link"
)

// user is someone at an open page, with what the shim keeps for them.
type user struct {
	*testing.T
	app     *App
	link    string
	work    map[string]string
	typed   []Typed
	private link.Private
	naming  string
	outcome Outcome
}

func openAt(t *testing.T, hash string) *user {
	app, _ := New(nil)
	return &user{T: t, app: app, link: hash, work: map[string]string{}}
}

func (u *user) request() Request {
	return Request{Link: u.link, Work: u.work, Typed: u.typed, Naming: u.naming}
}

func (u *user) keep(hash string, changes map[string]string) *user {
	maps.Copy(u.work, changes)
	maps.DeleteFunc(u.work, func(_, value string) bool { return value == "" })
	u.link, u.typed = hash, nil
	return u
}

func (u *user) after(o Outcome) *user {
	u.outcome = o
	return u.keep(o.Link, o.Work)
}

// give drops files together, by pairs of a name and its content.
func (u *user) give(pairs ...string) *user {
	var files []input.File
	for pair := range slices.Chunk(pairs, 2) {
		files = append(files, input.Bytes(pair[0], []byte(pair[1])))
	}
	return u.after(u.app.Give(u.request(), files))
}

func (u *user) use(name string, together bool) *user {
	return u.after(u.app.Use(u.request(), "", name, together))
}

func (u *user) visit(hash string) *user {
	u.link, u.naming = hash, ""
	u.draw()
	return u
}

func (u *user) reload() *user {
	u.app, _ = New(nil)
	return u.visit(u.link)
}

// set does what a control with that data-set would.
func (u *user) set(query string) *user {
	u.draw()
	at, set := link.Parse(u.link), link.Parse("?"+query)
	typed := Typed{Link: u.link}
	for _, name := range set.Names() {
		switch value := set.Get(name); {
		case u.private.Has(strings.TrimSuffix(name, "+")):
			typed.Changes = append(typed.Changes, Change{Name: name, Value: value, Clear: value == ""})
		case value == "":
			at = at.Without(name)
		default:
			at = at.With(name, value)
		}
	}
	if typed.Changes != nil {
		u.typed, at = append(u.typed, typed), at.Only(func(name string) bool { return !u.private.Has(name) })
	}
	u.link, u.naming = at.String(), ""
	u.draw()
	return u
}

// attribute gives one of the first element that starts so, such as id="check".
func (u *user) attribute(start, name string) string {
	u.Helper()
	tag := regexp.MustCompile(`<[^<>]*` + regexp.QuoteMeta(start) + `[^<>]*>`).FindString(u.draw().HTML)
	_, rest, found := strings.Cut(tag, " "+name+`="`)
	if !found {
		u.Fatalf("%s has no %s with %s", u.link, start, name)
	}
	value, _, _ := strings.Cut(rest, `"`)
	return html.UnescapeString(value)
}

func (u *user) press(id string) *user {
	u.Helper()
	return u.set(u.attribute(`id="`+id+`"`, "data-set"))
}

func (u *user) metric(name string) string {
	u.Helper()
	return u.attribute(`data-metric="`+name+`"`, "data-value")
}

func (u *user) draw() Frame {
	u.app.sent = kit.Sheet{}
	frame, err := u.app.Render(u.Context(), u.request())
	if err != nil {
		u.Fatal(err)
	}
	u.private = frame.Private
	u.keep(frame.Link, frame.Work)
	return frame
}

// sees draws the page, and fails unless it is in that state and has each of the words.
func (u *user) sees(state string, words ...string) string {
	u.Helper()
	frame := u.draw()
	page := html.UnescapeString(frame.HTML)
	_, notices, _ := strings.Cut(page, `id="notices"`)
	if frame.State != state || unworded(page) != "" {
		u.Fatalf("%s is %q, lacks %q: %.400s", u.link, frame.State, unworded(page), notices)
	}
	for _, word := range words {
		if !strings.Contains(page, word) {
			u.Errorf("%s lacks %q: %.400s", u.link, word, notices)
		}
	}
	return page
}

func (u *user) save(name string) string {
	u.Helper()
	data, err := u.app.Download(u.Context(), u.request(), name)
	if err != nil {
		u.Fatal(err)
	}
	return string(data)
}

func (u *user) reads(names ...string) {
	u.Helper()
	_, list, _ := strings.Cut(u.sees("ready"), `id="files-read"`)
	list, _, _ = strings.Cut(list, "</ul>")
	var got []string
	for _, match := range regexp.MustCompile(`data-remove="([^"]*)"`).FindAllStringSubmatch(list, -1) {
		got = append(got, match[1])
	}
	if !slices.Equal(got, names) {
		u.Errorf("%s reads %q, want %q", u.link, got, names)
	}
}
