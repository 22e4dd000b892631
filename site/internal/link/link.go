// Package link reads and writes the part of an address after the #, which holds the
// page's settings. Views see the user's work as further parameters; see package work.
package link

import (
	"maps"
	"net/url"
	"slices"
	"strings"
)

// Link is a path, such as an experiment's id, and its parameters in order. Its
// methods return changed copies.
type Link struct {
	Path   string
	params []param
}

type param struct{ name, value string }

// maxParams is several times the knobs of any experiment. It keeps the search
// for a repeated name short.
const maxParams = 1000

// Parse reads any text as a link. Of a repeated parameter, the last value counts.
func Parse(hash string) Link {
	path, query, _ := strings.Cut(strings.TrimPrefix(hash, "#"), "?")
	l := Link{Path: strings.Trim(unescape(path), "/")}
	for pair := range strings.SplitSeq(query, "&") {
		if name, value, _ := strings.Cut(pair, "="); name != "" {
			l.set(unescape(name), unescape(value))
		}
	}
	return l
}

// unescape keeps a stray % as it was typed.
func unescape(s string) string {
	plain, err := url.QueryUnescape(s)
	if err != nil {
		plain = strings.ReplaceAll(s, "+", " ")
	}
	return strings.ToValidUTF8(plain, "�")
}

func escape(s string) string { return strings.ReplaceAll(url.QueryEscape(s), "%2C", ",") }

func (l *Link) set(name, value string) {
	if i := l.index(name); i >= 0 {
		l.params[i].value = value
	} else if len(l.params) < maxParams {
		l.params = append(l.params, param{name, value})
	}
}

func (l Link) index(name string) int {
	return slices.IndexFunc(l.params, func(p param) bool { return p.name == name })
}

// String gives the link from its #.
func (l Link) String() string {
	path := "#/" + strings.ReplaceAll(escape(l.Path), "%2F", "/")
	if len(l.params) == 0 {
		return path
	}
	return path + "?" + l.Query()
}

// Query gives the parameters alone.
func (l Link) Query() string {
	pairs := make([]string, len(l.params))
	for i, p := range l.params {
		pairs[i] = escape(p.name) + "=" + escape(p.value)
	}
	return strings.Join(pairs, "&")
}

// Names lists the parameters in order.
func (l Link) Names() []string {
	names := make([]string, len(l.params))
	for i, p := range l.params {
		names[i] = p.name
	}
	return names
}

// Has reports whether the link gives the parameter, even as empty.
func (l Link) Has(name string) bool { return l.index(name) >= 0 }

// Get returns a parameter, or "".
func (l Link) Get(name string) string {
	if i := l.index(name); i >= 0 {
		return l.params[i].value
	}
	return ""
}

// With sets a parameter.
func (l Link) With(name, value string) Link {
	l.params = slices.Clone(l.params)
	l.set(name, value)
	return l
}

// WithAll sets parameters, in order of name.
func (l Link) WithAll(params map[string]string) Link {
	l.params = slices.Clone(l.params)
	for _, name := range slices.Sorted(maps.Keys(params)) {
		l.set(name, params[name])
	}
	return l
}

// The parameters that say what a page's figures are of.
const (
	// FilesParam names the user's files that a page reads. A page that lacks one asks for it.
	FilesParam = "ui.files"
	// PasteParam is set once files have been put before the text that was pasted.
	PasteParam = "ui.paste"
	// OwnParam lists "files" and "model", if the figures rest on the user's own. It is all
	// that the address says of those, and keeps an example from passing for them.
	OwnParam = "ui.own"
)

// WithFiles names files or folders, whose names hold no slash.
func (l Link) WithFiles(names []string) Link {
	if len(names) == 0 {
		return l.Without(FilesParam)
	}
	return l.With(FilesParam, strings.Join(names, "/"))
}

// Files lists the names that [Link.WithFiles] gave.
func (l Link) Files() []string {
	return strings.FieldsFunc(l.Get(FilesParam), func(r rune) bool { return r == '/' })
}

// Merge sets each of other's parameters.
func (l Link) Merge(other Link) Link {
	l.params = slices.Clone(l.params)
	for _, p := range other.params {
		l.set(p.name, p.value)
	}
	return l
}

// Only keeps the parameters whose names pass.
func (l Link) Only(keep func(name string) bool) Link {
	l.params = slices.DeleteFunc(slices.Clone(l.params), func(p param) bool { return !keep(p.name) })
	return l
}

// Without drops the named parameters.
func (l Link) Without(names ...string) Link {
	return l.Only(func(name string) bool { return !slices.Contains(names, name) })
}

// To leads to another page, in the same language and theme.
func (l Link) To(path string) Link {
	l.Path = path
	return l.Only(func(name string) bool { return name == "lang" || name == "theme" })
}

// Progress starts the names of the parameters that record a student's work.
const Progress = "ui.my."

// IsProgress reports such a parameter.
func IsProgress(name string) bool { return strings.HasPrefix(name, Progress) }

// ToCourse is To for the lessons, among which the student's id goes along.
func (l Link) ToCourse(path string) Link {
	return l.To(path).Merge(l.Only(func(name string) bool { return name == "student" }))
}

// Embeds reports whether the link asks for a slide.
func (l Link) Embeds() bool { return l.Get("embed") == "1" || l.Get("embed") == "true" }

// Params returns every parameter.
func (l Link) Params() map[string]string {
	params := map[string]string{}
	for _, p := range l.params {
		params[p.name] = p.value
	}
	return params
}

// Filled drops the parameters that are blank.
func (l Link) Filled() Link {
	l.params = slices.DeleteFunc(slices.Clone(l.params), func(p param) bool { return strings.TrimSpace(p.value) == "" })
	return l
}

// Holds reports whether the link has each of other's parameters that is not blank, at the same value.
func (l Link) Holds(other Link) bool {
	return !slices.ContainsFunc(other.Filled().params, func(p param) bool { return l.Get(p.name) != p.value })
}

// Private names the parameters that are work. A name that ends in a dot stands for all that start so.
type Private []string

// Has reports whether a parameter is among them.
func (p Private) Has(name string) bool {
	return slices.ContainsFunc(p, func(listed string) bool {
		return name == listed || strings.HasSuffix(listed, ".") && strings.HasPrefix(name, listed)
	})
}

// Knobs returns the parameters that are an experiment's knobs.
func (l Link) Knobs() map[string]string {
	knobs := map[string]string{}
	for _, p := range l.params {
		if IsKnob(p.name) {
			knobs[p.name] = p.value
		}
	}
	return knobs
}

// IsKnob tells a knob from the page's own parameters and its view state.
func IsKnob(name string) bool {
	return !IsView(name) && !slices.Contains([]string{"lang", "theme", "embed", "show", "example"}, name)
}

// IsSetting reports the parameters that decide a result: knobs and the example.
func IsSetting(name string) bool { return IsKnob(name) || name == "example" }

// IsView reports view state, such as a chosen row.
func IsView(name string) bool { return strings.HasPrefix(name, "ui.") }
