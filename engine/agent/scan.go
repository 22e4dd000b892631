package agent

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"groundlab/engine/internal/words"
	"groundlab/engine/text"
)

type tokenKind int

const (
	// stated is a number or a citation, which needs a label.
	stated tokenKind = iota
	// possible is a number only if a label says so, as "one" and "no" are.
	possible
	labelled
	// settled needs no pairing: a fact quoted with its label, or an unknown id.
	settled
)

type token struct {
	claim
	kind tokenKind
	word string
	// document is the one that is named before a section's number.
	document string
}

type sentence struct {
	from, to int
	tokens   []token
	// pauses are where a clause may end.
	pauses []int
}

// scan cuts a line into sentences, and finds their values and labels.
func (r proseReader) scan(line string) []sentence {
	quoted, ends := r.quotations(line), sentenceEnds(strings.ReplaceAll(line, "\r", " "))
	var sentences []sentence
	var s sentence
	previous := "" // the last Latin word
	for at := r.listNumber(line); at < len(line); {
		tokens, to := r.tokensAt(line, at, previous, quoted)
		s.tokens = append(s.tokens, tokens...)
		piece := line[at:to]
		switch {
		case ends[to]:
			s.to = to
			sentences = append(sentences, s)
			s = sentence{from: to}
		case words.Among(piece, ", ; and but while ， ； 、 和 而"):
			s.pauses = append(s.pauses, at)
		}
		if startsWord(rune(piece[0])) && piece[0] < utf8.RuneSelf {
			previous = piece
		}
		at = to
	}
	s.to = len(line)
	return append(sentences, s)
}

// sentenceEnds finds where a line's sentences end. A label after a full stop belongs to it.
func sentenceEnds(line string) map[int]bool {
	ends, at := map[int]bool{}, 0
	for _, s := range words.Sentences(line) {
		at += strings.Index(line[at:], s) + len(s)
		ends[at] = at < len(line)
	}
	return ends
}

// tokensAt reads the next piece of a line: a quotation, labels, a word or one character.
func (r proseReader) tokensAt(line string, at int, previous string, quoted map[int]quotation) (tokens []token, to int) {
	rest := line[at:]
	if t, ok := quoted[at]; ok {
		return []token{t.token}, t.end
	}
	ids, size := cutLabels(rest)
	for _, id := range ids {
		tokens = append(tokens, token{kind: labelled, claim: claim{ref: Ref{Fact: id}, from: at, to: at + size}})
	}
	if size > 0 {
		return tokens, at + size
	}
	if end := strings.Index(rest, "})"); strings.HasPrefix(rest, `({"`) && end > 0 {
		return nil, at + end // a call's arguments are code, and claim nothing
	}
	for _, name := range r.datasets {
		if strings.ContainsFunc(name, unicode.IsLetter) && wordAt(line, at, name) && strings.ContainsFunc(name, unicode.IsDigit) {
			return nil, at + len(name)
		}
	}
	if t, ok := spelledAt(line, at, previous); ok {
		return []token{t}, t.to
	}
	if strings.HasPrefix(rest, "›") { // a citation by heading, which was not quoted rightly
		heading, _, _ := strings.Cut(rest, " [F")
		return []token{{claim: claim{ref: Ref{Value: Quote(heading)}, from: at, to: at + len(heading)}}}, at + len(heading)
	}
	word := wordStarting(rest)
	if word == "" {
		_, size := utf8.DecodeRuneInString(rest)
		return nil, at + size
	}
	return r.figure(line, at, word, previous), at + len(word)
}

// figure makes a token of a word with a digit in it, unless it is a name that a
// tool gave: a subject's id, or the 701 of SITEID = 701.
func (r proseReader) figure(line string, at int, word, previous string) []token {
	if !strings.ContainsFunc(word, unicode.IsDigit) {
		return nil
	}
	t := token{word: word, claim: claim{ref: Ref{Value: Quote(word)}, from: at, to: at + len(word)}}
	x, isNumber := parseNumber(word)
	hasLabel := startsWithLabel(line[t.to:])
	switch {
	case strings.HasPrefix(word, "§"):
		if isDocument(previous) && strings.HasSuffix(strings.TrimRight(line[:at], " "), previous) {
			t.document, t.from = previous, strings.LastIndex(line[:at], previous)
			t.ref.Value = Cite(previous, strings.TrimPrefix(word, "§"))
		}
	case isNumber:
		t.ref.Value = Value{Kind: Number, Number: x}
		if !hasLabel && isCapitals(previous) && r.seen[previous+" "+word] && len(namedIn(previous, r.datasets)) == 0 {
			return nil
		}
	case r.seen[word]:
		t.kind = possible
	case !hasLabel && strings.Trim(word, "0123456789.") != "": // a section such as 4.1.2 may get its label later
		t.kind = settled
	}
	return []token{t}
}

// quotation is a value, and the end of the words that give it and its label.
type quotation struct {
	token
	end int
}

// copiedFact is what follows the label of a fact that is written as a tool writes it.
var copiedFact = regexp.MustCompile(`^ ([A-Za-z]\w*\.[\w.]+) = [\d.]*\d`)

// quotations finds, by where they start, the facts that a line gives word for
// word: a text or a citation before its label, or a whole fact as a tool wrote it.
func (r proseReader) quotations(line string) map[int]quotation {
	found := map[int]quotation{}
	for at := range len(line) {
		ids, size := cutLabels(line[at:])
		if len(ids) != 1 {
			continue
		}
		fact, exists := r.facts[ids[0]]
		if !exists {
			continue
		}
		whole := withoutMarkup(fact.String())
		if after, ok := strings.CutPrefix(line[at:], whole); ok && wordStarting("0"+after) == "0" {
			to := at + len(whole)
			found[at] = quotation{token{kind: settled, claim: claim{ref: fact.Ref(), from: to - len(withoutMarkup(fact.Value.plain())), to: to}}, to}
			continue
		}
		if other := copiedFact.FindStringSubmatch(line[at+size:]); other != nil && other[1] != fact.Key {
			to := at + size + len(other[0])
			found[at] = quotation{token{kind: settled, claim: claim{ref: Ref{fact.ID, Quote(strings.TrimSpace(other[0]))}, from: at + size, to: to}}, to}
			continue
		}
		before := strings.TrimRight(line[:at], " ")
		for _, lang := range []text.Lang{text.English, text.Chinese} {
			value := withoutMarkup(fact.Value.Message().In(lang))
			start, ok := strings.CutSuffix(before, value)
			if ok && value != "" && fact.Value.Kind != Number && !joinsOn(start) {
				found[len(start)] = quotation{token{kind: settled, claim: claim{ref: fact.Ref(), from: len(start), to: len(before)}}, at + size}
			}
		}
	}
	return found
}
