package quality

import (
	"context"
	"slices"
	"sync/atomic"

	"github.com/skeleton/skeleton/metric"
)

// CoRanks is the corner of the co-ranking matrix that describes neighbourhoods
// of up to K rows (Lee and Verleysen 2009), with the curves drawn from it.
type CoRanks struct {
	// Counts[a-1][b-1] is the number of ordered pairs of rows with rank a in the
	// input and rank b in the output. Pairs under the diagonal were drawn closer.
	Counts [][]int64
	// QNX[k-1] is the share of the k nearest neighbours that are kept.
	QNX []float64
	// RNX is QNX rescaled so that a random map scores 0. It is 0 for k = n-1.
	RNX []float64
	// Area is the mean of RNX over log k, for k < n-1.
	Area float64
}

// CoRanking counts the pairs of rows by their ranks, up to k, in both spaces.
// With k at n-1 or over, it gives the whole matrix.
func CoRanking(ctx context.Context, input, output metric.Space, k int, opts ...Option) (*CoRanks, error) {
	c, err := compare(input, output, opts)
	if err != nil {
		return nil, err
	}
	if k, err = c.neighborhood(k); err != nil {
		return nil, err
	}
	t, err := newCoRankTally(c, k)
	if err != nil {
		return nil, err
	}
	rows := c.rows()
	if err := c.sweep(ctx, rows, t); err != nil {
		return nil, err
	}
	return t.result(len(rows), c.n), nil
}

type coRankTally struct {
	counts  []int64    // k by k
	shells  []int64    // the sum of the counts whose greater rank is each
	rankers []coRanker // one for each worker
}

type coRanker struct {
	in, out    ranker
	outputRank []int32 // of each row, or 0 beyond k
}

func newCoRankTally(c *comparison, k int) (*coRankTally, error) {
	if err := c.reserve(k, k, "lower k"); err != nil {
		return nil, err
	}
	return &coRankTally{make([]int64, k*k), make([]int64, k), make([]coRanker, c.workers)}, nil
}

func (t *coRankTally) add(worker, _ int, in, out []float64) {
	r, k := &t.rankers[worker], len(t.shells)
	if r.outputRank == nil {
		r.outputRank = make([]int32, len(in))
	}
	drawn := r.out.nearest(out, k).Rows
	for b, j := range drawn {
		r.outputRank[j] = int32(b + 1)
	}
	for a, j := range r.in.nearest(in, k).Rows {
		if b := int(r.outputRank[j]) - 1; b >= 0 {
			atomic.AddInt64(&t.counts[a*k+b], 1)
			atomic.AddInt64(&t.shells[max(a, b)], 1)
		}
	}
	for _, j := range drawn {
		r.outputRank[j] = 0
	}
}

// result draws the curves, given how many of n rows were judged.
func (t *coRankTally) result(judged, n int) *CoRanks {
	size, others := len(t.shells), float64(n-1)
	m := &CoRanks{Counts: slices.Collect(slices.Chunk(t.counts, max(1, size))), QNX: make([]float64, size), RNX: make([]float64, size)}
	kept, weight := int64(0), 0.0
	for a, shell := range t.shells {
		kept += shell
		k := float64(a + 1)
		if m.QNX[a] = float64(kept) / k / float64(judged); k < others {
			m.RNX[a] = (others*m.QNX[a] - k) / (others - k)
			m.Area, weight = m.Area+m.RNX[a]/k, weight+1/k
		}
	}
	m.Area = ratio(m.Area, weight)
	return m
}
