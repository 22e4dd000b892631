package router

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"
	"strings"

	"groundlab/engine/agent"
	"groundlab/engine/agent/question"
	"groundlab/engine/text"
)

func (s *Study) count(ctx context.Context, args agent.Args) (*result, error) {
	sel, err := s.selection(ctx, args)
	if err != nil {
		return nil, err
	}
	r, evidence := &result{detail: detail{Where: strings.TrimPrefix(sel.name, strings.ToLower(sel.Name))}}, s.evidence(sel, args, nil)
	r.addSizes(sel, sel.name, sel.rows, evidence)
	if args.String("among") != "" {
		all, _ := s.all(ctx) // the selection has run them
		count, _ := all.Find(args.String("among"))
		r.checks = append(r.checks, count.Check)
	}
	name, data, filters := sel.name, sel.Name, sel.filters
	if args.String("by") != "" {
		return r, s.countBy(r, sel, args)
	}
	r.say = func(ref refs, wanted string) []text.Message {
		return []text.Message{describing("chat.say."+wanted, data, filters, "rows", ref(name+".rows"), "subjects", ref(name+".subjects"))}
	}
	return r, nil
}

func (r *result) addSizes(sel selection, key string, rows []int, evidence Evidence) {
	r.add(key+".rows", agent.Count(len(rows)), evidence, sel.about...)
	if sel.Column("USUBJID") != nil {
		r.add(key+".subjects", agent.Count(len(subjectsOf(sel.Dataset, rows))), evidence, sel.about...)
	}
}

// groupOf gives each row's value of a variable: its own, or with "DM.ARM" its subject's.
func (s *Study) groupOf(sel selection, by string) (func(row int) string, error) {
	if column := sel.Column(by); column != nil {
		return column.Text, nil
	}
	name, variable, _ := strings.Cut(by, ".")
	other, own := s.Study.Dataset(name), sel.Column("USUBJID")
	if other == nil || own == nil || other.Column("USUBJID") == nil || other.Column(variable) == nil {
		return nil, text.M("sdtm.gap.variable", "dataset", sel.Name, "variables", by)
	}
	ids, column, values := other.Column("USUBJID"), other.Column(variable), map[string]string{}
	for row := range other.Rows {
		if known, repeated := values[ids.Text(row)]; repeated && known != column.Text(row) {
			return nil, text.M("chat.not_one_value", "variable", by, "subject", ids.Text(row))
		}
		values[ids.Text(row)] = column.Text(row)
	}
	return func(row int) string { return values[own.Text(row)] }, nil
}

// mostGroups bounds the groups that become facts: the largest by rows, and by subjects.
const mostGroups = 20

func (s *Study) countBy(r *result, sel selection, args agent.Args) error {
	by := args.String("by")
	groupOf, err := s.groupOf(sel, by)
	if err != nil {
		return err
	}
	rows, sizes := map[string][]int{}, map[string]map[string]int{"rows": {}, "subjects": {}}
	for _, row := range sel.rows {
		rows[groupOf(row)] = append(rows[groupOf(row)], row)
	}
	values := slices.Sorted(maps.Keys(rows))
	for _, value := range values {
		sizes["rows"][value], sizes["subjects"][value] = len(rows[value]), len(subjectsOf(sel.Dataset, rows[value]))
	}
	name, data, filters := sel.name, sel.Name, sel.filters
	key := func(value string) string { return name + "[" + by + " = " + value + "]" }
	distinct := len(values) - min(len(rows[""]), 1)
	r.add(name+"."+by+".values", agent.Count(distinct), s.evidence(sel, args, nil, by), sel.about...)
	largest := map[string][]string{}
	for _, unit := range []string{"rows", "subjects"} {
		order := slices.SortedStableFunc(slices.Values(values), func(a, b string) int { return cmp.Compare(sizes[unit][b], sizes[unit][a]) })
		largest[unit] = order[:min(len(order), mostGroups)]
		for _, value := range largest[unit] {
			if !r.has(key(value) + ".rows") {
				r.addSizes(sel, key(value), rows[value], s.evidence(sel, args, func(row int) bool { return groupOf(row) == value }, by))
			}
		}
	}
	r.say = func(ref refs, wanted string) (said []text.Message) {
		if len(values) == 0 || len(values) > mostGroups {
			said = append(said, describing("chat.say.values", data, filters, "n", ref(name+"."+by+".values"), "variable", by))
		}
		unit, id := wanted, "chat.say.by."
		var items []text.Message
		for _, value := range largest[unit] {
			items = append(items, text.M("chat.say.group", "value", groupName(value), "n", ref(key(value)+"."+unit)))
		}
		if len(values) > mostGroups {
			items, id = items[:mostGroups/2], "chat.say.top."
		}
		if items == nil {
			return said
		}
		return append(said, describing(id+unit, data, filters, "variable", by, "groups", items))
	}
	return nil
}

func (s *Study) summarise(ctx context.Context, args agent.Args) (*result, error) {
	sel, err := s.selection(ctx, args)
	if err != nil {
		return nil, err
	}
	column := sel.Column(args.String("variable"))
	if column == nil {
		return nil, text.M("sdtm.gap.variable", "dataset", sel.Name, "variables", args.String("variable"))
	}
	r := &result{detail: detail{Where: strings.TrimPrefix(sel.name, strings.ToLower(sel.Name))}}
	by, groupOf := args.String("by"), func(int) string { return "" }
	if by != "" {
		if groupOf, err = s.groupOf(sel, by); err != nil {
			return nil, err
		}
	}
	numbers := map[string][]float64{}
	for _, row := range sel.rows {
		if x := column.Number(row); !math.IsNaN(x) {
			numbers[groupOf(row)] = append(numbers[groupOf(row)], x)
		}
	}
	if len(numbers) > mostGroups {
		return nil, text.M("chat.many_groups", "variable", by)
	}
	groups, keys := slices.Sorted(maps.Keys(numbers)), map[string]string{}
	for _, group := range groups {
		keys[group] = sel.name + "." + column.Name + "."
		if by != "" {
			keys[group] = sel.name + "[" + by + " = " + group + "]." + column.Name + "."
		}
		evidence := s.evidence(sel, args, func(row int) bool { return !math.IsNaN(column.Number(row)) && groupOf(row) == group }, column.Name)
		if !r.addStatistics(keys[group], numbers[group], evidence, sel.about) {
			groups = nil
		}
	}
	if len(groups) == 0 {
		return nil, text.M("chat.no_numbers", "variable", column.Name)
	}
	r.say = func(ref refs, wanted string) (said []text.Message) {
		for _, group := range groups {
			statement := describing("chat.say.statistic", sel.Name, sel.filters,
				"statistic", text.M("chat.statistic."+wanted), "variable", column.Name, "value", ref(keys[group]+wanted), "n", ref(keys[group]+"n"))
			if by != "" {
				statement = text.M("chat.say.of_group", "group", groupName(group), "statement", statement)
			}
			said = append(said, statement)
		}
		return said
	}
	return r, nil
}

// addStatistics reports whether the numbers are small enough to sum.
func (r *result) addStatistics(key string, numbers []float64, evidence Evidence, about []string) bool {
	n, sum := len(numbers), 0.0
	for _, x := range numbers {
		sum += x
	}
	slices.Sort(numbers)
	r.add(key+"n", agent.Count(n), evidence, about...)
	median := math.Round(1e6*(numbers[(n-1)/2]/2+numbers[n/2]/2)) / 1e6
	for i, x := range []float64{math.Round(100*sum/float64(n)) / 100, median, numbers[0], numbers[n-1]} {
		r.add(key+question.Statistics()[i], agent.Value{Kind: agent.Number, Number: max(-math.MaxFloat64, min(x, math.MaxFloat64))}, evidence, about...)
	}
	return !math.IsInf(100*sum, 0)
}

func groupName(value string) text.Message {
	if value == "" {
		return text.M("sdtm.why.missing")
	}
	return text.M("verbatim", "text", value)
}

// list counts a selection's subjects, and names the first of them.
func (s *Study) list(ctx context.Context, args agent.Args) (*result, error) {
	sel, err := s.selection(ctx, args)
	if err != nil {
		return nil, err
	}
	r, ids, evidence := &result{}, slices.Sorted(maps.Keys(subjectsOf(sel.Dataset, sel.rows))), s.evidence(sel, args, nil)
	r.add(sel.name+".subjects", agent.Count(len(ids)), evidence, sel.about...)
	r.add(sel.name+".ids", agent.Quote(strings.Join(ids[:min(len(ids), mostGroups)], ", ")), evidence, sel.about...)
	r.say = func(ref refs, _ string) []text.Message {
		said := []text.Message{describing("chat.say.subjects", sel.Name, sel.filters, "subjects", ref(sel.name+".subjects"))}
		if len(ids) == 0 {
			return said
		}
		return append(said, text.M(map[bool]string{false: "chat.say.ids", true: "chat.say.first_ids"}[len(ids) > mostGroups], "ids", ref(sel.name+".ids")))
	}
	return r, nil
}
