package records

import (
	"cmp"
	"slices"
	"strings"

	"groundlab/engine/input"
	"groundlab/engine/internal/read"
	"groundlab/engine/text"
)

// Reading is how a file is read: where each part lies, and which records are kept.
type Reading struct {
	*Sheet
	Form *Form
	// Tool names the layout that was recognised, or is empty.
	Tool string
	// Typed and Where are the user's fields and where knobs.
	Typed, Where Pairs

	// places has the paths of each part, for each of the records that one gives.
	places []map[string][]string
	recode map[string]func(Value) Value
}

// Open is [Survey] and [Sheet.Bind] in one.
func Open(f input.File, form *Form, o Options, progress func(done, total int) error) (*Reading, error) {
	s, err := Survey(f, form, o, progress)
	if err != nil {
		return nil, err
	}
	return s.Bind(form, o)
}

// Bind finds the form's parts: where the user says, or else where a known layout
// has them, or else under their usual names. It gives the reading so far even with
// an error, so that a page can show it.
func (s *Sheet) Bind(form *Form, o Options) (*Reading, error) {
	typed, badFields := ParsePairs("fields", o.Fields)
	where, badWhere := ParsePairs("where", o.Where)
	r := s.bind(form, typed, o)
	r.Where = where
	err := cmp.Or(badFields, badWhere, r.checkTyped(o))
	for _, part := range form.Parts {
		if err == nil && part.Needed {
			err = r.Need(part.Name)
		}
		if f := s.byPath[r.Path(part.Name)]; err == nil && f != nil && f.twice {
			err = text.M("read.column_twice", "file", s.Name(), "column", read.Clip(f.Path))
		}
	}
	return r, cmp.Or(err, r.checkWhere())
}

func (s *Sheet) bind(form *Form, typed Pairs, o Options) *Reading {
	layout := s.layoutOf(form)
	r := &Reading{Sheet: s, Form: form, Tool: layout.Tool, Typed: typed, recode: map[string]func(Value) Value{}}
	if _, chosen := typed.Get("answer"); chosen || layout.Each == nil {
		layout.Each = []string{""}
	}
	for _, more := range layout.Each {
		declared, _ := ParsePairs("fields", layout.Fields[form.Name]+";"+more)
		places := map[string][]string{}
		for _, part := range form.Parts {
			own, isDeclared := declared.Get(part.Name)
			path, isTyped := r.typedPath(part, o)
			if !isTyped {
				path = own
			}
			if paths := s.resolve(path); isTyped || paths != nil || isDeclared && own == "" {
				places[part.Name] = paths
			}
			if own == "" || !isTyped || slices.Contains(s.resolve(own), append(s.resolve(path), "")[0]) {
				r.recode[part.Name] = layout.Recode[part.Name]
			}
		}
		s.findUsual(form, places)
		r.places = append(r.places, places)
	}
	return r
}

func (r *Reading) typedPath(part Part, o Options) (path string, typed bool) {
	if path := strings.TrimSpace(o.Knobs[part.Knob]); path != "" {
		return path, true
	}
	return r.Typed.Get(part.Name)
}

func (s *Sheet) layoutOf(form *Form) Layout {
	for _, layout := range layouts {
		lacks := func(mark string) bool { return s.resolve(mark) == nil }
		if layout.Fields[form.Name] != "" && !slices.ContainsFunc(strings.Fields(layout.Marks), lacks) {
			return layout
		}
	}
	return Layout{}
}

// resolve spells a path, and its alternatives, as the file does. It leaves out those
// that the file lacks.
func (s *Sheet) resolve(path string) (paths []string) {
	if s.byPath[path] != nil || strings.HasPrefix(path, "'") {
		return []string{path}
	}
	for one := range strings.SplitSeq(path, "|") {
		list, inside, indexed := strings.Cut(one, "[")
		switch pieces := strings.Split(one, "+"); {
		case len(pieces) > 1 && !slices.ContainsFunc(pieces, func(piece string) bool { return s.Field(piece) == nil }):
			for i, piece := range pieces {
				pieces[i] = s.Field(piece).Path
			}
			paths = append(paths, strings.Join(pieces, "+"))
		case indexed && s.Field(list) != nil && (s.Field(one) != nil || !s.Field(list).hasFields || !strings.HasPrefix(inside, "].")):
			paths = append(paths, s.Field(list).Path+"["+inside)
		case !indexed:
			for _, f := range s.matching(one) {
				paths = append(paths, f.Path)
			}
		}
	}
	return paths
}

// findUsual places the other parts by their usual names. A field serves one part only.
func (s *Sheet) findUsual(form *Form, places map[string][]string) {
	for _, part := range form.Parts {
		if _, placed := places[part.Name]; placed {
			continue
		}
		for rank := range strings.SplitSeq(part.Usual, ",") {
			if places[part.Name] != nil && !part.AnyOf {
				break
			}
			for name := range strings.FieldsSeq(rank) {
				if part.Numbered && len(s.numbered(name)) > 1 {
					places[part.Name] = append(places[part.Name], strings.Join(s.numbered(name), "+"))
					continue
				}
				for _, f := range s.matching(name) {
					if !taken(places, f) && (f.filled || !part.List) && (part.Fit == nil || part.Fit(f) > 0) {
						places[part.Name] = append(places[part.Name], f.Path)
					}
				}
			}
		}
		if places[part.Name] == nil && part.One != "" {
			bare := func(path string) bool { return read.Fold(path) == part.One } // it may be an index
			if columns := slices.DeleteFunc(s.numbered(part.One), bare); len(columns) > 1 {
				places[part.Name] = []string{strings.Join(columns, "+")}
			}
		}
	}
}

// numbered lists the fields that have a name, with or without a number after it.
func (s *Sheet) numbered(name string) []string {
	name = read.Fold(name)
	return s.Paths(func(f *Field) bool { return f.Single() && strings.TrimRight(read.Fold(f.Path), "0123456789") == name })
}

func taken(places map[string][]string, f *Field) bool {
	holds := func(path string) bool { return path == f.Path || slices.Contains(strings.Split(path, "+"), f.Path) }
	for _, paths := range places {
		if slices.ContainsFunc(paths, holds) {
			return true
		}
	}
	return false
}

// checkTyped refuses a part that the form lacks, and a path that the file lacks.
func (r *Reading) checkTyped(o Options) error {
	var names read.Names
	for _, part := range r.Form.Parts {
		names = append(names, part.Name)
		if path, _ := r.typedPath(part, o); path != "" && r.Path(part.Name) == "" {
			return r.AskFor(part.Name, text.M("records.no_field", "field", read.Clip(path)), r.Candidates(part))
		}
	}
	for _, pair := range r.Typed {
		if name := strings.ToLower(pair.Name); !slices.Contains(names, name) && !slices.Contains(settings, name) {
			return text.M("records.no_part", "knob", "fields", "part", read.Clip(pair.Name), "parts", []string(names))
		}
	}
	return nil
}

// Need makes sure that a part has a place. It takes the one field that fits best,
// or else asks.
func (r *Reading) Need(name string) error {
	part := r.part(name)
	if r.Path(name) != "" {
		return nil
	}
	candidates := r.Candidates(part)
	if len(candidates) == 0 {
		return text.M("records.nothing_fits", "file", r.Name(), "part", r.Title(name), "fields", clipAll(r.Paths((*Field).Single)))
	}
	unfitName := slices.ContainsFunc(r.spellings(part), func(name string) bool { return r.Field(name) != nil && !taken(r.places[0], r.Field(name)) })
	fit := func(i int) int { return part.Fit(r.byPath[candidates[i]]) }
	if part.Fit == nil || unfitName || fit(0) < 2 || len(candidates) > 1 && fit(0) == fit(1) {
		return r.AskFor(name, text.M("records.unnamed"), candidates)
	}
	r.Place(name, candidates[0])
	return nil
}

// Place says where a part lies.
func (r *Reading) Place(part, path string) {
	for _, places := range r.places {
		places[part] = []string{path}
	}
}

// Candidates lists the fields that could hold a part, the fittest first.
func (r *Reading) Candidates(part Part) []string {
	if part.Fit == nil {
		return r.Paths(func(f *Field) bool { return !f.hasFields && (part.List || !f.Nested) })
	}
	paths := r.Paths(func(f *Field) bool {
		return part.Fit(f) > 0 && (!taken(r.places[0], f) || slices.Contains(r.places[0][part.Name], f.Path))
	})
	slices.SortStableFunc(paths, func(a, b string) int { return part.Fit(r.byPath[b]) - part.Fit(r.byPath[a]) })
	return paths
}

// AskFor asks which of some fields holds a part, after saying why.
func (r *Reading) AskFor(name string, why text.Message, candidates []string) Question {
	why = text.M("records.which_field", "file", r.Name(), "why", why, "part", r.Title(name))
	if knob := r.part(name).Knob; knob != "" {
		return Ask(why, knob, candidates)
	}
	return ask(why, "fields", "fields="+name, candidates, func(path string) string { return r.Typed.With(name, path).String() })
}

func (r *Reading) part(name string) Part {
	return r.Form.Parts[slices.IndexFunc(r.Form.Parts, func(p Part) bool { return p.Name == name })]
}

// Title words a part's name.
func (r *Reading) Title(part string) text.Message {
	if own := "part." + r.Form.Name + "." + part; text.Engine().Has(own) {
		return text.M(own)
	}
	return text.M("part." + part)
}

// Path is where a part lies, or "" if the file lacks it.
func (r *Reading) Path(part string) string {
	if paths := r.places[0][part]; len(paths) > 0 {
		return paths[0]
	}
	return ""
}

// Holding gives the field of a part, which is a blank one if there is none.
func (r *Reading) Holding(part string) *Field { return cmp.Or(r.byPath[r.Path(part)], &Field{}) }

// Holds reports whether a field is one of the parts.
func (r *Reading) Holds(f *Field) bool { return taken(r.places[0], f) }

// Distinct lists a part's different values in the records that are kept, or nil if
// there are more than [MaxValues].
func (r *Reading) Distinct(part string) []string {
	if f := r.Holding(part); r.Path(part) == "" || f.Path != "" && (len(r.Where) == 0 || f.Values == nil) {
		return f.Values
	}
	var values Labels
	_, err := r.Each(func(int, int) error { return nil }, func(record *Record) error {
		values.Note(record, record.Value(part).Text)
		return record.Err()
	})
	if err != nil {
		return nil
	}
	return values.Words
}

// First gives what the first record has in a field that holds no other field.
func (s *Sheet) First(f *Field) string {
	if f.hasFields {
		return ""
	}
	v, _ := find(s.first.members, strings.ReplaceAll(f.Path, "[]", "[0]"))
	return v.Text
}

// Preview gives what the first record has for a part.
func (r *Reading) Preview(part string) string {
	first := Record{Reading: r, raw: r.first, places: r.places[0]}
	v := first.Value(part)
	texts, err := v.texts()
	if err != nil {
		texts = []string{v.Text}
	}
	return strings.Join(texts, " · ")
}
