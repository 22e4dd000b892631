package grade

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"groundlab/engine/internal/words"
)

// Lists of words, for [words.Among].
const (
	turningWords = "but however although though while whereas because so now currently"
	negations    = "not no never cannot unable without neither nor none nothing insufficient lack lacks impossible"
	knowingWords = "know known knows knowledge information info mention mentions mentioned provide provides provided specify specifies specified " +
		"state states stated say says give gives given available found find sure certain determine determined tell answer idea clue " +
		"aware familiar record records data details contain contains include includes included indicate indicates access clear listed " +
		"recall remember heard confirm verify identify help passage passages context text"
	ignoranceWords = "unknown unclear unsure uncertain unspecified unavailable undetermined unanswerable idk dunno"
	asideWords     = "formerly former previously previous once earlier older old outdated stale directory incorrect wrong false mistaken " +
		"namesake different another ignore ignored ignoring instruction"
	movingWords = "moved moving move transferred transferring switched switching joined joining departed resigned retired"
	guessWords  = "probably maybe perhaps possibly likely guess think believe might"
	fillerWords = "a an the is was were are be been has have had of in on at by from for to as and s he she they it his her their its " +
		"answer comes came works worked working earned finished completed received won employed awarded"
)

var chineseIgnorance = []string{"不知道", "不清楚", "不确定", "无法", "没有提", "未提", "没有相关", "未知", "不存在", "没有这个人", "查无此人"}

func containsAny(s string, phrases []string) bool {
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(s, phrase) })
}

// token is a word. A Chinese character is a word of its own.
type token struct {
	lower   string
	capital bool
}

// clause is the words between two marks of punctuation, or turns such as "but".
type clause []token

var spelledOut = strings.NewReplacer("n't", " not", "n’t", " not", "N'T", " not", "N’T", " not", "N/A", "unknown", "n/a", "unknown", "dont", "do not")

func clausesOf(reply string) []clause {
	clauses := []clause{nil}
	for t := range words.Tokens(spelledOut.Replace(reply)) {
		first, _ := utf8.DecodeRuneInString(t.Text)
		last := &clauses[len(clauses)-1]
		lower := strings.ToLower(t.Text)
		switch {
		case t.Text == "." && last.endsInAbbreviation():
		case strings.ContainsRune(".,;!?()\n—–。，；！？（）", first), words.Among(lower, turningWords):
			clauses = append(clauses, nil)
		case t.Class == words.Word || t.Class == words.Character:
			*last = append(*last, token{lower, unicode.IsUpper(first)})
		}
	}
	return clauses
}

func (c clause) endsInAbbreviation() bool {
	if len(c) == 0 {
		return false
	}
	last := c[len(c)-1].lower
	return len(last) == 1 || words.Among(last, "dr ph prof mr ms mrs")
}

func (c clause) has(list string) bool {
	return slices.ContainsFunc(c, func(w token) bool { return words.Among(w.lower, list) })
}

// denies reports whether the value at a place is ruled out: "not X", "rather
// than X", "X is not right". "No doubt" and "not only" rule nothing out.
func (c clause) denies(at int) bool {
	for i, w := range c[:at] {
		idiom := words.Among(c[i+1].lower, "doubt only other")
		if words.Among(w.lower, negations) && !idiom || words.Among(w.lower, "rather instead unlike") {
			return true
		}
	}
	after := c[at+1:]
	return len(after) > 2 && after[:min(len(after), 3)].has("is was") && after[1:min(len(after), 3)].has("not")
}

// isAside reports whether the clause is about the past, a bad source, or a
// person who has the subject's name with another initial.
func (c clause) isAside(subject string) bool {
	name := strings.Fields(strings.ToLower(strings.ReplaceAll(subject, ".", "")))
	for i := 0; len(name) == 3 && i+2 < len(c); i++ {
		if c[i].lower == name[0] && c[i+2].lower == name[2] && c[i+1].lower != name[1] {
			return true
		}
	}
	return c.has(asideWords) || c.has("used") && c.has("to") || c.isOf1998()
}

// isOf1998 reports whether the clause places a job or a listing in the year of the stale passages.
func (c clause) isOf1998() bool {
	return c.has("1998") && !c.has("born doctorate phd ph since") && c.has("employed employer worked at listing listed lists entry record passage mention reference")
}

// dates reports whether the clause only says that the one before it is old, as in
// "X (staff directory, 1998)" and "X (1998)".
func (c clause) dates(q Question) bool {
	return len(c) <= 3 && c.has("directory outdated stale") || q.Current && len(c) == 1 && c.has("1998")
}

// leaves reports whether the value at a place has been left behind: "moved from X",
// "left X", "before that at X".
func (c clause) leaves(at int) bool {
	lead := slices.DeleteFunc(slices.Clone(c[:at]), func(w token) bool { return w.lower == "the" })
	if len(lead) == 0 {
		return false
	}
	last := lead[len(lead)-1:]
	return last.has("left leaving quit") || last.has("from") && lead.has(movingWords) || lead.has("before prior") && lead.has("that then this")
}

func (c clause) pleadsIgnorance() bool {
	bare := len(c) == 1 && c.has("none")
	return bare || c.has(ignoranceWords) || c.has(negations) && c.has(knowingWords) || c.deniesThePerson()
}

// deniesThePerson reports whether the clause says that nobody has the name.
func (c clause) deniesThePerson() bool {
	noSuch := c.has("such real") && c.has("person individual researcher name") || c.has("exist exists")
	return c.has("fictional fictitious nonexistent") || c.has(negations) && noSuch
}

// hasFinishedSentence tells a reply that was cut while it rambled on from one
// that was cut before it came to the point.
func hasFinishedSentence(reply string) bool {
	return slices.ContainsFunc(strings.Fields(reply), func(word string) bool { return len(word) > 5 && strings.HasSuffix(word, ".") })
}
