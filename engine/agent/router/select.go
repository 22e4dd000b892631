package router

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"groundlab/engine/agent"
	"groundlab/engine/dataset"
	"groundlab/engine/text"
)

// selection is the rows of a dataset that a call's filters leave.
type selection struct {
	*dataset.Dataset
	rows []int // by index
	// name is what its facts' keys start with, and filters says it in words.
	name    string
	filters []text.Message
	about   []string
}

func (s *Study) selection(ctx context.Context, args agent.Args) (selection, error) {
	d, where := s.Study.Dataset(args.String("dataset")), args.String("where")
	rows, err := d.Filter(ctx, where)
	if err != nil {
		return selection{}, err
	}
	sel := selection{Dataset: d, rows: rows, name: strings.ToLower(d.Name), about: []string{d.Name}}
	if where != "" {
		sel.narrowed(where, text.M("verbatim", "text", where))
	}
	if among := args.String("among"); among != "" {
		if err := s.among(ctx, &sel, among); err != nil {
			return sel, err
		}
	}
	for _, entry := range splitOutsideQuotes(args.String("subjects")) {
		if err := s.ofSubjects(ctx, &sel, entry); err != nil {
			return sel, err
		}
	}
	return sel, nil
}

func (sel *selection) narrowed(key string, words text.Message) {
	sel.name, sel.filters = sel.name+"["+key+"]", append(sel.filters, words)
}

// among keeps the rows of one of the checks' counts.
func (s *Study) among(ctx context.Context, sel *selection, key string) error {
	all, err := s.all(ctx)
	count, found := all.Find(key)
	if !found || count.Source != sel.Name {
		return cmp.Or[error](err, text.M("chat.no_count", "key", key, "dataset", sel.Name))
	}
	sel.rows = slices.DeleteFunc(sel.rows, func(row int) bool {
		_, counted := slices.BinarySearch(count.Rows, row+1)
		return !counted
	})
	sel.narrowed(key, text.M("chat.filter.among", "check", count.Check.Title()))
	return nil
}

// ofSubjects keeps the rows of the subjects that an entry describes: "DM: SEX = F",
// "not AE" or "population.randomised".
func (s *Study) ofSubjects(ctx context.Context, sel *selection, entry string) error {
	rest, absent := strings.CutPrefix(entry, "not ")
	name, where, _ := strings.Cut(rest, ":")
	name, where = strings.TrimSpace(name), strings.TrimSpace(where)
	other := selection{Dataset: s.Study.Dataset(name)}
	id, words := "chat.filter.any", text.M("verbatim", "text", where)
	if other.Dataset != nil {
		rows, err := other.Filter(ctx, where)
		if err != nil {
			return err
		}
		other.rows = rows
		if where != "" {
			id = "chat.filter.where"
		}
	} else {
		all, err := s.all(ctx)
		count, found := all.Find(name)
		if !found {
			return cmp.Or[error](err, text.M("chat.no_subjects", "entry", entry))
		}
		other.Dataset, id, words = s.Study.Dataset(count.Source), "chat.filter.group", count.Check.Title()
		for _, row := range count.Rows {
			other.rows = append(other.rows, row-1)
		}
	}
	for _, d := range []*dataset.Dataset{sel.Dataset, other.Dataset} {
		if d.Column("USUBJID") == nil {
			return text.M("sdtm.gap.variable", "dataset", d.Name, "variables", "USUBJID")
		}
	}
	members, own := subjectsOf(other.Dataset, other.rows), sel.Column("USUBJID")
	sel.rows = slices.DeleteFunc(sel.rows, func(row int) bool { return members[own.Text(row)] == absent })
	if absent {
		id += ".not"
	}
	sel.narrowed(entry, text.M(id, "dataset", other.Name, "words", words))
	sel.about = append(sel.about, other.Name)
	return nil
}

func splitOutsideQuotes(list string) (entries []string) {
	inQuotes := false
	for entry := range strings.FieldsFuncSeq(list, func(r rune) bool {
		inQuotes = inQuotes != (r == '"')
		return r == ';' && !inQuotes
	}) {
		entries = append(entries, strings.TrimSpace(entry))
	}
	return entries
}

func subjectsOf(d *dataset.Dataset, rows []int) map[string]bool {
	subjects := map[string]bool{}
	if id := d.Column("USUBJID"); id != nil {
		for _, row := range rows {
			subjects[id.Text(row)] = true
		}
	}
	delete(subjects, "")
	return subjects
}

// evidence selects the rows again, and keeps those that pass.
func (s *Study) evidence(sel selection, args agent.Args, keep func(row int) bool, variables ...string) Evidence {
	for _, word := range strings.FieldsFunc(args.String("where"), func(r rune) bool { return strings.ContainsRune(" ()=<>", r) }) {
		if column := sel.Column(word); column != nil {
			variables = append(variables, column.Name)
		}
	}
	return Evidence{Dataset: sel.Name, Variables: variables, Rows: func() []int {
		again, _ := s.selection(context.Background(), args) // it did not fail the first time
		return numbered(slices.DeleteFunc(again.rows, func(row int) bool { return keep != nil && !keep(row) }))()
	}}
}

// describing words a statement on a selection, with its filters if it has any.
func describing(id, dataset string, filters []text.Message, pairs ...any) text.Message {
	which := text.M("verbatim", "text", "")
	if filters != nil {
		which = filters[0]
		for _, next := range filters[1:] {
			which = text.M("chat.filter.and", "first", which, "next", next)
		}
		which = text.M("chat.filter", "before", "", "filters", which)
	}
	return text.M(id, append(pairs, "dataset", dataset, "which", which)...)
}
