package agent

import (
	"slices"
	"strings"
	"unicode/utf8"

	"groundlab/engine/internal/words"
)

// Small numbers have other uses: "one of them", "a true zero", "the two dates".
// They are counts when one of these follows them.
const (
	countedWords = "subject patient participant row record event dataset finding problem issue error fault" +
		" variable check death duplicate value date site case violation"
	countedChinese = "受试者 患者 病人 记录 事件 不良 数据集 问题 发现 错误 变量 死亡 重复 高 中心"
)

// spelledAt reads a number that is written in words, in English or Chinese.
func spelledAt(line string, at int, previous string) (t token, found bool) {
	read := spelledEnglish
	if line[at] >= utf8.RuneSelf {
		read, previous = spelledChinese, line[:at]
	}
	value, size, sure := read(line[at:], previous)
	t = token{word: line[at : at+size], claim: claim{ref: Ref{Value: value}, from: at, to: at + size}}
	if !sure {
		t.kind = possible
	}
	if size > 0 && value != Count(0) && startsWithLabel(line[t.to:]) {
		t.kind = stated
	}
	return t, size > 0
}

func spelledEnglish(s, previous string) (value Value, size int, sure bool) {
	first, previous := strings.ToLower(wordStarting(s)), strings.ToLower(previous)
	switch {
	case words.Among(first, "no none nobody nothing"):
		return Count(0), len(first), false
	case words.Among(first, "dozens hundreds thousands millions half"):
		return Quote(s[:len(first)]), len(first), true
	}
	if words.Letters(s) == "" {
		return Value{}, 0, false
	}
	n, size := words.Numeral(s)
	if size == 0 || size < len(s) && words.IsDigit(rune(s[size])) { // as in "one2one"
		return Value{}, 0, false
	}
	sure = n > 1 || words.Among(previous, "only exactly just") || countsSomething(s[size:])
	definite := n <= 3 && words.Among(previous, "the these those each any every no this that")
	return Value{Kind: Number, Number: n}, size, sure && !definite
}

// countsSomething reports whether a counted thing is among the next few words.
func countsSomething(s string) bool {
	for range 3 {
		s = strings.TrimPrefix(s, " ")
		word := wordStarting(s)
		if words.Among(strings.TrimSuffix(strings.ToLower(word), "s"), countedWords) {
			return true
		}
		if word == "" || words.Among(word, "in from for that which is a") {
			break
		}
		s = s[len(word):]
	}
	return false
}

func spelledChinese(s, before string) (value Value, size int, sure bool) {
	const measures = "个名条例人行项次位处起份家"
	for _, word := range strings.Fields("没有 未发现 无") {
		if strings.HasPrefix(s, word) {
			return Count(0), len(word), false
		}
	}
	for _, word := range strings.Fields("一半 半数 数十 数百 数千 几十 几百 几千 上百 上千") {
		if strings.HasPrefix(s, word) {
			return Quote(word), len(word), true
		}
	}
	n, size := words.Numeral(s)
	if first, _ := utf8.DecodeRuneInString(s); size == 0 || !words.IsHan(first) {
		return Value{}, 0, false
	}
	word, rest := s[:size], strings.TrimLeft(s[size:], "多余")
	measure, width := utf8.DecodeRuneInString(rest)
	last, _ := utf8.DecodeLastRuneInString(before)
	counted := slices.ContainsFunc(strings.Fields(countedChinese), func(thing string) bool { return strings.HasPrefix(rest[width:], thing) })
	switch {
	case last == '第', n <= 3 && strings.ContainsRune("这那每任某同上下后前哪另唯逐此之", last):
	case strings.ContainsRune(measures, measure):
		sure = n > 1 || counted || strings.ContainsRune("名例人行", measure)
	default:
		sure = n > 10 && !words.Among(word, "百 千 万 千万 万一")
	}
	return Value{Kind: Number, Number: n}, size, sure
}
