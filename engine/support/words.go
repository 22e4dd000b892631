package support

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

type kind uint8

const (
	plain kind = iota
	name
	number
	measure   // a number's unit, or a rank such as "third"
	character // of Chinese
	negator
	filler  // says nothing that could be checked
	pointer // a filler, such as "passage", after which a number is no fact
	turn    // a filler, such as "but", that ends a negation's reach
)

// negationReach is how many words after "not" it denies, within a clause.
const negationReach = 3

// word is a word that matters: neither filler nor punctuation.
type word struct {
	Span
	// key is the stem, or the number's value.
	key string
	// withPrevious and withNext are the pairs that a Chinese character is in.
	withPrevious, withNext string
	// denied counts the words since a negator, or is 0 beyond its reach.
	denied int8
	kind   kind
}

func (w word) weight() float64 {
	return [...]float64{plain: 1, name: 2, number: 3, measure: 1, character: 0.5, negator: 0}[w.kind]
}

// in looks a word up. Chinese marks no words, and one character turns up
// anywhere, so there it takes the character beside one of its neighbours.
func (w word) in(has func(string) bool) bool {
	if w.withPrevious == "" && w.withNext == "" {
		return has(w.key)
	}
	return has(w.withPrevious) || has(w.withNext)
}

type vocabulary map[string]bool

func vocabularyOf(words []word) vocabulary {
	v := make(vocabulary, len(words))
	for _, w := range words {
		v[w.key], v[w.withNext] = true, true
	}
	return v
}

func (v vocabulary) has(key string) bool { return key != "" && v[key] }

// distinct keeps the first of each word that has a weight.
func distinct(words []word) []word {
	kept, seen := make([]word, 0, len(words)), map[string]bool{}
	for _, w := range words {
		if w.weight() > 0 && !seen[w.key] {
			kept = append(kept, w)
			seen[w.key] = true
		}
	}
	return kept
}

// scanner cuts a sentence into words.
type scanner struct {
	text  string
	words []word
	// started says that some word, if only filler, has been read.
	started bool
	// pointing says that a number here would name a passage or a step.
	pointing bool
	// denied is what the next word's field of that name will be.
	denied int8
}

func scan(text string) []word {
	s := scanner{text: text, words: make([]word, 0, len(text)/8+2)}
	for at := 0; at < len(text); {
		r, size := utf8.DecodeRuneInString(text[at:])
		switch {
		case r == ' ':
			at++
		case isDigit(r):
			at = s.figure(at)
		case isChinese(r):
			at = s.chinese(at)
		case unicode.IsLetter(r):
			at = s.spelled(at)
		default:
			if strings.ContainsRune(",;:.()—，；：。（）", r) {
				s.denied = 0
			}
			at += size
		}
	}
	return s.words
}

// Length counts a text's words, and each Chinese character as one.
func Length(text string) (n int) {
	between := true
	for _, r := range text {
		if isChinese(r) || between && !unicode.IsSpace(r) {
			n++
		}
		between = isChinese(r) || unicode.IsSpace(r)
	}
	return n
}

func isChinese(r rune) bool { return r >= 0x2E80 && unicode.Is(unicode.Han, r) }

// add takes in the word from start to end, and returns its end.
func (s *scanner) add(start, end int, k kind, key string) int {
	s.started = true
	s.pointing = k == pointer || s.pointing && key == "and"
	switch k {
	case filler, pointer:
	case turn:
		s.denied = 0
	case negator:
		s.words = append(s.words, word{Span: Span{start, end}, kind: negator})
		s.denied = 1
	default:
		s.words = append(s.words, word{Span: Span{start, end}, kind: k, key: key, denied: s.denied})
		if s.denied > 0 {
			s.denied = (s.denied + 1) % (negationReach + 1)
		}
	}
	return end
}

// spelled reads a word of any script that has spaces.
func (s *scanner) spelled(start int) int {
	end := start + lettersAt(s.text[start:])
	spelling, rest := s.text[start:end], s.text[end:]
	key := strings.ToLower(spelling)
	ending := contraction(rest)
	k, listed := lexicon()[key]
	switch {
	case k == measure:
		key = strconv.Itoa(1 + slices.Index(strings.Fields(ordinals), key))
	case !listed && deniesByPrefix(key):
		return s.denyOne(start, end)
	case strings.HasSuffix(key, "n") && strings.HasSuffix(strings.ToLower(ending), "t"):
		k = negator
	case key == "rather" && strings.HasPrefix(rest, " than"), key == "instead" && strings.HasPrefix(rest, " of"):
		k = negator
	case key == "not" && (strings.HasPrefix(rest, " only") || strings.HasPrefix(rest, " just")):
		k = filler
	case k == number:
		return s.spelledNumber(start, end, key)
	case !listed && key != spelling && (s.started || isSubject(rest)):
		k = name
	}
	if k == plain || k == name {
		key = stem(unaccented(key))
	}
	return s.add(start, end+len(ending), k, key)
}

// deniesByPrefix tells "unsafe" from "uncle", "under" and "union".
func deniesByPrefix(word string) bool {
	return len(word) > len("uncle") && strings.HasPrefix(word, "un") && !strings.HasPrefix(word, "under") && !strings.HasPrefix(word, "uni")
}

// denyOne reads "unsafe" as "not safe", with a reach of that one word.
func (s *scanner) denyOne(start, end int) int {
	denied := s.denied
	rest := s.add(start, start+len("un"), negator, "")
	s.add(rest, end, plain, stem(unaccented(strings.ToLower(s.text[rest:end]))))
	s.denied = denied
	return end
}

func unaccented(word string) string {
	if utf8.RuneCountInString(word) == len(word) {
		return word
	}
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return r
	}, norm.NFD.String(word))
}

func lettersAt(text string) int {
	for i, r := range text {
		if isChinese(r) || !unicode.IsLetter(r) && (r < utf8.RuneSelf || !unicode.IsMark(r)) {
			return i
		}
	}
	return len(text)
}

// contraction returns an ending such as 's or 't at the start of rest, or "".
func contraction(rest string) string {
	for _, mark := range []string{"'", "’"} {
		if after, found := strings.CutPrefix(rest, mark); found && 0 < lettersAt(after) && lettersAt(after) <= 2 {
			return rest[:len(mark)+lettersAt(after)]
		}
	}
	return ""
}

// isSubject tells by what follows whether a sentence's first word is a name,
// since its capital does not.
func isSubject(rest string) bool {
	after := strings.TrimPrefix(rest, " ")
	next := after[:lettersAt(after)]
	return next != strings.ToLower(next) || next == "is" || next == "was" || next == "has" || strings.HasSuffix(next, "ed")
}

// stem cuts one ending and keeps six letters, so that "operates" finds "operation".
func stem(word string) string {
	for _, ending := range []string{"ing", "ied", "ies", "ed", "es", "ly", "s", "e", "y"} {
		if len(word) >= len(ending)+3 && strings.HasSuffix(word, ending) {
			word = word[:len(word)-len(ending)]
			break
		}
	}
	if n := len(word); n > 3 && word[n-1] == word[n-2] && word[n-1] < utf8.RuneSelf { // as in "stopped"
		word = word[:n-1]
	}
	letters := 0
	for i := range word {
		if letters == 6 {
			return word[:i]
		}
		letters++
	}
	return word
}

// chinese reads one character, or a listed word or a numeral that starts there.
func (s *scanner) chinese(start int) int {
	_, size := utf8.DecodeRuneInString(s.text[start:])
	for _, length := range []int{2 * size, size} {
		end := min(start+length, len(s.text))
		k, listed := lexicon()[s.text[start:end]]
		switch {
		case listed && k == number:
			return s.chineseNumber(start)
		case listed:
			return s.add(start, end, k, "")
		}
	}
	key := s.text[start : start+size]
	pair := ""
	if previous := s.neighbour(start); previous != nil {
		pair = previous.key + key
		previous.withNext = pair
	}
	s.add(start, start+size, character, key)
	s.words[len(s.words)-1].withPrevious = pair
	return start + size
}

// neighbour returns the character that ends at a place, or nil. It looks past a
// negator, so that dropping one makes no new pair.
func (s *scanner) neighbour(at int) *word {
	last := len(s.words) - 1
	if last > 0 && s.words[last].kind == negator && s.words[last].End == at {
		at = s.words[last].Start
		last--
	}
	if last < 0 || s.words[last].kind != character || s.words[last].End != at {
		return nil
	}
	return &s.words[last]
}
