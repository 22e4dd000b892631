package router

import (
	"slices"
	"strconv"
)

// joinPhrases makes one term of several that say one thing.
func joinPhrases(q terms, v vocabulary) terms {
	for _, join := range []func(terms, int) terms{postposition, pairs, everyone, v.siteAfter, comparison, absence, reason} {
		for i := 0; i < len(q); i++ {
			q = join(q, i)
		}
	}
	if q.at(len(q)-1, "mean") && !q.has("variable") { // "what does … mean"
		q[len(q)-1].concept = "plan"
	}
	if i := q.index("define"); i >= 0 {
		q[i].concept = "list"
		if len(q) > 1 && q[1].typed == q[len(q)-1].typed && !q.has("wrong", "those", "id", "dataset") || len(q) == 3 && q.at(1, "emergent", "serious") {
			q[i].concept = "plan"
		}
	}
	return q
}

// merged puts t in place of the terms from one index up to another.
func (q terms) merged(from, to int, t term) terms {
	var words []word
	for _, part := range q[from:to] {
		words = append(words, word{typed: part.typed})
	}
	t.typed, t.linked = typedOf(slices.Compact(words)), q[from].linked
	return slices.Replace(q, from, to, t)
}

// postposition gives "首次给药日期之前" the order of "before the first dose's date".
func postposition(q terms, i int) terms {
	if !q.at(i, "before<", "after<") || i == 0 {
		return q
	}
	t, object := q[i], i-1
	if object > 0 && q.at(object, "date") {
		object--
	}
	t.concept = t.concept[:len(t.concept)-1]
	return slices.Insert(slices.Delete(q, i, i+1), object, t)
}

func pairs(q terms, i int) terms {
	next := i+1 < len(q) && !q[i+1].linked
	switch {
	case q.at(i, "not", "non") && q.at(i+1, "right"):
		return q.merged(i, i+2, term{concept: "wrong"})
	case q.at(i, "not") && q.at(i+1, "value") && q.at(i+2, "right"):
		return q.merged(i, i+3, term{concept: "wrong"})
	case q.at(i, "subject") && q.at(i+1, "id"), q.at(i, "datasets") && q.at(i+1, "dataset") && next:
		return q.merged(i, i+2, q[i+1])
	case q.at(i, "dataset") && q.at(i+1, "datasets") && next,
		q.at(i, "id") && q.at(i+1, "subject") && next,
		q.at(i, "variable") && q.at(i+1, "variables") && next,
		q.at(i, "top") && q.at(i+1, "number"),
		q.at(i, "randomised", "screened", "enrolled") && q.at(i+1, "population") && next,
		q.at(i, "completed") && q.at(i+1, "completed"):
		return q.merged(i, i+2, q[i])
	case q.at(i, "those") && q[i].typed == "that" && q.at(i-1, "subject", "rows", "dataset", "case", "any", "check", "variable", "date") && !q[i].linked && i+1 < len(q):
		q[i+1].linked = true // "events that started"
		return slices.Delete(q, i, i+1)
	case q.at(i, "list") && q[i].typed == "who" && q.at(i-1, "subject", "where") && i+2 < len(q):
		q[i+2].linked = true // "subjects who died"
		return slices.Delete(q, i, i+2)
	}
	return q
}

// everyone reads "Is every subject of AE in DM?" as "Is any subject of AE not in DM?".
func everyone(q terms, i int) terms {
	last := len(q) - 1
	for q.at(last, "rows", "any", "every") {
		last--
	}
	plain := len(q.without("every", "any", "subject", "dataset", "rows")) == 0
	if !q.at(i, "every") || !plain || !q.has("subject") || !q.at(last, "dataset") {
		return q
	}
	q[i].concept = "any"
	return slices.Insert(q, last, term{typed: q[i].typed, concept: "not"})
}

// siteAfter reads "701 中心", where the value comes first.
func (v vocabulary) siteAfter(q terms, i int) terms {
	if !q.at(i, "number") || !q.at(i+1, "variable") || q[i+1].variable != "SITEID" || !isChinese(q[i+1].typed) {
		return q
	}
	site := q[i+1]
	site.concept, site.operator, site.values = "where", "=", q[i].values
	return q.merged(i, i+2, site)
}

// comparison reads a number with the words around it: "AGE >= 65", "over 65 years
// old", "aged between 65 and 80", "65 岁以上".
func comparison(q terms, i int) terms {
	if !q.at(i, "number") {
		return q
	}
	operators := map[string]string{
		"lt": "<", "le": "<=", "gt": ">", "ge": ">=", "eq": "=", "ne": "!=", "between": "between", "ormore": ">=", "orless": "<=", "under": "<",
	}
	t, age := term{values: q[i].values}, term{domain: "DM", variable: "AGE"}
	var of term
	from, to, relations := i, i+1, 0
	if q.at(i-1, "between") && q.at(to, "and") && q.at(to+1, "number") {
		t.values, to = slices.Concat(t.values, q[to+1].values), to+2
	}
	for from > 0 && from > i-2 && (operators[q[from-1].concept] != "" || q[from-1].is("variable") && of.variable == "") {
		from--
		if q[from].is("variable") {
			of = q[from]
		} else {
			t.operator = operators[q[from].concept]
			relations++
		}
	}
	for q.at(to, "years", "ormore", "orless", "under") {
		if !q.at(to, "years") {
			t.operator = operators[q[to].concept]
			relations++
		}
		if of.variable == "" && (q.at(to, "years") || q[to].typed == "or older" || q[to].typed == "or younger") {
			of = age
		}
		to++
	}
	n, _ := strconv.ParseFloat(t.values[0], 64)
	ofPeople := q.at(from-1, "subject", "howmany") || from > 0 && q[from-1].variable == "SEX"
	if of.variable == "" && relations == 1 && ofPeople && n >= 18 && (to == len(q) || q[to].linked || q.at(to, "death", "completed", "discontinued")) && q[from].typed != "more than" {
		of = age // "subjects over 80"
	}
	if of.variable == "" || relations > 1 || (t.operator == "between") != (len(t.values) == 2) {
		return q
	}
	if t.operator == "" {
		t.operator = "="
	}
	t.concept, t.domain, t.variable, t.exact = "quantity", of.domain, of.variable, of.exact
	return q.merged(from, to, t)
}

// absence reads "a missing end date", "no RFSTDTC", "AESTDTC is partial".
func absence(q terms, i int) terms {
	t, to := term{}, i+1
	switch {
	case q.at(i, "variable"):
		t = q[i]
	case q.at(i, "start") && q.at(to, "date"):
		t = term{variable: "--STDTC"}
	case q.at(i, "end") && q.at(to, "date"):
		t = term{variable: "--ENDTC"}
	default:
		return q
	}
	if q.at(to, "date", "value") {
		to++
	}
	from, state := i, to
	switch {
	case q.at(to, "missing", "empty", "partial"):
		to++
	case q.at(i-1, "missing", "empty", "partial"), q.at(i-1, "not") && t.concept != "subject" && (to == len(q) || q.at(to, "dataset", "subject", "rows", "howmany")):
		from, state = i-1, i-1
	default:
		return q
	}
	t.concept, t.operator = "where", "missing"
	if q.at(state, "partial") {
		t.operator = "partial"
	}
	return q.merged(from, to, t)
}

// reason reads why subjects left: "discontinued because of an adverse event".
func reason(q terms, i int) terms {
	left := q.index("discontinued")
	switch {
	case left < 0:
		return q
	case q.at(i, "why") && !q.has("finding", "wrong"):
		return slices.Replace(q, i, i+1, term{concept: "by"}, term{typed: q[i].typed, concept: "variable", domain: "DS", variable: "DSDECOD"})
	case !q.at(i, "because") || i+1 == len(q):
		return q
	}
	cause := term{concept: "left", domain: "DS", variable: "DSDECOD", operator: "="}
	next := q[i+1]
	inDS := slices.IndexFunc(next.places, func(p place) bool { return p.variable == "DSDECOD" })
	switch {
	case next.concept == "dataset" && next.domain == "AE":
		cause.values = []string{"ADVERSE EVENT"}
	case next.concept == "death":
		cause.values = []string{"DEATH"}
	case inDS >= 0:
		cause.values = []string{next.places[inDS].value}
	case next.variable == "DSDECOD" && next.values != nil:
		cause.values = next.values
	default:
		return q
	}
	q = q.merged(i, i+2, cause)
	q[i].linked = true
	return q.without("discontinued")
}

// withHead marks the noun that is counted: the one that "how many" leads to, or in
// Chinese order the last one before it.
func (q terms) withHead() terms {
	nouns := []string{"subject", "rows", "case", "dataset", "variable"}
	q = slices.Clone(q)
	ask := q.index("howmany")
	if ask < 0 {
		ask = q.index("list", "any")
	}
	head := -1
	for i := ask + 1; i < len(q) && (!q[i].linked || i == ask+1 && !q.at(ask, "howmany")) && !q.at(i, "and", "not", "by", "those", "top", "took"); i++ {
		switch {
		case !q[i].is(nouns...) || q.at(i, "start", "end", "studyday", "key", "consent"):
		case head < 0, q.at(head, "rows", "case") && q.at(i, "subject", "dataset"), q.at(head, "dataset") && q.at(i, "subject"),
			q.at(head, "variable") && !q.at(i, "variable"):
			head = i
		case q.at(head, "subject") && q.at(i, "rows", "dataset") && !q[i].exact:
			q[head].concept = "case" // "patient visits" may be either
		}
	}
	if head < 0 && q.at(ask, "any") { // "有没有不在 DM 中的受试者"
		head = q.index("subject")
	}
	closes := ask >= 0 && (isChinese(q[ask].typed) || q[ask].typed == "count" || ask == len(q)-1)
	for i := ask - 1; head < 0 && closes && i >= 0; i-- {
		if q.at(i, "subject", "rows", "case") || q.at(i, "dataset") && !(q[i].exact && q.has("where")) || i == ask-1 && q.at(i, "variable") && !q.has("by") {
			head = i
		}
	}
	if head >= 0 {
		q[head].head = true
	}
	return q
}

// head returns the noun that is counted, or a zero term.
func (q terms) head() term {
	for _, t := range q {
		if t.head {
			return t
		}
	}
	return term{}
}

func (q terms) withoutHead() terms {
	q = slices.Clone(q)
	for i := range q {
		q[i].head = false
	}
	return q
}
