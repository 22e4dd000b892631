package answer

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"groundlab/internal/tex"
)

// maxLength is the longest answer, in bytes, that is read for its value.
const maxLength = 1000

const conjunctions = " and or 和 或 与 "

// Parse reads an answer, in LaTeX or plain text.
func Parse(written string) Value {
	written = respelt(narrowDigits(strings.TrimSpace(written)))
	verbatim := Value{shape: text, tidy: strings.Join(strings.Fields(written), " ")}
	if len(written) > maxLength {
		return verbatim
	}
	nodes, parsed := tex.Parse(written)
	r, worded := row(nodes).worded(false)
	if !parsed || !worded {
		return verbatim
	}
	v := readList(r.trimmed())
	if v.shape == scalar && couldBeList(written) {
		v.other = new(Parse(strings.ReplaceAll(written, ",", ", ")))
	}
	return v
}

// respelt rewrites the forms that are not LaTeX: a.m., two stars, and the
// 1e-05 of a program. 2e-1 stays as it is, for it may be Euler's number.
func respelt(written string) string {
	written = withoutStars(written)
	for _, half := range []string{"a.m", "p.m", "A.M", "P.M"} {
		written = strings.ReplaceAll(written, half, " "+half[:1]+half[2:])
	}
	mantissa, exponent, found := strings.Cut(strings.ToLower(written), "e")
	if !found {
		return written
	}
	_, err := strconv.Atoi(exponent)
	euler := len(exponent) == 2 && exponent[0] < '0' && mantissa != "1" && !strings.Contains(mantissa, ".")
	if err == nil && !euler && isDigits(strings.Replace(strings.TrimPrefix(mantissa, "-"), ".", "", 1)) {
		return mantissa + `\times10^{` + exponent + "}"
	}
	return written
}

// narrowDigits respells the digits that a Chinese keyboard types in full width.
func narrowDigits(s string) string {
	return strings.Map(func(r rune) rune {
		if '０' <= r && r <= '９' {
			return r - '０' + '0'
		}
		return r
	}, s)
}

func isDigits(s string) bool { return s != "" && strings.Trim(s, "0123456789") == "" }

// couldBeList says that a number such as 120,240 may be two.
func couldBeList(written string) bool {
	groups := strings.Split(strings.TrimPrefix(written, "-"), ",")
	return len(groups) > 1 && !slices.ContainsFunc(groups, func(group string) bool { return !isDigits(group) || group[0] == '0' })
}

// readList reads one item, or several with commas, "and", "or" or ±.
func readList(r row) Value {
	if len(r) == 0 {
		return Value{}
	}
	parts, separators := r.split(func(n tex.Node) bool { return n.Is(",;") || n.Kind == tex.Words && among(conjunctions, n.Text) })
	v, ranges := Value{shape: list, tidy: r.tidy()}, 0
	for _, part := range parts {
		switch {
		case len(part) == 0: // between the comma and the word of ", and"
		case part.count(signs("±")) == 1 && !part[0].Is("{"):
			v.items = append(v.items, readItem(part.replaced("±", "+")), readItem(part.replaced("±", "-")))
		default:
			v.items = append(v.items, readItem(part))
		}
		if slices.ContainsFunc(part, signs(orders)) {
			ranges++
		}
	}
	either := slices.ContainsFunc(separators, func(n tex.Node) bool { return among(" or 或 ", n.Text) })
	switch {
	case len(v.items) == 0:
		v.shape = text
	case len(v.items) == 1:
		return v.items[0]
	case ranges == len(v.items) && either:
		v.shape = union
	case namedApart(v.items): // x = 1, y = 2 is the point (1, 2)
		slices.SortFunc(v.items, func(a, b Value) int { return cmp.Compare(a.name, b.name) })
		v.shape, v.key = tuple, "()"
	}
	return v
}

// namedApart says that the items are the values of different unknowns, where x₁
// and x₂ are values of one.
func namedApart(items []Value) bool {
	seen := map[string]bool{"": true}
	for _, item := range items {
		letter, _, _ := strings.Cut(item.name, `\`)
		if seen[letter] {
			return false
		}
		seen[letter] = true
	}
	return true
}

const orders = "<≤>≥"

// readItem reads a choice, an equation, an inequality or a quantity.
func readItem(r row) Value {
	if choice, ok := readChoice(r); ok {
		return choice
	}
	sides, relations := r.split(signs("=≈∈" + orders))
	v := Value{shape: text}
	switch {
	case len(sides) == 1:
		return readQuantity(r)
	case slices.ContainsFunc(sides, func(side row) bool { return len(side) == 0 }):
	case slices.ContainsFunc(relations, signs(orders)):
		v = readInequality(sides, relations)
	case isName(sides[0]) || sides[0].count(isVariable) == 0:
		return readChain(sides, relations)
	case len(sides) == 2 && relations[0].Is("="):
		v = readEquation(sides[0], sides[1])
	}
	v.tidy = r.tidy()
	return v
}

// readChoice reads (B), and (B) 12, which is also 12.
func readChoice(r row) (Value, bool) {
	if len(r) > 0 && r[0].Kind == tex.Words && among(" option choice ", r[0].Text) {
		r = r[1:].trimmed()
	}
	bracketed := len(r) > 0 && r[0].Is("(")
	if bracketed {
		r = r[1:]
	}
	if len(r) == 0 || len(r[0].Text) != 1 || r[0].Kind != tex.Letter && r[0].Kind != tex.Words {
		return Value{}, false
	}
	letter := strings.ToUpper(r[0].Text)
	marked := len(r) > 1 && (r[1].Is(")") || !bracketed && r[1].Is(".:") && len(r) > 2 && isSpace(r[2]))
	if !marked && (bracketed || len(r) > 1) || letter < "A" || letter > "H" || letter != r[0].Text && !(bracketed && len(r) == 2) {
		return Value{}, false
	}
	v := readScalar(row{{Kind: tex.Letter, Text: letter}})
	if len(r) > 2 {
		if rest := r[2:].trimmed(); len(rest) == 0 || rest[0].Is("+*/^") || !isSpace(r[2]) && rest[0].Kind != tex.Number {
			return Value{}, false // (A)(B) is a product
		}
		content := readQuantity(r[2:].trimmed())
		content.name = letter
		v.other = &content
	}
	return v, true
}

// isName says that the left of an equals sign only names the answer: x, a_n, f(2),
// (x, y), Area, or the m + n of a competition. With x + y it would be a line.
func isName(r row) bool {
	r = r.tight()
	if len(r) > 3 && r[1].Is("(") && r[1:].closer() == len(r)-2 {
		r = r[:1]
	}
	sum, axes := slices.ContainsFunc(r, signs("+")), 0
	for _, n := range r {
		if n.Kind == tex.Letter && strings.Contains("xyz", n.Text) {
			axes++
		}
		switch {
		case isVariable(n), n.Kind == tex.Words, n.Kind == tex.Below, n.Kind == tex.Accent, n.Kind == tex.Function, n.Is("(),∠△'+"):
		case n.Kind == tex.Fraction && len(r) == 1 && len(n.Parts[0]) > 0 && isName(n.Parts[0]) && isName(n.Parts[1]):
		default:
			return false
		}
	}
	return axes == 0 || !sum && (axes == 1 || slices.ContainsFunc(r, signs(",")))
}

// readChain reads x = 2 + 3 = 5. Its value is the last exact side, and a rounded
// one is a second reading.
func readChain(sides []row, relations []tex.Node) Value {
	named, last := isName(sides[0]), len(sides)-1
	exact := slices.IndexFunc(relations, signs("≈"))
	if exact < 0 || exact == 0 && named {
		exact = last
	}
	v := readQuantity(sides[exact])
	if exact < last {
		v.other = new(readQuantity(sides[last]))
	}
	curve := last == 1 && sides[1].count(isVariable) > 0 && v.shape == scalar
	if curve && !named {
		return readEquation(sides[0], sides[1])
	}
	if named {
		v.name = sides[0].tidy()
	}
	if curve {
		v.other = new(readEquation(sides[0], sides[1]))
	} else if v.other != nil {
		v.other.name = v.name
	}
	return v
}

// readEquation gives equations that are multiples of each other the same key.
func readEquation(left, right row) Value {
	open, shut := tex.Node{Kind: tex.Sign, Text: "("}, tex.Node{Kind: tex.Sign, Text: ")"}
	difference := slices.Concat(left, row{{Kind: tex.Sign, Text: "-"}, open}, right, row{shut})
	v := Value{shape: text, tidy: left.tidy() + "=" + right.tidy()}
	if key, ok := proportion(difference); ok {
		v.shape, v.key = scalar, "="+key
	}
	return v
}

// readInequality reads x > 3 and 2 ≤ x < 7 as intervals.
func readInequality(sides []row, relations []tex.Node) Value {
	if relations[0].Is(">≥") {
		sides, relations = slices.Clone(sides), slices.Clone(relations)
		slices.Reverse(sides)
		slices.Reverse(relations)
		relations = row(relations).replaced("<≤", "≠").replaced(">", "<").replaced("≥", "≤")
	}
	unknown := func(side row) bool { return len(side) == 1 && isVariable(side[0]) }
	endless, less := tex.Node{Kind: tex.Sign, Text: "∞"}, tex.Node{Kind: tex.Sign, Text: "<"}
	switch {
	case len(sides) == 2 && unknown(sides[0]) && sides[1].count(isVariable) == 0:
		sides, relations = []row{{{Kind: tex.Sign, Text: "-"}, endless}, sides[0], sides[1]}, []tex.Node{less, relations[0]}
	case len(sides) == 2 && unknown(sides[1]) && sides[0].count(isVariable) == 0:
		sides, relations = []row{sides[0], sides[1], {endless}}, []tex.Node{relations[0], less}
	}
	if len(sides) != 3 || !unknown(sides[1]) || !relations[0].Is("<≤") || !relations[1].Is("<≤") {
		return Value{shape: text}
	}
	brackets := []byte("()")
	for i, relation := range relations {
		if relation.Is("≤") {
			brackets[i] = "[]"[i]
		}
	}
	return Value{shape: tuple, key: string(brackets), name: sides[1].tidy(), items: []Value{readQuantity(sides[0]), readQuantity(sides[2])}}
}
