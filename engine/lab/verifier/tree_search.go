package verifier

import (
	"cmp"
	"context"
	"slices"

	"groundlab/engine/lab/internal/experiment"
	"groundlab/engine/solver"
	"groundlab/engine/text"
	"groundlab/engine/verify"
)

// Method is a way to spend a budget of samples.
type Method string

// The methods. Each is also the name of a metric.
const (
	Sampling Method = "best_of_n"
	Beam     Method = "beam"
	DVTS     Method = "dvts"
)

// Methods lists the methods that tree-search compares.
func Methods() []Method { return []Method{Sampling, Beam, DVTS} }

// TreeSearch is the result of tree-search: three ways to spend the same budget.
type TreeSearch struct {
	BestOfN float64 `metric:"best_of_n"`
	Beam    float64 `metric:"beam"`
	DVTS    float64 `metric:"dvts"`
	Cost    int     `metric:"cost"`
	// Verdict sets beam search against best-of-N.
	Verdict

	ByDifficulty []DifficultyRow `table:"by_difficulty"`
	ByBudget     []BudgetRow     `table:"by_budget"`
	// Nodes are the trees of the Drawn problem.
	Nodes []TreeNode `table:"tree"`

	Drawn solver.Problem
	// DrawnNumber counts from 1.
	DrawnNumber int
}

// DifficultyRow is a method's accuracy on a fifth of the problems. Level 1 holds
// those that one sample most often gets right.
type DifficultyRow struct {
	Level       int     `json:"difficulty"`
	Problems    int     `json:"problems"`
	ExactSingle float64 `json:"exact_single"`
	Method      Method  `json:"method"`
	Estimate
}

// BudgetRow is a method's accuracy on all the problems at one budget.
type BudgetRow struct {
	Budget int    `json:"budget"`
	Method Method `json:"method"`
	Estimate
}

// TreeNode is a step of a search. Samples that wrote the same values up to it
// are one node.
type TreeNode struct {
	Method Method `json:"method"`
	// Node counts from 1 within a method. Parent is 0 at the first step.
	Node      int     `json:"node"`
	Parent    int     `json:"parent"`
	Step      int     `json:"step"`
	Value     int     `json:"value"`
	Copies    int     `json:"copies"`
	StepScore float64 `json:"step_score"`
	Score     float64 `json:"score"`
	OnTrack   bool    `json:"on_track"`
	// Picked marks the path of the solution that the method returns.
	Picked bool `json:"picked"`
}

func treeSearchExperiment() experiment.Experiment {
	e := experiment.Experiment{ID: "tree-search", Lab: labID, Knobs: toyKnobs(
		experiment.With(problemsKnob(300), experiment.Resets("drawn")),
		countKnob("budget", 8, 256, maxSamples).In(experiment.Search), countKnob("width", 4, 16, maxSamples).In(experiment.Search),
		experiment.Bool("weighted", false).In(experiment.Search),
		experiment.With(experiment.Int("drawn", 0, 0, maxProblems), experiment.Explore(0, 0, 1)).In(experiment.Shown),
	)}
	check := func(k experiment.Knobs) error {
		if k.Int("drawn") > k.Int("problems") {
			return text.M("tree-search.drawn", "drawn", k.Int("drawn"), "problems", k.Int("problems"))
		}
		return nil
	}
	e.Cost = func(k experiment.Knobs) float64 {
		steps := work(k, "steps")
		exact, searching := 5e-6*steps*steps, work(k, "budget", "steps")*(1.6e-6+1e-7*steps)
		return work(k, "problems") * (exact + searching)
	}
	return experiment.Define(e, check, treeSearch)
}

// searched is how the methods did on one problem at the full budget.
type searched struct {
	chance float64 // of one sample
	right  [3]bool
}

func treeSearch(in *experiment.Input) (*TreeSearch, error) {
	s := searcher{newToy(in.Knobs), in.Int("width"), in.Bool("weighted")}
	problems, budget, methods := in.Int("problems"), in.Int("budget"), Methods()
	budgets := doublings(budget)
	rates, outcomes := make([][3]rate, len(budgets)), make([]searched, problems)
	for i := range problems {
		if err := in.Progress(i, problems); err != nil {
			return nil, err
		}
		p := s.problem(i)
		outcomes[i].chance = s.generator.Values(p).After(nil)
		for b, spend := range budgets {
			for m, method := range methods {
				tree, picked, err := s.search(in.Ctx, method, p, i, spend)
				if err != nil {
					return nil, err
				}
				outcomes[i].right[m] = tree[picked].Step == p.Answer()
				rates[b][m].count(outcomes[i].right[m])
			}
		}
	}

	full := rates[len(rates)-1]
	result := &TreeSearch{BestOfN: full[0].mean(), Beam: full[1].mean(), DVTS: full[2].mean(), Cost: 2 * budget * s.steps}
	result.Verdict = verdictOf(full[0], full[1])
	result.DrawnNumber = cmp.Or(in.Int("drawn"), telling(outcomes, result.Beam >= result.BestOfN)+1)
	result.Drawn, result.ByDifficulty = s.problem(result.DrawnNumber-1), byDifficulty(outcomes)
	for m, method := range methods {
		for b, spend := range budgets {
			result.ByBudget = append(result.ByBudget, BudgetRow{spend, method, rates[b][m].estimate()})
		}
		tree, picked, err := s.search(in.Ctx, method, result.Drawn, result.DrawnNumber-1, budget)
		if err != nil {
			return nil, err
		}
		result.Nodes = append(result.Nodes, merged(method, result.Drawn, tree, picked)...)
	}
	return result, nil
}

type searcher struct {
	toy
	width    int
	weighted bool
}

// search runs one method, and returns its tree and the final node that it picks.
// The methods draw from the same stream, so they start with the same luck.
func (s searcher) search(ctx context.Context, method Method, p solver.Problem, index, budget int) (verify.Tree[int], int, error) {
	r := s.stream("search", index, 0)
	search := verify.Search[solver.Problem, int]{
		Generator: verify.Toy{Model: s.generator, Random: &r}, Scorer: verify.Toy{Model: s.checker},
		Aggregation: s.aggregate, Budget: budget, Width: s.width, MaxSteps: s.steps,
	}
	run := search.BestOfN
	switch method {
	case Beam:
		run = search.Beam
	case DVTS:
		run = search.DVTS
	}
	tree, err := run(ctx, p)
	if err != nil {
		return nil, 0, err
	}
	nodes, scores := tree.Solutions()
	if !s.weighted {
		return tree, nodes[verify.Best(scores)], nil
	}
	answers := make([]int, len(nodes))
	for k, node := range nodes {
		answers[k] = tree[node].Step
	}
	return tree, nodes[verify.Weighted(answers, scores)], nil
}

// telling returns the first problem that shows why beam search wins, or why it
// loses; or else the first of all.
func telling(outcomes []searched, beamWins bool) int {
	return max(0, slices.IndexFunc(outcomes, func(o searched) bool { return o.right[1] == beamWins && o.right[0] != beamWins }))
}

// byDifficulty cuts the problems into fifths by the chance of one sample, as
// Snell et al. (2024) do, except that here the chance is exact.
func byDifficulty(outcomes []searched) (rows []DifficultyRow) {
	sorted := slices.Clone(outcomes)
	slices.SortStableFunc(sorted, func(a, b searched) int { return cmp.Compare(b.chance, a.chance) })
	levels := min(5, len(sorted))
	for level := range levels {
		group := sorted[level*len(sorted)/levels : (level+1)*len(sorted)/levels]
		for m, method := range Methods() {
			var chance, right rate
			for _, o := range group {
				chance.add(o.chance)
				right.count(o.right[m])
			}
			rows = append(rows, DifficultyRow{level + 1, len(group), chance.mean(), method, right.estimate()})
		}
	}
	return rows
}

// merged folds a tree's identical prefixes together, as most of a toy's are.
func merged(method Method, p solver.Problem, tree verify.Tree[int], picked int) (nodes []TreeNode) {
	type edge struct{ parent, value int }
	numbers, numberOf := map[edge]int{}, make([]int, len(tree))
	for i, n := range tree {
		e := edge{value: n.Step}
		if n.Parent >= 0 {
			e.parent = numberOf[n.Parent]
		}
		if numbers[e] == 0 {
			path := tree.Path(nil, i)
			numbers[e] = len(nodes) + 1
			nodes = append(nodes, TreeNode{
				Method: method, Node: numbers[e], Parent: e.parent, Step: len(path), Value: n.Step,
				StepScore: n.StepScore, Score: n.Score.Float(), OnTrack: p.OnTrack(path, len(path)-1),
			})
		}
		numberOf[i] = numbers[e]
		nodes[numbers[e]-1].Copies++
	}
	for number := numberOf[picked]; number > 0; number = nodes[number-1].Parent {
		nodes[number-1].Picked = true
	}
	return nodes
}
