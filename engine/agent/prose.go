package agent

import (
	"cmp"
	"slices"
	"strings"

	"groundlab/engine/text"
)

// proseReader finds what a line of prose claims, and which fact it gives for each.
type proseReader struct {
	facts    map[int]Fact
	datasets []string
	// seen holds the words of the tools' results, and each pair of neighbours.
	seen map[string]bool
	// item is the number of the last line of a numbered list.
	item *int
}

// claim is a value in a line, from one byte to another, with the fact given for it.
type claim struct {
	ref      Ref
	from, to int
	// others are the datasets that its sentence names in place of the fact's.
	others []string
	// unit is what its sentence says that it counts, if the fact counts the other.
	unit Unit
}

func newProseReader(facts map[int]Fact, steps []Step) proseReader {
	r := proseReader{facts: facts, datasets: datasetsOf(steps), seen: map[string]bool{"ISO 8601": true}, item: new(0)}
	for _, step := range steps {
		if step.Err != nil {
			continue // an error repeats what the model itself sent
		}
		content, previous := strings.ReplaceAll(step.Message().Content, `\n`, " "), ""
		for word, rest := nextWord(content); word != ""; word, rest = nextWord(rest) {
			r.seen[word], r.seen[previous+" "+word] = true, true
			previous = word
		}
	}
	return r
}

// datasetsOf lists the datasets that the steps could read. Steps that no agent
// made, such as a trace's, are known only by their facts.
func datasetsOf(steps []Step) []string {
	var names []string
	for _, step := range steps {
		if step.datasets != nil {
			return step.datasets
		}
		for _, f := range step.Facts {
			names = append(names, f.about()...)
		}
	}
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return name == AllDatasets })
}

// claims reads a line. Positions are those of the line without its markup.
func (r proseReader) claims(line string) []claim {
	line = withoutMarkup(line)
	var claims []claim
	for _, s := range r.scan(line) {
		paired := r.pair(s.tokens)
		for i := range paired {
			paired[i].others, paired[i].unit = r.otherDatasets(line, s, paired, i), r.otherUnit(line, s, paired[i])
		}
		claims = append(claims, paired...)
	}
	return claims
}

// pair gives each run of labels the values that stand last before it, in order.
func (r proseReader) pair(tokens []token) []claim {
	var claims []claim
	var waiting []token
	for i := 0; i < len(tokens); i++ {
		switch t := tokens[i]; t.kind {
		case settled:
			claims = append(claims, t.claim)
		case labelled:
			end := i + 1
			for end < len(tokens) && tokens[end].kind == labelled && tokens[end].from-tokens[end-1].to <= len(", ") {
				end++
			}
			claims, waiting = append(claims, r.credit(waiting, tokens[i:end])...), nil
			i = end - 1
		default:
			waiting = append(waiting, t)
		}
	}
	claims = append(claims, r.credit(waiting, nil)...)
	slices.SortStableFunc(claims, func(a, b claim) int { return cmp.Compare(a.from, b.from) })
	return claims
}

// credit pairs values with labels. A value that is left over names no fact, and a
// label that is left over stands as its own value, which no fact has.
func (r proseReader) credit(waiting, labels []token) []claim {
	values := slices.DeleteFunc(slices.Clone(waiting), func(t token) bool { return t.kind == possible })
	if len(values) == 0 && len(labels) > 0 && len(waiting) > 0 {
		values = waiting[len(waiting)-1:]
	}
	var claims []claim
	if len(labels) == 1 {
		fact := r.facts[labels[0].ref.Fact]
		if n := listed(values, fact.Value); n > 0 {
			claims = append(claims, claim{ref: fact.Ref(), from: values[len(values)-n].from, to: values[len(values)-1].to})
			values, labels = values[:len(values)-n], nil
		}
	}
	unlabelled := max(0, len(values)-len(labels))
	for i, v := range values {
		if i >= unlabelled {
			v.ref.Fact = labels[i-unlabelled].ref.Fact
			if fact, exists := r.facts[v.ref.Fact]; exists && v.stands(fact.Value) {
				v.ref.Value = fact.Value
			}
		}
		claims = append(claims, v.claim)
	}
	for _, label := range labels[len(values)-unlabelled:] {
		label.ref.Value = Quote("[" + label.ref.Label() + "]")
		claims = append(claims, label.claim)
	}
	return claims
}

// listed counts the last values that are items of a list such as "3, 8, 12", in
// its order. Prose may word the list in its own way: "rows 3 and 12".
func listed(values []token, list Value) (n int) {
	if list.Kind != Text {
		return 0
	}
	items := strings.Split(list.Text, ", ")
	for _, v := range slices.Backward(values) {
		at := slices.Index(items, v.word)
		if at < 0 {
			break
		}
		items = items[:at]
		n++
	}
	return n
}

// stands reports whether the token is another way to write v.
func (t token) stands(v Value) bool {
	switch v.Kind {
	case Citation:
		return strings.TrimPrefix(t.word, "§") == v.Section && (t.document == "" || strings.EqualFold(t.document, v.Document))
	case NotFound:
		return t.kind == possible && t.ref.Value == Count(0)
	}
	return false
}

// otherDatasets lists the datasets that are named around a claim, unless one of
// them is its fact's. Where a sentence has several numbers, each has its clause.
func (r proseReader) otherDatasets(line string, s sentence, claims []claim, i int) []string {
	fact := r.facts[claims[i].ref.Fact]
	about := fact.about()
	total := slices.Contains(about, AllDatasets)
	if !total && !slices.ContainsFunc(about, func(name string) bool { return slices.Contains(r.datasets, name) }) {
		return nil
	}
	from, to := s.from, s.to
	for _, pause := range s.pauses {
		if i > 0 && from == s.from && claims[i-1].to <= pause && pause < claims[i].from {
			from = pause
		}
		if i+1 < len(claims) && claims[i].to <= pause && pause < claims[i+1].from {
			to = pause
		}
	}
	named := namedIn(line[from:to], r.datasets)
	if len(named) == 0 && !total {
		from, to = s.from, s.to
		named = namedIn(line[from:to], r.datasets)
	}
	if len(namedIn(line[from:to], about)) > 0 || total && (len(named) > 1 || len(r.datasets) == 1) {
		return nil
	}
	return named
}

// namedIn lists the names that stand in s as words of their own.
func namedIn(s string, names []string) (named []string) {
	for _, name := range names {
		for at := range len(s) {
			if name != "" && wordAt(s, at, name) {
				named = append(named, name)
				break
			}
		}
	}
	return named
}

// statement makes a message of a line, with a [Ref] in place of each claim and its label.
func (r proseReader) statement(line string) text.Message {
	claims, done := r.claims(line), 0
	line = withoutMarkup(line)
	statement := text.M("verbatim", "text", "")
	for _, c := range claims {
		if c.from >= done {
			statement = text.M("agent.prose", "start", statement, "words", withoutLabels(line[done:c.from]), "value", c.ref)
			done = c.to
		}
	}
	return text.M("agent.prose", "start", statement, "words", withoutLabels(line[done:]), "value", "")
}
