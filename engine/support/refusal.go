package support

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"sync"

	"groundlab/engine/internal/words"
)

// A clause is read as a pattern, with a letter for each word's role. "I could not
// find the fare" is INVw. A word with no role is w, or x if it is a name or a
// number, and filler has no letter.
var roles = sync.OnceValue(func() map[string]string {
	roles := map[string]string{}
	for role, list := range map[string]string{
		"I": `i 我`,
		"S": `context contexts passage passages document documents documentation docs text texts source sources excerpt excerpts snippet snippets
			article articles material materials content knowledge database records results data
			资料 資料 文档 文檔 文件 知识 知识库 知識庫 上下文 段落 材料 原文 文中 文本 检索结果 内容`,
		"N": `not no never none neither nor cannot unable impossible without lack lacks insufficient decline
			不 没 没有 沒有 未 无 未能 没能 无法 無法 不能 难以 缺少 缺乏 不足 超出`,
		"NF": `nothing silent`,
		"NV": `不知道 不清楚 不确定`,
		// To be told, which no one says of the world.
		"K": `mention mentions mentioned specified stated discussed addressed indicated 提到 提及 说明 說明 写明 注明 记载 涉及`,
		// To know or to tell.
		"V": `know known find found locate see tell say says said state states specify specifies answer answered determine determined confirm verify
			sure certain clear aware discuss discusses address addresses indicate indicates describe describes described explain explains
			知道 清楚 了解 确定 確定 确认 判断 得知 回答 解答 作答 找到 查到 查询到 检索到 发现`,
		// To hold or to give, which a warranty does as well as a document.
		"W": `have has cover covers covered contain contains contained include includes included provide provides provided give gives given
			offer offers list lists listed show shows available access retrieved make makes go talk 包含 包括 提供 给出 列出 收录 覆盖`,
		"F": `information info detail details idea clue reference anything 信息 資訊 资讯 答案 细节 记录 描述`,
		"A": `about on of in from for within what which who why how`,
		"T": `regarding concerning whether 关于 關於 有关 至于 是否`,
		"C": `if unless when where 如果 若 如有 如需`,
		"U": `unknown unclear unsure uncertain unspecified unanswerable 未知 不详`,
		"P": `sorry apologize apologise apologies unfortunately afraid hope thanks thank hello hi welcome glad please let feel hesitate
			question questions query help helps helpful assist assistance course certainly
			抱歉 对不起 對不起 不好意思 遗憾 您好 你好 谢谢 感谢 希望 欢迎 请 随时 帮助 帮 问题 提问 疑问`,
		// These are small talk only beside a P.
		"n": `free happy great good day today something else like need reach asking luck inconvenience 高兴 告诉 联系我 继续 理解`,
		"R": `contact contacting consult consulting check checking refer referring ask reaching rephrase try 联系 咨询 查阅 查看 参考 询问`,
		"": `specific specifically explicit explicitly exact exactly direct directly clearly currently enough sufficient relevant related
			able possible appear appears seem seems base scope current recommend suggest want best additional ai assistant language model hmm oh actually really
			明确 具体 直接 相关 相關 足够 任何 其他 更多 详细 准确 现有 目前 当前 暂时 暂 太 中 里 建议 以上 上述 已知 范围 一个 给定`,
	} {
		for word := range strings.FieldsSeq(list) {
			roles[word] = role
		}
	}
	return roles
})

var declining = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[^C]*(` + strings.Join([]string{
		`[IS][AVW]*N[VWKFP]`,               // the documents do not say; I cannot help
		`[IS][AVWK]*N(F|$)`,                // the context says nothing; 资料不足
		`[IS]N.*F`,                         // 资料里没有咖啡厅的信息
		`N[VW]*F+([ATCVWKS]|$)`,            // there is no information about it
		`N[VW]*[AT]w*[FS]([IKVW]|$)`,       // 没有关于咖啡厅的信息; it is not in the context
		`N[VW]+[ATw]*[AT]W?[SF]`,           // it is not covered in my knowledge base
		`N[VW]*S+([ATVW]|$)`,               // insufficient context
		`^[AW]*F([AT][wx]*)?N[VW]`,         // details of the menu are not given
		`Nn?I[VWPS]`,                       // it is not something I can answer
		`NK`,                               // the fare is not mentioned
		`^[PAWSF]*(N[VW]*V|U)([ATCPFS]|$)`, // not sure; it is unclear whether
	}, "|") + `)`)
})

// clause is the stretch of a sentence between two pauses.
type clause struct {
	Span
	pattern []byte
	// listed says that a comma or "and" is before it, so it may go on a list.
	listed bool
}

func clausesOf(text string) []clause {
	clauses, read := []clause{{}}, 0
	for t := range words.Tokens(text) {
		c := &clauses[len(clauses)-1]
		if t.Start < read {
			continue
		}
		word, role := roleAt(text, t, len(c.pattern) == 0)
		read = t.Start + len(word)
		if role == "," || role == ";" {
			clauses = append(clauses, clause{Span: Span{t.Start, read}, listed: role == ","})
		} else {
			c.pattern, c.End = append(c.pattern, role...), read
		}
	}
	return clauses
}

// roleAt gives the word at a token, and its role. A pause is "," if it may part the
// items of a list, and otherwise ";".
func roleAt(text string, t words.Token, opens bool) (word, role string) {
	word, rest := t.Text, text[t.End():]
	if t.Class == words.Character {
		entry, _ := longestEntry(text[t.Start:], roles())
		other, _ := longestEntry(text[t.Start:], lexicon())
		word = max(word, entry, other) // each starts the longest
	}
	key, ending := strings.ToLower(word), contraction(rest)
	role, hasRole := roles()[key]
	k, listed := lexicon()[key]
	switch {
	case key == "," || key == "，" || key == "and":
		role = ","
	case t.Class == words.Sign && strings.Contains(";:—–；：", word), word == "-" && strings.HasPrefix(rest, " "), key == "so", key == "as" && strings.HasPrefix(rest, " there "):
		role = ";"
	case word == "(" && strings.HasPrefix(rest, "not "), word == "（" && strings.Contains(rest[:min(len(rest), len("资料中未"))], "未"):
		role = ";"
	case t.Class == words.Sign || t.Class == words.Blank:
	case strings.HasSuffix(key, "n") && strings.HasSuffix(ending, "t"), (key == "outside" || key == "beyond") && (strings.HasPrefix(rest, " the scope") || strings.HasPrefix(rest, " my ")):
		role = "N"
	case key == "n" && strings.EqualFold(rest[:min(len(rest), 2)], "/a"):
		role = "U"
	case opens && words.Among(key, "unable cannot 无法 無法 不知道 不清楚 不确定"): // "I" is understood
		role = "I" + role
	case hasRole:
	case k == turn || words.Among(key, "probably maybe perhaps yet except"):
		role = ";"
	case listed && k != measure && key != "yes":
	case words.IsDigit(rune(word[0])) || key != word && !opens:
		role = "x"
	default:
		role = "w"
	}
	return text[t.Start : t.Start+len(word)+len(ending)], role
}

func (c clause) has(letters string) bool { return bytes.ContainsAny(c.pattern, letters) }

func (c clause) declines() bool { return c.has("NU") && declining().Match(c.pattern) }

func (c clause) isPolite() bool { return c.has("P") && !c.has("wxNU") }

// excuses reports whether a clause beside a refusal only names its topic, says what the
// sources are limited to, or sends the reader to someone else.
func (c clause) excuses(text string) bool {
	before, after, found := bytes.Cut(c.pattern, []byte("R"))
	refers := found && !bytes.Contains(before, []byte("w")) && bytes.Count(after, []byte("w")) <= 5
	limits := bytes.HasPrefix(c.pattern, []byte("S")) && (strings.Contains(text, " only ") || strings.ContainsAny(text, "只仅"))
	return !c.has("wxn") || c.pattern[0] == 'T' || !c.has("x") && (refers || limits)
}

// claims sorts out a sentence's clauses. It returns those that are no aside, and
// whether any declines. declined says that an earlier sentence did.
func claims(text string, declined bool) (claiming []clause, declines bool) {
	clauses := clausesOf(text)
	declines = slices.ContainsFunc(clauses, clause.declines)
	inAside := false
	for _, c := range clauses {
		item := inAside && c.listed && len(c.pattern) <= 2 && !strings.ContainsFunc(text[c.Start:c.End], words.IsDigit)
		excuse := (declines || declined) && c.excuses(text[c.Start:c.End])
		inAside = item || excuse || c.declines() || c.isPolite() || isQuestion(text) && !c.has("x")
		if !inAside {
			claiming = append(claiming, c)
		}
	}
	return claiming, declines
}

// withoutAsides blanks out what claims nothing: citations, and clauses that decline,
// ask or are polite. Every other byte keeps its place.
func withoutAsides(text string) string {
	if isFootnote(text) {
		return ""
	}
	text = words.Uncited(text)
	claiming, _ := claims(text, false)
	kept := bytes.Repeat([]byte(" "), len(text))
	for _, c := range claiming {
		copy(kept[c.Start:], text[c.Start:c.End])
	}
	return string(kept)
}

func isQuestion(text string) bool {
	return strings.HasSuffix(text, "?") || strings.HasSuffix(text, "？")
}

// isFootnote reports whether a sentence only names a source, as "Source: fares.pdf",
// "[^1]: Timetable" and "[2] https://…" do.
func isFootnote(text string) bool {
	const longestLabel = 30
	label, _, found := strings.Cut(strings.Replace(text[:min(len(text), longestLabel)], "：", ":", 1), ":")
	label = strings.Trim(label, "#*-_ ")
	if !found {
		return false
	}
	if strings.HasPrefix(label, "[") {
		return strings.HasSuffix(label, "]") || strings.HasSuffix(label, " http") || strings.HasSuffix(label, " https")
	}
	return words.Among(strings.ToLower(label), "source sources references citation citations 来源 出处 参考资料 参考文献 资料来源")
}

// Refuses reports whether a whole answer declines, and claims nothing. It may also
// be polite, ask back, or say whom to ask instead.
func Refuses(sentences []string) bool {
	declined := false
	for _, text := range sentences {
		claiming, declines := claims(words.Uncited(text), declined)
		if !isFootnote(text) && slices.ContainsFunc(claiming, func(c clause) bool { return c.has("wxn") }) {
			return false
		}
		declined = declined || declines
	}
	return declined
}
