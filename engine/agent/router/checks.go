package router

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"unicode"

	"groundlab/engine/agent"
	"groundlab/engine/agent/auditor"
	"groundlab/engine/sdtm"
	"groundlab/engine/search"
	"groundlab/engine/text"
)

// all runs every check, the first time that one is needed.
func (s *Study) all(ctx context.Context) (sdtm.Result, error) {
	if s.checked == nil {
		audit, err := s.Run(ctx)
		if err != nil {
			return sdtm.Result{}, err
		}
		s.checked = &audit.Checked
	}
	return *s.checked, nil
}

// outcome gives what one check found, in one dataset or in all.
func (s *Study) outcome(ctx context.Context, check sdtm.Check, dataset string) (found sdtm.Result, err error) {
	all, err := s.all(ctx)
	for _, c := range all.Counts {
		if c.Check == check && (dataset == "" || c.Dataset == dataset) {
			found.Counts = append(found.Counts, c)
		}
	}
	for _, gap := range all.NotChecked {
		if gap.Check == check && (dataset == "" || gap.Dataset == dataset || gap.Dataset == "") {
			found.NotChecked = append(found.NotChecked, gap)
		}
	}
	if err == nil && found.Counts == nil && found.NotChecked == nil {
		err = text.M("chat.not_applicable", "check", check.Title(), "dataset", placeOf(dataset))
	}
	return found, err
}

// placeOf names a dataset, or else the whole study.
func placeOf(dataset string) text.Message {
	if dataset == "" {
		return text.M("chat.the_study")
	}
	return text.M("chat.the_dataset", "dataset", dataset)
}

func (r *result) addCount(c sdtm.Count) {
	r.add(c.Name(), agent.Count(c.Value), Evidence{Dataset: c.Source, Variables: c.Variables, Rows: func() []int { return c.Rows }}, c.Dataset)
	r.facts[len(r.facts)-1].Unit = auditor.UnitOf(c)
}

func statementOf(c sdtm.Count, ref refs) text.Message {
	statement := c.Message()
	statement.Values["n"] = ref(c.Name())
	if c.Check.Unit() == sdtm.PerVariable && c.Value > 0 {
		return text.M("report.problem.variables", "problem", statement, "variables", c.Variables, "n", ref(c.Name()))
	}
	return statement
}

func (s *Study) runCheck(ctx context.Context, args agent.Args) (*result, error) {
	check, dataset := sdtm.Check(args.String("check")), args.String("dataset")
	found, err := s.outcome(ctx, check, dataset)
	if err != nil {
		return nil, err
	}
	if check == sdtm.OnsetBefore || check == sdtm.OnsetOnOrAfter { // each is a lower bound without the undecided
		undecided, _ := s.outcome(ctx, sdtm.OnsetUndeterminable, dataset)
		found.Counts = append(found.Counts, undecided.Findings()...)
	}
	r := &result{detail: detail{checks: []sdtm.Check{check}}}
	var hits, zeros, undecided []sdtm.Count
	for _, c := range found.Counts {
		r.addCount(c)
		switch aside := c.Undecided || c.Check != check; {
		case aside && c.Value > 0:
			undecided = append(undecided, c)
		case c.Value > 0:
			hits = append(hits, c)
		case !aside:
			zeros = append(zeros, c)
		}
	}
	if len(zeros) == 1 && hits == nil {
		hits, zeros = zeros, nil
	}
	var reasons []text.Message
	for _, gap := range found.NotChecked {
		if !slices.Contains(r.NotChecked, gap.Reason.Error()) {
			r.NotChecked, reasons = append(r.NotChecked, gap.Reason.Error()), append(reasons, gap.Reason)
		}
	}
	r.say = func(ref refs, _ string) (said []text.Message) {
		for _, c := range hits {
			said = append(said, statementOf(c, ref))
		}
		if zeros != nil {
			said = append(said, text.M("chat.say.none", "check", check.Title(), "counts", byDataset(zeros, ref)))
		}
		for _, c := range undecided {
			said = append(said, statementOf(c, ref))
		}
		for _, reason := range reasons {
			said = append(said, text.M("chat.say.gap", "reason", reason))
		}
		return said
	}
	return r, nil
}

var severities = []string{"high", "medium", "low", "information"}

func (s *Study) findings(ctx context.Context, args agent.Args) (*result, error) {
	all, err := s.all(ctx)
	dataset, only := args.String("dataset"), args.String("severity")
	prefix, about := "", agent.AllDatasets
	if dataset != "" {
		prefix, about = strings.ToLower(dataset)+".", dataset
		all.Counts = slices.DeleteFunc(slices.Clone(all.Counts), func(c sdtm.Count) bool { return c.Dataset != dataset })
		all.NotChecked = slices.DeleteFunc(slices.Clone(all.NotChecked), func(g sdtm.Gap) bool { return g.Dataset != dataset })
	}
	findings := all.Findings()
	slices.SortStableFunc(findings, func(a, b sdtm.Count) int { return cmp.Compare(b.Severity(), a.Severity()) })
	r := &result{}
	total := func(key string, counts []sdtm.Count, keep func(sdtm.Count) bool) []sdtm.Count {
		parts := slices.DeleteFunc(slices.Clone(counts), func(c sdtm.Count) bool { return !keep(c) })
		r.add(prefix+key, agent.Count(len(parts)), Evidence{Parts: parts}, about)
		return parts
	}
	listed := total("findings.problems", findings, func(c sdtm.Count) bool { return c.Severity().IsProblem() })
	for _, severity := range severities {
		parts := total("findings."+severity, findings, func(c sdtm.Count) bool { return c.Severity().String() == severity })
		if severity == only {
			listed = parts
		}
	}
	total("checks.passed", all.Counts, func(c sdtm.Count) bool { return c.Value == 0 && c.Severity().IsProblem() })
	r.add(prefix+"checks.not_checked", agent.Count(len(all.NotChecked)), Evidence{Gaps: all.NotChecked}, about)
	for _, c := range listed {
		r.addCount(c)
		if !slices.Contains(r.checks, c.Check) {
			r.checks = append(r.checks, c.Check)
		}
	}
	where := placeOf(dataset)
	r.say = func(facts refs, wanted string) []text.Message {
		ref := func(key string) agent.Ref { return facts(prefix + key) }
		said := []text.Message{text.M("chat.say.problems", "where", where, "n", ref("findings.problems"),
			"high", ref("findings.high"), "medium", ref("findings.medium"), "low", ref("findings.low"))}
		if wanted == "unchecked" {
			said[0] = text.M("chat.say.unchecked", "where", where, "unchecked", ref("checks.not_checked"))
			for _, gap := range all.NotChecked {
				said = append(said, text.M("report.not_checked.study", "check", gap.Check.Title(), "reason", gap.Reason))
			}
			return said
		}
		for _, c := range listed {
			said = append(said, text.M("chat.say.finding", "severity", c.Severity().Label(), "problem", statementOf(c, facts)))
		}
		return said
	}
	return r, err
}

// in gives the auditor whose plan is in that language, if there is one.
func (s *Study) in(lang text.Lang) auditor.Auditor {
	if s.Translation != nil && s.Translation.Lang == lang {
		return *s.Translation
	}
	return s.Auditor
}

// addRule records a search of the plan. A weak match is kept from the answer.
func (r *result) addRule(key string, hit search.RuleHit, accepted bool) {
	if !accepted {
		r.add(key, agent.Value{Kind: agent.NotFound}, Evidence{})
		return
	}
	r.add(key, agent.Cite(hit.Doc, cmp.Or(hit.Section, hit.Heading)), Evidence{Hit: &hit})
	r.Passage = hit.Body
}

func quotation(rule agent.Ref, hit search.RuleHit) []text.Message {
	heading := strings.TrimLeft(strings.TrimPrefix(hit.Heading, hit.Section), ". ")
	return []text.Message{text.M("chat.say.rule", "rule", rule, "heading", heading), text.M("chat.quotation", "text", strings.ReplaceAll(hit.Body, "**", ""))}
}

// ruledAs gives a tally, which cites nothing, the check that rests on the same section.
func ruledAs(check sdtm.Check) sdtm.Check {
	for _, other := range sdtm.Checks() {
		if check.Severity() == sdtm.Tally && other.Severity() != sdtm.Tally && other.Section() == check.Section() {
			return other
		}
	}
	return check
}

func (s *Study) explain(ctx context.Context, args agent.Args) (*result, error) {
	check := sdtm.Check(args.String("check"))
	ruling, err := s.in(text.Lang(args.String("language"))).Rule(ctx, ruledAs(check))
	hit, accepted := ruling.Hit, ruling.Found
	r, key := &result{detail: detail{checks: []sdtm.Check{check}}}, "rule("+check.String()+")"
	r.addRule(key, hit, accepted)
	r.say = func(ref refs, wanted string) (said []text.Message) {
		action := sdtm.Count{Check: check}.Action()
		why := wanted == "why" && check.Severity() != sdtm.Tally
		if why {
			id := "chat.say.why"
			if !check.Severity().IsProblem() {
				id = "chat.say.why_not"
			}
			said = append(said, text.M(id, "check", check.Title(), "severity", check.Severity().Label()))
		}
		if accepted {
			said = append(said, quotation(ref(key), hit)...)
		} else {
			said = append(said, text.M("chat.say.no_rule", "rule", ref(key)))
		}
		if why && text.Engine().Has(action.ID) {
			said = append(said, text.M("report.action", "action", action))
		}
		return said
	}
	return r, err
}

func (s *Study) searchPlan(_ context.Context, args agent.Args) (*result, error) {
	query := args.String("query")
	a, r, key := s.in(languageOf(query)), &result{}, "rule("+query+")"
	var hit search.RuleHit
	if hits := a.Rules.Search(query, a.Scorer, 1); len(hits) > 0 {
		hit = hits[0]
	}
	r.addRule(key, hit, hit.Accepted(a.MinScore))
	r.say = func(ref refs, _ string) []text.Message {
		if !hit.Accepted(a.MinScore) {
			return []text.Message{text.M("chat.say.no_rule", "rule", ref(key))}
		}
		return quotation(ref(key), hit)
	}
	return r, nil
}

func languageOf(s string) text.Lang {
	if strings.ContainsFunc(s, func(r rune) bool { return unicode.Is(unicode.Han, r) }) {
		return text.Chinese
	}
	return text.English
}
