package quality

import (
	"context"

	"github.com/skeleton/skeleton/metric"
)

const (
	// summaryPairs is how many pairs a summary looks at before it samples.
	summaryPairs = 400_000_000
	// leastSample keeps the standard error of a score in [0, 1] under 0.016.
	leastSample = 1000
	// curveLength is how far a summary's Q_NX curve goes, at least.
	curveLength = 100
)

// A Summary holds the overall figures of every measure.
type Summary struct {
	Rows int `json:"rows"`
	// Judged is how many rows the figures are means over. If it is less than
	// Rows they are estimates.
	Judged          int     `json:"judged"`
	K               int     `json:"k"`
	Trustworthiness float64 `json:"trustworthiness"`
	Continuity      float64 `json:"continuity"`
	Overlap         float64 `json:"overlap"`
	Fit
	RetrievalLoss
	// QNX[k-1] is the overlap of neighbourhoods of k rows, up to 100 or K.
	QNX []float64 `json:"q_nx"`
}

// Summarize gives the figures of [Ranks], [Stress], [Retrieval] and [CoRanking],
// for k neighbours, from one pass over the distances. It is exact up to 20,000
// rows. Beyond that it judges a sample, of at least 1,000 rows, unless
// [WithSample] says how many.
func Summarize(ctx context.Context, input, output metric.Space, k int, opts ...Option) (*Summary, error) {
	c, err := compare(input, output, opts)
	if err != nil {
		return nil, err
	}
	if k, err = c.neighborhood(k); err != nil {
		return nil, err
	}
	if c.sample == 0 {
		c.sample = max(leastSample, summaryPairs/c.n)
	}
	curves, err := newCoRankTally(c, max(k, min(curveLength, c.n-1)))
	if err != nil {
		return nil, err
	}
	rows := c.rows()
	ranks, stress, retrieval := newRankTally(c, rows, k), make(stressTally, len(rows)), newRetrievalTally(c, len(rows), k)
	if err := c.sweep(ctx, rows, curves, ranks, stress, retrieval); err != nil {
		return nil, err
	}
	scores := ranks.result()
	return &Summary{
		Rows: c.n, Judged: len(rows), K: k,
		Trustworthiness: scores.Trustworthiness, Continuity: scores.Continuity, Overlap: scores.Overlap,
		Fit: stress.result(), RetrievalLoss: retrieval.result(), QNX: curves.result(len(rows), c.n).QNX,
	}, nil
}
