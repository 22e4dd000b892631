package dataset

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"groundlab/engine/text"
)

// Filter returns the rows that meet a condition, written as in a SAS WHERE:
//
//	AESEV = SEVERE and (AESTDY < 1 or AESTDY is missing)
//	AEDECOD contains "site" and SEX not in (M, U)
//
// A word or a quoted phrase alone is looked for in every column. Letter case
// never matters, and a missing cell is neither less nor more than anything. An
// empty condition gives every row. What could be meant in another way, such as
// arithmetic or a mistyped variable, is refused.
func (d *Dataset) Filter(ctx context.Context, condition string) ([]int, error) {
	return (&filterParser{data: d}).filter(ctx, condition)
}

// FilterAsSAS is [Dataset.Filter] under the rules of SAS that surprise most often:
// a missing cell is least, . is not .A, and letter case matters in a quoted value.
func (d *Dataset) FilterAsSAS(ctx context.Context, condition string) ([]int, error) {
	return (&filterParser{data: d, asSAS: true}).filter(ctx, condition)
}

func (p *filterParser) filter(ctx context.Context, condition string) (rows []int, err error) {
	p.tokens, err = scanFilter(condition)
	if err != nil {
		return nil, err
	}
	meets := func(int) bool { return true }
	if len(p.tokens) > 0 {
		meets = p.or()
	}
	if len(p.tokens) > 0 {
		p.fail(text.M("dataset.filter_unexpected", "found", p.tokens[0].text))
	}
	if p.err != nil {
		return nil, p.err
	}
	for row := range p.data.Rows {
		if row%4096 == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if meets(row) {
			rows = append(rows, row)
		}
	}
	return rows, nil
}

// test says whether a row meets a condition.
type test func(row int) bool

func not(t test) test { return func(row int) bool { return !t(row) } }

func either(tests []test) test {
	return func(row int) bool { return slices.ContainsFunc(tests, func(t test) bool { return t(row) }) }
}

func both(a, b test) test { return func(row int) bool { return a(row) && b(row) } }

// where judges each distinct value once, when a row first has it.
func (c *Column) where(meets func(code int) bool) test {
	const unjudged, yes, no = 0, 1, 2
	verdicts := make([]byte, len(c.values))
	return func(row int) bool {
		code := c.Code(row)
		if verdicts[code] == unjudged {
			verdicts[code] = no
			if meets(code) {
				verdicts[code] = yes
			}
		}
		return verdicts[code] == yes
	}
}

func (c *Column) isMissing() test { return func(row int) bool { return c.Code(row) == Missing } }

// filterParser descends from the loosest operator to the tightest. It keeps its
// first error.
type filterParser struct {
	data   *Dataset
	asSAS  bool
	tokens []token
	err    error
	// sought is the latest term if that was a word to look for, and else nil.
	sought *token
}

func (p *filterParser) fail(err error) {
	if p.err == nil {
		p.err = err
	}
	p.tokens = nil
}

func (p *filterParser) at(words ...string) bool { return len(p.tokens) > 0 && p.tokens[0].is(words...) }

func (p *filterParser) accept(words ...string) bool {
	found := p.at(words...)
	if found {
		p.tokens = p.tokens[1:]
	}
	return found
}

func (p *filterParser) expect(word string) {
	if !p.accept(word) {
		p.fail(text.M("dataset.filter_expected", "word", word))
	}
}

func (p *filterParser) value() token {
	if len(p.tokens) == 0 {
		p.fail(text.M("dataset.filter_unfinished"))
		return token{}
	}
	t := p.tokens[0]
	p.tokens = p.tokens[1:]
	if t.kind == symbol {
		p.fail(text.M("dataset.filter_unexpected", "found", t.text))
	}
	if t.kind == word && t.typed != t.text && p.data.mentions(t.typed) { // the data are wide too
		t.text = t.typed
	}
	return t
}

func (p *filterParser) or() test {
	tests := []test{p.and()}
	for p.accept("or", "|", "||") {
		afterCondition, left := p.sought == nil, len(p.tokens)
		tests = append(tests, p.and())
		if afterCondition && p.sought != nil && len(p.tokens) == left-1 { // AGE = 60 or 70
			p.fail(text.M("dataset.filter_or_word", "found", p.sought.text))
		}
	}
	return either(tests)
}

// and also joins words that only stand side by side, as a search box does, or
// conditions that do. A word beside a condition is more likely a part of it.
func (p *filterParser) and() test {
	meets := p.term()
	for len(p.tokens) > 0 && !p.at("or", "|", "||", ")") {
		joined, before := p.accept("and", "&", "&&"), p.sought
		meets = both(meets, p.term())
		if !joined && (before == nil) != (p.sought == nil) {
			p.fail(text.M("dataset.filter_loose", "found", cmp.Or(before, p.sought).text))
		}
	}
	return meets
}

var operators = strings.Fields("= == eq != ^= ~= <> ne < lt <= le > gt >= ge =: ? ~ contains like in is between")

func (p *filterParser) term() test {
	switch {
	case p.accept("not"):
		return not(p.term())
	case p.accept("("):
		inner := p.or()
		p.expect(")")
		return inner
	}
	first := p.value()
	negated := p.at("not") && (p.data.Column(first.text) != nil || len(p.tokens) > 1 && p.tokens[1].is(operators...))
	p.sought = nil
	switch {
	case first.is("missing") && p.accept("("):
		column := p.column(p.value())
		p.expect(")")
		return column.isMissing()
	case negated || p.at(operators...):
		return p.condition(p.column(first))
	}
	p.sought = &first
	return p.anywhere(first)
}

// anywhere looks for a word in every column.
func (p *filterParser) anywhere(sought token) test {
	wanted := strings.ToUpper(sought.text)
	holds := func(value string) bool { return strings.Contains(strings.ToUpper(value), wanted) }
	if sought.kind == word {
		p.checkSought(sought, holds)
	}
	var tests []test
	for _, c := range p.data.Columns {
		tests = append(tests, c.where(func(code int) bool { return holds(c.values[code]) }))
	}
	return either(tests)
}

func (p *filterParser) condition(c *Column) test {
	switch {
	case p.accept("not"):
		return not(p.condition(c))
	case p.accept("!=", "^=", "~=", "<>", "ne"):
		return not(p.compare(c, "ne", p.value()))
	case p.accept("contains", "?", "~"):
		return p.match(c, strings.Contains)
	case p.accept("=:"):
		return p.match(c, strings.HasPrefix)
	case p.accept("like"):
		return p.match(c, like)
	case p.accept("between"):
		a := p.value()
		p.expect("and")
		b := p.value()
		within := func(low, high token) test { return both(p.compare(c, ">=", low), p.compare(c, "<=", high)) }
		return either([]test{within(a, b), within(b, a)}) // the limits may come in either order
	case p.accept("is"):
		t := c.isMissing()
		if p.accept("not") {
			t = not(t)
		}
		if !p.accept("null") {
			p.expect("missing")
		}
		return t
	case p.accept("in"):
		return p.list(c)
	case p.at(operators...):
		operator := strings.ToLower(p.tokens[0].text)
		p.tokens = p.tokens[1:]
		return p.compare(c, operator, p.value())
	}
	p.expect("in")
	return nil
}

// list reads (A, B). Blanks may stand for the commas, unless they could as well
// stand inside one value, as in (back pain).
func (p *filterParser) list(c *Column) test {
	p.expect("(")
	var tests []test
	for more, afterBlank := true, false; more; {
		value := p.value()
		comma := p.accept(",")
		more = comma || len(p.tokens) > 0 && !p.at(")")
		beforeBlank := more && !comma
		if (afterBlank || beforeBlank) && value.kind == word && c.Kind == Text && !c.holds(value.text) {
			p.fail(text.M("dataset.filter_unknown", "column", c.Name, "value", value.text))
		}
		tests, afterBlank = append(tests, p.compare(c, "=", value)), beforeBlank
	}
	p.expect(")")
	return either(tests)
}

func (p *filterParser) column(name token) *Column {
	c, err := p.data.find(name.text)
	if err != nil {
		p.fail(err)
		return &Column{}
	}
	return c
}

// find is [Dataset.Column] for a name that a user typed.
func (d *Dataset) find(name string) (*Column, error) {
	if c := d.Column(name); c != nil {
		return c, nil
	}
	var names []string
	for _, c := range d.Columns[:min(len(d.Columns), 60)] {
		names = append(names, c.Name)
	}
	return nil, text.M("dataset.no_column", "dataset", d.Name, "column", name, "columns", names)
}
