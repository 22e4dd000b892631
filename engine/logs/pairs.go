package logs

import (
	"cmp"
	"slices"
	"strconv"

	"groundlab/engine/internal/read"
	"groundlab/engine/records"
	"groundlab/engine/text"
)

// EachRow is the item knob's word for a table whose rows are all different items.
const EachRow = "row"

// Pairs is the items on which both systems have a result. An item's repeats are
// not independent, so they are pooled into their mean.
type Pairs struct {
	Items []string
	Rows  []int32 // of A's first record, from 1
	A, B  []float64
	// Item is the field that names the items, or [EachRow].
	Item string
	// Repeated counts the items that were pooled, and Unmatched those that one side lacks.
	Repeated, Unmatched int
	records.Tally
}

// pair reads both sides, and joins them by item. Where several fields might name the
// items, it asks only if they give different pairs.
func pair(sides [2]Side, eachRow bool, progress func(done, total int) error) (*Pairs, error) {
	a, b := sides[0].File, sides[1].File
	items := itemCandidates(a, b, eachRow)
	toRead := sides[:]
	if a.Form == Columns { // whose records hold both results
		toRead = sides[:1]
	}
	var all []*results
	var tally records.Tally
	for _, side := range toRead {
		own, counts, err := side.read(spelledIn(side.File, items), side.conditions(items), progress)
		if err != nil {
			return nil, err
		}
		all = append(all, own)
		tally.Add(counts)
	}
	var ways []*Pairs
	for k, item := range items {
		if p := join(all, k, item); len(p.A) > 1 || len(p.A) == 1 && (len(items) == 1 || p.Repeated == 0) {
			ways = append(ways, p)
		}
	}
	differs := func(p *Pairs) bool { return !slices.Equal(p.A, ways[0].A) || !slices.Equal(p.B, ways[0].B) }
	switch {
	case len(ways) == 0:
		return nil, a.AskFor("item", text.M("results.no_shared_items", "a", sides[0].Name, "b", sides[1].Name), a.Paths((*records.Field).Single))
	case slices.ContainsFunc(ways, differs):
		var candidates []string
		for _, p := range ways {
			candidates = append(candidates, p.Item)
		}
		return nil, a.AskFor("item", text.M("results.which_item"), candidates)
	}
	p := ways[0]
	p.Tally = tally
	for i, side := range toRead {
		if p.Repeated == 0 {
			break
		}
		if f := all[i].parting(slices.Index(items, p.Item), side.conditions(items)); f != nil {
			return nil, side.File.AskWhere(f, text.M("results.conditions", "file", side.File.Name(), "field", read.Clip(f.Path)))
		}
	}
	return p, nil
}

// itemCandidates lists the fields that might name the items: ids and questions, or
// failing those any text that has too many values to be a topic.
func itemCandidates(a, b *records.Reading, eachRow bool) []string {
	oneTable := a.Form == Columns
	switch {
	case eachRow:
		return []string{EachRow}
	case a.Path("item") != "":
		return []string{a.Path("item")}
	}
	usable := func(f *records.Field) bool {
		return f.Single() && b.Field(f.Path) != nil && !namesRepeats(f) && !a.Holds(f)
	}
	named := a.Paths(func(f *records.Field) bool { return usable(f) && (namesItems(f) || namesQuestions(f)) })
	if named != nil {
		return named
	}
	const fewestItems = 5
	repeats := a.Paths(namesRepeats) != nil
	texts := a.Paths(func(f *records.Field) bool {
		return usable(f) && f.Words > 0 && !f.Numeric() && (!oneTable || repeats || f.Values == nil || len(f.Values) >= min(fewestItems, a.Records))
	})
	if oneTable {
		texts = append(texts, EachRow)
	}
	return texts
}

func spelledIn(file *records.Reading, paths []string) []string {
	paths = slices.Clone(paths)
	for i, path := range paths {
		if f := file.Field(path); f != nil {
			paths[i] = f.Path
		}
	}
	return paths
}

// conditions lists the fields, such as a harness's filter, by which an item's records
// might be different measurements and no repeats.
func (s Side) conditions(items []string) (fields []*records.Field) {
	for _, f := range s.File.Fields {
		_, chosen := s.File.Where.Get(f.Path)
		if f.Splits() && !f.Numeric() && !namesRepeats(f) && !chosen && !slices.Contains(items, f.Path) && len(f.Values) < s.File.Records {
			fields = append(fields, f)
		}
	}
	return fields
}

// parting finds a condition of which every repeated item has more than one value.
func (r *results) parting(key int, conditions []*records.Field) *records.Field {
	for c, f := range conditions {
		first, repeated, parted := map[string]uint8{}, map[string]bool{}, map[string]bool{}
		for i, item := range r.keys[key] {
			group, seen := first[item]
			if !seen || item == "" {
				first[item] = r.groups[c][i]
				continue
			}
			repeated[item] = true
			if group != r.groups[c][i] {
				parted[item] = true
			}
		}
		if len(parted) > 1 && len(parted) == len(repeated) {
			return f
		}
	}
	return nil
}

// join pairs two sides, or the two columns of one, by one of their keys. In one table, a
// row with no key is an item of its own.
func join(sides []*results, key int, item string) *Pairs {
	n, oneTable := len(sides[0].rows), len(sides) == 1
	p := &Pairs{Item: item, Items: make([]string, 0, n), Rows: make([]int32, 0, n), A: make([]float64, 0, n), B: make([]float64, 0, n)}
	counts, index := make([][2]int32, 0, n), make(map[string]int32, n)
	for side, r := range sides {
		for i, name := range r.keys[key] {
			at, seen := index[name]
			if !seen || name == "" {
				at, index[name], counts = int32(len(counts)), int32(len(counts)), append(counts, [2]int32{})
				p.Items, p.Rows = append(p.Items, cmp.Or(name, strconv.Itoa(int(r.rows[i])))), append(p.Rows, r.rows[i])
				p.A, p.B = append(p.A, 0), append(p.B, 0)
			}
			[2][]float64{p.A, p.B}[side][at] += r.scores[i]
			counts[at][side]++
			if oneTable {
				p.B[at] += r.beside[i]
				counts[at][1]++
			}
		}
	}
	kept := 0
	for i, count := range counts {
		if min(count[0], count[1]) == 0 {
			p.Unmatched++
			continue
		}
		if max(count[0], count[1]) > 1 {
			p.Repeated++
		}
		p.Items[kept], p.Rows[kept], p.A[kept], p.B[kept] = p.Items[i], p.Rows[i], mean(p.A[i], count[0]), mean(p.B[i], count[1])
		kept++
	}
	p.Items, p.Rows, p.A, p.B = p.Items[:kept], p.Rows[:kept], p.A[:kept], p.B[:kept]
	return p
}

// mean rounds a pooled result, so that the order of its repeats cannot turn a tie into a win.
func mean(sum float64, count int32) float64 {
	if count == 1 {
		return sum
	}
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(sum/float64(count), 'g', 14, 64), 64)
	return rounded
}
