package grounding

import (
	"slices"

	"groundlab/engine/corpus"
	"groundlab/engine/lab/internal/experiment"
	"groundlab/engine/model"
	"groundlab/engine/search"
	"groundlab/engine/stats"
)

// RankingScores is how well a method ranks, over the queries that have a relevant document.
type RankingScores struct {
	QueryCount int     `metric:"queries"`
	MAP        float64 `metric:"map"`
	MAPLow     float64 `metric:"map_low"`
	MAPHigh    float64 `metric:"map_high"`
	NDCG       float64 `metric:"ndcg_at_10"`
	NDCGLow    float64 `metric:"ndcg_at_10_low"`
	NDCGHigh   float64 `metric:"ndcg_at_10_high"`
	RecallAtK  float64 `metric:"recall_at_k"`

	Queries []ScoredQuery `table:"queries"`
}

// ScoredQuery is how well one test query's relevant documents rank.
type ScoredQuery struct {
	ID               string  `json:"id"`
	Relevant         int     `json:"relevant"`
	AveragePrecision float64 `json:"average_precision"`
	NDCG             float64 `json:"ndcg_at_10"`
	RecallAtK        float64 `json:"recall_at_k"`
	Text             string  `json:"query"`

	Ranking stats.Ranking
}

// MethodGap is the method's nDCG@10 less the baseline's, paired by query.
type MethodGap struct {
	Difference     float64 `metric:"difference"`
	DifferenceLow  float64 `metric:"difference_low"`
	DifferenceHigh float64 `metric:"difference_high"`
	P              float64 `metric:"p_value"`
	Wins           int     `metric:"wins"`
	Losses         int     `metric:"losses"`

	Methods []MethodScores `table:"methods"`

	Paired stats.Paired
	// Baseline holds the baseline's figures for each query.
	Baseline []ScoredQuery
}

// MethodScores is one method's figures, beside the others'.
type MethodScores struct {
	Method    string  `json:"method"`
	MAP       float64 `json:"map"`
	NDCG      float64 `json:"ndcg_at_10"`
	RecallAtK float64 `json:"recall_at_k"`
}

type rankingKey struct {
	passageIndexKey
	search.BM25
	model     model.Info
	maxTokens int
}

// scoreMethods scores the judged queries, if any, by each method that s is ready for.
func (r *RetrieveResult) scoreMethods(in *experiment.Input, s *passageRanker, judged []corpus.Query) error {
	if len(judged) == 0 {
		return nil
	}
	key, methods := rankingKey{passageIndexKey: s.key, BM25: s.bm25}, []string{byWords}
	if s.queryVectors != nil {
		key.model, key.maxTokens, methods = in.ModelInfo(), in.Int("max_tokens"), rankingMethods
	}
	scored, err := experiment.Cached(in, key, in.Files, func() (map[string][]ScoredQuery, int64, error) {
		return scoreQueries(in, s, judged, methods)
	})
	if err != nil {
		return err
	}
	method, baseline := in.Text("method"), in.Text("baseline")
	r.RankingScores = newRankingScores(scored[method], in.Int("k"))
	if method == baseline {
		return nil
	}
	p := stats.Compare(gainsOf(scored[baseline]), gainsOf(scored[method]))
	r.MethodGap = &MethodGap{
		Difference: p.Difference.Value, DifferenceLow: p.Difference.Low, DifferenceHigh: p.Difference.High,
		P: p.P, Wins: p.Wins, Losses: p.Losses, Paired: p, Baseline: scored[baseline],
	}
	for _, name := range methods {
		all := newRankingScores(scored[name], in.Int("k"))
		r.Methods = append(r.Methods, MethodScores{name, all.MAP, all.NDCG, all.RecallAtK})
	}
	return nil
}

func gainsOf(queries []ScoredQuery) (gains []float64) {
	for _, q := range queries {
		gains = append(gains, q.NDCG)
	}
	return gains
}

func scoreQueries(in *experiment.Input, s *passageRanker, judged []corpus.Query, methods []string) (scored map[string][]ScoredQuery, size int64, err error) {
	scored = map[string][]ScoredQuery{}
	for i, q := range judged {
		if err := in.Progress(i, len(judged)); err != nil {
			return nil, 0, err
		}
		scores := s.score(q.Text, q.Own)
		for _, method := range methods {
			ranking := rankRelevant(s.chunks.ByDocument(scores.by(method)), q)
			scored[method] = append(scored[method], ScoredQuery{
				ID: q.ID, Text: q.Text, Relevant: len(ranking), Ranking: ranking,
				AveragePrecision: ranking.AveragePrecision(), NDCG: ranking.NDCG(10),
			})
			size += 100 + 16*int64(len(ranking))
		}
	}
	return scored, size, nil
}

// rankRelevant finds the query's relevant documents in the whole ranking.
func rankRelevant(scores []float64, q corpus.Query) stats.Ranking {
	var docs []int
	for _, j := range q.Relevant {
		if j.Document != corpus.Absent {
			docs = append(docs, j.Document)
		}
	}
	ranks, ranking := search.RanksBy(scores, docs), make(stats.Ranking, len(q.Relevant))
	for i, j := range q.Relevant {
		ranking[i].Gain = j.Score
		if j.Document != corpus.Absent {
			ranking[i].Rank, ranks = ranks[0], ranks[1:]
		}
	}
	return ranking
}

func newRankingScores(scored []ScoredQuery, k int) *RankingScores {
	queries := slices.Clone(scored) // the cache keeps the others for every k
	var precisions, gains, recalls []float64
	for i, q := range queries {
		queries[i].RecallAtK = q.Ranking.Recall(k)
		precisions, gains, recalls = append(precisions, q.AveragePrecision), append(gains, q.NDCG), append(recalls, queries[i].RecallAtK)
	}
	precision, gain := stats.ShareInterval(precisions), stats.ShareInterval(gains)
	return &RankingScores{
		QueryCount: len(queries), Queries: queries, RecallAtK: stats.Mean(recalls),
		MAP: precision.Value, MAPLow: max(precision.Low, 0), MAPHigh: min(precision.High, 1),
		NDCG: gain.Value, NDCGLow: max(gain.Low, 0), NDCGHigh: min(gain.High, 1),
	}
}
