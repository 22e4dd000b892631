package router

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"groundlab/engine/agent/question"
	"groundlab/engine/dataset"
	"groundlab/engine/internal/read"
	"groundlab/engine/model"
	"groundlab/engine/text"
)

// FillRequest asks a model for the parts of a question. It is shown the study's variables
// and their commoner values, and no row.
func FillRequest(study *dataset.Study, sentence string, last *question.Query) model.Request {
	const mostValues, longest = 8, 40
	lines, names := []string{text.M("chat.fill.prompt").Error()}, []string{}
	for _, d := range study.Datasets {
		var variables []string
		for _, c := range d.Columns {
			values := c.Values()[1:]
			if listed := strings.Join(values, "|"); len(values) > 1 && len(values) <= mostValues && len(listed) <= longest*len(values) && d.Rows > 2*len(values) {
				variables = append(variables, c.Name+" ("+listed+")")
			} else {
				variables = append(variables, c.Name)
			}
		}
		lines, names = append(lines, fmt.Sprintf("%s, %s: %s", d.Name, d.Label, strings.Join(variables, ", "))), append(names, d.Name)
	}
	request := model.Request{MaxTokens: 400, Schema: schemaOfParts(names), Messages: []model.Message{{Role: model.System, Content: strings.Join(lines, "\n")}}}
	show := func(asked string, parts question.Query) {
		encoded, _ := json.Marshal(parts) // strings and lists of them
		request.Messages = append(request.Messages, model.Message{Role: model.User, Content: asked},
			model.Message{Role: model.Assistant, Content: strings.NewReplacer("null", "[]", `\u003e`, ">", `\u003c`, "<").Replace(string(encoded))})
	}
	where := func(in, variable, is, value string) question.Rows {
		return question.Rows{Dataset: in, Where: []question.Test{{Variable: variable, Is: is, Values: []string{value}}}}
	}
	show("How many mild events were there?", question.Query{Ask: "rows", Rows: where("AE", "AESEV", "is", "MILD")})
	show("Is the sponsor honest?", question.Query{Ask: "none", Rows: question.Rows{Dataset: "DM"}})
	show("Median dose by sex", question.Query{Ask: "median", Of: "EXDOSE", Rows: question.Rows{Dataset: "EX"}, By: "SEX"})
	show("How many people over 70 were never dosed?", question.Query{Ask: "subjects", Rows: where("DM", "AGE", ">", "70"), Among: []question.Among{{Absent: true, Rows: question.Rows{Dataset: "EX"}}}})
	if last != nil && last.OnRows() {
		show(last.Sentence(text.English), *last)
	}
	request.Messages = append(request.Messages, model.Message{Role: model.User, Content: sentence})
	return request
}

// schemaOfParts is written out, since a model writes the parts in its order.
func schemaOfParts(datasets []string) json.RawMessage {
	choice := func(values []string) string {
		encoded, _ := json.Marshal(values) // only strings
		return `{"type":"string","enum":` + string(encoded) + `}`
	}
	object := func(pairs ...string) string {
		var properties, required []string
		for i := 0; i < len(pairs); i += 2 {
			properties, required = append(properties, `"`+pairs[i]+`":`+pairs[i+1]), append(required, `"`+pairs[i]+`"`)
		}
		return `{"type":"object","properties":{` + strings.Join(properties, ",") + `},"required":[` + strings.Join(required, ",") + `],"additionalProperties":false}`
	}
	list := func(item string) string { return `{"type":"array","maxItems":4,"items":` + item + `}` }
	const word = `{"type":"string"}`
	where := list(object("variable", word, "is", choice(question.Operators()), "values", list(word)))
	return json.RawMessage(object("ask", choice(append([]string{"subjects", "rows", "which", "none"}, question.Statistics()...)), "of", word,
		"dataset", choice(datasets), "where", where, "among", list(object("absent", `{"type":"boolean"}`, "dataset", choice(datasets), "where", where)), "by", word))
}

// Filled reads a model's parts. Not every server enforces the schema, so they may stand
// in a fence. What cannot be read asks nothing.
func Filled(reply string) (parts question.Query) {
	_, rest, _ := strings.Cut(reply, "{")
	if read.TooDeep(rest, 16) || json.NewDecoder(strings.NewReader("{"+rest)).Decode(&parts) != nil {
		return question.Query{}
	}
	tests := parts.Where
	for _, among := range parts.Among {
		tests = slices.Concat(tests, among.Where)
	}
	if slices.ContainsFunc(tests, func(t question.Test) bool { return !slices.Contains(question.Operators(), t.Is) }) {
		return question.Query{}
	}
	return parts
}
