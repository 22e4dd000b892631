// Package search finds the passages that answer a query.
//
// [Index] ranks documents by BM25, as the retriever of a RAG system does, and
// [Cosines] by their embeddings.
// [RuleBase] looks up the sections of a Markdown document, with scores on a
// fixed scale so that a threshold can say "nothing here answers that".
package search

import (
	"unicode/utf8"

	"groundlab/engine/internal/words"
)

// Tokenizer cuts text into the terms that an [Index] matches.
type Tokenizer struct {
	// KeepInitials keeps words of one character. Many search tools drop them,
	// and so cannot tell Mira J. Okafen from Mira T. Okafen.
	KeepInitials bool
	// Snowball stems English words by Porter's second algorithm, as search engines
	// do. Otherwise one suffix is cut, which parts "class" from "classes".
	Snowball bool
}

// Token is one word of a text.
type Token struct {
	Word string // in lower case and without accents
	Term string // what is searched for: the word's stem, or "" if it is dropped
}

// Tokens returns the words of text in order, the dropped ones included.
//
// A word is a run of letters and digits. Chinese, Japanese and Thai put no
// spaces between words, so there each character and each adjacent pair is one.
func (t Tokenizer) Tokens(text string) []Token {
	var tokens []Token
	t.scan(text, t.stem, func(word, term string, _ termKind) { tokens = append(tokens, Token{word, term}) })
	return tokens
}

// Terms returns what an index keeps of text.
func (t Tokenizer) Terms(text string) []string {
	terms := make([]string, 0, 8)
	t.scan(text, t.stem, func(_, term string, _ termKind) {
		if term != "" {
			terms = append(terms, term)
		}
	})
	return terms
}

type termKind int

const (
	wordTerm      termKind = iota
	characterTerm          // of a script with no spaces
	pairTerm               // of such characters; it comes just before its second
)

// cutPair splits a term that is a pair of characters.
func cutPair(term string) (first, second string, isPair bool) {
	r, size := utf8.DecodeRuneInString(term)
	return term[:size], term[size:], size < len(term) && words.ClassOf(r) == words.Character
}

func (t Tokenizer) scan(text string, stem func(string) string, emit func(word, term string, kind termKind)) {
	text = words.Fold(text)
	var previous words.Token
	for token := range words.Tokens(text) {
		switch {
		case token.Class == words.Character:
			if previous.Class == words.Character && previous.End() == token.Start {
				pair := text[previous.Start:token.End()]
				emit(pair, pair, pairTerm)
			}
			emit(token.Text, token.Text, characterTerm)
		case token.Class != words.Word:
		case t.KeepInitials || len(token.Text) > utf8.UTFMax || utf8.RuneCountInString(token.Text) > 1:
			emit(token.Text, stem(token.Text), wordTerm)
		default:
			emit(token.Text, "", wordTerm)
		}
		previous = token
	}
}

func (t Tokenizer) stem(word string) string {
	if t.Snowball {
		return words.Stem(word)
	}
	return stem(word)
}

// stem is the reference program's stemmer. It cuts one English suffix, so that "receive"
// matches "received", and leaves at least three bytes, which spares "was" and "the".
func stem(word string) string {
	n := len(word)
	if n < 4 {
		return word
	}
	switch word[n-1] {
	case 'g':
		if n >= 6 && word[n-3:] == "ing" {
			return word[:n-3]
		}
	case 'd':
		if n >= 5 && word[n-2] == 'e' {
			return word[:n-2]
		}
	case 's':
		if n >= 5 && word[n-2] == 'e' {
			return word[:n-2]
		}
		return word[:n-1]
	case 'e':
		return word[:n-1]
	}
	return word
}
