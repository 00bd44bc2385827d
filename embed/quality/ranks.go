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
	rows := c.rows()
	t := newRankTally(c, rows, k)
	if err := c.sweep(ctx, rows, t); err != nil {
		return nil, err
	}
	return t.result(), nil
}

type rankTally struct {
	scores  *RankScores
	overlap []float64
	rankers []ranker // one for each worker
}

func newRankTally(c *comparison, rows []int32, k int) *rankTally {
	s := &RankScores{K: k, Rows: rows}
	t := &rankTally{scores: s, rankers: make([]ranker, c.workers)}
	for _, byRow := range []*[]float64{&s.RowTrustworthiness, &s.RowContinuity, &s.FalseNeighbors, &s.Tears, &t.overlap} {
		*byRow = make([]float64, len(rows))
	}
	return t
}

func (t *rankTally) add(worker, i int, in, out []float64) {
	s, r, n := t.scores, &t.rankers[worker], len(in)+1
	s.RowTrustworthiness[i], s.FalseNeighbors[i], t.overlap[i] = scoreRanks(r.crossRanks(out, in, s.K), n)
	s.RowContinuity[i], s.Tears[i], _ = scoreRanks(r.crossRanks(in, out, s.K), n)
}

func (t *rankTally) result() *RankScores {
	s := t.scores
	s.Trustworthiness, s.Continuity, s.Overlap = stat.Mean(s.RowTrustworthiness, nil), stat.Mean(s.RowContinuity, nil), stat.Mean(t.overlap, nil)
	return s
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
