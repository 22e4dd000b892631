package router

import (
	"slices"
	"strings"

	"groundlab/engine/agent"
	"groundlab/engine/sdtm"
	"groundlab/engine/text"
)

// request is a call, with the facts of its result that the question wants.
type request struct {
	agent.Call
	// wanted are the last parts of their keys, such as "rows".
	wanted []string
}

func call(tool string, pairs ...string) request {
	r := request{Call: agent.Call{Tool: tool, Args: agent.Args{}}}
	for pair := range slices.Chunk(pairs, 2) {
		if pair[1] != "" {
			r.Args[pair[0]] = pair[1]
		}
	}
	return r
}

func (r request) wanting(parts ...string) request {
	r.wanted = parts
	return r
}

// counting turns a question of counts into calls. within, if set, is the finding
// whose rows alone are meant.
func (v vocabulary) counting(q terms, within *sdtm.Count) ([]request, error) {
	if len(q.only("howmany")) > 1 && q.has("and") {
		return nil, text.M("chat.refuse.several")
	}
	if each := q.only("dataset"); within == nil && len(each) > 1 && q.has("and") && q.head().is("rows", "dataset") && len(q.without("dataset", "and", "rows", "howmany", "by")) == 0 {
		return v.eachDataset(each)
	}
	if q.has("population") {
		if rest := q.without("population", "howmany", "list", "by", "subject"); len(rest) > 0 {
			return nil, cannot(q.only("population")...)
		}
		return populations(sdtm.Screened, sdtm.Randomised, sdtm.Safety, sdtm.Efficacy), nil
	}
	b, err := newQuery(v, q)
	if err != nil {
		return nil, err
	}
	by, err := b.grouping()
	if err != nil {
		return nil, err
	}
	if within != nil && by.in != nil && !q.has("by", "top") { // the variable may be what the check is about
		return nil, cannot(b.variables...)
	}
	target, err := b.target(within, by)
	if err != nil {
		return nil, err
	}
	if check, found := b.check(target, by); found && within == nil {
		return check, nil
	}
	if target.absent { // DM has no subject who is not in DM
		return nil, cannot(q.only("not")...)
	}
	r, err := b.request(target, by, within)
	if err != nil || !q.has("enrolled") || !target.ofSubjects() && q.has("dataset") {
		return []request{r}, err
	}
	b.groups = append(b.groups, randomised) // "enrolled" may mean screened or randomised, so it gets both
	second, err := b.request(target, by, within)
	return []request{r, second}, err
}

func (v vocabulary) eachDataset(each terms) (requests []request, err error) {
	for _, t := range each {
		s, err := (&query{vocabulary: v}).scopeOf(t.domain)
		if err != nil {
			return nil, err
		}
		requests = append(requests, call(countRows, "dataset", s.Name).wanting("rows"))
	}
	return requests, nil
}

func populations(checks ...sdtm.Check) (requests []request) {
	for _, check := range checks {
		requests = append(requests, call(runCheck, "check", check.String()))
	}
	return requests
}

// grouped is a variable to count by, or to summarise.
type grouped struct {
	in       *scope
	variable string
}

// grouping finds the variable that stands without a condition. The "arm" of "the
// placebo arm" is none.
func (b *query) grouping() (grouped, error) {
	q := b.terms
	variables := slices.DeleteFunc(slices.Clone(b.variables), func(t term) bool {
		return !q.has("by") && slices.ContainsFunc(q, func(c term) bool {
			name, _, _ := strings.Cut(c.variable, "/")
			return c.isCondition() && (name == t.variable && !q.has(statistics...) || t.variable == "ARM" && name == "EXTRT" ||
				t.variable == "AGE" && !q.has(statistics...) && name == "AGE")
		})
	})
	asked := q.has("by", "top") || q.has(statistics...) || !q.has("howmany", "any") || q.head().is("variable") || q.has("distinct", "value")
	switch {
	case len(variables) > 1:
		return grouped{}, cannot(variables...)
	case len(variables) == 0 && (q.has("by", "value") || q.has(statistics...)), len(variables) == 1 && !asked:
		return grouped{}, cannot(slices.Concat(variables, q.only("by", "value"), q.only(statistics...))...)
	case len(variables) == 0:
		return grouped{}, nil
	}
	s, err := b.home(variables[0])
	if err != nil {
		return grouped{}, err
	}
	column := columnOf(variables[0], s.sheet)
	if column == nil {
		_, err = conditionOf(variables[0], s.sheet)
		return grouped{}, err
	}
	s.status = false
	return grouped{s, column.Name}, nil
}

var statistics = []string{"mean", "median", "min", "max"}

// target chooses the dataset whose rows are counted. The others narrow its
// subjects, and so may say only what holds of a whole subject.
func (b *query) target(within *sdtm.Count, by grouped) (*scope, error) {
	if within != nil {
		s, err := b.scopeOf(within.Source)
		if err != nil {
			return nil, err
		}
		s.status, s.named = false, true
	}
	var events, statuses, people []*scope
	for _, s := range b.scopes {
		switch {
		case s.absent:
		case s.ofSubjects():
			people = append(people, s)
		case s.status:
			statuses = append(statuses, s)
		default:
			events = append(events, s)
		}
	}
	q, head := b.terms, b.terms.head()
	ofRows := head.is("rows") || head.is("dataset")
	// "Events that led to death" are not the events of those who died.
	causal := q.has("death", "discontinued", "left") && len(events) > 0 && events[0].Domain != "DS" && !(ofRows && q.has("subject"))
	absent := slices.ContainsFunc(b.scopes, func(s *scope) bool { return s.absent })
	switch {
	case len(events) > 1:
		return nil, text.M("chat.refuse.datasets", "first", events[0].Name, "second", events[1].Name)
	case causal:
		return nil, cannot(q.only("death", "discontinued", "left")...)
	case absent && len(events) > 0 && ofRows && !q.has("subject") && !slices.ContainsFunc(b.scopes, func(s *scope) bool { return s.absent && s.ofSubjects() }),
		absent && len(events) == 0 && head.is("dataset") && head.domain != "DM":
		return nil, cannot(q.only("not")...)
	case len(events) == 1:
		return events[0], nil
	case by.in != nil && q.has(statistics...):
		return by.in, nil
	case len(statuses) > 0:
		return statuses[0], nil
	case head.is("rows") && !slices.ContainsFunc(people, func(s *scope) bool { return s.named || s.last.exact }):
		return nil, text.M("chat.refuse.which_dataset")
	case by.in != nil:
		return by.in, nil
	case len(people) > 0:
		return people[0], nil
	}
	return b.scopeOf("DM")
}

// check finds the questions of counts that one of the checks answers, so that
// "why" can follow them.
func (b *query) check(target *scope, by grouped) ([]request, bool) {
	q := b.terms
	rest := q.without("howmany", "list", "any", "subject", "case", "distinct", "took")
	if len(rest) == 1 && !q.has("took") || len(rest) == 1 && rest.has("randomised") {
		switch t := rest[0]; {
		case t.is("screened", "randomised", "safety", "efficacy"):
			return populations(sdtm.Check(t.concept)), true
		case t.is("enrolled"):
			return populations(sdtm.Screened, sdtm.Randomised), true
		}
	}
	plain := !slices.ContainsFunc(b.scopes, func(s *scope) bool { return s.conditions != nil })
	absent := slices.IndexFunc(b.scopes, func(s *scope) bool { return s.absent })
	if !plain || len(b.scopes) > 2 || absent < 0 || b.groups != nil || b.subject != nil || by.in != nil || q.head().is("rows", "dataset") || q.has("enrolled") {
		return nil, false
	}
	switch other := b.scopes[absent]; {
	case other == target:
		return []request{call(runCheck, "check", sdtm.NotInDM.String())}, true
	case other.Domain == "DM":
		return []request{call(runCheck, "check", sdtm.NotInDM.String(), "dataset", target.Name)}, true
	case target.Domain == "DM":
		return []request{call(runCheck, "check", sdtm.NoRecords.String(), "dataset", other.Name)}, true
	}
	return nil, false
}

func (b *query) request(target *scope, by grouped, within *sdtm.Count) (request, error) {
	q, head := b.terms, b.terms.head()
	rows := *target
	if len(b.subject) > 1 {
		return request{}, text.M("chat.refuse.several")
	}
	for _, id := range b.subject {
		rows.conditions = append(slices.Clone(rows.conditions), condition{variable: "USUBJID", operator: "is", values: id.values})
	}
	subjects := slices.Clone(b.groups)
	for _, s := range b.scopes {
		entry := s.Name
		if s.conditions != nil {
			entry += ": " + s.where()
		}
		switch {
		case s.absent:
			subjects = append(subjects, "not "+entry)
		case s != target && (s.conditions != nil || s != by.in && (s.Domain != "DM" || s.named)):
			subjects = append(subjects, entry)
		}
	}
	among := ""
	if within != nil {
		among = within.Name()
	}
	wanted := []string{"rows", "subjects"}
	switch {
	case head.is("rows"), head.is("dataset") && !target.ofSubjects():
		wanted = wanted[:1]
	case head.is("subject"), target.ofSubjects(), target.status:
		wanted = wanted[1:]
	}
	if !target.has("USUBJID") && !head.is("subject") {
		wanted = []string{"rows"}
	}
	coded := prefixed("--DECOD", target.sheet)
	switch {
	case by.in != nil:
	case q.has("top") && head.is("subject") && !target.ofSubjects():
		by.variable, wanted = "USUBJID", []string{"rows"}
	case q.has("top") && target.has(coded), q.has("distinct") && head.is("dataset") && target.has(coded):
		by.variable = coded
	case q.has("top"), q.has("distinct") && !head.is("subject"):
		return request{}, cannot(q.only("top", "distinct")...)
	}
	if by.in != nil && by.in != target {
		if !by.in.ofSubjects() || q.has(statistics...) && !q.has("subject") {
			return request{}, cannot(b.variables...)
		}
		by.variable = by.in.Name + "." + by.variable
	}
	filters := []string{"dataset", target.Name, "where", rows.where(), "among", among, "subjects", strings.Join(subjects, "; ")}
	if q.has(statistics...) {
		return b.summary(filters, target, by)
	}
	if by.variable != "" && !q.has("by", "top") && (q.has("distinct", "value") || head.is("variable")) {
		wanted = append(wanted, "values")
	}
	return call(countRows, append(filters, "by", by.variable)...).wanting(wanted...), nil
}

func (b *query) summary(filters []string, target *scope, of grouped) (request, error) {
	if of.in != target || b.terms.has("by", "top", "distinct") || !isQuantity(target.Column(of.variable)) {
		return request{}, cannot(slices.Concat(b.terms.only(statistics...), b.terms.only("by"), b.variables)...)
	}
	r := call(summarise, append(filters, "variable", of.variable)...)
	for _, t := range b.terms.only(statistics...) {
		r.wanted = append(r.wanted, t.concept)
	}
	return r, nil
}
