package question

import (
	_ "embed"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"groundlab/engine/dataset"
	"groundlab/engine/text"
)

//go:embed forms.txt
var formsFile string

var piece = regexp.MustCompile(`\{[^}]*\}|[^{]+`)

// forms gives each language's rules. A rule has forms, and a form has pieces.
var forms = sync.OnceValue(func() map[text.Lang]map[string][][]string {
	all := map[text.Lang]map[string][][]string{text.English: {}, text.Chinese: {}}
	for line := range strings.Lines(formsFile) {
		columns := strings.Split(line, "|")
		for i, lang := range []text.Lang{text.English, text.Chinese}[:len(columns)-1] {
			if rule, form := strings.TrimSpace(columns[0]), strings.TrimSpace(columns[i+1]); form != "-" {
				all[lang][rule] = append(all[lang][rule], piece.FindAllString(form, -1))
			}
		}
	}
	return all
})

// Reading is one way to read a sentence.
type Reading struct {
	Query
	Lang text.Lang
	// Follows says that it edits the last query, and Recalls that it asks for an earlier answer.
	Follows, Recalls bool

	// scope is the rows that tests go to: the query's own if 0, and else those of Among[scope-1].
	scope int
	// variable is the one being tested, in the dataset that has it.
	variable *dataset.Column
	holder   string
	// inherited are the tests of the last query, which a new one on the same variable replaces.
	inherited []string
	tests     int
	// ranges says that a new limit joins an inherited one from the other side. Users mean either.
	ranges bool
}

// Completion is a way to go on: the whole sentence so far, and the piece that it adds.
type Completion struct{ Text, Piece, Note string }

// reader tries every form on a sentence.
type reader struct {
	*dataset.Study
	last           *Query
	lang           text.Lang
	typed          string
	steps, reached int
	readings       []Reading
	completions    []Completion
}

// Read gives every reading of a sentence, and the ways to go on with it. last is the
// query that a follow-up would edit, or nil. An empty sentence is begun in lang.
func Read(study *dataset.Study, sentence string, last *Query, lang text.Lang) ([]Reading, []Completion) {
	r := &reader{Study: study, last: last, typed: plain(sentence)}
	for _, r.lang = range []text.Lang{lang, map[text.Lang]text.Lang{text.English: text.Chinese, text.Chinese: text.English}[lang]} {
		offered := len(r.completions)
		r.match([]string{"{question}"}, 0, Reading{Lang: r.lang})
		if r.lang != lang && offered > 0 {
			r.completions = r.completions[:offered]
		}
	}
	if r.steps > mostSteps {
		return nil, nil
	}
	return r.readings, r.completions
}

// Unread gives the rest of a sentence from where it leaves every form, or "" if it
// follows none or all of one.
func Unread(study *dataset.Study, sentence string, last *Query, lang text.Lang) string {
	r := &reader{Study: study, last: last, typed: plain(sentence), lang: lang}
	r.match([]string{"{question}"}, 0, Reading{})
	return map[bool]string{true: r.typed[r.reached:]}[r.reached > 0]
}

// mostSteps ends the search of a sentence that is contrived to have very many readings.
const mostSteps = 20_000

var quotes = strings.NewReplacer("“", `"`, "”", `"`, "’", "'", "。", ".", "≥", ">=", "≤", "<=")

func plain(s string) string {
	return strings.Join(strings.Fields(quotes.Replace(width.Fold.String(s))), " ")
}

// skip passes the punctuation between two phrases.
func (r *reader) skip(at int) int {
	return len(r.typed) - len(strings.TrimLeft(r.typed[at:], " ,:?!"))
}

// match reads the rest of the sentence by what is left of a form.
func (r *reader) match(form []string, at int, so Reading) {
	r.steps++
	at = r.skip(at)
	r.reached = max(r.reached, at)
	if r.steps > mostSteps {
		return
	}
	if len(form) == 0 {
		same := func(other Reading) bool { return other.Sentence(text.English) == so.Sentence(text.English) }
		if strings.Trim(r.typed[at:], ".") == "" && r.valid(so) && !slices.ContainsFunc(r.readings, same) {
			r.readings = append(r.readings, so)
		}
		return
	}
	name, isSlot := strings.CutPrefix(strings.TrimSuffix(form[0], "}"), "{")
	next := func(at int, so Reading) { r.match(form[1:], at, so) }
	part, value, sets := strings.Cut(name, "=")
	switch rule := forms()[r.lang][name]; {
	case !isSlot:
		r.phrase(at, strings.Split(name, "/"), "", func(at int) { next(at, so) })
	case sets:
		if so, ok := r.set(so, part, value); ok {
			next(at, so)
		}
	case rule != nil:
		for _, inner := range rule {
			r.match(slices.Concat(inner, form[1:]), at, so)
		}
	default:
		r.slot(name, at, so, next)
	}
}

// phrase goes on after each spelling that the sentence has next. Where the sentence
// ends within one, the first spelling is a way to complete it.
func (r *reader) phrase(at int, spellings []string, note string, next func(at int)) {
	rest, begun, whole := r.typed[at:], false, false
	for _, spelling := range spellings {
		spelling = plain(spelling)
		n := len(spelling)
		if n <= len(rest) && n > 0 && strings.EqualFold(rest[:n], spelling) && !runsOn(spelling, rest[n:]) {
			next(at + n)
			whole = true
			continue
		}
		typed, wanted := strings.ToLower(strings.Trim(rest, `"`)), strings.ToLower(strings.Trim(spelling, `"`))
		begun = begun || strings.HasPrefix(wanted, typed) || len(typed) > 2 && note != "" && strings.Contains(wanted, typed)
	}
	if begun && !whole {
		r.offer(at, spellings[0], note)
	}
}

// runsOn reports that a phrase ends within a word or a number.
func runsOn(phrase, rest string) bool {
	last, _ := utf8.DecodeLastRuneInString(phrase)
	first, size := utf8.DecodeRuneInString(rest)
	if unicode.IsDigit(last) && strings.ContainsRune(".,", first) {
		first, _ = utf8.DecodeRuneInString(rest[size:])
		return unicode.IsDigit(first)
	}
	return inWord(last) && inWord(first)
}

func inWord(c rune) bool {
	return c < utf8.RuneSelf && (unicode.IsLetter(c) || unicode.IsDigit(c) || c == '_')
}

func (r *reader) offer(at int, piece, note string) {
	const most = 200
	whole := strings.TrimSpace(strings.TrimSpace(r.typed[:at]) + " " + piece)
	if len(r.completions) < most && !slices.ContainsFunc(r.completions, func(c Completion) bool { return c.Text == whole }) {
		r.completions = append(r.completions, Completion{whole, piece, strings.TrimSpace(note)})
	}
}
