package records

import (
	"slices"
	"strings"

	"groundlab/engine/internal/read"
	"groundlab/engine/text"
)

// Splits reports whether a field parts the records into a few groups.
func (f *Field) Splits() bool { return f.Single() && len(f.Values) > 1 }

// checkWhere spells the where knob's fields as the file does, and refuses a field
// or a value that the file lacks.
func (r *Reading) checkWhere() error {
	for i, condition := range r.Where {
		paths := r.resolve(condition.Name)
		if paths == nil {
			return text.M("records.where_field", "file", r.Name(), "knob", "where", "field", read.Clip(condition.Name), "fields", clipAll(r.Paths((*Field).Splits)))
		}
		r.Where[i].Name = paths[0]
		f := r.byPath[paths[0]]
		if f != nil && f.Values != nil && condition.Value != "" && !slices.ContainsFunc(f.Values, condition.admits) {
			return r.AskWhere(f, text.M("records.where_value", "file", r.Name(), "field", read.Clip(f.Path), "value", read.Clip(condition.Value)))
		}
	}
	return nil
}

// AskWhere asks which of a field's values to keep, after saying why.
func (r *Reading) AskWhere(f *Field, why text.Message) Question {
	keep := func(value string) string { return r.Where.With(f.Path, value).String() }
	q := ask(why, "where", "where="+read.Clip(f.Path), f.Values, keep)
	q.Choices = append(q.Choices, Choice{text.M("records.all_values"), "where", keep(strings.Join(f.Values, "|"))})
	return q
}

func (condition Pair) admits(value string) bool {
	return Same(value, condition.Value) || slices.ContainsFunc(strings.Split(condition.Value, "|"), func(wanted string) bool { return Same(value, wanted) })
}

// keeps reports whether a record meets every condition. A list does so by any item.
func (r *Reading) keeps(members []Member) bool {
	for _, condition := range r.Where {
		v, _ := find(members, condition.Name)
		items, _, _ := v.Items()
		if !slices.ContainsFunc(append(items, v), func(item Value) bool { return condition.admits(item.Text) }) {
			return false
		}
	}
	return true
}
