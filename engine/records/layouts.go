package records

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"groundlab/engine/internal/read"
)

// Layout is how one tool writes its logs.
type Layout struct {
	Tool string
	// Marks are the fields by which it is known. Here and in a path, | stands between
	// alternatives and * for any one name.
	Marks string
	// Within is the list that holds the records, if a file is one object.
	Within string
	// Fields says for each form, as the fields knob would, where the parts lie that have
	// no usual name. A value in quotes is the same for every record.
	Fields map[string]string
	// Each makes several records of one, with these fields added in turn.
	Each []string
	// Recode respells the values of some parts.
	Recode map[string]func(Value) Value
}

// layouts are tried in order. RAGAS needs none, as its names are the usual ones.
var layouts = []Layout{
	{
		Tool: "DeepEval", Marks: "actual_output", Within: "testRunData.testCases|test_cases|goldens",
		Fields: map[string]string{"rag": "answer=actual_output"},
		Recode: map[string]func(Value) Value{"contexts": deepEvalContexts},
	},
	{
		Tool: "RAGChecker", Marks: "query_id gt_answer retrieved_context", Within: "results",
		Fields: map[string]string{"rag": "id=query_id; reference=gt_answer"},
	},
	{
		Tool: "HaluEval", Marks: "hallucinated_answer|hallucinated_response|hallucinated_summary",
		Fields: map[string]string{"rag": "contexts=knowledge|document; question=question|dialogue_history; reference="},
		Each: []string{
			"answer=right_answer|right_response|right_summary; label='supported'",
			"answer=hallucinated_answer|hallucinated_response|hallucinated_summary; label='unsupported'",
		},
	},
	{
		Tool: "promptfoo", Marks: "testIdx promptIdx provider.label",
		Fields: map[string]string{"runs": "item=testIdx; system=provider.id+promptIdx+provider.label; score=success|score"},
	},
	{
		Tool: "promptfoo", Marks: "testIdx promptIdx", Within: "results.results",
		Fields: map[string]string{
			"rag":     "question=vars.question|vars.query; contexts=vars.context|vars.contexts; answer=response.output",
			"runs":    "item=testIdx; system=provider.id+promptIdx; score=success|score",
			"samples": "id=testIdx; problem=prompt.raw; completions=response.output; correct=success; scores=",
		},
	},
	{
		Tool: "Dify", Marks: "answer metadata.retriever_resources",
		Fields: map[string]string{"rag": "id=message_id; contexts=metadata.retriever_resources[].content"},
	},
	{
		Tool: "RAGFlow", Marks: "data.answer data.reference",
		Fields: map[string]string{"rag": "id=data.id; answer=data.answer; contexts=data.reference.chunks[]"},
	},
	{
		Tool: "RAGFlow", Marks: "answer reference.chunks",
		Fields: map[string]string{"rag": "contexts=reference.chunks[]; reference="},
	},
	{
		Tool: "lm-evaluation-harness", Marks: "doc_id resps",
		Fields: map[string]string{
			"runs":    "item=doc_id",
			"samples": "id=doc_id; problem=doc.question|doc.problem; answer=target; completions=resps[0]; filter=filter",
		},
	},
	{
		Tool: "AlpacaEval", Marks: "instruction preference generator_1|output_1",
		Fields: map[string]string{
			"runs":     "item=instruction; system=generator_2; score=preference",
			"verdicts": "verdict=preference; length_a=output_1; length_b=output_2",
		},
		Recode: map[string]func(Value) Value{"score": winOfSecond, "verdict": preferred, "length_a": length, "length_b": length},
	},
	{
		Tool: "MT-Bench", Marks: "g1_winner g2_winner",
		Fields: map[string]string{"verdicts": "verdict=g1_winner; verdict_swapped=g2_winner"},
		Recode: map[string]func(Value) Value{"verdict": failedIf("error"), "verdict_swapped": failedIf("error")},
	},
	{
		Tool: "MT-Bench", Marks: "question_id model score judge",
		Fields: map[string]string{"runs": "item=question_id; system=model", "verdicts": "verdict=score"},
		Recode: map[string]func(Value) Value{"score": failedIf("-1"), "verdict": failedIf("-1")},
	},
	{
		Tool: "Inspect", Marks: "epoch scores.*.value", Within: "samples",
		Fields: map[string]string{
			"runs":    "item=id; score=scores.*.value",
			"samples": "problem=input; answer=target; completions=output.choices[0].message|output.completion; correct=scores.*.value; scores=",
		},
	},
	{
		Tool: "Qwen2.5-Math", Marks: "pred_score score",
		Fields: map[string]string{"samples": "correct=score"},
	},
	{
		Tool: "WikiBio", Marks: "gpt3_text_samples",
		Fields: map[string]string{"answers": "id=wiki_bio_test_idx; answer=gpt3_text; sentences=gpt3_sentences; samples=gpt3_text_samples; labels=annotation"},
	},
}

// deepEvalContexts cuts a cell at its bars, unless it holds a table, and drops the
// name of each context's source, which is no evidence.
func deepEvalContexts(v Value) Value {
	items, isList, err := v.Items()
	if err != nil || v.Empty() {
		return v
	}
	if !isList {
		items = []Value{v}
	}
	if !isList && !strings.Contains(v.Text, " | ") && !strings.Contains(v.Text, "|\n") {
		items = nil
		for piece := range strings.SplitSeq(v.Text, "|") {
			items = append(items, Value{Text: piece})
		}
	}
	for i, item := range items {
		if _, context, marked := strings.Cut(item.Text, ",deepeval_context="); marked && strings.HasPrefix(item.Text, "deepeval_source=") {
			items[i].Text = context
		}
	}
	return listOf(items)
}

// winOfSecond turns a preference from 1 to 2 into a win from 0 to 1. 0 is a draw.
func winOfSecond(v Value) Value {
	preference, ok := read.Typed(v.Text, true)
	switch {
	case !ok:
		return v
	case preference == 0:
		return Value{Text: "0.5"}
	}
	return Value{Text: strconv.FormatFloat(preference-1, 'g', -1, 64)}
}

func preferred(v Value) Value {
	win, ok := read.Typed(winOfSecond(v).Text, true)
	switch {
	case !ok:
		return v
	case win < 0.5:
		return Value{Text: "A"}
	case win > 0.5:
		return Value{Text: "B"}
	}
	return Value{Text: "tie"}
}

func length(v Value) Value { return Value{Text: strconv.Itoa(utf8.RuneCountInString(v.Text))} }

// failedIf empties the value that a tool writes when its judge gave no verdict.
func failedIf(word string) func(Value) Value {
	return func(v Value) Value {
		if Same(v.Text, word) {
			return Value{}
		}
		return v
	}
}
