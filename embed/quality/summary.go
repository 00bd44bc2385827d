package quality

import (
	"context"
	"slices"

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

// Summarize runs [Ranks], [Stress], [Retrieval] and [CoRanking], for k
// neighbours. It is exact up to 20,000 rows. Beyond that it judges a sample, of
// at least 1,000 rows, unless [WithSample] says how many.
func Summarize(ctx context.Context, input, output metric.Space, k int, opts ...Option) (*Summary, error) {
	c, err := compare(input, output, opts)
	if err != nil {
		return nil, err
	}
	if _, err := c.neighborhood(k); err != nil {
		return nil, err
	}
	if c.sample == 0 {
		c.sample = max(leastSample, summaryPairs/c.n)
	}
	stage := func(from, to float64) []Option {
		return slices.Concat(opts, []Option{WithSample(c.sample), WithProgress(func(f float64) { c.progress(min(to, from+f*(to-from))) })})
	}
	curves, err := CoRanking(ctx, input, output, max(k, curveLength), stage(0, 0.25)...)
	if err != nil {
		return nil, err
	}
	ranks, err := Ranks(ctx, input, output, k, stage(0.25, 0.4)...)
	if err != nil {
		return nil, err
	}
	s := &Summary{
		Rows: c.n, Judged: len(ranks.Rows), K: ranks.K, QNX: curves.QNX,
		Trustworthiness: ranks.Trustworthiness, Continuity: ranks.Continuity, Overlap: ranks.Overlap,
	}
	if s.Fit, err = Stress(ctx, input, output, stage(0.4, 0.5)...); err != nil {
		return nil, err
	}
	if s.RetrievalLoss, err = Retrieval(ctx, input, output, k, stage(0.5, 1)...); err != nil {
		return nil, err
	}
	return s, nil
}
