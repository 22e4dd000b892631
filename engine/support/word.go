package support

import (
	"hash/fnv"
	"unicode"

	"groundlab/engine/internal/words"
)

type kind uint8

const (
	plain kind = iota
	name
	number
	month
	measure   // a number's unit, or a rank such as "third"
	character // of Chinese
	negator
	filler  // says nothing that could be checked
	pointer // a filler, such as "passage", after which a number is no fact
	turn    // a filler, such as "but", that ends a negation's reach
)

// negationReach is how many words after "not" it denies, within a clause.
const negationReach = 3

// key stands for a string, and is quicker to look up. It is its 64-bit FNV hash, or 0 for none.
type key uint64

func keyOf(s string) key {
	hash := fnv.New64a()
	hash.Write([]byte(s))
	return key(hash.Sum64())
}

// word is a word that matters: neither filler nor punctuation.
type word struct {
	Span
	// key is the stem, or the number's value.
	key key
	// forms, if it has any, are what a word is looked up by, and either will do.
	// Chinese marks no words, and one character turns up anywhere, so its forms are
	// its pairs with its neighbours. Under "in millions", 5 is 5 and 5,000,000.
	forms [2]key
	// denied counts the words since a negator, or is 0 beyond its reach.
	denied int8
	kind   kind
	// sign marks a unit such as $ or %, which may be changed but is never missed.
	sign bool
}

var weights = [...]float64{plain: 1, name: 2, number: 3, month: 2, measure: 1, character: 0.5, negator: 0}

func (w word) weight() float64 {
	if w.sign {
		return 0
	}
	return weights[w.kind]
}

func (w word) in(has func(key) bool) bool {
	if w.forms[0] == 0 && w.forms[1] == 0 {
		return has(w.key)
	}
	return has(w.forms[0]) || has(w.forms[1])
}

type vocabulary map[key]bool

func vocabularyOf(words []word) vocabulary {
	v := make(vocabulary, len(words))
	for _, w := range words {
		v[w.key] = true
		if w.forms[1] != 0 {
			v[w.forms[1]] = true
		}
	}
	return v
}

func (v vocabulary) has(k key) bool { return k != 0 && v[k] }

// distinct keeps the first of each word that has a weight.
func distinct(words []word) []word {
	kept, seen := make([]word, 0, len(words)), make(map[key]bool, len(words))
	for _, w := range words {
		if w.weight() > 0 && !seen[w.key] {
			kept = append(kept, w)
			seen[w.key] = true
		}
	}
	return kept
}

// Length counts a text's words, and each Chinese character as one.
func Length(text string) (n int) {
	between := true
	for _, r := range text {
		if words.IsHan(r) || between && !unicode.IsSpace(r) {
			n++
		}
		between = words.IsHan(r) || unicode.IsSpace(r)
	}
	return n
}
