package router

import (
	"context"
	"slices"
	"strings"

	"groundlab/engine/sdtm"
	"groundlab/engine/text"
)

// plan is how the router means to answer a question.
type plan struct {
	// terms are the question, completed from the one before.
	terms terms
	// route is the one that retrieval chose, or the nearest if none fits.
	route    string
	score    float64
	requests []request
	// refusal says why there are no requests.
	refusal error
}

// plan routes a question. earlier is the answer before it, if that is remembered.
func (r *Router) plan(ctx context.Context, q terms, question string, earlier answer) plan {
	if asksWhyOfTheLast(q) {
		return explaining(q, question, earlier)
	}
	q, err := follow(q, earlier.terms)
	if err != nil {
		return plan{route: "count", refusal: err}
	}
	if q.has("why", "plan") && !q.has("howmany") {
		return r.planRule(q, question)
	}
	best := retrieve(q, false)[0]
	p := plan{terms: q, route: best.name, score: best.score}
	foreign := best.rest.without(best.slots...)
	foreign = slices.DeleteFunc(foreign, best.knows)
	stranger := q.index("subject") + 1
	switch {
	case stranger > 0 && q.at(stranger, unknown) && !q[stranger].linked && strings.ContainsAny(q[stranger].typed, "0123456789"):
		p.refusal = text.M("chat.no_subject", "subject", q[stranger].typed)
	case len(q.without(unknown, "number").without(asks...)) == 0 || best.size == 0:
		p.route, p.score, p.refusal = "", 0, text.M("chat.refuse.topic")
	case len(foreign) > 0: // however well the rest fits, these words could change the number
		p.refusal = cannot(foreign...)
	case best.score < r.Threshold:
		p.refusal = text.M("chat.refuse.topic")
	default:
		p.requests, p.refusal = r.requests(ctx, best, q)
	}
	return p
}

// asksWhyOfTheLast tells "Why is that a finding?", which names no topic of its own.
func asksWhyOfTheLast(q terms) bool {
	topic := q.without("why", "plan", "those", "also", "and", "finding", "wrong", "list", "any", "check", "value", "subject", "rows").without(severities...)
	bare := len(q.without("why", "plan", "list")) == 0
	return q.has("why", "plan") && len(topic) == 0 && (q.has("those") || q.has("why") && !q.has(severities...) || bare)
}

// explaining gives the rules behind the last answer.
func explaining(q terms, question string, earlier answer) plan {
	const most = 3
	p := plan{terms: earlier.terms, route: "rule", score: 1}
	for _, check := range earlier.checks[:min(most, len(earlier.checks))] {
		p.requests = append(p.requests, ruleRequest(q, question, check))
	}
	switch {
	case earlier.statements == nil:
		p.refusal = text.M("chat.refuse.nothing_before")
	case p.requests == nil:
		p.refusal = text.M("chat.refuse.no_finding")
	}
	return p
}

func ruleRequest(q terms, question string, check sdtm.Check) request {
	r := call(explainCheck, "check", check.String(), "language", string(languageOf(question)))
	if q.has("why") {
		return r.wanting("why")
	}
	return r
}

// planRule answers a question on the rules. No count comes of it, so a word that
// is not understood only lowers the score. Below the threshold, the plan itself
// is searched, under its own.
func (r *Router) planRule(q terms, question string) plan {
	p := plan{terms: q, route: "rule"}
	topic := q.without("those", "severity")
	for _, m := range retrieve(topic, true) {
		if check := sdtm.Check(m.name); check.Section() != "" && m.size > 0 {
			p.score = m.score
			if m.score >= r.Threshold {
				p.route, p.requests = m.name, []request{ruleRequest(q, question, check)}
				return p
			}
			break
		}
	}
	var words []word
	for _, t := range q.without("why", "plan", "list", "any", "also", "those") {
		words = append(words, word{typed: t.typed})
	}
	if words == nil {
		p.refusal = text.M("chat.refuse.topic")
		return p
	}
	var query []string
	for _, w := range slices.Compact(words) {
		query = append(query, w.typed)
	}
	p.requests = []request{call(searchPlan, "query", strings.Join(query, " "))}
	return p
}

// requests fills in the arguments of the route's calls.
func (r *Router) requests(ctx context.Context, m match, q terms) ([]request, error) {
	switch m.name {
	case "help":
		return nil, text.M("chat.help")
	case "datasets":
		return []request{call(describeStudy)}, nil
	case "count":
		return r.counting(m.rest, nil)
	case "records":
		return r.subjectRequests(q)
	case "columns", "findings", "coverage":
		dataset, err := r.oneDataset(q)
		if err != nil {
			return nil, err
		}
		return listing(m.name, dataset, q)
	}
	return r.checkRequests(ctx, m, q)
}

// oneDataset names the dataset that the terms mention, if they mention any.
func (r *Router) oneDataset(q terms) (string, error) {
	b := &query{vocabulary: r.vocabulary}
	for _, t := range q.only("dataset") {
		if _, err := b.scopeOf(t.domain); err != nil {
			return "", err
		}
	}
	switch len(b.scopes) {
	case 0:
		return "", nil
	case 1:
		return b.scopes[0].Name, nil
	}
	return "", text.M("chat.refuse.several")
}

func listing(route, dataset string, q terms) ([]request, error) {
	switch {
	case route == "columns" && q.has("rows"):
		return []request{call(countRows, "dataset", dataset).wanting("rows"), call(describeStudy, "dataset", dataset)}, nil
	case route == "columns":
		return []request{call(describeStudy, "dataset", dataset)}, nil
	case route == "coverage" && q.has("unchecked"):
		return []request{call(listFindings, "dataset", dataset).wanting("unchecked")}, nil
	case route == "coverage":
		return []request{call(listFindings, "dataset", dataset).wanting("passed")}, nil
	}
	var levels []string
	for _, t := range q {
		level := map[string]string{"severe": "high", "serious": "high", "moderate": "medium", "mild": "low"}[t.concept]
		if t.is(severities...) {
			level = t.concept
		}
		if level != "" && !slices.Contains(levels, level) {
			levels = append(levels, level)
		}
	}
	switch {
	case q.has("severe", "serious", "moderate", "mild", "severity") && slices.ContainsFunc(q.only("dataset"), func(t term) bool { return !t.exact }):
		return nil, cannot(q.only("severe", "serious", "moderate", "mild", "severity")...) // of the events, or of the findings?
	case len(levels) > 1:
		return nil, text.M("chat.refuse.several")
	case q.head().is("dataset") && q.has("howmany"):
		return nil, cannot(q.only("finding", "wrong")...) // findings are not rows
	}
	r := call(listFindings, "dataset", dataset, "severity", strings.Join(levels, ""))
	if q.has("howmany") {
		r = r.wanting("total")
	}
	return []request{r}, nil
}

func (r *Router) subjectRequests(q terms) ([]request, error) {
	ids, variables := q.only("id"), q.only("variable").without("subject")
	if len(ids) > 1 {
		return nil, text.M("chat.refuse.several")
	}
	requests := []request{call(subjectRecords, "subject", ids[0].values[0])}
	if len(variables) > 0 {
		requests = nil
	}
	for _, t := range variables {
		if t.domain != "DM" && t.domain != "ADSL" {
			return r.counting(q, nil)
		}
		requests = append(requests, call(subjectRecords, "subject", ids[0].values[0], "variable", t.variable))
	}
	return requests, nil
}

// checkRequests runs a check, or counts among its rows if the question narrows them.
func (r *Router) checkRequests(ctx context.Context, m match, q terms) ([]request, error) {
	check, rest := sdtm.Check(m.name), m.rest
	dataset, err := r.oneDataset(rest)
	if err != nil {
		return nil, err
	}
	exact := slices.IndexFunc(q, func(t term) bool { return t.exact && t.is("start", "end", "studyday", "key") })
	if dataset == "" && exact >= 0 {
		dataset, _ = r.oneDataset(terms{{concept: "dataset", domain: q[exact].domain}})
	}
	found, err := r.study.outcome(ctx, check, dataset)
	if err != nil {
		return nil, err
	}
	found.Counts = slices.DeleteFunc(found.Counts, func(c sdtm.Count) bool { return c.Undecided })
	if exact >= 0 && q[exact].is("studyday") && slices.ContainsFunc(found.Findings(), func(c sdtm.Count) bool {
		return slices.ContainsFunc(c.Variables, func(v string) bool { return conceptOf(v) == "studyday" && v != q[exact].variable })
	}) {
		return nil, cannot(q[exact]) // the count is of all the dataset's study days
	}
	head := q.head()
	filters := rest.without("howmany", "list", "any", "dataset", "rows", "case", "subject", "distinct")
	onePerSubject := !slices.ContainsFunc(found.Counts, func(c sdtm.Count) bool { return c.Value > 0 && c.Source != "DM" && c.Source != "ADSL" })
	otherUnit := head.is("subject") && check.Unit() != sdtm.PerSubject && !onePerSubject ||
		head.is("rows", "dataset") && check.Unit() != sdtm.PerRow && !onePerSubject && q.has("howmany")
	switch {
	case len(filters) == 0 && !otherUnit, len(found.Counts) == 0:
		return []request{call(runCheck, "check", check.String(), "dataset", dataset)}, nil
	case check.Unit() == sdtm.PerVariable, rest.has("not", "non"):
		return nil, cannot(slices.Concat(filters, q.only("subject", "rows"))...)
	}
	counts := found.Counts
	if len(counts) > 1 {
		counts = slices.DeleteFunc(counts, func(c sdtm.Count) bool { return c.Value == 0 })
	}
	if len(counts) == 0 { // there is nothing to narrow
		return []request{call(runCheck, "check", check.String(), "dataset", dataset)}, nil
	}
	if head.is("subject") && !rest.has("subject") {
		rest = append(rest, head)
	}
	var requests []request
	for _, count := range counts {
		more, err := r.counting(rest, &count)
		if err != nil {
			return nil, err
		}
		requests = append(requests, more...)
	}
	return requests, nil
}
