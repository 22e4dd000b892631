package audit

import (
	"io"
	"slices"
	"strings"

	"groundlab/engine/input"
	"groundlab/engine/internal/read"
	"groundlab/engine/lab/internal/experiment"
	"groundlab/engine/sdtm/qcplan"
	"groundlab/engine/search"
	"groundlab/engine/text"
)

// maxQueryChars bounds a question, whether it is typed or read from a file.
const maxQueryChars = 1000

// Rules is the result of looking one question up in a QC plan.
type Rules struct {
	Found    bool    `metric:"found"`
	TopScore float64 `metric:"top_score"` // 0 when no chunk shares a token with the query

	Hits   []RuleRow        `table:"hits"`
	Tokens []RuleTokenRow   `table:"tokens"` // the query's, as they fare in the best hit
	Chunks experiment.Table `table:"chunks"`

	Scorer search.Scorer
	Plan   []search.Chunk
}

// RuleRow is a hit, with the parts that its score adds up from.
type RuleRow struct {
	Section      string   `json:"section"`
	Score        float64  `json:"score"`
	Accepted     bool     `json:"accepted"`
	Document     string   `json:"document"`
	Heading      string   `json:"heading"`
	Share        float64  `json:"share"`
	HeadingBonus float64  `json:"heading_bonus"`
	NumberBonus  float64  `json:"number_bonus"`
	Matched      []string `json:"matched"`

	Hit search.RuleHit
}

// RuleTokenRow is a [search.QueryToken] as a row.
type RuleTokenRow struct {
	Text      string  `json:"token"`
	Weight    float64 `json:"weight"`
	Chunks    int     `json:"chunks"`
	Matched   bool    `json:"matched"`
	InHeading bool    `json:"in_heading"`
}

type chunkRow struct {
	Document string `json:"document"`
	Section  string `json:"section"`
	Heading  string `json:"heading"`
	Part     int    `json:"part"`
	Line     int    `json:"line"`
	Text     string `json:"text"`
}

func rulesExperiment() experiment.Experiment {
	inPlansLanguage := experiment.Derived(func(earlier experiment.Knobs, files []input.File) any {
		if earlier.Text("plan") == ownPlan && len(files) > 0 {
			return firstQuestion(openingLanguage(files[max(0, slices.IndexFunc(files, isDocument))]))
		}
		return firstQuestion(text.Lang(earlier.Text("plan")))
	})
	return experiment.Define(experiment.Experiment{
		ID: "rules", Lab: "audit",
		Knobs: append(ruleKnobs(isDocument),
			experiment.With(experiment.Text("query", firstQuestion(text.English), maxQueryChars), inPlansLanguage, experiment.Resets("ui.hit")).In(experiment.Questions),
			experiment.Int("top_k", 5, 1, 20).In(experiment.Shown),
		),
		Accepts: planExtensions(), Recognises: isQCPlan,
		Examples: []experiment.Example{{Name: qcplan.Doc, Files: func() []input.File {
			return qcplan.Documents(text.English)
		}}},
	}, nil, runRules)
}

func firstQuestion(lang text.Lang) string { return text.M("rules.first_question").In(lang) }

// openingLanguage judges by a document's start, as knobs are settled before any
// file is read. A file that cannot be read is reported then.
func openingLanguage(f input.File) text.Lang {
	start, _ := io.ReadAll(io.LimitReader(read.Decode(f.Open(), ""), 4096))
	return qcplan.Language([]search.Chunk{{Body: string(start)}})
}

func runRules(in *experiment.Input) (*Rules, error) {
	plan, err := loadPlan(in)
	if err != nil {
		return nil, err
	}
	query, chunks := in.Text("query"), plan.Base.Chunks()
	result := &Rules{Scorer: scorerOf(in.Knobs), Plan: chunks, Chunks: experiment.Rows(len(chunks), func(i int) chunkRow {
		c := chunks[i]
		return chunkRow{c.Doc, c.Section, c.Heading, c.Part, c.Line, c.Body}
	})}
	for _, hit := range plan.Base.Search(query, result.Scorer, in.Int("top_k")) {
		result.Hits = append(result.Hits, ruleRow(hit, in.Float("min_score")))
	}
	if len(result.Hits) > 0 {
		best := result.Hits[0]
		result.Found, result.TopScore = best.Accepted, best.Score
		for _, token := range best.Hit.Tokens {
			result.Tokens = append(result.Tokens, RuleTokenRow(token))
		}
	}
	if strings.TrimSpace(query) == "" {
		in.Warn(text.M("rules.no_query"))
	} else if !result.Found {
		warnOfLanguage(in, plan, query)
	}
	return result, nil
}

func ruleRow(hit search.RuleHit, minScore float64) RuleRow {
	row := RuleRow{
		Section: hit.Section, Score: hit.Score, Accepted: hit.Accepted(minScore), Document: hit.Doc, Heading: hit.Heading,
		Share: hit.Share, HeadingBonus: hit.HeadingBonus, NumberBonus: hit.NumberBonus, Hit: hit,
	}
	for _, token := range hit.Tokens {
		if token.Matched {
			row.Matched = append(row.Matched, token.Text)
		}
	}
	return row
}
