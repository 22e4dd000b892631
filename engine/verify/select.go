package verify

// Best returns the index of the highest score, the earliest of equals: best-of-N.
// It returns −1 if there is none.
func Best(scores []Score) int {
	best := -1
	for i, s := range scores {
		if best < 0 || scores[best].Less(s) {
			best = i
		}
	}
	return best
}

// Weighted sums the scores of the samples that give each answer, and returns the
// best sample of the answer with the highest sum, the earliest of equals:
// weighted best-of-N. It returns −1 if there is no sample.
func Weighted[A comparable](answers []A, scores []Score) int {
	// Samples give few different answers, so a list is quicker than a map.
	bests, totals := make([]int, 0, 8), make([]Score, 0, 8)
	for i, answer := range answers {
		k := 0
		for k < len(bests) && answers[bests[k]] != answer {
			k++
		}
		if k == len(bests) {
			bests, totals = append(bests, i), append(totals, Score{})
		}
		vote := Score{fraction: 1}
		if scores != nil {
			vote = scores[i]
		}
		if scores != nil && scores[bests[k]].Less(vote) {
			bests[k] = i
		}
		totals[k] = totals[k].Plus(vote)
	}
	if len(bests) == 0 {
		return -1
	}
	return bests[Best(totals)]
}

// Majority is [Weighted] with one vote for each sample.
func Majority[A comparable](answers []A) int { return Weighted(answers, nil) }

// PassAtK estimates the chance that k samples hold a right one, from n ≥ k samples
// of which c are right. It is the share of their subsets of size k that do, so it
// has no bias (Chen et al., 2021): 1 − C(n−c, k) / C(n, k).
func PassAtK(n, c, k int) float64 {
	allWrong := 1.0
	for drawn := 0; drawn < k && allWrong > 0; drawn++ {
		allWrong = allWrong * float64(n-c-drawn) / float64(n-drawn)
	}
	return 1 - allWrong
}
