package quality

import (
	"context"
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
	if err := c.reserve(float64(k)*float64(k), "lower k"); err != nil {
		return nil, err
	}
	m := &CoRanks{Counts: make([][]int64, k), QNX: make([]float64, k), RNX: make([]float64, k)}
	for a := range m.Counts {
		m.Counts[a] = make([]int64, k)
	}
	rows, rankers, outputRanks := c.rows(), make([][2]ranker, c.workers), make([][]int32, c.workers)
	err = c.sweep(ctx, rows, func(worker, _ int, in, out []float64) {
		if outputRanks[worker] == nil {
			outputRanks[worker] = make([]int32, c.n)
		}
		rank, drawn := outputRanks[worker], rankers[worker][0].nearest(out, k).Rows
		for b, j := range drawn {
			rank[j] = int32(b + 1)
		}
		for a, j := range rankers[worker][1].nearest(in, k).Rows {
			if b := rank[j]; b > 0 {
				atomic.AddInt64(&m.Counts[a][b-1], 1)
			}
		}
		for _, j := range drawn {
			rank[j] = 0
		}
	})
	if err != nil {
		return nil, err
	}
	m.drawCurves(len(rows), float64(c.n-1))
	return m, nil
}

func (m *CoRanks) drawCurves(judged int, others float64) {
	kept, weight := int64(0), 0.0
	for a, row := range m.Counts {
		for b := range a {
			kept += row[b] + m.Counts[b][a]
		}
		kept += row[a]
		k := float64(a + 1)
		if m.QNX[a] = float64(kept) / k / float64(judged); k < others {
			m.RNX[a] = (others*m.QNX[a] - k) / (others - k)
			m.Area, weight = m.Area+m.RNX[a]/k, weight+1/k
		}
	}
	m.Area = ratio(m.Area, weight)
}
