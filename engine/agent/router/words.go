package router

import (
	_ "embed"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

//go:embed words.txt
var wordsFile string

// word is a word as it was typed, and as it is looked up.
type word struct{ typed, key string }

// split cuts a question into words. Each Chinese character is one, and so is each
// symbol but plain punctuation. Marks inside an id or a number belong to it.
func split(s string) []word {
	const signs, punctuation = "<>=!^", ` ,.?!;:'"()[]/_-。、“”‘’《》「」【】—–…·` + "`"
	runes := []rune(norm.NFKC.String(s))
	latin := func(i int) bool {
		return 0 <= i && i < len(runes) && (unicode.IsLetter(runes[i]) || unicode.IsDigit(runes[i])) && !unicode.Is(unicode.Han, runes[i])
	}
	digit := func(i int) bool { return 0 <= i && i < len(runes) && unicode.IsDigit(runes[i]) }
	var words []word
	for i := 0; i < len(runes); {
		start := i
		switch {
		case latin(i), strings.ContainsRune("-.", runes[i]) && digit(i+1) && !latin(i-1):
			i++
			for latin(i) || i < len(runes) && strings.ContainsRune("-_./", runes[i]) && latin(i+1) && (digit(i-1) || digit(i+1)) {
				i++
			}
		case strings.ContainsRune(signs, runes[i]):
			for i < len(runes) && strings.ContainsRune(signs, runes[i]) {
				i++
			}
		default:
			i++
		}
		typed := string(runes[start:i])
		if strings.TrimSpace(strings.Trim(typed, punctuation)) != "" {
			words = append(words, word{typed, singular(strings.ToLower(typed))})
		}
	}
	return words
}

func singular(word string) string {
	if len(word) <= 3 || strings.HasSuffix(word, "ss") || word == "means" || word == "does" {
		return word
	}
	return strings.TrimSuffix(word, "s")
}

// keyOf is what a phrase is looked up by.
func keyOf(words []word) string {
	keys := make([]string, len(words))
	for i, w := range words {
		keys[i] = w.key
	}
	return strings.Join(keys, " ")
}

// typedOf puts words together again.
func typedOf(words []word) string {
	var b strings.Builder
	for i, w := range words {
		if i > 0 && !(isChinese(w.typed) && isChinese(words[i-1].typed)) {
			b.WriteByte(' ')
		}
		b.WriteString(w.typed)
	}
	return b.String()
}

func isChinese(s string) bool {
	return strings.ContainsFunc(s, func(r rune) bool { return unicode.Is(unicode.Han, r) })
}

// longestPhrase bounds the words of a phrase or a value.
const longestPhrase = 12

// longest finds the longest phrase of a table that words start with.
func longest[T any](table map[string]T, words []word) (found T, n int) {
	for n = min(len(words), longestPhrase); n > 0; n-- {
		if found, ok := table[keyOf(words[:n])]; ok {
			return found, n
		}
	}
	return found, 0
}

// entries gives the lines of one of the package's files, without its comments.
func entries(file string) []string {
	var lines []string
	for line := range strings.Lines(file) {
		line = strings.TrimSpace(line)
		if line != "" && line[0] != '#' {
			lines = append(lines, line)
		}
	}
	return lines
}

// lexicon gives each phrase of words.txt its meaning.
var lexicon = sync.OnceValue(func() map[string][]term {
	meanings := map[string][]term{}
	for _, line := range entries(wordsFile) {
		meaning, phrases, _ := strings.Cut(line, " = ")
		var terms []term
		for spec := range strings.FieldsSeq(meaning) {
			terms = append(terms, parseTerm(spec))
		}
		for phrase := range strings.SplitSeq(phrases, ", ") {
			meanings[keyOf(split(phrase))] = terms
		}
	}
	return meanings
})

func parseTerm(spec string) term {
	var t term
	spec, values, isCondition := strings.Cut(spec, ":")
	t.concept, spec, _ = strings.Cut(spec, "@")
	t.domain, t.variable, _ = strings.Cut(spec, ".")
	if isCondition {
		t.operator = "="
		for value := range strings.SplitSeq(values, "/") {
			t.values = append(t.values, strings.NewReplacer("_", " ", "|", "/").Replace(value))
		}
	}
	return t
}
