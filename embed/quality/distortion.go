package quality

import (
	"context"

	"github.com/skeleton/skeleton/internal/parallel"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors"
)

// scalePairs is how many pairs the scale of an output is estimated from.
const scalePairs = 50_000

// Strain says where distances shrink and grow (after Aupetit 2007). It has one
// value for each row, from 0 for none to 1.
type Strain struct {
	// Compression is the share of their input distance that a row's neighbours
	// in the output have lost.
	Compression []float64
	// Stretching is the share of their output distance that a row's neighbours
	// in the input have gained.
	Stretching []float64
	// Scale is the factor that output distances were multiplied by first, so
	// that over all pairs they fit the input best.
	Scale float64
}

// Distortion compares the distances from each row to its k nearest neighbours.
// It costs two searches for neighbours, and ignores [WithSample].
func Distortion(ctx context.Context, input, output metric.Space, k int, opts ...Option) (*Strain, error) {
	c, err := compare(input, output, opts)
	if err != nil {
		return nil, err
	}
	if _, err = c.neighborhood(k); err != nil {
		return nil, err
	}
	pairs, err := c.pairs(ctx, scalePairs)
	if err != nil {
		return nil, err
	}
	var m moments
	for _, p := range pairs {
		m = m.with(p.Input, p.Output)
	}
	s := &Strain{Scale: m.fit().Scale}
	if s.Stretching, err = c.growth(ctx, k, 0, input, 1, output, s.Scale); err != nil {
		return nil, err
	}
	if s.Compression, err = c.growth(ctx, k, 0.5, output, s.Scale, input, 1); err != nil {
		return nil, err
	}
	c.progress(1)
	return s, nil
}

// growth returns, for each row, how much of the distance to its neighbours in
// one scaled space is new in another. It takes half the progress, from done.
func (c *comparison) growth(ctx context.Context, k int, done float64, from metric.Space, fromScale float64, to metric.Space, toScale float64) ([]float64, error) {
	lists, err := neighbors.Nearest(ctx, from, k, neighbors.WithWorkers(c.workers), neighbors.WithMemoryLimit(c.memoryLimit),
		neighbors.WithProgress(func(fraction float64) { c.progress(done + fraction/2) }))
	if err != nil {
		return nil, err
	}
	shares := make([]float64, c.n)
	// Bad distances in to are found when the other call searches it.
	return shares, parallel.For(ctx, c.workers, c.n, 256, func(_, lo, hi int) {
		for i := lo; i < hi; i++ {
			rows, before := lists.Row(i)
			var gained, total float64
			for e, j := range rows {
				after := toScale * to.Distance(i, int(j))
				gained, total = gained+max(0, after-fromScale*before[e]), total+after
			}
			shares[i] = ratio(gained, total)
		}
	})
}
