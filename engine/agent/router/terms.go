package router

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// term is a phrase of a question, with its meaning.
type term struct {
	typed string
	// concept is one of those in words.txt, or else id, number or unknown.
	concept string
	// domain is that of a dataset, or the one where a variable is at home.
	domain string
	// variable may hold several names with slashes, and -- for a domain's prefix.
	variable string
	// operator and values make the variable a condition.
	operator string
	values   []string
	// places are where the study has this phrase as a value, the likeliest first.
	places []place

	// exact says that a dataset or a variable was called by its own name.
	exact bool
	// linked says that a word such as "in" or "have" stands before it.
	linked bool
	// head marks the noun that is counted.
	head bool
}

type place struct{ dataset, variable, value string }

const unknown = "unknown"

// is reports whether the term has one of the concepts. "where" stands for every
// condition, and "variable" for every variable without one.
func (t term) is(concepts ...string) bool {
	return slices.Contains(concepts, t.concept) ||
		t.isCondition() && slices.Contains(concepts, "where") ||
		t.variable != "" && t.operator == "" && slices.Contains(concepts, "variable")
}

func (t term) isCondition() bool { return t.operator != "" && t.concept != "id" }

// terms are a question, as far as it was understood.
type terms []term

func (q terms) index(concepts ...string) int {
	return slices.IndexFunc(q, func(t term) bool { return t.is(concepts...) })
}

func (q terms) has(concepts ...string) bool { return q.index(concepts...) >= 0 }

// at reports whether there is a term at i, with one of the concepts.
func (q terms) at(i int, concepts ...string) bool {
	return 0 <= i && i < len(q) && q[i].is(concepts...)
}

func (q terms) only(concepts ...string) terms {
	return slices.DeleteFunc(slices.Clone(q), func(t term) bool { return !t.is(concepts...) })
}

func (q terms) without(concepts ...string) terms {
	return slices.DeleteFunc(slices.Clone(q), func(t term) bool { return t.is(concepts...) })
}

// vocabulary is what a study adds to the lexicon: names and values.
type vocabulary struct {
	// tables have the likeliest to be meant first.
	tables sheets
	values map[string][]place
}

func newVocabulary(tables sheets) vocabulary {
	const mostValues = 20_000 // more are free text
	v := vocabulary{tables, map[string][]place{}}
	for _, t := range v.tables {
		for _, name := range strings.Fields("ARM RACE ETHNIC COUNTRY --DECOD --TRT --TERM --BODSYS --OUT --REL --ACN --TEST --TESTCD --CAT --ROUTE VISIT") {
			column := t.Column(prefixed(name, t))
			if column == nil || len(column.Values()) > mostValues {
				continue
			}
			for _, value := range column.Values() {
				if key := keyOf(split(value)); len(key) > 2 && strings.ContainsFunc(key, unicode.IsLetter) {
					v.values[key] = append(v.values[key], place{t.Name, column.Name, value})
				}
			}
		}
	}
	return v
}

// prefixed puts a table's prefix in place of --. ADAE keeps AE's.
func prefixed(variable string, t sheet) string {
	return strings.Replace(variable, "--", t.Domain[max(0, len(t.Domain)-2):], 1)
}

// read gives each phrase of a question its meaning, and leaves out those that
// say nothing. A word that it does not know stays, as unknown.
func (v vocabulary) read(question string) terms {
	var q terms
	words, linked := split(question), false
	for len(words) > 0 {
		meaning, n := v.meaning(words, q.at(len(q)-1, "subject"))
		for _, t := range meaning {
			t.typed, t.linked = typedOf(words[:n]), linked
			switch {
			case t.concept == "~":
				linked = true
			case t.concept == "-":
			case t.concept == unknown && !linked && q.at(len(q)-1, unknown):
				q[len(q)-1].typed = typedOf([]word{{typed: q[len(q)-1].typed}, {typed: t.typed}})
			default:
				q, linked = append(q, t), false
			}
		}
		words = words[n:]
	}
	return joinPhrases(q, v)
}

// meaning reads the first phrase of words, and says how many words it has.
func (v vocabulary) meaning(words []word, afterSubject bool) ([]term, int) {
	meaning, n := longest(lexicon(), words)
	meaning = slices.Clone(meaning)
	places, size := longest(v.values, words)
	named, isName := v.name(words[0].typed, n > 0)
	id, isID := v.subject(words[0].typed, afterSubject && n == 0)
	_, notNumber := strconv.ParseFloat(words[0].typed, 64)
	switch {
	case isID && n <= 1:
		return []term{id}, 1
	case isName && n <= 1 && size <= 1:
		meaning, n = []term{named}, 1
	case size > n:
		return []term{valueTerm(places)}, size
	case n > 0 && meaning[0].concept[0] == '\'':
		return []term{v.translated(meaning[0].concept[1:], places)}, n
	case n > 0:
	case notNumber == nil && strings.Trim(words[0].typed, "0123456789.-") == "":
		return []term{{concept: "number", values: []string{words[0].typed}}}, 1
	default:
		return []term{{concept: unknown}}, 1
	}
	last := &meaning[len(meaning)-1]
	if last.is("variable") {
		n += v.readValue(last, words[n:])
	}
	return meaning, n
}

func valueTerm(places []place) term {
	return term{concept: "where", variable: places[0].variable, operator: "=", places: places}
}

// translated is the value of that English name, or else the one that was typed.
func (v vocabulary) translated(english string, typed []place) term {
	places := slices.Concat(v.values[keyOf(split(english))], typed)
	if len(places) == 0 {
		return term{concept: unknown}
	}
	return valueTerm(places)
}

// name reads the name of a dataset or a variable. One that is also a common word,
// such as IS or AGE, counts only as a dataset's, and in capitals.
func (v vocabulary) name(typed string, common bool) (term, bool) {
	t, isDataset := v.tables.named(typed)
	switch {
	case isDataset && (!common || typed == t.Name):
		return term{concept: "dataset", domain: t.Name, exact: true}, true
	case common:
		return term{}, false
	}
	for _, t := range v.tables {
		if column := t.Column(typed); column != nil {
			return term{concept: conceptOf(column.Name), domain: t.Domain, variable: column.Name, exact: true}, true
		}
	}
	isDomain := len(typed) == 2 && strings.Trim(typed, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") == ""
	return term{concept: "dataset", domain: typed, exact: true}, isDomain
}

// conceptOf says what a variable is to the checks.
func conceptOf(variable string) string {
	switch rest := variable[min(2, len(variable)):]; {
	case variable == "USUBJID":
		return "subject"
	case variable == "RFICDTC":
		return "consent"
	case strings.HasPrefix(variable, "RF"):
	case rest == "STDTC":
		return "start"
	case rest == "ENDTC":
		return "end"
	case rest == "STDY", rest == "ENDY", rest == "DY":
		return "studyday"
	case rest == "SEQ":
		return "key"
	}
	return "variable"
}

// subject reads a USUBJID or, after a word such as "subject", a SUBJID that only
// one subject has.
func (v vocabulary) subject(typed string, announced bool) (term, bool) {
	if !announced && (!strings.ContainsAny(typed, "0123456789") || strings.Trim(typed, "0123456789") == "") {
		return term{}, false
	}
	same := func(value string) bool { return strings.EqualFold(strings.TrimSpace(value), typed) }
	var ids []string
	for _, t := range v.tables {
		if column := t.Column("USUBJID"); column != nil && ids == nil {
			if i := slices.IndexFunc(column.Values(), same); i >= 0 {
				ids = []string{column.Values()[i]}
			}
		}
	}
	if dm, found := v.tables.single("DM"); ids == nil && announced && found && dm.has("SUBJID", "USUBJID") {
		short, long := dm.Column("SUBJID"), dm.Column("USUBJID")
		for row := range dm.Rows {
			if same(short.Text(row)) && !slices.Contains(ids, long.Text(row)) {
				ids = append(ids, long.Text(row))
			}
		}
	}
	return term{concept: "id", variable: "USUBJID", operator: "=", values: ids}, len(ids) == 1
}

// readValue makes a condition of a variable that one of its own values follows, as
// in "AESER is Y" or "site 701". It says how many words that took. Quantities are
// left to [joinPhrases].
func (v vocabulary) readValue(t *term, words []word) int {
	_, skip := longest(map[string]bool{"=": true, "==": true, "is": true, "was": true, "of": true, "equal": true, "equal to": true, "为": true, "是": true, "等 于": true}, words)
	values := map[string]string{}
	for _, table := range v.tables {
		if column := columnOf(*t, table); column != nil && !isQuantity(column) {
			for _, value := range column.Values()[1:] {
				values[keyOf(split(value))] = value
			}
		}
	}
	value, n := longest(values, words[skip:])
	if _, common := longest(lexicon(), words[skip:]); n == 0 || common > n {
		return 0
	}
	t.concept, t.operator, t.values = "where", "=", []string{value}
	if t.variable == "USUBJID" {
		t.concept = "id"
	}
	return skip + n
}
