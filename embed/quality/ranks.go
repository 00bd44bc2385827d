package quality

import (
	"context"
	"math"

	"gonum.org/v1/gonum/stat"

	"github.com/skeleton/skeleton/metric"
)

// RankScores say how well the K nearest neighbours of each row are kept. All lie
// between 0 and 1.
type RankScores struct {
	K int
	// Trustworthiness is 1 if every neighbour in the output is one in the input,
	// and falls with how far down the input's order they are (Venna and Kaski
	// 2001). A random map scores about 0.5.
	Trustworthiness float64
	// Continuity is the same with input and output exchanged.
	Continuity float64
	// Overlap is the share of neighbours that both spaces agree on: Q_NX(K).
	Overlap float64

	// Rows lists the rows judged: all, in order, unless [WithSample] was given.
	// The slices below have one value for each.
	Rows []int32
	// RowTrustworthiness and RowContinuity have the scores above as their means.
	RowTrustworthiness, RowContinuity []float64
	// FalseNeighbors and Tears are the same two faults on a scale for colouring
	// a map: the mean of log(rank/K) / log((n-1)/K), counting kept neighbours as
	// 0. They are 0 at a faultless row, and near 1 if its neighbours in one space
	// are the furthest rows in the other.
	FalseNeighbors, Tears []float64
}

// Ranks compares the k nearest neighbours of each row in the two spaces. A k
// past the number of other rows means all of them.
func Ranks(ctx context.Context, input, output metric.Space, k int, opts ...Option) (*RankScores, error) {
	c, err := compare(input, output, opts)
	if err != nil {
		return nil, err
	}
	if k, err = c.neighborhood(k); err != nil {
		return nil, err
	}
	s := &RankScores{K: k, Rows: c.rows()}
	var overlap []float64
	for _, scores := range []*[]float64{&s.RowTrustworthiness, &s.RowContinuity, &s.FalseNeighbors, &s.Tears, &overlap} {
		*scores = make([]float64, len(s.Rows))
	}
	rankers := make([]ranker, c.workers)
	err = c.sweep(ctx, s.Rows, func(worker, i int, in, out []float64) {
		r := &rankers[worker]
		s.RowTrustworthiness[i], s.FalseNeighbors[i], overlap[i] = scoreRanks(r.crossRanks(out, in, k), c.n)
		s.RowContinuity[i], s.Tears[i], _ = scoreRanks(r.crossRanks(in, out, k), c.n)
	})
	if err != nil {
		return nil, err
	}
	s.Trustworthiness, s.Continuity, s.Overlap = stat.Mean(s.RowTrustworthiness, nil), stat.Mean(s.RowContinuity, nil), stat.Mean(overlap, nil)
	return s, nil
}

// scoreRanks judges the ranks, among n rows, of one row's neighbours.
func scoreRanks(ranks []int, n int) (score, fault, kept float64) {
	k, others := float64(len(ranks)), float64(n-1)
	var excess, logExcess, lost float64
	for _, rank := range ranks {
		if rank := float64(rank); rank > k {
			excess, logExcess, lost = excess+rank-k, logExcess+math.Log(rank/k), lost+1
		}
	}
	if lost == 0 {
		return 1, 0, 1
	}
	// At worst the neighbours take the last ranks, of which only others-k are wrong.
	wrong := min(k, others-k)
	worst := wrong * (others - k - (wrong-1)/2)
	return 1 - excess/worst, logExcess / k / math.Log(others/k), 1 - lost/k
}
