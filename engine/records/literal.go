package records

import (
	"encoding/json"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tidwall/gjson"

	"groundlab/engine/internal/read"
	"groundlab/engine/text"
)

// maxLiteralDepth is how deep the lists in a cell may nest.
const maxLiteralDepth = 16

// holdsTexts tells a cell that spells a list of texts, or an object, from a text
// that merely starts with a bracket, such as "[1] The first passage" or "[0, 1]".
func holdsTexts(cell string) bool {
	inside, isList := strings.CutPrefix(strings.TrimPrefix(strings.TrimSpace(cell), "array("), "[")
	inside = strings.TrimLeft(inside, "[ \r\n")
	for _, start := range []string{"'", `"`, "{", "]", "None", "null", "np.", "Document("} {
		if strings.HasPrefix(inside, start) {
			return isList || start == "{"
		}
	}
	return false
}

// literalAsJSON respells a list or an object as JSON, Python or numpy prints it. It
// gives "" for other text, and an error for a list of texts that is cut short.
func literalAsJSON(cell string) (string, error) {
	rest, inArray := strings.CutPrefix(strings.TrimSpace(cell), "array(")
	if !strings.HasPrefix(rest, "[") && !strings.HasPrefix(rest, "{") {
		return "", nil
	}
	p := parser{rest}
	spelled, ok := p.value(0)
	switch {
	case ok && (p.rest == "" || inArray):
		return spelled, nil
	case !ok && rest[0] == '[' && strings.IndexAny(strings.TrimLeft(rest, "[ "), `'"{`) == 0:
		return "", text.M("records.bad_list", "near", read.Clip(p.rest))
	}
	return "", nil
}

// parser reads literals. Commas are optional, because numpy prints none.
type parser struct{ rest string }

func (p *parser) skip(marks string) {
	p.rest = strings.TrimLeftFunc(p.rest, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(marks, r) })
}

func (p *parser) value(depth int) (spelled string, ok bool) {
	p.skip("")
	if p.rest == "" || depth > maxLiteralDepth {
		return "", false
	}
	switch p.rest[0] {
	case '\'', '"':
		return p.quoted()
	case '[':
		items, ok := p.items("]", depth)
		return "[" + strings.Join(items, ",") + "]", ok
	case '(':
		items, ok := p.items(")", depth)
		return "[" + strings.Join(items, ",") + "]", ok
	case '{':
		items, ok := p.items("}", depth)
		return object(items), ok
	}
	word := p.word()
	_, isGrade := Grade(word)
	_, notNumber := strconv.ParseFloat(word, 64)
	switch {
	case strings.HasPrefix(p.rest, "("):
		return p.call(word, depth)
	case word != "" && read.Missing(word):
		return "null", true
	}
	return quote(word), notNumber == nil || isGrade || strings.HasPrefix(p.rest, "=") // a keyword names the next item
}

func quote(s string) string { return string(gjson.AppendJSONString(nil, s)) }

func (p *parser) word() string {
	rest := strings.TrimLeftFunc(p.rest, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("._+-", r) })
	word := p.rest[:len(p.rest)-len(rest)]
	p.rest = rest
	return word
}

// call reads np.str_('text') as its text, and Document(page_content='text') as an object.
func (p *parser) call(name string, depth int) (spelled string, ok bool) {
	items, ok := p.items(")", depth)
	if len(items) > 0 && (strings.HasPrefix(name, "np.") || name == "array") {
		return items[0], ok
	}
	return object(items), ok && name == "Document"
}

// items reads from an opening bracket to its end.
func (p *parser) items(end string, depth int) (items []string, ok bool) {
	p.rest = p.rest[1:]
	for p.skip(""); !strings.HasPrefix(p.rest, end); p.skip(",:=") {
		item, ok := p.value(depth + 1)
		if !ok {
			return nil, false
		}
		items = append(items, item)
	}
	p.rest = p.rest[1:]
	return items, true
}

// object takes items as names and values in turn.
func object(items []string) string {
	var pairs []string
	for i := 0; i+1 < len(items); i += 2 {
		pairs = append(pairs, quote(gjson.Parse(items[i]).Str)+":"+items[i+1])
	}
	return "{" + strings.Join(pairs, ",") + "}"
}

func (p *parser) quoted() (spelled string, ok bool) {
	mark := p.rest[0]
	var out strings.Builder
	for rest := p.rest[1:]; ; {
		stop := strings.IndexAny(rest, string(mark)+`\`)
		if stop < 0 || rest[stop:] == `\` {
			return "", false
		}
		out.WriteString(rest[:stop])
		if rest[stop] == mark {
			p.rest = rest[stop+1:]
			return quote(out.String()), true
		}
		var r rune
		r, rest = unescape(rest[stop:], mark)
		out.WriteRune(r)
	}
}

// unescape reads the escape at the start of s. One that it does not know stays as it is.
func unescape(s string, mark byte) (r rune, rest string) {
	const pair = len(`\ud83d\ude00`)
	r, _, rest, err := strconv.UnquoteChar(s, mark)
	if err == nil {
		return r, rest
	}
	var emoji string
	if len(s) >= pair && s[1] == 'u' && json.Unmarshal([]byte(`"`+s[:pair]+`"`), &emoji) == nil && utf8.RuneCountInString(emoji) == 1 {
		return []rune(emoji)[0], s[pair:]
	}
	if strings.ContainsRune(`/'"`, rune(s[1])) {
		return rune(s[1]), s[2:]
	}
	return '\\', s[1:]
}
