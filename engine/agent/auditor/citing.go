package auditor

import (
	"context"
	"slices"
	"strings"

	"groundlab/engine/agent"
	"groundlab/engine/sdtm"
	"groundlab/engine/search"
	"groundlab/engine/text"
)

// Ruling is the section that a check cites.
type Ruling struct {
	// Hit is the section if it is Found, and else the best that fell short, if any.
	Hit   search.RuleHit
	Found bool
	// Query is what was asked. It is empty if no score decided: the user did, or
	// no section of the user's plan words the rule.
	Query string
	// SetAside says that the plan speaks of the subject only to exclude it.
	SetAside bool
}

// NoSection, in [Auditor.Citations], says that the plan has no rule for a check.
const NoSection = "none"

// queryOf names a check's subject and never a section's number, which a user's plan
// would not share. Checks that rest on one rule share a query; a tally has none.
func queryOf(check sdtm.Check, lang text.Lang) string {
	if check.Severity() == sdtm.Tally {
		return ""
	}
	return text.M("sdtm." + check.String() + ".query").In(lang)
}

// citesByCheck says that one fixed query for each rule will not do.
func (a Auditor) citesByCheck() bool {
	return a.OwnPlan || len(a.Citations) > 0 || a.Model != nil
}

func (a Auditor) ownPlan(ctx context.Context) (*ownPlan, error) {
	if a.Memo != nil && a.Memo.plan != nil && a.Memo.plan.from == a.Rules {
		return a.Memo.plan, nil
	}
	plan, err := readOwnPlan(ctx, a.Rules)
	if err == nil && a.Memo != nil {
		a.Memo.plan = plan
	}
	return plan, err
}

// citable gives the sections that state rules.
func (a Auditor) citable(ctx context.Context) (*search.RuleBase, error) {
	if !a.OwnPlan {
		return a.Rules, nil
	}
	plan, err := a.ownPlan(ctx)
	if err != nil {
		return nil, err
	}
	return plan.base, ctx.Err()
}

// Rule finds the section that a check cites: the one that the user named, else the
// best for the check's fixed query. A user's plan must word the rule as sponsors do,
// since a section on another matter may share most of a query. It fails only when ctx ends.
func (a Auditor) Rule(ctx context.Context, check sdtm.Check) (Ruling, error) {
	if name, corrected := a.Citations[check]; corrected {
		chunk, found := sectionNamed(a.Rules.Chunks(), name)
		return Ruling{Hit: search.RuleHit{Chunk: chunk}, Found: found}, nil
	}
	base, query, scorer := a.Rules, queryOf(check, a.Lang), a.Scorer
	if a.OwnPlan && query != "" {
		plan, err := a.ownPlan(ctx)
		if err != nil {
			return Ruling{}, err
		}
		worded := plan.find(check)
		if worded.query == "" {
			return Ruling{SetAside: worded.setAside}, ctx.Err()
		}
		query, scorer = worded.query, search.Rarity // Overlap is blind to "AE" and "8601"
		base, err = search.NewRuleBase(ctx, []search.Chunk{worded.chunk})
		if err != nil {
			return Ruling{}, err
		}
	}
	ruling := Ruling{Query: query}
	if hits := base.Search(query, scorer, 1); len(hits) > 0 {
		ruling.Hit, ruling.Found = hits[0], hits[0].Accepted(a.MinScore)
	}
	return ruling, ctx.Err()
}

// sectionNamed finds a section by its citation, or else its number or heading.
func sectionNamed(chunks []search.Chunk, name string) (search.Chunk, bool) {
	if strings.EqualFold(name, NoSection) {
		return search.Chunk{}, false
	}
	number := strings.Trim(name, "§. ")
	for _, is := range []func(search.Chunk) bool{
		func(c search.Chunk) bool { return strings.EqualFold(c.Citation(), name) },
		func(c search.Chunk) bool { return c.Section != "" && c.Section == number },
		func(c search.Chunk) bool { return c.Heading != "" && strings.EqualFold(c.Heading, name) },
		func(c search.Chunk) bool {
			return c.Section != "" && strings.EqualFold(strings.TrimLeft(c.Heading, "0123456789.:§ "), name)
		},
	} {
		if i := slices.IndexFunc(chunks, is); i >= 0 {
			return chunks[i], true
		}
	}
	return search.Chunk{}, false
}

func (a Auditor) citeTool() agent.Tool {
	check := agent.Param{Name: "check", Type: agent.String, Description: describe("check"), Required: true}
	for _, c := range sdtm.Checks() {
		if c.Severity() != sdtm.Tally {
			check.Choices = append(check.Choices, c.String())
		}
	}
	return agent.Tool{
		Name: citeRule, Description: describe(citeRule), Params: []agent.Param{check},
		Run: func(ctx context.Context, args agent.Args) (agent.Result, error) {
			ruling, err := a.Rule(ctx, sdtm.Check(args.String("check")))
			return a.resultOfRuling(args.String("check"), ruling), err
		},
	}
}

// resultOfRuling has the facts of a search, under the check's id. It has no score
// where none decided.
func (a Auditor) resultOfRuling(check string, r Ruling) agent.Result {
	var result agent.Result
	key, detail := ruleKey(check, 0), searched{query: check}
	if r.Found || r.Hit.Score > 0 {
		detail.hits = []search.RuleHit{r.Hit}
	}
	if r.Found {
		result.Add(key, cite(r.Hit))
		detail.Passages = []passage{{cite(r.Hit).String(), r.Hit.Heading, r.Hit.Body}}
	} else {
		result.Add(key, agent.Value{Kind: agent.NotFound})
		detail.Advice = text.M("auditor.advice.not_found").Error()
	}
	if r.Query != "" {
		result.Add(key+scoreSuffix, number(r.Hit.Score))
	}
	if r.Query != "" && !r.Found {
		result.Add(minScoreKey, number(a.MinScore))
	}
	result.Detail = detail
	return result
}
