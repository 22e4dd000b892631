package router

import (
	"slices"
	"strings"

	"groundlab/engine/text"
)

// scope is what a question says of one dataset.
type scope struct {
	sheet
	conditions []condition
	// absent asks for the subjects who have no such row.
	absent bool
	// status says that it only tells how a subject fared, as "completed" does.
	status bool
	// nouns counts the times that it is called by a noun, and named any mention.
	nouns int
	named bool
	// last is the latest term about it, to quote in a refusal.
	last term
}

func (s *scope) ofSubjects() bool { return s.Domain == "DM" || s.Domain == "ADSL" }

func (s *scope) where() string {
	var all []string
	for _, c := range s.conditions {
		all = append(all, c.String())
	}
	return strings.Join(all, " and ")
}

// query is a question of counts, sorted by dataset. Every term must find its
// place in it: one that was passed over could be a qualifier.
type query struct {
	vocabulary
	terms  terms
	scopes []*scope
	// groups are facts whose subjects are meant, such as "population.randomised".
	groups []string
	// variables are those that stand without a condition.
	variables terms
	subject   []term
}

func newQuery(v vocabulary, q terms) (*query, error) {
	b := &query{vocabulary: v, terms: q}
	for _, t := range q.only("dataset") {
		s, err := b.scopeOf(t.domain)
		if err != nil {
			return nil, err
		}
		if !t.exact {
			s.nouns++
		}
		s.named, s.status, s.last = true, false, t
		if s.nouns > 1 { // "a severe event and a serious event" are two rows
			return nil, text.M("chat.refuse.several")
		}
	}
	for i := range q {
		if err := b.place(i); err != nil {
			return nil, err
		}
	}
	for i, t := range q {
		if t.is("not") && !b.negatesCondition(i) {
			if err := b.negateScope(i); err != nil {
				return nil, err
			}
		}
	}
	return b, nil
}

func (b *query) scopeOf(domain string) (*scope, error) {
	table, found := b.tables.named(domain)
	if !found {
		table, found = b.tables.single(domain)
	}
	if !found {
		return nil, text.M("sdtm.gap.dataset", "dataset", domain)
	}
	for _, s := range b.scopes {
		if s.Name == table.Name {
			return s, nil
		}
	}
	b.scopes = append(b.scopes, &scope{sheet: table, status: true})
	return b.scopes[len(b.scopes)-1], nil
}

// home finds the dataset that a condition or a variable is about: one that the
// question names, or else its usual one.
func (b *query) home(t term) (*scope, error) {
	has := func(s *scope) bool {
		if t.places != nil {
			return slices.ContainsFunc(t.places, func(p place) bool { return p.dataset == s.Name })
		}
		return columnOf(t, s.sheet) != nil && (t.domain != "DM" || s.ofSubjects())
	}
	for _, s := range b.scopes {
		if s.named && has(s) {
			return s, nil
		}
	}
	switch {
	case t.variable == "VISIT" || t.variable == "VISITNUM":
		return b.scopeOf("SV")
	case t.places != nil:
		taken := slices.IndexFunc(t.places, func(p place) bool { return strings.HasSuffix(p.variable, "TRT") || p.variable == "CMDECOD" })
		if taken < 0 || !b.terms.has("took") {
			taken = 0
		}
		return b.scopeOf(t.places[taken].dataset)
	case t.domain == "":
		return nil, cannot(t)
	}
	return b.scopeOf(t.domain)
}

// place gives the term at i its part in the query.
func (b *query) place(i int) error {
	q := b.terms
	switch t := q[i]; {
	case t.is("id"):
		b.subject = append(b.subject, t)
	case t.is("where"):
		return b.addCondition(i)
	case t.is("discontinued"):
		s, err := b.scopeOf("DS")
		if err != nil {
			return err
		}
		conditions, err := leftEarly(s.sheet)
		s.conditions, s.last = append(s.conditions, conditions...), t
		return err
	case t.is("took") && !q.has("dataset") && !slices.ContainsFunc(q, term.isTreatment), t.is("took") && q.at(i-1, "subject", "not") && i == len(q)-1,
		t.is("took") && q.at(i+1, "subject") && !q[i+1].linked:
		s, err := b.scopeOf("EX")
		if err == nil {
			s.last = t
		}
		return err
	case t.is("took") && !slices.ContainsFunc(q, term.isTreatment):
		return cannot(t)
	case t.is("randomised") && q.at(i-1, "not"):
		b.groups = append(b.groups, "not "+randomised)
	case t.is("randomised"):
		b.groups = append(b.groups, randomised)
	case t.is("subject"):
	case t.is("variable") && !slices.ContainsFunc(b.variables, func(v term) bool { return v.variable == t.variable }):
		b.variables = append(b.variables, t)
	case t.is("non") && !q.at(i+1, "where"), t.is("or") && !(q.at(i-1, "where") && q.at(i+1, "where")):
		return cannot(q[i:min(i+2, len(q))]...)
	case t.is("and") && !q.at(i+1, "not", "non") && !(q.at(i-1, conditions...) && q.at(i+1, conditions...)):
		return text.M("chat.refuse.several")
	}
	return nil
}

const randomised = "population.randomised"

var conditions = []string{"where", "took", "discontinued", "randomised", "screened"}

func (t term) isTreatment() bool {
	return t.concept == "dataset" && (t.domain == "CM" || t.domain == "EX") || t.isCondition() &&
		(strings.HasPrefix(t.variable, "ARM") || strings.HasPrefix(t.variable, "CM") || strings.HasPrefix(t.variable, "EX") ||
			slices.ContainsFunc(t.places, func(p place) bool { return strings.HasSuffix(p.variable, "TRT") }))
}

func (b *query) addCondition(i int) error {
	q, t := b.terms, b.terms[i]
	if t.concept == "death" && slices.ContainsFunc(b.scopes, func(s *scope) bool { return s.named && s.Domain == "DS" }) {
		t.variable, t.domain, t.values = "DSDECOD", "DS", []string{"DEATH"}
	}
	s, err := b.home(t)
	if err != nil {
		return err
	}
	if strings.HasPrefix(t.variable, "ARM") && t.concept == "where" && q.has("took") && s.has("ACTARM") { // what they got, not what was planned
		actual := t
		actual.variable = "ACTARM/ACTARMCD"
		if t.places != nil {
			actual.values, actual.places = []string{t.places[0].value}, nil
		}
		t = actual
	}
	c, err := conditionOf(t, s.sheet)
	if err != nil {
		return err
	}
	c.negated = q.at(i-1, "non") || q.at(i-1, "not") && b.negatesCondition(i-1)
	c = c.asStated(s.sheet)
	s.status = s.status && (s.Domain == "DS" && c.variable == "DSDECOD" || c.variable == "EXTRT")
	s.last = t
	same := slices.IndexFunc(s.conditions, func(other condition) bool { return other.variable == c.variable })
	either := q.at(i-1, "or")
	switch {
	case c.negated && (t.concept == "completed" || s.Domain == "DS"):
		return cannot(q[i-1], t)
	case either && same == len(s.conditions)-1 && same >= 0 && c.operator == "is" && s.conditions[same].operator == "is" && !s.conditions[same].negated:
		s.conditions[same].values = slices.Concat(s.conditions[same].values, c.values)
	case either, same >= 0 && (c.operator == "is" || s.conditions[same].operator == "is"),
		q.at(i-1, "and") && !s.ofSubjects() && len(s.conditions) > 0 && !q.head().is("dataset", "rows"):
		return text.M("chat.refuse.several")
	default:
		s.conditions = append(s.conditions, c)
	}
	return nil
}

// negatesCondition tells "events that were not severe" and "subjects who are not
// white", where the "not" at i turns one condition round, from "subjects with no
// severe event", where it asks for subjects without any such row.
func (b *query) negatesCondition(i int) bool {
	q := b.terms
	switch {
	case q.at(i+1, "randomised"):
		return true
	case !q.at(i+1, "where"):
		return false
	}
	s, err := b.home(q[i+1])
	if err != nil {
		return true // the condition reports it
	}
	nounBefore := slices.ContainsFunc(q[:i], func(t term) bool { return t.is("dataset") && (t.domain == s.Domain || t.domain == s.Name) })
	return s.Domain == "DM" || s.Domain == "DS" || q.head().is("dataset", "rows") && !s.ofSubjects() && !q.has("subject") || nounBefore && !q.at(i+2, "rows")
}

// negateScope finds the dataset that the "not" at i is about: the next one, or in
// "在 EX 中没有记录" the one before.
func (b *query) negateScope(i int) error {
	q := b.terms
	next := i + 1
	for q.at(next, "rows", "any") || q.at(next, "took") && q.at(next+1, "where", "dataset") {
		next++
	}
	var s *scope
	var err error
	switch {
	case q.at(next, "dataset"):
		s, err = b.scopeOf(q[next].domain)
	case q.at(next, "where"):
		s, err = b.home(q[next])
	case q.at(next, "took"):
		s, err = b.scopeOf("EX")
	case q.at(i-1, "dataset") && isChinese(q[i].typed):
		s, err = b.scopeOf(q[i-1].domain)
	default:
		return cannot(q[i:min(i+2, len(q))]...)
	}
	if err != nil {
		return err
	}
	// "Events but no severe event" needs the dataset twice.
	both := slices.ContainsFunc(q[:i], func(t term) bool {
		return t.isCondition() && t.domain == s.Domain || t.places != nil && t.places[0].dataset == s.Name
	})
	if s.absent || both {
		return text.M("chat.refuse.several")
	}
	s.absent = true
	return nil
}
