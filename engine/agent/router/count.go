package router

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"
	"strings"

	"groundlab/engine/agent"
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
	r.say = func(ref refs, wanted []string) []text.Message {
		return []text.Message{describing("chat.say."+strings.Join(wanted, "_"), data, filters, "rows", ref(name+".rows"), "subjects", ref(name+".subjects"))}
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
	r.say = func(ref refs, wanted []string) (said []text.Message) {
		if slices.Contains(wanted, "values") || len(values) == 0 {
			said = append(said, describing("chat.say.values", data, filters, "n", ref(name+"."+by+".values"), "variable", by))
		}
		unit, id := wanted[0], "chat.say.by."
		var items []text.Message
		for _, value := range largest[unit] {
			label := text.M("verbatim", "text", value)
			if value == "" {
				label = text.M("sdtm.why.missing")
			}
			items = append(items, text.M("chat.say.group", "value", label, "n", ref(key(value)+"."+unit)))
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
	var numbers []float64
	sum := 0.0
	for _, row := range sel.rows {
		if x := column.Number(row); !math.IsNaN(x) {
			numbers, sum = append(numbers, x), sum+x
		}
	}
	n := len(numbers)
	if n == 0 || math.IsInf(100*sum, 0) {
		return nil, text.M("chat.no_numbers", "variable", column.Name)
	}
	slices.Sort(numbers)
	r, key := &result{detail: detail{Where: strings.TrimPrefix(sel.name, strings.ToLower(sel.Name))}}, sel.name+"."+column.Name+"."
	evidence := s.evidence(sel, args, func(row int) bool { return !math.IsNaN(column.Number(row)) }, column.Name)
	r.add(key+"n", agent.Count(n), evidence, sel.about...)
	median := math.Round(1e6*(numbers[(n-1)/2]/2+numbers[n/2]/2)) / 1e6
	for i, x := range []float64{math.Round(100*sum/float64(n)) / 100, median, numbers[0], numbers[n-1]} {
		r.add(key+statistics[i], agent.Value{Kind: agent.Number, Number: max(-math.MaxFloat64, min(x, math.MaxFloat64))}, evidence, sel.about...)
	}
	data, filters := sel.Name, sel.filters
	r.say = func(ref refs, wanted []string) (said []text.Message) {
		for _, statistic := range wanted {
			said = append(said, describing("chat.say.statistic", data, filters,
				"statistic", text.M("chat.statistic."+statistic), "variable", column.Name, "value", ref(key+statistic), "n", ref(key+"n")))
		}
		return said
	}
	return r, nil
}
